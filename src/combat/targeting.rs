use serde::{Deserialize, Serialize};
use strum::VariantArray;

/// How a fighter whom nobody plays picks a target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Targeting {
    First,
    Weakest,
    Random,
    /// Their last target while that one stands, and otherwise the first.
    #[default]
    Last,
}

impl Targeting {
    pub(crate) fn label(self) -> &'static str {
        match self {
            Targeting::First => "First standing",
            Targeting::Weakest => "Weakest",
            Targeting::Random => "Random",
            Targeting::Last => "Their last target",
        }
    }

    /// `enemies` are those still standing, in the order of turns. The weakest has the least HP. `roll` is given a
    /// die's sides.
    #[inline(always)]
    pub(crate) fn pick<T: Copy + PartialEq>(
        self,
        enemies: &[T],
        last: Option<T>,
        hp: impl Fn(T) -> i32,
        roll: impl FnOnce(i32) -> i32,
    ) -> Option<T> {
        let first = *enemies.first()?;
        match self {
            Targeting::First => Some(first),
            Targeting::Weakest => enemies.iter().copied().min_by_key(|&enemy| hp(enemy)),
            Targeting::Random => enemies.get(roll(enemies.len() as i32) as usize - 1).copied(),
            Targeting::Last => enemies.iter().copied().find(|enemy| Some(*enemy) == last).or(Some(first)),
        }
    }
}
