//! A field's value as the text of a cell. `parse` reads it back.

use serde_json::Value;

use crate::rules::sheet;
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
        Kind::Pick { .. } => pick_text(field, field.number(record), sheet),
        _ => match field.resolved(record) {
            Value::Null => String::new(),
            Value::String(text) => text,
            value => value.to_string(),
        },
    }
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
        None if index == 0 => String::new(),
        None => format!("#{}", index + 1),
    }
}
