//! Finding what has changed, and which documents must be stored together.

use super::{MARK, SaveFault, Shelf, Store};
use crate::campaign::key::Key;
use crate::campaign::{Library, random_tag};
use crate::schema::SortedSet;

/// Filler that keeps some storage unused. A restore briefly needs extra room, for its journal and for the samples that
/// it replaces. An empty browser holds no filler, so any backup fits into one.
const RESERVE: &str = "reckoner-reserve";
const RESERVED_CHARACTERS: usize = 32_000;

impl Store {
    /// Stores all that has changed since the last save, whole. What cannot be stored is tried again at the next save.
    pub(crate) fn save(&mut self, library: &mut Library) -> Result<(), SaveFault> {
        self.note_changes(library);
        let has_news = self.shelf.has_journals() && self.shelf.refresh();
        let is_behind =
            |key: &Key| self.is_out_of_date(key) || key.head().is_some_and(|head| self.is_out_of_date(&head));
        if has_news || self.was_cleared() || self.unsaved.iter().any(is_behind) {
            if !self.shelf.is_readable() {
                return Err(SaveFault::Behind);
            }
            self.catch_up(library);
            self.note_changes(library);
        }
        self.leave_mark();
        match self.store_unsaved() {
            // A change that freed room may have done so for one that came before it.
            Err(SaveFault::Full) => {
                self.remove_loose_pages();
                self.store_unsaved()
            }
            stored => stored,
        }
    }

    /// How many free characters it takes to save this library.
    pub(in crate::campaign) fn growth(&self, library: &Library) -> usize {
        let library = library.without_visits();
        let mut keys = self.unsaved.clone();
        keys.extend(library.keys_unlike(&self.noted));
        keys.remove(&Key::Settings);
        self.room_needed(&self.change(&mut keys.iter(), &library))
    }

    fn note_changes(&mut self, library: &Library) {
        let library = library.without_visits();
        let keys = library.keys_unlike(&self.noted);
        self.noted = library;
        self.note_together(keys);
    }

    /// Notes documents as one change, and as one with any unsaved change that they touch.
    pub(super) fn note_together(&mut self, keys: Vec<Key>) {
        self.unsaved.extend(keys.clone());
        let mut change = SortedSet::from_iter(keys);
        // Settings belong to the device, and no other document depends on them.
        change.remove(&Key::Settings);
        if change.len() < 2 {
            return;
        }
        while let Some(place) = self.together.iter().position(|other| other.iter().any(|key| change.contains(key))) {
            change.extend(self.together.swap_remove(place));
        }
        self.together.push(change);
    }

    /// A campaign's contents mean nothing without its rules, so they wait for a head that brings new ones.
    fn join_contents_to_new_rules(&mut self) {
        let brings_rules = |head: &&Key| {
            let stored = self.stored.get(head).and_then(|version| version.document.system());
            let campaign = head.campaign().and_then(|id| self.noted.campaign(id));
            campaign.is_some_and(|campaign| Some(&campaign.system) != stored)
                && self.unread_text(&head.to_string()).is_none()
        };
        let heads: Vec<Key> = self.unsaved.iter().filter(|key| key.is_head()).filter(brings_rules).cloned().collect();
        for head in heads {
            let contents = self.unsaved.iter().filter(|key| key.campaign() == head.campaign());
            self.note_together(contents.cloned().collect());
        }
    }

    fn leave_mark(&mut self) {
        if self.mark.is_some() {
            return;
        }
        if self.shelf.read(MARK).is_none() {
            // Without room for the mark the library may still be saved whole, so this is no fault.
            self.shelf.write(MARK, &random_tag(&mut self.random).into()).ok();
        }
        self.mark = self.shelf.read(MARK);
    }

    /// Writes the reserve, if it is missing and there is room for it.
    pub(in crate::campaign) fn reserve_room(&self) {
        if self.shelf.read(RESERVE).is_none() {
            self.shelf.write(RESERVE, &" ".repeat(RESERVED_CHARACTERS).into()).ok();
        }
    }

    fn store_unsaved(&mut self) -> Result<(), SaveFault> {
        self.join_contents_to_new_rules();
        let mut changes = std::mem::take(&mut self.together);
        let joint = changes.len();
        for key in std::mem::take(&mut self.unsaved) {
            if !changes[..joint].iter().any(|change| change.contains(&key)) {
                changes.push([key].into());
            }
        }
        let mut result = Ok(());
        for keys in changes {
            let change = self.change(&mut keys.iter(), &self.noted);
            let Err(fault) = self.store(change).and_then(|()| self.put_back_what_is_named(&keys)) else { continue };
            self.note_together(keys.into_iter().collect());
            // A full shelf is the fault that a second try can mend.
            if result != Err(SaveFault::Full) {
                result = Err(fault);
            }
        }
        result
    }

    /// A stalled tab can take a rulebook or a page from under a document that names it.
    fn put_back_what_is_named(&self, keys: &SortedSet<Key>) -> Result<(), SaveFault> {
        keys.iter().filter_map(|key| self.stored.get(key)).try_for_each(|version| {
            self.write_rulebook(version.rulebook.as_ref()).and_then(|()| self.put_back(&version.pages))
        })
    }
}
