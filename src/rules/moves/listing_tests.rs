use serde_json::{Value, json};

use crate::rules::{Ruleset, SystemId};
use crate::schema::{EntryId, Record, Sheet};

fn record(value: Value) -> Record {
    Record::from(&value)
}

#[test]
fn a_usual_action_that_picks_no_move_still_picks_none_after_any_edit_of_the_list() {
    let about = SystemId::GoldenRule.about();
    let mut sheet = record(json!({"weapons": [{"name": "Axe"}, {"name": "Bow"}]}));
    about.edit_list(about.move_list(), &mut sheet, |entries| entries.reverse());
    assert_eq!(sheet.get("usual"), None);
    sheet.set("usual", json!({"weapon": 0}));
    about.edit_list(about.move_list(), &mut sheet, |entries| entries.reverse());
    about.edit_list(about.move_list(), &mut sheet, |entries| drop(entries.remove(0)));
    assert_eq!(sheet.get("usual"), Some(&json!({"weapon": 0})));
}

#[test]
fn leaving_the_usual_move_open_is_an_edit_that_outlasts_anothers_reordering() {
    let about = SystemId::GoldenRule.about();
    let before = record(json!({"weapons": [{"name": "Axe"}, {"name": "Bow"}], "usual": {"weapon": 0}}));
    let mut now = before.clone();
    about.edit_list(about.move_list(), &mut now, |entries| entries.reverse());
    about.apply(&about.patch(&before, &before.clone().with("usual", ())), &mut now);
    assert_eq!(about.move_pick().given(&about.usual.group(&now)), None);
}

#[test]
fn a_first_move_does_not_take_the_place_of_the_plain_attack() {
    let names = |system: SystemId| {
        let potion = (EntryId::from("1"), record(json!({"name": "Potion"})));
        let entries = system.about().move_list().with_entry(&Record::default(), potion);
        entries.iter().map(|(_, entry)| entry.name().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(names(SystemId::D10), ["Attack", "Potion"]);
    assert_eq!(names(SystemId::GoldenRule), ["Potion"]);
}

#[test]
fn each_different_weapon_on_other_sheets_is_offered_once_with_all_its_uses() {
    let mine = record(json!({"name": "Me", "weapons": [{"name": "Axe"}]}));
    let others = [
        json!({"name": "Ana", "weapons": [{"name": "axe", "kind": "berserker"}, {"name": "Bow", "uses": 3, "uses_left": 1}]}),
        json!({"name": "Bo", "weapons": [{"name": "Bow", "uses": 3}, {"name": "Bow", "kind": "ranged"}]}),
    ]
    .map(record);
    let offered = SystemId::GoldenRule.about().move_list().on_offer(&mine, &mut others.iter());
    let bows = [(json!({"name": "Bow", "uses": 3}), "Ana"), (json!({"name": "Bow", "kind": "ranged"}), "Bo")];
    assert_eq!(offered, bows.map(|(bow, owner)| (record(bow), Some(owner))));
}

#[test]
fn a_weapon_in_words_says_nothing_of_the_fields_that_it_leaves_alone() {
    let words = |weapon| SystemId::GoldenRule.about().move_list().entry_in_words(&record(weapon));
    assert_eq!(words(json!({"name": "Axe", "takes": 1, "uses": ""})), "Melee");
    let sweep = json!({"targets": "enemies", "up_to": 3, "takes": "all", "uses": "2 per fight", "uses_left": 1, "when": "round is 1"});
    assert_eq!(words(sweep), "Up to 3 enemies · Melee · The whole turn · 1 of 2 uses per fight · In the first round");
}

#[test]
fn a_move_that_everyone_has_keeps_its_uses_as_it_is_edited_and_can_be_refilled() {
    let text = "Sheet:\nMax HP = 9\nMove list:\nName | Uses | Everyone\nKick | 3 | yes\nAttack:\nDamage = 1";
    let about = Ruleset::from_text(text).unwrap().about().clone();
    let list = about.move_list();
    let id = EntryId::from("Kick");
    let mut sheet = Sheet::default();
    about.set_uses_left(&mut sheet, &|_, _| 1);
    let (place, kick) = list.stored_entry(&sheet, &id).unwrap();
    assert_eq!((place, &kick), (None, &record(json!({"name": "Kick", "uses_left": 1}))));
    about.put_entry(list, &id, kick.with("uses_left", ()), &mut sheet);
    assert_eq!(about.moves(&sheet).iter().map(|made| made.uses_left).collect::<Vec<_>>(), [3]);
}
