//! Keeps a library and the browser's storage in step, whatever other tabs do to it. docs/internals/storage.md has the format.

mod change;
mod following;
mod format;
mod journal;
mod other_rules;
mod removals;
mod rulebooks;
mod saving;
mod shelf;
mod stamp;
mod unsaved;
mod writing;

use std::collections::VecDeque;

use format::LogPage;
use format::StoredRulebook;
use journal::Journalled;
pub(crate) use shelf::{MemoryShelf, SaveFault, Shelf};
use stamp::Stamp;

use super::document::Document;
use super::key::{DocumentKind, Key, StoredName};
use super::{Library, random_tag};
use crate::dice::Random;
use crate::rules::Ruleset;
use crate::schema::{SortedMap, SortedSet};

/// How many replaced versions are remembered, to find where another tab's version parted from this one's.
const PAST_VERSIONS: usize = 100;
/// It holds a random tag. If that goes or changes, storage was cleared, which is not another tab deleting things.
const MARK: &str = "reckoner-mark";

pub(crate) struct Store {
    shelf: Journalled,
    random: Random,
    /// This tab's name in stamps.
    writer: String,
    /// The writer's name that the next change stamps on the documents that it creates. The journal lists this one name
    /// in place of the documents, so it stays small for a restore of thousands.
    creator: String,
    mark: Option<String>,
    /// Each document as the shelf was last seen to hold it.
    stored: SortedMap<Key, DocumentVersion>,
    /// Oldest first.
    past: VecDeque<(Key, DocumentVersion)>,
    /// The library as it was at the last save, and the documents in which it may differ from the shelf.
    noted: Library,
    unsaved: SortedSet<Key>,
    /// Those of them that changed together, and so are stored together or not at all. No two sets meet.
    together: Vec<SortedSet<Key>>,
    unread: Vec<UnreadDocument>,
    /// Each head that has been stored, with each of the rules that it had.
    rules_seen: Vec<(Key, Ruleset)>,
}

#[derive(Clone)]
struct DocumentVersion {
    document: Document,
    stamp: Stamp,
    /// Of its stored text.
    fingerprint: u64,
    pages: Vec<LogPage>,
    rulebook: Option<StoredRulebook>,
    /// Its campaign's rules when it was written.
    under: Option<Ruleset>,
    /// It names a page that could not be read.
    has_gaps: bool,
}

/// Stored text that is damaged, or that a newer version wrote. Nothing is written over it until it is discarded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct UnreadDocument {
    pub name: String,
    pub text: String,
    pub why: String,
}

