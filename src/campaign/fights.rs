//! A campaign's fights, taken forward and back with whatever that does to its sheets.

use std::sync::Arc;

use super::{Campaign, copy_of, random_tag};
use crate::dice::Random;
use crate::fight::{CampaignEdits, Entry, Fight, FightFault, FighterAction, FighterId, Log, Pick, Squad, TableAction};
use crate::rules::{Conversion, sheet};
use crate::schema::{FightId, Patch, SheetId};

impl Campaign {
    /// Logs the GM's edit of a fighter as it now stands, and returns the entry's id. While the entry `continued` is
    /// still the last, the edit joins it, so that typing makes one entry and yet each key is saved.
    pub(crate) fn overrule(
        &mut self,
        (id, fighter): (&FightId, FighterId),
        edit: &Patch,
        note: &str,
        continued: Option<u32>,
        random: &mut Random,
    ) -> Result<Option<u32>, FightFault> {
        let fight = self.fight(id)?;
        if fight.pending.is_some() {
            return Err(FightFault::AttackUnderWay);
        }
        let mut sheet = fight.scene.fighter(fighter)?.combatant.sheet.clone();
        edit.apply(&mut sheet);
        fight.system.about().tidy_sheet(&mut sheet);
        let mut edited = self.clone();
        if fight.log.last().is_some_and(|entry| Some(entry.id) == continued) {
            edited.undo(id)?;
        }
        let mut logged = None;
        edited.play(id, |fight| {
            fight.log.forget_the_undone();
            if fight.scene.fighter(fighter)?.combatant.sheet != sheet {
                fight.act(TableAction::On(fighter, FighterAction::Overrule(sheet)), note, random)?;
                logged = fight.log.last().map(|entry| entry.id);
            }
            Ok(())
        })?;
        *self = edited;
        Ok(logged)
    }

    pub(crate) fn start_fight(&mut self, id: &FightId, random: &mut Random) -> Result<(), FightFault> {
        let rules = self.head.rules.clone();
        let squads = self.squads(&self.fight(id)?.lineup);
        let system = self.system.clone();
        let allowance = self.last_allowance();
        self.play(id, |fight| {
            (fight.system, fight.allowance) = (system, allowance);
            fight.start(&rules, &squads, random)
        })
    }

    pub(super) fn fight(&self, id: &FightId) -> Result<Fight, FightFault> {
        self.fights.get(id).map(|fight| Fight::clone(fight)).ok_or(FightFault::NotRunning)
    }

    fn keep(&mut self, id: &FightId, fight: Fight) {
        self.fights.insert(id.to_owned(), Arc::new(fight));
        self.mirror_saving_throws();
    }

    /// Takes a fight forward. If `step` fails, nothing has happened.
    pub(crate) fn play(
        &mut self,
        id: &FightId,
        step: impl FnOnce(&mut Fight) -> Result<(), FightFault>,
    ) -> Result<(), FightFault> {
        let mut fight = self.fight(id)?;
        let cursor = fight.log.cursor;
        step(&mut fight)?;
        self.played(id, fight, cursor);
        Ok(())
    }

    fn played(&mut self, id: &FightId, fight: Fight, cursor_before: u32) {
        for entry in fight.log.done().iter().filter(|entry| entry.number > cursor_before) {
            for (source, spent) in self.throws_changed(&fight, entry) {
                self.set_throw(&source, spent.then_some(entry.id));
            }
        }
        self.keep(id, fight);
    }

    pub(crate) fn undo(&mut self, id: &FightId) -> Result<Arc<Entry>, FightFault> {
        let mut fight = self.fight(id)?;
        let entry = fight.undo()?;
        self.swap_sheets(entry.carried.iter().map(|carried| (carried, true)))?;
        for (source, spent) in self.throws_changed(&fight, &entry) {
            if !spent {
                self.set_throw(&source, Some(entry.id));
            } else if self.head.spent_by.get(&source).is_some_and(|by| *by == entry.id) {
                self.set_throw(&source, None);
            }
        }
        self.keep(id, fight);
        Ok(entry)
    }

    pub(crate) fn redo(&mut self, id: &FightId) -> Result<(), FightFault> {
        let mut fight = self.fight(id)?;
        let entry = fight.redo()?;
        if let Some((source, _)) =
            self.throws_changed(&fight, &entry).iter().find(|(source, spent)| *spent && self.has_spent(source))
        {
            return Err(FightFault::SpentElsewhere(sheet::name(&self.sheets[source]).to_owned()));
        }
        self.swap_sheets(entry.carried.iter().map(|carried| (carried, false)))?;
        self.played(id, fight, entry.number - 1);
        Ok(())
    }

