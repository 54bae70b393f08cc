//! Things that stay in view until they are dealt with.

use crate::browser::offline::{self, Offline};
use crate::browser::page;
use crate::campaign::{CAPACITY, Campaign};
use crate::ui::later::with_later;
use crate::ui::prelude::*;

fn notice(class: &'static str, words: AnyView, actions: Vec<AnyView>) -> AnyView {
    view! { <div class=class role="status">{line("", words)}{row(actions)}</div> }.into_any()
}

pub(super) fn notices() -> AnyView {
    let app = app();
    let manage = |label| link(label, "button", &Route::Campaigns);
    let back_up = || button("Download a backup", || with_later(|later| (later.back_up)()));
    let (update_put_off, backup_put_off) = (RwSignal::new(false), RwSignal::new(false));
    let unsaved = move || {
        let cause = move || app.unsaved.get().map(|fault| fault.to_string()).unwrap_or_default();
        let words =
            text(move || format!("Not saved. {} Your work goes on in this tab, and is lost if you close it.", cause()));
        notice("notice grave", words, vec![back_up()])
    };
    let set_aside = move || {
        let words = text(move || {
            app.set_aside
                .read()
                .last()
                .map(|aside| format!("A document was set aside. {}", aside.why))
                .unwrap_or_default()
        });
        notice("notice grave", words, vec![manage("Review it")])
    };
    let nearly_full = move || {
        let words = "Storage is over 80% full. Back up, then delete old fights or cut them to their summaries.";
        notice("notice", words.into_any(), vec![manage("See storage")])
    };
    let overdue = move || {
        let words = "Your latest work has no backup. Some browsers clear a site after a week away.";
        notice("notice", words.into_any(), vec![back_up(), button("Not now", move || backup_put_off.set(true))])
    };
    let update = move || {
        let actions = vec![button("Update now", offline::update), button("Later", move || update_put_off.set(true))];
        notice("notice", "A new version of Reckoner is ready. Updating reloads the page.".into_any(), actions)
    };
    let visiting = move || {
        let keep = button("Keep as a campaign", move || {
            app.adopt(Campaign { visiting: false, ..Campaign::clone(&app.now()) })
        });
        let close = button("Close", move || {
            app.change(|library| library.campaigns.retain(|campaign| !campaign.visiting));
            app.current.set(app.settings.get_untracked().campaign);
            app.go(Route::Calculator);
        });
        notice(
            "notice",
            "This came from a link, with its own switches. Nothing of yours has changed.".into_any(),
            vec![keep, close],
        )
    };
    let notices = vec![
        when(move || app.unsaved.read().is_some(), unsaved),
        when(move || !app.set_aside.read().is_empty(), set_aside),
        when(move || app.used.get() * 5 > CAPACITY * 4 && app.unsaved.read().is_none(), nearly_full),
        when(move || app.settings.read().backup_is_overdue(page::now()) && !backup_put_off.get(), overdue),
        when(move || app.offline.get() == Offline::UpdateWaiting && !update_put_off.get(), update),
        when(move || app.campaign.read().visiting, visiting),
    ];
    block("notices no-print", notices)
}
