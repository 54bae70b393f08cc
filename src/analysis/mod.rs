//! Odds, duels and simulation, all by running the one copy of the rules against other sources of dice.

mod advice;
mod amounts;
mod attack;
mod batches;
mod blows;
mod duel;
mod exact;
mod formula;
mod grid;
mod lines;
#[cfg(test)]
mod move_tests;
mod progress;
mod search;
mod simulation;
mod task;
#[cfg(test)]
mod tests;

pub(crate) use advice::*;
pub(crate) use attack::{AttackOdds, AttacksNeeded, Cost, OddsQuestion};
pub(crate) use batches::{Batches, Share, Tallies};
pub(crate) use duel::{Duel, DuelOdds};
pub(crate) use formula::{FormulaOdds, FormulaQuestion};
pub(crate) use lines::*;
pub(crate) use progress::WorkProgress;
pub(crate) use search::{
    Adjustment, FairAttempt, FairSearch, Lever, Probe, RuleComparison, Scenario, Sweep, SweepSubject, TableCell,
};
pub(crate) use simulation::{Battle, FirstMove, MoveEffects, Rollouts, RunResults, Series, Tally, play_once};
pub(crate) use task::{Analyst, Batch, EncodedBattle, Query, Task};

use crate::rules::{Refusal, Stop};

/// A fight that nobody has won after this many rounds is unfinished.
pub(crate) const MOST_ROUNDS: usize = 200;

/// The standard errors on each side of a 95% interval.
const ERRORS_IN_A_MARGIN: f64 = 1.959_964;

/// Sampling stops early after this many pooled dice and rulebook operations, so that no sheet makes it slow.
const MOST_LABOUR: u64 = 30_000_000;

/// The exact answer, or where that ran past its budget, the `estimate`.
fn or_estimate<T>(exact: Result<T, Refusal>, estimate: impl FnOnce() -> Result<T, Refusal>) -> Result<T, Refusal> {
    match exact {
        Err(Refusal::Stopped(Stop::OverBudget)) => estimate(),
        exact => exact,
    }
}
