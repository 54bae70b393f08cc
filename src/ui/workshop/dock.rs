//! What stays under the thumb: a fault with its mend, and the words that fit at the cursor.

use super::desk::Desk;
use super::figures::Figures;
use super::grid::open_grid;
use super::line_dialog::{beside, finish_renaming, open_line, open_renaming};
use super::reference::open_adding;
use super::trouble::{gap, missing_fields, unused_rule, with_its_mends};
use crate::ui::prelude::*;
use crate::workshop::TapEdit;

pub(super) fn dock(desk: Desk, figures: Figures) -> AnyView {
    let trouble = view! { <div id="rulebook-fault" aria-live="polite">{live(move || trouble(desk, figures))}</div> };
    let has_figure = move || beside(figures, &desk.editing.read().text, desk.row.get()?);
    let explain = Button::icon(Icon::EYE, "What this line comes to", move || {
        if let Some(place) = desk.row.get_untracked() {
            open_line(desk, figures, place);
        }
    });
    let explain = explain.never_held().enabled(move || has_figure().is_some()).view();
    // A strip that is drawn anew starts from its left end, where the best words are.
    let strip = each(
        move || vec![format!("{:?} {}", desk.cursor.get(), desk.editing.read().text.written.len())],
        move |_| live(move || taps(desk, figures)),
    );
    block("dock", vec![trouble.into_any(), block("dock-row", vec![strip, explain])])
}

fn taps(desk: Desk, figures: Figures) -> AnyView {
    let Some(cursor) = desk.cursor.get() else { return hint("Tap a line to change it, or a figure to see its chart.") };
    let text = desk.editing.read().text.clone();
    let rename = text.renaming_at(cursor).filter(|_| desk.editing.read().faults.is_empty());
    let rename = rename.map(|renaming| {
        let label = format!("Rename {}", renaming.name);
        Button::new(&label, move || open_renaming(renaming.clone())).class("button chip").beside_a_box().view()
    });
    let offered = |tap: TapEdit| {
        let label = tap.written.trim().to_owned();
        Button::new(&label, move || desk.write(&tap)).class("button word").beside_a_box().view()
    };
    let chip = |button: Button| button.class("button chip").beside_a_box().view();
    let mut buttons = Vec::new();
    let at = text.cell_at(cursor).map(|(_, at)| at).unwrap_or_default();
    if let Some(table) = text.table_at(text.row_at(cursor)) {
        let grid = &text.tables()[table];
        if at.row > 0 && at.column > 0 {
            buttons.push(line("cell-name", format!("{}: {}", grid.name(at.row), grid.heading(at.column))));
        }
        buttons.push(chip(Button::new("Edit as a grid", move || open_grid(desk, figures, table, at))));
    }
    buttons.extend(rename);
    if text.rows[text.row_at(cursor)].bytes.is_empty() {
        buttons.push(chip(Button::new("Add…", move || open_adding(desk, figures))));
    }
    buttons.extend(text.taps(cursor, desk.base()).into_iter().map(offered));
    view! { <div class="words" role="group" aria-label="Words that fit here" tabindex="0">{buttons}</div> }.into_any()
}

fn trouble(desk: Desk, figures: Figures) -> AnyView {
    let editing = desk.editing.read();
    if let Some((renaming, new)) = editing.half_renamed() {
        let words = line("", format!("Other lines still use “{}”.", renaming.name));
        let finish = Button::new(&format!("Rename it {new} everywhere"), move || finish_renaming(&renaming, &new));
        return block("trouble", vec![words, finish.never_held().view()]);
    }
    if let Some(offer) = missing_fields(desk, &editing) {
        return offer;
    }
    let fault = editing.fault_near(desk.row.get());
    let is_clear = |row: &usize| fault.is_none_or(|fault| fault.place.is_some_and(|place| place.line == row + 1));
    if let Some(row) = editing.stray_initiative().filter(is_clear) {
        let words = format!(
            "Line {}: “Initiative” sets the order of turns only under a heading “Order:” or “Round:”.",
            row + 1
        );
        return block("trouble mild", vec![line("", words)]);
    }
    if let Some(fault) = fault {
        return with_its_mends(desk, fault, &editing);
    }
    let refusal = figures.now.attack().and_then(|odds| odds.map_or_else(Some, |odds| odds.harmless));
    let refusal = refusal.or_else(|| figures.now.duel()?.err());
    if let Some((table, missing)) = editing.text.gaps().next().filter(|_| refusal.is_some()) {
        return gap(desk, table, missing, Box::new(move |at| open_grid(desk, figures, table, at)));
    }
    match (refusal, editing.respelling()) {
        (Some(refusal), _) => block("trouble mild", vec![line("", refusal)]),
        (None, Some((words, tap))) => respelling(desk, words, tap),
        (None, None) => unused_rule(desk, &editing).unwrap_or_else(nothing),
    }
}

/// A note that an upgrade left for the author stays in view until it is taken out.
fn respelling(desk: Desk, words: String, tap: TapEdit) -> AnyView {
    let done = Button::new("Remove the note", move || desk.write(&tap)).never_held().view();
    block("trouble mild", vec![line("", words), done])
}
