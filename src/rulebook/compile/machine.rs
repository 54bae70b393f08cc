//! Runs a program.

use std::cell::{Cell, RefCell};

use super::Program;
use super::instruction::{DAMAGE_DEALT, Instruction, Register};
use super::registers::{FighterRegisters, Registers, happen, others};
use crate::dice::{Random, Role, Source};
use crate::rulebook::handful::Keep;
use crate::rulebook::house::Facts;
use crate::rulebook::limits;
use crate::rulebook::occasion::{Occasion, Parties};
use crate::rulebook::program::Rulebook;
use crate::rulebook::state::{CONDITIONS, HERO, Numbers, STATE_LENGTH, changed, slot};
use crate::rulebook::stop::{Halt, HaltCause, LineStop};

thread_local! {
    /// One program runs at a time, so all share these, and a run allocates nothing.
    static FILE: Registers = const { Registers::new() };
    /// For a test, which rolls nothing.
    static UNUSED_DICE: RefCell<Random> = RefCell::new(Random::seeded(0));
}

/// One run of a program. Nothing else may run while it is paused.
pub(crate) struct Machine<'a> {
    program: &'a Program,
    next: usize,
    /// The running step's `book`, once the base has given it.
    book: Option<i64>,
    halt: Halt,
    /// Which of `Rulebook::counted` were yes.
    pub came_up: u16,
    /// Once it has ended: whether it hit, and the denominator of its result.
    pub hit: bool,
    pub below: i64,
}

/// Why a program is not running.
pub(crate) enum Pause {
    /// It has come to a step's value, or has ended with the numerator of its result.
    With(i64),
    ForTheBook,
    Stopped,
}

impl<'a> Machine<'a> {
    #[inline(always)]
    pub(crate) fn new(program: &'a Program) -> Self {
        for input in &program.inputs {
            set(input.register, input.at_first);
        }
        Machine::at(program, 0)
    }

    /// For a house rule's `After:`, with the registers as its `Attack:` left them.
    #[inline(always)]
    pub(crate) fn after(program: &'a Program, hit: bool, damage: i64) -> Self {
        set(DAMAGE_DEALT, damage);
        Machine::at(program, program.after[usize::from(hit)])
    }

    #[inline(always)]
    fn at(program: &'a Program, next: usize) -> Self {
        Machine { program, next, book: None, halt: HaltCause::OverBudget.into(), came_up: 0, hit: true, below: 1 }
    }

    pub(crate) fn book(&self) -> &Rulebook {
        &self.program.book
    }

