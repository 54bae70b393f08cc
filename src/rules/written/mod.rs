//! Systems that a table writes itself. `rulebook` is the language; this makes sheets, forms and a `System` of it.

mod about;
mod forms;
mod game;
#[cfg(test)]
mod game_tests;
mod house;
mod running;
mod sheets;
mod stats;
mod system;
#[cfg(test)]
mod tests;

pub(super) use about::bare;
pub(crate) use house::HouseRuled;
pub(super) use house::bases;
pub(crate) use system::Written;

use super::{Initiative, Line, Names, Stop};
use crate::rulebook::{self, Number, Working};

impl From<rulebook::Rulebook> for Written {
    fn from(book: rulebook::Rulebook) -> Self {
        Written::new(book)
    }
}

impl From<rulebook::LineStop> for Stop {
    fn from(stop: rulebook::LineStop) -> Self {
        match stop {
            rulebook::LineStop::Fault(fault) => Stop::Fault(fault),
            rulebook::LineStop::Watched => Stop::Interrupted,
        }
    }
}

impl From<Number> for Initiative {
    fn from(number: Number) -> Self {
        let (numerator, denominator) = number.parts();
        Initiative::new(numerator, denominator)
    }
}

impl Line {
    /// With no `names` there is only one fighter, so a change need not say whose it is.
    pub(super) fn of_working(working: &Working, names: Option<Names>) -> Self {
        let Working { result, is_a_clause, is_idle, .. } = working;
        let result = match (working.owner.zip(names), is_a_clause) {
            (Some((owner, names)), true) => format!("{} {result}", names.of(owner)),
            (Some((owner, names)), false) => format!("{}'s {result}", names.of(owner)),
            (None, true) => result[..1].to_uppercase() + &result[1..],
            (None, false) => result.clone(),
        };
        Line { is_idle: *is_idle, switches: working.switches.clone(), ..Line::new(result, &working.working) }
            .of_rule(working.line.to_string())
    }
}
