//! Sorts a few numbers with no branch on them. An order of turns is mostly down to the dice, so an ordinary sort would have
//! the processor guess wrong at every other step.

/// The least first.
#[inline(always)]
pub(super) fn sort_eight(keys: &mut [i32; 8]) {
    // No fewer pairs sort every eight numbers. In one long list, they would keep the numbers in memory.
    put_pairs_in_order(keys, [[0, 2], [1, 3], [4, 6], [5, 7]]);
    put_pairs_in_order(keys, [[0, 4], [1, 5], [2, 6], [3, 7]]);
    put_pairs_in_order(keys, [[0, 1], [2, 3], [4, 5], [6, 7]]);
    put_pairs_in_order(keys, [[2, 4], [3, 5]]);
    put_pairs_in_order(keys, [[1, 4], [3, 6]]);
    put_pairs_in_order(keys, [[1, 2], [3, 4], [5, 6]]);
}

/// The least first.
#[inline(always)]
pub(super) fn sort_sixteen(keys: &mut [i32; 16]) {
    for _ in 0..8 {
        (0..8).for_each(|pair| put_in_order(keys, 2 * pair, 2 * pair + 1));
        (0..7).for_each(|pair| put_in_order(keys, 2 * pair + 1, 2 * pair + 2));
    }
}

#[inline(always)]
fn put_pairs_in_order<const COUNT: usize>(keys: &mut [i32], pairs: [[usize; 2]; COUNT]) {
    for [first, second] in pairs {
        put_in_order(keys, first, second);
    }
}

#[inline(always)]
fn put_in_order(keys: &mut [i32], first: usize, second: usize) {
    (keys[first], keys[second]) = (keys[first].min(keys[second]), keys[first].max(keys[second]));
}

#[test]
fn every_row_of_noughts_and_ones_is_sorted_and_so_every_row_is() {
    for bits in 0..1 << 16 {
        let mut eight = std::array::from_fn(|place| bits >> place & 1);
        let mut sixteen = std::array::from_fn(|place| bits >> place & 1);
        sort_eight(&mut eight);
        sort_sixteen(&mut sixteen);
        assert!(eight.is_sorted() && sixteen.is_sorted(), "{bits:b}");
    }
}
