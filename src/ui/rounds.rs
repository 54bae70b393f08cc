//! How long a fight or a duel lasts.

use std::sync::Arc;

use super::figures::{counted, percent};
use super::prelude::*;
use crate::exchange::spreadsheet::TextTable;

/// The chance of ending in round 1, 2, 3…, and how many runs that comes from if it is not exact.
type Lengths = (Vec<f64>, Option<u32>);

pub(super) fn rounds_figure(title: &'static str, lengths: Getter<Lengths>) -> AnyView {
    let charted = Arc::clone(&lengths);
    figure(title, live(move || chart(&charted())), move || as_table(&lengths()))
}

pub(super) fn chart((chances, runs): &Lengths) -> AnyView {
    let words = |chance| percent(chance, *runs);
    // An exact duel's tail goes on long after it can be seen.
    let visible = chances.iter().rposition(|chance| *chance >= 0.0001).map_or(0, |last| last + 1);
    let rounds =
        chances[..visible].iter().zip(1..).skip_while(|(chance, _)| **chance == 0.0).map(|(&value, round)| Bar {
            label: format!("{round}"),
            value,
            marked: false,
            readout: format!("{} end after {}", words(value), counted(round, "round")),
        });
    bar_chart("The round in which it ends. Touch to read.", &rounds.collect::<Vec<_>>(), &words)
}

pub(super) fn as_table((chances, runs): &Lengths) -> TextTable {
    let row = |(&chance, round): (&f64, u32)| {
        let fights = runs.map(|runs| ((chance * f64::from(runs)).round() as u32).to_string());
        [round.to_string()].into_iter().chain(fights).chain([percent(chance, *runs)]).collect()
    };
    let head: &[&str] = if runs.is_some() { &["Round", "Fights", "Share"] } else { &["Round", "Chance"] };
    TextTable::new(head, chances.iter().zip(1..).filter(|(chance, _)| **chance > 0.0).map(row).collect())
}
