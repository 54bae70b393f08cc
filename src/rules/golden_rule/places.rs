//! The places of what a house rule can replace or read, in the order that house.rs describes them.

pub(super) const DODGES: usize = 0;
pub(super) const HIT: usize = 1;
pub(super) const CRITICAL: usize = 2;
pub(super) const DAMAGE: usize = 3;
