//! Sheets on paper, in place of the form.

use leptos::task::spawn_local;

use crate::browser::page;
use crate::exchange::spreadsheet::TextTable;
use crate::fight::Side;
use crate::rules::aids;
use crate::rules::sheet::{self, NOTES};
use crate::schema::{Field, Kind, Record, Sheet, SheetId};
use crate::ui::prelude::*;

/// The button that prints the roster, and what is printed: the open sheet, or with none open all of them.
pub(super) fn printed(open: Memo<Option<SheetId>>) -> (AnyView, AnyView) {
    // A roster can be 2,000 sheets, so it is drawn only once someone prints it.
    let wanted = RwSignal::new(false);
    let listener = window_event_listener_untyped("beforeprint", move |_| wanted.set(true));
    on_cleanup(move || listener.remove());
    let print = move || {
        wanted.set(true);
        // Printing blocks the page, so it waits for the roster to be drawn.
        spawn_local(async {
            page::sleep(0).await;
            page::print();
        });
    };
    let pages = live(move || {
        let campaign = app().campaign.get();
        let sheets = match open.get() {
            Some(id) => campaign.sheets.get(&id).into_iter().map(on_paper).collect(),
            None if wanted.get() => {
                Side::BOTH.into_iter().flat_map(|side| campaign.side(side)).map(|(_, sheet)| on_paper(sheet)).collect()
            }
            None => Vec::new(),
        };
        block("stack", sheets)
    });
    (when(move || open.read().is_none(), move || button("Print", print)), block("print-only", vec![pages]))
}

fn on_paper(sheet: &Sheet) -> AnyView {
    let about = app().about();
    let side = if Side::of(sheet) == Side::Heroes { "Hero" } else { "Foe" };
    let title = view! { <small>{format!("{} · {side}", about.name)}</small>" "{sheet::name(sheet).to_owned()} };
    let mut body = vec![block("tracks", about.state.iter().map(|field| track(field, sheet)).collect())];
    let maximums: Vec<&Field> = about.pools().map(|(_, max)| max).collect();
    for section in &about.sections {
        body.push(part(
            &section.title,
            section.fields.iter().filter(|field| !maximums.contains(field)).collect(),
            sheet,
        ));
    }
    let aids = aids::lines(&about, sheet);
    if !aids.is_empty() {
        body.push(block(
            "stack tight",
            vec![subheading("Items, conditions and extra attacks"), bullets("facts", aids)],
        ));
    }
    body.push(block(
        "stack tight",
        vec![subheading(&NOTES.label), block("ruled preformatted", vec![NOTES.text(sheet).to_owned().into_any()])],
    ));
    card("paper printed", title, body)
}

/// Something that changes in a fight, with room for a pencil.
fn track(field: &Field, sheet: &Sheet) -> AnyView {
    let now = match &field.kind {
        Kind::Pool { max } => format!("{} of {}", field.number(sheet), max.number(sheet)),
        Kind::Flag { .. } => if field.is_on(sheet) { "☒" } else { "☐" }.to_owned(),
        _ => field.in_words(sheet),
    };
    boxed("track", field.short_label(), now)
}

/// Single values in shields, and each list as a table.
fn part(title: &str, fields: Vec<&Field>, sheet: &Sheet) -> AnyView {
    let mut shields = Vec::new();
    let mut lists = Vec::new();
    for field in fields {
        match &field.kind {
            Kind::List { .. } => lists.push(list(field, sheet)),
            Kind::Amounts { .. } | Kind::SomeOf(_) | Kind::Text { .. } => {
                lists.push(boxed("amounts-line", &field.label, field.in_words(sheet)))
            }
            _ => shields.push(boxed("shield", &field.label, field.in_words(sheet))),
        }
    }
    if !shields.is_empty() {
        lists.insert(0, block("stack tight", vec![subheading(title), block("shields", shields)]));
    }
    block("stack", lists)
}

/// A list as a table, with a blank last row to write in. The fields that all moves have share one column.
fn list(list: &Field, sheet: &Sheet) -> AnyView {
    let entries: Vec<Record> = list.in_play(sheet).into_iter().map(|(_, entry)| entry).collect();
    if entries.is_empty() && list.rows.is_empty() && !list.has_own_parts() {
        return nothing();
    }
    let own: Vec<&Field> = list.parts().iter().filter(|part| !part.is_standard).collect();
    let mut head: Vec<&str> = own.iter().map(|part| part.label.as_str()).collect();
    head.extend(entries.iter().any(|entry| !list.standard_facts(entry).is_empty()).then_some("Use"));
    let cells = |entry: &Record| {
        let values = own.iter().map(|part| if (part.applies)(entry) { part.in_words(entry) } else { String::new() });
        let usage: Vec<String> = list.standard_facts(entry).into_iter().map(|(_, words)| words).collect();
        values.chain([usage.join(" · ")]).take(head.len()).collect()
    };
    let rows = entries.iter().map(cells).chain([vec![String::new(); head.len()]]).collect();
    block("stack tight wordy", vec![subheading(&list.label), table(&list.label, TextTable::new(&head, rows))])
}

fn boxed(class: &'static str, label: &str, value: String) -> AnyView {
    view! { <p class=class><small>{label.to_owned()}</small>" "<b>{value}</b></p> }.into_any()
}
