//! A backup is the saved documents in one file, so it is read by the code that reads storage.

use std::sync::Arc;

use serde_json::{Value, json};

use super::check_file_size;
use crate::campaign::{Campaign, FORMAT_VERSION, Library, MemoryShelf, Store, copy_of};
use crate::dice::Random;
use crate::schema::{json, limits};

const FORMAT: &str = "reckoner-backup";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Backup {
    pub campaigns: Vec<Arc<Campaign>>,
    /// A sentence for each document that cannot be restored.
    pub problems: Vec<String>,
}

fn shelved(campaigns: &[Arc<Campaign>]) -> MemoryShelf {
    MemoryShelf::holding(&Library { campaigns: campaigns.to_vec(), ..Library::default() })
}

/// What to do with a campaign of which a different version is already held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Clash {
    KeepBoth,
    Replace,
    Skip,
}

impl Clash {
    pub(crate) const ALL: [Clash; 3] = [Clash::KeepBoth, Clash::Replace, Clash::Skip];
}

impl Backup {
    /// The library with this backup in it, unless that takes more than `room` further characters of storage.
    pub(crate) fn restored_into(
        &self,
        library: &Library,
        clashes: &[Clash],
        room: usize,
        random: &mut Random,
    ) -> Result<Library, String> {
        let mut restored = library.clone();
        for (campaign, clash) in self.campaigns.iter().zip(clashes) {
            let mut added = Campaign::clone(campaign);
            match (library.campaign(&campaign.id), clash) {
                (Some(held), _) if held == campaign => continue,
                (Some(_), Clash::Skip) => continue,
                (Some(_), Clash::KeepBoth) => {
                    added = added.with_new_id(random);
                    added.head.name = copy_of(campaign.name());
                }
                (None, _) | (_, Clash::Replace) => {}
            }
            restored.put(added);
        }
        match shelved(&restored.campaigns).size().saturating_sub(shelved(&library.campaigns).size()) {
            needed if needed > room => Err(format!(
                "That backup needs {needed} characters of storage, and {room} are free, so nothing was restored. Delete \
                 some fights or campaigns first."
            )),
            _ => Ok(restored),
        }
    }
}

pub(crate) fn write(campaigns: &[Arc<Campaign>]) -> String {
    let mut file = json!({"format": FORMAT, "version": FORMAT_VERSION});
    file["documents"] = shelved(campaigns).0.take().into_iter().collect();
    file.to_string()
}

pub(crate) fn read(bytes: &[u8]) -> Result<Backup, String> {
    check_file_size(bytes.len())?;
    let text = str::from_utf8(bytes).map_err(|_| "That is not a Reckoner backup: it is not UTF-8 text.")?;
    let parsed = json::parse(text.trim_start_matches('\u{feff}'));
    let mut file = parsed.map_err(|fault| {
        format!("That is not a whole Reckoner backup: it is cut short, damaged or another kind of file ({fault}).")
    })?;
    if file["format"] != FORMAT {
        return Err("That JSON file is not a Reckoner backup.".to_owned());
    }
    if file["version"].as_u64() > Some(FORMAT_VERSION) {
        return Err("A newer version of Reckoner made that backup. Update the app, then try again.".to_owned());
    }
    let Value::Object(documents) = file["documents"].take() else {
        return Err("That backup is damaged: it has no documents.".to_owned());
    };
    let shelf = MemoryShelf::default();
    shelf.0.replace(documents.into_iter().collect());
    let (store, library) = Store::open(Box::new(shelf));
    if let Some(crowded) = library.campaigns.iter().find(|campaign| campaign.sheets.len() > limits::SHEETS) {
        return Err(format!("“{}” is past the limit of {} sheets.", crowded.name(), limits::SHEETS));
    }
    let problems: Vec<_> = store.set_aside.iter().map(|aside| format!("{}: {}", aside.key, aside.why)).collect();
    if library.campaigns.is_empty() {
        return Err(format!(
            "That backup holds no campaign that can be read. {}",
            problems.first().map_or("", |first| first)
        ));
    }
    Ok(Backup { campaigns: library.campaigns, problems })
}
