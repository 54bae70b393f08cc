//! The way to all that the first screen does not need. A release keeps that in other files, fetched on first use.
//!
//! The calculator and the shell reach it only through `Later`, which screens.rs fills in. A direct call would work,
//! but would move the code into the first file.

use std::cell::Cell;

use futures::future::LocalBoxFuture;
use leptos::task::spawn_local;

use super::attack::{DiceEntry, Typed};
use super::prelude::*;
use crate::browser::page;
use crate::campaign::calculation::Subject;
use crate::campaign::{Shelf, is_a_rulebook, migration};
use crate::dice::Face;
use crate::exchange::spreadsheet::Table;
use crate::rules::aids::Rolled;
use crate::schema::{Field, Record};

/// After this long, the screen says that the download is slow and offers a way out.
const PATIENCE_MS: i32 = 10_000;
const NOT_LOADED: &str = "This part of Reckoner could not be loaded. Check the connection, then try again.";

/// How much of the rest is needed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// All but the other screens, so that someone who arrives by link does not wait for them.
    Later,
    Screens,
}

/// Fetches a part if the program is split, and gives `None` if it cannot.
pub type Loader = fn(Part) -> LocalBoxFuture<'static, Option<Later>>;

#[derive(Clone, Copy)]
pub struct Later {
    /// `None` without `Part::Screens`.
    pub(super) screen: Option<fn(Route) -> AnyView>,
    pub(super) opened_link: fn(&str) -> AnyView,
    pub(super) best_attack: fn() -> AnyView,
    pub(super) moves_form: fn(&Field, &Bind<Record>) -> AnyView,
    pub(super) save_trial: fn(Subject),
    pub(super) post_calculation: fn(),
    pub(super) link_calculation: fn(),
    pub(super) post_table: fn(&str, &Table),
    pub(super) download_table: fn(&str, &Table),
    pub(super) back_up: fn(),
    pub(super) carry_unsaved: fn() -> bool,
    pub(super) resume_unsaved: fn(&str),
    pub(super) roll_formula: fn(&str) -> Result<Rolled, String>,
    pub(super) enter_dice: fn(DiceEntry, Memo<Option<Face>>, &Typed),
}

impl Later {
    /// `None` if the route's part has not been loaded.
    fn draw(self, route: &Route) -> Option<AnyView> {
        match route {
            Route::Open(link) => Some((self.opened_link)(link)),
            route => self.screen.map(|screen| screen(route.clone())),
        }
    }
}

#[derive(Clone, Copy)]
enum Download {
    Running,
    Slow,
    Failed,
    Done(Later),
}

thread_local! {
    pub(super) static LOADER: Cell<Option<Loader>> = const { Cell::new(None) };
    static LOADED: Cell<Option<Later>> = const { Cell::new(None) };
}

pub(super) async fn load() -> Option<Later> {
    load_part(Part::Later).await
}

/// A failure is not remembered, so the next call fetches the part again.
async fn load_part(part: Part) -> Option<Later> {
    let later = LOADER.get()?(part).await?;
    if part == Part::Screens || LOADED.get().is_none() {
        LOADED.set(Some(later));
    }
    Some(later)
}

/// The entries, if they are here already.
pub(super) fn loaded() -> Option<Later> {
    LOADED.get()
}

/// `Later` reads rulebooks and older formats, so it must be here before anything is taken from storage with one.
pub(super) fn can_read(shelf: &dyn Shelf) -> bool {
    let is_older = |name: &str| shelf.read(name).is_some_and(|text| migration::is_needed_for(name, &text));
    LOADED.get().is_some() || !shelf.names().iter().any(|name| is_a_rulebook(name) || is_older(name))
}

/// Keeps the whole app behind the splash until `Later` is here, however many tries that takes.
pub(super) async fn wait_behind_splash() {
    page::show_waiting();
    while load().await.is_none() {
        page::offer_another_try().await;
        page::show_waiting();
    }
}

/// Acts at once if the rest of the app is loaded, and otherwise when it is.
pub(super) fn with_later(act: impl FnOnce(Later) + 'static) {
    fn boxed(act: Box<dyn FnOnce(Later)>) {
        if let Some(later) = LOADED.get() {
            return act(later);
        }
        spawn_local(async move {
            match load().await {
                Some(later) => act(later),
                None => app().complain(NOT_LOADED),
            }
        });
    }
    boxed(Box::new(act));
}

/// A part of the first screen that `Later` draws.
pub(super) fn later_part(part: impl Fn(Later) -> AnyView + Send + Sync + 'static) -> AnyView {
    let loaded = RwSignal::new(None);
    with_later(move |later| {
        loaded.try_set(Some(later));
    });
    live(move || loaded.get().map_or_else(nothing, |later| untrack(|| part(later))))
}

pub(super) fn later_screen(route: Route) -> AnyView {
    if let Some(screen) = LOADED.get().and_then(|later| later.draw(&route)) {
        return screen;
    }
    let part = if matches!(route, Route::Open(_)) { Part::Later } else { Part::Screens };
    let download = RwSignal::new(Download::Running);
    start(part, download);
    live(move || match download.get() {
        Download::Running => line("empty", "Loading this screen…"),
        Download::Slow => way_out("Still loading", "This is taking a long time. Check the connection.", nothing()),
        Download::Failed => {
            way_out("Not loaded", NOT_LOADED, Button::new("Try again", move || start(part, download)).primary().view())
        }
        Download::Done(later) => untrack(|| later.draw(&route)).unwrap_or_else(nothing),
    })
}

fn start(part: Part, download: RwSignal<Download>) {
    download.set(Download::Running);
    spawn_local(async move {
        let outcome = load_part(part).await.map_or(Download::Failed, Download::Done);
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
