//! Taking a record's values out from under one version's keys, and putting them under another's.

use serde_json::Value;

use super::named::Named;
use crate::schema::{Kind, Record, check};

/// Where a record keeps, by id, the values that its present fields cannot hold. No field's key has a space.
const KEPT: &str = "kept values";
/// Where it has the rest, while it is under no version.
const BY_ID: &str = "values by id";

impl Named<'_> {
    /// A record of its members, with their values and options by id. Keys that are no field's stay as they are.
    pub(super) fn detach(&self, record: &Record) -> Record {
        let mut rest = record.clone();
        let mut by_id = Record::default();
        for (member, field) in self.fields() {
            by_id.set(&member.id, record.get(&field.key).map(|value| member.detach_value(&field.kind, value)));
            rest.set(&field.key, ());
        }
        rest.with(BY_ID, by_id)
    }

    fn detach_value(&self, kind: &Kind, value: &Value) -> Value {
        match (kind, value) {
            (Kind::Group(_), Value::Object(_)) => self.detach(&value.into()).into(),
            (Kind::List { .. }, Value::Array(entries)) => {
                entries.iter().map(|entry| Value::from(self.detach(&entry.into()))).collect()
            }
            (Kind::Choice(_), Value::String(key)) => self.keyed(key).map_or(key, |option| &option.id).as_str().into(),
            _ => value.clone(),
        }
    }

    /// The reverse of `detach`. A value that no member can hold is kept, and one that was kept returns if it can.
    pub(super) fn attach(&self, detached: &Record) -> Record {
        let part = |key: &str| detached.get(key).map(Record::from).unwrap_or_default();
        let mut by_id = part(BY_ID);
        let mut kept = part(KEPT);
        let mut record = detached.clone().with(BY_ID, ());
        for (member, field) in self.fields() {
            // A rulebook that could not be read had no fields, so all of its values are still under their keys.
            let present = by_id.get(&member.id).or(detached.get(&field.key)).cloned();
            by_id.set(&member.id, ());
            let mut value = present.as_ref().and_then(|value| member.attach_value(value));
            if value.is_none() {
                value = kept.get(&member.id).and_then(|value| member.attach_value(value));
                if present.is_some() || value.is_some() {
                    kept.set(&member.id, present);
                }
            }
            record.set(&field.key, value);
        }
        record.with(KEPT, Some(kept.merged(&by_id)).filter(|kept| !kept.is_empty()))
    }

    /// Nothing, if its field cannot hold that.
    fn attach_value(&self, value: &Value) -> Option<Value> {
        let field = self.field?;
        let value = match (&field.kind, value) {
            (Kind::Group(_), Value::Object(_)) => return Some(self.attach(&value.into()).into()),
            (Kind::List { .. }, Value::Array(entries)) => {
                return Some(entries.iter().map(|entry| Value::from(self.attach(&entry.into()))).collect());
            }
            (Kind::Choice(_), Value::String(id)) => self.with_id(id)?.key.into(),
            _ => value.clone(),
        };
        check([field], &Record::default().with(&field.key, value.clone())).is_ok().then_some(value)
    }
}
