//! Storing a change whole, however many documents it has.

use super::journal::Journal;
use super::shelf::size;
use super::writing::Writing;
use super::{SaveFault, Shelf, Store, writers_name};
use crate::campaign::Library;
use crate::campaign::key::Key;

/// What it takes to store some of a library's documents.
pub(super) struct StoreChange {
    writings: Vec<Writing>,
    gone: Vec<Key>,
    /// One document changes in one write, and needs none.
    journals: Option<Journals>,
}

/// The change is made at the moment that the first of these goes, or gives its place to the second.
struct Journals {
    /// Stands while documents are written, and keeps their old texts in force.
    undo: Journal,
    /// Stands while documents are removed, and has them count as gone. It holds no texts, so deleting needs little room.
    finish: Journal,
}

impl Store {
    /// The change that stores these documents as a library has them. Those that are stored so already are left out.
    pub(super) fn change(&self, keys: &mut dyn Iterator<Item = &Key>, library: &Library) -> StoreChange {
        let keys: Vec<&Key> = keys.filter(|key| self.differs(key, library)).collect();
        let needs_journals = keys.len() > 1;
        let mut writings = Vec::new();
        let mut gone = Vec::new();
        for key in keys {
            let writer = if needs_journals && self.is_new(key) { &self.creator } else { &self.writer };
            match library.document(key) {
                Some(document) => writings.push(self.writing(key, document, library, writer)),
                None => gone.push(key.clone()),
            }
        }
        let journals = needs_journals.then(|| self.journals(&writings, &gone));
        StoreChange { writings, gone, journals }
    }

    pub(super) fn differs(&self, key: &Key, library: &Library) -> bool {
        library.document(key).as_ref() != self.stored.get(key).map(|version| &version.document)
    }

    fn is_new(&self, key: &Key) -> bool {
        self.versions(key).next().is_none()
    }

    fn journals(&self, writings: &[Writing], gone: &[Key]) -> Journals {
        let mut old_texts = writings.iter().filter(|writing| !self.is_new(&writing.key)).map(|writing| {
            let name = writing.key.to_string();
            let old = self.shelf.read(&name);
            (name, writing.version.fingerprint, old)
        });
        let mut removals = gone.iter().map(|key| (key.to_string(), self.stored[key].fingerprint, None));
        Journals {
            undo: Journal::new(&self.writer, Some(&self.creator), &mut old_texts),
            finish: Journal::new(&self.writer, None, &mut removals),
        }
    }

    /// The free characters that a change needs at its fullest moment. Deleting needs none.
    pub(super) fn room_needed(&self, change: &StoreChange) -> usize {
        let mut needed = 0;
        let mut rulebooks = Vec::new();
        for writing in &change.writings {
            needed += match change.journals {
                // Nothing is removed until all is written.
                Some(_) => {
                    let old = self.shelf.size_of(&writing.key.to_string());
                    writing.size_of_document().saturating_sub(old) + writing.size_of_new_pages()
                }
                None => self.net_growth(writing),
            };
            if let Some(rulebook) = &writing.version.rulebook
                && !rulebooks.contains(&&rulebook.name)
                && self.shelf.read(&rulebook.name).is_none()
            {
                needed += size(&rulebook.name, &rulebook.envelope().to_string());
                rulebooks.push(&rulebook.name);
            }
        }
        let journals = change.journals.as_ref().filter(|_| !change.writings.is_empty());
        needed + journals.map_or(0, |Journals { undo, finish }| undo.size().max(finish.size()))
    }

    /// Stores all of a change or none of it, but that in full storage whatever it deletes is deleted all the same.
    pub(super) fn store(&mut self, mut change: StoreChange) -> Result<(), SaveFault> {
        // What is bound to fail is not begun, or two tabs would each set the other trying again for ever.
        if change.writings.iter().any(|writing| self.is_occupied(writing)) {
            return Err(SaveFault::Occupied);
        }
        let needed = change.journals.as_ref().map_or(0, |_| self.room_needed(&change));
        if needed > 0 && !self.shelf.fits(self.shelf.used() + needed) {
            change.writings.retain(Writing::cuts_a_log);
            return self.store_one_by_one(change).and(Err(SaveFault::Full));
        }
        // Nothing is written while this tab's last journal cannot be rolled back: that journal would hide the new text.
        if !self.shelf.settle_own(&self.writer) {
            return if change.writings.is_empty() { self.store_one_by_one(change) } else { Err(SaveFault::Full) };
        }
        let Some(Journals { undo, finish }) = change.journals.take() else { return self.store_one_by_one(change) };
        let StoreChange { writings, gone, .. } = change;
        self.creator = writers_name(&mut self.random);
        if writings.is_empty() {
            // Deleting is the way out of full storage, so it goes ahead even where its journal finds no room.
            self.shelf.keep(&finish).ok();
        } else {
            self.shelf.keep(&undo)?;
            let written = writings.iter().try_for_each(|writing| self.write_with_pages(writing));
            if let Err(fault) = written.and_then(|()| self.commit(&finish, &gone)) {
                self.shelf.settle(undo);
                writings.iter().for_each(|writing| self.abandon(writing));
                return Err(fault);
            }
        }
        self.conclude(writings);
        self.remove(gone);
        self.shelf.discard(&finish);
        Ok(())
    }

    fn commit(&self, finish: &Journal, gone: &[Key]) -> Result<(), SaveFault> {
        if !gone.is_empty() {
            return self.shelf.keep(finish);
        }
        self.shelf.discard(finish);
        Ok(())
    }

    fn store_one_by_one(&mut self, StoreChange { writings, gone, .. }: StoreChange) -> Result<(), SaveFault> {
        self.remove(gone);
        writings.into_iter().try_for_each(|writing| self.write_alone(writing))
    }
}
