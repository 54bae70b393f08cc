use serde_json::{Value, json};

use super::meaning::game;
use super::{Made, make};

fn made(sections: &str, user: Value, faces: &[i32]) -> Made {
    make(&game(sections), &user, Some(&json!({"element": "ice", "ward": 2})), faces).unwrap()
}

#[test]
fn a_cell_shows_its_row_and_its_column_and_any_dice() {
    let lines = "Attack:\nEdge = Chart(move's Element, target's Element) + Chart(Ice, Ice) + Ladder(user's Might, Bonus)\n\
                 Damage = Gear(user's Worn, Edge) + Gear(user's Worn, Spark)";
    let expected = [
        "Edge 7: Chart(Fire, Ice) 2 + Chart(Ice, Ice) d4 [3] + Ladder(Might 4, Bonus) 2",
        "Damage 10: Gear(Worn, Edge) 3 + Gear(Worn, Spark) (d4 [1] + d6 [6])",
    ];
    assert_eq!(made(lines, json!({"worn": ["sword", "ring"]}), &[3, 1, 6]).working(), expected);
}

#[test]
fn words_conditions_and_sides_are_told_in_words() {
    let lines = "Attack:\nHarm = if Mail is in user's Worn then None else Ladder(5, Harm)\n\
                 Hit = Harm is Weak and not target's Dazed and user's Element is not target's Element and Ring is not in user's Worn\n\
                 Damage = allies(1) + allies(Leader) + enemies(Element is Ice) + allies(Might + 1) + user's Might";
    let user = json!({"player": true, "conditions": [{"name": "Strong"}, {"name": "Sore", "stats": {"might": -1}}]});
    let expected = [
        "Harm Weak: Ladder(5, Harm) Weak",
        "Hit: Harm is Weak and not defender's Dazed and attacker's Element Fire is not defender's Element Ice and Ring is not in Worn",
        "Damage 13: allies 1 + allies(Leader) 0 + enemies(Element is Ice) 1 + allies(…) 6 + (Might 4 − modifier 1 + Strong 2)",
    ];
    assert_eq!(made(lines, user, &[]).working(), expected);
}

#[test]
fn gets_loses_replies_and_what_the_damage_took_are_told_if_they_happened_or_rolled() {
    let lines = "Defeat:\nDamage takes = Ward, HP\nAttack:\ntarget gets move's Inflicts\ntarget loses Weak\ntarget gets Dazed\n\
                 if d6 is 6 then user gets Weak\nuser gets Strong for d3 rounds\nDamage = 5\nAfter:\n\
                 if Hit then target loses Dazed, target strikes back";
    let expected = [
        "Bob gets Dazed: for 2 turns",
        "Ann does not get Weak: d6 [2] ≠ 6",
        "Ann gets Strong: for 1 round (d3 [1])",
        "Damage 5: 5",
        "Bob's Ward 2 → 0: it takes 2 of the damage",
        "Bob loses Dazed: as Hit",
        "Bob may strike back: as Hit",
    ];
    assert_eq!(made(lines, json!({}), &[2, 1]).working(), expected);
}

#[test]
fn a_line_that_rolled_nothing_and_came_to_nothing_is_idle() {
    let lines = "Attack:\nRoll = d20\nCritical = Roll is 20\nSaved = d6 > 5\nExtra = if Critical then d6 else 0\nHarm = Ladder(3, Harm)\n\
                 Sure = Roll > 1\nDamage = Extra";
    let made = made(lines, json!({}), &[5, 1]);
    let idle: Vec<&str> = made.lines.iter().filter(|line| line.is_idle).map(|line| line.result.as_str()).collect();
    assert_eq!(idle, ["Critical? No", "Extra 0", "Harm None"]);
}

#[test]
fn a_change_names_where_its_condition_came_from_and_whose_numbers_called_for_it() {
    let lines = "Attack:\nif user's Element is Fire and target's Element is Ice then target gets move's Inflicts\n\
                 if user's Might > 9 and d6 > 1 then user gets Weak\nDamage = 0";
    let made = made(lines, json!({"weapons": [{"name": "Sap", "inflicts": "dazed"}]}), &[]);
    let expected = [
        "Bob gets Dazed: from Inflicts, for 2 turns, as attacker's Element is Fire and defender's Element is Ice",
        "Damage 0: 0",
    ];
    assert_eq!(made.working(), expected);
}
