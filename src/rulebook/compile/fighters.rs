//! Compiles the reading of a fighter's fields, state and conditions, and sums over a side.

use super::instruction::{CodeLabel, CrowdRead, Instruction, RangeCheck, Register};
use super::scaled::{CompiledValue, Scaled};
use super::{BaseInput, Compiled, Compiler, TooLarge};
use crate::dice::Role;
use crate::rulebook::formula::{Formula, Whose};
use crate::rulebook::limits;
use crate::rulebook::number::Number;
use crate::rulebook::operators::Binary;
use crate::rulebook::program::{BookField, FieldKind};
use crate::rulebook::run::evaluate::FighterView;
use crate::rulebook::setting::UNLISTED_WORDS;
use crate::rulebook::state::{CONDITIONS, REPLY, ROUND};
use crate::schema::limits::FIGHTERS;

impl<'a> Compiler<'a> {
    pub(super) fn whom(&self, who: Whose) -> FighterView {
        who.among(self.owner, self.each)
    }

    /// One of the rule's two. A program cannot hold what differs for each of the others, such as their dice fields.
    pub(super) fn party(&self, who: Whose) -> Compiled<Role> {
        if let FighterView::Party(role) = self.whom(who) { Ok(role) } else { Err(TooLarge) }
    }

    pub(super) fn field(&mut self, field: usize, who: Whose) -> Compiled<CompiledValue> {
        let range = self.anyones_range(&self.book.fields[field]);
        let role = match self.whom(who) {
            FighterView::Party(role) => role,
            FighterView::Other(member) => return self.of_another(member, CrowdRead::Field(field), range),
        };
        let number = self.number(field, role)?;
        let moved_by = self.book.fields[field].moved_by as i32;
        let Some(shifts) = self.setting.shifts(role).filter(|_| moved_by != 0).cloned() else { return Ok(number) };
        let owner = self.setting.keeper(role, CONDITIONS) as u8;
        let plus = number.known().map_or(0, |known| known.floor());
        let shifted = |to| Instruction::Shift { to, owner, field: field as u16, moved_by, plus, shifts };
        if number.known().is_some() {
            return Ok(self.produce((range.0.min(plus), range.1.max(plus)), shifted)?.into());
        }
        let shift = self.produce((range.0 - range.1, range.1 - range.0), shifted)?;
        self.binary(Binary::Add, number, shift.into())
    }

    /// The least and the most that a field can be on any sheet.
    fn anyones_range(&self, field: &BookField) -> (i64, i64) {
        match &field.kind {
            FieldKind::Tick(_) => (0, 1),
            FieldKind::Options(options) => (1, options.len() as i64),
            FieldKind::Name => (0, self.book.words.len() as i64 + i64::from(UNLISTED_WORDS)),
            _ if field.is_the_bases => (-limits::BOOSTED, limits::BOOSTED),
            _ => (field.floor.min(field.range.0).into(), field.range.1.into()),
        }
    }

