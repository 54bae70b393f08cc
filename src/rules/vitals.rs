//! A fighter's pools and counters, in the one shape that every system keeps them in.

use super::About;
use crate::rulebook::NO_NUMBERS;
use crate::rulebook::{HP, Numbers, State};
use crate::schema::{Field, Kind, Sheet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Vitals {
    /// In the order of `About::numbers`, which is a rulebook's own order too.
    pub numbers: Numbers,
    /// The flag of `About::once_per_campaign`.
    pub has_spent_throw: bool,
}

/// The vitals of an attack's two fighters.
pub(crate) struct Pair<'a> {
    pub attacker: &'a mut Vitals,
    pub defender: &'a mut Vitals,
}

impl Default for Vitals {
    fn default() -> Self {
        Vitals { numbers: NO_NUMBERS, has_spent_throw: false }
    }
}

impl Vitals {
    #[inline(always)]
    pub(crate) fn hp(&self) -> i32 {
        self.numbers[HP]
    }

    #[inline(always)]
    pub(crate) fn set_hp(&mut self, hp: i32) {
        self.numbers[HP] = hp;
    }

    /// HP stops at 0.
    #[inline(always)]
    pub(crate) fn wound(&mut self, damage: i64) {
        self.set_hp((i64::from(self.hp()) - damage).max(0) as i32);
    }

    #[inline(always)]
    pub(crate) fn stands(&self) -> bool {
        self.hp() > 0
    }

    /// As a rulebook holds the state of one fighter alone.
    pub(super) fn alone(&self) -> State {
        [self.numbers, NO_NUMBERS]
    }
}

impl<'a> Pair<'a> {
    #[inline(always)]
    pub(crate) fn of([attacker, defender]: &'a mut [Vitals; 2]) -> Self {
        Pair { attacker, defender }
    }

    pub(crate) fn copied(&self) -> [Vitals; 2] {
        [*self.attacker, *self.defender]
    }

    /// As a rulebook holds their state.
    pub(super) fn state(&self) -> State {
        [self.attacker.numbers, self.defender.numbers]
    }

    #[inline(always)]
    pub(super) fn numbers(&mut self) -> [&mut Numbers; 2] {
        [&mut self.attacker.numbers, &mut self.defender.numbers]
    }
}

impl About {
    /// The pools and counters, HP first.
    pub(crate) fn numbers(&self) -> impl Iterator<Item = &Field> {
        self.state.iter().filter(|field| Some(*field) != self.once_per_campaign.as_ref())
    }

    /// The place among `numbers` of the pool at a place in `pools`.
    pub(crate) fn place_of_pool(&self, pool: usize) -> usize {
        self.numbers().enumerate().filter(|(_, field)| is_a_pool(field)).nth(pool).map_or(HP, |(place, _)| place)
    }

    pub(crate) fn vitals(&self, sheet: &Sheet) -> Vitals {
        let has_spent_throw = self.once_per_campaign.as_ref().is_some_and(|flag| flag.is_on(sheet));
        Vitals { numbers: self.each_number(&|field| field.number(sheet)), has_spent_throw }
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

    /// Writes only what has changed. A full pool and a counter at 0 are stored as nothing.
    pub(crate) fn store_vitals(&self, vitals: &Vitals, sheet: &mut Sheet) {
        for (field, &number) in self.numbers().zip(&vitals.numbers) {
            match number {
                _ if number == field.number(sheet) => {}
                0 if !is_a_pool(field) => sheet.set(&field.key, ()),
                _ => field.set_number(sheet, number),
            }
        }
        if let Some(flag) = self.once_per_campaign.as_ref().filter(|_| vitals.has_spent_throw) {
            sheet.set(&flag.key, true);
        }
    }

    /// Counters, such as a streak, last only as long as their fighter is in the fight.
    pub(crate) fn clear_counters(&self, vitals: &mut Vitals) {
        for (_, number) in self.numbers().zip(&mut vitals.numbers).filter(|(field, _)| !is_a_pool(field)) {
            *number = 0;
        }
    }
}

fn is_a_pool(field: &Field) -> bool {
    matches!(field.kind, Kind::Pool { .. })
}
