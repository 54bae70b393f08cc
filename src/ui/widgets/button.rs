use std::sync::Arc;

use leptos::ev::MouseEvent;
use leptos::prelude::*;
use leptos::web_sys::Element;

use super::typing::holds_back;
use super::{Getter, Handler, Icon, following, text};
use crate::ui::route::Route;

/// A button whose name starts with one of these gets away from a box in error, so it is never held back.
const WAYS_OUT: [&str; 12] =
    ["Back", "Cancel", "Close", "Delete", "Discard", "Dismiss", "Leave", "Redo", "Remove", "Reset", "Stop", "Undo"];

/// It ignores the second half of a double tap, and is held back while a box that it depends on is in error or empty.
pub(in crate::ui) struct Button {
    contents: Vec<AnyView>,
    press: Handler,
    class: &'static str,
    name: Option<String>,
    shortcut: Option<&'static str>,
    enabled: Option<Getter<bool>>,
    pressed: Option<Getter<bool>>,
    traits: ButtonTraits,
}

#[derive(Clone, Copy, Default)]
struct ButtonTraits {
    repeats: bool,
    submits: bool,
    never_held: bool,
    beside_a_box: bool,
}

/// A plain button with a fixed label.
pub(in crate::ui) fn button(label: &str, press: impl Fn() + Send + Sync + 'static) -> AnyView {
    Button::new(label, press).view()
}

/// A link to another screen that looks like a button.
pub(in crate::ui) fn link(label: &str, class: &'static str, route: &Route) -> AnyView {
    view! { <a class=class href=route.hash()>{label.to_owned()}</a> }.into_any()
}

impl Button {
    pub(in crate::ui) fn new(label: &str, press: impl Fn() + Send + Sync + 'static) -> Self {
        Self::around(vec![label.to_owned().into_any()], Arc::new(press))
    }

    pub(in crate::ui) fn labelled(
        label: impl Fn() -> String + Send + Sync + 'static,
        press: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        Self::around(vec![text(label)], Arc::new(press))
    }

    /// An icon alone, with a name for screen readers.
    pub(in crate::ui) fn icon(icon: Icon, name: &str, press: impl Fn() + Send + Sync + 'static) -> Self {
        let button = Self::around(vec![icon.view()], Arc::new(press)).named(name).class("button square");
        if [Icon::PLUS, Icon::MINUS, Icon::UNDO, Icon::REDO].contains(&icon) { button.repeats() } else { button }
    }

    pub(in crate::ui) fn around(contents: Vec<AnyView>, press: Handler) -> Self {
        let traits = ButtonTraits::default();
        Button { contents, press, class: "button", name: None, shortcut: None, enabled: None, pressed: None, traits }
    }

    pub(in crate::ui) fn class(self, class: &'static str) -> Self {
        Button { class, ..self }
    }

    pub(in crate::ui) fn primary(self) -> Self {
        self.class("button primary")
    }

    pub(in crate::ui) fn danger(self) -> Self {
        self.class("button danger")
    }

    pub(in crate::ui) fn named(self, name: &str) -> Self {
        Button { name: Some(name.to_owned()), ..self }
    }

    pub(in crate::ui) fn shortcut(self, keys: &'static str) -> Self {
        Button { shortcut: Some(keys), ..self }
    }

    pub(in crate::ui) fn enabled(self, enabled: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Button { enabled: Some(Arc::new(enabled)), ..self }
    }

    pub(in crate::ui) fn pressed(self, pressed: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Button { pressed: Some(Arc::new(pressed)), ..self }
    }

    /// Quick taps on it are meant, as on a counter or a keypad, and each counts.
    pub(in crate::ui) fn repeats(self) -> Self {
        Button { traits: ButtonTraits { repeats: true, ..self.traits }, ..self }
    }

    /// Enter in a box of its `form` presses it.
    pub(in crate::ui) fn submits(self) -> Self {
        Button { traits: ButtonTraits { submits: true, ..self.traits }, ..self }
    }

    /// It reads no box.
    pub(in crate::ui) fn never_held(self) -> Self {
        Button { traits: ButtonTraits { never_held: true, ..self.traits }, ..self }
    }

    /// It does by a tap what a key does in the box, so Tab passes it by, and the box keeps the focus.
    pub(in crate::ui) fn beside_a_box(self) -> Self {
        Button { traits: ButtonTraits { beside_a_box: true, ..self.traits }, ..self }.repeats().never_held()
    }

    pub(in crate::ui) fn view(self) -> AnyView {
        let Button { contents, press, class, name, shortcut, enabled, pressed, traits } = self;
        let click = move |event: MouseEvent| {
            let button = event_target::<Element>(&event).closest("button").ok().flatten();
            if traits.never_held || !button.is_some_and(|button| !is_a_way_out(&button) && holds_back(&button)) {
                press();
            }
        };
        let keep_focus = move |event: MouseEvent| {
            if traits.beside_a_box {
                event.prevent_default();
            }
        };
        view! {
            <button
                type=if traits.submits { "submit" } else { "button" }
                tabindex=traits.beside_a_box.then_some("-1")
                data-repeats=traits.repeats
                class=class
                title=name.clone()
                aria-label=name
                aria-keyshortcuts=shortcut
                aria-pressed=pressed.map(|pressed| following(move || pressed().to_string()))
                disabled=enabled.map(|enabled| following(move || !enabled()))
                on:mousedown=keep_focus
                on:click=click
            >
                {contents}
            </button>
        }
        .into_any()
    }
}

fn is_a_way_out(button: &Element) -> bool {
    let name = button.get_attribute("aria-label").or_else(|| button.text_content()).unwrap_or_default();
    name.split(' ').next().is_some_and(|verb| WAYS_OUT.contains(&verb))
}
