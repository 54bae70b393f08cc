//! Compiles a formula. Its parts come in the order that `evaluate` takes them, so that both roll the same dice.

use super::instruction::{CodeLabel, Instruction, RangeCheck};
use super::scaled::{CompiledTest, CompiledValue, Scaled};
use super::{Compiled, Compiler};
use crate::dice::Role;
use crate::rulebook::formula::{Formula, Op};
use crate::rulebook::limits;
use crate::rulebook::number::Number;
use crate::rulebook::occasion::Guard;
use crate::rulebook::operators::{Binary, Comparison, Unary, branch};
use crate::rulebook::setting::Order;
use crate::rulebook::state::CONDITIONS;

impl<'a> Compiler<'a> {
    pub(super) fn value(&mut self, formula: &'a Formula) -> Compiled<CompiledValue> {
        self.deeper(|compiler| compiler.work_out(formula))
    }

    fn work_out(&mut self, formula: &'a Formula) -> Compiled<CompiledValue> {
        let parts = formula.parts.as_slice();
        self.spend(parts.len())?;
        match &formula.op {
            Op::Number(number) => Ok(CompiledValue::fixed(*number)),
            Op::Word(word) => Ok(CompiledValue::fixed(Number::whole(*word as i64))),
            Op::Field(field, who) => self.field(*field, *who),
            Op::Renumbered(field, who, words) => {
                let option = self.field(*field, *who)?;
                let option = self.floor(option)?;
                let (first, last) = option.numerators();
                self.hold_cells(last - first)?;
                let words: Vec<Number> =
                    (first..=last).map(|option| Number::whole(words[option as usize - 1])).collect();
                self.look_up(option, &words)
            }
            Op::DiceField(field, who) => self.dice_field(*field, *who),
            Op::State(state, who) => self.state(*state, self.whom(*who)),
            Op::Bears(condition, who) => self.bears(*condition, *who),
            Op::IsIn(field, who) => self.is_in(&parts[0], *field, *who),
            Op::Cell(table) => self.cell(*table, formula),
            Op::Total { table, field, who } => self.total(*table, (*field, *who), &parts[0]),
            Op::Crowd { of_allies } => self.crowd(*of_allies, &parts[0]),
            Op::Line(line) => Ok(self.lines[*line]),
            Op::Value(value) => Ok(self.values[*value]),
            Op::Book => Ok(self.produce((-limits::BOOK, limits::BOOK), |to| Instruction::Book { to })?.into()),
            Op::If => self.either(&parts[0], &mut |compiler, yes| compiler.value(&parts[branch(false, yes.into(), 3)])),
            Op::And | Op::Or => self.either(formula, &mut |_, yes| Ok(CompiledValue::fixed(yes.into()))),
            Op::Pick => self.pick(parts),
            Op::Unary(sign) => {
                let value = self.value(&parts[0])?;
                self.unary(*sign, value)
            }
            Op::Chain(signs) => {
                let mut so_far = self.value(&parts[0])?;
                for (sign, part) in signs.iter().zip(&parts[1..]) {
                    let next = self.value(part)?;
                    so_far = self.binary(*sign, so_far, next)?;
                }
                Ok(so_far)
            }
            Op::Repeat => self.repeat(&parts[0], &parts[1]),
            Op::Helper(helper) => self.call(*helper, parts),
            Op::Choice(choice) if self.setting.orders[*choice] == Order::Never => {
                Ok(CompiledValue::fixed(Number::ZERO))
            }
            Op::Choice(_) => self.either(&parts[0], &mut |_, yes| Ok(CompiledValue::fixed(yes.into()))),
            Op::Dice(term, asked) => self.dice(*term, *asked, parts),
            Op::DiceOf(line, asked) => self.read(self.dice_of_lines[*line], *asked, parts),
        }
    }

    /// A formula's value, rounded down.
    pub(super) fn whole(&mut self, formula: &'a Formula) -> Compiled<Scaled> {
        let value = self.value(formula)?;
        self.floor(value)
    }

    /// Jumps where the test comes out as `when`. If it is sure to come out one way, it gives that and never jumps.
    pub(super) fn jump(&mut self, formula: &'a Formula, when: bool, to: CodeLabel) -> Compiled<Option<bool>> {
        self.deeper(|compiler| compiler.test_and_jump(formula, when, to))
    }

    fn test_and_jump(&mut self, formula: &'a Formula, when: bool, to: CodeLabel) -> Compiled<Option<bool>> {
        let parts = formula.parts.as_slice();
        self.spend(parts.len())?;
        let start = self.code.len();
        let test = match &formula.op {
            Op::Unary(Unary::Not) => return Ok(self.jump(&parts[0], !when, to)?.map(|yes| !yes)),
            Op::And | Op::Or => return self.jump_on_tests(matches!(formula.op, Op::Or), parts, when, to),
            Op::Chain(signs) if let [Binary::Compare(comparison)] = **signs => {
                let left = self.value(&parts[0])?;
                let right = self.value(&parts[1])?;
                self.compare(comparison, left, right)?
            }
            _ => self.value(formula)?.test(),
        };
        // A test such as `MP >= 0` has no need of the number that it has loaded.
        if matches!((test, &self.code[start..]), (CompiledTest::Fixed(_), [Instruction::Load { .. }])) {
            self.take_back(start);
        }
        if let Some(guard) = self.guard_for(test, start) {
            self.code[start] = Instruction::Guarded { guard: Guard { when: guard.when == when, ..guard }, to };
            return Ok(None);
        }
        self.jump_on(test, when, to)
    }

