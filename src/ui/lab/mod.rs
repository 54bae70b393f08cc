//! The balance lab.

mod adopting;
mod applying;
mod asked;
mod better_aim;
mod cell_sweep;
mod compare;
mod fair;
mod forecast;
mod matchups;
mod moves;
mod moves_made;
mod points;
mod running;
mod series;
mod sweep;
mod tabs;
mod tactics;

use self::tabs::{TABS, TabTopic};
use super::fight::new_fight;
use super::figures::grouped;
use super::prelude::*;
use super::{lineup, sharing};
use crate::campaign::{Campaign, LabSetup};
use crate::exchange::link::Shared;

/// In a link's settings: the tab that it was made on.
const LINKED_TAB: &str = "tab";

pub(super) fn lab() -> AnyView {
    let app = app();
    let scenario = memo(move || app.campaign.read().scenario());
    let open = memo(move || {
        let find = |key: &str| TABS.iter().position(|tab| tab.keys.contains(&key));
        find(app.route.read().part()).or_else(|| find(&asked::word(LINKED_TAB).get())).unwrap_or(0)
    });
    // What was applied on one tab is no news on the next, where its toast would cover the figures.
    Effect::watch(move || open.get(), move |_, _, _| app.toast.set(None), false);
    let tab = move || &TABS[open.get()];
    let has_sides = move || tab().topic != TabTopic::PreparedFights;
    let refusal = memo(move || {
        let fault = scenario.read().check().err().filter(|_| tab().topic == TabTopic::TheFight);
        fault.map(|fault| fault.to_string())
    });
    let study = live(move || match (refusal.get(), tab()) {
        (Some(refusal), _) => line("empty", refusal + " Change the sides to go on."),
        (None, tab) => card("", tab.title, vec![hint(tab.purpose), untrack(|| (tab.view)(scenario))]),
    });
    let share = move || {
        let mut campaign = Campaign::clone(&app.now());
        campaign.lab.asked.set(LINKED_TAB, TABS[open.get_untracked()].keys[0]);
        if TABS[open.get_untracked()].keys.contains(&"compare") && !campaign.workshop.earlier.is_empty() {
            let carries = "It carries this question, both sides' sheets, the rules with their earlier versions, and the dice seed.";
            return sharing::open_link(carries, Shared::comparison(&campaign));
        }
        let carries = "It carries this question, both sides' sheets, the rules and the dice seed.";
        sharing::open_link(carries, Shared::lab(&campaign));
    };
    let controls = when(has_sides, move || block("contents", vec![to_the_table(), button("Share", share)]));
    let body = vec![
        block("stack study", vec![when(has_sides, offer_a_fight), tabs::navigation(open), study]),
        when(has_sides, setup),
    ];
    screen("lab", "Lab", vec![controls], body)
}

/// Takes the sides back to the fight that they came from, or to a new one.
fn to_the_table() -> AnyView {
    let app = app();
    let origin = memo(move || app.campaign.read().fight_in_the_lab().map(|(_, fight)| fight.name.clone()));
    let back = move || {
        let label = move || format!("Use these sides in {}", origin.get().unwrap_or_default());
        let press = move || {
            if let Some(id) =
                app.edit_undoably("The fight has the lab's changes to its sides.", Campaign::return_from_the_lab)
            {
                app.go(Route::Fight(id));
            }
        };
        Button::labelled(label, press).primary().view()
    };
    let new = button("Prepare as a new fight", move || new_fight(Some(app.now().lab_lineup())));
    block("contents", vec![when(move || origin.read().is_some(), back), new])
}

/// Someone who comes from a fight expects to find it here.
fn offer_a_fight() -> AnyView {
    let offered = memo(|| app().campaign.read().fight_to_offer().map(|(id, fight)| (id.clone(), fight.name.clone())));
    live(move || {
        let Some((id, name)) = offered.get() else { return nothing() };
        let done = format!("The lab has the sides of {name}.");
        let take =
            button("Bring them here", move || app().edit_undoably(&done, |campaign| campaign.take_to_the_lab(&id)));
        row(vec![line("", format!("These are not the sides of {name}.")), take])
    })
}

/// Says which prepared fight the sides are of, if any.
fn origin() -> AnyView {
    let campaign = app().campaign.read();
    match campaign.fight_in_the_lab() {
        Some((_, fight)) if fight.lineup == campaign.lab_lineup() => {
            hint(format!("These are the sides of {}.", fight.name))
        }
        Some((_, fight)) => {
            hint(format!("These are the sides of {}, with changes that it does not have yet.", fight.name))
        }
        None if campaign.lab_has_a_running_fight() => {
            hint("These sides start afresh from their sheets. The fight's own forecast goes on from where it stands.")
        }
        None => nothing(),
    }
}

fn setup() -> AnyView {
    let app = app();
    let sides = app.bind(Campaign::lab_lineup, Campaign::set_lab_lineup);
    let lab = app.bind(|campaign| campaign.lab.clone(), |campaign, lab| campaign.lab = lab);
    let runs = LabSetup::RUN_CHOICES.map(|runs| (runs, grouped(runs)));
    let mut options = lineup::setup(&sides);
    options.extend([
        select_among(
            "Fights in a forecast",
            runs.into(),
            lab.part(LabSetup::planned_runs, |lab, runs| lab.runs = runs),
        ),
        number("Dice seed", (0, i32::MAX), lab.part(|lab| lab.seed as i32, |lab, seed| lab.seed = seed as u32)),
    ]);
    card(
        "lab-setup",
        "Sides",
        vec![
            live(origin),
            lineup::sides(&sides, false),
            block("fields", options),
            hint("The same seed always rolls the same dice. Change it for a fresh set."),
        ],
    )
}
