use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::change::Change;
use super::{Cover, Fighter, FighterId, Pending};
use crate::rules::Report;
use crate::schema::{Sheet, SheetId};

/// One undoable step of a fight. It never changes once it is logged.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Entry {
    /// Random, so that two copies of a fight can tell where they part.
    pub id: u32,
    /// Its place in the log, from 1.
    pub number: u32,
    pub round: u32,
    /// The play of an attack, or a line of story.
    pub narration: String,
    /// For the GM alone, such as the reason for a ruling.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub note: String,
    pub strikes: Vec<Strike>,
    /// Whoever used an item in it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user: Option<FighterId>,
    pub remarks: Vec<Remark>,
    pub changes: Vec<Change>,
    /// The heroes' and the foes' total HP afterwards.
    pub hp: [i32; 2],
    /// The attack as it was declared, less the dice that `strikes` hold, so that it can be corrected.
    pub declared: Option<Pending>,
    pub carried: Vec<Carried>,
    /// What the fight was played under before and after, if this step changed that. They are read only when needed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rulesets: Option<[Value; 2]>,
    /// What the attack was before each correction, oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub earlier_versions: Vec<Entry>,
}

/// An attack's result against one target.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Strike {
    pub attacker: Option<FighterId>,
    pub defender: FighterId,
    /// The attacker's and the defender's, at the time.
    pub covers: [Cover; 2],
    pub report: Report,
}

/// Something other than an attack. Numbers go in `detail`, so that they can be kept from the players.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Remark {
    pub text: String,
    pub detail: String,
    pub cover: Cover,
}

/// A campaign's sheet, before and after a fight's wounds were carried to it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Carried {
    pub source: SheetId,
    pub before: Sheet,
    pub after: Sheet,
}

impl Entry {
    /// Its earlier versions and then itself, none holding another, so that no number of corrections nests too deep to read.
    pub(super) fn versions(&self) -> Vec<Entry> {
        let mut latest = self.clone();
        let mut versions = std::mem::take(&mut latest.earlier_versions);
        versions.push(latest);
        versions
    }
}

impl Remark {
    pub(crate) fn public(text: impl Into<String>) -> Self {
        Remark { text: text.into(), ..Remark::default() }
    }

    pub(super) fn about(fighter: &Fighter, predicate: &str) -> Self {
        Remark { text: format!("{} {predicate}.", fighter.name()), detail: String::new(), cover: fighter.cover() }
    }

    pub(super) fn detailed(self, detail: String) -> Self {
        Remark { detail, ..self }
    }
}
