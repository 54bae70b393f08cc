use std::cmp::Reverse;

use crate::browser::page;
use crate::campaign::Campaign;
use crate::fight::{Fight, Lineup, Phase, Side};
use crate::rules::sheet;
use crate::schema::{FightId, sort_by_key};
use crate::ui::assumptions::chance_with_caveat;
use crate::ui::figures::{counted, method};
use crate::ui::prelude::*;
use crate::ui::simulating::{Trials, run_trials};

const RUNS: u32 = 2_500;

pub(in crate::ui) fn fights() -> AnyView {
    let is_empty = || app().campaign.read().fights.is_empty();
    let invitation =
        || line("empty", "No fights yet. Tap “New fight”: the party is picked for you, so all it needs is foes.");
    let open = link("Open a link or a fight file", "button", &Route::Open(String::new()));
    let groups = vec![
        when(is_empty, invitation),
        played(Phase::Running, "Running"),
        prepared(),
        played(Phase::Finished, "Finished"),
        row(vec![open]),
    ];
    screen(
        "narrow",
        "Fights",
        vec![Button::new("New fight", || new_fight(None)).primary().view()],
        vec![block("stack", groups)],
    )
}

/// Newest first.
fn played(phase: Phase, title: &'static str) -> AnyView {
    live(move || {
        let campaign = app().campaign.get();
        let mut fights: Vec<_> = campaign.fights.iter().filter(|(_, fight)| fight.scene.phase == phase).collect();
        sort_by_key(&mut fights, |(_, fight)| Reverse(fight.created));
        let rows: Vec<_> =
            fights.iter().map(|(id, fight)| entry(id, fight, fight.stage().into_any(), nothing())).collect();
        if rows.is_empty() { nothing() } else { card("", title, rows) }
    })
}

fn prepared() -> AnyView {
    let order =
        memo(|| app().campaign.read().playing_order().into_iter().map(|(id, _)| id.to_string()).collect::<Vec<_>>());
    let waiting = move |key: String| {
        let id = FightId::from(key.clone());
        let Some(fight) = app().now().fights.get(&id).cloned() else { return nothing() };
        let moved = id.clone();
        let listed = id.clone();
        let sooner = Button::icon(Icon::UP, &format!("Play {} sooner", fight.name), move || {
            app().edit(|campaign| campaign.play_sooner(&moved));
        });
        let sooner = sooner.enabled(move || order.read().first() != Some(&key)).view();
        let about = view! { <span>{text(move || foes(&app().campaign.read(), &listed))}</span>" "<span>{odds(id.clone())}</span> };
        entry(&id, &fight, about.into_any(), sooner)
    };
    let how = || {
        let alone =
            format!("The odds are for each fight alone, from the heroes' HP as it is now ({}).", method(Some(RUNS)));
        let in_a_row = link("Forecast them in a row", "button", &Route::Lab("series".to_owned()));
        block("stack tight", vec![hint(alone), row(vec![in_a_row])])
    };
    when(
        move || !order.read().is_empty(),
        move || card("playing-order", "Prepared, in playing order", vec![each(move || order.get(), waiting), how()]),
    )
}

/// "Ogre, Hexer ×2".
fn foes(campaign: &Campaign, id: &FightId) -> String {
    let squads = campaign.fights.get(id).map(|fight| campaign.squads(&fight.lineup)).unwrap_or_default();
    let named = squads.iter().filter(|squad| squad.pick.side == Side::Foes).map(|squad| match squad.pick.count {
        1 => sheet::name(&squad.sheet).to_owned(),
        count => format!("{} ×{count}", sheet::name(&squad.sheet)),
    });
    named.collect::<Vec<_>>().join(", ")
}

fn odds(id: FightId) -> AnyView {
    let scenario = memo(move || {
        let campaign = app().campaign.read();
        campaign.scenario_of(&campaign.fights.get(&id).map(|fight| fight.lineup.clone()).unwrap_or_default())
    });
    let (study, tallies) = run_trials(move || {
        let scenario = scenario.read();
        let battles = scenario.check().is_ok().then(|| scenario.battle()).into_iter().collect();
        Trials { battles, seed: app().now().lab.seed, runs: RUNS }
    });
    text(move || match (scenario.read().check(), tallies.read().first()) {
        (Err(fault), _) => fault.to_string(),
        (_, Some(tally)) if tally.stalemate => "A stalemate".to_owned(),
        (_, Some(tally)) if study.time_left().is_some() => {
            format!("Heroes win {} of {} so far", chance_with_caveat(tally), counted(tally.runs as usize, "fight"))
        }
        (_, Some(tally)) => format!("Heroes win {}", chance_with_caveat(tally)),
        (_, None) => study.fault.get().unwrap_or_else(|| "Forecasting…".to_owned()),
    })
}

fn entry(id: &FightId, fight: &Fight, about: AnyView, control: AnyView) -> AnyView {
    let route = Route::Fight(id.to_owned());
    let id = id.to_owned();
    let done = format!("{} was deleted.", fight.name);
    let delete = move || {
        app().edit_undoably(&done, |campaign| {
            campaign.fights.remove(&id);
        })
    };
    let open = view! { <a class="listed" href=route.hash()><b>{fight.name.clone()}</b>" "<small>{about}</small></a> };
    let delete = Button::new("Delete", delete).named(&format!("Delete {}", fight.name)).danger().view();
    block("row unwrapped", vec![open.into_any(), control, delete])
}

/// Prepares a fight, with the last party unless a lineup is given, and goes to it.
pub(in crate::ui) fn new_fight(lineup: Option<Lineup>) {
    let id = app().edit(|campaign| campaign.prepare_fight(lineup, page::now(), &mut app().dice()));
    app().go(Route::Fight(id));
}
