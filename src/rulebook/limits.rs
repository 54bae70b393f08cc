//! How large a rulebook and its attacks may be. Within these, no rulebook can freeze the page or overflow its stack.

pub(crate) const CHARACTERS: usize = 100_000;
/// Blank lines and notes are not counted, as a forum may add the one and an author should not spare the other.
pub(super) const LINES: usize = 300;
/// The rows of all tables together, without their headings.
pub(crate) const ROWS: usize = 2_000;
pub(crate) const COLUMNS: usize = 40;
pub(super) const CONDITIONS: usize = 32;
/// Besides `Attack`.
pub(super) const RULES: usize = 20;
/// Brackets and branches, one inside another.
pub(super) const DEPTH: usize = 40;
/// Signs that act on one another with no bracket between, as in `- - 1` or `2 ^ 2 ^ 2`.
pub(super) const SIGNS: usize = 60;
/// Operations that wait on one another, through every helper that they call.
pub(super) const HEIGHT: usize = 700;
pub(super) const FIELDS: usize = 100;
/// Pools, counters and kept numbers besides HP.
pub(crate) const STATE: usize = 32;
/// Dice in a term, and repeats.
pub(super) const DICE: i64 = 1_000;
pub(super) const FACES: i64 = 1_000_000;
pub(super) const EXPLOSIONS: usize = 20;
/// Dice and operations in an attack.
pub(super) const WORK: usize = 100_000;
pub(super) const DAMAGE: i64 = 1_000_000_000;
/// A value, a numerator or a denominator.
pub(super) const NUMBER: i64 = 1_000_000_000_000_000_000;
/// What a fraction is rounded to once its numerator or its denominator would pass that.
pub(super) const SIGNIFICANT_DIGITS: u32 = 12;
/// No base comes near these: a step by the book or anything else that it makes readable, and a number with its boosts.
pub(super) const BOOK: i64 = 1_000_000_000_000;
pub(super) const BOOSTED: i64 = 1_000_000;
