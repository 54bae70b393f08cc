use proptest::prelude::*;
use serde_json::{Value, json};

use super::{answered, applied, column, imported, named, plan, preview, refusal, sample, sheets};
use crate::campaign::Campaign;
use crate::dice::Random;
use crate::exchange::spreadsheet::{Answers, ImportPlan, ImportSetting, text_grids};
use crate::rules::{Ruleset, SystemId};

const RULEBOOK: &str = "Sheet:\nMax HP = 10\nArmor = 10\nStrength = 10\nDexterity = 10\n\
    Wisdom = 10\nSpeed = 30\nAttack bonus = 0\nTemper = Calm | Wild\nAttack:\nDamage = 1";

fn own_rules() -> Campaign {
    Campaign::new(Ruleset::from_text(RULEBOOK).unwrap(), "Ours", &mut Random::seeded(1))
}

fn empty(system: SystemId) -> Campaign {
    Campaign::new(system, "Empty", &mut Random::seeded(1))
}

/// The name, Max HP and Attack of each Golden Rule sheet.
fn read(text: &str) -> Value {
    let sheets = sheets("golden-rule", text);
    sheets.as_array().unwrap().iter().map(|sheet| json!([sheet["name"], sheet["max_hp"], sheet["attack"]])).collect()
}

#[test]
fn a_stat_block_is_read_by_the_campaigns_own_field_names() {
    let text = "Sheet:\nMax HP = 10\nArmor Class = 10\nAttack:\nDamage = 1";
    let campaign = Campaign::new(Ruleset::from_text(text).unwrap(), "Ours", &mut Random::seeded(1));
    let plan = plan(&campaign, "Goblin\nArmor Class 15\nHP: 7 (2d6)");
    assert_eq!(preview(&campaign, &plan), ["Goblin | A new foe", "Goblin | Max HP 7, Armor Class 15"]);
    assert_eq!(plan.notes, ["“HP” is read as Max HP.", "What is in brackets after a number is left out."]);
}

#[test]
fn a_bestiarys_page_gives_each_creature_and_names_all_that_is_left_out() {
    let plan = plan(&own_rules(), sample("stat-blocks/bestiary.txt"));
    let campaign = applied(&own_rules(), &plan);
    let numbers = |name| {
        let sheet = named(&campaign, name);
        ["max_hp", "armor", "strength", "dexterity", "wisdom", "speed", "attack_bonus"].map(|key| sheet[key].clone())
    };
    assert_eq!((campaign.sheets.len(), &plan.problems), (2, &Vec::new()));
    assert_eq!(numbers("Marsh imp"), [7, 15, 8, 14, 9, 30, 0]);
    assert_eq!(numbers("Peat hulk"), [59, 12, 19, 8, 7, 20, 0]);
    let left_out = "Left out of Marsh imp (line 1): “Small fiend, chaotic evil”, “swim 20 ft.”, “CON: 10 (+0)”, \
        “INT: 10 (+0)”, “CHA: 8 (-1)”, “Saving Throws Dex +4, Wis +1”, “Challenge 1/4”, “Actions”, \
        “Hook. Melee Weapon Attack: +4 to hit, re…”.";
    for note in [left_out, "“Armor Class” is read as Armor.", "“STR” is read as Strength."] {
        assert!(plan.notes.iter().any(|own| own == note), "{note}\n{:#?}", plan.notes);
    }
}

#[test]
fn what_is_left_out_can_be_kept_in_the_notes() {
    let campaign = empty(SystemId::GoldenRule);
    let text = "Goblin\nHP 7\nNotes: Sly\nClass: Sneak\nLevel 3";
    assert_eq!(
        plan(&campaign, text).offers.iter().map(|offer| offer.setting).collect::<Vec<_>>(),
        [ImportSetting::KeepLeftOut]
    );
    let mut answers = Answers::default();
    answers.flip(ImportSetting::KeepLeftOut);
    let plan = answered(&campaign, text, &answers);
    assert_eq!(named(&applied(&campaign, &plan), "Goblin")["notes"], "Sly\nClass: Sneak\nLevel 3");
    assert_eq!(plan.notes, ["“HP” is read as Max HP."]);
}

