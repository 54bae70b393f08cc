use serde_json::json;

use super::{Browser, Session};
use crate::campaign::{Campaign, Slot};
use crate::dice::Role::Attacker;
use crate::rules::SystemId;
use crate::schema::{Action, SheetId};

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
    tab.set(&id, "skills", json!([{"name": "Smite", "category": "active"}]));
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
