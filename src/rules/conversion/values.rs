//! Taking a record's values out from under one version's keys, and putting them under another's.

use serde_json::Value;

use super::named::NamedThing;
use crate::schema::{Kind, Record, check};

/// Where a record keeps, by id, the values that its present fields cannot hold. No field's key has a space.
const KEPT: &str = "kept values";
/// Where it has the rest, while it is under no version.
const BY_ID: &str = "values by id";

impl NamedThing<'_> {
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
            (Kind::SomeOf(_), Value::Array(keys)) => {
                let id = |key: &Value| {
                    key.as_str()
                        .and_then(|key| self.keyed(key))
                        .map_or_else(|| key.clone(), |option| option.id.as_str().into())
                };
                keys.iter().map(id).collect()
            }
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
            if let Some([held, out_of_sight]) = member.attach_options([present.as_ref(), kept.get(&member.id)]) {
                record.set(&field.key, Some(held).filter(|held| !held.is_empty() || present.is_some()));
                kept.set(&member.id, Some(out_of_sight).filter(|ids| !ids.is_empty()));
                continue;
            }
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

    /// For a `some of` field with lists of ids: the keys of those that it has, and the ids of those that it has not.
    fn attach_options(&self, lists: [Option<&Value>; 2]) -> Option<[Vec<Value>; 2]> {
        if !matches!(self.field?.kind, Kind::SomeOf(_)) || !lists.iter().flatten().all(|list| list.is_array()) {
            return None;
        }
        let [mut held, mut lost] = [Vec::new(), Vec::new()];
        for id in lists.into_iter().flatten().filter_map(Value::as_array).flatten() {
            match id.as_str().and_then(|id| self.with_id(id)).map(|option| Value::from(option.key)) {
                Some(key) if held.contains(&key) => {}
                Some(key) => held.push(key),
                None => lost.push(id.clone()),
            }
        }
        Some([held, lost])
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
