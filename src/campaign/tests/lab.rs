use std::sync::Arc;

use crate::analysis::{Lever, Scenario, SweepSubject};
use crate::campaign::{Campaign, FAIR_FOE, Onto};
use crate::dice::Random;
use crate::fight::{Lineup, Pick, Side, Squad};
use crate::rules::{SystemId, sheet};
use crate::schema::FightId;

/// The lab's fight, with twice the max HP for the foe with this key, or else for all of them.
fn doubled(campaign: &Campaign, foe: &str) -> Scenario {
    let scenario = campaign.scenario();
    Lever::Hp.on(&scenario, foe).unwrap().applied(&scenario, 200)
}

#[test]
fn balanced_copies_go_back_to_the_fight_and_leave_the_originals() {
    let mut campaign = Campaign::sample(SystemId::Xibalba);
    let random = &mut Random::seeded(1);
    let originals = campaign.sheets.clone();
    let id = campaign.prepare_fight(Some(campaign.lab_lineup()), 0, random);
    campaign.take_to_the_lab(&id);
    for _ in 0..2 {
        campaign.adopt_sides(&doubled(&campaign, ""), Onto::Copies, random).unwrap();
    }
    assert_eq!(campaign.sheets.len(), 12);
    assert_eq!(campaign.return_from_the_lab(), Some(id.clone()));
    assert!(originals.iter().all(|(id, sheet)| campaign.sheets[id] == *sheet));
    let nupi = &campaign.squads(&campaign.fights[&id].lineup)[4].sheet;
    assert_eq!((sheet::name(nupi), campaign.about().max_hp.number(nupi)), ("Nupi (balanced)", 36));
    campaign.start_fight(&id, random).unwrap();
    assert_eq!((campaign.return_from_the_lab(), campaign.fights[&id].scene.fighters[4].name()), (None, "Nupi"));
}

#[test]
fn balancing_the_sheets_themselves_adds_none() {
    let mut campaign = Campaign::sample(SystemId::Xibalba);
    let fair = doubled(&campaign, "");
    campaign.adopt_sides(&fair, Onto::Sheets, &mut Random::seeded(1)).unwrap();
    assert_eq!((campaign.scenario(), campaign.sheets.len()), (fair, 8));
}

fn in_the_lab() -> (Campaign, FightId, Random) {
    let mut campaign = Campaign::sample(SystemId::Xibalba);
    let mut random = Random::seeded(1);
    let picks = ["Warrior", "Nupi"].map(|name| pick(&campaign, name, 1)).into();
    let id = campaign.prepare_fight(Some(Lineup { picks, ..Lineup::default() }), 0, &mut random);
    campaign.take_to_the_lab(&id);
    (campaign, id, random)
}

fn pick(campaign: &Campaign, name: &str, count: u8) -> Pick {
    let (id, sheet) = campaign.sheets.iter().find(|(_, sheet)| sheet::name(sheet) == name).unwrap();
    Pick { source: id.clone(), side: Side::of(sheet), count, hidden: false }
}

fn double_the_foes_hp(campaign: &mut Campaign, onto: Onto, random: &mut Random) {
    campaign.adopt_sides(&doubled(campaign, ""), onto, random).unwrap();
}

fn roll_call(campaign: &Campaign, id: &FightId) -> Vec<String> {
    let squads = campaign.squads(&campaign.fights[id].lineup);
    let hp = |squad: &Squad| campaign.about().max_hp.number(&squad.sheet);
    squads.iter().map(|squad| format!("{} {}, {} HP", squad.pick.count, sheet::name(&squad.sheet), hp(squad))).collect()
}

#[test]
fn a_hero_added_to_the_fight_meanwhile_stays_when_the_labs_sides_come_back() {
    let (mut campaign, id, mut random) = in_the_lab();
    double_the_foes_hp(&mut campaign, Onto::Copies, &mut random);
    pick_in_the_lab(&mut campaign, "Cave bat", 3);
    pick_in_the_fight(&mut campaign, &id, "Huntress", 1);
    pick_in_the_fight(&mut campaign, &id, "Cave bat", 2);
    for _ in 0..2 {
        campaign.return_from_the_lab().unwrap();
        let mut names = roll_call(&campaign, &id);
        names.sort();
        assert_eq!(names, ["1 Huntress, 16 HP", "1 Nupi (balanced), 18 HP", "1 Warrior, 20 HP", "3 Cave bat, 12 HP"]);
    }
}

#[test]
fn balancing_for_the_next_fight_leaves_the_copy_of_the_first_and_names_another() {
    let (mut campaign, first, mut random) = in_the_lab();
    double_the_foes_hp(&mut campaign, Onto::Copies, &mut random);
    campaign.return_from_the_lab().unwrap();
    double_the_foes_hp(&mut campaign, Onto::Copies, &mut random);
    let next = campaign.prepare_fight(Some(campaign.lab_lineup()), 1, &mut random);
    assert_eq!(roll_call(&campaign, &first)[1], "1 Nupi (balanced), 18 HP");
    assert_eq!(roll_call(&campaign, &next)[1], "1 Nupi (balanced 2), 36 HP");
    campaign.start_fight(&next, &mut random).unwrap();
    assert_eq!(campaign.fights[&next].scene.fighters[1].name(), "Nupi");
}

