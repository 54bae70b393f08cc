//! The page's side of the service worker in public/sw.js.

use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{ServiceWorkerContainer, ServiceWorkerRegistration};

use super::page::{listen, member, window};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Offline {
    /// Not yet, or never: over plain http, or in a debug build.
    #[default]
    Unavailable,
    Ready,
    UpdateWaiting,
}

fn container() -> Option<ServiceWorkerContainer> {
    member(&window().navigator(), "serviceWorker").filter(|_| !cfg!(debug_assertions)).map(JsCast::unchecked_into)
}

pub(crate) fn install(report: impl Fn(Offline) + Copy + 'static) {
    let Some(container) = container() else { return };
    spawn_local(async move {
        let registered = JsFuture::from(container.register("./sw.js")).await;
        let Some(registration) = registered.ok().filter(|registration| registration.is_truthy()) else { return };
        let registration: ServiceWorkerRegistration = registration.unchecked_into();
        let (watched, mut controlled) = (registration.clone(), container.controller().is_some());
        let look = move || match (watched.active(), watched.waiting()) {
            (Some(_), Some(_)) => report(Offline::UpdateWaiting),
            (Some(_), None) if controlled_now() => report(Offline::Ready),
            _ => {}
        };
        look();
        let watched = registration.clone();
        let watch = move || {
            let look = look.clone();
            watched.installing().inspect(|worker| listen(worker, "statechange", Box::new(move |_| look())));
        };
        watch();
        listen(&registration, "updatefound", Box::new(move |_| watch()));
        // A second controller means that another tab took the update, which this one still has to load.
        let changed = move |_| {
            report(if std::mem::replace(&mut controlled, true) { Offline::UpdateWaiting } else { Offline::Ready })
        };
        listen(&container, "controllerchange", Box::new(changed));
    });
}

fn controlled_now() -> bool {
    container().is_some_and(|container| container.controller().is_some())
}

/// Switches to the waiting build, and reloads.
pub(crate) fn update() {
    let Some(container) = container() else { return };
    let reload = || _ = window().location().reload();
    spawn_local(async move {
        let registration = JsFuture::from(container.get_registration()).await.ok().filter(|found| found.is_truthy());
        match registration.and_then(|found| found.unchecked_into::<ServiceWorkerRegistration>().waiting()) {
            Some(waiting) => {
                listen(&container, "controllerchange", Box::new(move |_| reload()));
                waiting.post_message(&"update".into()).ok();
            }
            None => reload(),
        }
    });
}
