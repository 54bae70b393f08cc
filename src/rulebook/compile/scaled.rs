//! What the compiler knows of a value.

use super::instruction::{Operand, RangeCheck, Register};
use crate::rulebook::limits::NUMBER;
use crate::rulebook::number::Number;
use crate::rulebook::operators::Comparison;

#[derive(Clone, Copy)]
pub(super) enum CompiledValue {
    Scaled(Scaled),
    Ratio(Ratio),
    /// Any number at all, in this register and the next.
    Fraction(Register),
}

/// `(times × register + plus) / over`. Adding or multiplying by a constant changes only these, and costs no instruction.
///
/// Neither part of it can pass the limit on numbers, so it is never rounded and never stops a rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Scaled {
    pub register: Register,
    /// The least and the most that the register can hold.
    pub range: (i64, i64),
    pub times: i64,
    pub plus: i64,
    pub over: i64,
}

/// One value over another, which is whole and above 0.
#[derive(Clone, Copy)]
pub(super) struct Ratio {
    pub above: Scaled,
    pub below: Scaled,
}

/// A yes or no.
#[derive(Clone, Copy)]
pub(super) enum CompiledTest {
    Fixed(bool),
    /// It is yes where the test is as `when`.
    Open {
        test: RangeCheck,
        when: bool,
    },
}

impl CompiledValue {
    pub(super) fn fixed(number: Number) -> Self {
        CompiledValue::Scaled(Scaled::fixed(number))
    }

    pub(super) fn known(self) -> Option<Number> {
        self.scaled()?.known()
    }

    pub(super) fn scaled(self) -> Option<Scaled> {
        if let CompiledValue::Scaled(scaled) = self { Some(scaled) } else { None }
    }

    pub(super) fn ratio(self) -> Option<Ratio> {
        match self {
            CompiledValue::Scaled(above) => Some(Ratio { above, below: Scaled::fixed(Number::ONE) }),
            CompiledValue::Ratio(ratio) => Some(ratio),
            CompiledValue::Fraction(_) => None,
        }
    }

    /// Its numerator and its denominator, which may not be in their lowest terms.
    pub(super) fn parts(self) -> [Operand; 2] {
        match self {
            CompiledValue::Scaled(above) => {
                Ratio { above, below: Scaled::fixed(Number::ONE) }.whole_parts().map(Scaled::operand)
            }
            CompiledValue::Ratio(ratio) => ratio.whole_parts().map(Scaled::operand),
            CompiledValue::Fraction(first) => {
                [first, first + 1].map(|register| Operand { register, times: 1, plus: 0 })
            }
        }
    }

    /// Whether it is any number but 0.
    pub(super) fn test(self) -> CompiledTest {
        match self {
            CompiledValue::Scaled(scaled) | CompiledValue::Ratio(Ratio { above: scaled, .. }) => {
                scaled.compared_with_zero(Comparison::IsNot)
            }
            CompiledValue::Fraction(register) => {
                CompiledTest::Open { test: RangeCheck { register, low: 0, span: 0 }, when: false }
            }
        }
    }
}

impl From<Scaled> for CompiledValue {
    fn from(scaled: Scaled) -> Self {
        CompiledValue::Scaled(scaled)
    }
}

impl CompiledTest {
    pub(super) fn opposite(self) -> CompiledTest {
        match self {
            CompiledTest::Fixed(yes) => CompiledTest::Fixed(!yes),
            CompiledTest::Open { test, when } => CompiledTest::Open { test, when: !when },
        }
    }
}

impl Scaled {
    pub(super) fn fixed(number: Number) -> Self {
        let (plus, over) = number.parts();
        Scaled { register: 0, range: (0, 0), times: 0, plus, over }
    }

    /// The range is within the limit on numbers.
    pub(super) fn whole(register: Register, range: (i64, i64)) -> Self {
        Scaled { register, range, times: 1, plus: 0, over: 1 }
    }

