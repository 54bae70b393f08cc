use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// Unchecked values by field name: a sheet, an action or a set of switches, as it is edited and stored.
/// `Field`s read it, and a missing value is the field's default. Copies are cheap and independent.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Record(Arc<Map<String, Value>>);

impl Record {
    pub(crate) fn get(&self, key: &str) -> Option<&Value> {
        self.0.get(key).filter(|value| !value.is_null())
    }

    /// Setting null removes the value.
    pub(crate) fn set(&mut self, key: &str, value: impl Into<Value>) {
        let values = Arc::make_mut(&mut self.0);
        match value.into() {
            Value::Null => values.remove(key),
            value => values.insert(key.to_owned(), value),
        };
    }

    pub(crate) fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.set(key, value);
        self
    }

    /// With each of `other`'s values in place of its own.
    pub(crate) fn merged(self, other: &Record) -> Self {
        other.iter().fold(self, |merged, (key, value)| merged.with(key, value.clone()))
    }

    /// What a sheet or an entry of a list is called.
    pub(crate) fn name(&self) -> &str {
        self.get("name").and_then(Value::as_str).filter(|name| !name.trim().is_empty()).unwrap_or("Unnamed")
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value))
    }
}

impl From<&Value> for Record {
    fn from(value: &Value) -> Self {
        Record(Arc::new(value.as_object().cloned().unwrap_or_default()))
    }
}

impl From<Record> for Value {
    fn from(record: Record) -> Self {
        Value::Object(Arc::unwrap_or_clone(record.0))
    }
}

/// Declares a record of one sort. Fields read and write it as any other, but no other sort can be passed for it.
macro_rules! record {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(transparent)]
        pub(crate) struct $name(pub Record);

        impl $name {
            pub(crate) fn with(self, key: &str, value: impl Into<Value>) -> Self {
                $name(self.0.with(key, value))
            }
        }

        impl Deref for $name {
            type Target = Record;

            fn deref(&self) -> &Record {
                &self.0
            }
        }

        impl DerefMut for $name {
            fn deref_mut(&mut self) -> &mut Record {
                &mut self.0
            }
        }

        impl From<Record> for $name {
            fn from(record: Record) -> Self {
                $name(record)
            }
        }

        impl From<&Value> for $name {
            fn from(value: &Value) -> Self {
                $name(value.into())
            }
        }

        impl From<$name> for Record {
            fn from(record: $name) -> Self {
                record.0
            }
        }

        impl From<$name> for Value {
            fn from(record: $name) -> Self {
                record.0.into()
            }
        }
    };
}

record! {
    /// A character: their numbers, kit, state, usual action and standing orders.
    Sheet
}

record! {
    /// What a fighter chooses for an attack, or to meet one.
    Action
}

record! {
    /// A table's choices among its system's rules.
    Switches
}
