use gloo_storage::{LocalStorage, Storage};
use serde_json::Value;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::StorageEvent;
use web_sys::js_sys::{Array, JsString, Object};

use super::page::{listen, member, window};
use crate::campaign::{SaveFault, Shelf};

/// localStorage, or nothing where the browser blocks it.
pub(crate) struct LocalShelf(Option<web_sys::Storage>);

impl LocalShelf {
    /// gloo-storage throws where storage is blocked, so this asks the browser first.
    pub(crate) fn open() -> Self {
        LocalShelf(window().local_storage().ok().flatten())
    }

    /// The characters that this origin has stored, other apps' included: they share the room.
    pub(crate) fn used(&self) -> usize {
        let lengths = |texts: Array| -> usize {
            texts.iter().map(|text| text.unchecked_into::<JsString>().length() as usize).sum()
        };
        self.0.as_ref().map_or(0, |storage| lengths(Object::keys(storage)) + lengths(Object::values(storage)))
    }
}

impl Shelf for LocalShelf {
    fn keys(&self) -> Vec<String> {
        self.0.iter().flat_map(|storage| Object::keys(storage)).filter_map(|key| key.as_string()).collect()
    }

    fn read(&self, key: &str) -> Option<String> {
        self.0.as_ref()?.get_item(key).ok()?
    }

    fn write(&self, key: &str, value: &Value) -> Result<(), SaveFault> {
        self.0.as_ref().ok_or(SaveFault::Blocked)?;
        LocalStorage::set(key, value).map_err(|_| SaveFault::Full)
    }

    fn remove(&self, key: &str) {
        self.0.as_ref().inspect(|_| LocalStorage::delete(key));
    }
}

/// Calls back with each key that another tab changes, or with `None` when storage is cleared.
pub(crate) fn follow_other_tabs(changed: impl Fn(Option<String>) + 'static) {
    listen(&window(), "storage", Box::new(move |event| changed(event.unchecked_into::<StorageEvent>().key())));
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
