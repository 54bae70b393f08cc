//! Several fights in a row, with the heroes' wounds carried from each to the next.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Simulation, Tally};
use crate::analysis::{MOST_LABOUR, MOST_ROUNDS, Scenario};
use crate::combat::{BySide, Combat, Entrant, Outcome, Side, Start, Targeting, Who};
use crate::fight::Squad;
use crate::rules::sheet::without_notes;
use crate::rules::{Refusal, Rest, Ruleset, Stop};
use crate::schema::{Sheet, SheetId, Switches};

/// It goes on for as long as the heroes win.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Series {
    system: Ruleset,
    rules: Switches,
    /// Everyone who is in any of the fights, as they start out.
    cast: Vec<Sheet>,
    legs: Vec<Leg>,
    rest: Rest,
    seed: u32,
    planned_runs: u32,
    /// Those that are to be played now.
    runs: Range<u32>,
}

/// One of the fights.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Leg {
    /// By their places in the cast.
    fighters: Vec<(Who, Side)>,
    start: Start,
    targeting: BySide<Targeting>,
    rested: bool,
}

impl Series {
    /// The scenarios are all under one system. Whoever fights beside the heroes, or is one, is the same person in each
    /// fight. The other foes are new each time.
    pub(crate) fn new(scenarios: &[Scenario], rest: Rest, seed: u32, runs: u32) -> Option<Self> {
        let (mut cast, mut legs) = (Vec::new(), Vec::new());
        let mut party: Vec<((&SheetId, u8), Who)> = Vec::new();
        for scenario in scenarios {
            let mut fighters = Vec::new();
            for Squad { pick, sheet } in &scenario.squads {
                let is_on_both = scenario.side(Side::Heroes).any(|hero| hero.pick.source == pick.source);
                let is_of_the_party =
                    pick.side == Side::Heroes || (!is_on_both && pick.count == 1 && Side::of(sheet) == Side::Heroes);
                for person in (0..pick.count).map(|copy| (&pick.source, copy)) {
                    let known =
                        party.iter().find(|(member, _)| is_of_the_party && *member == person).map(|(_, who)| *who);
                    let who = known.unwrap_or(cast.len());
                    if known.is_none() {
                        cast.push(without_notes(sheet));
                        party.extend(is_of_the_party.then_some((person, who)));
                    }
                    fighters.push((who, pick.side));
                }
            }
            legs.push(Leg { fighters, start: scenario.start, targeting: scenario.targeting, rested: scenario.rested });
        }
        let Scenario { system, rules, .. } = scenarios.first()?.clone();
        Some(Series { system, rules, cast, legs, rest, seed, planned_runs: runs, runs: 0..runs })
    }

    pub(crate) fn planned_runs(&self) -> u32 {
        self.planned_runs
    }

    /// Only these of its runs, for one worker.
    pub(crate) fn part(&self, runs: Range<u32>) -> Series {
        Series { runs, ..self.clone() }
    }

    /// A tally for each fight, of the runs that got as far as that. It stops short if they are very slow.
    pub(crate) fn tallies(&self) -> Result<Vec<Tally>, Refusal> {
        let first_side = |who: Who| {
            self.legs.iter().flat_map(|leg| &leg.fighters).find(|fighter| fighter.0 == who).map(|fighter| fighter.1)
        };
        let entrants = self
            .cast
            .iter()
            .enumerate()
            .map(|(who, sheet)| Entrant::usual(&self.system, sheet, first_side(who).unwrap_or_default()));
        let mut combat = Combat::new(&self.system, &self.rules, entrants);
        combat.last_round = MOST_ROUNDS as u32;
        let mut simulation = Simulation::new(combat, None)?;
        let blank: Vec<Tally> = self.legs.iter().map(|leg| Tally::new(leg.fighters.len(), false)).collect();
        let mut tallies = blank.clone();
        simulation.plan(self.planned_runs, &mut |simulation, _| self.play(simulation, &mut tallies))?;
        tallies = blank;
        simulation.repeat(self.seed, self.runs.clone(), MOST_LABOUR, &mut |simulation, _| {
            self.play(simulation, &mut tallies)
        })?;
        Ok(tallies)
    }

    fn play(&self, simulation: &mut Simulation, tallies: &mut [Tally]) -> Result<bool, Stop> {
        // The cast is listed in the order in which they first appear.
        let mut have_fought = 0;
        for (leg, tally) in self.legs.iter().zip(tallies) {
            let combat = &mut simulation.combat;
            for &(who, _) in leg.fighters.iter().filter(|_| leg.rested) {
                combat.rest(who, Rest::FULL);
            }
            combat.begin_again(&leg.fighters);
            combat.targeting = leg.targeting;
            let fighters = leg.fighters.iter().map(|(who, _)| *who).enumerate();
            let starters: Vec<(usize, Who)> =
                fighters.filter(|(_, who)| combat.position.fighters[*who].stands()).collect();
            simulation.opening = Some(leg.start);
            simulation.fight()?;
            let combat = &mut simulation.combat;
            tally.count(&combat.position, starters.into_iter());
            if combat.position.outcome() != Some(Outcome::Won(Side::Heroes)) {
                break;
            }
            for &(who, _) in &leg.fighters {
                combat.leave(who);
                have_fought = have_fought.max(who + 1);
            }
            (0..have_fought).for_each(|who| combat.rest(who, self.rest));
        }
        Ok(true)
    }
}
