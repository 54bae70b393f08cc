//! Where a sheet or a fight from a link can be kept.

use std::sync::Arc;

use crate::campaign::Campaign;
use crate::exchange::excerpt::Excerpt;
use crate::exchange::origin::{Homes, Origin};
use crate::rules::Ruleset;
use crate::schema::{CampaignId, Switches};
use crate::ui::prelude::*;
use crate::ui::shell::end_visit;

/// `None` is a new campaign.
type HomeChoices<'a> = Vec<Option<&'a Arc<Campaign>>>;

/// Shows a link in a campaign that is held, without making that the one that a new tab opens.
pub(super) fn look_at(id: &CampaignId) {
    app().current.set(id.clone());
    end_visit();
}

pub(super) fn settle_in(id: &CampaignId) {
    app().switch_to(id);
    end_visit();
}

/// A stranger's fight is best in a campaign of its own, whose Rules tab is true of it.
pub(super) fn fight_homes(from: &Origin, system: &Ruleset, rules: &Switches, keep: Handler) -> AnyView {
    home_buttons("Open it in", from, system, rules, keep, |Homes { own, others }| {
        let new = own.is_empty().then_some(None);
        new.into_iter().chain(own.into_iter().chain(others).map(Some)).collect()
    })
}

pub(super) fn sheet_homes(from: &Origin, system: &Ruleset, rules: &Switches, keep: Handler) -> AnyView {
    home_buttons("Add to", from, system, rules, keep, |Homes { own, others }| {
        let held: HomeChoices = own.into_iter().chain(others).map(Some).collect();
        if held.is_empty() { vec![None] } else { held }
    })
}

/// A tap switches to that campaign, and then runs `keep`.
fn home_buttons(
    verb: &'static str,
    from: &Origin,
    system: &Ruleset,
    rules: &Switches,
    keep: Handler,
    choices: fn(Homes) -> HomeChoices,
) -> AnyView {
    let link = Arc::new((from.clone(), system.clone(), rules.clone()));
    live(move || {
        let (from, system, rules) = &*link;
        let library = app().library.get();
        let buttons = choices(from.homes(&library, system, rules)).into_iter().enumerate().map(|(place, home)| {
            let link = link.clone();
            let keep = keep.clone();
            let id = home.map(|home| home.id.clone());
            let button =
                Button::new(&format!("{verb} {}", home.map_or("a new campaign", |home| home.name())), move || {
                    let (from, system, rules) = &*link;
                    match &id {
                        Some(id) => app().switch_to(id),
                        None => {
                            app().adopt(from.new_home(&app().library.get_untracked(), system, rules, &mut app().dice()))
                        }
                    }
                    end_visit();
                    keep();
                });
            if place == 0 { button.primary().view() } else { button.view() }
        });
        row(buttons.collect())
    })
}

/// Shows an excerpt in a campaign of its own.
pub(super) fn visit(from: &Origin, excerpt: &Excerpt, text: &str) {
    let mut campaign = excerpt.visiting_campaign(text);
    campaign.head.name = from.visit_name();
    app().adopt(campaign);
}
