use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::Library;
use super::document::{Document, Key};
use crate::schema::json;

/// The characters that every browser's localStorage has room for.
pub(crate) const CAPACITY: usize = 2_500_000;

/// Text by key, shared with other tabs and other apps.
pub(crate) trait Shelf {
    fn keys(&self) -> Vec<String>;
    fn read(&self, key: &str) -> Option<String>;
    fn write(&self, key: &str, value: &Value) -> Result<(), SaveFault>;
    fn remove(&self, key: &str);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SaveFault {
    #[error("This browser's storage is full.")]
    Full,
    #[error("This browser blocks storage.")]
    Blocked,
    #[error("A document that could not be read is kept where this change would go.")]
    Occupied,
}

/// A document that is not in use, kept so that it can be downloaded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SetAside {
    pub key: String,
    pub text: String,
    pub why: String,
    /// It is still in storage, and nothing is written over it.
    pub stored: bool,
}

/// Keeps a library and a shelf in step.
pub(crate) struct Store {
    shelf: Box<dyn Shelf>,
    /// Each document as the shelf holds it, with its revision.
    known: BTreeMap<String, (Document, u64)>,
    pub set_aside: Vec<SetAside>,
}

impl Store {
    /// Reads all that can be read.
    pub(crate) fn open(shelf: Box<dyn Shelf>) -> (Store, Library) {
        let mut store = Store { shelf, known: BTreeMap::new(), set_aside: Vec::new() };
        let mut library = Library::default();
        for key in store.shelf.keys() {
            store.load(&key, &mut library);
        }
        (store, library)
    }

    /// Writes what changed, and removes what is gone. After a fault, the next save tries the rest again.
    pub(crate) fn save(&mut self, library: &mut Library) -> Result<(), SaveFault> {
        let documents = library.documents();
        let current: FxHashSet<&str> = documents.iter().map(|(key, _)| key.as_str()).collect();
        let gone: Vec<String> = self.known.keys().filter(|key| !current.contains(key.as_str())).cloned().collect();
        let owner = |key: &str| Key::parse(key).filter(|key| key.is_page()).map(Key::fight);
        let (old_pages, deleted): (Vec<_>, Vec<_>) =
            gone.iter().partition(|key| owner(key).is_some_and(|fight| current.contains(fight.as_str())));
        // Deleting comes first, so that it frees a full shelf, and a campaign's head goes after its contents.
        let (heads, contents): (Vec<_>, Vec<_>) = deleted.into_iter().partition(|key| key.ends_with(":campaign"));
        contents.into_iter().chain(heads).for_each(|key| self.remove(key));
        let mut result = Ok(());
        for (key, document) in &documents {
            match self.write(key, document, library) {
                Err(SaveFault::Occupied) => result = Err(SaveFault::Occupied),
                written => written?,
            }
        }
        for page in old_pages {
            if !self.is_in_use(page) {
                self.remove(page);
            }
        }
        result
    }

    /// Follows changes that another tab made to these keys.
    pub(crate) fn refresh(&mut self, keys: &BTreeSet<String>, library: &mut Library) {
        let mut ours: BTreeMap<_, _> = library.documents().into_iter().filter(|(key, _)| keys.contains(key)).collect();
        for key in keys {
            match Key::parse(key).map(Key::is_page) {
                Some(false) => self.take_theirs(key, ours.remove(key), library),
                // A page is read with its fight, and never changes. It can only go.
                Some(true) if self.shelf.read(key).is_none() => _ = self.known.remove(key),
                _ => {}
            }
        }
    }

    /// Loads a document again, and sets `ours` aside if that loses a change made here.
    fn take_theirs(&mut self, key: &str, ours: Option<Document>, library: &mut Library) {
        let before = self.known.remove(key);
        self.load(key, library);
        let after = self.known.get(key);
        let unsaved = ours.as_ref() != before.as_ref().map(|(document, _)| document);
        // The same revision with other contents means that both tabs wrote at once, and this one lost.
        let raced =
            before.as_ref().zip(after).is_some_and(|(before, after)| before.1 == after.1 && before.0 != after.0);
        let lost = ours.filter(|ours| (unsaved || raced) && after.is_some_and(|(theirs, _)| theirs != ours));
        if let Some(ours) = lost.filter(|ours| !matches!(ours, Document::Settings(_))) {
            let why = "Another tab changed it at the same time. That change stands, and this is the one made here."
                .to_owned();
            self.set_aside.push(SetAside {
                key: key.to_owned(),
                text: ours.envelope(0).to_string(),
                why,
                stored: false,
            });
        }
    }

