//! Conditions: gaining them, what they do as a turn starts, and their running out.

use super::{Acting, Combat, ConditionId, ConditionRule, Event, HeldCondition, Referee, Who};
use crate::rulebook::{self, HP, Solo};
use crate::rules::Fraction;

use crate::schema::limits;

impl Combat {
    fn place_of(&self, who: Who, id: ConditionId) -> Option<usize> {
        let name = self.roster.condition(id).name;
        let is_it =
            |held: &HeldCondition| held.id == id || (name.is_some() && self.roster.condition(held.id).name == name);
        self.position.conditions[who].iter().position(is_it)
    }

    pub(crate) fn bears(&self, who: Who, id: ConditionId) -> bool {
        let counter = self.roster.condition(id).counter;
        counter.is_some_and(|place| self.position.fighters[who].vitals.numbers[place] > 0)
            || self.place_of(who, id).is_some()
    }

    /// Says whether a counter stands in for the condition.
    pub(super) fn set_counter_for(&mut self, who: Who, held: HeldCondition) -> bool {
        let Some(place) = self.roster.condition(held.id).counter else { return false };
        let count = &mut self.position.fighters[who].vitals.numbers[place];
        *count = (*count).max(1);
        true
    }

    /// It takes the place of any of its name, and says whether there was room.
    ///
    /// The turn has often passed to the victim by the time that the GM marks them. If they have done nothing yet, it
    /// starts as if it had come before their turn.
    pub(crate) fn give(&mut self, who: Who, mut held: HeldCondition, referee: &mut dyn Referee) -> bool {
        if self.set_counter_for(who, held) {
            self.tell(referee, who, Event::Gains(HeldCondition { left: None, ..held }));
            return true;
        }
        let rule = self.roster.condition(held.id);
        let turn = self.open_turn(who);
        let is_early = turn.is_some_and(|turn| turn.is_untouched());
        held.is_fresh = (held.is_fresh || (turn.is_some() && !is_early)) && held.left.is_some() && !held.counts_rounds;
        let replaced = self.place_of(who, held.id).filter(|_| rule.name.is_some());
        let conditions = &mut self.position.conditions[who];
        match replaced {
            Some(place) => drop(conditions.remove(place)),
            None if conditions.len() >= limits::LIST => return false,
            None => {}
        }
        conditions.push(held);
        self.roster.counts_rounds |= held.counts_rounds;
        self.follow_conditions(who);
        self.tell(referee, who, Event::Gains(held));
        if let Some(turn) = turn.filter(|_| is_early && replaced.is_none() && !self.position.is_over)
            && !(self.start_condition(who, held, referee) && self.position.fighters[who].stands())
        {
            self.close_turn(Acting { who, turn }, referee);
        }
        true
    }

    /// Says whether they bore it.
    pub(crate) fn remove(&mut self, who: Who, condition: HeldCondition, referee: &mut dyn Referee) -> bool {
        let exactly = self.position.conditions[who].iter().position(|held| *held == condition);
        let removed =
            match (exactly.or_else(|| self.place_of(who, condition.id)), self.roster.condition(condition.id).counter) {
                (Some(place), _) => self.position.conditions[who].remove(place),
                (None, Some(counter)) if self.bears(who, condition.id) => {
                    self.position.fighters[who].vitals.numbers[counter] = 0;
                    HeldCondition { left: None, ..condition }
                }
                (None, _) => return false,
            };
        self.follow_conditions(who);
        self.tell(referee, who, Event::Loses(removed));
        true
    }

    /// Runs a fighter's conditions, the rulebook's first, and says whether they may then act.
    #[inline(never)]
    pub(super) fn start_conditions(&mut self, who: Who, referee: &mut dyn Referee) -> bool {
        let mut acts = true;
        let mut to_come = self.roster.conditions_that_start_turns;
        // Each is looked for only as it comes up, since the lines of one may give or end another.
        while let held @ 1.. = to_come & self.position.fighters[who].vitals.numbers[rulebook::CONDITIONS] as u32
            && self.position.fighters[who].stands()
        {
            let id = held.trailing_zeros();
            to_come &= u32::MAX << id << 1;
            acts &= self.run_section(who, Solo::Condition(id as u8), referee).is_none_or(Fraction::is_yes);
        }
        let mut place = 0;
        while self.roster.has_conditions_of_a_form()
            && let Some(&held) = self.position.conditions[who].get(place)
        {
            acts &= held.id < self.roster.written_conditions || self.start_condition(who, held, referee);
            place += 1;
        }
        acts
    }

    /// Says whether it lets them act.
    fn start_condition(&mut self, who: Who, held: HeldCondition, referee: &mut dyn Referee) -> bool {
        if held.id < self.roster.written_conditions {
            let has_lines = self.roster.conditions_that_start_turns >> held.id & 1 == 1;
            return !has_lines
                || self.run_section(who, Solo::Condition(held.id as u8), referee).is_none_or(Fraction::is_yes);
        }
        let ConditionRule { hp_changes, loses_turn, .. } = *self.roster.condition(held.id);
        for (sign, amount) in [-1, 1].into_iter().zip(hp_changes) {
            let Some(amount) = amount.filter(|_| self.position.fighters[who].stands()) else { continue };
            match self.amount(who, amount, referee) {
                Ok(amount) => {
                    self.shift(who, HP, sign * amount);
                    self.tell(referee, who, Event::Ticks(held, sign * amount));
                }
                Err(stop) => self.unless_excused(who, stop, referee),
            }
        }
        if loses_turn && self.position.fighters[who].stands() {
            self.tell(referee, who, Event::LosesTurn(held));
        }
        !loses_turn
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
        while let Some(held) = self.position.conditions[who].get_mut(place) {
            let is_due = giver == held.counts_rounds.then_some(held.giver) && !std::mem::take(&mut held.is_fresh);
            match &mut held.left {
                Some(..=1) if is_due => {
                    let ended = HeldCondition { left: None, ..self.position.conditions[who].remove(place) };
                    self.follow_conditions(who);
                    self.tell(referee, who, Event::Loses(ended));
                    continue;
                }
                Some(left) if is_due => *left -= 1,
                _ => {}
            }
            place += 1;
        }
    }
}
