//! Whatever refers to a field, a pool or an option follows it through a rename.

use serde_json::{Value, json};

use super::table::*;
use crate::campaign::Campaign;
use crate::dice::Random;
use crate::exchange::link::Shared;
use crate::exchange::spreadsheet::read;
use crate::fight::{FighterAction, FighterId, TableAction};
use crate::rules::aids::flaws;
use crate::rules::{Conversion, Ruleset};
use crate::schema::{Sheet, json};
use crate::workshop::TrialFighters;

pub(super) const RULEBOOK: &str = "Sheet:
Max HP = 20
Might = 1
Grace = 2
Folk = Human | Elf
Weapon:
Edge = 0
Action:
Effort = 0
Switches:
Grit = 0
Pools:
Breath = 10
Counters:
Bleed
Attack:
Parries = defender's choice(yes)
Damage = attacker's Might + weapon's Edge + Effort + Grit";

pub(super) fn table() -> Campaign {
    let ana = json!({"name": "Ana", "player": true, "might": 7, "grace": 5, "folk": "elf", "max_breath": 12,
        "weapons": [{"name": "Axe", "edge": 2}], "usual": {"effort": 3}, "orders": {"parries": false}});
    campaign_of(RULEBOOK, &[ana, json!({"name": "Bo"})])
}

fn temple() -> Campaign {
    let mut campaign = campaign_of(include_str!("../../../../tests/samples/rename-rulebook.txt"), &[]);
    for sheet in read(&campaign.system, include_bytes!("../../../../tests/samples/rename-roster.csv")).unwrap().sheets {
        campaign.add_sheet(sheet, &mut Random::seeded(1)).unwrap();
    }
    campaign
}

#[test]
fn items_and_conditions_go_on_working_when_what_they_name_is_renamed() {
    let mut campaign = temple();
    rename(&mut campaign, "Faith", "Piety");
    rename(&mut campaign, "Mana", "Spirit");
    assert_eq!(preview(&campaign), [vec!["No number on any sheet changes."], vec![]]);
    use_draft(&mut campaign);
    let id = start_fight(&mut campaign);
    campaign.play(&id, |fight| fight.play_turn(&mut Random::seeded(1))).unwrap();
    let [cleric, troll] = [0, 1].map(|place| fighter(&campaign, &id, place));
    assert_eq!(
        [cleric.get("hp"), cleric.get("spirit"), troll.get("hp")],
        [13, 8, 13].map(Value::from).each_ref().map(Some)
    );
}

#[test]
fn the_stats_and_formulas_of_conditions_follow_a_swap_on_sheets_and_in_the_campaign() {
    let mut campaign = table();
    let weak = |lowered: &str, other: &str, formula: &str| json!([{"name": "Weak", "stats": {lowered: -2, other: 1}, "hp_lost": formula}]);
    campaign.head.aids = campaign.aids().with("conditions", weak("might", "Grace", "Might + max breath")).into();
    set(&mut campaign, "Ana", "conditions", weak("might", "Grace", "Might + max breath"));
    swap(&mut campaign, "Might", "Grace");
    rename(&mut campaign, "Breath", "Wind");
    use_draft(&mut campaign);
    let swapped = weak("grace", "Might", "Grace + Max Wind");
    assert_eq!([&anas(&campaign, "/conditions"), campaign.aids().get("conditions").unwrap()], [&swapped; 2]);
}

#[test]
fn the_preview_names_each_item_and_condition_that_will_stop_working() {
    let mut campaign = temple();
    campaign.head.aids = campaign.aids().with("conditions", json!([{"name": "Blessed", "stats": {"faith": 1}}])).into();
    retype(&mut campaign, "Faith = 3\n", "");
    let [effects, warnings] = preview(&campaign);
    assert_eq!(effects, ["Removed: Faith. The values are kept, in case a field returns."]);
    let whose: Vec<&str> = warnings.iter().filter_map(|warning| warning.split(':').next()).collect();
    assert_eq!(whose, ["The campaign's Blessed", "Cleric's Mend", "Troll's Knitting"]);
}

#[test]
fn a_formula_does_not_pass_to_the_field_that_takes_a_removed_ones_name() {
    let mut campaign = table();
    set(&mut campaign, "Ana", "items", json!([{"name": "Mend", "amount": "Grace"}]));
    let sheets = campaign.sheets.clone();
    retype(&mut campaign, "Grace = 2\n", "");
    rename(&mut campaign, "Might", "Grace");
    assert!(preview(&campaign)[1][0].starts_with("Ana's Mend: In “Former Grace”"));
    use_draft(&mut campaign);
    assert_eq!(shown(&campaign, "Ana", &["grace"]), "7");
    restore(&mut campaign, RULEBOOK);
    assert_eq!(campaign.sheets, sheets);
}

