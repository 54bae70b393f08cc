use serde::{Deserialize, Serialize};

use super::rare_stops::look_for_a_stop;
use crate::analysis::blows::{MOST_STRIKE_PATHS, list_in_any_system};
use crate::analysis::{MOST_LABOUR, or_estimate};
use crate::dice::{Distribution, Paths, Random, Role, Script, ScriptThenSource, Umpire, share};
use crate::rulebook::Happening;
use crate::rules::{Blow, Declared, Ending, Matchup, Pair, Refusal, Stop, Vitals};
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
    /// Every amount of HP that it can give its target, as `damage` has them. It is empty if it never gives any.
    #[serde(default)]
    pub healing: Vec<(i64, f64)>,
    /// The chance that its target gets each of the rulebook's conditions that it can give them, by name.
    #[serde(default)]
    pub conditions: Vec<(String, f64)>,
    /// Why it does nothing, if it cannot hurt, heal or give a condition.
    pub harmless: Option<String>,
}

impl From<Matchup> for OddsQuestion {
    fn from(matchup: Matchup) -> Self {
        OddsQuestion { matchup, ..OddsQuestion::default() }
    }
}

impl AttackOdds {
    pub(crate) fn mean_healing(&self) -> f64 {
        mean(&self.healing)
    }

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
        or_estimate(paths.capped(MOST_STRIKE_PATHS, |paths| self.exactly(paths)), || self.sample())
    }

    /// The exact odds, if they take this little work. It goes die by die, as play does, and so needs no worker's code.
    pub(crate) fn within(&self, budget: u64) -> Option<AttackOdds> {
        let declared = Declared::new(&self.matchup, self.paid).ok()?;
        declared.check().ok()?;
        let mut sums = OutcomeWeights::default();
        let run = |paths: &mut Paths| TargetOutcome::rolled(&declared, &mut ScriptThenSource::new(&self.given, paths));
        Paths::with_budget(budget).each(run, |effects, chance| sums.add(effects, chance)).ok()?;
        Some(self.exact_odds(&sums, &declared))
    }

    fn exactly(&self, paths: &mut Paths) -> Result<AttackOdds, Refusal> {
        let declared = Declared::new(&self.matchup, self.paid)?;
        let Matchup { system, rules, .. } = &self.matchup;
        let mut listing = list_in_any_system(system, rules, declared.parties.each_ref(), &self.given)?;
        declared.check()?;
        let mut occasion = declared.occasion.clone();
        let run = |paths: &mut Paths| {
            let mut vitals = declared.vitals;
            occasion.happenings.clear();
            let blow = listing.run(declared.first_target, &mut Pair::of(&mut vitals, &mut occasion), paths)?;
            Ok::<_, Stop>(TargetOutcome::of(&declared, blow, &vitals, &occasion.happenings))
        };
        let mut sums = OutcomeWeights::default();
        paths.each(run, |effects, chance| sums.add(effects, chance))?;
        Ok(self.exact_odds(&sums, &declared))
    }

    fn exact_odds(&self, sums: &OutcomeWeights, declared: &Declared) -> AttackOdds {
        let mut odds = sums.odds(declared, None);
        if odds.hurt == 0.0
            && odds.healing.is_empty()
            && odds.conditions.is_empty()
            && declared.made.targets.is_hostile()
        {
            odds.harmless = Some(declared.attack.why_harmless(odds.hit > 0.0, self.matchup.names()));
        }
        odds
    }

    fn sample(&self) -> Result<AttackOdds, Refusal> {
        let declared = Declared::new(&self.matchup, self.paid)?;
        declared.check()?;
        if self.matchup.system.text().is_some() {
            look_for_a_stop(&declared, &self.given)?;
        }
        let mut sums = OutcomeWeights::default();
        let mut random = Random::seeded(0);
        let mut runs = 0;
        while runs < SAMPLES && random.labour_done() < MOST_LABOUR {
            sums.add(TargetOutcome::rolled(&declared, &mut ScriptThenSource::new(&self.given, &mut random))?, 1.0);
            runs += 1;
        }
        Ok(sums.odds(&declared, Some(runs)))
    }
}

/// What one fall of the dice does to the target.
struct TargetOutcome {
    blow: Blow<()>,
    stands: bool,
    healing: i64,
    /// A bit for each of the rulebook's conditions.
    gets: u32,
}

