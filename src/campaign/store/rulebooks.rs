//! A written rulebook is long, and a campaign and all its fights may share one. So it is stored once, under a name that
//! follows from its contents, and they name it.

use serde_json::Value;

use super::format::{Envelope, StoredRulebook};
use super::{SaveFault, Shelf, Store, fingerprint};
use crate::campaign::document::{Document, is_built_in};
use crate::campaign::key::{Key, StoredName, is_a_rulebook};
use crate::rules::Ruleset;
use crate::schema::json::encode;

impl StoredRulebook {
    pub(super) fn envelope(&self) -> Value {
        Envelope::seal_for_good(encode(&self.system))
    }
}

impl Document {
    pub(super) fn rulebook(&self, key: &Key) -> Option<StoredRulebook> {
        let system = self.system().filter(|system| !is_built_in(system))?;
        let label = format!("{:x}", fingerprint(&encode(system).to_string()));
        Some(StoredRulebook { name: key.rulebook(&label), system: system.clone() })
    }
}

impl Store {
    pub(super) fn read_rulebook(&mut self, name: &str) -> Option<Ruleset> {
        let versions = self.stored.values().chain(self.past.iter().map(|(_, version)| version));
        let seen = versions.filter_map(|version| version.rulebook.as_ref()).find(|rulebook| rulebook.name == name);
        match seen {
            Some(rulebook) => Some(rulebook.system.clone()),
            None => {
                let translator = self.shelf.translator();
                self.read_or_keep(name, |text| translator.rulebook(Envelope::open(text)?.data))
            }
        }
    }

    /// The name of the rulebook that a stored document names.
    pub(super) fn rulebook_of(&self, key: &Key) -> Option<String> {
        Some(self.stored.get(key)?.rulebook.as_ref()?.name.clone())
    }

    /// The stored documents that name a rulebook.
    pub(super) fn users_of(&self, name: &str) -> Vec<Key> {
        let uses_it = |rulebook: &StoredRulebook| rulebook.name == name;
        let users = self.stored.iter().filter(|(_, version)| version.rulebook.as_ref().is_some_and(uses_it));
        users.map(|(key, _)| key.clone()).collect()
    }

    /// What is unread in its campaign, which may be so only for want of it.
    pub(super) fn unread_beside(&self, name: &str) -> Vec<String> {
        let campaign = StoredName::parse(name).campaign();
        let names = self.unread.iter().map(|unread| unread.name.clone());
        names.filter(|unread| StoredName::parse(unread).campaign() == campaign).collect()
    }

    pub(super) fn write_rulebook(&self, rulebook: Option<&StoredRulebook>) -> Result<(), SaveFault> {
        match rulebook {
            Some(rulebook) if self.unread_text(&rulebook.name).is_some() => Err(SaveFault::Occupied),
            Some(rulebook) if self.shelf.read(&rulebook.name).is_none() => {
                self.shelf.write(&rulebook.name, &rulebook.envelope())
            }
            _ => Ok(()),
        }
    }

    pub(super) fn release_rulebooks(&self) {
        self.shelf.names().iter().filter(|name| is_a_rulebook(name)).for_each(|name| self.release_rulebook(name));
    }

    /// Removes a rulebook that nothing names, or might name.
    pub(super) fn release_rulebook(&self, name: &str) {
        if self.users_of(name).is_empty() && self.unread_beside(name).is_empty() {
            self.shelf.remove(name);
        }
    }
}
