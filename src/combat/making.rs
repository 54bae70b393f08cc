//! The one sequence by which a move is made.

use super::{ChosenMove, Combat, Event, KindId, Manner, Meeting, Move, MoveRule, Referee, Roster, Spending, Who};
use crate::rulebook::{HP, REPLY};
use crate::rules::Stop;

/// More that one move calls for are ignored.
pub(super) const MOST_REPLIES: usize = 20;

/// All that making a move needs to know of it, for one kind in one manner.
#[derive(Clone, Copy)]
pub(super) struct ReadyMove {
    pub place: usize,
    /// As in `Meeting`.
    row: usize,
    pub spending: Spending,
    pub manner: Manner,
    is_an_item: bool,
    /// It has uses, or a cost that was typed into a form.
    pub has_a_price: bool,
}

/// A move that a rule has called for, of the user and the target of its own.
#[derive(Clone, Copy)]
pub(super) enum CalledReply {
    Back(Who),
    Again(Who),
}

/// Why a move cannot be made just now, whatever the rules say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shortage {
    NoneLeft,
    CannotPay,
}

impl ReadyMove {
    pub(super) fn new(roster: &Roster, kind: KindId, place: usize, manner: Manner) -> Self {
        let made = &roster.character(kind).moves[place];
        let is_an_item = matches!(made.rule, MoveRule::Effect(..));
        ReadyMove {
            place,
            row: roster.row(kind, place, manner),
            spending: Spending {
                takes: made.takes,
                is_an_attack: !is_an_item && made.targets.is_hostile(),
                free_bit: made.free_bit,
            },
            manner,
            is_an_item,
            has_a_price: made.uses.is_some() || made.cost.is_some(),
        }
    }

    #[inline(always)]
    pub(super) fn by(&self, user: Who) -> ChosenMove {
        ChosenMove { user, place: self.place, manner: self.manner }
    }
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
    pub(super) fn meeting(&self, ChosenMove { user, place, manner }: ChosenMove, target: Who, nth: usize) -> Meeting {
        let [attacker, defender] = [self.position.fighters[user].kind, self.position.fighters[target].kind];
        Meeting { is_on_oneself: user == target, nth, ..self.roster.meeting(attacker, place, manner, defender) }
    }

    /// Nobody can pay with their last HP.
    #[inline(always)]
    pub(crate) fn lack(&self, user: Who, made: &Move) -> Option<Shortage> {
        let fighter = &self.position.fighters[user];
        if made.uses.is_some() && self.position.uses_left[fighter.first_use + made.place] <= 0 {
            return Some(Shortage::NoneLeft);
        }
        let (pool, cost) = made.cost?;
        (fighter.vitals.numbers[pool] < cost + i32::from(pool == HP)).then_some(Shortage::CannotPay)
    }

    pub(super) fn ready(&self, ChosenMove { user, place, manner }: ChosenMove) -> ReadyMove {
        ReadyMove::new(&self.roster, self.position.fighters[user].kind, place, manner)
    }

    /// Makes a move on `Combat::targets` and then its replies, in the turn of the `holder`. It says no if it has been halted.
    #[inline(always)]
    pub(super) fn make(&mut self, user: Who, made: &ReadyMove, holder: Option<Who>, referee: &mut dyn Referee) -> bool {
        self.replies.clear();
        self.carry_out(user, made, holder, referee)
            && (self.replies.is_empty() || self.make_replies(made.by(user), holder, referee))
    }

    /// The user pays, and the rule runs for each target, even if they fall on the way.
    #[inline(always)]
    fn carry_out(&mut self, user: Who, made: &ReadyMove, holder: Option<Who>, referee: &mut dyn Referee) -> bool {
        let fighter = &mut self.position.fighters[user];
        let kind = fighter.kind;
        let is_reply = fighter.vitals.numbers[REPLY] != 0;
        self.times_made[fighter.first_use + made.place] += 1;
        if made.spending.is_an_attack {
            fighter.is_opening = false;
            if !is_reply {
                fighter.last_target = self.targets.first().copied();
            }
        }
        if self.is_heard {
            referee.hear(self, user, Event::Makes { choice: made.by(user), targets: &self.targets, is_reply });
        }
        if made.has_a_price {
            self.pay(user, made.place, referee);
        }
        if made.is_an_item {
            return self.use_item(user, made.place, holder, referee);
        }
        self.take_in_hand(user, made.place);
        let mut meeting = Meeting {
            attacker: kind,
            made: made.place,
            manner: made.manner,
            row: made.row,
            defender: kind,
            is_on_oneself: false,
            nth: 0,
        };
        while let Some(&target) = self.targets.get(meeting.nth) {
            // An earlier target may have left the user of another kind.
            if self.roster.has_kinds {
                meeting = self.meeting(made.by(user), target, meeting.nth);
            }
            (meeting.defender, meeting.is_on_oneself) = (self.position.fighters[target].kind, user == target);
            let pair = &mut self.position.pair(&mut self.occasion, user, target);
            let least_hp = pair.attacker.hp().min(pair.defender.hp());
            match referee.attack(&self.roster, &meeting, pair) {
                Ok(true) => {}
                halted => return self.unless_halted(halted),
            }
            // Most blows leave nothing to follow up.
            let anyone_is_down = least_hp.min(pair.attacker.hp()).min(pair.defender.hp()) <= 0;
            if anyone_is_down
                || !pair.occasion.happenings.is_empty()
                || self.roster.looks_past_hp
                || self.roster.follows_uses
            {
                self.follow_up(user, target, holder, referee);
            }
            self.tell(referee, target, Event::Struck);
            meeting.nth += 1;
        }
        self.put_away(user);
        true
    }

    #[cold]
    #[inline(never)]
    pub(super) fn unless_halted(&mut self, goes_on: Result<bool, Stop>) -> bool {
        goes_on.map_err(|stop| self.halt(stop)).unwrap_or(false)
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
    fn make_replies(&mut self, first: ChosenMove, holder: Option<Who>, referee: &mut dyn Referee) -> bool {
        // Those that a reply calls for come after these, and are never reached.
        for nth in 0..self.replies.len() {
            let (choice, target) = match self.replies[nth] {
                CalledReply::Again(target) => (first, target),
                CalledReply::Back(user) => {
                    let manner = self.manner_of(user);
                    let picked = self.roster.character(self.position.fighters[user].kind).picked;
                    let place = picked.unwrap_or_else(|| self.usual_move(user));
                    if !self.move_at(user, place).targets.is_hostile() || self.position.fighters[user].is_passive {
                        continue;
                    }
                    (ChosenMove { user, place, manner }, first.user)
                }
            };
            self.position.fighters[choice.user].vitals.numbers[REPLY] = 1;
            self.aim_at(target);
            let goes_on =
                !self.can_reply(choice, target) || self.carry_out(choice.user, &self.ready(choice), holder, referee);
            self.position.fighters[choice.user].vitals.numbers[REPLY] = 0;
            if !goes_on {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    pub(super) fn aim_at(&mut self, target: Who) {
        self.targets.clear();
        self.targets.push(target);
    }

    fn can_reply(&mut self, choice: ChosenMove, target: Who) -> bool {
        let [ours, theirs] = [choice.user, target].map(|who| &self.position.fighters[who]);
        let are_fighting = ours.stands() && theirs.stands() && ours.side != theirs.side;
        let can = are_fighting
            && self.with_planned_move(choice, |combat, planned| {
                combat.can_begin(choice.user, planned) && combat.is_allowed(choice.user, planned, target)
            });
        self.put_down(choice.user);
        can
    }
}
