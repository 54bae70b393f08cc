//! Going through the values in which two versions of a record differ, one at a time.

use crate::schema::{Field, Kind, Record};

/// Where one value is, or one whole entry of a list: the keys, entries' ids and names that lead to it.
pub(crate) type ValuePath = Vec<String>;

/// Whether two places are the same, or one lies within the other.
pub(super) fn overlap(one: &[String], other: &[String]) -> bool {
    one.starts_with(other) || other.starts_with(one)
}

pub(super) fn differing_places(fields: &[&Field], old: &Record, new: &Record) -> Vec<ValuePath> {
    let mut places = Vec::new();
    sift(fields, old, new, &mut |place| {
        places.push(place.to_vec());
        false
    });
    places
}

/// `old` with each of `new`'s differing values that `takes` accepts. Values that mean the same do not differ, however
/// they are stored. A pick stays as it is: it is for `About::apply` to follow its entry.
pub(super) fn sift(fields: &[&Field], old: &Record, new: &Record, takes: &mut dyn FnMut(&[String]) -> bool) -> Record {
    let mut sifted = old.clone();
    for field in fields.iter().filter(|field| old.get(&field.key) != new.get(&field.key)) {
        let takes = &mut |place: &[String]| takes(&within(&field.key, place));
        match field.kind {
            Kind::Pick { .. } | Kind::Picks { .. } => {}
            Kind::List { .. } => sift_list(field, new, takes, &mut sifted),
            Kind::Group(_) | Kind::Amounts { .. } => sift_members(field, new, takes, &mut sifted),
            _ if means_the_same(field, old, new) || !takes(&[]) => {}
            _ => sifted.set(&field.key, new.get(&field.key).cloned()),
        }
    }
    sifted
}

fn within(key: &str, place: &[String]) -> ValuePath {
    [&[key.to_owned()], place].concat()
}

fn means_the_same(field: &Field, old: &Record, new: &Record) -> bool {
    // A pool reads as full while a lower maximum is being typed, and must not lose its number by that.
    if matches!(field.kind, Kind::Pool { .. }) && new.get(&field.key).is_some() {
        return false;
    }
    field.resolved(new) == field.resolved(&new.clone().with(&field.key, old.get(&field.key).cloned()))
}

fn sift_members(field: &Field, new: &Record, takes: &mut dyn FnMut(&[String]) -> bool, sifted: &mut Record) {
    let old = field.group(sifted);
    let new = field.group(new);
    let mut members = sift(&Vec::from_iter(field.parts()), &old, &new, takes);
    if let Kind::Amounts { .. } = field.kind {
        for (name, _) in old.clone().merged(&new).iter() {
            if old.get(name) != new.get(name) && takes(&[name.to_owned()]) {
                members.set(name, new.get(name).cloned());
            }
        }
    }
    if members != old {
        sifted.set(&field.key, members);
    }
}

fn sift_list(list: &Field, new: &Record, takes: &mut dyn FnMut(&[String]) -> bool, sifted: &mut Record) {
    let parts = Vec::from_iter(list.parts());
    let old = list.identified(sifted);
    let new = list.identified(new);
    let mut entries = Vec::new();
    for (id, entry) in &new {
        let takes = &mut |place: &[String]| takes(&within(id, place));
        match old.iter().find(|(other, _)| other == id) {
            Some((_, was)) if list.row_called(was.name()).is_some() && was.name() == entry.name() => {
                let sifted = sift(&parts, &list.with_row(was), &list.with_row(entry), takes);
                entries.push((id.clone(), list.without_row(was, &sifted)));
            }
            Some((_, was)) => entries.push((id.clone(), sift(&parts, was, entry, takes))),
            None if takes(&[]) => entries.push((id.clone(), entry.clone())),
            None => {}
        }
    }
    let mut position = 0;
    for (id, entry) in &old {
        if let Some(found) = entries.iter().position(|(other, _)| other == id) {
            position = found + 1;
        } else if !takes(&within(id, &[])) {
            entries.insert(position, (id.clone(), entry.clone()));
            position += 1;
        }
    }
    if entries != old {
        list.set_entries(sifted, entries);
    }
}
