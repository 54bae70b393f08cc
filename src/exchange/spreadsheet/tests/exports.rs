//! What is written, and what earlier releases wrote.

use serde_json::json;

use super::{Cells, changes, column, imported, named, plan, sample, sheets};
use crate::campaign::Campaign;
use crate::dice::Random;
use crate::exchange::spreadsheet::{TextTable, read, roster_csv, template_csv};
use crate::rules::SystemId;
use crate::schema::Sheet;

const AWKWARD: &str = "=Ñandú; \"the swift\"";

#[test]
fn figures_are_exported_as_numbers() {
    let cells = ["+1", "−5", "-3", "1,200.5", "−2.6%", "0", "<0.1%"].map(String::from);
    assert_eq!(TextTable::new(&["h"], vec![cells.into()]).csv(), "\u{feff}h\r\n1,-5,-3,1200.5,-2.6%,0,<0.1%\r\n");
}

#[test]
fn text_is_exported_as_text_whichever_separator_opens_it() {
    let texts = ["=1+1", "+a", "-1+1", "@b", "'c", "Bob;=1+1", "a\t+b|\"@c", "x; -y", "007", "12/20", "+1", "1,200"];
    let mut campaign = Campaign::new(SystemId::Xibalba, "Awkward", &mut Random::seeded(1));
    for text in texts {
        let sheet = json!({"name": text, "notes": format!("First\n{text}"), "armor": [{"name": text}]});
        campaign.add_sheet((&sheet).into(), &mut Random::seeded(1)).unwrap();
    }
    let file = roster_csv(&campaign);
    for piece in file.split([',', ';', '\t', '|', '\n']) {
        assert!(!piece.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']), "{piece}");
    }
    assert_eq!(Cells::of(&file).0[9..11].iter().map(|row| row[0].as_str()).collect::<Vec<_>>(), ["'007", "'12/20"]);
    assert_eq!(column("xibalba", &file, "name"), json!(texts));
    assert_eq!(column("xibalba", &file, "notes"), json!(texts.map(|text| format!("First\n{text}"))));
    assert_eq!(TextTable::new(&["Bob;=1+1"], Vec::new()).csv(), "\u{feff}Bob;'=1+1\r\n");
}

#[test]
fn each_template_imports_cleanly() {
    for system in SystemId::ALL {
        let read = read(&system.into(), template_csv(system.about()).as_bytes()).unwrap();
        assert_eq!((read.sheets.len(), read.notes, read.problems), (2, Vec::new(), Vec::new()));
    }
}

/// Each saved roster is its system's sample before it had items or a choice of moves, with the first sheet wounded and the second copied under another name.
#[test]
fn every_version_of_the_export_is_read_value_for_value() {
    for (system, version) in SystemId::ALL.into_iter().flat_map(|system| [(system, 1), (system, 2)]) {
        let mut campaign = Campaign::sample(system);
        let key = &system.about().key;
        let released: Vec<Sheet> = serde_json::from_slice(&sample(&format!("sheets-v4-{key}.json"))).unwrap();
        for (sheet, released) in campaign.sheets.values_mut().zip(released) {
            *sheet = released.with("items", ()).with("notes", sheet.get("notes").cloned());
        }
        let file = sample(&format!("roster-v{version}-{key}.csv"));
        let mut expected: Vec<_> = campaign.sheets.values().cloned().collect();
        expected[0].set("hp", 7);
        expected.push(expected[1].clone().with("name", AWKWARD).with("notes", "- one\n- two"));
        let expected: Vec<_> = expected.iter().map(|sheet| super::resolved(&campaign, sheet)).collect();
        assert_eq!(sheets(key, &file), json!(expected));
        let plan = plan(&campaign, &file);
        assert_eq!((plan.added(), plan.updated(), plan.unchanged), (1, 1, 7));
        assert_eq!(named(&imported(&campaign, &file), AWKWARD), expected[8]);
    }
}

#[test]
fn a_saved_export_with_ids_finds_a_sheet_that_has_since_been_renamed() {
    let mut campaign = Campaign::sample(SystemId::D10);
    campaign.sheets.values_mut().nth(1).unwrap().set("name", "Troll");
    assert!(changes(&campaign, sample("roster-v2-d10.csv")).contains(&"Troll | Name “Troll” → “Ogre”".to_owned()));
}
