//! The questions that the page asks of a worker.

use std::marker::PhantomData;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::MOST_LABOUR;
use super::simulation::{RunBudget, Simulation};
use super::{
    AttackOdds, AttacksNeeded, Battle, Duel, DuelOdds, FormulaOdds, FormulaQuestion, LinesQuestion, MoveEffects,
    OddsQuestion, OpenMoves, Ranking, Rollouts, RunResults, Series, Tally, TurnQuestion,
};
use crate::rules::{Matchup, Refusal, Stop};
use crate::schema::json;

/// A task whose answer is a `T`.
pub(crate) struct Query<T> {
    pub task: Task,
    answer: PhantomData<T>,
}

impl Query<AttackOdds> {
    pub(crate) fn odds(question: OddsQuestion) -> Self {
        Query { task: Task::Odds(question), answer: PhantomData }
    }
}

impl Query<AttacksNeeded> {
    pub(crate) fn needed(matchup: Matchup) -> Self {
        Query { task: Task::Needed(matchup), answer: PhantomData }
    }
}

impl Query<DuelOdds> {
    pub(crate) fn duel(duel: Duel) -> Self {
        Query { task: Task::Duel(duel), answer: PhantomData }
    }
}

impl Query<FormulaOdds> {
    pub(crate) fn formula(question: FormulaQuestion) -> Self {
        Query { task: Task::Formula(question), answer: PhantomData }
    }
}

impl Query<Ranking> {
    pub(crate) fn ranking(matchup: Matchup) -> Self {
        Query { task: Task::Ranking(matchup), answer: PhantomData }
    }
}

impl Query<OpenMoves> {
    pub(crate) fn open_moves(question: TurnQuestion) -> Self {
        Query { task: Task::OpenMoves(question), answer: PhantomData }
    }
}

impl Query<Vec<RunResults>> {
    pub(crate) fn rollouts(rollouts: Rollouts) -> Self {
        Query { task: Task::Rollouts(rollouts), answer: PhantomData }
    }
}

impl Query<Vec<MoveEffects>> {
    pub(crate) fn move_effects(battle: Battle, seed: u32, runs: u32) -> Self {
        Query { task: Task::MoveEffects(Batch::whole(battle, seed, runs)), answer: PhantomData }
    }
}

/// A query as it travels.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Task {
    Odds(OddsQuestion),
    Needed(Matchup),
    Duel(Duel),
    Formula(FormulaQuestion),
    Lines(LinesQuestion),
    Simulate(Batch),
    Series(Series),
    Ranking(Matchup),
    OpenMoves(TurnQuestion),
    Rollouts(Rollouts),
    MoveEffects(Batch),
}

/// Some of the runs of one simulation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Batch {
    pub battle: Battle,
    pub seed: u32,
    pub planned_runs: u32,
    pub runs: Range<u32>,
    /// It stops short once its runs have taken about this long. Setting them up does not count.
    pub most_ms: Option<u64>,
}

impl Batch {
    pub(crate) fn whole(battle: Battle, seed: u32, runs: u32) -> Self {
        Batch { battle, seed, planned_runs: runs, runs: 0..runs, most_ms: None }
    }
}

/// A battle as it travels. Writing a large one costs far more than sending it, so that is done once for all its batches.
pub(crate) struct EncodedBattle(String);

impl EncodedBattle {
    pub(crate) fn of(battle: &Battle) -> Self {
        EncodedBattle(json::encode(battle).to_string())
    }

    /// The text of a `Task::Simulate` whose batch has these fields.
    pub(crate) fn task(&self, seed: u32, planned_runs: u32, runs: Range<u32>, most_ms: u64) -> String {
        let runs = format!(r#"{{"start":{},"end":{}}}"#, runs.start, runs.end);
        let rest = format!(r#""seed":{seed},"planned_runs":{planned_runs},"runs":{runs},"most_ms":{most_ms}"#);
        format!(r#"{{"simulate":{{"battle":{},{rest}}}}}"#, self.0)
    }
}

impl Task {
    /// An attack's odds, if they are exact and take so little work that it is not worth loading a worker for.
    pub(crate) fn answer_at_once(&self) -> Option<Value> {
        const BUDGET: u64 = 2_000;
        let Task::Odds(question) = self else { return None };
        question.within(BUDGET).as_ref().map(json::encode)
    }
}

/// Answers tasks. It keeps its last simulation, whose tables serve its other batches.
#[derive(Default)]
pub(crate) struct Analyst {
    last: Option<(Battle, u32, Simulation)>,
}

impl Analyst {
    /// The answer as JSON text.
    pub(crate) fn answer(&mut self, task: &Task) -> Result<String, Refusal> {
        Ok(match task {
            Task::Odds(question) => json::text(&question.answer()?),
            Task::Needed(matchup) => json::text(&AttacksNeeded::of(matchup)?),
            Task::Duel(duel) => json::text(&duel.odds()?),
            Task::Formula(question) => json::text(&question.answer()?),
            Task::Lines(question) => json::text(&question.answer()?),
            Task::Simulate(batch) => json::text(&self.simulate(batch)?),
            Task::Series(series) => json::text(&series.tallies()?),
            Task::Ranking(matchup) => json::text(&Ranking::of(matchup)?),
            Task::OpenMoves(question) => json::text(&question.answer()?),
            Task::Rollouts(rollouts) => {
                json::text(&self.simulation(&rollouts.battle, rollouts.planned_runs)?.roll_out(rollouts)?)
            }
            Task::MoveEffects(Batch { battle, seed, planned_runs, runs, .. }) => {
                json::text(&self.simulation(battle, *planned_runs)?.count_effects(*seed, runs.clone())?)
            }
        })
    }

    pub(crate) fn simulate(&mut self, batch: &Batch) -> Result<Tally, Refusal> {
        let Batch { battle, seed, planned_runs, runs, most_ms } = batch;
        let simulation = self.simulation(battle, *planned_runs)?;
        let budget = RunBudget::of(MOST_LABOUR).within(*most_ms);
        match &battle.under_way {
            Some(under_way) => simulation.tally_after(battle, under_way, *seed, runs.clone(), budget),
            None => Ok(simulation.tally(*seed, runs.clone(), budget)?),
        }
    }

    fn simulation(&mut self, battle: &Battle, planned_runs: u32) -> Result<&mut Simulation, Stop> {
        let last = match self.last.take() {
            Some(last) if last.0 == *battle && last.1 == planned_runs => last,
            _ => {
                let mut simulation = Simulation::new(battle.combat(), battle.start)?;
                simulation.plan_fights(planned_runs)?;
                (battle.clone(), planned_runs, simulation)
            }
        };
        Ok(&mut self.last.insert(last).2)
    }
}
