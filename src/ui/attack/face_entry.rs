use std::sync::Arc;

use crate::dice::Face;
use crate::rules::Report;
use crate::ui::prelude::*;

/// A box for the wanted die's face, and for those that follow it, with a button for each face where they are few.
pub(super) fn face_entry(
    report: Memo<Option<Report>>,
    wanted: Memo<Option<Face>>,
    typed: Arc<dyn Fn(Face) + Send + Sync>,
    others: Vec<AnyView>,
    advice: &'static str,
) -> AnyView {
    let (entered, refusal) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let enter = Arc::new(move |text: &str| {
        let mut rest = text;
        while let Some(face) = wanted.get_untracked() {
            match face.first_in(rest) {
                Ok((face, after)) => {
                    rest = after;
                    typed(face);
                }
                Err(fault) => {
                    entered.set(rest.to_owned());
                    return refusal.set(fault);
                }
            }
            if rest.is_empty() {
                break;
            }
        }
        entered.try_set(String::new());
        refusal.try_set(String::new());
        if !rest.is_empty() {
            app().tell(&format!("Not used, because no die was waiting: {rest:.60}"));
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
        button(&label, move || pressed(&face))
    });
    let id = unique_id();
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        enter(&entered.get_untracked());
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
            {hint(advice)}
            <p class="fault" role="alert">{text(move || refusal.get())}</p>
        </form>
    }
    .into_any()
}
