//! The numbers by which a fight knows its fighters, and what it has read from their sheets.

/// A fighter's place in `Position::fighters`.
pub(crate) type Who = usize;
/// A place in `Roster::kinds`.
pub(crate) type KindId = usize;
/// A place in `Roster::formulas`.
pub(crate) type AmountId = usize;
/// A place in `Roster::conditions`. The rulebook's come first, in the order of its text.
pub(crate) type ConditionId = usize;
