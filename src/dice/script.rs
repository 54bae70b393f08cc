use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::{Die, Role};
use crate::schema::SortedMap;

/// A pool of more dice than this is shown, typed and logged as its sum.
pub(super) const LARGEST_SHOWN_POOL: i32 = 30;
const MOST_FACES: usize = 200_000;

/// A die as it fell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Face {
    pub owner: Role,
    pub stage: String,
    pub purpose: String,
    pub low: i32,
    pub high: i32,
    /// More than 1 where `value` is a sum: of a large pool, or of dice that were typed as their total.
    pub count: i32,
    pub value: i32,
    pub typed: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub dropped: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub exploded: bool,
}

impl Face {
    pub(crate) fn of(die: Die, count: i32, value: i32) -> Self {
        let stage = die.stage.to_owned();
        let purpose = die.purpose.to_owned();
        Face {
            owner: die.owner,
            stage,
            purpose,
            low: die.low,
            high: die.high,
            count,
            value,
            typed: false,
            dropped: false,
            exploded: false,
        }
    }

    pub(crate) fn die(&self) -> Die<'_> {
        Die { owner: self.owner, stage: &self.stage, purpose: &self.purpose, low: self.low, high: self.high }
    }

    pub(crate) fn range(&self) -> (i32, i32) {
        (self.low.saturating_mul(self.count), self.high.saturating_mul(self.count))
    }

    /// "d10", "45d10", "dF", or "0–2" for a die that does not start at 1.
    pub(crate) fn kind(&self) -> String {
        match (self.low, self.count) {
            (1, 1) => format!("d{}", self.high),
            (1, count) => format!("{count}d{}", self.high),
            (-1, 1) if self.high == 1 => "dF".to_owned(),
            (-1, count) if self.high == 1 => format!("{count}dF"),
            (low, _) => format!("{low}–{}", self.high),
        }
    }

    /// The same die showing what someone typed. Real d10s and percentile pairs print their top face as 0 and 00.
    pub(crate) fn retyped(&self, text: &str) -> Result<Face, String> {
        let (low, high) = self.range();
        let value = match (text.trim(), low, high) {
            ("0", 1, 10) | ("00" | "000", 1, 100) => Some(high),
            (digits, ..) => digits.parse().ok().filter(|value| (low..=high).contains(value)),
        };
        let value = value.ok_or_else(|| format!("Type a whole number from {low} to {high}."))?;
        Ok(Face { value, typed: true, ..self.clone() })
    }
}

/// What is settled about one attack. Faces are found by name, not position, so they survive a correction that
/// changes which dice the attack needs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Script {
    pub faces: Vec<Face>,
    /// The fighters' answers, by the question's key.
    pub answers: SortedMap<String, bool>,
    /// The GM's calls, by `Verdict::key`.
    pub verdicts: SortedMap<String, bool>,
    /// The GM's figure for the damage.
    pub damage: Option<i32>,
}

impl Script {
    pub(crate) fn retype(&mut self, index: usize, face: Face) {
        if let Some(old) = self.faces.get_mut(index) {
            *old = face;
        }
    }

    /// Refuses a script from outside the app with more dice than any attack and its corrections could roll.
    pub(crate) fn check(&self) -> Result<(), String> {
        if self.faces.len() <= MOST_FACES { Ok(()) } else { Err("It has more dice than any attack rolls.".to_owned()) }
    }
}
