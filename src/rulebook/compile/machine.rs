//! Runs a program.

use std::cell::{Cell, RefCell};

use super::instruction::{DAMAGE_DEALT, Instruction, Operand, REGISTERS, Register, Within};
use super::{Program, Site};
use crate::dice::{Random, Role, Source};
use crate::rulebook::handful::{Handful, Reading, Thrown};
use crate::rulebook::house::Facts;
use crate::rulebook::limits;
use crate::rulebook::number::Number;
use crate::rulebook::operators::repeats;
use crate::rulebook::program::Rulebook;
use crate::rulebook::state::{Numbers, STATE_LENGTH};
use crate::rulebook::stop::{Cause, Halt, Stop};

thread_local! {
    /// One program runs at a time, so all share these, and a run allocates nothing.
    static FILE: Registers = const { Registers([const { Cell::new(0) }; REGISTERS]) };
    static THROWN: RefCell<Vec<Vec<Thrown>>> = const { RefCell::new(Vec::new()) };
}

struct Registers([Cell<i64>; REGISTERS]);

/// The attacker's and the defender's.
type Fighters<'a> = [&'a [Cell<i32>; STATE_LENGTH]; 2];

/// One run of a program. Nothing else may run while it is paused.
pub(crate) struct Machine<'a> {
    program: &'a Program,
    next: usize,
    /// The running step's `book`, once the base has given it.
    book: Option<i64>,
    cause: Cause,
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
        Machine { program, next, book: None, cause: Cause::OverBudget, came_up: 0, hit: true, below: 1 }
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
    pub(crate) fn run(&mut self, fighters: [&mut Numbers; 2], random: &mut Random) -> Pause {
        let [attacker, defender] = fighters;
        self.run_on([cells(attacker), cells(defender)], random)
    }

    /// Runs to the end, and gives the numerator of the result.
    #[inline(always)]
    pub(crate) fn finish(&mut self, fighters: [&mut Numbers; 2], random: &mut Random) -> Result<i64, Stop> {
        let pause = self.run(fighters, random);
        self.result(pause)
    }

    /// As `finish`, for a section about one fighter.
    #[inline(always)]
    pub(crate) fn finish_alone(&mut self, fighter: &mut Numbers, random: &mut Random) -> Result<i64, Stop> {
        let pause = self.run_on([cells(fighter); 2], random);
        self.result(pause)
    }

    #[inline(always)]
    fn result(&self, pause: Pause) -> Result<i64, Stop> {
        if let Pause::With(value) = pause { Ok(value) } else { Err(self.stop()) }
    }

    /// Why it has stopped.
    #[cold]
    pub(crate) fn stop(&self) -> Stop {
        let Site { statement, helper } = self.program.sites[self.next];
        let book = self.book();
        book.stop_in(&book.statements[usize::from(statement)], Halt { helper, ..self.cause.into() })
    }

    #[inline(always)]
    fn run_on(&mut self, fighters: Fighters, random: &mut Random) -> Pause {
        FILE.with(|registers| self.execute(registers, fighters, random))
    }

    #[inline(never)]
    fn execute(&mut self, registers: &Registers, fighters: Fighters, random: &mut Random) -> Pause {
        let (code, mut next) = (&*self.program.code, self.next);
        if next == 0 {
            random.labour(code.len() as u32);
        }
        let cell = |owner: u8, state: u8| &fighters[usize::from(owner) % 2][usize::from(state) % STATE_LENGTH];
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
                Instruction::Divide { to, from, by } => registers.set(to, registers.operand(from).div_euclid(by)),
                Instruction::Clamp { to, from, low, high } => registers.set(to, registers.get(from).max(low).min(high)),
                Instruction::Test { to, test } => registers.set(to, registers.holds(test).into()),
                Instruction::Roll { to, low, high } => registers.set(to, random.face(low, high).into()),
                Instruction::Pool { to, count, low, high } => {
                    random.labour(count as u32);
                    registers.set(to, (0..count).map(|_| random.face(low, high)).sum::<i32>().into());
                }
                Instruction::Load { to, owner, state } => registers.set(to, cell(owner, state).get().into()),
                Instruction::Change { owner, state, adds, maximum, amount } => {
                    let cell = cell(owner, state);
                    let changed = i64::from(cell.get()) * i64::from(adds) + registers.operand(amount);
                    cell.set(changed.max(0).min(maximum.into()) as i32);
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
                Instruction::EndWithFraction(register) => {
                    self.below = registers.get(register + 1);
                    break Pause::With(registers.get(register));
                }
                _ => {
                    if let Err(cause) = registers.work_out(instruction, random) {
                        (self.cause, next) = (cause, next - 1);
                        break Pause::Stopped;
                    }
                }
            }
        };
        self.next = next;
        pause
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

impl Registers {
    #[inline(always)]
    fn get(&self, register: Register) -> i64 {
        self.0[usize::from(register) % REGISTERS].get()
    }

    #[inline(always)]
    fn set(&self, register: Register, value: i64) {
        self.0[usize::from(register) % REGISTERS].set(value);
    }

    #[inline(always)]
    fn operand(&self, Operand { register, times, plus }: Operand) -> i64 {
        self.get(register) * times + plus
    }

    #[inline(always)]
    fn holds(&self, Within { register, low, span }: Within) -> bool {
        self.get(register).wrapping_sub(low) as u64 <= span
    }

    fn fraction(&self, register: Register) -> Number {
        Number::in_lowest_terms(self.get(register), self.get(register + 1))
    }

    fn set_fraction(&self, register: Register, number: Number) {
        let (above, below) = number.parts();
        self.set(register, above);
        self.set(register + 1, below);
    }

    /// The instructions that lean on the operators and the dice of `evaluate`, and can stop as those do.
    #[inline(never)]
    fn work_out(&self, instruction: &Instruction, random: &mut Random) -> Result<(), Cause> {
        let number = |operand: Operand| Number::whole(self.operand(operand));
        match *instruction {
            Instruction::Reduce { to, from, by: 1 } => self.set_fraction(to, number(from)),
            Instruction::Reduce { to, from, by } => self.set_fraction(to, number(from).over(Number::whole(by))?),
            Instruction::CopyFraction { to, from } => self.set_fraction(to, self.fraction(from)),
            Instruction::Unary { sign, to, from } => self.set_fraction(to, sign.apply(self.fraction(from))?),
            Instruction::Binary { sign, to, left, right } => {
                self.set_fraction(to, sign.apply(self.fraction(left), self.fraction(right))?);
            }
            Instruction::Floor { to, from } => self.set(to, self.fraction(from).floor()),
            Instruction::Repeat { counter, times } => self.set(counter, repeats(number(times))? as i64),
            Instruction::Throw { place, term, is_ordered, ref parts } => {
                let handful = Handful::new(term, &parts.map(number))?;
                random.labour(handful.count as u32);
                THROWN.with_borrow_mut(|thrown| {
                    thrown.resize(thrown.len().max(usize::from(place) + 1), Vec::new());
                    let dice = &mut thrown[usize::from(place)];
                    handful.throw(dice, |low, high, _| random.face(low, high));
                    if is_ordered {
                        handful.keep(dice);
                    }
                });
            }
            Instruction::Read { to, place, asked, ref numbers } => {
                let reading = Reading::new(asked, &numbers.map(number));
                self.set(to, THROWN.with_borrow(|thrown| reading.of(&thrown[usize::from(place)])));
            }
            _ => unreachable!("the rest are run where they are found"),
        }
        Ok(())
    }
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
