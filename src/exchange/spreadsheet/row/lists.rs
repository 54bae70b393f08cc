//! A list on the sheet, from the columns that give its entries.

use super::{CellEdit, RowReader};
use crate::exchange::spreadsheet::column::Column;
use crate::exchange::spreadsheet::guard::unguarded;
use crate::exchange::spreadsheet::heading::folded;
use crate::exchange::spreadsheet::matching::origins;
use crate::exchange::spreadsheet::{jotted, parse};
use crate::rules::aids::copies;
use crate::rules::sheet::{self, NAME};
use crate::schema::{EntryId, Field, Record, SortedSet, same_name, sort_by_key};

/// What the row has to say about one place in a list, such as the second weapon.
struct ListSlot<'a> {
    place: usize,
    /// What a cell for the whole list gives.
    jotted: Option<Record>,
    /// Its own columns, each with its index.
    parts: Vec<(usize, &'a Field)>,
    name: Option<String>,
}

impl ListSlot<'_> {
    fn name_index(&self) -> Option<usize> {
        self.parts.iter().find(|(_, part)| **part == *NAME).map(|(index, _)| *index)
    }
}

impl<'a> RowReader<'a> {
    pub(super) fn read_list(&mut self, list: &Field) {
        let Some((first_index, _)) = self.header.columns().find(|(_, column)| column.top() == list) else { return };
        let (mut ids, old): (Vec<EntryId>, Vec<Record>) = list.identified(&self.reading.sheet).into_iter().unzip();
        let jotted = self.jotted(list);
        let slots = self.slots(list, jotted.as_deref().unwrap_or_default());
        let is_all_given = jotted.is_some_and(|entries| entries.is_empty() || !self.is_headed_as_one(list));
        // An old entry that no slot stands for is gone, if the row would have shown it.
        let shown: Vec<usize> = slots
            .iter()
            .filter(|slot| slot.name_index().is_some() && self.roster.blanks_clear())
            .map(|slot| slot.place)
            .collect();
        let slots: Vec<ListSlot> = slots
            .into_iter()
            .filter(|slot| self.holds_an_entry(slot, old.get(slot.place).filter(|_| !is_all_given)))
            .collect();
        let origins = origins(&old, &slots.iter().map(|slot| (slot.place, slot.name.as_deref())).collect::<Vec<_>>());

        let mut entries = Vec::new();
        for (slot, &origin) in slots.iter().zip(&origins) {
            // A new name in a list's own cell is another entry. In an entry's name column it is the same one, renamed.
            let is_the_same = |&origin: &usize| {
                slot.jotted.as_ref().is_none_or(|new| same_name(sheet::name(new), sheet::name(&old[origin])))
            };
            let origin = origin.filter(is_the_same);
            let mut entry = self.read_entry(list, slot, origin.map(|origin| &old[origin]));
            if origin.is_none_or(|origin| old[origin] != entry) {
                self.note_flaws_in(list, slot.name_index().unwrap_or(first_index), &entry);
            }
            let id = match origin {
                Some(origin) => {
                    copies::part_from_original(&old[origin], &mut entry);
                    ids[origin].clone()
                }
                None => EntryId::after(sheet::name(&entry), &|id| !ids.contains(id)),
            };
            ids.push(id.clone());
            entries.push((slot.place, id, entry));
        }
        let stays = |place: &usize| !origins.contains(&Some(*place)) && !is_all_given && !shown.contains(place);
        entries.extend((0..old.len()).filter(stays).map(|place| (place, ids[place].clone(), old[place].clone())));
        sort_by_key(&mut entries, |(place, ..)| *place);

        let entries: Vec<_> = entries.into_iter().map(|(_, id, entry)| (id, entry)).collect();
        if entries != list.identified(&self.reading.sheet) {
            let mut sheet = self.reading.sheet.clone();
            self.about.edit_list(list, &mut sheet, |old| *old = entries);
            match parse::checked(list, sheet.get(&list.key).cloned().into()) {
                Ok(_) => self.reading.sheet = sheet,
                Err(fault) => self.refuse(first_index, &fault),
            }
        }
    }

    /// The entries in the cell for the whole list, if there is one that says anything.
    fn jotted(&mut self, list: &Field) -> Option<Vec<Record>> {
        let index = self.header.index_of(list)?;
        let mut text = match self.says(index, list, self.old) {
            CellEdit::Nothing => return None,
            CellEdit::Clear => return Some(Vec::new()),
            CellEdit::Text(text) => text,
        };
        let has_values_column = self
            .header
            .columns()
            .any(|(_, column)| column.top() == list && jotted::may_stand_by_a_name(column.field()));
        let is_a_known_name =
            list.entries(&self.reading.sheet).iter().any(|entry| same_name(sheet::name(entry), &text));
        if is_a_known_name {
            return Some(vec![Record::default().with(&NAME.key, text)]);
        }
        if let Some(meant) = jotted::with_brackets(list, &text).filter(|_| !has_values_column) {
            self.note(index, &format!("“{text:.40}” is read as “{meant:.60}”"));
            text = meant;
        }
        jotted::entries(list, &text).map_err(|fault| self.refuse(index, &fault)).ok()
    }

