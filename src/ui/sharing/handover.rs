//! Handing a campaign to its players, and a player's sheet back to the GM.

use super::link::{link_offer, open_link};
use crate::browser::page;
use crate::campaign::{Campaign, Given};
use crate::exchange::link::{Link, Shared};
use crate::fight::Side;
use crate::rules::sheet;
use crate::schema::{CampaignId, Sheet, SheetId, limits};
use crate::ui::figures::counted;
use crate::ui::prelude::*;

/// A player's copy has none: a link from it would start a second table.
pub(in crate::ui) fn share_button(id: CampaignId) -> AnyView {
    let can_share = app().library.read_untracked().campaign(&id).is_some_and(|held| !held.is_a_players_copy());
    if can_share { button("Share with players", move || open_handover(id.clone())) } else { nothing() }
}

fn open_handover(id: CampaignId) {
    let app = app();
    let save = move |id: &CampaignId, given: Option<Given>| {
        app.change(|library| {
            if let Some(campaign) = library.campaign_mut(id) {
                campaign.set_given(&given.or(campaign.given()).unwrap_or_else(|| Given::new(&mut app.dice())));
            }
        });
    };
    // The campaign has its tag before any link does.
    save(&id, None);
    app.open_dialog("Share with players", move || {
        let (read, written) = (id.clone(), id.clone());
        let campaign = memo(move || app.library.read().campaign(&read).cloned().unwrap_or_default());
        let given = Bind::new(move || campaign.read().given().unwrap_or_default(), move |given| save(&written, Some(given))).cached();
        let carries = text(move || {
            let heroes = counted(campaign.read().side(Side::Heroes).count(), "sheet");
            format!(
                "The players get the name, the rules and the party's {heroes}, but no fight and no draft. Share it again \
                 after a change, and their copies are updated."
            )
        });
        let parts = vec![
            line("", carries),
            text_input("Your name", limits::NAME, given.part(|given| given.gm.clone(), |given, gm| given.gm = gm)),
            text_area("A note for the players", limits::NOTE, given.part(|given| given.note.clone(), |given, note| given.note = note)),
            foes(&campaign.get_untracked(), &given),
            toggle("Include your notes on these sheets", given.part(|given| given.with_notes, |given, on| given.with_notes = on)),
            link_offer(format!("{} for players", campaign.get_untracked().name()), move || Link::handover(&campaign.read(), page::now())),
        ];
        block("stack", parts)
    });
}

fn foes(campaign: &Campaign, given: &Bind<Given>) -> AnyView {
    let foe = |(id, sheet): (&SheetId, &Sheet)| {
        let (read, written) = (id.clone(), id.clone());
        let is_shared = given.part(
            move |given| given.foes.contains(&read),
            move |given, on| {
                given.foes.retain(|other| *other != written);
                given.foes.extend(on.then(|| written.clone()));
            },
        );
        toggle(sheet::name(sheet), is_shared)
    };
    let foes: Vec<AnyView> = campaign.side(Side::Foes).map(foe).collect();
    if foes.is_empty() {
        return nothing();
    }
    view! {
        <fieldset class="field wide"><legend>"Foes whose sheets they may see"</legend>{block("picked-foes", foes)}</fieldset>
    }
    .into_any()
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
    if !app().now().is_a_players_copy() {
        return nothing();
    }
    let send = button("Send to the GM", move || {
        let carries =
            "Send this link to the GM. It adds the sheet, with your notes, to their campaign, or updates it there.";
        open_link(carries, Shared::sheet(&app().now(), &id));
    });
    block("notice", vec![line("", "The GM sees your changes once you send them."), send])
}
