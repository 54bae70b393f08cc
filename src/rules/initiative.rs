use std::cmp::Ordering;
use std::num::NonZeroU64;

use serde::{Deserialize, Serialize};

/// A fraction that places a fighter in the order of turns, the highest first.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Initiative(i64, NonZeroU64);

impl Initiative {
    /// The denominator is above 0.
    pub(crate) fn new(numerator: i64, denominator: i64) -> Self {
        Initiative(numerator, NonZeroU64::new(denominator.unsigned_abs()).unwrap_or(NonZeroU64::MIN))
    }
}

impl Default for Initiative {
    fn default() -> Self {
        Initiative::new(0, 1)
    }
}

impl Ord for Initiative {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if self.1 == other.1 {
            return self.0.cmp(&other.0);
        }
        (i128::from(self.0) * i128::from(other.1.get())).cmp(&(i128::from(other.0) * i128::from(self.1.get())))
    }
}

impl PartialOrd for Initiative {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Initiative {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Initiative {}
