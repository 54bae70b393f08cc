//! Two fighters' pools, counters and conditions, and what a rule does to them.

use super::happening::Happening;
use crate::dice::Role;

/// HP's place in a fighter's state.
pub(crate) const HP: usize = 0;

/// After HP, two of a base's and the rulebook's own 32 come the numbers that the fight fills in. This one has a bit for
/// each of the rulebook's conditions.
pub(crate) const CONDITIONS: usize = 35;
/// Of the move that the fighter is making, or else of their usual one.
pub(crate) const USES_LEFT: usize = 36;
pub(crate) const HERO: usize = 37;
pub(crate) const ROUND: usize = 38;
pub(crate) const REPLY: usize = 39;

pub(super) const STATE_LENGTH: usize = 40;

/// One fighter's, as `Rulebook::state` lists them.
pub(crate) type Numbers = [i32; STATE_LENGTH];
pub(crate) const NO_NUMBERS: Numbers = [0; STATE_LENGTH];

/// By role.
pub(crate) type State = [Numbers; 2];

/// The place of one of a fighter's numbers, in a form that needs no further check.
#[inline(always)]
pub(super) fn slot(state: u8) -> usize {
    usize::from(state).min(STATE_LENGTH - 1)
}

/// The net effect of some changes. It does not depend on the state that they found, so one table of an attack's
/// outcomes serves every state that the attack does not read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct StateEdits {
    numbers: Vec<NumberEdit>,
    happenings: Vec<Happening>,
}

/// Any number of additions and settings, each held to a range, come to one addition held to a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct NumberEdit {
    owner: Role,
    state: u8,
    add: i32,
    least: i32,
    most: i32,
}

impl NumberEdit {
    /// One that leaves a number as it is.
    pub(super) fn none(owner: Role, state: usize, (least, most): (i32, i32)) -> Self {
        NumberEdit { owner, state: state as u8, add: 0, least, most }
    }

    /// This one, and then setting the number to `amount`, or if `adds` adding that, within its range.
    pub(super) fn then(self, adds: bool, amount: i64, range: (i32, i32)) -> Self {
        let moved = |value: i32| changed(value, adds, amount, range);
        let least = moved(self.least);
        let most = moved(self.most);
        let add = if least == most { 0 } else { self.add + amount as i32 };
        NumberEdit { add, least, most, ..self }
    }

    #[inline(always)]
    pub(super) fn apply(self, numbers: &mut Numbers) {
        let value = &mut numbers[usize::from(self.state)];
        *value = self.of(*value);
    }

    #[inline(always)]
    fn of(self, value: i32) -> i32 {
        (value + self.add).max(self.least).min(self.most)
    }

    #[inline]
    fn is_for(self, owner: Role, state: usize) -> bool {
        (self.owner, self.state) == (owner, state as u8)
    }
}

/// What one change makes of a number.
#[inline(always)]
pub(super) fn changed(value: i32, adds: bool, amount: i64, (least, most): (i32, i32)) -> i32 {
    let kept = if adds { i64::from(value) } else { 0 };
    (kept + amount).max(least.into()).min(most.into()) as i32
}

impl StateEdits {
    /// Makes the changes to this owner's numbers.
    #[inline(always)]
    pub(crate) fn apply_to(&self, owner: Role, numbers: &mut Numbers) {
        for edit in self.numbers.iter().filter(|edit| edit.owner == owner) {
            edit.apply(numbers);
        }
    }

    /// Gives and takes the conditions, and adds what the fight must know of to `happenings`.
    #[inline(always)]
    pub(crate) fn happen(&self, fighters: [&mut Numbers; 2], happenings: &mut Vec<Happening>) {
        for &happening in &self.happenings {
            let conditions = &mut fighters[happening.owner() as usize][CONDITIONS];
            if let Some(after) = happening.leaves(*conditions) {
                *conditions = after;
                happenings.push(happening);
            }
        }
    }

    /// Makes them all.
    #[inline]
    pub(crate) fn apply(&self, fighters: [&mut Numbers; 2], happenings: &mut Vec<Happening>) {
        for edit in &self.numbers {
            edit.apply(fighters[edit.owner as usize]);
        }
        self.happen(fighters, happenings);
    }

    #[inline]
    pub(super) fn value(&self, start: &State, owner: Role, state: usize) -> i32 {
        let value = start[owner as usize][state];
        if state == CONDITIONS {
            let own = self.happenings.iter().filter(|happening| happening.owner() == owner);
            return own.fold(value, |conditions, happening| happening.leaves(conditions).unwrap_or(conditions));
        }
        self.numbers.iter().find(|edit| edit.is_for(owner, state)).map_or(value, |edit| edit.of(value))
    }

    /// Sets the value to `amount`, or if `adds` adds that, and holds it to its range.
    pub(super) fn change(&mut self, (owner, state): (Role, usize), adds: bool, amount: i64, range: (i32, i32)) {
        if adds && amount == 0 {
            return;
        }
        match self.numbers.iter_mut().find(|edit| edit.is_for(owner, state)) {
            Some(edit) => *edit = edit.then(adds, amount, range),
            None => self.numbers.push(NumberEdit::none(owner, state, range).then(adds, amount, range)),
        }
    }

    /// If all that they do is to take conditions from the defender, those conditions.
    pub(crate) fn only_takes(&self) -> Option<i32> {
        let taken = |bits: i32, happening: &Happening| match happening {
            Happening::Loses { owner: Role::Defender, condition } => Some(bits | 1 << condition),
            _ => None,
        };
        self.happenings.iter().try_fold(0, taken).filter(|_| self.numbers.is_empty())
    }

    /// Takes out an edit, and says whether it had that one.
    pub(super) fn remove(&mut self, edit: NumberEdit) -> bool {
        let place = self.numbers.iter().position(|own| *own == edit);
        place.map(|place| self.numbers.remove(place)).is_some()
    }

    pub(super) fn add(&mut self, happening: Happening) {
        self.happenings.push(happening);
    }

    /// As `clone_from`, which a derived `Clone` would answer with new allocations.
    pub(super) fn copy(&mut self, other: &StateEdits) {
        self.numbers.clone_from(&other.numbers);
        self.happenings.clone_from(&other.happenings);
    }
}
