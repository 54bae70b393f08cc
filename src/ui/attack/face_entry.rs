use std::sync::Arc;

use super::die::printed;
use crate::dice::Face;
use crate::dice::paste::Paste;

use crate::ui::later::with_later;
use crate::ui::prelude::*;

/// A die with more faces than this is typed in the box.
const MOST_KEYS: i32 = 20;

/// Takes a face, and says whether the next in a list may follow it.
pub(in crate::ui) type TakeFace = Arc<dyn Fn(Face) -> bool + Send + Sync>;

/// What is in the box, and what was said of it. It outlasts the box, so that a list can wait through a choice.
#[derive(Clone, Copy, Default)]
pub(in crate::ui) struct DiceEntry {
    text: RwSignal<String>,
    /// The line that the text is the rest of, until the text is edited. It knows which dice its faces came from.
    paste: StoredValue<Option<Paste>>,
    account: RwSignal<String>,
    refusal: RwSignal<String>,
}

impl DiceEntry {
    pub(super) fn clear(self) {
        self.replace(String::new());
        self.account.set(String::new());
        self.refusal.set(String::new());
    }

    fn replace(self, text: String) {
        self.text.set(text);
        self.paste.set_value(None);
    }

    /// A lone face needs no reading of lists, which is in the page's second file.
    fn enter(self, wanted: Memo<Option<Face>>, typed: &TakeFace) {
        let die = wanted.get_untracked().filter(|_| self.paste.read_value().is_none());
        if let Some(face) = die.and_then(|die| die.retyped(&self.text.get_untracked()).ok()) {
            self.clear();
            typed(face);
            return;
        }
        let typed = typed.clone();
        with_later(move |later| {
            if wanted.try_get_untracked().is_some() {
                (later.enter_dice)(self, wanted, &typed);
            }
        });
    }

    /// Gives each die that is wanted the next face. What the attack may yet use stays in the box.
    pub(in crate::ui) fn enter_list(self, wanted: Memo<Option<Face>>, typed: &TakeFace) {
        let (Some(first), line) = (wanted.get_untracked(), self.text.get_untracked()) else { return };
        let begun = self.paste.write_value().take();
        let mut paste = match begun.map_or_else(|| Paste::read(&line, &first), Ok) {
            Ok(paste) => paste,
            Err(refusal) => return self.refusal.set(refusal),
        };
        self.clear();
        while let Some(die) = wanted.get_untracked().filter(|_| !paste.is_empty()) {
            match paste.take(&die).map(|face| typed(face)) {
                Ok(true) => {}
                Ok(false) => return tell_of_the_end(&paste),
                Err(refusal) => {
                    self.refusal.set(refusal);
                    break;
                }
            }
        }
        self.account.set(paste.account().unwrap_or_default());
        if !paste.is_empty() {
            self.text.set(if paste.is_begun() { paste.rest() } else { line });
            self.paste.set_value(Some(paste));
        }
    }
}

/// The box has gone with the attack, so this is said in a toast.
fn tell_of_the_end(paste: &Paste) {
    let spare = format!("Not used, because the attack needed no more dice: {:.60}", paste.rest());
    let sentences: Vec<_> = paste.account().into_iter().chain((!paste.is_empty()).then_some(spare)).collect();
    if !sentences.is_empty() {
        app().tell(&sentences.join(" "));
    }
}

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
                entry.enter(wanted, &typed);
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
    let enter = Button::new("Enter", move || entry.enter(wanted, &typed)).submits().view();
    let controls = [input.into_any(), when(lacks_a_minus, move || sign_key(entry)), enter].into_iter().chain(others);
    let parts = view! {
        <label class="prompt-title" for=id>{text(move || title().unwrap_or_default())}</label>
        {block("keypad", vec![keypad])}
        {row(controls.collect())}
        <p class="reading" role="status">{text(move || entry.account.get())}</p>
        <p class="fault" role="alert">{text(move || entry.refusal.get())}</p>
    };
    form("prompt", vec![parts.into_any()])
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
