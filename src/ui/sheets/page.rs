//! One sheet's page: the sheet to read, where a tap edits one thing, or else its whole form.

use std::sync::Arc;

use super::reading::{SheetSpot, reading_to_edit};
use super::{OpenedSheet, editor};
use crate::browser::page;
use crate::exchange::link::Shared;
use crate::exchange::post::Post;
use crate::rules::Combatant;
use crate::rules::aids::CONDITIONS;
use crate::rules::sheet::{self, PLAYER};
use crate::schema::{EntryId, Field, Kind, Record, SheetId};
use crate::ui::forms::{List, borne_conditions, entry_form, fields, move_picker};
use crate::ui::prelude::*;
use crate::ui::{calculator, sharing};

pub(super) fn sheet_page(id: SheetId) -> AnyView {
    let app = app();
    let sheet = bound(&id);
    let is_editing = memo(move || OpenedSheet::in_route(&app.route.read()).is_editing);
    let [switched, attacking, edited] = std::array::from_fn(|_| id.clone());
    let back = Button::icon(Icon::BACK, "Back to the roster", move || app.go(Route::Sheets(SheetId::default())));
    let switch = Button::labelled(
        move || if is_editing.get() { "Done" } else { "Edit" }.to_owned(),
        move || app.redirect(OpenedSheet { id: switched.clone(), is_editing: !is_editing.get_untracked() }.route()),
    );
    let attack = Button::new("Use in the calculator", move || calculate(&attacking)).primary();
    let bar = vec![back.class("button square back").view(), attack.view(), switch.view()];
    let [named, sided, shown] = std::array::from_fn(|_| sheet.clone());
    let side = text(move || if PLAYER.is_on(&sided.get()) { "Hero" } else { "Foe" }.to_owned());
    let title = text(move || named.get().name().to_owned());
    let body = live(move || {
        let read = shown.clone();
        let id = edited.clone();
        if is_editing.get() {
            return untrack(|| editor::editor(&read));
        }
        let fighter = Arc::new(move || Combatant::new(read.get().into()));
        untrack(|| reading_to_edit(fighter, Arc::new(move |spot| edit(&id, spot))))
    });
    let paper = card("paper", title, vec![line("side", side), body]);
    block(
        "sheet",
        vec![block("row sheet-bar", bar), sharing::send_back_notice(id.clone()), paper, row(actions(&id, &sheet))],
    )
}

fn bound(id: &SheetId) -> Bind<Record> {
    let read = id.clone();
    let written = id.clone();
    let sheet = app().bind(
        move |campaign| campaign.sheets.get(&read).cloned().unwrap_or_default(),
        move |campaign, sheet| {
            if campaign.sheets.contains_key(&written) {
                campaign.put_sheet(&written, sheet);
            }
        },
    );
    sheet.cached().converted()
}

/// Opens the form of one thing on a sheet.
fn edit(id: &SheetId, spot: SheetSpot) {
    let name = app().now().sheets.get(id).map(|sheet| sheet.name().to_owned()).unwrap_or_default();
    let title = match &spot {
        SheetSpot::NewEntry(list) => format!("Add to {name}'s {}", list.label.to_lowercase()),
        _ => name,
    };
    let id = id.clone();
    app().open_dialog(&title, move || {
        let sheet = bound(&id);
        let form = match &spot {
            SheetSpot::Value(field) => value_form(field, &sheet),
            SheetSpot::Entry(list, entry) => one_entry(List::new(list, &sheet), entry.clone()),
            SheetSpot::NewEntry(list) => adder(&id, List::new(list, &sheet)),
        };
        block("stack", vec![form, row(vec![Button::new("Done", || app().close_dialog()).primary().view()])])
    });
}

fn value_form(field: &Field, sheet: &Bind<Record>) -> AnyView {
    match &field.kind {
        Kind::Pool { max } => {
            block("stack tight", vec![fields(&[field.clone(), max.clone()], sheet, sheet), hint(editor::ABOUT_CHANGES)])
        }
        _ if *field == *CONDITIONS => borne_conditions(sheet),
        _ => block("prose", vec![fields(std::slice::from_ref(field), sheet, sheet)]),
    }
}

/// Its dialog closes when it is removed.
fn one_entry(list: List, id: EntryId) -> AnyView {
    let watched = list.clone();
    let own = id.clone();
    Effect::new(following(move || {
        if watched.find(&own).is_none() {
            app().close_dialog();
        }
    }));
    entry_form(&list, id)
}

fn adder(id: &SheetId, list: List) -> AnyView {
    let id = id.clone();
    let picker = move_picker(&list);
    let label = format!("New {}", list.field.item());
    let add = move || {
        if let Some(entry) = list.add_new() {
            edit(&id, SheetSpot::Entry(list.field.clone(), entry));
            page::select_soon("dialog input");
        }
    };
    block("stack", vec![row(vec![button(&label, add)]), picker])
}

fn calculate(id: &SheetId) {
    app().edit(|campaign| campaign.turn_the_tables_for(id));
    calculator::bring_in(app().now().slots_for_an_attack_by(id));
    app().go(Route::Calculator);
}

fn actions(id: &SheetId, sheet: &Bind<Record>) -> Vec<AnyView> {
    let app = app();
    let copied = id.clone();
    let linked = id.clone();
    let deleted = id.clone();
    let posted = sheet.clone();
    let named = sheet.clone();
    let duplicate = move || {
        if let Some(copy) = app.attempt(|campaign| campaign.duplicate_sheet(&copied, &mut app.dice())) {
            super::open_for_naming(&copy);
        }
    };
    let delete = move || {
        let done = format!("{} was deleted.", sheet::name(&named.peek()));
        app.edit_undoably(&done, |campaign| campaign.sheets.remove(&deleted));
        app.redirect(Route::Sheets(SheetId::default()));
    };
    vec![
        button("Duplicate", duplicate),
        button("Copy post", move || sharing::open_post(Post::sheet(&app.about(), &posted.peek().into()))),
        button("Share", move || {
            sharing::open_link(
                "It carries this sheet, its notes and the campaign's rules.",
                Shared::sheet(&app.now(), &linked),
            )
        }),
        button("Print", page::print),
        Button::new("Delete", delete).danger().view(),
    ]
}
