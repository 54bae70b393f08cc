//! How a fighter whom nobody plays chooses each move.

use std::slice::IterMut;

use super::making::ReadyMove;
use super::plans::{MovePlan, PlannedMove};
use super::{Acting, ChosenMove, Combat, FighterList, Manner, Move, MoveRule, Referee, Turn, Who};
use crate::rulebook::HP;
use crate::rules::Stop;
use crate::rules::aids::Trigger;
use crate::rules::moves::{Takes, Targets};

impl Combat {
    /// What automatic play would do. With no move they pass. Its targets are `chosen_targets`.
    pub(crate) fn choose(&mut self, acting: Acting, referee: &mut dyn Referee) -> Result<Option<ChosenMove>, Stop> {
        let choice = self.choose_a_move(acting.who, acting.turn, referee).map(|made| made.by(acting.who));
        self.unless_stopped(choice)
    }

    pub(crate) fn chosen_targets(&self) -> &[Who] {
        &self.targets
    }

    /// A move whose standing order holds, or else an attack, or else either with a plain action.
    #[inline(always)]
    pub(super) fn choose_a_move(&mut self, who: Who, turn: Turn, referee: &mut dyn Referee) -> Option<ReadyMove> {
        let acting = &Acting { who, turn };
        let manner = self.manner_of(who);
        self.choose_in_manner(acting, manner, referee).or_else(
            #[inline(always)]
            || self.fall_back(*acting, manner, referee),
        )
    }

    #[inline(never)]
    fn fall_back(&mut self, acting: Acting, tried: Manner, referee: &mut dyn Referee) -> Option<ReadyMove> {
        let character = self.roster.character(self.position.fighters[acting.who].kind);
        character.has_a_fallback[tried as usize].then(|| self.choose_in_manner(&acting, Manner::Plain, referee))?
    }

    #[inline(always)]
    fn choose_in_manner(&mut self, acting: &Acting, manner: Manner, referee: &mut dyn Referee) -> Option<ReadyMove> {
        let made = self.with_plan(
            acting.who,
            manner,
            #[inline(always)]
            |combat, MovePlan { ordered, attacks, .. }| match combat.follow_orders(acting, ordered, referee) {
                None => combat.pick_an_attack(acting, attacks, referee),
                made => made,
            },
        );
        self.put_down(acting.who);
        made
    }

    /// Whether a move whose `use_guard` holds can be made now, on someone.
    #[inline(always)]
    fn is_open(&mut self, acting: &Acting, planned: &mut PlannedMove) -> bool {
        planned.needs_only_its_guard || self.is_open_at_length(*acting, planned)
    }

    #[inline(never)]
    fn is_open_at_length(&mut self, acting: Acting, planned: &mut PlannedMove) -> bool {
        let spending = &planned.ready.spending;
        // Whoever still has the turn has an attack left.
        (spending.takes == Takes::ONE
            || acting.turn.has_room_for(spending, self.position.fighters[acting.who].attacks_per_turn))
            && self.can_begin(acting.who, planned)
    }

