//! The whole games and the rulebooks to start from.

use super::desk::replace_draft;
use crate::campaign::Campaign;
use crate::ui::prelude::*;
use crate::ui::shell::build_a_game_link;
use crate::workshop::starters::{GAMES, STARTERS, Starter};

const ABOUT_GAMES: &str = "Each makes a new campaign, with a party, a bestiary and a close boss fight.";
const ABOUT_STARTERS: &str = "A rulebook is a page of formulas, like a spreadsheet's. Pick the starter nearest to your game, \
                              then change its lines. Each comes with sample fighters.";

pub(in crate::ui) fn starters() -> AnyView {
    let others = vec![
        link(&format!("Change the rules of “{}”", app().now().name()), "button", &Route::Workshop(String::new())),
        link("Open a rulebook that you were sent", "button", &Route::Open(String::new())),
    ];
    let body = vec![
        card("", "Play a whole game", vec![hint(ABOUT_GAMES), entries("games", &GAMES, false)]),
        card(
            "",
            "Write your own",
            vec![hint(ABOUT_STARTERS), row(vec![build_a_game_link()]), entries("starters", &STARTERS, false)],
        ),
        row(others),
    ];
    screen("stack", "Games and starters", Vec::new(), body)
}

pub(super) fn open_starters() {
    app().open_dialog("Starters", || {
        let body = vec![
            hint("“Put in the draft” brings only the text, in place of this campaign's draft, and can be undone."),
            subheading("Whole games"),
            entries("games", &GAMES, true),
            subheading("Short rulebooks"),
            entries("starters", &STARTERS, true),
        ];
        block("stack", body)
    });
}

fn entries(class: &'static str, starters: &[Starter], offers_the_draft: bool) -> AnyView {
    block(class, starters.iter().map(|&starter| entry(starter, offers_the_draft)).collect())
}

fn entry(starter: Starter, offers_the_draft: bool) -> AnyView {
    let mut buttons = Vec::new();
    if starter.has_a_boss_fight() {
        buttons.push(Button::new("Play the boss fight", move || play(starter)).primary());
    }
    let label = if starter.has_a_boss_fight() { "Rules" } else { "New campaign" };
    buttons.push(Button::new(label, move || start_campaign(starter, |_| Route::Workshop(String::new()))));
    if offers_the_draft {
        let into_draft = move || replace_draft(&format!("“{}” is now the draft.", starter.name()), starter.text);
        buttons.push(Button::new("Put in the draft", into_draft));
    }
    let name = starter.name();
    let buttons = buttons.into_iter().map(|button| button.never_held().view()).collect();
    let parts = vec![subheading(&name), line("", starter.summary), row(buttons)];
    view! { <div class="entry" role="group" aria-label=name>{parts}</div> }.into_any()
}

fn play(game: Starter) {
    start_campaign(game, |campaign| campaign.waiting_fight().map_or(Route::Fights, |(id, _)| Route::Fight(id.clone())));
}

fn start_campaign(starter: Starter, first_screen: fn(&Campaign) -> Route) {
    let app = app();
    let mut campaign = match starter.campaign(&mut app.dice()) {
        Ok(campaign) => campaign,
        Err(fault) => return app.complain(&fault),
    };
    campaign.head.name = unused_name(campaign.name());
    let news = format!("“{}” is a new campaign, with sample fighters.", campaign.name());
    let route = first_screen(&campaign);
    app.close_dialog();
    app.adopt(campaign);
    app.go(route);
    app.tell(&news);
}

/// Two campaigns from one starter must be told apart in the list of campaigns.
fn unused_name(name: &str) -> String {
    let library = app().library.get_untracked();
    let mut unused = name.to_owned();
    let mut number = 1;
    while library.campaigns.iter().any(|campaign| campaign.name() == unused) {
        number += 1;
        unused = format!("{name} {number}");
    }
    unused
}
