//! What every tab does with its study: start it, show how far it has got, and say what its tables are of.

use crate::analysis::{Scenario, Tally};
use crate::exchange::spreadsheet::TextTable;
use crate::ui::assumptions::{assumptions, rules, sides};
use crate::ui::figures::{method, sampled};
use crate::ui::prelude::*;
pub(super) use crate::ui::progress::controls;
use crate::ui::questions::Study;
use crate::ui::simulating::Trials;

/// The runs for each point of a sweep or row of a comparison, of which there are many.
pub(super) const RUNS_EACH: u32 = 20_000;

pub(super) fn seed() -> u32 {
    app().campaign.read().lab.seed
}

pub(super) fn trials(scenarios: Vec<Scenario>, runs: u32) -> Trials {
    Trials { battles: scenarios.iter().map(Scenario::battle).collect(), seed: seed(), runs }
}

/// "Each point is estimated from…", by the fights that have been played so far.
pub(super) fn how_estimated(thing: &str, tallies: &[Tally]) -> String {
    let runs = || tallies.iter().filter_map(sampled).filter(|runs| *runs > 0);
    match runs().min() {
        None => String::new(),
        fewest if fewest == runs().max() => format!("Each {thing} is {}.", method(fewest)),
        fewest => format!("The roughest {thing} is {}.", method(fewest)),
    }
}

/// What stands in for a verdict while there is none.
pub(super) fn no_verdict(study: Study) -> AnyView {
    let words = match (study.is_running(), study.is_stopped()) {
        (true, _) => "Simulating…",
        (_, true) => "Stopped before there was an answer.",
        _ => "There is no figure to show.",
    };
    line("verdict waiting", words)
}

/// A table of simulated fights, with all that is needed to read it away from the screen. `subject` says what was asked.
pub(super) fn noted(table: TextTable, subject: String, scenario: &Scenario, study: Study) -> TextTable {
    let played = format!("{} Dice seed {}.", rules(scenario), seed());
    with_notes(table, vec![subject, format!("{}.", sides(scenario)), assumptions(scenario), played], study)
}

/// Marks the table as partial, too, if its study did not get to the end.
pub(super) fn with_notes(table: TextTable, mut notes: Vec<String>, study: Study) -> TextTable {
    if !study.is_complete() {
        let cause = study.fault.get().unwrap_or_else(|| "The lab had not finished when this was taken.".to_owned());
        notes.insert(0, format!("Partial results. {cause}"));
    }
    TextTable { notes, ..table }
}
