use std::sync::Arc;

use leptos::prelude::*;

use super::App;
use crate::browser::page;
use crate::campaign::{Campaign, Step};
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
        self.leave_a_deleted_campaign();
    }

    /// Another campaign takes the place of one that is gone, and the address could name a sheet or a fight in that too.
    fn leave_a_deleted_campaign(self) {
        Effect::new(move |before: Option<(Arc<Campaign>, Vec<Step>)>| {
            let (shown, steps) = (self.campaign.get(), self.steps.get());
            if let Some((gone, steps_before)) = before
                && gone.id != shown.id
                && !gone.visiting
                && self.library.read_untracked().campaign(&gone.id).is_none()
                // A deletion in this tab is a step that can be undone, and has told of itself.
                && steps == steps_before
                // The players must not be shown the GM's screens.
                && !matches!(*self.route.read_untracked(), Route::Players(_))
            {
                self.current.set(shown.id.clone());
                self.close_dialog();
                self.redirect(Route::Campaigns);
                self.complain(&format!("“{}” was deleted in another tab. Undo there brings it back.", gone.name()));
            }
            (shown, steps)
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
