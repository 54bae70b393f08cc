use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Entry;

/// A fight's entries, those that were undone included.
///
/// It can have gaps, because a link carries only the latest entries. Undo stops at a gap.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Log {
    pub entries: Vec<Arc<Entry>>,
    /// The number of the last entry that stands.
    pub cursor: u32,
}

impl Log {
    /// The entries that stand, oldest first.
    pub(crate) fn done(&self) -> &[Arc<Entry>] {
        &self.entries[..self.entries.partition_point(|entry| entry.number <= self.cursor)]
    }

    pub(crate) fn numbered(&self, number: u32) -> Option<&Arc<Entry>> {
        self.entries.binary_search_by_key(&number, |entry| entry.number).ok().map(|index| &self.entries[index])
    }

    pub(crate) fn last(&self) -> Option<&Arc<Entry>> {
        self.numbered(self.cursor)
    }

    pub(crate) fn undoable(&self) -> Option<&Arc<Entry>> {
        self.last().filter(|entry| entry.number > 1)
    }

    pub(crate) fn redoable(&self) -> Option<&Arc<Entry>> {
        self.numbered(self.cursor + 1)
    }

    pub(super) fn push(&mut self, entry: Entry) {
        self.entries.truncate(self.done().len());
        self.cursor += 1;
        self.entries.push(Arc::new(Entry { number: self.cursor, ..entry }));
    }

    /// Adds entries from storage or a link, less any that are out of order.
    pub(crate) fn append(&mut self, entries: Vec<Arc<Entry>>) {
        for entry in entries {
            if self.entries.last().is_none_or(|last| last.number < entry.number) {
                self.entries.push(entry);
            }
        }
    }

    pub(super) fn check(&self) -> Result<(), String> {
        let ordered = self.entries.is_sorted_by(|earlier, later| earlier.number < later.number);
        if ordered && self.cursor < u32::MAX / 2 { Ok(()) } else { Err("Its log is out of order.".to_owned()) }
    }
}
