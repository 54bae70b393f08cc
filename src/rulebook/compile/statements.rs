//! Compiles a section's statements, as `run` and `house` play them.

use std::ops::Range;

use super::instruction::{DAMAGE_DEALT, Instruction, Within};
use super::scaled::{Scaled, Test, Value};
use super::{Compiled, Compiler, Part, Site, TooLarge};
use crate::dice::Role;
use crate::rulebook::formula::{Formula, Op};
use crate::rulebook::handful::Asked;
use crate::rulebook::limits;
use crate::rulebook::number::Number;
use crate::rulebook::operators::Unary;
use crate::rulebook::program::{Action, Change, DAMAGE, HIT};
use crate::rulebook::state::HP;
use crate::rulebook::syntax::{Section, Sign};

impl<'a> Compiler<'a> {
    /// Gives the places of `Program::after`.
    pub(super) fn part(&mut self, part: Part) -> Compiled<[usize; 2]> {
        let book = self.book;
        let only =
            |line: Option<usize>| line.map_or(0..0, |line| book.lines[line].statement..book.lines[line].statement + 1);
        let (statements, result, otherwise) = match part {
            Part::Attack { .. } if book.base.is_some() => return self.house_attack(),
            Part::Attack { .. } => return self.whole_attack().map(|()| [0; 2]),
            Part::Order => (book.order.clone(), book.initiative, Number::ZERO),
            Part::Turn => (book.turn.clone(), book.acts, Number::ONE),
            Part::Allowed => (only(book.allowed), book.allowed, Number::ONE),
            Part::Amount => (only(book.amount), book.amount, Number::ZERO),
        };
        self.statements(statements)?;
        self.end(true, result.map_or(Value::fixed(otherwise), |line| self.lines[line]))?;
        Ok([0; 2])
    }

    fn end(&mut self, hit: bool, result: Value) -> Compiled<()> {
        let end = match result {
            Value::Scaled(scaled) => Instruction::End { hit, value: scaled.operand(), by: scaled.over },
            Value::Fraction(register) => Instruction::EndWithFraction(register),
        };
        self.emit(end).map(drop)
    }

    /// The landing and `After:` are compiled once for a hit and once for a miss, where most of them falls away.
    fn whole_attack(&mut self) -> Compiled<()> {
        let book = self.book;
        let hit_line = &book.lines[HIT];
        let below_hit = if hit_line.is_written { hit_line.statement + 1 } else { book.attack.start };
        self.statements(book.attack.start..below_hit)?;
        let missed = self.label()?;
        let is_sure = self.jump_on(self.lines[HIT].test(), false, missed)?;
        let before = (self.lines.clone(), self.dice_of_lines.clone(), self.work);
        for hit in [true, false].into_iter().filter(|hit| is_sure != Some(!hit)) {
            (self.lines, self.dice_of_lines, self.work) = before.clone();
            self.lines[HIT] = Value::fixed(hit.into());
            if !hit {
                self.place(missed);
            }
            self.statements(if hit { below_hit } else { book.attack.end }..book.statements.len())?;
            self.end(hit, self.lines[DAMAGE])?;
        }
        Ok(())
    }

