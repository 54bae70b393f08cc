//! The referee of a simulation. It is the one place that is compiled for each system, with its rules inlined into the
//! turn, because that is where a simulation spends its time.

use std::ops::Range;

use super::pairings::Pairings;
use super::run_state::RunState;
use super::{RunBudget, Tally, plain};
use crate::analysis::amounts::ReadyAmounts;
use crate::analysis::blows::{OpeningSurvey, Roller};
use crate::combat::{AmountId, Combat, Event, Manner, Meeting, Participant, Referee, Roster, SectionRule, Who};
use crate::dice::Random;
use crate::rulebook::Solo;
use crate::rules::{Fraction, Pair, Ruleset, Stop, System, Vitals, with_system};

/// A move's user, its name and its targets.
pub(crate) type MoveMade = (Who, String, Vec<Who>);

/// A `Dealer` of any system.
pub(super) trait AnyDealer: Referee {
    fn dice(&mut self) -> &mut Random;
    fn play_out(&mut self, combat: &mut Combat) -> Result<(), Stop>;
    /// As `plain::play_many`, if the fight is a plain one, or else it plays none.
    fn play_many(
        &mut self,
        combat: &mut Combat,
        runs: (u32, Range<u32>),
        budget: &mut RunBudget,
        tally: &mut Tally,
    ) -> Result<Option<bool>, Stop>;
    fn take_counts(&mut self) -> Vec<u64>;
    fn take_idle_turns(&mut self) -> u64;
    /// Those of a fight that `is_heard`.
    fn take_moves(&mut self) -> Vec<MoveMade>;
    fn begin_trials(&mut self);
    /// Builds the tables that are worth it for `scale` times as many runs as the trials had.
    fn end_trials(&mut self, scale: u64) -> Result<(), Stop>;
    /// Drops all that can be made again, which is all but the pairings that have tables.
    fn forget(&mut self);
}

pub(super) fn dealer_for(ruleset: &Ruleset) -> Result<Box<dyn AnyDealer>, Stop> {
    with_system!(ruleset, system => Box::new(Dealer::new(system, ruleset)) as Box<dyn AnyDealer>)
}

struct Dealer<S: System> {
    pairings: Pairings<S>,
    amounts: ReadyAmounts,
    moves: Vec<MoveMade>,
    dice: RunState<S>,
    /// What `admit_the_plain` last said, and for how many kinds.
    admitted: Option<(usize, bool)>,
}

impl<S: System> Dealer<S> {
    fn new(system: &S, ruleset: &Ruleset) -> Self {
        let counts = vec![0; 1 << system.about().specials.len()];
        let dice = RunState { random: Random::seeded(0), roller: Roller::new(), idle_turns: 0, counts };
        Dealer {
            pairings: Pairings::new(system, ruleset),
            amounts: ReadyAmounts::default(),
            moves: Vec::new(),
            dice,
            admitted: None,
        }
    }

    /// Makes room for every kind's steady move on every other, and says whether there is that much.
    fn admit_the_plain(&mut self, Combat { roster, .. }: &Combat) -> bool {
        let kinds = roster.kind_count();
        if self.admitted.is_none_or(|(known, _)| known != kinds) {
            let manners = (0..kinds).flat_map(|kind| [(kind, Manner::Usual), (kind, Manner::Opening)]);
            let rows = manners.map(|(kind, manner)| plain::meeting(roster, kind, manner, 0).row);
            self.admitted = Some((kinds, self.pairings.admit_all(rows, kinds)));
        }
        self.admitted.is_some_and(|(_, fits)| fits)
    }
}

impl<S: System> Referee for Dealer<S> {
    #[inline(always)]
    fn roll(&mut self, sides: i32) -> i32 {
        self.dice.random.face(1, sides)
    }

    #[inline(always)]
    fn unattended(&mut self) -> Option<&mut Random> {
        Some(&mut self.dice.random)
    }

    fn attend(&mut self, _: Who, _: Solo, rule: SectionRule) -> Result<Fraction, Stop> {
        rule(&mut self.dice.random)
    }

