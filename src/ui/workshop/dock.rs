//! What stays under the thumb: a fault with its mend, and the words that fit at the cursor.

use super::desk::Desk;
use super::figures::Figures;
use super::line_dialog::{brief, finish_renaming, open_line, open_renaming};
use crate::rulebook::Fault;
use crate::ui::prelude::*;
use crate::workshop::Tap;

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
    let offered = |tap: Tap| {
        let label = tap.written.trim().to_owned();
        Button::new(&label, move || desk.write(&tap)).class("button word").beside_a_box().view()
    };
    let buttons: Vec<_> = rename.into_iter().chain(text.taps(cursor, desk.base()).into_iter().map(offered)).collect();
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
        let words = format!("Line {}: “Initiative” sets the order of turns only under a heading “Order:”.", row + 1);
        return block("trouble mild", vec![line("", words)]);
    }
    if let Some(fault) = fault {
        return with_its_mend(desk, fault, editing.faults.len());
    }
    let refusal = figures.now.attack().and_then(|odds| odds.map_or_else(Some, |odds| odds.harmless));
    let refusal = refusal.or_else(|| figures.now.duel()?.err());
    refusal.map_or_else(nothing, |refusal| block("trouble mild", vec![line("", refusal)]))
}

fn with_its_mend(desk: Desk, fault: &Fault, faults: usize) -> AnyView {
    let more = if faults > 1 { format!(" ({} more)", faults - 1) } else { String::new() };
    let mut parts = vec![line("", format!("{fault}{more}"))];
    if let Some(mend) = &fault.mend {
        let tap = Tap { bytes: mend.span.start..mend.span.end, written: mend.text.clone() };
        let label = match mend.text.trim() {
            "" if mend.text.is_empty() => "Take it out".to_owned(),
            "" => "Mend it".to_owned(),
            written => format!("Write “{written}”"),
        };
        parts.push(Button::new(&label, move || desk.write(&tap)).never_held().view());
    } else if let Some(place) = fault.place.filter(|place| Some(place.line - 1) != desk.row.get()) {
        let show = move || desk.show(place.span.start..place.span.end, true);
        parts.push(Button::new("Show me", show).never_held().view());
    }
    block("trouble", parts)
}
