//! Exact odds without walking every face. Whatever an enumerating source is asked for here becomes one weighted fork.

mod formulas;
mod kept;
mod spread;
mod statements;

use std::ops::Range;

use self::formulas::OddsWalk;
use super::formula::Formula;
use super::handful::DiceReading;
use super::number::Number;
use super::program::LineDice;
use super::run::{Host, Run};
use super::stop::{Halt, HaltCause, LineStop};
use crate::dice::{OverBudget, Paths};

impl<'a> Run<'a> {
    /// Draws the progress that some statements make. The source must be one that enumerates them.
    pub(super) fn draw_statements(&mut self, range: Range<usize>, host: &mut dyn Host) -> Result<(), LineStop> {
        let first = &self.book.statements[range.start];
        let drawn = match host.umpire().paths(&first.name) {
            Some(paths) => self.draw(paths, |walk| walk.statements(range)),
            None => Err(HaltCause::OverBudget.into()),
        };
        self.progress =
            drawn.map_err(|halt| self.book.stop_in(&self.book.statements[usize::from(halt.statement)], halt))?;
        Ok(())
    }

    pub(super) fn draw_value(&mut self, formula: &'a Formula, paths: &mut Paths) -> Result<Number, Halt> {
        self.draw(paths, |walk| Ok(walk.spread(formula)?.into_outcomes()))
    }

    /// Draws the dice of a line into `kept`, and gives their sum.
    pub(super) fn draw_kept(
        &mut self,
        formula: &'a Formula,
        dice: &'a LineDice,
        paths: &mut Paths,
    ) -> Result<Number, Halt> {
        self.kept = self.draw(paths, |walk| walk.sets(formula, dice))?;
        Ok(Number::whole(DiceReading::Sum.of(&self.kept)))
    }

    /// If any path stops, the stop is the only outcome.
    fn draw<T: Clone + 'static>(
        &mut self,
        paths: &mut Paths,
        outcomes: impl FnOnce(&mut OddsWalk<'a, '_>) -> Result<Vec<(T, f64)>, Halt>,
    ) -> Result<T, Halt> {
        let before = self.work + self.drawn_work;
        let (outcome, work) = paths.draw(|paths| {
            let mut walk = OddsWalk::new(self.clone(), paths);
            walk.run.work = before;
            match outcomes(&mut walk) {
                Ok(all) => {
                    Ok(all.into_iter().map(|(outcome, chance)| ((Ok(outcome), walk.run.work), chance)).collect())
                }
                // The walk counts the most work that any path could do. Sampling shows whether one ever does.
                Err(Halt { cause: HaltCause::OverBudget | HaltCause::TooMuchWork, .. }) => Err(OverBudget),
                Err(halt) => Ok(vec![((Err(halt), before), 1.0)]),
            }
        })?;
        self.drawn_work = work - self.work;
        outcome
    }
}
