//! Storing one document. Its rulebook and its log's pages go first, so it changes in one write.

use serde_json::Value;

use super::format::LogPage;
use super::other_rules::mark_rules;
use super::shelf::size;
use super::{DocumentVersion, SaveFault, Shelf, Stamp, Store, fingerprint};
use crate::campaign::Library;
use crate::campaign::document::Document;
use crate::campaign::key::Key;

/// The writes and removals that store a document.
pub(super) struct Writing {
    pub key: Key,
    pub version: DocumentVersion,
    envelope: Value,
    new_pages: Vec<(String, Value)>,
    old_pages: Vec<LogPage>,
}

impl Writing {
    pub(super) fn size_of_new_pages(&self) -> usize {
        self.new_pages.iter().map(|(name, page)| size(name, &page.to_string())).sum()
    }

    pub(super) fn size_of_document(&self) -> usize {
        size(&self.key.to_string(), &self.envelope.to_string())
    }

    pub(super) fn cuts_a_log(&self) -> bool {
        self.version.pages.is_empty() && !self.old_pages.is_empty()
    }
}

impl Store {
    pub(super) fn writing(&self, key: &Key, document: Document, library: &Library, writer: &str) -> Writing {
        let stamp = Stamp::after(self.versions(key).map(|version| &version.stamp), writer);
        let held = self.stored.get(key).map_or(&[][..], |version| &version.pages);
        let pages = document.pages(key, held);
        let lacks = |pages: &[LogPage], page: &LogPage| pages.iter().all(|other| other.name != page.name);
        let new_pages = pages.iter().filter(|page| lacks(held, page)).map(|page| (page.name.clone(), page.envelope()));
        let rulebook = document.rulebook(key);
        let mut envelope = document.envelope(&pages, rulebook.as_ref(), &stamp);
        let under = key.campaign().and_then(|id| library.campaign(id)).map(|campaign| campaign.system.clone());
        mark_rules(&mut envelope, under.as_ref());
        Writing {
            key: key.clone(),
            new_pages: new_pages.collect(),
            old_pages: held.iter().filter(|page| lacks(&pages, page)).cloned().collect(),
            version: DocumentVersion {
                document,
                stamp,
                fingerprint: fingerprint(&envelope.to_string()),
                pages,
                rulebook,
                under,
                has_gaps: false,
            },
            envelope,
        }
    }

    /// How many more characters the shelf holds after a writing, its rulebook apart.
    pub(super) fn net_growth(&self, writing: &Writing) -> usize {
        let old_pages: usize = writing.old_pages.iter().map(|page| self.shelf.size_of(&page.name)).sum();
        let freed = self.shelf.size_of(&writing.key.to_string()) + old_pages;
        (writing.size_of_document() + writing.size_of_new_pages()).saturating_sub(freed)
    }

    /// Text that could not be read is kept where a document or its rulebook would go.
    pub(super) fn is_occupied(&self, writing: &Writing) -> bool {
        let rulebook = writing.version.rulebook.as_ref().and_then(|rulebook| self.unread_text(&rulebook.name));
        rulebook.or(self.unread_text(&writing.key.to_string())).is_some()
    }

    pub(super) fn write_alone(&mut self, writing: Writing) -> Result<(), SaveFault> {
        match self.write_with_pages(&writing) {
            // The old pages may be the very room that is wanted, as when a log is cut.
            Err(SaveFault::Full) if self.net_growth(&writing) == 0 => {
                self.remove_old_pages(&writing);
                if let Err(fault) = self.write_with_pages(&writing) {
                    return self.put_back(&writing.old_pages).and(Err(fault));
                }
            }
            written => written?,
        }
        self.conclude(vec![writing]);
        Ok(())
    }

    /// Writes a document after its rulebook and its new pages, or else none of them.
    pub(super) fn write_with_pages(&self, writing: &Writing) -> Result<(), SaveFault> {
        self.write_rulebook(writing.version.rulebook.as_ref())?;
        let pages = writing.new_pages.iter().try_for_each(|(name, page)| self.shelf.write(name, page));
        let written = pages.and_then(|()| self.shelf.write(&writing.key.to_string(), &writing.envelope));
        if written.is_err() {
            self.abandon(writing);
        }
        written
    }

    /// Removes what was written for a document that is not stored after all.
    pub(super) fn abandon(&self, writing: &Writing) {
        writing.new_pages.iter().for_each(|(name, _)| self.shelf.remove(name));
        if let Some(rulebook) = &writing.version.rulebook {
            self.release_rulebook(&rulebook.name);
        }
    }

    /// Notes documents that are now stored, and removes what only their old versions named.
    pub(super) fn conclude(&mut self, writings: Vec<Writing>) {
        let mut old_rulebooks = Vec::new();
        for writing in writings {
            self.remove_old_pages(&writing);
            old_rulebooks.extend(self.rulebook_of(&writing.key));
            self.remember(&writing.key, Some(writing.version));
        }
        old_rulebooks.iter().for_each(|name| self.release_rulebook(name));
    }

    fn remove_old_pages(&self, writing: &Writing) {
        writing.old_pages.iter().for_each(|page| self.shelf.remove(&page.name));
    }

    /// Writes any of these pages that the shelf lacks.
    pub(super) fn put_back(&self, pages: &[LogPage]) -> Result<(), SaveFault> {
        let mut missing = pages.iter().filter(|page| self.shelf.read(&page.name).is_none());
        missing.try_for_each(|page| self.shelf.write(&page.name, &page.envelope()))
    }
}