    /// The same register in other terms, unless they could pass the limit. `over` is above 0.
    pub(super) fn in_terms(self, times: i128, plus: i128, over: i128) -> Option<Scaled> {
        let shared = common_factor(common_factor(times, plus), over);
        let [times, plus, over] = [times, plus, over].map(|term| within_limit(term / shared));
        let scaled = Scaled { times: times?, plus: plus?, over: over?, ..self };
        let largest = i128::from(self.range.0.abs().max(self.range.1.abs()));
        within_limit(largest * i128::from(scaled.times.abs()) + i128::from(scaled.plus.abs()))?;
        Some(scaled)
    }

    pub(super) fn terms(self) -> [i128; 3] {
        [self.times, self.plus, self.over].map(i128::from)
    }

    pub(super) fn known(self) -> Option<Number> {
        let (least, most) = self.numerators();
        (least == most).then(|| Number::whole(least).over(Number::whole(self.over)).ok())?
    }

    /// The least and the most of `times × register + plus`.
    pub(super) fn numerators(self) -> (i64, i64) {
        let [one, other] = [self.range.0, self.range.1].map(|end| self.times * end + self.plus);
        (one.min(other), one.max(other))
    }

    /// Its numerator.
    pub(super) fn operand(self) -> Operand {
        match self.numerators() {
            (least, most) if least == most => Operand { register: 0, times: 0, plus: least },
            _ => Operand { register: self.register, times: self.times, plus: self.plus },
        }
    }

    pub(super) fn negated(self) -> Scaled {
        Scaled { times: -self.times, plus: -self.plus, ..self }
    }

    pub(super) fn multiplied(self, by: Number) -> Option<Scaled> {
        let [times, plus, over] = self.terms();
        let (above, below) = by.parts();
        self.in_terms(times * i128::from(above), plus * i128::from(above), over * i128::from(below))
    }

    pub(super) fn shifted(self, by: Number) -> Option<Scaled> {
        let [times, plus, over] = self.terms();
        let (above, below) = by.parts();
        let below = i128::from(below);
        self.in_terms(times * below, plus * below + i128::from(above) * over, over * below)
    }

    /// The same value with this denominator, which is a multiple of its own, unless that could pass the limit.
    pub(super) fn with_denominator(self, over: i64) -> Option<Scaled> {
        let [times, plus, _] = self.terms();
        let factor = i128::from(over / self.over);
        Some(Scaled { over, ..self.in_terms(times * factor, plus * factor, 1)? })
    }

    /// A comparison with 0, solved for the register.
    pub(super) fn compared_with_zero(self, comparison: Comparison) -> CompiledTest {
        if let Some(known) = self.known() {
            return CompiledTest::Fixed(comparison.holds(known, Number::ZERO));
        }
        let rising = if self.times > 0 { self } else { self.negated() };
        let (least, most) = self.range;
        // The rising value is 0 or more from the one, and 0 or less up to the other.
        let from = -rising.plus.div_euclid(rising.times);
        let up_to = (-rising.plus).div_euclid(rising.times);
        let at_least = (from, most);
        let at_most = (least, up_to);
        let (at_least, at_most) = if self.times > 0 { (at_least, at_most) } else { (at_most, at_least) };
        let ((low, high), when) = match comparison {
            Comparison::Is => ((from, up_to), true),
            Comparison::IsNot => ((from, up_to), false),
            Comparison::AtLeast => (at_least, true),
            Comparison::Below => (at_least, false),
            Comparison::AtMost => (at_most, true),
            Comparison::Above => (at_most, false),
        };
        let low = low.max(least);
        let high = high.min(most);
        if low > high || (low, high) == self.range {
            return CompiledTest::Fixed((low <= high) == when);
        }
        CompiledTest::Open { test: RangeCheck { register: self.register, low, span: high.abs_diff(low) }, when }
    }
}

pub(super) fn within_limit(number: i128) -> Option<i64> {
    i64::try_from(number).ok().filter(|number| (-NUMBER..=NUMBER).contains(number))
}

fn common_factor(one: i128, other: i128) -> i128 {
    if other == 0 { one.abs() } else { common_factor(other, one % other) }
}

/// The least denominator over which all of these can stand.
pub(super) fn common_denominator(values: &[Scaled]) -> Option<i64> {
    values.iter().try_fold(1, |so_far: i64, value| {
        let [so_far, over] = [so_far, value.over].map(i128::from);
        within_limit(so_far / common_factor(so_far, over) * over)
    })
}
