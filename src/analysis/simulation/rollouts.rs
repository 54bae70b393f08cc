//! A fight played many times after each of several first moves, on the same random numbers.

mod assistant;
mod effects;
mod settled;

use std::ops::Range;

use serde::{Deserialize, Serialize};

use self::assistant::Assistant;
use self::effects::EffectCounter;
pub(crate) use self::effects::MoveEffects;
use self::settled::SettledMove;
use super::{Battle, RunBudget, Simulation, Tally};
use crate::analysis::MOST_LABOUR;
use crate::combat::{BySide, Combat, Outcome, Position, Side, Who};
use crate::dice::Random;
use crate::fight::Pending;
use crate::rulebook::HP;
use crate::rules::moves::Refill;
use crate::rules::{Refusal, Stop};

/// Playing stops short after about this many turns.
const MOST_TURNS: usize = 30_000_000;

/// What is done before automatic play takes over.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum FirstMove {
    Nothing,
    /// Whoever has the turn ends it.
    Pass,
    /// It may be out of turn, or part-way through.
    Made(Box<Pending>),
}

/// Its answer has a `RunResults` for each first move. They are of the first runs only, if the fight is very slow.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Rollouts {
    pub battle: Battle,
    pub first_moves: Vec<FirstMove>,
    pub side: Side,
    pub seed: u32,
    /// How many fights of this battle it is worth preparing for.
    pub planned_runs: u32,
    pub runs: Range<u32>,
}

/// How some runs went for one side. Each figure but `won` is a sum over the runs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct RunResults {
    /// Run by run, so that two ways to play can be compared on the same dice.
    pub won: Vec<bool>,
    /// The share of its Max HP that the side has left, and that its enemies have.
    pub hp_left: f64,
    pub enemy_hp_left: f64,
    /// What its average fighter has used up that the next fight will not have. All of one item counts as 1, as do all
    /// of a move's uses and the saving throw.
    pub supplies_used: f64,
    /// Likewise, with the whole of a pool other than HP as 1.
    pub pools_used: f64,
}

impl RunResults {
    pub(crate) fn runs(&self) -> u32 {
        self.won.len() as u32
    }

    pub(crate) fn per_run(&self, sum: f64) -> f64 {
        sum / f64::from(self.runs().max(1))
    }

    pub(crate) fn chance(&self) -> f64 {
        self.per_run(self.won.iter().filter(|won| **won).count() as f64)
    }

    pub(crate) fn append(&mut self, later: &RunResults) {
        self.won.extend(&later.won);
        self.hp_left += later.hp_left;
        self.enemy_hp_left += later.enemy_hp_left;
        self.supplies_used += later.supplies_used;
        self.pools_used += later.pools_used;
    }

    /// Counts a fight that has ended. `pools` are the places among the vitals of those other than HP.
    fn count(&mut self, side: Side, Combat { roster, position, .. }: &Combat, start: &Position, pools: &[usize]) {
        let share = |part: i32, whole: i32| f64::from(part.max(0)) / f64::from(whole.max(1));
        let mut hp = BySide::both(0.0);
        let mut max_hp = BySide::both(0.0);
        let mut supplies_used = 0.0;
        let mut pools_used = 0.0;
        let mut fighters = 0.0;
        for (now, before) in position.fighters.iter().zip(&start.fighters).filter(|(now, _)| now.is_present) {
            let character = roster.character(now.kind);
            hp[now.side] += f64::from(now.vitals.hp());
            max_hp[now.side] += f64::from(character.maxima[HP]);
            if now.side != side {
                continue;
            }
            fighters += 1.0;
            supplies_used += f64::from(now.vitals.has_spent_throw != before.vitals.has_spent_throw);
            for (place, made) in (now.first_use..).zip(&character.moves) {
                if let Some(uses) = made.uses.filter(|uses| uses.refill <= Refill::Rest) {
                    supplies_used += share(start.uses_left[place] - position.uses_left[place], uses.most);
                }
            }
            for &pool in pools {
                pools_used += share(before.vitals.numbers[pool] - now.vitals.numbers[pool], character.maxima[pool]);
            }
        }
        self.won.push(position.outcome() == Some(Outcome::Won(side)));
        self.hp_left += hp[side] / max_hp[side].max(1.0);
        self.enemy_hp_left += hp[side.other()] / max_hp[side.other()].max(1.0);
        self.supplies_used += supplies_used / f64::max(fighters, 1.0);
        self.pools_used += pools_used / f64::max(fighters, 1.0);
    }
}

