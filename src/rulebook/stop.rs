//! Why a rulebook with no fault in its text can still fail to give an answer.

use super::program::{Rulebook, Statement};
use crate::dice::OverBudget;

/// What stopped an attack, with its line named. Nothing that the attack did counts.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Stop(pub(super) String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("divides by 0")]
    DividesByZero,
    #[error("raises to a power that is not a whole number of 0 or more")]
    Power,
    #[error("takes the square root of a number below 0")]
    Root,
    #[error("has an “ifs” in which no test is yes")]
    NoCase,
    #[error("comes to a number too large to hold: the limit is 10¹⁸")]
    TooLarge,
    #[error("rolls more than 1,000 dice at once")]
    TooManyDice,
    #[error("repeats more than 1,000 times")]
    TooManyRepeats,
    #[error("rolls a die with more than 1,000,000 faces")]
    TooManyFaces,
    #[error("goes past the limit of 100,000 dice and operations")]
    TooMuchWork,
    /// Nobody is shown this: the enumeration that it ends gives way to sampling.
    #[error("is too large to work out exactly")]
    OverBudget,
}

/// A cause on its way up from a formula to the line that will be named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Halt {
    pub cause: Cause,
    /// The innermost helper that it came from.
    pub helper: Option<u16>,
    /// Which statement it came from, where several were worked out at once.
    pub statement: u16,
}

impl Halt {
    pub(super) fn inside(self, helper: usize) -> Self {
        Halt { helper: self.helper.or(Some(helper as u16)), ..self }
    }
}

impl From<Cause> for Halt {
    fn from(cause: Cause) -> Self {
        Halt { cause, helper: None, statement: 0 }
    }
}

impl From<OverBudget> for Halt {
    fn from(_: OverBudget) -> Self {
        Cause::OverBudget.into()
    }
}

impl Rulebook {
    pub(super) fn stop_in(&self, statement: &Statement, halt: Halt) -> Stop {
        self.stop(halt, statement.line, statement.name.split(',').next().unwrap_or_default())
    }

    pub(super) fn stop(&self, Halt { cause, helper, .. }: Halt, line: usize, name: &str) -> Stop {
        Stop(match helper.map(|helper| &self.helpers[usize::from(helper)]) {
            // Whoever has an amount knows which it is.
            _ if self.amount.is_some() => format!("{cause}."),
            Some(helper) => {
                format!("Line {} ({}), which line {line} ({name}) uses, {cause}.", helper.line, helper.label)
            }
            None => format!("Line {line} ({name}) {cause}."),
        })
    }
}
