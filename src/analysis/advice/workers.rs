use super::{OpenMoves, Ranking, TurnQuestion};
use crate::analysis::{Battle, MoveEffects, Rollouts, RunResults};
use crate::rules::Matchup;

/// Whoever does the work of advice. An `Err` is the rules' refusal or stop, and never a failure of their own.
pub(crate) trait Workers {
    fn count(&self) -> usize;

    async fn ranking(&self, matchup: Matchup) -> Result<Ranking, String>;

    async fn open_moves(&self, question: TurnQuestion) -> Result<OpenMoves, String>;

    async fn move_effects(&self, battle: Battle, seed: u32, runs: u32) -> Result<Vec<MoveEffects>, String>;

    /// Answers them all, in order.
    async fn roll_out(&self, tasks: &[Rollouts]) -> Vec<Result<Vec<RunResults>, String>>;

    /// About this many fights are still to be played.
    fn expect(&self, _fights: u64) {}
}
