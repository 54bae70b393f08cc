//! Documents as stored text.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{Stamp, fingerprint};
use crate::campaign::document::Document;
use crate::campaign::key::{DocumentKind, Key};
use crate::campaign::migration::{FORMAT_VERSION, OldDocument};
use crate::campaign::{Library, Translator};
use crate::fight::{Entry, Fight, FightWithoutRules};
use crate::rules::{Ruleset, SystemId};
use crate::schema::json::{self, decode, encode};
use crate::schema::limits;

#[derive(Clone)]
pub(super) struct StoredRulebook {
    pub name: String,
    pub system: Ruleset,
}

/// Enough entries to compress well together, and few enough to compress again on every tap.
const PAGE_ENTRIES: usize = 24;

/// A run of a fight's log. Its name changes with its contents, so writing the fight switches pages in one step.
#[derive(Clone)]
pub(super) struct LogPage {
    pub name: String,
    pub entries: Vec<Arc<Entry>>,
    /// In place of entries, the version and data of a page that is not up to date. It is migrated with its fight.
    older: Option<(u64, Value)>,
}

pub(super) struct Read {
    pub document: Document,
    pub stamp: Stamp,
}

pub(super) struct Envelope {
    version: u64,
    stamp: Stamp,
    pub data: Value,
}

fn damaged(fault: String) -> String {
    format!("It is damaged. {fault}")
}

impl Envelope {
    fn seal(data: Value, stamp: &Stamp) -> Value {
        let mut envelope = json!({"version": FORMAT_VERSION, "revision": stamp.revision});
        if !stamp.writers.is_empty() {
            envelope["by"] = encode(&stamp.writers);
        }
        envelope["data"] = data;
        envelope
    }

    /// For what is written once, and never changes under its name.
    pub(super) fn seal_for_good(data: Value) -> Value {
        Self::seal(data, &Stamp { revision: 1, ..Stamp::default() })
    }

    pub(super) fn open(text: &str) -> Result<Envelope, String> {
        let mut envelope = json::parse(text).map_err(|_| "It is damaged: it is not complete JSON.")?;
        match (envelope["version"].as_u64(), envelope["revision"].as_u64()) {
            (Some(version @ 1..=FORMAT_VERSION), Some(revision)) => {
                let writers = decode(envelope["by"].take()).unwrap_or_default();
                Ok(Envelope { version, stamp: Stamp { revision, writers }, data: envelope["data"].take() })
            }
            (Some(version), _) if version > FORMAT_VERSION => Err("A newer version of Reckoner wrote it.".to_owned()),
            _ => Err("It is damaged: it has no version and revision.".to_owned()),
        }
    }
}

impl LogPage {
    pub(super) fn envelope(&self) -> Value {
        let Some((version, entries)) = &self.older else {
            return Envelope::seal_for_good(json::pack(&encode(&self.entries)).into());
        };
        let mut envelope = Envelope::seal_for_good(json::pack(entries).into());
        envelope["version"] = (*version).into();
        envelope
    }

    pub(super) fn read(name: &str, text: &str) -> Result<LogPage, String> {
        let Envelope { version, data, .. } = Envelope::open(text)?;
        let entries = json::unpack(data.as_str().unwrap_or_default(), 5 * limits::FILE_BYTES);
        let entries = entries.map_err(|_| damaged("Its entries cannot be unpacked.".to_owned()))?;
        let name = name.to_owned();
        if version < FORMAT_VERSION {
            return Ok(LogPage { name, entries: Vec::new(), older: Some((version, entries)) });
        }
        Ok(LogPage { name, entries: decode(entries).map_err(damaged)?, older: None })
    }
}

/// The last part of a stored name.
fn label(name: &str) -> &str {
    name.rsplit(':').next().unwrap_or_default()
}

impl Document {
    /// All of it, with a fight's entries and any rulebook.
    pub(in crate::campaign) fn contents(&self) -> Value {
        match self {
            Document::Settings(settings) => encode(settings),
            Document::Head(head, system) => json!([encode(head), encode(system)]),
            Document::Sheet(sheet) => encode(sheet),
            Document::Fight(fight) => encode(&**fight),
            Document::Calculation(calculation) => encode(&**calculation),
            Document::Lab(lab) => encode(lab),
            Document::Workshop(workshop) => encode(workshop),
        }
    }

