//! Stable sorts that share one routine. The standard library's compile to some 5 KB at every call, so they are kept for
//! where speed matters.

use std::cmp::Ordering;

pub(crate) fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let swaps = swaps(items.len(), &|one, other| compare(&items[one], &items[other]));
    for (place, other) in swaps.into_iter().enumerate() {
        items.swap(place, other);
    }
}

pub(crate) fn sort_by_key<T, Key: Ord>(items: &mut [T], key: impl Fn(&T) -> Key) {
    sort_by(items, |one, other| key(one).cmp(&key(other)));
}

/// For each place in turn, the place to swap it with.
#[inline(never)]
fn swaps(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..length).collect();
    sources.sort_unstable_by(|&one, &other| compare(one, other).then(one.cmp(&other)));
    for place in 0..length {
        // An item that started in an earlier place has since been swapped out of it.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

/// The items in their order, but with those that are `last` after the rest.
pub(crate) fn with_last<T>(items: impl IntoIterator<Item = T>, last: impl FnMut(&T) -> bool) -> Vec<T> {
    let (late, mut early): (Vec<T>, Vec<T>) = items.into_iter().partition(last);
    early.extend(late);
    early
}

#[test]
fn it_sorts_as_the_standard_library_does() {
    for length in 0..100 {
        let mut items: Vec<u32> = (0..length).map(|place| (place + length) * 37 % 101).collect();
        let mut expected = items.clone();
        expected.sort_by_key(|item| item % 8);
        sort_by_key(&mut items, |item| item % 8);
        assert_eq!(items, expected);
    }
}
