//! Anything that a fighter does on a turn, and the one sequence by which it is made.

use super::{Combat, Effect, Event, Manner, Meeting, Referee, Roster, Spending, Who};
use crate::rulebook::{HP, REPLY};
use crate::rules::Stop;
use crate::rules::aids::{Item, Trigger};
use crate::rules::moves::{Refill, SheetMove, Takes, Targets, Uses};

/// More that one move calls for are ignored.
pub(super) const MOST_REPLIES: usize = 20;

#[derive(Clone, Copy)]
pub(crate) struct Move {
    pub rule: Rule,
    pub targets: Targets,
    /// The most targets that automatic play gives it.
    pub up_to: usize,
    pub takes: Takes,
    pub uses: Option<Uses>,
    /// The place of a pool among the vitals, and what it takes from that.
    pub cost: Option<(usize, i32)>,
    /// Its place among its character's moves.
    pub place: usize,
    /// Its bit in `Turn::free_moves`.
    pub(super) free_bit: u64,
    /// It has a `When`, of its own or by default, which could hold.
    pub(super) has_an_order: bool,
}

/// What a move does to each target.
#[derive(Clone, Copy)]
pub(crate) enum Rule {
    /// The system's attack, or one of its rulebook's rules.
    Written,
    /// One that was picked in a form, with the standing order that was picked there.
    Effect(Effect, Trigger),
}

/// A move that someone is about to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub user: Who,
    /// Among their character's moves.
    pub place: usize,
    pub manner: Manner,
}

/// A move that a rule has called for, of the user and the target of its own.
#[derive(Clone, Copy)]
pub(super) enum Reply {
    Back(Who),
    Again(Who),
}

/// Why a move cannot be made just now, whatever the rules say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lack {
    NoneLeft,
    CannotPay,
}

impl Move {
    /// Free moves take their bits from the top, as items have theirs from the bottom.
    pub(super) fn of_listed(place: usize, free_before: usize, listed: &SheetMove) -> Move {
        Move {
            rule: Rule::Written,
            targets: listed.targets,
            up_to: most_targets(listed.targets, listed.up_to),
            takes: listed.takes,
            uses: listed.uses,
            cost: None,
            place,
            free_bit: 1 << 63usize.saturating_sub(free_before),
            has_an_order: !listed.when.is_empty() || !listed.targets.is_hostile(),
        }
    }

    pub(super) fn of_item(roster: &mut Roster, place: usize, item: &Item) -> Move {
        Move {
            rule: Rule::Effect(Effect::of(roster, item), item.order),
            targets: item.targets(),
            up_to: most_targets(item.targets(), item.up_to),
            takes: item.takes,
            uses: item.quantity.map(|most| Uses { most, refill: Refill::Never }),
            cost: (item.cost > 0).then(|| (roster.system.about().place_of_pool(item.cost_pool), item.cost)),
            place,
            free_bit: 1 << place,
            has_an_order: item.order != Trigger::Never,
        }
    }

    #[inline(always)]
    pub(super) fn spending(&self) -> Spending {
        let is_an_attack = matches!(self.rule, Rule::Written) && self.targets.is_hostile();
        Spending { takes: self.takes, is_an_attack, free_bit: self.free_bit }
    }
}

fn most_targets(targets: Targets, up_to: Option<usize>) -> usize {
    if targets.is_several() { up_to.unwrap_or(usize::MAX) } else { 1 }
}

impl Combat {
    #[inline(always)]
    pub(crate) fn move_at(&self, who: Who, place: usize) -> &Move {
        &self.roster.character(self.position.fighters[who].kind).moves[place]
    }

    /// The manner in which a fighter makes their next move, unless they fall back on a plain one.
    #[inline(always)]
    pub(crate) fn manner_of(&self, who: Who) -> Manner {
        Manner::of(self.position.fighters[who].is_opening)
    }

    #[inline(always)]
    pub(super) fn meeting(&self, Choice { user, place, manner }: Choice, target: Who, nth: usize) -> Meeting {
        let [attacker, defender] = [self.position.fighters[user].kind, self.position.fighters[target].kind];
        Meeting { is_on_oneself: user == target, nth, ..self.roster.meeting(attacker, place, manner, defender) }
    }

    /// Nobody can pay with their last HP.
    #[inline(always)]
    pub(crate) fn lack(&self, user: Who, made: &Move) -> Option<Lack> {
        let fighter = &self.position.fighters[user];
        if made.uses.is_some() && self.position.uses_left[fighter.first_use + made.place] <= 0 {
            return Some(Lack::NoneLeft);
        }
        let (pool, cost) = made.cost?;
        (fighter.vitals.numbers[pool] < cost + i32::from(pool == HP)).then_some(Lack::CannotPay)
    }

