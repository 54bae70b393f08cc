//! What a person has said about how a file is to be read.

use crate::schema::{SheetId, SortedMap, SortedSet};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Answers {
    /// The worksheet to read, in place of the likeliest.
    pub worksheet: Option<String>,
    /// The settings that are the opposite of what the file suggests.
    pub flipped: SortedSet<ImportSetting>,
    /// By row number, for the rows that could be more than one sheet.
    pub targets: SortedMap<usize, Target>,
}

/// A yes or no that changes how a whole file is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ImportSetting {
    /// An empty cell clears its value, rather than leaving it alone.
    BlanksClear,
    /// This column, headed with a pool's bare name, is what is left rather than the maximum.
    WhatIsLeft(usize),
    /// This column, which is no field, goes into the notes.
    KeepInNotes(usize),
    /// What a stat block has that is no field goes into the notes.
    KeepLeftOut,
    /// Rows and sheets of one name are paired in their order.
    NamesakesInOrder,
}

/// What is to be done with a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Sheet(SheetId),
    New,
    LeftOut,
}

impl Target {
    /// Tells it from the others in a list. A sheet's id starts with a digit.
    pub(crate) fn key(&self) -> &str {
        match self {
            Target::Sheet(id) => id,
            Target::New => "new",
            Target::LeftOut => "left out",
        }
    }
}

impl Answers {
    pub(crate) fn flip(&mut self, setting: ImportSetting) {
        if !self.flipped.remove(&setting) {
            self.flipped.insert(setting);
        }
    }

    pub(super) fn has_flipped(&self, setting: ImportSetting) -> bool {
        self.flipped.contains(&setting)
    }
}
