//! Runs every case in tests/rulebook-cases, or in the folder that `RECKONER_RULEBOOK_CASES` names, and the manual's
//! examples.

mod runner;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use reckoner::{Encounter, rulebook_faults};
use runner::{Cases, expect};
use serde_json::{Value, json};

const MANUAL: &str = include_str!("../docs/rulebooks.md");

const MANUAL_OF_GAMES: &str = include_str!("../docs/games.md");

const CASES: Cases = Cases {
    folder: "rulebook-cases",
    variable: "RECKONER_RULEBOOK_CASES",
    encounter: |case, first, second| {
        let text = CASES.read(case["rulebook"].as_str().ok_or("no rulebook")?)?;
        Encounter::with_rulebook(&text, &case["rules"], first, second)
    },
    // Cases list what has a chance of 1e-12 or more, and rounding may put an amount either side of that.
    least_listed: 1.001e-12,
};

#[test]
fn attacks_under_a_rulebook_ask_for_exactly_the_given_dice_and_give_the_expected_state() {
    CASES.attacks();
}

#[test]
fn odds_under_a_rulebook_are_exact() {
    CASES.odds();
}

#[test]
fn duels_under_a_rulebook_are_exact() {
    CASES.duels();
}

#[test]
fn the_first_fault_is_on_the_expected_line() {
    CASES.run("faults.jsonl", |case| {
        let faults = rulebook_faults(case["text"].as_str().ok_or("no text")?);
        let first = faults.first().ok_or("no fault was found")?;
        expect(json!(first.line) == case["line"], || {
            format!("expected line {}, and got: {}", case["line"], first.message)
        })
    });
}

fn golden_rule_sheet() -> impl Strategy<Value = Value> {
    let kind = prop::sample::select(&["melee", "berserker", "ranged"][..]);
    (1..80, 0..60, 0..120, 0..120, 0..120, 0..6, kind).prop_map(
        |(hp, attack, defense, speed, accuracy, streak, kind)| {
            json!({"max_hp": hp, "attack": attack, "defense": defense, "speed": speed, "accuracy": accuracy,
               "streak": streak, "weapons": [{"name": "Axe", "kind": kind}]})
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn golden_rule_written_out_has_the_odds_of_the_built_in_one(first in golden_rule_sheet(), second in golden_rule_sheet()) {
        let suggestions = json!({"crits": true, "accurate_defend": true, "accurate_dodge": true, "first_strike": true,
                                 "berserker": true, "berserker_cap": 3});
        let (none, text) = (json!({}), include_str!("rulebook-cases/golden.txt"));
        let built_in = Encounter::new("golden-rule", &suggestions, (&first, &none), (&second, &none)).unwrap();
        let written = Encounter::with_rulebook(text, &none, (&first, &none), (&second, &none)).unwrap();
        let (expected, got) = (built_in.damage_odds().unwrap(), written.damage_odds().unwrap());
        prop_assert_eq!(got.len(), expected.len());
        for (got, expected) in got.iter().zip(&expected) {
            prop_assert!(got.0 == expected.0 && (got.1 - expected.1).abs() < 1e-12, "{got:?} is not {expected:?}");
        }
        for (got, expected) in written.duel_odds(6).unwrap().into_iter().zip(built_in.duel_odds(6).unwrap()) {
            prop_assert!((got - expected).abs() < 1e-12, "{got} is not {expected}");
        }
    }
}

/// The mean damage of an attack between two fighters with every field at its default.
fn mean_damage(text: &str) -> f64 {
    let none = json!({});
    let encounter = Encounter::with_rulebook(text, &none, (&none, &none), (&none, &none));
    let odds =
        encounter.and_then(|encounter| encounter.damage_odds()).unwrap_or_else(|error| panic!("{error}\n{text}"));
    odds.iter().map(|(amount, chance)| *amount as f64 * chance).sum()
}

/// The number that `text` starts with after `words`.
fn figure_after(words: &str, text: &str) -> f64 {
    let rest = text.split_once(words).unwrap_or_else(|| panic!("no “{words}” in {text}")).1.trim_start();
    rest.split(|letter: char| !letter.is_ascii_digit() && letter != '.')
        .next()
        .unwrap()
        .trim_end_matches('.')
        .parse()
        .unwrap()
}

#[test]
fn the_manuals_rulebooks_deal_the_damage_that_it_says() {
    let starts = [MANUAL, MANUAL_OF_GAMES].into_iter().flat_map(|page| page.split("```rulebook\n").skip(1));
    let examples: Vec<_> = starts.map(|rest| rest.split_once("```").unwrap()).collect();
    assert!(examples.len() >= 3);
    for (text, after) in examples {
        let (mean, said) = (mean_damage(text), figure_after("mean damage is", after));
        assert!((mean - said).abs() <= 0.005, "{mean}, not {said}:\n{text}");
    }
}

#[test]
fn the_manuals_formulas_have_the_means_that_it_says() {
    let rows = MANUAL.lines().filter_map(|line| line.strip_suffix(" |")?.rsplit_once("` | "));
    let examples: Vec<(&str, f64)> =
        rows.filter_map(|(row, mean)| Some((row.rsplit_once('`')?.1, mean.parse().ok()?))).collect();
    assert!(examples.len() >= 20);
    for (formula, said) in examples {
        // Damage is whole and never below 0, so the formula is scaled up and shifted.
        let mean =
            mean_damage(&format!("Sheet:\nMax HP = 1\nAttack:\nDamage = 1000 * (100 + ({formula}))")) / 1000.0 - 100.0;
        assert!((mean - said).abs() <= 0.005, "{formula} has the mean {mean}, not {said}");
    }
}
