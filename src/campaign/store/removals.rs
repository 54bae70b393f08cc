//! A removed document leaves no stamp, so each tab keeps a note of those that it removed last. By it another tab can
//! tell whether its own version had been seen.

use super::{Shelf, Stamp, Store, fingerprint};
use crate::campaign::Library;
use crate::campaign::key::Key;
use crate::schema::json::{self, decode, encode};
use crate::schema::with_last;

/// The start of each note's name.
const NOTE: &str = "reckoner-removed-";
const NOTED: usize = 100;

/// A document's tag, and the stamp that it had.
type Removal = (u32, Stamp);

/// What all the notes say.
pub(super) struct Removals(Vec<Removal>);

fn tag(key: &Key) -> u32 {
    fingerprint(&key.to_string()) as u32
}

impl Store {
    /// Whether a document was removed by a tab that had not seen this version. A removal that no note has is taken on
    /// trust. So is one that only a journal has made so far, as that is of the very text that is stored.
    pub(super) fn missed(&self, removals: &Removals, key: &Key, known: &Stamp) -> bool {
        let tag = tag(key);
        let stamps: Vec<&Stamp> =
            removals.0.iter().filter(|(other, _)| *other == tag).map(|(_, stamp)| stamp).collect();
        !stamps.is_empty()
            && !stamps.iter().any(|stamp| *stamp == known || stamp.follows(known))
            && self.shelf.size_of(&key.to_string()) == 0
    }

    fn notes(&self) -> impl Iterator<Item = String> {
        self.shelf.names().into_iter().filter(|name| name.starts_with(NOTE))
    }

    fn note(&self, name: &str) -> Vec<Removal> {
        self.shelf.read(name).and_then(|text| json::parse(&text).and_then(decode).ok()).unwrap_or_default()
    }

    pub(super) fn removals(&self) -> Removals {
        Removals(self.notes().flat_map(|name| self.note(&name)).collect())
    }

    /// Brings back what was removed unseen. This goes by past versions, as a note can come after its removal.
    pub(super) fn revive_missed(&self, removals: &Removals, library: &mut Library) {
        for (key, _) in self.past.iter().filter(|(key, _)| !self.stored.contains_key(key)) {
            if let Some(last) = self.versions(key).next().filter(|last| self.missed(removals, key, &last.stamp))
                && library.document(key).is_none()
            {
                library.set_document(key, Some(last.document.clone()));
            }
        }
    }

    /// They matter only for the moments that a removal takes to reach other tabs.
    pub(super) fn forget_removals(&self) {
        self.notes().for_each(|name| self.shelf.remove(&name));
    }

    /// Removes stored documents, and a campaign's head after its contents.
    pub(super) fn remove(&mut self, keys: Vec<Key>) {
        if keys.is_empty() {
            return;
        }
        let keys = with_last(keys, Key::is_head);
        let name = format!("{NOTE}{}", self.writer);
        // Heads and fights sort last, and are the likeliest to be in use elsewhere.
        let latest = keys.iter().rev().map(|key| (tag(key), self.stored[key].stamp.clone()));
        let note = encode(&latest.chain(self.note(&name)).take(NOTED).collect::<Vec<_>>());
        let is_noted = self.shelf.write(&name, &note).is_ok();
        for key in keys {
            self.shelf.remove(&key.to_string());
            self.stored[&key].pages.iter().for_each(|page| self.shelf.remove(&page.name));
            let rulebook = self.rulebook_of(&key);
            self.remember(&key, None);
            if let Some(name) = rulebook {
                self.release_rulebook(&name);
            }
        }
        // Full storage has room for it only now.
        if !is_noted && self.shelf.write(&name, &note).is_err() {
            self.shelf.remove(&name);
        }
    }
}
