//! Holds the exact odds of a move to walking every face, and its tables to its odds.

use std::collections::HashMap;

use super::games;
use super::scene::Scene;
use crate::dice::{Paths, Random, Umpire};
use crate::rulebook::tests::EveryFace;
use crate::rulebook::{Happening, Occasion};
use crate::rules::system::AttackRules;
use crate::rules::written::Written;
use crate::rules::written::running::{Opposed, RuleEffects};
use crate::rules::{Blow, Pair, RolledBlows, Stop, Vitals, run_attack};

/// The chance of each thing that can be seen of a move.
type Odds = HashMap<(Blow<()>, [Vitals; 2], Vec<Happening>), f64>;

/// A move, ready to be made any number of times.
struct Ready<'a> {
    system: &'a Written,
    attack: Opposed,
    vitals: [Vitals; 2],
    occasion: Occasion,
}

impl<'a> Ready<'a> {
    fn new(system: &'a Written, scene: &Scene, target: usize) -> Option<Self> {
        let vitals = [scene.vitals[0], scene.vitals[target]];
        Some(Ready {
            system,
            attack: scene.declare(system, target).ok()?,
            vitals,
            occasion: scene.occasion(system, target).ok()?,
        })
    }

    /// `make` plays it along one path.
    fn odds(&self, budget: u64, make: impl Fn(&mut Pair, &mut Paths) -> Result<Blow<()>, Stop>) -> Result<Odds, Stop> {
        let path = |paths: &mut Paths| {
            let mut vitals = self.vitals;
            let mut occasion = self.occasion.clone();
            let blow = make(&mut Pair::of(&mut vitals, &mut occasion), paths)?;
            Ok::<_, Stop>((blow, vitals, occasion.happenings))
        };
        let mut odds = Odds::new();
        Paths::with_budget(budget).each(path, |ending, chance| *odds.entry(ending).or_default() += chance)?;
        Ok(odds)
    }

    fn run(&self, pair: &mut Pair, umpire: &mut impl Umpire) -> Result<Blow<()>, Stop> {
        run_attack(self.system, &self.attack, true, pair, &mut RolledBlows::default(), umpire)
    }

    /// The blows that its rule can strike.
    fn blows(
        &self,
        first_target: bool,
        mut vitals: [Vitals; 2],
        mut occasion: Occasion,
    ) -> Result<Vec<(Blow<RuleEffects>, f64)>, Stop> {
        let strike = |paths: &mut Paths| {
            self.system.strike(&self.attack, first_target, &mut Pair::of(&mut vitals, &mut occasion), paths)
        };
        Ok(Paths::with_budget(10_000).distribution(strike)?.into_outcomes())
    }

    /// What some blows come to on the two as they stand.
    fn landed(&self, blows: &[(Blow<RuleEffects>, f64)]) -> Odds {
        let land = |pair: &mut Pair, paths: &mut Paths| {
            let blow = paths.pick(blows).by_ref();
            self.system.land(&self.attack, blow, pair.defender);

            self.system.sequel(&self.attack, blow, pair, paths)?;
            Ok(blow.carrying(()))
        };
        self.odds(u64::MAX, land).unwrap()
    }
}

fn agree(one: &Odds, other: &Odds) -> bool {
    let is_close =
        |(ending, chance): (_, &f64)| other.get(ending).is_some_and(|theirs| (theirs / chance - 1.0).abs() < 1e-9);
    one.len() == other.len() && one.iter().all(is_close)
}

#[test]
fn the_exact_odds_of_a_move_agree_with_walking_every_face() {
    let mut tried = 0;
    let mut compared = 0;
    for (seed, ruleset) in games(250) {
        tried += 1;
        let scene = Scene::new(&ruleset, seed, false);
        let Some(ready) = Ready::new(ruleset.get().unwrap(), &scene, seed as usize % 3) else { continue };
        let brute = ready.odds(1_500, |pair, paths| ready.run(pair, &mut EveryFace(paths)));
        if brute == Err(Stop::OverBudget) {
            continue;
        }
        let text = ruleset.text().unwrap();
        match (brute, ready.odds(1_000_000, |pair, paths| ready.run(pair, paths))) {
            (Ok(brute), Ok(exact)) => {
                assert!(agree(&brute, &exact), "seed {seed}:\n{text}");
                compared += 1;
            }
            (Err(_), Err(Stop::Fault(_))) => {}
            (brute, exact) => panic!("seed {seed}: {:?} and {:?}\n{text}", brute.err(), exact.err()),
        }
    }
    assert!(compared > tried / 2, "only {compared} of {tried} were small enough");
}

#[test]
fn the_blows_from_one_opening_serve_every_target_state_and_use_that_has_its_number() {
    let mut tried = 0;
    let mut reused = 0;
    for (seed, ruleset) in games(120) {
        tried += 1;
        let system = ruleset.get::<Written>().unwrap();
        let random = &mut Random::seeded(seed);
        let mut scene = Scene::new(&ruleset, seed, false);
        let target = seed as usize % 3;
        let Some(mut ready) = Ready::new(system, &scene, target) else { continue };
        let mut tables = HashMap::new();
        for _ in 0..12 {
            scene.shuffle(&ruleset, random);
            for (vitals, fighter) in scene.vitals.iter_mut().zip(&scene.fighters) {
                let maxima = ruleset.about().maxima(&fighter.sheet);
                vitals.numbers[..4].copy_from_slice(&[
                    maxima[0] - random.between(0, 1),
                    maxima[1].min(random.between(0, 1)),
                    random.between(0, 1),
                    random.between(-1, 1),
                ]);
            }
            ready.vitals = [scene.vitals[0], scene.vitals[target]];
            let first_target = random.below(2) == 0;
            let pair = &mut Pair::of(&mut ready.vitals, &mut ready.occasion);
            let Some(number) = system
                .prepare(&ready.attack, pair, random)
                .ok()
                .and_then(|_| system.number(&ready.attack, first_target, pair))
            else {
                continue;
            };
            let Ok(own) = ready.blows(first_target, ready.vitals, ready.occasion.clone()) else { continue };
            reused += u64::from(tables.contains_key(&number));
            let table = tables
                .entry(number)
                .or_insert_with(|| ready.blows(first_target, ready.vitals, Occasion::default()).unwrap());
            assert!(agree(&ready.landed(table), &ready.landed(&own)), "seed {seed}:\n{}", ruleset.text().unwrap());
        }
    }
    assert!(reused > tried, "only {reused} tables were used again");
}
