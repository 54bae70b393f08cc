use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::Value;

use super::Stamp;

use crate::campaign::key::{StoredName, is_a_rulebook};
use crate::campaign::{FullTranslator, Library, Translator, migration};

/// Text by name, shared with other tabs and other apps. Its room is counted in UTF-16 characters, names included.
pub(crate) trait Shelf {
    fn names(&self) -> Vec<String>;
    fn read(&self, name: &str) -> Option<String>;
    fn write(&self, name: &str, value: &Value) -> Result<(), SaveFault>;
    fn remove(&self, name: &str);

    /// The one limit, on which saving, restoring, importing and the gauge all go.
    fn capacity(&self) -> usize;

    fn fits(&self, characters: usize) -> bool {
        characters <= self.capacity()
    }

    fn used(&self) -> usize {
        self.names().iter().map(|name| self.size_of(name)).sum()
    }

    fn size_of(&self, name: &str) -> usize {
        self.read(name).map_or(0, |text| size(name, &text))
    }

    /// What its documents are read with.
    fn translator(&self) -> &'static dyn Translator;

    /// A change to several documents is under way, or was interrupted.
    fn is_mid_change(&self) -> bool {
        self.names().iter().any(|name| is_a_journal(name))
    }
}

impl dyn Shelf + '_ {
    /// Nothing is read from it until all of it can be.
    pub(crate) fn is_readable(&self) -> bool {
        self.translator().is_full() || !self.needs_translating()
    }

    /// Whether it holds a rulebook, apart or within a document, or a document in an older format.
    fn needs_translating(&self) -> bool {
        let needs_it = |name: &str, text: &str| {
            matches!(StoredName::parse(name), StoredName::Document(_))
                && (text.contains(r#""system":{"#) || migration::is_needed_for(name, text))
        };
        self.names().iter().any(|name| is_a_rulebook(name) || self.read(name).is_some_and(|text| needs_it(name, &text)))
    }
}

pub(super) fn size(name: &str, text: &str) -> usize {
    name.encode_utf16().count() + text.encode_utf16().count()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SaveFault {
    #[error("This browser's storage is full.")]
    Full,
    #[error("This browser blocks storage.")]
    Blocked,
    #[error("A document that could not be read is kept where this change would go.")]
    Occupied,
    #[error("Another tab's changes have not loaded yet.")]
    Behind,
}

/// A shelf in memory, which is also what a backup is. Its clones share it.
#[derive(Clone, Default)]
pub(crate) struct MemoryShelf(pub Rc<RefCell<BTreeMap<String, Value>>>);

impl MemoryShelf {
    pub(crate) fn holding(library: &Library) -> Self {
        let stamp = Stamp { revision: 1, ..Stamp::default() };
        let mut values = BTreeMap::new();
        for key in library.keys_unlike(&Library::default()) {
            let Some(document) = library.document(&key) else { continue };
            let pages = document.pages(&key, &[]);
            let rulebook = document.rulebook(&key);
            values.insert(key.to_string(), document.envelope(&pages, rulebook.as_ref(), &stamp));
            values.extend(rulebook.map(|rulebook| (rulebook.name.clone(), rulebook.envelope())));
            values.extend(pages.iter().map(|page| (page.name.clone(), page.envelope())));
        }
        MemoryShelf(Rc::new(RefCell::new(values)))
    }
}

impl Shelf for MemoryShelf {
    fn names(&self) -> Vec<String> {
        self.0.borrow().keys().cloned().collect()
    }

    fn read(&self, name: &str) -> Option<String> {
        self.0.borrow().get(name).map(|value| value.as_str().map_or_else(|| value.to_string(), String::from))
    }

    fn write(&self, name: &str, value: &Value) -> Result<(), SaveFault> {
        self.0.borrow_mut().insert(name.to_owned(), value.clone());
        Ok(())
    }

    fn remove(&self, name: &str) {
        self.0.borrow_mut().remove(name);
    }

    fn capacity(&self) -> usize {
        usize::MAX
    }

    fn translator(&self) -> &'static dyn Translator {
        &FullTranslator
    }
}

/// The start of each journal's name. boot.js has it too, to put journals in a rescue backup.
pub(super) const JOURNAL: &str = "reckoner-change-";

pub(super) fn is_a_journal(name: &str) -> bool {
    name.starts_with(JOURNAL)
}

#[test]
fn a_built_in_system_in_todays_format_needs_no_translating_and_all_else_does() {
    let shelf_of = |campaign: crate::campaign::Campaign| {
        MemoryShelf::holding(&Library { campaigns: vec![campaign.into()], ..Library::default() })
    };
    let needs_it = |shelf: &dyn Shelf| shelf.needs_translating();
    let (campaign, _) = crate::fight::tests::sample_in_a_fight(crate::rules::SystemId::D10);
    assert!(needs_it(&shelf_of(campaign.under(&campaign.system.as_a_rulebook()))));
    let shelf = shelf_of(campaign);
    assert!(!needs_it(&shelf));
    let within = MemoryShelf::default();
    let head = serde_json::json!({"version": 4, "revision": 1, "data": {"system": {"version": 2, "text": ""}}});
    within.0.borrow_mut().insert("reckoner:a.1:campaign".to_owned(), head);
    assert!(needs_it(&within));
    shelf.0.borrow_mut().values_mut().next().unwrap()["version"] = 3.into();
    assert!(needs_it(&shelf));
}
