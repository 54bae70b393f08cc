//! Choosing two sides from the sheets, for a fight or for the lab.

use std::sync::Arc;

use strum::VariantArray;

use super::prelude::*;
use crate::fight::{Lineup, Pick, Side, Start, Targeting};
use crate::rules::{Combatant, sheet};
use crate::schema::{Sheet, SheetId, limits};

/// With more sheets than this to offer, a search box narrows them.
const OFFERED: usize = 10;

/// `hiding` offers to start fighters hidden from the players.
pub(super) fn sides(lineup: &Bind<Lineup>, hiding: bool) -> AnyView {
    let lineup = lineup.clone().cached();
    block("sides", Side::BOTH.map(|which| side(which, &lineup, hiding)).into())
}

/// The rest of a fight's set-up: who starts, how each side aims, and whether everyone is rested.
pub(super) fn setup(lineup: &Bind<Lineup>) -> Vec<AnyView> {
    let starts = Start::offered(&app().about()).map(|start| (start, start.label().to_owned()));
    let aim = |side| {
        targeting(
            side,
            lineup.part(move |lineup| lineup.targeting[side], move |lineup, rule| lineup.targeting[side] = rule),
        )
    };
    let start = lineup.part(|lineup| lineup.start, |lineup, start| lineup.start = start);
    // Each round's own initiative leaves nothing to choose.
    let is_settled = app().about().game.sorts_each_round;
    vec![
        if is_settled { nothing() } else { select_among("Who starts", starts.collect(), start) },
        aim(Side::Heroes),
        aim(Side::Foes),
        toggle("Start everyone rested", lineup.part(|lineup| lineup.rested, |lineup, rested| lineup.rested = rested)),
    ]
}

pub(super) fn targeting(side: Side, rule: Bind<Targeting>) -> AnyView {
    let rules = Targeting::VARIANTS.iter().map(|rule| (*rule, rule.label().to_owned()));
    select_among(&format!("{} aim at", side.title()), rules.collect(), rule)
}

fn name_of(id: &SheetId) -> String {
    app().campaign.read().sheets.get(id).map(|sheet| sheet::name(sheet).to_owned()).unwrap_or_default()
}

/// "12/20 HP", with whatever else would surprise a GM who starts a fight with this sheet.
fn condition(sheet: &Sheet) -> String {
    let campaign = app().campaign.read();
    let about = app().about();
    let mut words = vec![about.hp_text(sheet)];
    if campaign.system.is_down(&campaign.head.rules, sheet) {
        words.push("down, makes no moves".to_owned());
    } else if about.state.iter().any(|field| !field.is_default(sheet)) {
        words.extend(campaign.system.badges(&campaign.head.rules, &Combatant::new(sheet.clone())));
    }
    words.join(" · ")
}

fn side(side: Side, lineup: &Bind<Lineup>, hiding: bool) -> AnyView {
    let app = app();
    let query = RwSignal::new(String::new());
    let listed = lineup.clone();
    let edited = lineup.clone();
    let added = lineup.clone();
    let picked = memo(move || {
        let squads = app.campaign.read().squads(&listed.get()).into_iter();
        squads.filter(|squad| squad.pick.side == side).map(|squad| squad.pick.source).collect::<Vec<_>>()
    });
    // A search also finds the other side's sheets, for a mirror match or a traitor.
    let offered = memo(move || {
        let campaign = app.campaign.read();
        let query = Search::new(&query.read());
        let picked = picked.read();
        let fits = |sheet: &Sheet| {
            if query.is_empty() { Side::of(sheet) == side } else { query.finds(sheet::name(sheet)) }
        };
        campaign
            .sheets
            .iter()
            .filter(|(id, sheet)| fits(sheet) && !picked.contains(id))
            .map(|(id, _)| id.clone())
            .take(OFFERED)
            .collect::<Vec<_>>()
    });
    let offer = move |source: SheetId| {
        let name = name_of(&source);
        let lineup = added.clone();
        let add = Arc::new(move || {
            lineup.update(|lineup| lineup.set(Pick { source: source.clone(), side, count: 1, hidden: false }))
        });
        Button::around(vec![Icon::PLUS.view(), name.clone().into_any()], add)
            .named(&format!("Add {name}"))
            .class("button chip")
            .view()
    };
    let search = move || text_input(&format!("Find a sheet for the {}", side.name()), limits::NAME, query.into());
    let body = vec![
        subheading(side.title()),
        each(move || picked.get(), move |source| squad(source, side, &edited, hiding)),
        when(
            move || picked.read().is_empty(),
            || hint("Nobody yet. Add someone here, or make them on the Sheets screen."),
        ),
        row(vec![each(move || offered.get(), offer)]),
        fold("Find another sheet", search),
    ];
    block("stack tight", body)
}

fn squad(source: SheetId, side: Side, lineup: &Bind<Lineup>, hiding: bool) -> AnyView {
    let app = app();
    let name = name_of(&source);
    let id = source.clone();
    let most = limits::FIGHTERS as i32;
    let pick = lineup.part(move |lineup| lineup.pick(&source, side).cloned().unwrap_or_default(), Lineup::set);
    let count = pick.part(|pick| i32::from(pick.count), move |pick, count| pick.count = count.clamp(0, most) as u8);
    let step = |icon, verb: &str, by: i32| {
        let count = count.clone();
        Button::icon(icon, &format!("{verb} {name}"), move || count.update(|count| *count += by)).never_held().view()
    };
    let hp = text(move || app.campaign.read().sheets.get(&id).map(condition).unwrap_or_default());
    let mut parts = vec![view! { <p><b>{name.clone()}</b>" "<small>{hp}</small></p> }.into_any()];
    if hiding && side == Side::Foes {
        let shown = pick.clone();
        let pick = pick.clone();
        let hide = Button::icon(Icon::EYE, &format!("Hide {name} from the players"), move || {
            pick.update(|pick| pick.hidden ^= true)
        });
        parts.push(hide.pressed(move || shown.get().hidden).view());
    }
    parts.extend([
        step(Icon::MINUS, "One fewer", -1),
        NumberInput::required(&format!("How many {name}"), (1, most), &count).without_steps().view(),
        step(Icon::PLUS, "One more", 1),
    ]);
    block("squad", parts)
}
