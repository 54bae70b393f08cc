//! What one line comes to: in a few letters beside it, and in full on a tap.

use std::sync::Arc;

use super::desk::Desk;
use super::figures::{Figures, Margin, roughly};
use super::grid::open_grid;
use super::move_figures::{move_brief, open_move};
use crate::analysis::LineOdds;
use crate::browser::page;
use crate::dice::Unit;
use crate::rulebook::{CellAt, Section};
use crate::schema::limits;
use crate::ui::figures::{decimal, method, percent};
use crate::ui::prelude::*;
use crate::workshop::{Renaming, Text};

fn odds_of(margin: &Margin, place: usize) -> Option<&LineOdds> {
    margin.lines.iter().find(|odds| odds.line == place + 1)
}

fn amount(value: f64, unit: Unit) -> String {
    match unit {
        Unit::Test => if value == 0.0 { "no" } else { "yes" }.to_owned(),
        Unit::Percent => format!("{}%", decimal(value * 100.0)),
        // A factor such as 0.75 must not read as 0.8.
        Unit::Number if value.abs() < 10.0 => ((value * 100.0).round() / 100.0 + 0.0).to_string().replace('-', "−"),
        Unit::Number | Unit::Word => decimal(value),
    }
}

fn range(least: f64, most: f64, unit: Unit) -> String {
    let between = if least < 0.0 { " to " } else { "–" };
    if least == most { amount(least, unit) } else { [amount(least, unit), amount(most, unit)].join(between) }
}

fn average(odds: &LineOdds) -> String {
    if odds.unit == Unit::Number { decimal(odds.mean) } else { amount(odds.mean, odds.unit) }
}

/// The figure beside a line of the text as it is now, and a lesser one to go with it.
pub(super) fn beside(figures: Figures, text: &Text, line: usize) -> Option<[String; 2]> {
    if text.rows.get(line)?.is_heading {
        return text.table_at(line).map(|_| ["Grid ›".to_owned(), String::new()]);
    }
    let margin = figures.margin.get()?;
    if text.heads_the_moves(line) {
        return Some(["hit · avg".to_owned(), "per cost".to_owned()]);
    }
    match text.move_on(line) {
        Some(name) => Some(move_brief(margin.moves.get(&name).map(Arc::as_ref))),
        None => brief(&margin, margin.text.counterpart(text, line)?),
    }
}

fn brief(margin: &Margin, place: usize) -> Option<[String; 2]> {
    let Some(odds) = odds_of(margin, place) else {
        let row = &margin.text.rows[place];
        let takes = || {
            Some(
                margin
                    .text
                    .damage_takes(row, &margin.matchup)?
                    .iter()
                    .map(i32::to_string)
                    .collect::<Vec<_>>()
                    .join(" + "),
            )
        };
        return Some([row.values_in(&margin.matchup).map(|values| values.join(" vs ")).or_else(takes)?, String::new()]);
    };
    let [figure, detail] = match odds.bars[..] {
        [] => return Some(["–".to_owned(), String::new()]),
        [_] if let [(word, _)] = &odds.words[..] => [word.clone(), String::new()],
        _ if let Some((word, chance)) = odds.words.first() => [word.clone(), percent(*chance, odds.runs)],
        [[only, ..]] => [amount(only, odds.unit), String::new()],
        _ if odds.unit == Unit::Test => [percent(odds.mean, odds.runs), String::new()],
        [[least, ..], .., [_, most, _]] => [range(least, most, odds.unit), format!("avg {}", average(odds))],
    };
    Some([roughly(odds.runs, figure), detail])
}

pub(super) fn open_line(desk: Desk, figures: Figures, place: usize) {
    let text = desk.text();
    if let Some(name) = text.move_on(place) {
        return open_move(desk, figures, name);
    }
    if let Some(table) = text.table_at(place) {
        return open_grid(desk, figures, table, CellAt::default());
    }
    let Some(margin) = figures.margin.get_untracked() else { return };
    let Some(own) = margin.text.counterpart(&text, place) else { return };
    let renaming = desk.renaming(place);
    app().open_dialog(&format!("Line {}", place + 1), move || {
        let text = &margin.text;
        let row = &margin.text.rows[own];
        let mut parts = vec![line("rulebook-text", text.of(&row.code).to_owned())];
        parts.extend(odds_of(&margin, own).map_or_else(|| holdings(&margin, own), |odds| spread(&margin, odds)));
        parts.extend(renaming.clone().map(|renaming| rename_button(&renaming)));
        block("stack", parts)
    });
}

fn rename_button(renaming: &Renaming) -> AnyView {
    let chosen = renaming.clone();
    row(vec![button(&format!("Rename {}", renaming.name), move || open_renaming(chosen.clone()))])
}