#[test]
fn a_hero_among_the_foes_is_never_rewritten_and_the_copy_is_a_foe() {
    for onto in [Onto::Copies, Onto::Sheets] {
        let (mut campaign, _, mut random) = in_the_lab();
        let turncoat = Pick { side: Side::Foes, ..pick(&campaign, "Huntress", 1) };
        campaign.lab.lineup.as_mut().unwrap().set(turncoat);
        let heroes =
            |campaign: &Campaign| campaign.side(Side::Heroes).map(|(_, sheet)| sheet.clone()).collect::<Vec<_>>();
        let before = heroes(&campaign);
        double_the_foes_hp(&mut campaign, onto, &mut random);
        assert_eq!((heroes(&campaign), pick(&campaign, "Huntress (balanced)", 1).side), (before, Side::Foes));
    }
}

fn pick_in_the_lab(campaign: &mut Campaign, name: &str, count: u8) {
    let mut lineup = campaign.lab_lineup();
    lineup.set(pick(campaign, name, count));
    campaign.set_lab_lineup(lineup);
}

fn pick_in_the_fight(campaign: &mut Campaign, id: &FightId, name: &str, count: u8) {
    let pick = pick(campaign, name, count);
    Arc::make_mut(campaign.fights.get_mut(id).unwrap()).lineup.set(pick);
}

#[test]
fn the_lab_follows_a_prepared_fight_that_is_changed_after_it_went_there() {
    let (mut campaign, id, _) = in_the_lab();
    let counts =
        |campaign: &Campaign| campaign.scenario().squads.iter().map(|squad| squad.pick.count).collect::<Vec<_>>();
    pick_in_the_fight(&mut campaign, &id, "Nupi", 8);
    assert_eq!(campaign.scenario(), campaign.scenario_of(&campaign.fights[&id].lineup));
    pick_in_the_lab(&mut campaign, "Warrior", 2);
    pick_in_the_fight(&mut campaign, &id, "Nupi", 5);
    assert_eq!(counts(&campaign), [2, 5]);
    pick_in_the_lab(&mut campaign, "Nupi", 1);
    assert_eq!(counts(&campaign), [2, 1]);
}

#[test]
fn balancing_one_foe_lists_its_changes_and_names_the_other_fights_that_have_its_sheet() {
    let (mut campaign, _, mut random) = in_the_lab();
    pick_in_the_lab(&mut campaign, "Cave bat", 2);
    for (order, foe) in [(1, "Cave bat"), (2, "Nupi")] {
        let picks = ["Warrior", foe].map(|name| pick(&campaign, name, 1)).into();
        campaign.prepare_fight(Some(Lineup { picks, ..Lineup::default() }), order, &mut random);
    }
    let nupi = SweepSubject::of(&campaign.scenario().squads[1]).key();
    let fair = doubled(&campaign, &nupi);
    assert_eq!(campaign.changes_to(&fair), ["Nupi: Max HP 9 → 18, HP 9 → 18"]);
    assert_eq!(
        [Onto::Sheets, Onto::Copies].map(|onto| campaign.fights_changed_by(&fair, onto).join(", ")),
        ["Fight 3", ""]
    );

    let bats = Lever::Number.on(&fair, "").unwrap().applied(&campaign.scenario(), 5);
    assert_eq!(campaign.changes_to(&bats), ["How many Cave bat: 2 → 5"]);
    assert!(!campaign.offers_copies(&bats) && campaign.fights_changed_by(&bats, Onto::Sheets).is_empty());
}

#[test]
fn the_foe_who_was_chosen_stays_chosen_as_a_copy() {
    let (mut campaign, _, mut random) = in_the_lab();
    let nupi = SweepSubject::of(&campaign.scenario().squads[1]).key();
    campaign.lab.asked.set(FAIR_FOE, nupi.clone());
    campaign.adopt_sides(&doubled(&campaign, &nupi), Onto::Copies, &mut random).unwrap();
    let key = campaign.lab.asked.get(FAIR_FOE).unwrap().as_str().unwrap();
    assert_eq!(campaign.scenario().subject(key).1, "Nupi (balanced)");
}

#[test]
fn a_sweeps_value_for_a_hero_goes_on_their_sheet_unless_they_also_face_themselves() {
    let (mut campaign, _, mut random) = in_the_lab();
    let raise = |campaign: &Campaign| {
        campaign.scenario().adjusted(&SweepSubject::all(Side::Heroes), &campaign.about().max_hp, &|hp| hp + 1)
    };
    let raised = raise(&campaign);
    assert!(!campaign.offers_copies(&raised));
    campaign.adopt_sides(&raised, Onto::Sheets, &mut random).unwrap();
    assert_eq!((campaign.scenario(), campaign.sheets.len()), (raised, 8));

    let mirrored = Pick { side: Side::Foes, ..pick(&campaign, "Warrior", 1) };
    campaign.lab.lineup.as_mut().unwrap().set(mirrored);
    campaign.adopt_sides(&raise(&campaign), Onto::Sheets, &mut random).unwrap();
    let hp: Vec<_> =
        campaign.scenario().squads.iter().map(|squad| campaign.about().max_hp.number(&squad.sheet)).collect();
    assert_eq!(hp, [22, 9, 21]);
}

#[test]
fn the_lab_offers_the_fight_at_the_table_until_it_has_its_sides() {
    let (mut campaign, id, mut random) = in_the_lab();
    let offered = |campaign: &Campaign| campaign.fight_to_offer().map(|(id, _)| id.clone());
    pick_in_the_lab(&mut campaign, "Nupi", 2);
    assert_eq!(offered(&campaign), None);
    campaign.lab = Default::default();
    assert_eq!(offered(&campaign), Some(id.clone()));
    campaign.start_fight(&id, &mut random).unwrap();
    assert_eq!(offered(&campaign), Some(id.clone()));
    campaign.take_to_the_lab(&id);
    assert_eq!((offered(&campaign), campaign.scenario().squads.len()), (None, 2));
}
