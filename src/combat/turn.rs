//! The order of events in a round and in a turn.
//!
//! Everyone's turn comes once a round, even if they are down:
//!
//! 1. The conditions that they gave for rounds count down.
//! 2. If they are down, it goes on to 5.
//! 3. The system starts their turn, and then each of their conditions does.
//! 4. Unless they have fallen or lost the turn, they make moves until they fall, pass or have spent their attacks.
//! 5. The turn ends, and their conditions' turns count down.
//!
//! Nothing starts once the fight is decided.

use serde::{Deserialize, Serialize};

use super::moves::Takes;
use super::order::turn_order;
use super::{Combat, Event, Move, Rank, Referee, Start, Who};
use crate::rules::{Initiative, Stop};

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

fn is_zero(bits: &u64) -> bool {
    *bits == 0
}

impl Turn {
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

impl Combat {
    /// What decides a fighter's place in the order.
    pub(crate) fn rank(&self, who: Who) -> Rank {
        let fighter = &self.position.fighters[who];
        let first_strike = fighter.stands() && self.roster.character(fighter.kind).strikes_first;
        Rank { side: fighter.side, first_strike, initiative: fighter.initiative }
    }

    pub(crate) fn roll_initiative(&mut self, who: Who, referee: &mut dyn Referee) -> Result<Initiative, Stop> {
        let fighter = &mut self.position.fighters[who];
        fighter.initiative = referee.initiative(&self.roster, who, fighter)?;
        Ok(fighter.initiative)
    }

    /// Settles the order of turns, which until now is the order in which the fighters were listed.
    pub(crate) fn line_up(&mut self, start: Start, referee: &mut dyn Referee) -> Result<(), Stop> {
        let listed = std::mem::take(&mut self.position.order);
        if start == Start::Initiative {
            listed.iter().try_for_each(|who| self.roll_initiative(*who, referee).map(drop))?;
        }
        let ranks: Vec<Rank> = listed.iter().map(|who| self.rank(*who)).collect();
        self.position.order = turn_order(start, &ranks, &mut |toss| referee.toss(toss));
        self.position.order.iter_mut().for_each(|place| *place = listed[*place]);
        self.position.list_the_standing();
        Ok(())
    }

    /// Plays on, with nobody to choose, until it is over.
    #[inline(always)]
    pub(crate) fn play_out(&mut self, referee: &mut impl Referee) -> Result<(), Stop> {
        let mut acting = self.position.acting.take();
        while !self.position.is_over {
            acting = self.next_step(acting, referee)?;
        }
        Ok(())
    }

    /// Plays one automatic move, or else begins the next turn or round.
    pub(crate) fn step(&mut self, referee: &mut impl Referee) -> Result<(), Stop> {
        let acting = self.position.acting.take();
        self.position.acting = self.next_step(acting, referee)?;
        Ok(())
    }

