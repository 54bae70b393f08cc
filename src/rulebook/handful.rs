//! A dice term once its numbers are known, and the ways in which a formula can read the dice that it keeps.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::limits;
use super::number::Number;
use super::stop::HaltCause;
use crate::dice::Role;

/// A face past this is rolled as its distance from the lowest, because a source's faces have only 32 bits.
const LARGEST_FACE: i64 = 1_000_000_000;

/// Which dice a `kh` or a `kl` keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Keep {
    Highest,
    Lowest,
}

/// What the text alone says about a dice term.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct DiceTerm {
    /// `None` for the attacker's, or in a dice field for the field's owner's.
    pub owner: Option<Role>,
    /// It is `roll(Low, High)`, which always has a face.
    pub is_range: bool,
    pub explodes: bool,
    pub keep: Option<Keep>,
}

/// A term has this many formulas: how many dice, their lowest and highest face, and how many are kept.
pub(super) const TERM_PARTS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Handful {
    pub count: usize,
    pub low: i64,
    pub high: i64,
    pub explodes: bool,
    pub keep: Keep,
    /// No more than `count`.
    pub kept: usize,
}

impl Handful {
    /// `numbers` starts with the values of the term's parts.
    pub(super) fn new(term: DiceTerm, numbers: &[Number]) -> Result<Self, HaltCause> {
        let [count, low, high, kept] = [0, 1, 2, 3].map(|part| numbers[part].floor());
        if count > limits::DICE {
            return Err(HaltCause::TooManyDice);
        }
        if high - low >= limits::FACES {
            return Err(HaltCause::TooManyFaces);
        }
        let count = if high < low && !term.is_range { 0 } else { count.max(0) };
        Ok(Handful {
            count: count as usize,
            low,
            high: high.max(low),
            explodes: term.explodes && high > low,
            keep: term.keep.unwrap_or(Keep::Highest),
            kept: if term.keep.is_some() { kept.clamp(0, count) } else { count } as usize,
        })
    }

    pub(super) fn keeps_all(self) -> bool {
        self.kept == self.count
    }

    /// Whether its value is the sum of some ordinary dice, and fits 32 bits.
    pub(super) fn is_plain(self) -> bool {
        let fits = self.low.abs().max(self.high.abs()) <= LARGEST_FACE / self.count.max(1) as i64;
        self.keeps_all() && !self.explodes && self.high > self.low && fits
    }

    /// Rolls all of its dice into `dice`. `face` is given a die's lowest and highest, and whether the last one exploded.
    #[inline(always)]
    pub(super) fn throw(self, dice: &mut Vec<Thrown>, mut face: impl FnMut(i32, i32, bool) -> i32) {
        let shift = if self.low.abs().max(self.high.abs()) > LARGEST_FACE { self.low - 1 } else { 0 };
        let low = (self.low - shift) as i32;
        let high = (self.high - shift) as i32;
        dice.clear();
        for _ in 0..self.count {
            let mut last = if high > low { face(low, high, false) } else { low };
            let mut explosions = 0;
            while self.explodes && last == high && explosions < limits::EXPLOSIONS {
                last = face(low, high, true);
                explosions += 1;
            }
            dice.push(Thrown::new(self, explosions, i64::from(last) + shift));
        }
    }

    /// Leaves only the dice that it keeps, highest first.
    pub(super) fn keep(self, dice: &mut Vec<Thrown>) {
        dice.sort_unstable_by_key(|die| Reverse(*die));
        match self.keep {
            Keep::Highest => dice.truncate(self.kept),
            Keep::Lowest => drop(dice.drain(..self.count - self.kept)),
        }
    }

    /// The most dice that it can roll.
    pub(super) fn most_rolls(self) -> usize {
        self.count * if self.explodes { 1 + limits::EXPLOSIONS } else { 1 }
    }
}

/// One die as it fell, with all of its explosions. Dice are ordered by their totals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Thrown {
    pub total: i64,
    pub explosions: u8,
    /// The face that it showed each time that it exploded.
    top: i32,
}

impl Thrown {
    pub(super) fn new(handful: Handful, explosions: usize, last: i64) -> Self {
        let top = if explosions > 0 { handful.high } else { 0 };
        Thrown { total: top * explosions as i64 + last, explosions: explosions as u8, top: top as i32 }
    }

    /// How many of the faces that it showed are among these.
    fn showing(self, faces: RangeInclusive<i64>) -> i64 {
        let top = i64::from(self.top);
        let explosions = i64::from(self.explosions);
        i64::from(faces.contains(&top)) * explosions + i64::from(faces.contains(&(self.total - top * explosions)))
    }
}

/// What a formula asks of some dice: their value, `count(…)` or `highest(…)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DiceQuestion {
    Sum,
    Count,
    Highest,
}

/// What is asked, once its numbers are known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum DiceReading {
    Sum,
    Count { low: i64, high: i64 },
    Highest(i64),
}

impl DiceReading {
    pub(super) fn new(asked: DiceQuestion, numbers: &[Number]) -> Self {
        match asked {
            DiceQuestion::Sum => DiceReading::Sum,
            DiceQuestion::Count => DiceReading::Count { low: numbers[0].ceil(), high: numbers[1].floor() },
            DiceQuestion::Highest => DiceReading::Highest(numbers[0].floor()),
        }
    }

    /// `kept` has the highest die first.
    pub(super) fn of(self, kept: &[Thrown]) -> i64 {
        match self {
            DiceReading::Sum => kept.iter().map(|die| die.total).sum(),
            DiceReading::Count { low, high } => kept.iter().map(|die| die.showing(low..=high)).sum(),
            DiceReading::Highest(nth) => {
                usize::try_from(nth - 1).ok().and_then(|place| kept.get(place)).map_or(0, |die| die.total)
            }
        }
    }

    /// The work of reading so many dice again, in operations.
    pub(super) fn work(dice: usize) -> usize {
        1 + dice / 32
    }
}
