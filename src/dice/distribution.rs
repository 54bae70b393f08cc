use std::hash::Hash;

use indexmap::IndexMap;
use indexmap::map::Entry;
use rustc_hash::FxBuildHasher;

/// Outcomes and their chances, in the order first seen, so that sums come out the same on every platform.
#[derive(Clone, Debug)]
pub(crate) struct Distribution<T>(IndexMap<T, f64, FxBuildHasher>);

impl<T> Default for Distribution<T> {
    fn default() -> Self {
        Distribution(IndexMap::default())
    }
}

impl<T: Hash + Eq> Distribution<T> {
    #[inline]
    pub(crate) fn add(&mut self, outcome: T, chance: f64) {
        match self.0.entry(outcome) {
            Entry::Occupied(known) => *known.into_mut() += chance,
            Entry::Vacant(new) => {
                new.insert(chance);
            }
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (T, f64)> + '_
    where
        T: Clone,
    {
        self.0.iter().map(|(outcome, &chance)| (outcome.clone(), chance))
    }

    pub(crate) fn outcomes(&self) -> impl Iterator<Item = (&T, f64)> {
        self.0.iter().map(|(outcome, &chance)| (outcome, chance))
    }

    pub(crate) fn into_outcomes(self) -> Vec<(T, f64)> {
        self.0.into_iter().collect()
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn chance(&self, event: impl Fn(T) -> bool) -> f64
    where
        T: Clone,
    {
        let (yes, no) =
            self.iter().fold(
                (0.0, 0.0),
                |(yes, no), (outcome, chance)| {
                    if event(outcome) { (yes + chance, no) } else { (yes, no + chance) }
                },
            );
        share(yes, no)
    }
}

/// `yes` as a share of the whole. It is exactly 1 when `no` is 0 and only then, whatever rounding did to the sums.
pub(crate) fn share(yes: f64, no: f64) -> f64 {
    if no > 0.0 { (yes / (yes + no)).min(1.0 - f64::EPSILON) } else { f64::from(yes > 0.0) }
}
