//! Arithmetic on values whose denominators are not known until the program runs, such as one stat over another.
//!
//! Nothing is brought to its lowest terms. The ranges prove that neither part can pass the limit on numbers, so a `Run`
//! would not have rounded it either.

use super::instruction::Instruction;
use super::scaled::{CompiledValue, Ratio, Scaled, within_limit};
use super::{Compiled, Compiler};
use crate::rulebook::number::Number;
use crate::rulebook::operators::Binary;

/// Gives up on a ratio whose parts could pass the limit.
macro_rules! within {
    ($value:expr) => {
        match $value {
            Some(value) => value,
            None => return Ok(None),
        }
    };
}

impl Compiler<'_> {
    pub(super) fn in_ratios(&mut self, sign: Binary, left: Ratio, right: Ratio) -> Compiled<Option<CompiledValue>> {
        let (above, below) = match sign {
            Binary::Multiply => {
                (within!(self.multiply(left.above, right.above)?), within!(self.multiply(left.below, right.below)?))
            }
            Binary::Divide => {
                let above = within!(self.multiply(left.above, right.below)?);
                let below = within!(self.multiply(left.below, right.above)?);
                return self.over(above, below);
            }
            Binary::Add | Binary::Subtract | Binary::Min | Binary::Max => {
                let [ours, theirs] = within!(self.cross(left, right)?);
                let below = if left.below == right.below {
                    left.below
                } else {
                    within!(self.multiply(left.below, right.below)?)
                };
                (within!(self.in_whole_numbers(sign, ours, theirs)?), below)
            }
            _ => return Ok(None),
        };
        Ok(Ratio::value(above, below))
    }

    /// Their numerators over one denominator.
    pub(super) fn cross(&mut self, left: Ratio, right: Ratio) -> Compiled<Option<[Scaled; 2]>> {
        if left.below == right.below {
            return Ok(Some([left.above, right.above]));
        }
        Ok(Some([within!(self.multiply(left.above, right.below)?), within!(self.multiply(right.above, left.below)?)]))
    }

    /// One over the other, which may be 0 or less.
    fn over(&mut self, above: Scaled, below: Scaled) -> Compiled<Option<CompiledValue>> {
        let above = within!(above.multiplied(Number::whole(below.over)));
        let below = Scaled { over: 1, ..below };
        if below.numerators().0 > 0 {
            return Ok(Ratio::value(above, below));
        }
        let size = |value: Scaled| value.numerators().0.abs().max(value.numerators().1.abs());
        let range = if below.numerators().0 == 0 { above.numerators() } else { (-size(above), size(above)) };
        let to = self.registers(2)?;
        self.emit(Instruction::Over { to, above: above.operand(), below: below.operand() })?;
        let above = Scaled { over: above.over, ..Scaled::whole(to, range) };
        Ok(Ratio::value(above, Scaled::whole(to + 1, (1, size(below).max(1)))))
    }

    /// The ratio that some branches leave in `to` and the next register. Each ends with a spare instruction.
    pub(super) fn merge_ratios(&mut self, branches: &[(usize, CompiledValue)], to: u16) -> Option<CompiledValue> {
        let ratios: Vec<Ratio> = branches.iter().map(|(_, value)| value.ratio()).collect::<Option<_>>()?;
        let mut size = 0;
        let mut most_below = 1;
        for ((spare, _), ratio) in branches.iter().zip(ratios) {
            let [above, below] = ratio.whole_parts();
            self.code[*spare] = Instruction::Over { to, above: above.operand(), below: below.operand() };
            size = size.max(above.numerators().0.abs()).max(above.numerators().1.abs());
            most_below = most_below.max(below.numerators().1);
        }
        Ratio::value(Scaled::whole(to, (-size, size)), Scaled::whole(to + 1, (1, most_below)))
    }
}

impl Ratio {
    /// `below` is whole, and above 0.
    fn value(above: Scaled, below: Scaled) -> Option<CompiledValue> {
        if let Some(known) = below.known() {
            return above.multiplied(Number::ONE.over(known).ok()?).map(CompiledValue::Scaled);
        }
        let largest = i128::from(below.range.0.abs().max(below.range.1.abs()));
        within_limit(
            (largest * i128::from(below.times.abs()) + i128::from(below.plus.abs())) * i128::from(above.over),
        )?;
        Some(CompiledValue::Ratio(Ratio { above, below }))
    }

    /// A numerator and a denominator that are both whole.
    pub(super) fn whole_parts(self) -> [Scaled; 2] {
        let Ratio { above, below } = self;
        [
            Scaled { over: 1, ..above },
            Scaled { times: below.times * above.over, plus: below.plus * above.over, ..below },
        ]
    }
}
