//! The text box. Its own letters are clear, and it lies exactly over a copy that has colours, numbers and figures.

use std::hash::BuildHasher;

use leptos::ev::{KeyboardEvent, MouseEvent};
use leptos::web_sys::Element;
use rustc_hash::FxBuildHasher;

use super::desk::{Desk, reveal_soon};
use super::figures::Figures;
use super::line_dialog::{brief, open_line};
use crate::browser::text_box;
use crate::ui::prelude::*;

pub(super) fn editor(desk: Desk, figures: Figures) -> AnyView {
    // Setting a value that the box already has would lose its cursor and its Undo.
    Effect::new(following(move || {
        let editing = desk.editing.read();
        if let Some(area) = desk.area.get().filter(|area| area.value() != editing.text.written) {
            area.set_value(&editing.text.written);
            desk.cursor.set(None);
        }
    }));
    let briefs = memo(move || {
        let (text, margin) = (desk.editing.read().text.clone(), figures.margin.get());
        let beside = |place| margin.as_ref().and_then(|margin| brief(margin, margin.text.counterpart(&text, place)?));
        (0..text.rows.len()).map(|place| beside(place).unwrap_or_default()).collect::<Vec<_>>()
    });
    // The figures are too close together to be buttons. The dock has one for the cursor's line.
    let tapped = move |event: MouseEvent| {
        let figure = event_target::<Element>(&event).closest("[data-row]").ok().flatten();
        if let Some(place) = figure.and_then(|figure| figure.get_attribute("data-row")?.parse().ok()) {
            open_line(desk, figures, place);
        }
    };
    let moved = move || {
        desk.note_cursor();
        reveal_soon(8.0);
    };
    text_box::follow_the_cursor(Box::new(move |focused| {
        if desk.area.try_get_untracked().flatten().as_ref() == Some(focused) {
            desk.note_cursor();
        }
    }));
    let area = view! {
        <textarea
            node_ref=desk.area
            aria-label="Rulebook"
            aria-describedby="rulebook-fault"
            autocapitalize="off"
            autocomplete="off"
            spellcheck="false"
            on:input=move |_| desk.take_typing()
            on:click=move |_: MouseEvent| moved()
            on:keyup=move |_: KeyboardEvent| moved()
                    ></textarea>
    };
    let area = area.attr("autocorrect", "off").into_any();
    let drawn = memo(move || drawn_rows(desk, &briefs.read()));
    // A row's key is all that it shows, so a letter typed in a long table draws one row again.
    let keys = move || {
        drawn
            .read()
            .iter()
            .map(|row| format!("{} {:x}", row.place, FxBuildHasher.hash_one(row)))
            .collect::<Vec<String>>()
    };
    let rows = each(keys, move |key| {
        let place = key.split(' ').next().and_then(|place| place.parse::<usize>().ok());
        place.and_then(|place| drawn.read_untracked().get(place).map(DrawnRow::view)).unwrap_or_else(nothing)
    });
    let class = move || if desk.editing.read().faults.is_empty() { "code-rows" } else { "code-rows stale" };
    let copy = view! { <div aria-hidden="true" class=class on:click=tapped>{rows}</div> };
    block("editor", vec![copy.into_any(), area])
}

/// All that a row of the copy shows.
#[derive(PartialEq, Hash)]
struct DrawnRow {
    place: usize,
    class: &'static str,
    /// Each with its class.
    stretches: Vec<(String, String)>,
    brief: [String; 2],
}

fn drawn_rows(desk: Desk, briefs: &[[String; 2]]) -> Vec<DrawnRow> {
    let (editing, here) = (desk.editing.read(), desk.row.get());
    let drawn = editing.text.rows.iter().zip(briefs).enumerate().map(|(place, (row, brief))| {
        let stretch = |(letters, ink, is_wrong): (&str, &str, bool)| {
            (if is_wrong { format!("{ink} wrong") } else { ink.to_owned() }, letters.to_owned())
        };
        let is_faulty = editing.faults.iter().any(|fault| fault.place.is_some_and(|at| at.line == place + 1));
        let class = match (here == Some(place), is_faulty) {
            (true, true) => "code-row here faulty",
            (true, false) => "code-row here",
            (false, true) => "code-row faulty",
            (false, false) => "code-row",
        };
        let stretches = editing.text.inked(row, &editing.faults).into_iter().map(stretch).collect();
        DrawnRow { place, class, stretches, brief: brief.clone() }
    });
    drawn.collect()
}

impl DrawnRow {
    fn view(&self) -> AnyView {
        let code = block("code", self.stretches.iter().cloned().map(|(class, letters)| span(class, letters)).collect());
        let [figure, detail] = self.brief.clone();
        let place = (!figure.is_empty()).then(|| self.place.to_string());
        let parts = vec![span("value".to_owned(), figure), span("detail".to_owned(), detail)];
        block(self.class, vec![code, view! { <div class="beside" data-row=place>{parts}</div> }.into_any()])
    }
}

fn span(class: String, letters: String) -> AnyView {
    view! { <span class=class>{letters}</span> }.into_any()
}
