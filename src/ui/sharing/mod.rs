//! Posts and links, going out and coming in.

mod fight;
mod link;
mod opened;
mod post;

pub(super) use fight::{open_fight_link, open_fight_sharing};
pub(super) use link::{open_calculation_link, open_link};
pub(super) use opened::opened_link;
pub(super) use post::{open_calculation_post, open_post};

use leptos::task::spawn_local;

use super::prelude::*;
use crate::browser::page;

/// Text to be taken elsewhere. Where the clipboard is not available, it is selected instead.
fn copyable(label: &str, action: &str, words: String, rows: u8, copied: Run) -> AnyView {
    let id = unique_id();
    let (selector, text) = (format!("#{id}"), words.clone());
    let copy = move || {
        let (selector, text) = (selector.clone(), text.clone());
        spawn_local(async move {
            if page::copy(&text).await {
                app().tell("Copied.");
            } else {
                page::select_soon(&selector);
                app().tell("The clipboard is not available here. The text is selected: copy it from the box.");
            }
        });
        copied();
    };
    view! {
        <div class="field wide">
            <label for=id.clone()>{label.to_owned()}</label>
            <textarea id=id class="copyable" readonly rows=rows.to_string() prop:value=words></textarea>
        </div>
        {row(vec![Button::new(action, copy).primary().view()])}
    }
    .into_any()
}
