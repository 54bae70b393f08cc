//! Turns that nobody chooses for.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Actor, Entry, Fault, Fight, Pending, Remark, Side, TableAction, Targeting};
use crate::dice::Random;

/// Marks an attack as one of the foes' automatic turns. With no rule, they aim as the fight says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Autoplay {
    pub rule: Option<Targeting>,
}

impl Fight {
    pub(crate) fn foe_has_the_turn(&self) -> bool {
        self.scene.turn.and_then(|id| self.scene.fighter(id).ok()).is_some_and(|fighter| fighter.side == Side::Foes)
    }

    /// Plays the foes' usual actions until it is a hero's turn, or an attack waits for someone.
    pub(crate) fn play_foes(&mut self, autoplay: Autoplay, random: &mut Random) -> Result<(), Fault> {
        let last_round = self.scene.round.saturating_add(1);
        // Heroes who lose every turn must not leave the foes to play for ever.
        while self.foe_has_the_turn()
            && self.scene.round <= last_round
            && self.pending.is_none()
            && self.scene.outcome(&self.system).is_none()
        {
            self.play_turn(autoplay, random)?;
        }
        Ok(())
    }

    /// The entries at the end of the log that are all attacks by foes, or their items.
    pub(crate) fn foes_attacks_in_a_row(&self) -> &[Arc<Entry>] {
        let is_a_foes = |entry: &&Arc<Entry>| {
            let actor = entry.strikes.first().map_or(entry.user, |strike| strike.attacker);
            actor.and_then(|id| self.scene.fighter(id).ok()).is_some_and(|actor| actor.side == Side::Foes)
        };
        let done = self.log.done();
        &done[done.len() - done.iter().rev().take_while(is_a_foes).count()..]
    }

    /// Follows the standing orders of whoever has the turn, or else plays one usual attack. One whom the rules refuse
    /// passes, with the reason logged.
    pub(crate) fn play_turn(&mut self, autoplay: Autoplay, random: &mut Random) -> Result<(), Fault> {
        let Some(id) = self.scene.turn else { return self.act(TableAction::Pass, "", random) };
        if self.follow_orders(id, random)? {
            return Ok(());
        }
        let fighter = self.scene.fighter(id)?;
        let enemies = self.scene.standing(&self.system, fighter.side.other());
        let hp = |id| self.scene.fighter(id).map_or(0, |enemy| enemy.hp(&self.system));
        let targeting = autoplay.rule.unwrap_or(self.scene.targeting[fighter.side]);
        let last = fighter.last_targets.first().copied();
        let target = targeting.pick::<_, ()>(&enemies, last, hp, random).ok_or(Fault::NoTarget)?;
        let pending = Pending::new(Actor::Fighter(id), fighter.usual_action(&self.system), &[target]);
        let (cover, system) = (fighter.cover(), &self.system.clone());
        match self.advance(Pending { automatic: Some(autoplay), ..pending }, random) {
            Err(Fault::Refused(refusal)) if refusal.unless_stopped().is_ok() => self.record(random, |scene, entry| {
                entry.remarks.push(Remark { cover, ..Remark::public(refusal.to_string()) });
                TableAction::Pass.apply(system, scene, entry)
            }),
            result => result,
        }
    }
}
