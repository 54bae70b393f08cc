use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use super::*;

/// The dice that were rolled for one piece of work, to be given to another. It insists on the same dice.
#[derive(Default)]
pub(crate) struct Tape(Arc<Mutex<VecDeque<(i32, i32, i32)>>>);

impl Tape {
    pub(crate) fn recording(&self, seed: u64) -> Random {
        let tape = self.0.clone();
        let random = Mutex::new(Random::seeded(seed));
        Random::loaded(Arc::new(move |low, high| {
            let face = random.lock().unwrap().between(low, high);
            tape.lock().unwrap().push_back((low, high, face));
            face
        }))
    }

    pub(crate) fn playing(&self) -> Random {
        let tape = self.0.clone();
        Random::loaded(Arc::new(move |low, high| {
            let rolled = tape.lock().unwrap().pop_front();
            assert_eq!(rolled.map(|(low, high, _)| (low, high)), Some((low, high)), "another die was rolled");
            rolled.unwrap().2
        }))
    }

    pub(crate) fn is_used_up(&self) -> bool {
        self.0.lock().unwrap().is_empty()
    }
}

/// Enumerates with none of the shortcuts: a contest, a check and a pool are all rolled die by die.
struct BruteForce<'a>(&'a mut Paths);

impl Source for BruteForce<'_> {
    fn roll(&mut self, die: Die) -> i32 {
        Source::roll(self.0, die)
    }
}

fn die(low: i32, high: i32) -> Die<'static> {
    Die { owner: Role::Attacker, stage: "Stage", purpose: "Purpose", low, high }
}

const DICE: [(i32, i32); 6] = [(1, 2), (1, 10), (0, 3), (-1, 1), (5, 11), (4, 4)];

fn assert_alike(found: &Distribution<i32>, expected: &Distribution<i32>, within: f64) {
    let chance = |distribution: &Distribution<i32>, wanted| distribution.iter().find(|(outcome, _)| *outcome == wanted);
    assert_eq!(found.len(), expected.len(), "{found:?} against {expected:?}");
    for (outcome, expected) in expected.iter() {
        let (_, found) = chance(found, outcome).unwrap();
        assert!((found - expected).abs() < within, "{outcome}: {found} against {expected}");
    }
}

fn enumerated(rule: impl Fn(&mut Paths) -> i32) -> Distribution<i32> {
    Paths::with_budget(1_000_000).distribution(|paths| Ok::<_, OverBudget>(rule(paths))).unwrap()
}

/// Holds enumeration, a script that settles nothing, and sampling to brute force.
fn assert_true_shortcut(rule: impl Fn(&mut dyn Source) -> i32) {
    let expected = enumerated(|paths| rule(&mut BruteForce(paths)));
    assert_alike(&enumerated(|paths| rule(paths)), &expected, 1e-12);
    assert_alike(&enumerated(|paths| rule(&mut ScriptThenSource::new(&Script::default(), paths))), &expected, 1e-12);
    let random = &mut Random::seeded(1);
    let mut sampled = Distribution::default();
    expected.iter().for_each(|(outcome, _)| sampled.add(outcome, 0.0));
    (0..20_000).for_each(|_| sampled.add(rule(random), 1.0 / 20_000.0));
    assert_alike(&sampled, &expected, 0.015);
}

#[test]
fn a_contest_gives_the_differences_of_two_dice_on_faces_that_they_have() {
    for (first, second) in DICE.into_iter().flat_map(|first| DICE.map(|second| (first, second))) {
        assert_true_shortcut(|source| {
            let (ours, theirs) = source.contest(die(first.0, first.1), die(second.0, second.1));
            assert!((first.0..=first.1).contains(&ours) && (second.0..=second.1).contains(&theirs));
            ours - theirs
        });
    }
}

#[test]
fn a_check_passes_as_often_as_its_die_would() {
    for (low, high) in DICE {
        for threshold in low - 1..=high + 2 {
            assert_true_shortcut(|source| i32::from(source.check(die(low, high), threshold) >= threshold));
        }
    }
}

#[test]
fn a_pool_gives_the_sums_of_its_dice_beside_a_pool_of_others() {
    for (low, high) in DICE {
        for count in 0..=4 {
            assert_true_shortcut(|source| source.pool(die(low, high), count) - source.pool(die(1, 3), 2));
        }
    }
}

#[test]
fn a_pool_that_is_too_large_to_enumerate_is_over_budget() {
    for (high, count) in [(10, 251), (1_000_000, 2)] {
        let pool = |paths: &mut Paths| Ok(Source::pool(paths, die(1, high), count));
        assert_eq!(Paths::with_budget(u64::MAX).distribution(pool).err(), Some(OverBudget));
    }
}

#[test]
fn a_drawn_distribution_is_worked_out_once_for_each_fork_and_may_itself_be_enumerated() {
    let worked_out = std::cell::Cell::new(0);
    let drawn = enumerated(|paths| {
        let count = BruteForce(paths).roll(die(1, 3));
        let sum = paths.draw(|paths| {
            worked_out.set(worked_out.get() + 1);
            let sums = paths.distribution(|paths| Ok::<_, OverBudget>(BruteForce(paths).pool(die(1, 4), count)))?;
            Ok(sums.iter().collect())
        });
        sum.unwrap() * BruteForce(paths).roll(die(1, 2))
    });
    let expected = enumerated(|paths| {
        let dice = &mut BruteForce(paths);
        let count = dice.roll(die(1, 3));
        dice.pool(die(1, 4), count) * dice.roll(die(1, 2))
    });
    assert_alike(&drawn, &expected, 1e-12);
    assert_eq!(worked_out.get(), 3);
}

#[test]
fn an_alias_table_gives_each_outcome_its_share_of_the_random_bits() {
    // Evenly spaced words for every column, so this counts and does not sample.
    const STEPS: u32 = 1 << 12;
    let random = &mut Random::seeded(3);
    for count in [1, 2, 3, 7, 8, 100, 129] {
        let weights: Vec<f64> = (0..count).map(|_| f64::from(random.between(1, 40).pow(2))).collect();
        let mut expected = Distribution::default();
        let mut found = Distribution::default();
        (0..).zip(&weights).for_each(|(outcome, weight)| expected.add(outcome, weight / weights.iter().sum::<f64>()));
        let table = AliasTable::new(&expected);
        let columns = (count as u32).next_power_of_two();
        for (column, step) in (0..columns).flat_map(|column| (0..STEPS).map(move |step| (column, step))) {
            found.add(*table.at(step << 20 | column), 1.0 / f64::from(STEPS * columns));
        }
        assert_alike(&found, &expected, 1.0 / f64::from(STEPS));
    }
}

#[test]
fn a_script_gives_like_dice_in_order_and_keeps_those_that_it_did_not_reach() {
    let face = |high, value| Face::of(die(1, high), 1, value);
    let faces = vec![face(6, 5), face(4, 1), face(6, 9), face(6, 2), face(6, 3), face(8, 8)];
    let script = Script { faces, ..Script::default() };
    let random = &mut Random::seeded(0);
    let mut recorder = Recorder::new(&script, Typists::default(), random);
    assert_eq!([6, 6, 4].map(|high| recorder.roll(die(1, high))), [5, 2, 1], "no d6 shows 9");
    assert_eq!(recorder.spare_faces(), [face(6, 3), face(8, 8)]);
}
