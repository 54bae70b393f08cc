//! How a fighter whom nobody plays chooses each move.

use super::moves::{Takes, Targets};
use super::{Acting, Combat, Effect, Move, Referee, Rule, Who};
use crate::rulebook::HP;
use crate::rules::Stop;
use crate::rules::aids::Trigger;

pub(crate) enum Choice {
    /// A standing order holds for this move, on `Combat::ordered_targets`.
    Ordered(Move),
    Attack(Who),
    Pass,
}

impl Combat {
    /// The first move whose standing order holds, or else their usual attack.
    #[inline(always)]
    pub(crate) fn choose(&mut self, acting: Acting, referee: &mut impl Referee) -> Result<Choice, Stop> {
        let fighter = &self.position.fighters[acting.who];
        if fighter.has_orders
            && let Some(ordered) = self.follow_orders(acting, referee)?
        {
            return Ok(Choice::Ordered(ordered));
        }
        let enemies = &self.position.standing[self.position.fighters[acting.who].side.other()];
        Ok(self.aim(acting.who, enemies, referee).map_or(Choice::Pass, Choice::Attack))
    }

    /// Chooses a move and makes it. One whose attack the rules refuse passes.
    #[inline(always)]
    pub(super) fn move_automatically(
        &mut self,
        acting: Acting,
        referee: &mut impl Referee,
    ) -> Result<Option<Acting>, Stop> {
        let takes = match self.choose(acting, referee)? {
            Choice::Ordered(ordered) => return self.make_ordered(acting, &ordered, referee),
            Choice::Attack(target) if self.make(acting.who, &Move::ATTACK, &[target], true, referee)? => {
                Move::ATTACK.takes
            }
            Choice::Attack(_) | Choice::Pass => Takes::All,
        };
        Ok(self.after_a_move(acting, takes, None, referee))
    }

    #[inline(never)]
    fn make_ordered(
        &mut self,
        acting: Acting,
        ordered: &Move,
        referee: &mut impl Referee,
    ) -> Result<Option<Acting>, Stop> {
        let targets = std::mem::take(&mut self.targets);
        let made = self.make(acting.who, ordered, &targets, true, referee);
        self.targets = targets;
        made.map(|_| self.after_a_move(acting, ordered.takes, Some(ordered.place), referee))
    }

    pub(crate) fn ordered_targets(&self) -> &[Who] {
        &self.targets
    }

    /// One of some enemies, by the targeting of this fighter's side.
    #[inline(always)]
    fn aim(&self, who: Who, enemies: &[Who], referee: &mut (impl Referee + ?Sized)) -> Option<Who> {
        let fighters = &self.position.fighters;
        let hp = |enemy: Who| fighters[enemy].vitals.hp();
        self.targeting[fighters[who].side].pick(enemies, fighters[who].last_target, hp, |sides| referee.roll(sides))
    }

    #[inline(never)]
    fn follow_orders(&mut self, Acting { who, turn }: Acting, referee: &mut dyn Referee) -> Result<Option<Move>, Stop> {
        let mut targets = std::mem::take(&mut self.targets);
        let character = self.roster.character(self.position.fighters[who].kind);
        let mut ordered = None;
        for made in character.moves.iter().filter(|made| made.when != Trigger::Never) {
            let item = &character.items[made.place];
            if let Some(flaw) = &item.flaw {
                return Err(Stop::Fault(format!("{:.40} cannot be used. {flaw}", item.name)));
            }
            if turn.has_room_for(made) && self.lack(who, made).is_none() {
                self.find_targets(who, made, &mut targets, referee);
                if !targets.is_empty() {
                    ordered = Some(*made);
                    break;
                }
            }
        }
        self.targets = targets;
        Ok(ordered)
    }

    /// Whom a standing order would make the move on now. An ally may be the user, and is never one who is down.
    fn find_targets(&self, user: Who, made: &Move, targets: &mut Vec<Who>, referee: &mut dyn Referee) {
        targets.clear();
        let Rule::Effect(effect) = made.rule else { return };
        let pool = if let Effect::Shift { place, .. } = effect { place } else { HP };
        let side = self.position.fighters[user].side;
        let (allies, enemies) = (&self.position.standing[side][..], &self.position.standing[side.other()][..]);
        let alone = std::slice::from_ref(&user);
        let (watched, share) = match made.when {
            Trigger::AllyBelowAThird => (allies, 3),
            Trigger::AllyBelowHalf => (allies, 2),
            Trigger::UserBelowAThird => (alone, 3),
            Trigger::UserBelowHalf => (alone, 2),
            Trigger::Always | Trigger::Never => (allies, 0),
        };
        let calls_for_it = |ally: &Who| {
            let (left, most) = self.pool(*ally, pool);
            share == 0 || left * share < most
        };
        if !watched.iter().any(calls_for_it) {
            return;
        }
        let candidates = match made.targets {
            Targets::User => alone,
            Targets::Enemy | Targets::Enemies => enemies,
            Targets::Allies => allies,
            Targets::Ally => watched,
        };
        let is_wanted = |target: &&Who| {
            (made.targets != Targets::Ally || calls_for_it(target)) && self.would_affect(effect, **target)
        };
        targets.extend(candidates.iter().filter(is_wanted));
        let only = match made.targets {
            Targets::Enemy => self.aim(user, targets, referee),
            Targets::Ally => self.neediest(targets, pool),
            Targets::Enemies | Targets::Allies | Targets::User => return,
        };
        targets.clear();
        targets.extend(only);
    }

    pub(crate) fn would_affect(&self, effect: Effect, target: Who) -> bool {
        match effect {
            Effect::Shift { sign: ..0, .. } => true,
            Effect::Shift { place, .. } => {
                let (left, most) = self.pool(target, place);
                left < most && self.why_no_refill(effect, target).is_none()
            }
            Effect::Give(borne) => !self.bears(target, borne.id),
            Effect::Remove(borne) => self.bears(target, borne.id),
        }
    }

    /// The system's own reason that an effect cannot refill this fighter's pool.
    pub(crate) fn why_no_refill(&self, effect: Effect, target: Who) -> Option<&'static str> {
        let Effect::Shift { is_a_refill: true, .. } = effect else { return None };
        self.roster.system.why_no_refill(&self.position.fighters[target].vitals)
    }

    /// What is left of a fighter's pool, and its maximum.
    #[inline]
    fn pool(&self, who: Who, place: usize) -> (i64, i64) {
        let fighter = &self.position.fighters[who];
        (fighter.vitals.numbers[place].into(), self.roster.character(fighter.kind).maxima[place].into())
    }

    /// The first of those with the least share of a pool left.
    fn neediest(&self, fighters: &[Who], place: usize) -> Option<Who> {
        fighters.iter().copied().reduce(|neediest, next| {
            let ((ours, our_most), (theirs, their_most)) = (self.pool(next, place), self.pool(neediest, place));
            if ours * their_most < theirs * our_most { next } else { neediest }
        })
    }
}
