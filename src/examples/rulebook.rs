//! `cargo run --example rulebook -- FILE` prints the odds of each amount of damage between two default fighters, or
//! the rulebook's faults.

use std::io::Write;
use std::process::ExitCode;

use reckoner::{Encounter, mended_rulebook, rulebook_faults, rulebook_from_file};
use serde_json::json;

fn odds() -> Result<(), String> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [path] = arguments.as_slice() else { return Err("Usage: rulebook FILE".to_owned()) };
    let file = std::fs::read(path).map_err(|error| format!("Cannot read {}: {error}.", path.display()))?;
    let written = rulebook_from_file(&file)?;
    let text = mended_rulebook(&written);
    let faults: Vec<String> = rulebook_faults(&text).into_iter().map(|fault| fault.message).collect();
    if !faults.is_empty() {
        return Err(faults.join("\n"));
    }
    for fault in rulebook_faults(&written) {
        eprintln!("Mended: {}", fault.message);
    }
    let blank = json!({});
    let encounter = Encounter::with_rulebook(&text, &blank, (&blank, &blank), (&blank, &blank))?;
    for (damage, chance) in encounter.damage_odds()? {
        writeln!(std::io::stdout(), "{damage}\t{chance:.6}").map_err(|error| format!("Cannot print: {error}."))?;
    }
    Ok(())
}

fn main() -> ExitCode {
    let Err(refusal) = odds() else { return ExitCode::SUCCESS };
    eprintln!("{refusal}");
    ExitCode::FAILURE
}
