//! What is being typed in a box, and how a box in error holds back the buttons that depend on it.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::wasm_bindgen::JsCast;
use leptos::web_sys::{Element, Event, HtmlElement};

use super::{Bind, Handler, following, memo, text};
use crate::schema::typed::Unread;

/// A box holds back the buttons within the nearest of these around it. The screen is the default, and not the card,
/// because one card's button often works on another's values, as Roll does.
const SCOPES: &str = "form, dialog, .screen";

/// If a box that the button depends on has no value, points it out and says so.
pub(super) fn holds_back(button: &Element) -> bool {
    let scope_of = |element: &Element| element.closest(SCOPES).ok().flatten();
    let Ok(boxes) = document().query_selector_all("[aria-invalid=true]") else { return false };
    let mut boxes = (0..boxes.length()).filter_map(|index| boxes.item(index)?.dyn_into::<HtmlElement>().ok());
    let Some(faulty) = boxes.find(|faulty| scope_of(faulty).is_some_and(|scope| scope.contains(Some(button)))) else {
        return false;
    };
    faulty.focus().ok();
    if let Ok(event) = Event::new("invalid") {
        faulty.dispatch_event(&event).ok();
    }
    true
}

/// The value that a text gives, with a note on how where that is not plain.
pub(super) struct TextReading {
    pub value: String,
    pub note: String,
}

/// Reads a box's text, given the value that it had when the typing began.
pub(super) type TextReader = Arc<dyn Fn(&str, &str) -> Result<TextReading, Unread> + Send + Sync>;

#[derive(Clone)]
struct TypedText {
    text: String,
    /// The note on a good text, or what is wrong with a bad one.
    verdict: Result<String, Unread>,
    before: String,
    /// The value that the typing has led to. Once the real one differs, it was changed from elsewhere.
    stored: String,
}

/// A box's text, which is stored at each keystroke while it is valid, and stays in the box while it is not.
pub(super) struct Typing {
    bind: Bind<String>,
    value: Memo<String>,
    draft: RwSignal<Option<TypedText>>,
    read: TextReader,
    /// While the text is not valid, the last that was stands, rather than the one from before the typing. That is for
    /// prose, where most of a long note is better than none. The start of a number or a formula is another one.
    keeps_last_valid: bool,
    /// Runs before the typing begins and after it ends, never in between.
    settle: Handler,
}

impl Typing {
    pub(super) fn new(bind: Bind<String>, read: TextReader, keeps_last_valid: bool, settle: Handler) -> Arc<Self> {
        let shown = bind.clone();
        let draft = RwSignal::new(None::<TypedText>);
        let value = memo(move || shown.get());
        // Otherwise an Undo that brought back the old value would bring back the old text with it.
        Effect::new(following(move || {
            let value = value.get();
            if draft.read_untracked().as_ref().is_some_and(|draft| draft.stored != value) {
                draft.set(None);
            }
        }));
        Arc::new(Typing { bind, value, draft, read, keeps_last_valid, settle })
    }

    fn draft(&self) -> Option<TypedText> {
        self.draft.get().filter(|draft| draft.stored == *self.value.read())
    }

    pub(super) fn shown(&self) -> String {
        self.draft().map_or_else(|| self.value.get(), |draft| draft.text)
    }

    pub(super) fn is_invalid(&self) -> bool {
        self.draft().is_some_and(|draft| draft.verdict.is_err())
    }

    pub(super) fn take(&self, text: String) {
        let before = untrack(|| self.draft()).map(|draft| draft.before).unwrap_or_else(|| {
            (self.settle)();
            self.value.get_untracked()
        });
        let (stored, verdict) = match untrack(|| (self.read)(&text, &before)) {
            Ok(TextReading { value, note }) => (value, Ok(note)),
            Err(unread) if self.keeps_last_valid => (self.value.get_untracked(), Err(unread)),
            Err(unread) => (before.clone(), Err(unread)),
        };
        if stored != self.value.get_untracked() {
            self.bind.set(stored.clone());
        }
        // A value that was refused leaves no draft, so the box goes back to the real one.
        let is_stored = self.value.try_get_untracked().is_some_and(|value| value == stored);
        self.draft.try_set(is_stored.then_some(TypedText { text, verdict, before, stored }));
    }

    /// Ends the typing, and gives the value from before it. A text that is not valid stays, and goes on holding buttons
    /// back.
    pub(super) fn finish(&self) -> Option<String> {
        let draft = self.draft.try_get_untracked().flatten().filter(|draft| draft.verdict.is_ok())?;
        self.draft.set(None);
        (self.settle)();
        Some(draft.before)
    }

    /// Says what is wrong, even with a text that is only unfinished.
    pub(super) fn point_out(&self) {
        self.draft.update(|draft| {
            if let Some(TypedText { verdict: Err(unread), .. }) = draft {
                *unread = Unread::Wrong(unread.words().to_owned());
            }
        });
    }

    /// Stores a value that came by a tap or a key, in place of whatever was typed.
    pub(super) fn replace(&self, value: String) {
        self.draft.set(None);
        (self.settle)();
        self.bind.set(value);
        (self.settle)();
    }

    /// The line under the box, which `aria-describedby` names by `id`.
    pub(super) fn message(self: &Arc<Self>, id: String) -> AnyView {
        let worded = self.clone();
        let judged = self.clone();
        let words = move || match worded.draft().map(|draft| draft.verdict) {
            Some(Ok(words) | Err(Unread::Wrong(words))) => words,
            _ => String::new(),
        };
        let class = move || if judged.is_invalid() { "fault" } else { "reading" };
        view! { <p class=following(class) id=id aria-live="polite">{text(words)}</p> }.into_any()
    }
}
