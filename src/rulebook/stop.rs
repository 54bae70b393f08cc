//! Why a rulebook with no fault in its text can still fail to give an answer.

use super::program::{Rulebook, Statement};
use crate::dice::OverBudget;

/// What stopped an attack, with its line named. Nothing that the attack did counts.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("{0}")]
pub(crate) struct LineStop(pub(super) String);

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

impl Rulebook {
    pub(super) fn stop_in(&self, statement: &Statement, halt: Halt) -> LineStop {
        self.stop(halt, statement.line, statement.name.split(',').next().unwrap_or_default())
    }

    /// For a halt in working out a sheet, which is in no statement.
    pub(crate) fn stop_on_a_sheet(&self, halt: Halt) -> LineStop {
        let line = halt.inside.unwrap_or(0) as usize;
        self.stop(Halt { inside: None, ..halt }, line, self.name_on(line))
    }

    /// `line` is 0 for what is not in the text.
    pub(super) fn stop(&self, Halt { cause, inside, .. }: Halt, line: usize, name: &str) -> LineStop {
        let cause = self.in_words(cause);
        let user = if line == 0 { format!("“{name}”") } else { format!("line {line} ({name})") };
        LineStop(match inside.map(|inner| inner as usize).filter(|inner| *inner != line) {
            // Whoever has an amount knows which it is.
            _ if self.amount.is_some() => format!("{cause}."),
            Some(inner) => format!("Line {inner} ({}), which {user} uses, {cause}.", self.name_on(inner)),
            None if line == 0 => format!("{user} {cause}."),
            None => format!("Line {line} ({name}) {cause}."),
        })
    }

    fn in_words(&self, cause: HaltCause) -> String {
        let word = |word: i32| {
            self.words.get(word as usize).map_or("the move's name".to_owned(), |word| format!("“{}”", word.text))
        };
        match cause {
            HaltCause::NoRow { table, word: sought } | HaltCause::NoColumn { table, word: sought } => {
                format!("{cause}: {} in {}", word(sought), self.tables[usize::from(table)].label.text)
            }
            HaltCause::NoCondition { word: sought } => format!("{cause}: {}", word(sought)),
            _ => cause.to_string(),
        }
    }

    /// What a line that a `Halt` can be inside is called.
    fn name_on(&self, line: usize) -> &str {
        let helpers = self.helpers.iter().map(|helper| (helper.line, &helper.label));
        let fields = self.fields.iter().map(|field| (field.line, &field.label.text));
        let shifts = self
            .conditions
            .iter()
            .flat_map(|condition| condition.shifts.iter().map(|shift| (shift.line, &condition.label.text)));
        let defeat = self.down.iter().chain(&self.dead).map(|query| (query.line, &query.name));
        helpers.chain(fields).chain(shifts).chain(defeat).find(|(own, _)| *own == line).map_or("", |(_, name)| name)
    }
}