    fn house_attack(&mut self) -> Compiled<[usize; 2]> {
        let book = self.book;
        let mut next = book.attack.start;
        let mut at_a_miss = (self.lines.clone(), self.dice_of_lines.clone());
        for (step, line) in book.steps.iter().enumerate().filter_map(|(step, line)| Some((step, (*line)?))) {
            let below = book.lines[line].statement + 1;
            self.statements(next..below)?;
            next = below;
            let value = self.floor(self.lines[line])?;
            self.emit(Instruction::Step(value.operand()))?;
            // The base goes no further after a miss.
            self.lines[HIT] = Value::fixed(Number::ONE);
            if step <= book.hit_step {
                at_a_miss = (self.lines.clone(), self.dice_of_lines.clone());
            }
        }
        self.statements(next..book.attack.end)?;
        self.end(true, Value::fixed(Number::ZERO))?;
        let mut starts = [0; 2];
        for (hit, known) in [(true, (self.lines.clone(), self.dice_of_lines.clone())), (false, at_a_miss)] {
            starts[usize::from(hit)] = self.code.len();
            (self.lines, self.dice_of_lines) = known;
            self.lines[HIT] = Value::fixed(hit.into());
            self.lines[DAMAGE] = Scaled::whole(DAMAGE_DEALT, (0, if hit { limits::BOOK } else { 0 })).into();
            self.statements(book.attack.end + 1..book.statements.len())?;
            self.end(hit, Value::fixed(Number::ZERO))?;
        }
        Ok(starts)
    }

    fn statements(&mut self, places: Range<usize>) -> Compiled<()> {
        for place in places {
            let statement = &self.book.statements[place];
            self.site = Site { statement: place as u16, helper: None };
            match &statement.action {
                Action::Line(line, formula) => {
                    self.line(*line, formula)?;
                    if matches!(statement.section, Section::Attack | Section::After) {
                        self.count(*line)?;
                    }
                }
                Action::Changes(condition, changes) => self.changes(condition.as_ref(), changes)?,
                Action::Land => {
                    let damage = self.floor(self.lines[DAMAGE])?;
                    self.edit(Role::Defender, HP, true, damage.negated())?;
                }
            }
        }
        Ok(())
    }

    fn line(&mut self, slot: usize, formula: &'a Formula) -> Compiled<()> {
        let line = &self.book.lines[slot];
        let value = match (&line.dice, &formula.op) {
            (None, _) => self.value(formula)?,
            (Some(_), Op::Dice(term, Asked::Sum)) => {
                self.dice_of_lines[slot] = Some(self.dice_to_keep(*term, &formula.parts)?);
                self.read(self.dice_of_lines[slot], Asked::Sum, &[])?
            }
            (Some(_), _) => return Err(TooLarge),
        };
        self.lines[slot] = match slot {
            DAMAGE => {
                let damage = self.floor(value)?;
                self.clamp(damage, 0, limits::DAMAGE)?.into()
            }
            _ if line.rounds_down => self.floor(value)?.into(),
            _ => value,
        };
        Ok(())
    }

    fn count(&mut self, line: usize) -> Compiled<()> {
        let bit = self.book.lines[line].bit;
        let (test, when) = match self.lines[line].test() {
            _ if bit == 0 => return Ok(()),
            Test::Fixed(false) => return Ok(()),
            Test::Fixed(true) => (Within { register: 0, low: 0, span: u64::MAX }, true),
            Test::Open { test, when } => (test, when),
        };
        self.emit(Instruction::Count { bit, when, test }).map(drop)
    }

    fn changes(&mut self, condition: Option<&'a Formula>, changes: &'a [Change]) -> Compiled<()> {
        let past = self.label()?;
        if let Some(condition) = condition
            && self.jump(condition, false, past)? == Some(false)
        {
            return Ok(());
        }
        for change in changes {
            let amount = self.value(&change.formula)?;
            let amount = if change.sign == Sign::Subtract { self.unary(Unary::Negate, amount)? } else { amount };
            let amount = self.floor(amount)?;
            self.edit(change.owner, change.state, change.sign != Sign::Set, amount)?;
        }
        self.place(past);
        Ok(())
    }

    fn edit(&mut self, owner: Role, state: usize, adds: bool, amount: Scaled) -> Compiled<()> {
        if !adds || amount.known() != Some(Number::ZERO) {
            let maximum = self.book.maximum(&self.setting.numbers, owner, state);
            self.emit(Instruction::Change {
                owner: owner as u8,
                state: state as u8,
                adds,
                maximum,
                amount: amount.operand(),
            })?;
        }
        Ok(())
    }
}
