//! What a program is made of.

use crate::rulebook::handful::{Asked, TERM_PARTS, Term};
use crate::rulebook::operators::{Binary, Unary};

/// A fraction takes two: its numerator, and after that its denominator.
pub(super) type Register = u16;
/// While compiling, a number for a place in the code. Afterwards, that place.
pub(super) type Label = u16;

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
pub(super) struct Within {
    pub register: Register,
    pub low: i64,
    pub span: u64,
}

#[derive(Clone, Debug)]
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
    Clamp {
        to: Register,
        from: Register,
        low: i64,
        high: i64,
    },
    Test {
        to: Register,
        test: Within,
    },

    /// Makes a fraction of `from` over `by`.
    Reduce {
        to: Register,
        from: Operand,
        by: i64,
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
    /// Rolls any dice, and keeps them at a place. Only `is_ordered` ones are sorted.
    Throw {
        place: u16,
        term: Term,
        is_ordered: bool,
        parts: Box<[Operand; TERM_PARTS]>,
    },
    Read {
        to: Register,
        place: u16,
        asked: Asked,
        numbers: Box<[Operand; 2]>,
    },

    /// A fighter's pool or counter. The owner is their `Role`, as a number.
    Load {
        to: Register,
        owner: u8,
        state: u8,
    },
    Change {
        owner: u8,
        state: u8,
        adds: bool,
        maximum: i32,
        amount: Operand,
    },
    /// Notes that a counted line came up, if the test is as `when`.
    Count {
        bit: u16,
        when: bool,
        test: Within,
    },

    Goto(Label),
    Jump {
        to: Label,
        when: bool,
        test: Within,
    },
    /// Sets a loop's counter, or stops if that is past the limit.
    Repeat {
        counter: Register,
        times: Operand,
    },
    /// Counts a round off, and goes back unless it was the last.
    Loop {
        counter: Register,
        to: Label,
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
    EndWithFraction(Register),
}

impl Instruction {
    pub(super) fn label_mut(&mut self) -> Option<&mut Label> {
        match self {
            Instruction::Goto(to) | Instruction::Jump { to, .. } | Instruction::Loop { to, .. } => Some(to),
            _ => None,
        }
    }
}
