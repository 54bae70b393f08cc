//! Conditions: gaining them, what they do as a turn starts, and their running out.

use super::{Acting, AmountId, Combat, Event, Referee, Who};
use crate::rulebook::HP;
use crate::rules::Stop;
use crate::rules::aids::Condition;
use crate::schema::limits;

pub(super) type ConditionId = usize;

/// What a condition does.
pub(crate) struct ConditionRule {
    /// As it is stored and shown, with no duration.
    pub(super) condition: Condition,
    /// A number that it shares with all those whose place it takes. One with no name takes none's.
    pub(super) name: Option<usize>,
    /// The place among the vitals of the counter that stands in for it.
    pub(super) counter: Option<usize>,
    /// The HP that it takes, and that it gives, as its bearer's turn starts.
    pub hp_changes: [Option<AmountId>; 2],
    pub loses_turn: bool,
    pub moves_stats: bool,
    /// Its count goes down as its giver's turn comes, and not as its bearer's ends.
    pub counts_rounds: bool,
    pub outlasts_the_fight: bool,
}

/// A condition on a fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Borne {
    pub id: ConditionId,
    /// Turns or rounds, or `None` until it is removed.
    pub left: Option<i32>,
    pub giver: Who,
    /// It came in its bearer's present turn, which does not count.
    pub is_fresh: bool,
}

impl Combat {
    /// Brings all that follows from a fighter's conditions up to date.
    pub(crate) fn follow_conditions(&mut self, who: Who) {
        let (fighter, conditions) = (&mut self.position.fighters[who], &self.position.conditions[who]);
        fighter.has_conditions = !conditions.is_empty();
        fighter.kind = self.roster.kind_with(fighter.kind, conditions);
    }

    fn place_of(&self, who: Who, id: ConditionId) -> Option<usize> {
        let name = self.roster.condition(id).name;
        let is_it = |borne: &Borne| borne.id == id || (name.is_some() && self.roster.condition(borne.id).name == name);
        self.position.conditions[who].iter().position(is_it)
    }

    pub(crate) fn bears(&self, who: Who, id: ConditionId) -> bool {
        let counter = self.roster.condition(id).counter;
        counter.is_some_and(|place| self.position.fighters[who].vitals.numbers[place] > 0)
            || self.place_of(who, id).is_some()
    }

    /// Says whether a counter stands in for the condition.
    pub(super) fn set_counter_for(&mut self, who: Who, borne: Borne) -> bool {
        let Some(place) = self.roster.condition(borne.id).counter else { return false };
        let count = &mut self.position.fighters[who].vitals.numbers[place];
        *count = (*count).max(1);
        true
    }

    /// It takes the place of any of its name, and says whether there was room.
    ///
    /// The turn has often passed to the victim by the time that the GM marks them. If they have done nothing yet, it
    /// starts as if it had come before their turn.
    pub(crate) fn give(&mut self, who: Who, mut borne: Borne, referee: &mut dyn Referee) -> Result<bool, Stop> {
        if self.set_counter_for(who, borne) {
            referee.hear(self, who, Event::Gains(Borne { left: None, ..borne }));
            return Ok(true);
        }
        let rule = self.roster.condition(borne.id);
        let turn = self.open_turn(who);
        let is_early = turn.is_some_and(|turn| turn.is_untouched());
        borne.is_fresh =
            (borne.is_fresh || (turn.is_some() && !is_early)) && borne.left.is_some() && !rule.counts_rounds;
        let replaced = self.place_of(who, borne.id).filter(|_| rule.name.is_some());
        let conditions = &mut self.position.conditions[who];
        match replaced {
            Some(place) => drop(conditions.remove(place)),
            None if conditions.len() >= limits::LIST => return Ok(false),
            None => {}
        }
        conditions.push(borne);
        self.follow_conditions(who);
        referee.hear(self, who, Event::Gains(borne));
        if let Some(turn) = turn.filter(|_| is_early && replaced.is_none() && !self.position.is_over) {
            let first = self.position.conditions[who].len() - 1;
            if !self.start_conditions(who, first, referee)? {
                self.close_turn(Acting { who, turn }, referee);
            }
        }
        Ok(true)
    }

    /// Says whether they bore it.
    pub(crate) fn remove(&mut self, who: Who, condition: Borne, referee: &mut dyn Referee) -> bool {
        let exactly = self.position.conditions[who].iter().position(|borne| *borne == condition);
        let removed =
            match (exactly.or_else(|| self.place_of(who, condition.id)), self.roster.condition(condition.id).counter) {
                (Some(place), _) => self.position.conditions[who].remove(place),
                (None, Some(counter)) if self.bears(who, condition.id) => {
                    self.position.fighters[who].vitals.numbers[counter] = 0;
                    Borne { left: None, ..condition }
                }
                (None, _) => return false,
            };
        self.follow_conditions(who);
        referee.hear(self, who, Event::Loses(removed));
        true
    }

    /// Runs a fighter's conditions from the one at `first` on, and says whether they may then act.
    #[inline(never)]
    pub(super) fn start_conditions(&mut self, who: Who, first: usize, referee: &mut dyn Referee) -> Result<bool, Stop> {
        let mut stunning = None;
        for place in first..self.position.conditions[who].len() {
            let borne = self.position.conditions[who][place];
            let rule = self.roster.condition(borne.id);
            stunning = stunning.or(rule.loses_turn.then_some(borne));
            for (sign, amount) in [-1, 1].into_iter().zip(rule.hp_changes) {
                let Some(amount) = amount.filter(|_| self.position.fighters[who].stands()) else { continue };
                match self.amount(who, amount, referee) {
                    Ok(amount) => {
                        self.shift(who, HP, sign * amount, referee);
                        referee.hear(self, who, Event::Ticks(borne, sign * amount));
                    }
                    Err(stop) => referee.excuse(who, stop)?,
                }
            }
        }
        let stands = self.position.fighters[who].stands();
        if let Some(borne) = stunning.filter(|_| stands) {
            referee.hear(self, who, Event::LosesTurn(borne));
        }
        Ok(stands && stunning.is_none())
    }

    /// As this fighter's turn comes.
    #[inline(never)]
    pub(super) fn count_rounds_down(&mut self, giver: Who, referee: &mut dyn Referee) {
        for bearer in 0..self.position.fighters.len() {
            if self.position.fighters[bearer].has_conditions {
                self.count_down(bearer, Some(giver), referee);
            }
        }
    }

    /// Counts one off each of a fighter's conditions in turns, or with a `giver`, off each that they gave for rounds.
    #[inline(never)]
    pub(super) fn count_down(&mut self, who: Who, giver: Option<Who>, referee: &mut dyn Referee) {
        let mut place = 0;
        while let Some(borne) = self.position.conditions[who].get_mut(place) {
            let counts_rounds = self.roster.condition(borne.id).counts_rounds;
            let is_due = giver == counts_rounds.then_some(borne.giver) && !std::mem::take(&mut borne.is_fresh);
            match &mut borne.left {
                Some(..=1) if is_due => {
                    let ended = Borne { left: None, ..self.position.conditions[who].remove(place) };
                    self.follow_conditions(who);
                    referee.hear(self, who, Event::Loses(ended));
                    continue;
                }
                Some(left) if is_due => *left -= 1,
                _ => {}
            }
            place += 1;
        }
    }
}
