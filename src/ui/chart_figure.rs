use std::sync::Arc;

use leptos::prelude::*;

use super::later::{Later, with_later};
use super::widgets::{Getter, block, button, fold, live, row, table};
use crate::exchange::spreadsheet::TextTable;

/// A chart, with its table to read, download or post.
pub(in crate::ui) fn figure(
    title: &'static str,
    chart: AnyView,
    data: impl Fn() -> TextTable + Send + Sync + 'static,
) -> AnyView {
    fn boxed(title: &'static str, chart: AnyView, data: Getter<TextTable>) -> AnyView {
        let details = move || {
            let send = |label, action: fn(Later) -> fn(&str, &TextTable)| {
                let data = data.clone();
                button(label, move || {
                    let table = data();
                    with_later(move |later| action(later)(title, &table));
                })
            };
            let buttons = vec![
                send("Download CSV", |later| later.download_table),
                send("Copy as a post", |later| later.post_table),
            ];
            let shown = data.clone();
            block("stack", vec![row(buttons), live(move || table(title, shown()))])
        };
        view! { <figure><figcaption>{title}</figcaption>{chart}{fold("Table and CSV", details)}</figure> }.into_any()
    }
    boxed(title, chart, Arc::new(data))
}
