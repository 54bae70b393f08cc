//! Anything that a fighter does on a turn, and the one sequence by which it is made.

use super::{AmountId, Borne, Combat, Event, Meeting, Referee, Roster, Who};
use crate::rulebook::HP;
use crate::rules::aids::{self, Item, Reach, Trigger};
use crate::rules::{Pair, Stop};
use crate::schema::limits;

#[derive(Clone, Copy)]
pub(crate) struct Move {
    pub rule: Rule,
    pub targets: Targets,
    pub takes: Takes,
    /// Whether it has only so many uses.
    pub is_limited: bool,
    /// The place of a pool among the vitals, and what it takes from that.
    pub cost: Option<(usize, i32)>,
    /// Its standing order.
    pub when: Trigger,
    /// Its place among its character's moves.
    pub place: usize,
}

/// What a move does to each target.
#[derive(Clone, Copy)]
pub(crate) enum Rule {
    /// The system's own.
    Attack,
    /// One that was picked in a form.
    Effect(Effect),
}

#[derive(Clone, Copy)]
pub(crate) enum Effect {
    /// Adds to the pool at this place among the vitals, or with a `sign` of −1, takes from it.
    Shift {
        place: usize,
        sign: i32,
        amount: AmountId,
        is_a_refill: bool,
    },
    Give(Borne),
    Remove(Borne),
}

/// Whom automatic play aims a move at. The GM may aim any at anyone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Targets {
    Enemy,
    Enemies,
    Ally,
    Allies,
    User,
}

/// What a move spends of a turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Takes {
    /// It can be made once a turn.
    Nothing,
    OneAttack,
    All,
}

/// Why a move cannot be made just now.
pub(crate) enum Lack {
    NoneLeft,
    CannotPay,
}

impl Move {
    /// With whatever weapon and action its user has.
    pub(crate) const ATTACK: Move = Move {
        rule: Rule::Attack,
        targets: Targets::Enemy,
        takes: Takes::OneAttack,
        is_limited: false,
        cost: None,
        when: Trigger::Never,
        place: 0,
    };

    pub(super) fn of_item(roster: &mut Roster, place: usize, item: &Item) -> Move {
        let [pool, cost_pool] = [item.pool, item.cost_pool].map(|pool| roster.system.about().place_of_pool(pool));
        let effect = match item.effect {
            aids::Effect::Grant | aids::Effect::Inflict => Effect::Give(roster.borne(&item.condition, 0)),
            aids::Effect::Cure => Effect::Remove(roster.borne(&item.condition, 0)),
            aids::Effect::Heal | aids::Effect::Damage | aids::Effect::Refill => Effect::Shift {
                place: pool,
                sign: if item.effect.is_hostile() { -1 } else { 1 },
                amount: roster.amount(item.amount.as_deref().unwrap_or_default()),
                is_a_refill: roster.system.about().is_refilled_by_its_rules(item.pool),
            },
        };
        let targets = match (item.reach, item.effect.is_hostile()) {
            (Reach::User, _) => Targets::User,
            (Reach::One, true) => Targets::Enemy,
            (Reach::Several, true) => Targets::Enemies,
            (Reach::One, false) => Targets::Ally,
            (Reach::Several, false) => Targets::Allies,
        };
        Move {
            rule: Rule::Effect(effect),
            targets,
            takes: if item.is_free { Takes::Nothing } else { Takes::All },
            is_limited: item.quantity.is_some(),
            cost: (item.cost > 0).then_some((cost_pool, item.cost)),
            when: item.order,
            place,
        }
    }
}

impl Combat {
    /// Nobody can pay with their last HP.
    pub(crate) fn lack(&self, user: Who, made: &Move) -> Option<Lack> {
        let fighter = &self.position.fighters[user];
        if made.is_limited && self.position.uses_left[fighter.first_use + made.place] <= 0 {
            return Some(Lack::NoneLeft);
        }
        let (pool, cost) = made.cost?;
        (fighter.vitals.numbers[pool] < cost + i32::from(pool == HP)).then_some(Lack::CannotPay)
    }

