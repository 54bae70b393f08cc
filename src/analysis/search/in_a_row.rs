//! Working out who is the same person from one fight of a series to the next.

use super::Scenario;
use crate::analysis::simulation::{Leg, Series};
use crate::combat::Who;
use crate::fight::{Side, Squad};
use crate::rules::Rest;
use crate::rules::sheet::without_notes;
use crate::schema::SheetId;

impl Series {
    /// The scenarios are all under one system. Whoever fights beside the heroes, or is one, is the same person in each
    /// fight. The other foes are new each time.
    pub(crate) fn new(scenarios: &[Scenario], rest: Rest, seed: u32, runs: u32) -> Option<Self> {
        let mut cast = Vec::new();
        let mut legs = Vec::new();
        let mut party: Vec<((&SheetId, u8), Who)> = Vec::new();
        for scenario in scenarios {
            let mut fighters = Vec::new();
            for Squad { pick, sheet } in &scenario.squads {
                let is_on_both = scenario.side(Side::Heroes).any(|hero| hero.pick.source == pick.source);
                let is_of_the_party =
                    pick.side == Side::Heroes || (!is_on_both && pick.count == 1 && Side::of(sheet) == Side::Heroes);
                for person in (0..pick.count).map(|copy| (&pick.source, copy)) {
                    let known =
                        party.iter().find(|(member, _)| is_of_the_party && *member == person).map(|(_, who)| *who);
                    let who = known.unwrap_or(cast.len());
                    if known.is_none() {
                        cast.push(without_notes(sheet));
                        party.extend(is_of_the_party.then_some((person, who)));
                    }
                    fighters.push((who, pick.side));
                }
            }
            legs.push(Leg { fighters, start: scenario.start, targeting: scenario.targeting, rested: scenario.rested });
        }
        let Scenario { system, rules, .. } = scenarios.first()?.clone();
        let party = party.into_iter().map(|(_, who)| who).collect();
        Some(Series { system, rules, cast, party, legs, rest, seed, planned_runs: runs, runs: 0..runs, most_ms: None })
    }
}
