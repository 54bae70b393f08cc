//! The campaign's system in our words, with its switches.

use super::attack::change_rule;
use super::forms::switch_form;
use super::prelude::*;
use super::shell::build_a_game_link;
use crate::browser::page;
use crate::exchange::spreadsheet::TextTable;
use crate::rules::{Lore, Topic};

const HOW_TO_READ: &str = "Plain paragraphs are the author's rules, in our words. Those marked “Our ruling” are how we read a \
                           text that is silent or unclear. Rule options are your table's choice, and hold for this campaign.";

pub(super) fn rules() -> AnyView {
    let (app, about) = (app(), app().about());
    Effect::new(following(move || {
        if let Some(switch) = app.about().switches.iter().find(|switch| switch.key == app.route.read().part()).cloned()
        {
            // After the shell has focused the heading.
            leptos::task::spawn_local(async move {
                page::sleep(0).await;
                page::focus_soon(&format!("#switch-{}", switch.key));
            });
        }
    }));
    let presets = about.presets.iter().map(|(name, preset)| {
        let (preset, applied) = (preset.clone(), preset.clone());
        let apply = move || {
            app.edit(|campaign| campaign.head.rules = campaign.about().with_preset(&campaign.head.rules, &applied))
        };
        let in_force = move || {
            app.campaign.with(|campaign| {
                let about = campaign.about();
                about.changed_switches(&about.with_preset(&campaign.head.rules, &preset))
                    == about.changed_switches(&campaign.head.rules)
            })
        };
        Button::new(name, apply).pressed(in_force).view()
    });
    let changed = move || match app.about().changed_switches(&app.campaign.read().head.rules) {
        changed if changed.is_empty() => "Your table has changed no rule option.".to_owned(),
        changed => format!("Your table has changed these rule options: {}.", changed.join("; ")),
    };
    let mut source = vec![line("", about.credit.clone())];
    let system = app.now().system.clone();
    source.extend(system.fault().map(fault));
    if system.text().is_none() || system.base().is_some() {
        source.push(line("", HOW_TO_READ));
    }
    if !about.switches.is_empty() {
        source.extend([row(presets.collect()), hint(text(changed))]);
    }
    let mut body = vec![card("", "Source", source)];
    let invitation = if system.text().is_some() { "Change the rulebook" } else { "Write a house rule" };
    let workshop = link(invitation, "button", &Route::Workshop(String::new()));
    body.extend(about.topics().map(topic));
    body.push(super::aids::aids_card());
    screen("manual", format!("{} rules", about.name), vec![workshop, build_a_game_link()], body)
}

fn topic(topic: &Topic) -> AnyView {
    let paragraph = |lore: &Lore| match lore {
        Lore::Rule(words) => line("", words.clone()),
        Lore::Ruling(words) => view! { <p class="ruling"><b>"Our ruling"</b>" "{words.clone()}</p> }.into_any(),
        Lore::Step(name) => {
            let is_replaced = app().now().system.replaces_step(name);
            let notice = is_replaced
                .then(|| line("ruling", format!("Your house rule for “{name}” takes the place of the book here.")));
            let change = link(
                &format!("Change this rule: {name}"),
                "change-step no-print",
                &Route::Workshop(name.to_lowercase()),
            );
            block("contents", notice.into_iter().chain([change]).collect())
        }
        Lore::Line { statement, note, line } => {
            let change = change_rule(&line.to_string());
            view! { <p class="statement">{change}<code>{statement.clone()}</code>" "{note.clone()}</p> }.into_any()
        }
        Lore::Table(rows) => {
            let (head, rows) = (rows.first().cloned().unwrap_or_default(), rows.iter().skip(1).cloned().collect());
            block("rulebook-table", vec![table(&topic.title, TextTable { head, rows, ..TextTable::default() })])
        }
        Lore::Switch(switch) => {
            let id = format!("switch-{}", switch.key);
            let rules =
                app().bind(|campaign| campaign.head.rules.0.clone(), |campaign, rules| campaign.head.rules.0 = rules);
            view! { <div class="switch" id=id tabindex="-1"><b>"Rule option"</b>{switch_form(switch, &rules)}</div> }
                .into_any()
        }
    };
    card("", topic.title.clone(), topic.lore.iter().map(paragraph).collect())
}
