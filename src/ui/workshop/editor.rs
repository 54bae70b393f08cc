//! The text box. Its own letters are clear, and it lies exactly over a copy that has colours, numbers and figures.

use std::hash::BuildHasher;

use leptos::ev::{KeyboardEvent, MouseEvent};
use leptos::web_sys::Element;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::desk::{Desk, reveal_soon};
use super::figures::Figures;
use super::line_dialog::{beside, open_line};
use crate::browser::text_box;
use crate::rulebook::shown_width;
use crate::ui::prelude::*;
use crate::workshop::{Editing, TextRow};

pub(super) fn editor(desk: Desk, figures: Figures) -> AnyView {
    // Setting a value that the box already has would lose its cursor and its Undo.
    Effect::new(following(move || {
        let editing = desk.editing.read();
        if let Some(area) = desk.area.get().filter(|area| area.value() != editing.text.written) {
            area.set_value(&editing.text.written);
            desk.cursor.set(None);
        }
    }));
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
            on:input=move |event| desk.take_typing(&event)
            on:paste=move |event| desk.take_paste(&event)
            on:click=move |_: MouseEvent| moved()
            on:keyup=move |_: KeyboardEvent| moved()
                    ></textarea>
    };
    let area = area.attr("autocorrect", "off").into_any();
    let class = move || if desk.editing.read().faults.is_empty() { "code-rows" } else { "code-rows stale" };
    let copy = view! { <div aria-hidden="true" class=following(class) on:click=tapped>{rows(desk, figures)}</div> };
    // A text box wraps all of its lines at one width, so that is the widest table's, and the box scrolls.
    let widest = memo(move || {
        let text = &desk.editing.read().text;
        let rows = text.tables().iter().flat_map(|grid| &grid.rows).filter_map(|row| text.rows.get(row.line));
        rows.map(|row| shown_width(text.of(&row.bytes))).max().map(|widest| format!("{widest}ch"))
    });
    let parts = vec![copy.into_any(), area];
    block(
        "editor-scroller",
        vec![
            view! { <div class="editor" style=("--widest-row", following(move || widest.get()))>{parts}</div> }
                .into_any(),
        ],
    )
}

/// A row's key is its letters and their colours, so an edit draws only the rows that it changes, wherever they move to.
fn keys(editing: &Editing) -> Vec<String> {
    let mut seen = FxHashMap::<u64, usize>::default();
    let key = |row: &TextRow| {
        let looks = FxBuildHasher.hash_one(editing.text.inked(row, &editing.faults));
        format!("{looks:x} {}", seen.entry(looks).and_modify(|count| *count += 1).or_default())
    };
    editing.text.rows.iter().map(key).collect()
}

/// What changes about a row while its letters stay the same.
#[derive(Clone, Default, PartialEq)]
struct RowState {
    place: usize,
    class: &'static str,
    figures: [String; 2],
}

fn rows(desk: Desk, figures: Figures) -> AnyView {
    let keys = memo(move || keys(&desk.editing.read()));
    let states = memo(move || {
        let editing = desk.editing.read();
        let here = desk.row.get();
        let state = |(place, key): (usize, &String)| {
            let is_faulty = editing.faults.iter().any(|fault| fault.place.is_some_and(|at| at.line == place + 1));
            let class = match (here == Some(place), is_faulty) {
                (true, true) => "code-row here faulty",
                (true, false) => "code-row here",
                (false, true) => "code-row faulty",
                (false, false) => "code-row",
            };
            (key.clone(), RowState { place, class, figures: beside(figures, &editing.text, place).unwrap_or_default() })
        };
        keys.read().iter().enumerate().map(state).collect::<FxHashMap<_, _>>()
    });
    each(
        move || keys.get(),
        move |key: String| drawn(desk, memo(move || states.read().get(&key).cloned().unwrap_or_default())),
    )
}

fn drawn(desk: Desk, state: Memo<RowState>) -> AnyView {
    let editing = desk.editing.read();
    let Some(row) = editing.text.rows.get(state.read().place) else { return nothing() };
    let stretch = |(letters, ink, is_wrong): (&str, &str, bool)| match (ink, is_wrong) {
        ("", false) => letters.to_owned().into_any(),
        (_, false) => span(ink.to_owned(), letters.to_owned()),
        (_, true) => span(format!("{ink} wrong"), letters.to_owned()),
    };
    let code = block("code", editing.text.inked(row, &editing.faults).into_iter().map(stretch).collect());
    let beside = live(move || {
        let RowState { place, figures: [figure, detail], .. } = state.get();
        let place = (!figure.is_empty()).then(|| place.to_string());
        let parts = vec![span("value".to_owned(), figure), span("detail".to_owned(), detail)];
        view! { <div class="beside" data-row=place>{parts}</div> }.into_any()
    });
    view! { <div class=following(move || state.read().class)>{vec![code, beside]}</div> }.into_any()
}

fn span(class: String, letters: String) -> AnyView {
    view! { <span class=class>{letters}</span> }.into_any()
}
