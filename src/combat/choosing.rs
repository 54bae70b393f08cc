//! How a fighter whom nobody plays chooses each move.

use super::moves::ReadyMove;
use super::plans::{MovePlan, PlannedMove};
use super::{Acting, ChosenMove, Combat, Footing, Manner, Move, MoveRule, Referee, Turn, Who};
use crate::rulebook::HP;
use crate::rules::Stop;
use crate::rules::aids::Trigger;
use crate::rules::moves::{Takes, Targets};

/// The order of summing leaves equal worths a hair apart.
const A_TIE: f64 = 1e-9;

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
        let mut manner = self.manner_of(who);
        loop {
            let (made, has_a_fallback) = self.with_plan(
                who,
                manner,
                #[inline(always)]
                |combat, plan| match combat.follow_orders(acting, plan, referee) {
                    None => (combat.pick_an_attack(acting, plan, referee), plan.has_a_fallback),
                    made => (made, false),
                },
            );
            if made.is_some() || !has_a_fallback {
                self.put_down(who);
                return made;
            }
            manner = Manner::Plain;
        }
    }

    /// Whether a move can be made now, on someone.
    #[inline(always)]
    fn is_open(&mut self, acting: &Acting, play: &mut PlannedMove) -> bool {
        // Whoever still has the turn has an attack left.
        let spending = &play.readied.spending;
        (spending.takes == Takes::ONE
            || acting.turn.has_room_for(spending, self.position.fighters[acting.who].attacks_per_turn))
            && self.can_begin(acting.who, play)
    }

    #[inline(always)]
    fn follow_orders(&mut self, acting: &Acting, plan: &mut MovePlan, referee: &mut dyn Referee) -> Option<ReadyMove> {
        let user = acting.who;
        for play in &mut plan.ordered {
            if self.is_open(acting, play)
                && (!play.has_one_order || self.order_holds(user, play, user))
                && self.aim_by_its_order(user, play, referee)
            {
                return Some(play.readied);
            }
        }
        None
    }

    /// Gives a move its targets, if its standing order holds for any of its candidates.
    #[inline(always)]
    fn aim_by_its_order(&mut self, user: Who, play: &mut PlannedMove, referee: &mut dyn Referee) -> bool {
        self.targets.clear();
        let mut pool = HP;
        match play.made.rule {
            MoveRule::Effect(effect, trigger) if trigger != Trigger::Formula => {
                self.list_candidates(user, play);
                self.keep_those_in_need(user, &play.made, effect, trigger);
                self.targets.extend(&self.candidates);
                pool = effect.pool();
            }
            _ => {
                self.candidates.clear();
                self.for_each_candidate(
                    user,
                    play,
                    #[inline(always)]
                    |combat, play, candidate| {
                        if play.made.up_to > 1 {
                            combat.candidates.push(candidate);
                        }
                        if play.has_one_order || combat.order_holds(user, play, candidate) {
                            combat.targets.push(candidate);
                        }
                    },
                );
            }
        }
        let aim = match self.targets[..] {
            [] => None,
            _ if play.made.targets.is_hostile() => {
                self.position.aim(user, &self.targets, self.targeting, |sides| referee.roll(sides))
            }
            _ => self.neediest(&self.targets, pool),
        };
        aim.map(|aim| self.take_from(aim, &play.made)).is_some()
    }

    fn list_candidates(&mut self, user: Who, play: &mut PlannedMove) {
        self.candidates.clear();
        self.for_each_candidate(user, play, |combat, _, candidate| combat.candidates.push(candidate));
    }

    /// Goes through those whom a move can take, in the order of turns.
    #[inline(always)]
    fn for_each_candidate(
        &mut self,
        user: Who,
        play: &mut PlannedMove,
        mut take: impl FnMut(&mut Combat, &mut PlannedMove, Who),
    ) {
        let (targets, ours) = (play.made.targets, self.position.fighters[user].side);
        let side = if targets.is_hostile() { ours.other() } else { ours };
        let count = match targets {
            Targets::User => 1,
            Targets::Fallen if self.position.standing[side].len() == self.sides[side] => 0,
            Targets::Fallen => self.position.order.len(),
            _ => self.position.standing[side].len(),
        };
        for nth in 0..count {
            let position = &self.position;
            let who = match targets {
                Targets::User => user,
                Targets::Fallen => {
                    let fighter = &position.fighters[position.order[nth]];
                    if fighter.footing != Footing::Down || fighter.side != side || !fighter.is_present {
                        continue;
                    }
                    position.order[nth]
                }
                _ => position.standing[side][nth],
            };
            if self.is_allowed(user, play, who) {
                take(self, play, who);
            }
        }
    }

    /// The aim, and then the other candidates from there on down the order and round again.
    #[inline(always)]
    fn take_from(&mut self, aim: Who, made: &Move) {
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
        fighters.iter().copied().reduce(|neediest, next| {
            let ((ours, our_most), (theirs, their_most)) = (self.pool(next, place), self.pool(neediest, place));
            if ours * their_most < theirs * our_most { next } else { neediest }
        })
    }

    /// It first aims among all the enemies, which spares asking about the others wherever some attack can take that one.
    #[inline(always)]
    fn pick_an_attack(&mut self, acting: &Acting, plan: &mut MovePlan, referee: &mut dyn Referee) -> Option<ReadyMove> {
        let enemies = self.position.enemies_of(acting.who);
        let mut aim = match self.first_aim.take() {
            Some(aim) => aim,
            None => self.position.aim(acting.who, enemies, self.targeting, |sides| referee.roll(sides))?,
        };
        for is_sure in [false, true] {
            match self.best_attack_on(aim, acting, plan) {
                None if !is_sure => aim = self.aim_among_those_reached(acting, plan, referee)?,
                made => return made,
            }
        }
        None
    }

    #[inline(never)]
    fn aim_among_those_reached(
        &mut self,
        acting: &Acting,
        plan: &mut MovePlan,
        referee: &mut dyn Referee,
    ) -> Option<Who> {
        self.targets.clear();
        for nth in 0..self.position.enemies_of(acting.who).len() {
            let enemy = self.position.enemies_of(acting.who)[nth];
            let mut attacks = plan.preferred.iter_mut().chain(&mut plan.others);
            if attacks.any(|play| self.is_open(acting, play) && self.is_allowed(acting.who, play, enemy)) {
                self.targets.push(enemy);
            }
        }
        self.position.aim(acting.who, &self.targets, self.targeting, |sides| referee.roll(sides))
    }

    /// The first free attack, or the picked one, or else the one with the most worth for each attack that it takes.
    #[inline(always)]
    fn best_attack_on(&mut self, aim: Who, acting: &Acting, plan: &mut MovePlan) -> Option<ReadyMove> {
        let user = acting.who;
        let mut best = None;
        for play in &mut plan.preferred {
            if self.is_open(acting, play) && self.is_allowed(user, play, aim) {
                best = Some(play);
                break;
            }
        }
        if best.is_none() {
            let (is_the_only_one, mut to_beat) = (plan.others.len() == 1, -1.0);
            for play in &mut plan.others {
                if self.is_open(acting, play) && self.is_allowed(user, play, aim) {
                    let worth = if is_the_only_one { 0.0 } else { self.worth_for_each_attack(user, play, aim) };
                    if worth > to_beat {
                        (best, to_beat) = (Some(play), worth * (1.0 + A_TIE));
                    }
                }
            }
        }
        let best = best?;
        if best.made.up_to == 1 {
            self.aim_at(aim);
        } else {
            self.aim_at_several(user, best, aim);
        }
        Some(best.readied)
    }

    #[inline(never)]
    fn aim_at_several(&mut self, user: Who, play: &mut PlannedMove, aim: Who) {
        self.hold(user, play.made.place);
        self.list_candidates(user, play);
        self.take_from(aim, &play.made);
    }

    #[inline(always)]
    fn worth_for_each_attack(&mut self, user: Who, play: &mut PlannedMove, aim: Who) -> f64 {
        let worth =
            if play.made.up_to == 1 { self.worth(user, play, aim) } else { self.worth_on_several(user, play, aim) };
        match play.made.takes {
            Takes::ONE => worth,
            Takes::Attacks(count) => worth / f64::from(count),
            Takes::All => worth / f64::from(self.position.fighters[user].attacks_per_turn),
        }
    }

    #[inline(always)]
    fn worth_on_several(&mut self, user: Who, play: &mut PlannedMove, aim: Who) -> f64 {
        let enemies = self.position.enemies_of(user).len();
        if !self.roster.can_refuse && enemies <= play.made.up_to {
            return (0..enemies).map(|nth| self.worth(user, play, self.position.enemies_of(user)[nth])).sum();
        }
        self.worth_on_some(user, play, aim)
    }

    #[inline(never)]
    fn worth_on_some(&mut self, user: Who, play: &mut PlannedMove, aim: Who) -> f64 {
        self.aim_at_several(user, play, aim);
        (0..self.targets.len()).map(|nth| self.worth(user, play, self.targets[nth])).sum()
    }
}
