//! Words a halt, with the line that it came from.

use super::program::{Rulebook, Statement};
use super::stop::{Halt, HaltCause, LineStop};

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
        LineStop::Fault(match inside.map(|inner| inner as usize).filter(|inner| *inner != line) {
            // An item's formula has no lines, and its caller names the item.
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
