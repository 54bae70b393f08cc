//! Every move and item that is open to an attacker, by its average damage or healing.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::options::{LARGEST_NUMBER, UNARMED_PICK, moves_on_offer, other_values};
use crate::analysis::{Cost, MOST_LABOUR, OddsQuestion};
use crate::dice::{Distribution, Paths, Random};
use crate::rules::aids::{Effect, Item, ReadyAmount};
use crate::rules::moves::{ON_ONESELF, PICK_KEY, SheetMove, Targets};
use crate::rules::{About, Combatant, Footing, Matchup, Refusal, Stop};
use crate::schema::{Action, Field, Kind, Sheet, json, sort_by_key};

const MOST_TRIED: usize = 200;
/// The exact work of all the attacks together. After that a few are sampled, and then the search stops.
const PATH_BUDGET: u64 = 8_000_000;
const MOST_SAMPLED: usize = 6;
const MOST_AMOUNT_PATHS: u64 = 200_000;
const AMOUNT_SAMPLES: u32 = 10_000;

/// Whatever the rules refuse is left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ranking {
    /// Those meant for enemies, as made on the defender. The most damage is first.
    pub attacks: Vec<RankedAttack>,
    /// Those meant for the attacker's own side, as made on someone like them with a quarter of their HP. The most
    /// healing is first.
    pub aids: Vec<RankedAttack>,
    /// If not, the search went from the best so far to those one change away, until its budget ran out.
    pub is_whole: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct RankedAttack {
    /// It always picks a move, unless it is an item's.
    pub action: Action,
    /// The name of the item, if it is one.
    pub item: Option<String>,
    /// These five are as in `AttackOdds`.
    pub runs: Option<u32>,
    pub mean: f64,
    pub hurt: f64,
    pub stays_down: f64,
    pub conditions: Vec<(String, f64)>,
    pub mean_healing: f64,
    pub costs: Vec<Cost>,
}

/// The order of summing leaves equal averages a hair apart.
fn rounded(mean: f64) -> i64 {
    (mean * 1e6).round() as i64
}

impl RankedAttack {
    pub(super) fn level(&self) -> i64 {
        rounded(self.mean)
    }

    fn price(&self) -> i32 {
        self.costs.iter().map(|cost| cost.least + cost.most).sum()
    }

    pub(super) fn picks(&self, pick: i32) -> bool {
        self.action.get(PICK_KEY) == Some(&pick.into())
    }

    fn does_the_same_as(&self, other: &RankedAttack) -> bool {
        self.action.get(PICK_KEY) == other.action.get(PICK_KEY)
            && rounded(self.mean_healing) == rounded(other.mean_healing)
            && self.conditions == other.conditions
            && self.costs == other.costs
    }
}

/// Someone with a quarter of their HP, or with none for a move that is meant for the fallen.
pub(crate) fn patient(about: &About, sheet: &Sheet, targets: Targets) -> Sheet {
    let mut patient = sheet.clone();
    let hp = if targets == Targets::Fallen { 0 } else { (about.max_hp.number(sheet) / 4).max(1) };
    about.hp().set_number(&mut patient, hp);
    patient
}

struct AttackWeigher<'a> {
    matchup: &'a Matchup,
    paths: Paths,
    random: Random,
    sampled: usize,
    /// By the move's pick: the fields of its action that are the attacker's to choose.
    choices: FxHashMap<i32, Vec<Field>>,
}

