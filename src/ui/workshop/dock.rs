//! What stays under the thumb: a fault with its mend, and the words that fit at the cursor.

use super::desk::Desk;
use super::figures::Figures;
use super::line_dialog::{brief, finish_renaming, open_line, open_renaming};
use crate::rulebook::{Fault, Mend};
use crate::ui::prelude::*;
use crate::workshop::{Editing, TapEdit};

/// A longer mend would make its button several lines high on a phone.
const LONGEST_LABEL: usize = 28;

pub(super) fn dock(desk: Desk, figures: Figures) -> AnyView {
    let trouble = view! { <div id="rulebook-fault" aria-live="polite">{live(move || trouble(desk, figures))}</div> };
    let has_figure = move || {
        let (margin, text) = (figures.margin.get()?, desk.editing.read().text.clone());
        brief(&margin, margin.text.counterpart(&text, desk.row.get()?)?)
    };
    let explain = Button::icon(Icon::EYE, "What this line comes to", move || {
        if let Some(place) = desk.row.get_untracked() {
            open_line(desk, figures, place);
        }
    });
    let explain = explain.never_held().enabled(move || has_figure().is_some()).view();
    // A strip that is drawn anew starts from its left end, where the best words are.
    let strip = each(
        move || vec![format!("{:?} {}", desk.cursor.get(), desk.editing.read().text.written.len())],
        move |_| live(move || taps(desk)),
    );
    block("dock", vec![trouble.into_any(), block("dock-row", vec![strip, explain])])
}

fn taps(desk: Desk) -> AnyView {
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
    let cell = text.cell_at(cursor).map(|[row, column]| line("cell-name", format!("{row}: {column}")));
    let buttons: Vec<_> =
        cell.into_iter().chain(rename).chain(text.taps(cursor, desk.base()).into_iter().map(offered)).collect();
    view! { <div class="words" role="group" aria-label="Words that fit here" tabindex="0">{buttons}</div> }.into_any()
}

fn trouble(desk: Desk, figures: Figures) -> AnyView {
    let editing = desk.editing.read();
    if let Some((renaming, new)) = editing.half_renamed() {
        let words = line("", format!("Other lines still use “{}”.", renaming.name));
        let finish = Button::new(&format!("Rename it {new} everywhere"), move || finish_renaming(&renaming, &new));
        return block("trouble", vec![words, finish.never_held().view()]);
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
    match (refusal, editing.respelling()) {
        (Some(refusal), _) => block("trouble mild", vec![line("", refusal)]),
        (None, Some((words, tap))) => respelling(desk, words, tap),
        (None, None) => nothing(),
    }
}

fn with_its_mends(desk: Desk, fault: &Fault, editing: &Editing) -> AnyView {
    let others = editing.faults.len() - 1;
    let more = if others > 0 { format!(" ({others} more)") } else { String::new() };
    let mend_button = |mend: &Mend| {
        let tap = TapEdit { bytes: mend.span.bytes(), written: mend.text.clone() };
        Button::new(&label(mend), move || desk.write(&tap)).never_held().view()
    };
    let all = editing.mend_for_all().filter(|_| fault.mend.as_ref().is_some_and(|mend| mend.is_sure));
    let mut buttons: Vec<_> = match all {
        Some((tap, count)) => {
            vec![Button::new(&format!("Mend all {count}"), move || desk.write(&tap)).never_held().view()]
        }
        None => fault.mend.iter().chain(fault.literal.as_deref()).map(mend_button).collect(),
    };
    if let Some(place) = fault.place.filter(|place| buttons.is_empty() && Some(place.line - 1) != desk.row.get()) {
        buttons.push(Button::new("Show me", move || desk.show(place.span.bytes(), true)).never_held().view());
    }
    let class = if buttons.len() > 1 { "trouble two-ways" } else { "trouble" };
    buttons.insert(0, line("", format!("{fault}{more}")));
    block(class, buttons)
}

fn label(mend: &Mend) -> String {
    match mend.text.trim() {
        "" if mend.text.is_empty() => "Take it out".to_owned(),
        written if written.is_empty() || written.contains('\n') || written.chars().count() > LONGEST_LABEL => {
            "Mend it".to_owned()
        }
        written => format!("Write “{written}”"),
    }
}

/// A note that an upgrade left for the author stays in view until it is taken out.
fn respelling(desk: Desk, words: String, tap: TapEdit) -> AnyView {
    let done = Button::new("Remove the note", move || desk.write(&tap)).never_held().view();
    block("trouble mild", vec![line("", words), done])
}