    /// The next of some moves that can be made now, on someone, and whose `order_guard` holds if they `have_orders`.
    #[inline(always)]
    pub(super) fn next_open<'a>(
        &mut self,
        acting: &Acting,
        moves: &mut IterMut<'a, PlannedMove>,
        have_orders: bool,
    ) -> Option<&'a mut PlannedMove> {
        loop {
            let numbers = &self.position.fighters[acting.who].vitals.numbers;
            let planned = moves.find(
                #[inline(always)]
                |planned| {
                    planned.use_guard.holds_of(numbers) && (!have_orders || planned.order_guard.holds_of(numbers))
                },
            )?;
            if self.is_open(acting, planned) {
                return Some(planned);
            }
        }
    }

    /// Gives the first whose standing order holds.
    #[inline(always)]
    fn follow_orders(
        &mut self,
        acting: &Acting,
        ordered: &mut [PlannedMove],
        referee: &mut dyn Referee,
    ) -> Option<ReadyMove> {
        let user = acting.who;
        let ordered = &mut ordered.iter_mut();
        loop {
            let planned = self.next_open(acting, ordered, true)?;
            if (!planned.has_one_order || self.order_holds(user, planned, user))
                && self.aim_by_its_order(user, planned, referee)
            {
                return Some(planned.ready);
            }
        }
    }

    /// Gives a move its targets, if its standing order holds for any of its candidates.
    #[inline(never)]
    fn aim_by_its_order(&mut self, user: Who, planned: &mut PlannedMove, referee: &mut dyn Referee) -> bool {
        let ours = self.position.fighters[user].side;
        // Looking for the fallen is slow, and mostly there are none.
        if planned.made.targets == Targets::Fallen && self.position.standing[ours].len() == self.sides[ours] {
            return false;
        }
        self.list_candidates(user, planned);
        if self.candidates.is_empty() {
            return false;
        }
        let mut pool = HP;
        self.targets.clear();
        match planned.made.rule {
            MoveRule::Effect(effect, trigger) if trigger != Trigger::Formula => {
                self.aim_at_those_in_need(user, &planned.made, effect, trigger);
                self.candidates.set(&self.targets);
                pool = effect.pool();
            }
            _ if planned.has_one_order => self.targets.set(&self.candidates),
            _ => {
                for nth in 0..self.candidates.len() {
                    let candidate = self.candidates[nth];
                    let is_met = self.order_holds(user, planned, candidate);
                    self.targets.push_if(candidate, is_met);
                }
            }
        }
        let aim = if planned.made.targets.is_hostile() {
            self.position.aim(user, &self.targets, self.targeting, |sides| referee.roll(sides))
        } else {
            self.neediest(&self.targets, pool)
        };
        aim.map(|aim| self.take_from(aim, &planned.made)).is_some()
    }

    /// Those whom a move with these targets is meant for, in the order of turns, whether or not its rule allows it.
    pub(crate) fn meant_for(&self, user: Who, targets: Targets) -> Vec<Who> {
        let mut meant = FighterList::default();
        self.position.list_those_meant(user, targets, &mut meant);
        meant.to_vec()
    }

    /// Lists those whom a move can take, in the order of turns.
    #[inline(always)]
    pub(super) fn list_candidates(&mut self, user: Who, planned: &mut PlannedMove) {
        self.position.list_those_meant(user, planned.made.targets, &mut self.candidates);
        if self.roster.can_refuse && matches!(planned.made.rule, MoveRule::Written) {
            self.keep_those_allowed(user, planned);
        }
    }

    /// It uses the list of targets, which is made afresh afterwards.
    #[inline(never)]
    fn keep_those_allowed(&mut self, user: Who, planned: &mut PlannedMove) {
        self.targets.clear();
        for nth in 0..self.candidates.len() {
            let candidate = self.candidates[nth];
            let is_allowed = self.is_allowed(user, planned, candidate);
            self.targets.push_if(candidate, is_allowed);
        }
        self.candidates.set(&self.targets);
    }

    /// The aim, and then the other candidates from there on down the order and round again.
    #[inline(always)]
    pub(super) fn take_from(&mut self, aim: Who, made: &Move) {
        if made.up_to == 1 {
            return self.aim_at(aim);
        }
        self.targets.clear();
        let (above, from) = self.candidates.split_at(self.candidates.iter().position(|who| *who == aim).unwrap_or(0));
        for &target in from.iter().chain(above).take(made.up_to) {
            self.targets.push(target);
        }
    }

    /// The first of those with the least share of a pool left.
    #[inline(always)]
    fn neediest(&self, fighters: &[Who], place: usize) -> Option<Who> {
        let (&(mut neediest), others) = fighters.split_first()?;
        for &other in others {
            let (ours, our_most) = self.pool(other, place);
            let (theirs, their_most) = self.pool(neediest, place);
            if ours * their_most < theirs * our_most {
                neediest = other;
            }
        }
        Some(neediest)
    }
}
