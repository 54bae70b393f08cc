//! Files as people save and type them, read as new sheets.

use std::io::{Cursor, Write};

use serde_json::{Value, json};
use zip::write::SimpleFileOptions;

use super::{ODS, XLSX, column, refusal, sample, sheets};
use crate::import_sheets;

const CLEAN: &str =
    "name,player,max_hp,attack,defense,weapons\nÑandú,true,1200,25,10,Axe (berserker)\nBandit,false,80,20,5,\n";

pub(super) fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        archive.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        archive.write_all(contents).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_roster_reads_the_same_however_it_was_saved() {
    let utf16: Vec<u8> =
        format!("\u{feff}{}", CLEAN.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants = [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")).into_bytes(),
        utf16,
        "Our party, 2nd ed.;;\n\n Defence % ;NAME;Colour;HP;Side;Atk;Weapon;Weapon kind\n10%;Ñandú ;red;1 200;Hero;25,0;Axe;BERSERKER\n;;;\n5 %;Bandit;;80;Foe;20\n".into(),
        "Name,Hero,Max HP,Attack,Defense,Weapon 1,Weapon 1 kind\nÑandú,yes,\"1,200\",25,0.1,Axe,Berserker\nBandit,,80,20,0.05\nSource: the GM\n".into(),
        format!("{}Total,,1280,45,15,\n", CLEAN.replace("25", "２５")).into_bytes(),
        format!("```csv\n{CLEAN}```\n").into_bytes(),
        format!("[CODE]\n{CLEAN}[/CODE]").into_bytes(),
        XLSX.to_vec(),
        ODS.to_vec(),
    ];
    let clean = sheets("golden-rule", CLEAN);
    assert_eq!(
        (&clean[0]["defense"], &clean[0]["weapons"]),
        (&json!(10), &json!([{"name": "Axe", "kind": "berserker"}]))
    );
    for variant in &variants {
        assert_eq!(sheets("golden-rule", variant), clean, "{}", String::from_utf8_lossy(variant));
    }
    let fractions = import_sheets("golden-rule", b"Name,Defense\nA,0.1").unwrap();
    assert!(fractions.warnings.concat().contains("read as percentages"));
}

#[test]
fn hp_and_stamina_mean_what_the_other_columns_leave() {
    let read = |file: &str, keys: [&str; 2]| keys.map(|key| sheets("d10", file)[0][key].clone());
    assert_eq!(read("Name,HP\nA,40", ["max_hp", "hp"]), [json!(40), Value::Null]);
    assert_eq!(read("Name,HP,Max HP\nA,40,50", ["max_hp", "hp"]), [50, 40]);
    assert_eq!(read("Name,Current HP,HP\nA,40,50", ["max_hp", "hp"]), [50, 40]);
    assert_eq!(read("Name,Strength,Stamina\nA,14,12", ["str", "sta"]), [14, 12]);
    assert_eq!(read("Name,Stamina,Sta\nA,70,12", ["sta", "stamina"]), [12, 70]);
}

#[test]
fn kit_and_wounds_read_as_people_jot_them_down() {
    let clean =
        sheets("xibalba", "name,max_hp,hp,luck,weapons,armor\nA,20,12,,Spear (fire 2),Hide (physical 2)\nB,9,,1,,");
    for jotted in [
        "Name,HP,Luck,Weapon,Armor\nA,12/20,n/a,Spear 2 fire,Hide 2\nB,9,1,-,None",
        "Name,Current HP,Luck,Weapon,Damage,Armour,Resist\nA,12 / 20,—,Spear,2 fire,Hide,2\nB,9/9,1,,-,,",
    ] {
        assert_eq!(sheets("xibalba", jotted), clean, "{jotted}");
    }
    let guessed = import_sheets("xibalba", b"Name,HP,Armor,Weapon\nA,5,3,Sword +1").unwrap();
    assert_eq!(guessed.sheets[0]["weapons"][0]["name"], "Sword +1");
    assert!(guessed.warnings.contains(&"Row 2, column C (“Armor”): “3” is read as “Armor (physical 3)”.".to_owned()));
    assert_eq!(sheets("xibalba", "Name,Weapon,Damage\nA,Dagger 2,4")[0]["weapons"][0]["name"], "Dagger 2");
    assert_eq!(sheets("xibalba", "Name,Max HP,HP\nA,,12")[0]["max_hp"], 12);
    assert!(refusal("name,hp\nA,#DIV/0!").contains("“#DIV/0!” is a formula's error"));
    assert!(refusal("name,hp\nA,30/20").contains("“30” is not a whole number from 0 to 20"));
}

#[test]
fn sides_boosts_and_damage_are_found_under_a_tables_own_headings() {
    let alike = |system, clean: &str, typed: &str| assert_eq!(sheets(system, typed), sheets(system, clean), "{typed}");
    let clean = "name,player,skills\nA,true,Rage (str 3); Guard (def 2)\nB,false,Second wind 2";
    alike("d10", clean, "Name,Player,Skills\nA,Dave,Rage: Strength +3; Guard +2 DEF\nB,GM,Second wind 2");
    alike("d10", "name,player\nA,true\nB,false", "Name,Type\nA,PC\nB,Monster");
    alike("d10", "name,player\nA,false", "Name,Player,Side\nA,Dave,foe");
    alike("golden-rule", "name,weapons\nA,Bow (ranged)", "Name,Weapon,Weapon type\nA,Bow,Ranged");
    alike(
        "xibalba",
        "name,weapons,armor\nA,\"Brand (physical 4, fire 1)\",Hide (fire 2)",
        "Name,Weapon,Physical damage,Fire damage,Max damage,Armor,Fire resistance\nA,Brand,4,1,12,Hide,2",
    );
}

#[test]
fn each_fault_is_named_by_row_and_column() {
    assert_eq!(
        refusal("title\r\n\r\nname,attack\r\nA,1\r\n\r\nB,lots\r\n"),
        "Row 6, column B (“attack”): “lots” is not a number."
    );
    assert_eq!(
        refusal("name,attack\nA,10000"),
        "Row 2, column B (“attack”): “10000” is not a whole number from 0 to 9999."
    );
    assert!(refusal("name,hp\nA,1.200").contains("could be thousands or a decimal"));
    assert!(refusal("name,hp\nSmith, John,12").starts_with("Row 2, column C: this is past the last heading"));
    assert!(refusal("name,def,Defence\nA,1,2").starts_with("Columns B (“def”) and C (“Defence”) mean the same"));
    assert!(refusal(b"name\n\xd1and\xfa").contains("“CSV UTF-8”"));
    assert_eq!(refusal("name,notes\nA,\"oops\nB,fine\n"), "Row 2 has a quotation mark that is never closed.");
    assert!(refusal("who,hp\nA,1").starts_with("No header row"));
}

#[test]
fn a_file_past_the_limits_is_refused_before_it_is_unpacked() {
    assert!(refusal(format!("name\n{}", "a\n".repeat(2_001))).contains("limit of 2000 sheets"));
    assert!(refusal(vec![b'a'; 10_000_001]).contains("limit of 10 MB"));
    assert!(refusal(zipped(&[("xl/sharedStrings.xml", &vec![0; 51_000_000])])).contains("limit of 50 MB"));
    let cell = r#"<table:table-cell table:number-columns-repeated="9000" office:value-type="float" office:value="1"/>"#;
    let repeated = format!(
        r#"<table:table><table:table-row table:number-rows-repeated="9000">{cell}</table:table-row></table:table>"#
    );
    let content = format!("<office:spreadsheet>{repeated}</office:spreadsheet>");
    assert!(refusal(zipped(&[("content.xml", content.as_bytes())])).contains("2,000,000 cells"));
}

#[test]
fn a_figure_is_read_with_its_percent_sign_its_dice_or_full_width_digits() {
    assert_eq!(column("golden-rule", "Name,Speed\nA,12%\nB,１５％", "speed"), json!([12, 15]));
    assert_eq!(column("golden-rule", "Name,Speed%\nA,0.12", "speed"), json!([12]));
    assert_eq!(column("d10", sample("spreadsheets/hp-with-dice.csv"), "max_hp"), json!([52, 9, 120]));
    let wide = sheets("xibalba", "Ｎａｍｅ,HP,Skills,Armor\nA,１２／２０,swords ２,Hide ３");
    assert_eq!(wide, sheets("xibalba", "Name,HP,Skills,Armor\nA,12/20,swords 2,Hide 3"));
    assert_eq!((&wide[0]["hp"], &wide[0]["skills"]), (&json!(12), &json!({"swords": 2})));
}

#[test]
fn a_figure_that_could_mean_two_things_is_refused() {
    for cell in ["50%", "12 (20)", "7 4", "--3"] {
        assert!(refusal(format!("Name,HP\nA,{cell}")).contains("is not a number"), "{cell}");
    }
    assert!(import_sheets("xibalba", b"Name,Damage\nA,1d6").unwrap_err().contains("is not a name and a number"));
}

#[test]
fn a_bestiarys_headings_give_the_names_and_sides() {
    let file = sample("spreadsheets/monster-heading.csv");
    assert_eq!(column("d10", &file, "name"), json!(["River thief", "Lamp keeper"]));
    assert_eq!(column("d10", &file, "player"), json!([false, true]));
    for system in ["d10", "golden-rule"] {
        let typed = "Name,Type\nA,PC\nB,Monster\nC,Boss\nD,Undead";
        assert_eq!(column(system, typed, "player"), json!([true, false, false, false]));
    }
}

#[test]
fn two_columns_for_one_type_of_damage_are_refused() {
    let refusal = |file: &str| import_sheets("xibalba", file.as_bytes()).unwrap_err();
    assert!(
        refusal("Name,Physical damage,Fire damage,Fire damage\nA,1,2,3")
            .starts_with("Columns C (“Fire damage”) and D (“Fire damage”) mean the same thing.")
    );
    assert!(refusal("Name,Damage,Physical damage\nA,1,2").contains("column B (“Damage”) gives this too"));
}

#[test]
fn a_workbooks_percentages_are_what_it_shows() {
    let read = |file: &str, key| column("golden-rule", sample(&format!("spreadsheets/{file}.xlsx")), key);
    assert_eq!([read("percent", "accuracy"), read("percent", "defense")], [json!([100, 100]), json!([10, 25])]);
    assert_eq!(read("percent-over", "accuracy"), json!([100, 120, 90]));
    assert_eq!(read("percent-over", "defense"), json!([10, 25, 25]));
}

#[test]
fn a_date_an_error_and_a_formula_with_no_result_are_named() {
    let refused = |file: &str| refusal(sample(&format!("spreadsheets/{file}.xlsx")));
    assert!(
        refused("date")
            .starts_with("Row 2, column B (“HP”): the spreadsheet has made this a date or a time (2026-12-20)")
    );
    assert!(refusal("Name,HP\nA,20-Dec").contains("has made this a date"));
    assert!(refused("nocache").starts_with("Row 2, column C (“Attack”): this formula was saved without its result"));
    let errors = refused("na");
    assert!(errors.contains("Row 2, column D (“Weapon”): “#N/A” is a formula's error"), "{errors}");
    assert!(errors.contains("Row 3, column A (“Name”): “#REF!” is a formula's error"), "{errors}");
}

#[test]
fn a_formula_whose_result_is_empty_text_is_an_empty_cell() {
    let mut archive = zip::ZipArchive::new(Cursor::new(sample("spreadsheets/nocache.xlsx"))).unwrap();
    let count = archive.len();
    let saved = |index| {
        let mut file = archive.by_index(index).unwrap();
        let text = std::io::read_to_string(&mut file).unwrap();
        (
            file.name().unwrap().to_string(),
            text.replace(r#"r="C2"><f>2+3</f><v />"#, r#"r="C2" t="str"><f>T(1)</f><v></v>"#),
        )
    };
    let files: Vec<_> = (0..count).map(saved).collect();
    let file = zipped(&files.iter().map(|(name, text)| (name.as_str(), text.as_bytes())).collect::<Vec<_>>());
    assert_eq!(column("golden-rule", file, "attack"), json!([0]));
}

#[test]
fn the_visible_worksheet_is_read_and_a_merged_cell_counts_in_each_row() {
    assert_eq!(column("golden-rule", sample("spreadsheets/hidden.xlsx"), "name"), json!(["Ana"]));
    assert_eq!(column("golden-rule", sample("spreadsheets/merged.xlsx"), "attack"), json!([5, 5]));
}

#[test]
fn an_ods_files_percentages_merged_cells_and_formulas_are_read_as_an_xlsx_files_are() {
    let text =
        |text| format!(r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#);
    let file = |first: &str, second: &str| {
        let rows = [[text("Name"), text("Accuracy")], [text("A"), first.into()], [text("B"), second.into()]];
        let rows = rows.map(|cells| format!("<table:table-row>{}</table:table-row>", cells.concat())).concat();
        let content =
            format!(r#"<office:spreadsheet><table:table table:name="R">{rows}</table:table></office:spreadsheet>"#);
        zipped(&[
            ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
            ("META-INF/manifest.xml", b"<manifest:manifest/>"),
            ("content.xml", content.as_bytes()),
        ])
    };
    let merged = r#"<table:table-cell office:value-type="percentage" office:value="1" table:number-rows-spanned="2"/>"#;
    assert_eq!(column("golden-rule", file(merged, "<table:covered-table-cell/>"), "accuracy"), json!([100, 100]));
    let empty_result = r#"<table:table-cell table:formula="of:=T(1)"><text:p/></table:table-cell>"#;
    let faults = refusal(file(empty_result, r#"<table:table-cell table:formula="of:=2+3"/>"#));
    assert!(faults.starts_with("Row 3, column B (“Accuracy”): this formula was saved without its result"), "{faults}");
}
