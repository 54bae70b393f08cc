use super::running::{RUNS_EACH, controls, how_estimated, noted, trials};
use crate::analysis::{RuleComparison, Scenario, Tally};
use crate::exchange::spreadsheet::TextTable;
use crate::schema::so_many;
use crate::ui::assumptions::{assumptions, chance_with_caveat};
use crate::ui::figures::{decimal, grouped, interval, undecided, win_rate};
use crate::ui::prelude::*;
use crate::ui::simulating::run_trials;

pub(super) fn compare(scenario: Memo<Scenario>) -> AnyView {
    let rows = memo(|| app().campaign.read().comparisons());
    let none = "These rules have no options and no earlier version, so there is nothing to compare yet.";
    block(
        "contents",
        vec![
            when(move || rows.read().is_empty(), move || line("empty", none)),
            when(move || !rows.read().is_empty(), move || study(scenario, rows)),
        ],
    )
}

fn study(scenario: Memo<Scenario>, rows: Memo<Vec<RuleComparison>>) -> AnyView {
    let (study, tallies) =
        run_trials(move || trials(rows.get().into_iter().map(|row| row.scenario).collect(), RUNS_EACH));
    let chart = live(move || {
        let rows = rows.read();
        let tallies = tallies.read();
        let mut tallies = tallies.iter();
        let waiting = if study.is_stopped() || study.fault.read().is_some() { "no figure" } else { "…" };
        let mut groups = Vec::new();
        for group in rows.chunk_by(|one, next| one.group == next.group) {
            let mut bars = Vec::new();
            for row in group {
                let tally = tallies.next();
                let marked = row.is_yours;
                let readout = tally.map_or(waiting.to_owned(), readout);
                bars.push(Bar { label: label(row), marked, value: tally.map_or(0.0, Tally::win_rate), readout });
            }
            groups.push(block("stack tight", vec![subheading(&group[0].group), ranked_bars(bars)]));
        }
        block("stack", groups)
    });
    let table = move || {
        let cells = |(row, tally): (&RuleComparison, &Tally)| {
            let name = format!("{}: {}", row.group, label(row));
            let rounds = tally.mean_rounds().map(decimal);
            vec![
                name,
                win_rate(tally),
                interval(tally),
                undecided(tally),
                rounds.unwrap_or_default(),
                grouped(tally.runs),
            ]
        };
        let head = ["Rule", "Heroes win", "Likely range", "Nobody wins", "Average rounds", "Fights"];
        let table = TextTable::new(&head, rows.read().iter().zip(tallies.read().iter()).map(cells).collect());
        noted(
            table,
            "The same fight, with one thing in the rules changed in each row.".to_owned(),
            &scenario.read(),
            study,
        )
    };
    let key = move || format!("{} {}", assumptions(&scenario.read()), how_estimated("row", &tallies.read()));
    block("stack", vec![controls(study), figure("The heroes' chance under each rule", chart, table), hint(text(key))])
}

fn label(row: &RuleComparison) -> String {
    if row.is_yours { format!("{} (yours)", row.label) } else { row.label.clone() }
}

/// Where one side always wins, the length of the fight is all that tells two rules apart.
fn readout(tally: &Tally) -> String {
    match tally.mean_rounds() {
        Some(rounds) => format!("{} · {}", chance_with_caveat(tally), so_many(&decimal(rounds), "rounds")),
        None => chance_with_caveat(tally),
    }
}
