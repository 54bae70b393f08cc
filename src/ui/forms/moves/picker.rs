//! The moves that a tap adds to a sheet: the move list's, and those that other sheets have.

use std::sync::Arc;

use crate::schema::{Record, limits};
use crate::ui::forms::List;
use crate::ui::prelude::*;

/// More than this are searched.
const FEW: usize = 8;
const MOST_SHOWN: usize = 60;

pub(in crate::ui) fn move_picker(list: &List) -> AnyView {
    let query = RwSignal::new(String::new());
    let source = list.clone();
    let list = list.clone();
    let offered = memo(move || {
        let campaign = app().campaign.read();
        let offered = source.field.on_offer(&source.sheet.get(), &mut campaign.sheets.values().map(|sheet| &sheet.0));
        offered.into_iter().map(|(entry, owner)| (entry, owner.map(String::from))).collect::<Vec<_>>()
    });
    let search = if offered.read_untracked().len() > FEW {
        text_input(&format!("Find a {}", list.field.item()), limits::NAME, query.into())
    } else {
        nothing()
    };
    let options = live(move || {
        let query = Search::new(&query.read());
        let offered = offered.read();
        let found: Vec<_> = offered.iter().filter(|(entry, _)| query.finds(entry.name())).collect();
        let remark = match found.len() {
            0 if query.is_empty() => "There are no others to pick from.".to_owned(),
            0 => "None has that name.".to_owned(),
            1..=MOST_SHOWN => String::new(),
            count => format!("These are the first {MOST_SHOWN} of {count}."),
        };
        let options = found.iter().take(MOST_SHOWN).map(|(entry, owner)| option(&list, entry, owner.as_deref()));
        block("stack tight", vec![block("options offered", options.collect()), hint(remark)])
    });
    block("stack tight", vec![search, options])
}

fn option(list: &List, entry: &Record, owner: Option<&str>) -> AnyView {
    let mut words = vec![list.field.entry_in_words(&list.field.with_row(entry))];
    words.extend(owner.map(|owner| format!("from {owner}")));
    words.retain(|words| !words.is_empty());
    let contents = view! { <b>{entry.name().to_owned()}</b>" "<small>{words.join(" · ")}</small> }.into_any();
    let list = list.clone();
    let entry = entry.clone();
    let add = move || {
        app().undoably(&format!("{} was added.", entry.name()), || drop(list.add(entry.clone())));
    };
    Button::around(vec![contents], Arc::new(add)).class("button option").never_held().view()
}
