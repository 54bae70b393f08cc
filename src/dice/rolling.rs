//! `Random` as an umpire: it rolls every die, and nobody is asked anything.

use super::{Die, Listener, Random, Source, Umpire};

impl Source for Random {
    #[inline(always)]
    fn roll(&mut self, die: Die) -> i32 {
        self.face(die.low, die.high)
    }

    #[inline]
    fn pool(&mut self, die: Die, count: i32) -> i32 {
        self.labour += count as u64;
        (0..count).map(|_| self.face(die.low, die.high)).sum()
    }

    #[inline(always)]
    fn labour(&mut self, work: u32) {
        self.labour += u64::from(work);
    }
}

impl Listener for Random {
    #[inline(always)]
    fn counts_specials(&self) -> bool {
        true
    }
}

impl Umpire for Random {
    #[inline(always)]
    fn unattended(&mut self) -> Option<&mut Random> {
        Some(self)
    }
}
