//! What surrounds every screen: the header, the tabs, notices, the dialog and the keyboard.

mod deleted;
mod guides;
mod header;
mod history;
mod keyboard;
mod notices;
mod overlays;
mod welcome;

pub(super) use guides::build_a_game_link;

use super::calculator::calculator;
use super::later_screen::later_screen;
use super::prelude::*;
use crate::browser::{page, wake_lock};
use crate::campaign::Theme;

pub(super) const PURPOSE: &str = "Reckoner works out role-playing combat: the dice, the exact odds and whole fights.";

/// Drops the campaign that a link was being shown in, and goes back to the person's own.
pub(super) fn end_visit() {
    let app = app();
    if app.now().visiting {
        app.current.set(app.settings.get_untracked().campaign);
    }
    app.change(|library| library.campaigns.retain(|campaign| !campaign.visiting));
}

/// What can be done with a campaign that a link is being shown in.
pub(super) fn visit_buttons() -> Vec<AnyView> {
    let app = app();
    let keep = button("Keep as a campaign", move || {
        app.edit(|campaign| campaign.visiting = false);
        app.switch_to(&app.now().id);
    });
    let close = button("Close", move || {
        end_visit();
        app.go(Route::Calculator);
    });
    vec![keep, close]
}

pub(super) fn shell() -> AnyView {
    let app = app();
    keyboard::listen();
    wake_lock::renew_on_return();
    let device_is_dark = RwSignal::new(false);
    page::follow_dark_mode(move |dark| device_is_dark.set(dark));
    Effect::new(move || {
        let theme = app.settings.read().theme;
        page::dress(theme == Theme::Dark || (theme == Theme::Device && device_is_dark.get()), app.about().hue);
    });
    Effect::new(move |before: Option<&'static str>| {
        let title = app.route.read().title();
        page::set_title(&format!("{title} · Reckoner"));
        if before.is_some_and(|before| before != title) {
            page::scroll_to_top();
            page::focus_soon("main h1");
        }
        title
    });
    view! {
        {when(for_the_gm, header::header)}
        <main tabindex="-1">
            {notices::notices()}
            {welcome::welcome()}
            {each(move || vec![screen_key()], move |_| screen_for(app.route.get()))}
        </main>
        {overlays::overlays()}
    }
    .into_any()
}

/// A screen is drawn afresh when this changes. Those with an inner selection follow the route themselves.
fn screen_key() -> String {
    let app = app();
    if let Some(campaign) = deleted::in_view() {
        return campaign.id.to_string();
    }
    let campaign = || format!("{} {}", app.campaign.read().id, app.rules_changes.get());
    match &*app.route.read() {
        route @ (Route::Open(_) | Route::Campaigns) => route.hash(),
        route @ (Route::Sheets(_) | Route::Lab(_) | Route::Rules(_) | Route::Workshop(_)) => {
            route.title().to_owned() + &campaign()
        }
        route => route.hash() + &campaign(),
    }
}

/// The player view shows none of the GM's notices and messages.
fn for_the_gm() -> bool {
    !matches!(*app().route.read(), Route::Players(_))
}

fn screen_for(route: Route) -> AnyView {
    if let Some(campaign) = deleted::in_view() {
        return deleted::deleted(campaign);
    }
    if route == Route::Calculator { calculator() } else { later_screen(route) }
}