impl TargetOutcome {
    fn rolled(declared: &Declared, umpire: &mut dyn Umpire) -> Result<Self, Stop> {
        let Ending { blow, vitals, happenings } = declared.run(umpire)?;
        Ok(TargetOutcome::of(declared, blow, &vitals, &happenings))
    }

    #[inline]
    fn of(declared: &Declared, blow: Blow<()>, after: &[Vitals; 2], happenings: &[Happening]) -> Self {
        let target = declared.target;
        let gets = happenings.iter().fold(0, |gets, happening| match *happening {
            Happening::Gets { owner, condition, .. } if owner == Role::Defender || target == 0 => gets | 1 << condition,
            _ => gets,
        });
        let healing = (after[target].hp() - declared.vitals[target].hp()).max(0).into();
        TargetOutcome {
            blow,
            stands: declared.stands(target, after),
            healing: if blow.damage > 0 { 0 } else { healing },
            gets,
        }
    }
}

/// The weights of a move's outcomes so far. Each pair is of no and then yes.
#[derive(Default)]
struct OutcomeWeights {
    damage: Distribution<i64>,
    /// Only where there is some.
    healing: Distribution<i64>,
    gets: [f64; 32],
    hit: [f64; 2],
    stands: [f64; 2],
}

impl OutcomeWeights {
    #[inline]
    fn add(&mut self, TargetOutcome { blow, stands, healing, mut gets }: TargetOutcome, weight: f64) {
        self.damage.add(blow.damage, weight);
        self.hit[usize::from(blow.hit)] += weight;
        self.stands[usize::from(stands)] += weight;
        if healing > 0 {
            self.healing.add(healing, weight);
        }
        while gets != 0 {
            self.gets[gets.trailing_zeros() as usize] += weight;
            gets &= gets - 1;
        }
    }

    fn odds(&self, declared: &Declared, runs: Option<u32>) -> AttackOdds {
        // Exact chances are left as they came, so that a test of their sum can fail.
        let whole = runs.map_or(1.0, f64::from);
        let chances = |amounts: &Distribution<i64>| {
            let mut chances: Vec<_> = amounts.iter().map(|(amount, weight)| (amount, weight / whole)).collect();
            sort_by_key(&mut chances, |(amount, _)| *amount);
            chances
        };
        let mut damage = chances(&self.damage);
        let mut healing = chances(&self.healing);
        let unhealed = 1.0 - healing.iter().map(|(_, chance)| chance).sum::<f64>();
        if !healing.is_empty() && unhealed > 1e-12 {
            healing.insert(0, (0, unhealed));
        }
        for amounts in [&mut damage, &mut healing] {
            if let [(_, only)] = &mut amounts[..] {
                *only = 1.0;
            }
        }
        let game = &declared.matchup.system.about().game;
        let hp = declared.vitals[declared.target].hp();
        let conditions = game.conditions.iter().zip(self.gets).filter(|(_, weight)| *weight > 0.0);
        let stays_down = share(self.stands[0], self.stands[1]);
        AttackOdds {
            runs,
            hp,
            hit: share(self.hit[1], self.hit[0]),
            hurt: self.damage.chance(|amount| amount > 0),
            drop: if game.has_defeat || hp == 0 {
                stays_down
            } else {
                self.damage.chance(|amount| amount >= hp.into())
            },
            stays_down,
            mean: mean(&damage),
            damage,
            healing,
            conditions: conditions
                .map(|(condition, weight)| (condition.name().to_owned(), (weight / whole).min(1.0)))
                .collect(),
            harmless: None,
        }
    }
}

fn mean(chances: &[(i64, f64)]) -> f64 {
    chances.iter().map(|(amount, chance)| *amount as f64 * chance).sum()
}

#[test]
fn small_odds_that_go_die_by_die_are_the_workers_own_in_every_system() {
    use crate::rules::tests::{Cases, any_matchup};

    Cases::in_each_system(10, |system, seed| {
        let question = OddsQuestion::from(any_matchup(system, false, seed));
        let small = question.within(30_000)?;
        let full = question.answer().unwrap();
        let figures = |odds: &AttackOdds| [odds.hit, odds.hurt, odds.drop, odds.stays_down, odds.mean];
        assert!(figures(&small).iter().zip(figures(&full)).all(|(one, other)| (one - other).abs() < 1e-9), "{seed}");
        assert_eq!((small.range(), &small.harmless), (full.range(), &full.harmless));
        assert_eq!(question.within(0), None);
        Some(())
    });
}