    /// Makes a move that its user does not `lack`: they pay, its amount is rolled once, and its rule runs for each
    /// target, even if they fall on the way. Says whether the rules allowed it.
    #[inline(always)]
    pub(super) fn make(
        &mut self,
        user: Who,
        made: &Move,
        targets: &[Who],
        own_turn: bool,
        referee: &mut (impl Referee + ?Sized),
    ) -> Result<bool, Stop> {
        if made.is_limited || made.cost.is_some() {
            self.pay(user, made, referee.as_dyn());
        }
        let amount = match made.rule {
            Rule::Attack => 0,
            Rule::Effect(effect) => self.announce(user, made, effect, referee.as_dyn())?,
        };
        for (nth, &target) in targets.iter().enumerate() {
            match made.rule {
                Rule::Attack if self.attack(user, target, nth, referee)? => {}
                Rule::Attack => return Ok(false),
                Rule::Effect(effect) => self.affect([user, target], effect, amount, own_turn, referee.as_dyn())?,
            }
        }
        Ok(true)
    }

    fn pay(&mut self, user: Who, made: &Move, referee: &mut dyn Referee) {
        if made.is_limited {
            let left = &mut self.position.uses_left[self.position.fighters[user].first_use + made.place];
            *left -= 1;
            let event = Event::HasLeft(*left);
            referee.hear(self, user, event);
        }
        if let Some((pool, cost)) = made.cost {
            self.shift(user, pool, -cost, referee);
        }
    }

    /// Gives the effect's amount, if it has one.
    fn announce(&self, user: Who, made: &Move, effect: Effect, referee: &mut dyn Referee) -> Result<i32, Stop> {
        let amount = if let Effect::Shift { amount, .. } = effect { self.amount(user, amount, referee)? } else { 0 };
        let item = &self.roster.character(self.position.fighters[user].kind).items[made.place];
        referee.hear(self, user, Event::Uses(item));
        Ok(amount)
    }

    /// Attacks the `nth` target of a move, and says whether the rules allowed it.
    #[inline(always)]
    fn attack(
        &mut self,
        user: Who,
        target: Who,
        nth: usize,
        referee: &mut (impl Referee + ?Sized),
    ) -> Result<bool, Stop> {
        let Ok([attacker, defender]) = self.position.fighters.get_disjoint_mut([user, target]) else {
            return Ok(false);
        };
        let meeting =
            Meeting { attacker: attacker.kind, is_opening: attacker.is_opening, defender: defender.kind, nth };
        let pair = &mut Pair { attacker: &mut attacker.vitals, defender: &mut defender.vitals };
        if !referee.attack(&self.roster, meeting, pair)? {
            return Ok(false);
        }
        attacker.is_opening = false;
        if nth == 0 {
            attacker.last_target = Some(target);
        }
        if !attacker.vitals.stands() || !defender.vitals.stands() || nth > 0 {
            self.position.check_on(target);
            self.position.check_on(user);
        }
        Ok(true)
    }

    fn affect(
        &mut self,
        [user, target]: [Who; 2],
        effect: Effect,
        amount: i32,
        own_turn: bool,
        referee: &mut dyn Referee,
    ) -> Result<(), Stop> {
        match effect {
            Effect::Shift { place, sign, .. } => {
                self.shift(target, place, sign * amount, referee);
                referee.hear(self, target, Event::Shifts(place, sign * amount));
            }
            Effect::Give(borne) => {
                self.give(target, Borne { giver: user, is_fresh: own_turn && target == user, ..borne }, referee)?;
            }
            Effect::Remove(borne) => {
                self.remove(target, borne, referee);
            }
        }
        Ok(())
    }

    pub(super) fn amount(&self, who: Who, amount: AmountId, referee: &mut dyn Referee) -> Result<i32, Stop> {
        Ok(referee.amount(&self.roster, &self.position.fighters[who], amount)?.clamp(0, limits::POOL.into()) as i32)
    }

    /// Moves the pool at this place among a fighter's vitals, as far as it can go.
    pub(super) fn shift(&mut self, who: Who, place: usize, by: i32, referee: &mut dyn Referee) {
        let fighter = &mut self.position.fighters[who];
        let was = fighter.vitals.numbers[place];
        fighter.vitals.numbers[place] = (was + by).clamp(0, self.roster.character(fighter.kind).maxima[place]);
        self.position.check_on(who);
        referee.hear(self, who, Event::Was(place, was));
    }
}
