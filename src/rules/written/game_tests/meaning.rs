use serde_json::{Value, json};

use super::{Made, Table, make, ruleset};
use crate::dice::{Random, Role};
use crate::rulebook::{CONDITIONS, CrowdMember, Happening, Lasts, Occasion, Solo, USES_LEFT};
use crate::rules::written::Written;
use crate::rules::{Combatant, Pair, RolledBlows, declare, run_attack};

const FIELDS: &str = "\
Table Chart, blank 1:
      | Fire | Ice
Fire  | 0.5  | 2
Ice   |      | d4
Stone
Table Gear:
Name  | Edge | Spark
Sword | 2    | d4
Mail  | -1
Ring  | 1    | d6
Table Ladder:
Score  | Harm  | Bonus
1-2    | Dazed | 1
3 to 4 |       | 2
5+     | Weak  | 3
Sheet:
Max HP = 20
Might = 4
Sway = Might * 2
Element = one of Chart
Worn = some of Gear
Leader = no
Pools:
Mana = Might
Counters:
Ward
Stage = -2 to 2
Move:
Blade = Might + Stage
Element = one of Chart
Inflicts = one of Conditions
Condition Dazed:
Lasts = 2 turns
Condition Strong:
Might += Might / 2 + 0.5
Condition Weak:
Might -= 1.5
Sway -= 10
";

const DAZED: u8 = 0;
const STRONG: u8 = 1;

pub(super) fn game(sections: &str) -> String {
    format!("{FIELDS}{sections}")
}

fn attack(lines: &str, user: Value, target: Value, faces: &[i32]) -> Made {
    make(&game(&format!("Attack:\n{lines}")), &user, Some(&target), faces).unwrap()
}

fn stop(lines: &str, user: Value) -> String {
    let stop = make(&game(&format!("Attack:\n{lines}")), &user, Some(&json!({})), &[]).unwrap_err();
    stop.split_once(' ').unwrap().1.trim_start_matches(|digit: char| digit.is_ascii_digit()).trim().to_owned()
}

fn bearing(conditions: &[&str]) -> Value {
    json!({"conditions": conditions.iter().map(|name| json!({"name": name})).collect::<Vec<_>>()})
}

#[test]
fn a_stat_read_below_the_gets_that_moves_it_has_moved() {
    let lines = "Before = user's Sway\nuser gets Strong\nDuring = user's Sway + move's Blade\nuser loses Strong\n\
                 Damage = Before * 10000 + During * 100 + user's Sway";
    assert_eq!(attack(lines, json!({}), json!({}), &[]).damage, 8_18_08);
}

#[test]
fn shifts_add_up_from_the_sheet_without_conditions_and_move_no_maximum() {
    let lines = "Damage = (user's Might * 100 + user's Sway + 10) * 100 + user's Max Mana";
    assert_eq!(attack(lines, bearing(&["Strong", "Weak"]), json!({}), &[]).damage, 5_10_04);
    let mut typed = bearing(&["Strong"]);
    typed["sway"] = 3.into();
    assert_eq!(attack(lines, typed, json!({}), &[]).damage, 6_13_04);
}

#[test]
fn a_gms_condition_adds_to_the_rulebooks_and_its_namesake_has_no_say() {
    let conditions = json!([{"name": "Strong", "stats": {"might": 50}}, {"name": "Blessed", "stats": {"might": 10}}]);
    assert_eq!(attack("Damage = user's Might", json!({"conditions": conditions}), json!({}), &[]).damage, 16);
}

#[test]
fn a_dice_field_is_about_its_owner() {
    let made = attack(
        "Damage = move's Blade * 100 + target's move's Blade",
        json!({"stage": 1}),
        json!({"might": 9, "stage": -2}),
        &[],
    );
    assert_eq!(made.damage, 5_07);
}

#[test]
fn on_oneself_both_names_mean_one_fighter() {
    let text = game(
        "Attack:\nuser's Mana -= 1\ntarget's Mana -= 1\ntarget gets Strong\nDamage = user's Might + target's Mana + allies(1) + enemies(1)",
    );
    let made = make(&text, &json!({}), None, &[]).unwrap();
    assert_eq!((made.damage, made.state()), (9, [[11, 2], [20, 4]]));
    assert_eq!(made.happenings, [Happening::Gets { owner: Role::Attacker, condition: STRONG, lasts: None }]);
}

