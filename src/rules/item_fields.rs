//! The fields of an item or an ability, which a sheet has in every system. `aids::Item` reads them.

use std::sync::LazyLock;

use super::moves::{self, Takes};
use super::sheet::NAME;
use crate::schema::{Field, Kind, Record, Refers, choices, limits, listed};

choices! {
    Effect {
        Heal = "heal", "Heals", "";
        Damage = "damage", "Deals damage", "";
        Refill = "refill", "Refills a pool", "";
        Grant = "grant", "Gives an ally a condition", "";
        Inflict = "inflict", "Gives an enemy a condition", "";
        Cure = "cure", "Removes a condition", "";
    }
}

choices! {
    Reach {
        One = "one", "One target", "";
        Several = "several", "Several", "";
        User = "self", "Its user", "";
        Fallen = "fallen", "One who is down", "";
    }
}

choices! {
    /// When automatic turns use it.
    Trigger {
        Never = "never", "Never", "";
        AllyBelowAThird = "ally-third", "When an ally is below a third", "";
        AllyBelowHalf = "ally-half", "When an ally is below half", "";
        UserBelowAThird = "self-third", "When its user is below a third", "";
        UserBelowHalf = "self-half", "When its user is below half", "";
        Always = "always", "Whenever it would do something", "";
        Formula = "formula", "By a formula", "";
    }
}

pub(crate) static EFFECT: LazyLock<Field> = LazyLock::new(|| Field::one_of::<Effect>("effect", "Effect"));
pub(crate) static AMOUNT: LazyLock<Field> = LazyLock::new(|| {
    Field::name("amount", "Amount")
        .referring_to(Refers::Formula)
        .when(|item| EFFECT.chosen::<Effect>(item).has_amount())
});
pub(crate) static POOL: LazyLock<Field> = LazyLock::new(|| {
    Field::name("pool", "Pool refilled")
        .referring_to(Refers::Pool)
        .when(|item| EFFECT.chosen::<Effect>(item) == Effect::Refill)
});
pub(crate) static CONDITION: LazyLock<Field> = LazyLock::new(|| {
    Field::name("condition", "Condition")
        .referring_to(Refers::Condition)
        .when(|item| !EFFECT.chosen::<Effect>(item).has_amount())
});
pub(crate) static REACH: LazyLock<Field> = LazyLock::new(|| Field::one_of::<Reach>("targets", "Used on"));
pub(crate) static QUANTITY: LazyLock<Field> =
    LazyLock::new(|| Field::new("quantity", "Quantity", Kind::Optional { max: limits::STAT, blank: "no limit" }));
pub(crate) static COST: LazyLock<Field> = LazyLock::new(|| Field::stat("cost", "Cost", 0));
pub(crate) static COST_POOL: LazyLock<Field> = LazyLock::new(|| {
    Field::name("cost_pool", "Paid from").referring_to(Refers::Pool).when(|item| COST.number(item) > 0)
});
pub(crate) static FREE: LazyLock<Field> =
    LazyLock::new(|| Field::flag("free", "Free: it does not take the turn", false));
pub(crate) static ORDER: LazyLock<Field> = LazyLock::new(|| Field::one_of::<Trigger>("order", "Standing order"));
pub(crate) static UP_TO: LazyLock<Field> =
    LazyLock::new(|| moves::UP_TO.clone().when(|item| REACH.chosen::<Reach>(item) == Reach::Several));
pub(crate) static TAKES: LazyLock<Field> = LazyLock::new(|| {
    let kind = Kind::Dice { default: "all".into(), check: |text| Takes::read(text).map(drop) };
    moves::TAKES.clone().of_kind(kind).when(|item| !FREE.is_on(item))
});
pub(crate) static WHEN: LazyLock<Field> =
    LazyLock::new(|| moves::WHEN.clone().when(|item| Trigger::of(item) == Trigger::Formula));

pub(crate) static ITEMS: LazyLock<Field> = LazyLock::new(|| {
    let fields = listed(&[
        &NAME, &EFFECT, &AMOUNT, &POOL, &CONDITION, &REACH, &QUANTITY, &COST, &COST_POOL, &FREE, &ORDER, &WHEN, &UP_TO,
        &TAKES,
    ]);
    Field::new("items", "Items and abilities", Kind::List { item: "item", fields }).aliases(&["ability", "abilities"])
});

impl Trigger {
    /// A `When` needs no standing order beside it.
    pub(crate) fn of(item: &Record) -> Trigger {
        let is_written = item.get(&ORDER.key).is_none() && !moves::WHEN.text(item).trim().is_empty();
        if is_written { Trigger::Formula } else { ORDER.chosen(item) }
    }
}

impl Effect {
    pub(super) fn has_amount(self) -> bool {
        matches!(self, Effect::Heal | Effect::Damage | Effect::Refill)
    }

    pub(super) fn gives(self) -> bool {
        matches!(self, Effect::Grant | Effect::Inflict)
    }

    pub(crate) fn is_hostile(self) -> bool {
        matches!(self, Effect::Damage | Effect::Inflict)
    }
}
