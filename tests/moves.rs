//! Plays every fight and forecast in tests/move-cases, or in the folder that `RECKONER_MOVE_CASES` names.

use std::fs;
use std::path::PathBuf;

use reckoner::{Fought, Skirmish};
use serde_json::{Value, json};

const RUNS: u32 = 20_000;

fn read(file: &str) -> Result<String, String> {
    let own = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/move-cases");
    let path = std::env::var_os("RECKONER_MOVE_CASES").map_or_else(own, PathBuf::from).join(file);
    fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()))
}

/// Checks each case of a file, and reports all that fail.
fn each_case(file: &str, check: impl Fn(&Value, &Skirmish) -> Result<(), String>) {
    let text = read(file).unwrap();
    let cases: Vec<Value> =
        text.lines().filter(|line| !line.trim().is_empty()).map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!cases.is_empty(), "{file} has no cases");
    let failure = |case: &Value| {
        let fault = skirmish(case).and_then(|skirmish| check(case, &skirmish)).err()?;
        Some(format!("{}: {fault}", case["name"]))
    };
    let failures: Vec<String> = cases.iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{} of {} cases failed:\n{}", failures.len(), cases.len(), failures.join("\n"));
    println!("{file}: {} cases passed", cases.len());
}

fn skirmish(case: &Value) -> Result<Skirmish, String> {
    let text = read(case["rulebook"].as_str().ok_or("no rulebook")?)?;
    let aim = |side: &str| case["targeting"][side].as_str().unwrap_or("first");
    Skirmish::with_rulebook(&text, &case["rules"], &case["heroes"], &case["foes"])?.aiming(aim("heroes"), aim("foes"))
}

fn check_fight(case: &Value, play: impl Fn(u32, &[[i32; 3]]) -> Result<Fought, String>) -> Result<(), String> {
    let dice: Vec<[i32; 3]> = serde_json::from_value(case["dice"].clone()).map_err(|error| error.to_string())?;
    let fought = play(case["rounds"].as_u64().ok_or("no rounds")? as u32, &dice)?;
    let got =
        json!({"moves": fought.moves, "winner": fought.winner, "rounds": fought.rounds, "fighters": fought.fighters});
    for part in ["moves", "winner", "rounds", "fighters"] {
        if got[part] != case["expect"][part] {
            return Err(format!("{part} should be\n  {}\nand not\n  {}", case["expect"][part], got[part]));
        }
    }
    Ok(())
}

#[test]
fn simulated_fights_ask_for_exactly_the_given_dice_and_end_as_expected() {
    each_case("fights.jsonl", |case, skirmish| check_fight(case, |rounds, dice| skirmish.simulate(rounds, dice)));
}

#[test]
fn tracked_fights_ask_for_exactly_the_given_dice_and_end_as_expected() {
    each_case("fights.jsonl", |case, skirmish| check_fight(case, |rounds, dice| skirmish.track(rounds, dice)));
}

#[test]
fn forecasts_agree_within_four_standard_errors() {
    each_case("forecasts.jsonl", |case, skirmish| {
        let expected = |key: &str| case["expect"][key].as_f64().ok_or(format!("no {key}"));
        let forecast = skirmish.forecast(RUNS, 1)?;
        let (their_runs, our_runs) = (expected("runs")?, f64::from(forecast.runs));
        let pooled = (expected("heroes")? * their_runs + forecast.heroes * our_runs) / (their_runs + our_runs);
        let figures = [
            ("heroes", forecast.heroes, (pooled * (1.0 - pooled)).sqrt()),
            ("rounds", forecast.rounds, expected("rounds_sd")?),
        ];
        for (key, got, deviation) in figures {
            let allowed = 4.0 * deviation * (1.0 / their_runs + 1.0 / our_runs).sqrt();
            if (got - expected(key)?).abs() > allowed + 1e-9 {
                return Err(format!("{key} is {got}, and should be within {allowed} of {}", expected(key)?));
            }
        }
        Ok(())
    });
}
