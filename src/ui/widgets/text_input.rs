use std::sync::Arc;

use leptos::prelude::*;

use super::{Bind, text, unique_id};
use crate::browser::files;

/// Text past the limit stays in the box, with a message, and is not stored.
struct Limited {
    value: Bind<String>,
    limit: usize,
    /// The text, and what was stored when it was typed. Once that differs, it was changed from elsewhere.
    excess: RwSignal<Option<(String, String)>>,
}

impl Limited {
    fn new(value: Bind<String>, limit: usize) -> Arc<Self> {
        Arc::new(Limited { value, limit, excess: RwSignal::default() })
    }

    fn excess(&self) -> Option<String> {
        self.excess.get().filter(|(_, stored)| *stored == self.value.get()).map(|(typed, _)| typed)
    }

    fn shown(&self) -> String {
        self.excess().unwrap_or_else(|| self.value.get())
    }

    fn take(&self, typed: String) {
        let fits = typed.chars().count() <= self.limit;
        if fits {
            self.value.set(typed.clone());
        }
        self.excess.set((!fits).then(|| (typed, self.value.peek())));
    }

    fn frame(self: Arc<Self>, label: &str, id: String, control: AnyView) -> AnyView {
        let fault = move || {
            self.excess().map(|_| format!("Not saved: the limit is {} characters.", self.limit)).unwrap_or_default()
        };
        view! {
            <div class="field wide">
                <label for=id>{label.to_owned()}</label>
                {control}
                <p class="fault" aria-live="polite">{text(fault)}</p>
            </div>
        }
        .into_any()
    }
}

pub(in crate::ui) fn text_input(label: &str, limit: usize, value: Bind<String>) -> AnyView {
    let (id, limited) = (unique_id(), Limited::new(value, limit));
    let (shown, typed) = (limited.clone(), limited.clone());
    let control = view! {
        <input
            id=id.clone()
            type="text"
            autocomplete="off"
            prop:value=move || shown.shown()
            on:input=move |event| typed.take(event_target_value(&event))
        />
    };
    limited.frame(label, id, control.into_any())
}

pub(in crate::ui) fn text_area(label: &str, limit: usize, value: Bind<String>) -> AnyView {
    let (id, limited) = (unique_id(), Limited::new(value, limit));
    let (shown, typed) = (limited.clone(), limited.clone());
    let control = view! {
        <textarea
            id=id.clone()
            rows="2"
            prop:value=move || shown.shown()
            on:input=move |event| typed.take(event_target_value(&event))
        ></textarea>
    };
    limited.frame(label, id, control.into_any())
}

/// `picked` may be called after the view has gone.
pub(in crate::ui) fn file_input(
    label: &str,
    accept: &'static str,
    picked: Arc<dyn Fn(Result<Vec<u8>, String>) + Send + Sync>,
) -> AnyView {
    let changed = move |event| {
        let picked = picked.clone();
        files::read_picked(&event, move |bytes| picked(bytes));
    };
    view! { <label class="button file"><input type="file" accept=accept on:change=changed />{label.to_owned()}</label> }
        .into_any()
}
