//! The rule systems. Each is a folder that implements `System`; the rest of the app knows them only by `Ruleset`.

mod about;
pub(crate) mod aids;
mod any_system;
mod attack;
mod blow;
mod built_in;
mod combatant;
mod condition;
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
mod item_fields;
mod matchup;
mod standing_orders;
mod system_id;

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

pub(crate) use about::{About, Hazard, Lore, ManualSection, Topic, aid_fields};
pub(crate) use any_system::{AnyAttack, AnyStats};
pub(crate) use attack::{Blows, RolledBlows, declare, run_attack};
pub(crate) use blow::{Blow, Specials};
pub(crate) use built_in::with_built_in;
pub(crate) use combatant::Combatant;
pub(crate) use conversion::{Conversion, Rename, RenameDoubt, Succession, holder_of};
pub(crate) use d10::D10;
pub(crate) use declared::{Declared, Ending};
pub(crate) use defeat::{Defeat, Footing};
pub(crate) use fraction::{Fraction, Initiative};
pub(crate) use game::{Game, Sections, Test};
pub(crate) use golden_rule::GoldenRule;
pub(crate) use matchup::{Matchup, Surroundings};
pub(crate) use play::Resolution;
pub(crate) use refusal::{Refusal, Stop};
pub(crate) use report::{Line, Names, Report};
pub(crate) use rest::Rest;
pub(crate) use ruleset::history::History;
pub(crate) use ruleset::{Ruleset, with_system};
pub(crate) use system::{AttackRules, SheetRules, System};
pub(crate) use system_id::SystemId;
pub(crate) use vitals::{Pair, Vitals};
pub(crate) use written::{HouseRuled, Written};
pub(crate) use xibalba::Xibalba;
