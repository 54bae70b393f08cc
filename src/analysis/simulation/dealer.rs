//! The referee of a simulation. It is the one place that is compiled for each system, with its rules inlined into the
//! turn, because that is where a simulation spends its time.

use std::rc::Rc;

use crate::analysis::amounts::Amounts;
use crate::analysis::blows::{Drawn, Survey, Tables};
use crate::analysis::grid::Grid;
use crate::combat::{AmountId, Combat, KindId, Meeting, Participant, Referee, Roster, Who};
use crate::dice::Random;
use crate::rules::{
    Initiative, Pair, Refusal, Rolled, Ruleset, Stop, System, Vitals, declare, run_attack, with_system,
};

/// Pairings grow with the square of the kinds. Past this many, all are declared anew as they come up.
const MOST_PAIRINGS: usize = 45_000;
/// A rulebook's pairing holds its programs, so it counts once more for each so many characters of the text.
const CHARACTERS_IN_A_PAIRING: usize = 400;

/// A `Dealer` of any system.
pub(super) trait Deals: Referee {
    fn dice(&mut self) -> &mut Random;
    fn play_out(&mut self, combat: &mut Combat) -> Result<(), Stop>;
    fn take_counts(&mut self) -> Vec<u64>;
    fn take_turns(&mut self) -> u64;
    fn begin_trials(&mut self);
    /// Builds the tables that are worth it for `scale` times as many runs as the trials had.
    fn end_trials(&mut self, scale: u64) -> Result<(), Stop>;
    /// Drops all that can be made again, which is all but the pairings that have tables.
    fn forget(&mut self);
}

pub(super) fn dealer_for(ruleset: &Ruleset) -> Result<Box<dyn Deals>, Stop> {
    with_system!(ruleset, system => Box::new(Dealer::new(system, ruleset)) as Box<dyn Deals>)
}

struct Dealer<S: System> {
    system: S,
    random: Random,
    /// Attacks so far, by the bits of the specials that came up in them.
    counts: Vec<u64>,
    turns: u64,
    /// By kind.
    stats: Vec<Option<Rc<S::Stats>>>,
    pairings: Grid<Box<Pairing<S>>>,
    /// How many more pairings may be made before they are forgotten, and how many may be in all.
    room: usize,
    most_pairings: usize,
    amounts: Amounts,
    survey: Option<Survey<S>>,
}

/// One kind's attack on another.
struct Pairing<S: System> {
    /// Or why it cannot be made, whatever the fighters' state.
    attack: Result<S::Attack, Refusal>,
    tables: Option<Tables<S::Carry>>,
}

impl<S: System> Dealer<S> {
    fn new(system: &S, ruleset: &Ruleset) -> Self {
        let most_pairings = MOST_PAIRINGS / (1 + ruleset.text().map_or(0, str::len) / CHARACTERS_IN_A_PAIRING);
        Dealer {
            system: system.clone(),
            random: Random::seeded(0),
            counts: vec![0; 1 << system.about().specials.len()],
            turns: 0,
            stats: Vec::new(),
            pairings: Grid::default(),
            room: most_pairings,
            most_pairings,
            amounts: Amounts::default(),
            survey: None,
        }
    }

    #[cold]
    #[inline(never)]
    fn read(&mut self, roster: &Roster, kind: KindId) -> Rc<S::Stats> {
        self.stats.resize(self.stats.len().max(kind + 1), None);
        self.stats[kind]
            .get_or_insert_with(|| Rc::new(self.system.stats(&roster.rules, roster.combatant(kind))))
            .clone()
    }

