use serde::{Deserialize, Serialize};

use crate::schema::SortedMap;

/// How many of a document's latest writers its stamp names.
const WRITERS: usize = 3;

/// Where a version stands in a document's history. A revision alone cannot tell that: a stalled tab counts on from an
/// old one, and can pass the newest without ever having seen it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Stamp {
    pub revision: u64,
    /// By tab: the last revision that it wrote.
    pub writers: SortedMap<String, u64>,
}

impl Stamp {
    /// The stamp of a version that `writer` made from all of these.
    pub(super) fn after<'a>(earlier: impl Iterator<Item = &'a Stamp>, writer: &str) -> Stamp {
        let mut stamp = Stamp::default();
        for seen in earlier {
            stamp.revision = stamp.revision.max(seen.revision);
            for (writer, revision) in &seen.writers {
                let latest = stamp.writers.get_or_default(writer.clone());
                *latest = (*latest).max(*revision);
            }
        }
        stamp.revision = stamp.revision.saturating_add(1);
        stamp.writers.insert(writer.to_owned(), stamp.revision);
        while stamp.writers.len() > WRITERS
            && let Some((oldest, _)) = stamp.writers.iter().min_by_key(|(_, revision)| **revision)
        {
            stamp.writers.remove(&oldest.clone());
        }
        stamp
    }

    /// Whether its writer had seen the `earlier` version.
    pub(super) fn follows(&self, earlier: &Stamp) -> bool {
        let has_seen = |(writer, revision): (&String, &u64)| match self.writers.get(writer) {
            Some(seen) => seen >= revision,
            None => self.writers.len() >= WRITERS && self.writers.values().all(|later| later >= revision),
        };
        self.revision > earlier.revision && earlier.writers.iter().all(has_seen)
    }
}
