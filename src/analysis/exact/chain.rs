use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::packing::stage;
use super::{ExactFight, Stage};
use crate::dice::Paths;
use crate::rules::Stop;

/// The most moves kept for reuse, which bounds the memory.
const MOST_MOVES: usize = 1_000_000;
/// Each path from a position may end in a new one, so this bounds the memory too.
const MOST_PATHS_FROM_ONE: u64 = 2_000_000;

/// The chance of each position that a fight can be in, followed one step at a time. Where a position comes up again,
/// the moves from it are not worked out twice.
pub(crate) struct Chain {
    /// Every position met lately, packed. The rest of the chain knows them by their places here.
    known: IndexSet<Box<[i32]>, FxBuildHasher>,
    /// For each position: its part of `moves`, once that is worked out.
    moves_from: Vec<Option<Range<usize>>>,
    moves: Vec<(usize, f64)>,
    live: Vec<(usize, f64)>,
    most_live: usize,
}

impl Chain {
    pub(crate) fn new(start: Vec<(Box<[i32]>, f64)>, most_live: usize) -> Self {
        let mut known = IndexSet::default();
        let live = start.into_iter().map(|(position, chance)| (known.insert_full(position).0, chance)).collect();
        Chain { moves_from: vec![None; known.len()], known, moves: Vec::new(), live, most_live }
    }

    pub(crate) fn total(&self) -> f64 {
        self.live.iter().fold(0.0, |total, (_, chance)| total + chance)
    }

    /// Stops following the positions at a stage, and gives their chance.
    pub(crate) fn take(&mut self, wanted: Stage) -> f64 {
        let taken = self.live.extract_if(.., |(place, _)| stage(&self.known[*place]) == wanted);
        taken.fold(0.0, |total, (_, chance)| total + chance)
    }

    /// Takes every position on to its next pause or its end, in at most so many steps.
    pub(crate) fn go_to_a_pause(
        &mut self,
        fight: &mut ExactFight,
        most_steps: usize,
        paths: &mut Paths,
    ) -> Result<(), Stop> {
        self.step(fight, true, paths)?;
        for _ in 1..most_steps {
            if self.live.iter().all(|(place, _)| stage(&self.known[*place]) != Stage::Going) {
                break;
            }
            self.step(fight, false, paths)?;
        }
        Ok(())
    }

    fn step(&mut self, fight: &mut ExactFight, resumes: bool, paths: &mut Paths) -> Result<(), Stop> {
        self.forget_the_past();
        let mut sums = vec![0.0; self.known.len()];
        let mut reached = 0;
        for (place, before) in std::mem::take(&mut self.live) {
            let stage = stage(&self.known[place]);
            if stage != Stage::Going && !(resumes && stage == Stage::Paused) {
                sums[place] += before;
                continue;
            }
            let moves = match self.moves_from[place].clone() {
                Some(moves) => paths.spend(moves.len() as u64).map(|()| moves)?,
                None => self.find_moves(fight, place, paths)?,
            };
            sums.resize(self.known.len(), 0.0);
            for &(next, chance) in &self.moves[moves] {
                reached += usize::from(sums[next] == 0.0);
                sums[next] += before * chance;
            }
            if reached > self.most_live {
                return Err(Stop::OverBudget);
            }
        }
        self.live = sums.into_iter().enumerate().filter(|(_, chance)| *chance > 0.0).collect();
        Ok(())
    }

    fn find_moves(&mut self, fight: &mut ExactFight, place: usize, paths: &mut Paths) -> Result<Range<usize>, Stop> {
        if self.moves.len() > MOST_MOVES {
            self.moves.clear();
            self.moves_from.fill(None);
        }
        let Chain { known, moves, .. } = self;
        let from = known[place].clone();
        let first = moves.len();
        let step = |paths: &mut Paths| {
            let next = fight.step(&from, paths)?;
            Ok::<_, Stop>(known.get_index_of(next).unwrap_or_else(|| known.insert_full(next.into()).0))
        };
        let add = |next: usize, chance: f64| match moves[first..].last_mut() {
            Some((last, sum)) if *last == next => *sum += chance,
            _ => moves.push((next, chance)),
        };
        paths.capped(MOST_PATHS_FROM_ONE, |paths| paths.each(step, add))?;
        self.moves_from.resize(self.known.len(), None);
        self.moves_from[place] = Some(first..self.moves.len());
        Ok(first..self.moves.len())
    }

    /// Where positions seldom come up again, keeping them would only slow the look-ups.
    fn forget_the_past(&mut self) {
        if self.known.len() > 8 * self.live.len() + 8_000 {
            let live = self.live.iter().map(|&(place, chance)| (self.known[place].clone(), chance));
            *self = Chain::new(live.collect(), self.most_live);
        }
    }
}
