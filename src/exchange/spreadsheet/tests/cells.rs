//! Cells that could be taken for something that their writer did not mean.

use serde_json::{Value, json};

use super::{column, imported, named, plan, refusal, sample, sheets};
use crate::campaign::Campaign;
use crate::dice::Random;
use crate::exchange::spreadsheet::roster_csv;
use crate::rules::{Ruleset, SystemId};
use crate::schema::Sheet;
use crate::{Encounter, import_sheets};

const RULEBOOK: &str = include_str!("../../../../tests/samples/spreadsheets/weapon-rulebook.txt");

fn campaign() -> Campaign {
    Campaign::new(Ruleset::from_text(RULEBOOK).unwrap(), "Weapons", &mut Random::seeded(1))
}

/// Each sheet's name, with the mean damage of its first weapon.
fn means(campaign: &Campaign) -> Vec<String> {
    let mean = |sheet: Value| {
        let none = json!({});
        let encounter = Encounter::with_rulebook(RULEBOOK, &none, (&sheet, &none), (&none, &none)).unwrap();
        let mean: f64 = encounter.damage_odds().unwrap().iter().map(|(damage, chance)| *damage as f64 * chance).sum();
        format!("{} {mean:.1}", sheet["name"].as_str().unwrap())
    };
    campaign.sheets.values().map(|sheet| mean(sheet.clone().into())).collect()
}

/// The weapons of a row that has this cell under this heading, as "Claws: 2d6", or else its problem.
fn weapons(heading: &str, cell: &str) -> Result<String, String> {
    let file = format!("Name\tHP\t{heading}\nA\t5\t{cell}");
    if let Some(problem) = plan(&campaign(), &file).problems.pop() {
        return Err(problem);
    }
    let sheet = named(&imported(&campaign(), &file), "A");
    let weapon = |weapon: &Value| format!("{}: {}", weapon["name"].as_str().unwrap(), weapon["dice"].as_str().unwrap());
    Ok(sheet["weapons"].as_array().unwrap().iter().map(weapon).collect::<Vec<_>>().join("; "))
}

#[test]
fn a_range_is_a_roll_a_critical_is_left_off_and_two_dice_name_their_row() {
    let plan = plan(&campaign(), sample("spreadsheets/dice-cells-silent.csv"));
    assert_eq!(means(&super::applied(&campaign(), &plan)), ["Marsh lurker 3.5", "Outrider 7.5"]);
    assert!(plan.problems.concat().starts_with("Row 3, column D (“Dice”): “d6/d8” could be two values or a division."));
    assert!(plan.notes.contains(&"Row 2, column D (“Dice”): “1-6” is read as “d6”.".to_owned()));
    assert!(plan.notes.contains(&"Row 4, column D (“Dice”): “1d8+3/19-20” is read as “1d8+3”.".to_owned()));
}

#[test]
fn a_stat_blocks_average_and_type_of_damage_are_left_off() {
    let campaign = imported(&campaign(), sample("spreadsheets/dice-cells-statblock.csv"));
    assert_eq!(means(&campaign), ["Bog boar 7.0", "Cutpurse 3.5"]);
}

#[test]
fn a_dice_cell_means_what_its_writer_meant() {
    for (cell, formula) in [
        ("1–8", "d8"),
        ("2 to 7", "roll(2, 7)"),
        ("1-4+1", "d4+1"),
        ("1d12/x3", "1d12"),
        ("1d6+2/18-20/×2", "1d6+2"),
        ("2d6 (7)", "2d6"),
        ("10 (2d6 + 3) slashing damage plus 3 (1d6) Fire", "2d6 + 3 + 1d6"),
        ("1d6 fire + 1d4 cold", "1d6 + 1d4"),
        ("1d8 (P/S)", "1d8"),
        ("d6/2", "d6/2"),
        ("d6/(d8)", "d6/(d8)"),
        ("d6-1", "d6-1"),
        ("2 * (d6 + 1)", "2 * (d6 + 1)"),
        ("4", "4"),
    ] {
        assert_eq!(weapons("Dice", cell), Ok(format!(": {formula}")), "{cell}");
    }
}

