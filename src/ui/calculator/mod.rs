//! The landing screen: one attack, before and after the roll.

pub(super) mod best_attack;
mod fighter;
mod roll;
pub(super) mod saving;
mod trial;

use std::sync::Arc;

use super::attack::{brief_odds, free_roller, odds_detail, odds_headline};
use super::figures::{decimal, method, percent};
use super::forms::switch_form;
use super::later::later_part;
use super::prelude::*;
use super::questions::Answer;
use super::rounds::rounds_figure;
use crate::analysis::Query;
use crate::campaign::calculation::TrialSubject;
use crate::campaign::{Campaign, Slot};
use crate::dice::Role;
use crate::rules::Matchup;
use crate::schema::so_many;

pub(super) fn calculator() -> AnyView {
    block("quiet-head", vec![screen("", "Calculator", Vec::new(), vec![calculator_alone()])])
}

/// With no heading, for a screen that has its own.
pub(super) fn calculator_alone() -> AnyView {
    let app = app();
    let matchup = memo(move || app.campaign.read().matchup());
    let odds = Answer::to(move || Some(Query::odds(matchup.get().into())));
    let needed = Answer::to(move || Some(Query::needed(matchup.get())));
    let swap = Button::icon(Icon::SWAP, "Swap", move || app.edit(Campaign::swap_slots)).view();
    let versus = block("versus", vec![fighter::picker(Role::Attacker), swap, fighter::picker(Role::Defender)]);
    let detail = vec![
        odds_detail(odds, needed),
        duel(matchup),
        block("", vec![rule_options(), fold("Other dice", free_roller)]),
    ];
    let ranked = fold("Best attack", || later_part(|later| (later.best_attack)()));
    let best = view! { <section class="card best-attack" aria-label="Best attack">{ranked}</section> }.into_any();
    // Where the odds scroll away from the fighters' boxes, this follows. A screen reader has the odds themselves.
    let reminder =
        || view! { <p class="odds-strip" aria-hidden="true">{text(move || brief_odds(odds))}</p> }.into_any();
    let body = vec![
        versus,
        block(
            "centre",
            vec![
                card("answer", "The attack", vec![odds_headline(odds, needed), roll::roll()]),
                best,
                card("odds", "The odds", detail),
            ],
        ),
        fighter::fighter(Role::Attacker, reminder()),
        fighter::fighter(Role::Defender, reminder()),
    ];
    block("calculator", body)
}

/// The title says when some are being tried, as they change the odds even while they are folded away.
fn rule_options() -> AnyView {
    let app = app();
    if app.about().switches.is_empty() {
        return nothing();
    }
    let title = text(move || match app.campaign.read().count_tried(TrialSubject::Rules) {
        0 => "Rule options".to_owned(),
        count => format!("Rule options: {count} changed here"),
    });
    fold(title, move || {
        let rules = app.bind(
            |campaign| campaign.tried_rules().0,
            |campaign, rules| campaign.try_values(TrialSubject::Rules, &rules),
        );
        let mut parts: Vec<_> = app.about().switches.iter().map(|switch| switch_form(switch, &rules)).collect();
        parts.push(trial::trial_bar(TrialSubject::Rules));
        block("stack", parts)
    })
}

/// Puts fighters in the calculator, and says what became of any work that they displace.
pub(super) fn bring_in(slots: Vec<(Role, Slot)>) {
    let app = app();
    let mut campaign = Campaign::clone(&app.now());
    let news = slots.into_iter().filter_map(|(role, slot)| campaign.fill_slot(role, slot, &mut app.dice()).transpose());
    match news.collect::<Result<Vec<_>, _>>() {
        Ok(news) if news.is_empty() => app.edit(|present| *present = campaign),
        Ok(news) => app.edit_undoably(&news.join(" "), |present| *present = campaign),
        Err(refusal) => app.complain(&refusal),
    }
}

fn duel(matchup: Memo<Matchup>) -> AnyView {
    let answer = Answer::to(move || Some(Query::duel(matchup.get().into())));
    let words = move || {
        let Some(duel) = answer.get().filter(|_| !answer.study.is_running()) else {
            return answer.study.fault.get().unwrap_or_else(|| "Working out the duel…".to_owned());
        };
        let matchup = matchup.get_untracked();
        let names = matchup.names();
        let chance = |chance| percent(chance, duel.runs);
        let Some(rounds) = duel.mean_rounds() else {
            return format!("A duel is a stalemate: nobody wins in 200 rounds ({}).", method(duel.runs));
        };
        let unfinished = if duel.unfinished >= 0.0005 {
            format!(", and {} are unfinished", chance(duel.unfinished))
        } else {
            String::new()
        };
        format!(
            "If these two fight it out from here, {} strikes first and wins {}; {} wins {}{unfinished}. It lasts {} on average ({}).",
            names.attacker,
            chance(duel.first),
            names.defender,
            chance(duel.second),
            so_many(&decimal(rounds), "rounds"),
            method(duel.runs)
        )
    };
    let lengths = move || answer.get().map(|duel| (duel.lengths, duel.runs)).unwrap_or_default();
    block(
        "stack",
        vec![
            line("duel", text(words)),
            fold("How long the duel lasts", move || rounds_figure("Length of the duel", Arc::new(lengths))),
        ],
    )
}
