use std::cell::Cell;

use gloo_storage::{LocalStorage, Storage};
use serde_json::Value;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::js_sys::{Array, JsString, Object};
use web_sys::{BeforeUnloadEvent, StorageEvent};

use super::page::{document, listen, member, window};
use crate::campaign::{SaveFault, Shelf, Translator};

/// The characters that browsers allow an origin: 5 MiB at one byte or at two each, or a little less where some are wider.
const QUOTAS: [usize; 4] = [5 << 20, 5_000_000, 5 << 19, 2_500_000];
const PROBE: &str = "reckoner-probe";
const CARRIED: &str = "reckoner-unsaved";

/// localStorage, or nothing where the browser blocks it.
pub(crate) struct LocalShelf {
    storage: Option<web_sys::Storage>,
    measured: Cell<Option<usize>>,
    translator: fn() -> &'static dyn Translator,
}

impl LocalShelf {
    /// gloo-storage throws where storage is blocked, so this asks the browser first.
    pub(crate) fn open(translator: fn() -> &'static dyn Translator) -> Self {
        LocalShelf { storage: window().local_storage().ok().flatten(), measured: Cell::new(None), translator }
    }
}

impl Shelf for LocalShelf {
    fn names(&self) -> Vec<String> {
        self.storage.iter().flat_map(|storage| Object::keys(storage)).filter_map(|key| key.as_string()).collect()
    }

    fn read(&self, name: &str) -> Option<String> {
        self.storage.as_ref()?.get_item(name).ok()?
    }

    fn write(&self, name: &str, value: &Value) -> Result<(), SaveFault> {
        self.storage.as_ref().ok_or(SaveFault::Blocked)?;
        LocalStorage::set(name, value).map_err(|_| SaveFault::Full)
    }

    fn remove(&self, name: &str) {
        if self.storage.is_some() {
            LocalStorage::delete(name);
        }
    }

    /// No browser tells its quota, so this fills storage for an instant to find it.
    fn capacity(&self) -> usize {
        let Some(storage) = &self.storage else { return QUOTAS[0] };
        let used = self.used();
        if self.measured.get().is_none() {
            let takes = |quota: &usize| {
                quota
                    .checked_sub(used + PROBE.len())
                    .is_some_and(|rest| storage.set_item(PROBE, &"x".repeat(rest)).is_ok())
            };
            self.measured.set(QUOTAS.into_iter().find(takes));
            self.remove(PROBE);
        }
        self.measured.get().unwrap_or(0).max(used)
    }

    /// Every browser has the smallest quota, so most never need measuring.
    fn fits(&self, characters: usize) -> bool {
        characters <= QUOTAS[3] || characters <= self.capacity()
    }

    /// Other apps of this origin count too: they share the room.
    fn used(&self) -> usize {
        let lengths = |texts: Array| -> usize {
            texts.iter().map(|text| text.unchecked_into::<JsString>().length() as usize).sum()
        };
        self.storage.as_ref().map_or(0, |storage| lengths(Object::keys(storage)) + lengths(Object::values(storage)))
    }

    fn translator(&self) -> &'static dyn Translator {
        (self.translator)()
    }
}

/// It has room of its own, and lasts through a reload but not past the tab's closing.
fn session_storage() -> Option<web_sys::Storage> {
    window().session_storage().ok().flatten()
}

/// Keeps unsaved work for this tab's next load, and says whether it could.
pub(crate) fn carry(work: &str) -> bool {
    drop_carried();
    session_storage().is_some_and(|storage| storage.set_item(CARRIED, work).is_ok())
}

pub(crate) fn carried() -> Option<String> {
    session_storage()?.get_item(CARRIED).ok()?
}

pub(crate) fn drop_carried() {
    if let Some(storage) = session_storage() {
        storage.remove_item(CARRIED).ok();
    }
}

/// Calls back whenever the page goes out of view, after which it may be unloaded with no more warning.
pub(crate) fn on_hiding(hidden: fn()) {
    listen(&window(), "pagehide", Box::new(move |_| hidden()));
    let changed = move |_| {
        if document().hidden() {
            hidden();
        }
    };
    listen(&document(), "visibilitychange", Box::new(changed));
}

/// Calls back with each name under which another tab stores something, or with `None` when anything may have changed:
/// storage was cleared, or this tab is back in view after a time in which it may have been told nothing.
pub(crate) fn follow_other_tabs(changed: impl Fn(Option<String>) + Copy + 'static) {
    listen(&window(), "storage", Box::new(move |event| changed(event.unchecked_into::<StorageEvent>().key())));
    let returned = move |_| {
        if !document().hidden() {
            changed(None);
        }
    };
    listen(&document(), "visibilitychange", Box::new(returned));
}

/// Has the browser ask before the page is reloaded or closed, whenever that would lose work. iOS never does.
pub(crate) fn ask_before_unloading(would_lose_work: impl Fn() -> bool + 'static) {
    let unloading = move |event: web_sys::Event| {
        if would_lose_work() {
            event.prevent_default();
            event.unchecked_into::<BeforeUnloadEvent>().set_return_value("Not saved");
        }
    };
    listen(&window(), "beforeunload", Box::new(unloading));
}

/// Asks the browser not to clear this site's data, and says whether it agreed.
pub(crate) async fn ask_to_persist() -> bool {
    let navigator = window().navigator();
    let asked = member(&navigator, "storage").and_then(|_| navigator.storage().persist().ok());
    match asked {
        Some(promise) => JsFuture::from(promise).await.is_ok_and(|granted| granted.is_truthy()),
        None => false,
    }
}