#[test]
fn a_dice_cell_that_is_not_clear_names_its_row() {
    for cell in
        ["1d6 / 1d8", "1-6/1-8", "4/6", "1d8+3/20", "2d6 twice", "1d8 Str", "1d6 per level", "6-Jan", "1/6/2027"]
    {
        assert!(weapons("Dice", cell).is_err_and(|problem| problem.starts_with("Row 2, column C")), "{cell}");
    }
}

#[test]
fn dice_beside_a_weapons_name_are_its_dice() {
    let cat = named(&imported(&campaign(), sample("spreadsheets/dice-before-name.csv")), "Moor cat");
    assert_eq!(cat["weapons"], json!([{"name": "Claws", "dice": "2d6"}, {"name": "Bite", "dice": "d8"}]));
    for (cell, read) in [
        ("Claws 2d6 + 1 slashing; Bite: 1-8", "Claws: 2d6 + 1; Bite: d8"),
        ("d8 + 1 Fire sword", "Fire sword: d8 + 1"),
        ("Sword +1 1d8+1/19-20", "Sword +1: 1d8+1"),
        ("Tusk 7 (2d6) piercing, Horn (7 (2d6))", "Tusk: 2d6; Horn: 2d6"),
        ("Claw 2 (d6), Dagger, Mk-2 blade", "Claw 2: d6; Dagger: d4; Mk-2 blade: d4"),
    ] {
        assert_eq!(weapons("Weapons", cell).as_deref(), Ok(read), "{cell}");
    }
    assert!(weapons("Weapons", "Staff d6/d8").unwrap_err().contains("could be two values"));
}

#[test]
fn a_new_sheet_whose_max_hp_is_blank_names_its_row() {
    for cell in ["n/a", "", "-"] {
        assert_eq!(
            refusal(format!("Name,Max HP,Attack\nA,5,3\nB,{cell},3")),
            "Row 3, column B (“Max HP”): a new sheet needs its Max HP. Type a number."
        );
    }
    // A rulebook's own default, a formula and a sheet's present value are all fit to play with.
    let notes = plan(&campaign(), "Name,Max HP,Weapon\nA,,Club").notes;
    assert_eq!(notes, ["Row 2 gives no HP, so as a new sheet it has 10."]);
    let warnings = import_sheets("d10", b"Name,Max HP,Str\nA,n/a,3").unwrap().warnings;
    assert_eq!(warnings, ["Row 2, column B (“Max HP”): “n/a” is read as an empty cell."]);
    assert_eq!(plan(&Campaign::sample(SystemId::GoldenRule), "Name,Max HP\nBandit,n/a").unchanged, 1);
}

#[test]
fn a_terminals_colour_codes_are_no_part_of_a_cell() {
    let coloured = "\u{1b}[1mName\u{1b}[0m;HP\n\u{1b}[1;31mÑandú\u{1b}[0m;\u{1b}[38;5;2m12\u{1b}[m\n";
    assert_eq!(column("golden-rule", coloured, "name"), json!(["Ñandú"]));
    assert_eq!(sheets("golden-rule", coloured), sheets("golden-rule", "Name,HP\nÑandú,12"));
}

#[test]
fn a_no_break_space_is_a_space_but_renames_nobody() {
    let file = "Name,HP,Skills,Weapon,Weapon skill\nA,5,long swords 2,Claymore,long swords";
    assert_eq!(sheets("xibalba", file.replacen("long ", "long\u{a0}", 1)), sheets("xibalba", file));
    let mut campaign = campaign();
    campaign.add_sheet(Sheet::default().with("name", "Le\u{a0}Loup"), &mut Random::seeded(1)).unwrap();
    assert_eq!(plan(&campaign, roster_csv(&campaign)).unchanged, 1);
}

#[test]
fn an_items_amount_is_read_as_dice_are() {
    let amount = |cell: &str| {
        column("d10", format!("Name,Item 1 name,Item 1 amount\nA,Potion,{cell}"), "items")[0][0]["amount"].clone()
    };
    assert_eq!(["1-6", "7 (2d4 + 2)", "Max HP/20 + Wis"].map(amount), ["d6", "2d4 + 2", "Max HP/20 + Wis"]);
}
