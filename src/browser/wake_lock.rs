//! Keeps the screen on during a fight. web-sys has this API only behind a flag, so it is called by name.

use std::cell::{Cell, RefCell};

use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::js_sys::{Function, Promise};

use super::page::{document, listen, member, window};

thread_local! {
    static WANTED: Cell<bool> = const { Cell::new(false) };
    static LOCK: RefCell<Option<JsValue>> = const { RefCell::new(None) };
}

fn call(object: &JsValue, method: &str) -> Option<Promise> {
    member(object, method)?
        .unchecked_into::<Function>()
        .call1(object, &"screen".into())
        .ok()
        .map(JsCast::unchecked_into)
}

fn hold(lock: Option<JsValue>) {
    LOCK.replace(lock).and_then(|old| call(&old, "release"));
}

pub(crate) fn keep_awake(wanted: bool) {
    WANTED.set(wanted);
    let request = member(&window().navigator(), "wakeLock").filter(|_| wanted).and_then(|api| call(&api, "request"));
    let Some(request) = request else { return hold(None) };
    spawn_local(async {
        hold(JsFuture::from(request).await.ok());
        if !WANTED.get() {
            hold(None);
        }
    });
}

/// The browser drops the lock whenever the page is hidden.
pub(crate) fn renew_on_return() {
    listen(&document(), "visibilitychange", Box::new(|_| keep_awake(WANTED.get())));
}
