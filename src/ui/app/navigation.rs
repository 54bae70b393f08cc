use leptos::prelude::*;

use super::App;
use crate::browser::page;
use crate::ui::route::Route;

impl App {
    pub(super) fn follow_the_address(self) {
        window_event_listener(leptos::ev::hashchange, move |_| {
            let route = Route::parse(&page::hash());
            self.close_dialog();
            if route.title() != self.route.read_untracked().title() {
                self.toast.set(None);
            }
            self.route.set(route);
        });
    }

    /// Goes to a screen at once, without waiting for the address to catch up.
    pub(in crate::ui) fn go(self, route: Route) {
        page::go_to(&route.hash());
        self.show(route);
    }

    /// As `go`, leaving no step for the back button.
    pub(in crate::ui) fn redirect(self, route: Route) {
        page::redirect(&route.hash());
        self.show(route);
    }

    /// An edit that leads to another screen takes its toast along, and a refusal is left behind.
    fn show(self, route: Route) {
        if self.toast.read_untracked().as_ref().is_some_and(|toast| toast.is_fault) {
            self.toast.set(None);
        }
        self.route.set(route);
    }
}
