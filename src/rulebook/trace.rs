//! A record of how a formula was worked out, for a run to put into words.

use super::formula::{Formula, FormulaTraits, Op};
use super::handful::Handful;
use super::number::Number;
use crate::dice::Role;

/// More dice than this are given as their sum.
pub(super) const SHOWN_DICE: usize = 20;

/// What happened while a formula was worked out.
#[derive(Clone)]
pub(super) enum Trace<'a> {
    /// `parts` has whatever it worked out on the way, in order. `role` is that of any fighter whom it reads.
    Formula { formula: &'a Formula, value: Number, role: Role, parts: Vec<Trace<'a>> },
    /// It has no dice if they were rolled as one sum.
    Roll(Handful, Vec<RolledDice>),
    /// The conditions that moved a field, and how far.
    Shift { by: i32, amount: i32 },
}

#[derive(Clone)]
pub(super) struct RolledDice {
    pub total: i64,
    /// More than 1 if it exploded.
    pub rolls: usize,
    pub is_kept: bool,
}

impl Trace<'_> {
    pub(super) fn value(&self) -> Number {
        if let Trace::Formula { value, .. } = self { *value } else { Number::ZERO }
    }

    pub(super) fn op(&self) -> Option<&Op> {
        if let Trace::Formula { formula, .. } = self { Some(&formula.op) } else { None }
    }

    pub(super) fn has(&self, traits: FormulaTraits) -> bool {
        matches!(self, Trace::Formula { formula, .. } if formula.has(traits))
    }

    pub(super) fn has_rolled(&self) -> bool {
        match self {
            Trace::Formula { formula, parts, .. } => {
                formula.has(FormulaTraits::ROLLS) && parts.iter().any(Trace::has_rolled)
            }
            Trace::Roll(..) => true,
            Trace::Shift { .. } => false,
        }
    }
}