impl AttackWeigher<'_> {
    /// The matchup with this action, and a target whom the move is meant for.
    fn matchup_for(&self, targets: Targets, action: &Action) -> Matchup {
        let mut matchup = self.matchup.clone();
        matchup.attacker.action = action.clone();
        if targets.is_hostile() {
            return matchup;
        }
        let about = self.matchup.system.about();
        let patient = patient(about, &matchup.attacker.sheet, targets);
        if targets == Targets::User {
            matchup.attacker.sheet = patient.clone();
            matchup.attacker.action.set(ON_ONESELF, true);
        }
        matchup.defender = Combatant::new(patient);
        matchup
    }

    /// `None` if the rules refuse the action.
    fn weigh(&mut self, made: &SheetMove, action: &Action) -> Result<Option<RankedAttack>, Refusal> {
        let question = OddsQuestion::from(self.matchup_for(made.targets, action));
        let odds = match question.answer_from(&mut self.paths) {
            Ok(odds) => odds,
            Err(refusal) => return Ok(refusal.unless_stopped().map(|()| None)?),
        };
        self.sampled += usize::from(odds.runs.is_some());
        Ok(Some(RankedAttack {
            action: action.clone(),
            item: None,
            runs: odds.runs,
            mean: odds.mean,
            hurt: odds.hurt,
            stays_down: odds.stays_down,
            mean_healing: odds.mean_healing(),
            conditions: odds.conditions,
            costs: Cost::of(&question.matchup, &mut self.random)?,
        }))
    }

    /// `None` if it cannot be used.
    fn weigh_item(&mut self, item: &Item) -> Result<Option<RankedAttack>, Stop> {
        let Matchup { system, rules, attacker, defender, .. } = &self.matchup_for(item.targets(), &Action::default());
        let about = system.about();
        let [user, target] = [attacker, defender].map(|one| about.vitals(&one.sheet));
        let can_pay = item.cost == 0 || user.numbers[about.place_of_pool(item.cost_pool)] >= item.cost;
        if item.check(about).is_err() || item.quantity == Some(0) || !can_pay {
            return Ok(None);
        }
        let mut weighed = RankedAttack { item: Some(item.name.clone()), ..RankedAttack::default() };
        let Some(formula) = item.amount.as_ref().filter(|_| item.effect != Effect::Refill) else {
            return Ok(Some(weighed));
        };
        let amount = ReadyAmount::in_play(system, rules, attacker, formula)?;
        let mut amounts = Distribution::default();
        let exact = self.paths.capped(MOST_AMOUNT_PATHS, |paths| {
            paths.each(|paths| amount.work_out(&user, paths), |amount, chance| amounts.add(amount.max(0), chance))
        });
        if exact == Err(Stop::OverBudget) {
            weighed.runs = Some(AMOUNT_SAMPLES);
            amounts = Distribution::default();
            for _ in 0..AMOUNT_SAMPLES {
                amounts.add(amount.work_out(&user, &mut self.random)?.max(0), 1.0 / f64::from(AMOUNT_SAMPLES));
            }
        } else {
            exact?;
        }
        let mean_up_to = |most: i64| amounts.iter().map(|(amount, chance)| amount.min(most) as f64 * chance).sum();
        if item.effect == Effect::Heal {
            weighed.mean_healing = mean_up_to((about.max_hp.number(&defender.sheet) - target.hp()).into());
            return Ok(Some(weighed));
        }
        let footing = system.footing_of(rules, defender);
        weighed.mean = mean_up_to(i64::MAX);
        weighed.hurt = amounts.chance(|amount| amount > 0);
        weighed.stays_down = amounts.chance(|amount| {
            let mut wounded = target;
            wounded.wound(amount);
            footing(&wounded) != Footing::Standing
        });
        Ok(Some(weighed))
    }

    fn is_spent(&self) -> bool {
        self.sampled >= MOST_SAMPLED || self.random.labour_done() > MOST_LABOUR
    }

    /// The actions that differ from this one in one of the attacker's choices, other than the move.
    fn neighbours(&mut self, made: &SheetMove, action: &Action) -> Result<Vec<Action>, Refusal> {
        if !self.choices.contains_key(&made.pick) {
            let mut fields = Vec::new();
            for field in &self.matchup.system.about().attack {
                fields.extend(self.is_a_choice(field, made, action)?.then(|| field.clone()));
            }
            self.choices.insert(made.pick, fields);
        }
        let mut found = Vec::new();
        for field in &self.choices[&made.pick] {
            let values = other_values(field, action, &self.matchup.attacker.sheet);
            found.extend(values.into_iter().map(|value| action.clone().with(&field.key, value)));
        }
        Ok(found)
    }

    /// A number that is free and only ever helps, such as a bonus from the GM, is not the attacker's to choose.
    fn is_a_choice(&mut self, field: &Field, made: &SheetMove, action: &Action) -> Result<bool, Refusal> {
        if field.is_granted || !matches!(field.kind, Kind::Number { .. }) {
            return Ok(!field.is_granted);
        }
        let [none, most] = [0, LARGEST_NUMBER].map(|number| action.clone().with(&field.key, number));
        let both = self.weigh(made, &none)?.zip(self.weigh(made, &most)?);
        Ok(both.is_none_or(|(none, most)| most.price() > none.price() || most.hurt < none.hurt - 1e-9))
    }
}

