use serde::{Deserialize, Serialize};

use super::Paths;

/// Whose die or choice it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Role {
    #[default]
    Attacker,
    Defender,
}

impl Role {
    pub(crate) const BOTH: [Role; 2] = [Role::Attacker, Role::Defender];

    pub(crate) fn title(self) -> &'static str {
        if self == Role::Attacker { "Attacker" } else { "Defender" }
    }
}

/// A named die with equally likely faces from `low` to `high`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Die<'a> {
    pub owner: Role,
    /// The part of the attack that asks for it, such as "Power".
    pub stage: &'a str,
    /// What it stands for there, such as "Strength".
    pub purpose: &'a str,
    pub low: i32,
    pub high: i32,
}

impl<'a> Die<'a> {
    pub(crate) const fn new(owner: Role, stage: &'a str, purpose: &'a str, sides: i32) -> Self {
        Die { owner, stage, purpose, low: 1, high: sides }
    }

    pub(crate) fn sides(self) -> u32 {
        (self.high - self.low + 1) as u32
    }
}

/// A two-way choice that is one fighter's to make.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Question<'a> {
    pub owner: Role,
    /// What its answer is stored under. Unlike the words, it never changes.
    pub key: &'a str,
    pub name: &'a str,
    pub explanation: &'a str,
    pub yes: &'a str,
    pub no: &'a str,
    /// What a yes costs, as an amount and what it is of.
    pub cost: Option<(i32, &'a str)>,
}

/// What became of a die after it fell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Dropped,
    Exploded,
}

/// Where a rule gets its dice and choices.
///
/// Only `roll` is needed. The other draws promise that the rule uses less than the full faces, which lets
/// enumeration visit fewer paths.
pub(crate) trait Source {
    fn roll(&mut self, die: Die) -> i32;

    /// Two dice of which only the difference affects the outcome.
    #[inline(always)]
    fn contest(&mut self, first: Die, second: Die) -> (i32, i32) {
        (self.roll(first), self.roll(second))
    }

    /// A die of which only one thing affects the outcome: whether it shows `threshold` or more.
    #[inline(always)]
    fn check(&mut self, die: Die, _threshold: i32) -> i32 {
        self.roll(die)
    }

    /// The sum of `count` like dice.
    fn pool(&mut self, die: Die, count: i32) -> i32 {
        (0..count).map(|_| self.roll(die)).sum()
    }

    /// The sum of `count` like dice, if someone has given only that. Otherwise the rule goes on to roll them.
    fn given_total(&mut self, _die: Die, _count: i32) -> Option<i32> {
        None
    }

    /// The owner's answer, or `None` where nobody is there to ask.
    fn ask(&mut self, _question: &Question) -> Option<bool> {
        None
    }

    /// Marks a die for whoever watches: with `back` 0, the last one rolled.
    fn mark(&mut self, _back: usize, _mark: Mark) {}

    /// Reports dice and operations that have no small bound, so that slow work can be cut short.
    fn labour(&mut self, _work: u32) {}

    /// The enumeration, if this stage's dice are all left to it. A rule can then work out their distribution itself.
    fn paths(&mut self, _stage: &str) -> Option<&mut Paths> {
        None
    }
}
