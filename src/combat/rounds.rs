//! Whose turn it is in a `Combat`, and what each step of a turn does there.

use super::order::turn_order;
use super::{Acting, ChosenMove, Combat, Event, Footing, Rank, Referee, Spending, Start, Turn, TurnTaker, Who};
use crate::rulebook::Solo;
use crate::rules::moves::Refill;
use crate::rules::{Fraction, Initiative, Stop};

impl Combat {
    /// What decides a fighter's place in the order.
    pub(crate) fn rank(&self, who: Who) -> Rank {
        let fighter = &self.position.fighters[who];
        let first_strike = fighter.stands() && self.roster.character(fighter.kind).strikes_first;
        Rank { side: fighter.side, first_strike, initiative: fighter.initiative }
    }

    pub(crate) fn roll_initiative(&mut self, who: Who, referee: &mut dyn Referee) -> Result<Initiative, Stop> {
        let initiative = self.run_section(who, Solo::Order, referee).unwrap_or_default();
        self.position.fighters[who].initiative = initiative;
        self.unless_stopped(initiative)
    }

    /// Settles the order of turns, which until now is the order in which the fighters were listed.
    pub(crate) fn line_up(&mut self, start: Start, referee: &mut dyn Referee) -> Result<(), Stop> {
        let about = self.roster.system.about();
        if start == Start::Initiative || (about.game.has_order && !about.has_initiative) {
            (0..self.listed.len()).try_for_each(|nth| self.roll_initiative(self.listed[nth], referee).map(drop))?;
        }
        let listed = std::mem::take(&mut self.position.order);
        let ranks: Vec<Rank> = listed.iter().map(|who| self.rank(*who)).collect();
        self.position.order = turn_order(start, &ranks, &mut |toss| referee.toss(toss));
        self.position.order.iter_mut().for_each(|place| *place = listed[*place]);
        self.position.list_the_standing();
        Ok(())
    }

    /// Plays on, with nobody to choose, until it is over.
    #[inline(never)]
    pub(crate) fn play_out(&mut self, referee: &mut dyn Referee) -> Result<(), Stop> {
        self.play_out_inline(referee)
    }

    /// As `play_out`, compiled into its caller, who knows the referee and so has that one's rules compiled in too.
    ///
    /// Most of a turn is compiled into this loop. What the tracker shares would otherwise be in another WebAssembly file than
    /// the worker's, and a call between two files is slow.
    #[inline(always)]
    pub(crate) fn play_out_inline(&mut self, referee: &mut dyn Referee) -> Result<(), Stop> {
        if self.position.acting.is_some() && !self.position.is_over {
            self.finish_the_turn(referee)?;
        }
        while !self.position.is_over {
            let Some(Acting { who, mut turn }) = self.begin_the_next(referee)? else { continue };
            while self.move_automatically(who, &mut turn, referee) {}
        }
        self.unless_stopped(())
    }

    #[inline(never)]
    fn finish_the_turn(&mut self, referee: &mut dyn Referee) -> Result<(), Stop> {
        while self.position.acting.is_some() {
            self.step(referee)?;
        }
        Ok(())
    }

    /// Chooses a move and makes it, or passes, and says whether the turn goes on.
    #[inline(always)]
    fn move_automatically(&mut self, who: Who, turn: &mut Turn, referee: &mut dyn Referee) -> bool {
        let spending = match self.choose_a_move(who, *turn, referee) {
            Some(made) if self.make(who, &made, Some(who), referee) => made.spending,
            _ => Spending::A_PASS,
        };
        turn.spend(spending, &mut CombatFighter { combat: self, who, referee })
    }

    /// Plays one automatic move, or else begins the next turn or round.
    #[inline(never)]
    pub(crate) fn step(&mut self, referee: &mut dyn Referee) -> Result<(), Stop> {
        self.position.acting = match self.position.acting.take() {
            Some(Acting { who, mut turn }) => {
                self.move_automatically(who, &mut turn, referee).then_some(Acting { who, turn })
            }
            None => self.begin_the_next(referee)?,
        };
        self.unless_stopped(())
    }

    /// Whether nobody has a condition, and everyone has one steady move that needs nothing of the fight around it.
    pub(crate) fn is_plain(&self) -> bool {
        self.roster.is_plain && self.position.order.iter().all(|who| !self.position.fighters[*who].has_conditions)
    }

    pub(crate) fn is_between_rounds(&self) -> bool {
        let position = &self.position;
        position.acting.is_none()
            && position.order.iter().all(|who| position.fighters[*who].last_turn >= position.round)
    }

