//! A screen that is in a later part of the program, with what is shown until that has loaded.

use leptos::task::spawn_local;

use super::later::{NOT_LOADED, load_for, loaded_screen};
use super::prelude::*;
use crate::browser::page;

/// After this long, the screen says that the download is slow and offers a way out.
const PATIENCE_MS: i32 = 10_000;

#[derive(Clone, Copy)]
enum Download {
    Running,
    Slow,
    Failed,
    Done,
}

pub(super) fn later_screen(route: Route) -> AnyView {
    if let Some(screen) = loaded_screen(&route) {
        return screen;
    }
    let download = RwSignal::new(Download::Running);
    start(route.clone(), download);
    live(move || match download.get() {
        Download::Running => line("empty", "Loading this screen…"),
        Download::Slow => way_out("Still loading", "This is taking a long time. Check the connection.", nothing()),
        Download::Failed => {
            let route = route.clone();
            let retry = Button::new("Try again", move || start(route.clone(), download));
            way_out("Not loaded", NOT_LOADED, retry.primary().view())
        }
        Download::Done => untrack(|| loaded_screen(&route)).unwrap_or_else(nothing),
    })
}

fn start(route: Route, download: RwSignal<Download>) {
    download.set(Download::Running);
    spawn_local(async move {
        let outcome = load_for(&route).await.map_or(Download::Failed, |()| Download::Done);
        // The user may have gone to another screen, which keeps its focus.
        if !download.is_disposed() {
            download.set(outcome);
            page::focus_soon("main h1");
        }
    });
    spawn_local(async move {
        page::sleep(PATIENCE_MS).await;
        if matches!(download.try_get_untracked(), Some(Download::Running)) {
            download.set(Download::Slow);
        }
    });
}

/// A reload is the cure when the host has replaced this build, and a Home Screen app has no button of its own for it.
fn way_out(title: &'static str, cause: &str, retry: AnyView) -> AnyView {
    screen(
        "stack",
        title,
        Vec::new(),
        vec![fault(cause), row(vec![retry, button("Reload", || app().leave(page::reload))])],
    )
}
