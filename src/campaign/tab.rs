//! One open page's library: every change to it, its saving, and what can be undone.

use super::changes::Changes;
use super::{Library, SaveFault, Shelf, Store, UnreadDocument};
use crate::dice::Random;
use crate::schema::SortedSet;

/// How many steps stay on offer.
const STEPS_KEPT: usize = 50;

pub(crate) struct Tab {
    store: Store,
    library: Library,
    fault: Option<SaveFault>,
    /// Oldest first, each with what it, or its last undoing or redoing, changed.
    steps: Vec<(UndoStep, Changes)>,
    step_under_way: Option<Changes>,
}

/// An edit that can be undone, in any order, and redone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct UndoStep {
    pub number: u32,
    /// The sentence that told of it.
    pub done: String,
    pub undone: bool,
}

/// How much of a step was undone or redone. Whatever has been changed again since stays as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reversed {
    Wholly,
    Partly,
    NotAtAll,
}

impl Tab {
    pub(crate) fn open(shelf: Box<dyn Shelf>, random: Random) -> Self {
        let (store, library) = Store::open(shelf, random);
        let mut tab = Tab { store, library, fault: None, steps: Vec::new(), step_under_way: None };
        tab.save();
        tab
    }

    pub(crate) fn library(&self) -> &Library {
        &self.library
    }

    /// Why some of the library is not saved, if any is not.
    pub(crate) fn fault(&self) -> Option<SaveFault> {
        self.fault
    }

    pub(crate) fn shelf(&self) -> &dyn Shelf {
        self.store.shelf()
    }

    pub(crate) fn unread(&self) -> &[UnreadDocument] {
        self.store.unread()
    }

    pub(crate) fn steps(&self) -> impl Iterator<Item = &UndoStep> {
        self.steps.iter().map(|(step, _)| step)
    }

    /// Takes an edited library as the present one, and saves it. `now` is in milliseconds since 1970.
    pub(crate) fn commit(&mut self, library: Library, now: u64) {
        self.commit_changes(library, now);
    }

    /// As `commit`, unless it does not all fit in storage. Then nothing changes.
    pub(crate) fn commit_if_it_fits(&mut self, library: Library, now: u64) -> Result<(), String> {
        self.room_for(&library)?;
        let changes = self.commit_changes(library, now);
        // A browser can have less room than it was measured to have.
        if self.fault == Some(SaveFault::Full) && changes.keys().any(|key| self.store.is_unsaved(key)) {
            let mut library = self.library.clone();
            changes.take_back(&mut library, self.shelf().translator());
            // What is stored of a refused change is another tab's, which made the same change meanwhile.
            for key in changes.keys().filter(|key| !self.store.is_unsaved(key)) {
                library.set_document(key, self.library.document(key));
            }
            self.commit(library, now);
            return Err("That does not fit in this browser's storage, so nothing was changed.".to_owned());
        }
        Ok(())
    }

    /// Refuses an edited library that would not fit in storage.
    pub(crate) fn room_for(&self, library: &Library) -> Result<(), String> {
        let needed = self.store.growth(library);
        let used = self.shelf().used();
        if needed == 0 || self.shelf().fits(used + needed) {
            return Ok(());
        }
        let free = self.shelf().capacity().saturating_sub(used);
        Err(format!("That does not fit: it needs {needed} characters of this browser's storage, and {free} are free."))
    }

    /// Gives this tab's own changes, without those of other tabs that saving takes in.
    fn commit_changes(&mut self, mut library: Library, now: u64) -> Changes {
        library.keep_visits_worked_in(&self.library);
        if library.settings.unbacked_since.is_none() && library.has_work_since(&self.library) {
            library.settings.unbacked_since = Some(now);
        }
        library.stock_if_empty();
        let changes = Changes::between(&self.library, &library);
        if let Some(step) = &mut self.step_under_way {
            step.extend(changes.clone());
        }
        self.library = library;
        self.save();
        if self.fault.is_none() && self.library.settings.unbacked_since.is_some() {
            self.store.reserve_room();
        }
        changes
    }

    fn save(&mut self) {
        self.library.stock_if_empty();
        self.fault = self.store.save(&mut self.library).err();
    }

    /// Makes one step of all that is committed until `end_step`.
    pub(crate) fn begin_step(&mut self) {
        self.step_under_way.get_or_insert_default();
    }

    /// Gives the step's number, unless it changed nothing.
    pub(crate) fn end_step(&mut self, done: &str) -> Option<u32> {
        let changes = self.step_under_way.take().filter(|changes| !changes.is_empty())?;
        let number = self.steps.last().map_or(0, |(step, _)| step.number + 1);
        self.steps.push((UndoStep { number, done: done.to_owned(), undone: false }, changes));
        self.steps.drain(..self.steps.len().saturating_sub(STEPS_KEPT));
        Some(number)
    }

    /// As `end_step`, but it joins the `earlier` step if that is the last and still stands as it was made.
    pub(crate) fn end_step_joining(&mut self, earlier: Option<u32>, done: &str) -> Option<u32> {
        if let Some((step, changes)) =
            self.steps.last_mut().filter(|(step, _)| Some(step.number) == earlier && !step.undone)
            && let Some(later) = self.step_under_way.take_if(|later| changes.leads_to(later))
        {
            changes.extend(later);
            return Some(step.number);
        }
        self.end_step(done)
    }

    /// Undoes a step, or redoes one that is undone.
    pub(crate) fn reverse(&mut self, number: u32, now: u64) -> Reversed {
        let Some(place) = self.steps.iter().position(|(step, _)| step.number == number) else {
            return Reversed::NotAtAll;
        };
        // Work that another tab has saved must be in view, or this would count it as unchanged.
        self.catch_up();
        let mut library = self.library.clone();
        let is_whole = self.steps[place].1.take_back(&mut library, self.shelf().translator());
        let made = self.commit_changes(library, now);
        if made.is_empty() {
            return Reversed::NotAtAll;
        }
        let (step, changes) = &mut self.steps[place];
        (step.undone, *changes) = (!step.undone, made);
        if is_whole { Reversed::Wholly } else { Reversed::Partly }
    }

    /// Takes in what another tab stored under these names.
    pub(crate) fn follow(&mut self, names: &SortedSet<String>) {
        self.store.follow(names, &mut self.library);
        self.save();
    }

    /// Looks over all of storage, which may have changed or been cleared without a word.
    pub(crate) fn catch_up(&mut self) {
        self.store.catch_up(&mut self.library);
        self.save();
    }

    pub(crate) fn discard(&mut self, unread: &UnreadDocument) {
        self.store.discard(unread);
        self.save();
    }
}
