//! Runs every case in tests/rulebook-cases, or in the folder that `RECKONER_RULEBOOK_CASES` names.

mod runner;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use reckoner::{Encounter, rulebook_faults};
use runner::{Cases, expect};
use serde_json::{Value, json};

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
