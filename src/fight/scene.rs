use serde::{Deserialize, Serialize};

use super::{BySide, FightFault, Fighter, FighterId, Outcome, Presence, Side, Targeting, Turn};
use crate::rules::Ruleset;
use crate::rules::story::Party;
use crate::schema::{Switches, check, limits};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Phase {
    #[default]
    Prepared,
    Running,
    Finished,
}

/// All of a fight that undo restores.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Scene {
    pub phase: Phase,
    pub rules: Switches,
    /// The removed stay here and in `order`, so that no label is used twice and no turn loses its place.
    pub fighters: Vec<Fighter>,
    pub order: Vec<FighterId>,
    pub round: u32,
    /// Nobody has it once a move has decided the fight, while nobody can act, or while the next turn is a `dying` one.
    pub turn: Option<FighterId>,
    #[serde(skip_serializing_if = "Turn::is_untouched")]
    pub turn_so_far: Turn,
    /// How each side's automatic turns are aimed, in play and in the forecast.
    pub targeting: BySide<Targeting>,
    /// For the dice that are rolled outside attacks.
    pub seed: u32,
    pub wounds_carried: bool,
}

impl Scene {
    pub(crate) fn fighter(&self, id: FighterId) -> Result<&Fighter, FightFault> {
        self.fighters.get(id.0).ok_or(FightFault::NoSuchFighter)
    }

    pub(crate) fn party(&self, id: FighterId) -> Result<Party, FightFault> {
        Ok(self.fighter(id)?.party(id))
    }

    pub(super) fn fighter_mut(&mut self, id: FighterId) -> Result<&mut Fighter, FightFault> {
        self.fighters.get_mut(id.0).ok_or(FightFault::NoSuchFighter)
    }

    /// Everyone who has not been removed, in the order of turns.
    pub(crate) fn in_order(&self) -> impl Iterator<Item = (FighterId, &Fighter)> {
        let fighters = self.order.iter().filter_map(|&id| Some((id, self.fighters.get(id.0)?)));
        fighters.filter(|(_, fighter)| fighter.presence != Presence::Removed)
    }

    pub(crate) fn standing(&self, system: &Ruleset, side: Side) -> Vec<FighterId> {
        let on_side = self.in_order().filter(|(_, fighter)| fighter.side == side && fighter.is_standing(system));
        on_side.map(|(id, _)| id).collect()
    }

    /// How the fight has ended, once a side has nobody standing.
    pub(crate) fn outcome(&self, system: &Ruleset) -> Option<Outcome> {
        Outcome::of(Side::BOTH.map(|side| !self.standing(system, side).is_empty()))
    }

    pub(super) fn total_hp(&self, system: &Ruleset, side: Side) -> i32 {
        let present =
            self.in_order().filter(|(_, fighter)| fighter.side == side && fighter.presence == Presence::Present);
        present.fold(0, |total, (_, fighter)| total.saturating_add(fighter.hp(system)))
    }

    /// `checked` are its fighters as they were when last found sound under this system.
    pub(super) fn check(&self, system: &Ruleset, checked: &[Fighter]) -> Result<(), String> {
        if self.in_order().count() > limits::FIGHTERS {
            return Err(FightFault::TooManyFighters.to_string());
        }
        if self.order.len() != self.fighters.len()
            || self.round > u32::MAX / 2
            || self.order.iter().chain(&self.turn).any(|id| id.0 >= self.fighters.len())
        {
            return Err("Its order of turns does not match its fighters.".to_owned());
        }
        check(&system.about().switches, &self.rules)?;
        for (place, fighter) in self.fighters.iter().enumerate() {
            if checked.get(place).is_none_or(|checked| checked.combatant != fighter.combatant) {
                fighter.combatant.check(system.about())?;
            }
        }
        Ok(())
    }
}
