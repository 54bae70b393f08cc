//! What changed between two records, in words.

use super::{Field, Kind, Record, limits};

/// "HP 30 → 25, Potion: Quantity 3 → 2, Poisoned added".
pub(crate) fn differences<'a>(fields: impl IntoIterator<Item = &'a Field>, before: &Record, after: &Record) -> String {
    let words = fields.into_iter().filter_map(|field| {
        let figures = match field.kind {
            Kind::List { .. } => of_entries(field, before, after),
            Kind::Amounts { .. } => of_amounts(field, before, after),
            Kind::Group(_) => {
                within(&field.label, differences(field.parts(), &field.group(before), &field.group(after)))
            }
            Kind::Text { limit: limits::NOTE } => Vec::new(),
            _ => {
                let old = field.shown(before);
                let new = field.shown(after);
                return (old != new).then(|| format!("{} {old} → {new}", field.label));
            }
        };
        match figures.is_empty() {
            true => (field.resolved(before) != field.resolved(after)).then(|| format!("{} changed", field.label)),
            false => Some(figures.join(", ")),
        }
    });
    words.collect::<Vec<_>>().join(", ")
}

fn within(name: &str, changes: String) -> Vec<String> {
    Vec::from_iter((!changes.is_empty()).then(|| format!("{name}: {changes}")))
}

fn of_entries(list: &Field, before: &Record, after: &Record) -> Vec<String> {
    let old = list.identified(before);
    let new = list.identified(after);
    let gone = old.iter().filter(|(id, _)| new.iter().all(|(other, _)| other != id));
    let mut words: Vec<String> = gone.map(|(_, entry)| format!("{} removed", entry.name())).collect();
    for (id, entry) in &new {
        words.extend(match old.iter().find(|(other, _)| other == id) {
            Some((_, was)) => within(was.name(), differences(list.parts(), &list.with_row(was), &list.with_row(entry))),
            None => vec![format!("{} added", entry.name())],
        });
    }
    words
}

fn of_amounts(field: &Field, before: &Record, after: &Record) -> Vec<String> {
    let old = field.amounts(before);
    let new = field.amounts(after);
    let amount =
        |among: &[(&str, i32)], name: &str| among.iter().find(|(other, _)| *other == name).map(|found| found.1);
    let names = old.iter().chain(new.iter().filter(|(name, _)| amount(&old, name).is_none()));
    let change = |&(name, _): &(&str, i32)| {
        let [was, is] = [&old, &new].map(|among| amount(among, name).unwrap_or(0));
        (was != is).then(|| format!("{} {name} {was} → {is}", field.label))
    };
    names.filter_map(change).collect()
}
