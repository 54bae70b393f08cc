//! A formula with its names resolved.

use std::sync::Arc;

use bitflags::bitflags;

use super::handful::{DiceQuestion, DiceTerm};
use super::number::Number;
use super::operators::{Binary, Unary};
use crate::dice::Role;

#[derive(Clone, Debug)]
pub(crate) struct Formula {
    pub(super) op: Op,
    pub(super) parts: Vec<Formula>,
    pub(super) traits: FormulaTraits,
    /// How many operations wait on one another at most, through helpers.
    pub(super) height: u16,
}

#[derive(Clone, Debug)]
pub(super) enum Op {
    Number(Number),
    /// One of `Rulebook::words`, whose place there is its value.
    Word(usize),
    /// A field with options gives its option's place, from 1, as `pick` needs.
    Field(usize, Whose),
    /// A field with options, as a word. It has the word of each option.
    Renumbered(usize, Whose, Arc<[i64]>),
    DiceField(usize, Whose),
    State(usize, Whose),
    /// Whether someone bears one of the rulebook's conditions.
    Bears(usize, Whose),
    /// One of a table's cells. Its parts are the row, and the word of the column.
    Cell(usize),
    /// The sum of a table's cells in the rows that a `some of` field holds. Its part is the word of the column.
    Total {
        table: usize,
        field: usize,
        who: Whose,
    },
    /// Whether a `some of` field holds the word that is its part.
    IsIn(usize, Whose),
    /// The sum of its part over those who stand on the attacker's side, or on the other.
    Crowd {
        of_allies: bool,
    },
    Line(usize),
    /// One of the values of the helper that it is in.
    Value(usize),
    Book,
    If,
    Pick,
    And,
    Or,
    Unary(Unary),
    /// Its parts from left to right, with one of these between each two.
    Chain(Box<[Binary]>),
    Repeat,
    Helper(usize),
    Choice(usize),
    /// Its parts are the term's, then the numbers of what is asked.
    Dice(DiceTerm, DiceQuestion),
    /// The dice of a line. Its parts are the numbers of what is asked.
    DiceOf(usize, DiceQuestion),
}

/// Whose a number is. Where a formula is about one fighter, as a field's is, that one is the attacker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Whose {
    #[default]
    Attacker,
    Defender,
    /// The one whom the innermost `allies(…)` or `enemies(…)` is counting.
    Each,
}

impl From<Role> for Whose {
    fn from(role: Role) -> Self {
        match role {
            Role::Attacker => Whose::Attacker,
            Role::Defender => Whose::Defender,
        }
    }
}

impl Whose {
    pub(super) fn role(self) -> Role {
        if self == Whose::Defender { Role::Defender } else { Role::Attacker }
    }
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) struct FormulaTraits: u8 {
        /// Working it out may roll dice of its own.
        const ROLLS = 1;
        /// Dice, its own or a line's, have a say in it.
        const BY_LUCK = 2;
        const BOOK = 4;
        const CHOICE = 8;
        const TEST = 16;
        /// It is best shown as a percentage.
        const PERCENT = 32;
/// Its value is a word.
const WORD = 64;
        /// What a formula has if any of its parts has.
        const INHERITED = 15;
    }
}

impl Formula {
    /// It has `own` traits, and those that follow from its parts.
    pub(super) fn new(op: Op, parts: Vec<Formula>, own: FormulaTraits) -> Self {
        let shared = |parts: &[Formula]| parts.iter().fold(FormulaTraits::all(), |shared, part| shared & part.traits);
        let any = parts.iter().fold(FormulaTraits::empty(), |any, part| any | part.traits);
        let follows = match &op {
            Op::If | Op::Pick => shared(&parts[1..]),
            Op::And | Op::Or | Op::Unary(Unary::Not) | Op::Choice(_) | Op::Bears(..) | Op::IsIn(..) => {
                FormulaTraits::TEST
            }
            Op::Word(_) | Op::Renumbered(..) => FormulaTraits::WORD,
            Op::Unary(Unary::Percent) => FormulaTraits::PERCENT,
            Op::Chain(signs) => match signs.first() {
                Some(Binary::Compare(_)) => FormulaTraits::TEST,
                Some(Binary::Add | Binary::Subtract | Binary::Min | Binary::Max) => {
                    shared(&parts) & FormulaTraits::PERCENT
                }
                _ => FormulaTraits::empty(),
            },
            Op::Dice(..) => FormulaTraits::ROLLS | FormulaTraits::BY_LUCK,
            _ => FormulaTraits::empty(),
        };
        let height = parts.iter().map(|part| part.height).max().unwrap_or(0).saturating_add(1);
        Formula { op, parts, traits: own | follows | (any & FormulaTraits::INHERITED), height }
    }

    pub(super) fn leaf(op: Op, traits: FormulaTraits) -> Self {
        Formula::new(op, Vec::new(), traits)
    }

    pub(super) fn number(number: Number) -> Self {
        Formula::leaf(Op::Number(number), FormulaTraits::empty())
    }

    #[inline]
    pub(super) fn has(&self, traits: FormulaTraits) -> bool {
        self.traits.intersects(traits)
    }

    /// Visits it and everything in it, but not the insides of the helpers that it calls.
    pub(super) fn visit(&self, visit: &mut dyn FnMut(&Formula)) {
        visit(self);
        for part in &self.parts {
            part.visit(visit);
        }
    }
}

/// What a dice field holds: a formula that is worked out afresh at each use. Any names in it are its owner's.
#[derive(Clone, Debug)]
pub(crate) struct Dice(pub(super) Arc<(String, Formula)>);

impl Dice {
    pub(crate) fn text(&self) -> &str {
        &self.0.0
    }

    pub(super) fn formula(&self) -> &Formula {
        &self.0.1
    }
}

/// A question with no dice that stands alone: `Down`, `Dead` or a move's `When`.
#[derive(Clone, Debug)]
pub(crate) struct DicelessQuery {
    pub(super) name: String,
    /// From 1, or 0 if it is not in the text.
    pub(super) line: usize,
    pub(super) formula: Formula,
}
