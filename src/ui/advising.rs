//! What every view of advice shares: a study as its workers, and a gap in words.

use futures::future::join_all;

use super::figures::decimal;
use super::questions::Study;
use crate::analysis::{
    Battle, Gap, MoveEffects, OpenMoves, Query, Ranking, Rollouts, RunResults, TurnQuestion, Workers,
};
use crate::browser::page;
use crate::rules::Matchup;

impl Workers for Study {
    fn count(&self) -> usize {
        page::cores()
    }

    async fn ranking(&self, matchup: Matchup) -> Result<Ranking, String> {
        self.ask(Query::ranking(matchup)).await
    }

    async fn open_moves(&self, question: TurnQuestion) -> Result<OpenMoves, String> {
        self.ask(Query::open_moves(question)).await
    }

    async fn move_effects(&self, battle: Battle, seed: u32, runs: u32) -> Result<Vec<MoveEffects>, String> {
        self.ask(Query::move_effects(battle, seed, runs)).await
    }

    async fn roll_out(&self, tasks: &[Rollouts]) -> Vec<Result<Vec<RunResults>, String>> {
        let play = async |task: &Rollouts| {
            let all = self.ask(Query::rollouts(task.clone())).await?;
            Study::count(*self, all.iter().map(|results| u64::from(results.runs())).sum());
            Ok(all)
        };
        join_all(tasks.iter().map(play)).await
    }

    fn expect(&self, fights: u64) {
        Study::expect(*self, fights);
    }
}

/// "3.1 ± 0.9", in points of a chance.
pub(super) fn points(gap: Gap) -> String {
    format!("{} ± {}", decimal(gap.mean * 100.0), decimal(gap.margin * 100.0))
}
