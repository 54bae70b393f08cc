use leptos::task::spawn_local;
use leptos::web_sys::HtmlTextAreaElement;

use crate::browser::page;
use crate::campaign::PostFormat;
use crate::ui::prelude::*;

pub(super) fn format_choice() -> AnyView {
    let format = app().setting(
        |settings| settings.post_format as usize,
        |settings, index| settings.post_format = PostFormat::ALL[index],
    );
    segmented("Format", &PostFormat::ALL.map(PostFormat::label), format)
}

/// As `format_choice`, with what must be known to post in it.
pub(super) fn post_format_choice() -> AnyView {
    let format = chosen_format();
    let advice = when(
        move || format.get() == PostFormat::Reddit,
        || hint("Paste it into Reddit's Markdown editor. The rich text editor would show the marks as they are."),
    );
    block("stack tight", vec![format_choice(), advice])
}

pub(super) fn chosen_format() -> Memo<PostFormat> {
    memo(|| app().settings.read().post_format)
}

/// Text to be taken elsewhere. Where the clipboard is not available, it is selected instead.
///
/// `copied` runs only once all of it is on the clipboard, which may be after the view has gone.
pub(super) fn copyable(
    label: &str,
    action: &str,
    words: String,
    rows: u8,
    copied: Handler,
    beside: AnyView,
) -> AnyView {
    let id = unique_id();
    let selector = format!("#{id}");
    let text = words.clone();
    let by_button = copied.clone();
    let copy = move || {
        let selector = selector.clone();
        let text = text.clone();
        let copied = by_button.clone();
        spawn_local(async move {
            if page::copy(&text).await {
                copied();
                app().tell("Copied.");
            } else {
                page::select_soon(&selector);
                app().tell("The clipboard is not available here. The text is selected: copy it from the box.");
            }
        });
    };
    let by_hand = move |event: leptos::ev::ClipboardEvent| {
        let area = event_target::<HtmlTextAreaElement>(&event);
        if (area.selection_start(), area.selection_end()) == (Ok(Some(0)), Ok(Some(area.text_length()))) {
            copied();
        }
    };
    view! {
        <div class="field wide">
            <label for=id.clone()>{label.to_owned()}</label>
            <textarea id=id class="copyable" readonly rows=rows.to_string() prop:value=words on:copy=by_hand></textarea>
        </div>
        {row(vec![Button::new(action, copy).primary().view(), beside])}
    }
    .into_any()
}
