//! Edits that can be undone. Each stays on offer among the recent changes after its toast has gone.

use std::sync::Arc;

use leptos::prelude::*;

use super::App;
use crate::browser::page;
use crate::campaign::{Campaign, Library, Reversed};

impl App {
    /// Makes one step of all that `change` edits, and says whether it edited anything.
    pub(in crate::ui) fn undoably(self, done: &str, change: impl FnOnce()) -> bool {
        self.tab.write_value().begin_step();
        change();
        self.end_step(done)
    }

    fn end_step(self, done: &str) -> bool {
        let Some(number) = self.tab.write_value().end_step(done) else { return false };
        self.publish();
        self.ask(done, "Undo", Arc::new(move || self.reverse(number)));
        true
    }

    pub(in crate::ui) fn change_undoably<T>(self, done: &str, change: impl FnOnce(&mut Library) -> T) -> T {
        self.tab.write_value().begin_step();
        let result = self.change(change);
        if !self.end_step(done) {
            self.tell(done);
        }
        result
    }

    /// Edits this tab's campaign.
    pub(in crate::ui) fn edit_undoably<T>(self, done: &str, edit: impl FnOnce(&mut Campaign) -> T) -> T {
        let mut campaign = Campaign::clone(&self.now());
        let result = edit(&mut campaign);
        self.change_undoably(done, |library| library.put(campaign));
        result
    }

    /// Edits this tab's campaign with no toast, as part of the `earlier` step where it can be. Gives the step's number.
    pub(in crate::ui) fn edit_joining(
        self,
        earlier: Option<u32>,
        done: &str,
        edit: &dyn Fn(&mut Campaign),
    ) -> Option<u32> {
        self.tab.write_value().begin_step();
        self.edit(edit);
        let number = self.tab.write_value().end_step_joining(earlier, done);
        self.publish();
        number
    }

    /// Edits the campaign, unless the edit is refused or does not fit in storage. Says whether it was made.
    pub(in crate::ui) fn attempt_undoably(
        self,
        done: &str,
        edit: impl FnOnce(&mut Campaign) -> Result<(), String>,
    ) -> bool {
        let mut campaign = Campaign::clone(&self.now());
        self.replace_undoably(done, edit(&mut campaign).map(|()| self.library_with(campaign)))
    }

    /// As `attempt_undoably`, for the whole library.
    pub(in crate::ui) fn replace_undoably(self, done: &str, library: Result<Library, String>) -> bool {
        self.tab.write_value().begin_step();
        let committed = library.and_then(|library| self.tab.write_value().commit_if_it_fits(library, page::now()));
        self.publish();
        match (&committed, self.end_step(done)) {
            (Err(refusal), _) => self.complain(refusal),
            (Ok(()), false) => self.tell(done),
            (Ok(()), true) => {}
        }
        committed.is_ok()
    }

    /// Undoes a step, or redoes one that is undone.
    pub(in crate::ui) fn reverse(self, number: u32) {
        let was_undone = self.steps.read_untracked().iter().any(|step| step.number == number && step.undone);
        let reversed = self.tab.write_value().reverse(number, page::now());
        self.publish();
        let (word, opposite) = if was_undone { ("Redone", "Undo") } else { ("Undone", "Redo") };
        let news = match reversed {
            Reversed::Wholly => format!("{word}."),
            Reversed::Partly => format!("{word}, but for what has been changed again since."),
            Reversed::NotAtAll => {
                return self.complain("All of that has been changed again since, so it stays as it is.");
            }
        };
        self.ask(&news, opposite, Arc::new(move || self.reverse(number)));
    }
}
