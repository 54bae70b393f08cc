//! Carrying a finished fight's wounds to the heroes' sheets, and back.

use super::Campaign;
use crate::dice::Random;
use crate::fight::{CarriedWounds, Deed, FightFault, FighterId, Phase};
use crate::rules::aids::copies;
use crate::rules::{Conversion, sheet};
use crate::schema::{FightId, SheetId};

impl Campaign {
    /// Copies the heroes' state from a finished fight to their sheets, as a step of its log.
    pub(crate) fn carry_wounds(&mut self, id: &FightId, random: &mut Random) -> Result<(), FightFault> {
        let fight = self.fight(id)?;
        let conversion = Conversion::between(fight.system.about(), self.about());
        let carry = |(fighter, source): (FighterId, SheetId)| {
            let before = self.sheets.get(&source)?.clone();
            let mut fighter = fight.scene.fighter(fighter).ok()?.clone();
            fighter.carry_over(&conversion);
            let mut after = fighter.carried_to(self.about(), &before);
            copies::follow_borne(&self.conditions(), &mut after);
            Some(CarriedWounds { source, before, after })
        };
        let carried: Vec<CarriedWounds> = self.characters(&fight).into_iter().filter_map(carry).collect();
        if carried.is_empty() || fight.scene.phase != Phase::Finished || fight.scene.wounds_carried {
            return Err(FightFault::NothingTo("carry"));
        }
        let remark = |((fighter, _), CarriedWounds { before, after, .. }): ((FighterId, SheetId), &CarriedWounds)| {
            let text = match self.about().differences(before, after) {
                changes if changes.is_empty() => format!("{}'s sheet stays as it is.", sheet::name(before)),
                changes => format!("Carried to {}'s sheet: {changes}.", sheet::name(before)),
            };
            Deed::public(text).under(fight.scene.fighters[fighter.0].cover())
        };
        let remarks = self.characters(&fight).into_iter().zip(&carried).map(remark).collect();
        self.play(id, |fight| {
            fight.record(random, |scene, entry| {
                entry.deeds = remarks;
                (scene.wounds_carried, entry.carried) = (true, carried.clone());
                Ok(())
            })
        })?;
        self.swap_sheets(carried.iter().map(|carried| (carried, false)))
    }

    /// Carries wounds forward, or `back`, unless any of the sheets has changed in between.
    pub(super) fn swap_sheets<'a>(
        &mut self,
        moves: impl Iterator<Item = (&'a CarriedWounds, bool)>,
    ) -> Result<(), FightFault> {
        let mut sheets = Vec::new();
        for (CarriedWounds { source, before, after }, back) in moves {
            let (from, to) = if back { (after, before) } else { (before, after) };
            if self.sheets.get(source) != Some(from) || self.about().check_sheet(to).is_err() {
                return Err(FightFault::SheetChanged(sheet::name(from).to_owned()));
            }
            sheets.push((source.clone(), to.clone()));
        }
        self.sheets.extend(sheets);
        Ok(())
    }
}
