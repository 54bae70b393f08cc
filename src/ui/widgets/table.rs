use std::sync::Arc;

use leptos::prelude::*;

use super::{Getter, block, button, fold, live, row};
use crate::exchange::spreadsheet::TextTable;
use crate::ui::later::{Later, with_later};

/// Each row's first cell is its heading.
pub(in crate::ui) fn table(title: &str, TextTable { head, rows, .. }: TextTable) -> AnyView {
    let row = |cells: Vec<String>| {
        let mut cells = cells.into_iter();
        view! { <tr><th scope="row">{cells.next()}</th>{cells.map(|cell| view! { <td>{cell}</td> }).collect_view()}</tr> }
    };
    view! {
        <div class="scroller" tabindex="0" role="group" aria-label=title.to_owned()>
            <table>
                <thead><tr>{head.into_iter().map(|heading| view! { <th scope="col">{heading}</th> }).collect_view()}</tr></thead>
                <tbody>{rows.into_iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}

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
