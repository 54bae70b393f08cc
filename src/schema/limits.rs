//! The largest things that Reckoner accepts. Every product in the rules fits 64 bits within them.

pub(crate) const STAT: i32 = 9_999;
pub(crate) const POOL: i32 = 1_000_000;
pub(crate) const NAME: usize = 200;
pub(crate) const NOTE: usize = 10_000;
pub(crate) const LIST: usize = 50;
pub(crate) const DECLARED_SKILLS: usize = 8;
pub(crate) const FIGHTERS: usize = 200;
pub(crate) const SHEETS: usize = 2_000;
pub(crate) const FILE_BYTES: usize = 10_000_000;
pub(crate) const LINK_BYTES: usize = 2_000_000;
