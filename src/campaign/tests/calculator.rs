use proptest::prelude::*;
use serde_json::json;

use super::{Browser, Session};
use crate::campaign::calculation::{TrialSubject, TriedValue};
use crate::campaign::{Campaign, Slot};
use crate::dice::Role::Attacker;
use crate::dice::{Random, Script, Typists};
use crate::fight::tests::seeded;
use crate::rules::{Ruleset, SystemId};
use crate::schema::{Action, Sheet, SheetId};

fn with_attacker(system: SystemId, name: &str) -> (Session, SheetId) {
    let mut tab = Browser::holding(vec![Campaign::sample(system)]).open();
    let id = tab.id_of(name);
    tab.edit(|campaign, random| campaign.fill_slot(Attacker, Slot::of(&id), random)).unwrap();
    (tab, id)
}

fn try_value(tab: &mut Session, key: &str, value: impl Into<serde_json::Value>) {
    tab.edit(|campaign, _| campaign.try_sheet(Attacker, campaign.combatant(Attacker).sheet.with(key, value)));
}

#[test]
fn the_calculator_follows_its_sheet_and_saves_only_what_was_tried() {
    let (mut tab, knight) = with_attacker(SystemId::D10, "Knight");
    try_value(&mut tab, "agi", 17);
    let later = json!({"str": 18, "notes": "New", "hp": 40, "saving_throw_used": true, "skills": [{"name": "Parry"}]});
    later.as_object().unwrap().iter().for_each(|(key, value)| tab.set(&knight, key, value.clone()));
    let both = tab.sheet(&knight).with("agi", 17);
    assert_eq!(tab.now().combatant(Attacker).sheet, both);
    tab.edit(|campaign, random| campaign.save_slot(Attacker, random)).unwrap();
    assert_eq!((tab.sheet(&knight), tab.now().slot(Attacker).is_unsaved()), (both, false));
}

#[test]
fn a_picked_weapon_is_followed_when_an_earlier_one_is_removed_on_the_sheet_or_here() {
    let weapons = |names: &[&str]| names.iter().map(|name| json!({"name": name})).collect::<Vec<_>>();
    for on_the_sheet in [true, false] {
        let (mut tab, id) = with_attacker(SystemId::Xibalba, "Warrior");
        tab.set(&id, "weapons", weapons(&["Axe", "Bow", "Club"]));
        tab.edit(|campaign, _| campaign.choose_action(Attacker, Action::default().with("weapon", 1)));
        for (names, picked) in
            [(&["Bow", "Club"][..], Some(0)), (&["Dart", "Bow", "Club"], Some(1)), (&["Dart", "Club"], None)]
        {
            if on_the_sheet {
                tab.set(&id, "weapons", weapons(names));
            } else {
                try_value(&mut tab, "weapons", weapons(names));
            }
            assert_eq!(tab.now().combatant(Attacker).action.get("weapon").and_then(|place| place.as_i64()), picked);
        }
    }
}

#[test]
fn a_picked_skill_is_followed_through_a_new_name() {
    let (mut tab, id) = with_attacker(SystemId::D10, "Knight");
    tab.set(&id, "skills", json!([{"name": "Blow", "category": "active"}]));
    tab.edit(|campaign, _| campaign.choose_action(Attacker, Action::default().with("skills", json!(["Blow"]))));
    tab.set(&id, "skills", json!([{"name": "Smite", "entry id": "Blow", "category": "active"}]));
    assert_eq!(tab.now().combatant(Attacker).action.get("skills"), Some(&json!(["Smite"])));
}

#[test]
fn someone_new_is_kept_as_a_sheet_when_another_is_picked_unless_nothing_was_filled_in() {
    let (mut tab, knight) = with_attacker(SystemId::D10, "Knight");
    let pick =
        |tab: &mut Session, slot| tab.edit(|campaign, random| campaign.fill_slot(Attacker, slot, random)).unwrap();
    let newcomer = tab.now().newcomer(Attacker);
    assert_eq!([newcomer.clone(), Slot::of(&knight), newcomer].map(|slot| pick(&mut tab, slot)), [None, None, None]);
    try_value(&mut tab, "name", "Xan");
    assert_eq!(pick(&mut tab, Slot::of(&knight)).unwrap(), "Xan was kept among the sheets.");
    assert_eq!((tab.now().sheets.len(), tab.sheet(&tab.id_of("Xan")).get("player")), (9, Some(&true.into())));
    try_value(&mut tab, "str", 3);
    assert_eq!((pick(&mut tab, Slot::of(&knight)), tab.now().slot(Attacker).is_unsaved()), (None, true));
    let xan = Slot::of(&tab.id_of("Xan"));
    assert_eq!(pick(&mut tab, xan).unwrap(), "What was tried on Knight has been dropped.");
}

const SHEET: TrialSubject = TrialSubject::Sheet(Attacker);

