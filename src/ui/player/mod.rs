//! A player's page: their hero, their moves, and the fight as the GM last sent it.

mod fight;
mod moves;
mod rolling;

use std::sync::Arc;

use super::opening::characters;
use super::sharing::gm_note;
use crate::exchange::handover::{News, PlayerOutlook};
use crate::fight::{Gauge, Side};
use crate::rules::Combatant;
use crate::schema::{Field, FightId, SheetId};
use crate::ui::prelude::*;
use crate::ui::sheets::reading_without_moves;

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
    let app = app();
    let campaign = app.now();
    let Some(taken) = campaign.taken() else {
        app.redirect(Route::Fight(FightId::default()));
        return nothing();
    };
    let id = if id.is_empty() { &taken.plays } else { id };
    if !campaign.side(Side::Heroes).any(|(hero, _)| hero == id) {
        return screen("stack narrow", campaign.name().to_owned(), Vec::new(), vec![heroes()]);
    }
    if *id != taken.plays {
        app.edit(|campaign| campaign.play_as(id));
    }
    page(id.clone())
}

fn page(id: SheetId) -> AnyView {
    let app = app();
    let edit = link("Edit the sheet", "button", &Route::Sheets(id.clone()));
    let read = id.clone();
    let pictured = id.clone();
    let hero = memo(move || Combatant::new(app.campaign.read().sheets.get(&read).cloned().unwrap_or_default()));
    let news = memo(move || News::held_by(&app.campaign.read()));
    let outlook = memo(move || PlayerOutlook::of(&app.campaign.read(), &pictured));
    let pools = live(move || {
        let hero = hero.read();
        let campaign = app.campaign.read();
        let conditions: Vec<String> = hero.conditions().iter().map(|borne| borne.badge(campaign.about())).collect();
        block("", vec![gauges(&Gauge::all(&campaign.system, &hero.sheet)), badges(&conditions)])
    });
    let roll = Arc::new(move |field: &Field| rolling::open_roller(outlook.get_untracked(), Some(field.clone())));
    let sheet = vec![reading_without_moves(Arc::new(move || hero.get()), Some(roll)), hint("Tap a number to roll it.")];
    let own = vec![
        pools,
        fight::latest(news, id),
        live(move || {
            let outlook = outlook.get();
            let news = news.get();
            untrack(|| moves::moves(outlook, news))
        }),
    ];
    let around = vec![
        fight::board(news),
        card("paper", "Sheet", sheet),
        block("", vec![gm_note(), fold("Play someone else", heroes)]),
    ];
    let dice = button("Roll dice", move || rolling::open_roller(outlook.get_untracked(), None));
    let name = text(move || hero.read().name().to_owned());
    screen("play", name, vec![dice, edit], vec![block("stack", own), block("stack", around)])
}

fn heroes() -> AnyView {
    characters(&app().now(), Arc::new(|| true))
}
