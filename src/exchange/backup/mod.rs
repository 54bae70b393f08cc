//! A backup is the saved documents in one file, so it is read by the code that reads storage.

mod preview;

use std::sync::Arc;

pub(crate) use preview::{added, overwritten};
use serde_json::{Value, json};

use crate::campaign::{Campaign, FORMAT_VERSION, Holding, Library, MemoryShelf, Shelf, Store, UnreadDocument, copy_of};
use crate::dice::Random;
use crate::rules::History;
use crate::rules::aids::copies;
use crate::schema::{FightId, SortedSet, json};

const FORMAT: &str = "reckoner-backup";
/// A full browser's rescue backup, with every character escaped or at its widest, is a third of this.
const FILE_BYTES: usize = 50_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Backup {
    pub campaigns: Vec<Arc<Campaign>>,
    /// A sentence for each document that cannot be restored.
    pub problems: Vec<String>,
}

/// What becomes of one of a backup's campaigns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RestoreChoice {
    pub fate: RestoreAction,
    pub fights_left_out: SortedSet<FightId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RestoreAction {
    /// Whatever of it is not held is added, and nothing is overwritten but an untouched sample.
    Add,
    KeepBoth,
    Replace,
    Skip,
}

impl RestoreChoice {
    /// A backup's campaign, less the fights that are left out.
    pub(crate) fn of(&self, campaign: &Campaign) -> Campaign {
        let mut chosen = campaign.clone();
        chosen.fights.retain(|id, _| !self.fights_left_out.contains(id));
        chosen
    }
}

impl Backup {
    /// The choices that lose nothing and add nothing twice.
    pub(crate) fn suggestions(&self, library: &Library) -> Vec<RestoreChoice> {
        let fate = |campaign: &Arc<Campaign>| match rival(library, campaign) {
            Some(_) if campaign.is_untouched_sample() => RestoreAction::Skip,
            Some(_) if agreeing_version(library, campaign).is_none() => RestoreAction::KeepBoth,
            _ => RestoreAction::Add,
        };
        self.campaigns
            .iter()
            .map(|campaign| RestoreChoice { fate: fate(campaign), fights_left_out: SortedSet::new() })
            .collect()
    }

    /// The library with this backup in it, given a choice for each campaign.
    pub(crate) fn restored_into(
        &self,
        library: &Library,
        choices: &[RestoreChoice],
        random: &mut Random,
    ) -> Result<Library, String> {
        let mut restored = library.clone();
        for (campaign, choice) in self.campaigns.iter().zip(choices) {
            let chosen = choice.of(campaign);
            let campaign = match (choice.fate, rival(library, campaign)) {
                (RestoreAction::Skip, _) => continue,
                (_, None) => chosen,
                (RestoreAction::Add, Some(held)) => with_missing(taker(library, campaign, held), &chosen)?,
                (RestoreAction::KeepBoth, Some(_)) => as_copy(chosen, &restored, random),
                (RestoreAction::Replace, Some(held)) => replacement(held, campaign, choice),
            };
            restored.put(campaign);
        }
        Ok(restored)
    }
}

/// The version of a campaign that is held, if there is any work in it.
pub(crate) fn rival<'a>(library: &'a Library, campaign: &Campaign) -> Option<&'a Arc<Campaign>> {
    library.campaign(&campaign.id).filter(|held| !held.visiting && !held.is_untouched_sample())
}

/// The campaign that a restore adds the missing work to: a copy that agrees with the backup, or else the `rival`.
pub(crate) fn taker<'a>(library: &'a Library, campaign: &Campaign, rival: &'a Campaign) -> &'a Campaign {
    agreeing_version(library, campaign).map_or(rival, |held| held)
}

