//! Matching entries that come with no ids, as a spreadsheet's do, to those that a list has.

/// For each new entry, the old one that it is, by the first of `likenesses` that holds.
pub(crate) fn pair_up(old: usize, new: usize, likenesses: &[&dyn Fn(usize, usize) -> bool]) -> Vec<Option<usize>> {
    let mut origins = vec![None; new];
    let mut taken = vec![false; old];
    for is_like in likenesses {
        for (to, origin) in origins.iter_mut().enumerate().filter(|(_, origin)| origin.is_none()) {
            *origin = (0..old).find(|&from| !taken[from] && is_like(from, to));
            if let Some(from) = *origin {
                taken[from] = true;
            }
        }
    }
    origins
}
