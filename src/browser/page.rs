//! The window and the document.

use gloo_timers::future::TimeoutFuture;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::js_sys::{Date, Function, Promise, Reflect};
use web_sys::{Document, Event, EventTarget, HtmlElement, HtmlInputElement, HtmlTextAreaElement, Window};

pub(super) fn window() -> Window {
    web_sys::window().unwrap_throw()
}

pub(super) fn document() -> Document {
    window().document().unwrap_throw()
}

/// A member that the browser may not have.
pub(super) fn member(object: &JsValue, name: &str) -> Option<JsValue> {
    Reflect::get(object, &name.into()).ok().filter(JsValue::is_truthy)
}

/// Listens for as long as the page lives.
pub(super) fn listen(target: &EventTarget, event: &str, listener: Box<dyn FnMut(Event)>) {
    target.add_event_listener_with_callback(event, Closure::wrap(listener).into_js_value().unchecked_ref()).ok();
}

fn find(selector: &str) -> Option<HtmlElement> {
    document().query_selector(selector).ok().flatten().map(JsCast::unchecked_into)
}

pub(super) fn build_folder() -> String {
    find("meta[name=reckoner-build]").and_then(|meta| meta.get_attribute("content")).unwrap_or_default()
}

/// Milliseconds since 1970.
pub(crate) fn now() -> u64 {
    Date::now() as u64
}

/// Today's date here, as 2031-04-09.
pub(crate) fn today() -> String {
    let date = Date::new_0();
    format!("{}-{:02}-{:02}", date.get_full_year(), date.get_month() + 1, date.get_date())
}

pub(crate) fn random_seed() -> u64 {
    getrandom::u64().unwrap_or_else(|_| now())
}

pub(crate) fn cores() -> usize {
    (window().navigator().hardware_concurrency() as usize).clamp(1, 8)
}

pub(crate) async fn sleep(milliseconds: i32) {
    TimeoutFuture::new(milliseconds.try_into().unwrap_or(0)).await;
}

pub(crate) fn hash() -> String {
    window().location().hash().unwrap_or_default()
}

pub(crate) fn go_to(hash: &str) {
    window().location().set_hash(hash).ok();
}

/// Goes there without leaving a step for the back button.
pub(crate) fn redirect(hash: &str) {
    window().location().replace(&address_of(hash)).ok();
}

pub(crate) fn reload() {
    window().location().reload().ok();
}

pub(crate) fn address_of(hash: &str) -> String {
    let address = window().location().href().unwrap_or_default();
    format!("{}{hash}", address.split('#').next().unwrap_or_default())
}

pub(crate) fn set_title(title: &str) {
    document().set_title(title);
}

/// Reports whether the device is in dark mode, now and whenever that changes.
pub(crate) fn follow_dark_mode(report: impl Fn(bool) + 'static) {
    if let Ok(Some(query)) = window().match_media("(prefers-color-scheme: dark)") {
        report(query.matches());
        listen(&query.clone(), "change", Box::new(move |_| report(query.matches())));
    }
}

pub(crate) fn has_mouse() -> bool {
    window().match_media("(pointer: fine)").ok().flatten().is_some_and(|query| query.matches())
}

pub(crate) fn dress(dark: bool, hue: u16) {
    if let Some(root) = find("html") {
        root.set_attribute("data-theme", if dark { "dark" } else { "light" }).ok();
        root.style().set_property("--hue", &hue.to_string()).ok();
    }
}

pub(crate) fn print() {
    window().print().ok();
}

pub(crate) fn scroll_to_top() {
    window().scroll_to_with_x_and_y(0.0, 0.0);
}

/// Acts on an element once the page has caught up with the last change.
fn soon(selector: &str, act: fn(&HtmlElement)) {
    let selector = selector.to_owned();
    wasm_bindgen_futures::spawn_local(async move {
        sleep(0).await;
        if let Some(element) = find(&selector) {
            act(&element);
        }
    });
}

fn focus(element: &HtmlElement) {
    element.focus().ok();
}

pub(crate) fn focus_soon(selector: &str) {
    soon(selector, focus);
}

/// Focuses a text box, and selects what it holds.
pub(crate) fn select_soon(selector: &str) {
    soon(selector, |element| {
        focus(element);
        if let Some(area) = element.dyn_ref::<HtmlTextAreaElement>() {
            area.select();
        } else if let Some(input) = element.dyn_ref::<HtmlInputElement>() {
            input.select();
        }
    });
}

/// Scrolls the box that holds an element, and never the page, to bring the element to its middle.
pub(crate) fn centre_soon(selector: &str) {
    soon(selector, |element| {
        if let Some(holder) = element.offset_parent().filter(|holder| holder.tag_name() != "BODY") {
            holder.set_scroll_top(element.offset_top() - holder.client_height() / 2);
        }
    });
}

/// Scrolls back up to an element whose top has gone off the screen.
pub(crate) fn return_to_soon(selector: &str) {
    soon(selector, |element| {
        if element.get_bounding_client_rect().top() < 0.0 {
            element.scroll_into_view();
        }
    });
}

pub(crate) fn focus_first_of(selectors: &[&str]) {
    if let Some(element) = selectors.iter().find_map(|selector| find(selector)) {
        focus(&element);
    }
}

pub(crate) fn focus_is_lost() -> bool {
    find(":focus:not(:disabled)").is_none()
}

pub(crate) fn is_typing() -> bool {
    find("input[type=text]:focus, input[type=search]:focus, textarea:focus").is_some()
}

/// Presses the button that a shortcut names, and says whether there was one.
pub(crate) fn press_shortcut(keys: &str) -> bool {
    let scope = if find("dialog[open]").is_some() { "dialog" } else { "main" };
    let Some(button) = find(&format!("{scope} button[aria-keyshortcuts~='{keys}']:enabled")) else { return false };
    button.click();
    true
}

/// Says whether the text reached the clipboard.
pub(crate) async fn copy(text: &str) -> bool {
    let navigator = window().navigator();
    member(&navigator, "clipboard").is_some() && JsFuture::from(navigator.clipboard().write_text(text)).await.is_ok()
}

/// Calls one of boot.js's functions, and gives what it returns, which is a promise if it is anything.
pub(super) fn call_boot(name: &str, argument: &str) -> Promise {
    let function = member(&window(), "reckoner").and_then(|boot| member(&boot, name));
    let result = function.map(|function| function.unchecked_into::<Function>().call1(&JsValue::NULL, &argument.into()));
    result.and_then(Result::ok).unwrap_or_default().unchecked_into()
}

/// Shows the splash in place of the app, while its second file is downloaded.
pub(crate) fn show_waiting() {
    drop(call_boot("splash", "waiting"));
}

/// Says on the splash that the download failed, and ends when the person asks to try again.
pub(crate) async fn offer_another_try() {
    JsFuture::from(call_boot("splash", "failed")).await.ok();
}

pub(crate) fn hide_splash() {
    drop(call_boot("splash", ""));
}

/// Hands a panic to boot.js, which can still offer the backup when the wasm cannot.
pub(crate) fn report_panics() {
    std::panic::set_hook(Box::new(|panic| drop(call_boot("fail", &panic.to_string()))));
}
