//! A hero's sheet is the record of their one saving throw. Open fights mirror it, so it cannot be spent twice.

use std::sync::Arc;

use super::Campaign;
use crate::fight::{Entry, Fight, FighterId, Phase};
use crate::schema::{FightId, SheetId};

const NO_ENTRY: u32 = 0;

impl Fight {
    pub(crate) fn spent_throws(&self) -> Vec<FighterId> {
        let Some(flag) = &self.system.about().once_per_campaign else { return Vec::new() };
        let fighters = self.scene.fighters.iter().enumerate();
        fighters
            .filter(|(_, fighter)| flag.is_on(&fighter.combatant.sheet))
            .map(|(index, _)| FighterId(index))
            .collect()
    }

    /// The one change to a scene that its log does not record.
    pub(crate) fn set_spent_throws(&mut self, spent: &[FighterId]) {
        let Some(flag) = &self.system.about().once_per_campaign else { return };
        for (index, fighter) in self.scene.fighters.iter_mut().enumerate() {
            let is_spent = spent.contains(&FighterId(index));
            if flag.is_on(&fighter.combatant.sheet) != is_spent {
                fighter.combatant.sheet.set(&flag.key, is_spent.then_some(true));
            }
        }
    }
}

impl Campaign {
    /// The sheets whose saving throw an entry spent (true) or returned (false).
    pub(super) fn throws_changed(&self, fight: &Fight, entry: &Entry) -> Vec<(SheetId, bool)> {
        let Some(flag) = &self.system.about().once_per_campaign else { return Vec::new() };
        let spent = |fighter| entry.changes.iter().find_map(|change| change.flag(fighter, &flag.key));
        self.characters(fight).into_iter().filter_map(|(fighter, source)| Some((source, spent(fighter)?))).collect()
    }

    /// Follows what a fight did to its heroes' throws while it was played elsewhere, after entry `shared`.
    pub(crate) fn follow_saving_throws(&mut self, id: &FightId, shared: u32) {
        let Some(fight) = self.fights.get(id).cloned() else { return };
        let newer: Vec<_> = fight.log.done().iter().filter(|entry| entry.number > shared).collect();
        for entry in &newer {
            for (source, spent) in self.throws_changed(&fight, entry) {
                if spent != self.has_spent(&source) {
                    self.set_throw(&source, spent.then_some(entry.id));
                }
            }
        }
        // What happened in a gap shows only in the scene, and there is no entry to undo.
        if newer.len() < fight.log.cursor.saturating_sub(shared) as usize {
            let spent = fight.spent_throws();
            for (fighter, source) in self.characters(&fight) {
                if spent.contains(&fighter) && !self.has_spent(&source) {
                    self.set_throw(&source, Some(NO_ENTRY));
                }
            }
        }
        self.mirror_saving_throws();
    }

    pub(super) fn has_spent(&self, source: &SheetId) -> bool {
        let Some(flag) = &self.system.about().once_per_campaign else { return false };
        self.sheets.get(source).is_some_and(|sheet| flag.is_on(sheet))
    }

    pub(super) fn set_throw(&mut self, source: &SheetId, spent_by: Option<u32>) {
        if let Some((flag, sheet)) = self.system.about().once_per_campaign.as_ref().zip(self.sheets.get_mut(source)) {
            sheet.set(&flag.key, spent_by.map(|_| true));
            match spent_by {
                Some(entry) => self.head.spent_by.insert(source.clone(), entry),
                None => self.head.spent_by.remove(source),
            };
        }
    }

    pub(super) fn mirror_saving_throws(&mut self) {
        let mut stale = Vec::new();
        for (id, fight) in self.fights.iter().filter(|(_, fight)| fight.scene.phase == Phase::Running) {
            let before = fight.spent_throws();
            let mut spent = before.clone();
            for (fighter, source) in self.characters(fight) {
                match (before.contains(&fighter), self.has_spent(&source)) {
                    (false, true) => spent.push(fighter),
                    (true, false) => spent.retain(|other| *other != fighter),
                    _ => {}
                }
            }
            if spent != before {
                stale.push((id.clone(), spent));
            }
        }
        for (id, spent) in stale {
            if let Some(fight) = self.fights.get_mut(&id) {
                Arc::make_mut(fight).set_spent_throws(&spent);
            }
        }
    }
}
