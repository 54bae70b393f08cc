//! Whose turn it is in a `Combat`, and what each step of a turn does there.

use super::moves::Takes;
use super::order::turn_order;
use super::{Acting, Combat, Event, Move, Rank, Referee, Start, Taker, Turn, Who};
use crate::rules::{Initiative, Stop};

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
    pub(crate) fn play_out(&mut self, referee: &mut (impl Referee + ?Sized)) -> Result<(), Stop> {
        let mut held = self.position.acting.take();
        while !self.position.is_over {
            let begun = if held.is_some() { held.take() } else { self.begin_the_next(referee)? };
            let Some(mut acting) = begun else { continue };
            while self.move_automatically(&mut acting, referee)? {}
        }
        Ok(())
    }

    /// Plays one automatic move, or else begins the next turn or round.
    pub(crate) fn step(&mut self, referee: &mut (impl Referee + ?Sized)) -> Result<(), Stop> {
        self.position.acting = match self.position.acting.take() {
            Some(mut acting) => self.move_automatically(&mut acting, referee)?.then_some(acting),
            None => self.begin_the_next(referee)?,
        };
        Ok(())
    }

    /// Plays on until someone can act, or it is over.
    pub(crate) fn come_to_a_move(&mut self, referee: &mut dyn Referee) -> Result<(), Stop> {
        if let Some(fallen) = self.position.acting.filter(|acting| !self.position.fighters[acting.who].stands()) {
            self.close_turn(fallen, referee);
        }
        while self.position.acting.is_none() && !self.position.is_over {
            self.position.acting = self.begin_the_next(referee)?;
        }
        Ok(())
    }

    /// Whether nobody has a condition or a standing order.
    pub(crate) fn is_plain(&self) -> bool {
        self.position.order.iter().all(|who| {
            let fighter = &self.position.fighters[*who];
            !fighter.has_conditions && !fighter.has_orders
        })
    }

    pub(crate) fn is_between_rounds(&self) -> bool {
        let position = &self.position;
        position.acting.is_none()
            && position.order.iter().all(|who| position.fighters[*who].last_turn >= position.round)
    }

    /// Begins the turn of the first in the order who has not had this round's, or failing that, the next round.
    #[inline(always)]
    fn begin_the_next(&mut self, referee: &mut (impl Referee + ?Sized)) -> Result<Option<Acting>, Stop> {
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

    /// Begins their turn, or goes on with one that they delayed.
    #[inline(always)]
    fn begin_turn(&mut self, who: Who, referee: &mut (impl Referee + ?Sized)) -> Result<Option<Acting>, Stop> {
        referee.hear(self, who, Event::TurnComes);
        let fighter = &mut self.position.fighters[who];
        if let Some(turn) = fighter.delayed {
            fighter.delayed = None;
            let mut acting = Acting { who, turn };
            return Ok(self.after_a_move(&mut acting, Takes::Nothing, None, referee).then_some(acting));
        }
        let acts = Turn::begin(&mut InTurn { combat: self, who, referee })?;
        Ok(acts.then_some(Acting { who, turn: Turn::default() }))
    }

    /// Has this fighter make a move that someone chose for them, on their turn or out of it. Says whether the rules
    /// allowed it.
    pub(crate) fn make_move(
        &mut self,
        user: Who,
        made: &Move,
        targets: &[Who],
        referee: &mut dyn Referee,
    ) -> Result<bool, Stop> {
        let own_turn = self.position.acting.take_if(|acting| acting.who == user);
        let is_made = self.make(user, made, targets, own_turn.is_some(), referee)?;
        if let Some(mut acting) = own_turn {
            let goes_on = !is_made || self.after_a_move(&mut acting, made.takes, Some(made.place), referee);
            self.position.acting = goes_on.then_some(acting);
        }
        Ok(is_made)
    }

    /// Spends what a move takes of the turn, and says whether any of it is left.
    #[inline(always)]
    pub(super) fn after_a_move(
        &mut self,
        acting: &mut Acting,
        takes: Takes,
        place: Option<usize>,
        referee: &mut (impl Referee + ?Sized),
    ) -> bool {
        acting.turn.spend(takes, place, &mut InTurn { combat: self, who: acting.who, referee })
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
        acting.turn.end(&mut InTurn { combat: self, who: acting.who, referee });
    }
}

/// One of a `Combat`'s fighters, as they take a turn.
struct InTurn<'a, R: ?Sized> {
    combat: &'a mut Combat,
    who: Who,
    referee: &'a mut R,
}

impl<R: Referee + ?Sized> Taker for InTurn<'_, R> {
    #[inline(always)]
    fn stands(&self) -> bool {
        self.combat.position.fighters[self.who].stands()
    }

    #[inline(always)]
    fn attacks_per_turn(&self) -> u8 {
        self.combat.position.fighters[self.who].attacks_per_turn
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.combat.position.is_over
    }

    #[inline(always)]
    fn start_turn(&mut self) -> Result<bool, Stop> {
        let (Combat { roster, position, .. }, who) = (&mut *self.combat, self.who);
        let started = self.referee.start_turn(roster, who, &mut position.fighters[who]);
        let acts = started.or_else(|stop| self.referee.excuse(who, stop).map(|()| true))?;
        position.check_on(who);
        Ok(acts)
    }

    #[inline(always)]
    fn idle(&mut self) {
        self.referee.idle(&self.combat.roster, &mut self.combat.position.fighters[self.who].vitals);
    }

    #[inline(always)]
    fn count_rounds_down(&mut self) {
        if self.combat.roster.counts_rounds {
            self.combat.count_rounds_down(self.who, self.referee.as_dyn());
        }
    }

    #[inline(always)]
    fn start_conditions(&mut self) -> Result<bool, Stop> {
        let has_conditions = self.combat.position.fighters[self.who].has_conditions;
        Ok(!has_conditions || self.combat.start_conditions(self.who, 0, self.referee.as_dyn())?)
    }

    #[inline(always)]
    fn count_turns_down(&mut self) {
        let fighter = &self.combat.position.fighters[self.who];
        if fighter.has_conditions && fighter.is_present {
            self.combat.count_down(self.who, None, self.referee.as_dyn());
        }
    }
}
