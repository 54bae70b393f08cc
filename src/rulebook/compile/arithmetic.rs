//! Signs and calls on compiled values. Each is whole-number work where the ranges prove that exact, and otherwise the
//! operator itself, on fractions.

use super::instruction::{Instruction, Register};
use super::scaled::{Scaled, Test, Value, common_denominator, within_limit};
use super::{Compiled, Compiler};
use crate::rulebook::limits::NUMBER;
use crate::rulebook::number::Number;
use crate::rulebook::operators::{Binary, Comparison, Unary};

impl Compiler<'_> {
    pub(super) fn unary(&mut self, sign: Unary, value: Value) -> Compiled<Value> {
        // One that stops is left to stop if it is reached.
        if let Some(Ok(known)) = value.known().map(|known| sign.apply(known)) {
            return Ok(Value::fixed(known));
        }
        match (sign, value) {
            (Unary::Not, _) => self.value_of(value.test().opposite()),
            (Unary::Floor, _) => Ok(self.floor(value)?.into()),
            (Unary::Negate, Value::Scaled(scaled)) => Ok(scaled.negated().into()),
            (Unary::Ceil, Value::Scaled(scaled)) => Ok(self.floor(scaled.negated().into())?.negated().into()),
            (Unary::Abs, Value::Scaled(scaled)) => self.binary(Binary::Max, value, scaled.negated().into()),
            (Unary::Percent, _) => self.binary(Binary::Divide, value, Value::fixed(100.into())),
            (Unary::Round, Value::Scaled(scaled)) if let Some(raised) = scaled.shifted(Number::HALF) => {
                Ok(self.floor(raised.into())?.into())
            }
            _ => {
                let (from, to) = (self.fraction(value)?, self.registers(2)?);
                self.emit(Instruction::Unary { sign, to, from })?;
                Ok(Value::Fraction(to))
            }
        }
    }

    pub(super) fn binary(&mut self, sign: Binary, left: Value, right: Value) -> Compiled<Value> {
        if let Some(Ok(known)) = left.known().zip(right.known()).map(|(left, right)| sign.apply(left, right)) {
            return Ok(Value::fixed(known));
        }
        if let Binary::Compare(comparison) = sign {
            let test = self.compare(comparison, left, right)?;
            return self.value_of(test);
        }
        if let (Value::Scaled(left), Value::Scaled(right)) = (left, right)
            && let Some(scaled) = self.in_whole_numbers(sign, left, right)?
        {
            return Ok(scaled.into());
        }
        Ok(Value::Fraction(self.in_fractions(sign, left, right)?))
    }

    pub(super) fn compare(&mut self, comparison: Comparison, left: Value, right: Value) -> Compiled<Test> {
        if let (Value::Scaled(left), Value::Scaled(right)) = (left, right)
            && let Some(lead) = self.add(left, right.negated())?
        {
            return Ok(lead.compared_with_zero(comparison));
        }
        Ok(Value::Fraction(self.in_fractions(Binary::Compare(comparison), left, right)?).test())
    }

    fn in_fractions(&mut self, sign: Binary, left: Value, right: Value) -> Compiled<Register> {
        let (left, right) = (self.fraction(left)?, self.fraction(right)?);
        let to = self.registers(2)?;
        self.emit(Instruction::Binary { sign, to, left, right })?;
        Ok(to)
    }

    fn in_whole_numbers(&mut self, sign: Binary, left: Scaled, right: Scaled) -> Compiled<Option<Scaled>> {
        let inverse = right.known().and_then(|divisor| Number::ONE.over(divisor).ok());
        match sign {
            Binary::Add => self.add(left, right),
            Binary::Subtract => self.add(left, right.negated()),
            Binary::Multiply => self.multiply(left, right),
            Binary::Divide => Ok(inverse.and_then(|inverse| left.multiplied(inverse))),
            Binary::Max => self.larger(left, right),
            Binary::Min => Ok(self.larger(left.negated(), right.negated())?.map(Scaled::negated)),
            Binary::Mod if let Some(quotient) = inverse.and_then(|inverse| left.multiplied(inverse)) => {
                let times = self.floor(quotient.into())?;
                self.multiply(times, right)?.map_or(Ok(None), |taken| self.add(left, taken.negated()))
            }
            _ => Ok(None),
        }
    }

    fn add(&mut self, left: Scaled, right: Scaled) -> Compiled<Option<Scaled>> {
        match (left.known(), right.known()) {
            (_, Some(known)) => return Ok(left.shifted(known)),
            (Some(known), _) => return Ok(right.shifted(known)),
            (None, None) => {}
        }
        let over = common_denominator(&[left, right]);
        let alike = over.and_then(|over| left.with_denominator(over).zip(right.with_denominator(over)));
        let Some((left, right)) = alike else { return Ok(None) };
        let ([left_times, left_plus, over], [right_times, right_plus, _]) = (left.terms(), right.terms());
        if left.register == right.register {
            return Ok(left.in_terms(left_times + right_times, left_plus + right_plus, over));
        }
        let [ours, theirs] = [left, right].map(|term| Scaled { plus: 0, ..term }.numerators());
        let Some(range) = within_limit((ours.0 + theirs.0).into()).zip(within_limit((ours.1 + theirs.1).into())) else {
            return Ok(None);
        };
        let times = [left.times, right.times];
        let sum =
            self.produce(range, |to| Instruction::Add { to, left: left.register, right: right.register, times })?;
        Ok(sum.in_terms(1, left_plus + right_plus, over))
    }

    fn multiply(&mut self, left: Scaled, right: Scaled) -> Compiled<Option<Scaled>> {
        match (left.known(), right.known()) {
            (_, Some(known)) => return Ok(left.multiplied(known)),
            (Some(known), _) => return Ok(right.multiplied(known)),
            (None, None) => {}
        }
        let mut unshifted = |factor: Scaled| if factor.plus == 0 { Ok(factor) } else { self.in_a_register(factor) };
        let (left, right) = (unshifted(left)?, unshifted(right)?);
        let corners = [left.range.0, left.range.1]
            .into_iter()
            .flat_map(|ours| [right.range.0, right.range.1].map(|theirs| i128::from(ours) * i128::from(theirs)));
        let Some(range) = corners.clone().min().and_then(within_limit).zip(corners.max().and_then(within_limit)) else {
            return Ok(None);
        };
        let product =
            self.produce(range, |to| Instruction::Multiply { to, left: left.register, right: right.register })?;
        let ([left_times, _, left_over], [right_times, _, right_over]) = (left.terms(), right.terms());
        Ok(product.in_terms(left_times * right_times, 0, left_over * right_over))
    }

    /// The right, and the left's lead over it where it has one.
    fn larger(&mut self, left: Scaled, right: Scaled) -> Compiled<Option<Scaled>> {
        let Some(lead) = self.add(left, right.negated())? else { return Ok(None) };
        let lead = self.clamp(lead, 0, NUMBER)?;
        self.add(right, lead)
    }

    /// Holds a value's numerator to a range.
    pub(super) fn clamp(&mut self, value: Scaled, low: i64, high: i64) -> Compiled<Scaled> {
        let (least, most) = value.numerators();
        let range = (least.clamp(low, high), most.clamp(low, high));
        if range == (least, most) {
            return Ok(value);
        }
        if range.0 == range.1 {
            return Ok(Scaled { times: 0, plus: range.0, ..value });
        }
        let value = if value.times == 1 { value } else { self.in_a_register(value)? };
        let (low, high) = (range.0 - value.plus, range.1 - value.plus);
        let held = self.produce((low, high), |to| Instruction::Clamp { to, from: value.register, low, high })?;
        Ok(Scaled { plus: value.plus, over: value.over, ..held })
    }

    pub(super) fn floor(&mut self, value: Value) -> Compiled<Scaled> {
        match value {
            _ if let Some(known) = value.known() => Ok(Scaled::fixed(Number::whole(known.floor()))),
            Value::Scaled(whole @ Scaled { over: 1, .. }) => Ok(whole),
            Value::Scaled(scaled @ Scaled { over, .. }) => {
                let (least, most) = scaled.numerators();
                let range = (least.div_euclid(over), most.div_euclid(over));
                self.produce(range, |to| Instruction::Divide { to, from: scaled.operand(), by: over })
            }
            Value::Fraction(from) => self.produce((-NUMBER, NUMBER), |to| Instruction::Floor { to, from }),
        }
    }

    /// The same value, with its whole numerator in a register.
    pub(super) fn in_a_register(&mut self, value: Scaled) -> Compiled<Scaled> {
        if (value.times, value.plus) == (1, 0) {
            return Ok(value);
        }
        let copy = self.produce(value.numerators(), |to| Instruction::Copy { to, from: value.operand() })?;
        Ok(Scaled { over: value.over, ..copy })
    }

    pub(super) fn fraction(&mut self, value: Value) -> Compiled<Register> {
        if let Value::Fraction(register) = value {
            return Ok(register);
        }
        let to = self.registers(2)?;
        self.emit(fraction_into(to, value))?;
        Ok(to)
    }

    /// Yes is 1, and no is 0.
    pub(super) fn value_of(&mut self, test: Test) -> Compiled<Value> {
        let (test, when) = match test {
            Test::Fixed(yes) => return Ok(Value::fixed(yes.into())),
            Test::Open { test, when } => (test, when),
        };
        let inside = self.produce((0, 1), |to| Instruction::Test { to, test })?;
        Ok(if when { inside } else { Scaled { plus: 1, ..inside.negated() } }.into())
    }

    /// The value of whichever of some branches was taken. Each ends with a spare instruction, at the place given.
    pub(super) fn merge(&mut self, branches: &[(usize, Value)]) -> Compiled<Value> {
        let scaled: Option<Vec<Scaled>> = branches.iter().map(|(_, value)| value.scaled()).collect();
        let alike = scaled.and_then(|scaled| {
            let over = common_denominator(&scaled)?;
            scaled.iter().map(|value| value.with_denominator(over)).collect::<Option<Vec<_>>>()
        });
        let to = self.registers(2)?;
        let Some(alike) = alike else {
            for &(spare, value) in branches {
                self.code[spare] = fraction_into(to, value);
            }
            return Ok(Value::Fraction(to));
        };
        let mut merged = Scaled::whole(to, (NUMBER, -NUMBER));
        for ((spare, _), value) in branches.iter().zip(alike) {
            self.code[*spare] = Instruction::Copy { to, from: value.operand() };
            let (least, most) = value.numerators();
            merged =
                Scaled { range: (merged.range.0.min(least), merged.range.1.max(most)), over: value.over, ..merged };
        }
        Ok(merged.into())
    }
}

pub(super) fn fraction_into(to: Register, value: Value) -> Instruction {
    match value {
        Value::Scaled(scaled) => Instruction::Reduce { to, from: scaled.operand(), by: scaled.over },
        Value::Fraction(from) => Instruction::CopyFraction { to, from },
    }
}
