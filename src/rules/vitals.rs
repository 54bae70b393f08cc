//! A fighter's pools and counters, in the one shape that every system keeps them in.

use crate::rulebook::{HP, NO_NUMBERS, Numbers, Occasion};
use crate::schema::{Field, Kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Vitals {
    /// In the order of `About::numbers`, which is a rulebook's own order too.
    pub numbers: Numbers,
    /// The flag of `About::once_per_campaign`.
    pub has_spent_throw: bool,
}

/// The vitals of a move's user and its target, and the fight around them.
pub(crate) struct Pair<'a> {
    pub attacker: &'a mut Vitals,
    pub defender: &'a mut Vitals,
    pub occasion: &'a mut Occasion,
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
}

impl<'a> Pair<'a> {
    #[inline(always)]
    pub(crate) fn of([attacker, defender]: &'a mut [Vitals; 2], occasion: &'a mut Occasion) -> Self {
        Pair { attacker, defender, occasion }
    }

    pub(crate) fn copied(&self) -> [Vitals; 2] {
        [*self.attacker, *self.defender]
    }
}

pub(super) fn is_a_pool(field: &Field) -> bool {
    matches!(field.kind, Kind::Pool { .. })
}

impl Field {
    /// What a pool or a counter is called in a sentence: "Stamina", where its box says "Stamina left".
    pub(crate) fn short_label(&self) -> &str {
        self.label.trim_end_matches(" left")
    }
}
