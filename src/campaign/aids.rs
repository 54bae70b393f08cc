use serde::{Deserialize, Serialize};

use crate::rules::Conversion;
use crate::rules::aids::CONDITIONS;
use crate::schema::{Record, Sheet};

/// What a table keeps at hand for any fighter.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Aids {
    /// `None` until the starting ones are edited. `Campaign::conditions` reads them.
    #[serde(skip_serializing_if = "Option::is_none")]
    conditions: Option<Vec<Record>>,
}

impl Aids {
    pub(crate) fn are_unedited(&self) -> bool {
        self.conditions.is_none()
    }

    /// As forms and the `CONDITIONS` field read them.
    pub(crate) fn record(&self) -> Record {
        Record::default().with(&CONDITIONS.key, self.conditions.clone())
    }

    pub(super) fn convert(&mut self, conversion: &Conversion) {
        *self = conversion.sheet(&Sheet(self.record())).0.into();
    }
}

impl From<Record> for Aids {
    fn from(record: Record) -> Self {
        Aids { conditions: record.get(&CONDITIONS.key).map(|_| CONDITIONS.entries(&record)) }
    }
}