#[test]
fn an_item_that_names_no_pool_keeps_its_pool_when_another_is_put_first() {
    let mut campaign = table();
    set(&mut campaign, "Ana", "items", json!([{"name": "Mend", "amount": "1", "cost": 2}]));
    retype(&mut campaign, "Pools:", "Pools:\nLuck = 3");
    use_draft(&mut campaign);
    let lines = crate::rules::aids::lines(campaign.about(), &campaign.sheets[&id_of(&campaign, "Ana")]);
    assert_eq!(lines, ["Mend: Heals 1; costs 2 Breath"]);
}

#[test]
fn every_kind_of_name_keeps_its_values_and_gives_them_back_to_an_earlier_version() {
    let mut campaign = table();
    campaign.head.rules.set("grit", 4);
    campaign.lab.asked = json::decode(json!({"stat": "might", "lever": "stat/might"})).unwrap();
    set(&mut campaign, "Ana", "bleed", 2);
    let before = campaign.clone();
    for name in ["Might", "Elf", "Folk", "Edge", "Effort", "Grit", "Breath", "Bleed", "Parries"] {
        rename(&mut campaign, name, &format!("New {name}"));
    }
    use_draft(&mut campaign);
    let renamed = json!({"name": "Ana", "player": true, "new_might": 7, "grace": 5, "new_folk": "new_elf",
        "max_new_breath": 12, "new_bleed": 2, "weapons": [{"name": "Axe", "new_edge": 2}],
        "usual": {"new_effort": 3}, "orders": {"new_parries": false}});
    assert_eq!(anas(&campaign, ""), renamed);
    assert_eq!(json::encode(&campaign.head.rules), json!({"new_grit": 4}));
    assert_eq!(json::encode(&campaign.lab.asked), json!({"stat": "new_might", "lever": "stat/new_might"}));
    assert_eq!(campaign.doubts(&campaign.rules_of(RULEBOOK)), []);
    restore(&mut campaign, RULEBOOK);
    assert_eq!((campaign.sheets, campaign.head.rules), (before.sheets, before.head.rules));
    assert_eq!(campaign.system, before.system);
}

#[test]
fn a_name_that_one_rename_frees_can_be_given_by_the_next() {
    for is_used_between in [false, true] {
        let mut campaign = table();
        rename(&mut campaign, "Grace", "Force");
        if is_used_between {
            use_draft(&mut campaign);
        }
        rename(&mut campaign, "Might", "Grace");
        retype(&mut campaign, "Force = 2", "Force = 2\nMight = 3");
        use_draft(&mut campaign);
        assert_eq!(shown(&campaign, "Ana", &["force", "grace", "might"]), "5 7 3");
    }
}

#[test]
fn an_option_that_is_renamed_while_another_is_added_keeps_those_who_had_it() {
    let mut campaign = table();
    rename(&mut campaign, "Elf", "Sylvan");
    retype(&mut campaign, "| Sylvan", "| Dwarf | Sylvan");
    use_draft(&mut campaign);
    assert_eq!(shown(&campaign, "Ana", &["folk"]), "Sylvan");
}

#[test]
fn a_retyped_name_that_could_be_either_of_two_is_left_to_a_person() {
    let mut campaign = table();
    retype(&mut campaign, "| Elf", "| Dwarf | Sylvan");
    assert!(preview(&campaign)[0].contains(&"Ana: Folk goes from Elf to Human.".to_owned()));
    let [doubt] = &campaign.doubts(&draft(&campaign))[..] else { panic!() };
    let (sylvan, label) = doubt.renames[1].clone();
    assert_eq!((doubt.label.as_str(), label.as_str(), &doubt.offered), ("Elf", "Sylvan", &None));
    campaign.put_to_use(draft(&campaign), vec![sylvan], 5);
    assert_eq!(shown(&campaign, "Ana", &["folk"]), "Sylvan");
}

#[test]
fn a_rename_that_is_typed_back_by_hand_is_no_rename() {
    let mut campaign = table();
    rename(&mut campaign, "Might", "Brawn");
    retype(&mut campaign, "Max HP = 20", "Max HP = 30");
    retype(&mut campaign, "Brawn", "Might");
    assert_eq!(campaign.doubts(&draft(&campaign)), []);
    use_draft(&mut campaign);
    assert_eq!(shown(&campaign, "Ana", &["might"]), "7");
}

