use super::*;

#[test]
fn golden_rules_suggestions_are_compared_alone_and_together() {
    let scenario = Scenario { rules: Switches::default(), ..Campaign::sample(SystemId::GoldenRule).scenario() };
    let switched_on = |row: &RuleComparison| SystemId::GoldenRule.about().changed_switches(&row.scenario.rules).len();
    assert_eq!(
        scenario.comparisons(Vec::new()).iter().take(7).map(switched_on).collect::<Vec<_>>(),
        [0, 1, 1, 1, 1, 1, 5]
    );
}

#[test]
fn each_group_has_one_row_that_is_yours_whatever_the_mix() {
    let rules = Switches::default().with("crits", true).with("berserker", true).with("berserker_cap", 7);
    let scenario = Scenario { rules, ..Campaign::sample(SystemId::GoldenRule).scenario() };
    let yours: Vec<_> = rows(&scenario.comparisons(Vec::new())).into_iter().filter(|row| row.ends_with('*')).collect();
    assert_eq!(yours, ["Optional rules: The mix in play *", "Berserker cap: 7 *", "Rounding: Nearest *"]);
}

#[test]
fn a_rulebooks_switches_are_compared_and_one_that_stops_it_is_named_with_no_figure() {
    let scenario = gritty().scenario();
    assert_eq!(
        rows(&scenario.comparisons(Vec::new())),
        ["Brutal: off *", "Brutal: on", "Share: 0", "Share: 1 *", "Share: 2"]
    );
    let tallies: Vec<_> = scenario.comparisons(Vec::new()).iter().map(|row| tally(&row.scenario, 500)).collect();
    let rounds = |row: usize| tallies[row].as_ref().unwrap().mean_rounds().unwrap();
    assert!(rounds(1) < rounds(0) && rounds(0) == rounds(3) && rounds(3) < rounds(4));
    assert!(tallies[2].as_ref().unwrap_err().contains("Line 13"), "{:?}", tallies[2]);
}

#[test]
fn an_earlier_version_is_fought_with_the_sheets_carried_back_through_a_rename() {
    let mut campaign = under(STEADY, &[json!({"player": true, "might": 5}), json!({"max_hp": 30})]);
    let doubled = Ruleset::from_text(&(STEADY.replace("Might", "Power") + " * 2")).unwrap();
    let renames = campaign.offered_renames(&doubled);
    campaign.put_to_use(doubled, renames, 1);
    let compared = campaign.comparisons();
    assert_eq!(
        rows(&compared),
        ["Versions of the rules: As they are now *", "Versions of the rules: The version before"]
    );
    let rounds = |row: &RuleComparison| tally(&row.scenario, 5).unwrap().mean_rounds();
    assert_eq!(compared.iter().map(rounds).collect::<Vec<_>>(), [Some(3.0), Some(6.0)]);
}

#[test]
fn a_campaign_is_compared_with_and_without_its_house_rules() {
    let mut campaign = Campaign::sample(SystemId::GoldenRule);
    let by_the_book = tally(&campaign.scenario(), 300).unwrap();
    for scale in [3, 2] {
        let text = format!(
            "Based on: Golden Rule\nSwitches:\nDeadly = yes\nAttack:\nDamage = book * (if Deadly then {scale} else 1)"
        );
        campaign.put_to_use(Ruleset::from_text(&text).unwrap(), Vec::new(), scale);
    }
    let compared = campaign.comparisons();
    let names = rows(&compared);
    assert_eq!(
        names[..4],
        [
            "House rules: With the house rules *",
            "House rules: Golden Rule without them",
            "Versions of the rules: As they are now *",
            "Versions of the rules: The version before"
        ]
    );
    assert_eq!(names[names.len() - 2..], ["Deadly: off", "Deadly: on *"]);
    let [with, without, before] = [0, 1, 3].map(|row| tally(&compared[row].scenario, 300).unwrap());
    assert_eq!(without, by_the_book);
    assert!(before.mean_rounds() < with.mean_rounds() && with.mean_rounds() < without.mean_rounds());
}
