//! A campaign whose rulebook changes.

mod author;
mod games;
mod journey;
mod renames;
mod table;
mod undoing;

use serde_json::{Value, json};

use super::Browser;
use crate::campaign::Campaign;
use crate::dice::Random;
use crate::exchange::backup;
use crate::fight::{FighterAction, FighterId, Pick, Side, TableAction};
use crate::rules::Ruleset;
use crate::schema::{FightId, Sheet, json};

const FIRST: &str = "Rulebook: Brawl
Sheet:
Max HP = 30
Might = 1
Grip = Light | Heavy
Lucky = no
Weapon:
Edge = 0
Pools:
Mana = 10
Attack:
Damage = attacker's Might + weapon's Edge";

fn rules(text: &str) -> Ruleset {
    Ruleset::from_text(text).unwrap()
}

fn brawl() -> (Campaign, FightId) {
    let random = &mut Random::seeded(3);
    let mut campaign = Campaign::new(rules(FIRST), "Test", random);
    let hero = json!({"name": "Ana", "player": true, "might": 4, "grip": "heavy", "lucky": true,
        "weapons": [{"name": "Axe", "edge": 2}]});
    for sheet in [hero, json!({"name": "Bo"})] {
        campaign.add_sheet(Sheet::from(&sheet), random).unwrap();
    }
    let fight = campaign.prepare_fight(Some(campaign.lab_lineup()), 0, random);
    campaign.start_fight(&fight, random).unwrap();
    (campaign, fight)
}

fn put_to_use(campaign: &mut Campaign, text: &str) {
    table::play_by(campaign, rules(text));
}

fn ana(campaign: &Campaign, key: &str) -> Value {
    campaign.sheets.values().next().unwrap().get(key).cloned().into()
}

fn anas_damage(campaign: &mut Campaign, id: &FightId) -> i64 {
    let attack = campaign.fights[id].next_attack(Some(FighterId(0)));
    campaign.play(id, |fight| fight.attack(attack, &mut Random::seeded(1))).unwrap();
    campaign.fights[id].log.last().unwrap().strikes[0].report.damage
}

#[test]
fn renamed_fields_and_options_keep_their_values() {
    let (mut campaign, _) = brawl();
    put_to_use(&mut campaign, &FIRST.replace("Might", "Power").replace("Edge", "Bite").replace("Heavy", "Firm"));
    let values = ["power", "might", "grip", "weapons"].map(|key| ana(&campaign, key));
    assert_eq!(values, [json!(4), Value::Null, json!("firm"), json!([{"name": "Axe", "bite": 2}])]);
    assert_eq!(campaign.workshop.earlier[0].text, FIRST);
}

#[test]
fn a_field_that_goes_or_changes_its_kind_has_its_values_when_it_returns() {
    let (mut campaign, _) = brawl();
    let sheets = campaign.sheets.clone();
    put_to_use(&mut campaign, &FIRST.replace("Lucky = no\n", "").replace("Light | Heavy", "3"));
    assert_eq!([ana(&campaign, "lucky"), ana(&campaign, "grip")], [Value::Null, Value::Null]);
    assert!(campaign.sheets.values().all(|sheet| campaign.about().check_sheet(sheet).is_ok()));
    put_to_use(&mut campaign, FIRST);
    assert_eq!(campaign.sheets, sheets);
}

#[test]
fn a_fight_keeps_its_rulebook_until_it_takes_in_the_new_one_which_can_be_undone() {
    let (mut campaign, id) = brawl();
    let random = &mut Random::seeded(9);
    put_to_use(&mut campaign, &FIRST.replace("Might", "Power").replace("+ weapon's", "* weapon's"));
    assert_eq!(anas_damage(&mut campaign, &id), 6);
    let before = campaign.fights[&id].scene.clone();
    campaign.take_in_edits(&id, random).unwrap();
    assert_eq!(anas_damage(&mut campaign, &id), 8);
    let mut reloaded = Campaign::clone(&Browser::holding(vec![campaign]).stored().campaigns[0]);
    (0..2).for_each(|_| reloaded.step_back(&id).unwrap());
    assert_eq!((&reloaded.fights[&id].system, &reloaded.fights[&id].scene), (&rules(FIRST), &before));
    reloaded.step_forward(&id).unwrap();
    assert_eq!(reloaded.fights[&id].system, reloaded.system);
}

#[test]
fn sheets_go_into_and_come_out_of_a_fight_that_keeps_an_older_rulebook() {
    let (mut campaign, id) = brawl();
    let random = &mut Random::seeded(9);
    let spent = campaign.fights[&id].scene.fighters[0].combatant.sheet.clone().with("mana", 3);
    put_to_use(&mut campaign, &FIRST.replace("Might", "Power").replace("Mana", "Spirit"));
    let source = campaign.sheets.keys().next().unwrap().clone();
    campaign.join(&id, Pick { source, side: Side::Foes, count: 1, hidden: false }, random).unwrap();
    assert_eq!(campaign.fights[&id].scene.fighters[2].combatant.sheet.get("might"), Some(&json!(4)));
    for action in [TableAction::On(FighterId(0), FighterAction::Overrule(spent)), TableAction::Finish] {
        campaign.play(&id, |fight| fight.act(action, "", random)).unwrap();
    }
    campaign.carry_wounds(&id, random).unwrap();
    assert_eq!([ana(&campaign, "spirit"), ana(&campaign, "mana")], [json!(3), Value::Null]);
}

#[test]
fn each_rulebook_is_stored_once_and_comes_back_from_storage_and_a_backup() {
    let (mut campaign, _) = brawl();
    campaign.prepare_fight(None, 1, &mut Random::seeded(8));
    put_to_use(&mut campaign, &FIRST.replace("30", "40"));
    let browser = Browser::holding(vec![campaign.clone()]);
    assert_eq!(browser.texts().keys().filter(|name| name.contains(":rulebook:")).count(), 2);
    assert_eq!(browser.stored().campaigns, [campaign.clone().into()]);
    let file = backup::write(&browser.stored().campaigns);
    assert_eq!(backup::read(file.as_bytes()).unwrap().campaigns, [campaign.into()]);
}

#[test]
fn a_stored_rulebook_that_cannot_be_played_is_kept_and_named_with_its_sheets() {
    let long = format!("{FIRST}\n# {}", "x".repeat(150_000));
    let unplayable = [
        (json!({"version": 1, "text": FIRST.replace("'s Might", "'s Mihgt")}), "Mihgt"),
        (json!({"version": 1, "text": long}), "100,000"),
        (json!({"version": 99, "text": FIRST}), "newer"),
    ];
    for (stored, cause) in unplayable {
        let campaign = Campaign { system: json::decode(stored.clone()).unwrap(), ..brawl().0 };
        let opened = Browser::holding(vec![campaign.clone()]).stored().campaigns.remove(0);
        assert!(opened.system.fault().unwrap().contains(cause), "{:?}", opened.system.fault());
        assert_eq!((json::encode(&opened.system), &opened.sheets), (stored, &campaign.sheets));
    }
}

#[test]
fn a_campaign_that_is_named_after_its_rulebook_follows_a_new_title() {
    let titled = |title: &str| format!("Rulebook: {title}\nSheet:\nMax HP = 9\nAttack:\nDamage = 1");
    for (name, then) in [("Starter", "Tides"), ("Friday game", "Friday game")] {
        let mut campaign = Campaign::new(rules(&titled("Starter")), name, &mut Random::seeded(1));
        put_to_use(&mut campaign, &titled("Tides"));
        assert_eq!(campaign.name(), then);
    }
}
