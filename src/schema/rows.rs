//! A list whose entries take their values from the rows of a table, such as a rulebook's moves.

use std::ops::Deref;

use super::{EntryId, Field, Record, SortedMap, same_name};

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

impl Field {
    pub(crate) fn row_called(&self, name: &str) -> Option<&Row> {
        self.rows.by_name.get(&folded(name)).map(|place| &self.rows[*place])
    }

    /// An entry with its row's values under its own.
    pub(crate) fn with_row(&self, entry: &Record) -> Record {
        let Some(row) = self.row_called(entry.name()) else { return entry.clone() };
        let typed = entry.iter().filter(|(_, value)| !value.is_null());
        typed.fold(row.values.clone(), |values, (key, value)| values.with(key, value.clone()))
    }

    /// What to store for an entry once it has been `edited` as `with_row` gave it. A value that is put back to its
    /// row's follows the row again.
    pub(crate) fn without_row(&self, entry: &Record, edited: &Record) -> Record {
        let Some(row) = self.row_called(entry.name()) else { return edited.clone() };
        let shown = self.with_row(entry);
        let mut stored = entry.clone();
        for part in self.parts().iter().filter(|part| shown.get(&part.key) != edited.get(&part.key)) {
            let follows = part.key != "name" && part.resolved(edited) == part.resolved(&row.values);
            stored.set(&part.key, edited.get(&part.key).filter(|_| !follows).cloned());
        }
        stored
    }

    /// A list's entries, each with its row's values under its own, and then the rows that everyone has.
    pub(crate) fn in_play(&self, sheet: &Record) -> Vec<(EntryId, Record)> {
        let mut entries = self.identified(sheet);
        for (_, entry) in &mut entries {
            *entry = self.with_row(entry);
        }
        let listed = entries.len();
        for row in self.rows.iter().filter(|row| row.is_everyones) {
            let (own, name) = (&entries[..listed], row.values.name());
            if !own.iter().any(|(_, entry)| same_name(entry.name(), name)) {
                let id = EntryId::after(name, &|id| own.iter().all(|(other, _)| other != id));
                entries.push((id, row.values.clone()));
            }
        }
        entries
    }
}
