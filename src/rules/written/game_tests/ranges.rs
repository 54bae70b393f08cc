//! The compiler drops any check that a value's range makes needless, so a range that is too narrow gives a wrong result
//! only near its ends. Generated games seldom get there. These small values all do.

use serde_json::json;

use super::ruleset;
use super::scene::Scene;
use crate::dice::{AnyUmpire, Random};
use crate::rules::Combatant;
use crate::rules::written::Written;
use crate::schema::Sheet;

const GAME: &str = "Table Steps:
Level | Odd | Even | Half | Die
1     | 3   | 2    | 0.5  | d2
2     | -1  | 4    | 2.5  | 4
3     | 7   | 6    | 1    | d3 - 2

Sheet:
Max HP = 3
Might = 2
Lucky = no

Pools:
Mana = 3

Condition Strong:
Might += 3

Condition Weak:
Might -= 4

Attack:
";

const VALUES: &[&str] = &[
    "user's Mana - 2",
    "3 - 2 * user's Mana",
    "user's Mana + target's Mana / 2",
    "user's Mana - target's Mana - 1",
    "(user's Mana - 2) * (target's Mana - 1)",
    "(user's Mana / 2) * (target's Mana / 3) * 4",
    "(2 * user's Mana + 1) * (3 * target's Mana)",
    "user's Mana / (target's Mana + 1)",
    "(user's Mana - 2) / (2 * target's Mana - 3)",
    "user's Mana / 2 / (3 * target's Mana + 2)",
    "user's Mana / (target's Mana + 1) + 1 / (user's Mana + 2)",
    "if user's Strong then user's Mana / (target's Mana + 1) else -2 / (user's Mana + 1)",
    "if user's Strong then user's Mana / 2 else target's Mana - 3",
    "mod(user's Mana - 2, 2) + abs(target's Mana - 2)",
    "min(user's Mana, 2 - target's Mana)",
    "user's Might",
    "user's Might - target's Might",
    "2d2 - d3",
    "Steps(user's Mana, Odd)",
    "Steps(user's Mana + 1, Even) - 4",
    "Steps(target's Mana, Half)",
    "Steps(user's Mana, Die)",
    "Steps(3, if user's Strong then Odd else Half)",
    "Steps(user's Mana, if user's Weak then Odd else Even)",
    "allies(1)",
    "enemies(Mana) - 2",
    "enemies(Mana - 2)",
    "allies(Mana / 2 + 1)",
    "allies(Mana < 2) + enemies(3 * (Mana >= 2))",
    "allies(Might)",
    "enemies(Strong) - 2 * allies(Weak)",
    "allies(Lucky and not Weak)",
    "enemies(HP / (Mana + 1))",
];

/// Each leans on the range of `Value`.
const READINGS: &[&str] = &[
    "Value",
    "floor(Value)",
    "ceil(Value)",
    "round(Value)",
    "abs(Value)",
    "max(Value, -1)",
    "max(Value, 1)",
    "min(Value, 0)",
    "min(Value, 3)",
    "6 / (2 * floor(Value) + 1)",
    "Steps(Value, Odd)",
    "if Value > 0 * target's Mana then 1 else 2",
    "if Value > 0 * target's Strong then 1 else 2",
    "(Value > 0) + 2 * (Value >= 1) + 4 * (Value < -1) + 8 * (Value <= 2) + 16 * (Value is 1) + 32 * (Value > 4)",
];

#[test]
fn a_value_does_the_same_compiled_all_through_its_range() {
    for value in VALUES {
        for reading in READINGS {
            assert_alike(&format!("{GAME}Value = {value}\nDamage = 9000 + 120 * ({reading})"));
        }
    }
}

fn assert_alike(text: &str) {
    let ruleset = ruleset(text);
    let system = ruleset.get::<Written>().unwrap();
    let mut scene = Scene::new(&ruleset, 0, false);
    let sheets = [json!({}), json!({"might": 5}), json!({"lucky": true}), json!({"might": 0, "lucky": true})];
    scene.fighters = sheets.map(|sheet| Combatant::new(Sheet::from(&sheet)));
    scene.has_a_crowd = true;
    let random = &mut Random::seeded(0);
    for manas in 0..16 {
        scene.shuffle(&ruleset, random);
        let each_mana = [manas % 4, manas / 4, random.between(0, 3), random.between(0, 3)];
        for (vitals, mana) in scene.vitals.iter_mut().zip(each_mana) {
            vitals.set_hp(random.between(1, 3));
            vitals.numbers[1] = mana;
        }
        let [compiled_dice, other_dice] = &mut [manas as u64; 2].map(Random::seeded);
        let mut compiled = Vec::new();
        let mut by_lines = Vec::new();
        scene.clone().play_move(system, &[1], compiled_dice, &mut compiled).unwrap();
        scene.clone().play_move(system, &[1], &mut AnyUmpire(other_dice), &mut by_lines).unwrap();
        assert_eq!(compiled.len(), 1, "{text}");
        assert_eq!(compiled, by_lines, "{text}");
    }
    assert!(scene.declare(system, 1).unwrap().program(true).is_some(), "{text}");
}
