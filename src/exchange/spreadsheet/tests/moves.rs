use serde_json::{Value, json};

use super::{Cells, changes, column, imported, named, plan, refusal};
use crate::campaign::Campaign;
use crate::rules::SystemId;

#[test]
fn an_export_has_no_column_for_what_no_move_uses() {
    let headings = |system| {
        let mut campaign = Campaign::sample(system);
        // His Shield sweep uses those columns.
        campaign.sheets.retain(|_, sheet| sheet.name() != "Guardian");
        Cells::exported(&campaign).0.remove(0)
    };
    let of_weapons = headings(SystemId::GoldenRule).into_iter().filter(|heading| heading.starts_with("weapon 1"));
    assert_eq!(of_weapons.collect::<Vec<_>>(), ["weapon 1 name", "weapon 1 kind"]);
    assert!(headings(SystemId::D10).iter().all(|heading| !heading.contains("move") && !heading.contains("weapon")));
}

#[test]
fn a_moves_own_fields_are_read_from_brackets_and_from_columns_in_every_system() {
    let files = [
        "Name,HP,Moves\nA,9,\"Sweep (enemies, up to 3, takes all, 2 per fight, when: Round is 1)\"",
        "Name,HP,Move,Move targets,Move 1 up to,Move takes,Move uses,Move when\nA,9,Sweep,Enemies,3,ALL,2 per fight,Round is 1",
    ];
    for (system, file) in SystemId::ALL.into_iter().flat_map(|system| files.map(|file| (system, file))) {
        let campaign = imported(&Campaign::sample(system), file);
        let sweep = &named(&campaign, "A")["weapons"][0];
        let values: Value =
            ["targets", "up_to", "takes", "uses", "when"].map(|key| sweep[key].clone()).into_iter().collect();
        assert_eq!(values, json!(["enemies", 3, "all", "2 per fight", "Round is 1"]), "{file}");
        let exported = Cells::exported(&campaign).saved();
        assert_eq!(changes(&campaign, &exported), [""; 0]);
        assert_eq!(named(&imported(&Campaign::sample(system), exported), "A"), named(&campaign, "A"));
    }
}

#[test]
fn a_bad_number_of_uses_is_refused_with_what_to_write() {
    let advice =
        "“3/day” is no value for Uses. Write a whole number, alone or with “per rest”, “per fight” or “per turn”.";
    assert!(refusal("Name,HP,Weapon,Weapon uses\nA,9,Axe,3/day").ends_with(advice));
}

#[test]
fn a_number_by_a_weapons_name_and_a_bare_column_are_none_of_a_moves_own_fields() {
    let weapons = column("golden-rule", "Name,HP,Weapons,Uses,When\nA,9,Axe 2; d6 Club,3,Tuesday", "weapons");
    assert_eq!(weapons, json!([[{"name": "Axe 2", "kind": "melee"}, {"name": "d6 Club", "kind": "melee"}]]));
}

#[test]
fn an_empty_usual_weapon_is_the_best_at_the_time_and_a_named_one_is_picked() {
    let campaign = imported(&Campaign::sample(SystemId::GoldenRule), "Name,HP,Weapons\nA,9,Axe; Bow");
    assert_eq!(named(&campaign, "A")["usual"].get("weapon"), None);
    // Earlier exports named the first weapon of a sheet that picked none, as that was the one that it used.
    let file = Cells::exported(&campaign).with("A", "usual weapon", "Axe").saved();
    assert_eq!(changes(&campaign, &file), ["A | Usual action: Weapon the best at the time → Axe"]);
    let picking = imported(&campaign, file);
    assert_eq!(named(&picking, "A")["usual"]["weapon"], 0);
    assert_eq!(plan(&picking, Cells::exported(&picking).with("A", "usual weapon", "").saved()).updated(), 1);
}