/// An action that has yet to be weighed.
struct Untried<'a> {
    made: &'a SheetMove,
    action: Action,
    /// The average of the action that led to it. Each move's first goes before all others.
    promise: i64,
}

impl Ranking {
    pub(crate) fn of(matchup: &Matchup) -> Result<Ranking, Refusal> {
        let about = matchup.system.about();
        let attacker = &matchup.attacker;
        let mut weigher = AttackWeigher {
            matchup,
            paths: Paths::with_budget(PATH_BUDGET),
            random: Random::seeded(0),
            sampled: 0,
            choices: FxHashMap::default(),
        };
        let mut ranking = Ranking::default();
        for item in Item::all(about, &attacker.sheet) {
            let weighed = weigher.weigh_item(&item)?;
            ranking.list_for(item.targets()).extend(weighed);
        }
        let moves = moves_on_offer(about, &attacker.sheet);
        let first = |made| Untried { made, action: making(&attacker.action, made), promise: i64::MAX };
        let mut untried: Vec<Untried> = moves.iter().map(first).collect();
        let key = |made: &SheetMove, action: &Action| {
            (made.pick, json::encode(&Field::resolve(&about.attack, action)).to_string())
        };
        let mut seen: FxHashSet<_> = untried.iter().map(|first| key(first.made, &first.action)).collect();
        for _ in 0..MOST_TRIED {
            let next = (0..untried.len()).rev().max_by_key(|place| untried[*place].promise);
            let Some(next) = next.filter(|_| !weigher.is_spent()) else { break };
            let Untried { made, action, .. } = untried.remove(next);
            let weighed = weigher.weigh(made, &action)?;
            // Most options are an attack's, and make no difference to a heal.
            if !made.targets.is_hostile()
                && weighed.as_ref().is_some_and(|aid| ranking.aids.iter().any(|other| aid.does_the_same_as(other)))
            {
                continue;
            }
            let promise = weighed.as_ref().map_or(-1, |weighed| rounded(weighed.mean.max(weighed.mean_healing)));
            for action in weigher.neighbours(made, &action)? {
                if seen.insert(key(made, &action)) {
                    untried.push(Untried { made, action, promise });
                }
            }
            ranking.list_for(made.targets).extend(weighed);
        }
        if ranking.attacks.is_empty() && ranking.aids.is_empty() {
            // The action as it stands gives the reason.
            OddsQuestion::from(matchup.clone()).answer()?;
        }
        // Of two that do as much, a weapon goes before bare hands, and a move before an item.
        let rank = |attack: &RankedAttack| (attack.picks(UNARMED_PICK), attack.item.is_some(), attack.price());
        sort_by_key(&mut ranking.attacks, |attack| (-attack.level(), rank(attack)));
        sort_by_key(&mut ranking.aids, |aid| (-rounded(aid.mean_healing), rank(aid)));
        Ok(Ranking { is_whole: untried.is_empty(), ..ranking })
    }

    fn list_for(&mut self, targets: Targets) -> &mut Vec<RankedAttack> {
        if targets.is_hostile() { &mut self.attacks } else { &mut self.aids }
    }

    /// Each way to make one move, the best first.
    pub(super) fn ways_to_make(&self, pick: i32) -> impl Iterator<Item = &RankedAttack> {
        self.attacks.iter().chain(&self.aids).filter(move |attack| attack.picks(pick))
    }

    /// The actions that make one move: first those that no cheaper one beats, and then the rest.
    pub(super) fn shortlist(&self, pick: i32) -> Vec<Action> {
        let mut cheapest = i32::MAX;
        let (unbeaten, rest): (Vec<_>, Vec<_>) = self.ways_to_make(pick).partition(|attack| {
            let is_unbeaten = attack.price() < cheapest;
            cheapest = cheapest.min(attack.price());
            is_unbeaten
        });
        unbeaten.into_iter().chain(rest).map(|attack| attack.action.clone()).collect()
    }
}

fn making(action: &Action, made: &SheetMove) -> Action {
    action.clone().with(PICK_KEY, made.pick)
}
