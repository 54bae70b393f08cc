use leptos::html;
use leptos::task::spawn_local;

use crate::browser::page;
use crate::ui::app::Toast;
use crate::ui::prelude::*;

const TOAST_MS: i32 = 5_000;

pub(super) fn overlays() -> AnyView {
    let (app, element) = (app(), NodeRef::<html::Dialog>::new());
    let is_open = memo(move || app.dialog.read().is_some());
    Effect::new(move || match element.get() {
        Some(element) if is_open.get() => _ = element.show_modal(),
        Some(element) => element.close(),
        None => {}
    });
    let contents = live(move || {
        let Some((title, contents)) = app.dialog.get() else { return nothing() };
        let close = Button::icon(Icon::CLOSE, "Close", move || app.close_dialog()).view();
        let head = view! { <h2 id="dialog-title">{title}</h2> }.into_any();
        block("stack", vec![block("dialog-head", vec![head, close]), untrack(|| contents())])
    });
    // A modal dialog hides the rest of the page from everyone, so messages follow it in.
    view! {
        <dialog node_ref=element aria-labelledby="dialog-title" on:cancel=move |_: leptos::ev::Event| app.close_dialog()>
            {contents}
            {when(move || is_open.get(), toast)}
        </dialog>
        <aside aria-label="Messages">
            {when(move || !is_open.get(), toast)}
            <p class="visually-hidden" role="status" id="announcer">{text(move || app.announcement.get())}</p>
        </aside>
    }
    .into_any()
}

/// A plain message goes by itself. A refusal or an offer to undo waits to be read.
fn toast() -> AnyView {
    let app = app();
    let message = live(move || {
        let Some(Toast { text, is_fault, undo }) = app.toast.get() else { return nothing() };
        if !is_fault && undo.is_none() {
            let shown = text.clone();
            spawn_local(async move {
                page::sleep(TOAST_MS).await;
                app.toast.update(|toast| _ = toast.take_if(|toast| toast.text == shown));
            });
        }
        let undo = undo.map_or_else(nothing, |undo| {
            button("Undo", move || {
                undo();
                app.tell("Undone.");
            })
        });
        let dismiss = Button::icon(Icon::CLOSE, "Dismiss", move || app.toast.set(None)).view();
        block(if is_fault { "toast grave" } else { "toast" }, vec![line("", text), undo, dismiss])
    });
    view! { <div class="toasts no-print" role="status">{message}</div> }.into_any()
}
