//! How a fighter whom nobody plays chooses each move.

use super::moves::{Takes, Targets};
use super::{Acting, Combat, Effect, Move, Referee, Rule, Turn, Who};
use crate::rulebook::HP;
use crate::rules::Stop;
use crate::rules::aids::Trigger;

pub(crate) enum Choice {
    /// A standing order holds for the move at this place, on `Combat::ordered_targets`.
    Ordered(usize),
    Attack(Who),
    Pass,
}

impl Combat {
    /// The first move whose standing order holds, or else their usual attack.
    #[inline(always)]
    pub(crate) fn choose(&mut self, acting: Acting, referee: &mut (impl Referee + ?Sized)) -> Result<Choice, Stop> {
        let fighter = &self.position.fighters[acting.who];
        if fighter.has_orders
            && let Some(ordered) = self.follow_orders(acting.who, acting.turn, referee.as_dyn())?
        {
            return Ok(Choice::Ordered(ordered));
        }
        let enemies = self.position.enemies_of(acting.who);
        let target = self.position.aim(acting.who, enemies, self.targeting, |sides| referee.roll(sides));
        Ok(target.map_or(Choice::Pass, Choice::Attack))
    }

    /// Chooses a move and makes it, and says whether the turn goes on. One whose attack the rules refuse passes.
    #[inline(always)]
    pub(super) fn move_automatically(
        &mut self,
        acting: &mut Acting,
        referee: &mut (impl Referee + ?Sized),
    ) -> Result<bool, Stop> {
        let (takes, place) = match self.choose(*acting, referee)? {
            Choice::Ordered(place) => (self.make_ordered(acting.who, place, referee.as_dyn())?, Some(place)),
            Choice::Attack(target) if self.make(acting.who, &Move::ATTACK, &[target], true, referee)? => {
                return Ok(self.after_a_move(acting, Move::ATTACK.takes, None, referee));
            }
            Choice::Attack(_) | Choice::Pass => (Takes::All, None),
        };
        Ok(self.after_a_move(acting, takes, place, referee))
    }

    #[inline(never)]
    fn make_ordered(&mut self, who: Who, place: usize, referee: &mut dyn Referee) -> Result<Takes, Stop> {
        let (ordered, targets) = (self.move_at(who, place), std::mem::take(&mut self.targets));
        let made = self.make(who, &ordered, &targets, true, referee);
        self.targets = targets;
        made.map(|_| ordered.takes)
    }

    pub(crate) fn move_at(&self, who: Who, place: usize) -> Move {
        self.roster.character(self.position.fighters[who].kind).moves[place]
    }

    pub(crate) fn ordered_targets(&self) -> &[Who] {
        &self.targets
    }

    #[inline(never)]
    fn follow_orders(&mut self, who: Who, turn: Turn, referee: &mut dyn Referee) -> Result<Option<usize>, Stop> {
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
                    ordered = Some(made.place);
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
            Targets::Enemy => self.position.aim(user, targets, self.targeting, |sides| referee.roll(sides)),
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
