//! A player's page: their hero, their moves, and the fight as the GM last sent it.

mod fight;

use std::sync::Arc;

use super::handover::gm_note;
use super::opened_campaign::characters;
use crate::exchange::handover::News;
use crate::fight::Gauge;
use crate::schema::{FightId, SheetId};
use crate::ui::prelude::*;

/// Whether the Fight tab leads here, as it does for a player who runs no fight of their own.
pub(in crate::ui) fn is_played_from_a_page() -> bool {
    let campaign = app().now();
    campaign.is_a_players_copy() && campaign.fights.is_empty()
}

pub(in crate::ui) fn go_to_the_players_page() -> AnyView {
    app().redirect(Route::Play(SheetId::default()));
    nothing()
}

/// With no id, it is the page that they last opened.
pub(in crate::ui) fn players_page(id: &SheetId) -> AnyView {
    let (app, campaign) = (app(), app().now());
    let Some(taken) = campaign.taken() else {
        app.redirect(Route::Fight(FightId::default()));
        return nothing();
    };
    let id = if id.is_empty() { &taken.plays } else { id };
    if !campaign.sheets.contains_key(id) {
        return screen("stack narrow", campaign.name().to_owned(), Vec::new(), vec![heroes()]);
    }
    if *id != taken.plays {
        app.edit(|campaign| campaign.play_as(id));
    }
    let edit = link("Your sheet", "button", &Route::Sheets(id.clone()));
    let id = id.clone();
    let sheet = memo(move || app.campaign.read().sheets.get(&id).cloned().unwrap_or_default());
    let news = memo(move || News::held_by(&app.campaign.read()));
    let pools = live(move || gauges(&Gauge::all(&app.campaign.read().system, &sheet.read())));
    let body = vec![pools, fight::fight(news), block("", vec![gm_note(), fold("Play someone else", heroes)])];
    screen("stack narrow", text(move || sheet.read().name().to_owned()), vec![edit], body)
}

fn heroes() -> AnyView {
    characters(&app().now(), Arc::new(|| true))
}
