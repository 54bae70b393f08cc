//! Reckoner: a battle calculator and table aid for homebrew role-playing combat.
//!
//! Modules depend only on those declared below them. docs/architecture.md has the picture.

// The page is the only user of much of the rest.
#![cfg_attr(not(all(feature = "page", feature = "workbook")), allow(dead_code, unused_imports))]

#[cfg(feature = "page")]
mod ui;

mod browser;
mod headless;

mod exchange;
mod workshop;

mod campaign;

mod analysis;

mod fight;

mod combat;

mod rules;

mod rulebook;

mod dice;
mod schema;

pub use headless::{
    Encounter, Forecast, Fought, Played, RulebookFault, Skirmish, mended_rulebook, rulebook_faults, rulebook_from_file,
};
#[cfg(feature = "workbook")]
pub use headless::{Imported, import_sheets};

/// What main.rs calls. It is public only because a binary is a separate crate.
#[doc(hidden)]
pub mod entry {
    #[cfg(feature = "workbook")]
    pub use crate::browser::serve::reader_worker;
    pub use crate::browser::serve::{analysis_worker, worker_name};
    #[cfg(feature = "page")]
    pub use crate::ui::{Later, Links, Loaders, later, links, page};
}
