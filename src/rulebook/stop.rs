//! Why a rulebook with no fault in its text can still fail to give an answer.

use crate::dice::OverBudget;

/// What stopped an attack. Nothing that it did counts.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub(crate) enum LineStop {
    /// A sentence that names the line.
    #[error("{0}")]
    Fault(String),
    /// The line that is being watched has been worked out, and nothing below it is wanted.
    #[error("The line was reached.")]
    Watched,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum HaltCause {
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
    #[error("looks for a row that its table does not have")]
    NoRow { table: u16, word: i32 },
    #[error("looks for a column that its table does not have")]
    NoColumn { table: u16, word: i32 },
    #[error("gives or takes away something that is not a condition")]
    NoCondition { word: i32 },
    /// Nobody is shown this: the enumeration that it ends gives way to sampling.
    #[error("is too large to work out exactly")]
    OverBudget,
}

/// A cause on its way up from a formula to the line that will be named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Halt {
    pub(super) cause: HaltCause,
    /// The line of the innermost helper, field or condition that it came from.
    pub(super) inside: Option<u32>,
    /// Which statement it came from, where several were worked out at once.
    pub(super) statement: u16,
}

impl Halt {
    pub(super) fn inside(self, line: usize) -> Self {
        Halt { inside: self.inside.or((line > 0).then_some(line as u32)), ..self }
    }
}

impl From<HaltCause> for Halt {
    fn from(cause: HaltCause) -> Self {
        Halt { cause, inside: None, statement: 0 }
    }
}

impl From<OverBudget> for Halt {
    fn from(_: OverBudget) -> Self {
        HaltCause::OverBudget.into()
    }
}
