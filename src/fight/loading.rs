//! A scene is a fight as it is saved and shown. Each step reads it into a `Combat`, and writes back what that changed.

use super::{Fighter, FighterId, Phase, Presence, Scene};
use crate::combat::{Acting, Combat, Entrant, Position, Who};
use crate::rules::Ruleset;
use crate::schema::Sheet;

impl Scene {
    /// Its fighters go by their ids. After them comes any `absent` maker of a trap.
    pub(crate) fn combat(&self, system: &Ruleset, absent: Option<&Sheet>) -> Combat {
        let present = self.fighters.iter().map(|fighter| fighter.entrant(system));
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
        let is_sorted_afresh = roster.game().sorts_each_round && position.round != before.round;
        for (who, fighter) in self.fighters.iter_mut().enumerate() {
            fighter.take_in_state(combat, before, who);
            let now = &position.fighters[who];
            for (place, item) in (now.first_use..).zip(&roster.character(now.kind).items) {
                let used = before.uses_left[place] - position.uses_left[place];
                if used != 0 {
                    fighter.used.insert(item.id.to_string(), fighter.used_of(&item.id) + used);
                }
            }
            fighter.last_turn = now.last_turn;
            fighter.delayed = now.delayed;
            if is_sorted_afresh {
                fighter.initiative = Some(now.initiative);
            }
        }
        self.order = position.order.iter().copied().map(FighterId).collect();
        self.round = position.round;
        self.turn = position.acting.map(|acting| FighterId(acting.who));
        self.turn_so_far = position.acting.map(|acting| acting.turn).unwrap_or_default();
        self.take_in_footings(combat);
    }

    /// To be called after anyone's sheet has been set by hand.
    pub(super) fn find_footings(&mut self, system: &Ruleset) {
        if system.about().game.has_defeat || self.fighters.iter().any(|fighter| fighter.footing.is_some()) {
            self.take_in_footings(&self.combat(system, None));
        }
    }

    /// The end of a fight clears the counters, which must not raise the dead.
    fn take_in_footings(&mut self, combat: &Combat) {
        if self.phase != Phase::Finished {
            for (fighter, now) in self.fighters.iter_mut().zip(&combat.position.fighters) {
                fighter.footing = combat.roster.game().has_defeat.then_some(now.footing);
            }
        }
    }
}

impl Fighter {
    fn entrant(&self, system: &Ruleset) -> Entrant {
        let has_kept = system.about().kept().any(|kept| self.arrival.get(&kept.key).is_some());
        let began_with = has_kept.then(|| self.arrival.clone());
        Entrant { began_with, ..Entrant::usual(system, &self.combatant.sheet, self.side) }
    }

    /// Writes on their sheet the numbers, conditions and uses that have changed since the position `before`.
    pub(super) fn take_in_state(&mut self, combat: &Combat, before: &Position, who: Who) {
        let Combat { roster, position, .. } = combat;
        let about = roster.system.about();
        let now = &position.fighters[who];
        if position.conditions[who] != before.conditions[who] {
            let stored: Vec<_> = position.conditions[who].iter().map(|held| roster.stored(*held, who)).collect();
            self.combatant.set_conditions(&stored);
        }
        if now.vitals != before.fighters[who].vitals {
            about.store_vitals(&now.vitals, &mut self.combatant.sheet);
        }
        let character = roster.character(now.kind);
        let listed = now.first_use + character.items.len()..now.first_use + character.moves.len();
        if position.uses_left[listed.clone()] != before.uses_left[listed] {
            about.set_uses_left(&mut self.combatant.sheet, &|made, _| {
                let place = character.place_of_pick(made.pick);
                place.map_or(made.uses_left, |place| position.uses_left[now.first_use + place])
            });
        }
    }
}
