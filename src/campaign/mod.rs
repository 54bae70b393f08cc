//! Campaigns, their sheets and fights, and the versioned documents in which they are saved.

mod aids;
mod balancing;
pub(crate) mod calculation;
mod changes;
mod conditions;
mod document;
mod fights;
mod handover;
mod holdings;
mod key;
mod lab_questions;
mod lab_setup;
mod library;
pub(crate) mod migration;
mod new_rules;
mod next_fight;
mod translator;

mod samples;
mod saving_throws;
mod set_aside;

mod store;
mod tab;
mod tactics;
#[cfg(test)]
pub(crate) mod tests;
mod workshop;
mod wounds;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) use aids::Aids;
pub(crate) use balancing::Onto;
pub(crate) use calculation::Calculation;
pub(crate) use handover::{GmOffer, ReturnedSheet, TakenCampaign};
pub(crate) use holdings::Holding;
#[cfg(test)]
pub(crate) use holdings::HoldingKind;
pub(crate) use lab_setup::{FAIR_FOE, LabSetup, SWEPT};
pub(crate) use library::{Library, PostFormat, PostedWorking, Settings, Theme};
pub(crate) use migration::FORMAT_VERSION;
pub(crate) use translator::{BuiltInOnly, FullTranslator, Translator};

pub(crate) use calculation::Slot;
use set_aside::SetAside;
pub(crate) use store::{MemoryShelf, SaveFault, Shelf, Store, UnreadDocument};
pub(crate) use tab::{Reversed, Tab, UndoStep};
pub(crate) use workshop::{RulebookVersion, Workshop};

use crate::dice::Random;
use crate::fight::{Fight, Lineup, Pick, Side, Squad};
use crate::rules::sheet::{self, NAME};
use crate::rules::{About, Rest, Ruleset};
use crate::schema::{CampaignId, FightId, Sheet, SheetId, SortedMap, Switches, limits};

/// One system, its switches, its sheets and its fights. `Campaign::holdings` lists all that it holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Campaign {
    pub id: CampaignId,
    pub system: Ruleset,
    pub head: Head,
    pub sheets: SortedMap<SheetId, Sheet>,
    pub fights: SortedMap<FightId, Arc<Fight>>,
    pub calculation: Calculation,
    pub lab: LabSetup,
    pub workshop: Workshop,
    /// It came by a link, and is not saved until someone keeps it or works in it.
    pub visiting: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Head {
    pub name: String,
    pub rules: Switches,
    #[serde(skip_serializing_if = "Aids::are_unedited")]
    pub aids: Aids,
    /// The id of the log entry that spent each hero's saving throw.
    pub spent_by: SortedMap<SheetId, u32>,
    /// The campaign of which it was restored as a copy, so that restoring again adds no other.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub restored_from: Option<CampaignId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    set_aside: Option<SetAside>,
    #[serde(skip_serializing_if = "Option::is_none")]
    given: Option<Box<GmOffer>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    taken: Option<Box<TakenCampaign>>,
}

/// Letters and digits that two tabs are unlikely both to pick.
fn random_tag(random: &mut Random) -> String {
    (0..8).filter_map(|_| char::from_digit(random.below(36), 36)).collect()
}

pub(crate) fn copy_of(name: &str) -> String {
    suffixed(name, " copy")
}

fn suffixed(name: &str, suffix: &str) -> String {
    name.chars().take(limits::NAME - suffix.len()).chain(suffix.chars()).collect()
}

impl Campaign {
    pub(crate) fn new(system: impl Into<Ruleset>, name: &str, random: &mut Random) -> Self {
        let head = Head { name: name.to_owned(), ..Head::default() };
        Campaign { system: system.into(), head, ..Campaign::default() }.with_new_id(random)
    }

    pub(crate) fn with_new_id(self, random: &mut Random) -> Self {
        self.tagged(&random_tag(random))
    }

    fn tagged(self, tag: &str) -> Self {
        Campaign { id: format!("{}.{tag}", self.about().key).into(), ..self }
    }

    /// It is neither only being visited, nor a version that was set aside.
    pub(crate) fn is_in_use(&self) -> bool {
        !self.visiting && !self.is_set_aside()
    }

    pub(crate) fn is_set_aside(&self) -> bool {
        self.head.set_aside.is_some()
    }

    pub(crate) fn about(&self) -> &About {
        self.system.about()
    }

    pub(crate) fn name(&self) -> &str {
        let name = self.head.set_aside.as_ref().map_or(&self.head.name, |aside| &aside.title);
        Some(name.as_str()).filter(|name| !name.trim().is_empty()).unwrap_or("Unnamed campaign")
    }

    pub(crate) fn side(&self, side: Side) -> impl Iterator<Item = (&SheetId, &Sheet)> {
        self.sheets.iter().filter(move |(_, sheet)| Side::of(sheet) == side)
    }

    /// Returns the new sheet's id.
    pub(crate) fn add_sheet(&mut self, sheet: Sheet, random: &mut Random) -> Result<SheetId, String> {
        if self.sheets.len() >= limits::SHEETS {
            return Err(format!("A campaign holds at most {} sheets.", limits::SHEETS));
        }
        let last = self.sheets.keys().next_back().and_then(|id| id.get(..6)?.parse::<u32>().ok());
        let id = SheetId::from(format!("{:06}{}", last.unwrap_or(0) + 1, random_tag(random)));
        self.sheets.insert(id.clone(), sheet);
        Ok(id)
    }

    pub(crate) fn duplicate_sheet(&mut self, id: &SheetId, random: &mut Random) -> Result<SheetId, String> {
        let original = self.sheets.get(id).ok_or("That sheet no longer exists.")?;
        self.add_sheet(original.clone().with(&NAME.key, copy_of(sheet::name(original))), random)
    }

    pub(crate) fn put_sheet(&mut self, id: &SheetId, mut sheet: Sheet) {
        self.about().tidy_sheet(&mut sheet);
        if self.about().once_per_campaign.as_ref().is_some_and(|flag| !flag.is_on(&sheet)) {
            self.head.spent_by.remove(id);
        }
        self.sheets.insert(id.to_owned(), sheet);
        self.mirror_saving_throws();
    }

    /// Refills every hero's pools.
    #[cfg(test)]
    pub(crate) fn rest(&mut self) {
        self.rest_by(Rest::FULL);
    }

    pub(crate) fn rest_by(&mut self, rest: Rest) {
        for sheet in self.sheets.values_mut().filter(|sheet| Side::of(sheet) == Side::Heroes) {
            rest.apply(self.system.about(), sheet);
        }
    }

    /// A lineup's picks with their sheets, heroes first. A pick whose sheet is gone is left out.
    pub(crate) fn squads(&self, lineup: &Lineup) -> Vec<Squad> {
        let picks = Side::BOTH.into_iter().flat_map(|side| lineup.picks.iter().filter(move |pick| pick.side == side));
        picks
            .filter_map(|pick| {
                Some(Squad { pick: pick.clone(), sheet: self.self_contained(self.sheets.get(&pick.source)?) })
            })
            .collect()
    }

    fn one_of_each(&self, side: Side) -> impl Iterator<Item = Pick> {
        self.side(side).map(move |(id, _)| Pick { source: id.clone(), side, count: 1, hidden: false })
    }

    fn first_picks(&self, side: Side) -> impl Iterator<Item = Pick> {
        const A_TABLEFUL: usize = 8;
        self.one_of_each(side).take(A_TABLEFUL)
    }
}
