use serde_json::{Value, json};

use super::*;
use crate::campaign::tests::Browser;
use crate::campaign::{Campaign, Library};
use crate::fight::tests::sample_in_a_fight;
use crate::fight::{BySide, Fight, Phase, Side, Targeting};
use crate::rules::{SystemId, sheet};
use crate::schema::json::{encode, pack};

fn upgraded(version: u64, place: DataPlace, mut data: Value) -> Value {
    upgrade(version, place, &mut data, MigrationContext::under(&SystemId::D10.into()));
    data
}

/// A D10 campaign, from each document's key, version and data.
fn opened(documents: &[(&str, u64, Value)]) -> Campaign {
    let text = |(key, version, data): &(&str, u64, Value)| {
        (format!("reckoner:d10.a:{key}"), json!({"version": version, "revision": 1, "data": data}).to_string())
    };
    Campaign::clone(&Browser::with_texts(documents.iter().map(text).collect()).stored().campaigns[0])
}

fn version_1_library() -> Library {
    Browser::with_texts(serde_json::from_str(include_str!("../../../tests/samples/storage-v1.json")).unwrap()).stored()
}

/// The scene at each entry, from the first that can be reached.
fn scenes(fight: &Fight) -> Vec<Value> {
    let mut fight = fight.clone();
    while fight.undo().is_ok() {}
    let mut scenes = vec![encode(&fight.scene)];
    while fight.redo().is_ok() {
        scenes.push(encode(&fight.scene));
    }
    scenes
}

#[test]
fn the_steps_are_in_the_order_of_their_versions() {
    assert!(STEPS.is_sorted_by_key(|step| step.to));
    assert!(STEPS.iter().all(|step| step.to <= FORMAT_VERSION));
}

#[test]
fn the_page_can_tell_each_older_document_from_its_text_and_takes_none_of_todays_for_one() {
    let stored = [
        include_str!("../../../tests/samples/storage-v1.json"),
        include_str!("../../../tests/samples/storage-v2.json"),
        include_str!("../../../tests/samples/storage-v3.json"),
    ];
    for texts in stored.map(|texts| serde_json::from_str::<SortedMap<String, String>>(texts).unwrap()) {
        for (name, text) in &texts {
            assert_eq!(
                is_needed_for(name, text),
                matches!(StoredName::parse(name), StoredName::Document(Key::In(..))),
                "{name}"
            );
        }
        let campaigns =
            Browser::with_texts(texts).stored().campaigns.iter().map(|campaign| Campaign::clone(campaign)).collect();
        assert!(!Browser::holding(campaigns).texts().iter().any(|(name, text)| is_needed_for(name, text)));
    }
}

#[test]
fn only_version_1_knew_a_balanced_copy_by_its_name() {
    let name_in_play = |version| {
        let campaign = opened(&[("sheet:1", version, json!({"name": "Ogre (balanced)"}))]);
        sheet::name_in_play(&campaign.sheets["1"]).to_owned()
    };
    assert_eq!([1, 2].map(name_in_play), ["Ogre", "Ogre (balanced)"]);
}

#[test]
fn a_note_leaves_the_narration_of_a_version_1_page_though_its_fight_was_saved_again() {
    let page = |number: u32| {
        let remark = json!({"text": "Ogre flees.", "detail": "", "cover": "open"});
        Value::from(pack(&json!([{"number": number, "narration": "A secret", "remarks": [remark]}])))
    };
    let fight = json!({"log": {"cursor": 2}, "pages": ["1", "2"]});
    let campaign = opened(&[("fight:f", 2, fight), ("log:f:1", 1, page(1)), ("log:f:2", 2, page(2))]);
    let entries = campaign.fights["f"].log.entries.iter();
    let words: Vec<_> = entries.map(|entry| [entry.narration.as_str(), &entry.note]).collect();
    assert_eq!(words, [["", "A secret"], ["A secret", ""]]);
}

#[test]
fn a_whole_sheet_in_the_calculator_becomes_what_was_tried_on_it() {
    let slot = json!({"source": "1", "tried": {"name": "Knight", "agi": 17, "str": 14}});
    let mut campaign = opened(&[
        ("sheet:1", 1, json!({"name": "Knight", "str": 14})),
        ("calculator", 1, json!({"slots": [slot, {}]})),
    ]);
    campaign.sheets.get_mut("1").unwrap().set("str", 18);
    let sheet = campaign.combatant(crate::dice::Role::Attacker).sheet;
    assert_eq!([sheet.get("agi"), sheet.get("str")], [Some(&json!(17)), Some(&json!(18))]);
}