#[test]
fn damage_takes_each_pool_or_counter_to_0_in_turn_and_stays_the_whole_blow() {
    let text =
        game("Defeat:\nDamage takes = Stage, Ward, HP, Mana\nAttack:\nDamage = d100\nAfter:\nuser's Ward = Damage");
    for (stage, face, left) in
        [(2, 4, [20, 4, 1, 0]), (-1, 4, [19, 4, 0, -1]), (0, 25, [0, 2, 0, 0]), (0, 90, [0, 0, 0, 0])]
    {
        let made = make(&text, &json!({}), Some(&json!({"ward": 3, "stage": stage})), &[face]).unwrap();
        assert_eq!((made.damage, made.state()), (face.into(), [[20, 4, face, 0], left]));
    }
}

#[test]
fn a_counter_with_a_range_goes_below_0_and_is_held_at_each_end() {
    let lines = "user's Stage -= 5\nuser's Stage += 0.5\ntarget's Stage = 7\ntarget's Stage -= 2.5\nDamage = 0";
    assert_eq!(attack(lines, json!({}), json!({}), &[]).state::<4>().map(|state| state[3]), [-2, -1]);
}

#[test]
fn a_table_holds_a_number_to_its_ends_and_gives_a_blank_for_none() {
    for (formula, faces, damage) in [
        ("Ladder(-5, Bonus) + 10 * Ladder(4.9, Bonus) + 100 * Ladder(99, Bonus)", &[][..], 321),
        ("Chart(Ice, Fire) + Chart(Stone, Ice) + Chart(if yes then None else Ice, Fire)", &[], 3),
        ("Chart(Ice, Ice) * 10 + Chart(Ice, Ice)", &[3, 1], 31),
        ("Chart(pick(d2, Fire, Ice), pick(d2, Fire, Ice))", &[1, 2], 2),
        ("(Ladder(3) is None) + 10 * (Ladder(5) is Weak)", &[], 11),
    ] {
        assert_eq!(attack(&format!("Damage = {formula}"), json!({}), json!({}), faces).damage, damage, "{formula}");
    }
}

#[test]
fn some_of_adds_up_its_rows_in_the_tables_order() {
    let made = attack(
        "Damage = Gear(user's Worn, Spark) + 100 * (Mail is not in user's Worn)",
        json!({"worn": ["ring", "sword"]}),
        json!({}),
        &[4, 6],
    );
    assert_eq!(made.damage, 110);
}

#[test]
fn a_word_that_names_no_row_column_or_condition_stops_the_move() {
    let stone = json!({"element": "stone"});
    assert_eq!(
        stop("Damage = Chart(Fire, user's Element)", stone),
        "(Damage) looks for a column that its table does not have: “Stone” in Chart."
    );
    assert_eq!(
        stop("Item = if yes then Fire else Sword\nDamage = Gear(Item, Edge)", json!({})),
        "(Damage) looks for a row that its table does not have: “Fire” in Gear."
    );
    assert!(
        stop("Harm = if yes then Fire else Weak\ntarget gets Harm\nDamage = 0", json!({}))
            .ends_with("gives or takes away something that is not a condition: “Fire”.")
    );
}

#[test]
fn a_field_that_a_condition_makes_divide_by_0_stops_what_reads_it() {
    let text =
        "Sheet:\nMax HP = 9\nMight = 1\nShare = 6 / Might\nCondition Weak:\nMight -= 1\nAttack:\nDamage = user's Share";
    assert_eq!(make(text, &json!({}), Some(&bearing(&["Weak"])), &[]).unwrap().damage, 6);
    let stop = make(text, &bearing(&["Weak"]), Some(&json!({})), &[]).unwrap_err();
    assert_eq!(stop, "Line 4 (Share), which line 8 (Damage) uses, divides by 0.");
}

#[test]
fn a_duration_is_rounded_down_and_not_rolled_for_none_and_below_1_it_gives_nothing() {
    let lines =
        "target gets move's Inflicts for d6 turns\ntarget gets Strong for d2 / 2 rounds\nuser gets Dazed\nDamage = 0";
    let dazed =
        Happening::Gets { owner: Role::Attacker, condition: DAZED, lasts: Some(Lasts { count: 2, in_rounds: false }) };
    let strong =
        Happening::Gets { owner: Role::Defender, condition: STRONG, lasts: Some(Lasts { count: 1, in_rounds: true }) };
    assert_eq!(attack(lines, json!({}), json!({}), &[1]).happenings, [dazed]);
    let made = attack(lines, json!({}), json!({}), &[2]);
    assert_eq!((made.vitals.map(|vitals| vitals.numbers[CONDITIONS]), made.happenings), ([1, 2], vec![strong, dazed]));
}

