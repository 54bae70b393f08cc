//! Work that storage has refused, as one text that a tab can carry across its own reload.

use serde_json::{Value, json};

use super::{MemoryShelf, Shelf, Store, fingerprint};
use crate::campaign::Library;
use crate::campaign::key::{Key, StoredName};
use crate::dice::Random;
use crate::schema::{json, limits, with_last};

fn library_in(documents: impl Iterator<Item = (String, Value)>) -> Library {
    let shelf = MemoryShelf::default();
    shelf.0.borrow_mut().extend(documents);
    Store::open(Box::new(shelf), Random::seeded(0)).1
}

/// It tells whether a document was stored again between the carrying and the resuming.
fn stored_fingerprint(shelf: &dyn Shelf, key: &Key) -> Option<u64> {
    shelf.read(&key.to_string()).as_deref().map(fingerprint)
}

impl Library {
    /// All in which it differs from what a shelf holds.
    pub(crate) fn unsaved_work(&self, shelf: &dyn Shelf) -> String {
        let texts = shelf.names().into_iter().filter_map(|name| Some((name.clone(), shelf.read(&name)?.into())));
        let wanted = self.without_visits();
        let keys = wanted.keys_unlike(&library_in(texts));
        let keys = with_last(keys, |key| key.is_head() && wanted.document(key).is_none());
        let mut changed = Library::default();
        keys.iter().for_each(|key| changed.copy_document(key, &wanted));
        let replaced: Vec<_> = keys.iter().map(|key| (key.to_string(), stored_fingerprint(shelf, key))).collect();
        json::pack(&json!({"replaced": replaced, "documents": MemoryShelf::holding(&changed).0.take()}))
    }

    /// Takes up `unsaved_work` again. A version of a document that was stored meanwhile stands, and the other is set aside.
    pub(crate) fn resume(&mut self, work: &str, shelf: &dyn Shelf) -> Result<(), String> {
        let damaged = || "The work that was not saved before the reload is damaged, and cannot be read.".to_owned();
        let mut work = json::unpack(work, 5 * limits::FILE_BYTES).map_err(|_| damaged())?;
        let replaced: Vec<(String, Option<u64>)> = json::decode(work["replaced"].take()).map_err(|_| damaged())?;
        let Value::Object(documents) = work["documents"].take() else { return Err(damaged()) };
        let changed = library_in(documents.into_iter());
        for (name, seen) in replaced {
            let Some(key) = StoredName::parse(&name).key() else { continue };
            let stored = stored_fingerprint(shelf, &key);
            if stored == seen || stored.is_none() {
                self.copy_document(&key, &changed);
            } else if let Some(ours) = changed.document(&key).filter(|ours| Some(ours) != self.document(&key).as_ref())
            {
                self.put_aside(&key, ours);
            }
        }
        Ok(())
    }

    /// Makes a document as another library has it, and brings its campaign's head if that is missing.
    fn copy_document(&mut self, key: &Key, from: &Library) {
        let document = from.document(key);
        if let Some(head) = key.head().filter(|head| document.is_some() && self.document(head).is_none()) {
            self.set_document(&head, from.document(&head));
        }
        self.set_document(key, document);
    }
}
