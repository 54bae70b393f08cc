//! The screens. They hold no rule, and know a system only through its `About`.

mod advising;
mod aids;
mod app;
mod assumptions;
mod attack;
mod calculator;
mod campaigns;
mod chart_figure;
mod dice_entry;
mod fight;
mod figures;
mod forms;
mod lab;
mod later;
mod later_screen;
mod lineup;
mod opening;
mod player;
mod progress;
mod questions;
mod rounds;
mod route;
mod rules;
mod screens;
mod sharing;
mod sheets;
mod shell;
mod simulating;
mod widgets;
mod workshop;

pub use later::{Later, Links, Loaders};
pub use screens::{later, links};

use crate::browser::storage::{self, LocalShelf};
use crate::browser::{page, taps};
use crate::campaign::Shelf;

/// What nearly every view needs.
mod prelude {
    pub(super) use leptos::prelude::*;

    pub(super) use super::app::app;
    pub(super) use super::chart_figure::figure;
    pub(super) use super::route::Route;
    pub(super) use super::widgets::*;
}

pub fn page(loaders: Loaders) {
    later::connect(loaders, |fault| app::app().complain(fault));
    page::report_panics();
    taps::ignore_double_taps();
    wasm_bindgen_futures::spawn_local(async {
        wait_for_storage().await;
        leptos::mount::mount_to_body(|| {
            app::start();
            shell::shell()
        });
        page::hide_splash();
    });
}

/// Waits until all that is stored can be read, whole.
async fn wait_for_storage() {
    /// Another tab's change takes a fraction of this. One that lasts longer was interrupted.
    const PATIENCE_MS: i32 = 2_000;
    const PAUSE_MS: i32 = 50;

    let shelf: &dyn Shelf = &LocalShelf::open(later::translator);
    let mut waited = 0;
    loop {
        if !shelf.is_readable() || (later::loaded().is_none() && storage::carried().is_some()) {
            later::wait_behind_splash().await;
        }
        if waited >= PATIENCE_MS || !shelf.is_mid_change() {
            return;
        }
        page::sleep(PAUSE_MS).await;
        waited += PAUSE_MS;
    }
}
