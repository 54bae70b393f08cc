//! What conditions and items do, for play and simulation alike.

use super::Used;
use crate::rules::aids::condition::LOSES_TURN;
use crate::rules::aids::{Condition, Effect, Item, Reach, Trigger};
use crate::rules::{Refusal, Stop};
use crate::schema::limits;

/// HP's place among the pools.
pub(crate) const HP: usize = 0;

/// A fight's fighters, as the tracker or a simulation holds them. Each is a number of the holder's choosing, and a pool
/// is its place in `About::pools`.
pub(crate) trait Bearers {
    fn pool(&self, who: usize, pool: usize) -> i32;

    fn maximum(&self, who: usize, pool: usize) -> i32;

    fn set_pool(&mut self, who: usize, pool: usize, left: i32);

    /// The system's own say in an item's refilling this pool.
    fn accepts_refill(&self, who: usize, pool: usize) -> Result<(), Refusal>;

    fn conditions(&self, who: usize) -> Vec<Condition>;

    fn set_conditions(&mut self, who: usize, conditions: Vec<Condition>);

    /// The count of the counter that takes the place of any condition of this name, if there is one.
    fn counter(&self, who: usize, name: &str) -> Option<i32>;

    fn set_counter(&mut self, who: usize, name: &str, count: i32);

    /// What is left of an item's quantity, if it has one.
    fn left(&self, who: usize, item: &Item) -> Option<i32>;

    fn use_one(&mut self, who: usize, item: &Item);

    /// Those who stand on this fighter's side, or on the other, in the order of turns.
    fn standing(&self, who: usize, allies: bool) -> Vec<usize>;

    /// One of some enemies, by the targeting of this fighter's side.
    fn aim(&mut self, who: usize, enemies: &[usize]) -> Option<usize>;

    /// Works a formula out with this fighter's numbers.
    fn roll(&mut self, who: usize, formula: &str) -> Result<i64, Stop>;

    fn tell(&mut self, _who: usize, _event: Event) {}
}

