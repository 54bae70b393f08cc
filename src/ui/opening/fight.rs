//! A playable link that has been opened: the fight as it has it, and what can be done with it.

use std::sync::Arc;

use super::greeting::greeting;
use super::homes::{fight_homes, look_at};
use super::paste::cannot_open;
use crate::browser::page;
use crate::exchange::arrival::CopyRelation;
use crate::exchange::fight_link::{FightLink, PlayersLink};
use crate::exchange::origin::Origin;
use crate::exchange::turns_link::TurnsFault;
use crate::fight::Fight;
use crate::schema::{CampaignId, FightId};
use crate::ui::fight::players_board;
use crate::ui::prelude::*;

pub(super) fn board(PlayersLink { status, log, .. }: PlayersLink, controls: Vec<AnyView>) -> AnyView {
    players_board(memo(move || status.clone()), memo(move || log.clone()), controls)
}

/// `work_out` gives the link's fight from your copy, and is asked again whenever that changes.
pub(super) fn opened_fight(
    from: Origin,
    id: FightId,
    work_out: impl Fn(Option<&Fight>) -> Result<FightLink, TurnsFault> + Send + Sync + 'static,
) -> AnyView {
    let held = memo(move || {
        let library = app().library.read();
        let holder = library.holder_of(&id, &app().now().id)?;
        Some((holder.id.clone(), holder.fights.get(&id)?.clone()))
    });
    if let Some((holder, _)) = held.get_untracked() {
        look_at(&holder);
    } else if let Ok(fight) = work_out(None).map(|link| link.fight) {
        app().adopt(from.visit(&fight.system, &fight.scene.rules, &mut app().dice()));
    }
    // The latest turns do not say whose they are.
    let from = if from.name.is_empty() && held.read_untracked().is_some() { Origin::of(&app().now()) } else { from };
    live(move || {
        let held = held.get();
        let link = match work_out(held.as_ref().map(|(_, fight)| &**fight)) {
            Ok(link) => Arc::new(link),
            Err(refusal) => return cannot_open(&refusal.to_string()),
        };
        let offer = match held {
            Some((holder, held)) => against_held(&link, holder, &held),
            None => first_sight(&from, &link),
        };
        block(
            "stack",
            vec![
                greeting("a fight", &from, &link.fight.system, offer),
                board(PlayersLink::of(&link.fight), Vec::new()),
            ],
        )
    })
}

/// Takes the link into this tab's campaign as that now stands, and goes to the fight.
fn take(link: &FightLink, done: &str) {
    let app = app();
    app.redirect(Route::Fight(link.id.clone()));
    app.attempt_undoably(done, |campaign| link.take_into(campaign, page::now(), &mut app.dice()));
}

fn first_sight(from: &Origin, link: &Arc<FightLink>) -> Vec<AnyView> {
    let taken = link.clone();
    let fight = &link.fight;
    let homes =
        fight_homes(from, &fight.system, &fight.scene.rules, Arc::new(move || take(&taken, "The fight is saved.")));
    vec![line("", "This fight is new here. Open it to play your turn and send it back. It keeps its own rules."), homes]
}

fn against_held(shared: &Arc<FightLink>, holder: CampaignId, held: &Fight) -> Vec<AnyView> {
    let standing = shared.standing(held);
    let taken = shared.clone();
    let action = |label: &str, done: &'static str| {
        Button::new(label, move || {
            app().switch_to(&holder);
            take(&taken, done);
        })
    };
    let stay = link("Go to your copy", "button", &Route::Fight(shared.id.clone()));
    let actions = match standing {
        CopyRelation::Same => vec![stay],
        _ if standing.needs_a_copy() => {
            let done = "The fight is now the link's. Yours is in the list of fights, as a copy.";
            vec![stay, action("Use the link's, and keep mine as a copy", done).view()]
        }
        _ => vec![action("Bring it up to date", "The fight is up to date.").primary().view(), stay],
    };
    let mut words = sentence(standing);
    if shared.leaves_a_gap(held) {
        words += " It does not carry every entry in between, so the log will have a gap.";
    }
    vec![line("", words), row(actions)]
}

fn sentence(standing: CopyRelation) -> String {
    let by = |entries: u32| match entries {
        0 => "part of an attack".to_owned(),
        1 => "1 entry".to_owned(),
        entries => format!("{entries} entries"),
    };
    match standing {
        CopyRelation::Same => "This link is the same as your copy.".to_owned(),
        CopyRelation::Fuller => {
            "This link is at the same point as your copy, but has a new name or more of the log.".to_owned()
        }
        CopyRelation::Ahead(entries) => format!("This link is ahead of your copy, by {}.", by(entries)),
        CopyRelation::Behind(entries) => format!("This link is behind your copy, by {}.", by(entries)),
        CopyRelation::Diverged => {
            "This link and your copy have gone different ways: each has steps that the other lacks.".to_owned()
        }
        CopyRelation::TooFarApart => {
            "This link and your copy are too far apart to compare, and may have gone different ways.".to_owned()
        }
    }
}
