//! What an import does to a sheet, in words, with the values.

use super::cell::cell_text;
use crate::rules::About;
use crate::rules::sheet::{self, NAME, PLAYER};
use crate::schema::{Field, Kind, Record};

/// How much of a long text is shown.
const EXCERPT: usize = 60;

pub(super) fn is_unchanged(about: &About, old: &Record, new: &Record) -> bool {
    old == new || about.fields().into_iter().all(|field| field.resolved(old) == field.resolved(new))
}

/// A line for each value that differs, such as "Strength 14 → 18" or "Axe: Kind Melee → Ranged".
pub(crate) fn changes(about: &About, old: &Record, new: &Record) -> Vec<String> {
    changes_in(&about.fields(), old, new)
}

pub(crate) fn changes_in(fields: &[&Field], old: &Record, new: &Record) -> Vec<String> {
    let lines = |field: &Field| match &field.kind {
        Kind::List { fields, item } => list_changes(field, fields, item, old, new),
        Kind::Group(members) => {
            let groups = [old, new].map(|sheet| field.group(sheet));
            let changed = members.iter().filter_map(|member| change(member, (&groups[0], old), (&groups[1], new)));
            changed.map(|change| format!("{}: {change}", field.label)).collect()
        }
        _ => change(field, (old, old), (new, new)).into_iter().collect(),
    };
    fields.iter().copied().flat_map(lines).collect()
}

/// A new sheet's values other than the defaults: its numbers on one line, and then a line for each entry or group.
pub(crate) fn values(about: &About, sheet: &Record) -> Vec<String> {
    let mut plain = Vec::new();
    let mut lines = Vec::new();
    for field in about.fields().into_iter().filter(|field| **field != *NAME && **field != *PLAYER) {
        match &field.kind {
            Kind::List { .. } if !field.rows.is_empty() => {
                let entries: Vec<String> = field.entries(sheet).iter().map(|entry| entry_text(field, entry)).collect();
                lines.extend((!entries.is_empty()).then(|| format!("{}: {}", field.label, entries.join(", "))));
            }
            Kind::List { .. } => {
                lines.extend(
                    field.entries(sheet).iter().map(|entry| format!("{}: {}", field.label, entry_text(field, entry))),
                );
            }
            Kind::Group(_) if field.is_default(sheet) => {}
            Kind::Group(members) => {
                lines.push(format!("{}: {}", field.label, facts(members, &field.group(sheet), sheet)))
            }
            _ if *field == about.max_hp => plain.push(format!("{} {}", field.label, field.shown(sheet))),
            _ => plain.push(facts(std::slice::from_ref(field), sheet, sheet)),
        }
    }
    plain.retain(|fact| !fact.is_empty());
    [vec![plain.join(", ")], lines].concat()
}

fn facts(fields: &[Field], record: &Record, sheet: &Record) -> String {
    let telling = fields.iter().filter(|field| **field != *NAME && !field.is_default(record));
    telling.map(|field| format!("{} {}", field.label, shown(field, record, sheet))).collect::<Vec<_>>().join(", ")
}

/// With the values that it would not have by its name alone.
fn entry_text(list: &Field, entry: &Record) -> String {
    let by_name = list.with_row(&Record::default().with(&NAME.key, entry.name()));
    let entry = list.with_row(entry);
    let own = list.parts().iter().filter(|part| **part != *NAME && part.resolved(&entry) != part.resolved(&by_name));
    match own.map(|part| format!("{} {}", part.label, shown(part, &entry, &entry))).collect::<Vec<_>>() {
        facts if facts.is_empty() => entry.name().to_owned(),
        facts => format!("{} ({})", entry.name(), facts.join(", ")),
    }
}

fn shown(field: &Field, record: &Record, sheet: &Record) -> String {
    let text = match &field.kind {
        Kind::Flag { .. } => if field.is_on(record) { "yes" } else { "no" }.to_owned(),
        Kind::Text { .. } => excerpt(field.text(record), 0),
        Kind::Pool { max } => format!("{}/{}", field.number(record), max.number(record)),
        Kind::Pick { none, .. } if field.number(record) < 0 => none.to_string(),
        Kind::Pick { .. } if field.given(record).is_none() => "the best at the time".to_owned(),
        Kind::Amounts { .. } | Kind::Pick { .. } => cell_text(field, record, sheet),
        _ => field.shown(record),
    };
    if text.is_empty() { "none".to_owned() } else { text }
}

/// Some of the text, from the character at `start`.
fn excerpt(text: &str, start: usize) -> String {
    let part: String = text.chars().skip(start).take(EXCERPT).collect();
    let [before, after] =
        [start > 0, text.chars().count() > start + EXCERPT].map(|is_cut| if is_cut { "…" } else { "" });
    format!("“{before}{}{after}”", part.replace('\n', " "))
}

/// Each of `old` and `new` is the record that holds the field, and its sheet.
fn change(field: &Field, old: (&Record, &Record), new: (&Record, &Record)) -> Option<String> {
    let is_same = field.resolved(old.0) == field.resolved(new.0);
    let [before, after] = [old, new].map(|(record, sheet)| shown(field, record, sheet));
    let label = &field.label;
    match field.kind {
        Kind::Derived { .. } if before == after && !is_same => {
            let now = if field.given(new.0).is_some() { "is now fixed at" } else { "now follows its formula, at" };
            Some(format!("{label} {now} {after}"))
        }
        // These can show something else while holding the same.
        Kind::Derived { .. } | Kind::Pick { .. } => (before != after).then(|| format!("{label} {before} → {after}")),
        _ if is_same => None,
        Kind::Text { .. } => {
            let texts = [old.0, new.0].map(|record| field.text(record));
            let shared = texts[0].chars().zip(texts[1].chars()).take_while(|(old, new)| old == new).count();
            let [before, after] = texts.map(|text| excerpt(text, shared.saturating_sub(EXCERPT / 2)));
            Some(format!("{label} {before} → {after}"))
        }
        _ => Some(format!("{label} {before} → {after}")),
    }
}

fn list_changes(list: &Field, parts: &[Field], item: &str, old: &Record, new: &Record) -> Vec<String> {
    let (old_ids, old): (Vec<_>, Vec<_>) = list.identified(old).into_iter().unzip();
    let (new_ids, new): (Vec<_>, Vec<_>) = list.identified(new).into_iter().unzip();
    let names: Vec<&str> = new.iter().map(sheet::name).collect();
    let origins: Vec<_> = new_ids.iter().map(|id| old_ids.iter().position(|old| old == id)).collect();
    let removed = (0..old.len()).filter(|place| !origins.contains(&Some(*place)));
    let mut lines: Vec<String> =
        removed.map(|place| format!("Loses the {item} {}", entry_text(list, &old[place]))).collect();
    for (entry, origin) in new.iter().zip(&origins) {
        match origin.map(|place| &old[place]) {
            None => lines.push(format!("Gains the {item} {}", entry_text(list, entry))),
            Some(was) => {
                let [before, after] = [was, entry].map(|entry| list.with_row(entry));
                let changed = parts.iter().filter_map(|part| change(part, (&before, &before), (&after, &after)));
                lines.extend(changed.map(|change| format!("{}: {change}", sheet::name(was))));
            }
        }
    }
    if !origins.iter().flatten().is_sorted() {
        lines.push(format!("{} in a new order: {}", list.label, names.join(", ")));
    }
    lines
}
