//! Taking in what other tabs store.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::App;
use crate::browser::{page, storage};
use crate::campaign::Campaign;
use crate::schema::SortedSet;
use crate::ui::later;

impl App {
    pub(super) fn follow_other_tabs(self) {
        storage::follow_other_tabs(move |name| match name {
            Some(name) => self.follow_soon(name),
            None => self.take_in(None),
        });
    }

    /// An import in another tab changes thousands of documents, so those that arrive together are followed together.
    fn follow_soon(self, name: String) {
        let is_first = self.saving.read_value().changed_elsewhere.is_empty();
        self.saving.write_value().changed_elsewhere.insert(name);
        if is_first {
            spawn_local(async move {
                page::sleep(0).await;
                let names = std::mem::take(&mut self.saving.write_value().changed_elsewhere);
                self.take_in(Some(&names));
            });
        }
    }

    /// Takes in what is stored under these names, or under any.
    fn take_in(self, names: Option<&SortedSet<String>>) {
        if !self.with_shelf(|shelf| shelf.is_readable()) {
            return self.wait_to_read();
        }
        let shown = self.now();
        // A tab that shows the first campaign for want of another stays on it, whichever comes to be first.
        if untrack(|| self.deleted_campaign()).is_none() && *self.current.read_untracked() != shown.id {
            self.current.set(shown.id.clone());
        }
        match names {
            Some(names) => self.tab.write_value().follow(names),
            None => self.tab.write_value().catch_up(),
        }
        self.publish();
        self.notice_deletion(Some(shown));
    }

    fn wait_to_read(self) {
        if std::mem::replace(&mut self.saving.write_value().is_waiting, true) {
            return;
        }
        self.close_dialog();
        spawn_local(async move {
            later::wait_behind_splash().await;
            self.saving.write_value().is_waiting = false;
            self.take_in(None);
            page::hide_splash();
        });
    }

    /// Keeps the campaign that this tab was showing, if it has gone from the library by no act of this tab's.
    pub(super) fn notice_deletion(self, shown: Option<Arc<Campaign>>) {
        let is_gone = |campaign: &Campaign| self.library.read_untracked().campaign(&campaign.id).is_none();
        if let Some(shown) = shown.filter(|shown| shown.id == *self.current.read_untracked() && is_gone(shown)) {
            self.close_dialog();
            self.deleted.set(Some(shown));
        } else if self.deleted.read_untracked().as_ref().is_some_and(|deleted| !is_gone(deleted)) {
            self.deleted.set(None);
        }
    }

    /// This tab's campaign as it last stood, if another tab has deleted it.
    pub(in crate::ui) fn deleted_campaign(self) -> Option<Arc<Campaign>> {
        self.deleted.get().filter(|deleted| deleted.id == *self.current.read())
    }
}
