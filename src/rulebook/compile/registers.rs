//! The registers, and the instructions that are too long or too rare to stand in the machine's loop.

use std::cell::{Cell, RefCell};

use super::instruction::{CrowdRead, Instruction, Operand, REGISTERS, RangeCheck, Register};
use crate::dice::{Random, Role, Source};
use crate::rulebook::handful::{DiceReading, Handful, Thrown};
use crate::rulebook::happening::Happening;
use crate::rulebook::number::Number;
use crate::rulebook::occasion::{CrowdMember, Occasion, Parties};
use crate::rulebook::operators::repeats;
use crate::rulebook::program::Rulebook;
use crate::rulebook::state::{CONDITIONS, HERO, STATE_LENGTH, slot};
use crate::rulebook::stop::{Halt, HaltCause};

thread_local! {
    /// One program runs at a time, so all share these, and a run allocates nothing.
    static THROWN: RefCell<Vec<Vec<Thrown>>> = const { RefCell::new(Vec::new()) };
}

pub(super) struct Registers([Cell<i64>; REGISTERS]);

/// The attacker's and the defender's.
pub(super) type FighterRegisters<'a> = [&'a [Cell<i32>; STATE_LENGTH]; 2];

impl Registers {
    pub(super) const fn new() -> Self {
        Registers([const { Cell::new(0) }; REGISTERS])
    }

    #[inline(always)]
    pub(super) fn get(&self, register: Register) -> i64 {
        self.0[usize::from(register) % REGISTERS].get()
    }

    #[inline(always)]
    pub(super) fn set(&self, register: Register, value: i64) {
        self.0[usize::from(register) % REGISTERS].set(value);
    }

    #[inline(always)]
    pub(super) fn operand(&self, Operand { register, times, plus }: Operand) -> i64 {
        self.get(register) * times + plus
    }

    #[inline(always)]
    pub(super) fn holds(&self, test: RangeCheck) -> bool {
        test.admits(self.get(test.register))
    }

    fn fraction(&self, register: Register) -> Number {
        Number::in_lowest_terms(self.get(register), self.get(register + 1))
    }

    fn set_fraction(&self, register: Register, number: Number) {
        let (above, below) = number.parts();
        self.set(register, above);
        self.set(register + 1, below);
    }

    fn reduced(&self, above: Operand, below: Operand) -> Result<Number, HaltCause> {
        let above = Number::whole(self.operand(above));
        match self.operand(below) {
            1 => Ok(above),
            below => above.over(Number::whole(below)),
        }
    }

    #[inline(always)]
    fn read(
        &self,
        book: &Rulebook,
        CrowdMember { numbers, setting, .. }: &CrowdMember,
        what: CrowdRead,
    ) -> Result<i64, Halt> {
        Ok(match what {
            CrowdRead::State(state) => numbers[slot(state)].into(),
            CrowdRead::Bears(condition) => (numbers[CONDITIONS] >> condition & 1).into(),
            CrowdRead::Holds(field, word) => setting.holds(field, Role::Attacker, self.operand(word)).into(),
            CrowdRead::Field(field) => {
                let moved_by = book.fields[field].moved_by as i32;
                let shift = setting
                    .shifts(Role::Attacker)
                    .map_or(Ok(0), |shifts| shifts.of(field, moved_by, numbers[CONDITIONS]))?;
                setting.numbers[field][Role::Attacker as usize].floor() + i64::from(shift)
            }
        })
    }

