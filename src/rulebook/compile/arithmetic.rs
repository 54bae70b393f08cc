//! Signs and calls on compiled values. Each is whole-number work where the ranges prove that exact, and otherwise the
//! operator itself, on fractions.

use super::instruction::{Instruction, Operand, Register};
use super::scaled::{CompiledTest, CompiledValue, Ratio, Scaled, common_denominator, within_limit};
use super::{Compiled, Compiler, TooLarge};
use crate::rulebook::limits::NUMBER;
use crate::rulebook::number::Number;
use crate::rulebook::operators::{Binary, Comparison, Unary};

const HALF: Ratio = Ratio {
    above: Scaled { register: 0, range: (0, 0), times: 0, plus: 1, over: 2 },
    below: Scaled { register: 0, range: (0, 0), times: 0, plus: 1, over: 1 },
};

impl Compiler<'_> {
    pub(super) fn unary(&mut self, sign: Unary, value: CompiledValue) -> Compiled<CompiledValue> {
        // One that stops is left to stop if it is reached.
        if let Some(Ok(known)) = value.known().map(|known| sign.apply(known)) {
            return Ok(CompiledValue::fixed(known));
        }
        match (sign, value) {
            (Unary::Not, _) => self.value_of(value.test().opposite()),
            (Unary::Floor, _) => Ok(self.floor(value)?.into()),
            (Unary::Negate, _) if let Some(negated) = negated(value) => Ok(negated),
            (Unary::Ceil, _) if let Some(negated) = negated(value) => Ok(self.floor(negated)?.negated().into()),
            (Unary::Abs, _) if let Some(negated) = negated(value) => self.binary(Binary::Max, value, negated),
            (Unary::Percent, _) => self.binary(Binary::Divide, value, CompiledValue::fixed(100.into())),
            (Unary::Round, CompiledValue::Scaled(scaled)) if let Some(raised) = scaled.shifted(Number::HALF) => {
                Ok(self.floor(raised.into())?.into())
            }
            (Unary::Round, CompiledValue::Ratio(ratio))
                if let Some(raised) = self.in_ratios(Binary::Add, ratio, HALF)? =>
            {
                Ok(self.floor(raised)?.into())
            }
            _ => {
                let from = self.fraction(value)?;
                let to = self.registers(2)?;
                self.emit(Instruction::Unary { sign, to, from })?;
                Ok(CompiledValue::Fraction(to))
            }
        }
    }

    pub(super) fn binary(
        &mut self,
        sign: Binary,
        left: CompiledValue,
        right: CompiledValue,
    ) -> Compiled<CompiledValue> {
        if let Some(Ok(known)) = left.known().zip(right.known()).map(|(left, right)| sign.apply(left, right)) {
            return Ok(CompiledValue::fixed(known));
        }
        if let Binary::Compare(comparison) = sign {
            let test = self.compare(comparison, left, right)?;
            return self.value_of(test);
        }
        if let (CompiledValue::Scaled(left), CompiledValue::Scaled(right)) = (left, right)
            && let Some(scaled) = self.in_whole_numbers(sign, left, right)?
        {
            return Ok(scaled.into());
        }
        if let Some((left, right)) = left.ratio().zip(right.ratio())
            && let Some(value) = self.in_ratios(sign, left, right)?
        {
            return Ok(value);
        }
        Ok(CompiledValue::Fraction(self.in_fractions(sign, left, right)?))
    }

    pub(super) fn compare(
        &mut self,
        comparison: Comparison,
        left: CompiledValue,
        right: CompiledValue,
    ) -> Compiled<CompiledTest> {
        if let Some((left, right)) = left.ratio().zip(right.ratio())
            && let Some([left, right]) = self.cross(left, right)?
            && let Some(lead) = self.add(left, right.negated())?
        {
            return Ok(lead.compared_with_zero(comparison));
        }
        Ok(CompiledValue::Fraction(self.in_fractions(Binary::Compare(comparison), left, right)?).test())
    }

    fn in_fractions(&mut self, sign: Binary, left: CompiledValue, right: CompiledValue) -> Compiled<Register> {
        let left = self.fraction(left)?;
        let right = self.fraction(right)?;
        let to = self.registers(2)?;
        self.emit(Instruction::Binary { sign, to, left, right })?;
        Ok(to)
    }

    pub(super) fn in_whole_numbers(&mut self, sign: Binary, left: Scaled, right: Scaled) -> Compiled<Option<Scaled>> {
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
        let [left_times, left_plus, over] = left.terms();
        let [right_times, right_plus, _] = right.terms();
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

    pub(super) fn multiply(&mut self, left: Scaled, right: Scaled) -> Compiled<Option<Scaled>> {
        match (left.known(), right.known()) {
            (_, Some(known)) => return Ok(left.multiplied(known)),
            (Some(known), _) => return Ok(right.multiplied(known)),
            (None, None) => {}
        }
        let mut unshifted = |factor: Scaled| if factor.plus == 0 { Ok(factor) } else { self.in_a_register(factor) };
        let left = unshifted(left)?;
        let right = unshifted(right)?;
        let corners = [left.range.0, left.range.1]
            .into_iter()
            .flat_map(|ours| [right.range.0, right.range.1].map(|theirs| i128::from(ours) * i128::from(theirs)));
        let Some(range) = corners.clone().min().and_then(within_limit).zip(corners.max().and_then(within_limit)) else {
            return Ok(None);
        };
        let product =
            self.produce(range, |to| Instruction::Multiply { to, left: left.register, right: right.register })?;
        let [left_times, _, left_over] = left.terms();
        let [right_times, _, right_over] = right.terms();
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
        let low = range.0 - value.plus;
        let high = range.1 - value.plus;
        let held = self.produce((low, high), |to| Instruction::Clamp { to, from: value.register, low, high })?;
        Ok(Scaled { plus: value.plus, over: value.over, ..held })
    }

    pub(super) fn floor(&mut self, value: CompiledValue) -> Compiled<Scaled> {
        match value {
            _ if let Some(known) = value.known() => Ok(Scaled::fixed(Number::whole(known.floor()))),
            CompiledValue::Scaled(whole @ Scaled { over: 1, .. }) => Ok(whole),
            CompiledValue::Scaled(scaled @ Scaled { over, .. }) => {
                let (least, most) = scaled.numerators();
                let range = (least.div_euclid(over), most.div_euclid(over));
                self.produce(range, |to| Instruction::Divide { to, from: scaled.operand(), by: over })
            }
            CompiledValue::Ratio(ratio) => {
                let [above, below] = ratio.whole_parts();
                let (least, most) = above.numerators();
                let (smallest, _) = below.numerators();
                let range = (least.div_euclid(smallest).min(0), (most / smallest).max(0));
                self.produce(range, |to| Instruction::Quotient { to, above: above.operand(), below: below.operand() })
            }
            CompiledValue::Fraction(from) => self.produce((-NUMBER, NUMBER), |to| Instruction::Floor { to, from }),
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

    pub(super) fn fraction(&mut self, value: CompiledValue) -> Compiled<Register> {
        if let CompiledValue::Fraction(register) = value {
            return Ok(register);
        }
        let to = self.registers(2)?;
        self.emit(fraction_into(to, value))?;
        Ok(to)
    }

    /// Yes is 1, and no is 0.
    pub(super) fn value_of(&mut self, test: CompiledTest) -> Compiled<CompiledValue> {
        let (test, when) = match test {
            CompiledTest::Fixed(yes) => return Ok(CompiledValue::fixed(yes.into())),
            CompiledTest::Open { test, when } => (test, when),
        };
        let inside = self.produce((0, 1), |to| Instruction::Test { to, test })?;
        Ok(if when { inside } else { Scaled { plus: 1, ..inside.negated() } }.into())
    }

    /// The value of whichever of some branches was taken. Each ends with a spare instruction, at the place given.
    pub(super) fn merge(&mut self, branches: &[(usize, CompiledValue)]) -> Compiled<CompiledValue> {
        let scaled: Option<Vec<Scaled>> = branches.iter().map(|(_, value)| value.scaled()).collect();
        let alike = scaled.and_then(|scaled| {
            let over = common_denominator(&scaled)?;
            scaled.iter().map(|value| value.with_denominator(over)).collect::<Option<Vec<_>>>()
        });
        let to = self.registers(2)?;
        let Some(alike) = alike else {
            if let Some(ratio) = self.merge_ratios(branches, to) {
                return Ok(ratio);
            }
            for &(spare, value) in branches {
                self.code[spare] = fraction_into(to, value);
            }
            return Ok(CompiledValue::Fraction(to));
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

    /// Sets a fraction to 0, for a sum to be kept in.
    pub(super) fn start_sum(&mut self) -> Compiled<Register> {
        let to = self.registers(2)?;
        let [above, below] = CompiledValue::fixed(Number::ZERO).parts();
        self.emit(Instruction::Over { to, above, below })?;
        Ok(to)
    }

    /// What is known of such a sum of at most so many values like `term`.
    pub(super) fn sum_of(sum: Register, term: CompiledValue, count: i64) -> CompiledValue {
        let scaled = term.scaled().and_then(|term| {
            let (least, most) = term.numerators();
            let [least, most] =
                [least.min(0), most.max(0)].map(|end| within_limit(i128::from(end) * i128::from(count)));
            Some(Scaled { over: term.over, ..Scaled::whole(sum, least.zip(most)?) })
        });
        scaled.map_or(CompiledValue::Fraction(sum), CompiledValue::Scaled)
    }

    /// Adds one of those values.
    pub(super) fn add_to(&mut self, total: CompiledValue, term: CompiledValue) -> Compiled<()> {
        let instruction = match total {
            CompiledValue::Scaled(Scaled { register: sum, over, .. }) => {
                let term =
                    term.scaled().filter(|term| over % term.over == 0).and_then(|term| term.with_denominator(over));
                match term.ok_or(TooLarge)?.operand() {
                    Operand { times: 0, plus, .. } => {
                        Instruction::Copy { to: sum, from: Operand { register: sum, times: 1, plus } }
                    }
                    Operand { register, times, plus: 0 } => {
                        Instruction::Add { to: sum, left: sum, right: register, times: [1, times] }
                    }
                    from => {
                        let right = self.produce((0, 0), |to| Instruction::Copy { to, from })?.register;
                        Instruction::Add { to: sum, left: sum, right, times: [1, 1] }
                    }
                }
            }
            _ => {
                let sum = self.fraction(total)?;
                Instruction::Binary { sign: Binary::Add, to: sum, left: sum, right: self.fraction(term)? }
            }
        };
        self.emit(instruction).map(drop)
    }
}

fn negated(value: CompiledValue) -> Option<CompiledValue> {
    match value {
        CompiledValue::Scaled(scaled) => Some(scaled.negated().into()),
        CompiledValue::Ratio(ratio) => Some(CompiledValue::Ratio(Ratio { above: ratio.above.negated(), ..ratio })),
        CompiledValue::Fraction(_) => None,
    }
}

fn fraction_into(to: Register, value: CompiledValue) -> Instruction {
    match (value, value.parts()) {
        (CompiledValue::Fraction(from), _) => Instruction::CopyFraction { to, from },
        (_, [from, by]) => Instruction::Reduce { to, from, by },
    }
}
