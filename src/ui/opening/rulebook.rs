//! A rulebook that came by a link.

use super::greeting::{greeting_in_words, unplayable};
use super::homes::settle_in;
use crate::exchange::link::SentRulebook;
use crate::exchange::origin::Origin;
use crate::exchange::post::rules_named;
use crate::schema::SheetId;
use crate::ui::prelude::*;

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
