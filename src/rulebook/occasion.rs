//! What a rule knows of the fight around its two fighters, and what it leaves for that fight to do.

use std::rc::Rc;

use super::handful::Thrown;
use super::happening::Happening;
use super::number::Number;
use super::setting::Setting;
use super::state::{CONDITIONS, Numbers};
use crate::dice::Role;

#[derive(Clone, Default)]
pub(crate) struct Occasion {
    /// Everyone in the fight, if the rules read that. Outside a fight it is empty, and there are only the two.
    pub crowd: Vec<CrowdMember>,
    /// The attacker's and the defender's places in the crowd. Those members are stale, as the rule has their state.
    pub places: [usize; 2],
    pub used: UseResults,
    /// In the order that they happened.
    pub happenings: Vec<Happening>,
}

#[derive(Clone)]
pub(crate) struct CrowdMember {
    pub stands: bool,
    pub numbers: Numbers,
    /// With the fighter in the attacker's place.
    pub setting: Rc<Setting>,
}

impl CrowdMember {
    /// Brings them up to date. In WebAssembly a long copy is a slow call into the browser, so the stretch
    /// that few rulebooks reach is left out where it can be.
    #[inline(always)]
    pub(crate) fn take_in(&mut self, stands: bool, numbers: &Numbers) {
        const FEW: usize = 8;
        self.stands = stands;
        if self.setting.state_length > FEW {
            self.numbers = *numbers;
        } else {
            self.numbers[..FEW].copy_from_slice(&numbers[..FEW]);
            self.numbers[CONDITIONS..].copy_from_slice(&numbers[CONDITIONS..]);
        }
    }
}

/// What `Use:` worked out, for the rule to read on each target. It has those of its lines that the rule reads.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct UseResults {
    pub(super) lines: Vec<Number>,
    /// Their dice, if `count` or `highest` reads any.
    pub(super) dice: Vec<Vec<Thrown>>,
}

/// The places in the crowd of those whose state a rule has in hand.
#[derive(Clone, Copy)]
pub(super) struct Parties {
    places: [usize; 2],
    /// There is a defender, who is not the attacker.
    pub are_two: bool,
}

impl Parties {
    #[inline]
    pub(super) fn new(crowd: &[CrowdMember], places: [usize; 2], has_defender: bool) -> Self {
        Parties { places, are_two: has_defender && (crowd.is_empty() || places[0] != places[1]) }
    }

    #[inline]
    pub(super) fn are_at(self, place: usize) -> bool {
        place == self.places[0] || (self.are_two && place == self.places[1])
    }
}

/// A section, or a formula, about one fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub(crate) enum Solo {
    Order,
    Round,
    Dying,
    Turn,
    /// The lines that a condition runs as its bearer's turn starts.
    Condition(u8),
    TurnEnd,
    /// Without `Dead`.
    Down,
    Dead,
    AttacksPerTurn,
}

/// A test that has come down to whether some bits of one number are in a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Guard {
    pub owner: Role,
    pub state: u8,
    pub mask: i32,
    pub low: i32,
    pub span: u32,
    /// What it gives where they are.
    pub when: bool,
}

impl Guard {
    pub(crate) const fn fixed(yes: bool) -> Self {
        Guard { owner: Role::Attacker, state: 0, mask: 0, low: 0, span: 0, when: yes }
    }

    /// Whether one of a fighter's numbers is from `low` to `high`.
    pub(crate) fn within(owner: Role, state: usize, low: i32, high: i32) -> Self {
        if high < low {
            return Guard::fixed(false);
        }
        Guard { owner, state: state as u8, mask: !0, low, span: high.wrapping_sub(low) as u32, when: true }
    }

    #[inline(always)]
    pub(crate) fn holds(&self, attacker: &Numbers, defender: &Numbers) -> bool {
        self.holds_of(if self.owner == Role::Attacker { attacker } else { defender })
    }

    /// As `holds`, given its owner's numbers.
    #[inline(always)]
    pub(crate) fn holds_of(&self, numbers: &Numbers) -> bool {
        self.admits(numbers[usize::from(self.state)])
    }

    #[inline(always)]
    pub(super) fn admits(&self, number: i32) -> bool {
        ((number & self.mask).wrapping_sub(self.low) as u32 <= self.span) == self.when
    }
}

/// A test that has come down to a few guards, joined in any way.
#[derive(Clone, Debug)]
pub(crate) struct Guards {
    /// Each gives yes where its bits are in its range.
    pub each: Vec<Guard>,
    /// A bit for each way that they can come out, of which the first guard's answer is the lowest digit.
    pub(super) answers: u16,
}

impl Guards {
    /// The test's answer, given each guard's.
    pub(crate) fn answer(&self, holds: impl Fn(&Guard) -> bool) -> bool {
        let way = self.each.iter().rev().fold(0, |way, guard| 2 * way + u32::from(holds(guard)));
        self.answers >> way & 1 == 1
    }
}
