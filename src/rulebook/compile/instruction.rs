//! What a program is made of.

use std::rc::Rc;

use crate::dice::Role;
use crate::rulebook::handful::{DiceQuestion, DiceTerm, Keep, TERM_PARTS};
use crate::rulebook::happening::Happening;
use crate::rulebook::occasion::Guard;
use crate::rulebook::operators::{Binary, Unary};
use crate::rulebook::run::evaluate::Axis;
use crate::rulebook::setting::Shifts;

/// A fraction takes two: its numerator, and after that its denominator.
pub(super) type Register = u16;
/// While compiling, a number for a place in the code. Afterwards, that place.
pub(super) type CodeLabel = u16;

/// A power of two, so that finding one needs no check.
pub(super) const REGISTERS: usize = 4096;
/// Where a house rule's `After:` finds the damage.
pub(super) const DAMAGE_DEALT: Register = 0;
pub(super) const FIRST_FREE: usize = 1;

/// `times` a register, `plus` a constant.
#[derive(Clone, Copy, Debug)]
pub(super) struct Operand {
    pub register: Register,
    pub times: i64,
    pub plus: i64,
}

/// Whether a register is from `low` to `low + span`.
#[derive(Clone, Copy, Debug)]
pub(super) struct RangeCheck {
    pub register: Register,
    pub low: i64,
    pub span: u64,
}

impl RangeCheck {
    #[inline(always)]
    pub(super) fn admits(self, number: i64) -> bool {
        number.wrapping_sub(self.low) as u64 <= self.span
    }
}

/// What is read of someone in the crowd.
#[derive(Clone, Copy)]
pub(super) enum CrowdRead {
    Field(usize),
    State(u8),
    Bears(u8),
    /// Whether a `some of` field holds a word.
    Holds(usize, Operand),
}

#[derive(Clone)]
#[repr(u8)]
pub(super) enum Instruction {
    Copy {
        to: Register,
        from: Operand,
    },
    /// Each of two registers times a constant, added.
    Add {
        to: Register,
        left: Register,
        right: Register,
        times: [i64; 2],
    },
    Multiply {
        to: Register,
        left: Register,
        right: Register,
    },
    /// Rounds down. `by` is above 0.
    Divide {
        to: Register,
        from: Operand,
        by: i64,
    },
    /// As `Divide`, where the divisor is in a register too.
    Quotient {
        to: Register,
        above: Operand,
        below: Operand,
    },
    /// Sets two registers to a numerator and a denominator, with the sign on the first. It stops if `below` is 0.
    Over {
        to: Register,
        above: Operand,
        below: Operand,
    },
    LookUp {
        to: Register,
        index: Operand,
        values: Box<[i64]>,
    },
    /// The place of a table's row or column.
    Find {
        to: Register,
        table: u16,
        axis: Axis,
        key: Operand,
    },
    /// `held` is in order.
    IsIn {
        to: Register,
        word: Operand,
        held: Box<[i64]>,
    },
    Clamp {
        to: Register,
        from: Register,
        low: i64,
        high: i64,
    },
    Test {
        to: Register,
        test: RangeCheck,
    },

    /// Makes a fraction of `from` over `by`.
    Reduce {
        to: Register,
        from: Operand,
        by: Operand,
    },
    CopyFraction {
        to: Register,
        from: Register,
    },
    Unary {
        sign: Unary,
        to: Register,
        from: Register,
    },
    Binary {
        sign: Binary,
        to: Register,
        left: Register,
        right: Register,
    },
    /// Makes a whole number of a fraction.
    Floor {
        to: Register,
        from: Register,
    },

