//! A link to a sheet that has been opened: by the GM to whom it was sent back, or by anyone else.

use std::sync::Arc;

use super::greeting::{greeting, greeting_in_words};
use super::homes::visit;
use super::homes::{look_at, settle_in, sheet_homes};
use crate::browser::page;
use crate::campaign::{Campaign, PostFormat};
use crate::exchange::excerpt::Excerpt;
use crate::exchange::origin::Origin;
use crate::exchange::post::Post;
use crate::rules::sheet;
use crate::ui::prelude::*;

pub(super) fn opened_sheet(from: Origin, excerpt: Excerpt, text: &str) -> AnyView {
    let sheet = excerpt.sheets.first().cloned().unwrap_or_default().1;
    let excerpt = Arc::new(excerpt.clone());
    let words =
        Post::sheet(excerpt.system.about(), &sheet).under(&excerpt.system, &excerpt.rules).text(PostFormat::Plain);
    let original = from.original(&app().library.read_untracked()).map(|campaign| campaign.id.clone());
    let greeting = match original.filter(|_| excerpt.sent_back.is_some()) {
        Some(id) => {
            look_at(&id);
            live(move || sent_back(&excerpt, &app().campaign.get()))
        }
        None => {
            visit(&from, &excerpt, text);
            for_anyone(&from, excerpt)
        }
    };
    screen(
        "stack narrow",
        "A sheet from a link",
        Vec::new(),
        vec![greeting, card("paper", "The sheet", vec![line("preformatted", words)])],
    )
}

fn for_anyone(from: &Origin, excerpt: Arc<Excerpt>) -> AnyView {
    let added = excerpt.clone();
    let add = move || {
        let add = |campaign: &mut Campaign| campaign.add_sheet(added.copy_for(campaign)?, &mut app().dice());
        if let Some(id) = app().attempt(add) {
            app().redirect(Route::Sheets(id));
        }
    };
    let words = match excerpt.sent_back {
        Some(_) => {
            "A player sent it for the GM, whose campaign is not in this browser. If you are the GM, open the link \
                    where you run the campaign. Or keep a copy of the sheet here."
        }
        None => "You can keep a copy of it, or try it in the calculator.",
    };
    let homes = sheet_homes(from, &excerpt.system, &excerpt.rules, Arc::new(add));
    let trial = row(vec![link("Try it under the link's rules", "button", &Route::Calculator)]);
    greeting("a character sheet", from, &excerpt.system, vec![line("", words), homes, trial])
}

fn sent_back(excerpt: &Arc<Excerpt>, campaign: &Campaign) -> AnyView {
    let (id, sheet) = excerpt.sheet_for(campaign).unwrap_or_default();
    let name = sheet::name(&sheet);
    let home = campaign.name();
    let is_held = campaign.sheets.contains_key(&id);
    let is_older = excerpt.is_older_than(campaign);
    let (label, done) = match is_held {
        true if is_older => ("Go back to this version".to_owned(), format!("{name} is as this link has it.")),
        true => (format!("Update {name}"), format!("{name} is up to date.")),
        false => (format!("Add {name} to {home}"), format!("{name} has joined {home}.")),
    };
    let taken = excerpt.clone();
    let route = Route::Sheets(id);
    let see = link("Go to the sheet", "button", &route);
    let take = Button::new(&label, move || {
        let app = app();
        settle_in(&app.now().id);
        if app.attempt_undoably(&done, |campaign| taken.take_back_into(campaign, page::now()).map(drop)) {
            app.redirect(route.clone());
        }
    });
    let offer = match excerpt.take_back_into(&mut campaign.clone(), page::now()) {
        Err(refusal) => vec![fault(&refusal)],
        Ok(changes) if changes.is_empty() => {
            vec![line("", "Your sheet has all that the player changed."), row(vec![see])]
        }
        Ok(changes) if is_older => vec![
            fault(
                "This link is older than one that you have taken from that player. Taking it would undo their later changes:",
            ),
            bullets("facts", changes),
            row(vec![see, take.view()]),
        ],
        Ok(changes) => vec![
            if is_held {
                line("", "Only what the player changed is taken. The rest stays as you have it.")
            } else {
                nothing()
            },
            bullets("facts", changes),
            row(vec![take.primary().view()]),
        ],
    };
    greeting_in_words(format!("A player has sent {name} to your campaign “{home}”."), offer)
}
