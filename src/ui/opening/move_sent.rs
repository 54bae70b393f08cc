//! A move that a player has sent, as the GM opens it.

use std::sync::Arc;

use super::greeting::greeting_in_words;
use super::homes::{look_at, settle_in};
use crate::campaign::Campaign;
use crate::dice::Random;
use crate::exchange::handover::SentMove;
use crate::exchange::origin::Origin;
use crate::fight::{Fight, Pending};
use crate::ui::prelude::*;

const TITLE: &str = "A player's move";

pub(super) fn opened_move(from: &Origin, sent: SentMove) -> AnyView {
    let original = from.original(&app().library.read_untracked()).map(|campaign| campaign.id.clone());
    let mut body = vec![line("verdict", sent.words.clone()), line("story", sent.narration.clone())];
    let Some(id) = original else {
        let advice = line("", "Only its GM can take it, in the browser where they run the campaign.");
        let greeting = greeting_in_words(format!("This is a move in {}.", from.whose()), vec![advice]);
        return screen("stack narrow", TITLE, Vec::new(), vec![greeting, block("card", body)]);
    };
    look_at(&id);
    let sent = Arc::new(sent);
    body.push(live(move || offer(&sent, &app().campaign.get())));
    screen("stack narrow", TITLE, Vec::new(), vec![block("card", body)])
}

/// It is drawn afresh whenever the fight changes, so what it shows is what a tap does.
fn offer(sent: &Arc<SentMove>, campaign: &Campaign) -> AnyView {
    let Some(fight) = campaign.fights.get(&sent.fight) else { return fault("That fight is no longer here.") };
    let route = Route::Fight(sent.fight.clone());
    let declared = sent.declared_in(fight).ok().flatten();
    let mut parts = Vec::from_iter(declared.as_ref().map(|pending| hint(particulars(fight, pending))));
    let mut buttons = Vec::new();
    let is_overtaken = sent.is_overtaken(fight);
    if is_overtaken {
        parts.push(fault("That hero has moved since this was sent, so you may have taken it already."));
    }
    match sent.take_into(&mut campaign.clone(), &mut Random::seeded(0)) {
        Ok(()) => {
            let taken = sent.clone();
            let take = move || play(&taken, &|campaign| taken.take_into(campaign, &mut app().dice()));
            buttons.push(match is_overtaken {
                true => button("Take it all the same", take),
                false => Button::new("Take the move", take).class("button primary big").view(),
            });
        }
        Err(refusal) => parts.push(fault(&refusal)),
    }
    buttons.extend(declared.map(|pending| change_button(sent.clone(), pending)));
    buttons.push(link("Go to the fight", "button", &route));
    parts.push(row(buttons));
    block("stack", parts)
}

/// All that the player chose, as the GM's own fight reads it.
fn particulars(fight: &Fight, pending: &Pending) -> String {
    let fighter = |id| fight.scene.fighter(id).ok();
    let targets: Vec<&str> = pending.targets().into_iter().filter_map(fighter).map(|target| target.name()).collect();
    let how = match (fight.usable(pending), pending.attacker().and_then(fighter)) {
        (Some(item), _) if item.id().is_item => item.name().to_owned(),
        (_, Some(hero)) => fight.system.about().attack_in_words(&pending.action, &hero.combatant.sheet),
        (_, None) => String::new(),
    };
    format!("{} · {} · {how}, on {}.", fight.name, fight.stage(), targets.join(", "))
}

fn change_button(sent: Arc<SentMove>, pending: Pending) -> AnyView {
    button("Change it first", move || {
        play(&sent, &|campaign| {
            if let Some(fight) = campaign.fights.get_mut(&sent.fight).map(Arc::make_mut) {
                fight.keep_draft(fight.draft_of(pending.clone()));
            }
            Ok(())
        });
    })
}

/// Edits the campaign, and goes to the fight.
fn play(sent: &SentMove, edit: &dyn Fn(&mut Campaign) -> Result<(), String>) {
    let app = app();
    settle_in(&app.now().id);
    if app.attempt(edit).is_some() {
        app.redirect(Route::Fight(sent.fight.clone()));
    }
}
