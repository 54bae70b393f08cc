use serde_json::{Value, json};

use super::make;
use crate::dice::Role;
use crate::rulebook::Happening;

const HOUSE_RULE: &str = "\
Based on: Golden Rule
Sheet:
Fury = Attack * 2
Pools:
Mana = 5
Move:
Cost = 1
Move list:
Name  | Rule | Targets | Cost | Kind
Mend  | Mend | Ally    | 2
Sling |      |         |      | Ranged
Condition Enraged:
Attack += Attack / 2
Use:
user's Mana -= move's Cost
Bonus = move's Cost * 100
Attack:
Dodges = no
Hit = yes
Critical = no
Damage = book + 1000 * Ranged
After:
user gets Enraged
user's Mana = (user's Fury + Bonus) / 100
Rule Mend:
target's HP += Bonus + d6
if target's Enraged then target loses Enraged
";

fn fighter(moves: &[&str], conditions: &[&str]) -> Value {
    let named = |names: &[&str]| names.iter().map(|name| json!({"name": name})).collect::<Vec<_>>();
    json!({"attack": 100, "defense": 0, "max_hp": 5_000, "hp": 2_000, "weapons": named(moves), "conditions": named(conditions)})
}

/// The place of the house rule's pool, after HP and the base's streak.
const MANA: usize = 2;

#[test]
fn a_named_rule_runs_with_no_part_for_the_base() {
    let made = make(HOUSE_RULE, &fighter(&["Mend"], &[]), Some(&fighter(&[], &["Enraged"])), &[3]).unwrap();
    assert_eq!((made.damage, made.state()), (0, [[2_000, 0, 3], [2_203, 0, 5]]));
    assert_eq!(made.happenings, [Happening::Loses { owner: Role::Defender, condition: 0 }]);
}

#[test]
fn a_named_rule_can_be_made_on_oneself() {
    let made = make(HOUSE_RULE, &fighter(&["Mend"], &[]), None, &[3]).unwrap();
    assert_eq!(made.state::<3>()[0], [2_203, 0, 3]);
}

#[test]
fn a_condition_moves_the_bases_own_numbers_in_the_book() {
    let damage = |conditions: &[&str]| {
        make(HOUSE_RULE, &fighter(&[], conditions), Some(&fighter(&[], &[])), &[]).unwrap().damage
    };
    assert_eq!([damage(&[]), damage(&["Enraged"])], [100, 150]);
}

#[test]
fn after_reads_use_and_what_follows_from_a_bases_number_that_has_just_moved() {
    for conditions in [&[][..], &["Enraged"]] {
        let made = make(HOUSE_RULE, &fighter(&[], conditions), Some(&fighter(&[], &[])), &[]).unwrap();
        assert_eq!(made.vitals[0].numbers[MANA], 4);
    }
}

#[test]
fn the_base_reads_its_own_fields_of_a_move_from_the_move_list() {
    assert_eq!(make(HOUSE_RULE, &fighter(&["Sling"], &[]), Some(&fighter(&[], &[])), &[]).unwrap().damage, 1_100);
}