    /// The instructions that lean on the operators and the dice of `evaluate`, and can stop as those do.
    #[inline(never)]
    pub(super) fn work_out(
        &self,
        instruction: &Instruction,
        book: &Rulebook,
        fighters: FighterRegisters,
        occasion: &mut Occasion,
        random: &mut Random,
    ) -> Result<(), Halt> {
        let number = |operand: Operand| Number::whole(self.operand(operand));
        match *instruction {
            Instruction::Reduce { to, from, by } => self.set_fraction(to, self.reduced(from, by)?),
            Instruction::Over { below, .. } if self.operand(below) == 0 => return Err(HaltCause::DividesByZero.into()),
            Instruction::Over { to, above, below } => {
                let above = self.operand(above);
                let below = self.operand(below);
                self.set(to, -above);
                self.set(to + 1, -below);
            }
            Instruction::Shift { owner, field, moved_by, ref shifts, .. } => {
                shifts.of(field.into(), moved_by, fighters[usize::from(owner)][CONDITIONS].get())?;
            }
            Instruction::Find { to, table, axis, key } => {
                self.set(to, book.find(table.into(), axis, self.operand(key))? as i64)
            }
            Instruction::IsIn { to, word, ref held } => {
                self.set(to, held.binary_search(&self.operand(word)).is_ok().into())
            }
            Instruction::ReadAnother { to, member, what } => {
                self.set(to, self.read(book, &occasion.crowd[self.get(member) as usize], what)?)
            }
            Instruction::SumOthers { to, of_allies, has_defender, ref what } => {
                random.labour(occasion.crowd.len() as u32);
                let mut sum = 0;
                for (_, member) in others(occasion, fighters, of_allies, has_defender, 0) {
                    sum += match what.as_deref() {
                        None => 1,
                        Some(&(what, None)) => self.read(book, member, what)?,
                        Some(&(what, Some(test))) => test.admits(self.read(book, member, what)?).into(),
                    };
                }
                self.set(to, sum);
            }
            Instruction::Gets { owner, word, ref lasts } => {
                let lasts = lasts.as_deref().map(|&(count, in_rounds)| (self.operand(count), in_rounds));
                if let Some(happening) = book.gain(owner, self.operand(word), lasts)? {
                    happen(happening, fighters, occasion);
                }
            }
            Instruction::Loses { owner, word } => {
                if let Some(happening) = book.loss(owner, self.operand(word))? {
                    happen(happening, fighters, occasion);
                }
            }
            Instruction::Keep { place, count, above, below, thrown } => {
                let used = &mut occasion.used;
                used.lines.resize(count.into(), Number::ZERO);
                used.lines[usize::from(place)] = self.reduced(above, below)?;
                if let Some(thrown) = thrown {
                    with_dice(&mut used.dice, place, |kept| {
                        THROWN.with_borrow(|all| kept.clone_from(&all[usize::from(thrown)]))
                    });
                }
            }
            Instruction::Recall { to, place, over, thrown } => {
                let used = &occasion.used;
                let (above, below) = used.lines.get(usize::from(place)).map_or((0, 1), |value| value.parts());
                self.set(to, over.map_or(above, |over| if over == below { above } else { above * (over / below) }));
                self.set(to + 1, below);
                if let Some(thrown) = thrown {
                    let kept = used.dice.get(usize::from(place)).map_or(&[][..], Vec::as_slice);
                    THROWN.with_borrow_mut(|all| with_dice(all, thrown, |dice| kept.clone_into(dice)));
                }
            }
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
                let throw = |dice: &mut Vec<Thrown>| {
                    handful.throw(dice, |low, high, _| random.face(low, high));
                    if is_ordered {
                        handful.keep(dice);
                    }
                };
                THROWN.with_borrow_mut(|all| with_dice(all, place, throw));
            }
            Instruction::Read { to, place, asked, ref numbers } => {
                let reading = DiceReading::new(asked, &numbers.map(number));
                self.set(to, THROWN.with_borrow(|thrown| reading.of(&thrown[usize::from(place)])));
            }
            _ => unreachable!("the rest are run where they are found"),
        }
        Ok(())
    }
}

/// Those from a place on who stand on a side, and are not the rule's own two.
#[inline(always)]
pub(super) fn others<'o>(
    occasion: &'o Occasion,
    fighters: FighterRegisters,
    of_allies: bool,
    has_defender: bool,
    from: usize,
) -> impl Iterator<Item = (usize, &'o CrowdMember)> + use<'o> {
    let parties = Parties::new(&occasion.crowd, occasion.places, has_defender);
    let side = fighters[0][HERO].get();
    let counts = move |(place, member): &(usize, &CrowdMember)| {
        member.stands && (member.numbers[HERO] == side) == of_allies && !parties.are_at(*place)
    };
    occasion.crowd.iter().enumerate().skip(from).filter(counts)
}

#[inline(always)]
pub(super) fn happen(happening: Happening, fighters: FighterRegisters, occasion: &mut Occasion) {
    let conditions = &fighters[happening.owner() as usize][CONDITIONS];
    if let Some(after) = happening.leaves(conditions.get()) {
        conditions.set(after);
        occasion.happenings.push(happening);
    }
}

/// Works on the dice at a place, which it makes if need be.
fn with_dice(all: &mut Vec<Vec<Thrown>>, place: u16, work: impl FnOnce(&mut Vec<Thrown>)) {
    all.resize(all.len().max(usize::from(place) + 1), Vec::new());
    work(&mut all[usize::from(place)]);
}
