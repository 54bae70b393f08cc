//! What an item does, and whom the standing orders that a form offers in words aim it at.

use super::{AmountId, Combat, Event, HeldCondition, Move, MoveRule, Referee, Roster, Who};
use crate::rulebook::HP;
use crate::rules::Stop;
use crate::rules::aids::{self, Item, Trigger};
use crate::rules::moves::Targets;
use crate::schema::limits;

#[derive(Clone, Copy)]
pub(crate) enum Effect {
    /// Adds to the pool at this place among the vitals, or with a `sign` of −1, deals damage.
    Shift {
        place: usize,
        sign: i32,
        amount: AmountId,
        is_a_refill: bool,
    },
    Give(HeldCondition),
    Remove(HeldCondition),
}

impl Effect {
    pub(super) fn of(roster: &mut Roster, item: &Item) -> Effect {
        match item.effect {
            aids::Effect::Grant | aids::Effect::Inflict => Effect::Give(roster.given(&item.condition)),
            aids::Effect::Cure => Effect::Remove(roster.held_condition(&item.condition, 0)),
            aids::Effect::Heal | aids::Effect::Damage | aids::Effect::Refill => Effect::Shift {
                place: roster.system.about().place_of_pool(item.pool),
                sign: if item.effect.is_hostile() { -1 } else { 1 },
                amount: roster.amount(item.amount.as_deref().unwrap_or_default()),
                is_a_refill: roster.system.about().is_refilled_by_its_rules(item.pool),
            },
        }
    }

    /// The place among the vitals of the pool by which an ally is in need of it.
    pub(super) fn pool(self) -> usize {
        if let Effect::Shift { place, .. } = self { place } else { HP }
    }
}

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

    /// Keeps those of the candidates who would get something from an item, if anyone whom its order watches calls for it.
    pub(super) fn keep_those_in_need(&mut self, user: Who, made: &Move, effect: Effect, trigger: Trigger) {
        let (watches_the_user, share) = match trigger {
            Trigger::AllyBelowAThird => (false, 3),
            Trigger::AllyBelowHalf => (false, 2),
            Trigger::UserBelowAThird => (true, 3),
            Trigger::UserBelowHalf => (true, 2),
            Trigger::Always | Trigger::Never | Trigger::Formula => (false, 0),
        };
        let mut candidates = std::mem::take(&mut self.candidates);
        let calls_for_it = |ally: &Who| {
            let (left, most) = self.pool(*ally, effect.pool());
            (!watches_the_user || *ally == user) && (share == 0 || left * share < most)
        };
        let is_wanted = |target: &Who| {
            let is_for_one_ally = matches!(made.targets, Targets::Ally | Targets::Fallen);
            (!is_for_one_ally || calls_for_it(target)) && self.would_affect(effect, *target)
        };
        let allies = &self.position.standing[self.position.fighters[user].side];
        let is_called_for = made.targets == Targets::Fallen || allies.iter().any(calls_for_it);
        if is_called_for {
            candidates.retain(|target| is_wanted(&target));
        } else {
            candidates.clear();
        }
        self.candidates = candidates;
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
