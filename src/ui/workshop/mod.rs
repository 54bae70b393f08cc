//! The workshop: a rulebook's text, with what each line of it comes to.

mod desk;
mod dock;
mod editor;
mod figures;
mod grid;
mod grid_cells;
mod line_dialog;
mod move_figures;
mod opening;
mod putting_to_use;
mod reference;
mod scoreboard;
mod starters;
mod trial;
mod trouble;
mod versions;

pub(super) use starters::starters;

use self::desk::Desk;
use self::figures::Figures;
use super::prelude::*;
use super::sharing::open_rulebook_sending;
use super::shell::build_a_game_link;
use crate::browser::text_box;
use crate::campaign::Campaign;
use crate::rulebook::CellAt;

pub(super) fn workshop() -> AnyView {
    let desk = Desk::new();
    let figures = Figures::follow(desk);
    text_box::follow_the_keyboard();
    desk.follow_the_route();
    let controls = vec![
        button("Starters", starters::open_starters),
        button("Open", opening::open_opening),
        button("Share", open_rulebook_sending),
    ];
    let bench = vec![scoreboard::scoreboard(desk, figures), editor::editor(desk, figures), dock::dock(desk, figures)];
    let reference = reference::reference(desk, figures);
    let beside = vec![
        trial::trial(desk),
        card("", "How to write it", vec![row(vec![build_a_game_link()]), reference]),
        versions::versions(),
    ];
    let writing = vec![standing(), steps(desk), trial::pickers(desk), sections(desk, figures), block("bench", bench)];
    screen(
        "workshop",
        "Workshop",
        controls,
        vec![block("stack tight", writing), block("stack beside-the-text", beside)],
    )
}

/// Whether the campaign plays what the box holds. It keeps its height, so that the first letter typed moves nothing.
fn standing() -> AnyView {
    let app = app();
    let has_draft = memo(move || app.campaign.read().workshop.draft.is_some());
    let words = move || {
        match (has_draft.get(), app.now().system.text()) {
            (true, _) => "Draft saved, and not yet in use.",
            (false, Some(_)) => "The campaign plays this rulebook. Change it, and watch the figures.",
            (false, None) => "The campaign plays by the book. Write its house rules here.",
        }
        .to_owned()
    };
    let discard = move || app.edit_undoably("The draft is discarded.", Campaign::discard_draft);
    let discard =
        when(move || has_draft.get(), move || Button::new("Discard", discard).named("Discard the draft").view());
    block("standing", vec![hint(text(words)), discard])
}

/// The steps of the system that the draft is a house rule on. A tap writes one out, ready to change.
fn steps(desk: Desk) -> AnyView {
    let system = memo(move || desk.editing.read().system.base());
    live(move || {
        let Some(system) = system.get() else { return nothing() };
        let mut parts = vec![hint("Change a rule:")];
        for step in system.as_base().steps {
            let open = Button::new(step.name, move || desk.open_rule(step.name));
            parts.push(open.named(&format!("Change {}", step.name)).class("button chip").never_held().view());
        }
        block("row rule-steps", parts)
    })
}

/// A way to each table's grid, and to the sections that can be added.
fn sections(desk: Desk, figures: Figures) -> AnyView {
    let titles =
        memo(move || desk.editing.read().text.tables().iter().map(|grid| grid.title.clone()).collect::<Vec<_>>());
    live(move || {
        let chip = |button: Button| button.class("button chip").never_held().view();
        let mut parts = vec![chip(Button::new("Add a section", move || reference::open_adding(desk, figures)))];
        parts.extend(titles.read().first().map(|_| hint("Grids:")));
        for (table, title) in titles.read().iter().enumerate() {
            let open = Button::new(title, move || grid::open_grid(desk, figures, table, CellAt::default()));
            parts.push(chip(open.named(&format!("Edit {title} as a grid"))));
        }
        block("row rule-steps", parts)
    })
}
