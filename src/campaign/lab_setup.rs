use serde::{Deserialize, Serialize};

use super::Campaign;
use crate::analysis::Scenario;
use crate::fight::{Lineup, Side};
use crate::schema::{FightId, Merge, Record, SheetId};

/// The keys in `LabSetup::asked` that hold a `Subject`'s: the foe whom Make it fair changes, and whom a sweep does.
pub(crate) const FAIR_FOE: &str = "foe";
pub(crate) const SWEPT: &str = "whose";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct LabSetup {
    /// `None` is the campaign's first heroes against its first foes.
    pub lineup: Option<Lineup>,
    /// The id of the prepared fight whose sides were brought here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fight: Option<FightId>,
    /// That fight's sides as they were when `lineup` was last set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub taken: Option<Lineup>,
    /// The balanced copies that have been made since.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub copies: Vec<SheetId>,
    pub runs: u32,
    pub seed: u32,
    /// The settings of each tab's question.
    #[serde(skip_serializing_if = "Record::is_empty")]
    pub asked: Record,
    /// The prepared fights that are left out of the forecast of fights in a row.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub skipped: Vec<FightId>,
}

impl Default for LabSetup {
    fn default() -> Self {
        LabSetup {
            lineup: None,
            fight: None,
            taken: None,
            copies: Vec::new(),
            runs: 100_000,
            seed: 1,
            asked: Record::default(),
            skipped: Vec::new(),
        }
    }
}

impl LabSetup {
    pub(crate) const RUN_CHOICES: [u32; 4] = [10_000, 100_000, 1_000_000, 10_000_000];

    /// Without what ties it to one of this campaign's fights.
    pub(crate) fn for_a_link(&self) -> Self {
        LabSetup { fight: None, taken: None, copies: Vec::new(), skipped: Vec::new(), ..self.clone() }
    }

    pub(crate) fn planned_runs(&self) -> u32 {
        self.runs.clamp(Self::RUN_CHOICES[0], Self::RUN_CHOICES[3])
    }
}

impl Campaign {
    /// Sides that came from a prepared fight follow what is changed there, except where the lab has changed the same.
    pub(crate) fn lab_lineup(&self) -> Lineup {
        let Some(own) = &self.lab.lineup else {
            return Lineup::new(self.about(), Side::BOTH.into_iter().flat_map(|side| self.first_picks(side)).collect());
        };
        let Some((taken, now)) =
            self.lab.taken.as_ref().zip(self.lineup_of_origin()).filter(|(taken, now)| taken != now)
        else {
            return own.clone();
        };
        let merged = Merge::default().fields([taken, now, own]);
        let mut lineup = Lineup { picks: Vec::new(), ..merged.clone() };
        // Where both added one sheet, the lab's number stands.
        let added = own.picks.iter().filter(|pick| taken.pick(&pick.source, pick.side).is_none());
        merged.picks.iter().chain(added).for_each(|pick| lineup.set(pick.clone()));
        lineup
    }

    pub(crate) fn set_lab_lineup(&mut self, lineup: Lineup) {
        self.lab.lineup = Some(lineup);
        self.lab.taken = self.lineup_of_origin().cloned();
    }

    fn lineup_of_origin(&self) -> Option<&Lineup> {
        Some(&self.fights.get(self.lab.fight.as_ref()?)?.lineup)
    }

    pub(crate) fn scenario(&self) -> Scenario {
        self.scenario_of(&self.lab_lineup())
    }

    /// One of each sheet on its own side, however many that makes.
    pub(crate) fn scenario_of_everyone(&self) -> Scenario {
        let picks = Side::BOTH.into_iter().flat_map(|side| self.one_of_each(side)).collect();
        self.scenario_of(&Lineup { picks, ..self.lab_lineup() })
    }

    pub(crate) fn scenario_of(&self, lineup: &Lineup) -> Scenario {
        let Lineup { start, targeting, rested, .. } = *lineup;
        let mut squads = self.squads(lineup);
        if rested {
            squads.iter_mut().for_each(|squad| self.about().rest(&mut squad.sheet));
        }
        Scenario { system: self.system.clone(), rules: self.head.rules.clone(), squads, start, targeting, rested }
    }
}
