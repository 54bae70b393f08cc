//! Two fighters' pools and counters, and what an attack does to them.

use super::limits;
use crate::dice::Role;

/// HP's place in a fighter's state.
pub(crate) const HP: usize = 0;

/// Room for HP, two of a base's, and the rulebook's own. With a power of two, finding one needs no check.
pub(super) const STATE_LENGTH: usize = (3 + limits::STATE).next_power_of_two();

/// One fighter's, as `Rulebook::state` lists them.
pub(crate) type Numbers = [i32; STATE_LENGTH];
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