#[test]
fn a_lab_with_no_sides_picked_keeps_its_aim_and_its_rest() {
    let lab = opened(&[
        ("sheet:1", 1, json!({"name": "Ogre"})),
        ("sheet:2", 1, json!({"name": "Knight", "player": true})),
        ("lab", 1, json!({"lineup": null, "targeting": "weakest", "rested": true})),
    ])
    .lab_lineup();
    let picks: Vec<_> = lab.picks.iter().map(|pick| (&*pick.source, pick.side, pick.count)).collect();
    assert_eq!(picks, [("2", Side::Heroes, 1), ("1", Side::Foes, 1)]);
    assert_eq!((lab.targeting, lab.rested), (BySide::both(Targeting::Weakest), true));
}

#[test]
fn a_campaign_that_kept_the_undo_of_a_rest_opens_as_the_rest_left_it() {
    let head = json!({"party_change": {"rest": true, "sheets": {"1": {"hp": [7, null], "stamina": [1, 2]}}}});
    let campaign = opened(&[("campaign", 2, head), ("sheet:1", 2, json!({"name": "A", "player": true, "stamina": 2}))]);

    assert_eq!(encode(&campaign.sheets["1"]), json!({"name": "A", "player": true, "stamina": 2}));
}

#[test]
fn an_answer_under_its_questions_name_gets_its_key() {
    let script = upgraded(2, DataPlace::Script, json!({"answers": {"Last Stand": false, "instinct": true}}));
    assert_eq!(script["answers"], json!({"last_stand": false, "instinct": true}));
}

#[test]
fn an_older_sheet_with_weapons_picks_its_first_and_so_does_an_older_attack() {
    let usual = |sheet| upgraded(3, DataPlace::Sheet, sheet)["usual"].clone();
    let weapons = json!([{"name": "Club"}, {"name": "Axe"}]);
    assert_eq!(usual(json!({"weapons": weapons})), json!({"weapon": 0}));
    assert_eq!(usual(json!({"weapons": weapons, "usual": {"weapon": 1}})), json!({"weapon": 1}));
    assert_eq!(usual(json!({"name": "Unarmed"})), Value::Null);

    let fighter = json!({"combatant": {"sheet": {"weapons": weapons, "usual": {"weapon": 1}}, "action": {}}});
    let fight = upgraded(
        3,
        DataPlace::Fight,
        json!({"scene": {"fighters": [fighter]}, "pending": {"actor": {"fighter": 0}, "action": {}}}),
    );
    let actions = [&fight["scene"]["fighters"][0]["combatant"]["action"], &fight["pending"]["action"]];
    assert_eq!(actions, [&json!({"weapon": 0}); 2]);
}

#[test]
fn weapons_that_were_tried_in_the_calculator_bring_no_pick_with_them() {
    let calculator = json!({"slots": [{"changes": {"before": {}, "after": {"weapons": [{"name": "Axe"}]}}}]});
    assert_eq!(upgraded(3, DataPlace::Calculator, calculator.clone()), calculator);
}

#[test]
fn a_change_inside_a_list_becomes_a_change_of_the_list() {
    let changes =
        json!([[["order", "0"], 0, 1], [["order", "1"], 1, 0], [["fighters", "1", "last_targets", "0"], null, 0]]);
    let scene = json!({"order": [1, 0], "fighters": [{}, {"last_targets": [0]}]});
    let fight = json!({"scene": scene, "log": {"cursor": 2, "entries": [{"number": 2, "changes": changes}]}});
    assert_eq!(
        upgraded(2, DataPlace::Fight, fight)["log"]["entries"][0]["changes"],
        json!([[["order"], [0, 1], [1, 0]], [["1", "last_targets"], [], [0]]])
    );
}

