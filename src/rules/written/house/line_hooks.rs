//! Lets a built-in system's attack and a house rule's lines take turns with one umpire.

use crate::dice::{AnyUmpire, Role, Umpire};
use crate::rulebook::{Facts, HP, Host, LineStop, Rulebook, Run, State, WholeSystemHost};
use crate::rules::Vitals;
use crate::rules::hooks::{Hooks, StepValue};

pub(super) struct LineHooks<'a, 'r> {
    book: &'a Rulebook,
    /// It is away while a line is being worked out, and in an attack that house rules leave alone.
    run: Option<&'a mut Run<'r>>,
    dice: AnyUmpire<'a>,
    defender: Option<Vitals>,
    /// The system's attack cannot be cut short, so after a stop it runs on with 0 for every step.
    stop: Option<LineStop>,
}

/// The host of a step's line.
struct StepHost<'s, 'a, 'r> {
    hooks: &'s mut LineHooks<'a, 'r>,
    book: &'s mut dyn FnMut(&mut LineHooks<'a, 'r>) -> i64,
}

impl<'a, 'r> LineHooks<'a, 'r> {
    /// `defender` is as `Hooks::defender` gives it.
    pub(super) fn new(
        book: &'a Rulebook,
        run: Option<&'a mut Run<'r>>,
        umpire: &'a mut dyn Umpire,
        defender: Option<Vitals>,
    ) -> Self {
        LineHooks { book, run, dice: AnyUmpire(umpire), defender, stop: None }
    }

    /// Runs the lines below the last step, if the attack hit.
    pub(super) fn end(mut self, hit: bool) -> Result<(), LineStop> {
        let Some(run) = self.run.take() else { return Ok(()) };
        self.pass_payments_to(run);
        match self.stop {
            Some(stop) => Err(stop),
            None if hit => run.finish(&mut WholeSystemHost(&mut self.dice)),
            None => Ok(()),
        }
    }

    fn value(&mut self, step: usize, book: &mut dyn FnMut(&mut Self) -> i64) -> i64 {
        if self.stop.is_some() {
            return 0;
        }
        let Some(run) = self.run.take_if(|_| self.book.replaces(step)) else { return book(self) };
        self.pass_payments_to(run);
        let value = run.step(step, &mut StepHost { hooks: self, book });
        if self.defender.is_some() {
            self.read_defender(&run.state());
        }
        self.run = Some(run);
        value.map_err(|stop| self.stop = Some(stop)).ok().flatten().unwrap_or(0)
    }

    fn pass_payments_to(&self, run: &mut Run) {
        if self.defender.is_some() {
            let mut state = run.state();
            self.write_defender(&mut state);
            run.set_state(&state);
        }
    }

    fn read_defender(&mut self, state: &State) {
        let length = self.book.inherited_state();
        if let Some(defender) = &mut self.defender {
            defender.numbers[HP + 1..][..length].copy_from_slice(&state[Role::Defender as usize][HP + 1..][..length]);
        }
    }

    fn write_defender(&self, state: &mut State) {
        let length = self.book.inherited_state();
        if let Some(defender) = &self.defender {
            state[Role::Defender as usize][HP + 1..][..length].copy_from_slice(&defender.numbers[HP + 1..][..length]);
        }
    }
}

impl<'a> Hooks for LineHooks<'a, '_> {
    type Dice = AnyUmpire<'a>;

    fn dice(&mut self) -> &mut AnyUmpire<'a> {
        &mut self.dice
    }

    fn step<T: StepValue>(&mut self, step: usize, mut book: impl FnMut(&mut Self) -> T) -> T {
        T::of_line(self.value(step, &mut |hooks| book(hooks).into()))
    }

    fn replaces(&self, step: usize) -> bool {
        self.book.replaces(step)
    }

    fn tell(&mut self, news: impl FnOnce(&mut dyn Facts)) {
        if let Some(run) = &mut self.run {
            news(*run);
        }
    }

    fn defender(&mut self) -> Option<&mut Vitals> {
        self.defender.as_mut()
    }

    fn allows_dice(&mut self, step: usize, dice: i32) -> bool {
        self.book.allow_dice(step, dice).map_err(|stop| self.stop = Some(stop)).is_ok()
    }
}

impl Host for StepHost<'_, '_, '_> {
    fn umpire(&mut self) -> &mut dyn Umpire {
        &mut self.hooks.dice
    }

    fn book(&mut self, state: &mut State) -> i64 {
        self.hooks.read_defender(state);
        let value = (self.book)(self.hooks);
        self.hooks.write_defender(state);
        value
    }
}
