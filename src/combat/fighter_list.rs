use std::ops::Deref;

use super::Who;

/// Some of a fight's fighters, in order.
///
/// Whether a fighter belongs in a list is mostly down to the dice, so a processor would often guess a branch on it wrong.
/// This list writes each one whether or not they belong, and only counts those who do.
#[derive(Clone, Default)]
pub(super) struct FighterList {
    room: Vec<Who>,
    length: usize,
}

impl FighterList {
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.length = 0;
    }

    #[inline(always)]
    pub(super) fn push_if(&mut self, who: Who, belongs: bool) {
        match self.room.get_mut(self.length) {
            Some(place) => *place = who,
            None => self.grow(who),
        }
        self.length += usize::from(belongs);
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, who: Who) {
        self.room.push(who);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, who: Who) {
        self.push_if(who, true);
    }

    #[inline(always)]
    pub(super) fn set(&mut self, fighters: &[Who]) {
        FighterList::share_out([self], fighters, |_| [true]);
    }

    /// Makes each of some lists those of the fighters who belong in it.
    #[inline(always)]
    pub(super) fn share_out<const COUNT: usize>(
        mut lists: [&mut FighterList; COUNT],
        fighters: &[Who],
        belongs: impl Fn(Who) -> [bool; COUNT],
    ) {
        for list in &mut lists {
            while list.room.len() < fighters.len() {
                list.grow(0);
            }
        }
        let mut lengths = [0; COUNT];
        let rooms = lists.each_mut().map(|list| &mut list.room[..]);
        for &who in fighters {
            let belongs = belongs(who);
            for nth in 0..COUNT {
                rooms[nth][lengths[nth]] = who;
                lengths[nth] += usize::from(belongs[nth]);
            }
        }
        for (list, length) in lists.into_iter().zip(lengths) {
            list.length = length;
        }
    }

    #[inline(always)]
    pub(super) fn retain(&mut self, mut belongs: impl FnMut(Who) -> bool) {
        for nth in 0..std::mem::take(&mut self.length) {
            let who = self.room[nth];
            self.push_if(who, belongs(who));
        }
    }
}

impl Deref for FighterList {
    type Target = [Who];

    #[inline(always)]
    fn deref(&self) -> &[Who] {
        &self.room[..self.length]
    }
}

impl PartialEq for FighterList {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}
