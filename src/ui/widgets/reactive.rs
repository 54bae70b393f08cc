use std::sync::Arc;

use leptos::prelude::*;
use leptos::reactive::graph::{Observer, Subscriber};
use leptos::tachys::reactive_graph::OwnedView;
use leptos::tachys::view::keyed::keyed;
use rustc_hash::FxHashMap;

pub(in crate::ui) type Getter<T> = Arc<dyn Fn() -> T + Send + Sync>;
pub(in crate::ui) type Handler = Getter<()>;
pub(in crate::ui) type View = Getter<AnyView>;

pub(in crate::ui) fn nothing() -> AnyView {
    ().into_any()
}

/// Wraps the closure of a memo, an effect or an attribute, so that it stops following its signals once it is gone.
/// Leptos leaves it subscribed, and a long-lived signal would gather dead readers for ever. This can go once
/// Leptos clears a reader's sources when it drops the reader.
pub(in crate::ui) fn following<T>(read: impl Fn() -> T + Send + Sync) -> impl Fn() -> T + Send + Sync {
    fn unsubscribe_on_cleanup() {
        if let Some(reader) = Observer::get() {
            on_cleanup(move || reader.clear_sources(&reader));
        }
    }
    move || {
        unsubscribe_on_cleanup();
        read()
    }
}

pub(in crate::ui) fn memo<T: PartialEq + Send + Sync + 'static>(
    value: impl Fn() -> T + Send + Sync + 'static,
) -> Memo<T> {
    fn boxed<T: PartialEq + Send + Sync + 'static>(value: Getter<T>) -> Memo<T> {
        let value = following(move || value());
        Memo::new(move |_| value())
    }
    boxed(Arc::new(value))
}

/// A view that is drawn afresh whenever a signal that it reads changes. Whatever had focus inside it loses that.
pub(in crate::ui) fn live(view: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    fn boxed(view: View) -> AnyView {
        following(move || view()).into_any()
    }
    boxed(Arc::new(view))
}

pub(in crate::ui) fn text(words: impl Fn() -> String + Send + Sync + 'static) -> AnyView {
    fn boxed(words: Getter<String>) -> AnyView {
        live(move || words().into_any())
    }
    boxed(Arc::new(words))
}

/// A view that is drawn once each time the condition comes true.
pub(in crate::ui) fn when(
    condition: impl Fn() -> bool + Send + Sync + 'static,
    view: impl Fn() -> AnyView + Send + Sync + 'static,
) -> AnyView {
    fn boxed(condition: Memo<bool>, view: View) -> AnyView {
        live(move || if condition.get() { untrack(|| view()) } else { nothing() })
    }
    boxed(memo(condition), Arc::new(view))
}

/// A view for each key, drawn once and kept while its key is listed.
pub(in crate::ui) fn each<Key: From<String> + Into<String>>(
    keys: impl Fn() -> Vec<Key> + Send + Sync + 'static,
    view: impl Fn(Key) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    fn boxed(keys: Memo<Vec<String>>, view: Arc<dyn Fn(String) -> AnyView + Send + Sync>) -> AnyView {
        // Leptos's <For> keeps a trace of every row that it ever drew, so the rows' owners are kept here instead.
        // <For> will do once it forgets a removed row's owner, and runs no effect of that row afterwards.
        let owners = StoredValue::new(FxHashMap::<String, Owner>::default());
        let keep_only = move |keys: &[String]| {
            let mut gone = std::mem::take(&mut *owners.write_value());
            owners.set_value(keys.iter().filter_map(|key| gone.remove_entry(key)).collect());
            for owner in gone.values() {
                // An effect that is already due must not run on the signals that go with its row.
                owner.pause();
                owner.cleanup();
            }
        };
        on_cleanup(move || keep_only(&[]));
        let row = move |_, key: String| {
            let owner = Owner::default();
            owners.write_value().insert(key.clone(), owner.clone());
            let view = owner.with(|| untrack(|| view(key)));
            (drop, OwnedView::new_with_owner(view, owner))
        };
        live(move || {
            let keys = keys.get();
            keep_only(&keys);
            keyed(keys, String::clone, row.clone()).into_any()
        })
    }
    boxed(memo(move || keys().into_iter().map(Key::into).collect()), Arc::new(move |key| view(key.into())))
}