fn save(tab: &mut Session) {
    tab.edit(|campaign, random| campaign.save_slot(Attacker, random)).unwrap();
}

/// The place of each tried value, with a `?` if saving it would be asked about.
fn tried(tab: &Session, subject: TrialSubject) -> Vec<String> {
    let words = |value: TriedValue| value.place.join("/") + if value.overtaken.is_some() { "?" } else { "" };
    tab.now().tried_values(subject).into_iter().map(words).collect()
}

fn shown(tab: &Session, key: &str) -> serde_json::Value {
    tab.now().combatant(Attacker).sheet.get(key).cloned().into()
}

#[test]
fn a_value_that_is_put_back_to_its_default_is_no_change() {
    let (mut tab, knight) = with_attacker(SystemId::D10, "Knight");
    tab.set(&knight, "dex", ());
    try_value(&mut tab, "dex", 11);
    try_value(&mut tab, "dex", 10);
    assert!(!tab.now().slot(Attacker).is_unsaved());
    tab.set(&knight, "dex", 14);
    try_value(&mut tab, "atk", 5);
    assert_eq!(tried(&tab, SHEET), ["atk"]);
    save(&mut tab);
    assert_eq!(["dex", "atk"].map(|key| tab.sheet(&knight).get(key).cloned().unwrap()), [14, 5]);
}

#[test]
fn a_value_in_a_list_that_is_put_back_is_no_change() {
    let (mut tab, knight) = with_attacker(SystemId::D10, "Knight");
    tab.set(&knight, "skills", json!([{"name": "Blow"}]));
    try_value(&mut tab, "skills", json!([{"name": "Blow", "cost": 4, "boosts": {"str": 1}}]));
    assert_eq!(tried(&tab, SHEET), ["skills/Blow/boosts/str", "skills/Blow/cost"]);
    try_value(&mut tab, "skills", json!([{"name": "Blow", "cost": 0, "boosts": {}}]));
    assert!(!tab.now().slot(Attacker).is_unsaved());
}

#[test]
fn a_wound_on_the_sheet_since_the_damage_was_dealt_here_is_asked_about_and_saved_over_only_if_chosen() {
    let (mut tab, knight) = with_attacker(SystemId::D10, "Knight");
    try_value(&mut tab, "hp", 159);
    tab.set(&knight, "hp", 50);
    try_value(&mut tab, "def", 4);
    assert_eq!(tried(&tab, SHEET), ["def", "hp?"]);
    save(&mut tab);
    assert_eq!(["hp", "def"].map(|key| tab.sheet(&knight).get(key).cloned().unwrap()), [50, 4]);
    assert_eq!((tried(&tab, SHEET), shown(&tab, "hp")), (vec!["hp?".to_owned()], json!(159)));
    tab.edit(|campaign, _| campaign.save_tried(SHEET, &[vec!["hp".to_owned()]])).unwrap();
    assert_eq!((tab.sheet(&knight).get("hp"), tab.now().slot(Attacker).is_unsaved()), (Some(&json!(159)), false));
}

#[test]
fn only_the_very_value_that_changed_on_the_sheet_is_asked_about() {
    let (mut tab, id) = with_attacker(SystemId::Xibalba, "Warrior");
    let axe = |fire: i32, ice: i32| json!({"name": "Axe", "damage": {"fire": fire, "ice": ice}});
    tab.set(&id, "weapons", json!([axe(1, 1), {"name": "Bow"}, {"name": "Club"}]));
    try_value(&mut tab, "weapons", json!([axe(2, 2)]));
    tab.set(&id, "weapons", json!([{"name": "Club"}, {"name": "Bow", "skill": "bows"}, axe(1, 7)]));
    let places = ["weapons/Axe/damage/fire", "weapons/Axe/damage/ice?", "weapons/Club", "weapons/Bow?"];
    assert_eq!(tried(&tab, SHEET), places);
    save(&mut tab);
    assert_eq!(tab.sheet(&id).get("weapons"), Some(&json!([{"name": "Bow", "skill": "bows"}, axe(2, 7)])));
}

#[test]
fn trying_a_lower_maximum_wounds_nobody() {
    let (mut tab, id) = with_attacker(SystemId::Xibalba, "Warrior");
    tab.set(&id, "hp", 15);
    // The second is what the form does to a pool that is over its maximum.
    for (key, value) in [("max_hp", 10), ("hp", 10), ("max_hp", 30)] {
        try_value(&mut tab, key, value);
    }
    assert_eq!((tried(&tab, SHEET), shown(&tab, "hp")), (vec!["max_hp".to_owned()], json!(15)));
    for (key, value) in [("hp", 25), ("max_hp", 4), ("max_hp", 40)] {
        try_value(&mut tab, key, value);
    }
    assert_eq!(shown(&tab, "hp"), 25);
}

