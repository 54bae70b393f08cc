//! Guarding work that storage has refused. iOS asks nothing before it reloads a page, and reloads one that is out of view
//! by itself, so the work is carried across a reload as well as asked about.

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{App, app};
use crate::browser::storage;
use crate::ui::later::{self, with_later};
use crate::ui::widgets::{Button, block, button, line, row};

impl App {
    /// Takes up any work that was carried to this load, and from now on carries whatever is not saved.
    pub(super) fn guard_unsaved_work(self) {
        if let (Some(work), Some(later)) = (storage::carried(), later::loaded()) {
            (later.resume_unsaved)(&work);
        }
        storage::on_hiding(|| {
            app().secure_work();
        });
        storage::ask_before_unloading(move || {
            self.unsaved.get_untracked().is_some() && !self.saving.read_value().leaving
        });
    }

    /// The second file does the carrying, and cannot be waited for once the page is going.
    pub(super) fn prepare_to_carry(self) {
        if self.unsaved.read_untracked().is_none() {
            return storage::drop_carried();
        }
        spawn_local(async {
            later::load().await;
        });
    }

    /// Carries whatever is not saved, and says whether a reload would now lose nothing.
    fn secure_work(self) -> bool {
        self.unsaved.read_untracked().is_none() || later::loaded().is_some_and(|later| (later.carry_unsaved)())
    }

    pub(in crate::ui) fn carry_unsaved(self) -> bool {
        storage::carry(&self.with_shelf(|shelf| self.library.read_untracked().unsaved_work(shelf)))
    }

    pub(in crate::ui) fn resume_unsaved(self, work: &str) {
        match self.change(|library| self.with_shelf(|shelf| library.resume(work, shelf))) {
            Ok(()) => self.current.set(self.settings.get_untracked().campaign),
            Err(fault) => self.complain(&fault),
        }
        if self.unsaved.read_untracked().is_none() {
            storage::drop_carried();
        }
    }

    /// Does something that reloads the page, after asking if that would lose work.
    pub(in crate::ui) fn leave(self, go: fn()) {
        let go_unasked = move || {
            self.saving.write_value().leaving = self.unsaved.read_untracked().is_some();
            go();
        };
        if self.secure_work() {
            return go_unasked();
        }
        self.open_dialog("Your latest work is not saved", move || {
            let back_up = Button::new("Download a backup first", || with_later(|later| (later.back_up)()));
            let go_anyway = Button::new("Reload, and lose it", go_unasked);
            let choices =
                vec![back_up.primary().view(), button("Stay", move || self.close_dialog()), go_anyway.danger().view()];
            block("stack", vec![line("", "It is only in this tab, and reloading the page loses it."), row(choices)])
        });
    }
}