    #[cold]
    #[inline(never)]
    fn pair(&mut self, roster: &Roster, meeting: Meeting) {
        if self.room == 0 {
            self.pairings.retain(|pairing| pairing.tables.is_some());
            self.room = self.most_pairings;
        }
        self.room -= 1;
        let parties @ [attacker, defender] = &roster.parties(meeting);
        let attack = if attacker.one_offs.is_empty() && defender.one_offs.is_empty() {
            let [ours, theirs] = [meeting.attacker, meeting.defender].map(|kind| self.read(roster, kind));
            self.system.declare(&roster.rules, (&ours, &attacker.action), (&theirs, &defender.action))
        } else {
            declare(&self.system, &roster.rules, parties.each_ref())
        };
        *self.pairings.cell(meeting.place()) = Some(Box::new(Pairing { attack, tables: None }));
    }
}

impl<S: System> Referee for Dealer<S> {
    #[inline(always)]
    fn roll(&mut self, sides: i32) -> i32 {
        self.random.face(1, sides)
    }

    fn initiative(&mut self, roster: &Roster, _: Who, fighter: &Participant) -> Result<Initiative, Stop> {
        let stats = self.read(roster, fighter.kind);
        self.system.initiative(&stats, &fighter.vitals, &mut self.random)
    }

    #[inline(always)]
    fn start_turn(&mut self, roster: &Roster, _: Who, fighter: &mut Participant) -> Result<bool, Stop> {
        self.turns += 1;
        loop {
            if let Some(Some(stats)) = self.stats.get(fighter.kind) {
                return self.system.start_turn(stats, &mut fighter.vitals, &mut self.random);
            }
            self.read(roster, fighter.kind);
        }
    }

    #[inline(always)]
    fn idle(&mut self, _: &Roster, vitals: &mut Vitals) {
        self.system.idle(vitals);
    }

    #[inline(always)]
    fn attack(&mut self, roster: &Roster, meeting: Meeting, pair: &mut Pair) -> Result<bool, Stop> {
        let pairing = loop {
            match self.pairings.get(meeting.place()) {
                Some(pairing) => break pairing,
                None => self.pair(roster, meeting),
            }
        };
        let attack = match &pairing.attack {
            Ok(attack) => attack,
            Err(refusal) => return refusal.unless_stopped().map(|()| false),
        };
        let survey = self.survey.as_mut().map(|survey| (survey, meeting.place()));
        let blows = &mut Drawn { tables: pairing.tables.as_ref(), survey, rolled: Rolled::default() };
        let Some(blow) = run_attack(&self.system, attack, meeting.nth == 0, pair, blows, &mut self.random)? else {
            return Ok(false);
        };
        self.counts[usize::from(blow.specials.bits())] += 1;
        Ok(true)
    }

    fn amount(&mut self, roster: &Roster, fighter: &Participant, amount: AmountId) -> Result<i64, Stop> {
        self.amounts.work_out(roster, fighter, amount, &mut self.random)
    }
}

impl<S: System> Deals for Dealer<S> {
    fn dice(&mut self) -> &mut Random {
        &mut self.random
    }

    fn play_out(&mut self, combat: &mut Combat) -> Result<(), Stop> {
        combat.play_out(self)
    }

    fn take_counts(&mut self) -> Vec<u64> {
        let none = vec![0; self.counts.len()];
        std::mem::replace(&mut self.counts, none)
    }

    fn take_turns(&mut self) -> u64 {
        std::mem::take(&mut self.turns)
    }

    fn begin_trials(&mut self) {
        self.survey = self.system.suits_tables().then(Survey::new);
    }

    fn end_trials(&mut self, scale: u64) -> Result<(), Stop> {
        let Some(survey) = self.survey.take() else { return Ok(()) };
        for (place, number, table) in
            survey.tables(&self.system, scale, |place| self.pairings.get(place)?.attack.as_ref().ok())?
        {
            if let Some(pairing) = self.pairings.cell(place) {
                pairing.tables.get_or_insert_default().insert(number, table);
            }
        }
        Ok(())
    }

    fn forget(&mut self) {
        self.pairings.retain(|pairing| pairing.tables.is_some());
        (self.stats, self.amounts) = Default::default();
    }
}
