//! The form for a new campaign.

use crate::campaign::Campaign;
use crate::rules::{Ruleset, SystemId};
use crate::schema::{SheetId, limits};
use crate::ui::prelude::*;

const MOST_FAULTS_SHOWN: usize = 5;

pub(super) fn new_campaign() -> Vec<AnyView> {
    let name = RwSignal::new(String::new());
    let chosen = RwSignal::new(0);
    let stocked = RwSignal::new(false);
    let text = RwSignal::new(String::new());
    let built_in = move || SystemId::ALL.get(chosen.get()).copied();
    let system = memo(move || match built_in() {
        Some(system) => Ok(system.into()),
        None if text.read().trim().is_empty() => Err(Vec::new()),
        None => Ruleset::from_text(&text.read())
            .map_err(|faults| faults.iter().take(MOST_FAULTS_SHOWN).map(ToString::to_string).collect()),
    });
    let create = Button::new("Create", move || {
        if let Ok(system) = system.get_untracked() {
            create(system, name.get_untracked(), stocked.get_untracked());
        }
    });
    let own = when(
        move || built_in().is_none(),
        move || {
            let body = vec![
                hint("Or paste a rulebook that you already have."),
                block("cells", vec![text_area("Rulebook", limits::NOTE * 10, text.into())]),
                live(move || bullets("fault", system.get().err().unwrap_or_default())),
            ];
            block("stack tight", body)
        },
    );
    let systems: Vec<_> =
        SystemId::ALL.iter().map(|system| system.about().name.as_str()).chain(["Write your own"]).collect();
    let body = vec![
        text_input("Campaign name", limits::NAME, name.into()),
        segmented("System", &systems, chosen.into()),
        row(vec![link("Begin with a whole game or a starter", "button", &Route::Starters)]),
        own,
        toggle("Start with the sample sheets", stocked.into()),
        row(vec![create.primary().enabled(move || system.read().is_ok()).view()]),
    ];
    vec![form("stack", body)]
}

fn create(system: Ruleset, name: String, stocked: bool) {
    let dice = &mut app().dice();
    let mut campaign =
        if stocked { Campaign::sample(system).with_new_id(dice) } else { Campaign::new(system, "", dice) };
    campaign.head.name = if name.trim().is_empty() { format!("My {} campaign", campaign.about().name) } else { name };
    app().adopt(campaign);
    app().go(Route::Sheets(SheetId::default()));
}