/// It goes into stored names, so it is a hash that no version of Rust changes: FNV-1a.
pub(super) fn fingerprint(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

fn writers_name(random: &mut Random) -> String {
    random_tag(random)[..4].to_owned()
}

impl Store {
    /// Finishes or rolls back any change that was interrupted, and reads all that can be read.
    pub(crate) fn open(shelf: Box<dyn Shelf>, mut random: Random) -> (Store, Library) {
        let mut store = Store {
            shelf: Journalled::new(shelf),
            writer: writers_name(&mut random),
            creator: writers_name(&mut random),
            random,
            mark: None,
            stored: SortedMap::new(),
            past: VecDeque::new(),
            noted: Library::default(),
            unsaved: SortedSet::new(),
            together: Vec::new(),
            unread: Vec::new(),
            rules_seen: Vec::new(),
        };
        let mut library = Library::default();
        store.forget_removals();
        let was_interrupted = store.shelf.settle_all();
        store.catch_up(&mut library);
        for name in store.loose_pages() {
            store.read_page(&name);
        }
        if was_interrupted {
            store.remove_loose_pages();
            store.release_rulebooks();
        }
        store.noted = library.clone();
        store.unsaved.clear();
        (store, library)
    }

    pub(super) fn shelf(&self) -> &dyn Shelf {
        &self.shelf
    }

    pub(crate) fn unread(&self) -> &[UnreadDocument] {
        &self.unread
    }

    pub(super) fn is_unsaved(&self, key: &Key) -> bool {
        self.unsaved.contains(key) && self.differs(key, &self.noted)
    }

    pub(super) fn discard(&mut self, unread: &UnreadDocument) {
        if self.shelf.read(&unread.name).as_ref() == Some(&unread.text) {
            self.shelf.remove(&unread.name);
        }
        self.unread.retain(|other| other != unread);
        self.unsaved.extend(StoredName::parse(&unread.name).key());
    }

    fn unread_text(&self, name: &str) -> Option<&str> {
        self.unread.iter().find(|unread| unread.name == name).map(|unread| unread.text.as_str())
    }

    /// Notes what the shelf now holds under a key.
    fn remember(&mut self, key: &Key, version: Option<DocumentVersion>) {
        version.iter().for_each(|version| self.note_rules(key, version));
        let replaced = match version {
            Some(version) => self.stored.insert(key.clone(), version),
            None => self.stored.remove(key),
        };
        self.past.extend(replaced.map(|version| (key.clone(), version)));
        if self.past.len() > PAST_VERSIONS {
            self.past.pop_front();
        }
    }

    /// The versions of a document that this tab has seen, latest first.
    fn versions(&self, key: &Key) -> impl Iterator<Item = &DocumentVersion> {
        let past = self.past.iter().rev().filter(move |(other, _)| other == key).map(|(_, version)| version);
        self.stored.get(key).into_iter().chain(past)
    }

    /// The pages that no fight names, such as a lost clash leaves. Those of a fight that cannot be read stay with it.
    fn loose_pages(&self) -> Vec<String> {
        let is_loose = |name: &String| {
            let StoredName::Page(fight) = StoredName::parse(name) else { return false };
            let is_named = |version: &DocumentVersion| version.pages.iter().any(|page| page.name == *name);
            !self.stored.get(&fight).is_some_and(is_named)
                && !self.is_out_of_date(&fight)
                && self.unread_text(&fight.to_string()).or(self.unread_text(name)).is_none()
        };
        self.shelf.names().into_iter().filter(is_loose).collect()
    }

    fn remove_loose_pages(&self) {
        // Another tab's change may be about to name them.
        if !self.shelf.has_journals() {
            self.loose_pages().iter().for_each(|name| self.shelf.remove(name));
        }
    }
}

impl UnreadDocument {
    /// What people would call it.
    pub(crate) fn title(&self, library: &Library) -> String {
        let (what, id) = match StoredName::parse(&self.name) {
            StoredName::Document(Key::Settings) => return "This device's settings".to_owned(),
            StoredName::Rulebook(id) => ("A rulebook", id),
            StoredName::Page(Key::In(id, _)) => ("Part of a fight's log", id),
            StoredName::Document(Key::In(id, DocumentKind::Head)) => ("The name and rule options", id),
            StoredName::Document(Key::In(id, DocumentKind::Sheet(_))) => ("A sheet", id),
            StoredName::Document(Key::In(id, DocumentKind::Fight(_))) => ("A fight", id),
            StoredName::Document(Key::In(id, DocumentKind::Calculator)) => ("The calculator's set-up", id),
            StoredName::Document(Key::In(id, DocumentKind::Workshop)) => ("The draft rulebook", id),
            StoredName::Document(Key::In(id, DocumentKind::Lab)) => ("The lab's set-up", id),
            _ => return format!("“{:.60}”", self.name),
        };
        format!("{what} of {}", library.campaign(&id).map_or("an unknown campaign", |campaign| campaign.name()))
    }

    /// Its text by name, with all else that is stored of its campaign, without which it could not be restored.
    pub(crate) fn with_its_campaign(&self, shelf: &dyn Shelf) -> SortedMap<String, String> {
        let campaign = |name: &str| StoredName::parse(name).campaign();
        let own = campaign(&self.name);
        let kin = shelf.names().into_iter().filter(|name| own.is_some() && campaign(name) == own);
        let texts = kin.filter_map(|name| Some((name.clone(), shelf.read(&name)?)));
        texts.chain([(self.name.clone(), self.text.clone())]).collect()
    }
}
