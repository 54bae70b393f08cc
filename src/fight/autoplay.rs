//! Turns that nobody chooses for.

use std::sync::Arc;

use super::refereeing::TableReferee;
use super::{
    Actor, Cause, Deed, Entry, Fight, FightFault, Fighter, FighterId, Pending, PendingKind, Side, TableAction,
};
use crate::dice::Random;

/// Each step reads every fighter's moves, so that is what one tap's work is counted in. Only a fight near the limits
/// comes to this, and its foes are then played a few moves at a tap.
const MOST_MOVES_READ: usize = 50_000;

impl Fight {
    pub(crate) fn foe_has_the_turn(&self) -> bool {
        self.scene.holder(&self.system).is_some_and(|id| self.is_a_foe(id))
    }

    fn is_a_foe(&self, id: FighterId) -> bool {
        self.scene.fighter(id).is_ok_and(|fighter| fighter.side == Side::Foes)
    }

    /// Whether `play_turn` has anything left to play.
    pub(crate) fn is_going(&self) -> bool {
        let has_rounds_left = self.last_round.is_none_or(|last| self.scene.round < last);
        let has_turns_left = has_rounds_left || self.scene.holder(&self.system).is_some();
        has_turns_left && self.pending.is_none() && self.scene.outcome(&self.system).is_none()
    }

    /// Plays the foes' moves until it is a hero's turn, or one waits for someone.
    pub(crate) fn play_foes(&mut self, random: &mut Random) -> Result<(), FightFault> {
        let last_round = self.scene.round.saturating_add(1);
        let moves = |fighter: &Fighter| self.system.about().moves(&fighter.combatant.sheet).len();
        let mut steps_left = 1 + MOST_MOVES_READ / self.scene.fighters.iter().map(moves).sum::<usize>().max(1);
        // Heroes who lose every turn must not leave the foes to play for ever.
        while steps_left > 0 && self.foe_has_the_turn() && self.scene.round <= last_round && self.is_going() {
            self.play_turn(random)?;
            steps_left -= 1;
        }
        Ok(())
    }

    /// The entries at the end of the log that are all foes' moves.
    pub(crate) fn foes_attacks_in_a_row(&self) -> &[Arc<Entry>] {
        let done = self.log.done();
        let in_a_row = done.iter().rev().take_while(|entry| entry.actor().is_some_and(|id| self.is_a_foe(id)));
        &done[done.len() - in_a_row.count()..]
    }

    /// Plays one move of whoever has the turn. One who has none to make passes, with the reason logged.
    pub(crate) fn play_turn(&mut self, random: &mut Random) -> Result<(), FightFault> {
        if let Some(id) = self.scene.awaited(&self.system) {
            return self.advance(
                Pending { automatic: true, ..Pending::alone(id, PendingKind::TurnStart) },
                None,
                random,
            );
        }
        let mut combat = self.scene.combat(&self.system, None);
        let Some(acting) = combat.position.acting else { return self.act(TableAction::Pass, "", random) };
        let as_read = combat.position.clone();
        let seed = random.word() as u32;
        let referee = &mut TableReferee::new(&self.scene, &self.system, None, &combat, random.apart(seed, 0));
        let id = FighterId(acting.who);
        let Some(choice) = combat.choose(acting, referee)? else { return self.pass_with_the_reason(id, random) };
        let character = combat.roster.character(combat.position.fighters[id.0].kind);
        let does =
            character.items.get(choice.place).map_or(PendingKind::Move, |item| PendingKind::Item(item.id.clone()));
        let action =
            if does == PendingKind::Move { character.action(choice.place, choice.manner) } else { Default::default() };
        let targets: Vec<FighterId> = combat.chosen_targets().iter().copied().map(FighterId).collect();
        combat.reset(&as_read);
        self.advance(
            Pending { does, automatic: true, ..Pending::new(Actor::Fighter(id), action, &targets) },
            Some(combat),
            random,
        )
    }

    fn pass_with_the_reason(&mut self, id: FighterId, random: &mut Random) -> Result<(), FightFault> {
        if let Some(pass) = self.scene.pass_with_dice(&self.system) {
            return self.advance(Pending { automatic: true, ..pass }, None, random);
        }
        let reason = self.reason_to_pass(id);
        let system = &self.system.clone();
        let dice = &random.clone();
        self.record(random, |scene, entry| {
            entry.deeds.extend(reason);
            TableAction::Pass.apply(system, scene, entry, dice)
        })
    }

    /// Why one who has done nothing this turn cannot make their usual move.
    pub(super) fn reason_to_pass(&self, id: FighterId) -> Option<Deed> {
        let fighter = self.scene.fighter(id).ok().filter(|_| self.scene.turn_so_far.is_untouched())?;
        let targets = self.possible_targets(Some(id), false);
        let usual =
            Pending::new(Actor::Fighter(id), fighter.usual_action(&self.system), targets.get(..1).unwrap_or(&[]));
        let refusal = self.permitted(&mut self.scene.combat(&self.system, None), id.0, &usual).err()?;
        Some(Deed::of(fighter.party(id), Cause::Aside(refusal.to_string())))
    }
}
