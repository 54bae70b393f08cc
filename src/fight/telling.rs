//! A fight as it is told to someone. What the players must not know is left out of the data, not just the screen.

mod allowance;
mod known;
mod status;
mod unseen;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) use self::allowance::Allowance;
use self::known::known;
pub(crate) use self::status::{Gauge, Status, StatusRow};
use super::entry::Strike;
use super::{Cover, Deed, Entry, Fight};
use crate::rules::Report;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Audience {
    Gm,
    /// Players who may know the foes' numbers, as on a forum where everyone checks the working.
    Readers,
    Players,
}

impl Audience {
    pub(crate) fn sees(self, cover: Cover) -> Cover {
        match (self, cover) {
            (Audience::Gm, _) | (Audience::Readers, Cover::Foe) => Cover::Open,
            _ => cover,
        }
    }
}

/// One row of the log: a step, or something that followed one by itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct LogRow {
    /// Its entry's place in the log. Only the GM is told, because a gap would give away a secret.
    pub number: u32,
    pub round: u32,
    pub narration: String,
    /// It followed the row before by itself.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_a_sequel: bool,
    /// What happened, a deed to each.
    #[serde(default)]
    pub story: Vec<String>,
    /// The dice and the working of its move.
    pub reports: Vec<Report>,
    /// The rest of its figures.
    pub remarks: Vec<String>,
}

impl LogRow {
    fn add(&mut self, deed: &Deed) {
        self.story.push(deed.story());
        match (deed.who.name.as_str(), deed.working.as_str()) {
            (_, "") => {}
            ("", working) => self.remarks.push(working.to_owned()),
            (name, working) => self.remarks.push(format!("{name}: {working}")),
        }
        let details = deed.facts.iter().filter(|fact| !fact.detail.is_empty());
        self.remarks.extend(details.map(|fact| format!("{}: {}", fact.who.name, fact.detail)));
    }
}

impl Entry {
    /// The step, and then each thing that followed it, less whatever is not for this audience.
    pub(crate) fn told(&self, audience: Audience) -> Vec<LogRow> {
        self.told_with(audience, false)
    }

    fn told_with(&self, audience: Audience, foes_dice: bool) -> Vec<LogRow> {
        let is_gm = audience == Audience::Gm;
        let blank = |round| LogRow { number: if is_gm { self.number } else { 0 }, round, ..LogRow::default() };
        let mut step = blank(self.round);
        let mut sequels = Vec::<LogRow>::new();
        for deed in self.deeds.iter().filter_map(|deed| known(deed, audience)) {
            match deed.later {
                None => step.add(&deed),
                Some(round) => {
                    let mut sequel = LogRow { is_a_sequel: true, ..blank(round) };
                    sequel.add(&deed);
                    sequels.push(sequel);
                }
            }
        }
        if !step.story.is_empty() {
            step.reports = self.strikes.iter().filter_map(|strike| strike.told(audience, foes_dice)).collect();
        }
        if !self.is_secret(audience) {
            step.narration.clone_from(&self.narration);
        }
        if is_gm && !self.note.is_empty() {
            step.story.push(format!("GM's note: {}", self.note));
        }
        let has_a_step = !step.story.is_empty() || !step.narration.is_empty();
        has_a_step.then_some(step).into_iter().chain(sequels).collect()
    }

    /// Whether this audience is told only what it set off.
    pub(crate) fn is_aside(&self, audience: Audience) -> bool {
        self.is_secret(audience) && self.own_deeds().all(|deed| known(deed, audience).is_none())
    }

    pub(crate) fn own_deeds(&self) -> impl Iterator<Item = &Deed> {
        self.deeds.iter().filter(|deed| deed.later.is_none())
    }

    /// Whether it is the doing of someone hidden from this audience, or is done to them.
    fn is_secret(&self, audience: Audience) -> bool {
        let first = self.own_deeds().next();
        let mut parties = first.iter().flat_map(|deed| deed.targets().map(|fact| &fact.who).chain([&deed.who]));
        parties.any(|party| audience.sees(party.cover) == Cover::Hidden)
    }
}

impl Strike {
    fn told(&self, audience: Audience, foes_dice: bool) -> Option<Report> {
        let covered = |audience: Audience| self.report.covered(self.covers.map(|cover| audience.sees(cover)));
        let mut report = covered(audience)?;
        if foes_dice {
            report.faces = covered(Audience::Readers)?.faces;
        }
        Some(report)
    }
}

impl Fight {
    /// The whole log.
    pub(crate) fn told(&self, audience: Audience) -> Vec<LogRow> {
        self.tell(self.as_seen_by(audience).log.done(), audience)
    }

    /// Some of the log, with the foes' dice if the GM allows them.
    pub(crate) fn tell(&self, entries: &[Arc<Entry>], audience: Audience) -> Vec<LogRow> {
        let foes_dice = self.allowance.dice && audience == Audience::Players;
        entries.iter().flat_map(|entry| entry.told_with(audience, foes_dice)).collect()
    }
}
