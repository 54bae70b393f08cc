//! The referee who follows every path through the dice.

use crate::analysis::amounts::ReadyAmounts;
use crate::analysis::blows::{ListsBlows, list_in_any_system};
use crate::analysis::grid::LazyGrid;
use crate::combat::{AmountId, Meeting, Participant, Referee, Roster, SectionRule, Who};
use crate::dice::{Die, Paths, Role, Script, Source};
use crate::rulebook::{REPLY, Solo};
use crate::rules::{Fraction, Pair, Refusal, Stop};

/// What is kept from one path to the next.
#[derive(Default)]
pub(crate) struct Exact {
    attacks: LazyGrid<Result<Box<dyn ListsBlows>, Refusal>>,
    amounts: ReadyAmounts,
}

pub(crate) struct PathReferee<'a> {
    exact: &'a mut Exact,
    paths: &'a mut Paths,
    pub has_attacked: bool,
}

impl Exact {
    #[inline(always)]
    pub(crate) fn on<'a>(&'a mut self, paths: &'a mut Paths) -> PathReferee<'a> {
        PathReferee { exact: self, paths, has_attacked: false }
    }
}

impl Referee for PathReferee<'_> {
    fn roll(&mut self, sides: i32) -> i32 {
        self.paths.roll(Die::new(Role::Attacker, "", "", sides))
    }

    fn attend(&mut self, _: Who, _: Solo, rule: SectionRule) -> Result<Fraction, Stop> {
        rule(self.paths)
    }

    fn start_turn(&mut self, roster: &Roster, _: Who, fighter: &mut Participant) -> Result<bool, Stop> {
        roster.stats(fighter.kind).start_turn(&mut fighter.vitals, self.paths)
    }

    #[inline(always)]
    fn attack(&mut self, roster: &Roster, &meeting: &Meeting, pair: &mut Pair) -> Result<bool, Stop> {
        let declare = || {
            list_in_any_system(&roster.system, &roster.rules, roster.parties(meeting).each_ref(), &Script::default())
        };
        match self.exact.attacks.cell(meeting.place()).get_or_insert_with(declare) {
            Ok(attack) => drop(attack.run(meeting.nth == 0, pair, self.paths)?),
            Err(refusal) => refusal.unless_stopped()?,
        }
        self.has_attacked |= pair.attacker.numbers[REPLY] == 0;
        Ok(true)
    }

    fn amount(&mut self, roster: &Roster, fighter: &Participant, amount: AmountId) -> Result<i64, Stop> {
        self.exact.amounts.work_out(roster, fighter, amount, self.paths)
    }
}
