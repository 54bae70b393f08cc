//! A fight for the lab, and searches among its variations.

mod comparison;
mod fair;
mod in_a_row;
mod lever;
mod scenario;
mod sweep;
mod table_cell;
#[cfg(test)]
mod tests;

pub(crate) use comparison::RuleComparison;
pub(crate) use fair::{FairAttempt, FairSearch, Probe};
pub(crate) use lever::{Adjustment, Lever};
pub(crate) use scenario::Scenario;
pub(crate) use sweep::{Sweep, SweepSubject};
pub(crate) use table_cell::TableCell;
