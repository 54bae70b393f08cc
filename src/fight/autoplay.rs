//! Turns that nobody chooses for.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::refereeing::TableReferee;
use super::{Actor, BySide, Entry, Fault, Fight, FighterId, Pending, Remark, Side, TableAction, Targeting};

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

    /// Plays one move of whoever has the turn. One whom the rules refuse passes, with the reason logged.
    pub(crate) fn play_turn(&mut self, autoplay: Autoplay, random: &mut Random) -> Result<(), Fault> {
        let mut combat = self.scene.combat(&self.system, None);
        let Some(acting) = combat.position.acting else { return self.act(TableAction::Pass, "", random) };
        if let Some(rule) = autoplay.rule {
            combat.targeting = BySide::both(rule);
        }
        let seed = random.word() as u32;
        let choice = combat.choose(acting, &mut TableReferee::new(&self.scene, &self.system, random.apart(seed, 0)))?;
        let (system, dice) = (&self.system.clone(), &random.clone());
        let id = FighterId(acting.who);
        let fighter = self.scene.fighter(id)?;
        let cover = fighter.cover();
        let targets: Vec<FighterId> = combat.chosen_targets().iter().copied().map(FighterId).collect();
        let character = combat.roster.character(combat.position.fighters[id.0].kind);
        let pending = match choice {
            Some(choice) if character.listed_at(choice.place).is_some() => {
                Pending::new(Actor::Fighter(id), character.action(choice.place, choice.manner), &targets)
            }
            Some(choice) => {
                return self.record(random, |scene, entry| {
                    scene.play(system, entry, dice, |played, referee| {
                        Ok(played.make_move(choice, combat.chosen_targets(), referee).map(drop)?)
                    })
                });
            }
            // The usual attack is refused, which gives the reason for passing.
            None => Pending::new(
                Actor::Fighter(id),
                fighter.usual_action(system),
                &self.possible_targets(Some(id), false)[..1],
            ),
        };
        match self.advance(Pending { automatic: Some(autoplay), ..pending }, random) {
            Err(Fault::Refused(refusal)) if refusal.unless_stopped().is_ok() => self.record(random, |scene, entry| {
                entry.remarks.push(Remark { cover, ..Remark::public(refusal.to_string()) });
                TableAction::Pass.apply(system, scene, entry, dice)
            }),
            result => result,
        }
    }
}
