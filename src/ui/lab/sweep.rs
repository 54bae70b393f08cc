use super::asked;
use super::running::{RUNS_EACH, controls, each_is_estimated, noted, trials};
use crate::analysis::{Scenario, Sweep, SweepSubject, Tally};
use crate::exchange::spreadsheet::TextTable;
use crate::schema::limits;
use crate::ui::assumptions::assumptions;
use crate::ui::figures::{decimal, grouped, interval, percent, undecided, win_rate};
use crate::ui::prelude::*;
use crate::ui::questions::run_trials;

const RANGE: (i32, i32) = (-limits::STAT, limits::STAT);

/// A subject, with its name.
type NamedSubject = Memo<(SweepSubject, String)>;

pub(super) fn sweep(scenario: Memo<Scenario>) -> AnyView {
    let subjects =
        move || scenario.read().subjects().into_iter().map(|(subject, name)| (subject.key(), name)).collect();
    let whose = memo(move || scenario.read().subject(&asked::word("whose").get()));
    let options = vec![
        select("Whose stats", subjects, asked::word("whose")),
        segmented("Question", &["One stat's curve", "What +1 is worth"], asked::either("worth")),
    ];
    let key = move || format!("{} {}", assumptions(&scenario.read()), each_is_estimated("point"));
    block(
        "stack",
        vec![
            block("fields", options),
            when(|| !asked::flag("worth").get(), move || curve(scenario, whose)),
            when(|| asked::flag("worth").get(), move || worth(scenario, whose)),
            hint(text(key)),
        ],
    )
}

fn curve(scenario: Memo<Scenario>, whose: NamedSubject) -> AnyView {
    let ends = || [asked::whole("from", RANGE, -5), asked::whole("to", RANGE, 5)];
    let sweep = memo(move || {
        let (mut stats, key) = (Sweep::stats(&app().about()), asked::word("stat").get());
        let stat = stats.swap_remove(stats.iter().position(|stat| stat.key == key).unwrap_or(0));
        Sweep { subject: whose.get().0, stat, ends: ends().map(|end| end.get()) }
    });
    let (study, tallies) = run_trials(move || {
        let (sweep, scenario) = (sweep.read(), scenario.read());
        trials(sweep.changes(&scenario).into_iter().map(|change| sweep.varied(&scenario, change)).collect(), RUNS_EACH)
    });
    let ticks = move || -> Vec<String> {
        let (sweep, scenario) = (sweep.read(), scenario.read());
        sweep.changes(&scenario).into_iter().map(|change| sweep.label(&scenario, change)).collect()
    };
    let chart = live(move || {
        let (mut ticks, tallies) = (ticks(), tallies.read());
        // A point at which the rules stop has no figure, which is not the same as 0%.
        let mut figures = tallies.iter();
        ticks.retain(|_| figures.next().is_none_or(|tally| tally.runs > 0));
        let values = tallies.iter().filter(|tally| tally.runs > 0).map(Tally::win_rate).collect();
        line_chart(&ticks, &[ChartSeries { name: "Heroes win", values }], 1.0, &|chance| percent(chance, None))
    });
    let cautions = move || {
        let (sweep, tallies) = (sweep.read(), tallies.read());
        let mut cautions = sweep.cautions(&scenario.read());
        if study.is_complete() && tallies.len() > 1 && tallies.iter().all(|tally| tally.wins == tallies[0].wins) {
            cautions.push(format!("The curve is flat: over this range, {} never changed who won.", sweep.stat.label));
        }
        cautions
    };
    let table = move || {
        let (Sweep { subject, stat, .. }, name) = (sweep.get(), whose.get().1);
        let cells = |(tick, tally): (String, Tally)| {
            vec![tick, win_rate(&tally), interval(&tally), undecided(&tally), grouped(tally.runs)]
        };
        let moved = if subject.sheet.is_some() { stat.label.clone() } else { format!("Change in {}", stat.label) };
        let head = [&moved, "Heroes win", "Likely range", "Nobody wins", "Fights"];
        let table = TextTable::new(&head, ticks().into_iter().zip(tallies.get()).map(cells).collect());
        let asked = [vec![format!("{name}: each row is another value of {}.", stat.label)], cautions()].concat();
        noted(table, asked.join(" "), &scenario.read(), study)
    };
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
            controls(study),
            figure("The heroes' chance as the stat moves", chart, table),
            live(move || bullets("warnings", cautions())),
        ],
    )
}

fn worth(scenario: Memo<Scenario>, whose: NamedSubject) -> AnyView {
    let stats = || Sweep::stats(&app().about());
    let (study, tallies) = run_trials(move || {
        let (scenario, (subject, _)) = (scenario.get(), whose.get());
        let raised = stats().into_iter().map(|stat| scenario.adjusted(&subject, &stat, &|number| number + 1));
        trials([scenario.clone()].into_iter().chain(raised).collect(), RUNS_EACH)
    });
    // Each stat's label, gain and chance, the greatest difference first.
    let ranked = move || {
        let (tallies, mut gains) = (tallies.read(), Vec::<(String, f64, String)>::new());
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
        let asked = format!("{}: each row adds 1 to one stat. {}", whose.get().1, each_is_estimated("row"));
        noted(table, asked, &scenario.read(), study)
    };
    let caution = live(move || {
        let unfilled = scenario.read().unfilled(&whose.get().0, &app().about().max_hp);
        bullets("warnings", unfilled.into_iter().collect())
    });
    block(
        "stack",
        vec![controls(study), figure("Percentage points that +1 adds to the heroes' chance", chart, table), caution],
    )
}
