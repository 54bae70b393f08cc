//! The order of events in a turn.
//!
//! Everyone's turn comes once a round, even if they are down:
//!
//! 1. The conditions that they gave for rounds count down.
//! 2. If they are down, it goes on to 5.
//! 3. The system starts their turn, and then each of their conditions does.
//! 4. Unless they have fallen or lost the turn, they make moves until they fall, pass or have spent their attacks.
//! 5. The system ends the turn of one who stands, and their conditions' turns count down.
//!
//! Nothing starts once the fight is decided.

use serde::{Deserialize, Serialize};

use super::moves::Takes;
use super::{Move, Who};
use crate::rules::Stop;

/// How far a turn has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Turn {
    pub attacks_made: u8,
    /// A bit for each free move that has been made, by its place.
    #[serde(skip_serializing_if = "is_zero")]
    pub free_moves: u64,
}

/// A turn that has come to its fourth step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Acting {
    pub who: Who,
    pub turn: Turn,
}

/// The fighter whose turn it is, with the fight around them.
pub(crate) trait Taker {
    fn stands(&self) -> bool;
    fn attacks_per_turn(&self) -> u8;
    fn is_over(&self) -> bool;
    /// Runs the system's start of a turn, and says whether it lets them act.
    fn start_turn(&mut self) -> Result<bool, Stop>;
    /// Runs the system's rule for a turn without an attack.
    fn idle(&mut self);

    /// Counts down the conditions that they gave for rounds.
    fn count_rounds_down(&mut self) {}

    /// Runs their conditions, and says whether they may then act.
    fn start_conditions(&mut self) -> Result<bool, Stop> {
        Ok(true)
    }

    fn count_turns_down(&mut self) {}
}

fn is_zero(bits: &u64) -> bool {
    *bits == 0
}

impl Turn {
    /// Steps 1 to 3, and then 5 if they cannot act. Says whether they can.
    #[inline(always)]
    pub(crate) fn begin(taker: &mut impl Taker) -> Result<bool, Stop> {
        taker.count_rounds_down();
        if taker.stands() {
            let acts = taker.start_turn()?;
            if taker.stands() && taker.start_conditions()? && acts && taker.attacks_per_turn() > 0 {
                return Ok(true);
            }
        }
        Turn::default().end(taker);
        Ok(false)
    }

    /// Spends what the move at a `place` takes, and says whether any of the turn is left. If not, it ends.
    #[inline(always)]
    pub(crate) fn spend(&mut self, takes: Takes, place: Option<usize>, taker: &mut impl Taker) -> bool {
        match takes {
            Takes::Nothing => self.free_moves |= place.map_or(0, |place| 1 << place),
            Takes::OneAttack => self.attacks_made = self.attacks_made.saturating_add(1),
            Takes::All => {}
        }
        let goes_on =
            takes != Takes::All && self.attacks_made < taker.attacks_per_turn() && taker.stands() && !taker.is_over();
        if !goes_on {
            self.end(taker);
        }
        goes_on
    }

    /// Step 5.
    #[inline(always)]
    pub(super) fn end(self, taker: &mut impl Taker) {
        if taker.is_over() {
            return;
        }
        if self.attacks_made == 0 && taker.stands() {
            taker.idle();
        }
        taker.count_turns_down();
    }

    pub(crate) fn is_untouched(&self) -> bool {
        *self == Turn::default()
    }

    pub(super) fn has_room_for(self, made: &Move) -> bool {
        match made.takes {
            Takes::Nothing => self.free_moves >> made.place & 1 == 0,
            Takes::OneAttack => true,
            Takes::All => self.attacks_made == 0,
        }
    }
}
