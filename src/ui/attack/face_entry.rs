use super::die::printed;
use crate::dice::Face;

use crate::ui::dice_entry::{DiceEntry, TakeFace};
use crate::ui::later::with_later;
use crate::ui::prelude::*;

/// A die with more faces than this is typed in the box.
const MOST_KEYS: i32 = 20;

/// A box for the wanted die's face, and for those that follow it, with a button for each face where they are few.
pub(super) fn face_entry(
    owner: Getter<String>,
    wanted: Memo<Option<Face>>,
    entry: DiceEntry,
    typed: TakeFace,
    others: Vec<AnyView>,
) -> AnyView {
    let title = move || {
        let face = wanted.get()?;
        let stage = if face.stage.starts_with(&face.purpose) { String::new() } else { format!(" for {}", face.stage) };
        Some(format!("{}'s {}{stage} ({})", owner(), face.purpose, face.kind()))
    };
    let keys = memo(move || wanted.read().as_ref().map(keys).unwrap_or_default());
    let pressed = typed.clone();
    let keypad = each(
        move || keys.get(),
        move |key| {
            let label = key.clone();
            let typed = pressed.clone();
            let press = move || {
                entry.replace(key.clone());
                enter(entry, wanted, &typed);
            };
            Button::new(&label, press).repeats().view()
        },
    );
    let lacks_a_minus = move || keys.read().is_empty() && wanted.read().as_ref().is_some_and(|face| face.low < 0);
    let id = unique_id();
    let input = view! {
        <input
            id=id.clone()
            type="text"
            inputmode="numeric"
            autocomplete="off"
            prop:value=following(move || entry.text.get())
            on:input=move |event| entry.replace(event_target_value(&event))
        />
    };
    let submit = Button::new("Enter", move || enter(entry, wanted, &typed)).submits().view();
    let controls = [input.into_any(), when(lacks_a_minus, move || sign_key(entry)), submit].into_iter().chain(others);
    let parts = view! {
        <label class="prompt-title" for=id>{text(move || title().unwrap_or_default())}</label>
        {block("keypad", vec![keypad])}
        {row(controls.collect())}
        <p class="reading" role="status">{text(move || entry.account.get())}</p>
        <p class="fault" role="alert">{text(move || entry.refusal.get())}</p>
    };
    form("prompt", vec![parts.into_any()])
}

/// A lone face needs no reading of lists, which is in the page's second file.
fn enter(entry: DiceEntry, wanted: Memo<Option<Face>>, typed: &TakeFace) {
    if entry.enter_one(wanted, typed) {
        return;
    }
    let typed = typed.clone();
    with_later(move |later| {
        if wanted.try_get_untracked().is_some()
            && let Some(words) = (later.enter_dice)(entry, wanted, &typed)
        {
            app().tell(&words);
        }
    });
}

fn keys(face: &Face) -> Vec<String> {
    let (low, high) = face.range();
    if high.saturating_sub(low) < MOST_KEYS {
        (low..=high).map(|value| printed(face, value)).collect()
    } else {
        Vec::new()
    }
}

/// An iPhone's number pad has no minus.
fn sign_key(entry: DiceEntry) -> AnyView {
    let flip = move || {
        let text = entry.text.get_untracked();
        entry.replace(text.strip_prefix('-').map_or_else(|| format!("-{text}"), String::from));
    };
    Button::new("±", flip).named("Change the sign of the face").class("button square").beside_a_box().view()
}
