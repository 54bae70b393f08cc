//! What compiled rules cost. One that the compiler handles badly still gives the right result, so only these notice.

use super::ruleset;
use super::scene::Scene;
use crate::dice::Random;
use crate::rulebook::HERO;
use crate::rules::written::Written;
use crate::rules::{Combatant, Ruleset, with_system};
use crate::schema::Sheet;

const GAME: &str = "Table Steps:
Level | Uneven | Falling
1     | 3      | 6
2     | -1     | 4
3     | 7      | 2

Sheet:
Max HP = 9
Might = 2

Pools:
Mana = 3

Condition Marked:
Lasts = 2 turns
";

/// Four allies with blank sheets.
fn scene(ruleset: &Ruleset) -> Scene {
    let mut scene = Scene::new(ruleset, 0, false);
    scene.fighters = [(); 4].map(|()| Combatant::new(Sheet::default()));
    scene.vitals = scene.fighters.each_ref().map(|fighter| ruleset.about().vitals(&fighter.sheet));
    scene.vitals.iter_mut().for_each(|vitals| vitals.numbers[HERO] = 1);
    scene.has_a_crowd = true;
    scene
}

/// The work that one move is charged, by which sampling knows when to stop. It is about one for each instruction.
fn labour(text: &str) -> u64 {
    let ruleset = &ruleset(text);
    let random = &mut Random::seeded(0);
    with_system!(ruleset, system => scene(ruleset).play_move(system, &[1], random, &mut Vec::new())).unwrap().unwrap();
    random.labour_done()
}

fn labour_of(value: &str) -> u64 {
    labour(&format!("{GAME}Attack:\nValue = {value}\nDamage = 50 + Value"))
}

fn compiles(text: &str) -> bool {
    let ruleset = ruleset(text);
    scene(&ruleset).declare(ruleset.get::<Written>().unwrap(), 1).unwrap().program(true).is_some()
}

#[test]
fn common_formulas_take_only_a_few_instructions_more_than_a_number() {
    let formulas = [
        ("user's Might ^ 3", 0),
        ("-user's Mana", 1),
        ("user's Mana - target's Mana", 3),
        ("user's Mana / -2", 2),
        ("floor(user's Mana / 2)", 2),
        ("min(user's Mana, 2)", 3),
        ("not user's Marked", 3),
        ("if user's Marked then 6 / (user's Mana + 1) else 1", 7),
        ("Steps(user's Mana, Uneven)", 3),
        ("Steps(user's Mana, Falling)", 2),
        ("pick(user's Mana, 4, 9, d6)", 10),
        ("allies(Mana)", 12),
    ];
    let of_a_number = labour_of("1");
    for (formula, most) in formulas {
        let more = labour_of(formula) - of_a_number;
        assert!(more <= most, "{formula} takes {more} more");
    }
}

#[test]
fn a_house_rule_folds_its_own_fields_in_and_keeps_the_bases_whole() {
    let labour_of =
        |damage: &str| labour(&format!("Based on: D10\nSheet:\nLuck = 2\nAttack:\nHit = yes\nDamage = {damage}"));
    assert_eq!(labour_of("user's Luck * target's Luck"), labour_of("4"));
    let of_a_sum = labour_of("user's Strength + target's Strength");
    assert!(labour_of("4") < of_a_sum);
    assert_eq!(labour_of("user's Strength * target's Strength"), of_a_sum);
}

#[test]
fn a_loop_is_charged_for_its_body_each_time_round_wherever_it_stands() {
    let long = ["Mana * Mana"; 10].join(" + ");
    let users = long.replace("Mana", "user's Mana");
    let once = labour_of(&users) - labour_of("1");
    for looped in [format!("repeat(5, {users})"), format!("allies({long})")] {
        assert!(labour_of(&looped) >= 4 * once, "{looped}");
        assert_eq!(labour_of(&format!("{users} + {looped}")), labour_of(&format!("{looped} + ({users})")));
    }
}

#[test]
fn a_long_rule_is_compiled_if_no_formula_is_deep() {
    let lines = "target's Mana -= d6 + user's Might\n".repeat(200);
    assert!(compiles(&format!("{GAME}Attack:\n{lines}Damage = 1")));
}

#[test]
fn a_rule_that_looks_up_a_great_many_cells_is_not_compiled() {
    let rows: String = (1..=300).map(|row| format!("{row} | {}\n", row % 7)).collect();
    let text = |lookups: usize| {
        let lines = "target's HP -= Long(d300)\n".repeat(lookups);
        format!("{GAME}Table Long:\nRoll | Harm\n{rows}Attack:\n{lines}Damage = 1")
    };
    assert!(compiles(&text(40)) && !compiles(&text(60)));
}

#[test]
fn an_allowed_that_the_sheet_settles_part_way_needs_no_program() {
    let ruleset = ruleset(&format!("{GAME}Attack:\nAllowed = user's Mana > 0 and user's Might > 5\nDamage = 1"));
    assert!(scene(&ruleset).declare(ruleset.get::<Written>().unwrap(), 1).unwrap().guard().is_some());
}
