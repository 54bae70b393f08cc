use std::sync::Arc;

use leptos::prelude::*;

use super::{Bind, Getter, following, live, memo, unique_id};

/// The browser moves a tick or a radio before the change is made. If that is refused, this moves it back.
fn shown_as_it_is<T: 'static>(value: Bind<T>) -> Bind<T> {
    let shown = value.clone();
    let tried = ArcTrigger::new();
    let watched = tried.clone();
    let get = move || {
        watched.track();
        shown.get()
    };
    Bind::new(get, move |new| {
        value.set(new);
        tried.notify();
    })
}

pub(in crate::ui) fn toggle(label: &str, value: Bind<bool>) -> AnyView {
    let value = shown_as_it_is(value);
    let shown = value.clone();
    view! {
        <label class="toggle">
            <input
                type="checkbox"
                prop:checked=following(move || shown.get())
                on:change=move |event| value.set(event_target_checked(&event))
            />
            <span>{label.to_owned()}</span>
        </label>
    }
    .into_any()
}

/// A few options side by side.
pub(in crate::ui) fn segmented(label: &str, options: &[&str], chosen: Bind<usize>) -> AnyView {
    let group = unique_id();
    let chosen = shown_as_it_is(chosen);
    let option = |(index, option): (usize, &&str)| {
        let shown = chosen.clone();
        let chosen = chosen.clone();
        view! {
            <label>
                <input
                    type="radio"
                    name=group.clone()
                    prop:checked=following(move || shown.get() == index)
                    on:change=move |_| chosen.set(index)
                />
                <span>{(*option).to_owned()}</span>
            </label>
        }
    };
    view! {
        <fieldset class="field wide">
            <legend>{label.to_owned()}</legend>
            <div class="segmented">{options.iter().enumerate().map(option).collect_view()}</div>
        </fieldset>
    }
    .into_any()
}

/// A list of options, each a key and a label, which may change.
pub(in crate::ui) fn select(
    label: &str,
    options: impl Fn() -> Vec<(String, String)> + Send + Sync + 'static,
    chosen: Bind<String>,
) -> AnyView {
    boxed_select(label, Arc::new(options), chosen)
}

fn boxed_select(label: &str, options: Getter<Vec<(String, String)>>, chosen: Bind<String>) -> AnyView {
    let id = unique_id();
    let shown = chosen.clone();
    let state = memo(move || (options(), shown.get()));
    let options = live(move || {
        let (mut options, chosen) = state.get();
        if options.is_empty() {
            options.push((chosen.clone(), "None to choose from".to_owned()));
        }
        let option = |(key, label): (String, String)| {
            let selected = key == chosen;
            view! { <option prop:selected=selected value=key>{label}</option> }
        };
        options.into_iter().map(option).collect_view().into_any()
    });
    // An option can be a command, or be refused. The list then goes back to showing the value.
    let changed = move |event: leptos::ev::Event| {
        let list = event_target::<leptos::web_sys::HtmlSelectElement>(&event);
        let before = state.get_untracked();
        chosen.set(list.value());
        if state.try_get_untracked().is_some_and(|now| now == before)
            && before.0.iter().any(|(key, _)| *key == before.1)
        {
            list.set_value(&before.1);
        }
    };
    view! {
        <div class="field wide">
            <label for=id.clone()>{label.to_owned()}</label>
            <select id=id on:change=changed>{options}</select>
        </div>
    }
    .into_any()
}

/// A list of fixed values, each with its label.
pub(in crate::ui) fn select_among<T>(label: &str, options: Vec<(T, String)>, chosen: Bind<T>) -> AnyView
where
    T: Clone + PartialEq + Send + Sync + 'static,
{
    let labels: Vec<_> =
        options.iter().enumerate().map(|(index, (_, label))| (index.to_string(), label.clone())).collect();
    let values: Arc<[T]> = options.iter().map(|(value, _)| value.clone()).collect();
    let listed = values.clone();
    let place = chosen.part(
        move |chosen| listed.iter().position(|value| value == chosen).unwrap_or(0).to_string(),
        move |chosen, place| {
            if let Some(value) = place.parse().ok().and_then(|place: usize| values.get(place)) {
                *chosen = value.clone();
            }
        },
    );
    select(label, move || labels.clone(), place)
}
