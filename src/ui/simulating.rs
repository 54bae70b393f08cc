//! A study's simulations, shared out among the workers.

use std::cell::{Cell, OnceCell, RefCell};

use futures::future::join_all;

use super::prelude::*;
use super::questions::Study;
use crate::analysis::{Batches, Battle, EncodedBattle, Series, Share, Tallies, Tally, Task};
use crate::browser::page;
use crate::schema::json;

/// A worker answers after this long with the fights that it has played: short enough for live figures, and long beside a
/// message. So it can be asked for any number, and a quick forecast takes few messages.
const BATCH_MS: u64 = 100;
/// With more than one, a worker that starts late or runs slowly holds up less.
const BATCHES_FOR_A_WORKER: u64 = 2;
/// Drawing a report takes a core from the workers, so reports are spaced out.
const REPORT_MS: u64 = 400;

/// A battle's tally, or why the rules stopped it.
type Simulated = Result<Tally, String>;

#[derive(Clone, Copy)]
enum Fights<'a> {
    /// Each battle is encoded when its first batch is sent.
    Apart {
        battles: &'a [Battle],
        encoded: &'a [OnceCell<EncodedBattle>],
        seed: u32,
    },
    InARow(&'a Series),
}

impl Study {
    /// `report` hears the tally as it grows.
    pub(super) async fn simulate(self, battle: &Battle, seed: u32, runs: u32, report: &dyn Fn(&Tally)) -> Simulated {
        let report = |so_far: &[Simulated]| so_far.iter().flatten().for_each(report);
        self.simulate_all(std::slice::from_ref(battle), seed, runs, &report).await.remove(0)
    }

    /// As `simulate`, for several battles on the same dice. One that has not begun has a tally of no runs.
    pub(super) async fn simulate_all(
        self,
        battles: &[Battle],
        seed: u32,
        runs: u32,
        report: &dyn Fn(&[Simulated]),
    ) -> Vec<Simulated> {
        let only = |so_far: &[Tallies]| -> Vec<_> {
            so_far.iter().map(|tallies| Ok(tallies.clone()?.pop().unwrap_or_default())).collect()
        };
        let encoded = &battles.iter().map(|_| OnceCell::new()).collect::<Vec<_>>();
        only(&self.share_out(Fights::Apart { battles, encoded, seed }, runs, &|so_far| report(&only(so_far))).await)
    }

    /// A tally for each fight, of the runs that got as far as that.
    pub(super) async fn play_series(self, series: &Series, report: &dyn Fn(&[Tally])) -> Tallies {
        let report = |so_far: &[Tallies]| so_far.iter().flatten().for_each(|tallies| report(tallies));
        self.share_out(Fights::InARow(series), series.planned_runs(), &report).await.remove(0)
    }

    async fn share_out(self, fights: Fights<'_>, runs: u32, report: &dyn Fn(&[Tallies])) -> Vec<Tallies> {
        let simulations = match fights {
            Fights::Apart { battles, .. } => battles.len(),
            Fights::InARow(_) => 1,
        };
        let all_runs = simulations as u64 * u64::from(runs);
        self.expect_at_least(all_runs);
        let even_share = all_runs.div_ceil(BATCHES_FOR_A_WORKER * page::cores() as u64).min(runs.into()) as u32;
        let batches = RefCell::new(Batches::new(simulations, runs, even_share));
        let reported = Cell::new(page::now() - REPORT_MS * 3 / 4);
        // The progress bar moves only with a report, as each move of it costs a frame.
        let uncounted = Cell::new(0);
        let lane = || async {
            loop {
                let Some(share) = batches.borrow_mut().take() else { return };
                let answer = self.play(fights, runs, &share).await;
                let settled = batches.borrow_mut().record(share, answer);
                uncounted.update(|runs| runs + settled);
                if page::now().saturating_sub(reported.get()) >= REPORT_MS {
                    reported.set(page::now());
                    self.count(uncounted.take());
                    report(&batches.borrow().so_far);
                }
            }
        };
        // One lane more than there are workers keeps a batch in the queue, so no worker waits while a report is drawn.
        join_all((0..=page::cores()).map(|_| lane())).await;
        self.count(uncounted.take());
        let tallies = batches.into_inner().so_far;
        report(&tallies);
        tallies
    }

    async fn play(self, fights: Fights<'_>, planned_runs: u32, share: &Share) -> Tallies {
        let runs = share.runs.clone();
        match fights {
            Fights::Apart { battles, encoded, seed } => {
                let battle = encoded[share.simulation].get_or_init(|| EncodedBattle::of(&battles[share.simulation]));
                Ok(vec![json::decode(self.run_encoded(battle.task(seed, planned_runs, runs, BATCH_MS)).await?)?])
            }
            Fights::InARow(series) => {
                json::decode(self.run(&Task::Series(Series { most_ms: Some(BATCH_MS), ..series.part(runs) })).await?)
            }
        }
    }
}

/// Several battles to simulate with one seed, so that their differences are not mostly luck.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Trials {
    pub battles: Vec<Battle>,
    pub seed: u32,
    pub runs: u32,
}

/// The tallies of the battles that have begun, which firm up as it goes. A battle that the rules stop has a tally of no
/// runs, and the first such stop is the study's fault. If they stop all, there are no tallies.
pub(super) fn run_trials(trials: impl Fn() -> Trials + Send + Sync + 'static) -> (Study, RwSignal<Vec<Tally>>) {
    follow_trials(memo(trials))
}

fn follow_trials(trials: Memo<Trials>) -> (Study, RwSignal<Vec<Tally>>) {
    let tallies = RwSignal::new(Vec::new());
    let study = Study::new(move |study| {
        let Trials { battles, seed, runs } = trials.get();
        tallies.set(Vec::new());
        Box::pin(async move {
            // The workers do all of it, so it need not wait for the frame.
            page::sleep(0).await;
            let report = |so_far: &[Simulated]| {
                let begun = so_far.iter().take_while(|tally| !matches!(tally, Ok(Tally { runs: 0, .. })));
                let has_figures = so_far.iter().any(Result::is_ok);
                tallies.try_set(begun.filter(|_| has_figures).map(|tally| tally.clone().unwrap_or_default()).collect());
            };
            study
                .simulate_all(&battles, seed, runs, &report)
                .await
                .into_iter()
                .find_map(Result::err)
                .map_or(Ok(()), Err)
        })
    });
    (study, tallies)
}
