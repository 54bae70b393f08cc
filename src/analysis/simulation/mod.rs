//! Whole fights, played many times. Forecasts, sampled duels, fights in a row and advice all go through `Simulation`.

#[cfg(test)]
mod aid_tests;
mod battle;
mod dealer;
mod pairings;
mod plain;
mod rollouts;
mod run_budget;
mod run_state;
mod series;
mod stalemate;
mod tally;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub(crate) use self::battle::Battle;
use self::dealer::{AnyDealer, MoveMade, dealer_for};
pub(crate) use self::rollouts::{FirstMove, MoveEffects, Rollouts, RunResults};
pub(super) use self::run_budget::RunBudget;
pub(super) use self::series::Leg;
pub(crate) use self::series::Series;
pub(crate) use self::tally::Tally;
pub(super) use self::tally::mean_rounds;
use super::MOST_LABOUR;
use crate::combat::{Combat, Position, Start, both_shoot};
use crate::dice::Random;
use crate::rules::Stop;

/// Of the runs that are planned, this share is played first as trials, up to a limit.
const RUNS_FOR_A_TRIAL: u32 = 200;
const MOST_TRIALS: u32 = 200;
const TRIAL_SEED: u32 = 0x7a61_6c73;
/// Past this many, the kinds that conditions have made are forgotten between runs.
const MOST_LATE_KINDS: usize = 2_000;

/// A fight made ready to be fought many times.
pub(super) struct Simulation {
    pub combat: Combat,
    start: Position,
    /// How the order of turns is settled, where that takes dice.
    opening: Option<Start>,
    dealer: Box<dyn AnyDealer>,
    /// How many kinds there were once the trials had been played. No later one has a table.
    foreseen: usize,
    is_stalemate: bool,
}

/// Plays one run, whose number it is given, from the start. Says whether to go on to another.
pub(super) type PlayRun<'a> = &'a mut dyn FnMut(&mut Simulation, u32) -> Result<bool, Stop>;

impl Simulation {
    /// With no `opening`, it goes on from the fight's own order and turn.
    pub(super) fn new(mut combat: Combat, opening: Option<Start>) -> Result<Self, Stop> {
        combat.is_heard = false;
        combat.unless_stopped(())?;
        let dealer = dealer_for(&combat.roster.system)?;
        let start = combat.position.clone();
        let foreseen = combat.roster.kind_count();
        let mut simulation = Simulation { combat, start, opening, dealer, foreseen, is_stalemate: false };
        let ranks: Vec<_> = simulation.start.order.iter().map(|who| simulation.combat.rank(*who)).collect();
        let is_settled =
            |start: &mut Start| !matches!(start, Start::Coin | Start::Initiative) && !both_shoot(*start, &ranks);
        if let Some(start) = simulation.opening.take_if(is_settled) {
            simulation.combat.line_up(start, &mut *simulation.dealer)?;
            simulation.start = simulation.combat.position.clone();
        }
        Ok(simulation)
    }

    /// Plays a few trial runs, and builds whichever tables they show to be worth it for so many.
    pub(super) fn plan(&mut self, planned_runs: u32, run: PlayRun) -> Result<(), Stop> {
        self.dealer.begin_trials();
        let trials = 0..MOST_TRIALS.min(planned_runs / RUNS_FOR_A_TRIAL);
        let trials = self.repeat(TRIAL_SEED, trials, RunBudget::of(MOST_LABOUR / 8), run)?;
        self.foreseen = self.combat.roster.kind_count();
        self.dealer.end_trials((planned_runs / trials.max(1)).into())
    }

    /// As `plan`, for runs that are each one fight, and finds out whether that is a stalemate.
    pub(super) fn plan_fights(&mut self, planned_runs: u32) -> Result<(), Stop> {
        let hp = |position: &Position| position.fighters.iter().map(|fighter| fighter.vitals.hp()).collect::<Vec<_>>();
        let at_first = hp(&self.start);
        let mut has_changed_hp = false;
        self.plan(planned_runs, &mut |simulation, _| {
            simulation.fight()?;
            has_changed_hp = has_changed_hp || hp(&simulation.combat.position) != at_first;
            Ok(has_changed_hp)
        })?;
        self.combat.reset(&self.start);
        self.is_stalemate = !has_changed_hp && stalemate::is_stalemate(&self.combat);
        Ok(())
    }

