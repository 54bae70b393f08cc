//! Compiles a formula. Its parts come in the order that `evaluate` takes them, so that both roll the same dice.

use super::arithmetic::fraction_into;
use super::instruction::{Instruction, Label, Within};
use super::scaled::{Scaled, Test, Value, within_limit};
use super::{Compiled, Compiler, Input};
use crate::dice::Role;
use crate::rulebook::formula::{Formula, Op};
use crate::rulebook::limits;
use crate::rulebook::number::Number;
use crate::rulebook::operators::{Binary, Comparison, Unary, branch};
use crate::rulebook::program::FieldKind;
use crate::rulebook::setting::Order;

impl<'a> Compiler<'a> {
    pub(super) fn value(&mut self, formula: &'a Formula) -> Compiled<Value> {
        let parts = formula.parts.as_slice();
        self.spend(parts.len())?;
        match &formula.op {
            Op::Number(number) => Ok(Value::fixed(*number)),
            Op::Option { number, .. } => Ok(Value::fixed(Number::whole(*number))),
            Op::Field(field, role) => self.field(*field, *role),
            Op::Renumbered(field, role, numbers) => Ok(Value::fixed(self.setting.renumbered(*field, *role, numbers))),
            Op::DiceField(field, role) => self.value(self.setting.dice(self.book, *field, *role).formula()),
            Op::State(state, owner) => self.state(*state, *owner),
            Op::Line(line) => Ok(self.lines[*line]),
            Op::Value(value) => Ok(self.values[*value]),
            Op::Book => Ok(self.produce((-limits::BOOK, limits::BOOK), |to| Instruction::Book { to })?.into()),
            Op::If => self.either(&parts[0], &mut |compiler, yes| compiler.value(&parts[branch(false, yes.into(), 3)])),
            Op::And | Op::Or => self.either(formula, &mut |_, yes| Ok(Value::fixed(yes.into()))),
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
            Op::Choice(choice) if self.setting.orders[*choice] == Order::Never => Ok(Value::fixed(Number::ZERO)),
            Op::Choice(_) => self.either(&parts[0], &mut |_, yes| Ok(Value::fixed(yes.into()))),
            Op::Dice(term, asked) => self.dice(*term, *asked, parts),
            Op::DiceOf(line, asked) => self.read(self.dice_of_lines[*line], *asked, parts),
        }
    }

    fn field(&mut self, field: usize, role: Role) -> Compiled<Value> {
        let at_first = self.setting.numbers[field][role as usize];
        if field == self.book.first_target {
            return Ok(Value::fixed(self.first_target.into()));
        }
        if !self.book.is_given_by_the_base(field) {
            return Ok(Value::fixed(at_first));
        }
        let range = match self.book.fields[field].kind {
            FieldKind::Tick(_) => (0, 1),
            _ if field < self.book.readable => (-limits::BOOSTED, limits::BOOSTED),
            _ => (-limits::BOOK, limits::BOOK),
        };
        let register = match self.inputs.iter().find(|input| (input.field, input.role) == (field, role)) {
            Some(input) => input.register,
            None => {
                let register = self.registers(1)?;
                self.inputs.push(Input { field, role, register, at_first: at_first.floor() });
                register
            }
        };
        Ok(Scaled::whole(register, range).into())
    }

    fn state(&mut self, state: usize, owner: Role) -> Compiled<Value> {
        let maximum = self.book.maximum(&self.setting.numbers, owner, state);
        let load = |to| Instruction::Load { to, owner: owner as u8, state: state as u8 };
        Ok(self.produce((0, maximum.into()), load)?.into())
    }

    /// Jumps where the test comes out as `when`. If it is sure to come out one way, it gives that and never jumps.
    pub(super) fn jump(&mut self, formula: &'a Formula, when: bool, to: Label) -> Compiled<Option<bool>> {
        let parts = formula.parts.as_slice();
        self.spend(parts.len())?;
        let test = match &formula.op {
            Op::Unary(Unary::Not) => return Ok(self.jump(&parts[0], !when, to)?.map(|yes| !yes)),
            Op::And | Op::Or => return self.jump_on_tests(matches!(formula.op, Op::Or), parts, when, to),
            Op::Chain(signs) if let [Binary::Compare(comparison)] = **signs => {
                let (left, right) = (self.value(&parts[0])?, self.value(&parts[1])?);
                self.compare(comparison, left, right)?
            }
            _ => self.value(formula)?.test(),
        };
        self.jump_on(test, when, to)
    }

