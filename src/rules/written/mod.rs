//! Systems that a table writes itself. `rulebook` is the language; this makes sheets, forms and a `System` of it.

mod about;
#[cfg(test)]
mod compiled_tests;
mod forms;
mod house;
mod running;
mod sheets;
mod stats;
mod stored;
mod system;
#[cfg(test)]
mod tests;
mod unplayable;
mod upgrade;

pub(crate) use house::HouseRuled;
pub(crate) use stored::install_rulebooks;
pub(super) use stored::read_stored;
pub(crate) use system::Written;

use super::{Initiative, Line, Names, Stop};
use crate::rulebook::{self, Number, Run, Working};

impl From<rulebook::Stop> for Stop {
    fn from(stop: rulebook::Stop) -> Self {
        Stop::Fault(stop.to_string())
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
        let result = match working.owner.zip(names) {
            Some((owner, names)) => format!("{}'s {}", names.of(owner), working.result),
            None => working.result.clone(),
        };
        Line { switches: working.switches.clone(), ..Line::new(result, &working.working) }
            .of_rule(working.line.to_string())
    }
}

fn why_refused(run: &Run, names: Names) -> String {
    format!("{} is not allowed that attack: {}.", names.attacker, run.clone().reasons(rulebook::Part::Allowed))
}

fn why_harmless(can_hit: bool, Names { attacker, defender }: Names) -> String {
    if can_hit {
        format!("{attacker} cannot hurt {defender}: Damage comes to 0 however the dice fall.")
    } else {
        format!("{attacker} cannot hit {defender}: Hit is no however the dice fall.")
    }
}
