use std::hint::cold_path;
use std::sync::LazyLock;

use super::stats::{END, STA};
use crate::dice::Role;
use crate::rulebook::Guard;
use crate::rules::Vitals;
use crate::schema::{Field, FieldFormula, Kind, limits};

pub(super) static MAX_STAMINA: LazyLock<Field> = LazyLock::new(|| {
    Field::new(
        "max_stamina",
        "Max stamina",
        Kind::Derived { min: 0, max: limits::POOL, formula: FieldFormula::new(|sheet| STA.field().number(sheet) * 30) },
    )
    .hint("Sta × 30")
});
pub(super) static MAX_END_STAMINA: LazyLock<Field> = LazyLock::new(|| {
    Field::new(
        "max_end_stamina",
        "Max End Stamina",
        Kind::Derived { min: 0, max: limits::POOL, formula: FieldFormula::new(|sheet| END.field().number(sheet) * 10) },
    )
    .hint("End × 10")
});
pub(super) static STAMINA: LazyLock<Field> =
    LazyLock::new(|| Field::new("stamina", "Stamina left", Kind::Pool { max: MAX_STAMINA.clone() }));
pub(super) static END_STAMINA: LazyLock<Field> =
    LazyLock::new(|| Field::new("end_stamina", "End Stamina", Kind::Pool { max: MAX_END_STAMINA.clone() }));
pub(super) static SAVING_THROW_USED: LazyLock<Field> =
    LazyLock::new(|| Field::flag("saving_throw_used", "Saving throw spent", false));

/// The places of the two bars among a fighter's vitals.
const STAMINA_PLACE: usize = 1;
const END_STAMINA_PLACE: usize = 2;

pub(super) fn has_end_stamina() -> Guard {
    Guard::within(Role::Attacker, END_STAMINA_PLACE, 1, limits::POOL)
}

/// What is left of the two bars.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BarsLeft {
    pub(super) stamina: i32,
    pub(super) end_stamina: i32,
}

/// The two bars when full.
#[derive(Clone, Copy)]
pub(super) struct Bars {
    pub stamina: i32,
    pub end_stamina: i32,
}

impl BarsLeft {
    #[inline(always)]
    pub(super) fn of(vitals: &Vitals) -> Self {
        BarsLeft { stamina: vitals.numbers[STAMINA_PLACE], end_stamina: vitals.numbers[END_STAMINA_PLACE] }
    }

    #[inline(always)]
    pub(super) fn store(self, vitals: &mut Vitals) {
        vitals.numbers[STAMINA_PLACE] = self.stamina;
        vitals.numbers[END_STAMINA_PLACE] = self.end_stamina;
    }

    #[inline]
    pub(super) fn total(self) -> i32 {
        self.stamina + self.end_stamina
    }

    #[inline]
    pub(super) fn is_exhausted(self) -> bool {
        self.total() == 0
    }

    #[inline]
    pub(super) fn is_winded(self, bars: Bars) -> bool {
        self.stamina == 0 && self.end_stamina < bars.end_stamina
    }

    /// A cost that cannot be covered empties both bars, and goes through.
    #[inline]
    pub(super) fn paying(self, cost: i32) -> Self {
        let stamina = self.stamina - cost;
        if stamina >= 0 {
            return BarsLeft { stamina, ..self };
        }
        cold_path();
        BarsLeft { stamina: 0, end_stamina: (self.end_stamina + stamina).max(0) }
    }

    #[inline]
    pub(super) fn recover(&mut self, mut amount: i32, bars: Bars) {
        if self.end_stamina < bars.end_stamina {
            cold_path();
            let to_end = amount.min(bars.end_stamina - self.end_stamina);
            (self.end_stamina, amount) = (self.end_stamina + to_end, amount - to_end);
        }
        self.stamina = (self.stamina + amount).min(bars.stamina);
    }
}
