use std::hash::Hash;
use std::hint::select_unpredictable;

use super::{Distribution, Random};

/// Draws from a distribution with 32 random bits and no search (Walker's alias method). The low bits pick the
/// column, so each column's split is true to 2⁻³² of the whole.
pub(crate) struct AliasTable<T> {
    /// The number of columns is a power of two. Random bits below a column's value give its own outcome, and any others
    /// give its alias, whose place is in the value's low bits. A small table stays in the fastest cache.
    columns: Vec<u32>,
    outcomes: Vec<T>,
}

impl<T: Copy + Hash + Eq> AliasTable<T> {
    pub(crate) fn new(distribution: &Distribution<T>) -> Self {
        let count = distribution.len().next_power_of_two();
        let (outcomes, mut heights): (_, Vec<f64>) =
            distribution.iter().map(|(outcome, chance)| (outcome, chance * count as f64)).unzip();
        heights.resize(count, 0.0);
        let last = distribution.len() as u32 - 1;
        let mut columns: Vec<u32> = (0..count as u32).map(|place| place.min(last)).collect();
        let (mut short, mut tall): (Vec<_>, Vec<_>) = (0..count).partition(|&index| heights[index] < 1.0);
        while let (Some(filled), Some(donor)) = (short.pop(), tall.pop()) {
            columns[filled] = (heights[filled] * 2f64.powi(32)) as u32 & !(count as u32 - 1) | donor as u32;
            heights[donor] -= 1.0 - heights[filled];
            if heights[donor] < 1.0 { short.push(donor) } else { tall.push(donor) }
        }
        AliasTable { columns, outcomes }
    }

    #[inline]
    pub(crate) fn draw(&self, random: &mut Random) -> &T {
        self.at(random.bits())
    }

    #[inline]
    pub(super) fn at(&self, bits: u32) -> &T {
        let low_bits = (self.columns.len() as u32).wrapping_sub(1);
        let place = bits & low_bits;
        let column = self.columns[(bits & low_bits) as usize];
        // No processor can predict this choice, so it must not become a branch.
        &self.outcomes[select_unpredictable((bits | low_bits) < column, place, column & low_bits) as usize]
    }
}
