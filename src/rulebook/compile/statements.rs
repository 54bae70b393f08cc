//! Compiles a section's statements, as `run` and `house` play them.

use std::ops::Range;

use super::instruction::{DAMAGE_DEALT, Instruction, RangeCheck};
use super::scaled::{CompiledTest, CompiledValue, Scaled};
use super::{Compiled, Compiler, Site, TooLarge};
use crate::rulebook::formula::{Formula, Op, Whose};
use crate::rulebook::handful::DiceQuestion;
use crate::rulebook::limits;
use crate::rulebook::number::Number;
use crate::rulebook::program::{Action, DAMAGE, HIT, Rule};
use crate::rulebook::run::{Part, PartJob};

impl<'a> Compiler<'a> {
    /// Gives the places of `Program::after`.
    pub(super) fn part(&mut self, part: Part<'a>) -> Compiled<[usize; 2]> {
        let result = match self.book.job(part, self.setting.rule) {
            _ if matches!(part, Part::Attack { .. }) => {
                self.recall_use()?;
                return if self.has_base { self.house_attack() } else { self.whole_attack().map(|()| [0; 2]) };
            }
            PartJob::Fixed(number) => CompiledValue::fixed(number),
            PartJob::Field(field) => self.field(field, Whose::Attacker)?,
            PartJob::Test(test) => self.test(test.formula)?,
            PartJob::Statements(places, result) => {
                self.statements(places)?;
                result.map_or_else(CompiledValue::fixed, |line| self.lines[line])
            }
        };
        if matches!(part, Part::Use) {
            self.keep_use()?;
        }
        self.end(true, result)?;
        Ok([0; 2])
    }

