//! A campaign that a GM has handed over, as someone opens it: for the first time, to update their copy, or as that GM.

use std::sync::Arc;

use super::greeting::{greeting_in_words, unplayable};
use super::homes::{look_at, settle_in};
use crate::campaign::{Campaign, Slot};
use crate::dice::Role;
use crate::exchange::handover::{Handover, MergeSubject, News, Review};
use crate::exchange::origin::Origin;
use crate::exchange::post::rules_named;
use crate::fight::Side;
use crate::rules::sheet;
use crate::schema::{Sheet, SheetId, SortedSet};
use crate::ui::prelude::*;
use crate::ui::{calculator, sheets};

struct OpenedCampaign {
    from: Origin,
    handover: Handover,
    /// The link's campaign, as a new player would get it.
    copy: Campaign,
}

pub(super) fn opened_campaign(from: Origin, handover: Handover) -> AnyView {
    let app = app();
    let library = app.library.get_untracked();
    let held = from.copy(&library);
    let original = from.original(&library);
    let opened = Arc::new(OpenedCampaign { copy: handover.copy(&from, &mut app.dice()), from, handover });
    let (words, body) = match (original, held) {
        (Some(original), _) => {
            look_at(&original.id);
            (
                "It is your own. Your players are asked to pick a character, or to make one and send it back.",
                preview(&opened.copy),
            )
        }
        (None, Some(held)) => {
            look_at(&held.id);
            ("You have a copy of it already.", update(opened.clone()))
        }
        (None, None) => {
            app.adopt(Campaign { visiting: true, ..opened.copy.clone() }.with_new_id(&mut app.dice()));
            let words =
                "Pick your character, or make one and send it back. It needs no account, and is kept in this browser.";
            (words, characters(&opened.copy, Arc::new(joiner(opened.clone()))))
        }
    };
    let OpenedCampaign { from, handover, .. } = &*opened;
    let whose = format!("This is {}, played under {}.", from.whose(), rules_named(&handover.system));
    let greeting = greeting_in_words(whose, vec![unplayable(&handover.system), line("", words)]);
    let note = match handover.note.as_str() {
        "" => nothing(),
        note => card("", "From the GM", vec![line("gm-note", note.to_owned())]),
    };
    let rules = vec![link("Read the rules", "button", &Route::Rules(String::new()))];
    screen("stack narrow", from.name.clone(), rules, vec![greeting, note, body])
}

/// Saves a new player's copy, and says whether it fitted.
fn joiner(opened: Arc<OpenedCampaign>) -> impl Fn() -> bool + Send + Sync {
    move || {
        let app = app();
        let mut library = app.library.get_untracked();
        // Another tab may have made the copy since this screen was drawn.
        let made = opened.from.copy(&library).map(|held| held.id.clone());
        library.put(opened.copy.clone());
        let done = format!("{} is saved in this browser.", opened.copy.name());
        let is_saved = made.is_some() || app.replace_undoably(&done, Ok(library));
        if is_saved {
            settle_in(made.as_ref().unwrap_or(&opened.copy.id));
        }
        is_saved
    }
}

fn names(campaign: &Campaign, side: Side) -> String {
    let names: Vec<&str> = campaign.side(side).map(|(_, sheet)| sheet::name(sheet)).collect();
    format!("{}: {}.", side.title(), if names.is_empty() { "none".to_owned() } else { names.join(", ") })
}

fn preview(copy: &Campaign) -> AnyView {
    let sides = Side::BOTH.map(|side| names(copy, side));
    let back = link("Go to your campaign", "button primary", &Route::Sheets(SheetId::default()));
    card("", "What the players get", vec![bullets("facts", sides.into()), row(vec![back])])
}

