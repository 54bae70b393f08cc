use crate::campaign::Campaign;
use crate::dice::Random;
use crate::exchange::backup;
use crate::rules::written::tests::ruleset;
use crate::rules::{Ruleset, SystemId};

const HOUSE_RULES: [&str; 3] = [
    include_str!("../../../../../tests/rulebook-cases/house-xibalba.txt"),
    include_str!("../../../../../tests/rulebook-cases/house-d10.txt"),
    include_str!("../../../../../tests/rulebook-cases/house-golden-rule.txt"),
];

fn put_to_use(campaign: &mut Campaign, system: Ruleset) {
    let renames = campaign.offered_renames(&system);
    assert_eq!(renames, []);
    campaign.put_to_use(system, renames, 5);
}

#[test]
fn a_campaign_keeps_its_sheets_and_its_fight_as_a_house_rule_comes_and_goes() {
    for (system, text) in SystemId::ALL.into_iter().zip(HOUSE_RULES) {
        let mut campaign = Campaign::sample(system);
        let random = &mut Random::seeded(1);
        let sheets = campaign.sheets.clone();
        let rules = campaign.head.rules.clone();
        let id = campaign.prepare_fight(Some(campaign.lab_lineup()), 0, random);
        campaign.start_fight(&id, random).unwrap();
        let mut follows_house_rule = |campaign: &mut Campaign| {
            let mut lines = Vec::new();
            for _ in 0..4 {
                campaign.play(&id, |fight| fight.play_turn(random)).unwrap();
                let strikes = &campaign.fights[&id].log.last().unwrap().strikes;
                lines.extend(strikes.iter().flat_map(|strike| strike.report.lines.clone()));
            }
            lines.iter().any(|line| line.house_rule)
        };
        put_to_use(&mut campaign, ruleset(text));
        assert_eq!((campaign.system.base(), &campaign.sheets, &campaign.head.rules), (Some(system), &sheets, &rules));
        assert!(!follows_house_rule(&mut campaign));
        let wounds = |campaign: &Campaign| {
            let fighters = campaign.fights[&id].scene.fighters.iter();
            Vec::from_iter(fighters.map(|fighter| campaign.about().hp_text(&fighter.combatant.sheet)))
        };
        let before = wounds(&campaign);
        campaign.take_in_edits(&id, &mut Random::seeded(2)).unwrap();
        assert_eq!(wounds(&campaign), before);
        assert!(follows_house_rule(&mut campaign), "{system:?}");
        let saved = [campaign.clone().into()];
        assert_eq!(backup::read(backup::write(&saved).as_bytes()).unwrap().campaigns, saved);
        put_to_use(&mut campaign, system.into());
        assert_eq!(campaign.sheets, sheets);
    }
}

#[cfg(feature = "workbook")]
#[test]
fn a_spreadsheet_carries_the_fields_and_weapons_that_a_house_rule_adds() {
    use serde_json::json;

    use crate::exchange::spreadsheet::{read, roster_csv};

    let mut campaign = Campaign::sample(SystemId::D10);
    put_to_use(&mut campaign, ruleset(HOUSE_RULES[1]));
    let sheet = campaign.sheets.values_mut().next().unwrap();
    let weapons = json!([{"name": "Axe", "dice": "2d4"}]);
    sheet.set("fortune", -2);
    sheet.set("weapons", weapons.clone());
    let roster = read(&campaign.system, roster_csv(&campaign).as_bytes()).unwrap();
    assert_eq!(roster.problems, Vec::<String>::new());
    assert_eq!(["fortune", "weapons"].map(|key| roster.sheets[0].get(key)), [Some(&json!(-2)), Some(&weapons)]);
}
