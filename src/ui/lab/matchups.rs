use std::cell::Cell;
use std::sync::Arc;

use futures::future::join_all;

use super::asked;
use super::running::{controls, with_notes};
use crate::analysis::{Query, Scenario};
use crate::browser::page;
use crate::campaign::Slot;
use crate::dice::Role;
use crate::exchange::spreadsheet::TextTable;
use crate::fight::{Side, Squad};
use crate::rules::sheet;
use crate::ui::assumptions::{left_out, rules, starting_hp};
use crate::ui::figures::{counted, decimal, percent};
use crate::ui::prelude::*;
use crate::ui::questions::Study;

/// The most rows and columns that a heat map can show and still be read.
const MOST_A_SIDE: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Measure {
    Win,
    Hit,
    Damage,
}

/// Each measure, with the key that it is saved as and its label.
const MEASURES: [(Measure, &str, &str); 3] = [
    (Measure::Win, "win", "Chance to win a duel"),
    (Measure::Hit, "hit", "Chance to hit"),
    (Measure::Damage, "damage", "Average damage"),
];

#[derive(Clone, PartialEq)]
struct MatchupFigure {
    value: f64,
    words: String,
    /// `None` if it is exact.
    runs: Option<u32>,
}

/// A cell's figure, or why it has none. `None` is still being worked out.
type MatchupCell = Option<Result<MatchupFigure, String>>;

async fn measure(
    study: Study,
    scenario: &Scenario,
    [row, column]: [&Squad; 2],
    measure: Measure,
) -> Result<MatchupFigure, String> {
    let (value, runs) = if measure != Measure::Win {
        let odds = study.ask(Query::odds(scenario.matchup(row, column).into())).await?;
        (if measure == Measure::Hit { odds.hit } else { odds.mean }, odds.runs)
    } else if row.pick.side == Side::Heroes {
        study.ask(Query::duel(scenario.duel(row, column))).await.map(|duel| (duel.first, duel.runs))?
    } else {
        study.ask(Query::duel(scenario.duel(column, row))).await.map(|duel| (duel.second, duel.runs))?
    };
    let words = if measure == Measure::Damage { decimal(value) } else { percent(value, runs) };
    Ok(MatchupFigure { value, words: if runs.is_some() { format!("≈{words}") } else { words }, runs })
}

/// How the figures so far were worked out. Estimates have dice of their own, so that they agree with the calculator's.
fn method(readings: &[MatchupCell]) -> String {
    match readings.iter().flatten().flatten().filter_map(|figure| figure.runs).min() {
        None => "The figures are exact, so no dice seed changes them.".to_owned(),
        Some(runs) => format!(
            "Those marked ≈ are estimated from {} or more, always on dice seed 0. The rest are exact.",
            counted(runs as usize, "run")
        ),
    }
}

pub(super) fn matchups(picked: Memo<Scenario>) -> AnyView {
    let measured = memo(|| MEASURES.iter().position(|(_, key, _)| *key == asked::word("measure").get()).unwrap_or(0));
    let scenario =
        memo(
            move || {
                if asked::flag("picked").get() { picked.get() } else { app().campaign.read().scenario_of_everyone() }
            },
        );
    let [(heroes, hero_pages), (foes, foe_pages)] = Side::BOTH.map(|side| paged(scenario, side));
    let axes =
        memo(move || if asked::flag("foes").get() { [foes, heroes] } else { [heroes, foes] }.map(|side| side.get()));
    let readings = RwSignal::new(Vec::<MatchupCell>::new());
    let study = Study::new(move |study| {
        let axes = axes.get();
        let scenario = scenario.get();
        let measured = MEASURES[measured.get()].0;
        readings.set(vec![None; axes[0].len() * axes[1].len()]);

        Box::pin(fill(study, readings, scenario, axes, measured))
    });
    let top = memo(move || {
        let is_damage = MEASURES[measured.get()].0 == Measure::Damage;
        readings.read().iter().flatten().flatten().filter(|_| is_damage).fold(1.0, |top, figure| figure.value.max(top))
    });
    let measures = || MEASURES.map(|(_, key, label)| (key.to_owned(), label.to_owned())).into();
    let options = vec![
        select("Show", measures, asked::word("measure")),
        segmented("For the", &Side::BOTH.map(Side::title), asked::either("foes")),
        hero_pages,
        foe_pages,
        toggle("Only the sides picked here", asked::flag("picked")),
    ];
    let key = move || {
        let (measure, _, label) = MEASURES[measured.get()];
        let scenario = scenario.read();
        let start = if measure == Measure::Win {
            format!(" {}.", scenario.start.under(scenario.system.about()))
        } else {
            String::new()
        };
        format!(
            "{label}, for each row against each column, from {} and by usual actions.{start} {}{}",
            starting_hp(&scenario),
            method(&readings.read()),
            left_out(&scenario)
        )
    };
    let table =
        move || with_notes(as_table(&axes.read(), &readings.read()), vec![key(), rules(&scenario.read())], study);
    let map = live(move || match &*axes.read() {
        axes if axes.iter().any(Vec::is_empty) => line("empty", "This needs a hero and a foe who stand."),
        axes => heat_map(axes, readings, top),
    });
    let key = hint(text(move || key() + " Tap one to open it in the calculator."));
    block("stack", vec![block("fields", options), controls(study), figure("Matchups", map, table), key])
}

