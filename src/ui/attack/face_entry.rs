use std::sync::Arc;

use crate::dice::Face;
use crate::rules::Report;
use crate::ui::prelude::*;

/// Takes a face, and says whether the next in a list may follow it.
pub(super) type Typed = Arc<dyn Fn(Face) -> bool + Send + Sync>;

/// A box for the wanted die's face, and for those that follow it, with a button for each face where they are few.
/// What is not used stays in `entered`.
pub(super) fn face_entry(
    report: Memo<Option<Report>>,
    wanted: Memo<Option<Face>>,
    entered: RwSignal<String>,
    typed: Typed,
    others: Vec<AnyView>,
) -> AnyView {
    let refusal = RwSignal::new(String::new());
    let enter = Arc::new(move |list: String| {
        entered.set(list);
        while let Some(face) = wanted.get_untracked() {
            let list = entered.get_untracked();
            let read = face.first_in(&list);
            refusal.set(read.clone().err().unwrap_or_default());
            let Ok((face, rest)) = read else { return };
            entered.set(rest.to_owned());
            if !typed(face) || rest.is_empty() {
                return;
            }
        }
    });
    let title = move || {
        let (report, face) = (report.get()?, wanted.get()?);
        let stage = if face.stage.starts_with(&face.purpose) { String::new() } else { format!(" for {}", face.stage) };
        Some(format!("{}'s {}{stage} ({})", report.names().of(face.owner), face.purpose, face.kind()))
    };
    let pressed = enter.clone();
    let keys = move || {
        let (low, high) = wanted.read().as_ref().map_or((1, 0), Face::range);
        if high.saturating_sub(low) < 12 { (low..=high).map(|face| face.to_string()).collect() } else { Vec::new() }
    };
    let keypad = each(keys, move |face| {
        let (pressed, label) = (pressed.clone(), face.clone());
        button(&label, move || pressed(face.clone()))
    });
    let id = unique_id();
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        enter(entered.get_untracked());
    };
    view! {
        <form class="prompt" on:submit=submit>
            <label class="prompt-title" for=id.clone()>{text(move || title().unwrap_or_default())}</label>
            {block("keypad", vec![keypad])}
            <div class="row">
                <input
                    id=id
                    type="text"
                    inputmode="numeric"
                    autocomplete="off"
                    prop:value=move || entered.get()
                    on:input=move |event| entered.set(event_target_value(&event))
                />
                <button type="submit" class="button">"Enter"</button>
                {others}
            </div>
            <p class="fault" role="alert">{text(move || refusal.get())}</p>
        </form>
    }
    .into_any()
}
