use std::hash::Hash;
use std::hint::select_unpredictable;

use super::{Distribution, Random};

/// Draws from a distribution with 32 random bits and no search (Walker's alias method). The low bits pick the
/// column, so each column's split is true to 2⁻³² of the whole.
pub(crate) struct AliasTable<T> {
    /// A power of two of them. They are apart from the outcomes,
    /// so that the part which every draw reads stays in the fastest cache.
    columns: Vec<Column>,
    outcomes: Vec<T>,
}

/// Gives the outcome at its own place where 32 random bits fall below `threshold`, and otherwise the one at `alias`.
struct Column {
    threshold: u32,
    alias: u32,
}

impl<T: Copy + Hash + Eq> AliasTable<T> {
    pub(crate) fn new(distribution: &Distribution<T>) -> Self {
        let count = distribution.len().next_power_of_two();
        let (outcomes, mut heights): (_, Vec<f64>) =
            distribution.iter().map(|(outcome, chance)| (outcome, chance * count as f64)).unzip();
        heights.resize(count, 0.0);
        let last = distribution.len() as u32 - 1;
        let mut columns: Vec<_> =
            (0..count as u32).map(|place| Column { threshold: 0, alias: place.min(last) }).collect();
        let (mut short, mut tall): (Vec<_>, Vec<_>) = (0..count).partition(|&index| heights[index] < 1.0);
        while let (Some(filled), Some(donor)) = (short.pop(), tall.pop()) {
            columns[filled] = Column { threshold: (heights[filled] * 2f64.powi(32)) as u32, alias: donor as u32 };
            heights[donor] -= 1.0 - heights[filled];
            if heights[donor] < 1.0 { short.push(donor) } else { tall.push(donor) }
        }
        AliasTable { columns, outcomes }
    }

    #[inline]
    pub(crate) fn draw(&self, random: &mut Random) -> &T {
        let bits = random.bits();
        let place = bits & (self.columns.len() as u32).wrapping_sub(1);
        let Column { threshold, alias } = self.columns[place as usize];
        // No processor can predict this choice, so it must not become a branch.
        &self.outcomes[select_unpredictable(bits < threshold, place, alias) as usize]
    }
}