    /// Plays on until someone can act, or it is over.
    pub(crate) fn come_to_a_move(&mut self, referee: &mut impl Referee) -> Result<(), Stop> {
        if let Some(fallen) = self.position.acting.filter(|acting| !self.position.fighters[acting.who].stands()) {
            self.close_turn(fallen, referee);
        }
        while self.position.acting.is_none() && !self.position.is_over {
            self.position.acting = self.begin_the_next(referee)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn next_step(&mut self, acting: Option<Acting>, referee: &mut impl Referee) -> Result<Option<Acting>, Stop> {
        match acting {
            Some(acting) => self.move_automatically(acting, referee),
            None => self.begin_the_next(referee),
        }
    }

    pub(crate) fn is_between_rounds(&self) -> bool {
        let position = &self.position;
        position.acting.is_none()
            && position.order.iter().all(|who| position.fighters[*who].last_turn >= position.round)
    }

    /// Begins the turn of the first in the order who has not had this round's, or failing that, the next round.
    #[inline(always)]
    fn begin_the_next(&mut self, referee: &mut impl Referee) -> Result<Option<Acting>, Stop> {
        let position = &mut self.position;
        while let Some(&who) = position.order.get(position.next) {
            position.next += 1;
            let fighter = &mut position.fighters[who];
            if fighter.last_turn < position.round {
                fighter.last_turn = position.round;
                return self.begin_turn(who, referee);
            }
        }
        if position.round < self.last_round {
            (position.round, position.next) = (position.round + 1, 0);
        } else {
            position.is_over = true;
        }
        Ok(None)
    }

    /// Steps 1 to 3, and then 5 if they cannot act.
    #[inline(always)]
    fn begin_turn(&mut self, who: Who, referee: &mut impl Referee) -> Result<Option<Acting>, Stop> {
        referee.hear(self, who, Event::TurnComes);
        let fighter = &mut self.position.fighters[who];
        if let Some(turn) = fighter.delayed {
            fighter.delayed = None;
            return Ok(self.after_a_move(Acting { who, turn }, Takes::Nothing, None, referee));
        }
        if self.roster.counts_rounds {
            self.count_rounds_down(who, referee);
        }
        let acting = Acting { who, turn: Turn::default() };
        if self.position.fighters[who].stands() && self.start_turn(who, referee)? {
            return Ok(Some(acting));
        }
        self.end_turn(acting, referee);
        Ok(None)
    }

    /// Step 3. Says whether they may then act.
    #[inline(always)]
    fn start_turn(&mut self, who: Who, referee: &mut impl Referee) -> Result<bool, Stop> {
        let fighter = &mut self.position.fighters[who];
        let acts =
            referee.start_turn(&self.roster, who, fighter).or_else(|stop| referee.excuse(who, stop).map(|()| true))?;
        if !fighter.vitals.stands() {
            self.position.check_on(who);
            return Ok(false);
        }
        let acts = acts && fighter.attacks_per_turn > 0;
        Ok((!fighter.has_conditions || self.start_conditions(who, 0, referee)?) && acts)
    }

    /// Has this fighter make a move that someone chose for them, on their turn or out of it. Says whether the rules
    /// allowed it.
    pub(crate) fn make_move(
        &mut self,
        user: Who,
        made: &Move,
        targets: &[Who],
        referee: &mut impl Referee,
    ) -> Result<bool, Stop> {
        let own_turn = self.position.acting.take_if(|acting| acting.who == user);
        let is_made = self.make(user, made, targets, own_turn.is_some(), referee)?;
        if let Some(acting) = own_turn {
            self.position.acting =
                if is_made { self.after_a_move(acting, made.takes, Some(made.place), referee) } else { own_turn };
        }
        Ok(is_made)
    }

    /// Spends what a move takes of the turn, and gives the turn if any of it is left.
    #[inline(always)]
    pub(super) fn after_a_move(
        &mut self,
        mut acting: Acting,
        takes: Takes,
        place: Option<usize>,
        referee: &mut impl Referee,
    ) -> Option<Acting> {
        match takes {
            Takes::Nothing => acting.turn.free_moves |= place.map_or(0, |place| 1 << place),
            Takes::OneAttack => acting.turn.attacks_made = acting.turn.attacks_made.saturating_add(1),
            Takes::All => {}
        }
        let fighter = &self.position.fighters[acting.who];
        if takes != Takes::All
            && acting.turn.attacks_made < fighter.attacks_per_turn
            && fighter.stands()
            && !self.position.is_over
        {
            return Some(acting);
        }
        self.end_turn(acting, referee);
        None
    }

    /// Ends the turn of whoever has it, whatever is left of it.
    pub(crate) fn pass(&mut self, referee: &mut dyn Referee) {
        if let Some(acting) = self.position.acting {
            self.close_turn(acting, referee);
        }
    }

    /// Moves whoever has the turn below this fighter, who has yet to act. Their turn goes on from there.
    pub(crate) fn delay_until_after(&mut self, other: Who) {
        let position = &mut self.position;
        let Some(Acting { who, turn }) = position.acting.take() else { return };
        let fighter = &mut position.fighters[who];
        (fighter.delayed, fighter.last_turn) = (Some(turn), position.round.saturating_sub(1));
        position.order.retain(|listed| *listed != who);
        let below = position.order.iter().position(|listed| *listed == other).map_or(0, |place| place + 1);
        position.order.insert(below, who);
        position.list_the_standing();
    }

    /// A turn of theirs that has begun and not ended, while someone else is doing something.
    pub(super) fn open_turn(&self, who: Who) -> Option<Turn> {
        let held = self.position.acting.filter(|acting| acting.who == who);
        held.map(|acting| acting.turn).or(self.position.fighters[who].delayed)
    }

    /// Ends an `open_turn`.
    pub(super) fn close_turn(&mut self, acting: Acting, referee: &mut dyn Referee) {
        self.position.acting.take_if(|held| held.who == acting.who);
        let fighter = &mut self.position.fighters[acting.who];
        (fighter.delayed, fighter.last_turn) = (None, self.position.round);
        self.end_turn(acting, referee);
    }

    /// Step 5.
    #[inline(always)]
    fn end_turn(&mut self, Acting { who, turn }: Acting, referee: &mut (impl Referee + ?Sized)) {
        let fighter = &mut self.position.fighters[who];
        if self.position.is_over {
            return;
        }
        if turn.attacks_made == 0 {
            referee.idle(&self.roster, &mut fighter.vitals);
        }
        if fighter.has_conditions && fighter.is_present {
            self.count_down(who, None, referee);
        }
    }
}
