//! One attack: what it can do, what it costs, and how many like it drop the defender.

mod cost;
pub(super) mod needed;
mod odds;
mod rare_stops;

pub(crate) use cost::Cost;
pub(crate) use needed::AttacksNeeded;
pub(crate) use odds::{AttackOdds, OddsQuestion};
