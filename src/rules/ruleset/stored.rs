//! A rulebook as it is saved and sent, `{"version": 2, "text": "…"}`, and the one way from that to a `Ruleset`.

use std::cell::RefCell;

use serde_json::{Value, json};

use super::unplayable::Unplayable;
use super::upgrade;
use crate::rulebook::{Base, Fault, Rulebook};
use crate::rules::written::{HouseRuled, Written, bases};
use crate::rules::{Ruleset, SystemId, with_built_in};

/// The version of the language. `upgrade` has the way from each earlier one.
const VERSION: u64 = 2;
/// How many rulebooks stay read. Every stored fight and every question for a worker carries its own copy.
const REMEMBERED: usize = 8;

thread_local! {
    /// The latest last.
    static READ: RefCell<Vec<Ruleset>> = const { RefCell::new(Vec::new()) };
}

fn stored(text: &str) -> Value {
    json!({"version": VERSION, "text": text})
}

/// Never fails: a rulebook that cannot be played is kept as it is, with the reason. What is stored is never rewritten,
/// even where its text is upgraded: its digest names it in storage and in links.
pub(super) fn read_stored(stored: Value) -> Ruleset {
    let text = stored["text"].as_str();
    let fault = match (stored["version"].as_u64(), text) {
        (Some(1..=VERSION), Some(text)) => match playable(&stored, text) {
            Ok(ruleset) => return ruleset,
            Err(faults) => format!("The rulebook has a fault. {}", faults[0]),
        },
        (Some(version), _) if version > VERSION => {
            "The rulebook was written for a newer Reckoner. Reload to update this one.".to_owned()
        }
        _ => "The rulebook is damaged.".to_owned(),
    };
    let title = text.and_then(Rulebook::title_in);
    Unplayable::ruleset(stored, title.as_deref(), fault)
}

/// The rules that are saved as `stored`, whose text this is.
fn playable(stored: &Value, text: &str) -> Result<Ruleset, Vec<Fault>> {
    let known = READ.with_borrow_mut(|read| Some(read.remove(read.iter().position(|known| known.stored() == stored)?)));
    let ruleset = known.map_or_else(|| read_anew(stored, text), Ok)?;
    READ.with_borrow_mut(|read| {
        read.drain(..read.len().saturating_sub(REMEMBERED - 1));
        read.push(ruleset.clone());
    });
    Ok(ruleset)
}

fn read_anew(stored: &Value, text: &str) -> Result<Ruleset, Vec<Fault>> {
    read_as(stored, text).or_else(|faults| {
        let Some(respelt) = upgrade::upgraded(stored, text) else { return Err(faults) };
        let mut ruleset = read_as(stored, &respelt)?;
        ruleset.respelt = Some(respelt.into());
        Ok(ruleset)
    })
}

fn read_as(stored: &Value, text: &str) -> Result<Ruleset, Vec<Fault>> {
    let book = Rulebook::read(text, bases())?;
    Ok(match book.base {
        Some(base) => {
            with_built_in!(SystemId::ALL[base], base => Ruleset::new(HouseRuled::new(book, base), stored.clone()))
        }
        None => Ruleset::new(Written::from(book), stored.clone()),
    })
}

impl Ruleset {
    /// The rules that a rulebook gives, or all of its faults in the order of the text.
    pub(crate) fn from_text(text: &str) -> Result<Ruleset, Vec<Fault>> {
        playable(&stored(text), text)
    }

    /// The built-in systems, as a house rule sees them.
    pub(crate) fn bases() -> &'static [Base] {
        bases()
    }

    /// What is stored under this key, beside its rulebook's version and text. `Null` if nothing is.
    pub(crate) fn beside(&self, key: &str) -> &Value {
        &self.stored()[key]
    }

    /// The same rulebook, with `value` stored beside its text, or for `Null` with nothing under that key.
    pub(crate) fn with_beside(&self, key: &str, value: Value) -> Ruleset {
        let Value::Object(mut stored) = self.stored().clone() else { return self.clone() };
        match value {
            Value::Null => stored.remove(key),
            value => stored.insert(key.to_owned(), value),
        };
        read_stored(stored.into())
    }

    /// The rules of a text that was put to use by this release or an earlier one, and kept without its version.
    pub(crate) fn once_played(text: &str) -> Ruleset {
        Ruleset::from_text(text).unwrap_or_else(|_| read_stored(upgrade::as_oldest(text)))
    }

    /// What a line of a rulebook says, if it is a note that an upgrade left for the author.
    pub(crate) fn respelling_in(line: &str) -> Option<&str> {
        line.strip_prefix("# ").filter(|note| note.starts_with(upgrade::RESPELT))
    }

    /// As a stored rulebook with this text is read: if it is faulty, it is kept with its `fault`.
    pub(crate) fn keeping(text: &str) -> Ruleset {
        read_stored(stored(text))
    }

    /// The built-in system that it is, or is a house rule on.
    pub(crate) fn base(&self) -> Option<SystemId> {
        SystemId::ALL.into_iter().find(|system| system.about().key == self.about().key)
    }

    /// The text of its rulebook, if it has one, even one that cannot be played.
    pub(crate) fn text(&self) -> Option<&str> {
        self.respelt.as_deref().or(self.stored()["text"].as_str())
    }

    /// Why its rulebook cannot be played, if it cannot.
    pub(crate) fn fault(&self) -> Option<&str> {
        let system: &dyn std::any::Any = &**self;
        system.downcast_ref().map(Unplayable::fault)
    }
}
