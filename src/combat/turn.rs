//! The order of events in a turn.
//!
//! Everyone's turn comes once a round, even if they are down:
//!
//! 1. The conditions that they gave for rounds count down, and their uses per turn come back.
//! 2. If they are down, the rules for the dying run. If they are still down, it goes on to 5.
//! 3. The system starts their turn, and then each of their conditions does.
//! 4. Unless they have fallen or lost the turn, they make moves until they fall, pass or have spent their attacks.
//! 5. The system ends the turn of one who stands, and their conditions' turns count down.
//!
//! Nothing starts once the fight is decided.

use serde::{Deserialize, Serialize};

use super::Who;
use crate::rules::Stop;
use crate::rules::moves::Takes;

/// How far a turn has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Turn {
    pub attacks_made: u8,
    /// They have made a move at enemies, other than with an item.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_attacked: bool,
    /// A bit for each free move that has been made.
    #[serde(skip_serializing_if = "is_zero")]
    pub free_moves: u64,
}

/// A turn that has come to its fourth step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Acting {
    pub who: Who,
    pub turn: Turn,
}

/// What a move is to the turn in which it is made.
#[derive(Clone, Copy)]
pub(crate) struct Spending {
    pub(super) takes: Takes,
    pub(super) is_an_attack: bool,
    pub(super) free_bit: u64,
}

impl Spending {
    pub(super) const A_PASS: Spending = Spending { takes: Takes::All, is_an_attack: false, free_bit: 0 };
    pub(crate) const ONE_ATTACK: Spending = Spending { takes: Takes::ONE, is_an_attack: true, free_bit: 0 };
}

/// The fighter whose turn it is, with the fight around them.
pub(crate) trait TurnTaker {
    fn stands(&self) -> bool;
    fn attacks_per_turn(&mut self) -> u8;
    fn is_over(&self) -> bool;
    /// Runs the system's start of a turn, and says whether it lets them act.
    fn start_turn(&mut self) -> Result<bool, Stop>;
    /// Runs the system's rule for a turn without an attack.
    fn idle(&mut self);

    /// Whether they are known to have nothing in the first three steps, and then either an attack to make or nothing in the
    /// fifth. Most turns are such, and asking this is quicker than asking each step.
    fn has_a_quiet_start(&self) -> bool {
        false
    }

    /// Counts down the conditions that they gave for rounds, and refills their uses per turn.
    fn come_round(&mut self) {}

    fn lie_dying(&mut self) {}

    /// Runs their conditions, and says whether they may then act.
    fn start_conditions(&mut self) -> bool {
        true
    }

    fn end_turn(&mut self) {}

    fn count_turns_down(&mut self) {}
}

fn is_zero(bits: &u64) -> bool {
    *bits == 0
}

impl Turn {
    /// Steps 1 to 3, and then 5 if they cannot act. Says whether they can.
    #[inline(always)]
    pub(crate) fn begin(taker: &mut impl TurnTaker) -> Result<bool, Stop> {
        if taker.has_a_quiet_start() {
            return Ok(taker.stands());
        }
        taker.come_round();
        if !taker.stands() {
            taker.lie_dying();
        }
        if taker.stands() && !taker.is_over() {
            let acts = taker.start_turn()? & taker.start_conditions();
            if acts && taker.stands() && taker.attacks_per_turn() > 0 {
                return Ok(true);
            }
        }
        Turn::default().end(taker);
        Ok(false)
    }

    /// Spends what a move takes, and says whether any of the turn is left. If not, it ends.
    #[inline(always)]
    pub(crate) fn spend(&mut self, made: Spending, taker: &mut impl TurnTaker) -> bool {
        self.has_attacked |= made.is_an_attack;
        match made.takes {
            Takes::FREE => self.free_moves |= made.free_bit,
            Takes::Attacks(count) => self.attacks_made = self.attacks_made.saturating_add(count),
            Takes::All => {}
        }
        self.go_on(made.takes != Takes::All, taker)
    }

    /// Says whether it goes on, where its taker would have it. If not, it ends.
    #[inline(always)]
    pub(super) fn go_on(self, is_wanted: bool, taker: &mut impl TurnTaker) -> bool {
        let goes_on = is_wanted && self.attacks_made < taker.attacks_per_turn() && taker.stands() && !taker.is_over();
        if !goes_on {
            self.end(taker);
        }
        goes_on
    }

    /// Step 5.
    #[inline(always)]
    pub(super) fn end(self, taker: &mut impl TurnTaker) {
        if taker.is_over() {
            return;
        }
        if taker.stands() {
            if !self.has_attacked {
                taker.idle();
            }
            taker.end_turn();
        }
        taker.count_turns_down();
    }

    pub(crate) fn is_untouched(&self) -> bool {
        *self == Turn::default()
    }

    #[inline(always)]
    pub(super) fn has_room_for(self, made: &Spending, attacks_per_turn: u8) -> bool {
        match made.takes {
            Takes::FREE => self.free_moves & made.free_bit == 0,
            Takes::Attacks(count) => count <= attacks_per_turn.saturating_sub(self.attacks_made),
            Takes::All => self.attacks_made == 0,
        }
    }
}
