//! What each sign and each call on plain numbers means. Rolling, exact odds and the search for openings all ask here.

use super::limits;
use super::number::{Number, Rounding, Worked};
use super::stop::HaltCause;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unary {
    Negate,
    Not,
    Percent,
    Abs,
    Floor,
    Ceil,
    Round,
    Sign,
    Sqrt,
    /// What an `ifs` comes to when none of its tests is yes: a stop.
    NoCase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Mod,
    Min,
    Max,
    /// These three take a number of decimal places, and go by size: up is away from 0.
    Round,
    RoundDown,
    RoundUp,
    Compare(Comparison),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Is,
    IsNot,
    Below,
    AtMost,
    Above,
    AtLeast,
}

impl Unary {
    #[inline]
    pub(super) fn apply(self, value: Number) -> Worked {
        Ok(match self {
            Unary::Negate => value.negated(),
            Unary::Not => (!value.is_yes()).into(),
            Unary::Percent => value.over(100.into())?,
            Unary::Abs => value.max(value.negated()),
            Unary::Floor => Number::whole(value.floor()),
            Unary::Ceil => Number::whole(value.ceil()),
            Unary::Round => Number::whole(value.round()),
            Unary::Sign => Number::whole(value.parts().0.signum()),
            Unary::Sqrt => value.root()?,
            Unary::NoCase => return Err(HaltCause::NoCase),
        })
    }
}

impl Binary {
    #[inline]
    pub(super) fn apply(self, left: Number, right: Number) -> Worked {
        match self {
            Binary::Add => left.plus(right),
            Binary::Subtract => left.plus(right.negated()),
            Binary::Multiply => left.times(right),
            Binary::Divide => left.over(right),
            Binary::Power => left.to_the(right),
            Binary::Mod => left.modulo(right),
            Binary::Min => Ok(left.min(right)),
            Binary::Max => Ok(left.max(right)),
            Binary::Round => left.to_places(right, Rounding::Nearest),
            Binary::RoundDown => left.to_places(right, Rounding::Down),
            Binary::RoundUp => left.to_places(right, Rounding::Up),
            Binary::Compare(comparison) => Ok(comparison.holds(left, right).into()),
        }
    }
}

impl Comparison {
    #[inline]
    pub(super) fn holds(self, left: Number, right: Number) -> bool {
        let order = left.cmp(&right);
        match self {
            Comparison::Is => order.is_eq(),
            Comparison::IsNot => order.is_ne(),
            Comparison::Below => order.is_lt(),
            Comparison::AtMost => order.is_le(),
            Comparison::Above => order.is_gt(),
            Comparison::AtLeast => order.is_ge(),
        }
    }

    /// The comparison that holds whenever this one does not.
    pub(super) fn opposite(self) -> Self {
        match self {
            Comparison::Is => Comparison::IsNot,
            Comparison::IsNot => Comparison::Is,
            Comparison::Below => Comparison::AtLeast,
            Comparison::AtMost => Comparison::Above,
            Comparison::Above => Comparison::AtMost,
            Comparison::AtLeast => Comparison::Below,
        }
    }
}

/// Which part of an `if` or a `pick` its first part leads to. `parts` counts that first one.
pub(super) fn branch(is_pick: bool, first: Number, parts: usize) -> usize {
    if is_pick { first.floor().clamp(1, parts as i64 - 1) as usize } else { 2 - usize::from(first.is_yes()) }
}

pub(super) fn repeats(times: Number) -> Result<usize, HaltCause> {
    if times.floor() > limits::DICE { Err(HaltCause::TooManyRepeats) } else { Ok(times.floor().max(0) as usize) }
}
