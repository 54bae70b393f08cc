//! Compiles dice, and what is asked of them.

use super::instruction::Instruction;
use super::scaled::{CompiledValue, Scaled, within_limit};
use super::{Compiled, Compiler, TooLarge};
use crate::rulebook::formula::Formula;
use crate::rulebook::handful::{DiceQuestion, DiceReading, DiceTerm, Handful, TERM_PARTS};
use crate::rulebook::limits;
use crate::rulebook::number::Number;
use crate::rulebook::operators::Unary;

/// Dice that a program has thrown.
#[derive(Clone, Copy)]
pub(super) struct ThrownDice {
    pub place: u16,
    most_dice: i64,
    most_rolls: i64,
    /// The least and the most that one of them can come to, with 0 for one that is not there.
    totals: (i64, i64),
}

impl<'a> Compiler<'a> {
    pub(super) fn dice(
        &mut self,
        term: DiceTerm,
        asked: DiceQuestion,
        parts: &'a [Formula],
    ) -> Compiled<CompiledValue> {
        let (own, of_question) = parts.split_at(TERM_PARTS);
        let numbers = self.term_numbers(own)?;
        let known: Option<Vec<Number>> = numbers.iter().map(|number| number.known()).collect();
        let handful = known.and_then(|known| Handful::new(term, &known).ok());
        if let Some(handful) = handful.filter(|handful| asked == DiceQuestion::Sum && handful.is_plain()) {
            return self.plain_sum(handful);
        }
        let keeps_one = |handful: &Handful| handful.kept == 1 && Handful { kept: handful.count, ..*handful }.is_plain();
        if let Some(Handful { count, low, high, keep, .. }) =
            handful.filter(|handful| asked == DiceQuestion::Sum && keeps_one(handful))
        {
            self.spend(count)?;
            let best = |to| Instruction::Best { to, count: count as i32, low: low as i32, high: high as i32, keep };
            return Ok(self.produce((low, high), best)?.into());
        }
        let kept = self.throw(term, numbers, asked == DiceQuestion::Highest)?;
        self.read(Some(kept), asked, of_question)
    }

    /// The dice of a line that is nothing but dice, which later lines read again.
    pub(super) fn dice_to_keep(&mut self, term: DiceTerm, parts: &'a [Formula]) -> Compiled<ThrownDice> {
        let numbers = self.term_numbers(&parts[..TERM_PARTS])?;
        self.throw(term, numbers, true)
    }

    fn term_numbers(&mut self, parts: &'a [Formula]) -> Compiled<[Scaled; TERM_PARTS]> {
        let mut numbers = [Scaled::fixed(Number::ZERO); TERM_PARTS];
        for (number, part) in numbers.iter_mut().zip(parts) {
            *number = self.whole(part)?;
        }
        Ok(numbers)
    }

    fn plain_sum(&mut self, handful: Handful) -> Compiled<CompiledValue> {
        self.spend(handful.count.max(1))?;
        let count = handful.count as i32;
        let low = handful.low as i32;
        let high = handful.high as i32;
        let range = (i64::from(count * low), i64::from(count * high));
        Ok(match count {
            0 => CompiledValue::fixed(Number::ZERO),
            1 => self.produce(range, |to| Instruction::Roll { to, low, high })?.into(),
            _ => self.produce(range, |to| Instruction::Pool { to, count, low, high })?.into(),
        })
    }

    fn throw(&mut self, term: DiceTerm, numbers: [Scaled; TERM_PARTS], is_ordered: bool) -> Compiled<ThrownDice> {
        let [count, low, high, _] = numbers.map(Scaled::numerators);
        let most_dice = count.1.clamp(0, limits::DICE);
        let rolls = if term.explodes { 1 + limits::EXPLOSIONS as i64 } else { 1 };
        self.spend((most_dice * rolls).max(1) as usize)?;
        let totals =
            [low.0.min(0), high.1.max(low.1).max(0)].map(|face| within_limit(i128::from(face) * i128::from(rolls)));
        let place = self.throws;
        self.throws += 1;
        let is_ordered = is_ordered || term.keep.is_some();
        self.emit(Instruction::Throw { place, term, is_ordered, parts: Box::new(numbers.map(Scaled::operand)) })?;
        Ok(ThrownDice {
            place,
            most_dice,
            most_rolls: most_dice * rolls,
            totals: totals[0].zip(totals[1]).ok_or(TooLarge)?,
        })
    }

    /// A line that was skipped has no dice.
    pub(super) fn read(
        &mut self,
        kept: Option<ThrownDice>,
        asked: DiceQuestion,
        parts: &'a [Formula],
    ) -> Compiled<CompiledValue> {
        let mut numbers = [Scaled::fixed(Number::ZERO); 2];
        for (place, part) in parts.iter().enumerate() {
            let value = self.value(part)?;
            // Faces are whole, so the least that counts rounds up.
            let value =
                if (asked, place) == (DiceQuestion::Count, 0) { self.unary(Unary::Ceil, value)? } else { value };
            numbers[place] = self.floor(value)?;
        }
        let Some(ThrownDice { place, most_dice, most_rolls, totals }) = kept else {
            self.spend(DiceReading::work(0))?;
            return Ok(CompiledValue::fixed(Number::ZERO));
        };
        self.spend(DiceReading::work(most_dice as usize))?;
        let range = match asked {
            DiceQuestion::Count => (0, most_rolls),
            DiceQuestion::Highest => totals,
            DiceQuestion::Sum => {
                let [least, most] =
                    [totals.0, totals.1].map(|total| within_limit(i128::from(total) * i128::from(most_dice)));
                least.zip(most).ok_or(TooLarge)?
            }
        };
        let numbers = Box::new(numbers.map(Scaled::operand));
        Ok(self.produce(range, |to| Instruction::Read { to, place, asked, numbers })?.into())
    }
}
