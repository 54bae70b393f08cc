//! What the lab asks of a campaign beyond one set-up: its earlier rules, and its prepared fights in a row.

use super::Campaign;
use crate::analysis::{RuleComparison, Scenario};
use crate::schema::FightId;

impl Campaign {
    /// The lab's fight under other rules. Earlier versions come latest first, as the workshop lists them.
    pub(crate) fn comparisons(&self) -> Vec<RuleComparison> {
        let texts = self.workshop.earlier.iter().rev().map(|version| version.text.as_str());
        let scenario = self.scenario();
        let mut versions = Vec::new();
        for (text, age) in texts.filter(|text| *text != self.system.text().unwrap_or_default()).zip(1..) {
            let system = self.rules_of(text);
            let name = match age {
                _ if text.is_empty() => format!("{} by the book", system.about().name),
                1 => "The version before".to_owned(),
                _ => format!("{age} versions ago"),
            };
            versions.push((name, scenario.under(&system, &self.conversion_to(&system))));
        }
        scenario.comparisons(versions)
    }

    /// The ids of the prepared fights, in playing order.
    pub(crate) fn prepared_in_order(&self) -> Vec<FightId> {
        self.playing_order().into_iter().map(|(id, _)| id.clone()).collect()
    }

    /// The name and set-up of each prepared fight that is to be forecast in a row.
    pub(crate) fn series(&self) -> Vec<(String, Scenario)> {
        let fights = self.playing_order().into_iter().filter(|(id, _)| !self.lab.skipped.contains(id));
        let fights = fights.map(|(_, fight)| (fight.name.clone(), self.scenario_of(&fight.lineup)));
        fights.filter(|(_, scenario)| scenario.check_in_a_series().is_ok()).collect()
    }

    pub(crate) fn count_in_the_series(&mut self, id: &FightId, counted: bool) {
        let prepared = self.prepared_in_order();
        self.lab.skipped.retain(|other| other != id && prepared.contains(other));
        self.lab.skipped.extend((!counted).then(|| id.clone()));
    }
}
