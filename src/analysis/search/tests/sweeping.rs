use super::*;

fn sweep_of(scenario: &Scenario, name: &str, stat: &str, ends: [i32; 2]) -> Sweep {
    let (subject, _) = scenario.subjects().into_iter().find(|(_, other)| other == name).unwrap();
    let stat = Sweep::stats(scenario.system.about()).into_iter().find(|field| field.label == stat).unwrap();
    Sweep { subject, stat, ends }
}

fn labels(sweep: &Sweep, scenario: &Scenario) -> String {
    sweep.changes(scenario).into_iter().map(|change| sweep.label(scenario, change)).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_sweep_has_the_present_value_and_both_ends() {
    let scenario = under(STEADY, &[json!({"name": "Knight", "player": true, "max_hp": 140}), json!({})]).scenario();
    let points = |ends| labels(&sweep_of(&scenario, "Knight", "Max HP", ends), &scenario);
    assert_eq!(points([-25, 25]), "115 120 125 130 135 140 145 150 155 160 165");
    assert_eq!(points([41, -3]), "137 140 145 150 155 160 165 170 175 180 181");
    assert_eq!(points([2, 2]), "142");
    assert!(points([-9_999, 9_999]).split(' ').count() <= 23);
}

#[test]
fn a_sweep_stops_where_the_stat_does_and_says_so() {
    let mut scenario = sample(SystemId::GoldenRule, &[("Duelist", 1), ("Bandit", 1)]);
    scenario.squads[0].sheet.set("defense", 5);
    let sweep = sweep_of(&scenario, "All heroes", "Defense %", [-8, 1]);
    assert_eq!(labels(&sweep, &scenario), "−5 −4 −3 −2 −1 0 +1");
    assert_eq!(sweep.cautions(&scenario), ["The curve stops at −5, because Defense % can go no lower."]);
}

#[test]
fn a_sweep_that_raises_only_the_maximum_of_the_wounded_says_so() {
    let mut scenario = sample(SystemId::D10, &[("Knight", 1), ("Ogre", 1)]);
    let sweep = sweep_of(&scenario, "Knight", "Vitality", [0, 5]);
    assert_eq!(sweep.cautions(&scenario), [""; 0]);
    scenario.squads[0].sheet.set("hp", 100);
    assert!(sweep.cautions(&scenario)[0].starts_with("Knight starts with 100 HP, and more Max HP adds nothing"));
}

#[test]
fn a_sweep_follows_its_fighter_when_an_earlier_one_is_removed() {
    let mut scenario = Campaign::sample(SystemId::Xibalba).scenario();
    let key = sweep_of(&scenario, "Huntress", "Luck", [0, 0]).subject.key();
    scenario.squads.remove(0);
    assert_eq!(scenario.subject(&key).1, "Huntress");
    scenario.squads.remove(0);
    assert_eq!(scenario.subject(&key).1, "All heroes");
}

#[test]
fn a_link_carries_the_settings_of_the_question() {
    let mut campaign = Campaign::sample(SystemId::Xibalba);
    let key = sweep_of(&campaign.scenario(), "Huntress", "Luck", [0, 0]).subject.key();
    campaign.lab.asked.set("whose", key.clone());
    let text = Link::of(&campaign, Shared::lab(&campaign)).write().unwrap();
    let Shared::Lab(excerpt) = Link::read(&text).unwrap().shared else { panic!("it is a link to the lab") };
    let opened = excerpt.visiting_campaign(&text);
    assert_eq!((&opened.lab.asked, opened.scenario().subject(&key).1), (&campaign.lab.asked, "Huntress".to_owned()));
}

#[test]
fn a_rulebooks_stats_and_pools_are_swept_and_its_yes_or_no_lines_counted() {
    let scenario = gritty().scenario();
    let about = scenario.system.about();
    assert_eq!(Sweep::stats(about).iter().map(|stat| &stat.label).collect::<Vec<_>>(), ["Might", "Max HP", "Max Mana"]);
    let sweep = sweep_of(&scenario, "Hero", "Might", [-1, 1]);
    let [weaker, even, stronger] = [-1, 0, 1].map(|change| tally(&sweep.varied(&scenario, change), 1_000).unwrap());
    assert!(weaker.wins[0] < even.wins[0] && even.wins[0] < stronger.wins[0]);
    let great = about.specials.iter().position(|(_, name)| name == "Great").unwrap();
    assert!((even.specials[great] as f64 / even.attacks as f64 - 4.0 / 6.0 / 6.0).abs() < 0.015);
}

#[test]
fn a_sweep_lists_each_sheet_that_it_changes() {
    let hero = |name, might| json!({"name": name, "player": true, "might": might});
    let scenario = under(STEADY, &[hero("Knight", 7), hero("Squire", 2), json!({"name": "Wolf"})]).scenario();
    assert_eq!(
        sweep_of(&scenario, "All heroes", "Might", [-1, 3]).reach(&scenario),
        ["Knight: Might is 7, and goes from 6 to 10.", "Squire: Might is 2, and goes from 1 to 5."]
    );
}
