//! How a fighter whom nobody plays chooses each move.

use std::slice::IterMut;

use super::making::ReadyMove;
use super::plans::{Enemy, MovePlan, PlannedMove};
use super::{Acting, ChosenMove, Combat, FighterList, Manner, Move, MoveRule, Referee, Turn, Who};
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
        // Whoever still has the turn has an attack left.
        planned.needs_only_its_guard || self.is_open_at_length(*acting, planned)
    }

    #[inline(never)]
    fn is_open_at_length(&mut self, acting: Acting, planned: &mut PlannedMove) -> bool {
        let spending = &planned.ready.spending;
        (spending.takes == Takes::ONE
            || acting.turn.has_room_for(spending, self.position.fighters[acting.who].attacks_per_turn))
            && self.can_begin(acting.who, planned)
    }

    /// The next of some moves that can be made now, on someone, and whose `order_guard` holds if they `have_orders`.
    #[inline(always)]
    fn next_open<'a>(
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
    fn list_candidates(&mut self, user: Who, planned: &mut PlannedMove) {
        self.position.list_those_meant(user, planned.made.targets, &mut self.candidates);
        if self.roster.can_refuse && matches!(planned.made.rule, MoveRule::Written) {
            self.keep_those_allowed(user, planned);
        }
    }

    /// It spoils the targets.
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

    /// It first aims among all the enemies, which spares asking about the others wherever some attack can take that one.
    #[inline(always)]
    fn pick_an_attack(
        &mut self,
        acting: &Acting,
        attacks: &mut [PlannedMove],
        referee: &mut dyn Referee,
    ) -> Option<ReadyMove> {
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
        attacks: &mut [PlannedMove],
        referee: &mut dyn Referee,
    ) -> Option<ReadyMove> {
        self.targets.clear();
        for nth in 0..self.position.enemies_of(acting.who).len() {
            let enemy = self.position.enemies_of(acting.who)[nth];
            let all = &mut attacks.iter_mut();
            while let Some(planned) = self.next_open(&acting, all, false) {
                if self.is_allowed(acting.who, planned, enemy) {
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
    fn best_attack_on(&mut self, aim: Who, acting: &Acting, attacks: &mut [PlannedMove]) -> Option<ReadyMove> {
        let attacks = &mut attacks.iter_mut();
        let mut best = self.next_attack_on(aim, acting, attacks)?;
        // One that has no rival is not weighed.
        if !best.is_preferred
            && let Some(rival) = self.next_attack_on(aim, acting, attacks)
        {
            best = self.worthiest(aim, *acting, [best, rival], std::mem::take(attacks).into_slice());
        }
        if best.made.up_to == 1 {
            self.aim_at(aim);
        } else {
            self.aim_at_several(acting.who, best, aim);
        }
        Some(best.ready)
    }

    /// The first of those with the most worth, among two open attacks and any of the `rest` that are open.
    #[inline(never)]
    fn worthiest<'a>(
        &mut self,
        aim: Who,
        acting: Acting,
        [mut best, second]: [&'a mut PlannedMove; 2],
        rest: &'a mut [PlannedMove],
    ) -> &'a mut PlannedMove {
        let enemy = self.enemy(aim);
        let rest = &mut rest.iter_mut();
        let mut to_beat = self.worth_for_each_attack(acting.who, best, enemy);
        let mut next = Some(second);
        while let Some(rival) = next {
            let worth = self.worth_for_each_attack(acting.who, rival, enemy);
            if worth > to_beat * (1.0 + A_TIE) {
                (best, to_beat) = (rival, worth);
            }
            next = self.next_attack_on(aim, &acting, rest);
        }
        best
    }

    #[inline(always)]
    fn next_attack_on<'a>(
        &mut self,
        aim: Who,
        acting: &Acting,
        attacks: &mut IterMut<'a, PlannedMove>,
    ) -> Option<&'a mut PlannedMove> {
        loop {
            let planned = self.next_open(acting, attacks, false)?;
            if self.is_allowed(acting.who, planned, aim) {
                return Some(planned);
            }
        }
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
