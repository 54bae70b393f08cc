use serde::{Deserialize, Serialize};

use super::Campaign;
use crate::analysis::Scenario;
use crate::fight::{Lineup, Side};
use crate::schema::{FightId, Record, SheetId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct LabSetup {
    /// `None` is the campaign's first heroes against its first foes.
    pub lineup: Option<Lineup>,
    /// The id of the prepared fight whose sides were brought here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fight: Option<FightId>,
    /// That fight's sides as they were then.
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
    pub(crate) fn lab_lineup(&self) -> Lineup {
        let first = || Side::BOTH.into_iter().flat_map(|side| self.first_picks(side)).collect();
        self.lab.lineup.clone().unwrap_or_else(|| Lineup::new(self.about(), first()))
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
