use std::sync::Arc;

use super::applying::changes_to_sides;
use super::asked;
use super::cell_sweep::cell_sweep;
use super::points::{Point, Swept};
use super::running::{RUNS_EACH, controls, how_estimated, noted, trials};
use crate::analysis::{Scenario, Sweep, SweepSubject, TableCell, Tally};
use crate::campaign::SWEPT;
use crate::exchange::spreadsheet::TextTable;
use crate::schema::limits;
use crate::ui::assumptions::assumptions;
use crate::ui::figures::{decimal, percent, win_rate};
use crate::ui::prelude::*;
use crate::ui::simulating::run_trials;

const RANGE: (i32, i32) = (-limits::STAT, limits::STAT);

/// A subject, with its name.
type NamedSubject = Memo<(SweepSubject, String)>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum SweepQuestion {
    Curve,
    Worth,
    Cell,
}

const QUESTIONS: [SweepQuestion; 3] = [SweepQuestion::Curve, SweepQuestion::Worth, SweepQuestion::Cell];
const LABELS: [&str; 3] = ["One stat's curve", "What +1 is worth", "A table's cell"];

pub(super) fn sweep(scenario: Memo<Scenario>) -> AnyView {
    let system = memo(move || scenario.read().system.clone());
    let has_tables = memo(move || !TableCell::tables(system.read().text().unwrap_or_default()).is_empty());
    let question = memo(move || match () {
        () if asked::flag("cell").get() && has_tables.get() => SweepQuestion::Cell,
        () if asked::flag("worth").get() => SweepQuestion::Worth,
        () => SweepQuestion::Curve,
    });
    let ask = |place: usize| {
        app().edit(|campaign| {
            for (key, question) in [("worth", SweepQuestion::Worth), ("cell", SweepQuestion::Cell)] {
                campaign.lab.asked.set(key, (QUESTIONS[place] == question).then_some(true));
            }
        });
    };
    let questions = live(move || {
        let labels = if has_tables.get() { &LABELS[..] } else { &LABELS[..2] };
        segmented("Question", labels, Bind::new(move || question.get() as usize, ask))
    });
    let subjects =
        move || scenario.read().subjects().into_iter().map(|(subject, name)| (subject.key(), name)).collect();
    let whose = memo(move || scenario.read().subject(&asked::word(SWEPT).get()));
    let whose_list = when(
        move || question.get() != SweepQuestion::Cell,
        move || select("Whose stats", subjects, asked::word(SWEPT)),
    );
    let body = live(move || {
        let question = question.get();
        untrack(|| match question {
            SweepQuestion::Curve => curve(scenario, whose),
            SweepQuestion::Worth => worth(scenario, whose),
            SweepQuestion::Cell => cell_sweep(scenario),
        })
    });
    let to_moves = link("What if they lacked a move?", "button", &Route::Lab("moves".to_owned()));
    let key = hint(text(move || assumptions(&scenario.read())));
    block("stack", vec![questions, block("fields", vec![whose_list]), body, key, row(vec![to_moves])])
}