#[test]
fn a_version_1_fight_keeps_its_aim_and_knows_at_every_entry_who_has_yet_to_act() {
    let library = version_1_library();
    let fights = library.campaigns.iter().flat_map(|campaign| campaign.fights.values());
    let mut turns = 0;
    for fight in fights.filter(|fight| fight.scene.phase != Phase::Prepared) {
        assert_eq!([fight.scene.targeting, fight.lineup.targeting], [BySide::both(Targeting::Last); 2]);
        let mut fight = Fight::clone(fight);
        loop {
            if let Some(holder) = fight.scene.turn {
                let below = fight.scene.in_order().skip_while(|(id, _)| *id != holder).skip(1);
                assert!(
                    below
                        .filter(|(_, fighter)| fighter.is_standing(&fight.system))
                        .eq(fight.scene.yet_to_act(&fight.system))
                );
                turns += 1;
            }
            if fight.undo().is_err() {
                break;
            }
        }
    }
    assert!(turns > 15, "only {turns} turns were looked at");
}

#[test]
fn a_step_for_fighters_holds_at_every_entry() {
    let hide: JsonEdit = |fighter, _| fighter["unseen_as"] = fighter.to_string().into();
    let (campaign, id) = sample_in_a_fight(SystemId::D10);
    let mut tab = Browser::holding(vec![campaign]).open();
    tab.play(&id, 12);
    let mut fight = Fight::clone(&tab.tab.library().campaigns[0].fights[&id]);
    fight.undo().unwrap();
    let context = MigrationContext::under(&fight.system);

    let mut data = encode(&fight);
    DataPlace::Fight.edit_each(DataPlace::Fighter, hide, &mut data, context);
    let mut expected = scenes(&fight);
    for scene in &mut expected {
        walking::each(scene, "fighters/*", &mut |fighter| hide(fighter, context));
    }
    assert!(expected.len() > 10);
    assert_eq!(scenes(&decode(data.clone()).unwrap()), expected);
}

#[test]
fn a_version_1_fight_is_stored_in_todays_format_whole_once_it_changes() {
    let browser =
        Browser::with_texts(serde_json::from_str(include_str!("../../../tests/samples/storage-v1.json")).unwrap());
    let mut tab = browser.open();
    let fights = tab.edit(|campaign, _| {
        campaign.fights.values_mut().for_each(|fight| std::sync::Arc::make_mut(fight).name.push('!'));
        campaign.id.clone()
    });
    let texts = browser.texts();
    let pages = texts.iter().filter(|(name, _)| name.contains(&format!("{fights}:log:")));
    let versions: Vec<_> =
        pages.map(|(_, text)| crate::schema::json::parse(text).unwrap()["version"].clone()).collect();
    assert!(!versions.is_empty() && versions.iter().all(|version| *version == FORMAT_VERSION), "{versions:?}");
    assert_eq!(&browser.stored(), tab.tab.library());
}

/// The JSON pointer of every value in some JSON.
fn pointers(at: &str, data: &Value) -> Vec<String> {
    let inner: Vec<(String, &Value)> = match data {
        Value::Array(items) => items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect(),
        Value::Object(fields) => fields.iter().map(|(key, field)| (key.clone(), field)).collect(),
        _ => Vec::new(),
    };
    inner.iter().flat_map(|(key, value)| pointers(&format!("{at}/{key}"), value)).chain([at.to_owned()]).collect()
}

#[test]
fn no_step_panics_whichever_value_of_a_fight_is_damaged() {
    let changes =
        json!([[["fighters", "0", "combatant", "sheet", "name"], "A", "B (balanced)"], [["order", "0"], 0, 0]]);
    let entry = json!({"number": 2, "narration": "", "changes": changes, "earlier_versions": [{"changes": changes}]});
    let fighter =
        json!({"combatant": {"sheet": {"name": "B (balanced)"}, "action": {}, "modifiers": [{"stat": "str"}]}});
    let scene = json!({"turn": 0, "round": 1, "order": [0], "fighters": [fighter]});
    let log = json!({"cursor": 2, "entries": [entry], "undone_corrections": [entry]});
    let fight = json!({"scene": scene, "lineup": {}, "log": log});
    for pointer in pointers("", &fight) {
        for junk in [json!(null), json!(7), json!("9"), json!([]), json!({})] {
            let mut damaged = fight.clone();
            *damaged.pointer_mut(&pointer).unwrap() = junk;
            upgraded(1, DataPlace::Fight, damaged);
        }
    }
}
