use std::sync::Arc;

use leptos::prelude::*;

use super::typing::{TextReading, Typing};
use super::{Bind, following, unique_id};
use crate::browser::files;
use crate::schema::limits;
use crate::schema::typed::Unread;

/// A text area is as high as it gets well before this many characters.
const LONGEST_MIRRORED: usize = 4_000;

/// Says what is wrong with a text.
pub(in crate::ui) type InputCheck = Arc<dyn Fn(&str) -> Result<(), Unread> + Send + Sync>;

/// Text past the limit, or that fails the check, stays in the box with a message, and is not stored.
fn typing(value: Bind<String>, limit: usize, check: Option<InputCheck>) -> Arc<Typing> {
    let is_prose = check.is_none();
    let read = move |text: &str, _: &str| {
        if text.chars().count() > limit {
            return Err(Unread::Wrong(format!("Not saved: the limit is {limit} characters.")));
        }
        if let Some(check) = &check {
            check(text)?;
        }
        Ok(TextReading { value: text.to_owned(), note: String::new() })
    };
    Typing::new(value, Arc::new(read), is_prose, Arc::new(|| {}))
}

fn frame(label: &str, id: String, control: AnyView, typing: &Arc<Typing>) -> AnyView {
    let message = typing.message(format!("{id}-fault"));
    view! { <div class="field wide"><label for=id>{label.to_owned()}</label>{control}{message}</div> }.into_any()
}

pub(in crate::ui) fn text_input(label: &str, limit: usize, value: Bind<String>) -> AnyView {
    one_line(label, &typing(value, limit, None))
}

/// A line that must be of some form, such as a formula. It is checked as it is typed.
pub(in crate::ui) fn checked_input(label: &str, value: Bind<String>, check: InputCheck) -> AnyView {
    one_line(label, &typing(value, limits::NAME, Some(check)))
}

fn one_line(label: &str, typing: &Arc<Typing>) -> AnyView {
    let id = unique_id();
    let [shown, judged, typed, left, pointed] = std::array::from_fn(|_| typing.clone());
    let control = view! {
        <input
            id=id.clone()
            type="text"
            autocomplete="off"
            aria-describedby=format!("{id}-fault")
            aria-invalid=following(move || judged.is_invalid().to_string())
            prop:value=following(move || shown.shown())
            on:input=move |event| typed.take(event_target_value(&event))
            on:blur=move |_| drop(left.finish())
            on:invalid=move |_| pointed.point_out()
        />
    };
    frame(label, id, control.into_any(), typing)
}

pub(in crate::ui) fn text_area(label: &str, limit: usize, value: Bind<String>) -> AnyView {
    let id = unique_id();
    let typing = typing(value, limit, None);
    let [shown, judged, typed, mirrored] = std::array::from_fn(|_| typing.clone());
    let control = view! {
        <textarea
            id=id.clone()
            rows="2"
            aria-describedby=format!("{id}-fault")
            aria-invalid=following(move || judged.is_invalid().to_string())
            prop:value=following(move || shown.shown())
            on:input=move |event| typed.take(event_target_value(&event))
        ></textarea>
    };
    // The styles give it the height of an unseen copy of its text.
    let copy = move || mirrored.shown().chars().take(LONGEST_MIRRORED).collect::<String>();
    let control = view! { <div class="growing" data-text=following(copy)>{control}</div> };
    frame(label, id, control.into_any(), &typing)
}

/// `picked` may be called after the view has gone.
pub(in crate::ui) fn file_input(
    label: &str,
    accept: &'static str,
    picked: Arc<dyn Fn(Result<Vec<u8>, String>) + Send + Sync>,
) -> AnyView {
    let changed = move |event| {
        let picked = picked.clone();
        files::read_picked(&event, move |bytes| picked(bytes));
    };
    view! { <label class="button file"><input type="file" accept=accept on:change=changed />{label.to_owned()}</label> }
        .into_any()
}