    #[inline(always)]
    pub(crate) fn replaces(&self, step: usize) -> bool {
        self.program.steps >> step & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn has_lines_below_the_steps(&self) -> bool {
        self.program.has_lines_below_the_steps
    }

    #[inline(always)]
    pub(crate) fn set_book(&mut self, value: i64) {
        self.book = Some(value.clamp(-limits::BOOK, limits::BOOK));
    }

    /// Hears a base's news, unless the program reads none.
    #[inline(always)]
    pub(crate) fn tell(&mut self, news: impl FnOnce(&mut dyn Facts)) {
        if !self.program.inputs.is_empty() {
            news(&mut { self.program });
        }
    }

    #[inline(always)]
    pub(crate) fn run(&mut self, fighters: [&mut Numbers; 2], occasion: &mut Occasion, random: &mut Random) -> Pause {
        let [attacker, defender] = fighters;
        self.run_on([cells(attacker), cells(defender)], occasion, random)
    }

    /// Runs to the end, and gives the numerator of the result.
    #[inline(always)]
    pub(crate) fn finish(
        &mut self,
        fighters: [&mut Numbers; 2],
        occasion: &mut Occasion,
        random: &mut Random,
    ) -> Result<i64, LineStop> {
        let pause = self.run(fighters, occasion, random);
        self.result(pause)
    }

    /// As `finish`, for a test.
    #[inline(always)]
    pub(crate) fn answer(&mut self, fighters: [&mut Numbers; 2], occasion: &mut Occasion) -> Result<bool, LineStop> {
        Ok(UNUSED_DICE.with_borrow_mut(|random| self.finish(fighters, occasion, random))? != 0)
    }

    /// As `finish`, for a section about one fighter.
    #[inline(always)]
    pub(crate) fn finish_alone(
        &mut self,
        fighter: &mut Numbers,
        occasion: &mut Occasion,
        random: &mut Random,
    ) -> Result<i64, LineStop> {
        let pause = self.run_on([cells(fighter); 2], occasion, random);
        self.result(pause)
    }

    #[inline(always)]
    fn result(&self, pause: Pause) -> Result<i64, LineStop> {
        if let Pause::With(value) = pause { Ok(value) } else { Err(self.stop()) }
    }

    /// Why it has stopped.
    #[cold]
    pub(crate) fn stop(&self) -> LineStop {
        self.program.stop(self.next, self.halt)
    }

    #[inline(always)]
    fn run_on(&mut self, fighters: FighterRegisters, occasion: &mut Occasion, random: &mut Random) -> Pause {
        FILE.with(|registers| self.execute(registers, fighters, occasion, random))
    }

    #[inline(never)]
    fn execute(
        &mut self,
        registers: &Registers,
        fighters: FighterRegisters,
        occasion: &mut Occasion,
        random: &mut Random,
    ) -> Pause {
        let code = &*self.program.code;
        let mut next = self.next;
        if next == 0 {
            random.labour(code.len() as u32);
        }
        let cell = |owner: u8, state: u8| &fighters[usize::from(owner) % 2][slot(state)];
        let pause = loop {
            let instruction = &code[next];
            next += 1;
            match *instruction {
                Instruction::Copy { to, from } => registers.set(to, registers.operand(from)),
                Instruction::Add { to, left, right, times } => {
                    registers.set(to, registers.get(left) * times[0] + registers.get(right) * times[1]);
                }
                Instruction::Multiply { to, left, right } => {
                    registers.set(to, registers.get(left) * registers.get(right))
                }
                Instruction::Divide { to, from, by } => registers.set(to, quotient(registers.operand(from), by)),
                Instruction::Clamp { to, from, low, high } => registers.set(to, registers.get(from).max(low).min(high)),
                Instruction::Test { to, test } => registers.set(to, registers.holds(test).into()),
                Instruction::Roll { to, low, high } => registers.set(to, random.face(low, high).into()),
                Instruction::Pool { to, count, low, high } => {
                    random.labour(count as u32);
                    registers.set(to, (0..count).map(|_| random.face(low, high)).sum::<i32>().into());
                }
                Instruction::Best { to, count, low, high, keep } => {
                    random.labour(count as u32);
                    let faces = (0..count).map(|_| random.face(low, high));
                    let best =
                        if keep == Keep::Highest { faces.fold(low, i32::max) } else { faces.fold(high, i32::min) };
                    registers.set(to, best.into());
                }
                Instruction::Load { to, owner, state } => registers.set(to, cell(owner, state).get().into()),
                Instruction::Bears { to, owner, condition } => {
                    registers.set(to, (cell(owner, CONDITIONS as u8).get() >> condition & 1).into())
                }
                Instruction::Change { owner, state, adds, range, amount } => {
                    let cell = cell(owner, state);
                    cell.set(changed(cell.get(), adds, registers.operand(amount), range));
                }
                Instruction::Happen(happening) => happen(happening, fighters, occasion),
                Instruction::Guarded { ref guard, to } => {
                    if guard.admits(cell(guard.owner as u8, guard.state).get()) {
                        next = to.into();
                    }
                }
                Instruction::Quotient { to, above, below } => {
                    registers.set(to, quotient(registers.operand(above), registers.operand(below)))
                }
                Instruction::Over { to, above, below } if registers.operand(below) > 0 => {
                    let above = registers.operand(above);
                    let below = registers.operand(below);
                    registers.set(to, above);
                    registers.set(to + 1, below);
                }
                Instruction::LookUp { to, index, ref values } => {
                    registers.set(to, values[registers.operand(index) as usize])
                }
                Instruction::Shift { to, owner, field, moved_by, plus, ref shifts }
                    if let Ok(shift) = shifts.of(field.into(), moved_by, cell(owner, CONDITIONS as u8).get()) =>
                {
                    registers.set(to, plus + i64::from(shift));
                }
                Instruction::NextOther { member, of_allies, has_defender, to } => {
                    random.labour((usize::from(to) - next) as u32);
                    match others(occasion, fighters, of_allies, has_defender, (registers.get(member) + 1) as usize)
                        .next()
                    {
                        Some((place, _)) => registers.set(member, place as i64),
                        None => next = to.into(),
                    }
                }
                Instruction::UnlessTheDefenderCounts { of_allies, to } => {
                    let are_allies = fighters[0][HERO].get() == fighters[1][HERO].get();
                    if are_allies != of_allies || !Parties::new(&occasion.crowd, occasion.places, true).are_two {
                        next = to.into();
                    }
                }
                Instruction::Count { bit, when, test } => {
                    self.came_up |= bit * u16::from(registers.holds(test) == when)
                }
                Instruction::Goto(to) => next = to.into(),
                Instruction::Jump { to, when, test } => {
                    if registers.holds(test) == when {
                        next = to.into();
                    }
                }
                Instruction::Loop { counter, to } => {
                    registers.set(counter, registers.get(counter) - 1);
                    if registers.get(counter) > 0 {
                        random.labour((next - usize::from(to)) as u32);
                        next = to.into();
                    }
                }
                Instruction::Book { to } => {
                    let Some(value) = self.book else {
                        next -= 1;
                        break Pause::ForTheBook;
                    };
                    registers.set(to, value);
                }
                Instruction::Step(value) => {
                    self.book = None;
                    break Pause::With(registers.operand(value));
                }
                Instruction::End { hit, value, by } => {
                    (self.hit, self.below) = (hit, by);
                    break Pause::With(registers.operand(value));
                }
                Instruction::EndWithFraction { above, below } => {
                    self.below = registers.operand(below);
                    break Pause::With(registers.operand(above));
                }
                _ => {
                    if let Err(halt) = registers.work_out(instruction, &self.program.book, fighters, occasion, random) {
                        (self.halt, next) = (halt, next - 1);
                        break Pause::Stopped;
                    }
                }
            }
        };
        self.next = next;
        pause
    }
}

/// Rounds down. `below` is above 0. Most numbers fit 32 bits, whose division is several times as quick.
#[inline(always)]
fn quotient(above: i64, below: i64) -> i64 {
    match (u32::try_from(above), u32::try_from(below)) {
        (Ok(above), Ok(below @ 1..)) => (above / below).into(),
        _ => above.div_euclid(below),
    }
}

#[inline(always)]
fn cells(numbers: &mut Numbers) -> &[Cell<i32>; STATE_LENGTH] {
    Cell::from_mut(numbers).as_array_of_cells()
}

#[inline(always)]
fn set(register: Register, value: i64) {
    FILE.with(|registers| registers.set(register, value));
}

impl Facts for &Program {
    fn set_readable(&mut self, readable: usize, number: i64) {
        if let Some(input) = self.inputs.iter().find(|input| input.field == self.book.readable + readable) {
            set(input.register, number);
        }
    }

    fn revise(&mut self, number: &dyn Fn(Role, usize) -> Option<i32>) {
        for input in self.inputs.iter().filter(|input| input.field < self.book.readable) {
            if let Some(number) = number(input.role, input.field) {
                set(input.register, number.into());
            }
        }
    }
}
