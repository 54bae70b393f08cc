//! Whose turn it is in a tracked fight. Each fighter has one a round, whoever is moved, joins or falls.

use super::{Entry, Fault, Fighter, FighterId, Phase, Remark, Scene};
use crate::dice::Random;
use crate::rules::Ruleset;

impl Scene {
    /// Those who stand and have not had this round's turn, in order.
    pub(crate) fn yet_to_act(&self, system: &Ruleset) -> impl Iterator<Item = (FighterId, &Fighter)> {
        self.in_order().filter(move |(_, fighter)| fighter.last_turn < self.round && fighter.is_standing(system))
    }

    /// Who has the next turn among those who `count`, and in which round.
    pub(crate) fn next_to_act(&self, system: &Ruleset, counts: &dyn Fn(&Fighter) -> bool) -> Option<(FighterId, u32)> {
        let this_round = self.yet_to_act(system).map(|(id, fighter)| (id, fighter, self.round));
        let standing = self.in_order().filter(|(_, fighter)| fighter.is_standing(system));
        let next_round = standing.map(|(id, fighter)| (id, fighter, self.round.saturating_add(1)));
        this_round.chain(next_round).find(|(_, fighter, _)| counts(fighter)).map(|(id, _, round)| (id, round))
    }

    /// Gives the turn to the next who can take it, unless someone standing has it. No turn follows the one that decides
    /// the fight, until the GM reopens it.
    pub(super) fn settle_turn(&mut self, system: &Ruleset, entry: &mut Entry, dice: &Random) -> Result<(), Fault> {
        let is_held = self.turn.is_some_and(|id| self.fighter(id).is_ok_and(|fighter| fighter.is_standing(system)));
        if self.phase != Phase::Running || is_held {
            return Ok(());
        }
        // If two rounds find nobody who can act, nobody has the turn until the GM's next step.
        let last_round = self.round.saturating_add(2);
        self.play(system, entry, dice, |combat, referee| {
            combat.last_round = last_round;
            Ok(combat.come_to_a_move(referee)?)
        })
    }

    /// Has whoever has the turn wait until someone who has yet to act has done so.
    pub(super) fn delay(
        &mut self,
        system: &Ruleset,
        entry: &mut Entry,
        dice: &Random,
        other: FighterId,
    ) -> Result<(), Fault> {
        let holder = self.fighter(self.turn.ok_or(Fault::NothingTo("delay"))?)?;
        entry.remarks.push(Remark::about(holder, "delays"));
        self.play(system, entry, dice, |combat, _| {
            combat.delay_until_after(other.0);
            Ok(())
        })
    }
}
