//! The conditions that a campaign keeps at hand.

use super::Campaign;
use crate::rules::aids::{CONDITIONS, Condition, ITEMS, copies};
use crate::schema::{EntryId, Record, Sheet, json, limits};

/// They suit any system, as they name no number but Max HP.
const STARTERS: &str = r#"{"conditions": [
{"name": "Stunned", "loses_turn": true, "turns": 1},
{"name": "Poisoned", "hp_lost": "ceil(Max HP / 10)", "turns": 3},
{"name": "Regenerating", "hp_gained": "ceil(Max HP / 10)", "turns": 3},
{"name": "Prone"}]}"#;

impl Campaign {
    /// A record with the `CONDITIONS` field. Until that is edited, it has a few to start with, and the system's own.
    pub(crate) fn aids(&self) -> Record {
        if !self.head.aids.are_unedited() {
            return self.head.aids.record();
        }
        let listed = |text: &str| CONDITIONS.entries(&Record::from(&json::parse(text).unwrap_or_default()));
        Record::default().with(&CONDITIONS.key, [listed(STARTERS), listed(&self.about().sample)].concat())
    }

    /// Each is a copy, which follows the campaign's wherever it is given.
    pub(crate) fn conditions(&self) -> Vec<Condition> {
        Condition::copies(&self.aids())
    }

    /// Those that can be given: the rulebook's, and then each of the campaign's whose name that has not taken.
    pub(crate) fn conditions_on_offer(&self) -> Vec<Condition> {
        let game = &self.about().game;
        let own = self.conditions().into_iter().filter(|kept| game.condition_called(kept.name()).is_none());
        game.conditions.iter().cloned().chain(own).collect()
    }

    /// Changes the campaign's conditions, and with them every sheet that bears one or has an item that names one.
    pub(crate) fn set_aids(&mut self, aids: Record) {
        let before = self.conditions();
        self.head.aids = aids.into();
        let after = self.conditions();
        for sheet in self.sheets.values_mut() {
            copies::follow_edit([&before, &after], sheet);
        }
    }

    /// A copy takes its original's place, and any other is added. None takes the place of another of its name.
    /// Returns a copy of what was kept.
    pub(crate) fn keep_condition(&mut self, condition: &Condition) -> Result<Condition, String> {
        if self.conditions().iter().any(|kept| kept.is_named(condition.name()) && kept.id() != condition.id()) {
            return Err(format!("The campaign already has a condition called {:.40}.", condition.name()));
        }
        let mut aids = self.aids();
        let mut entries = CONDITIONS.identified(&aids);
        let is_free = |id: &EntryId| entries.iter().all(|(other, _)| other != id);
        let id = condition.id().unwrap_or_else(|| EntryId::after(condition.name(), &is_free));
        let place = entries.iter().position(|(other, _)| *other == id).unwrap_or(entries.len());
        let entry = (id, condition.one_off().record());
        match entries.get_mut(place) {
            Some(kept) => *kept = entry,
            None if place < limits::LIST => entries.push(entry),
            None => return Err(format!("A campaign keeps at most {} conditions.", limits::LIST)),
        }
        CONDITIONS.set_entries(&mut aids, entries);
        self.set_aids(aids);
        Ok(self.conditions().swap_remove(place))
    }

    /// Brings the copies of the campaign's conditions up to date on a sheet that has been away from it.
    pub(crate) fn follow_conditions(&self, sheet: &mut Record) {
        if [&ITEMS, &CONDITIONS].iter().any(|list| sheet.get(&list.key).is_some()) {
            copies::follow(&self.conditions(), sheet);
        }
    }

    /// A copy of a sheet that can be played without the campaign.
    pub(crate) fn self_contained(&self, sheet: &Sheet) -> Sheet {
        let mut sheet = sheet.clone();
        self.follow_conditions(&mut sheet);
        sheet
    }
}
