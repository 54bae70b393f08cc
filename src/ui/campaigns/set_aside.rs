//! Versions that lost a clash between tabs, and stored text that cannot be read.

use std::sync::Arc;

use crate::browser::files;
use crate::campaign::{Campaign, UnreadDocument};
use crate::exchange::backup;
use crate::ui::prelude::*;
use crate::ui::sharing::back_up;

pub(super) fn set_aside() -> AnyView {
    let app = app();
    let versions = memo(move || app.library.read().set_aside().cloned().collect::<Vec<_>>());
    live(move || {
        let entries: Vec<_> =
            versions.get().into_iter().map(version).chain(app.unread.get().into_iter().map(unread)).collect();
        if entries.is_empty() { nothing() } else { card("", "Set aside", entries) }
    })
}

fn entry(title: String, why: String, actions: Vec<AnyView>) -> AnyView {
    let parts = vec![line("prompt-title", title.clone()), hint(why), row(actions)];
    view! { <div class="entry stack tight" role="group" aria-label=title>{parts}</div> }.into_any()
}

fn version(aside: Arc<Campaign>) -> AnyView {
    let app = app();
    let title = aside.name().to_owned();
    let is_copied = !aside.sheets.is_empty() || !aside.fights.is_empty();
    let restored = aside.clone();
    let downloaded = aside.clone();
    let put_back = Button::new(if is_copied { "Put it back as a copy" } else { "Use it instead" }, move || {
        let mut library = app.library.get_untracked();
        let library = library.put_back(&restored.id, &mut app.dice()).map(|()| library);
        app.replace_undoably(&format!("“{}” was put back.", restored.name()), library);
    });
    let discard = Button::new("Discard it", move || {
        app.change_undoably(&format!("“{}” was discarded.", aside.name()), |library| library.remove(&aside.id));
    });
    let download = button("Download it", move || back_up(downloaded.clone()));
    let why = "Another tab changed it at the same time, and that change stands.".to_owned();
    entry(title, why, vec![put_back.primary().view(), download, discard.danger().view()])
}

fn unread(unread: UnreadDocument) -> AnyView {
    let app = app();
    let why = unread.why.clone();
    let title = unread.title(&app.library.read_untracked());
    let kept = unread.clone();
    let name = title.clone();
    let download = button("Download it", move || {
        files::download(&name, "json", &app.with_shelf(|shelf| backup::write_unread(&kept, shelf)));
    });
    let discard = Button::new("Discard it", move || confirm_discarding(unread.clone()));
    entry(title, why, vec![download, discard.danger().view()])
}

fn confirm_discarding(unread: UnreadDocument) {
    let app = app();
    app.open_dialog("Discard it for good?", move || {
        let words =
            format!("{} cannot be brought back once it is discarded.", unread.title(&app.library.read_untracked()));
        let unread = unread.clone();
        let discard = Button::new("Discard it for good", move || {
            app.discard(&unread);
            app.close_dialog();
        });
        block(
            "stack",
            vec![line("", words), row(vec![discard.danger().view(), button("Keep it", move || app.close_dialog())])],
        )
    });
}
