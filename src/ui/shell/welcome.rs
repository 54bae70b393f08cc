//! What a first visit is told. It stays above the calculator until it is hidden, so no control moves under a finger.

use super::PURPOSE;
use crate::campaign::{Campaign, Library};
use crate::rules::SystemId;
use crate::ui::prelude::*;

pub(super) fn welcome() -> AnyView {
    let app = app();
    let mut fresh = Library::default();
    fresh.stock_if_empty();
    let is_wanted = RwSignal::new(*app.library.read_untracked() == fresh);
    let is_in_a_sample = move || fresh.campaign(&app.campaign.read().id).is_some();
    when(
        move || is_wanted.get() && *app.route.read() == Route::Calculator && is_in_a_sample(),
        move || {
            let hide = Button::icon(Icon::CLOSE, "Hide the welcome", move || {
                is_wanted.set(false);
                // A library in which a campaign has been chosen is no first visit's.
                app.switch_to(&app.now().id);
            });
            let mut choices = Vec::from(SystemId::ALL.map(sample_button));
            choices.push(link("Games, or write your own", "button", &Route::Starters));
            block("welcome no-print", vec![line("", PURPOSE), hide.view(), row(choices)])
        },
    )
}

fn sample_button(system: SystemId) -> AnyView {
    let id = Campaign::sample(system).id;
    let shown = id.clone();
    let button = Button::new(&system.about().name, move || app().switch_to(&id));
    button.pressed(move || app().campaign.read().id == shown).never_held().view()
}
