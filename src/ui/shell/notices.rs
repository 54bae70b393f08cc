//! Things that stay in view until they are dealt with.

use crate::browser::offline;
use crate::browser::page;
use crate::campaign::UnreadDocument;
use crate::ui::later::with_later;
use crate::ui::prelude::*;

fn notice(class: &'static str, words: AnyView, actions: Vec<AnyView>) -> AnyView {
    view! { <div class=class role="status">{line("", words)}{row(actions)}</div> }.into_any()
}

/// What was put off stays so through a visit to the player view.
pub(super) fn notices() -> AnyView {
    let put_off = [false; 2].map(RwSignal::new);
    let last_link = StoredValue::new(Route::Calculator);
    Effect::new(move || {
        if let route @ Route::Open(_) = app().route.get() {
            last_link.set_value(route);
        }
    });
    when(super::for_the_gm, move || all(put_off, last_link))
}

fn all([update_put_off, backup_put_off]: [RwSignal<bool>; 2], last_link: StoredValue<Route>) -> AnyView {
    let app = app();
    let manage = |label| link(label, "button", &Route::Campaigns);
    let back_up = || button("Download a backup", || with_later(|later| (later.back_up)()));
    let unsaved = move || {
        let cause = move || app.unsaved.get().map(|fault| fault.to_string()).unwrap_or_default();
        let risk = "Your work goes on in this tab, and is lost if the tab closes, which can happen with no warning.";
        let words = text(move || format!("Not saved. {} {risk}", cause()));
        notice("notice grave", words, vec![back_up()])
    };
    let unread = move || {
        let words = text(move || {
            let unread = app.unread.read();
            let library = app.library.read();
            let sentence =
                |unread: &UnreadDocument| format!("{} cannot be read. {}", unread.title(&library), unread.why);
            unread.last().map(sentence).unwrap_or_default()
        });
        notice("notice grave", words, vec![manage("Review it")])
    };
    let set_aside =
        memo(move || app.library.read().set_aside().map(|aside| format!("“{}”", aside.name())).collect::<Vec<_>>());
    let clash = move || {
        let words = text(move || {
            let versions = set_aside.read();
            let more = if versions.len() > 1 { format!(", and {} more", versions.len() - 1) } else { String::new() };
            let first = versions.first().map_or("", String::as_str);
            format!(
                "Two tabs changed the same thing at once. One change stands, and the other is kept as {first}{more}."
            )
        });
        notice("notice grave", words, vec![manage("Put it back or discard it")])
    };
    let nearly_full = move || {
        let words = "Storage is over 80% full. Back up, then delete old fights or keep only their summaries.";
        notice("notice", words.into_any(), vec![manage("See storage")])
    };
    let overdue = move || {
        let words = "Your latest work has no backup. Some browsers clear a site after a week away.";
        notice("notice", words.into_any(), vec![back_up(), button("Not now", move || backup_put_off.set(true))])
    };
    let update = move || {
        let actions = vec![
            button("Update now", move || app.leave(offline::update)),
            button("Later", move || update_put_off.set(true)),
        ];
        notice("notice", "A new version of Reckoner is ready. Updating reloads the page.".into_any(), actions)
    };
    // A link's own screen says whose it is. This is for the tabs that lead away from it.
    let is_on_link = move || matches!(*app.route.read(), Route::Open(_));
    let visiting = move || {
        let words = "This came from a link. Nothing of yours has changed, and it is kept once you work in it.";
        let mut actions = super::visit_buttons();
        actions.insert(0, link("Back to the link", "button primary", &last_link.get_value()));
        notice("notice", words.into_any(), actions)
    };
    let notices = vec![
        when(move || app.unsaved.read().is_some(), unsaved),
        when(move || !app.unread.read().is_empty(), unread),
        when(move || !set_aside.read().is_empty(), clash),
        when(move || app.nearly_full.get() && app.unsaved.read().is_none(), nearly_full),
        when(move || app.settings.read().backup_is_overdue(page::now()) && !backup_put_off.get(), overdue),
        when(move || app.offline.get().update_waiting && !update_put_off.get(), update),
        when(move || app.campaign.read().visiting && !is_on_link(), visiting),
    ];
    block("notices no-print", notices)
}
