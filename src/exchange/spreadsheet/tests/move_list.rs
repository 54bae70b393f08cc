//! Rosters under a rulebook that has a move list and a `some of` field.

use serde_json::{Value, json};

use super::{Cells, changes, imported, named, plan, preview};
use crate::campaign::calculation::TrialSubject;
use crate::campaign::{Campaign, Slot};

use crate::dice::{Random, Role};
use crate::rules::{Ruleset, SystemId};

const SAGA: &str = include_str!("../../../../tests/move-cases/saga.txt");
const HEROIC: &str = include_str!("../../../../tests/move-cases/heroic.txt");

fn under(text: &str) -> Campaign {
    Campaign::new(Ruleset::from_text(text).unwrap(), "Ours", &mut Random::seeded(1))
}

fn stored(campaign: &Campaign, key: &str) -> Value {
    campaign.sheets.values().next().unwrap().get(key).cloned().into()
}

#[test]
fn a_moves_column_of_names_stores_only_the_names_and_plays_by_the_rows() {
    let file = "Name,Moves\nMina,\"Bonk, dark wave; Cure\"";
    assert_eq!(preview(&under(SAGA), &plan(&under(SAGA), file))[2], "Mina | Moves: Bonk, dark wave, Cure");
    let campaign = imported(&under(SAGA), file);
    assert_eq!(stored(&campaign, "weapons"), json!([{"name": "Bonk"}, {"name": "dark wave"}, {"name": "Cure"}]));
    let cure = &named(&campaign, "Mina")["weapons"][2];
    assert_eq!([&cure["rule"], &cure["targets"], &cure["power"]], [&json!("heal"), &json!("ally"), &json!(18)]);
}

#[test]
fn a_list_in_a_some_of_field_is_read_however_it_is_joined() {
    for cell in ["\"Mail, Sword\"", "sword; mail", "Sword and Mail", "Sword + Mail", "\"Sword, and Mail\""] {
        let campaign = imported(&under(SAGA), format!("Name,Worn\nKite,{cell}"));
        assert_eq!(stored(&campaign, "worn"), json!(["sword", "mail"]), "{cell}");
    }
    assert_eq!(named(&imported(&under(SAGA), "Name,Worn\nKite,none"), "Kite")["worn"], json!([]));
    assert_eq!(
        plan(&under(SAGA), "Name,Worn\nKite,Sword; Cape").problems,
        ["Row 2, column B (“Worn”): “Cape” is not one of: sword, dagger, staff, mail, robe."]
    );
}

#[test]
fn a_misspelt_move_is_imported_with_the_likely_row_named() {
    let plan = plan(&under(SAGA), "Name,Moves\nLyra,Blizard; Teleport; Zap (power 3)");
    let notes = [
        "Row 2, column B (“Moves”), “Blizard”: Not in the move list. Is it “Blizzard”?",
        "Row 2, column B (“Moves”), “Teleport”: Not in the move list, so all its values are defaults.",
    ];
    assert_eq!((plan.added(), plan.notes), (1, notes.map(String::from).into()));
}

#[test]
fn a_standing_order_that_cannot_be_read_is_imported_with_its_fault_in_any_system() {
    for campaign in [under(SAGA), Campaign::sample(SystemId::GoldenRule)] {
        let notes = plan(&campaign, "Name,Max HP,Move,Move when\nLyra,9,Slash,target's Sped > 3").notes;
        assert!(
            matches!(&notes[..], [note] if note.contains("“Slash”: When: ") && note.contains("Speed")),
            "{notes:?}"
        );
    }
}

