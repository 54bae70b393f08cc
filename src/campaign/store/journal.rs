//! Storage has no transactions, so a change to several documents is guarded by a journal: one stored text that says
//! what each document is to be taken for until the journal has gone. Every tab reads through the journals that it
//! finds, so none sees half of a change, and the next start makes storage say what they say.

use serde_json::{Map, Value, json};

use super::shelf::{JOURNAL, is_a_journal, size};
use super::{SaveFault, Shelf, fingerprint};
use crate::campaign::Translator;
use crate::schema::{json, limits};

/// The stamp of a document that this writer has created, as it is in the stored text.
fn first_stamp(writer: &str) -> String {
    format!(r#""by":{{"{writer}":1}}"#)
}

pub(super) struct Journal {
    name: String,
    /// By a document's name: the fingerprint of a text, and the text that stands in its place, or null for none. Any
    /// other text there is another tab's later work, and stands.
    entries: Value,
    /// What is in the text of each document that the change creates. Those count as not there.
    created: Option<String>,
    stored: Value,
}

/// A stored name, the fingerprint of the text that does not count there, and what counts instead.
pub(super) type Substitute = (String, u64, Option<String>);

impl Journal {
    pub(super) fn new(tab: &str, creator: Option<&str>, substitutes: &mut dyn Iterator<Item = Substitute>) -> Journal {
        let mut entries = Map::new();
        for (name, hidden, instead) in substitutes {
            entries.insert(name, Value::Array(vec![hidden.into(), instead.into()]));
        }
        let entries = Value::Object(entries);
        let stored = json!({"creator": creator, "packed": json::pack(&entries)});
        Journal { name: format!("{JOURNAL}{tab}"), entries, created: creator.map(first_stamp), stored }
    }

    /// One that is damaged says nothing.
    fn read(name: String, stored: Value) -> Journal {
        let entries = json::unpack(stored["packed"].as_str().unwrap_or_default(), 5 * limits::FILE_BYTES);
        Journal {
            name,
            entries: entries.unwrap_or_default(),
            created: stored["creator"].as_str().map(first_stamp),
            stored,
        }
    }

    pub(super) fn size(&self) -> usize {
        size(&self.name, &self.stored.to_string())
    }

    fn substitute(&self, name: &str, text: &str) -> Option<&Value> {
        if self.created.as_ref().is_some_and(|stamp| text.contains(stamp)) {
            return Some(&Value::Null);
        }
        let entry = self.entries.get(name)?;
        (entry[0].as_u64()? == fingerprint(text)).then(|| &entry[1])
    }
}

/// A shelf as its journals say that it is.
pub(super) struct Journalled {
    shelf: Box<dyn Shelf>,
    journals: Vec<Journal>,
}

impl Journalled {
    pub(super) fn new(shelf: Box<dyn Shelf>) -> Self {
        Journalled { shelf, journals: Vec::new() }
    }

    pub(super) fn has_journals(&self) -> bool {
        !self.journals.is_empty()
    }

    /// Looks for journals afresh, and says whether any has come, changed or gone.
    pub(super) fn refresh(&mut self) -> bool {
        let mut known = std::mem::take(&mut self.journals);
        let mut has_news = false;
        for name in self.shelf.names().into_iter().filter(|name| is_a_journal(name)) {
            let stored = self.shelf.read(&name).and_then(|text| json::parse(&text).ok()).unwrap_or_default();
            let place = known.iter().position(|journal| journal.name == name && journal.stored == stored);
            has_news |= place.is_none();
            self.journals.push(place.map_or_else(|| Journal::read(name, stored), |place| known.remove(place)));
        }
        has_news || !known.is_empty()
    }

    /// Stores a journal, in place of any of the same tab's.
    pub(super) fn keep(&self, journal: &Journal) -> Result<(), SaveFault> {
        self.shelf.write(&journal.name, &journal.stored)
    }

    pub(super) fn discard(&self, journal: &Journal) {
        self.shelf.remove(&journal.name);
    }

    /// Makes storage say what a stored journal says, and removes it. If storage refuses, the journal stays in force.
    pub(super) fn settle(&mut self, journal: Journal) {
        self.journals.push(journal);
        self.settle_at(self.journals.len() - 1);
    }

    /// Tries again to settle any journal that this tab has left, and says whether it has none now.
    pub(super) fn settle_own(&mut self, tab: &str) -> bool {
        let is_own = |journal: &Journal| journal.name.strip_prefix(JOURNAL) == Some(tab);
        self.journals.iter().position(is_own).is_none_or(|place| self.settle_at(place))
    }

    /// Settles whatever was interrupted, and says whether anything was.
    pub(super) fn settle_all(&mut self) -> bool {
        let was_interrupted = self.refresh();
        for place in (0..self.journals.len()).rev() {
            self.settle_at(place);
        }
        was_interrupted
    }

    fn settle_at(&mut self, place: usize) -> bool {
        let refusals = || self.names().iter().filter(|name| self.substitute_for_good(name).is_err()).count();
        // It takes a second try where a document that shrinks makes room for one that came before it.
        let is_settled = (0..2).any(|_| refusals() == 0);
        if is_settled {
            let journal = self.journals.remove(place);
            self.discard(&journal);
        }
        is_settled
    }

    fn substitute_for_good(&self, name: &str) -> Result<(), SaveFault> {
        match self.read(name) {
            text if text == self.shelf.read(name) => Ok(()),
            Some(text) => self.shelf.write(name, &json::parse(&text).unwrap_or_else(|_| text.into())),
            None => {
                self.shelf.remove(name);
                Ok(())
            }
        }
    }
}

impl Journalled {
    /// It goes by all that is stored, even what is part of a change that is under way.
    pub(super) fn is_readable(&self) -> bool {
        self.shelf.is_readable()
    }
}

impl Shelf for Journalled {
    fn names(&self) -> Vec<String> {
        self.shelf.names()
    }

    fn read(&self, name: &str) -> Option<String> {
        let mut text = self.shelf.read(name)?;
        // What one journal puts in a document's place, another may remove.
        for _ in &self.journals {
            let Some(instead) = self.journals.iter().find_map(|journal| journal.substitute(name, &text)) else { break };
            text = instead.as_str()?.to_owned();
        }
        Some(text)
    }

    fn write(&self, name: &str, value: &Value) -> Result<(), SaveFault> {
        self.shelf.write(name, value)
    }

    fn remove(&self, name: &str) {
        self.shelf.remove(name);
    }

    fn capacity(&self) -> usize {
        self.shelf.capacity()
    }

    fn fits(&self, characters: usize) -> bool {
        self.shelf.fits(characters)
    }

    fn used(&self) -> usize {
        self.shelf.used()
    }

    fn size_of(&self, name: &str) -> usize {
        self.shelf.size_of(name)
    }

    fn translator(&self) -> &'static dyn Translator {
        self.shelf.translator()
    }
}
