//! What a row of the move list comes to: in a few letters beside it, and in full on a tap.

use super::desk::Desk;
use super::figures::{Figures, roughly};
use crate::analysis::MoveOdds;
use crate::browser::page;
use crate::schema::so_many;
use crate::ui::figures::{decimal, method, percent};
use crate::ui::prelude::*;

/// "95% · 11.4", and then "2.9/MP". `None` is a move that is still to be worked out.
pub(super) fn move_brief(odds: Option<&MoveOdds>) -> [String; 2] {
    let Some(odds) = odds else { return ["…".to_owned(), String::new()] };
    if odds.refusal.is_some() {
        return ["can't".to_owned(), String::new()];
    }
    let sign = if odds.healing > odds.damage { "+" } else { "" };
    let detail = match (odds.per_point(), odds.conditions.first()) {
        (Some((pool, effect)), _) => format!("{}/{pool}", decimal(effect)),
        (None, Some((condition, _))) => condition.clone(),
        (None, None) => String::new(),
    };
    [roughly(odds.runs, format!("{} · {sign}{}", percent(odds.hit, odds.runs), decimal(odds.effect()))), detail]
}

pub(super) fn open_move(desk: Desk, figures: Figures, name: String) {
    let Some(margin) = figures.margin.get_untracked() else { return };
    let Some(odds) = margin.moves.get(&name).cloned() else { return };
    app().open_dialog(&name, move || {
        let names = margin.matchup.names();
        let mut parts = match &odds.refusal {
            Some(refusal) => vec![
                line("", refusal.clone()),
                hint("Pick another attacker, or try other values under “Try an attack”."),
            ],
            None => {
                let wounded = if odds.healing > 0.0 { " Its target is as hurt as can be." } else { "" };
                let basis = format!(
                    "Made by {} on one target, with {} as the other fighter ({}).{wounded}",
                    names.attacker,
                    names.defender,
                    method(odds.runs)
                );
                vec![bullets("facts", facts(&odds)), hint(basis)]
            }
        };
        let name = odds.name.clone();
        let try_it = move || {
            desk.fighters.update(|fighters| fighters.lend(name.clone()));
            app().close_dialog();
            page::focus_soon(".beside-the-text select");
        };
        parts.push(row(vec![button("Try this move", try_it)]));
        block("stack", parts)
    });
}

fn facts(odds: &MoveOdds) -> Vec<String> {
    let mut facts = vec![format!("It hits {} of the time.", percent(odds.hit, odds.runs))];
    if odds.damage > 0.0 || odds.healing == 0.0 {
        facts.push(format!("It does {} damage on average, with a miss as 0.", decimal(odds.damage)));
    }
    if odds.healing > 0.0 {
        facts.push(format!("It heals {} on average.", decimal(odds.healing)));
    }
    for (condition, chance) in &odds.conditions {
        facts.push(format!("It gives {condition} {} of the time.", percent(*chance, odds.runs)));
    }
    facts.extend(odds.costs.iter().map(|(pool, cost)| format!("It costs {}.", so_many(&decimal(*cost), pool))));
    facts.extend(
        odds.per_point().map(|(pool, effect)| format!("That is {} for each point of {pool}.", decimal(effect))),
    );
    facts
}
