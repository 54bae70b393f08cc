//! A fight's items, read as moves.

use super::Roster;
use crate::combat::{Effect, Move};
use crate::rules::aids::{self, Item};

impl Roster {
    pub(super) fn read_item(&mut self, place: usize, item: &Item) -> Move {
        let effect = match item.effect {
            aids::Effect::Grant | aids::Effect::Inflict => Effect::Give(self.given(&item.condition)),
            aids::Effect::Cure => Effect::Remove(self.held_condition(&item.condition, 0)),
            aids::Effect::Heal | aids::Effect::Damage | aids::Effect::Refill => Effect::Shift {
                place: self.system.about().place_of_pool(item.pool),
                sign: if item.effect.is_hostile() { -1 } else { 1 },
                amount: self.amount(item.amount.as_deref().unwrap_or_default()),
                is_a_refill: self.system.about().is_refilled_by_its_rules(item.pool),
            },
        };
        Move::of_item(place, item, effect, self.system.about().place_of_pool(item.cost_pool))
    }
}