#[test]
fn a_rule_option_is_tried_in_the_calculator_until_it_is_saved() {
    let (mut tab, _) = with_attacker(SystemId::Xibalba, "Warrior");
    let before = tab.now();
    let switch = before.about().switches.iter().find(|switch| switch.choices().len() > 2).unwrap();
    let option = |place: usize| before.head.rules.clone().with(&switch.key, switch.choices()[place].value());
    tab.edit(|campaign, _| campaign.try_values(TrialSubject::Rules, &option(1)));
    assert_eq!((tab.now().matchup().rules, tab.now().head), (option(1), before.head.clone()));
    tab.edit(|campaign, _| campaign.try_values(TrialSubject::Rules, &option(0)));
    assert_eq!(tab.now().calculation, before.calculation);

    tab.edit(|campaign, _| campaign.try_values(TrialSubject::Rules, &option(1)));
    tab.edit(|campaign, _| campaign.head.rules = option(2));
    assert_eq!(tried(&tab, TrialSubject::Rules), [format!("{}?", switch.key)]);
    tab.edit(|campaign, _| campaign.save_tried(TrialSubject::Rules, &[vec![switch.key.clone()]])).unwrap();
    assert_eq!((tab.now().head.rules, tab.now().count_tried(TrialSubject::Rules)), (option(1), 0));
}

#[test]
fn dealing_the_damage_keeps_the_narration() {
    let mut campaign = Campaign::sample(SystemId::D10);
    campaign.roll(Script::default(), Typists::default(), &mut Random::seeded(1)).unwrap();
    campaign.calculation.narration = "For the king!".to_owned();
    campaign.apply_roll();
    assert_eq!((campaign.calculation.script, campaign.calculation.narration.as_str()), (None, "For the king!"));
}

#[test]
fn a_trial_remembers_what_its_values_were_through_a_rename() {
    let rules = |stat: &str| {
        let text = format!("Sheet:\nMax HP = 9\n{stat} = 1\nLuck = 1\nAttack:\nDamage = attacker's {stat}");
        Ruleset::from_text(&text).unwrap()
    };
    let mut campaign = Campaign::new(rules("Brawn"), "Ours", &mut Random::seeded(1));
    let id = campaign.add_sheet(Sheet::default().with("player", true), &mut Random::seeded(1)).unwrap();
    campaign.try_sheet(Attacker, campaign.sheets[&id].clone().with("brawn", 5));
    campaign.put_sheet(&id, campaign.sheets[&id].clone().with("brawn", 3));
    campaign.try_sheet(Attacker, campaign.combatant(Attacker).sheet.with("luck", 2));
    let renames = campaign.offered_renames(&rules("Sinew"));
    campaign.put_to_use(rules("Sinew"), renames, 0);
    let values = campaign.tried_values(SHEET);
    assert_eq!(values.iter().map(|value| value.overtaken.is_some()).collect::<Vec<_>>(), [true, false]);
    assert_eq!(values[0].alone.get("sinew"), Some(&json!(5)));
}

proptest! {
    #![proptest_config(seeded(40))]

    /// Edits here and on the sheet, in any order, against a model that knows each number's story.
    #[test]
    fn saving_writes_what_was_tried_and_never_over_newer_work(
        edits in prop::collection::vec((any::<bool>(), 0..3_usize, 9..12), 1..14),
    ) {
        const KEYS: [&str; 3] = ["str", "dex", "wis"];
        let mut campaign = Campaign::new(SystemId::D10, "Ours", &mut Random::seeded(1));
        let id = campaign.add_sheet(Sheet::default().with("player", true), &mut Random::seeded(1)).unwrap();
        let mut on_sheet = [10; 3];
        // What each was when it was first tried, and what it is here.
        let mut here: [Option<(i32, i32)>; 3] = [None; 3];
        for (is_here, stat, value) in edits {
            if !is_here {
                campaign.put_sheet(&id, campaign.sheets[&id].clone().with(KEYS[stat], value));
                on_sheet[stat] = value;
                continue;
            }
            campaign.try_sheet(Attacker, campaign.combatant(Attacker).sheet.with(KEYS[stat], value));
            let first = here[stat].filter(|(_, tried)| *tried != on_sheet[stat]).map_or(on_sheet[stat], |(first, _)| first);
            here[stat] = Some((first, value));
            here = std::array::from_fn(|stat| here[stat].filter(|(_, tried)| *tried != on_sheet[stat]));
        }
        campaign.save_slot(Attacker, &mut Random::seeded(1)).unwrap();
        for stat in 0..3 {
            let wanted = here[stat].filter(|(first, _)| *first == on_sheet[stat]).map_or(on_sheet[stat], |(_, tried)| tried);
            prop_assert_eq!(campaign.about().stat(KEYS[stat]).unwrap().number(&campaign.sheets[&id]), wanted);
        }
    }
}
