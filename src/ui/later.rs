//! The way to all that the first screen does not need. A release keeps that in other files, fetched on first use.
//!
//! The calculator and the shell reach it only through `Later`, which screens.rs fills in. A direct call would work,
//! but would move the code into the first file.

use std::cell::Cell;

use futures::future::LocalBoxFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::dice_entry::{DiceEntry, TakeFace};
use super::route::Route;
use super::widgets::{Bind, live, nothing};
use crate::browser::page;
use crate::campaign::calculation::TrialSubject;
use crate::campaign::{BuiltInOnly, Translator};
use crate::dice::Face;
use crate::exchange::spreadsheet::TextTable;
use crate::rules::aids::RolledAmount;
use crate::schema::{Field, Record};

pub(super) const NOT_LOADED: &str = "This part of Reckoner could not be loaded. Check the connection, then try again.";

/// Fetches a part if the program is split, and gives `None` if it cannot.
type Loader<Entry> = fn() -> LocalBoxFuture<'static, Option<Entry>>;

#[derive(Clone, Copy)]
pub struct Links {
    /// Draws the link with these contents.
    pub(super) screen: fn(&str) -> AnyView,
    pub(super) translator: &'static dyn Translator,
}

#[derive(Clone, Copy)]
pub struct Loaders {
    pub later: Loader<Later>,
    /// As much of `later` as a link needs, so that someone who arrives by one does not wait for the other screens.
    pub links: Loader<Links>,
}

#[derive(Clone, Copy)]
pub struct Later {
    pub(super) screen: fn(Route) -> AnyView,
    pub(super) links: Links,
    pub(super) best_attack: fn() -> AnyView,
    pub(super) moves_form: fn(&Field, &Bind<Record>) -> AnyView,
    pub(super) save_trial: fn(TrialSubject),
    pub(super) post_calculation: fn(),
    pub(super) link_calculation: fn(),
    pub(super) post_table: fn(&str, &TextTable),
    pub(super) download_table: fn(&str, &TextTable),
    pub(super) back_up: fn(),
    pub(super) carry_unsaved: fn() -> bool,
    pub(super) resume_unsaved: fn(&str),
    pub(super) roll_formula: fn(&str) -> Result<RolledAmount, String>,
    pub(super) enter_dice: fn(DiceEntry, Memo<Option<Face>>, &TakeFace) -> Option<String>,
}

thread_local! {
    static LOADERS: Cell<Option<Loaders>> = const { Cell::new(None) };
    static COMPLAIN: Cell<fn(&str)> = const { Cell::new(|_| {}) };
    static LOADED: Cell<Option<Later>> = const { Cell::new(None) };
    static LINKS: Cell<Option<Links>> = const { Cell::new(None) };
}

/// Says how the parts are fetched, and how the user is told that one could not be.
pub(super) fn connect(loaders: Loaders, complain: fn(&str)) {
    LOADERS.set(Some(loaders));
    COMPLAIN.set(complain);
}

/// A failure is not remembered, so the next call fetches the part again.
pub(super) async fn load() -> Option<Later> {
    let later = (LOADERS.get()?.later)().await?;
    LOADED.set(Some(later));
    LINKS.set(Some(later.links));
    Some(later)
}

pub(super) async fn load_for(route: &Route) -> Option<()> {
    match route {
        Route::Open(_) => LINKS.set(Some((LOADERS.get()?.links)().await?)),
        _ => drop(load().await?),
    }
    Some(())
}

/// `None` if its part has not been loaded.
pub(super) fn loaded_screen(route: &Route) -> Option<AnyView> {
    match route {
        Route::Open(link) => LINKS.get().map(|links| (links.screen)(link)),
        _ => LOADED.get().map(|later| (later.screen)(route.clone())),
    }
}

/// The entries, if they are here already.
pub(super) fn loaded() -> Option<Later> {
    LOADED.get()
}

/// Either part reads rulebooks and older formats.
pub(super) fn translator() -> &'static dyn Translator {
    LINKS.get().map_or(&BuiltInOnly, |links| links.translator)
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
                None => COMPLAIN.get()(NOT_LOADED),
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
