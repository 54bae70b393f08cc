//! Reads a fighter's fields, state and conditions, whether they are one of the rule's two or another in the fight.

use super::Evaluated;
use crate::dice::Role;
use crate::rulebook::formula::{Formula, Op, Whose};
use crate::rulebook::number::Number;
use crate::rulebook::run::{NoDice, Run};
use crate::rulebook::setting::Setting;
use crate::rulebook::state::{CONDITIONS, HERO, REPLY, ROUND, USES_LEFT};
use crate::rulebook::stop::Halt;
use crate::rulebook::trace::Trace;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::rulebook) enum FighterView {
    Party(Role),
    /// By line, their place in the crowd. Compiled, the register that holds that.
    Other(usize),
}

impl FighterView {
    /// Their place in their own setting.
    pub(in crate::rulebook) fn role(self) -> Role {
        if let FighterView::Party(role) = self { role } else { Role::Attacker }
    }
}

impl Op {
    /// The fighter whom it reads, if it reads one.
    pub(in crate::rulebook) fn who(&self) -> Option<Whose> {
        match *self {
            Op::Field(_, who)
            | Op::Renumbered(_, who, _)
            | Op::DiceField(_, who)
            | Op::State(_, who)
            | Op::Bears(_, who)
            | Op::IsIn(_, who)
            | Op::Total { who, .. } => Some(who),
            _ => None,
        }
    }
}

impl Whose {
    /// `owner` is the fighter whom the running formula is about.
    #[inline]
    pub(in crate::rulebook) fn among(self, owner: FighterView, each: FighterView) -> FighterView {
        match self {
            Whose::Attacker => owner,
            Whose::Defender => FighterView::Party(Role::Defender),
            Whose::Each => each,
        }
    }
}

impl<'a> Run<'a> {
    #[inline]
    pub(in crate::rulebook) fn whom(&self, who: Whose) -> FighterView {
        who.among(self.owner, self.each)
    }

    pub(super) fn setting_of(&self, fighter: FighterView) -> &'a Setting {
        match fighter {
            FighterView::Party(_) => self.setting,
            FighterView::Other(place) => &self.crowd[place].setting,
        }
    }

    /// As the conditions that they bear just now leave it.
    pub(in crate::rulebook) fn field(&mut self, fighter: FighterView, field: usize) -> Evaluated {
        let setting = self.setting_of(fighter);
        let numbers = if let FighterView::Party(_) = fighter { &self.numbers[..] } else { &setting.numbers[..] };
        let number = numbers[field][fighter.role() as usize];
        let moved_by = self.book.fields[field].moved_by as i32;
        let Some(shifts) = setting.shifts(fighter.role()).filter(|_| moved_by != 0) else { return Ok(number) };
        let conditions = self.state_of(fighter, CONDITIONS);
        if self.traces.is_some() && conditions & moved_by != 0 {
            self.note(Trace::Shift { by: conditions & moved_by, amount: shifts.between(field, 0, conditions)? });
        }
        Ok(number.plus(shifts.of(field, moved_by, conditions)?.into())?)
    }

    pub(in crate::rulebook) fn state_of(&self, fighter: FighterView, state: usize) -> i32 {
        match fighter {
            FighterView::Other(place) if state != ROUND && state != REPLY => self.crowd[place].numbers[state],
            _ => self.current(fighter.role(), state),
        }
    }

    #[inline]
    pub(in crate::rulebook) fn current(&self, role: Role, state: usize) -> i32 {
        let keeper = self.setting.keeper(role, state);
        let value = self.progress.edits.value(&self.start, keeper, state);
        if state != USES_LEFT {
            return value;
        }
        let (least, most) = self.setting.range(self.book, keeper, state);
        value.clamp(least, most)
    }

    pub(in crate::rulebook) fn bears(&self, fighter: FighterView, condition: usize) -> bool {
        self.state_of(fighter, CONDITIONS) >> condition & 1 == 1
    }

    pub(in crate::rulebook) fn is_in(&self, word: Number, field: usize, who: Whose) -> Number {
        let fighter = self.whom(who);
        self.setting_of(fighter).holds(field, fighter.role(), word.floor()).into()
    }

    /// A dice field's owner, whom its names are about, and its formula.
    pub(in crate::rulebook) fn dice_of(&self, field: usize, who: Whose) -> (FighterView, &'a Formula) {
        let owner = self.whom(who);
        (owner, self.setting_of(owner).dice(self.book, field, owner.role()).formula())
    }

    /// The working has only the sum, which may be over 200 fighters.
    pub(super) fn crowd(&mut self, of_allies: bool, formula: &'a Formula) -> Evaluated {
        let traces = self.traces.take();
        let outer = self.each;
        let sum = self.sum_over_a_side(of_allies, formula);
        (self.traces, self.each) = (traces, outer);
        sum
    }

    /// The others come first, as they do in the compiled form.
    fn sum_over_a_side(&mut self, of_allies: bool, formula: &'a Formula) -> Evaluated {
        let parties = self.parties();
        self.spend(1 + self.crowd.len() / 8)?;
        let side = self.current(Role::Attacker, HERO);
        let crowd = self.crowd;
        let others = (0..crowd.len()).filter(|place| crowd[*place].stands && !parties.are_at(*place));
        let present = Role::BOTH.into_iter().take(1 + usize::from(parties.are_two)).map(FighterView::Party);
        let mut sum = Number::ZERO;
        for fighter in others.map(FighterView::Other).chain(present) {
            if (self.state_of(fighter, HERO) == side) == of_allies && self.stands(fighter)? {
                self.each = fighter;
                self.spend(1)?;
                sum = sum.plus(self.value(formula, &mut NoDice)?)?;
            }
        }
        Ok(sum)
    }

    /// One of the two may have fallen, or got up, since the rule began.
    fn stands(&mut self, fighter: FighterView) -> Result<bool, Halt> {
        if let FighterView::Other(_) = fighter {
            return Ok(true);
        }
        let outer = std::mem::replace(&mut self.owner, fighter);
        let mut stands = Ok(true);
        for test in self.book.defeats() {
            if stands == Ok(true) {
                let is_down = self.value(test.formula, &mut NoDice);
                stands = is_down.map(|is_down| !is_down.is_yes()).map_err(|halt| halt.inside(test.line));
            }
        }
        self.owner = outer;
        stands
    }
}
