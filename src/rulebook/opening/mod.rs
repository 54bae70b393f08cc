//! Works out from the formulas which of the fighters' state an attack reads, and how finely.
//!
//! An attack that asks only whether `HP <= 2` has the same outcomes at 3 HP as at 300, so one table of them serves both.

mod reader;

use self::reader::OpeningReader;
use super::occasion::UseResults;
use super::program::Rulebook;
use super::setting::Setting;
use super::state::{CONDITIONS, Numbers, slot};
use crate::dice::Role;

/// Sorts states into openings: those of one opening give an attack the same chance of each `Progress`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Openings {
    /// By role.
    conditions: [Bits; 2],
    read: Vec<Bands>,
    /// Whether there are numbers for a later target, and for the first. There are none where they would be too many, or
    /// where the attack depends on more than the two fighters.
    are_numbered: [bool; 2],
    /// What `Use:` is sure to come to, as far as the attack reads it.
    used: UseResults,
}

/// The conditions that are read, and the span from the first of them to the last.
#[derive(Clone, Copy, Debug, Default)]
struct Bits {
    mask: u32,
    shift: u32,
    width: u32,
}

/// How one pool or counter is read, counted from its `least`: below `exact` each value is a band, and from there on
/// each cut starts one.
#[derive(Clone, Debug)]
struct Bands {
    owner: Role,
    state: u8,
    least: i32,
    maximum: i32,
    exact: i32,
    cuts: Vec<i32>,
}

impl Bits {
    fn new(mask: u32) -> Self {
        let shift = mask.trailing_zeros() % u32::BITS;
        Bits { mask, shift, width: u32::BITS - (mask >> shift).leading_zeros() }
    }

    #[inline(always)]
    fn of(self, numbers: &Numbers) -> u64 {
        ((numbers[CONDITIONS] as u32 & self.mask) >> self.shift).into()
    }
}

impl Bands {
    #[inline]
    fn band(&self, value: i32) -> u64 {
        let value = (value - self.least).max(0);
        value.min(self.exact) as u64 + self.cuts.iter().take_while(|cut| **cut <= value).count() as u64
    }

    #[inline]
    fn count(&self) -> u64 {
        self.exact as u64 + self.cuts.len() as u64 + 1
    }
}

impl Openings {
    /// Those of the setting's rule and its `After`, without `Allowed`. A house rule's `After:` is left out, because it
    /// runs by itself once the base has done.
    pub(crate) fn new(book: &Rulebook, setting: &Setting) -> Self {
        OpeningReader::read(book, setting)
    }

    /// The number, below 2⁶³, of the opening that these two fighters are in.
    #[inline(always)]
    pub(crate) fn number(&self, fighters: [&Numbers; 2], first_target: bool) -> Option<u64> {
        if !self.are_numbered[usize::from(first_target)] {
            return None;
        }
        let [ours, theirs] = self.conditions;
        let mut number = ours.of(fighters[0]) << theirs.width | theirs.of(fighters[1]);
        for bands in &self.read {
            number = number * bands.count() + bands.band(fighters[bands.owner as usize][slot(bands.state)]);
        }
        Some(number)
    }

    /// What a rule should go by: `used`, or if `Use:` has not run, as it has not for a table, what it is sure to give.
    pub(crate) fn used<'a>(&'a self, used: &'a UseResults) -> &'a UseResults {
        if used.lines.is_empty() { &self.used } else { used }
    }
}
