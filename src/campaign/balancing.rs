//! Taking a prepared fight's sides to the lab, making them fair or better played, and taking them back.

use std::sync::Arc;

use super::{Campaign, suffixed};
use crate::analysis::{Scenario, Tactics};
use crate::dice::Random;
use crate::fight::{Fight, Lineup, Phase, Side};
use crate::rules::sheet::{self, BALANCED_KEY, NAME, PLAYER};
use crate::schema::{FightId, Merge, Patch, Sheet, SheetId};

const BALANCED: &str = " (balanced)";

impl Campaign {
    pub(crate) fn take_to_the_lab(&mut self, id: &FightId) {
        self.lab.lineup = self.fights.get(id).map(|fight| fight.lineup.clone());
        self.lab.taken = self.lab.lineup.clone();
        self.lab.fight = Some(id.clone());
        self.lab.copies.clear();
    }

    /// The fight whose sides were brought to the lab, with its id, until it starts.
    pub(crate) fn fight_in_the_lab(&self) -> Option<(&FightId, &Arc<Fight>)> {
        let id = self.lab.fight.as_ref()?;
        Some((id, self.fights.get(id).filter(|fight| fight.scene.phase == Phase::Prepared)?))
    }

    /// Makes in that fight's sides the changes that the lab made in them, and returns its id.
    pub(crate) fn return_from_the_lab(&mut self) -> Option<FightId> {
        let (id, fight) = self.fight_in_the_lab()?;
        let taken = self.lab.taken.as_ref().unwrap_or(&fight.lineup);
        let merged = Merge::default().fields([taken, &fight.lineup, &self.lab_lineup()]);
        // Where both added one sheet, the lab's number stands.
        let mut lineup = Lineup { picks: Vec::new(), ..merged.clone() };
        merged.picks.into_iter().for_each(|pick| lineup.set(pick));
        let added = self.lab_lineup().picks.into_iter().filter(|pick| taken.pick(&pick.source, pick.side).is_none());
        added.for_each(|pick| lineup.set(pick));
        let id = id.clone();
        Arc::make_mut(self.fights.get_mut(&id)?).lineup = lineup;
        self.take_to_the_lab(&id);
        Some(id)
    }

    /// The foes' sheets to which `scenario` gives other stats or max HP: each one's id, and what it would become.
    pub(crate) fn changed_foes(&self, scenario: &Scenario) -> Vec<(SheetId, Sheet)> {
        let changed = scenario.side(Side::Foes).filter_map(|squad| {
            let (saved, about) = (self.sheets.get(&squad.pick.source)?, self.about());
            let mut sheet = saved.clone();
            for field in about.stats.iter().chain([&about.max_hp]) {
                sheet.set(&field.key, squad.sheet.get(&field.key).cloned());
            }
            (!about.differences(saved, &sheet).is_empty()).then(|| (squad.pick.source.clone(), sheet))
        });
        changed.collect()
    }

    /// Gives the lab's foes the numbers, stats and max HP that they have in `scenario`, on their sheets or on copies.
    /// A sheet that is also a hero's is always copied.
    pub(crate) fn adopt_foes(&mut self, scenario: &Scenario, copies: bool, random: &mut Random) -> Result<(), String> {
        let (mut adopted, mut lineup) = (self.clone(), self.lab_lineup());
        scenario.side(Side::Foes).for_each(|squad| lineup.set(squad.pick.clone()));
        for (id, sheet) in self.changed_foes(scenario) {
            let is_heroic = Side::of(&sheet) == Side::Heroes || lineup.pick(&id, Side::Heroes).is_some();
            if is_heroic || (copies && !self.is_spare_copy(&id)) {
                let copy = adopted.add_balanced_copy(sheet, random)?;
                let picks = lineup.picks.iter_mut().filter(|pick| pick.source == id && pick.side == Side::Foes);
                picks.for_each(|pick| pick.source.clone_from(&copy));
            } else {
                adopted.put_sheet(&id, sheet);
            }
        }
        adopted.lab.lineup = Some(lineup);
        *self = adopted;
        Ok(())
    }

    /// Writes to the sheets, and to the lab's set-up, only what `tactics` do otherwise than `usual`.
    pub(crate) fn adopt_tactics(&mut self, usual: &Scenario, tactics: &Tactics) {
        for (before, after) in usual.squads.iter().zip(&tactics.scenario.squads) {
            if let Some(mut sheet) = self.sheets.get(&after.pick.source).cloned() {
                Patch::between(&before.sheet, &after.sheet).apply(&mut sheet);
                self.put_sheet(&after.pick.source, sheet);
            }
        }
        let aim = tactics.scenario.targeting[tactics.side];
        if aim != usual.targeting[tactics.side] {
            let mut lineup = self.lab_lineup();
            lineup.targeting[tactics.side] = aim;
            self.lab.lineup = Some(lineup);
        }
    }

    /// A copy that the lab made for these sides and that no fight uses, which can be balanced again in place.
    fn is_spare_copy(&self, id: &SheetId) -> bool {
        let uses_it = |fight: &Arc<Fight>| {
            fight.lineup.picks.iter().any(|pick| pick.source == *id)
                || fight.scene.fighters.iter().any(|fighter| fighter.source == *id)
        };
        self.lab.copies.contains(id) && !self.fights.values().any(uses_it)
    }

    fn add_balanced_copy(&mut self, sheet: Sheet, random: &mut Random) -> Result<SheetId, String> {
        let named = |suffix: &str| suffixed(sheet::name_in_play(&sheet), suffix);
        let is_free = |suffix: &String| self.sheets.values().all(|other| sheet::name(other) != named(suffix));
        let numbered = (2..).map(|number| format!(" (balanced {number})"));
        let suffix = std::iter::once(BALANCED.to_owned()).chain(numbered).find(is_free).unwrap_or_default();
        let copy = sheet.clone().with(&NAME.key, named(&suffix)).with(BALANCED_KEY, suffix).with(&PLAYER.key, ());
        let id = self.add_sheet(copy, random)?;
        self.lab.copies.push(id.clone());
        Ok(id)
    }
}
