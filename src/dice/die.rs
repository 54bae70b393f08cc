//! What a rule asks for: dice and choices.

use serde::{Deserialize, Serialize};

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
