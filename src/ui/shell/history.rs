//! Every Undo that is still on offer, whichever screen it was made on.

use crate::campaign::UndoStep;
use crate::ui::prelude::*;

const TITLE: &str = "Recent changes";

pub(super) fn opener() -> AnyView {
    when(
        || !app().steps.read().is_empty(),
        || Button::icon(Icon::CLOCK, TITLE, || app().open_dialog(TITLE, steps)).view(),
    )
}

fn steps() -> AnyView {
    let numbers = || app().steps.read().iter().rev().map(|step| step.number.to_string()).collect::<Vec<String>>();
    let key = "Each can be undone on its own, until this tab is closed or reloaded. Later work stays as it is. \
               A fight has an Undo of its own for its turns.";
    block("stack steps", vec![hint(key), each(numbers, step)])
}

fn step(number: String) -> AnyView {
    let app = app();
    let number = number.parse().unwrap_or_default();
    let step = memo(move || app.steps.read().iter().find(|step| step.number == number).cloned());
    let words = live(move || match step.get() {
        Some(UndoStep { done, undone, .. }) => line(if undone { "undone" } else { "" }, done),
        None => nothing(),
    });
    let label = move || if step.read().as_ref().is_some_and(|step| step.undone) { "Redo" } else { "Undo" }.to_owned();
    let parts = vec![words, Button::labelled(label, move || app.reverse(number)).view()];
    let done = step.get_untracked().map(|step| step.done);
    view! { <div class="row" role="group" aria-label=done>{parts}</div> }.into_any()
}