    /// Cancels the attack under way, or with none, undoes the last entry or its last correction.
    /// A cancelled correction puts the attack back.
    pub(crate) fn step_back(&mut self, id: &FightId) -> Result<(), FightFault> {
        let mut fight = self.fight(id)?;
        match fight.pending.take() {
            None if fight.log.last().is_some_and(|entry| !entry.earlier_versions.is_empty()) => {
                self.swap_last_entry(id, Log::take_back_correction)
            }
            None => self.undo(id).map(drop),
            Some(pending) if pending.held && fight.log.redoable().is_some() => self.redo(id),
            Some(_) => {
                self.keep(id, fight);
                Ok(())
            }
        }
    }

    pub(crate) fn step_forward(&mut self, id: &FightId) -> Result<(), FightFault> {
        if self.fight(id)?.log.has_correction_to_redo() {
            self.swap_last_entry(id, Log::put_back_correction)
        } else {
            self.redo(id)
        }
    }

    /// Undoes the last entry, and redoes the version of it that `swap` puts in its place, or else does neither.
    fn swap_last_entry(&mut self, id: &FightId, swap: fn(&mut Log)) -> Result<(), FightFault> {
        let mut swapped = self.clone();
        swapped.undo(id)?;
        if let Some(fight) = swapped.fights.get_mut(id) {
            swap(&mut Arc::make_mut(fight).log);
        }
        swapped.redo(id)?;
        *self = swapped;
        Ok(())
    }

    pub(crate) fn cut_fight(&mut self, id: &FightId) {
        if let Some(fight) = self.fights.get_mut(id) {
            Arc::make_mut(fight).cut_to_summary();
        }
    }

    /// Moves a fight to a new id as a copy, and returns it.
    pub(crate) fn set_fight_aside(&mut self, id: &FightId, random: &mut Random) -> Option<Arc<Fight>> {
        let held = self.fights.remove(id)?;
        self.fights
            .insert(random_tag(random).into(), Arc::new(Fight { name: copy_of(&held.name), ..Fight::clone(&held) }));
        Some(held)
    }

    /// Undoes the last attack, and holds it open with its dice.
    pub(crate) fn correct_last_attack(&mut self, id: &FightId) -> Result<(), FightFault> {
        self.fight(id)?
            .log
            .undoable()
            .and_then(|entry| entry.declared.as_ref())
            .ok_or(FightFault::NothingTo("correct"))?;
        let entry = self.undo(id)?;
        self.play(id, |fight| fight.reopen(&entry))
    }

    pub(crate) fn take_in_edits(&mut self, id: &FightId, random: &mut Random) -> Result<(), FightFault> {
        let mut sheets = self.sheets.clone();
        sheets.values_mut().for_each(|sheet| *sheet = self.self_contained(sheet));
        let edits = CampaignEdits {
            system: self.system.clone(),
            rules: self.head.rules.clone(),
            sheets,
            conditions: self.conditions(),
        };
        self.play(id, |fight| {
            let played = fight.system.clone();
            fight.act(TableAction::TakeIn(edits), "", random)?;
            if let Some(draft) = &mut fight.draft {
                draft.attack.action =
                    Conversion::between(played.about(), fight.system.about()).action(&draft.attack.action);
            }
            Ok(())
        })
    }

    /// Lets copies of a sheet join a fight, which may keep an older rulebook.
    pub(crate) fn join(&mut self, id: &FightId, pick: Pick, random: &mut Random) -> Result<(), FightFault> {
        let sheet = self.sheets.get(&pick.source).ok_or(FightFault::NothingTo("join with: that sheet was deleted"))?;
        let sheet =
            Conversion::between(self.about(), self.fight(id)?.system.about()).sheet(&self.self_contained(sheet));
        self.play(id, |fight| fight.act(TableAction::Join(Squad { pick, sheet }), "", random))
    }

    /// The fighters who are this campaign's heroes in person, with their sheets' ids.
    pub(crate) fn characters(&self, fight: &Fight) -> Vec<(FighterId, SheetId)> {
        let fighters = fight.scene.fighters.iter().enumerate();
        let ours = fighters
            .filter(|(_, fighter)| !fight.received && fighter.in_person && self.sheets.contains_key(&fighter.source));
        ours.map(|(index, fighter)| (FighterId(index), fighter.source.clone())).collect()
    }
}
