use serde::{Deserialize, Serialize};

use crate::analysis::ERRORS_IN_A_MARGIN;
use crate::combat::{Outcome, Position, Who};
use crate::rules::About;

/// What happened over many fights. It holds only whole numbers, so tallies add up the same in any order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub runs: u32,
    /// Neither side can ever do damage.
    pub stalemate: bool,
    /// The heroes' and the foes'.
    pub wins: [u32; 2],
    /// The fights in which both sides fell at once. Nobody won them, so they are among the `unfinished`.
    pub draws: u32,
    /// How many fights were won in round 1, 2, 3…
    pub lengths: Vec<u32>,
    /// For each fighter: the fights in which they fell, and their HP at the end, summed over all fights.
    pub falls: Vec<u32>,
    pub hp_left: Vec<u64>,
    /// Turns in which one who stood made no attack.
    pub idle_turns: u64,
    pub attacks: u64,
    /// How many attacks brought up each of `About::specials`.
    pub specials: Vec<u64>,
}

impl Tally {
    pub(super) fn new(fighters: usize, stalemate: bool) -> Self {
        Tally { stalemate, falls: vec![0; fighters], hp_left: vec![0; fighters], ..Tally::default() }
    }

    /// Counts a fight that has ended so. Each fighter who stood at its start comes with their place in the tally.
    #[inline]
    pub(super) fn count(&mut self, position: &Position, fighters: impl Iterator<Item = (usize, Who)>) {
        let (outcome, round) = (position.outcome(), position.round.max(1) as usize);
        self.runs += 1;
        for (id, who) in fighters {
            let hp = position.fighters[who].vitals.hp();
            self.falls[id] += u32::from(hp == 0);
            self.hp_left[id] += hp as u64;
        }
        match outcome {
            Some(Outcome::Won(winner)) => {
                self.wins[winner as usize] += 1;
                if self.lengths.len() < round {
                    self.lengths.resize(round, 0);
                }
                self.lengths[round - 1] += 1;
            }
            Some(Outcome::NobodyStands) => self.draws += 1,
            None => {}
        }
    }

    /// `counts` are of attacks, by the bits of the specials that came up in them.
    pub(super) fn count_specials(&mut self, about: &About, counts: &[u64]) {
        let with = |special: u16| {
            (0..=u16::MAX).zip(counts).filter(|(bits, _)| bits & special != 0).map(|(_, count)| count).sum()
        };
        self.attacks = counts.iter().sum();
        self.specials = about.specials.iter().map(|(special, _)| with(special.bits())).collect();
    }

    pub(crate) fn merge(&mut self, other: &Tally) {
        fn add<T: Copy + Default + std::ops::AddAssign>(totals: &mut Vec<T>, more: &[T]) {
            totals.resize(totals.len().max(more.len()), T::default());
            totals.iter_mut().zip(more).for_each(|(total, more)| *total += *more);
        }
        self.runs += other.runs;
        self.stalemate |= other.stalemate;
        self.wins = [0, 1].map(|side| self.wins[side] + other.wins[side]);
        self.draws += other.draws;
        self.idle_turns += other.idle_turns;
        self.attacks += other.attacks;
        add(&mut self.lengths, &other.lengths);
        add(&mut self.falls, &other.falls);
        add(&mut self.hp_left, &other.hp_left);
        add(&mut self.specials, &other.specials);
    }

    pub(crate) fn unfinished(&self) -> u32 {
        self.runs - self.wins[0] - self.wins[1]
    }

    pub(crate) fn per_run(&self, count: impl Into<u64>) -> f64 {
        count.into() as f64 / f64::from(self.runs.max(1))
    }

    /// The chance of ending in round 1, 2, 3…
    pub(crate) fn length_chances(&self) -> Vec<f64> {
        self.lengths.iter().map(|&count| self.per_run(count)).collect()
    }

    pub(crate) fn win_rate(&self) -> f64 {
        self.per_run(self.wins[0])
    }

    /// Wilson's 95% interval for the heroes' chance of winning, which stays sound near 0 and 1.
    pub(crate) fn interval(&self) -> (f64, f64) {
        let (rate, runs, z) = (self.win_rate(), f64::from(self.runs.max(1)), ERRORS_IN_A_MARGIN);
        let centre = rate + z * z / (2.0 * runs);
        let spread = z * (rate * (1.0 - rate) / runs + z * z / (4.0 * runs * runs)).sqrt();
        let scale = 1.0 + z * z / runs;
        (((centre - spread) / scale).max(0.0), ((centre + spread) / scale).min(1.0))
    }

    /// The mean length in rounds of the fights that ended.
    pub(crate) fn mean_rounds(&self) -> Option<f64> {
        mean_rounds(&self.length_chances())
    }
}

/// `lengths` are the chances of ending in round 1, 2, 3…
pub(crate) fn mean_rounds(lengths: &[f64]) -> Option<f64> {
    let ended: f64 = lengths.iter().sum();
    let rounds: f64 = lengths.iter().zip(1u32..).map(|(chance, round)| chance * f64::from(round)).sum();
    (ended > 0.0).then(|| rounds / ended)
}
