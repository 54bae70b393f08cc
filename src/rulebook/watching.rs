//! Tells a source that watches what each statement comes to.

use super::formula::FormulaTraits;
use super::number::Number;
use super::program::{Action, Change, Statement};
use super::run::{Host, Run};
use super::stop::LineStop;
use crate::dice::{Unit, WatchedValue};

/// Whether nothing below this statement will run.
pub(super) fn is_the_last(statement: &Statement, host: &mut dyn Host) -> bool {
    host.umpire().watch().is_some_and(|watch| watch.last == Some(statement.line))
}

impl Run<'_> {
    /// `value` is a line's own. For changes it is their condition's, or failing that the first one's amount.
    pub(super) fn show(&self, statement: &Statement, value: Number, host: &mut dyn Host) -> Result<(), LineStop> {
        let Some(watch) = host.umpire().watch() else { return Ok(()) };
        let unit = match &statement.action {
            // A word has no figure.
            Action::Line(line, _) if self.book.lines[*line].traits.contains(FormulaTraits::WORD) => None,
            Action::Line(line, _) if self.book.lines[*line].traits.contains(FormulaTraits::TEST) => Some(Unit::Test),
            Action::Line(line, _) if self.book.lines[*line].traits.contains(FormulaTraits::PERCENT) => {
                Some(Unit::Percent)
            }
            Action::Changes(Some(_), _) => Some(Unit::Test),
            Action::Changes(None, changes) if !matches!(changes[0], Change::Number { .. }) => Some(Unit::Test),
            Action::Line(..) | Action::Changes(..) => Some(Unit::Number),
            Action::Land => return Ok(()),
        };
        let value = if unit == Some(Unit::Test) { value.is_yes().into() } else { value };
        let (above, below) = value.parts();
        watch.seen.extend(unit.map(|unit| WatchedValue {
            line: statement.line,
            value: above as f64 / below as f64,
            unit,
        }));
        if watch.last == Some(statement.line) { Err(LineStop(String::new())) } else { Ok(()) }
    }
}
