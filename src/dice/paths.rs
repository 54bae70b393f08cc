use std::hash::Hash;

use super::{Die, Distribution, Source};

/// Past this many dice, a pool's least likely sums are too small for an `f64`.
const LARGEST_POOL: i32 = 250;

/// Exact work ran past its budget, so the answer must be estimated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OverBudget;

/// The source that gives every face in turn: a rule is run once for each path through its draws.
pub(crate) struct Paths {
    budget: u64,
    forks: Vec<Fork>,
    depth: usize,
    chance: f64,
    /// For the die last pooled: its sides, and the chance of each sum of 0, 1, 2… of them.
    pools: (u32, Vec<Vec<f64>>),
}

struct Fork {
    taken: u32,
    branches: u32,
}

impl Paths {
    pub(crate) fn with_budget(paths: u64) -> Self {
        Paths { budget: paths, forks: Vec::new(), depth: 0, chance: 1.0, pools: (0, Vec::new()) }
    }

    /// Counts work other than paths against the same budget.
    #[inline]
    pub(crate) fn spend(&mut self, work: u64) -> Result<(), OverBudget> {
        self.budget = self.budget.checked_sub(work).ok_or(OverBudget)?;
        Ok(())
    }

    /// Lets `work` use at most `most` of the budget.
    pub(crate) fn capped<T>(&mut self, most: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let held_back = self.budget.saturating_sub(most);
        self.budget -= held_back;
        let result = work(self);
        self.budget += held_back;
        result
    }

    /// Visits the result and chance of every path through `rule`, which must depend on its draws alone.
    #[inline]
    pub(crate) fn each<T>(
        &mut self,
        mut rule: impl FnMut(&mut Self) -> T,
        mut visit: impl FnMut(T, f64),
    ) -> Result<(), OverBudget> {
        self.forks.clear();
        loop {
            (self.depth, self.chance) = (0, 1.0);
            let result = rule(self);
            self.spend(1)?;
            visit(result, self.chance);
            while self.forks.pop_if(|fork| fork.taken + 1 == fork.branches).is_some() {}
            match self.forks.last_mut() {
                Some(fork) => fork.taken += 1,
                None => return Ok(()),
            }
        }
    }

    /// Every result of `rule` with its chance.
    #[inline]
    pub(crate) fn distribution<T: Copy + Hash + Eq>(
        &mut self,
        rule: impl FnMut(&mut Self) -> T,
    ) -> Result<Distribution<T>, OverBudget> {
        // Neighbouring paths often end alike, and summing such a run first saves a look-up for each.
        let (mut results, mut run) = (Distribution::default(), None);
        self.each(rule, |result, chance| match &mut run {
            Some((repeated, sum)) if *repeated == result => *sum += chance,
            run => _ = run.replace((result, chance)).inspect(|&(ended, sum)| results.add(ended, sum)),
        })?;
        run.inspect(|&(last, sum)| results.add(last, sum));
        Ok(results)
    }

    #[inline(always)]
    fn branch(&mut self, branches: u32) -> u32 {
        let taken = self.forks.get(self.depth).map(|fork| fork.taken);
        self.depth += 1;
        taken.unwrap_or_else(|| self.fork(branches))
    }

    #[cold]
    fn fork(&mut self, branches: u32) -> u32 {
        self.forks.push_mut(Fork { taken: 0, branches }).taken
    }

    fn pool_chances(&mut self, sides: u32, count: usize) -> &[f64] {
        if self.pools.0 != sides {
            self.pools = (sides, vec![vec![1.0]]);
        }
        let pools = &mut self.pools.1;
        while pools.len() <= count {
            let fewer = &pools[pools.len() - 1];
            let mut sums = vec![0.0; fewer.len() + sides as usize - 1];
            for (sum, chance) in fewer.iter().enumerate() {
                sums[sum..sum + sides as usize].iter_mut().for_each(|total| *total += chance / f64::from(sides));
            }
            pools.push(sums);
        }
        &pools[count]
    }
}

impl<Step> Source<Step> for Paths {
    #[inline]
    fn roll(&mut self, die: Die) -> i32 {
        // The reciprocal of a known die is worked out by the compiler, and a division would be a third of a path's time.
        self.chance *= f64::from(die.sides()).recip();
        die.low + self.branch(die.sides()) as i32
    }

    #[inline(always)]
    fn contest(&mut self, first: Die, second: Die) -> (i32, i32) {
        let differences = first.sides() + second.sides() - 1;
        let taken = self.branch(differences);
        let ways = (taken + 1).min(differences - taken).min(first.sides()).min(second.sides());
        self.chance *= f64::from(ways) * f64::from(first.sides() * second.sides()).recip();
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
        self.chance *= chance;
        face
    }

    fn pool(&mut self, die: Die, count: i32) -> i32 {
        if count > LARGEST_POOL {
            self.budget = 0;
            return count * die.low;
        }
        let taken = self.branch(count as u32 * (die.sides() - 1) + 1);
        self.chance *= self.pool_chances(die.sides(), count as usize)[taken as usize];
        count * die.low + taken as i32
    }
}
