use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::change::SceneChange;
use super::{Cause, Cover, Deed, FighterId, Pending};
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
    /// What was done, and then all that followed by itself.
    pub deeds: Vec<Deed>,
    /// The dice and the working of its move, in the order of `Pending::script_mut`.
    pub strikes: Vec<Strike>,
    pub changes: Vec<SceneChange>,
    /// The heroes' and the foes' total HP afterwards.
    pub hp: [i32; 2],
    /// The attack as it was declared, less the dice that `strikes` hold, so that it can be corrected.
    pub declared: Option<Pending>,
    pub carried: Vec<CarriedWounds>,
    /// What the fight was played under before and after, if this step changed that. They are read only when needed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rulesets: Option<[Value; 2]>,
    /// What the attack was before each correction, oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub earlier_versions: Vec<Entry>,
}

/// A rule as it ran on one target. One with no target, such as an item's amount, has its user as the defender.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Strike {
    pub attacker: Option<FighterId>,
    pub defender: FighterId,
    /// The attacker's and the defender's, at the time.
    pub covers: [Cover; 2],
    pub report: Report,
}

/// A campaign's sheet, before and after a fight's wounds were carried to it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct CarriedWounds {
    pub source: SheetId,
    pub before: Sheet,
    pub after: Sheet,
}

impl Entry {
    /// The user, the name and the targets of its move, and then of each reply.
    pub(crate) fn moves(&self) -> Vec<(FighterId, &str, Vec<FighterId>)> {
        let moves = self.deeds.iter().filter_map(|deed| {
            let Cause::Move(made) = &deed.cause else { return None };
            let targets = deed.targets().filter_map(|fact| fact.who.id.map(FighterId));
            Some((FighterId(deed.who.id?), made.name.as_str(), targets.collect()))
        });
        moves.collect()
    }

    /// Whoever took their turn in it, or part of one.
    pub(crate) fn actor(&self) -> Option<FighterId> {
        self.declared.as_ref().filter(|declared| !declared.does.is_a_roll())?.attacker()
    }

    /// Its earlier versions and then itself, none holding another, so that no number of corrections nests too deep to read.
    pub(super) fn versions(&self) -> Vec<Entry> {
        let mut latest = self.clone();
        let mut versions = std::mem::take(&mut latest.earlier_versions);
        versions.push(latest);
        versions
    }

    /// Its attack as it was declared, with the dice that it had.
    pub(crate) fn attack_with_dice(&self) -> Option<Pending> {
        let mut pending =
            Pending { narration: self.narration.clone(), note: self.note.clone(), ..self.declared.clone()? };
        for (nth, strike) in self.strikes.iter().enumerate() {
            pending.script_mut(nth).faces.clone_from(&strike.report.faces);
        }
        Some(pending).filter(|pending| pending.check().is_ok())
    }
}
