//! An export, edited in a spreadsheet and imported again.

use serde_json::json;

use super::{Cells, changes, imported, named, picking_their_first_weapons, plan, preview, sheets};
use crate::campaign::Campaign;
use crate::dice::Random;
use crate::exchange::spreadsheet::Target;
use crate::rules::SystemId::{self, D10, GoldenRule, Xibalba};

const ID: &str = "reckoner id";

/// An export as it is now, and as it was before it had ids.
fn both_formats(campaign: &Campaign) -> [Cells; 2] {
    [Cells::exported(campaign), Cells::exported(campaign).without(ID)]
}

#[test]
fn an_unchanged_export_has_nothing_to_update() {
    for system in SystemId::ALL {
        let mut campaign = Campaign::sample(system);
        let odd =
            json!({"name": "", "notes": " Padded\r\n", "weapons": [{"kind": "ranged", "skill": "x"}], "skills": []});
        campaign.add_sheet((&odd).into(), &mut Random::seeded(1)).unwrap();
        for cells in both_formats(&campaign) {
            let plan = plan(&campaign, cells.saved());
            assert_eq!((plan.added(), plan.updated(), plan.unchanged), (0, 0, 9), "{:?}", preview(&campaign, &plan));
            assert_eq!((plan.notes, plan.problems, plan.offers), (Vec::new(), Vec::new(), Vec::new()));
        }
    }
}

#[test]
fn a_sheet_with_a_blank_name_comes_back() {
    let mut campaign = Campaign::new(Xibalba, "One", &mut Random::seeded(1));
    let empty = campaign.clone();
    campaign.add_sheet((&json!({"luck": 7})).into(), &mut Random::seeded(1)).unwrap();
    for cells in both_formats(&campaign) {
        assert_eq!(named(&imported(&empty, cells.saved()), "")["luck"], 7);
    }
}

#[test]
fn a_row_of_units_or_totals_added_to_an_export_is_no_character() {
    let campaign = Campaign::sample(D10);
    let mut cells = Cells::exported(&campaign);
    for (heading, text) in [("notes", "(free text)"), ("name", "Total")] {
        let mut row = vec![String::new(); cells.0[0].len()];
        row[cells.index(heading)] = text.to_owned();
        cells.0.push(row);
    }
    let plan = plan(&campaign, cells.saved());
    assert_eq!(plan.problems, ["Row 10, column A (“name”): this row has no name."]);
    assert_eq!((plan.added(), plan.unchanged), (0, 8));
}

#[test]
fn a_cleared_weapon_armor_piece_or_skill_is_gone() {
    let cases = [
        (GoldenRule, "Berserker", "weapon 1", "weapons", vec!["Throwing knife"]),
        (GoldenRule, "Bandit", "weapon 1", "weapons", vec![]),
        (Xibalba, "Shield-bearer", "armor 1", "armor", vec!["Shield"]),
        (D10, "Knight", "skill 1", "skills", vec!["Shield wall", "Oathbound"]),
        (D10, "Mage", "skill 1 name", "skills", vec![]),
    ];
    for (system, name, cleared, list, left) in cases {
        let campaign = Campaign::sample(system);
        for cells in both_formats(&campaign) {
            let sheet = named(&imported(&campaign, cells.with(name, cleared, "").saved()), name);
            let names: Vec<_> = sheet[list].as_array().unwrap().iter().map(|entry| entry["name"].clone()).collect();
            assert_eq!(names, left, "{name}");
        }
    }
}

#[test]
fn the_preview_gives_the_values_of_what_changes_inside_a_list() {
    let campaign = picking_their_first_weapons(Xibalba);
    let cells = Cells::exported(&campaign)
        .with("Huntress", "weapon 1", "")
        .with("Huntress", "weapon 2 damage", "physical 3")
        .with("Huntress", "armor 1 name", "Cloak")
        .with("Huntress", "armor 1 resist", "cold 1");
    assert_eq!(
        changes(&campaign, cells.saved()),
        [
            "Huntress | Loses the weapon Venom bow (Skill it uses “bows”, Damage physical 3, poison 2)",
            "Huntress | Obsidian knife: Damage physical 2 → physical 3",
            "Huntress | Gains the armor piece Cloak (Resists cold 1)",
            "Huntress | Usual action: Weapon Venom bow → the best at the time",
        ]
    );
}

