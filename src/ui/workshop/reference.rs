//! The language in brief, with examples that a tap adds to the draft.

use std::sync::Arc;

use super::desk::Desk;
use super::figures::Figures;
use super::grid::open_grid;
use crate::rulebook::CellAt;
use crate::ui::prelude::*;
use crate::workshop::starters::Example;
use crate::workshop::starters::reference::{ReferenceTopic, TOPICS};

pub(super) fn reference(desk: Desk, figures: Figures) -> AnyView {
    let folded = |topic: &'static ReferenceTopic| fold(topic.title, move || explained(topic, desk, figures));
    block("reference", TOPICS.iter().map(folded).collect())
}

pub(super) fn open_adding(desk: Desk, figures: Figures) {
    app().open_dialog("Add a section", move || {
        let mut parts = vec![hint("Tap one to add it to the draft. Then change its names and numbers.")];
        for topic in &TOPICS {
            let offers = offers(topic.sections, desk, figures);
            parts.extend(offers.first().map(|_| subheading(topic.title)));
            parts.extend(offers);
        }
        block("stack tight reference", parts)
    });
}

fn explained(topic: &ReferenceTopic, desk: Desk, figures: Figures) -> AnyView {
    let mut parts = vec![line("", topic.introduction)];
    if !topic.sample.is_empty() {
        parts.push(line("rulebook-text", topic.sample));
    }
    if !topic.terms.is_empty() {
        let term = |&(written, meaning): &(&'static str, &'static str)| {
            view! { <div><dt><code>{written}</code></dt><dd>{meaning}</dd></div> }
        };
        parts.push(view! { <dl>{topic.terms.iter().map(term).collect_view()}</dl> }.into_any());
    }
    let offers = offers(&[topic.sections, topic.examples].concat(), desk, figures);
    parts.extend(offers.first().map(|_| hint("Tap an example to add its lines to your rulebook.")));
    parts.extend(offers);
    block("stack tight", parts)
}

fn offers(examples: &[Example], desk: Desk, figures: Figures) -> Vec<AnyView> {
    let offered = |&example: &Example| {
        let contents =
            vec![Icon::PLUS.view(), view! { <b>{example.purpose}</b><code>{example.text}</code> }.into_any()];
        let add = move || {
            let added = desk.add(example);
            // What is left to do with a new table is to fill it in.
            if let Some((table, _)) = desk.text().cell_at(added.start) {
                open_grid(desk, figures, table, CellAt::default());
            }
        };
        Button::around(contents, Arc::new(add)).class("button example").never_held().view()
    };
    examples.iter().filter(|example| desk.base().is_none() || example.suits_a_house_rule()).map(offered).collect()
}
