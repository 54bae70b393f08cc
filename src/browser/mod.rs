//! The browser's APIs. Many are missing over plain http, so each is tested for before it is used.

#[cfg(feature = "page")]
pub(crate) mod files;
#[cfg(feature = "page")]
pub(crate) mod offline;
#[cfg(feature = "page")]
pub(crate) mod page;
#[cfg(feature = "page")]
mod remote;
mod reply;
pub(crate) mod serve;
#[cfg(feature = "page")]
pub(crate) mod storage;
#[cfg(feature = "page")]
pub(crate) mod taps;
#[cfg(feature = "page")]
pub(crate) mod text_box;
#[cfg(feature = "page")]
pub(crate) mod wake_lock;
#[cfg(feature = "page")]
pub(crate) mod workers;
