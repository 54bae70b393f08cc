//! From a line-up to the first turn.

use super::{Cover, Deed, Entry, Fight, FightFault, Fighter, FighterId, Lineup, Phase, Scene, Squad, Start};
use crate::combat::{Rank, both_shoot};
use crate::dice::Random;
use crate::rules::Ruleset;
use crate::schema::Switches;

impl Fight {
    /// Copies the sheets and the switches, and gives the first turn.
    pub(crate) fn start(&mut self, rules: &Switches, squads: &[Squad], random: &mut Random) -> Result<(), FightFault> {
        let system = &self.system.clone();
        let Lineup { start, targeting, rested, .. } = self.lineup;
        let seed = (random.word() >> 32) as u32;
        let dice = random.clone();
        self.record(random, |scene, entry| {
            if scene.phase != Phase::Prepared {
                return Err(FightFault::NothingTo("start"));
            }
            for squad in squads {
                scene.enlist(system, squad)?;
            }
            if rested {
                scene.fighters.iter_mut().for_each(|fighter| system.about().rest(&mut fighter.combatant.sheet));
            }
            (scene.rules, scene.targeting, scene.seed) = (rules.clone(), targeting, seed);
            scene.find_footings(system);
            if scene.outcome(system).is_some() {
                return Err(FightFault::OneSided);
            }
            (scene.phase, entry.round) = (Phase::Running, 1);
            // Where each round sorts the order afresh, nobody "starts".
            let opening =
                if system.about().game.sorts_each_round { String::new() } else { format!(" {}.", start.label()) };
            entry.deeds.push(Deed::public(format!("The fight begins.{opening}")));
            scene.line_up(system, start, entry, &dice)
        })
    }
}

impl Scene {
    fn line_up(&mut self, system: &Ruleset, start: Start, entry: &mut Entry, dice: &Random) -> Result<(), FightFault> {
        self.order = (0..self.fighters.len()).map(FighterId).collect();
        let initiatives: Vec<_> = self.play(system, entry, dice, |combat, referee| {
            let seen = referee.scene.in_order().filter(|(_, fighter)| !fighter.hidden);
            let seen: Vec<Rank> = seen.map(|(id, _)| combat.rank(id.0)).collect();
            referee.shot_cover = if both_shoot(start, &seen) { Cover::Open } else { Cover::Hidden };
            combat.line_up(start, referee)?;
            Ok(combat.position.fighters.iter().map(|fighter| fighter.initiative).collect())
        })?;
        for (fighter, initiative) in self.fighters.iter_mut().zip(initiatives) {
            fighter.initiative = (start == Start::Initiative).then_some(initiative);
        }
        Ok(())
    }

    /// Runs `Order:` for a newcomer, and in a fight that goes by its initiative, moves them to their place.
    pub(super) fn place_newcomer(
        &mut self,
        system: &Ruleset,
        id: FighterId,
        entry: &mut Entry,
        dice: &Random,
    ) -> Result<(), FightFault> {
        let about = system.about();
        let goes_by_initiative = self.fighters.iter().any(|fighter| fighter.initiative.is_some());
        let takes_a_place = about.has_initiative && goes_by_initiative;
        let only_prepares = about.game.has_order && !about.has_initiative;
        if self.fighter(id)?.last_turn > 0
            || self.fighter(id)?.initiative.is_some()
            || !(takes_a_place || only_prepares)
        {
            return Ok(());
        }
        let initiative =
            self.play(system, entry, dice, |combat, referee| Ok(combat.roll_initiative(id.0, referee)?))?;
        if only_prepares {
            return Ok(());
        }
        self.fighter_mut(id)?.initiative = Some(initiative);
        self.order.retain(|other| *other != id);
        let rank =
            |fighter: &Fighter| Some(Rank { side: fighter.side, first_strike: false, initiative: fighter.initiative? });
        let ours = rank(self.fighter(id)?);
        let is_behind = |other: &Fighter| ours.zip(rank(other)).is_some_and(|(ours, theirs)| ours.is_ahead_of(theirs));
        let place = self.order.iter().position(|&other| self.fighter(other).is_ok_and(is_behind));
        self.order.insert(place.unwrap_or(self.order.len()), id);
        Ok(())
    }
}