/// What has just happened to one fighter.
#[derive(Clone, Copy)]
pub(crate) enum Event<'a> {
    /// It is paid for, and its amount is rolled.
    Uses(&'a Item),
    /// An item has changed a pool by this amount, as far as the pool allows.
    Shifts(usize, i32),
    /// A condition has done the same to HP.
    Ticks(&'a Condition, i32),
    LosesTurn(&'a Condition),
    Gains(&'a Condition),
    Loses(&'a Condition),
}

/// Why an item cannot be used just now.
pub(crate) enum Lack {
    NoneLeft,
    CannotPay,
}

impl dyn Bearers + '_ {
    fn stands(&self, who: usize) -> bool {
        self.pool(who, HP) > 0
    }

    fn amount(&mut self, who: usize, formula: &str) -> Result<i32, Stop> {
        Ok(self.roll(who, formula)?.clamp(0, limits::POOL.into()) as i32)
    }

    fn shift(&mut self, who: usize, pool: usize, by: i32) {
        self.set_pool(who, pool, (self.pool(who, pool) + by).clamp(0, self.maximum(who, pool)));
    }

    /// Runs these conditions' start of their bearer's turn, in order, and says whether they let the bearer act.
    pub(crate) fn start_conditions(&mut self, who: usize, conditions: &[Condition]) -> Result<bool, Stop> {
        for condition in conditions {
            for (sign, formula) in [-1, 1].into_iter().zip(condition.hp_changes()) {
                if !formula.is_empty() && self.stands(who) {
                    let change = sign * self.amount(who, formula)?;
                    self.shift(who, HP, change);
                    self.tell(who, Event::Ticks(condition, change));
                }
            }
        }
        let stunning = conditions.iter().find(|condition| LOSES_TURN.is_on(&condition.effects));
        if let Some(condition) = stunning.filter(|_| self.stands(who)) {
            self.tell(who, Event::LosesTurn(condition));
        }
        Ok(stunning.is_none())
    }

    pub(crate) fn wear_off_conditions(&mut self, who: usize) {
        let mut conditions = self.conditions(who);
        if conditions.iter().any(|condition| condition.turns.is_some()) {
            let ended = Condition::wear_off(&mut conditions);
            self.set_conditions(who, conditions);
            for condition in &ended {
                self.tell(who, Event::Loses(condition));
            }
        }
    }

    pub(crate) fn bears(&self, who: usize, condition: &Condition) -> bool {
        self.counter(who, condition.name()) > Some(0) || self.conditions(who).iter().any(|borne| borne.is(condition))
    }

    /// It takes the place of any of its name, and says whether there was room. One that comes `late` in its bearer's
    /// turn does not count that turn.
    pub(crate) fn add_condition(&mut self, who: usize, condition: &Condition, late: bool) -> bool {
        if let Some(count) = self.counter(who, condition.name()) {
            self.set_counter(who, condition.name(), count.max(1));
            self.tell(who, Event::Gains(&Condition::label(condition.name())));
            return true;
        }
        let mut conditions = self.conditions(who);
        conditions.retain(|borne| !borne.is(condition));
        if conditions.len() >= limits::LIST {
            return false;
        }
        conditions.push(Condition { turns: condition.turns.map(|turns| turns + i32::from(late)), ..condition.clone() });
        self.set_conditions(who, conditions);
        self.tell(who, Event::Gains(condition));
        true
    }

    /// Says whether they bore it.
    pub(crate) fn remove_condition(&mut self, who: usize, condition: &Condition) -> bool {
        if self.counter(who, condition.name()) > Some(0) {
            self.set_counter(who, condition.name(), 0);
            self.tell(who, Event::Loses(&Condition::label(condition.name())));
            return true;
        }
        let mut conditions = self.conditions(who);
        let place = conditions.iter().position(|borne| borne == condition || borne.is(condition));
        let Some(removed) = place.map(|place| conditions.remove(place)) else { return false };
        self.set_conditions(who, conditions);
        self.tell(who, Event::Loses(&removed));
        true
    }

    /// Nobody can pay with their last HP.
    pub(crate) fn lack(&self, user: usize, item: &Item) -> Option<Lack> {
        if self.left(user, item).is_some_and(|left| left <= 0) {
            return Some(Lack::NoneLeft);
        }
        let needed = item.cost + i32::from(item.cost_pool == HP);
        (item.cost > 0 && self.pool(user, item.cost_pool) < needed).then_some(Lack::CannotPay)
    }

    /// Pays for an item that its user does not `lack`, rolls its amount once, and gives each target its effect.
    pub(crate) fn use_item(
        &mut self,
        user: usize,
        item: &Item,
        targets: &[usize],
        own_turn: bool,
    ) -> Result<Used, Stop> {
        self.use_one(user, item);
        if item.cost > 0 {
            self.shift(user, item.cost_pool, -item.cost);
        }
        let amount = item.amount.as_ref().map_or(Ok(0), |formula| self.amount(user, formula))?;
        self.tell(user, Event::Uses(item));
        for &target in targets {
            match item.effect {
                Effect::Heal | Effect::Damage | Effect::Refill => {
                    let change = if item.effect == Effect::Damage { -amount } else { amount };
                    self.shift(target, item.pool, change);
                    self.tell(target, Event::Shifts(item.pool, change));
                }
                Effect::Grant | Effect::Inflict => {
                    self.add_condition(target, &item.condition, own_turn && target == user && !item.is_free);
                }
                Effect::Cure => {
                    self.remove_condition(target, &item.condition);
                }
            }
        }
        let goes_on = item.is_free && self.stands(user) && !self.standing(user, false).is_empty();
        Ok(if goes_on { Used::Freely } else { Used::TheTurn })
    }

    /// Uses each item whose standing order holds, from the first, until one takes the turn.
    pub(crate) fn follow_orders(&mut self, user: usize, items: &[Item]) -> Result<Used, Stop> {
        let mut used = Used::Nothing;
        for item in items.iter().filter(|item| item.order != Trigger::Never) {
            if let Some(flaw) = &item.flaw {
                return Err(Stop::Fault(format!("{:.40} cannot be used. {flaw}", item.name)));
            }
            let targets = self.ordered_targets(user, item);
            if !targets.is_empty() {
                used = self.use_item(user, item, &targets, true)?;
            }
            if used == Used::TheTurn {
                break;
            }
        }
        Ok(used)
    }

    /// Whom a standing order would use the item on now. An ally may be the user, and is never one who is down.
    fn ordered_targets(&mut self, user: usize, item: &Item) -> Vec<usize> {
        let (mut called_for, share) = match item.order {
            Trigger::AllyBelowAThird => (self.standing(user, true), 3),
            Trigger::AllyBelowHalf => (self.standing(user, true), 2),
            Trigger::UserBelowAThird => (vec![user], 3),
            Trigger::UserBelowHalf => (vec![user], 2),
            Trigger::Always | Trigger::Never => (self.standing(user, true), 0),
        };
        called_for.retain(|&ally| share == 0 || self.pool(ally, item.pool) * share < self.maximum(ally, item.pool));
        if called_for.is_empty() || self.lack(user, item).is_some() {
            return Vec::new();
        }
        let mut targets = match item.reach {
            Reach::User => vec![user],
            _ if item.effect.is_hostile() => self.standing(user, false),
            Reach::Several => self.standing(user, true),
            Reach::One => called_for,
        };
        targets.retain(|&target| self.would_affect(item, target));
        match item.reach {
            Reach::One if item.effect.is_hostile() => self.aim(user, &targets).into_iter().collect(),
            Reach::One => self.neediest(&targets, item.pool).into_iter().collect(),
            Reach::Several | Reach::User => targets,
        }
    }

    fn would_affect(&self, item: &Item, target: usize) -> bool {
        let has_room = || self.pool(target, item.pool) < self.maximum(target, item.pool);
        match item.effect {
            Effect::Damage => true,
            Effect::Heal => has_room(),
            Effect::Refill => has_room() && self.accepts_refill(target, item.pool).is_ok(),
            Effect::Grant | Effect::Inflict => !self.bears(target, &item.condition),
            Effect::Cure => self.bears(target, &item.condition),
        }
    }

    /// The first of those with the least share of a pool left.
    fn neediest(&self, fighters: &[usize], pool: usize) -> Option<usize> {
        let scaled = |one, other| i64::from(self.pool(one, pool)) * i64::from(self.maximum(other, pool));
        fighters.iter().copied().reduce(|best, next| if scaled(next, best) < scaled(best, next) { next } else { best })
    }
}
