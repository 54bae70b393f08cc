//! A description made at run time, with the names and kinds that a rulebook allows.

use serde_json::{Value, json};

use crate::exchange::spreadsheet::roster::ImportedRoster;
use crate::exchange::spreadsheet::row::read_row;
use crate::exchange::spreadsheet::{Answers, template_csv, text_grids};
use crate::rules::{About, ManualSection, SystemId};
use crate::schema::{ChoiceValue, Field, FieldFormula, Kind, Record};

fn about() -> About {
    let key = |label: &str| label.to_lowercase().replace(' ', "_");
    let field = |label: &str, kind| Field::new(&key(label), label, kind);
    let number = |label, default| field(label, Kind::Number { min: -9_999, max: 9_999, default });
    let options = |label, options: [&str; 2]| {
        field(label, Kind::Choice(options.map(|name| ChoiceValue::new(&key(name), name, "")).into()))
    };
    let check = |text: &str| if text.contains('?') { Err("That is not a formula".to_owned()) } else { Ok(()) };
    let might = number("Сила", 1);
    let max_mana = number("Max Mana", 10);
    let doubled = FieldFormula::new(move |sheet| number_of(sheet, "сила") * 2);
    let base = About::clone(SystemId::GoldenRule.about());
    let parts = vec![
        Field::name("name", "Name"),
        number("Level", 0),
        field("Dice", Kind::Dice { default: "d8".to_owned(), check }),
        options("Grip", ["Light", "Heavy"]),
        field("Magic", Kind::Flag { default: false }),
    ];
    let weapons = field("Weapons", Kind::List { item: "weapon", fields: parts });
    let attack =
        vec![field("Weapon", Kind::Pick { list: weapons.clone(), none: "Unarmed" }), options("Stance", ["Y", "X"])];
    let own = vec![
        base.max_hp.clone(),
        might.clone(),
        field("Carry", Kind::Derived { min: -9_999, max: 9_999, formula: doubled }),
        number("Id", 0),
        number("Reckoner id", 0),
        number("Level", 1),
        number("Health", 0),
        options("Side", ["Left", "Right"]),
        options("Type", ["Monster", "None"]),
        field("飛行", Kind::Flag { default: false }),
        max_mana.clone(),
        weapons,
    ];
    About {
        sections: vec![ManualSection::new("Sheet", own)],
        stats: vec![might],
        state: vec![base.hp().clone(), field("Mana", Kind::Pool { max: max_mana })],
        usual: base.usual.clone().of_kind(Kind::Group(attack.clone())),
        attack,
        defence: Vec::new(),
        sample: "{}".to_owned(),
        ..base
    }
}

fn number_of(sheet: &Record, key: &str) -> i32 {
    sheet.get(key).and_then(Value::as_i64).unwrap_or(1) as i32
}

/// Each row's stored values, or its problems.
fn read(about: &About, file: &str) -> Vec<Value> {
    let grids = text_grids(file.trim_start_matches('\u{feff}'));
    let answers = Answers::default();
    let roster = ImportedRoster::new(about, &grids, &answers).unwrap();
    let readings = roster.rows.iter().map(|row| read_row(&roster, row, None));
    readings
        .map(|reading| if reading.problems.is_empty() { reading.sheet.into() } else { reading.problems.into() })
        .collect()
}

#[test]
fn a_rulebooks_field_wins_over_what_its_name_usually_means() {
    let file = "Name,Id,Reckoner_id,Level,Type,Side,Health\nA,7,8,3,None,Right,4";
    let sheet =
        json!({"name": "A", "id": 7, "reckoner_id": 8, "level": 3, "type": "none", "side": "right", "health": 4});
    assert_eq!(read(&about(), file), [sheet]);
}

#[test]
fn a_rulebooks_kinds_are_read_under_their_labels_in_any_alphabet() {
    let file =
        "Name,СИЛА,Carry,飛行,Mana,Stance,Weapon,Weapon level,Dice,Grip\nA,−3,-7,yes,12/30,x,Pike,2,2d6 + 1,heavy";
    let pike = json!({"name": "Pike", "level": 2, "dice": "2d6 + 1", "grip": "heavy"});
    let sheet = json!({"name": "A", "сила": -3, "carry": -7, "飛行": true, "mana": 12, "max_mana": 30,
        "usual": {"stance": "x"}, "weapons": [pike]});
    assert_eq!(read(&about(), file), [sheet]);
    assert_eq!(read(&about(), "Name,Mana\nA,25"), [json!({"name": "A", "max_mana": 25})]);
    assert_eq!(
        read(&about(), "Name,Dice\nA,d?"),
        [json!(["Row 2, column B (“Dice”): “d?” cannot be read as dice: That is not a formula."])]
    );
}

#[test]
fn a_rulebooks_weapons_are_read_as_people_jot_them_down() {
    let weapons = json!([{"name": "Pike", "dice": "d10", "level": -1, "grip": "heavy", "magic": true}, {"name": "Sling", "dice": "2d4 + 1"}]);
    let file = "Name\tWeapons\nA\tPike (d10, level -1, heavy, magic); Sling (dice: 2d4 + 1)";
    assert_eq!(read(&about(), file)[0]["weapons"], weapons);
}

#[test]
fn a_rulebooks_sheets_are_written_and_read_back_whole() {
    let hero = json!({"name": "A", "player": true, "сила": -3, "carry": 0, "id": 7, "reckoner_id": 8, "level": 4,
        "type": "none", "side": "right", "飛行": true, "mana": 0, "usual": {"weapon": 1, "stance": "x"},
        "weapons": [{"name": "Pike", "level": -2, "dice": "-1 + d4"}, {"name": "Dart", "dice": 1.5, "magic": true}]});
    let about = About { sample: json!({"sheets": [hero]}).to_string(), ..about() };
    let sheets = read(&about, &template_csv(&about));
    let resolved = |sheet: &Value| Field::resolve(about.fields(), &sheet.into());
    assert_eq!((resolved(&sheets[0]), &sheets[1]["name"]), (resolved(&hero), &json!("A foe")));
}
