use std::sync::Arc;

use leptos::task::spawn_local;

use crate::browser::{files, workers};
use crate::exchange::spreadsheet::{Roster, Table};
use crate::rules::sheet;
use crate::schema::limits;
use crate::ui::figures::counted;
use crate::ui::prelude::*;

const PREVIEWED_ROWS: usize = 200;

#[derive(Clone)]
enum Stage {
    Choosing,
    Reading,
    Read(Result<Roster, String>),
}

pub(super) fn open() {
    app().open_dialog("Import sheets", || {
        let (system, stage, pasted) =
            (app().now().system, RwSignal::new(Stage::Choosing), RwSignal::new(String::new()));
        let read = move |bytes: Result<Vec<u8>, String>| {
            stage.try_set(Stage::Reading);
            spawn_local(async move {
                let roster = async { workers::read_spreadsheet(system, &bytes?).await };
                stage.try_set(Stage::Read(roster.await));
            });
        };
        let template = move || {
            files::download(&format!("{} template", system.about().name), "csv", &Table::template(system).csv())
        };
        let choose = file_input("Choose a file", ".csv,.tsv,.txt,.xlsx,.ods", Arc::new(read));
        let preview = live(move || match stage.get() {
            Stage::Choosing => nothing(),
            Stage::Reading => hint("Reading…"),
            Stage::Read(Err(refusal)) => fault(&refusal),
            Stage::Read(Ok(roster)) => preview(roster),
        });
        block(
            "stack",
            vec![
                hint(
                    "CSV, TSV, xlsx or ods, with a row for each character and a column called “Name”. \
                 Nothing changes until you confirm.",
                ),
                row(vec![choose, button("Download a template", template)]),
                text_area("Or paste cells, headings included", limits::FILE_BYTES, pasted.into()),
                row(vec![button("Read the pasted cells", move || read(Ok(pasted.get_untracked().into_bytes())))]),
                view! { <div aria-live="polite">{preview}</div> }.into_any(),
            ],
        )
    });
}

fn preview(roster: Roster) -> AnyView {
    let (app, about) = (app(), app().about());
    let matches = roster.matches(&app.now());
    let (count, updated) = (matches.len(), matches.iter().flatten().count());
    let shown: Vec<_> = [about.max_hp]
        .into_iter()
        .chain(about.stats)
        .filter(|field| roster.keys.iter().any(|key| key == field.key))
        .collect();
    let rows = roster.sheets.iter().zip(&matches).take(PREVIEWED_ROWS).map(|(row, id)| {
        let start = [sheet::name(row), if id.is_some() { "updated" } else { "added" }].map(String::from);
        start.into_iter().chain(shown.iter().map(|field| field.shown(row))).collect()
    });
    let head: Vec<&str> = ["Name", "Will be"].into_iter().chain(shown.iter().map(|field| field.label)).collect();
    let left_out = if roster.problems.is_empty() { "" } else { " Rows with these problems are left out:" };
    let summary = format!("{} to add, {updated} to update.{left_out}", counted(count - updated, "sheet"));
    let mut parts = vec![
        line("prompt-title", summary),
        bullets("fault", roster.problems.clone()),
        bullets("hint", roster.notes.clone()),
    ];
    let rows = table("Sheets to import", Table::new(&head, rows.collect()));
    let confirm = move || match roster.applied_to(&app.now(), &mut app.dice()) {
        Ok(updated) => {
            app.close_dialog();
            app.edit_undoably(&format!("{} imported.", counted(count, "sheet")), |campaign| *campaign = updated);
        }
        Err(refusal) => app.complain(&refusal),
    };
    if count > 0 {
        parts.extend([
            row(vec![Button::new(&format!("Import {}", counted(count, "sheet")), confirm).primary().view()]),
            rows,
        ]);
    }
    block("stack", parts)
}
