//! Showing what is saved.

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::App;
use crate::browser::{page, storage};
use crate::campaign::{Campaign, Library, Shelf, UnreadDocument};
use crate::schema::SortedSet;

const PAUSE_BEFORE_MEASURING_MS: i32 = 400;

#[derive(Default)]
pub(super) struct Saving {
    pub changed_elsewhere: SortedSet<String>,
    /// The app is behind the splash, until it can read what another tab stored.
    pub is_waiting: bool,
    /// How many times the library has been published.
    changes: u32,
    /// The person has said to leave, so the browser need not ask again.
    pub leaving: bool,
}

fn set_if_changed<T: PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, value: T) {
    if *signal.read_untracked() != value {
        signal.set(value);
    }
}

impl App {
    /// Brings the screens up to date with the tab.
    pub(super) fn publish(self) {
        let had_work = self.settings.read_untracked().unbacked_since.is_some();
        let was_saved = self.unsaved.read_untracked().is_none();
        self.tab.with_value(|tab| {
            set_if_changed(self.library, tab.library().clone());
            set_if_changed(self.unsaved, tab.fault());
            set_if_changed(self.unread, tab.unread().to_vec());
            set_if_changed(self.steps, tab.steps().cloned().collect());
        });
        if !had_work && self.settings.read_untracked().unbacked_since.is_some() {
            self.ask_to_persist();
        }
        if was_saved != self.unsaved.read_untracked().is_none() {
            self.prepare_to_carry();
        }
        self.measure_soon();
    }

    /// Measuring reads all of storage, so it waits for a pause.
    fn measure_soon(self) {
        self.saving.write_value().changes += 1;
        let changes = self.saving.read_value().changes;
        spawn_local(async move {
            page::sleep(PAUSE_BEFORE_MEASURING_MS).await;
            if self.saving.read_value().changes == changes {
                let used = self.with_shelf(|shelf| shelf.used());
                set_if_changed(self.used, used);
                set_if_changed(self.nearly_full, !self.with_shelf(|shelf| shelf.fits(used + used / 4)));
            }
        });
    }

    pub(in crate::ui) fn with_shelf<T>(self, read: impl FnOnce(&dyn Shelf) -> T) -> T {
        read(self.tab.read_value().shelf())
    }

    /// Refuses an edited copy of a campaign that would not fit in storage.
    pub(in crate::ui) fn room_for(self, campaign: &Campaign) -> Result<(), String> {
        self.room_for_all(&self.library_with(campaign.clone()))
    }

    pub(in crate::ui) fn room_for_all(self, library: &Library) -> Result<(), String> {
        self.tab.read_value().room_for(library)
    }

    pub(in crate::ui) fn discard(self, unread: &UnreadDocument) {
        self.tab.write_value().discard(unread);
        self.publish();
    }

    pub(in crate::ui) fn ask_to_persist(self) {
        spawn_local(async move { self.persistent.set(storage::ask_to_persist().await) });
    }
}
