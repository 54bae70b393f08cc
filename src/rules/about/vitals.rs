//! A fighter's vitals, as one system reads them from a sheet and writes them back.

use super::About;
use crate::rulebook::{CONDITIONS, HERO, HP, NO_NUMBERS, Numbers, ROUND, USES_LEFT};
use crate::rules::condition::Condition;
use crate::rules::sheet::PLAYER;
use crate::rules::vitals::{Vitals, is_a_pool};
use crate::schema::{Field, Kind, Record, Sheet};

impl About {
    /// The pools and counters, HP first.
    pub(crate) fn numbers(&self) -> impl Iterator<Item = &Field> {
        self.state.iter().filter(|field| Some(*field) != self.once_per_campaign.as_ref())
    }

    /// The place among `numbers` of the pool at a place in `pools`.
    pub(crate) fn place_of_pool(&self, pool: usize) -> usize {
        self.places_of_pools().nth(pool).unwrap_or(HP)
    }

    /// The place among `numbers` of each of `pools`, HP first.
    pub(crate) fn places_of_pools(&self) -> impl Iterator<Item = usize> {
        self.numbers().enumerate().filter(|(_, field)| is_a_pool(field)).map(|(place, _)| place)
    }

    pub(crate) fn vitals(&self, sheet: &Sheet) -> Vitals {
        let has_spent_throw = self.once_per_campaign.as_ref().is_some_and(|flag| flag.is_on(sheet));
        let mut numbers = self.each_number(&|field| field.number(sheet));
        (numbers[HERO], numbers[ROUND], numbers[USES_LEFT]) = (PLAYER.is_on(sheet).into(), 1, 1);
        if self.game.touches_uses {
            numbers[USES_LEFT] = self.move_of(sheet, &self.usual_action(sheet)).uses_left;
        }
        if !self.game.conditions.is_empty() {
            let borne = Condition::all(sheet).into_iter().filter_map(|borne| self.game.condition_called(borne.name()));
            numbers[CONDITIONS] = borne.fold(0, |bits, place| bits | 1 << place);
        }
        Vitals { numbers, has_spent_throw }
    }

    /// The most that each of `numbers` can be.
    pub(crate) fn maxima(&self, sheet: &Sheet) -> Numbers {
        self.each_number(&|field| field.range(sheet).map_or(0, |(_, max)| max))
    }

    fn each_number(&self, value: &dyn Fn(&Field) -> i32) -> Numbers {
        let mut numbers = NO_NUMBERS;
        for (number, field) in numbers.iter_mut().zip(self.numbers()) {
            *number = value(field);
        }
        numbers
    }

    /// Writes only what has changed. A full pool, and any other number that is at its default, are stored as nothing.
    pub(crate) fn store_vitals(&self, vitals: &Vitals, sheet: &mut Sheet) {
        for (field, &number) in self.numbers().zip(&vitals.numbers) {
            match number {
                _ if number == field.number(sheet) => {}
                _ if !is_a_pool(field) && number == field.number(&Record::default()) => sheet.set(&field.key, ()),
                _ => field.set_number(sheet, number),
            }
        }
        if let Some(flag) = self.once_per_campaign.as_ref().filter(|_| vitals.has_spent_throw) {
            sheet.set(&flag.key, true);
        }
    }

    /// The state that no rest or fight resets.
    pub(crate) fn kept(&self) -> impl Iterator<Item = &Field> {
        self.state.iter().filter(|field| self.game.kept.contains(&field.key))
    }

    pub(crate) fn is_a_counter(&self, field: &Field) -> bool {
        matches!(field.kind, Kind::Number { .. }) && !self.game.kept.contains(&field.key)
    }

    /// Counters, such as a streak, last only as long as their fighter is in the fight.
    pub(crate) fn clear_counters(&self, vitals: &mut Vitals) {
        for (_, number) in self.numbers().zip(&mut vitals.numbers).filter(|(field, _)| self.is_a_counter(field)) {
            *number = 0;
        }
    }
}
