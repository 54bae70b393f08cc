use std::sync::LazyLock;

use crate::schema::{Field, Kind, Record, choices, limits};

choices! {
    Rounding {
        Nearest = "nearest", "Nearest", "Halves round up. Damage is rounded once, after every multiplier.";
        Down = "down", "Down", "Any fraction is dropped.";
        Up = "up", "Up", "Any fraction counts as a whole point.";
    }
}

pub(super) static ROUNDING: LazyLock<Field> = LazyLock::new(|| Field::one_of::<Rounding>("rounding", "Rounding"));
pub(super) static CRITS: LazyLock<Field> = LazyLock::new(|| {
    Field::flag("crits", "Critical hits", false)
        .hint("On a hit, a d100 above 100 − the attacker's Accuracy doubles the damage.")
});
pub(super) static ACCURATE_DEFEND: LazyLock<Field> = LazyLock::new(|| {
    Field::flag("accurate_defend", "Accuracy against defending", false)
        .hint("Defending works on a d100 below 50 + Defense − the attacker's Accuracy, in place of 50% or 10%.")
});
pub(super) static ACCURATE_DODGE: LazyLock<Field> = LazyLock::new(|| {
    Field::flag("accurate_dodge", "Accuracy against dodging", false)
        .hint("A dodge works on a d100 below 50 + Speed − the attacker's Accuracy, in place of 50% or 10%.")
});
pub(super) static FIRST_STRIKE: LazyLock<Field> = LazyLock::new(|| {
    Field::flag("first_strike", "Ranged first strike", false).hint(
        "Ranged weapons strike first, unless taken by surprise. If both sides have them a d2 decides: 1 is the heroes.",
    )
});
pub(super) static BERSERKER: LazyLock<Field> = LazyLock::new(|| {
    Field::flag("berserker", "Berserker weapons", false)
        .hint("Each consecutive hit with a berserker weapon doubles the damage: ×1, ×2, ×4 and on.")
});
pub(super) static BERSERKER_CAP: LazyLock<Field> = LazyLock::new(|| {
    Field::new("berserker_cap", "Berserker cap", Kind::Optional { max: limits::STAT, blank: "none" })
        .hint("The most doublings that a streak gives. The streak itself keeps counting.")
        .when(|rules| BERSERKER.is_on(rules))
});

#[derive(Clone, Copy)]
pub(super) struct GoldenRuleSwitches {
    pub rounding: Rounding,
    pub crits: bool,
    pub accurate_defend: bool,
    pub accurate_dodge: bool,
    pub berserker: bool,
    pub berserker_cap: Option<i32>,
}

impl GoldenRuleSwitches {
    pub(super) fn read(rules: &Record) -> Self {
        GoldenRuleSwitches {
            rounding: ROUNDING.chosen(rules),
            crits: CRITS.is_on(rules),
            accurate_defend: ACCURATE_DEFEND.is_on(rules),
            accurate_dodge: ACCURATE_DODGE.is_on(rules),
            berserker: BERSERKER.is_on(rules),
            berserker_cap: BERSERKER_CAP.given(rules),
        }
    }
}
