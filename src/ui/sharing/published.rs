//! A published calculator, as its author sets it up.

use super::handover::{edit_given, follow, sheet_ticks};
use super::link::{address, link_offer};
use crate::exchange::link::{Link, Shared};
use crate::exchange::origin::Origin;
use crate::exchange::published::{Publication, Published};
use crate::schema::{CampaignId, limits};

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
