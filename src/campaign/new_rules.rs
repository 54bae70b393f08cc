//! Putting a version of a rulebook to use.

mod converting;
mod new_formulas;
mod preview;

pub(super) use converting::convert;

use super::Campaign;
use super::workshop::RulebookVersion;
use crate::rules::{Conversion, History, Rename, RenameDoubt, Ruleset, Succession};

/// Each can be 100,000 characters of a small store.
const EARLIER_VERSIONS_KEPT: usize = 20;

impl Campaign {
    /// What a person must settle before these rules are put to use. A version with a record leaves nothing in doubt.
    pub(crate) fn doubts(&self, system: &Ruleset) -> Vec<RenameDoubt> {
        if self.knows_history_of(system) {
            return Vec::new();
        }
        let made = if self.is_an_earlier_version(system) { &[][..] } else { &self.workshop.renamed };
        Succession::new(self.about(), system.about()).doubts(made)
    }

    /// How its values would move to other rules, if every rename on offer were confirmed.
    pub(crate) fn conversion_to<'a>(&'a self, system: &'a Ruleset) -> Conversion<'a> {
        self.conversion_with(system, &self.offered_renames(system))
    }

    pub(crate) fn offered_renames(&self, system: &Ruleset) -> Vec<Rename> {
        self.doubts(system).into_iter().filter_map(|doubt| doubt.offered).collect()
    }

    pub(crate) fn conversion_with<'a>(&'a self, system: &'a Ruleset, renames: &[Rename]) -> Conversion<'a> {
        Conversion::supposing(self.about(), system.about(), &self.history_with(system, renames))
    }

    /// Plays by a text, and records in it the renames that a person has confirmed.
    pub(crate) fn put_to_use(&mut self, system: Ruleset, renames: Vec<Rename>, now: u64) {
        self.play_by(self.history_with(&system, &renames).given_to(&system), now);
    }

    /// Plays by a version that brings its own history. A fight that has started keeps the rules that it has.
    pub(crate) fn play_by(&mut self, system: Ruleset, now: u64) {
        if system == self.system {
            return;
        }
        let replaced = RulebookVersion::of(&self.system, now);
        let earlier = &mut self.workshop.earlier;
        earlier.retain(|version| version.text != replaced.text);
        earlier.push(replaced);
        earlier.drain(..earlier.len().saturating_sub(EARLIER_VERSIONS_KEPT));
        // A campaign that was named after its rulebook, as one from a starter is, follows a new title.
        if self.head.name == self.about().name && system.base().is_none() && system.fault().is_none() {
            self.head.name.clone_from(&system.about().name);
        }
        if self.workshop.draft.as_deref() == system.text() {
            self.discard_draft();
        }
        self.convert_to(&system);
    }

    /// The draft as it is sent, with the renames that were made in it and before it. Nothing in it is guessed.
    pub(crate) fn draft_rules(&self) -> Ruleset {
        let draft = Ruleset::keeping(&self.draft());
        let made = Succession::new(self.about(), draft.about()).doubts(&self.workshop.renamed).into_iter();
        let made: Vec<Rename> = made.filter(|doubt| doubt.was_made).filter_map(|doubt| doubt.offered).collect();
        self.history_with(&draft, &made).given_to(&draft)
    }

    fn history_with(&self, system: &Ruleset, renames: &[Rename]) -> History {
        if self.knows_history_of(system) {
            return History::of(system);
        }
        let so_far = self.history().unwrap_or_else(|| History::of(system));
        Succession::new(self.about(), system.about()).record(renames, so_far)
    }

    fn knows_history_of(&self, system: &Ruleset) -> bool {
        let is_ours = || self.history().is_some_and(|ours| ours.is_shared_with(&History::of(system)));
        system.text().is_none() || *system == self.system || (self.is_an_earlier_version(system) && is_ours())
    }

    /// A draft can come to have the same words as one, by other renames.
    fn is_an_earlier_version(&self, system: &Ruleset) -> bool {
        let is_it = |version: &RulebookVersion| self.rules_of_version(version) == *system;
        let has_its_text = |version: &&RulebookVersion| Some(version.text.as_str()) == system.text();
        system.text() != self.workshop.draft.as_deref() && self.workshop.earlier.iter().filter(has_its_text).any(is_it)
    }

    /// That of its rulebook, or while it plays by the book, of the house rule that it last had.
    fn history(&self) -> Option<History> {
        if self.system.text().is_some() {
            return Some(History::of(&self.system));
        }
        self.workshop.earlier.iter().rfind(|version| !version.text.is_empty()).map(RulebookVersion::history)
    }
}
