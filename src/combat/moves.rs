//! Anything that a fighter does on a turn.

use super::{AmountId, HeldCondition};
use crate::rulebook::HP;
use crate::rules::aids::{Item, Trigger};
use crate::rules::moves::{Refill, SheetMove, Takes, Targets, Uses};

#[derive(Clone, Copy)]
pub(crate) struct Move {
    pub rule: MoveRule,
    pub targets: Targets,
    /// The most targets that automatic play gives it.
    pub up_to: usize,
    pub takes: Takes,
    pub uses: Option<Uses>,
    /// The place of a pool among the vitals, and what it takes from that.
    pub cost: Option<(usize, i32)>,
    /// Its place among its character's moves.
    pub place: usize,
    /// Its bit in `Turn::free_moves`.
    pub(super) free_bit: u64,
    /// It has a `When`, of its own or by default, which could hold.
    pub(super) has_an_order: bool,
}

/// What a move does to each target.
#[derive(Clone, Copy)]
pub(crate) enum MoveRule {
    /// The system's attack, or one of its rulebook's rules.
    Written,
    /// One that was picked in a form, with the standing order that was picked there.
    Effect(Effect, Trigger),
}

#[derive(Clone, Copy)]
pub(crate) enum Effect {
    /// Adds to the pool at this place among the vitals, or with a `sign` of −1, deals damage.
    Shift {
        place: usize,
        sign: i32,
        amount: AmountId,
        is_a_refill: bool,
    },
    Give(HeldCondition),
    Remove(HeldCondition),
}

impl Move {
    /// Free moves take their bits from the top, as items have theirs from the bottom.
    pub(super) fn of_listed(place: usize, free_before: usize, listed: &SheetMove) -> Move {
        Move {
            rule: MoveRule::Written,
            targets: listed.targets,
            up_to: most_targets(listed.targets, listed.terms.up_to),
            takes: listed.terms.takes,
            uses: listed.uses,
            cost: None,
            place,
            free_bit: 1 << 63usize.saturating_sub(free_before),
            has_an_order: !listed.terms.when.is_empty() || !listed.targets.is_hostile(),
        }
    }

    /// It is paid for from the pool at the place `paid_from` among the vitals.
    pub(super) fn of_item(place: usize, item: &Item, effect: Effect, paid_from: usize) -> Move {
        Move {
            rule: MoveRule::Effect(effect, item.order),
            targets: item.targets(),
            up_to: most_targets(item.targets(), item.terms.up_to),
            takes: item.terms.takes,
            uses: item.quantity.map(|most| Uses { most, refill: Refill::Never }),
            cost: (item.cost > 0).then_some((paid_from, item.cost)),
            place,
            free_bit: 1 << place,
            has_an_order: item.order != Trigger::Never,
        }
    }
}

impl Effect {
    /// The place among the vitals of the pool by which an ally is in need of it.
    pub(super) fn pool(self) -> usize {
        if let Effect::Shift { place, .. } = self { place } else { HP }
    }
}

fn most_targets(targets: Targets, up_to: Option<usize>) -> usize {
    if targets.is_several() { up_to.unwrap_or(usize::MAX) } else { 1 }
}