    #[inline(always)]
    fn start_turn(&mut self, roster: &Roster, _: Who, fighter: &mut Participant) -> Result<bool, Stop> {
        self.pairings.admit(fighter.kind);
        self.pairings.system.start_turn(
            self.pairings.stats(roster, fighter.kind),
            &mut fighter.vitals,
            &mut self.dice.random,
        )
    }

    #[inline(always)]
    fn idle(&mut self, _: &Roster, vitals: &mut Vitals) {
        self.dice.idle(&self.pairings.system, vitals);
    }

    #[inline(always)]
    fn attack(&mut self, roster: &Roster, meeting: &Meeting, pair: &mut Pair) -> Result<bool, Stop> {
        loop {
            match self.pairings.at(meeting.place()) {
                Some(pairing) => {
                    return self.dice.attack(&self.pairings.system, pairing, meeting.nth == 0, pair).map(|()| true);
                }
                None => self.pairings.add(roster, meeting),
            }
        }
    }

    fn amount(&mut self, roster: &Roster, fighter: &Participant, amount: AmountId) -> Result<i64, Stop> {
        self.amounts.work_out(roster, fighter, amount, &mut self.dice.random)
    }

    fn hear(&mut self, combat: &Combat, who: Who, event: Event) {
        note_move(&mut self.moves, combat, who, event);
    }
}

impl<S: System> AnyDealer for Dealer<S> {
    fn dice(&mut self) -> &mut Random {
        &mut self.dice.random
    }

    fn play_out(&mut self, combat: &mut Combat) -> Result<(), Stop> {
        if combat.is_plain() && !combat.is_heard && self.admit_the_plain(combat) {
            while !combat.position.is_over && !combat.is_between_rounds() {
                combat.step(self)?;
            }
            plain::play_out(combat, &self.pairings, &mut self.dice)?;
        }
        // A loop of its own makes a system a seventh quicker, and the download 3 KB larger. The house-ruled three share one.
        if S::IS_HOUSE_RULED { combat.play_out(self) } else { combat.play_out_inline(self) }
    }

    fn play_many(
        &mut self,
        combat: &mut Combat,
        runs: (u32, Range<u32>),
        budget: &mut RunBudget,
        tally: &mut Tally,
    ) -> Result<Option<bool>, Stop> {
        let is_ready =
            !combat.position.is_over && combat.is_between_rounds() && combat.position.round < combat.last_round;
        if !(is_ready && combat.is_plain() && self.admit_the_plain(combat)) {
            return Ok(None);
        }
        plain::play_many(combat, &self.pairings, &mut self.dice, runs, budget, tally).map(Some)
    }

    fn take_counts(&mut self) -> Vec<u64> {
        let none = vec![0; self.dice.counts.len()];
        std::mem::replace(&mut self.dice.counts, none)
    }

    fn take_idle_turns(&mut self) -> u64 {
        std::mem::take(&mut self.dice.idle_turns)
    }

    fn take_moves(&mut self) -> Vec<MoveMade> {
        std::mem::take(&mut self.moves)
    }

    fn begin_trials(&mut self) {
        self.dice.roller.survey = self.pairings.system.suits_tables().then(OpeningSurvey::new);
    }

    fn end_trials(&mut self, scale: u64) -> Result<(), Stop> {
        let Some(survey) = self.dice.roller.survey.take() else { return Ok(()) };
        let attack = |place| self.pairings.at(place)?.attack.as_ref().ok();
        for (place, number, table) in survey.tables(&self.pairings.system, scale, attack)? {
            if let Some(pairing) = self.pairings.at_mut(place) {
                pairing.tables.insert(number, table);
            }
        }
        Ok(())
    }

    fn forget(&mut self) {
        self.pairings.forget();
        self.amounts = ReadyAmounts::default();
    }
}

fn note_move(moves: &mut Vec<MoveMade>, combat: &Combat, who: Who, event: Event) {
    if let Event::Makes { choice, targets, .. } = event {
        let (_, name) = combat.roster.character(combat.position.fighters[who].kind).id_and_name(choice.place);
        moves.push((who, name.to_owned(), targets.to_vec()));
    }
}