    /// Plays each of some runs with its own dice, and says how many.
    pub(super) fn repeat(
        &mut self,
        seed: u32,
        runs: Range<u32>,
        mut budget: RunBudget,
        run: PlayRun,
    ) -> Result<u32, Stop> {
        let mut played = 0;
        for number in runs {
            self.restart(Random::for_run(seed, number));
            let goes_on = run(self, number)?;
            played += 1;
            if !budget.spend(self.dealer.dice().labour_done() + self.combat.take_labour()) || !goes_on {
                break;
            }
        }
        Ok(played)
    }

    pub(super) fn restart(&mut self, dice: Random) {
        self.combat.reset(&self.start);
        *self.dealer.dice() = dice;
        if self.combat.roster.kind_count() > self.foreseen + MOST_LATE_KINDS {
            self.combat.keep_kinds(self.foreseen);
            self.dealer.forget();
        }
    }

    /// Plays the fight to its end, from where it stands.
    pub(super) fn fight(&mut self) -> Result<(), Stop> {
        if let Some(start) = self.opening {
            self.combat.line_up(start, &mut *self.dealer)?;
        }
        self.dealer.play_out(&mut self.combat)
    }

    /// How many attacks have been made since this was last asked, by the bits of the specials that came up in them.
    pub(super) fn take_counts(&mut self) -> Vec<u64> {
        self.dealer.take_counts()
    }

    /// Fights as many of the given runs as it is allowed. The tally says how many.
    pub(super) fn tally(&mut self, seed: u32, runs: Range<u32>, mut budget: RunBudget) -> Result<Tally, Stop> {
        let mut tally = Tally::new(self.start.fighters.len(), self.is_stalemate);
        let starters: Vec<usize> =
            self.start.order.iter().copied().filter(|who| self.start.fighters[*who].stands()).collect();
        self.take_counts();
        self.dealer.take_idle_turns();
        self.combat.times_made.fill(0);
        self.combat.reset(&self.start);
        let is_settled = self.opening.is_none() && !self.is_stalemate;
        let plainly =
            is_settled.then(|| self.dealer.play_many(&mut self.combat, (seed, runs.clone()), &mut budget, &mut tally));
        let rest = match plainly.transpose()?.flatten() {
            None => runs,
            Some(false) => 0..0,
            Some(true) => {
                self.combat.play_out(&mut *self.dealer)?;
                tally.count(&self.combat.position, starters.iter().map(|who| (*who, *who)));
                runs.start + tally.runs..runs.end
            }
        };
        self.repeat(seed, rest, budget, &mut |simulation, _| {
            if simulation.is_stalemate {
                simulation.combat.position.round = simulation.combat.last_round;
            } else {
                simulation.fight()?;
            }
            tally.count(&simulation.combat.position, starters.iter().map(|who| (*who, *who)));
            Ok(true)
        })?;
        tally.idle_turns = self.dealer.take_idle_turns();
        tally.count_moves(&self.combat);
        let counts = self.take_counts();
        tally.count_specials(self.combat.roster.system.about(), &counts);
        Ok(tally)
    }
}

/// One run of at most so many rounds with these dice: the fight as it ends, and the moves that were made.
pub(crate) fn play_once(battle: &Battle, rounds: u32, dice: Random) -> Result<(Combat, Vec<MoveMade>), Stop> {
    let mut combat = battle.combat();
    (combat.last_round, combat.is_heard) = (rounds, true);
    let mut dealer = dealer_for(&battle.system)?;
    *dealer.dice() = dice;
    battle.start.map_or(Ok(()), |start| combat.line_up(start, &mut *dealer))?;
    dealer.play_out(&mut combat)?;
    Ok((combat, dealer.take_moves()))
}
