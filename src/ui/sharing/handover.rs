//! Handing a campaign to its players, and a player's sheet back to the GM.

use std::sync::Arc;

use super::link::{explained_link, link_offer};
use crate::browser::page;
use crate::campaign::{Campaign, GmOffer};
use crate::exchange::link::{Link, Shared};
use crate::fight::Side;
use crate::rules::sheet;
use crate::schema::{CampaignId, Sheet, SheetId, limits};
use crate::ui::figures::counted;
use crate::ui::prelude::*;

/// Edits what a campaign gives its players. The first edit gives it the tag by which their copies are recognised.
pub(super) fn edit_given(id: &CampaignId, edit: &dyn Fn(&mut GmOffer)) {
    app().change(|library| {
        if let Some(campaign) = library.campaign_mut(id) {
            campaign.edit_given(&mut app().dice(), edit);
        }
    });
}

/// A campaign as it stands, and what it gives its players.
pub(super) fn follow(id: &CampaignId) -> (Memo<Arc<Campaign>>, Bind<GmOffer>) {
    let read = id.clone();
    let written = id.clone();
    let campaign = memo(move || app().library.read().campaign(&read).cloned().unwrap_or_default());
    let save =
        move |new: GmOffer| edit_given(&written, &|given| *given = GmOffer { tag: given.tag.clone(), ..new.clone() });
    (campaign, Bind::new(move || campaign.read().given().unwrap_or_default(), save).cached())
}

pub(super) fn handover_offer(id: &CampaignId) -> AnyView {
    // The campaign has its tag before any link does.
    edit_given(id, &|_| {});
    let (campaign, given) = follow(id);
    let carries = text(move || {
        let campaign = campaign.read();
        let heroes = counted(campaign.side(Side::Heroes).count(), "sheet");
        let fight = campaign.players_fight().map(|(_, fight)| format!(", with “{}” as they may see it", fight.name));
        format!(
            "Each player gets a page for their hero, the rules and the party's {heroes}{}. Share it again after a \
             change, and their copies are updated.",
            fight.unwrap_or_default()
        )
    });
    let now = campaign.get_untracked();
    let foes = given.part(|given| given.foes.clone(), |given, foes| given.foes = foes);
    let parts = vec![
        line("", carries),
        text_input("Your name", limits::NAME, given.part(|given| given.gm.clone(), |given, gm| given.gm = gm)),
        text_area(
            "A note for the players",
            limits::NOTE,
            given.part(|given| given.note.clone(), |given, note| given.note = note),
        ),
        sheet_ticks("Foes whose sheets they may see", now.side(Side::Foes).collect(), &foes),
        toggle(
            "Include your notes on these sheets",
            given.part(|given| given.with_notes, |given, on| given.with_notes = on),
        ),
        link_offer(format!("{} for players", now.name()), move || Link::handover(&campaign.read(), page::now())),
    ];
    block("stack", parts)
}

/// A tick for each of some sheets.
pub(super) fn sheet_ticks(legend: &str, sheets: Vec<(&SheetId, &Sheet)>, ticked: &Bind<Vec<SheetId>>) -> AnyView {
    if sheets.is_empty() {
        return nothing();
    }
    let tick = |(id, sheet): (&SheetId, &Sheet)| {
        let read = id.clone();
        let written = id.clone();
        let is_ticked = ticked.part(
            move |ticked| ticked.contains(&read),
            move |ticked, on| {
                ticked.retain(|other| *other != written);
                ticked.extend(on.then(|| written.clone()));
            },
        );
        toggle(sheet::name(sheet), is_ticked)
    };
    let ticks = block("picked-foes", sheets.into_iter().map(tick).collect());
    view! { <fieldset class="field wide"><legend>{legend.to_owned()}</legend>{ticks}</fieldset> }.into_any()
}

/// The GM's latest note, in a player's copy.
pub(in crate::ui) fn gm_note() -> AnyView {
    let note = memo(|| app().campaign.read().taken().map(|taken| taken.note.clone()).unwrap_or_default());
    when(
        move || !note.read().is_empty(),
        move || fold("The GM's note", move || line("gm-note", text(move || note.get()))),
    )
}

/// Above a sheet in a player's copy.
pub(in crate::ui) fn send_back_notice(id: SheetId) -> AnyView {
    let campaign = app().now();
    if !campaign.is_a_players_copy() {
        return nothing();
    }
    let is_a_hero = campaign.sheets.get(&id).is_some_and(|sheet| Side::of(sheet) == Side::Heroes);
    let play = if is_a_hero { link("Play", "button", &Route::Play(id.clone())) } else { nothing() };
    let send = button("Send to the GM", move || {
        let campaign = app().now();
        let link = Link::of(&campaign, Shared::sheet(&campaign, &id)).sent_at(page::now());
        let carries = "This link adds the sheet, with your notes, to the GM's campaign, or updates it there.";
        app().open_dialog("Send to the GM", move || explained_link(carries, link.clone()));
    });
    block("notice", vec![line("", "The GM sees your changes once you send them."), row(vec![send, play])])
}
