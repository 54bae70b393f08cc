//! The values that a sweep tries, with a figure for each and a way to take one up.

use std::sync::Arc;

use super::running::{RUNS_EACH, trials};
use crate::analysis::{Scenario, Tally};
use crate::exchange::spreadsheet::TextTable;
use crate::ui::figures::{grouped, interval, undecided, win_rate};
use crate::ui::prelude::*;
use crate::ui::questions::Study;
use crate::ui::simulating::run_trials;

#[derive(Clone, PartialEq)]
pub(super) struct Point {
    pub label: String,
    pub scenario: Scenario,
    /// It changes nothing.
    pub is_present: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Swept {
    pub points: Memo<Vec<Point>>,
    pub study: Study,
    /// Of the points that have begun.
    pub tallies: RwSignal<Vec<Tally>>,
}

impl Swept {
    pub(super) fn over(points: Memo<Vec<Point>>) -> Swept {
        let (study, tallies) =
            run_trials(move || trials(points.get().into_iter().map(|point| point.scenario).collect(), RUNS_EACH));
        Swept { points, study, tallies }
    }

    /// A caution, if `moved` made no difference.
    pub(super) fn flatness(self, moved: &str) -> Option<String> {
        let tallies = self.tallies.read();
        let is_flat = tallies.len() > 1 && tallies.iter().all(|tally| tally.wins == tallies[0].wins);
        (is_flat && self.study.is_complete()).then(|| format!("Over this range, {moved} never changed who won."))
    }

    pub(super) fn table(self, heading: &str) -> TextTable {
        let cells = |(point, tally): (&Point, &Tally)| {
            vec![point.label.clone(), win_rate(tally), interval(tally), undecided(tally), grouped(tally.runs)]
        };
        let rows = self.points.read().iter().zip(self.tallies.read().iter()).map(cells).collect();
        TextTable::new(&[heading, "Heroes win", "Likely range", "Nobody wins", "Fights"], rows)
    }

    /// A list of the values that have a figure. `changes` draws what taking up the chosen one would do.
    pub(super) fn picker(self, changes: Arc<dyn Fn(Point) -> AnyView + Send + Sync>) -> AnyView {
        let picker = move || {
            let chosen = RwSignal::new(String::new());
            let values = move || {
                let mut values = vec![(String::new(), "Keep it as it is".to_owned())];
                for (Point { label, is_present, .. }, tally) in
                    self.points.read().iter().zip(self.tallies.read().iter())
                {
                    if tally.runs > 0 && !is_present {
                        values.push((label.clone(), format!("{label}: the heroes win {}", win_rate(tally))));
                    }
                }
                values
            };
            let changes = changes.clone();
            let changes = live(move || {
                let point = self.points.read().iter().find(|point| point.label == *chosen.read()).cloned();
                point.map_or_else(nothing, |point| changes(point))
            });
            block("stack tight", vec![block("fields", vec![select("Value to use", values, chosen.into())]), changes])
        };
        when(move || !self.study.is_running() && self.tallies.read().len() > 1, picker)
    }
}
