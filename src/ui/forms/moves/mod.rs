//! A sheet's moves. These forms check formulas, so the first screen must not call them.

mod picker;
mod standard;

use std::sync::Arc;

pub(in crate::ui) use picker::move_picker;
pub(super) use standard::{takes, up_to, when_formula};

use super::entries::{EntryForm, List};
use super::field::fields;
use crate::rules::moves::{Listing, RULE_KEY};
use crate::rules::sheet::NAME;
use crate::schema::{Field, Record};
use crate::ui::prelude::*;

/// All of a sheet's moves, and the ways to add one.
pub(in crate::ui) fn moves_form(field: &Field, sheet: &Bind<Record>) -> AnyView {
    let list = List::new(field, sheet);
    let [added, picked, listed] = std::array::from_fn(|_| list.clone());
    let item = field.item();
    let has_rows = !field.rows.is_empty();
    let everyones = text(move || {
        let sheet = listed.sheet.get();
        let unlisted = listed.field.in_play(&sheet).split_off(listed.field.entries(&sheet).len());
        let names: Vec<&str> = unlisted.iter().map(|(_, entry)| entry.name()).collect();
        if names.is_empty() { String::new() } else { format!("Everyone also has: {}.", names.join(", ")) }
    });
    let source = if has_rows { format!("Add from the {item} list") } else { "Add from other sheets".to_owned() };
    let own = if has_rows { format!("Add a {item} of their own") } else { format!("Add {item}") };
    let adder = vec![
        hint(everyones),
        row(vec![button(&own, move || drop(added.add_new()))]),
        fold(source, move || move_picker(&picked)),
    ];
    let form = move_form(&list, has_rows);
    list.view_with(form, block("stack tight", adder))
}

/// All of a move but its name. Its values are behind a summary of them if it `is_folded`.
pub(super) fn move_form(list: &List, is_folded: bool) -> EntryForm {
    let list = list.clone();
    Arc::new(move |entry| {
        let [read, written, described] = std::array::from_fn(|_| list.field.clone());
        let shown = entry
            .part(move |entry| read.with_row(entry), move |entry, edited| *entry = written.without_row(entry, &edited));
        let controls = if is_folded {
            let list = list.clone();
            let edited = shown.clone();
            let summary = move || match described.entry_in_words(&shown.get()) {
                words if words.is_empty() => "Its values".to_owned(),
                words => words,
            };
            fold(text(summary), move || values(&list, &edited))
        } else {
            values(&list, &shown)
        };
        block("stack tight", vec![remarks(&list.field, entry), controls])
    })
}

/// The fields that every move has are folded, as most need none of them.
fn values(list: &List, shown: &Bind<Record>) -> AnyView {
    let parts = list.field.parts().iter();
    let rule = parts.clone().filter(|part| part.is_standard && part.key == RULE_KEY);
    let own: Vec<Field> = rule.chain(parts.filter(|part| !part.is_standard && **part != *NAME)).cloned().collect();
    if !list.field.has_own_parts() {
        return block("stack tight", vec![fields(&own, shown, &list.sheet), standard::form(&list.field, shown)]);
    }
    let [described, field] = [list.field.clone(), list.field.clone()];
    let [told, edited] = [shown.clone(), shown.clone()];
    let summary = move || {
        let facts = described.standard_facts(&told.get()).into_iter().filter(|(part, _)| part.key != RULE_KEY);
        match facts.map(|(_, words)| words).collect::<Vec<_>>() {
            facts if facts.is_empty() => "Targets, uses and when".to_owned(),
            facts => format!("Targets, uses and when: {}", facts.join(" · ")),
        }
    };
    let rare = fold(text(summary), move || standard::form(&field, &edited));
    block("stack tight", vec![fields(&own, shown, &list.sheet), rare])
}

/// Says how a move differs from its row in the move list, with a button to mend that, and any faults in its formulas.
fn remarks(list: &Field, entry: &Bind<Record>) -> AnyView {
    let list = list.clone();
    let entry = entry.clone();
    let judged = list.clone();
    let read = entry.clone();
    let verdict = memo(move || (judged.listing(&read.get()), app().about().flaws_in(&judged, &read.get())));
    live(move || {
        let (listing, flaws) = verdict.get();
        let sentence = listing.sentence(list.item());
        let said = if listing.is_a_slip() { line("fault", sentence) } else { hint(sentence) };
        let list = list.clone();
        let entry = entry.clone();
        let mend = match listing {
            Listing::Follows { except } if !except.is_empty() => button("Reset to the list", move || {
                let done = format!("{} is as in the {} list.", entry.peek().name(), list.item());
                app().undoably(&done, || entry.update(|entry| *entry = list.as_listed(entry)));
            }),
            Listing::Unlisted { likely: Some(name), .. } => {
                button(&format!("Make it {name}"), move || entry.update(|entry| entry.set(&NAME.key, name.as_str())))
            }
            _ => nothing(),
        };
        block("row spread remarks", vec![said, mend, bullets("fault", flaws)])
    })
}