    /// A field before any condition moves it.
    fn number(&mut self, field: usize, role: Role) -> Compiled<CompiledValue> {
        let at_first = self.setting.numbers[field][role as usize];
        if field == self.book.first_target {
            return Ok(CompiledValue::fixed(self.first_target.into()));
        }
        if !self.has_base || !self.book.is_given_by_the_base(field) {
            return Ok(CompiledValue::fixed(at_first));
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
                self.inputs.push(BaseInput { field, role, register, at_first: at_first.floor() });
                register
            }
        };
        Ok(Scaled::whole(register, range).into())
    }

    pub(super) fn state(&mut self, state: usize, fighter: FighterView) -> Compiled<CompiledValue> {
        if let FighterView::Other(member) = fighter
            && state != ROUND
            && state != REPLY
        {
            let (least, most) = self.book.anyones_range(state);
            return self.of_another(member, CrowdRead::State(state as u8), (least.into(), most.into()));
        }
        let owner = self.setting.keeper(fighter.role(), state);
        let (least, most) = self.setting.range(self.book, owner, state);
        if least == most {
            return Ok(CompiledValue::fixed(least.into()));
        }
        let load = |to| Instruction::Load { to, owner: owner as u8, state: state as u8 };
        Ok(self.produce((least.into(), most.into()), load)?.into())
    }

    pub(super) fn bears(&mut self, condition: usize, who: Whose) -> Compiled<CompiledValue> {
        let condition = condition as u8;
        match self.whom(who) {
            FighterView::Other(member) => self.of_another(member, CrowdRead::Bears(condition), (0, 1)),
            FighterView::Party(role) => {
                let owner = self.setting.keeper(role, CONDITIONS) as u8;
                Ok(self.produce((0, 1), |to| Instruction::Bears { to, owner, condition })?.into())
            }
        }
    }

    pub(super) fn is_in(&mut self, word: &'a Formula, field: usize, who: Whose) -> Compiled<CompiledValue> {
        let word = self.whole(word)?;
        match (self.whom(who), word.known()) {
            (FighterView::Other(member), _) => self.of_another(member, CrowdRead::Holds(field, word.operand()), (0, 1)),
            (FighterView::Party(role), Some(word)) => {
                Ok(CompiledValue::fixed(self.setting.holds(field, role, word.floor()).into()))
            }
            (FighterView::Party(role), None) => {
                let held = self.setting.held(field, role).into();
                Ok(self.produce((0, 1), |to| Instruction::IsIn { to, word: word.operand(), held })?.into())
            }
        }
    }

    fn of_another(&mut self, member: usize, what: CrowdRead, range: (i64, i64)) -> Compiled<CompiledValue> {
        Ok(self.produce(range, |to| Instruction::ReadAnother { to, member: member as Register, what })?.into())
    }

    pub(super) fn dice_field(&mut self, field: usize, who: Whose) -> Compiled<CompiledValue> {
        let role = self.party(who)?;
        let outer = std::mem::replace(&mut self.owner, FighterView::Party(role));
        let value = self.value(self.setting.dice(self.book, field, role).formula());
        self.owner = outer;
        value
    }

    /// A loop over the others, and then the rule's own two, whose fields are folded in.
    pub(super) fn crowd(&mut self, of_allies: bool, formula: &'a Formula) -> Compiled<CompiledValue> {
        self.spend(3 + FIGHTERS + FIGHTERS / 8)?;
        let outer = self.each;
        let has_defender = self.has_defender && !self.setting.is_on_oneself;
        let total = self.sum_over_the_others(of_allies, has_defender, formula)?;
        for role in Role::BOTH.into_iter().filter(|role| if *role == Role::Attacker { of_allies } else { has_defender })
        {
            let past = self.label()?;
            if role == Role::Defender {
                self.emit(Instruction::UnlessTheDefenderCounts { of_allies, to: past })?;
            }
            if !self.jump_if_down(role, past)? {
                self.each = FighterView::Party(role);
                let term = self.value(formula)?;
                self.add_to(total, term)?;
            }
            self.place(past);
        }
        self.each = outer;
        Ok(total)
    }

    fn sum_over_the_others(
        &mut self,
        of_allies: bool,
        has_defender: bool,
        formula: &'a Formula,
    ) -> Compiled<CompiledValue> {
        let start = self.code.len();
        let member = self.registers(1)?;
        let sum = self.start_sum()?;
        let top = self.label()?;
        let end = self.label()?;
        self.emit(Instruction::Copy { to: member, from: Scaled::fixed(Number::whole(-1)).operand() })?;
        self.place(top);
        let body = 1 + self.emit(Instruction::NextOther { member, of_allies, has_defender, to: end })?;
        self.each = FighterView::Other(member.into());
        let repeats = self.repeats;
        self.repeats = repeats.saturating_mul(FIGHTERS);
        let term = self.value(formula)?;
        self.repeats = repeats;
        let total = Compiler::sum_of(sum, term, FIGHTERS as i64 + 2);
        if let Some(what) =
            term.scaled().zip(total.scaled()).and_then(|(term, _)| simple_term(&self.code[body..], term))
        {
            self.take_back(start);
            self.emit(Instruction::SumOthers { to: sum, of_allies, has_defender, what: what.map(Box::new) })?;
            return Ok(total);
        }
        self.add_to(total, term)?;
        self.emit(Instruction::Goto(top))?;
        self.place(end);
        Ok(total)
    }

    /// Says whether they are sure to be down, in which case it may not have jumped.
    fn jump_if_down(&mut self, role: Role, to: CodeLabel) -> Compiled<bool> {
        let outer = std::mem::replace(&mut self.owner, FighterView::Party(role));
        let site = self.site;
        let mut is_sure = false;
        for test in self.book.defeats() {
            self.site.inside = (test.line > 0).then_some(test.line as u32).or(site.inside);
            is_sure = is_sure || self.jump(test.formula, true, to)? == Some(true);
        }
        (self.owner, self.site) = (outer, site);
        Ok(is_sure)
    }
}

/// What `Instruction::SumOthers` needs to add up the numerator of a term, if its code is that simple.
fn simple_term(code: &[Instruction], term: Scaled) -> Option<Option<(CrowdRead, Option<RangeCheck>)>> {
    let is = |register: Register| (term.register, term.times, term.plus) == (register, 1, 0);
    match *code {
        [] if term.numerators() == (1, 1) => Some(None),
        [Instruction::ReadAnother { to, what, .. }] if is(to) => Some(Some((what, None))),
        [Instruction::ReadAnother { to: read, what, .. }, Instruction::Test { to, test }]
            if test.register == read && is(to) =>
        {
            Some(Some((what, Some(test))))
        }
        _ => None,
    }
}
