use serde::{Deserialize, Serialize};

use crate::analysis::blows::MOST_STRIKE_PATHS;
use crate::analysis::exact::Reach;
use crate::analysis::{MOST_LABOUR, or_estimate};
use crate::dice::{Distribution, Given, Paths, Random, Script, share};
use crate::rules::{Blow, Declared, Matchup, Pair, Refusal, Stop};
use crate::schema::sort_by_key;

const SAMPLES: u32 = 40_000;

/// An attack, and whatever is already settled about it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct OddsQuestion {
    pub matchup: Matchup,
    #[serde(default)]
    pub given: Script,
    /// The attacker paid against an earlier target.
    #[serde(default)]
    pub paid: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct AttackOdds {
    /// How many attacks were sampled, or `None` if the odds are exact.
    pub runs: Option<u32>,
    /// The defender's HP that the odds assume.
    pub hp: i32,
    pub hit: f64,
    pub hurt: f64,
    /// The chance that the damage takes the defender to 0 HP.
    pub drop: f64,
    /// The chance that they are still down once the attack is over.
    pub stays_down: f64,
    pub mean: f64,
    /// Every possible amount with its chance, least first. A miss is 0.
    pub damage: Vec<(i64, f64)>,
    /// Why it cannot hurt, if it cannot.
    pub harmless: Option<String>,
}

impl From<Matchup> for OddsQuestion {
    fn from(matchup: Matchup) -> Self {
        OddsQuestion { matchup, ..OddsQuestion::default() }
    }
}

impl AttackOdds {
    /// The least and the most damage of an attack that hurts.
    pub(crate) fn range(&self) -> Option<(i64, i64)> {
        let least = self.damage.iter().find(|(amount, _)| *amount > 0)?;
        Some((least.0, self.damage.last()?.0))
    }
}

impl OddsQuestion {
    pub(crate) fn answer(&self) -> Result<AttackOdds, Refusal> {
        self.answer_from(&mut Paths::with_budget(MOST_STRIKE_PATHS))
    }

    /// As `answer`, from a budget that other questions share.
    pub(in crate::analysis) fn answer_from(&self, paths: &mut Paths) -> Result<AttackOdds, Refusal> {
        or_estimate(paths.capped(MOST_STRIKE_PATHS, |paths| self.exactly(Reach::ALL, paths)), || self.sample())
    }

    pub(crate) fn within(&self, budget: u64) -> Option<AttackOdds> {
        self.exactly(Reach::FIRST_SCREEN, &mut Paths::with_budget(budget)).ok()
    }

    fn exactly(&self, reach: Reach, paths: &mut Paths) -> Result<AttackOdds, Refusal> {
        let Matchup { system, rules, attacker, defender } = &self.matchup;
        let mut listing = (reach.list)(system, rules, [attacker, defender], &self.given)?;
        let declared = Declared::new(&self.matchup, self.paid)?;
        declared.check()?;
        let run = |paths: &mut Paths| {
            let mut vitals = declared.vitals;
            let blow = listing.run(declared.first_target, &mut Pair::of(&mut vitals), paths)?;
            Ok::<_, Stop>(blow.map(|blow| (blow, vitals[1].stands())))
        };
        let mut sums = Sums::default();
        paths.each(run, |outcome, chance| {
            outcome.into_iter().for_each(|(blow, stands)| sums.add(blow, stands, chance))
        })?;
        let mut odds = sums.odds(declared.vitals[1].hp(), None);
        if odds.hurt == 0.0 {
            odds.harmless = Some(declared.attack.why_harmless(odds.hit > 0.0, self.matchup.names()));
        }
        Ok(odds)
    }

    fn sample(&self) -> Result<AttackOdds, Refusal> {
        let declared = Declared::new(&self.matchup, self.paid)?;
        let (mut sums, mut random, mut runs) = (Sums::default(), Random::seeded(0), 0);
        while runs < SAMPLES && random.labour_done() < MOST_LABOUR {
            let (blow, [_, defender]) = declared.run(&mut Given::new(&self.given, &mut random))?;
            sums.add(blow, defender.stands(), 1.0);
            runs += 1;
        }
        Ok(sums.odds(declared.vitals[1].hp(), Some(runs)))
    }
}

/// The weights of an attack's outcomes so far. Each pair is of no and then yes.
#[derive(Default)]
struct Sums {
    damage: Distribution<i64>,
    hit: [f64; 2],
    stands: [f64; 2],
}

impl Sums {
    #[inline]
    fn add(&mut self, blow: Blow<()>, stands: bool, weight: f64) {
        self.damage.add(blow.damage, weight);
        self.hit[usize::from(blow.hit)] += weight;
        self.stands[usize::from(stands)] += weight;
    }

    fn odds(&self, hp: i32, runs: Option<u32>) -> AttackOdds {
        // Exact chances are left as they came, so that a test of their sum can fail.
        let whole = runs.map_or(1.0, f64::from);
        let mut damage: Vec<_> = self.damage.iter().map(|(amount, weight)| (amount, weight / whole)).collect();
        sort_by_key(&mut damage, |(amount, _)| *amount);
        if let [(_, only)] = &mut damage[..] {
            *only = 1.0;
        }
        AttackOdds {
            runs,
            hp,
            hit: share(self.hit[1], self.hit[0]),
            hurt: self.damage.chance(|amount| amount > 0),
            drop: self.damage.chance(|amount| amount >= hp.into()),
            stays_down: share(self.stands[0], self.stands[1]),
            mean: damage.iter().map(|(amount, chance)| *amount as f64 * chance).sum(),
            damage,
            harmless: None,
        }
    }
}
