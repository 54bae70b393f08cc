//! What has been typed or pasted for the dice that an attack waits for.

use std::sync::Arc;

use leptos::prelude::*;

use crate::dice::Face;
use crate::dice::paste::Paste;

/// Takes a face, and says whether the next in a list may follow it.
pub(super) type TakeFace = Arc<dyn Fn(Face) -> bool + Send + Sync>;

/// What is in the box, and what was said of it. It outlasts the box, so that a list can wait through a choice.
#[derive(Clone, Copy, Default)]
pub(super) struct DiceEntry {
    pub text: RwSignal<String>,
    /// The line that the text is the rest of, until the text is edited. It knows which dice its faces came from.
    paste: StoredValue<Option<Paste>>,
    pub account: RwSignal<String>,
    pub refusal: RwSignal<String>,
}

impl DiceEntry {
    pub(super) fn clear(self) {
        self.replace(String::new());
        self.account.set(String::new());
        self.refusal.set(String::new());
    }

    pub(super) fn replace(self, text: String) {
        self.text.set(text);
        self.paste.set_value(None);
    }

    /// Takes what is in the box if it is one face alone, and says whether it was.
    pub(super) fn enter_one(self, wanted: Memo<Option<Face>>, typed: &TakeFace) -> bool {
        let die = wanted.get_untracked().filter(|_| self.paste.read_value().is_none());
        let Some(face) = die.and_then(|die| die.retyped(&self.text.get_untracked()).ok()) else { return false };
        self.clear();
        typed(face);
        true
    }

    /// Gives each die that is wanted the next face. What the attack may yet use stays in the box. If the attack
    /// ends, the box goes with it, so this gives whatever is left to say.
    pub(super) fn enter_list(self, wanted: Memo<Option<Face>>, typed: &TakeFace) -> Option<String> {
        let first = wanted.get_untracked()?;
        let line = self.text.get_untracked();
        let begun = self.paste.write_value().take();
        let mut paste = match begun.map_or_else(|| Paste::read(&line, &first), Ok) {
            Ok(paste) => paste,
            Err(refusal) => {
                self.refusal.set(refusal);
                return None;
            }
        };
        self.clear();
        while let Some(die) = wanted.get_untracked().filter(|_| !paste.is_empty()) {
            match paste.take(&die).map(|face| typed(face)) {
                Ok(true) => {}
                Ok(false) => return last_words(&paste),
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
        None
    }
}

fn last_words(paste: &Paste) -> Option<String> {
    let spare = format!("Not used, because the attack needed no more dice: {:.60}", paste.rest());
    let sentences: Vec<_> = paste.account().into_iter().chain((!paste.is_empty()).then_some(spare)).collect();
    (!sentences.is_empty()).then(|| sentences.join(" "))
}
