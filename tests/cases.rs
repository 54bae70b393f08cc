//! Runs every case in tests/cases, or in the folder that `RECKONER_CASES` names.

use std::path::PathBuf;

use reckoner::Encounter;
use serde_json::Value;

const TOLERANCE: f64 = 1e-9;

fn run(file: &str, verify: fn(&Value) -> Result<(), String>) {
    let bundled = || concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases").into();
    let path = std::env::var_os("RECKONER_CASES").map_or_else(bundled, PathBuf::from).join(file);
    let text = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let cases: Vec<Value> = serde_json::Deserializer::from_str(&text).into_iter().collect::<Result<_, _>>().unwrap();
    let failures: Vec<String> = cases
        .iter()
        .filter_map(|case| verify(case).err().map(|fault| format!("{} ({}): {fault}", case["name"], case["system"])))
        .collect();
    println!("{file}: {} of {} cases pass", cases.len() - failures.len(), cases.len());
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(!cases.is_empty() || std::env::var_os("RECKONER_CASES").is_some(), "{file} holds no cases");
}

fn encounter(case: &Value, [first, first_action, second, second_action]: [&str; 4]) -> Result<Encounter, String> {
    let system = case["system"].as_str().ok_or("no system")?;
    Encounter::new(system, &case["rules"], (&case[first], &case[first_action]), (&case[second], &case[second_action]))
}

fn attack(case: &Value) -> Result<Encounter, String> {
    encounter(case, ["attacker", "action", "defender", "no action"])
}

fn expect(holds: bool, fault: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault()) }
}

fn close(what: &str, got: f64, expected: &Value) -> Result<(), String> {
    let near = expected.as_f64().is_some_and(|expected| (got - expected).abs() <= TOLERANCE);
    expect(near, || format!("{what} is {got}, not {expected}"))
}

#[test]
fn attacks_ask_for_exactly_the_given_dice_and_give_the_expected_state() {
    run("attacks.jsonl", |case| {
        let dice: Vec<[i32; 3]> = serde_json::from_value(case["dice"].clone()).map_err(|error| error.to_string())?;
        let mut dice = dice.into_iter();
        let played = attack(case)?.attack(|low, high| match dice.next() {
            Some([lowest, highest, face]) if (lowest, highest) == (low, high) => Ok(face),
            given => Err(format!("the rules asked for a die of {low} to {high}, and the case gave {given:?}")),
        })?;
        expect(dice.len() == 0, || format!("{} dice were left over", dice.len()))?;
        let got =
            serde_json::json!({"damage": played.damage, "attacker": played.attacker, "defender": played.defender});
        expect(got == case["expect"], || format!("got {got}, not {}", case["expect"]))
    });
}

#[test]
fn odds_give_every_possible_damage_its_chance() {
    run("odds.jsonl", |case| {
        let odds = attack(case)?.damage_odds()?;
        let expected = case["expect"]["damage"].as_array().ok_or("no expected damage")?;
        expect(odds.len() == expected.len(), || format!("{} amounts, not {}", odds.len(), expected.len()))?;
        odds.iter().try_for_each(|(amount, chance)| {
            let pair = expected.iter().find(|pair| pair[0] == *amount).ok_or(format!("{amount} is not possible"))?;
            close(&format!("the chance of {amount}"), *chance, &pair[1])
        })
    });
}

#[test]
fn duels_are_worked_out_exactly() {
    run("duels.jsonl", |case| {
        let rounds = case["rounds"].as_u64().unwrap_or(200) as usize;
        let odds = encounter(case, ["first", "first_action", "second", "second_action"])?.duel_odds(rounds)?;
        let keys = ["first", "second", "unfinished"];
        keys.iter().zip(odds).try_for_each(|(key, chance)| close(key, chance, &case["expect"][key]))
    });
}
