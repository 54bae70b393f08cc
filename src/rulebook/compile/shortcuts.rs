//! Programs so short that they need no machine: a few guards, or a fixed change and one die.

use super::Program;
use super::instruction::{Instruction, Operand};
use crate::dice::{Random, Role};
use crate::rulebook::occasion::{Guard, Guards};
use crate::rulebook::state::{NumberEdit, Numbers};

/// So that `Guards::answers` has a bit for each way that they can come out.
const MOST_GUARDS: usize = 4;

/// At most one fixed change to the attacker, and then a whole number with at most one die in it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shortcut {
    edit: Option<NumberEdit>,
    /// Its lowest face and its highest.
    die: Option<(i32, i32)>,
    plus: i64,
}

impl Shortcut {
    pub(super) fn of(mut code: &[Instruction]) -> Option<Self> {
        let mut edit = None;
        if let [
            Instruction::Change { owner: 0, state, adds, range, amount: Operand { times: 0, plus, .. } },
            rest @ ..,
        ] = code
        {
            edit = Some(NumberEdit::none(Role::Attacker, usize::from(*state), *range).then(*adds, *plus, *range));
            code = rest;
        }
        match *code {
            [Instruction::End { value: Operand { times: 0, plus, .. }, by: 1, .. }] => {
                Some(Shortcut { edit, die: None, plus })
            }
            [
                Instruction::Roll { to, low, high },
                Instruction::End { value: Operand { register, times: 1, plus }, by: 1, .. },
            ] if register == to => Some(Shortcut { edit, die: Some((low, high)), plus }),
            _ => None,
        }
    }

    pub(crate) fn changes_nothing(&self) -> bool {
        self.edit.is_none()
    }

    /// Does what its program would, and gives the result.
    #[inline(always)]
    pub(crate) fn take(&self, numbers: &mut Numbers, random: &mut Random) -> i64 {
        if let Some(edit) = self.edit {
            edit.apply(numbers);
        }
        self.result(random)
    }

    #[inline(always)]
    pub(crate) fn result(&self, random: &mut Random) -> i64 {
        self.plus + self.die.map_or(0, |(low, high)| random.face(low, high).into())
    }
}

impl Program {
    /// For a test, the guard that gives the same answers, if there is one.
    pub(crate) fn guard(&self) -> Option<Guard> {
        let guards = self.guards()?;
        match (&guards.each[..], [false, true].map(|holds| guards.answer(|_| holds))) {
            ([] | [_], [if_not, if_so]) if if_so == if_not => Some(Guard::fixed(if_so)),
            ([only], [_, if_so]) => Some(Guard { when: if_so, ..*only }),
            _ => None,
        }
    }

    /// For a test, a guard that it begins with, and without which it is no.
    pub(crate) fn necessary_guard(&self) -> Option<Guard> {
        let Instruction::Guarded { guard, to } = self.code[0] else { return None };
        match (self.answer_at(to.into()), self.answer_at(1)) {
            (Some(false), _) => Some(Guard { when: !guard.when, ..guard }),
            (_, Some(false)) => Some(guard),
            _ => None,
        }
    }

    /// For a test, the guards that give the same answers, if there are a few that do.
    pub(crate) fn guards(&self) -> Option<Guards> {
        let mut each = Vec::new();
        for instruction in &self.code {
            if let Instruction::Guarded { guard, .. } = *instruction
                && !each.contains(&Guard { when: true, ..guard })
            {
                each.push(Guard { when: true, ..guard });
            }
        }
        if each.len() > MOST_GUARDS {
            return None;
        }
        let mut answers = 0;
        for way in 0..1 << each.len() {
            let holds =
                |guard: Guard| each.iter().position(|own| *own == guard).is_some_and(|place| way >> place & 1 == 1);
            answers |= u16::from(self.answer_by(&holds)?) << way;
        }
        Some(Guards { each, answers })
    }

    /// The answer that the code gives from a place, if it asks nothing more.
    fn answer_at(&self, place: usize) -> Option<bool> {
        match self.code[place] {
            Instruction::Goto(to) => self.answer_at(to.into()),
            Instruction::End { value: Operand { times: 0, plus, .. }, .. } => Some(plus != 0),
            _ => None,
        }
    }

    /// Follows the code as far as it has only guards, and gives the answer that it ends with.
    fn answer_by(&self, holds: &dyn Fn(Guard) -> bool) -> Option<bool> {
        let mut next = 0;
        loop {
            next = match self.code[next] {
                Instruction::Guarded { guard, to } if holds(Guard { when: true, ..guard }) == guard.when => to.into(),
                Instruction::Guarded { .. } => next + 1,
                Instruction::Goto(to) => to.into(),
                _ => return self.answer_at(next),
            };
        }
    }
}
