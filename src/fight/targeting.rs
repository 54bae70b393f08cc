use serde::{Deserialize, Serialize};

use crate::dice::Random;

/// How a fighter whom nobody plays picks a target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Targeting {
    #[default]
    First,
    Weakest,
    Random,
}

impl Targeting {
    pub(crate) const ALL: [Targeting; 3] = [Targeting::First, Targeting::Weakest, Targeting::Random];

    pub(crate) fn label(self) -> &'static str {
        match self {
            Targeting::First => "First standing",
            Targeting::Weakest => "Weakest",
            Targeting::Random => "Random",
        }
    }

    /// Whether its pick changes only when someone drops to 0 HP. The weakest, whom everyone attacks, stays the weakest.
    #[inline]
    pub(crate) fn is_steady(self) -> bool {
        self != Targeting::Random
    }

    /// `enemies` are those still standing, in the order of turns. The weakest has the least HP.
    #[inline]
    pub(crate) fn pick<T: Copy>(self, enemies: &[T], hp: impl Fn(T) -> i32, random: &mut Random) -> Option<T> {
        match self {
            Targeting::First => enemies.first().copied(),
            Targeting::Weakest => enemies.iter().copied().min_by_key(|&enemy| hp(enemy)),
            Targeting::Random => enemies.get(random.below(enemies.len() as u32) as usize).copied(),
        }
    }
}