    Roll {
        to: Register,
        low: i32,
        high: i32,
    },
    /// The sum of some like dice.
    Pool {
        to: Register,
        count: i32,
        low: i32,
        high: i32,
    },
    /// The highest or the lowest of some like dice.
    Best {
        to: Register,
        count: i32,
        low: i32,
        high: i32,
        keep: Keep,
    },
    /// Rolls any dice, and keeps them at a place. Only `is_ordered` ones are sorted.
    Throw {
        place: u16,
        term: DiceTerm,
        is_ordered: bool,
        parts: Box<[Operand; TERM_PARTS]>,
    },
    Read {
        to: Register,
        place: u16,
        asked: DiceQuestion,
        numbers: Box<[Operand; 2]>,
    },

    /// A fighter's pool or counter. The owner is their `Role`, as a number.
    Load {
        to: Register,
        owner: u8,
        state: u8,
    },
    Bears {
        to: Register,
        owner: u8,
        condition: u8,
    },
    /// `plus`, and how far the owner's conditions move a field.
    Shift {
        to: Register,
        owner: u8,
        field: u16,
        moved_by: i32,
        plus: i64,
        shifts: Rc<Shifts>,
    },
    /// `member` holds a place in the crowd.
    ReadAnother {
        to: Register,
        member: Register,
        what: CrowdRead,
    },
    Change {
        owner: u8,
        state: u8,
        adds: bool,
        range: (i32, i32),
        amount: Operand,
    },
    Happen(Happening),
    /// These two are for a condition or a duration that is not known until the program runs.
    Gets {
        owner: Role,
        word: Operand,
        lasts: Option<Box<(Operand, bool)>>,
    },
    Loses {
        owner: Role,
        word: Operand,
    },
    /// Puts a line of `Use:` in `Used`, at one of so many places, with any dice that it keeps.
    Keep {
        place: u16,
        count: u16,
        above: Operand,
        below: Operand,
        thrown: Option<u16>,
    },
    /// Takes it out again: as a fraction, or as its numerator over a given denominator.
    Recall {
        to: Register,
        place: u16,
        over: Option<i64>,
        thrown: Option<u16>,
    },
    /// Notes that a counted line came up, if the test is as `when`.
    Count {
        bit: u16,
        when: bool,
        test: RangeCheck,
    },

    Goto(CodeLabel),
    Jump {
        to: CodeLabel,
        when: bool,
        test: RangeCheck,
    },
    /// Jumps if the guard holds.
    Guarded {
        guard: Guard,
        to: CodeLabel,
    },
    /// Moves `member` on to the next who stands on a side and is not one of the rule's two, or jumps if there is none.
    NextOther {
        member: Register,
        of_allies: bool,
        has_defender: bool,
        to: CodeLabel,
    },
    /// Does a whole such loop whose term is simple. It counts those of whom `what` is in the test's range, or with no test
    /// adds `what` up, or with no `what` counts them all.
    SumOthers {
        to: Register,
        of_allies: bool,
        has_defender: bool,
        what: Option<Box<(CrowdRead, Option<RangeCheck>)>>,
    },
    /// Jumps unless the defender is on a side, and is not the attacker.
    UnlessTheDefenderCounts {
        of_allies: bool,
        to: CodeLabel,
    },
    /// Sets a loop's counter, or stops if that is past the limit.
    Repeat {
        counter: Register,
        times: Operand,
    },
    /// Counts a round off, and goes back unless it was the last.
    Loop {
        counter: Register,
        to: CodeLabel,
    },

    Book {
        to: Register,
    },
    /// Hands the base a step's value.
    Step(Operand),
    /// The result is `value` over `by`.
    End {
        hit: bool,
        value: Operand,
        by: i64,
    },
    EndWithFraction {
        above: Operand,
        below: Operand,
    },
}

impl Instruction {
    pub(super) fn label_mut(&mut self) -> Option<&mut CodeLabel> {
        match self {
            Instruction::Goto(to)
            | Instruction::Jump { to, .. }
            | Instruction::Loop { to, .. }
            | Instruction::Guarded { to, .. }
            | Instruction::NextOther { to, .. }
            | Instruction::UnlessTheDefenderCounts { to, .. } => Some(to),
            _ => None,
        }
    }
}
