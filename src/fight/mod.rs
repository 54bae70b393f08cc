//! A fight at the table: sides, order, turns, the log and undo.

mod aid_actions;
#[cfg(test)]
mod aid_tests;
mod attack;
mod autoplay;
mod change;
mod chronicle;
mod draft;
mod encoding;
mod enlisting;
mod entry;
mod fighter;
mod fighter_actions;
mod lineup;
mod loading;
mod log;
#[cfg(test)]
mod move_tests;
mod offers;
mod pending;
mod refereeing;
mod rounds;
#[cfg(test)]
mod rounds_tests;
mod scene;
mod sheet_edits;
mod starting;
mod summary;
mod table_actions;
mod taking_in;
mod telling;
#[cfg(test)]
pub(crate) mod tests;
#[cfg(test)]
mod turn_dice_tests;
mod under_way;
mod usable;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) use aid_actions::AidAction;

pub(crate) use draft::Draft;
pub(crate) use encoding::FightWithoutRules;
pub(crate) use entry::{CarriedWounds, Entry};
pub(crate) use fighter::{Fighter, FighterId, Presence};
pub(crate) use fighter_actions::FighterAction;
pub(crate) use lineup::{Lineup, Pick, Squad};
pub(crate) use log::Log;
pub(crate) use offers::MoveOffer;
pub(crate) use pending::{Actor, Aim, Pending, PendingKind};
pub(crate) use scene::{Phase, Scene};
pub(crate) use summary::Summary;
pub(crate) use table_actions::TableAction;
pub(crate) use taking_in::CampaignEdits;
pub(crate) use telling::{Allowance, Audience, Gauge, LogRow, Status, StatusRow};
pub(crate) use under_way::RuleProgress;
pub(crate) use usable::{MoveId, Usable};

pub(crate) use crate::combat::{BySide, Outcome, Side, Start, Targeting, Turn};
use crate::dice::Random;
pub(crate) use crate::rules::story::{Cause, Cover, Deed, What};
use crate::rules::{Refusal, Ruleset, Stop};
use crate::schema::{json, limits};

/// Places in `Entry::rulesets`.
const BEFORE: usize = 0;
const AFTER: usize = 1;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, remote = "Self")]
pub(crate) struct Fight {
    pub name: String,
    /// `encoding.rs` reads it apart from the rest.
    #[serde(skip_deserializing)]
    pub system: Ruleset,
    /// Milliseconds since 1970.
    pub created: u64,
    /// Who will fight. Their sheets are copied only when the fight starts.
    pub lineup: Lineup,
    pub scene: Scene,
    /// An attack that waits for a die, a choice, or the GM's correction.
    pub pending: Option<Pending>,
    /// The next attack, as far as the GM has set it up. `Fight::draft` says whether it still holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub draft: Option<Draft>,
    pub log: Log,
    /// It came by a link, so its fighters are not this campaign's characters.
    pub received: bool,
    /// The number of the last entry that was copied for a forum post.
    pub posted: u32,
    #[serde(skip_serializing_if = "Allowance::is_nothing")]
    pub allowance: Allowance,
    /// What is left of the log once it has been cut.
    pub kept_summary: Option<Summary>,
    /// No round begins after this one. It is for playing a fight only so far, and is not saved.
    #[serde(skip)]
    pub last_round: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum FightFault {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("Finish or cancel the move that is under way first.")]
    AttackUnderWay,
    #[error("This fight is not running.")]
    NotRunning,
    #[error("That fighter is no longer in the fight.")]
    NoSuchFighter,
    #[error("Everyone else has had this round's turn, so there is nobody to wait for.")]
    NobodyToWaitFor,
    #[error("Pick a target first.")]
    NoTarget,
    #[error("Each side needs at least one fighter who is standing.")]
    OneSided,
    #[error("A fight holds at most {} fighters.", limits::FIGHTERS)]
    TooManyFighters,
    #[error("A fighter can have at most {} modifiers.", limits::LIST)]
    TooManyModifiers,
    #[error("A fighter can have at most {} conditions.", limits::LIST)]
    TooManyConditions,
    #[error("There is nothing to {0}.")]
    NothingTo(&'static str),
    #[error("That step of the log is damaged, so it cannot be applied.")]
    DamagedEntry,
    #[error("{0}'s sheet has changed since, so the carrying of wounds must stand as it is.")]
    SheetChanged(String),
    #[error("{0} has spent their saving throw elsewhere since, so that step cannot be redone.")]
    SpentElsewhere(String),
}

impl From<Stop> for FightFault {
    fn from(stop: Stop) -> Self {
        FightFault::Refused(stop.into())
    }
}

impl Fight {
    /// Runs one step on a copy of the scene, and logs what it changed. If it fails, nothing has happened.
    pub(crate) fn record(
        &mut self,
        random: &mut Random,
        step: impl FnOnce(&mut Scene, &mut Entry) -> Result<(), FightFault>,
    ) -> Result<(), FightFault> {
        if self.pending.is_some() {
            return Err(FightFault::AttackUnderWay);
        }
        let mut scene = self.scene.clone();
        let mut entry = Entry { id: random.word() as u32, round: scene.round, ..Entry::default() };
        step(&mut scene, &mut entry)?;
        self.system = self.system_around(&entry, AFTER)?;
        scene.settle_turn(&self.system, &mut entry, random, self.last_round)?;
        // The first entry is never undone, so it need not repeat every sheet.
        if self.scene.phase != Phase::Prepared {
            entry.changes = change::between(&self.scene, &scene);
        }
        entry.hp = Side::BOTH.map(|side| scene.total_hp(&self.system, side));
        self.scene = scene;
        self.log.push(entry);
        Ok(())
    }

