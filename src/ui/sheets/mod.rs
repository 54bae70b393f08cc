//! The campaign's roster.

mod editor;
mod import;
mod list;
mod page;
mod party;
mod printed;
mod reading;

pub(super) use party::{level_up_link, rest_button};
pub(super) use reading::{numbers, reading_without_moves};

use super::prelude::*;
use super::sharing;
use crate::browser::{self, files};
use crate::exchange::spreadsheet;
use crate::fight::Side;
use crate::rules::sheet::PLAYER;
use crate::schema::SheetId;

/// In a route, after the id of a sheet whose whole form is open.
const EDITING: &str = "/edit";

/// The sheet that a route names.
struct OpenedSheet {
    id: SheetId,
    is_editing: bool,
}

impl OpenedSheet {
    fn in_route(route: &Route) -> Self {
        let edited = route.part().strip_suffix(EDITING);
        OpenedSheet { id: edited.unwrap_or(route.part()).into(), is_editing: edited.is_some() }
    }

    fn route(&self) -> Route {
        Route::Sheets(format!("{}{}", self.id, if self.is_editing { EDITING } else { "" }).into())
    }
}

/// Where a sheet's whole form is open.
pub(super) fn editing(id: &SheetId) -> Route {
    OpenedSheet { id: id.clone(), is_editing: true }.route()
}

pub(super) fn sheets() -> AnyView {
    let app = app();
    let open = memo(move || {
        Some(OpenedSheet::in_route(&app.route.read()).id).filter(|id| app.campaign.read().sheets.contains_key(id))
    });
    let shows_party = move || app.route.read().part() == party::PARTY;
    let (print, on_paper) = printed::printed(open);
    let controls = vec![
        Button::new("New hero", || drop(create(Side::Heroes))).primary().view(),
        button("New foe", || drop(create(Side::Foes))),
        sharing::share_button(app.now().id.clone()),
        button("Import", import::open),
        button("Export", export),
        print,
        level_up_link(),
        rest_button(),
    ];
    let invitation = when(
        move || open.read().is_none() && !shows_party(),
        || line("empty", "Pick a sheet to read or change it, or make a new one."),
    );
    let editor = each(move || open.get().into_iter().collect(), page::sheet_page);
    let body = screen(
        "roster",
        "Sheets",
        controls,
        vec![
            when(move || !shows_party(), list::list),
            block("sheet-pane", vec![invitation, editor, when(shows_party, party::party)]),
        ],
    );
    view! { <div class="no-print" class:sheet-open=following(move || open.read().is_some() || shows_party())>{sharing::gm_note()}{body}</div>{on_paper} }
        .into_any()
}

pub(super) fn create(side: Side) -> Option<SheetId> {
    let app = app();
    let sheet = app
        .about()
        .blank_sheet(if side == Side::Heroes { "New hero" } else { "New foe" })
        .with(&PLAYER.key, side == Side::Heroes);
    let id = app.attempt(|campaign| campaign.add_sheet(sheet, &mut app.dice()))?;
    open_for_naming(&id);
    Some(id)
}

fn open_for_naming(id: &SheetId) {
    app().go(OpenedSheet { id: id.clone(), is_editing: true }.route());
    browser::page::select_soon(".sheet-pane input");
}

fn export() {
    let campaign = app().now();
    files::download(&format!("{} roster", campaign.name()), "csv", &spreadsheet::roster_csv(&campaign));
}
