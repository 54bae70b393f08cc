//! All that the first screen does not need. A release keeps it in a second file, fetched when it is first used.
//!
//! The calculator and the shell reach it only through `Later`. Calling it directly would work, but would move it
//! into the first file.

use std::cell::Cell;

use futures::future::LocalBoxFuture;
use leptos::task::spawn_local;

use super::prelude::*;
use super::{campaigns, fight, lab, rules, sharing, sheets};
use crate::browser::{files, page};
use crate::exchange::post::Post;
use crate::exchange::spreadsheet::Table;

/// Fetches the second file if there is one, and gives `None` if it cannot.
pub type Loader = fn() -> LocalBoxFuture<'static, Option<Later>>;

#[derive(Clone, Copy)]
pub struct Later {
    pub(super) screen: fn(Route) -> AnyView,
    pub(super) post_calculation: fn(),
    pub(super) link_calculation: fn(),
    pub(super) post_table: fn(&str, &Table),
    pub(super) download_table: fn(&str, &Table),
    pub(super) back_up: fn(),
}

thread_local! {
    pub(super) static LOADER: Cell<Option<Loader>> = const { Cell::new(None) };
    static LOADED: Cell<Option<Later>> = const { Cell::new(None) };
}

pub fn later() -> Later {
    Later {
        screen,
        post_calculation: sharing::open_calculation_post,
        link_calculation: sharing::open_calculation_link,
        post_table: |title, table| sharing::open_post(Post::table(title, table)),
        download_table: |title, table| files::download(title, "csv", &table.csv()),
        back_up: campaigns::back_up_all,
    }
}

fn screen(route: Route) -> AnyView {
    match route {
        Route::Calculator => super::calculator::calculator(),
        Route::Sheets(_) => sheets::sheets(),
        Route::Fights => fight::fights(),
        Route::Fight(id) => fight::fight(&id),
        Route::Players(id) => fight::player_view(&id),
        Route::Lab(_) => lab::lab(),
        Route::Rules(_) => rules::rules(),
        Route::Campaigns => campaigns::campaigns(),
        Route::Open(link) => sharing::opened_link(&link),
    }
}

/// Acts at once if the rest of the app is loaded, and otherwise when it is.
pub(super) fn with_later(act: impl FnOnce(Later) + 'static) {
    fn boxed(act: Box<dyn FnOnce(Later)>) {
        if let Some(later) = LOADED.get() {
            return act(later);
        }
        let Some(load) = LOADER.get() else { return };
        spawn_local(async move {
            LOADED.set(load().await);
            match LOADED.get() {
                Some(later) => act(later),
                None => app().complain("The rest of the app could not be loaded. Check the connection, then reload."),
            }
        });
    }
    boxed(Box::new(act));
}

pub(super) fn later_screen(route: Route) -> AnyView {
    if let Some(later) = LOADED.get() {
        return (later.screen)(route);
    }
    let loaded = RwSignal::new(false);
    with_later(move |_| {
        loaded.try_set(true);
        page::focus_soon("main h1");
    });
    live(
        move || {
            if loaded.get() { untrack(|| later_screen(route.clone())) } else { line("empty", "Loading this screen…") }
        },
    )
}