#[test]
fn an_export_has_only_what_is_typed_over_a_row_and_what_is_taken_out_follows_the_row_again() {
    let campaign = imported(&under(SAGA), "Name,Worn,Moves\nLyra,Robe; Staff,Bonk; Flame (power 10)");
    let cells = Cells::exported(&campaign);
    let cell = |heading| cells.0[1][cells.index(heading)].as_str();
    assert_eq!([cell("moves"), cell("worn")], ["Bonk; Flame (power: 10)", "Staff, Robe"]);
    assert_eq!(changes(&campaign, cells.saved()), [""; 0]);
    let plain = cells.with("Lyra", "moves", "Bonk; Flame").saved();
    assert_eq!(changes(&campaign, &plain), ["Lyra | Flame: Power 10 → 16"]);
    assert_eq!(stored(&imported(&campaign, plain), "weapons"), json!([{"name": "Bonk"}, {"name": "Flame"}]));
}

#[test]
fn a_value_over_a_row_is_shown_in_the_preview_though_it_is_the_fields_default() {
    let lines = preview(&under(SAGA), &plan(&under(SAGA), "Name,Moves\nLyra,Flame (power 10)"));
    assert_eq!(lines[2], "Lyra | Moves: Flame (Power 10)");
    let campaign = imported(&under(SAGA), "Name,Moves\nLyra,Flame");
    assert_eq!(changes(&campaign, "Name,Move 1 power\nLyra,10"), ["Lyra | Flame: Power 16 → 10"]);
}

#[test]
fn whatever_is_typed_over_a_row_is_exported_and_imported_back_whole() {
    let moves = [
        json!([{"name": "Bow", "bonus": "max(Might, Reflex) + 1", "uses": "2 per fight", "uses_left": 1}]),
        json!([{"name": "Hold", "when": "target's HP > 3 and Round is 2", "takes": "all", "up_to": 2}]),
        json!([{"name": "Bow", "uses": ""}, {"name": "Hold", "when": ""}, {"name": "Odd; \"one\" (2)", "kind": "fire"}]),
    ];
    for moves in moves {
        let mut campaign = under(HEROIC);
        campaign.add_sheet((&json!({"name": "Wren", "weapons": moves})).into(), &mut Random::seeded(1)).unwrap();
        assert_eq!(stored(&imported(&under(HEROIC), Cells::exported(&campaign).saved()), "weapons"), moves);
    }
}

#[test]
fn a_move_that_everyone_has_can_be_the_usual_one_and_stays_so_when_another_is_added() {
    let about = under(HEROIC).about().clone();
    let shared = about.move_list().rows.iter().find(|row| row.is_everyones).unwrap().values.name().to_owned();
    let campaign = imported(&under(HEROIC), format!("Name,Moves,Usual move\nWren,Sword,{shared}"));
    assert_eq!(stored(&campaign, "usual"), json!({"weapon": 1}));
    assert_eq!(stored(&imported(&campaign, "Name,Moves\nWren,Sword; Bow"), "usual"), json!({"weapon": 2}));
}

#[test]
fn a_stat_block_gives_moves_by_name_and_what_is_worn() {
    let campaign = imported(&under(SAGA), "Kite\nHP 80\nWorn: Sword, Mail\nMoves:\n- Slash\n- War cry\nElement Fire");
    assert_eq!(stored(&campaign, "weapons"), json!([{"name": "Slash"}, {"name": "War cry"}]));
    assert_eq!([stored(&campaign, "worn"), stored(&campaign, "element")], [json!(["sword", "mail"]), json!("fire")]);
}

#[test]
fn a_value_tried_over_a_row_in_the_calculator_counts_though_it_is_the_fields_default() {
    let mut campaign = imported(&under(SAGA), "Name,Moves\nLyra,Flame");
    campaign.calculation.slots[0] = Slot::of(campaign.sheets.keys().next().unwrap());
    let tried = json!([{"name": "Flame", "power": 10}]);
    campaign.try_sheet(Role::Attacker, campaign.combatant(Role::Attacker).sheet.with("weapons", tried.clone()));
    assert_eq!(campaign.count_tried(TrialSubject::Sheet(Role::Attacker)), 1);
    campaign.save_slot(Role::Attacker, &mut Random::seeded(1)).unwrap();
    assert_eq!(stored(&campaign, "weapons"), tried);
}
