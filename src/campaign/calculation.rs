//! The calculator: what is set up and tried in it, and its roll.

mod sift;
mod slot;
mod trial;

use serde::{Deserialize, Serialize};
pub(crate) use sift::ValuePath;
pub(crate) use slot::Slot;
pub(crate) use trial::{Trial, TrialSubject, TriedValue};

use super::Campaign;
use crate::dice::{Random, Role, Script, Typists};
use crate::rules::{Conversion, Matchup, Refusal, Resolution};
use crate::schema::Merge;

/// The calculator's set-up and its last roll.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Calculation {
    /// The attacker and the defender.
    pub slots: [Slot; 2],
    /// The rule options that are tried here.
    #[serde(skip_serializing_if = "Trial::is_empty")]
    pub rules: Trial,
    /// The dice and choices so far. An edit works the attack out again with the same dice.
    pub script: Option<Script>,
    pub typists: Typists,
    /// Rolls any die that an edit makes the attack need.
    pub seed: u32,
    pub narration: String,
}

impl Calculation {
    /// One roll takes another's place in any tab, so two of them are no clash.
    pub(super) fn merged(merge: &mut Merge, versions: [&Calculation; 3]) -> Calculation {
        let roll = versions.map(|version| (&version.script, version.typists, version.seed));
        let (script, typists, seed) = Merge::default().whole(roll);
        Calculation {
            slots: [0, 1].map(|role| merge.whole(versions.map(|version| &version.slots[role])).clone()),
            rules: merge.whole(versions.map(|version| &version.rules)).clone(),
            narration: merge.whole(versions.map(|version| &version.narration)).clone(),
            script: script.clone(),
            typists,
            seed,
        }
    }

    /// Carries it to other rules, under which its dice would mean something else.
    pub(super) fn convert(&mut self, conversion: &Conversion) {
        self.slots.iter_mut().for_each(|slot| slot.convert(conversion));
        self.rules.convert(&|rules| conversion.switches(&rules.into()).0);
        self.script = None;
    }

    /// Whether they differ in more than a roll.
    pub(super) fn is_set_up_unlike(&self, other: &Calculation) -> bool {
        self.slots != other.slots || self.rules != other.rules || self.narration != other.narration
    }
}

impl Campaign {
    pub(crate) fn matchup(&self) -> Matchup {
        let attacker = self.combatant(Role::Attacker);
        let defender = self.combatant(Role::Defender);
        Matchup {
            system: self.system.clone(),
            rules: self.tried_rules(),
            attacker,
            defender,
            around: Default::default(),
        }
    }

    /// The roll as it now stands, with its script, if there has been one.
    pub(crate) fn rolled(&self) -> Option<(Script, Result<Resolution, Refusal>)> {
        let Calculation { script, typists, seed, .. } = &self.calculation;
        let mut script = script.clone()?;
        let resolution = self.matchup().play(&mut script, *typists, false, &mut Random::seeded((*seed).into()));
        Some((script, resolution))
    }

    /// Goes on from `script`, rolling whatever is not typed. An empty script is a new roll.
    pub(crate) fn roll(&mut self, mut script: Script, typists: Typists, random: &mut Random) -> Result<(), Refusal> {
        self.matchup().play(&mut script, typists, false, random)?;
        (self.calculation.script, self.calculation.typists) = (Some(script), typists);
        self.calculation.seed = random.word() as u32;
        Ok(())
    }

    /// Leaves the two fighters as the roll left them, here only.
    pub(crate) fn apply_roll(&mut self) {
        if let Some((_, Ok(Resolution { after: Ok(vitals), happenings, .. }))) = self.rolled() {
            let sheets = self.matchup().sheets_after(&vitals, &happenings);
            for (role, sheet) in Role::BOTH.into_iter().zip(sheets) {
                self.try_sheet(role, sheet);
            }
            let mut action = self.combatant(Role::Attacker).action;
            self.system.repeat(&mut action);
            self.choose_action(Role::Attacker, action);
            self.calculation.script = None;
        }
    }
}