    /// "Weapon" does not speak for all the weapons, as "Weapons" does.
    fn is_headed_as_one(&self, list: &Field) -> bool {
        let singulars = [list.item(), "weapon", "move"].map(folded);
        self.header
            .index_of(list)
            .is_some_and(|index| singulars.iter().any(|one| self.header.headings[index].says(one)))
    }

    fn slots(&self, list: &Field, jotted: &[Record]) -> Vec<ListSlot<'a>> {
        let columns = self.header.columns().filter_map(|(index, column)| match column {
            Column::Entry(of, place, part) if of == list => Some((*place, index, part)),
            _ => None,
        });
        let mut columns: Vec<_> = columns.collect();
        // "Damage" gives every type, so "Fire damage" comes after it.
        sort_by_key(&mut columns, |(_, index, _)| self.header.headings[*index].amount_type.is_some());
        let places: SortedSet<usize> = (0..jotted.len()).chain(columns.iter().map(|(place, ..)| *place)).collect();
        let slot = |place: usize| {
            let parts =
                columns.iter().filter(|(of, ..)| *of == place).map(|(_, index, part)| (*index, *part)).collect();
            let mut slot = ListSlot { place, jotted: jotted.get(place).cloned(), parts, name: None };
            let typed = slot
                .name_index()
                .filter(|&index| self.is_filled(index, &NAME))
                .map(|index| unguarded(self.row.cell(index)));
            slot.name = typed.or_else(|| slot.jotted.as_ref().map(|entry| sheet::name(entry).to_owned()));
            slot
        };
        places.into_iter().map(slot).collect()
    }

    fn is_filled(&self, index: usize, part: &Field) -> bool {
        !parse::is_blank(part, self.row.cell(index)) || self.flaw(index, part).is_some()
    }

    /// `old` is the entry that the sheet has in the slot's place.
    fn holds_an_entry(&mut self, slot: &ListSlot, old: Option<&Record>) -> bool {
        if slot.name.is_some() {
            return true;
        }
        let has_values = slot.parts.iter().any(|(index, part)| self.is_filled(*index, part));
        let Some(name_index) = slot.name_index() else { return has_values || old.is_some() };
        self.reading.has_telling_blank |= old.is_some();
        if !has_values || !self.roster.blanks_clear() {
            return has_values;
        }
        // Before exports had ids, they left the name of a nameless entry empty.
        let may_never_have_had_one = self.header.id_index().is_none()
            && (self.old.is_none() || old.is_some_and(|entry| NAME.text(entry).trim().is_empty()));
        if !may_never_have_had_one {
            self.note(name_index, "with no name, the rest of this entry is left out");
        }
        may_never_have_had_one
    }

    /// A move that will not work as it was meant is still imported, so that it can be mended on its sheet.
    fn note_flaws_in(&mut self, list: &Field, index: usize, entry: &Record) {
        let listing = list.listing(entry);
        let mut flaws = self.about.flaws_in(list, entry);
        flaws.extend(listing.is_a_slip().then(|| listing.sentence(list.item())));
        for flaw in flaws {
            self.reading.notes.push(format!("{}, “{:.40}”: {flaw}", self.place(index), entry.name()));
        }
    }

    fn read_entry(&mut self, list: &Field, slot: &ListSlot, old: Option<&Record>) -> Record {
        // An export's cell has all that is typed in over a row, so what is taken out of it follows the row again.
        let is_all_given = self.header.is_export && !list.rows.is_empty() && slot.jotted.is_some();
        let kept = old.map(|old| if is_all_given { Record::default() } else { old.clone() });
        let mut entry = kept.unwrap_or_default().merged(&slot.jotted.clone().unwrap_or_default());
        let shown = old.map(|old| list.with_row(old));
        let old = shown.as_ref();
        for &(index, part) in &slot.parts {
            match self.says(index, part, old) {
                CellEdit::Nothing => {}
                CellEdit::Clear if slot.jotted.is_some() => {}
                CellEdit::Clear => self.clear_value(index, part, &mut entry),
                // A nameless entry is exported under the name that the app shows for it.
                CellEdit::Text(text) if *part == *NAME && old.is_some_and(|old| sheet::name(old) == text) => {}
                CellEdit::Text(text) => self.read_value(index, part, &text, &mut entry),
            }
        }
        self.refuse_types_given_twice(slot);
        if let (None, None, Some((index, _))) = (&slot.name, old, slot.parts.first()) {
            self.note(*index, "this adds an entry that has no name");
        }
        entry
    }

    /// "Damage" and "Physical damage" may each give the physical damage.
    fn refuse_types_given_twice(&mut self, slot: &ListSlot) {
        for &(index, part) in &slot.parts {
            let headings = &self.header.headings;
            let Some(kind) = headings[index].amount_type.as_ref().filter(|_| self.is_filled(index, part)) else {
                continue;
            };
            let untyped = slot.parts.iter().find(|(other, of)| *of == part && headings[*other].amount_type.is_none());
            let Some(&(other, _)) = untyped else { continue };
            let given = parse::value(part, self.row.cell(other), &Record::default()).unwrap_or_default();
            if Record::from(&given).iter().any(|(name, _)| same_name(name, kind)) {
                self.refuse(index, &format!("column {} gives this too", self.header.title(other)));
            }
        }
    }
}
