//! Two fighters' pools and counters, and what an attack does to them.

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

/// The net effect of some changes. It does not depend on the state that they found, so one table of an attack's
/// outcomes serves every state that the attack does not read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Edits(Vec<Edit>);

/// Any number of additions and settings, each held to a range, come to one addition held to a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Edit {
    /// The owner's `Role`, as a number.
    owner: u8,
    state: u8,
    add: i32,
    least: i32,
    most: i32,
}

impl Edit {
    #[inline]
    fn of(self, value: i32) -> i32 {
        (value + self.add).max(self.least).min(self.most)
    }

    #[inline]
    fn is_for(self, owner: Role, state: usize) -> bool {
        (self.owner, self.state) == (owner as u8, state as u8)
    }
}

impl Edits {
    /// Makes those that are for this owner.
    #[inline(always)]
    pub(crate) fn apply_to(&self, owner: Role, numbers: &mut Numbers) {
        for edit in self.0.iter().filter(|edit| edit.owner == owner as u8) {
            let value = &mut numbers[usize::from(edit.state) % STATE_LENGTH];
            *value = edit.of(*value);
        }
    }

    #[inline]
    pub(super) fn value(&self, start: &State, owner: Role, state: usize) -> i32 {
        let value = start[owner as usize][state];
        self.0.iter().find(|edit| edit.is_for(owner, state)).map_or(value, |edit| edit.of(value))
    }

    /// Sets the value to `amount`, or if `adds` adds that, and holds it from 0 to `maximum`.
    pub(super) fn change(&mut self, (owner, state): (Role, usize), adds: bool, amount: i64, maximum: i32) {
        if adds && amount == 0 {
            return;
        }
        let place = self.0.iter().position(|edit| edit.is_for(owner, state)).unwrap_or_else(|| {
            self.0.push(Edit { owner: owner as u8, state: state as u8, add: 0, least: 0, most: maximum });
            self.0.len() - 1
        });
        let edit = &mut self.0[place];
        let moved =
            |value: i32| (if adds { i64::from(value) + amount } else { amount }).clamp(0, maximum.into()) as i32;
        let (least, most) = (moved(edit.least), moved(edit.most));
        let add = if least == most { 0 } else { edit.add + amount as i32 };
        *edit = Edit { add, least, most, ..*edit };
    }

    /// As `clone_from`, which a derived `Clone` would answer with a new allocation.
    pub(super) fn copy(&mut self, other: &Edits) {
        self.0.clone_from(&other.0);
    }
}
