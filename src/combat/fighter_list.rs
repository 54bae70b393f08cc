use std::ops::Deref;

use super::Who;
use crate::schema::limits;

/// A place for every length that a byte can have, so that no use of the list needs a check of its bounds.
const ROOM: usize = 1 << u8::BITS;
const _: () = assert!(limits::FIGHTERS < ROOM);

/// Some of the fighters who take turns in one fight, in order.
///
/// Whether a fighter belongs in a list is mostly down to the dice, so a processor would often guess a branch on it wrong.
/// This list writes each one whether or not they belong, and only counts those who do.
#[derive(Clone)]
pub(super) struct FighterList {
    room: [Who; ROOM],
    length: u8,
}

impl Default for FighterList {
    fn default() -> Self {
        FighterList { room: [0; ROOM], length: 0 }
    }
}

impl FighterList {
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.length = 0;
    }

    /// The cast of several fights may be too many for it, but each fight lists its own before it begins.
    #[inline(always)]
    pub(super) fn push_if(&mut self, who: Who, belongs: bool) {
        self.room[usize::from(self.length)] = who;
        self.length = self.length.wrapping_add(belongs.into());
    }

    #[inline(always)]
    pub(super) fn push(&mut self, who: Who) {
        self.push_if(who, true);
    }

    /// In WebAssembly, copying a slice is a slow call into the browser, and these are short.
    #[inline(always)]
    pub(super) fn set(&mut self, fighters: &[Who]) {
        FighterList::share_out([self], fighters, |_| [true]);
    }

    /// Makes each of some lists those of the fighters who belong in it.
    #[inline(always)]
    pub(super) fn share_out<const COUNT: usize>(
        lists: [&mut FighterList; COUNT],
        fighters: &[Who],
        belongs: impl Fn(Who) -> [bool; COUNT],
    ) {
        let mut lengths = [0u8; COUNT];
        for &who in fighters {
            let belongs = belongs(who);
            for nth in 0..COUNT {
                lists[nth].room[usize::from(lengths[nth])] = who;
                lengths[nth] = lengths[nth].wrapping_add(belongs[nth].into());
            }
        }
        for (list, length) in lists.into_iter().zip(lengths) {
            list.length = length;
        }
    }

    #[inline(always)]
    pub(super) fn retain(&mut self, mut belongs: impl FnMut(Who) -> bool) {
        for nth in 0..std::mem::take(&mut self.length) {
            let who = self.room[usize::from(nth)];
            self.push_if(who, belongs(who));
        }
    }
}

impl Deref for FighterList {
    type Target = [Who];

    #[inline(always)]
    fn deref(&self) -> &[Who] {
        &self.room[..self.length.into()]
    }
}

impl PartialEq for FighterList {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}
