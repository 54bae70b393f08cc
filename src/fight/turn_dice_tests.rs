//! A table that rolls its own dice types those that begin and end a turn too.

use serde_json::json;

use super::move_tests::{act, holder, on, started, story};
use super::tests::{need, type_dice};
use super::*;
use crate::dice::Need;
use crate::rules::aids::Condition;
use crate::schema::Record;

const RULES: &str = "Sheet:\nMax HP = 50\nCondition Burning:\nHP -= d4\nCondition Bleeding:\nHP -= 1\n\
                     Attack:\nDamage = d6\nTurn:\nHP -= d8\nTurn end:\nHP += d10";
const ANN: FighterId = FighterId(1);

/// Bo's turn, with Ann's next. Her dice are typed, and she bears these conditions.
fn before_anns_turn(rules: &str, conditions: Vec<Condition>) -> Fight {
    let sheets =
        [json!({"name": "Bo", "player": true}), json!({"name": "Ann", "player": true}), json!({"name": "Orc"})];
    let mut fight = started(rules, &sheets);
    on(&mut fight, "Ann", FighterAction::SetTypesDice(true));
    for condition in conditions {
        act(&mut fight, TableAction::Aid(ANN, AidAction::AddCondition(condition)));
    }
    fight
}

fn awaited_die(fight: &Fight) -> String {
    if let Some(Need::Die(die)) = need(fight) { die.kind() } else { String::new() }
}

fn hp(fight: &Fight) -> i32 {
    fight.scene.fighters[ANN.0].hp(&fight.system)
}

/// Ann's turn has begun, and has taken 8 HP.
fn in_anns_turn() -> Fight {
    let mut fight = before_anns_turn(RULES, Vec::new());
    act(&mut fight, TableAction::Pass);
    act(&mut fight, TableAction::Pass);
    type_dice(&mut fight, &[8]);
    fight
}

#[test]
fn a_turn_waits_for_the_typed_dice_of_its_section_and_of_each_condition() {
    let poison = Record::default().with("name", "Poison").with("hp_lost", "d12");
    let conditions = vec![Condition::label("Burning"), Condition::label("Bleeding"), poison.into()];
    let mut fight = before_anns_turn(RULES, conditions);
    act(&mut fight, TableAction::Pass);
    assert_eq!((holder(&fight), fight.scene.turn, hp(&fight)), ("Ann", None, 50));
    assert_eq!(fight.scene.next_to_act(&fight.system).unwrap().name(), "Orc");
    act(&mut fight, TableAction::Pass);
    for (die, face) in [("d8", 7), ("d4", 3), ("d12", 11)] {
        assert_eq!((awaited_die(&fight), hp(&fight)), (die.to_owned(), 50));
        assert_eq!(fight.progress().unwrap().pop().unwrap().resolution.report.lines, []);
        type_dice(&mut fight, &[face]);
    }
    assert_eq!((fight.scene.turn, hp(&fight)), (Some(ANN), 50 - 7 - 3 - 1 - 11));
    let told = fight.log.last().unwrap().told(Audience::Players);
    assert_eq!((told.len(), told[0].story.len(), told[0].reports.len()), (1, 4, 3));
    fight.undo().unwrap();
    assert_eq!((fight.scene.awaited(&fight.system), hp(&fight)), (Some(ANN), 50));
}

#[test]
fn a_move_that_ends_a_turn_waits_for_the_die_of_its_end_which_can_be_corrected() {
    let mut fight = in_anns_turn();
    fight.attack(fight.next_attack(None), &mut Random::seeded(1)).unwrap();
    type_dice(&mut fight, &[6]);
    assert_eq!(awaited_die(&fight), "d10");
    type_dice(&mut fight, &[5]);
    assert_eq!((hp(&fight), holder(&fight)), (47, "Orc"));

    let mut corrected = fight.undo().unwrap().attack_with_dice().unwrap();
    corrected.script_mut(1).faces[0].value = 2;
    fight.attack(corrected, &mut Random::seeded(1)).unwrap();
    assert_eq!((hp(&fight), holder(&fight)), (44, "Orc"));
}

#[test]
fn a_pass_waits_for_the_die_of_the_turns_end() {
    let mut fight = in_anns_turn();
    act(&mut fight, TableAction::Pass);
    assert_eq!(awaited_die(&fight), "d10");
    type_dice(&mut fight, &[4]);
    assert_eq!((story(&fight, Audience::Gm)[0].as_str(), hp(&fight), holder(&fight)), ("Ann passes.", 46, "Orc"));
}

#[test]
fn a_turn_that_begins_with_no_dice_waits_for_nothing() {
    let mut fight = before_anns_turn(&RULES.replace("d8", "8"), vec![Condition::label("Bleeding")]);
    act(&mut fight, TableAction::Pass);
    assert_eq!((fight.scene.turn, hp(&fight)), (Some(ANN), 41));
}

#[test]
fn no_turn_waits_for_the_hidden() {
    let mut fight = before_anns_turn(RULES, Vec::new());
    on(&mut fight, "Ann", FighterAction::SetHidden(true));
    act(&mut fight, TableAction::Pass);
    assert_eq!(fight.scene.turn, Some(ANN));
    act(&mut fight, TableAction::Pass);
    assert_eq!(holder(&fight), "Orc");
}
