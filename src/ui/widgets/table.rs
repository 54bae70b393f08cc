use leptos::prelude::*;

use crate::exchange::spreadsheet::TextTable;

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
