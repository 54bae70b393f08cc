//! The balance lab.

mod asked;
mod compare;
mod fair;
mod forecast;
mod matchups;
mod moves_made;
mod running;
mod series;
mod sweep;
mod tactics;

use super::fight::new_fight;
use super::figures::grouped;
use super::prelude::*;
use super::{lineup, sharing};
use crate::analysis::Scenario;
use crate::campaign::{Campaign, LabSetup};
use crate::exchange::link::Shared;

#[derive(Clone, Copy)]
struct LabTab {
    /// Its routes. The first is the one that the app writes.
    keys: &'static [&'static str],
    title: &'static str,
    purpose: &'static str,
    view: fn(Memo<Scenario>) -> AnyView,
}

const TABS: [LabTab; 7] = [
    LabTab {
        keys: &["forecast"],
        title: "Forecast",
        purpose: "Who wins this fight, how soon, and who falls.",
        view: forecast::forecast,
    },
    LabTab {
        keys: &["matchups"],
        title: "Matchups",
        purpose: "Each hero against each foe, one on one.",
        view: matchups::matchups,
    },
    LabTab {
        keys: &["sweep"],
        title: "Sweep",
        purpose: "How much a stat matters: the same fight, with that stat lower and higher.",
        view: sweep::sweep,
    },
    LabTab {
        keys: &["rules", "compare"],
        title: "Compare rules",
        purpose: "The same fight under other rules. Nothing here changes yours.",
        view: compare::compare,
    },
    LabTab {
        keys: &["fair"],
        title: "Make it fair",
        purpose: "Finds the change to the foes that gives the heroes the chance you choose.",
        view: fair::fair,
    },
    LabTab {
        keys: &["tactics"],
        title: "Tactics",
        purpose: "Each side's best play, what it is worth, and which options are never worth taking.",
        view: tactics::tactics,
    },
    LabTab {
        keys: &["series"],
        title: "Fights in a row",
        purpose: "Whether the party gets through your prepared fights, with wounds carried.",
        view: series::series,
    },
];

/// The one tab that asks about the prepared fights, and not about the lab's own sides.
const SERIES: usize = 6;
/// In a link's settings: the tab that it was made on.
const LINKED_TAB: &str = "tab";

pub(super) fn lab() -> AnyView {
    let app = app();
    let scenario = memo(move || app.campaign.read().scenario());
    let open = memo(move || {
        let find = |key: &str| TABS.iter().position(|tab| tab.keys.contains(&key));
        find(app.route.read().part()).or_else(|| find(&asked::word(LINKED_TAB).get())).unwrap_or(0)
    });
    let tab = |(index, tab): (usize, &LabTab)| {
        let current = move || (open.get() == index).then_some("page");
        view! { <a href=Route::Lab(tab.keys[0].to_owned()).hash() aria-current=current>{tab.title}</a> }
    };
    let tabs =
        view! { <nav class="subtabs" aria-label="Questions">{TABS.iter().enumerate().map(tab).collect_view()}</nav> };
    let has_sides = move || open.get() != SERIES;
    let refusal = memo(move || scenario.read().check().err().filter(|_| has_sides()).map(|fault| fault.to_string()));
    let study = live(move || match (refusal.get(), TABS[open.get()]) {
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
    let body = vec![block("stack study", vec![tabs.into_any(), study]), when(has_sides, setup)];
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

fn setup() -> AnyView {
    let app = app();
    let sides = app.bind(|campaign| campaign.lab_lineup(), |campaign, lineup| campaign.lab.lineup = Some(lineup));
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
            lineup::sides(&sides, false),
            block("fields", options),
            hint("The same seed always rolls the same dice. Change it for a fresh set."),
        ],
    )
}
