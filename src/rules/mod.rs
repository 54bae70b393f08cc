//! The rule systems. Each is a folder that implements `System`; the rest of the app knows them only by `Ruleset`.

mod about;
pub(crate) mod aids;
mod any_system;
mod attack;
mod blow;
mod combatant;
mod conversion;
mod d10;
mod declared;
mod defeat;
#[cfg(test)]
mod edge_tests;
mod fraction;
mod game;
mod golden_rule;
mod hooks;

mod manual;

pub(crate) mod moves;
mod play;
mod refusal;
mod report;
mod rest;
mod ruleset;
pub(crate) mod sheet;
pub(crate) mod story;
mod system;
#[cfg(test)]
pub(crate) mod tests;
mod vitals;
mod written;
mod xibalba;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) use about::{About, Hazard, Lore, ManualSection, Topic};
pub(crate) use any_system::{AnyAttack, AnyStats};
pub(crate) use attack::{Blows, RolledBlows, declare, run_attack};
pub(crate) use blow::{Blow, Specials};
pub(crate) use combatant::{Combatant, Matchup, Surroundings};
pub(crate) use conversion::{Conversion, History, Rename, RenameDoubt, Succession, holder_of};
pub(crate) use d10::D10;
pub(crate) use declared::{Declared, Ending};
pub(crate) use defeat::{Defeat, Footing};
pub(crate) use fraction::{Fraction, Initiative};
pub(crate) use game::{Game, Sections, Test};
pub(crate) use golden_rule::GoldenRule;
pub(crate) use play::Resolution;
pub(crate) use refusal::{Refusal, Stop};
pub(crate) use report::{Line, Names, Report};
pub(crate) use rest::Rest;
pub(crate) use ruleset::{Ruleset, with_built_in, with_system};
pub(crate) use system::{AttackRules, SheetRules, System};
pub(crate) use vitals::{Pair, Vitals};
pub(crate) use written::{HouseRuled, Written, install_rulebooks};
pub(crate) use xibalba::Xibalba;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum SystemId {
    #[default]
    Xibalba,
    D10,
    GoldenRule,
}

impl SystemId {
    pub(crate) const ALL: [SystemId; 3] = [SystemId::Xibalba, SystemId::D10, SystemId::GoldenRule];

    pub(crate) fn about(self) -> &'static Arc<About> {
        match self {
            SystemId::Xibalba => Xibalba.about(),
            SystemId::D10 => D10.about(),
            SystemId::GoldenRule => GoldenRule.about(),
        }
    }

    pub(crate) fn from_key(key: &str) -> Result<Self, String> {
        Self::ALL.into_iter().find(|system| system.about().key.eq_ignore_ascii_case(key)).ok_or_else(|| {
            format!(
                "There is no system “{key}”. Use one of: {}.",
                Self::ALL.map(|id| id.about().key.as_str()).join(", ")
            )
        })
    }
}