    /// Makes a move and then its replies, in the turn of the `holder`. It says no if the referee has halted it.
    #[inline(always)]
    pub(super) fn make(
        &mut self,
        choice: Choice,
        targets: &[Who],
        holder: Option<Who>,
        referee: &mut dyn Referee,
    ) -> Result<bool, Stop> {
        self.replies.clear();
        let is_made = self.carry_out(choice, targets, holder, referee)?;
        Ok(is_made && (self.replies.is_empty() || self.make_replies(choice, holder, referee)?))
    }

    /// The user pays, and the rule runs for each target, even if they fall on the way.
    #[inline(always)]
    fn carry_out(
        &mut self,
        choice: Choice,
        targets: &[Who],
        holder: Option<Who>,
        referee: &mut dyn Referee,
    ) -> Result<bool, Stop> {
        let Choice { user, place, .. } = choice;
        let made = self.move_at(user, place);
        let (is_an_item, is_hostile) = (matches!(made.rule, Rule::Effect(..)), made.targets.is_hostile());
        let has_a_price = made.uses.is_some() || made.cost.is_some();
        let fighter = &self.position.fighters[user];
        self.times_made[fighter.first_use + place] += 1;
        self.tell(referee, user, Event::Makes { choice, targets, is_reply: fighter.vitals.numbers[REPLY] != 0 });
        if has_a_price {
            self.pay(user, place, referee);
        }
        if is_an_item {
            self.use_item(choice, targets, holder, referee)?;
        } else {
            self.hold(user, place);
            self.making = Some(user);
            for (nth, &target) in targets.iter().enumerate() {
                let meeting = self.meeting(choice, target, nth);
                if !referee.attack(&self.roster, meeting, &mut self.position.pair(&mut self.occasion, user, target))? {
                    return Ok(false);
                }
                self.follow_up([user, target], holder, referee)?;
                self.tell(referee, target, Event::Struck);
            }
            self.making = None;
            let fighter = &mut self.position.fighters[user];
            if is_hostile {
                fighter.is_opening = false;
                if fighter.vitals.numbers[REPLY] == 0 {
                    fighter.last_target = targets.first().copied();
                }
            }
        }
        if self.roster.follows_uses {
            self.take_up_the_usual(user);
        }
        Ok(true)
    }

    #[inline(never)]
    fn pay(&mut self, user: Who, place: usize, referee: &mut dyn Referee) {
        let made = *self.move_at(user, place);
        if made.uses.is_some() {
            let left = &mut self.position.uses_left[self.position.fighters[user].first_use + made.place];
            *left = (*left - 1).max(0);
            let event = Event::HasLeft(*left);
            self.tell(referee, user, event);
        }
        if let Some((pool, cost)) = made.cost {
            self.shift(user, pool, -cost);
        }
    }

    #[inline(never)]
    fn make_replies(&mut self, first: Choice, holder: Option<Who>, referee: &mut dyn Referee) -> Result<bool, Stop> {
        // Those that a reply calls for come after these, and are never reached.
        for nth in 0..self.replies.len() {
            let (choice, target) = match self.replies[nth] {
                Reply::Again(target) => (first, target),
                Reply::Back(user) => {
                    let manner = self.manner_of(user);
                    let picked = self.roster.character(self.position.fighters[user].kind).picked;
                    let place = picked.unwrap_or_else(|| self.usual_move(user));
                    if !self.move_at(user, place).targets.is_hostile() || self.position.fighters[user].is_passive {
                        continue;
                    }
                    (Choice { user, place, manner }, first.user)
                }
            };
            self.position.fighters[choice.user].vitals.numbers[REPLY] = 1;
            let goes_on = !self.can_reply(choice, target) || self.carry_out(choice, &[target], holder, referee)?;
            self.position.fighters[choice.user].vitals.numbers[REPLY] = 0;
            if !goes_on {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn can_reply(&mut self, choice: Choice, target: Who) -> bool {
        let [ours, theirs] = [choice.user, target].map(|who| &self.position.fighters[who]);
        let are_fighting = ours.stands() && theirs.stands() && ours.side != theirs.side;
        let can = are_fighting
            && self.with_play(choice, |combat, play| {
                combat.can_begin(choice.user, play) && combat.is_allowed(choice.user, play, target)
            });
        self.put_down(choice.user);
        can
    }
}
