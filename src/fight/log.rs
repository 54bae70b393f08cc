use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Entry, Fight};
use crate::schema::{SortedSet, sort_by_key};

/// A fight's entries, those that were undone included.
///
/// It can have gaps, where a page is damaged or a link lacked entries. Undo stops at a gap.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Log {
    pub entries: Vec<Arc<Entry>>,
    /// The number of the last entry that stands.
    pub cursor: u32,
    /// Corrected attacks that were undone back to an earlier version, the next to be redone last.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub undone_corrections: Vec<Arc<Entry>>,
    #[serde(skip_serializing_if = "Sharing::is_empty")]
    pub sharing: Sharing,
}

/// What of a log other people have seen, by entry number. It is this copy's own, and is in no link.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Sharing {
    /// Where the log stood each time that a link was copied.
    pub sent: SortedSet<u32>,
    /// Where the last link that was taken stood.
    pub taken: Option<u32>,
    /// The fight's name in the last link either way, which tells who has renamed it since.
    pub name: String,
    /// Entries past `Fight::posted` that have been posted too.
    posted: SortedSet<u32>,
}

impl Sharing {
    fn is_empty(&self) -> bool {
        *self == Sharing::default()
    }

    /// The entries after `last` are gone, so anyone who was sent them is now up to date only as far as `last`.
    fn forget_after(&mut self, last: u32) {
        self.sent = self.sent.iter().map(|&number| number.min(last)).collect();
        self.taken = self.taken.map(|number| number.min(last));
        self.posted.retain(|&number| number <= last);
    }
}

impl Fight {
    pub(crate) fn is_posted(&self, entry: &Entry) -> bool {
        entry.number <= self.posted || self.log.sharing.posted.contains(&entry.number)
    }

    /// Takes the entries' ids, since the log may have moved on since the post was written.
    pub(crate) fn mark_posted(&mut self, ids: &[u32]) {
        let marked = self.log.done().iter().filter(|entry| ids.contains(&entry.id) && !self.is_posted(entry));
        let numbers: Vec<u32> = marked.map(|entry| entry.number).collect();
        self.log.sharing.posted.extend(numbers);
        while self.posted < self.log.cursor && self.log.sharing.posted.remove(&(self.posted + 1)) {
            self.posted += 1;
        }
    }
}

impl Log {
    pub(crate) fn of(entries: Vec<Arc<Entry>>, cursor: u32) -> Self {
        Log { entries, cursor, ..Log::default() }
    }

    /// The entries that stand, oldest first.
    pub(crate) fn done(&self) -> &[Arc<Entry>] {
        &self.entries[..self.entries.partition_point(|entry| entry.number <= self.cursor)]
    }

    /// How many of the entries up to the cursor are lost in gaps, or were cut.
    pub(crate) fn missing(&self) -> usize {
        (self.cursor as usize).saturating_sub(self.done().len())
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

    /// Whether the next redo is a correction of the last entry, which comes before any entry after it.
    pub(crate) fn has_correction_to_redo(&self) -> bool {
        self.undone_corrections.last().is_some_and(|corrected| corrected.number == self.cursor)
    }

    /// Swaps the entry that was just undone for its version before the last correction.
    pub(crate) fn take_back_correction(&mut self) {
        let (place, Some(corrected)) = (self.done().len(), self.redoable().cloned()) else { return };
        if let Some((earlier, before)) = corrected.earlier_versions.split_last() {
            self.entries[place] =
                Arc::new(Entry { number: corrected.number, earlier_versions: before.to_vec(), ..earlier.clone() });
            self.undone_corrections.push(corrected);
        }
    }

    /// Swaps the entry that was just undone for the correction that was taken back.
    pub(crate) fn put_back_correction(&mut self) {
        let place = self.done().len();
        let number = self.redoable().map(|entry| entry.number);
        if let Some(corrected) = self.undone_corrections.pop_if(|corrected| Some(corrected.number) == number) {
            self.entries[place] = corrected;
        }
    }

    pub(crate) fn forget_the_undone(&mut self) {
        self.entries.truncate(self.done().len());
        self.undone_corrections.clear();
        self.sharing.forget_after(self.cursor);
    }

    /// Keeps the entries up to `shared`, and takes the rest, and any that it lacks, from another copy.
    pub(crate) fn continue_as(&mut self, other: &Log, shared: u32) {
        self.cursor = shared;
        self.forget_the_undone();
        let lacking: Vec<_> =
            other.done().iter().filter(|entry| self.numbered(entry.number).is_none()).cloned().collect();
        self.entries.extend(lacking);
        sort_by_key(&mut self.entries, |entry| entry.number);
        self.cursor = other.cursor;
    }

    pub(super) fn push(&mut self, entry: Entry) {
        self.forget_the_undone();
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