#[test]
fn a_draft_keeps_its_renames_when_an_earlier_version_is_restored_under_it() {
    let mut campaign = table();
    swap(&mut campaign, "Might", "Grace");
    use_draft(&mut campaign);
    rename(&mut campaign, "Grace", "Force");
    restore(&mut campaign, RULEBOOK);
    use_draft(&mut campaign);
    assert_eq!(shown(&campaign, "Ana", &["force", "might"]), "7 5");
}

#[test]
fn a_removed_field_has_its_values_when_it_returns_under_the_name_that_it_last_had() {
    let mut campaign = table();
    rename(&mut campaign, "Folk", "Kin");
    rename(&mut campaign, "Elf", "Sylvan");
    use_draft(&mut campaign);
    retype(&mut campaign, "Kin = Human | Sylvan\n", "");
    use_draft(&mut campaign);
    retype(&mut campaign, "Sheet:", "Sheet:\nKin = Orc | Sylvan\nFolk = Human | Elf");
    use_draft(&mut campaign);
    assert_eq!(shown(&campaign, "Ana", &["kin", "folk"]), "Sylvan Human");
}

#[test]
fn a_players_edits_and_unsent_characters_follow_a_rename_that_has_a_new_field_under_it() {
    let mut gm = table();
    let mut player = players_copy(&gm);
    set(&mut player, "Ana", "might", 8);
    player.add_sheet(Sheet::from(&json!({"name": "Cy", "might": 9})), &mut Random::seeded(8)).unwrap();
    rename(&mut gm, "Might", "Sinew");
    retype(&mut gm, "Sinew = 1", "Sinew = 1\nLuck = 0");
    use_draft(&mut gm);
    let mut sent_to = gm.clone();
    send_back(&player, "Ana", &mut sent_to, 2);
    assert_eq!(shown(&sent_to, "Ana", &["sinew", "luck"]), "8 0");
    share_again(&gm, &mut player, 2);
    assert_eq!(["Ana", "Cy"].map(|name| shown(&player, name, &["sinew", "luck"])), ["8 0", "9 0"]);
    assert_eq!(player.system, gm.system);
}

#[test]
fn a_likely_rename_that_the_gm_refuses_is_not_made_for_a_player_or_a_fight() {
    let mut gm = table();
    let mut player = players_copy(&gm);
    let id = start_fight(&mut gm);
    overrule(&mut gm, &id, "might", 9);
    set(&mut player, "Ana", "might", 8);
    retype(&mut gm, "Might", "Luck");
    assert_eq!(gm.offered_renames(&draft(&gm)).len(), 1);
    gm.put_to_use(draft(&gm), Vec::new(), 5);
    share_again(&gm, &mut player, 2);
    gm.take_in_edits(&id, &mut Random::seeded(1)).unwrap();
    assert_eq!([&gm, &player].map(|campaign| shown(campaign, "Ana", &["luck"])), ["1", "1"]);
    assert_eq!(fighter(&gm, &id, 0).get("luck"), None);
}

#[test]
fn what_is_left_of_a_pool_follows_its_rename_into_the_new_rulebook_and_onto_the_sheet() {
    for takes_it_in in [true, false] {
        let mut campaign = table();
        let id = start_fight(&mut campaign);
        overrule(&mut campaign, &id, "breath", 2);
        rename(&mut campaign, "Breath", "Wind");
        retype(&mut campaign, "Wind = 10", "Wind = 10\nFocus = 6");
        use_draft(&mut campaign);
        if takes_it_in {
            campaign.take_in_edits(&id, &mut Random::seeded(1)).unwrap();
            assert_eq!(fighter(&campaign, &id, 0).get("wind"), Some(&json!(2)));
        }
        act(&mut campaign, &id, TableAction::Finish);
        campaign.carry_wounds(&id, &mut Random::seeded(1)).unwrap();
        assert_eq!(shown(&campaign, "Ana", &["wind", "max_wind", "focus"]), "2 12 6");
        rename(&mut campaign, "Wind", "Air");
        use_draft(&mut campaign);
        campaign.step_back(&id).unwrap();
        assert_eq!(shown(&campaign, "Ana", &["air"]), "12");
    }
}

