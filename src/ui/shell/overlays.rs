use gloo_timers::callback::Timeout;
use leptos::html;

use crate::ui::app::{Toast, ToastButton};
use crate::ui::prelude::*;

const TOAST_MS: u32 = 5_000;

pub(super) fn overlays() -> AnyView {
    let app = app();
    let element = NodeRef::<html::Dialog>::new();
    let is_open = memo(move || app.dialog.read().is_some());
    Effect::new(move || match element.get() {
        Some(element) if is_open.get() => element.show_modal().unwrap_or_default(),
        Some(element) => element.close(),
        None => {}
    });
    let contents = live(move || {
        let Some((title, contents)) = app.dialog.get() else { return nothing() };
        let close = Button::icon(Icon::CLOSE, "Close", move || app.close_dialog()).view();
        let head = view! { <h2 id="dialog-title">{title}</h2> }.into_any();
        block("stack", vec![block("dialog-head", vec![head, close]), untrack(|| contents())])
    });
    // A file input's own `cancel` bubbles up to here, when its picker is closed with no file.
    let cancelled = move |event: leptos::ev::Event| {
        if event.target() == event.current_target() {
            app.close_dialog();
        }
    };
    // A modal dialog hides the rest of the page from everyone, so messages follow it in.
    view! {
        <dialog node_ref=element aria-labelledby="dialog-title" on:cancel=cancelled>
            {contents}
            {when(move || is_open.get(), toast)}
        </dialog>
        <aside aria-label="Messages">
            {when(move || !is_open.get() && super::for_the_gm(), toast)}
            <p class="visually-hidden" role="status" id="announcer">{text(move || app.announcement.get())}</p>
        </aside>
    }
    .into_any()
}

/// A plain message goes by itself. A refusal or an offer waits to be read.
fn toast() -> AnyView {
    let app = app();
    let message = live(move || {
        let Some(Toast { text, is_fault, offer }) = app.toast.get() else { return nothing() };
        if !is_fault && offer.is_none() {
            // This is dropped, and so called off, when another toast takes this one's place.
            let timer = Timeout::new(TOAST_MS, move || app.toast.set(None));
            StoredValue::new_local(timer);
        }
        let offer = offer.map_or_else(nothing, |ToastButton { label, take }| button(label, move || take()));
        let dismiss = Button::icon(Icon::CLOSE, "Dismiss", move || app.toast.set(None)).view();
        block(if is_fault { "toast grave" } else { "toast" }, vec![line("", text), offer, dismiss])
    });
    view! { <div class="toasts no-print" role="status">{message}</div> }.into_any()
}
