//! Tells a source that watches what each statement comes to.

use super::formula::Traits;
use super::number::Number;
use super::program::{Action, Statement};
use super::run::{Host, Run};
use super::stop::Stop;
use crate::dice::{Seen, Unit};

/// Whether nothing below this statement will run.
pub(super) fn is_the_last(statement: &Statement, host: &mut dyn Host) -> bool {
    host.umpire().watch().is_some_and(|watch| watch.last == Some(statement.line))
}

impl Run<'_> {
    /// `value` is a line's own. For changes it is their condition's, or failing that the first one's amount.
    pub(super) fn show(&self, statement: &Statement, value: Number, host: &mut dyn Host) -> Result<(), Stop> {
        let Some(watch) = host.umpire().watch() else { return Ok(()) };
        let unit = match &statement.action {
            Action::Line(line, _) if self.book.lines[*line].traits.contains(Traits::TEST) => Unit::Test,
            Action::Line(line, _) if self.book.lines[*line].traits.contains(Traits::PERCENT) => Unit::Percent,
            Action::Changes(Some(_), _) => Unit::Test,
            Action::Line(..) | Action::Changes(..) => Unit::Number,
            Action::Land => return Ok(()),
        };
        let (above, below) = value.parts();
        watch.seen.push(Seen { line: statement.line, value: above as f64 / below as f64, unit });
        if watch.last == Some(statement.line) { Err(Stop(String::new())) } else { Ok(()) }
    }
}