    /// Takes back the last entry, and returns it.
    pub(crate) fn undo(&mut self) -> Result<Arc<Entry>, FightFault> {
        let entry = self.log.undoable().ok_or(FightFault::NothingTo("undo"))?.clone();
        let system = self.system_around(&entry, BEFORE)?;
        self.restore(change::revert(&self.scene, &entry.changes), system)?;
        self.log.cursor -= 1;
        self.posted = self.posted.min(self.log.cursor);
        self.pending = None;
        Ok(entry)
    }

    pub(crate) fn redo(&mut self) -> Result<Arc<Entry>, FightFault> {
        let entry = self.log.redoable().ok_or(FightFault::NothingTo("redo"))?.clone();
        let system = self.system_around(&entry, AFTER)?;
        self.restore(change::replay(&self.scene, &entry.changes), system)?;
        self.log.cursor += 1;
        self.pending = None;
        Ok(entry)
    }

    /// Takes the scene that an entry's changes led to, unless it does not hang together.
    fn restore(&mut self, scene: Option<Scene>, system: Ruleset) -> Result<(), FightFault> {
        let checked = if system == self.system { &self.scene.fighters[..] } else { &[] };
        self.scene = scene.filter(|scene| scene.check(&system, checked).is_ok()).ok_or(FightFault::DamagedEntry)?;
        self.system = system;
        Ok(())
    }

    /// What the fight is played under just before or just after an entry that is next to where it stands.
    fn system_around(&self, entry: &Entry, when: usize) -> Result<Ruleset, FightFault> {
        match &entry.rulesets {
            Some(rulesets) => json::decode(rulesets[when].clone()).map_err(|_| FightFault::DamagedEntry),
            None => Ok(self.system.clone()),
        }
    }

    /// Refuses a fight from outside the app that is past the limits or does not hang together.
    pub(crate) fn check(&self) -> Result<(), String> {
        self.scene.check(&self.system, &[])?;
        self.pending.iter().chain(self.draft.as_ref().map(|draft| &draft.attack)).try_for_each(Pending::check)?;
        self.log.check()
    }
}
