//! The language in brief, with examples that a tap adds to the draft.

use std::ops::Range;
use std::sync::Arc;

use crate::ui::prelude::*;
use crate::workshop::starters::Example;
use crate::workshop::starters::reference::{TOPICS, Topic};

/// From the draft to its new text, and the bytes of that to show.
pub(super) type Rewrite<'a> = &'a dyn Fn(&str) -> (String, Range<usize>);
type Edit = Arc<dyn Fn(Rewrite) + Send + Sync>;

pub(super) fn reference(edit: impl Fn(Rewrite) + Send + Sync + 'static) -> AnyView {
    let edit: Edit = Arc::new(edit);
    let folded = |topic: &'static Topic| {
        let edit = edit.clone();
        fold(topic.title, move || explained(topic, &edit))
    };
    block("reference", TOPICS.iter().map(folded).collect())
}

fn explained(topic: &Topic, edit: &Edit) -> AnyView {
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
    if !topic.examples.is_empty() {
        parts.push(hint("Tap an example to add its lines to your rulebook."));
        parts.extend(topic.examples.iter().map(|&example| offered(example, edit.clone())));
    }
    block("stack tight", parts)
}

fn offered(example: Example, edit: Edit) -> AnyView {
    let contents = vec![Icon::PLUS.view(), view! { <b>{example.purpose}</b><code>{example.text}</code> }.into_any()];
    let add = move || edit(&|draft| example.added_to(draft));
    Button::around(contents, Arc::new(add)).class("button example").never_held().view()
}
