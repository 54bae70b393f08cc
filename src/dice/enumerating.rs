//! `Paths` as an umpire: each die is a fork, with a branch for each face or group of faces.

use super::{Die, Listener, Paths, Source, Umpire};

/// Past this many dice, a pool's least likely sums are too small for an `f64`.
const LARGEST_POOL: i32 = 250;
/// The most additions spent on the chances of one pool's sums.
const MOST_POOL_WORK: f64 = 2e7;

impl Source for Paths {
    #[inline]
    fn roll(&mut self, die: Die) -> i32 {
        // The reciprocal of a known die is worked out by the compiler, and a division would be a third of a path's time.
        self.weigh(f64::from(die.sides()).recip());
        die.low + self.branch(die.sides()) as i32
    }

    #[inline(always)]
    fn contest(&mut self, first: Die, second: Die) -> (i32, i32) {
        let differences = first.sides() + second.sides() - 1;
        let taken = self.branch(differences);
        let ways = (taken + 1).min(differences - taken).min(first.sides()).min(second.sides());
        self.weigh(f64::from(ways) * (f64::from(first.sides()) * f64::from(second.sides())).recip());
        let difference = first.low - second.high + taken as i32;
        let face = first.low.max(second.low + difference);
        (face, face - difference)
    }

    fn check(&mut self, die: Die, threshold: i32) -> i32 {
        if threshold <= die.low || threshold > die.high {
            return die.low;
        }
        let failing = f64::from(threshold - die.low) / f64::from(die.sides());
        let (face, chance) = if self.branch(2) == 0 { (die.low, failing) } else { (die.high, 1.0 - failing) };
        self.weigh(chance);
        face
    }

    fn pool(&mut self, die: Die, count: i32) -> i32 {
        let sums = f64::from(count) * f64::from(die.sides());
        if count > LARGEST_POOL || sums * (sums - f64::from(die.sides())) / 2.0 > MOST_POOL_WORK {
            self.give_up();
            return count * die.low;
        }
        let taken = self.branch(count as u32 * (die.sides() - 1) + 1);
        let chance = self.pool_chances(die.sides(), count as usize)[taken as usize];
        self.weigh(chance);
        count * die.low + taken as i32
    }

    fn labour(&mut self, work: u32) {
        self.spend_labour(work);
    }

    fn paths(&mut self, _stage: &str) -> Option<&mut Paths> {
        Some(self)
    }
}

impl Listener for Paths {
    fn counts_specials(&self) -> bool {
        self.counts_specials
    }
}

impl Umpire for Paths {}
