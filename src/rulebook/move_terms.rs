//! What every move has, whether a move list or a form gives it: its targets, what it takes of a turn, and its uses.

use std::sync::LazyLock;

use crate::schema::{Field, choices, limits};

pub(crate) const MOST_ATTACKS: u8 = 20;
pub(crate) const RULE_KEY: &str = "rule";

pub(crate) static TARGETS: LazyLock<Field> =
    LazyLock::new(|| Field::one_of::<Targets>("targets", "Targets").standard());

choices! {
    /// Whom automatic play aims a move at. The GM may aim any at anyone.
    Targets {
        Enemy = "enemy", "Enemy", "";
        Enemies = "enemies", "Enemies", "";
        Ally = "ally", "Ally", "";
        Allies = "allies", "Allies", "";
        User = "self", "Self", "";
        Fallen = "fallen", "Fallen", "";
    }
}

/// What a move spends of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Takes {
    /// With 0 it is free, and can be made once a turn.
    Attacks(u8),
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Uses {
    pub most: i32,
    pub refill: Refill,
}

/// When a move's uses come back. Whatever refills one of these refills those after it too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Refill {
    Never,
    Rest,
    Fight,
    Turn,
}

impl Targets {
    pub(crate) fn is_hostile(self) -> bool {
        matches!(self, Targets::Enemy | Targets::Enemies)
    }

    pub(crate) fn is_several(self) -> bool {
        matches!(self, Targets::Enemies | Targets::Allies)
    }
}

impl Takes {
    pub(crate) const FREE: Takes = Takes::Attacks(0);
    pub(crate) const ONE: Takes = Takes::Attacks(1);

    pub(crate) fn read(text: &str) -> Result<Takes, String> {
        match text.trim().to_lowercase().as_str() {
            "" => Ok(Takes::ONE),
            "all" => Ok(Takes::All),
            count => match count.parse() {
                Ok(count @ ..=MOST_ATTACKS) => Ok(Takes::Attacks(count)),
                _ => Err(format!("Write a whole number from 0 to {MOST_ATTACKS}, or “all”")),
            },
        }
    }
}

impl Uses {
    /// A blank is no limit.
    pub(crate) fn read(text: &str) -> Result<Option<Uses>, String> {
        let text = text.to_lowercase();
        let words: Vec<&str> = text.split_whitespace().collect();
        let refill = match words[..] {
            [] => return Ok(None),
            [_] => Some(Refill::Never),
            [_, "per", "rest"] => Some(Refill::Rest),
            [_, "per", "fight"] => Some(Refill::Fight),
            [_, "per", "turn"] => Some(Refill::Turn),
            _ => None,
        };
        match (words[0].parse(), refill) {
            (Ok(most @ 0..=limits::STAT), Some(refill)) => Ok(Some(Uses { most, refill })),
            _ => Err("Write a whole number, alone or with “per rest”, “per fight” or “per turn”".to_owned()),
        }
    }
}