/// Works out every cell. If any has no figure, the first reason is the study's fault.
async fn fill(
    study: Study,
    readings: RwSignal<Vec<MatchupCell>>,
    scenario: Scenario,
    [rows, columns]: [Vec<Squad>; 2],
    measured: Measure,
) -> Result<(), String> {
    let pairs: Vec<_> = rows.iter().flat_map(|row| columns.iter().map(move |column| [row, column])).collect();
    study.expect(pairs.len() as u64);
    let next = Cell::new(0);
    let lane = || async {
        while let Some(&pair) = pairs.get(next.get()) {
            let index = next.replace(next.get() + 1);
            let reading = measure(study, &scenario, pair, measured).await;
            readings.try_update(|readings| readings.get_mut(index).map(|cell| cell.replace(reading)));
            study.count(1);
        }
    };
    join_all((0..page::cores()).map(|_| lane())).await;
    let readings = readings.try_get_untracked().unwrap_or_default();
    match readings.into_iter().zip(pairs).find_map(|(reading, pair)| Some((reading?.err()?, pair))) {
        Some((why, [row, column])) => {
            Err(format!("There is no figure for {} against {}. {why}", name(row), name(column)))
        }
        None => Ok(()),
    }
}

/// The page of a side's sheets that is in view, and its picker, which shows only if there are several.
fn paged(scenario: Memo<Scenario>, side: Side) -> (Memo<Vec<Squad>>, AnyView) {
    let count = memo(move || scenario.read().standing(side).count());
    let chosen = RwSignal::new(String::new());
    let shown = memo(move || {
        let first = chosen.read().parse().ok().filter(|first| *first < count.get()).unwrap_or(0);
        scenario.read().standing(side).skip(first).take(MOST_A_SIDE).cloned().collect()
    });
    let pages = move || {
        let label = |first: usize| format!("{} to {}", first + 1, count.get().min(first + MOST_A_SIDE));
        (0..count.get()).step_by(MOST_A_SIDE).map(|first| (first.to_string(), label(first))).collect()
    };
    (
        shown,
        when(
            move || count.get() > MOST_A_SIDE,
            move || select(&format!("Which {}", side.name()), pages, chosen.into()),
        ),
    )
}

fn name(squad: &Squad) -> String {
    sheet::name(&squad.sheet).to_owned()
}

fn heat_map([rows, columns]: &[Vec<Squad>; 2], readings: RwSignal<Vec<MatchupCell>>, top: Memo<f64>) -> AnyView {
    let cell = |index: usize, row: &Squad, column: &Squad| {
        let reading = memo(move || readings.read().get(index).cloned().flatten());
        let slots = [row, column].map(|squad| Slot::of(&squad.pick.source));
        let open = move || {
            crate::ui::calculator::bring_in(Role::BOTH.into_iter().zip(slots.clone()).collect());
            app().go(Route::Calculator);
        };
        let contents = live(move || match reading.get() {
            Some(Ok(MatchupFigure { value, words, .. })) => heat(value / top.get(), words),
            Some(Err(_)) => heat(0.0, "no figure".to_owned()),
            None => heat(0.0, "…".to_owned()),
        });
        view! { <td>{Button::around(vec![contents], Arc::new(open)).class("heat").view()}</td> }
    };
    let headings = columns.iter().map(|column| view! { <th scope="col">{name(column)}</th> }).collect_view();
    let line = |(place, row): (usize, &Squad)| {
        let cells = columns.iter().enumerate().map(|(index, column)| cell(place * columns.len() + index, row, column));
        view! { <tr><th scope="row">{name(row)}</th>{cells.collect_view()}</tr> }
    };
    view! {
        <div class="scroller">
            <table class="heat-map">
                <thead><tr><th scope="col">"Attacker"</th>{headings}</tr></thead>
                <tbody>{rows.iter().enumerate().map(line).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}

fn as_table([rows, columns]: &[Vec<Squad>; 2], readings: &[MatchupCell]) -> TextTable {
    let words = |reading: &MatchupCell| match reading {
        Some(Ok(figure)) => figure.words.clone(),
        Some(Err(_)) => "no figure".to_owned(),
        None => "not worked out".to_owned(),
    };
    let rows = rows
        .iter()
        .zip(readings.chunks(columns.len().max(1)))
        .map(|(row, cells)| [name(row)].into_iter().chain(cells.iter().map(words)).collect());
    TextTable {
        head: ["Attacker".to_owned()].into_iter().chain(columns.iter().map(name)).collect(),
        rows: rows.collect(),
        notes: Vec::new(),
    }
}
