//! Where a house rule gets into a built-in system's attack.

use super::{Blow, System, Vitals};
use crate::dice::Umpire;
use crate::rulebook::{BaseStep, Facts, Readable, WrittenOut};
use crate::schema::Record;

/// An attack's dice, and any house rule that has a say in its steps. The defaults go by the book, and compile to nothing.
pub(crate) trait Hooks: Sized {
    type Dice: Umpire;

    fn dice(&mut self) -> &mut Self::Dice;

    /// The value of the step at this place in `Hooked::STEPS`. `book` plays it by the book, once at most.
    #[inline(always)]
    fn step<T: StepValue>(&mut self, _step: usize, mut book: impl FnMut(&mut Self) -> T) -> T {
        book(self)
    }

    #[inline(always)]
    fn replaces(&self, _step: usize) -> bool {
        false
    }

    /// Tells the house rule, between steps, what has come to be readable.
    #[inline(always)]
    fn tell(&mut self, _news: impl FnOnce(&mut dyn Facts)) {}

    /// The defender as they stand, where the house rule reads or changes their state part-way through. The attack then
    /// makes the defender's payments from this as it goes, and `AttackRules::land` is not run.
    #[inline(always)]
    fn defender(&mut self) -> Option<&mut Vitals> {
        None
    }

    /// Whether so many dice may be rolled for a step's value. If not, the attack has been stopped.
    #[inline(always)]
    fn allows_dice(&mut self, _step: usize, _dice: i32) -> bool {
        true
    }
}

pub(super) struct ByTheBook<'a, Dice>(pub &'a mut Dice);

impl<Dice: Umpire> Hooks for ByTheBook<'_, Dice> {
    type Dice = Dice;

    #[inline(always)]
    fn dice(&mut self) -> &mut Dice {
        self.0
    }
}

/// What a step comes to. Yes is 1.
pub(crate) trait StepValue: Into<i64> {
    fn of_line(value: i64) -> Self;
}

impl StepValue for bool {
    #[inline(always)]
    fn of_line(value: i64) -> bool {
        value != 0
    }
}

impl StepValue for i32 {
    /// The limit is that of the damage, and leaves room for the systems' own sums.
    #[inline(always)]
    fn of_line(value: i64) -> i32 {
        value.clamp(-1_000_000_000, 1_000_000_000) as i32
    }
}

impl StepValue for i64 {
    #[inline(always)]
    fn of_line(value: i64) -> i64 {
        value
    }
}

/// A system that a house rule can be based on. The numbers of its openings are below `Hooked::OPENINGS`.
pub(crate) trait Hooked: System {
    type Step;

    const OPENINGS: u64 = 64;
    const STEPS: &'static [BaseStep];
    const READABLE: &'static [Readable];
    /// The keys of the numbers that no condition takes below 0.
    const NEVER_NEGATIVE: &'static [&'static str];
    /// Whether its attack can revise a sheet's numbers as it goes.
    const BOOSTS_NUMBERS: bool = false;

    /// Sets what can be read before any die. By the first step, that must depend on the two `fighters` only through the
    /// opening.
    fn introduce(attack: &Self::Attack, fighters: [&Vitals; 2], facts: &mut dyn Facts);

    /// The place of the step that a line of the working belongs to, if it belongs to one.
    fn step_of(step: &Self::Step) -> Option<usize>;

    fn step_name(step: &Self::Step) -> &'static str {
        Self::step_of(step).map_or("", |step| Self::STEPS[step].name)
    }

    /// A step under the table's switches, with `book` for whatever no formula can say. It gives the odds that the book does.
    fn written_out(step: usize, rules: &Record) -> WrittenOut;

    /// As `AttackRules::strike`.
    fn strike_with(attack: &Self::Attack, opening: Self::Opening, hooks: &mut impl Hooks) -> Blow<Self::Carry>;
}