    /// Those that are `held` already keep their names.
    pub(super) fn pages(&self, key: &Key, held: &[LogPage]) -> Vec<LogPage> {
        let Document::Fight(fight) = self else { return Vec::new() };
        let page = |entries: &[Arc<Entry>]| {
            if let Some(page) = held.iter().find(|page| page.entries == entries) {
                return page.clone();
            }
            let contents = fingerprint(&format!("{FORMAT_VERSION}{}", encode(&entries)));
            let label = format!("{}-{:x}", entries[0].number, contents >> 32);
            LogPage { name: key.page(&label), entries: entries.to_vec(), older: None }
        };
        fight.log.entries.chunks(PAGE_ENTRIES).map(page).collect()
    }

    pub(super) fn envelope(&self, pages: &[LogPage], rulebook: Option<&StoredRulebook>, stamp: &Stamp) -> Value {
        let mut data = match self {
            Document::Head(head, _) => encode(head),
            Document::Fight(fight) => {
                let mut fight = Fight { system: Ruleset::default(), ..Fight::clone(fight) };
                fight.log.entries.clear();
                let mut data = encode(&fight);
                data["pages"] = pages.iter().map(|page| label(&page.name)).collect();
                data
            }
            _ => self.contents(),
        };
        if let Some(system) = self.system() {
            data["system"] =
                rulebook.map_or_else(|| encode(system), |rulebook| json!({"rulebook": label(&rulebook.name)}));
        }
        Envelope::seal(data, stamp)
    }
}

impl Envelope {
    /// The name of the rulebook that its document is played under, if it is one that names a rulebook.
    pub(super) fn rulebook(&self, key: &Key) -> Option<String> {
        let label = self.data["system"]["rulebook"].as_str();
        label
            .filter(|_| matches!(key, Key::In(_, DocumentKind::Head | DocumentKind::Fight(_))))
            .map(|label| key.rulebook(label))
    }

    /// The names of the pages of its log, if it is a fight.
    pub(super) fn pages(&self, key: &Key) -> Result<Vec<String>, String> {
        let Key::In(_, DocumentKind::Fight(_)) = key else { return Ok(Vec::new()) };
        let labels: Vec<String> = decode(self.data["pages"].clone()).map_err(damaged)?;
        Ok(labels.iter().map(|label| key.page(label)).collect())
    }

    /// `written` is the system of any rulebook that it names, and `pages` those of its log that could be read.
    pub(super) fn into_document(
        self,
        key: &Key,
        library: &Library,
        written: Option<Ruleset>,
        pages: &[LogPage],
        translator: &dyn Translator,
    ) -> Result<Read, String> {
        self.pages(key)?;
        let Envelope { version, stamp, mut data } = self;
        let own = match key {
            Key::In(_, DocumentKind::Head | DocumentKind::Fight(_)) => {
                data.as_object_mut().and_then(|data| data.remove("system"))
            }
            _ => None,
        };
        let own = match own {
            _ if written.is_some() => written,
            Some(rulebook @ Value::Object(_)) => Some(translator.rulebook(rulebook)?),
            key => key.and_then(|key| decode::<SystemId>(key).ok()).map(Ruleset::from),
        };
        let campaigns = match (own.clone().filter(|_| key.is_head()), library.system_of(key)) {
            (Some(system), _) | (None, Ok(system)) => system,
            (None, Err(_)) => return Err("The rules of its campaign are not known.".to_owned()),
        };
        let system = own.unwrap_or_else(|| campaigns.clone());
        if version < FORMAT_VERSION && *key != Key::Settings {
            let campaign = key.campaign().and_then(|id| library.campaign(id)).cloned().unwrap_or_default();
            let pages = pages.iter().filter_map(|page| page.older.clone()).collect();
            data = translator.upgraded(OldDocument {
                key,
                version,
                data,
                pages,
                system: &system,
                sheets: &campaign.sheets,
            })?;
        }
        let document = match key {
            Key::Settings => decode(data).map(Document::Settings),
            Key::In(_, DocumentKind::Head) => decode(data).map(|head| Document::Head(head, system)),
            Key::In(_, DocumentKind::Sheet(_)) => decode(data).map(Document::Sheet),
            Key::In(_, DocumentKind::Calculator) => decode(data).map(Box::new).map(Document::Calculation),
            Key::In(_, DocumentKind::Lab) => decode(data).map(Document::Lab),
            Key::In(_, DocumentKind::Workshop) => decode(data).map(Document::Workshop),
            Key::In(_, DocumentKind::Fight(_)) => decode(data).map(|fight: FightWithoutRules| {
                let mut fight = fight.under(system);
                let mut entries = std::mem::take(&mut fight.log.entries);
                entries.extend(pages.iter().flat_map(|page| page.entries.clone()));
                fight.log.append(entries);
                Document::Fight(Arc::new(fight))
            }),
        };
        let document = document.map_err(damaged)?;
        document.check(&campaigns).map_err(damaged)?;
        Ok(Read { document, stamp })
    }
}
