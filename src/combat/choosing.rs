//! How a fighter whom nobody plays chooses each move.

use super::making::ReadyMove;
use super::plans::{Enemy, MovePlan, PlannedAttacks, PlannedMove};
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
                None => combat.pick_an_attack(acting, attacks, referee).map(|place| attacks.all[place].ready),
                Some(place) => Some(ordered[place].ready),
            },
        );
        self.put_down(acting.who);
        made
    }

    /// Whether a move can be made now, on someone.
    #[inline(always)]
    fn is_open(&mut self, acting: &Acting, planned: &mut PlannedMove) -> bool {
        // Whoever still has the turn has an attack left.
        let spending = &planned.ready.spending;
        planned.is_always_open
            || ((spending.takes == Takes::ONE
                || acting.turn.has_room_for(spending, self.position.fighters[acting.who].attacks_per_turn))
                && self.can_begin(acting.who, planned))
    }

    /// Gives the place of the first whose standing order holds.
    #[inline(always)]
    fn follow_orders(
        &mut self,
        acting: &Acting,
        ordered: &mut [PlannedMove],
        referee: &mut dyn Referee,
    ) -> Option<usize> {
        let user = acting.who;
        for (place, planned) in ordered.iter_mut().enumerate() {
            if self.is_open(acting, planned)
                && (!planned.has_one_order || self.order_holds(user, planned, user))
                && self.aim_by_its_order(user, planned, referee)
            {
                return Some(place);
            }
        }
        None
    }

    /// Gives a move its targets, if its standing order holds for any of its candidates.
    #[inline(always)]
    fn aim_by_its_order(&mut self, user: Who, planned: &mut PlannedMove, referee: &mut dyn Referee) -> bool {
        self.list_candidates(user, planned);
        if self.candidates.is_empty() {
            return false;
        }
        let mut pool = HP;
        self.targets.clear();
        match planned.made.rule {
            MoveRule::Effect(effect, trigger) if trigger != Trigger::Formula => {
                self.keep_those_in_need(user, &planned.made, effect, trigger);
                self.targets.set(&self.candidates);
                pool = effect.pool();
            }
            _ => {
                for nth in 0..self.candidates.len() {
                    let candidate = self.candidates[nth];
                    let is_met = planned.has_one_order || self.order_holds(user, planned, candidate);
                    self.targets.push_if(candidate, is_met);
                }
            }
        }
        let aim = match self.targets[..] {
            [] => return false,
            _ if planned.made.targets.is_hostile() => {
                self.position.aim(user, &self.targets, self.targeting, |sides| referee.roll(sides))
            }
            _ => self.neediest(&self.targets, pool),
        };
        aim.map(|aim| self.take_from(aim, &planned.made)).is_some()
    }

    /// Lists those whom a move can take, in the order of turns.
    #[inline(always)]
    fn list_candidates(&mut self, user: Who, planned: &mut PlannedMove) {
        let position = &self.position;
        let ours = position.fighters[user].side;
        self.candidates.clear();
        match planned.made.targets {
            Targets::User => self.candidates.push(user),
            Targets::Fallen if position.standing[ours].len() == self.sides[ours] => {}
            Targets::Fallen => {
                for &who in &position.order {
                    let fighter = &position.fighters[who];
                    self.candidates
                        .push_if(who, (fighter.footing == Footing::Down) & (fighter.side == ours) & fighter.is_present);
                }
            }
            targets => self.candidates.set(&position.standing[if targets.is_hostile() { ours.other() } else { ours }]),
        }
        if self.roster.can_refuse && matches!(planned.made.rule, MoveRule::Written) {
            self.keep_those_allowed(user, planned);
        }
    }

    #[inline(never)]
    fn keep_those_allowed(&mut self, user: Who, planned: &mut PlannedMove) {
        let mut candidates = std::mem::take(&mut self.candidates);
        candidates.retain(|candidate| self.is_allowed(user, planned, candidate));
        self.candidates = candidates;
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

    /// Gives its place among the attacks. It first aims among all the enemies, which spares asking about the others
    /// wherever some attack can take that one.
    #[inline(always)]
    fn pick_an_attack(
        &mut self,
        acting: &Acting,
        attacks: &mut PlannedAttacks,
        referee: &mut dyn Referee,
    ) -> Option<usize> {
        let enemies = self.position.enemies_of(acting.who);
        let aim = match self.first_aim.take() {
            Some(aim) => aim,
            None => self.position.aim(acting.who, enemies, self.targeting, |sides| referee.roll(sides))?,
        };
        match self.best_attack_on(aim, acting, attacks) {
            None => self.attack_among_those_reached(*acting, attacks, referee),
            best => best,
        }
    }

    #[inline(never)]
    fn attack_among_those_reached(
        &mut self,
        acting: Acting,
        attacks: &mut PlannedAttacks,
        referee: &mut dyn Referee,
    ) -> Option<usize> {
        self.targets.clear();
        for nth in 0..self.position.enemies_of(acting.who).len() {
            let enemy = self.position.enemies_of(acting.who)[nth];
            for planned in &mut attacks.all {
                if self.is_open(&acting, planned) && self.is_allowed(acting.who, planned, enemy) {
                    self.targets.push(enemy);
                    break;
                }
            }
        }
        let aim = self.position.aim(acting.who, &self.targets, self.targeting, |sides| referee.roll(sides))?;
        self.best_attack_on(aim, &acting, attacks)
    }

    /// The first free attack, or the picked one, or else the one with the most worth for each attack that it takes.
    #[inline(always)]
    fn best_attack_on(&mut self, aim: Who, acting: &Acting, attacks: &mut PlannedAttacks) -> Option<usize> {
        let user = acting.who;
        let enemy = self.enemy(aim);
        let mut best = None;
        let mut to_beat = -1.0;
        for (place, planned) in attacks.all.iter_mut().enumerate() {
            if self.is_open(acting, planned) && self.is_allowed(user, planned, aim) {
                if place < attacks.unweighed {
                    best = Some(place);
                    break;
                }
                let worth = self.worth_for_each_attack(user, planned, enemy);
                if worth > to_beat {
                    best = Some(place);
                    to_beat = worth * (1.0 + A_TIE);
                }
            }
        }
        let planned = &mut attacks.all[best?];
        if planned.made.up_to == 1 {
            self.aim_at(aim);
        } else {
            self.aim_at_several(user, planned, aim);
        }
        best
    }

    #[inline(never)]
    fn aim_at_several(&mut self, user: Who, planned: &mut PlannedMove, aim: Who) {
        self.hold(user, planned.made.place);
        self.list_candidates(user, planned);
        self.take_from(aim, &planned.made);
    }

    #[inline(always)]
    fn worth_for_each_attack(&mut self, user: Who, planned: &mut PlannedMove, aim: Enemy) -> f64 {
        let worth = if planned.made.up_to == 1 {
            self.worth(user, planned, aim)
        } else {
            self.worth_on_several(user, planned, aim.who)
        };
        match planned.made.takes {
            Takes::ONE => worth,
            Takes::Attacks(count) => worth / f64::from(count),
            Takes::All => worth / f64::from(self.position.fighters[user].attacks_per_turn),
        }
    }

    #[inline(always)]
    fn worth_on_several(&mut self, user: Who, planned: &mut PlannedMove, aim: Who) -> f64 {
        let enemies = self.position.enemies_of(user).len();
        if !self.roster.can_refuse && enemies <= planned.made.up_to {
            let side = self.position.fighters[user].side.other();
            let mut sum = 0.0;
            for nth in 0..enemies {
                sum += self.worth(user, planned, self.enemy(self.position.standing[side][nth]));
            }
            return sum;
        }
        self.worth_on_some(user, planned, aim)
    }

    #[inline(never)]
    fn worth_on_some(&mut self, user: Who, planned: &mut PlannedMove, aim: Who) -> f64 {
        self.aim_at_several(user, planned, aim);
        (0..self.targets.len()).map(|nth| self.worth(user, planned, self.enemy(self.targets[nth]))).sum()
    }
}
