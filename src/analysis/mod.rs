//! Odds, duels and simulation, all by running the one copy of the rules against other sources of dice.

mod assault;
mod attack_odds;
mod attacks_needed;
mod battle;
mod blow_table;
mod blows;
mod cast;
mod duel;
mod entrant;
mod fair;
mod melee;
mod scenario;
mod siege;
mod simulation;
mod striker;
mod tally;
mod task;
#[cfg(test)]
mod tests;

pub(crate) use attack_odds::{AttackOdds, OddsQuestion};
pub(crate) use attacks_needed::AttacksNeeded;
pub(crate) use battle::Battle;
pub(crate) use duel::{Duel, DuelOdds};
pub(crate) use fair::{FairSearch, Lever};
pub(crate) use scenario::{Scenario, Subject, rule_variants};
pub(crate) use tally::Tally;
pub(crate) use task::{Analyst, Batch, Task};

/// A fight that nobody has won after this many rounds is unfinished.
pub(crate) const MOST_ROUNDS: usize = 200;

/// Sampling stops early once it has rolled this many dice in pools, so that no sheet makes it slow.
const MOST_POOLED_DICE: u64 = 30_000_000;
