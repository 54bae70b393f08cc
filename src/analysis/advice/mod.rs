//! What to choose: the best attack, the best move in a fight, and a side's best play.

mod moves;
mod options;
mod ranking;
mod tactics;
#[cfg(test)]
mod tests;
mod usefulness;

pub(crate) use moves::{Advice, TurnChoice, WeighedChoice};
pub(crate) use ranking::{RankedAttack, Ranking};
pub(crate) use tactics::{Tactics, best_play};
pub(crate) use usefulness::Usefulness;
