use leptos::ev::{self, KeyboardEvent};
use leptos::task::spawn_local;
use leptos::web_sys::Element;

use crate::browser::page;
use crate::ui::prelude::*;

/// A shortcut presses the button that lists it in `aria-keyshortcuts`, so it does just what a tap would.
pub(super) fn listen() {
    window_event_listener(ev::keydown, |event| {
        if shortcut(&event).is_some_and(|keys| page::press_shortcut(&keys)) {
            event.prevent_default();
        }
    });
    // A button can remove itself. Whoever pressed it from the keyboard is then given the main action to go on from.
    window_event_listener(ev::click, |event| {
        let by_keyboard = event.detail() == 0;
        spawn_local(async move {
            page::sleep(30).await;
            if by_keyboard && page::focus_is_lost() {
                page::focus_first_of(&[
                    "dialog[open] button",
                    "main .prompt button",
                    "main .primary:enabled",
                    "main h1",
                ]);
            }
        });
    });
}

fn shortcut(event: &KeyboardEvent) -> Option<String> {
    let command = event.ctrl_key() || event.meta_key();
    // Alt changes the letter that a Mac reports, and a keyboard's layout changes the code.
    let letter = if command { event.key().to_uppercase() } else { event.code().strip_prefix("Key")?.to_owned() };
    match (event.alt_key(), command, event.shift_key()) {
        _ if letter.len() != 1 || !letter.bytes().all(|byte| byte.is_ascii_uppercase()) => None,
        (true, false, false) if !types_a_character(event, &letter) => Some(format!("Alt+{letter}")),
        // In a text box these keys undo the typing.
        (false, true, shift) if !page::is_typing() => {
            Some(format!("Control+{}{letter}", if shift { "Shift+" } else { "" }))
        }
        _ => None,
    }
}

/// On a Mac, Option and a letter type another character, or the accent of one such as ñ. A number has no use for those.
fn types_a_character(event: &KeyboardEvent, letter: &str) -> bool {
    page::is_typing()
        && !event.key().eq_ignore_ascii_case(letter)
        && !event_target::<Element>(event).has_attribute("inputmode")
}
