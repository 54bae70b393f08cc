//! Opening a link from inside the app. On an iPhone, a tapped link goes to Safari and never to the Home Screen app.

use std::sync::Arc;

use leptos::task::spawn_local;

use crate::browser::files;
use crate::exchange::envelope::links_in;
use crate::exchange::link::SentRulebook;
use crate::exchange::rulebook_post::{holds_a_rulebook, rulebook_in, text_of_file};
use crate::schema::limits;
use crate::ui::prelude::*;
use crate::ui::shell::PURPOSE;

pub(super) fn paste_screen() -> AnyView {
    let pasted = RwSignal::new(String::new());
    let filed = RwSignal::new(None);
    let message = Bind::new(
        move || pasted.get(),
        move |text| {
            pasted.set(text);
            filed.set(None);
        },
    );
    let picked = move |bytes: Result<Vec<u8>, String>| {
        spawn_local(async move {
            let found = links_in_file(bytes).await;
            match found.as_deref() {
                Ok([only]) => app().go(Route::Open(only.clone())),
                _ => drop(filed.try_set(Some(found))),
            }
        });
    };
    let found = live(move || match filed.get() {
        Some(found) => choices(found),
        None if pasted.read().trim().is_empty() => nothing(),
        None => choices(links_for(&pasted.read())),
    });
    let body = vec![
        text_area("Paste a link, or a whole message with one in it", limits::FILE_BYTES, message),
        found,
        row(vec![file_input("Or choose a file", ".txt,text/plain", Arc::new(picked))]),
        hint(
            "It can be a campaign, a fight, a calculation, a sheet, a lab set-up, or a rulebook as a link, a post or a file. \
              You see it before anything of yours changes.",
        ),
    ];
    screen("narrow", "Open a link", Vec::new(), vec![block("card stack", body)])
}

async fn links_in_file(bytes: Result<Vec<u8>, String>) -> Result<Vec<String>, String> {
    let bytes = bytes?;
    links_for(&text_of_file(files::decode(&bytes).await?, &bytes)?)
}

/// A rulebook that comes as text is opened as its link would be.
fn links_for(text: &str) -> Result<Vec<String>, String> {
    if holds_a_rulebook(text) {
        return Ok(vec![
            SentRulebook::from_text(&rulebook_in(text)?).link().write().map_err(|fault| fault.to_string())?,
        ]);
    }
    links_in(text).map_err(|fault| fault.to_string())
}

/// A reply often quotes the link that it answers, so of several the last is the likely one.
fn choices(found: Result<Vec<String>, String>) -> AnyView {
    let links = match found {
        Ok(links) => links,
        Err(refusal) => return fault(&refusal),
    };
    let count = links.len();
    let choice = |(text, number): (String, usize)| {
        let label = if count == 1 { "Open the link".to_owned() } else { format!("Open link {number} of {count}") };
        let button = Button::new(&label, move || app().go(Route::Open(text.clone())));
        if number == count { button.primary().view() } else { button.view() }
    };
    row(links.into_iter().zip(1..).map(choice).collect())
}

pub(super) fn cannot_open(why: &str) -> AnyView {
    let ways_on = vec![
        link("Open another link or a file", "button", &Route::Open(String::new())),
        link("Go to the calculator", "button", &Route::Calculator),
    ];
    screen("stack narrow", "This link cannot be opened", Vec::new(), vec![fault(why), row(ways_on), hint(PURPOSE)])
}
