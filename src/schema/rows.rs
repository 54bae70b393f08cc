//! The rows of a table, such as a rulebook's moves.

use std::ops::Deref;

use super::{Record, SortedMap};

#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// Its name, and each cell that is not blank.
    pub values: Record,
    /// Every sheet has it, listed or not.
    pub is_everyones: bool,
}

/// In the order of their table, and found by name.
#[derive(Debug, Default)]
pub(crate) struct Rows {
    all: Vec<Row>,
    /// Their places, by their names in lower case.
    by_name: SortedMap<String, usize>,
}

impl From<Vec<Row>> for Rows {
    fn from(all: Vec<Row>) -> Self {
        let mut by_name = SortedMap::default();
        for (place, row) in all.iter().enumerate().rev() {
            by_name.insert(folded(row.values.name()), place);
        }
        Rows { all, by_name }
    }
}

impl Rows {
    pub(super) fn called(&self, name: &str) -> Option<&Row> {
        self.by_name.get(&folded(name)).map(|place| &self.all[*place])
    }
}

impl Deref for Rows {
    type Target = [Row];

    fn deref(&self) -> &[Row] {
        &self.all
    }
}

/// Names that are `same_name` come to the same.
fn folded(name: &str) -> String {
    name.trim().chars().flat_map(char::to_lowercase).collect()
}
