//! The language in brief, with examples that a tap adds to the draft.

use std::ops::Range;
use std::sync::Arc;

use crate::ui::prelude::*;
use crate::workshop::starters::Example;
use crate::workshop::starters::reference::{ReferenceTopic, TOPICS};

/// From the draft to its new text, and the bytes of that to show.
pub(super) type DraftRewrite<'a> = &'a dyn Fn(&str) -> (String, Range<usize>);
type ReferenceEdit = Arc<dyn Fn(DraftRewrite) + Send + Sync>;

pub(super) fn reference(edit: impl Fn(DraftRewrite) + Send + Sync + 'static) -> AnyView {
    let edit: ReferenceEdit = Arc::new(edit);
    let folded = |topic: &'static ReferenceTopic| {
        let edit = edit.clone();
        fold(topic.title, move || explained(topic, &edit))
    };
    block("reference", TOPICS.iter().map(folded).collect())
}

fn explained(topic: &ReferenceTopic, edit: &ReferenceEdit) -> AnyView {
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

fn offered(example: Example, edit: ReferenceEdit) -> AnyView {
    let contents = vec![Icon::PLUS.view(), view! { <b>{example.purpose}</b><code>{example.text}</code> }.into_any()];
    let add = move || edit(&|draft| example.added_to(draft));
    Button::around(contents, Arc::new(add)).class("button example").never_held().view()
}