    /// Begins the turn of the first in the order who has not had this round's, or failing that, the next round.
    #[inline(always)]
    fn begin_the_next(&mut self, referee: &mut dyn Referee) -> Result<Option<Acting>, Stop> {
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
            self.begin_round(referee);
        } else {
            position.is_over = true;
        }
        Ok(None)
    }

    #[inline(never)]
    fn begin_round(&mut self, referee: &mut dyn Referee) {
        (self.position.round, self.position.next) = (self.position.round + 1, 0);
        self.show_the_round();
        self.tell(referee, 0, Event::RoundBegins);
        let game = &self.roster.game;
        let has_round = game.has_round;
        let sorts = game.sorts_each_round;
        if game.has_defeat && game.reads_the_round {
            (0..self.listed.len()).for_each(|nth| self.check_on(self.listed[nth]));
        }
        if has_round {
            self.run_the_round(sorts, referee);
        }
        if sorts {
            self.position.sort_by_initiative(&self.listed);
        }
    }

    /// Begins their turn, or goes on with one that they delayed.
    #[inline(always)]
    fn begin_turn(&mut self, who: Who, referee: &mut dyn Referee) -> Result<Option<Acting>, Stop> {
        self.tell(referee, who, Event::TurnComes);
        let fighter = &mut self.position.fighters[who];
        if let Some(turn) = fighter.delayed {
            fighter.delayed = None;
            return Ok(turn
                .go_on(true, &mut CombatFighter { combat: self, who, referee })
                .then_some(Acting { who, turn }));
        }
        let acts = Turn::begin(&mut CombatFighter { combat: self, who, referee })?;
        Ok(acts.then_some(Acting { who, turn: Turn::default() }))
    }

    /// Makes a move that someone has chosen, on its user's turn or out of it. `hindrance` says whether it should be made.
    /// It says no if the referee has halted it, and the fight is then of no more use.
    pub(crate) fn make_move(
        &mut self,
        choice: ChosenMove,
        targets: &[Who],
        referee: &mut dyn Referee,
    ) -> Result<bool, Stop> {
        let own_turn = self.position.acting.take_if(|acting| acting.who == choice.user);
        let made = self.ready(choice);
        self.targets.set(targets);
        let is_made = self.make(choice.user, &made, own_turn.map(|acting| acting.who), referee);
        if let Some(mut acting) = own_turn {
            let goes_on = !is_made
                || acting.turn.spend(made.spending, &mut CombatFighter { combat: self, who: acting.who, referee });
            self.position.acting = goes_on.then_some(acting);
        }
        self.unless_stopped(is_made)
    }

    /// Ends the turn of whoever has it, whatever is left of it.
    pub(crate) fn pass(&mut self, referee: &mut dyn Referee) -> Result<(), Stop> {
        if let Some(acting) = self.position.acting {
            self.close_turn(acting, referee);
        }
        self.unless_stopped(())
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
        acting.turn.end(&mut CombatFighter { combat: self, who: acting.who, referee });
    }
}

/// One of a `Combat`'s fighters, as they take a turn.
struct CombatFighter<'a> {
    combat: &'a mut Combat,
    who: Who,
    referee: &'a mut dyn Referee,
}

impl CombatFighter<'_> {
    /// Says whether it lets them act.
    #[inline(always)]
    fn run(&mut self, section: Solo, is_written: bool) -> bool {
        !is_written || self.combat.run_section(self.who, section, self.referee).is_none_or(Fraction::is_yes)
    }
}

impl TurnTaker for CombatFighter<'_> {
    #[inline(always)]
    fn stands(&self) -> bool {
        self.combat.position.fighters[self.who].stands()
    }

    #[inline(always)]
    fn attacks_per_turn(&mut self) -> u8 {
        self.combat.position.fighters[self.who].attacks_per_turn
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.combat.position.is_over
    }

    #[inline(always)]
    fn has_a_quiet_start(&self) -> bool {
        let roster = &self.combat.roster;
        let fighter = &self.combat.position.fighters[self.who];
        let has_rules = if fighter.stands() {
            roster.has_a_base | roster.game.has_turn | (fighter.attacks_per_turn == 0)
        } else {
            roster.game.has_dying
        };
        !(has_rules | fighter.has_conditions | fighter.refills_each_turn | roster.counts_rounds)
    }

    #[inline(always)]
    fn come_round(&mut self) {
        let combat = &mut *self.combat;
        let who = self.who;
        if combat.roster.counts_rounds {
            combat.count_rounds_down(who, self.referee);
        }
        if combat.position.fighters[who].refills_each_turn {
            combat.refill_uses(who, Refill::Turn);
        }
    }

    #[inline(always)]
    fn lie_dying(&mut self) {
        let fighter = &self.combat.position.fighters[self.who];
        self.run(
            Solo::Dying,
            self.combat.roster.game.has_dying && fighter.footing == Footing::Down && fighter.is_present,
        );
    }

    #[inline(always)]
    fn start_turn(&mut self) -> Result<bool, Stop> {
        let Combat { roster, position, .. } = &mut *self.combat;
        let who = self.who;
        let mut acts = true;
        if roster.has_a_base {
            acts = self.referee.start_turn(roster, who, &mut position.fighters[who])?;
            self.combat.check_on(who);
        }
        Ok(self.run(Solo::Turn, self.combat.roster.game.has_turn) && acts)
    }

    #[inline(always)]
    fn start_conditions(&mut self) -> bool {
        !self.combat.position.fighters[self.who].has_conditions || self.combat.start_conditions(self.who, self.referee)
    }

    #[inline(always)]
    fn idle(&mut self) {
        self.referee.idle(&self.combat.roster, &mut self.combat.position.fighters[self.who].vitals);
    }

    #[inline(always)]
    fn end_turn(&mut self) {
        self.run(Solo::TurnEnd, self.combat.roster.game.has_turn_end);
    }

    #[inline(always)]
    fn count_turns_down(&mut self) {
        let fighter = &self.combat.position.fighters[self.who];
        if fighter.has_conditions && fighter.is_present {
            self.combat.count_down(self.who, None, self.referee);
        }
    }
}
