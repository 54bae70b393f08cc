//! A sweep of one cell of the rulebook's tables.

use std::sync::Arc;

use super::applying::change_to_a_cell;
use super::asked;
use super::points::{Point, Swept};
use super::running::{controls, how_estimated, noted};
use crate::analysis::{Scenario, TableCell, Tally};
use crate::schema::limits;
use crate::ui::assumptions::chance_with_caveat;
use crate::ui::prelude::*;

const VALUES: &str = "values";

type ChosenCell = Memo<Option<TableCell>>;

fn tables() -> Vec<String> {
    TableCell::tables(app().campaign.read().system.text().unwrap_or_default())
}

pub(super) fn cell_sweep(scenario: Memo<Scenario>) -> AnyView {
    let asked_for = memo(move || (scenario.read().system.clone(), TableCell::KEYS.map(|key| asked::word(key).get())));
    let cell = memo(move || {
        let (system, names) = asked_for.get();
        TableCell::named(system.text()?, system.about(), &names)
    });
    let typed = memo(|| asked::word(VALUES).get());
    let variants = memo(move || cell.read().as_ref().map_or(Ok(Vec::new()), |cell| cell.variants(&typed.read())));
    let points = memo(move || {
        let present = cell.read().as_ref().map(|cell| cell.value.clone()).unwrap_or_default();
        let point = |(label, system)| Point {
            is_present: label == present,
            label,
            scenario: Scenario { system, ..scenario.get() },
        };
        variants.get().unwrap_or_default().into_iter().map(point).collect()
    });
    let options = vec![
        part_of_the_name("Table", cell, 0, |_| tables()),
        part_of_the_name("Row", cell, 1, TableCell::rows),
        part_of_the_name("Column", cell, 2, TableCell::columns),
        text_input("Values to try", limits::NAME, asked::word(VALUES)),
    ];
    let refusal = live(move || match variants.get() {
        Ok(_) => {
            hint("List values with commas, such as 8, 12 or 2d6, or leave the box empty for some near the cell's own.")
        }
        Err(refusal) => fault(&refusal),
    });
    let study = when(move || variants.read().is_ok(), move || study(scenario, cell, points));
    block("stack", vec![block("fields", options), refusal, study])
}

fn part_of_the_name(label: &str, cell: ChosenCell, part: usize, names: fn(&TableCell) -> Vec<String>) -> AnyView {
    let options = move || cell.read().iter().flat_map(names).map(|name| (name.clone(), name)).collect();
    let chosen = Bind::new(
        move || cell.read().as_ref().map(|cell| cell.names()[part].clone()).unwrap_or_default(),
        move |name| {
            app().edit(|campaign| {
                campaign.lab.asked.set(TableCell::KEYS[part], name);
                // They were typed for another cell.
                campaign.lab.asked.set(VALUES, ());
            });
        },
    );
    select(label, options, chosen)
}

fn study(scenario: Memo<Scenario>, cell: ChosenCell, points: Memo<Vec<Point>>) -> AnyView {
    let swept = Swept::over(points);
    let title = move || cell.read().as_ref().map(TableCell::title).unwrap_or_default();
    let chart = live(move || {
        let tallies = swept.tallies.read();
        let waiting = if swept.study.is_running() { "…" } else { "no figure" };
        let bar = |(place, point): (usize, &Point)| Bar {
            label: if point.is_present { format!("{} (yours)", point.label) } else { point.label.clone() },
            value: tallies.get(place).map_or(0.0, Tally::win_rate),
            marked: point.is_present,
            readout: tallies.get(place).map_or(waiting.to_owned(), chance_with_caveat),
        };
        ranked_bars(points.read().iter().enumerate().map(bar).collect())
    });
    let cautions = move || {
        let mut cautions: Vec<_> = cell.read().iter().flat_map(|cell| cell.cautions(&scenario.read())).collect();
        cautions.extend(swept.flatness("this cell"));
        cautions
    };
    let reach = move || format!("Only this cell changes: {}.", title());
    let table = move || {
        let asked = [vec![reach()], cautions()].concat().join(" ");
        noted(swept.table(&title()), asked, &scenario.read(), swept.study)
    };
    let picker = swept
        .picker(Arc::new(move |point| cell.get().map_or_else(nothing, |cell| change_to_a_cell(cell, point.label))));
    block(
        "stack",
        vec![
            controls(swept.study),
            line("", text(reach)),
            live(move || bullets("warnings", cautions())),
            figure("The heroes' chance at each value", chart, table),
            picker,
            hint(text(move || how_estimated("row", &swept.tallies.read()))),
        ],
    )
}
