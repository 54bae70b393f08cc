//! How many attacks it takes to drop a defender.

use serde::{Deserialize, Serialize};

use crate::analysis::duel::duellists;
use crate::analysis::exact::{Chain, ExactFight, Stage};
use crate::analysis::simulation::{RunBudget, Simulation};
use crate::analysis::{MOST_LABOUR, MOST_ROUNDS, or_estimate};
use crate::combat::{Acting, Combat, Entrant, Outcome, Side, Turn};
use crate::dice::{Paths, share};

use crate::rules::{Declared, Matchup, Refusal};

const WORK_BUDGET: u64 = 20_000_000;
const MOST_POSITIONS: usize = 200_000;
const SAMPLES: u32 = 10_000;
/// The count stops once the defender is this likely to be down.
const ENOUGH: f64 = 0.99;
/// A turn that is lost or refused is no attack, and is waited out. After this many steps, which is eight rounds, it
/// counts as a miss.
const MOST_STEPS: usize = 32;

/// The chance that the defender is down for good after 1, 2, 3… attacks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct AttacksNeeded {
    /// How many runs were sampled, or `None` if the chances are exact.
    pub runs: Option<u32>,
    pub down_by: Vec<f64>,
}

impl AttacksNeeded {
    /// The fewest attacks that give at least this chance, and the chance that they give.
    pub(crate) fn for_chance(&self, wanted: f64) -> Option<(usize, f64)> {
        self.down_by.iter().position(|&chance| chance >= wanted - 1e-12).map(|index| (index + 1, self.down_by[index]))
    }

    /// The first attack is made as things stand, and it alone has the matchup's one-offs. The two then take turns, in
    /// which the defender does nothing.
    pub(crate) fn of(matchup: &Matchup) -> Result<Self, Refusal> {
        or_estimate(exactly(matchup, WORK_BUDGET), || sample(matchup))
    }
}

/// The two, with the attacker's turn already begun.
fn practice(matchup: &Matchup) -> Result<Combat, Refusal> {
    Declared::new(matchup, false)?.check()?;
    let mut matchup = matchup.clone();
    matchup.attacker.action = matchup.system.about().with_a_move(&matchup.attacker.sheet, &matchup.attacker.action);
    let entrants = duellists(&matchup, false).map(|entrant| Entrant { repeats_one_move: true, ..entrant });
    let mut combat = Combat::new(&matchup.system, &matchup.rules, entrants);
    let position = &mut combat.position;
    (position.round, position.acting) = (1, Some(Acting { who: 0, turn: Turn::default() }));
    (position.fighters[1].is_passive, position.fighters[1].attacks_per_turn) = (true, 0);
    let attacker = &mut position.fighters[0];
    attacker.last_turn = 1;
    // A trap's maker may be down, and it is sprung all the same.
    if !attacker.stands() {
        attacker.vitals.set_hp(1);
    }
    combat.take_stock();
    Ok(combat)
}

pub(in crate::analysis) fn exactly(matchup: &Matchup, budget: u64) -> Result<AttacksNeeded, Refusal> {
    let fight = &mut ExactFight::new(practice(matchup)?, |_, has_attacked| has_attacked);
    let paths = &mut Paths::with_budget(budget);
    let mut chain = Chain::new(vec![(fight.packed(), 1.0)], MOST_POSITIONS);
    let mut down_by = Vec::new();
    let mut down = 0.0;
    let mut attacker_fell = 0.0;
    while down_by.len() < MOST_ROUNDS && down < ENOUGH {
        chain.go_to_a_pause(fight, MOST_STEPS, paths)?;
        down +=
            chain.take(Stage::Decided(Outcome::Won(Side::Heroes))) + chain.take(Stage::Decided(Outcome::NobodyStands));
        attacker_fell += chain.take(Stage::Decided(Outcome::Won(Side::Foes)));
        let not_down = chain.total() + attacker_fell;
        debug_assert!((down + not_down - 1.0).abs() < 1e-9, "{down} + {not_down} is not 1");
        down_by.push(share(down, not_down));
    }
    Ok(AttacksNeeded { runs: None, down_by })
}

pub(in crate::analysis) fn sample(matchup: &Matchup) -> Result<AttacksNeeded, Refusal> {
    let mut combat = practice(matchup)?;
    // Not every round has an attack.
    combat.last_round = 2 * MOST_ROUNDS as u32;
    let mut simulation = Simulation::new(combat, None)?;
    simulation.plan_fights(SAMPLES)?;
    simulation.take_counts();
    let mut falls = [0u32; MOST_ROUNDS];
    let runs = simulation.repeat(0, 0..SAMPLES, RunBudget::of(MOST_LABOUR), &mut |simulation, _| {
        simulation.fight()?;
        let attacks = simulation.take_counts().iter().sum::<u64>() as usize;
        let position = &simulation.combat.position;
        let defender = &position.fighters[1];
        // One who falls in their own turn, as to poison, still stood after the attack before it.
        let fell_later = defender.last_turn == position.round;
        if let Some(fell) = falls.get_mut((attacks + usize::from(fell_later)).max(1) - 1) {
            *fell += u32::from(!defender.stands());
        }
        Ok(true)
    })?;
    let mut down_by = Vec::new();
    let mut down = 0;
    for fell in falls {
        if f64::from(down) >= ENOUGH * f64::from(runs) {
            break;
        }
        down += fell;
        down_by.push(f64::from(down) / f64::from(runs));
    }
    Ok(AttacksNeeded { runs: Some(runs), down_by })
}
