//! What each row of a move list does between two fighters, whether or not the attacker has it.

use serde::{Deserialize, Serialize};

use crate::dice::{Paths, Random, Script, ScriptThenSource};
use crate::rulebook::Happening;
use crate::rules::aids::item::pool_label;
use crate::rules::moves::{PICK_KEY, Targets};
use crate::rules::sheet::NAME;
use crate::rules::{Declared, Ending, Matchup, Refusal, Stop};
use crate::schema::Record;

/// Exact work for one move, and the sampling that takes its place. A list may have hundreds.
const BUDGET: u64 = 30_000;
const SAMPLES: u32 = 2_000;
const MOST_LABOUR: u64 = 300_000;
/// How many throws are tried to see whether a move heals.
const THROWS: usize = 12;

/// A move on one target. The amounts are averages, with a miss as 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct MoveOdds {
    pub name: String,
    /// Why it cannot be made. The figures are then 0.
    pub refusal: Option<String>,
    /// How many were sampled, or `None` if the figures are exact.
    pub runs: Option<u32>,
    pub hit: f64,
    pub damage: f64,
    pub healing: f64,
    /// What it takes from each of its user's pools. HP comes last.
    pub costs: Vec<(String, f64)>,
    /// The chance that it gives each condition.
    pub conditions: Vec<(String, f64)>,
}

impl Matchup {
    /// With the attacker making a move of these values, or of the row that it names.
    pub(crate) fn making(mut self, entry: Record) -> Matchup {
        let list = self.system.about().move_list();
        list.set_entries(&mut self.attacker.sheet, vec![(entry.name().into(), entry)]);
        self.attacker.action.set(PICK_KEY, 0);
        self
    }

    pub(crate) fn making_the_row(self, name: &str) -> Matchup {
        self.making(Record::default().with(&NAME.key, name))
    }

    /// A heal would do nothing for someone who is whole, so its target is put at 1 HP, and one who is fallen at 0.
    pub(crate) fn with_a_wound_to_heal(self) -> Matchup {
        let about = self.system.about();
        let targets = about.move_of(&self.attacker.sheet, &self.attacker.action).targets;
        if targets.is_hostile() {
            return self;
        }
        let mut wounded = self.clone();
        let target = if targets == Targets::User { &mut wounded.attacker } else { &mut wounded.defender };
        if about.hp().given(&target.sheet).is_some() {
            return self;
        }
        about.hp().set_number(&mut target.sheet, i32::from(targets != Targets::Fallen));
        if targets == Targets::Fallen || wounded.heals() { wounded } else { self }
    }

    fn heals(&self) -> bool {
        let Ok(declared) = Declared::new(self, false) else { return false };
        let script = Script::default();
        let mut random = Random::seeded(0);
        let mut throw = || declared.run(&mut ScriptThenSource::new(&script, &mut random));
        (0..THROWS).any(|_| throw().is_ok_and(|ending| healing(&declared, &ending) > 0))
    }
}

fn healing(declared: &Declared, ending: &Ending) -> i32 {
    let gained = ending.vitals[declared.target].hp() - declared.vitals[declared.target].hp();
    if ending.blow.damage > 0 { 0 } else { gained.max(0) }
}

impl MoveOdds {
    pub(super) fn of(matchup: &Matchup, name: &str) -> MoveOdds {
        let matchup = matchup.clone().making_the_row(name).with_a_wound_to_heal();
        let odds = MoveOdds::worked_out(&matchup)
            .unwrap_or_else(|refusal| MoveOdds { refusal: Some(refusal.to_string()), ..MoveOdds::default() });
        MoveOdds { name: name.to_owned(), ..odds }
    }

    fn worked_out(matchup: &Matchup) -> Result<MoveOdds, Refusal> {
        let declared = Declared::new(matchup, false)?;
        declared.check()?;
        let mut sums = MoveSums::new(&declared);
        match Paths::with_budget(BUDGET).each(|paths| declared.run(paths), |ending, chance| sums.add(&ending, chance)) {
            Err(Stop::OverBudget) => {}
            ended => return Ok(ended.map(|()| sums.odds(None))?),
        }
        let mut sums = MoveSums::new(&declared);
        let mut random = Random::seeded(0);
        let mut runs = 0;
        while runs < SAMPLES && random.labour_done() < MOST_LABOUR {
            sums.add(&declared.run(&mut ScriptThenSource::new(&Script::default(), &mut random))?, 1.0);
            runs += 1;
        }
        Ok(sums.odds(Some(runs)))
    }

    /// Its damage, or its healing if that is more.
    pub(crate) fn effect(&self) -> f64 {
        self.damage.max(self.healing)
    }

    /// The pool that pays for it, and its effect for each point of that.
    pub(crate) fn per_point(&self) -> Option<(&str, f64)> {
        let (pool, cost) = self.costs.first().filter(|_| self.effect() > 0.0)?;
        Some((pool, self.effect() / cost))
    }
}

/// A move's endings so far, each times its weight.
struct MoveSums<'a> {
    declared: &'a Declared<'a>,
    /// The weight of the misses, and of the hits.
    weights: [f64; 2],
    damage: f64,
    healing: f64,
    /// By pool, with its place among the vitals.
    spent: Vec<(usize, f64)>,
    /// By the rulebook's condition.
    given: Vec<f64>,
}

impl<'a> MoveSums<'a> {
    fn new(declared: &'a Declared) -> Self {
        let about = declared.matchup.system.about();
        MoveSums {
            declared,
            weights: [0.0; 2],
            damage: 0.0,
            healing: 0.0,
            spent: about.places_of_pools().map(|place| (place, 0.0)).collect(),
            given: vec![0.0; about.game.conditions.len()],
        }
    }

    fn add(&mut self, ending: &Ending, weight: f64) {
        self.weights[usize::from(ending.blow.hit)] += weight;
        self.damage += ending.blow.damage as f64 * weight;
        self.healing += f64::from(healing(self.declared, ending)) * weight;
        for (place, spent) in &mut self.spent {
            let loss = self.declared.vitals[0].numbers[*place] - ending.vitals[0].numbers[*place];
            *spent += f64::from(loss.max(0)) * weight;
        }
        for (place, given) in self.given.iter_mut().enumerate() {
            let gives = |happening: &Happening| matches!(happening, Happening::Gets { condition, .. } if usize::from(*condition) == place);
            if ending.happenings.iter().any(gives) {
                *given += weight;
            }
        }
    }

    fn odds(&self, runs: Option<u32>) -> MoveOdds {
        let about = self.declared.matchup.system.about();
        let [misses, hits] = self.weights;
        let whole = misses + hits;
        let mut costs: Vec<_> = (0..)
            .zip(&self.spent)
            .map(|(pool, (_, spent))| (pool_label(about, pool).to_owned(), spent / whole))
            .collect();
        costs.rotate_left(1);
        costs.retain(|(_, cost)| *cost > 0.0);
        let conditions = about.game.conditions.iter().zip(&self.given).filter(|(_, given)| **given > 0.0);
        MoveOdds {
            runs,
            hit: hits / whole,
            damage: self.damage / whole,
            healing: self.healing / whole,
            costs,
            conditions: conditions
                .map(|(condition, given)| (condition.name().to_owned(), (given / whole).min(1.0)))
                .collect(),
            ..MoveOdds::default()
        }
    }
}
