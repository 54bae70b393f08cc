//! A list whose entries take their values from the rows of a table.

use super::{EntryId, Field, Record, Row, same_name};

impl Field {
    pub(crate) fn row_called(&self, name: &str) -> Option<&Row> {
        self.rows.called(name)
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
            let own = &entries[..listed];
            let name = row.values.name();
            if !own.iter().any(|(_, entry)| same_name(entry.name(), name)) {
                let id = EntryId::after(name, &|id| own.iter().all(|(other, _)| other != id));
                entries.push((id, row.values.clone()));
            }
        }
        entries
    }
}
