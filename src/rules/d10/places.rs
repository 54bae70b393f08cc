//! The places of what a house rule can replace or read, in the order that house.rs describes them.

pub(super) const ADVANTAGE: usize = 0;
pub(super) const HIT: usize = 1;
pub(super) const POWER: usize = 2;
pub(super) const DAMAGE: usize = 3;

pub(super) const EXHAUSTED_DEFENDER: usize = 4;
pub(super) const EXTRA_DEF: usize = 5;