/// `enter` makes the player's copy this tab's campaign, and says whether it could.
pub(in crate::ui) fn characters(campaign: &Campaign, enter: Getter<bool>) -> AnyView {
    let hero = |(id, sheet): (&SheetId, &Sheet)| {
        let id = id.clone();
        let enter = enter.clone();
        let name = format!("Play {}", sheet::name(sheet));
        let label = view! { <b>{name.clone()}</b><small>{campaign.about().hp_text(sheet)}</small> };
        let play = move || {
            if enter() {
                calculator::bring_in(vec![(Role::Attacker, Slot::of(&id))]);
                app().go(Route::Play(id.clone()));
            }
        };
        Button::around(vec![label.into_any()], Arc::new(play)).class("button option").named(&name).view()
    };
    let heroes = block("options", campaign.side(Side::Heroes).map(hero).collect());
    let make = Button::new("Make my own character", move || {
        if let Some(id) = enter().then(|| sheets::create(Side::Heroes)).flatten() {
            calculator::bring_in(vec![(Role::Attacker, Slot::of(&id))]);
        }
    });
    let foes = if campaign.side(Side::Foes).next().is_some() { hint(names(campaign, Side::Foes)) } else { nothing() };
    card("", "Who will you play?", vec![heroes, row(vec![make.primary().view()]), foes])
}

/// It is drawn afresh whenever the copy changes, so what it shows is what a tap does.
fn update(opened: Arc<OpenedCampaign>) -> AnyView {
    live(move || {
        let held = app().campaign.get();
        let OpenedCampaign { from, handover, .. } = &*opened;
        if !held.took(&from.tag) {
            return line("empty", "Your copy has been deleted. Open the link again for a new one.");
        }
        let reviews = match handover.review(from, &held) {
            Ok(reviews) => reviews,
            Err(refusal) => return fault(&refusal),
        };
        let is_new = held.taken().is_some_and(|taken| taken.edition != handover.edition);
        let has_news = reviews.iter().any(|review| !review.news.is_empty());
        let given_up = RwSignal::new(SortedSet::new());
        let opened = opened.clone();
        let mut body = vec![match (handover.is_older_than(&held), has_news) {
            (true, _) => fault("This link is older than the one that you last took. Taking it would go back to it."),
            (false, true) => hint("Your own edits stay, unless you say otherwise."),
            (false, false) => line("", "Your copy is up to date."),
        }];
        let label = if handover.is_older_than(&held) { "Go back to this version" } else { "Update my copy" };
        body.extend(reviews.into_iter().map(|review| reviewed(review, given_up)));
        let take = move || {
            let OpenedCampaign { from, handover, .. } = &*opened;
            let opened = opened.clone();
            settle_in(&app().now().id);
            let is_taken = app().attempt_undoably(&format!("{} is up to date.", opened.copy.name()), |held| {
                *held = handover.update(from, held, &given_up.get_untracked())?;
                Ok(())
            });
            if is_taken && News::held_by(&app().now()).is_some() {
                app().redirect(Route::Play(SheetId::default()));
            }
        };
        let is_wanted = move || is_new || has_news || !given_up.read().is_empty();
        body.push(when(is_wanted, move || row(vec![Button::new(label, take.clone()).primary().view()])));
        let enter = || {
            settle_in(&app().now().id);
            true
        };
        let characters = if is_new { nothing() } else { characters(&held, Arc::new(enter)) };
        block("stack", vec![card("", "What has changed", body), characters])
    })
}

fn reviewed(Review { subject, title, news, own }: Review, given_up: RwSignal<SortedSet<MergeSubject>>) -> AnyView {
    let mut parts = vec![subheading(&title), bullets("facts", news)];
    if !own.is_empty() {
        let ticked = subject.clone();
        let gives_up = Bind::from(given_up).part(
            move |subjects| subjects.contains(&ticked),
            move |subjects, on| {
                subjects.remove(&subject);
                subjects.extend(on.then(|| subject.clone()));
            },
        );
        parts.push(hint("Your own edits, from the GM's value to yours:"));
        parts.extend([bullets("facts", own), toggle("Use the GM's instead", gives_up)]);
    }
    view! { <div class="entry" role="group" aria-label=title>{parts}</div> }.into_any()
}
