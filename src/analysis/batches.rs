//! Cutting simulations into batches for the workers, and adding up what comes back.

use std::collections::VecDeque;
use std::ops::Range;

use super::Tally;

/// Some of the runs of one simulation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Share {
    pub simulation: usize,
    pub runs: Range<u32>,
}

/// A simulation's tally for each of its fights, of which only a series has several, or why the rules stopped it.
pub(crate) type Tallies = Result<Vec<Tally>, String>;

pub(crate) struct Batches {
    /// One simulation is shared out before the next, since a worker keeps only its last one ready.
    waiting: VecDeque<Share>,
    /// The most runs in a share. It is cut once a worker has stopped short, so that slow simulations are shared out too.
    size: u32,
    largest: u32,
    pub so_far: Vec<Tallies>,
}

impl Batches {
    pub(crate) fn new(simulations: usize, runs: u32, largest: u32) -> Self {
        let waiting = (0..simulations).map(|simulation| Share { simulation, runs: 0..runs }).collect();
        Batches { waiting, size: largest, largest, so_far: vec![Ok(Vec::new()); simulations] }
    }

    pub(crate) fn take(&mut self) -> Option<Share> {
        let next = self.waiting.front_mut()?;
        if next.runs.len() <= self.size as usize {
            return self.waiting.pop_front();
        }
        let runs = next.runs.start..next.runs.start + self.size;
        next.runs.start = runs.end;
        Some(Share { simulation: next.simulation, runs })
    }

    /// Adds a worker's answer, which may be of only the first runs of its share. Returns how many runs it settles:
    /// a stop or a stalemate settles all that the simulation had left.
    pub(crate) fn record(&mut self, share: Share, answer: Tallies) -> u64 {
        let played = answer.as_ref().ok().and_then(|tallies| tallies.first()).map_or(0, |tally| tally.runs);
        let total = &mut self.so_far[share.simulation];
        match (&mut *total, answer) {
            (Ok(totals), Ok(more)) => {
                totals.resize(more.len(), Tally::default());
                totals.iter_mut().zip(&more).for_each(|(total, more)| total.merge(more));
            }
            (Ok(_), stop) => *total = stop,
            (Err(_), _) => {}
        }
        if total.as_ref().is_ok_and(|tallies| tallies.iter().all(|tally| !tally.stalemate)) {
            let rest = share.runs.start + played..share.runs.end;
            let within_reach = played.saturating_mul(2).clamp(1, self.largest.max(1));
            if rest.is_empty() {
                self.size = self.size.max(within_reach);
            } else {
                self.size = within_reach;
                let place = self.waiting.partition_point(|other| other.simulation < share.simulation);
                self.waiting.insert(place, Share { runs: rest, ..share });
            }
            return played.into();
        }
        let is_of_it = |other: &Share| other.simulation == share.simulation;
        let unplayed: usize = self.waiting.iter().filter(|other| is_of_it(other)).map(|other| other.runs.len()).sum();
        self.waiting.retain(|other| !is_of_it(other));
        (share.runs.len() + unplayed) as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn played(runs: u32) -> Tallies {
        Ok(vec![Tally { runs, ..Tally::default() }])
    }

    #[test]
    fn every_run_is_played_once_though_workers_stop_short() {
        let mut batches = Batches::new(2, 10, 4);
        let mut seen = Vec::new();
        while let Some(share) = batches.take() {
            let runs = share.runs.len().min(3) as u32;
            seen.extend(share.runs.clone().take(3).map(|run| (share.simulation, run)));
            assert_eq!(batches.record(share, played(runs)), u64::from(runs));
        }
        assert_eq!(seen, (0..20).map(|run| (run as usize / 10, run % 10)).collect::<Vec<_>>());
        assert_eq!(batches.so_far, [played(10), played(10)]);
    }

    #[test]
    fn slow_simulations_are_shared_out_in_smaller_parts_and_the_earliest_is_finished_first() {
        let mut batches = Batches::new(3, 1_000, 1_000);
        let shares = [(); 2].map(|()| batches.take().unwrap());
        for share in shares {
            batches.record(share, played(50));
        }
        assert_eq!(batches.take(), Some(Share { simulation: 0, runs: 50..150 }));
    }

    #[test]
    fn a_stop_ends_its_own_simulation_and_is_not_hidden_by_a_later_answer() {
        let mut batches = Batches::new(2, 10, 4);
        let [first, second] = [(); 2].map(|()| batches.take().unwrap());
        assert_eq!(batches.record(first, Err("Line 8".to_owned())), 6);
        assert_eq!(batches.record(second, played(1)), 4);
        assert_eq!(batches.so_far[0], Err("Line 8".to_owned()));
        assert_eq!(batches.take(), Some(Share { simulation: 1, runs: 0..4 }));
    }
}
