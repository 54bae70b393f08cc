//! The table's own aids, which every system has: conditions, items and the formulas of their amounts.
//!
//! Their fields hold formulas as plain text, so that checking a sheet needs none of the rulebook language.

mod amounts;
pub(crate) mod condition;
pub(crate) mod copies;
mod flaws;
pub(crate) mod item;
mod references;

pub(crate) use amounts::{ReadyAmount, RolledAmount};
pub(crate) use condition::{CONDITIONS, Condition};
pub(crate) use flaws::flaws;
pub(crate) use item::{Effect, ITEMS, Item, Trigger};

pub(crate) use {copies::unlink, references::rewrite_references};

use super::About;

use super::sheet::ATTACKS_PER_TURN;
use crate::schema::Record;

/// A line for each that a sheet has, for a post or for paper.
pub(crate) fn lines(about: &About, sheet: &Record) -> Vec<String> {
    let mut lines = Vec::new();
    let is_among_the_stats = about.sections.iter().any(|section| section.fields.contains(&ATTACKS_PER_TURN));
    if !is_among_the_stats && !ATTACKS_PER_TURN.is_default(sheet) {
        lines.push(format!("{} {}", ATTACKS_PER_TURN.label, ATTACKS_PER_TURN.number(sheet)));
    }
    for item in Item::all(about, sheet) {
        let left = item.quantity.map(|left| format!("; {left} left")).unwrap_or_default();
        lines.push(format!("{}: {}{left}", item.name, item.describe(about)));
    }
    lines.extend(Condition::all(sheet).iter().map(|condition| condition.describe(about)));
    lines
}
