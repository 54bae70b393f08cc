//! What every view of advice shares: a study as its workers, and a gap in words.

use futures::future::join_all;
use serde::de::DeserializeOwned;

use super::figures::decimal;
use super::questions::Study;
use crate::analysis::{Gap, Query, Rollouts, RunResults, Workers};
use crate::browser::page;

impl Workers for Study {
    fn count(&self) -> usize {
        page::cores()
    }

    async fn ask<T: DeserializeOwned>(&self, query: Query<T>) -> Result<T, String> {
        Study::ask(*self, query).await
    }

    async fn roll_out(&self, tasks: &[Rollouts]) -> Vec<Result<Vec<RunResults>, String>> {
        let play = async |task: &Rollouts| {
            let all = Study::ask(*self, Query::rollouts(task.clone())).await?;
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
