//! Every place where a record names something that can be renamed.

use serde_json::Value;

use super::CONDITIONS;
use super::item::ENCLOSED;
use crate::schema::{Field, Kind, Record, Refers};

/// What a text of this sort becomes, or `None` if it stays.
type TextRewrite<'a> = &'a dyn Fn(Refers, &str) -> Option<String>;

/// Rewrites each text in `fields` that `Refers` to something, down to the copy of a condition in an item in a list.
pub(crate) fn rewrite_references<'a>(
    fields: impl IntoIterator<Item = &'a Field>,
    record: &mut Record,
    rewrite: TextRewrite,
) {
    for field in fields {
        if let Some(value) = record.get(&field.key) {
            record.set(&field.key, rewritten(field, value, rewrite));
        }
        if field.refers == Some(Refers::Condition)
            && let Some(copy) = record.get(ENCLOSED)
        {
            record.set(ENCLOSED, rewritten(&CONDITIONS, copy, rewrite));
        }
    }
}

/// `value` is the field's, or one entry of it.
fn rewritten(field: &Field, value: &Value, rewrite: TextRewrite) -> Value {
    let text = |refers, text: &str| rewrite(refers, text).unwrap_or_else(|| text.to_owned());
    match (&field.kind, field.refers, value) {
        (_, Some(refers), Value::String(old)) => text(refers, old).into(),
        (_, Some(refers), Value::Object(amounts)) => {
            let add = |all: Record, (name, amount): (&String, &Value)| all.with(&text(refers, name), amount.clone());
            amounts.iter().fold(Record::default(), add).into()
        }
        (Kind::List { .. }, _, Value::Array(entries)) => {
            entries.iter().map(|entry| rewritten(field, entry, rewrite)).collect()
        }
        (Kind::List { fields, .. } | Kind::Group(fields), _, Value::Object(_)) => {
            let mut record = Record::from(value);
            rewrite_references(fields, &mut record, rewrite);
            record.into()
        }
        _ => value.clone(),
    }
}
