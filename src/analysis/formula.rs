//! What a formula in one fighter's numbers comes to: an item's amount, or a roll that the GM calls for.

use serde::{Deserialize, Serialize};

use super::blows::MOST_STRIKE_PATHS;
use super::{MOST_LABOUR, or_estimate};
use crate::dice::{Distribution, Paths, Random};
use crate::rules::aids::ReadyAmount;
use crate::rules::{Combatant, Refusal, Ruleset};
use crate::schema::{Switches, sort_by_key};

const SAMPLES: u32 = 40_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FormulaQuestion {
    pub system: Ruleset,
    pub rules: Switches,
    pub roller: Combatant,
    pub formula: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct FormulaOdds {
    /// How many rolls were sampled, or `None` if the odds are exact.
    pub runs: Option<u32>,
    /// Every total with its chance, least first.
    pub totals: Vec<(i64, f64)>,
}

impl FormulaQuestion {
    pub(crate) fn answer(&self) -> Result<FormulaOdds, Refusal> {
        let amount = ReadyAmount::in_play(&self.system, &self.rules, &self.roller, &self.formula)?;
        let vitals = self.system.about().vitals(&self.roller.sheet);
        let paths = &mut Paths::with_budget(MOST_STRIKE_PATHS);
        let exact = paths.distribution(|paths| amount.work_out(&vitals, paths));
        or_estimate(exact.map(|totals| FormulaOdds::of(&totals, None)).map_err(Refusal::from), || {
            let mut totals = Distribution::default();
            let mut random = Random::seeded(0);
            let mut runs = 0;
            while runs < SAMPLES && random.labour_done() < MOST_LABOUR {
                totals.add(amount.work_out(&vitals, &mut random)?, 1.0);
                runs += 1;
            }
            Ok(FormulaOdds::of(&totals, Some(runs)))
        })
    }
}

impl FormulaOdds {
    fn of(weights: &Distribution<i64>, runs: Option<u32>) -> Self {
        let whole = runs.map_or(1.0, f64::from);
        let mut totals: Vec<_> = weights.iter().map(|(total, weight)| (total, weight / whole)).collect();
        sort_by_key(&mut totals, |(total, _)| *total);
        FormulaOdds { runs, totals }
    }

    /// The chance of this total or more.
    pub(crate) fn reaching(&self, number: i64) -> f64 {
        let (short, enough) = self.totals.split_at(self.totals.partition_point(|(total, _)| *total < number));
        if short.is_empty() { 1.0 } else { enough.iter().fold(0.0, |sum, (_, chance)| sum + chance) }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn odds(formula: &str) -> Result<FormulaOdds, Refusal> {
        let text = "Sheet:\nMax HP = 9\nStealth = 0\nCondition Quiet:\nStealth += 5\nAttack:\nDamage = 1";
        let sheet = json!({"stealth": 3, "conditions": [{"name": "Quiet"}]});
        let roller = Combatant::new((&sheet).into());
        let system = Ruleset::from_text(text).unwrap();
        FormulaQuestion { system, rules: Switches::default(), roller, formula: formula.to_owned() }.answer()
    }

    #[test]
    fn a_rolls_odds_are_exact_and_go_by_the_numbers_that_conditions_leave() {
        let stealth = odds("d20 + Stealth").unwrap();
        assert_eq!((stealth.runs, stealth.reaching(9), stealth.reaching(29)), (None, 1.0, 0.0));
        assert!((stealth.reaching(15) - 0.7).abs() < 1e-12);
        assert!(odds("d20 + Stelth").unwrap_err().to_string().contains("Did you mean “Stealth”?"));
    }
}
