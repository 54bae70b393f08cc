//! What to choose: the best attack, the best move in a fight, a side's best play, and what each move is worth.

mod best_move;
mod move_reports;
mod open_moves;
mod options;
mod race;
mod ranking;
mod tactics;
#[cfg(test)]
mod tests;
mod tweaks;
mod usefulness;
mod workers;

pub(crate) use best_move::{Advice, RatedMove, best_answer, best_move};
pub(crate) use move_reports::{MoveReport, MoveReports, MoveVerdict, report_on_moves};
pub(crate) use open_moves::{OpenMoves, TurnQuestion};
pub(crate) use race::Gap;
pub(crate) use ranking::{RankedAttack, Ranking, patient};
pub(crate) use tactics::{Tactics, best_play};
pub(crate) use usefulness::Usefulness;
pub(crate) use workers::Workers;