fn curve(scenario: Memo<Scenario>, whose: NamedSubject) -> AnyView {
    let ends = || [asked::whole("from", RANGE, -5), asked::whole("to", RANGE, 5)];
    let sweep = memo(move || {
        let mut stats = Sweep::stats(&app().about());
        let key = asked::word("stat").get();
        let stat = stats.swap_remove(stats.iter().position(|stat| stat.key == key).unwrap_or(0));
        Sweep { subject: whose.get().0, stat, ends: ends().map(|end| end.get()) }
    });
    let swept = Swept::over(memo(move || {
        let sweep = sweep.read();
        let scenario = scenario.read();
        let point = |change| Point {
            label: sweep.label(&scenario, change),
            scenario: sweep.varied(&scenario, change),
            is_present: change == 0,
        };
        sweep.changes(&scenario).into_iter().map(point).collect()
    }));
    let chart = live(move || {
        let mut ticks: Vec<String> = swept.points.read().iter().map(|point| point.label.clone()).collect();
        let tallies = swept.tallies.read();
        // A point at which the rules stop has no figure, which is not the same as 0%.
        let mut figures = tallies.iter();
        ticks.retain(|_| figures.next().is_none_or(|tally| tally.runs > 0));
        let values = tallies.iter().filter(|tally| tally.runs > 0).map(Tally::win_rate).collect();
        line_chart(&ticks, &[ChartSeries { name: "Heroes win", values }], 1.0, &|chance| percent(chance, None))
    });
    let cautions = move || {
        let mut cautions = sweep.read().cautions(&scenario.read());
        cautions.extend(swept.flatness(&sweep.read().stat.label));
        cautions
    };
    let reach = move || sweep.read().reach(&scenario.read());
    let table = move || {
        let Sweep { subject, stat, .. } = sweep.get();
        let moved = if subject.sheet.is_some() { stat.label.clone() } else { format!("Change in {}", stat.label) };
        let asked = format!("{}: each row is another value of {}.", whose.get().1, stat.label);
        noted(swept.table(&moved), [vec![asked], reach(), cautions()].concat().join(" "), &scenario.read(), swept.study)
    };
    let picker = swept.picker(Arc::new(move |Point { label, scenario, .. }| {
        changes_to_sides(scenario, format!("{}, {} {label}", whose.get().1, sweep.read().stat.label))
    }));
    let stats = || Sweep::stats(&app().about()).iter().map(|stat| (stat.key.clone(), stat.label.clone())).collect();
    let [from, to] = ends();
    let options = vec![
        select("Stat", stats, asked::word("stat")),
        number("Change from", RANGE, from),
        number("Change to", RANGE, to),
    ];
    block(
        "stack",
        vec![
            block("fields roomy", options),
            controls(swept.study),
            figure("The heroes' chance as the stat moves", chart, table),
            live(move || bullets("warnings", cautions())),
            live(move || bullets("facts", reach())),
            picker,
            hint(text(move || how_estimated("point", &swept.tallies.read()))),
        ],
    )
}

fn worth(scenario: Memo<Scenario>, whose: NamedSubject) -> AnyView {
    let stats = || Sweep::stats(&app().about());
    let (study, tallies) = run_trials(move || {
        let scenario = scenario.get();
        let (subject, _) = whose.get();
        let raised = stats().into_iter().map(|stat| scenario.adjusted(&subject, &stat, &|number| number + 1));
        trials([scenario.clone()].into_iter().chain(raised).collect(), RUNS_EACH)
    });
    // Each stat's label, gain and chance, the greatest difference first.
    let ranked = move || {
        let tallies = tallies.read();
        let mut gains = Vec::<(String, f64, String)>::new();
        let Some((base, raised)) = tallies.split_first().filter(|(base, _)| base.runs > 0) else { return gains };
        for (stat, tally) in stats().iter().zip(raised).filter(|(_, tally)| tally.runs > 0) {
            let gain = tally.win_rate() - base.win_rate();
            let place = gains.partition_point(|(_, other, _)| other.abs() >= gain.abs());
            gains.insert(place, (stat.label.clone(), gain, win_rate(tally)));
        }
        gains
    };
    let points = |gain: f64| format!("{}{}", if gain >= 0.0005 { "+" } else { "" }, decimal(gain * 100.0));
    let chart = live(move || {
        let gains = ranked();
        let most = gains.first().map_or(1.0, |(_, gain, _)| gain.abs().max(0.01));
        let bar = |(label, gain, _): (String, f64, _)| Bar {
            label,
            value: gain.abs() / most,
            marked: gain < 0.0,
            readout: points(gain),
        };
        ranked_bars(gains.into_iter().map(bar).collect())
    });
    let table = move || {
        let rows = ranked().into_iter().map(|(label, gain, rate)| vec![label, points(gain), rate]);
        let table = TextTable::new(&["+1 in", "Percentage points gained", "Heroes win"], rows.collect());
        let asked =
            format!("{}: each row adds 1 to one stat. {}", whose.get().1, how_estimated("row", &tallies.read()));
        noted(table, asked, &scenario.read(), study)
    };
    let caution = live(move || {
        let unfilled = scenario.read().unfilled(&whose.get().0, &app().about().max_hp);
        bullets("warnings", unfilled.into_iter().collect())
    });
    block(
        "stack",
        vec![
            controls(study),
            figure("Percentage points that +1 adds to the heroes' chance", chart, table),
            caution,
            hint(text(move || how_estimated("row", &tallies.read()))),
        ],
    )
}
