//! The choices that lie one change away from an action or a set of orders.

use serde_json::Value;

use crate::rules::sheet;
use crate::schema::{Field, Kind, Record, limits, same_name};

/// A number in an action is tried from 0 up to this.
pub(super) const LARGEST_NUMBER: i32 = 20;

/// Each record that differs from `record` in one of `fields`. `sheet` has the weapons and skills to pick from.
/// Options that the GM grants stay as they are.
pub(super) fn neighbours(fields: &[Field], record: &Record, sheet: &Record) -> Vec<Record> {
    let mut found = Vec::new();
    for field in fields.iter().filter(|field| !field.is_granted && (field.applies)(record)) {
        let others = values(field, record, sheet).into_iter().filter(|value| *value != field.resolved(record));
        found.extend(others.map(|value| record.clone().with(&field.key, value)));
    }
    found
}

fn values(field: &Field, record: &Record, sheet: &Record) -> Vec<Value> {
    let offered = sheet::offered(field, sheet);
    match field.kind {
        Kind::Flag { .. } => vec![false.into(), true.into()],
        // Asking is no way to play.
        Kind::Choice(ref choices) => {
            choices.iter().filter(|choice| choice.key != "ask").map(|choice| choice.value()).collect()
        }
        Kind::Pick { .. } if !offered.is_empty() => (0..offered.len() as i32).chain([-1]).map(Value::from).collect(),
        Kind::Picks { .. } => {
            let picked = field.names(record);
            let is_picked = |name: &str| picked.iter().any(|picked| same_name(picked, name));
            let toggling = |one: &String| -> Vec<&str> {
                offered.iter().map(String::as_str).filter(|name| is_picked(name) != same_name(name, one)).collect()
            };
            offered
                .iter()
                .map(toggling)
                .filter(|names| names.len() <= limits::DECLARED_SKILLS)
                .map(Value::from)
                .collect()
        }
        Kind::Number { min, max, .. } => {
            let number = field.number(record);
            [number - 1, number + 1].map(|next| next.clamp(0, LARGEST_NUMBER).clamp(min, max).into()).into()
        }
        _ => Vec::new(),
    }
}
