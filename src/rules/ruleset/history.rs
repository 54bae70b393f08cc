//! What a rulebook remembers of the renames that were made in it. It is stored and sent with the text.
//!
//! Every field and option has an id, which is the key that it first had. So any two versions of a rulebook agree on
//! what is what, however many lie between them. An id outlives its field, for the day that the name returns.

use miniz_oxide::mz_adler32_oxide;

use crate::rules::{About, Ruleset};
use crate::schema::Record;

/// Its key in a stored rulebook.
const STORED_AS: &str = "renames";
/// Holds a checksum of the rulebook's first text, by which its versions know each other.
const FIRST: &str = "first";

/// Under `FIRST` is that checksum. Under a path such as `sheet/weapons/bite` is the id of whatever has that key now.
/// All but the last step of a path are ids, and an id that is the same as its key is left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct History(Record);

impl History {
    /// A built-in system's is empty.
    pub(crate) fn of(system: &Ruleset) -> History {
        let text = system.stored()["text"].as_str();
        text.map(|text| History::recorded(system.beside(STORED_AS).into(), text)).unwrap_or_default()
    }

    /// A text with nothing recorded is the first of its versions.
    pub(crate) fn recorded(record: Record, text: &str) -> History {
        History(if record.is_empty() { record.with(FIRST, mz_adler32_oxide(1, text.as_bytes())) } else { record })
    }

    pub(in crate::rules) fn in_about(about: &About) -> History {
        History(about.history.clone())
    }

    /// The same rulebook, with this as its history.
    pub(crate) fn given_to(&self, system: &Ruleset) -> Ruleset {
        if *self == History::of(system) { system.clone() } else { system.with_beside(STORED_AS, self.0.clone().into()) }
    }

    /// Whether they are of two versions of one rulebook.
    pub(crate) fn is_shared_with(&self, other: &History) -> bool {
        self.0.get(FIRST).is_some() && self.0.get(FIRST) == other.0.get(FIRST)
    }

    pub(in crate::rules) fn id(&self, within: &str, key: &str) -> String {
        self.0.get(&path(within, key)).and_then(|id| id.as_str()).unwrap_or(key).to_owned()
    }

    pub(in crate::rules) fn set_id(&mut self, within: &str, key: &str, id: &str) {
        self.0.set(&path(within, key), (id != key).then_some(id));
    }

    /// Parts a key from what had it, so that whatever is given that name next is something new.
    pub(in crate::rules) fn free(&mut self, within: &str, key: &str) {
        let is_unused = |id: &String| self.0.iter().all(|(_, used)| used != id);
        let id = (2..).map(|number| format!("{key}#{number}")).find(is_unused).unwrap_or_default();
        self.set_id(within, key, &id);
    }
}

impl From<History> for Record {
    fn from(history: History) -> Self {
        history.0
    }
}

pub(in crate::rules) fn path(within: &str, step: &str) -> String {
    format!("{within}/{step}")
}
