//! A rulebook on its own, going out and coming in.

use std::sync::Arc;

use super::copying::{chosen_format, post_format_choice};
use super::greeting::{greeting_in_words, unplayable};
use super::homes::settle_in;
use super::link::link_offer;
use super::post::preview;
use crate::browser::files;
use crate::campaign::Campaign;
use crate::exchange::link::SentRulebook;
use crate::exchange::origin::Origin;
use crate::exchange::post::rules_named;
use crate::exchange::rulebook_post;
use crate::schema::SheetId;
use crate::ui::prelude::*;

/// Offers the draft, faults and all, as a post, a file or a link.
pub(super) fn rulebook_offer(campaign: &Campaign) -> AnyView {
    let sent = SentRulebook::draft_of(campaign);
    let way = RwSignal::new(0);
    let text: Arc<str> = sent.text().into();
    let title = sent.system.about().name.clone();
    let offer = live(move || {
        let sent = sent.clone();
        let text = text.clone();
        let title = title.clone();
        match way.get() {
            0 => link_offer(format!("{title} link"), move || sent.link()),
            1 => post(text),
            _ => row(vec![
                Button::new("Save as a text file", move || files::download(&title, "txt", &text)).primary().view(),
            ]),
        }
    });
    let carries = line("", "It holds the rules and your rule options, and no sheets.");
    block("stack", vec![carries, segmented("Send it as", &["A link", "A post", "A file"], way.into()), offer])
}

fn post(text: Arc<str>) -> AnyView {
    let format = chosen_format();
    let previews = live(move || {
        let messages = rulebook_post::messages(&text, format.get());
        let count = messages.len();
        let previews =
            messages.into_iter().enumerate().map(|(place, text)| preview(text, place, count, Arc::new(|| {})));
        block("stack outgoing", previews.collect())
    });
    block("stack", vec![post_format_choice(), previews])
}

pub(super) fn opened_rulebook(sent: SentRulebook) -> AnyView {
    let system = sent.system.clone();
    let app = app();
    let own = app.now();
    let title = system.about().name.clone();
    let text = system.text().unwrap_or_default().to_owned();
    let rules = sent.campaign(&mut app.dice()).head.rules;
    app.adopt(Origin { name: title.clone(), ..Origin::default() }.visit(&system, &rules, &mut app.dice()));
    let start = Button::new("Start a campaign with it", move || start_campaign(&sent));
    let id = own.id.clone();
    let draft = system.clone();
    let to_workshop = Button::new("Open it in the workshop", move || {
        settle_in(&id);
        let is_kept = app.attempt_undoably("The rulebook is this campaign's draft.", |campaign| {
            campaign.open_as_draft(&draft);
            Ok(())
        });
        if is_kept {
            app.go(Route::Workshop(String::new()));
        }
    });
    let replaces = if own.workshop.draft.as_ref().is_some_and(|draft| *draft != text) {
        ", in place of the draft there"
    } else {
        ""
    };
    let words =
        format!("You can play it in a new campaign, or change it in the workshop of “{}”{replaces}.", own.name());
    let buttons = match system.fault() {
        None => vec![start.primary().view(), to_workshop.view()],
        Some(_) => vec![to_workshop.primary().view(), start.view()],
    };
    let whose = format!("Someone has sent you {}.", rules_named(&system));
    let options = match system.about().changed_switches(&rules).join("; ") {
        options if options.is_empty() => nothing(),
        options => hint(format!("Its rule options ({options}) go with it into a new campaign.")),
    };
    let greeting = greeting_in_words(whose, vec![unplayable(&system), options, line("", words), row(buttons)]);
    screen(
        "stack narrow",
        title,
        Vec::new(),
        vec![greeting, card("paper", "The rulebook", vec![line("rulebook-text", text)])],
    )
}

fn start_campaign(sent: &SentRulebook) {
    let app = app();
    let mut library = app.library.get_untracked();
    let campaign = sent.campaign(&mut app.dice());
    let id = campaign.id.clone();
    let done = format!("{} is a new campaign.", campaign.name());
    library.put(campaign);
    if app.replace_undoably(&done, Ok(library)) {
        settle_in(&id);
        app.go(Route::Sheets(SheetId::default()));
    }
}
