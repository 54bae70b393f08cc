//! What an item does, and whom the standing orders that a form offers in words aim it at.

use super::{AmountId, Combat, Effect, Event, HeldCondition, Move, MoveRule, Referee, Who};

use crate::rules::Stop;
use crate::rules::aids::Trigger;
use crate::rules::moves::Targets;
use crate::schema::limits;

impl Combat {
    /// Its amount is rolled once, for all its targets.
    #[inline(never)]
    pub(super) fn use_item(&mut self, user: Who, place: usize, holder: Option<Who>, referee: &mut dyn Referee) -> bool {
        let MoveRule::Effect(effect, _) = self.move_at(user, place).rule else { return true };
        let amount = if let Effect::Shift { amount, .. } = effect { self.amount(user, amount, referee) } else { Ok(0) };
        let Ok(amount) = amount.map_err(|stop| self.halt(stop)) else { return false };
        self.tell(referee, user, Event::Pays);
        for nth in 0..self.targets.len() {
            let target = self.targets[nth];
            match effect {
                Effect::Shift { place, sign, .. } => {
                    if sign < 0 {
                        self.roster.game.wound(&mut self.position.fighters[target].vitals, amount);
                        self.check_on(target);
                    } else {
                        self.shift(target, place, amount);
                    }
                    self.tell(referee, target, Event::Shifts(place, sign * amount));
                }
                Effect::Give(held) => {
                    self.give(target, HeldCondition { giver: user, is_fresh: holder == Some(target), ..held }, referee);
                }
                Effect::Remove(held) => drop(self.remove(target, held, referee)),
            }
            self.tell(referee, target, Event::Struck);
        }
        true
    }

    pub(super) fn amount(&self, who: Who, amount: AmountId, referee: &mut dyn Referee) -> Result<i32, Stop> {
        Ok(referee.amount(&self.roster, &self.position.fighters[who], amount)?.clamp(0, limits::POOL.into()) as i32)
    }

    /// Moves the pool at this place among a fighter's vitals, as far as it can go.
    pub(super) fn shift(&mut self, who: Who, place: usize, by: i32) {
        let fighter = &mut self.position.fighters[who];
        let was = fighter.vitals.numbers[place];
        fighter.vitals.numbers[place] = (was + by).clamp(0, self.roster.character(fighter.kind).maxima[place]);
        self.check_on(who);
    }

    /// Adds to the targets those of the candidates who would get something from an item, if anyone whom its order watches
    /// calls for it.
    pub(super) fn aim_at_those_in_need(&mut self, user: Who, made: &Move, effect: Effect, trigger: Trigger) {
        let calls_for_it = |combat: &Combat, ally: Who| {
            let is_below = |share: i64| {
                let (left, most) = combat.pool(ally, effect.pool());
                left * share < most
            };
            match trigger {
                Trigger::AllyBelowAThird => is_below(3),
                Trigger::AllyBelowHalf => is_below(2),
                Trigger::UserBelowAThird => ally == user && is_below(3),
                Trigger::UserBelowHalf => ally == user && is_below(2),
                Trigger::Always | Trigger::Never | Trigger::Formula => true,
            }
        };
        let allies = &self.position.standing[self.position.fighters[user].side];
        if made.targets != Targets::Fallen && !allies.iter().any(|ally| calls_for_it(self, *ally)) {
            return;
        }
        let is_for_one_ally = matches!(made.targets, Targets::Ally | Targets::Fallen);
        for nth in 0..self.candidates.len() {
            let target = self.candidates[nth];
            let is_wanted = (!is_for_one_ally || calls_for_it(self, target)) && self.would_affect(effect, target);
            self.targets.push_if(target, is_wanted);
        }
    }

    pub(crate) fn would_affect(&self, effect: Effect, target: Who) -> bool {
        match effect {
            Effect::Shift { sign: ..0, .. } => true,
            Effect::Shift { place, .. } => {
                let (left, most) = self.pool(target, place);
                left < most && self.why_no_refill(effect, target).is_none()
            }
            Effect::Give(held) => !self.bears(target, held.id),
            Effect::Remove(held) => self.bears(target, held.id),
        }
    }

    /// The system's own reason that an effect cannot refill this fighter's pool.
    pub(crate) fn why_no_refill(&self, effect: Effect, target: Who) -> Option<&'static str> {
        let Effect::Shift { is_a_refill: true, .. } = effect else { return None };
        self.roster.system.why_no_refill(&self.position.fighters[target].vitals)
    }

    /// What is left of a fighter's pool, and its maximum.
    #[inline]
    pub(super) fn pool(&self, who: Who, place: usize) -> (i64, i64) {
        let fighter = &self.position.fighters[who];
        (fighter.vitals.numbers[place].into(), self.roster.character(fighter.kind).maxima[place].into())
    }
}
