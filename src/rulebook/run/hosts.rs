//! What a run is played at.

use crate::dice::{Die, Listener, Source, Umpire};
use crate::rulebook::program::Statement;
use crate::rulebook::state::State;

/// What a run is played at: its umpire, and for a house rule the system that it changes.
pub(crate) trait Host {
    fn umpire(&mut self) -> &mut dyn Umpire;

    /// Plays the step that is being replaced by the book, and gives its value. Yes is 1.
    fn book(&mut self, _state: &mut State) -> i64 {
        0
    }
}

/// The host of a whole system, which has no book to go by.
pub(crate) struct WholeSystemHost<'a>(pub &'a mut dyn Umpire);

impl Host for WholeSystemHost<'_> {
    fn umpire(&mut self) -> &mut dyn Umpire {
        self.0
    }
}

/// The host of formulas that have no dice.
pub(in crate::rulebook) struct NoDice;

impl Source for NoDice {
    fn roll(&mut self, die: Die) -> i32 {
        die.low
    }
}

impl Listener for NoDice {}

impl Umpire for NoDice {}

impl Host for NoDice {
    fn umpire(&mut self) -> &mut dyn Umpire {
        self
    }
}

/// Whether the run is being watched only as far as this statement.
pub(super) fn is_the_last(statement: &Statement, host: &mut dyn Host) -> bool {
    host.umpire().watch().is_some_and(|watch| watch.last == Some(statement.line))
}
