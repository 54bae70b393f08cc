//! Several fights in a row, with the heroes' wounds carried from each to the next.

use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{MOST_LATE_KINDS, RunBudget, Simulation, Tally};
use crate::analysis::{MOST_LABOUR, MOST_ROUNDS};
use crate::combat::{BySide, Combat, Entrant, KindId, Outcome, Side, Start, Targeting, Who};
use crate::rules::{Refusal, Rest, Ruleset, Stop};
use crate::schema::{Sheet, Switches};

/// It goes on for as long as the heroes win.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Series {
    pub system: Ruleset,
    pub rules: Switches,
    /// Everyone who is in any of the fights, as they start out.
    pub cast: Vec<Sheet>,
    /// Those of the cast who go on from fight to fight, and rest between them.
    pub party: Vec<Who>,
    pub legs: Vec<Leg>,
    pub rest: Rest,
    pub seed: u32,
    pub planned_runs: u32,
    /// Those that are to be played now.
    pub runs: Range<u32>,
    /// As `Batch::most_ms`.
    pub most_ms: Option<u64>,
}

/// One of the fights.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Leg {
    /// By their places in the cast.
    pub fighters: Vec<(Who, Side)>,
    pub start: Start,
    pub targeting: BySide<Targeting>,
    pub rested: bool,
}

impl Series {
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
        let mut kinds = Kinds::default();
        simulation.plan(self.planned_runs, &mut |simulation, _| self.play(simulation, &mut kinds, &mut tallies))?;
        tallies = blank;
        let budget = RunBudget::of(MOST_LABOUR).within(self.most_ms);
        simulation.repeat(self.seed, self.runs.clone(), budget, &mut |simulation, _| {
            self.play(simulation, &mut kinds, &mut tallies)
        })?;
        Ok(tallies)
    }

    /// Plays one run, and says whether there is room for another: a restart must not forget what is in `kinds`.
    fn play(&self, simulation: &mut Simulation, kinds: &mut Kinds, tallies: &mut [Tally]) -> Result<bool, Stop> {
        for (leg, tally) in self.legs.iter().zip(tallies) {
            let combat = &mut simulation.combat;
            for &(who, side) in &leg.fighters {
                if leg.rested {
                    combat.rest(who, Rest::FULL);
                }
                if self.party.contains(&who) {
                    self.read_afresh(combat, kinds, who, side);
                }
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
            leg.fighters.iter().for_each(|(who, _)| combat.leave(*who));
            self.party.iter().for_each(|who| combat.rest(*who, self.rest));
        }
        Ok(simulation.combat.roster.kind_count() <= simulation.foreseen + MOST_LATE_KINDS)
    }

    /// Automatic play weighs a fighter's moves by their side, and by the kept numbers with which they begin the fight.
    fn read_afresh(&self, combat: &mut Combat, kinds: &mut Kinds, who: Who, side: Side) {
        let about = self.system.about();
        let fighter = &mut combat.position.fighters[who];
        let kept =
            || about.numbers().zip(fighter.vitals.numbers).filter(|(field, _)| about.game.kept.contains(&field.key));
        let key = (who, side as usize, kept().map(|(_, number)| number).collect());
        fighter.kind = *kinds.entry(key).or_insert_with(|| {
            let mut sheet = self.cast[who].clone();
            kept()
                .filter(|(field, number)| field.number(&self.cast[who]) != *number)
                .for_each(|(field, number)| field.set_number(&mut sheet, number));
            combat.roster.enter(&Entrant::usual(&self.system, &sheet, side))
        });
    }
}

/// The kind of each of the party, by who they are, their side and their kept numbers.
type Kinds = FxHashMap<(Who, usize, Vec<i32>), KindId>;
