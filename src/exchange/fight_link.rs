//! A fight in a link as plain facts, which every later release reads the same.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::envelope::is_id;
use crate::fight::{Allowance, Audience, Entry, Fight, Lineup, Log, LogRow, Pending, Status};
use crate::rules::Ruleset;
use crate::schema::{FightId, Switches, check, limits};

/// A round of a ten-strong fight, and a little more.
const ENTRIES_SHOWN: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FightLink {
    pub id: FightId,
    pub fight: Fight,
    /// Where the log has only its last entries: the ids of more of them, newest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    trail: Vec<u32>,
}

/// A fight as the players may see it. It cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PlayersLink {
    pub status: Status,
    pub log: Vec<LogRow>,
    #[serde(default)]
    pub system: Ruleset,
    #[serde(default)]
    pub rules: Switches,
}

impl PlayersLink {
    pub(crate) fn of(fight: &Fight) -> Self {
        let mut log = fight.told(Audience::Players);
        log.drain(..log.len().saturating_sub(ENTRIES_SHOWN));
        PlayersLink {
            status: fight.status(Audience::Players),
            log,
            system: fight.system.clone(),
            rules: fight.scene.rules.clone(),
        }
    }

    pub(super) fn check(&self) -> Result<(), String> {
        check(&self.system.about().switches, &self.rules)?;
        let fits = self.status.rows.len() <= limits::FIGHTERS && self.log.len() <= ENTRIES_SHOWN;
        if fits { Ok(()) } else { Err("It has more fighters or entries than a link can.".to_owned()) }
    }
}

impl FightLink {
    pub(crate) fn of(id: &FightId, fight: &Fight) -> Self {
        FightLink { id: id.to_owned(), fight: as_sent(fight), trail: Vec::new() }
    }

    pub(super) fn check(&self) -> Result<(), String> {
        if !is_id(&self.id) || self.fight.log.entries.iter().any(|entry| !entry.carried.is_empty()) {
            return Err("Its fight has no proper id, or would write to your sheets.".to_owned());
        }
        self.fight.check()
    }

    pub(super) fn id_of_entry(&self, number: u32) -> Option<u32> {
        let back = self.fight.log.cursor.checked_sub(number)?;
        self.fight.log.numbered(number).map(|entry| entry.id).or(self.trail.get(back as usize).copied())
    }
}

/// A fight less all that belongs to one copy of it. Whatever is not taken out here travels.
pub(super) fn as_sent(fight: &Fight) -> Fight {
    let mut fight = fight.clone();
    // An attack that is being corrected stands as it was until the GM says otherwise.
    if fight.pending.take_if(|pending| pending.held).is_some() {
        fight.redo().ok();
    }
    let log = Log::of(fight.log.done().iter().map(entry_as_sent).collect(), fight.log.cursor);
    let pending = fight.pending.take().map(|pending| Pending { note: String::new(), ..pending });
    fight.allowance = Allowance::default();
    Fight { log, pending, draft: None, lineup: Lineup::default(), created: 0, received: false, posted: 0, ..fight }
}

/// The GM's note is private, and carried wounds hold whole sheets of the campaign that stays behind.
fn entry_as_sent(entry: &Arc<Entry>) -> Arc<Entry> {
    if entry.note.is_empty() && entry.carried.is_empty() && entry.earlier_versions.is_empty() {
        return entry.clone();
    }
    Arc::new(Entry { note: String::new(), carried: Vec::new(), earlier_versions: Vec::new(), ..Entry::clone(entry) })
}
