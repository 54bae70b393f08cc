use std::cmp::Ordering;
use std::num::NonZeroU64;

use serde::{Deserialize, Serialize};

/// It places a fighter in the order of turns, the highest first.
pub(crate) type Initiative = Fraction;

/// What a section about one fighter comes to. It need not be in its lowest terms.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Fraction(i64, NonZeroU64);

impl Fraction {
    #[inline(always)]
    pub(crate) fn whole(number: i64) -> Self {
        Fraction(number, NonZeroU64::MIN)
    }

    /// The number itself, if it is known to be whole.
    #[inline(always)]
    pub(crate) fn as_whole(self) -> Option<i64> {
        (self.1 == NonZeroU64::MIN).then_some(self.0)
    }

    #[inline(always)]
    pub(crate) fn is_yes(self) -> bool {
        self.0 != 0
    }

    pub(crate) fn floor(self) -> i64 {
        self.0.div_euclid(self.1.get() as i64)
    }

    /// The denominator is above 0.
    #[inline]
    pub(crate) fn new(numerator: i64, denominator: i64) -> Self {
        Fraction(numerator, NonZeroU64::new(denominator.unsigned_abs()).unwrap_or(NonZeroU64::MIN))
    }
}

impl Default for Fraction {
    fn default() -> Self {
        Fraction::new(0, 1)
    }
}

impl Ord for Fraction {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if self.1 == other.1 {
            return self.0.cmp(&other.0);
        }
        (i128::from(self.0) * i128::from(other.1.get())).cmp(&(i128::from(other.0) * i128::from(self.1.get())))
    }
}

impl PartialOrd for Fraction {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Fraction {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Fraction {}
