//! An attack's blows, worked out once for each opening and used again: `ListsBlows` for exact work, `DrawnBlows` for sampling.

mod drawn;
mod listed;
mod table;

pub(super) use drawn::{DrawnBlows, OpeningSurvey, Roller, Tables};
pub(super) use listed::{ListsBlows, list_in_any_system};

use crate::dice::{Distribution, Paths};
use crate::rules::{AttackRules, Blow, Pair, Stop};

/// Bounds the memory of one opening's blows, each of whose paths may be a different one.
pub(super) const MOST_STRIKE_PATHS: u64 = 1_500_000;

/// Every blow that an attack can strike from one opening.
///
/// In a function of its own, the compiler knows that the walk cannot change the attack, and reads its stats once.
#[inline(never)]
fn all_blows<S: AttackRules>(
    system: &S,
    attack: &S::Attack,
    opening: S::Opening,
    pair: &mut Pair,
    paths: &mut Paths,
) -> Result<Distribution<Blow<S::Carry>>, Stop> {
    paths.distribution(|paths| system.strike(attack, opening, pair, paths))
}