    fn rule(&self) -> &'a Rule {
        &self.book.rules[self.setting.rule]
    }

    /// Ends the program if the test is yes. Gives the result otherwise.
    fn test(&mut self, formula: &'a Formula) -> Compiled<CompiledValue> {
        let otherwise = self.label()?;
        if let Some(yes) = self.jump(formula, false, otherwise)? {
            return Ok(CompiledValue::fixed(yes.into()));
        }
        self.end(true, CompiledValue::fixed(Number::ONE))?;
        self.place(otherwise);
        Ok(CompiledValue::fixed(Number::ZERO))
    }

    fn end(&mut self, hit: bool, result: CompiledValue) -> Compiled<()> {
        let end = match (result, result.parts()) {
            (CompiledValue::Scaled(scaled), _) => Instruction::End { hit, value: scaled.operand(), by: scaled.over },
            (_, [above, below]) => Instruction::EndWithFraction { above, below },
        };
        self.emit(end).map(drop)
    }

    fn keep_use(&mut self) -> Compiled<()> {
        let lines = &self.rule().read_of_use;
        for (place, &line) in (0..).zip(lines) {
            let [above, below] = self.lines[line].parts();
            let thrown = self.dice_of_lines[line].map(|kept| kept.place);
            self.emit(Instruction::Keep { place, count: lines.len() as u16, above, below, thrown })?;
        }
        Ok(())
    }

    /// `Use:` is compiled only to learn which of its lines are fixed, and the ranges of the others.
    fn recall_use(&mut self) -> Compiled<()> {
        let lines = &self.rule().read_of_use;
        if lines.is_empty() {
            return Ok(());
        }
        let of_the_rule = (self.first_target, self.has_base);
        (self.first_target, self.has_base) = (true, false);
        self.statements(self.book.using.statements.clone())?;
        (self.first_target, self.has_base) = of_the_rule;
        self.take_back(0);
        self.work = 0;
        for (place, &line) in (0..).zip(lines) {
            let thrown = self.dice_of_lines[line].map(|kept| kept.place);
            if self.lines[line].known().is_some() && thrown.is_none() {
                continue;
            }
            let scaled = self.lines[line].scaled();
            let to = self.registers(2)?;
            self.emit(Instruction::Recall { to, place, over: scaled.map(|scaled| scaled.over), thrown })?;
            let recalled = scaled.map(|scaled| Scaled { over: scaled.over, ..Scaled::whole(to, scaled.numerators()) });
            self.lines[line] = recalled.map_or(CompiledValue::Fraction(to), CompiledValue::Scaled);
        }
        Ok(())
    }

    /// The landing and `After` are compiled once for a hit and once for a miss, where most of them falls away.
    fn whole_attack(&mut self) -> Compiled<()> {
        let rule = self.rule();
        let hit_line = &self.book.lines[rule.hit];
        let missed = self.label()?;
        let (below_hit, is_sure) = match &self.book.statements[hit_line.statement].action {
            Action::Line(_, formula) if hit_line.is_written => {
                self.statements(rule.statements.start..hit_line.statement)?;
                self.site = Site { statement: Some(hit_line.statement as u16), inside: None };
                (hit_line.statement + 1, self.jump(formula, false, missed)?)
            }
            _ => (rule.statements.start, Some(true)),
        };
        let before = (self.lines.clone(), self.dice_of_lines.clone(), self.work);
        for hit in [true, false].into_iter().filter(|hit| is_sure != Some(!hit)) {
            (self.lines, self.dice_of_lines, self.work) = before.clone();
            self.lines[rule.hit] = CompiledValue::fixed(hit.into());
            if !hit {
                self.place(missed);
            }
            self.statements(if hit { below_hit } else { rule.statements.end }..rule.end())?;
            self.end(hit, self.lines[rule.damage])?;
        }
        Ok(())
    }

    fn house_attack(&mut self) -> Compiled<[usize; 2]> {
        let book = self.book;
        let rule = self.rule();
        let mut next = rule.statements.start;
        let mut at_a_miss = (self.lines.clone(), self.dice_of_lines.clone());
        for (step, line) in book.steps.iter().enumerate().filter_map(|(step, line)| Some((step, (*line)?))) {
            let below = book.lines[line].statement + 1;
            self.statements(next..below)?;
            next = below;
            let value = self.floor(self.lines[line])?;
            self.emit(Instruction::Step(value.operand()))?;
            // The base goes no further after a miss.
            self.lines[HIT] = CompiledValue::fixed(Number::ONE);
            if step <= book.hit_step {
                at_a_miss = (self.lines.clone(), self.dice_of_lines.clone());
            }
        }
        self.statements(next..rule.statements.end)?;
        self.end(true, CompiledValue::fixed(Number::ZERO))?;
        let mut starts = [0; 2];
        for (hit, known) in [(true, (self.lines.clone(), self.dice_of_lines.clone())), (false, at_a_miss)] {
            starts[usize::from(hit)] = self.code.len();
            (self.lines, self.dice_of_lines) = known;
            self.lines[HIT] = CompiledValue::fixed(hit.into());
            self.lines[DAMAGE] = Scaled::whole(DAMAGE_DEALT, (0, if hit { limits::BOOK } else { 0 })).into();
            self.statements(rule.after.clone())?;
            self.end(hit, CompiledValue::fixed(Number::ZERO))?;
        }
        Ok(starts)
    }

    fn statements(&mut self, places: Range<usize>) -> Compiled<()> {
        for place in places {
            let statement = &self.book.statements[place];
            self.site = Site { statement: Some(place as u16), inside: None };
            match &statement.action {
                Action::Line(line, formula) => {
                    self.line(*line, formula)?;
                    self.count(*line)?;
                }
                Action::Changes(condition, changes) => self.changes(condition.as_ref(), changes)?,
                Action::Land => self.land(self.lines[self.rule().damage])?,
            }
        }
        Ok(())
    }

    fn line(&mut self, slot: usize, formula: &'a Formula) -> Compiled<()> {
        let line = &self.book.lines[slot];
        let value = match (&line.dice, &formula.op) {
            (None, _) => self.value(formula)?,
            (Some(_), Op::Dice(term, DiceQuestion::Sum)) => {
                self.dice_of_lines[slot] = Some(self.dice_to_keep(*term, &formula.parts)?);
                self.read(self.dice_of_lines[slot], DiceQuestion::Sum, &[])?
            }
            (Some(_), _) => return Err(TooLarge),
        };
        self.lines[slot] = match slot {
            _ if slot == self.rule().damage => {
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
            CompiledTest::Fixed(false) => return Ok(()),
            CompiledTest::Fixed(true) => (RangeCheck { register: 0, low: 0, span: u64::MAX }, true),
            CompiledTest::Open { test, when } => (test, when),
        };
        self.emit(Instruction::Count { bit, when, test }).map(drop)
    }
}
