//! The dealer, with two jobs that a forecast has no time for.

use super::effects::EffectCounter;
use super::settled::SettledMove;
use crate::analysis::simulation::dealer::AnyDealer;
use crate::combat::{AmountId, Combat, Event, Meeting, Participant, Referee, Roster, SectionRule, Who};
use crate::dice::Random;
use crate::rulebook::{REPLY, Solo};
use crate::rules::{Fraction, Pair, Stop, Vitals};

pub(super) struct Assistant<'a> {
    dealer: &'a mut dyn AnyDealer,
    /// The move that is being made, if someone chose it.
    settled: Option<&'a SettledMove<'a>>,
    replies_made: usize,
    /// It hears all that happens.
    counter: Option<&'a mut EffectCounter>,
}

impl<'a> Assistant<'a> {
    pub(super) fn new(
        dealer: &'a mut dyn AnyDealer,
        settled: Option<&'a SettledMove<'a>>,
        counter: Option<&'a mut EffectCounter>,
    ) -> Self {
        Assistant { dealer, settled, replies_made: 0, counter }
    }
}

impl Referee for Assistant<'_> {
    fn attack(&mut self, roster: &Roster, meeting: &Meeting, pair: &mut Pair) -> Result<bool, Stop> {
        let Some(settled) = self.settled else { return self.dealer.attack(roster, meeting, pair) };
        if pair.attacker.numbers[REPLY] == 0 {
            return settled.strike(meeting.nth, pair, self.dealer.dice()).map(|()| true);
        }
        let is_made = settled.reply(self.replies_made, roster, *meeting, pair, self.dealer.dice())?;
        self.replies_made += 1;
        Ok(is_made || self.dealer.attack(roster, meeting, pair)?)
    }

    fn hear(&mut self, combat: &Combat, who: Who, event: Event) {
        if let Some(counter) = &mut self.counter {
            counter.hear(combat, who, event);
        }
    }

    fn roll(&mut self, sides: i32) -> i32 {
        self.dealer.roll(sides)
    }

    fn unattended(&mut self) -> Option<&mut Random> {
        self.dealer.unattended()
    }

    fn attend(&mut self, who: Who, section: Solo, rule: SectionRule) -> Result<Fraction, Stop> {
        self.dealer.attend(who, section, rule)
    }

    fn start_turn(&mut self, roster: &Roster, who: Who, fighter: &mut Participant) -> Result<bool, Stop> {
        self.dealer.start_turn(roster, who, fighter)
    }

    fn idle(&mut self, roster: &Roster, vitals: &mut Vitals) {
        self.dealer.idle(roster, vitals);
    }

    fn amount(&mut self, roster: &Roster, fighter: &Participant, amount: AmountId) -> Result<i64, Stop> {
        self.dealer.amount(roster, fighter, amount)
    }
}
