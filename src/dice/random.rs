use std::fmt;
use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::Die;

/// Making this many half-words together keeps the generator's state out of simulation's inner loop.
const STOCK: usize = 32;

/// Gives a face for a die's lowest and highest.
pub(crate) type LoadedDice = Arc<dyn Fn(i32, i32) -> i32 + Send + Sync>;

/// Seeded dice. The generator is named so that a seed means the same on every platform and release of `rand`.
#[derive(Clone)]
pub(crate) struct Random {
    generator: Xoshiro256PlusPlus,
    /// Half-words, of which the first `stocked` are still to give.
    stock: [u32; STOCK],
    stocked: usize,
    pub(super) labour: u64,
    /// Says how every die falls, in place of the generator.
    loaded: Option<LoadedDice>,
}

impl Random {
    pub(crate) fn seeded(seed: u64) -> Self {
        let generator = Xoshiro256PlusPlus::seed_from_u64(seed);
        Random { generator, stock: [0; STOCK], stocked: 0, labour: 0, loaded: None }
    }

    /// Dice whose faces are given, so that two ways of playing a fight can be held to the same ones.
    pub(crate) fn loaded(faces: LoadedDice) -> Self {
        Random { loaded: Some(faces), ..Random::seeded(0) }
    }

    /// Dice for one run of many, so that the result does not depend on how the runs are shared out.
    pub(crate) fn for_run(seed: u32, run: u32) -> Self {
        Self::seeded(u64::from(seed) << 32 | u64::from(run))
    }

    /// Becomes what `for_run` gives, without clearing its stock.
    #[inline]
    pub(crate) fn reseed_for_run(&mut self, seed: u32, run: u32) {
        (self.generator, self.stocked, self.labour) = (Random::for_run(seed, run).generator, 0, 0);
    }

    /// As `for_run`, but loaded as these are.
    pub(crate) fn apart(&self, seed: u32, run: u32) -> Self {
        Random { loaded: self.loaded.clone(), ..Random::for_run(seed, run) }
    }

    #[inline]
    pub(crate) fn word(&mut self) -> u64 {
        self.generator.next_u64()
    }

    /// Half a word, which is all that one draw needs.
    #[inline(always)]
    pub(super) fn bits(&mut self) -> u32 {
        if self.stocked == 0 {
            self.restock();
        }
        self.stocked -= 1;
        self.stock[self.stocked % STOCK]
    }

    #[inline(never)]
    fn restock(&mut self) {
        // A copy stays in registers.
        let mut generator = self.generator.clone();
        for pair in self.stock.as_chunks_mut().0 {
            let word = generator.next_u64();
            *pair = [word as u32, (word >> 32) as u32];
        }
        self.generator = generator;
        self.stocked = STOCK;
    }

    /// A whole number from 0 up to, but not including, `count`.
    #[inline]
    pub(crate) fn below(&mut self, count: u32) -> u32 {
        scale(self.word() as u32, count)
    }

    /// A die at the table. A fight's link is worked out again from these, so what a seed gives here never changes.
    pub(crate) fn between(&mut self, low: i32, high: i32) -> i32 {
        match &self.loaded {
            Some(faces) => faces(low, high),
            None => low + self.below((high - low + 1) as u32) as i32,
        }
    }

    /// The sum of several dice at the table.
    pub(crate) fn total(&mut self, die: Die, count: i32) -> i32 {
        (0..count).map(|_| self.between(die.low, die.high)).sum()
    }

    /// A die in a simulation, which takes half as much of the generator as `between`.
    #[inline(always)]
    pub(crate) fn face(&mut self, low: i32, high: i32) -> i32 {
        // Loaded dice never stock up, so asking whether they are loaded costs nothing here.
        if self.stocked == 0 {
            return self.first_face(low, high);
        }
        low + scale(self.bits(), (high - low + 1) as u32) as i32
    }

    #[cold]
    #[inline(never)]
    fn first_face(&mut self, low: i32, high: i32) -> i32 {
        match &self.loaded {
            Some(faces) => faces(low, high),
            None => low + scale(self.bits(), (high - low + 1) as u32) as i32,
        }
    }

    /// The dice rolled in pools, and other work whose cost has no small bound.
    pub(crate) fn labour_done(&self) -> u64 {
        self.labour
    }
}

impl fmt::Debug for Random {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.generator.fmt(formatter)
    }
}

/// Maps 32 random bits onto `0..count`. No face of a d1000 is off by more than one part in four million.
#[inline(always)]
fn scale(bits: u32, count: u32) -> u32 {
    ((u64::from(bits) * u64::from(count)) >> 32) as u32
}
