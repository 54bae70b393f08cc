//! Programs so short that they need no machine: a guard, or a fixed change and one die.

use super::Program;
use super::instruction::{Instruction, Operand};
use crate::dice::{Random, Role};
use crate::rulebook::occasion::Guard;
use crate::rulebook::state::{Edit, Numbers};

/// At most one fixed change to the attacker, and then a whole number with at most one die in it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shortcut {
    edit: Option<Edit>,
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
            edit = Some(Edit::none(Role::Attacker, usize::from(*state), *range).then(*adds, *plus, *range));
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
        self.plus + self.die.map_or(0, |(low, high)| random.face(low, high).into())
    }
}

impl Program {
    /// For a test, the guard that gives the same answers, if there is one.
    pub(crate) fn guard(&self) -> Option<Guard> {
        let answer = |place: usize| match self.code.get(place)? {
            Instruction::End { value: Operand { times: 0, plus, .. }, .. } => Some(*plus != 0),
            _ => None,
        };
        let Instruction::Guarded { guard, to } = self.code[0] else { return answer(0).map(Guard::fixed) };
        match (answer(to.into())?, answer(1)?) {
            (if_so, if_not) if if_so == if_not => Some(Guard::fixed(if_so)),
            (if_so, _) => Some(Guard { when: guard.when == if_so, ..guard }),
        }
    }
}
