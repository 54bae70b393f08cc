mod cells;
mod comparing;
mod fairness;
mod in_a_row;
mod sweeping;

use serde_json::{Value, json};

use super::*;
use crate::analysis::{Analyst, Batch, Series, Tally};
use crate::campaign::{Campaign, Onto};
use crate::dice::Random;
use crate::exchange::link::{Link, Shared};
use crate::fight::tests::squad;
use crate::fight::{BySide, Lineup, Pick, Side, Start, TableAction, Targeting};
use crate::rules::{Rest, Ruleset, SystemId, sheet};
use crate::schema::{Sheet, Switches};

fn tally(scenario: &Scenario, runs: u32) -> Result<Tally, String> {
    let batch = Batch::whole(scenario.battle(), 7, runs);
    Analyst::default().simulate(&batch).map_err(|refusal| refusal.to_string())
}

fn named(campaign: &Campaign, picks: &[(&str, u8)]) -> Lineup {
    let pick = |&(name, count): &(&str, u8)| {
        let (id, sheet) = campaign.sheets.iter().find(|(_, sheet)| sheet::name(sheet) == name).unwrap();
        Pick { source: id.clone(), side: Side::of(sheet), count, hidden: false }
    };
    Lineup::new(campaign.about(), picks.iter().map(pick).collect())
}

fn sample(system: SystemId, picks: &[(&str, u8)]) -> Scenario {
    let campaign = Campaign::sample(system);
    campaign.scenario_of(&named(&campaign, picks))
}

fn under(rulebook: &str, sheets: &[Value]) -> Campaign {
    let random = &mut Random::seeded(1);
    let mut campaign = Campaign::new(Ruleset::from_text(rulebook).unwrap(), "Test", random);
    for sheet in sheets {
        campaign.add_sheet(Sheet::from(sheet), random).unwrap();
    }
    campaign
}

fn on_the_foes(lever: Lever) -> Adjustment {
    Adjustment { lever, whose: SweepSubject::all(Side::Foes) }
}

/// The finished search, and how many fights it played.
fn counted_search(scenario: &Scenario, adjustment: &Adjustment, wanted: f64, runs: u32) -> (FairSearch, u32) {
    let mut search = FairSearch::new(scenario, adjustment, wanted, runs);
    let mut played = 0;
    while let Some(Probe { setting, runs }) = search.next() {
        played += runs;
        match tally(&adjustment.applied(scenario, setting), runs) {
            Ok(tally) => search.record(setting, &tally),
            Err(fault) => assert!(search.draw_in(setting), "{fault}"),
        }
    }
    (search, played)
}

fn searched(scenario: &Scenario, lever: &Lever, wanted: f64, runs: u32) -> FairSearch {
    counted_search(scenario, &lever.clone().on(scenario, "").unwrap(), wanted, runs).0
}

fn rows(compared: &[RuleComparison]) -> Vec<String> {
    let row = |row: &RuleComparison| format!("{}: {}{}", row.group, row.label, if row.is_yours { " *" } else { "" });
    compared.iter().map(row).collect()
}

/// The hero strikes first, and each blow takes exactly `Might` HP, so every fight can be followed by hand.
const STEADY: &str = "Rulebook: Steady\nSheet:\nMax HP = 10\nMight = 1\nAttack:\nDamage = attacker's Might";

const GRITTY: &str = "Rulebook: Gritty
Switches:
Brutal = no
Share = 1
Sheet:
Max HP = 10
Might = 2
Pools:
Mana = 3
Attack:
Hit = d6 > 2
Great = d6 > 5
Damage = (attacker's Might + (if Great and Brutal then 5 else 0)) / Share";

fn gritty() -> Campaign {
    under(GRITTY, &[json!({"name": "Hero", "player": true}), json!({"name": "Foe"})])
}
