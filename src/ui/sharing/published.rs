//! A published calculator, as its author sets it up and as anyone opens it.

use std::sync::Arc;

use super::greeting::unplayable;
use super::handover::{edit_given, follow, sheet_ticks};
use super::link::{address, link_offer};
use crate::exchange::link::{Link, Shared};
use crate::exchange::origin::Origin;
use crate::exchange::published::{Publication, Published};
use crate::schema::{CampaignId, limits};
use crate::ui::calculator::calculator_alone;
use crate::ui::prelude::*;

pub(super) fn publishing_offer(id: &CampaignId) -> AnyView {
    let (campaign, _) = follow(id);
    let id = id.clone();
    let keep = move |new: Publication| edit_given(&id, &|given| new.keep_in(given));
    let publication = Bind::new(move || Publication::of(&campaign.read()), keep).cached();
    let title = publication.part(|it| it.title.clone(), |it, title| it.title = title);
    let note = publication.part(|it| it.note.clone(), |it, note| it.note = note);
    let fighters = publication.part(|it| it.fighters.clone(), |it, fighters| it.fighters = fighters);
    // A published link has no origin, so nothing in it leads back to the campaign.
    let link =
        move || Link { from: Origin::default(), shared: Shared::Calculator(Published::of(&campaign.read()).into()) };
    let preview = live(move || match link().write() {
        Ok(text) => {
            view! { <a class="button" href=address(&text) target="_blank">"See it as they will"</a> }.into_any()
        }
        Err(_) => nothing(),
    });
    let now = campaign.get_untracked();
    let parts = vec![
        line("", "It opens on the calculator alone, under your rules and rule options."),
        text_input("Title", limits::NAME, title),
        text_area("A note above it", limits::NOTE, note),
        sheet_ticks("Sample fighters, without your notes", now.sheets.iter().collect(), &fighters),
        row(vec![preview]),
        link_offer(format!("{} calculator", now.about().name), link),
    ];
    block("stack", parts)
}

/// It runs in a campaign of its own, which the style sheet keeps out of sight with the rest of the app.
pub(super) fn opened_calculator(Published { title, note, excerpt }: Published, text: &str) -> AnyView {
    let app = app();
    let mut campaign = excerpt.visiting_campaign(text);
    campaign.head.name = Origin { name: title.clone(), ..Origin::default() }.visit_name();
    let id = campaign.id.clone();
    if app.library.read_untracked().campaign(&id).is_none() {
        app.adopt(campaign);
    }
    // The reader's own campaign stays the one that the app opens on.
    app.current.set(id);
    let fault = unplayable(&excerpt.system);
    let excerpt = Arc::new(excerpt);
    let start_again = button("Start again", move || {
        app.edit_undoably("It is as its author made it.", |campaign| excerpt.put_into(campaign));
    });
    let ways_on = vec![
        start_again,
        link("Read the rules", "button", &Route::Rules(String::new())),
        link("Open it in Reckoner", "button", &Route::Calculator),
    ];
    let body = vec![line("gm-note", note), fault, calculator_alone(), block("row no-print", ways_on)];
    screen("stack published", title, Vec::new(), body)
}
