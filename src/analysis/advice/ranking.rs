//! Every attack that is open to an attacker, by its average damage.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::options::{LARGEST_NUMBER, neighbours};
use crate::analysis::{Cost, MOST_LABOUR, OddsQuestion};
use crate::dice::{Paths, Random};
use crate::rules::{Matchup, Refusal, sheet};
use crate::schema::{Action, Field, Kind, json};

const MOST_TRIED: usize = 200;
/// The exact work of all the attacks together. After that a few are sampled, and then the search stops.
const PATH_BUDGET: u64 = 8_000_000;
const MOST_SAMPLED: usize = 6;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ranking {
    /// The best first. Those that the rules refuse are left out.
    pub attacks: Vec<RankedAttack>,
    /// If not, the search went from the best so far to those one change away, until its budget ran out.
    pub is_whole: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct RankedAttack {
    pub action: Action,
    /// These four are as in `AttackOdds`.
    pub runs: Option<u32>,
    pub mean: f64,
    pub hurt: f64,
    pub stays_down: f64,
    pub costs: Vec<Cost>,
}

impl RankedAttack {
    /// The order of summing leaves equal averages a hair apart.
    pub(super) fn level(&self) -> i64 {
        (self.mean * 1e6).round() as i64
    }

    pub(super) fn price(&self) -> i32 {
        self.costs.iter().map(|cost| cost.least + cost.most).sum()
    }
}

struct AttackWeigher<'a> {
    matchup: &'a Matchup,
    paths: Paths,
    random: Random,
    sampled: usize,
}

impl AttackWeigher<'_> {
    /// `None` if the rules refuse the action.
    fn weigh(&mut self, action: &Action) -> Result<Option<RankedAttack>, Refusal> {
        let mut question = OddsQuestion::from(self.matchup.clone());
        question.matchup.attacker.action = action.clone();
        let odds = match question.answer_from(&mut self.paths) {
            Ok(odds) => odds,
            Err(refusal) => return Ok(refusal.unless_stopped().map(|()| None)?),
        };
        self.sampled += usize::from(odds.runs.is_some());
        Ok(Some(RankedAttack {
            action: action.clone(),
            runs: odds.runs,
            mean: odds.mean,
            hurt: odds.hurt,
            stays_down: odds.stays_down,
            costs: Cost::of(&question.matchup, &mut self.random)?,
        }))
    }

    fn is_spent(&self) -> bool {
        self.sampled >= MOST_SAMPLED || self.random.labour_done() > MOST_LABOUR
    }

    /// A number that is free and only ever helps, such as a bonus from the GM, is not the attacker's to choose.
    fn is_a_choice(&mut self, field: &Field) -> Result<bool, Refusal> {
        if !matches!(field.kind, Kind::Number { .. }) {
            return Ok(true);
        }
        let [none, most] =
            [0, LARGEST_NUMBER].map(|number| self.matchup.attacker.action.clone().with(&field.key, number));
        let both = self.weigh(&none)?.zip(self.weigh(&most)?);
        Ok(both.is_none_or(|(none, most)| most.price() > none.price() || most.hurt < none.hurt - 1e-9))
    }
}

impl Ranking {
    pub(crate) fn of(matchup: &Matchup) -> Result<Ranking, Refusal> {
        let (about, attacker) = (matchup.system.about(), &matchup.attacker);
        let mut weigher =
            AttackWeigher { matchup, paths: Paths::with_budget(PATH_BUDGET), random: Random::seeded(0), sampled: 0 };
        let mut fields = Vec::new();
        for field in &about.attack {
            fields.extend(weigher.is_a_choice(field)?.then(|| field.clone()));
        }
        let key = |action: &Action| json::encode(&Field::resolve(&fields, action)).to_string();
        // Each untried action waits with the average of the one that led to it.
        let has_moves = !sheet::offered(about.move_pick(), &attacker.sheet).is_empty();
        let first =
            if has_moves { about.with_a_move(&attacker.sheet, &attacker.action) } else { attacker.action.clone() };
        let mut seen = FxHashSet::from_iter([key(&first)]);
        let mut untried = vec![(first, 0)];
        let mut attacks: Vec<RankedAttack> = Vec::new();
        for _ in 0..MOST_TRIED {
            let next = (0..untried.len()).rev().max_by_key(|place| untried[*place].1);
            let Some(next) = next.filter(|_| attacks.is_empty() || !weigher.is_spent()) else { break };
            let (action, _) = untried.remove(next);
            let weighed = weigher.weigh(&action)?;
            let promise = weighed.as_ref().map_or(-1, RankedAttack::level);
            for neighbour in neighbours(&fields, &action, &attacker.sheet).into_iter().map(Action) {
                if seen.insert(key(&neighbour)) {
                    untried.push((neighbour, promise));
                }
            }
            if let Some(attack) = weighed {
                let rank = |attack: &RankedAttack| (-attack.level(), attack.price());
                attacks.insert(attacks.partition_point(|other| rank(other) <= rank(&attack)), attack);
            }
        }
        if attacks.is_empty() {
            // The action as it stands gives the reason.
            OddsQuestion::from(matchup.clone()).answer()?;
        }
        Ok(Ranking { attacks, is_whole: untried.is_empty() })
    }

    /// At most `most` of its actions: first those that no cheaper one beats, and then the best of the rest.
    pub(crate) fn shortlist(&self, most: usize) -> Vec<Action> {
        let (mut chosen, mut rest, mut cheapest) = (Vec::new(), Vec::new(), i32::MAX);
        for attack in &self.attacks {
            if attack.price() < cheapest { &mut chosen } else { &mut rest }.push(attack.action.clone());
            cheapest = cheapest.min(attack.price());
        }
        chosen.into_iter().chain(rest).take(most).collect()
    }
}
