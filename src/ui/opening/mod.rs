//! A link that has been opened. It changes nothing until asked.

mod campaign;
mod fight;
mod greeting;
mod homes;
mod move_sent;
mod news;
mod paste;
mod published;
mod rulebook;
mod sheet;

pub(super) use self::campaign::characters;
use std::sync::Arc;

use self::campaign::opened_campaign;
use self::fight::{board, opened_fight};
use self::greeting::greeting;
use self::homes::visit;
use self::move_sent::opened_move;
use self::news::opened_news;
use self::paste::{cannot_open, paste_screen};
use self::published::opened_calculator;
use self::rulebook::opened_rulebook;
use self::sheet::opened_sheet;
use crate::exchange::excerpt::Excerpt;
use crate::exchange::fight_link::PlayersLink;
use crate::exchange::link::{Link, SentRulebook, Shared};
use crate::exchange::origin::Origin;
use crate::ui::calculator;
use crate::ui::later_screen::later_screen;
use crate::ui::prelude::*;
use crate::ui::shell::{end_visit, visit_buttons};

pub(in crate::ui) fn opened_link(text: &str) -> AnyView {
    end_visit();
    if text.is_empty() {
        return paste_screen();
    }
    let Link { from, shared } = match Link::read(text) {
        Ok(link) => link,
        Err(refusal) => return cannot_open(&refusal.to_string()),
    };
    match shared {
        Shared::Calculation(excerpt) => set_up("an attack", &from, excerpt, text, calculator::calculator),
        Shared::Lab(excerpt) => {
            set_up("a simulated fight", &from, excerpt, text, || later_screen(Route::Lab(String::new())))
        }
        Shared::Sheet(excerpt) => opened_sheet(from, excerpt, text),
        Shared::Fight(link) => opened_fight(from, link.id.clone(), move |_| Ok(*link.clone())),
        Shared::Turns(link) => opened_fight(from, link.id.clone(), move |held| link.work_out(held)),
        Shared::Players(link) => watched(&from, link),
        Shared::Campaign(handover) => opened_campaign(from, handover),
        Shared::News(news) => opened_news(&from, *news),
        Shared::Move(sent) => opened_move(&from, *sent),
        Shared::Calculator(published) => opened_calculator(*published, text),
        Shared::Rulebook(system) => opened_rulebook(SentRulebook { system, rules: from.rules }),
    }
}

fn set_up(what: &str, from: &Origin, excerpt: Excerpt, text: &str, screen: fn() -> AnyView) -> AnyView {
    let app = app();
    let excerpt = Arc::new(excerpt);
    visit(from, &excerpt, text);
    let offer = when(
        move || app.campaign.read().visiting,
        || {
            block(
                "row",
                [line("", "Try what you like: nothing of yours changes.")].into_iter().chain(visit_buttons()).collect(),
            )
        },
    );
    let greeting = greeting(what, from, &excerpt.system, vec![offer]);
    let visited = app.now().id.clone();
    let is_stale = RwSignal::new(!excerpt.is_intact_in(&app.now()));
    let stale = move || {
        let excerpt = excerpt.clone();
        let put_back = button("Show what the link holds", move || {
            app.edit_undoably("It is as the link has it.", |campaign| excerpt.put_into(campaign));
            is_stale.set(false);
        });
        block("notice", vec![line("", "You have opened this link before, and this is as you left it."), put_back])
    };
    let notice = when(move || is_stale.get() && app.campaign.read().id == visited, stale);
    block("stack", vec![greeting, notice, each(move || vec![app.campaign.read().id.clone()], move |_| screen())])
}

fn watched(from: &Origin, link: PlayersLink) -> AnyView {
    app().adopt(from.visit(&link.system, &link.rules, &mut app().dice()));
    let offer = line("", "It is read-only, and as it stood when the link was made. The Rules tab has its rules.");
    block("stack", vec![greeting("a fight", from, &link.system, vec![offer]), board(link, Vec::new())])
}