impl Simulation {
    pub(in crate::analysis) fn roll_out(&mut self, rollouts: &Rollouts) -> Result<Vec<RunResults>, Refusal> {
        let Rollouts { battle, first_moves, side, seed, runs, .. } = rollouts;
        let about = battle.system.about();
        let pools: Vec<usize> = about.places_of_pools().skip(1).collect();
        let mut settled = Vec::new();
        for first in first_moves {
            let FirstMove::Made(pending) = first else {
                settled.push(None);
                continue;
            };
            settled.push(Some(SettledMove::new(battle, &self.combat, pending)?));
        }
        let mut results = vec![RunResults::default(); first_moves.len()];
        let mut turns = 0;
        // Only the last first move's dice are there to be counted once a run is over.
        let most_labour = MOST_LABOUR / first_moves.len().max(1) as u64;
        self.repeat(*seed, runs.clone(), RunBudget::of(most_labour), &mut |simulation, number| {
            for ((first, settled), results) in first_moves.iter().zip(&settled).zip(&mut results) {
                // The first move has dice of its own, so that however many it rolls, the fight goes on with the same.
                simulation.restart(Random::for_run(!seed, number));
                if let Some(settled) = settled {
                    simulation.make_settled(settled)?;
                } else if *first == FirstMove::Pass {
                    simulation.combat.pass(&mut *simulation.dealer)?;
                }
                *simulation.dealer.dice() = Random::for_run(*seed, number);
                if !simulation.is_stalemate || *first != FirstMove::Nothing {
                    simulation.fight()?;
                }
                let position = &simulation.combat.position;
                turns += position.round as usize * position.fighters.len();
                results.count(*side, &simulation.combat, &simulation.start, &pools);
            }
            Ok(turns <= MOST_TURNS)
        })?;
        Ok(results)
    }

    /// As `tally`, for a battle with a move under way.
    pub(in crate::analysis) fn tally_after(
        &mut self,
        battle: &Battle,
        under_way: &Pending,
        seed: u32,
        runs: Range<u32>,
        budget: RunBudget,
    ) -> Result<Tally, Refusal> {
        let settled = SettledMove::new(battle, &self.combat, under_way)?;
        let mut tally = Tally::new(self.start.fighters.len(), false);
        let starters: Vec<Who> =
            self.start.order.iter().copied().filter(|who| self.start.fighters[*who].stands()).collect();
        self.repeat(seed, runs, budget, &mut |simulation, _| {
            simulation.make_settled(&settled)?;
            simulation.fight()?;
            tally.count(&simulation.combat.position, starters.iter().map(|who| (*who, *who)));
            Ok(true)
        })?;
        Ok(tally)
    }

    /// What each move does in these runs. It stops short if the runs are very slow.
    pub(in crate::analysis) fn count_effects(&mut self, seed: u32, runs: Range<u32>) -> Result<Vec<MoveEffects>, Stop> {
        let mut counter = EffectCounter::new(&self.combat);
        self.combat.is_heard = true;
        let played = self.repeat(seed, runs, RunBudget::of(MOST_LABOUR), &mut |simulation, _| {
            let referee = &mut Assistant::new(&mut *simulation.dealer, None, Some(&mut counter));
            if let Some(start) = simulation.opening {
                simulation.combat.line_up(start, referee)?;
            }
            simulation.combat.play_out(referee)?;
            Ok(!simulation.is_stalemate)
        });
        self.combat.is_heard = false;
        Ok(counter.finish(played?))
    }

    fn make_settled(&mut self, settled: &SettledMove) -> Result<(), Stop> {
        let referee = &mut Assistant::new(&mut *self.dealer, Some(settled), None);
        self.combat.make_move(settled.choice, &settled.targets, referee).map(drop)
    }
}
