//! A scene is a fight as it is saved and shown. Each step reads it into a `Combat`, and writes back what that changed.

use super::{FighterId, Presence, Scene};
use crate::combat::{Acting, Combat, Entrant, Position};
use crate::rules::Ruleset;
use crate::schema::Sheet;

impl Scene {
    /// Its fighters go by their ids. After them comes any `absent` maker of a trap.
    pub(crate) fn combat(&self, system: &Ruleset, absent: Option<&Sheet>) -> Combat {
        let present =
            self.fighters.iter().map(|fighter| Entrant::usual(system, &fighter.combatant.sheet, fighter.side));
        let absent = absent.map(|sheet| Entrant::usual(system, sheet, Default::default()));
        let mut combat = Combat::new(system, &self.rules, present.chain(absent));
        combat.targeting = self.targeting;
        let position = &mut combat.position;
        for (fighter, participant) in self.fighters.iter().zip(&mut position.fighters) {
            participant.is_present = fighter.presence == Presence::Present;
            participant.is_opening &= fighter.last_targets.is_empty();
            participant.last_turn = fighter.last_turn;
            participant.last_target = fighter.last_targets.first().map(|target| target.0);
            participant.initiative = fighter.initiative.unwrap_or_default();
            participant.delayed = fighter.delayed;
            let items = &combat.roster.character(participant.kind).items;
            for (item, left) in items.iter().zip(&mut position.uses_left[participant.first_use..]) {
                *left = fighter.left_of(item).unwrap_or(1);
            }
        }
        if !self.order.is_empty() {
            position.order = self.order.iter().map(|id| id.0).collect();
        }
        position.round = self.round;
        position.acting = self.turn.map(|id| Acting { who: id.0, turn: self.turn_so_far });
        combat.take_stock();
        combat
    }

    /// Takes in all that has changed in its `combat` since that was at the position `before`.
    pub(super) fn take_in(&mut self, combat: &Combat, before: &Position) {
        let Combat { roster, position, .. } = combat;
        for (who, fighter) in self.fighters.iter_mut().enumerate() {
            let (now, conditions) = (&position.fighters[who], &position.conditions[who]);
            if *conditions != before.conditions[who] {
                let stored: Vec<_> = conditions.iter().map(|borne| roster.stored(*borne, who)).collect();
                fighter.combatant.set_conditions(&stored);
            }
            if now.vitals != before.fighters[who].vitals {
                roster.system.about().store_vitals(&now.vitals, &mut fighter.combatant.sheet);
            }
            for (place, item) in (now.first_use..).zip(&roster.character(now.kind).items) {
                let used = before.uses_left[place] - position.uses_left[place];
                if used != 0 {
                    fighter.used.insert(item.id.to_string(), fighter.used_of(&item.id) + used);
                }
            }
            (fighter.last_turn, fighter.delayed) = (now.last_turn, now.delayed);
        }
        self.order = position.order.iter().copied().map(FighterId).collect();
        self.round = position.round;
        self.turn = position.acting.map(|acting| FighterId(acting.who));
        self.turn_so_far = position.acting.map(|acting| acting.turn).unwrap_or_default();
    }
}
