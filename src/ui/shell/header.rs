use super::guides::help_button;
use super::history;
use crate::campaign::Campaign;
use crate::schema::{FightId, SheetId};
use crate::ui::prelude::*;

/// The picker's last option, which is no campaign's id.
const MANAGE: &str = "+";

pub(super) fn header() -> AnyView {
    let tabs = [
        (Route::Calculator, Icon::DIE),
        (Route::Sheets(SheetId::default()), Icon::SHEET),
        (Route::Fight(FightId::default()), Icon::SWORDS),
        (Route::Lab(String::new()), Icon::FLASK),
        (Route::Rules(String::new()), Icon::BOOK),
    ];
    view! {
        <header class="masthead">
            <span class="brand">{Icon::DIE.view()}<span>"Reckoner"</span></span>
            <nav class="tabs" aria-label="Screens">{Vec::from(tabs.map(tab))}</nav>
            {campaign_picker()}
            {history::opener()}
            {saved_state()}
            {help_button()}
        </header>
    }
    .into_any()
}

fn tab((route, icon): (Route, Icon)) -> AnyView {
    let title = route.title();
    let current = move || (app().route.read().tab() == title).then_some("page");
    view! { <a href=route.hash() aria-current=current>{icon.view()}<span>{title}</span></a> }.into_any()
}

fn campaign_picker() -> AnyView {
    let app = app();
    let options = move || {
        let library = app.library.read();
        let label = |campaign: &Campaign| match (campaign.name(), &campaign.about().name) {
            (name, _) if campaign.is_a_players_copy() => format!("{name} (player's copy)"),
            (name, system) if name.contains(system) => name.to_owned(),
            (name, system) => format!("{name} ({system})"),
        };
        library
            .campaigns
            .iter()
            .filter(|campaign| !campaign.is_set_aside())
            .map(|campaign| (campaign.id.to_string(), label(campaign)))
            .chain([(MANAGE.to_owned(), "New, back up, restore…".to_owned())])
            .collect()
    };
    let switch = move |id: String| {
        if id == MANAGE {
            return app.go(Route::Campaigns);
        }
        // These routes name something in the campaign that is being left.
        match app.route.get_untracked() {
            Route::Fight(_) => app.redirect(Route::Fight(FightId::default())),
            Route::Sheets(_) => app.redirect(Route::Sheets(SheetId::default())),
            Route::Open(_) => app.redirect(Route::Calculator),
            _ => {}
        }
        app.switch_to(&id.into());
    };
    block(
        "campaign-picker",
        vec![select("Campaign", options, Bind::new(move || app.campaign.read().id.to_string(), switch))],
    )
}

fn saved_state() -> AnyView {
    let app = app();
    let saved = memo(move || app.unsaved.read().is_none());
    let is_visiting = memo(move || app.campaign.read().visiting);
    let state = move || match (saved.get(), is_visiting.get()) {
        (false, _) => (Icon::ALERT, "Not saved"),
        (true, true) => (Icon::EYE, "Visiting"),
        (true, false) => (Icon::TICK, "Saved"),
    };
    let works_offline = move || if app.offline.get().works { "Works offline" } else { "Campaigns" }.to_owned();
    view! {
        <a class="saved" class:unsaved=move || !saved.get() href=Route::Campaigns.hash() title="Campaigns and backups">
            {live(move || state().0.view())}
            <span>
                <b>{text(move || state().1.to_owned())}</b>
                <small>{text(works_offline)}</small>
            </span>
        </a>
    }
    .into_any()
}
