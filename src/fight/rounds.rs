//! Whose turn it is in a tracked fight. Each fighter has one a round, whoever is moved, joins or falls.

use super::{Cause, Deed, Entry, FightFault, Fighter, FighterId, Pending, PendingKind, Phase, Presence, Scene, What};
use crate::combat::Rank;
use crate::dice::Random;
use crate::rules::story::Fact;
use crate::rules::{Footing, Initiative, Ruleset, Stop};

impl Scene {
    /// Those who stand and have not had this round's turn, in order.
    pub(crate) fn yet_to_act(&self, system: &Ruleset) -> impl Iterator<Item = (FighterId, &Fighter)> {
        self.in_order().filter(move |(_, fighter)| fighter.last_turn < self.round && fighter.is_standing(system))
    }

    /// Who has the turn after the one that has come, in this round or the next.
    pub(crate) fn next_to_act(&self, system: &Ruleset) -> Option<&Fighter> {
        let awaited = self.awaited(system);
        let this_round = self.yet_to_act(system).filter(|(id, _)| Some(*id) != awaited);
        let next_round = self.in_order().filter(|(_, fighter)| fighter.is_standing(system));
        this_round.chain(next_round).map(|(_, fighter)| fighter).next()
    }

    /// The one whose turn has come but cannot begin until its dice are given: they are dying, or they type their own.
    pub(crate) fn awaited(&self, system: &Ruleset) -> Option<FighterId> {
        if self.turn.is_some() || self.phase != Phase::Running {
            return None;
        }
        let (id, next) = self.in_order().find(|(_, fighter)| fighter.last_turn < self.round)?;
        let has_dice = match next.footing(system) {
            Footing::Standing => next.types_turn_dice(),
            Footing::Down => system.about().game.has_dying,
            Footing::Dead => false,
        };
        (has_dice && next.presence == Presence::Present && self.outcome(system).is_none()).then_some(id)
    }

    /// The step that a pass comes to, if it may have to wait for a die.
    pub(super) fn pass_with_dice(&self, system: &Ruleset) -> Option<Pending> {
        if let Some(id) = self.awaited(system) {
            return Some(Pending::alone(id, PendingKind::TurnStart));
        }
        let id = self.turn.filter(|_| system.about().game.has_turn_end)?;
        self.fighter(id).ok()?.types_turn_dice().then(|| Pending::alone(id, PendingKind::Pass))
    }

    /// Whoever has the turn, even if it waits for its dice.
    pub(crate) fn holder(&self, system: &Ruleset) -> Option<FighterId> {
        self.turn.or_else(|| self.awaited(system))
    }

    /// Gives the turn to the next who can take it, unless someone standing has it. No turn follows the one that decides
    /// the fight, until the GM reopens it.
    pub(super) fn settle_turn(
        &mut self,
        system: &Ruleset,
        entry: &mut Entry,
        dice: &Random,
        last_round: Option<u32>,
    ) -> Result<(), FightFault> {
        let is_held = self.turn.is_some_and(|id| self.fighter(id).is_ok_and(|fighter| fighter.is_standing(system)));
        if self.phase != Phase::Running || is_held {
            return Ok(());
        }
        // If two rounds find nobody who can act, nobody has the turn until the GM's next step.
        let last_round = self.round.saturating_add(2).min(last_round.unwrap_or(u32::MAX));
        let may_wait = system.about().game.has_dying || self.fighters.iter().any(Fighter::types_turn_dice);
        self.play(system, entry, dice, |combat, referee| {
            combat.last_round = last_round;
            combat.pass(referee)?;
            while combat.position.acting.is_none() && !combat.position.is_over {
                let before = may_wait.then(|| (combat.position.clone(), referee.chronicle.mark(combat)));
                let stepped = combat.step(referee);
                if let Some((position, mark)) = before.filter(|_| stepped == Err(Stop::Interrupted)) {
                    combat.reset(&position);
                    referee.chronicle.go_back(mark);
                    break;
                }
                stepped?;
            }
            Ok(())
        })
    }

    /// The one after whom a delayed turn goes on. Nobody is told to wait for someone whom they cannot see.
    pub(crate) fn next_to_wait_for(&self, system: &Ruleset) -> Option<FighterId> {
        let in_view = self.yet_to_act(system).find(|(_, fighter)| !fighter.hidden);
        in_view.or_else(|| self.yet_to_act(system).next()).filter(|_| self.turn.is_some()).map(|(id, _)| id)
    }

    /// Has whoever has the turn wait until someone who has yet to act has done so.
    pub(super) fn delay(
        &mut self,
        system: &Ruleset,
        entry: &mut Entry,
        dice: &Random,
        other: FighterId,
    ) -> Result<(), FightFault> {
        let holder = self.party(self.turn.ok_or(FightFault::NothingTo("delay"))?)?;
        let awaited = self.fighter(other)?;
        let until = if awaited.hidden { "later in the round".to_owned() } else { format!("after {}", awaited.name()) };
        entry.deeds.push(Deed::about(holder, &format!("delays until {until}")));
        self.play(system, entry, dice, |combat, _| {
            combat.delay_until_after(other.0);
            Ok(())
        })
    }

    /// Sorts the order afresh. Nobody gets a second turn this round, and a turn not yet used waits for its fighter's
    /// new place.
    pub(super) fn set_initiatives(
        &mut self,
        system: &Ruleset,
        entry: &mut Entry,
        initiatives: &[(FighterId, Initiative)],
    ) -> Result<(), FightFault> {
        for &(id, initiative) in initiatives {
            self.fighter_mut(id)?.initiative = Some(initiative);
        }
        let rank = |id: FighterId| {
            let fighter = &self.fighters[id.0];
            Rank { side: fighter.side, first_strike: false, initiative: fighter.initiative.unwrap_or_default() }
        };
        let mut order: Vec<FighterId> = Vec::new();
        for &id in &self.order {
            order.insert(order.partition_point(|other| !rank(id).is_ahead_of(rank(*other))), id);
        }
        self.order = order;
        if let Some(id) = self.turn.take_if(|_| self.turn_so_far.is_untouched()) {
            let holder = &mut self.fighters[id.0];
            holder.delayed = Some(self.turn_so_far);
            holder.last_turn = self.round.saturating_sub(1);
        }
        let placed = |(id, fighter): (FighterId, &Fighter)| {
            let typed = initiatives.iter().find(|(other, _)| *other == id);
            let detail = typed.map(|(_, initiative)| format!("Initiative {}, typed", initiative.floor()));
            Fact { detail: detail.unwrap_or_default(), ..fighter.party(id).fact(What::Placed) }
        };
        let facts = self.in_order().filter(|(_, fighter)| fighter.is_standing(system)).map(placed).collect();
        entry.deeds.push(Deed { cause: Cause::Initiative, facts, ..Deed::default() });
        Ok(())
    }
}