#[test]
fn uses_left_is_held_to_the_moves_uses_and_stays_1_with_no_limit() {
    let lines = "move's Uses left += 9\nDamage = move's Uses left\nmove's Uses left -= 9";
    let limited = attack(lines, json!({"weapons": [{"name": "Bow", "uses": 3, "uses_left": 2}]}), json!({}), &[]);
    assert_eq!((limited.damage, limited.vitals[0].numbers[USES_LEFT]), (3, 0));
    let unlimited = attack(lines, json!({}), json!({}), &[]);
    assert_eq!((unlimited.damage, unlimited.vitals[0].numbers[USES_LEFT]), (1, 1));
}

#[test]
fn a_rule_reads_the_lines_the_dice_and_the_helpers_of_use() {
    let text = game(
        "Use:\nPool = 3d6\nTwice(N) = 2 * N\nuser's Mana -= 1\nAttack:\nDamage = 1\nRule Blast:\nHit = d2 is 2\nDamage = Twice(count(Pool, 5, 6))\nAfter Blast:\nuser's Ward = Pool + Damage",
    );
    let user = json!({"weapons": [{"name": "Bolt", "rule": "blast"}]});
    let [miss, hit] = [1, 2].map(|face| make(&text, &user, Some(&json!({})), &[5, 1, 6, face]).unwrap().state());
    assert_eq!((miss, hit), ([[20, 3, 12], [20, 4, 0]], [[20, 3, 16], [16, 4, 0]]));
}

/// The damage of an attack by the first of these fighters on the second.
fn among(text: &str, sheets: &[Value], is_attended: bool) -> Result<i64, String> {
    let system = ruleset(text);
    let fighters: Vec<Combatant> = sheets.iter().map(|sheet| Combatant::new(sheet.into())).collect();
    let member = |fighter: &Combatant| {
        let vitals = system.about().vitals(&fighter.sheet);
        let setting = system.sections(&Default::default(), fighter).unwrap().setting().unwrap();
        CrowdMember { stands: vitals.hp() > 0, numbers: vitals.numbers, setting }
    };
    let mut occasion = Occasion { crowd: fighters.iter().map(member).collect(), places: [0, 1], ..Occasion::default() };
    let mut vitals = [0, 1].map(|who| system.about().vitals(&fighters[who].sheet));
    let system = system.get::<Written>().unwrap();
    let attack = declare(system, &Default::default(), [&fighters[0], &fighters[1]]).unwrap();
    let pair = &mut Pair::of(&mut vitals, &mut occasion);
    let blows = &mut RolledBlows::default();
    let blow = if is_attended {
        run_attack(system, &attack, true, pair, blows, &mut Table::default())
    } else {
        run_attack(system, &attack, true, pair, blows, &mut Random::seeded(0))
    };
    blow.map(|blow| blow.damage).map_err(|stop| stop.to_string())
}

#[test]
fn a_side_is_summed_over_those_who_stand_just_then_as_their_conditions_leave_them() {
    let mut strong = bearing(&["Strong"]);
    strong["player"] = true.into();
    let sheets =
        [json!({"player": true}), json!({"might": 1}), strong, json!({"player": true, "hp": 0}), json!({"might": 2})];
    let lines = "Before = allies(Might) * 10 + enemies(Might)\ntarget gets Dazed\nuser gets Strong\nDamage = Before * 1000 + allies(Might) * 10 + enemies(Might)";
    let text = game(&format!("Defeat:\nDown = HP is 0 or Dazed\nAttack:\n{lines}"));
    assert_eq!([true, false].map(|is_attended| among(&text, &sheets, is_attended)), [Ok(103_122), Ok(103_122)]);
}

#[test]
fn a_side_can_be_summed_over_each_ones_gear_and_over_a_field_that_names_their_state() {
    let text = game("Attack:\nDamage = allies(Gear(Worn, Edge)) * 100 + allies(Vigor)")
        .replace("Leader = no", "Vigor = HP + Might");
    let sheets = [json!({"worn": ["ring"]}), json!({"hp": 5}), json!({"worn": ["sword", "ring"], "vigor": "Mana * 2"})];
    assert_eq!([true, false].map(|is_attended| among(&text, &sheets, is_attended)), [Ok(4_41), Ok(4_41)]);
}