#[test]
fn a_renamed_pool_that_was_refilled_in_a_fight_and_on_the_sheet_is_refilled_once() {
    let mut campaign = table();
    set(&mut campaign, "Ana", "breath", 2);
    let id = start_fight(&mut campaign);
    overrule(&mut campaign, &id, "breath", 5);
    set(&mut campaign, "Ana", "breath", 5);
    rename(&mut campaign, "Breath", "Wind");
    use_draft(&mut campaign);
    act(&mut campaign, &id, TableAction::On(FighterId(1), FighterAction::Damage(99)));
    act(&mut campaign, &id, TableAction::Finish);
    campaign.carry_wounds(&id, &mut Random::seeded(1)).unwrap();
    assert_eq!(shown(&campaign, "Ana", &["wind"]), "5");
}

#[test]
fn a_rulebook_that_is_sent_by_link_brings_its_renames_to_the_workshop_that_opens_it() {
    let mut author = table();
    let mut reader = table();
    swap(&mut author, "Might", "Grace");
    let Shared::Rulebook(sent) = Shared::read(&Shared::Rulebook(author.draft_rules()).write().unwrap()).unwrap() else {
        panic!()
    };
    reader.open_as_draft(&sent);
    use_draft(&mut reader);
    assert_eq!(shown(&reader, "Ana", &["grace", "might"]), "7 5");
}

#[test]
fn a_sheet_goes_by_name_to_a_campaign_that_was_started_from_the_text_alone() {
    let mut gm = table();
    swap(&mut gm, "Might", "Grace");
    use_draft(&mut gm);
    let pasted = Ruleset::from_text(&gm.draft()).unwrap();
    let ana = &gm.sheets[&id_of(&gm, "Ana")];
    for [from, to] in [[&gm.system, &pasted], [&pasted, &gm.system]] {
        assert_eq!(Conversion::between(from.about(), to.about()).sheet(ana), *ana);
    }
}

#[test]
fn a_house_rules_renamed_field_has_its_values_after_a_time_by_the_book() {
    let mut campaign = Campaign::sample(crate::rules::SystemId::Xibalba);
    campaign.set_draft("Based on: Xibalba\nSheet:\nOmen = 0".to_owned());
    use_draft(&mut campaign);
    set(&mut campaign, "Warrior", "omen", 3);
    let first = campaign.draft();
    rename(&mut campaign, "Omen", "Sign");
    use_draft(&mut campaign);
    for (text, key) in [(campaign.draft(), "sign"), (first, "omen")] {
        restore(&mut campaign, "");
        restore(&mut campaign, &text);
        assert_eq!(shown(&campaign, "Warrior", &[key]), "3");
    }
}

#[test]
fn the_sheets_of_a_rulebook_that_could_not_be_played_are_whole_once_it_is_mended() {
    let whole = table();
    let mut campaign = Campaign { system: Ruleset::keeping(&RULEBOOK.replace("+ Grit", "+")), ..whole.clone() };
    campaign.set_draft(RULEBOOK.to_owned());
    use_draft(&mut campaign);
    assert_eq!(campaign.sheets, whole.sheets);
}

#[test]
fn a_damaged_record_of_renames_loses_no_value() {
    let campaign = temple();
    for damaged in [json!(7), json!({"first": [], "sheet/faith": 3}), json!({"sheet/max_hp": "", "/": "/"})] {
        let system = campaign.system.with_beside("renames", damaged);
        let mut changed = campaign.clone();
        changed.play_by(system, 5);
        assert_eq!(changed.sheets, campaign.sheets);
        assert!(changed.sheets.values().all(|sheet| flaws(changed.about(), sheet).is_empty()));
    }
}

#[test]
fn the_renames_in_a_draft_do_not_touch_the_figures_for_the_rules_in_play() {
    let mut campaign = table();
    swap(&mut campaign, "Might", "Grace");
    let matchup = TrialFighters::in_the_calculator(&campaign).matchup(&campaign, &campaign.system);
    assert_eq!(matchup.attacker.sheet.get("might"), Some(&json!(7)));
}

#[test]
fn an_earlier_version_with_no_record_is_asked_about_once() {
    let earlier = RULEBOOK.replace("Might", "Brawn");
    let mut campaign = table();
    campaign.workshop = json::decode(json!({"earlier": [{"text": earlier, "until": 1}]})).unwrap();
    assert_eq!(campaign.doubts(&campaign.rules_of(&earlier)).len(), 1);
    for (text, key) in [(earlier.as_str(), "brawn"), (RULEBOOK, "might")] {
        restore(&mut campaign, text);
        assert_eq!(shown(&campaign, "Ana", &[key]), "7");
    }
    assert_eq!(campaign.doubts(&campaign.rules_of(&earlier)), []);
}