#[test]
fn a_renamed_weapon_or_skill_stays_in_the_usual_action_however_often_the_file_is_imported() {
    let campaign = Campaign::sample(D10);
    for cells in both_formats(&campaign) {
        let file = cells.with("Mage", "skill 1 name", "Trance").saved();
        let once = imported(&campaign, &file);
        assert_eq!(named(&once, "Mage")["usual"]["skills"], json!(["Trance"]));
        assert_eq!(changes(&once, &file), [""; 0]);
    }
    let campaign = Campaign::sample(GoldenRule);
    for cells in both_formats(&campaign) {
        let file = cells.with("Berserker", "weapon 1 name", "Maul").saved();
        assert_eq!(changes(&campaign, &file)[0], "Berserker | Axe: Name “Axe” → “Maul”");
        assert_eq!(changes(&imported(&campaign, &file), &file), [""; 0]);
        assert_eq!(sheets("golden-rule", &file)[0]["weapons"][0], json!({"name": "Maul", "kind": "berserker"}));
    }
}

#[test]
fn a_renamed_character_is_renamed_or_else_the_preview_names_the_missing_sheet() {
    let campaign = Campaign::sample(D10);
    let [with_ids, without] = both_formats(&campaign).map(|cells| cells.with("Knight", "name", "Paladin").saved());
    assert_eq!(changes(&campaign, with_ids), ["Knight | Name “Knight” → “Paladin”"]);
    let plan = plan(&campaign, without);
    assert_eq!((plan.added(), plan.notes), (1, vec!["Not in the file, and left as they are: Knight.".to_owned()]));
}

#[test]
fn a_copied_row_makes_a_new_sheet_once() {
    let campaign = Campaign::sample(D10);
    let mut cells = Cells::exported(&campaign);
    cells.0.insert(1, cells.0[1].clone());
    let file = cells.with("Knight", "name", "Squire").saved();
    let once = imported(&campaign, &file);
    assert_eq!((once.sheets.len(), named(&once, "Knight")), (9, named(&campaign, "Knight")));
    assert_eq!(named(&once, "Squire")["str"], 14);
    assert_eq!(changes(&once, file), [""; 0]);
}

#[test]
fn an_id_beside_another_sheets_name_is_asked_about() {
    let campaign = Campaign::sample(D10);
    let mut cells = Cells::exported(&campaign);
    let id = cells.index(ID);
    (cells.0[1][id], cells.0[2][id]) = (cells.0[2][id].clone(), cells.0[1][id].clone());
    let plan = plan(&campaign, cells.saved());
    let ids: Vec<_> = campaign.sheets.keys().cloned().map(Target::Sheet).collect();
    let offered: Vec<_> = plan.doubts[0].targets.iter().map(|(target, _)| target.clone()).collect();
    assert_eq!((plan.unanswered, offered), (2, vec![ids[1].clone(), ids[0].clone(), Target::New, Target::LeftOut]));
}

#[test]
fn another_campaigns_ids_rename_nobody() {
    let campaign = Campaign::sample(GoldenRule);
    let plan = plan(&campaign, Cells::exported(&Campaign::sample(Xibalba)).without("usual weapon").saved());
    assert_eq!((plan.added(), plan.updated()), (8, 0));
}

#[test]
fn hp_is_what_is_left_in_an_export_that_has_lost_its_max_hp_column() {
    let campaign = Campaign::sample(GoldenRule);
    for cells in both_formats(&campaign) {
        let file = cells.with("Bandit", "hp", "35").without("max_hp").saved();
        assert_eq!(changes(&campaign, file), ["Bandit | HP 100/100 → 35/100"]);
    }
}