    /// The guard that a test is, if all that was emitted for it, from `start` on, is the loading of one number.
    fn guard_for(&self, test: CompiledTest, start: usize) -> Option<Guard> {
        let CompiledTest::Open { test: RangeCheck { register, low, span }, when } = test else { return None };
        let role = |owner: u8| Role::BOTH[usize::from(owner)];
        match self.code[start..] {
            [Instruction::Load { to, owner, state }] if to == register => {
                Some(Guard { owner: role(owner), state, mask: !0, low: low as i32, span: span as u32, when })
            }
            [Instruction::Bears { to, owner, condition }] if to == register => Some(Guard {
                owner: role(owner),
                state: CONDITIONS as u8,
                mask: 1 << condition,
                low: 0,
                span: 0,
                when: when == (low == 0),
            }),
            _ => None,
        }
    }

    pub(super) fn jump_on(&mut self, test: CompiledTest, when: bool, to: CodeLabel) -> Compiled<Option<bool>> {
        match test {
            CompiledTest::Fixed(yes) => Ok(Some(yes)),
            CompiledTest::Open { test, when: is_yes } => {
                self.emit(Instruction::Jump { to, when: is_yes == when, test }).map(|_| None)
            }
        }
    }

    /// The first test that comes out as `deciding` settles them all.
    fn jump_on_tests(
        &mut self,
        deciding: bool,
        parts: &'a [Formula],
        when: bool,
        to: CodeLabel,
    ) -> Compiled<Option<bool>> {
        let past = self.label()?;
        let mut has_jumped = false;
        let mut ending = Some(!deciding);
        for (place, part) in parts.iter().enumerate() {
            if place + 1 == parts.len() {
                ending = self.jump(part, when, to)?;
                break;
            }
            match self.jump(part, deciding, if deciding == when { to } else { past })? {
                None => has_jumped = true,
                Some(yes) if yes == deciding => {
                    ending = Some(deciding);
                    break;
                }
                Some(_) => {}
            }
        }
        if has_jumped && ending == Some(when) {
            self.emit(Instruction::Goto(to))?;
        }
        self.place(past);
        Ok(ending.filter(|_| !has_jumped))
    }

    /// One value where a test is yes, and another where it is no.
    fn either(
        &mut self,
        test: &'a Formula,
        value: &mut dyn FnMut(&mut Self, bool) -> Compiled<CompiledValue>,
    ) -> Compiled<CompiledValue> {
        let otherwise = self.label()?;
        let end = self.label()?;
        if let Some(yes) = self.jump(test, false, otherwise)? {
            return value(self, yes);
        }
        let if_yes = value(self, true)?;
        let after_yes = self.emit(Instruction::Goto(end))?;
        self.emit(Instruction::Goto(end))?;
        self.place(otherwise);
        let if_no = value(self, false)?;
        let after_no = self.emit(Instruction::Goto(end))?;
        self.place(end);
        self.merge(&[(after_yes, if_yes), (after_no, if_no)])
    }

    fn pick(&mut self, parts: &'a [Formula]) -> Compiled<CompiledValue> {
        let first = self.whole(&parts[0])?;
        let taken = self.clamp(first, 1, parts.len() as i64 - 1)?;
        self.select(taken, &mut |compiler, taken| compiler.value(&parts[taken as usize]))
    }

    /// A branch for each value that a whole number can have.
    pub(super) fn select(
        &mut self,
        index: Scaled,
        value: &mut dyn FnMut(&mut Self, i64) -> Compiled<CompiledValue>,
    ) -> Compiled<CompiledValue> {
        let (first, last) = index.numerators();
        if first == last {
            return value(self, first);
        }
        let end = self.label()?;
        let mut branches = Vec::new();
        for number in first..=last {
            let next = self.label()?;
            let is_reached =
                self.compare(Comparison::AtMost, index.into(), CompiledValue::fixed(Number::whole(number)))?;
            self.jump_on(is_reached, false, next)?;
            let value = value(self, number)?;
            branches.push((self.emit(Instruction::Goto(end))?, value));
            if number < last {
                self.emit(Instruction::Goto(end))?;
            }
            self.place(next);
        }
        self.place(end);
        self.merge(&branches)
    }

    fn repeat(&mut self, times: &'a Formula, body: &'a Formula) -> Compiled<CompiledValue> {
        let times = self.whole(times)?;
        let most = times.numerators().1.clamp(0, limits::DICE);
        self.spend(most as usize)?;
        let counter = self.registers(1)?;
        let top = self.label()?;
        let end = self.label()?;
        self.emit(Instruction::Repeat { counter, times: times.operand() })?;
        let sum = self.start_sum()?;
        self.emit(Instruction::Jump { to: end, when: true, test: RangeCheck { register: counter, low: 0, span: 0 } })?;
        self.place(top);
        let outer = self.repeats;
        self.repeats = outer.saturating_mul(most.max(1) as usize);
        let round = self.value(body)?;
        self.repeats = outer;
        let total = Compiler::sum_of(sum, round, most);
        self.add_to(total, round)?;
        self.emit(Instruction::Loop { counter, to: top })?;
        self.place(end);
        Ok(total)
    }

    fn call(&mut self, helper: usize, parts: &'a [Formula]) -> Compiled<CompiledValue> {
        self.spend(1)?;
        let values = parts.iter().map(|part| self.value(part)).collect::<Compiled<_>>()?;
        let outer_values = std::mem::replace(&mut self.values, values);
        let outer_line = self.site.inside.replace(self.book.helpers[helper].line as u32);
        let value = self.value(&self.book.helpers[helper].formula);
        (self.values, self.site.inside) = (outer_values, outer_line);
        value
    }
}
