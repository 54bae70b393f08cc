use std::sync::Arc;

use leptos::prelude::*;

use super::{Getter, Icon, Run, text};
use crate::ui::route::Route;

pub(in crate::ui) struct Button {
    contents: Vec<AnyView>,
    press: Run,
    class: &'static str,
    name: Option<String>,
    shortcut: Option<&'static str>,
    enabled: Option<Getter<bool>>,
    pressed: Option<Getter<bool>>,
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
        Self::around(vec![icon.view()], Arc::new(press)).named(name).class("button square")
    }

    pub(in crate::ui) fn around(contents: Vec<AnyView>, press: Run) -> Self {
        Button { contents, press, class: "button", name: None, shortcut: None, enabled: None, pressed: None }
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

    pub(in crate::ui) fn view(self) -> AnyView {
        let Button { contents, press, class, name, shortcut, enabled, pressed } = self;
        view! {
            <button
                type="button"
                class=class
                title=name.clone()
                aria-label=name
                aria-keyshortcuts=shortcut
                aria-pressed=pressed.map(|pressed| move || pressed().to_string())
                disabled=enabled.map(|enabled| move || !enabled())
                on:click=move |_| press()
            >
                {contents}
            </button>
        }
        .into_any()
    }
}