    pub(super) fn jump_on(&mut self, test: Test, when: bool, to: Label) -> Compiled<Option<bool>> {
        match test {
            Test::Fixed(yes) => Ok(Some(yes)),
            Test::Open { test, when: is_yes } => {
                self.emit(Instruction::Jump { to, when: is_yes == when, test }).map(|_| None)
            }
        }
    }

    /// The first test that comes out as `deciding` settles them all.
    fn jump_on_tests(&mut self, deciding: bool, parts: &'a [Formula], when: bool, to: Label) -> Compiled<Option<bool>> {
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
        value: &mut dyn FnMut(&mut Self, bool) -> Compiled<Value>,
    ) -> Compiled<Value> {
        let (otherwise, end) = (self.label()?, self.label()?);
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

    fn pick(&mut self, parts: &'a [Formula]) -> Compiled<Value> {
        let first = self.value(&parts[0])?;
        if let Some(known) = first.known() {
            return self.value(&parts[branch(true, known, parts.len())]);
        }
        let (first, end) = (self.floor(first)?, self.label()?);
        let mut branches = Vec::new();
        for (number, part) in parts.iter().enumerate().skip(1) {
            let next = self.label()?;
            let is_taken = if number + 1 == parts.len() {
                Some(true)
            } else {
                let test =
                    self.compare(Comparison::AtMost, first.into(), Value::fixed(Number::whole(number as i64)))?;
                self.jump_on(test, false, next)?
            };
            if is_taken != Some(false) {
                let value = self.value(part)?;
                branches.push((self.emit(Instruction::Goto(end))?, value));
            }
            if is_taken == Some(true) {
                break;
            }
            if is_taken.is_none() {
                self.emit(Instruction::Goto(end))?;
            }
            self.place(next);
        }
        self.place(end);
        self.merge(&branches)
    }

    fn repeat(&mut self, times: &'a Formula, body: &'a Formula) -> Compiled<Value> {
        let times = self.value(times)?;
        let times = self.floor(times)?;
        let most = times.numerators().1.clamp(0, limits::DICE);
        self.spend(most as usize)?;
        let (counter, sum) = (self.registers(1)?, self.registers(2)?);
        let (top, end) = (self.label()?, self.label()?);
        self.emit(Instruction::Repeat { counter, times: times.operand() })?;
        self.emit(fraction_into(sum, Value::fixed(Number::ZERO)))?;
        self.emit(Instruction::Jump { to: end, when: true, test: Within { register: counter, low: 0, span: 0 } })?;
        self.place(top);
        let outer = self.repeats;
        self.repeats = outer.saturating_mul(most.max(1) as usize);
        let round = self.value(body)?;
        self.repeats = outer;
        let whole_range = round.scaled().and_then(|round| {
            let (least, greatest) = round.numerators();
            let [least, greatest] =
                [least.min(0), greatest.max(0)].map(|end| within_limit(i128::from(end) * i128::from(most)));
            least.zip(greatest)
        });
        let total = if let Some((round, range)) = round.scaled().zip(whole_range) {
            let round = self.in_a_register(round)?;
            self.emit(Instruction::Add { to: sum, left: sum, right: round.register, times: [1, 1] })?;
            Scaled { over: round.over, ..Scaled::whole(sum, range) }.into()
        } else {
            let right = self.fraction(round)?;
            self.emit(Instruction::Binary { sign: Binary::Add, to: sum, left: sum, right })?;
            Value::Fraction(sum)
        };
        self.emit(Instruction::Loop { counter, to: top })?;
        self.place(end);
        Ok(total)
    }

    fn call(&mut self, helper: usize, parts: &'a [Formula]) -> Compiled<Value> {
        self.spend(1)?;
        let values = parts.iter().map(|part| self.value(part)).collect::<Compiled<_>>()?;
        let outer_values = std::mem::replace(&mut self.values, values);
        let outer_helper = self.site.helper.replace(helper as u16);
        let value = self.value(&self.book.helpers[helper].formula);
        (self.values, self.site.helper) = (outer_values, outer_helper);
        value
    }
}
