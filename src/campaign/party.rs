//! Changes to several heroes between fights. The last is saved with the campaign, so that it can be undone after a reload.

use serde::{Deserialize, Serialize};

use super::Campaign;
use crate::fight::Side;
use crate::rules::{Conversion, Rest, sheet};
use crate::schema::{Sheet, SheetId, SortedMap};

/// The last rest, or the last run of edits, of the whole party.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct PartyChange {
    rest: bool,
    /// The values that it changed on each sheet, before and after.
    sheets: SortedMap<SheetId, [Sheet; 2]>,
}

impl PartyChange {
    pub(super) fn is_empty(&self) -> bool {
        self.sheets.is_empty()
    }

    pub(super) fn convert(&mut self, conversion: &Conversion) {
        for values in self.sheets.values_mut().flatten() {
            let mut converted = conversion.sheet(values);
            // Converting holds a pool to its maximum, which these few values cannot tell.
            for (key, number) in values.iter().filter(|(_, value)| value.is_number()) {
                if let Some(key) = conversion.sheet_key(key) {
                    converted.set(&key, number.clone());
                }
            }
            *values = converted;
        }
    }

    fn note(&mut self, id: &SheetId, before: &Sheet, now: &Sheet) {
        for (key, _) in before.iter().chain(now.iter().filter(|(key, _)| before.get(key).is_none())) {
            if before.get(key) == now.get(key) {
                continue;
            }
            let [first, last] = self.sheets.get_or_default(id.clone());
            let goes_on = (first.get(key).is_some() || last.get(key).is_some()) && last.get(key) == before.get(key);
            if !goes_on {
                first.set(key, before.get(key).cloned());
            }
            last.set(key, now.get(key).cloned());
        }
    }
}

impl Campaign {
    pub(crate) fn rest_the_party(&mut self, rest: Rest) {
        let before = self.clone();
        self.rest_by(rest);
        if self.sheets != before.sheets {
            self.head.party_change = PartyChange { rest: true, ..PartyChange::default() };
            before.side(Side::Heroes).for_each(|(id, sheet)| self.note_party_change(id, sheet));
        }
    }

    /// Edits in a row make one change.
    pub(crate) fn edit_in_the_party(&mut self, id: &SheetId, sheet: Sheet) {
        let Some(before) = self.sheets.get(id).cloned() else { return };
        if self.party_has_just_rested() {
            self.keep_party_change();
        }
        self.put_sheet(id, sheet);
        self.note_party_change(id, &before);
    }

    pub(crate) fn party_has_just_rested(&self) -> bool {
        self.head.party_change.rest
    }

    /// A line for each hero whom an undo would change.
    pub(crate) fn party_change(&self) -> Vec<String> {
        let changed = self.side(Side::Heroes).filter_map(|(id, now)| {
            let changes = self.about().differences(&self.before_party_change(id)?, now);
            (!changes.is_empty()).then(|| format!("{}: {changes}", sheet::name(now)))
        });
        changed.collect()
    }

    pub(crate) fn undo_party_change(&mut self) {
        for (id, _) in self.clone().side(Side::Heroes) {
            if let Some(before) = self.before_party_change(id) {
                self.put_sheet(id, before);
            }
        }
        self.keep_party_change();
    }

    /// Forgets how to undo it.
    pub(crate) fn keep_party_change(&mut self) {
        self.head.party_change = PartyChange::default();
    }

    /// A value that has been changed again since stays as it is.
    fn before_party_change(&self, id: &SheetId) -> Option<Sheet> {
        let now = self.sheets.get(id)?;
        let [first, last] = self.head.party_change.sheets.get(id)?;
        let mut sheet = now.clone();
        for (key, _) in first.iter().chain(last.iter()).filter(|(key, _)| now.get(key) == last.get(key)) {
            sheet.set(key, first.get(key).cloned());
        }
        self.about().check_sheet(&sheet).is_ok().then_some(sheet)
    }

    fn note_party_change(&mut self, id: &SheetId, before: &Sheet) {
        if let Some(now) = self.sheets.get(id) {
            self.head.party_change.note(id, before, now);
        }
    }
}
