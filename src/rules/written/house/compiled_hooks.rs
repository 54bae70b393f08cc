//! Lets a built-in system's attack and a compiled house rule take turns with one generator.

use crate::dice::Random;
use crate::rulebook::{Facts, LineStop, Machine, Pause};
use crate::rules::hooks::{Hooks, StepValue};
use crate::rules::{Pair, Vitals};

pub(super) struct CompiledHooks<'a, 'p> {
    machine: Machine<'a>,
    pair: &'a mut Pair<'p>,
    random: &'a mut Random,
    follows_defender: bool,
    /// The system's attack cannot be cut short, so after a stop it runs on by the book.
    stop: Option<LineStop>,
}

impl<'a, 'p> CompiledHooks<'a, 'p> {
    #[inline(always)]
    pub(super) fn new(
        machine: Machine<'a>,
        pair: &'a mut Pair<'p>,
        random: &'a mut Random,
        follows_defender: bool,
    ) -> Self {
        CompiledHooks { machine, pair, random, follows_defender, stop: None }
    }

    /// Runs the lines below the last step, if the attack hit. Gives the counted lines that came up.
    #[inline(always)]
    pub(super) fn end(mut self, hit: bool) -> Result<u16, LineStop> {
        if let Some(stop) = self.stop {
            return Err(stop);
        }
        if hit && self.machine.has_lines_below_the_steps() {
            let (fighters, occasion) = self.pair.parts();
            self.machine.finish(fighters, occasion, self.random)?;
        }
        Ok(self.machine.came_up)
    }

    /// The value of the next step's line, or `None` where that waits for `book`.
    #[inline(always)]
    fn run_to_a_step(&mut self) -> Option<i64> {
        let (fighters, occasion) = self.pair.parts();
        match self.machine.run(fighters, occasion, self.random) {
            Pause::ForTheBook => None,
            Pause::With(value) => Some(value),
            Pause::Stopped => {
                self.stop = Some(self.machine.stop());
                Some(0)
            }
        }
    }
}

impl Hooks for CompiledHooks<'_, '_> {
    type Dice = Random;

    #[inline(always)]
    fn dice(&mut self) -> &mut Random {
        self.random
    }

    #[inline(always)]
    fn step<T: StepValue>(&mut self, step: usize, mut book: impl FnMut(&mut Self) -> T) -> T {
        let is_replaced = self.machine.replaces(step) && self.stop.is_none();
        if is_replaced && let Some(value) = self.run_to_a_step() {
            return T::of_line(value);
        }
        let by_the_book = book(self);
        if !is_replaced {
            return by_the_book;
        }
        self.machine.set_book(by_the_book.into());
        T::of_line(self.run_to_a_step().unwrap_or(0))
    }

    #[inline(always)]
    fn replaces(&self, step: usize) -> bool {
        self.machine.replaces(step)
    }

    #[inline(always)]
    fn tell(&mut self, news: impl FnOnce(&mut dyn Facts)) {
        self.machine.tell(news);
    }

    #[inline(always)]
    fn defender(&mut self) -> Option<&mut Vitals> {
        self.follows_defender.then_some(&mut *self.pair.defender)
    }

    fn allows_dice(&mut self, step: usize, dice: i32) -> bool {
        self.machine.book().allow_dice(step, dice).map_err(|stop| self.stop = Some(stop)).is_ok()
    }
}
