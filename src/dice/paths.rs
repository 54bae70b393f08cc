use std::any::Any;
use std::hash::Hash;

use super::Distribution;

/// About this many of a rule's operations take as long as one path.
const LABOUR_IN_A_PATH: u32 = 8;

/// Exact work ran past its budget, so the answer must be estimated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OverBudget;

/// The source that gives every face in turn: a rule is run once for each path through its draws.
pub(crate) struct Paths {
    budget: u64,
    pub(super) counts_specials: bool,
    walk: Walk,
    /// For each die that has been pooled: its sides, and the chance of each sum of 0, 1, 2… of them.
    pools: Vec<(u32, Vec<Vec<f64>>)>,
}

/// How far one enumeration has got.
#[derive(Default)]
struct Walk {
    forks: Vec<Fork>,
    /// By depth, the outcomes of each fork that `Paths::draw` made.
    drawn: Vec<Option<Box<dyn Any>>>,
    depth: usize,
    chance: f64,
}

struct Fork {
    taken: u32,
    branches: u32,
}

impl Walk {
    /// Takes the next branch of the last fork that has one, if any has.
    #[inline(always)]
    fn turn_to_the_next_path(&mut self) -> bool {
        while let Some(fork) = self.forks.last_mut() {
            fork.taken += 1;
            if fork.taken < fork.branches {
                return true;
            }
            self.forks.pop();
        }
        false
    }
}

impl Paths {
    pub(crate) fn with_budget(paths: u64) -> Self {
        Paths { budget: paths, counts_specials: false, walk: Walk::default(), pools: Vec::new() }
    }

    pub(crate) fn counting_specials(self) -> Self {
        Paths { counts_specials: true, ..self }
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

    /// Does `work`, which may enumerate for itself, part-way along a path.
    pub(crate) fn aside<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let walk = std::mem::take(&mut self.walk);
        let result = work(self);
        self.walk = walk;
        result
    }

    /// Visits the result and chance of every path through `rule`, which must depend on its draws alone. The first path
    /// that fails ends it, but running out of budget comes before whatever that made the rule say.
    #[inline]
    pub(crate) fn each<T, E: From<OverBudget>>(
        &mut self,
        mut rule: impl FnMut(&mut Self) -> Result<T, E>,
        mut visit: impl FnMut(T, f64),
    ) -> Result<(), E> {
        self.walk.forks.clear();
        let mut total = 0.0;
        loop {
            (self.walk.depth, self.walk.chance) = (0, 1.0);
            let result = rule(self);
            self.spend(1)?;
            visit(result?, self.walk.chance);
            total += self.walk.chance;
            if !self.walk.turn_to_the_next_path() {
                break;
            }
        }
        debug_assert!((total - 1.0).abs() < 1e-9, "the paths' chances sum to {total}");
        Ok(())
    }

    /// Every result of `rule` with its chance.
    #[inline]
    pub(crate) fn distribution<T: Hash + Eq, E: From<OverBudget>>(
        &mut self,
        rule: impl FnMut(&mut Self) -> Result<T, E>,
    ) -> Result<Distribution<T>, E> {
        // Neighbouring paths often end alike, and summing such a run first saves a look-up for each.
        let mut results = Distribution::default();
        let mut run = None;
        self.each(rule, |result, chance| match &mut run {
            Some((repeated, sum)) if *repeated == result => *sum += chance,
            run => {
                if let Some((ended, sum)) = run.replace((result, chance)) {
                    results.add(ended, sum);
                }
            }
        })?;
        if let Some((last, sum)) = run {
            results.add(last, sum);
        }
        Ok(results)
    }

    /// Takes each of some outcomes in turn, with its chance. There must be at least one.
    #[inline]
    pub(crate) fn pick<'a, T>(&mut self, outcomes: &'a [(T, f64)]) -> &'a T {
        let (outcome, chance) = &outcomes[self.branch(outcomes.len() as u32) as usize];
        self.walk.chance *= chance;
        outcome
    }

    /// As `pick`, among outcomes that are worked out once for all the paths through this fork. If they are over budget,
    /// so is the enumeration.
    pub(crate) fn draw<T: Clone + 'static>(
        &mut self,
        outcomes: impl FnOnce(&mut Self) -> Result<Vec<(T, f64)>, OverBudget>,
    ) -> Result<T, OverBudget> {
        let depth = self.walk.depth;
        if depth == self.walk.forks.len() {
            let found = self.aside(outcomes).map_err(|OverBudget| self.give_up())?;
            self.walk.drawn.resize_with(depth, || None);
            self.walk.drawn.push(Some(Box::new(found)));
        }
        let Some(kept) = self.walk.drawn.get_mut(depth).and_then(Option::take) else { return Err(self.give_up()) };
        let Some(found) = kept.downcast_ref::<Vec<(T, f64)>>().filter(|found| !found.is_empty()) else {
            return Err(self.give_up());
        };
        let outcome = self.pick(found).clone();
        self.walk.drawn[depth] = Some(kept);
        Ok(outcome)
    }

    /// Counts a rule's operations against the budget. The path's end finds out if that has run out.
    pub(super) fn spend_labour(&mut self, work: u32) {
        self.budget = self.budget.saturating_sub((work / LABOUR_IN_A_PATH).into());
    }

    /// Gives the branch that was just taken its chance.
    #[inline(always)]
    pub(super) fn weigh(&mut self, chance: f64) {
        self.walk.chance *= chance;
    }

    pub(super) fn give_up(&mut self) -> OverBudget {
        self.budget = 0;
        OverBudget
    }

    #[inline(always)]
    pub(super) fn branch(&mut self, branches: u32) -> u32 {
        let taken = self.walk.forks.get(self.walk.depth).map(|fork| fork.taken);
        self.walk.depth += 1;
        taken.unwrap_or_else(|| self.fork(branches))
    }

    #[cold]
    fn fork(&mut self, branches: u32) -> u32 {
        self.walk.forks.push_mut(Fork { taken: 0, branches }).taken
    }

    pub(super) fn pool_chances(&mut self, sides: u32, count: usize) -> &[f64] {
        let place = self.pools.iter().position(|(known, _)| *known == sides).unwrap_or_else(|| {
            self.pools.push((sides, vec![vec![1.0]]));
            self.pools.len() - 1
        });
        let pools = &mut self.pools[place].1;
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
