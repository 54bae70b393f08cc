//! A field's value as the text of a cell. `parse` reads it back.

use serde_json::Value;

use super::jotted;
use crate::rules::sheet::{self, NAME};
use crate::schema::{Field, Kind, Record, same_name};

/// `record` holds the field, and is `sheet` or a part of it.
pub(crate) fn cell_text(field: &Field, record: &Record, sheet: &Record) -> String {
    let joined = |items: Vec<String>| items.join(", ");
    match field.kind {
        Kind::Amounts { .. } => {
            joined(field.amounts(record).iter().map(|(name, amount)| format!("{} {amount}", quoted(name))).collect())
        }
        Kind::Picks { .. } => joined(field.names(record).into_iter().map(quoted).collect()),
        Kind::SomeOf(_) => joined(field.chosen_labels(record).into_iter().map(quoted).collect()),
        Kind::Pick { .. } => field.given(record).map(|index| pick_text(field, index, sheet)).unwrap_or_default(),
        Kind::List { .. } => list_text(field, record),
        _ => match field.resolved(record) {
            Value::Null => String::new(),
            Value::String(text) => text,
            value => value.to_string(),
        },
    }
}

/// `Slash; Flame (power: 20)`, with only what is typed in on the sheet. JSON says what that cannot.
fn list_text(list: &Field, record: &Record) -> String {
    let typed = |entry: &Record| {
        let parts = list.parts().iter().filter(|part| entry.get(&part.key).is_some());
        Field::resolve(parts, entry).with(&NAME.key, entry.name())
    };
    let jot = |entry: &Record| {
        let parts = list.parts().iter().filter(|part| **part != *NAME && entry.get(&part.key).is_some());
        let details: Vec<String> =
            parts.map(|part| format!("{}: {}", part.key, cell_text(part, entry, record))).collect();
        if details.is_empty() {
            quoted(entry.name())
        } else {
            format!("{} ({})", quoted(entry.name()), details.join(", "))
        }
    };
    let entries: Vec<Record> = list.entries(record).iter().map(typed).collect();
    let jotted = entries.iter().map(jot).collect::<Vec<_>>().join("; ");
    let is_exact = jotted::entries(list, &jotted).is_ok_and(|read| read.iter().map(typed).eq(entries.iter().cloned()));
    if is_exact { jotted } else { Value::from(entries).to_string() }
}

/// A name in a list, in double quotes if it could be taken for more than one.
fn quoted(name: &str) -> String {
    let plain = !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || letter == ' ');
    if plain { name.to_owned() } else { format!("\"{}\"", name.replace('"', "\"\"")) }
}

/// The entry's name where that is enough to find it, and otherwise `#` and its number. `#0` is none.
fn pick_text(field: &Field, index: i32, sheet: &Record) -> String {
    let names = sheet::offered(field, sheet);
    let name = usize::try_from(index).ok().and_then(|index| names.get(index));
    let is_enough = |name: &&String| {
        !name.trim().starts_with('#') && names.iter().filter(|other| same_name(other, name)).count() == 1
    };
    match name.filter(is_enough) {
        Some(name) => name.clone(),
        None if index == 0 && names.is_empty() => String::new(),
        None => format!("#{}", index + 1),
    }
}