fn holdings(margin: &Margin, place: usize) -> Vec<AnyView> {
    let row = &margin.text.rows[place];
    let names = margin.matchup.names();
    if let Some(amounts) = margin.text.damage_takes(row, &margin.matchup) {
        let amounts: Vec<String> = amounts.iter().map(i32::to_string).collect();
        return vec![line(
            "verdict",
            format!("Damage to {} comes off {}.", names.defender, amounts.join(", and then off ")),
        )];
    }
    let words = match (row.section, &row.values_in(&margin.matchup).unwrap_or_default()[..]) {
        (_, [ours, theirs]) => format!("{} has {ours}, and {} has {theirs}.", names.attacker, names.defender),
        (Some(Section::Weapon), [value]) => format!("What {} attacks with has {value}.", names.attacker),
        (Some(Section::Action), [value]) => format!("{} picks {value}.", names.attacker),
        (_, values) => format!("This campaign has {}.", values.concat()),
    };
    let place = if row.section == Some(Section::Switches) { "the Rules screen" } else { "each sheet" };
    vec![line("verdict", words), hint(format!("The rulebook gives only the default. It can be changed on {place}."))]
}

fn spread(margin: &Margin, odds: &LineOdds) -> Vec<AnyView> {
    let names = margin.matchup.names();
    let chance = |chance| percent(chance, odds.runs);
    let verdict = match odds.bars[..] {
        [] => {
            return vec![
                line("verdict", "This line is never reached."),
                hint("The attack always misses, or is not allowed."),
            ];
        }
        _ if let [(word, _)] = &odds.words[..]
            && odds.runs.is_none() =>
        {
            format!("Always {word}.")
        }
        _ if let Some((word, likeliest)) = odds.words.first() => format!("{word} {} of the time.", chance(*likeliest)),
        [[only, ..]] if odds.runs.is_none() => format!("Always {}.", amount(only, odds.unit)),
        _ if odds.unit == Unit::Test => format!("Yes {} of the time.", chance(odds.mean)),
        _ => format!(
            "{}, and {} on average.",
            range(odds.bars[0][0], odds.bars[odds.bars.len() - 1][1], odds.unit),
            average(odds)
        ),
    };
    let bar =
        |label: String, value: f64| Bar { readout: format!("{label}: {}", chance(value)), label, value, marked: false };
    let bars: Vec<Bar> = match odds.unit {
        Unit::Word => odds.words.iter().map(|(word, value)| bar(word.clone(), *value)).collect(),
        _ => odds.bars.iter().map(|&[least, most, value]| bar(range(least, most, odds.unit), value)).collect(),
    };
    let whose = match margin.text.rows[odds.line - 1].section {
        Some(Section::Defeat) => format!("For {}, after one move of {}'s", names.defender, names.attacker),
        Some(section) if section.is_about_one_fighter() => format!("For {}", names.attacker),
        _ if margin.matchup.rule_field().is_some() => {
            format!("When {} uses {} on {}", names.attacker, odds.made, names.defender)
        }
        _ => format!("When {} attacks {}", names.attacker, names.defender),
    };
    let reached = if odds.reached < 1.0 {
        format!(", in the {} of attacks that reach this line", chance(odds.reached))
    } else {
        String::new()
    };
    let chart = if bars.len() > 1 {
        bar_chart("The chance of each result. Touch a bar to read it.", &bars, &chance)
    } else {
        nothing()
    };
    vec![line("verdict", verdict), chart, hint(format!("{whose}{reached} ({}).", method(odds.runs)))]
}

pub(super) fn open_renaming(renaming: Renaming) {
    app().open_dialog(&format!("Rename {}", renaming.name), move || {
        let typed = RwSignal::new(renaming.name.clone());
        let renaming = Arc::new(renaming.clone());
        page::select_soon("dialog input");
        let rename = Button::new("Rename", move || finish_renaming(&renaming, typed.get_untracked().trim()));
        let parts = vec![
            text_input("New name", limits::NAME, typed.into()),
            hint("Every formula, table, move, item and condition follows it, and the sheets keep their values."),
            row(vec![rename.primary().submits().view()]),
        ];
        form("stack", parts)
    });
}

pub(super) fn finish_renaming(renaming: &Renaming, new: &str) {
    match renaming.renamed(&Text::new(&app().now().draft()), new) {
        Ok(renamed) => {
            app().close_dialog();
            let done = format!("{} is now {new}.", renaming.name);
            app().edit_undoably(&done, |campaign| campaign.rename_in_draft(renamed));
        }
        Err(refusal) => app().complain(&refusal),
    }
}