/// The campaign or a restored copy of it that is held, and has the same work as the backup wherever both have any.
fn agreeing_version<'a>(library: &'a Library, campaign: &Campaign) -> Option<&'a Arc<Campaign>> {
    let theirs = campaign.holdings();
    let copies = library.campaigns.iter().filter(|held| held.head.restored_from.as_ref() == Some(&campaign.id));
    copies.chain(library.campaign(&campaign.id)).find(|held| {
        // A copy was given another name.
        let counts = |mine: &&Holding| mine.is_work() && (held.id == campaign.id || !matches!(mine, Holding::Name(_)));
        held.holdings().iter().filter(counts).all(|mine| mine.version_in(&theirs).is_none_or(|theirs| theirs == mine))
    })
}

/// A held campaign, with all of the backup's of which it has no version.
pub(crate) fn with_missing(held: &Campaign, chosen: &Campaign) -> Result<Campaign, String> {
    let is_one_rulebook = History::of(&held.system).is_shared_with(&History::of(&chosen.system));
    let chosen = if is_one_rulebook { chosen.under(&held.system) } else { chosen.clone() };
    if held.system != chosen.system {
        return Err(format!("“{}” is played under other rules here. Keep both, or replace it.", held.name()));
    }
    let mine = held.holdings();
    let mut restored = held.clone();
    for mut holding in chosen.holdings().into_iter().filter(|holding| holding.version_in(&mine).is_none()) {
        if let Holding::Sheet(_, sheet, _) = &mut holding {
            copies::follow_edit([&chosen.conditions(), &restored.conditions()], sheet);
        }
        restored.add(holding)?;
    }
    Ok(restored)
}

fn as_copy(mut campaign: Campaign, library: &Library, random: &mut Random) -> Campaign {
    let mut name = copy_of(campaign.name());
    for number in 2.. {
        if library.campaigns.iter().all(|held| held.name() != name) {
            break;
        }
        name = format!("{:.180} copy {number}", campaign.name());
    }
    (campaign.head.name, campaign.head.restored_from) = (name, Some(campaign.id.clone()));
    campaign.with_new_id(random)
}

/// A backup's campaign, with the held version of each fight that is left out.
pub(crate) fn replacement(held: &Campaign, campaign: &Campaign, choice: &RestoreChoice) -> Campaign {
    let mut replacement = campaign.clone();
    for id in &choice.fights_left_out {
        replacement.fights.remove(id);
        replacement.fights.extend(held.fights.get(id).map(|fight| (id.clone(), fight.clone())));
    }
    replacement
}

pub(crate) fn write(campaigns: &[Arc<Campaign>]) -> String {
    let shelf = MemoryShelf::holding(&Library { campaigns: campaigns.to_vec(), ..Library::default() });
    file(json::object(shelf.0.take()))
}

/// A backup of stored text that cannot be read, as it is, for a newer version to restore or a person to mend.
pub(crate) fn write_unread(unread: &UnreadDocument, shelf: &dyn Shelf) -> String {
    file(json::object(unread.with_its_campaign(shelf)))
}

fn file(documents: Value) -> String {
    let mut file = json!({"format": FORMAT, "version": FORMAT_VERSION});
    file["documents"] = documents;
    file.to_string()
}

/// Refuses a backup by its size, before it is read.
pub(crate) fn check_size(bytes: usize) -> Result<(), String> {
    if bytes > FILE_BYTES {
        return Err(format!("That file is past the limit of {} MB for a backup.", FILE_BYTES / 1_000_000));
    }
    Ok(())
}

pub(crate) fn read(bytes: &[u8]) -> Result<Backup, String> {
    check_size(bytes.len())?;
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
    shelf.0.borrow_mut().extend(documents);
    let (store, library) = Store::open(Box::new(shelf), Random::seeded(0));
    let problem = |unread: &UnreadDocument| format!("{}: {}", unread.title(&library), unread.why);
    let problems: Vec<_> = store.unread().iter().map(problem).collect();
    if library.campaigns.is_empty() {
        let cause = problems.first().map_or("", String::as_str);
        return Err(format!("That backup holds no campaign that can be read. {cause}"));
    }
    Ok(Backup { campaigns: library.campaigns, problems })
}