#[test]
fn a_crowd_of_200_is_bounded_by_the_limit_on_work() {
    let sheets = vec![json!({}); 200];
    for is_attended in [true, false] {
        assert_eq!(among(&game("Attack:\nDamage = allies(Might)"), &sheets, is_attended), Ok(800));
        let stop = among(&game("Attack:\nDamage = allies(allies(allies(Might)))"), &sheets, is_attended).unwrap_err();
        assert!(stop.ends_with("goes past the limit of 100,000 dice and operations."), "{stop}");
    }
}

#[test]
fn the_commonest_sections_and_tests_need_no_machine() {
    let system = ruleset(include_str!("../../../../tests/move-cases/saga.txt"));
    let thief = Combatant::new((&json!({"weapons": [{"name": "Venom"}, {"name": "Slash"}]})).into());
    let sections = system.sections(&Default::default(), &thief).unwrap();
    assert!(sections.shortcut(Solo::Round).is_some() && sections.shortcut(Solo::Condition(0)).is_some());
    for pick in 0..2 {
        assert!(sections.use_allowed(&thief.action.clone().with("weapon", pick)).unwrap().unwrap().guard().is_some());
    }
    for when in ["not target's Poisoned", "Round is 1", "user's HP < user's Max HP / 4", "yes"] {
        assert!(sections.when(when, &thief.action, &*sections).unwrap().guard().is_some(), "{when}");
    }
}

#[test]
fn a_longer_order_is_screened_by_its_first_test_only_where_it_is_no_without_that() {
    let system = ruleset("Sheet:\nMax HP = 9\nAttack:\nDamage = 1");
    let fighter = Combatant::default();
    let sections = system.sections(&Default::default(), &fighter).unwrap();
    let lets_through = |when: &str| {
        let guard = sections.when(when, &fighter.action, &*sections).unwrap().necessary_guard()?;
        Some([3, 4].map(|hp| guard.holds_of(&[hp; _])))
    };
    assert_eq!(lets_through("user's HP <= 3 and allies(1) > 1"), Some([true, false]));
    assert_eq!(lets_through("not (user's HP <= 3 or allies(1) > 1)"), Some([false, true]));
    assert_eq!(lets_through("user's HP <= 3 or allies(1) > 1"), None);
    assert_eq!(lets_through("allies(1) > 1 and user's HP <= 3"), None);
}

#[test]
fn a_dice_field_that_names_state_is_known_to() {
    let system = ruleset("Sheet:\nMax HP = 9\nMove:\nBlade = d6\nAttack:\nDamage = move's Blade");
    let names_state = |blade: &str| {
        let sheet = json!({"weapons": [{"name": "Club"}, {"name": "Spite", "blade": blade}]});
        system.sections(&Default::default(), &Combatant::new((&sheet).into())).unwrap().names_state()
    };
    assert_eq!([names_state("d6 + Max HP"), names_state("Max HP - HP")], [false, true]);
}

#[test]
fn a_screen_can_ask_how_far_conditions_have_moved_a_sheets_numbers() {
    let system = ruleset(&game("Attack:\nDamage = 1"));
    let moved = |conditions: &[&str]| {
        system.as_conditions_leave(&Default::default(), &Combatant::new((&bearing(conditions)).into()))
    };
    assert!(moved(&["Dazed"]).is_empty());
    assert_eq!(moved(&["Strong"]), [("might".to_owned(), 2), ("sway".to_owned(), 4)]);
}

#[test]
fn the_deepest_down_inside_the_deepest_formula_does_not_overflow_the_stack() {
    let chain = |name: &str, innermost: &str| {
        let calls = (1..=62).map(|n| format!("{name}{n}() = {}{name}{}(){}\n", "-(".repeat(10), n - 1, ")".repeat(10)));
        format!("{name}0() = {innermost}\n{}", calls.collect::<String>())
    };
    let defeat = format!("Defeat:\n{}Down = Fall62() is 0\n", chain("Fall", "HP"));
    let text = format!("Sheet:\nMax HP = 9\n{defeat}Attack:\n{}Damage = Sum62()", chain("Sum", "allies(HP)"));
    for is_attended in [true, false] {
        assert_eq!(among(&text, &[json!({}), json!({"hp": 4})], is_attended), Ok(13));
    }
}