#[test]
fn the_usual_ways_to_write_stat_blocks_mean_the_same() {
    let texts = [
        "Goblin\nHP 7\nAttack 3\n\nOrc\nHP 15\nAttack 5",
        "Goblin\nHP 7\nAttack 3\nOrc\nHit points 15\nATK +5",
        "Goblin\r\nHP: 7\r\nAttack: 3\r\n\r\nOrc\r\nHP = 15\r\nAttack = 5\r\n",
        "Name: Goblin\nHP: 7\nAttack: 3\nName: Orc\nHP: 15\nAttack: 5",
        "Name\tGoblin\nHP\t7\nAttack\t3\n\nMonster\tOrc\nHP\t15\nAttack\t5",
        "Name: Goblin HP: 7 Attack: 3\nName: Orc | HP: 15 | Class: Brute | Attack: 5",
        "Goblin: HP 7, Attack 3\nOrc (AC 13, HP 15, Attack 5).",
        "Goblin - HP 7; Attack 3\nOrc, HP 15 / Attack 5",
        "Goblin\nHP 7 Level 1 Attack 3\n\nOrc\nHP 15/15 · Attack 5",
        "# Our foes\n\n> ## Goblin\n> *Small humanoid, evil*\n> - **HP** 7\n> - **Attack:** 3\n___\n## Orc\n**HP** 15\n*Attack* 5",
        "[b]Goblin[/b]\n[list][*]HP: 7\n[*][color=red]Attack[/color]: 3[/list]\n[B]Orc[/B]\nHP 15\nAttack 5",
        "```\nGoblin\n| HP | Attack |\n|:-:|:-:|\n| 7 | 3 |\n\nOrc\nHP Attack\n15 5\n```",
        "Goblin\n\nSmall humanoid, evil\n\nHP\n7\n\nAttack\n3\n\nCHA\n8\n\nOrc\n\nA brute.\n\nHP\n15\n\nStats\nAttack\n5",
        "Goblin\nHP：７\nAttack ３\n\nOrc\nHP\u{a0}15\nAttack 5",
    ];
    for text in texts {
        assert_eq!(read(text), json!([["Goblin", 7, 3], ["Orc", 15, 5]]), "{text}");
    }
}

#[test]
fn a_name_may_have_a_number_or_a_size_and_a_number_alone_starts_no_block() {
    let text = "Goblin 1\nHP 7\n\nLevel 3\nAttack 2\n\nGoblin 2\nHP 8\n\nLarge rat\nHP 2";
    assert_eq!(read(text), json!([["Goblin 1", 7, 2], ["Goblin 2", 8, 0], ["Large rat", 2, 0]]));
}

#[test]
fn a_label_inside_a_sentence_gives_no_value() {
    let text = "Goblin\nHP 7\nScimitar. Melee Weapon Attack: +4 to hit.\nWhen cornered, Attack 9 times.\nAttack: Bite";
    assert_eq!(read(text), json!([["Goblin", 7, 0]]));
    assert_eq!(column("xibalba", "Goblin\nHP 7\nArmor Class 15", "armor"), json!([[]]));
}

#[test]
fn a_stat_block_gives_lists_sides_and_options() {
    let campaign = imported(&empty(SystemId::GoldenRule), sample("stat-blocks/forum.txt"));
    let hero = named(&campaign, "Ñandú");
    assert_eq!([&hero["player"], &hero["max_hp"], &hero["defense"]], [&json!(true), &json!(1200), &json!(10)]);
    let kinds = |weapons: &Value| -> Value {
        weapons.as_array().unwrap().iter().map(|weapon| json!([weapon["name"], weapon["kind"]])).collect()
    };
    let both = json!([["Axe", "berserker"], ["Bow", "ranged"]]);
    assert_eq!(kinds(&hero["weapons"]), both);
    for weapons in
        ["Weapons:\n- Axe (berserker)\n- Bow (ranged)", "Weapon: Axe (berserker)\nWeapon: Bow (ranged), Speed 3"]
    {
        assert_eq!(kinds(&column("golden-rule", format!("Orc\nHP 9\n{weapons}"), "weapons")[0]), both, "{weapons}");
    }
    assert_eq!(named(&imported(&own_rules(), "Orc\nTemper Wild, Speed 5"), "Orc")["temper"], "wild");
}

#[test]
fn a_stat_block_updates_the_sheet_of_its_name() {
    let campaign = Campaign::sample(SystemId::GoldenRule);
    assert_eq!(preview(&campaign, &plan(&campaign, "Bandit\nAttack 23")), ["Bandit | Attack 20 → 23"]);
}

#[test]
fn a_stat_block_with_a_bad_value_or_no_name_is_left_out_with_its_line() {
    let plan = plan(&empty(SystemId::GoldenRule), "HP 3\n\nGoblin\nHP 2d6\n\nOrc\nHP 15\nAttack 7 15\n\nRat\nHP 1,200");
    let problems = [
        "A stat block (line 1), “name”: put one on the line above.",
        "Goblin (line 3), “HP”: “2d6” is not a number.",
        "Orc (line 6), “Attack”: “7 15” is not a number.",
    ];
    assert_eq!((plan.added(), plan.problems), (1, problems.map(String::from).into()));
}

#[test]
fn text_with_no_known_label_is_told_both_ways_to_write_a_roster() {
    assert!(refusal("Goblin\nWit 3").ends_with("and under it lines such as “HP 7”."));
    assert_eq!(plan(&own_rules(), "Name\nGoblin\nOrc").added(), 2);
}

proptest! {
    #[test]
    fn no_text_makes_the_reader_of_stat_blocks_panic(
        text in "(HP|Attack|Name|Weapons|Skills|Armor|Orc|Ñ🐉|d6|[0-9]|[-+−:=,;./|()*#\\[\\]·： \t\n]){0,60}",
    ) {
        for system in SystemId::ALL {
            ImportPlan::new(&text_grids(&text), &empty(system), &Answers::default()).ok();
        }
    }
}
