//! Tells a source that watches what each statement comes to.

use super::formula::{Formula, FormulaTraits};
use super::number::Number;
use super::occasion::Solo;
use super::program::{Action, Change, Rulebook, Statement};
use super::run::{Host, NoDice, Run};
use super::stop::LineStop;
use crate::dice::{Unit, WatchedValue};

fn unit_of(traits: FormulaTraits) -> Unit {
    let units =
        [(FormulaTraits::WORD, Unit::Word), (FormulaTraits::TEST, Unit::Test), (FormulaTraits::PERCENT, Unit::Percent)];
    units.into_iter().find(|(mark, _)| traits.contains(*mark)).map_or(Unit::Number, |(_, unit)| unit)
}

impl Rulebook {
    fn seen(&self, line: usize, value: Number, unit: Unit) -> WatchedValue {
        let value = if unit == Unit::Test { value.is_yes().into() } else { value };
        let word = match self.words.get(value.floor() as usize) {
            _ if unit != Unit::Word => "",
            Some(word) => &word.text,
            None => "the move's name",
        };
        let (above, below) = value.parts();
        WatchedValue { line, value: above as f64 / below as f64, unit, word: word.to_owned() }
    }
}

impl<'a> Run<'a> {
    /// `value` is a line's own. For changes it is their condition's, or failing that the first one's amount.
    pub(super) fn show(&self, statement: &Statement, value: Number, host: &mut dyn Host) -> Result<(), LineStop> {
        let Some(watch) = host.umpire().watch() else { return Ok(()) };
        let unit = match &statement.action {
            Action::Line(line, _) => unit_of(self.book.lines[*line].traits),
            Action::Changes(None, changes) if matches!(changes[0], Change::Number { .. }) => Unit::Number,
            Action::Changes(..) => Unit::Test,
            Action::Land => return Ok(()),
        };
        watch.seen.push(self.book.seen(statement.line, value, unit));
        if watch.last == Some(statement.line) { Err(LineStop::Watched) } else { Ok(()) }
    }

    /// Shows the lines of a section that hold at every moment, and so never run: those of `Defeat:`, and those by which
    /// a condition moves a sheet's numbers.
    pub(super) fn show_standing_lines(&mut self, section: Solo, host: &mut dyn Host) {
        let Some(watch) = host.umpire().watch() else { return };
        let book = self.book;
        let mut value = |formula: &'a Formula| self.value(formula, &mut NoDice).ok();
        match section {
            Solo::Down => {
                for helper in book.defeat_lines.iter().map(|helper| &book.helpers[*helper]) {
                    let unit = unit_of(helper.formula.traits);
                    watch.seen.extend(value(&helper.formula).map(|value| book.seen(helper.line, value, unit)));
                }
            }
            Solo::Condition(place) => {
                for shift in &book.conditions[usize::from(place)].shifts {
                    let amount = value(&shift.formula).map(|amount| Number::whole(amount.floor()));
                    watch.seen.extend(amount.map(|amount| book.seen(shift.line, amount, Unit::Number)));
                }
            }
            _ => {}
        }
    }
}
