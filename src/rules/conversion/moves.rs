//! A sheet's moves, as the rows of the move list are renamed, come and go.

use super::Conversion;
use super::named::{MOVE_NAMES, WORDS};
use super::references::rename_entries;
use crate::rulebook::key_of;
use crate::rules::moves::{PICK_KEY, UNLISTED_USES};
use crate::rules::sheet::NAME;
use crate::schema::{Record, same_name};

impl Conversion<'_> {
    /// The name of a move of the old rules under the new.
    fn move_name(&self, name: &str) -> Option<String> {
        self.new_name(&format!("{WORDS}/{MOVE_NAMES}"), name)
    }

    /// Whether a move of this old name has a row in both versions.
    fn keeps_its_row(&self, name: &str) -> bool {
        let lists = self.at(&format!("{WORDS}/{MOVE_NAMES}"));
        lists.and_then(|(old, new)| new.with_id(&old.keyed(&key_of(name))?.id)).is_some()
    }

    /// A sheet of the old rules whose moves have their new names. One whose row goes has that row's values as its own.
    pub(super) fn with_moves_renamed(&self, sheet: &Record) -> Record {
        let list = self.old.move_list();
        let mut sheet = sheet.clone();
        let mut entries = list.identified(&sheet);
        let loses_its_row =
            |entry: &Record| list.row_called(entry.name()).is_some() && !self.keeps_its_row(entry.name());
        if entries.iter().any(|(_, entry)| loses_its_row(entry)) {
            for (_, entry) in entries.iter_mut().filter(|(_, entry)| loses_its_row(entry)) {
                *entry = list.with_row(entry);
            }
            list.set_entries(&mut sheet, entries);
        }
        rename_entries(list, &mut sheet, &|name| self.move_name(name));
        if let Some(left) = sheet.get(UNLISTED_USES).map(Record::from) {
            let add = |all: Record, (name, uses): (&str, &serde_json::Value)| {
                all.with(&self.move_name(name).unwrap_or_else(|| name.to_owned()), uses.clone())
            };
            sheet.set(UNLISTED_USES, left.iter().fold(Record::default(), add));
        }
        sheet
    }

    /// Where a move has come to have a row, the values that it shares with the row follow that from now on.
    pub(super) fn follow_new_rows(&self, before: &Record, sheet: &mut Record) {
        let old = self.old.move_list();
        let list = self.new.move_list();
        let mut entries = list.identified(sheet);
        let unchanged = entries.clone();
        for (was, (_, entry)) in old.entries(before).iter().zip(&mut entries) {
            let Some(row) = list.row_called(entry.name()).filter(|_| old.row_called(was.name()).is_none()) else {
                continue;
            };
            for (key, value) in row.values.iter().filter(|(key, _)| **key != NAME.key) {
                if entry.get(key) == Some(value) {
                    entry.set(key, ());
                }
            }
        }
        if entries != unchanged {
            list.set_entries(sheet, entries);
        }
    }

    /// Has an action go on picking a move that everyone has, whose place depends on the list.
    pub(super) fn follow_pick(&self, [before, after]: [&Record; 2], action: &mut Record) {
        let Some(pick) = action.get(PICK_KEY).and_then(|pick| usize::try_from(pick.as_u64()?).ok()) else { return };
        let old = self.old.move_list();
        let moves = old.in_play(before);
        let Some((_, picked)) = moves.get(pick).filter(|_| pick >= old.entries(before).len()) else { return };
        let name = self.move_name(picked.name()).unwrap_or_else(|| picked.name().to_owned());
        action.set(
            PICK_KEY,
            self.new.move_list().in_play(after).iter().position(|(_, entry)| same_name(entry.name(), &name)),
        );
    }
}