    /// Forgets what the shelf held, after it was cleared from outside, so that the next save writes everything.
    pub(crate) fn start_over(&mut self) {
        self.known.clear();
        self.set_aside.retain(|aside| !aside.stored);
    }

    pub(crate) fn discard(&mut self, aside: &SetAside) {
        if aside.stored {
            self.shelf.remove(&aside.key);
        }
        self.set_aside.retain(|other| other != aside);
    }

    fn load(&mut self, key: &str, library: &mut Library) {
        let Some(parsed) = Key::parse(key) else { return };
        match self.read(key, parsed) {
            Some(Document::Page(_)) => {}
            Some(document) => library.accept(parsed, document),
            None if self.shelf.read(key).is_none() => library.forget(parsed),
            None => {}
        }
    }

    fn read(&mut self, key: &str, parsed: Key) -> Option<Document> {
        if let Some((document, _)) = self.known.get(key) {
            return Some(document.clone());
        }
        self.set_aside.retain(|aside| !aside.stored || aside.key != key);
        let text = self.shelf.read(key)?;
        let (mut document, revision) = match Document::read(parsed, &text) {
            Ok(read) => read,
            Err(why) => {
                self.set_aside.push(SetAside { key: key.to_owned(), text, why, stored: true });
                return None;
            }
        };
        if let Document::Fight(fight, pages) = &mut document {
            let log = &mut Arc::make_mut(fight).log;
            // A page that cannot be read leaves a gap in the log, and the fight goes on.
            for page in pages {
                if let Some(Document::Page(entries)) = self.read(&parsed.page(page), Key { kind: "log", ..parsed }) {
                    log.append(entries);
                }
            }
        }
        self.known.insert(key.to_owned(), (document.clone(), revision));
        Some(document)
    }

    fn write(&mut self, key: &str, document: &Document, library: &mut Library) -> Result<(), SaveFault> {
        let known = self.known.get(key);
        if known.is_some_and(|(saved, _)| saved == document) {
            return Ok(());
        }
        if self.holds_unread(key) {
            return Err(SaveFault::Occupied);
        }
        let revision = known.map_or(0, |(_, revision)| *revision);
        let stored = self.shelf.read(key).filter(|_| !matches!(document, Document::Page(_)));
        if stored.is_some_and(|text| !json::parse(&text).is_ok_and(|envelope| envelope["revision"] == revision)) {
            self.take_theirs(key, Some(document.clone()), library);
            return if self.holds_unread(key) { Err(SaveFault::Occupied) } else { Ok(()) };
        }
        let revision = revision.saturating_add(1);
        self.shelf.write(key, &document.envelope(revision))?;
        self.known.insert(key.to_owned(), (document.clone(), revision));
        Ok(())
    }

    fn holds_unread(&self, key: &str) -> bool {
        self.set_aside.iter().any(|aside| aside.stored && aside.key == key)
    }

    /// Whether the fight on the shelf still names this page.
    fn is_in_use(&self, page: &str) -> bool {
        Key::parse(page).is_some_and(|key| match self.known.get(&key.fight()) {
            Some((Document::Fight(_, pages), _)) => pages.iter().any(|name| key.page(name) == page),
            _ => false,
        })
    }

    /// The pages of a fight that cannot be read stay with it.
    fn remove(&mut self, key: &str) {
        if !Key::parse(key).is_some_and(|key| key.is_page() && self.holds_unread(&key.fight())) {
            self.known.remove(key);
            self.shelf.remove(key);
        }
    }
}

/// A shelf in memory, which is also what a backup is. Its clones share it.
#[derive(Clone, Default)]
pub(crate) struct MemoryShelf(pub Rc<RefCell<BTreeMap<String, Value>>>);

impl MemoryShelf {
    pub(crate) fn holding(library: &Library) -> Self {
        let documents = library.documents().into_iter().map(|(key, document)| (key, document.envelope(1)));
        MemoryShelf(Rc::new(RefCell::new(documents.collect())))
    }

    /// The characters that its contents take in localStorage.
    pub(crate) fn size(&self) -> usize {
        self.0.borrow().iter().map(|(key, value)| key.len() + value.to_string().encode_utf16().count()).sum()
    }
}

impl Shelf for MemoryShelf {
    fn keys(&self) -> Vec<String> {
        self.0.borrow().keys().cloned().collect()
    }

    fn read(&self, key: &str) -> Option<String> {
        self.0.borrow().get(key).map(|value| value.as_str().map_or_else(|| value.to_string(), String::from))
    }

    fn write(&self, key: &str, value: &Value) -> Result<(), SaveFault> {
        self.0.borrow_mut().insert(key.to_owned(), value.clone());
        Ok(())
    }

    fn remove(&self, key: &str) {
        self.0.borrow_mut().remove(key);
    }
}
