use std::sync::Arc;

use crate::analysis::Lever;
use crate::campaign::Campaign;
use crate::dice::Random;
use crate::fight::{Lineup, Pick, Side, Squad};
use crate::rules::{SystemId, sheet};
use crate::schema::FightId;

#[test]
fn balanced_copies_go_back_to_the_fight_and_leave_the_originals() {
    let (mut campaign, random) = (Campaign::sample(SystemId::Xibalba), &mut Random::seeded(1));
    let (originals, id) = (campaign.sheets.clone(), campaign.prepare_fight(Some(campaign.lab_lineup()), 0, random));
    campaign.take_to_the_lab(&id);
    for _ in 0..2 {
        campaign.adopt_foes(&Lever::Hp.pulled(&campaign.scenario(), 200), true, random).unwrap();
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
    let fair = Lever::Hp.pulled(&campaign.scenario(), 200);
    campaign.adopt_foes(&fair, false, &mut Random::seeded(1)).unwrap();
    assert_eq!((campaign.scenario(), campaign.sheets.len()), (fair, 8));
}

fn in_the_lab() -> (Campaign, FightId, Random) {
    let (mut campaign, mut random) = (Campaign::sample(SystemId::Xibalba), Random::seeded(1));
    let picks = ["Warrior", "Nupi"].map(|name| pick(&campaign, name, 1)).into();
    let id = campaign.prepare_fight(Some(Lineup { picks, ..Lineup::default() }), 0, &mut random);
    campaign.take_to_the_lab(&id);
    (campaign, id, random)
}

fn pick(campaign: &Campaign, name: &str, count: u8) -> Pick {
    let (id, sheet) = campaign.sheets.iter().find(|(_, sheet)| sheet::name(sheet) == name).unwrap();
    Pick { source: id.clone(), side: Side::of(sheet), count, hidden: false }
}

fn double_the_foes_hp(campaign: &mut Campaign, copies: bool, random: &mut Random) {
    campaign.adopt_foes(&Lever::Hp.pulled(&campaign.scenario(), 200), copies, random).unwrap();
}

fn roll_call(campaign: &Campaign, id: &FightId) -> Vec<String> {
    let squads = campaign.squads(&campaign.fights[id].lineup);
    let hp = |squad: &Squad| campaign.about().max_hp.number(&squad.sheet);
    squads.iter().map(|squad| format!("{} {}, {} HP", squad.pick.count, sheet::name(&squad.sheet), hp(squad))).collect()
}

#[test]
fn a_hero_added_to_the_fight_meanwhile_stays_when_the_labs_sides_come_back() {
    let (mut campaign, id, mut random) = in_the_lab();
    let added = [pick(&campaign, "Huntress", 1), pick(&campaign, "Cave bat", 2)];
    added.into_iter().for_each(|pick| Arc::make_mut(campaign.fights.get_mut(&id).unwrap()).lineup.set(pick));
    double_the_foes_hp(&mut campaign, true, &mut random);
    let bats = pick(&campaign, "Cave bat", 3);
    campaign.lab.lineup.as_mut().unwrap().set(bats);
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
    double_the_foes_hp(&mut campaign, true, &mut random);
    campaign.return_from_the_lab().unwrap();
    double_the_foes_hp(&mut campaign, true, &mut random);
    let next = campaign.prepare_fight(Some(campaign.lab_lineup()), 1, &mut random);
    assert_eq!(roll_call(&campaign, &first)[1], "1 Nupi (balanced), 18 HP");
    assert_eq!(roll_call(&campaign, &next)[1], "1 Nupi (balanced 2), 36 HP");
    campaign.start_fight(&next, &mut random).unwrap();
    assert_eq!(campaign.fights[&next].scene.fighters[1].name(), "Nupi");
}

#[test]
fn a_hero_among_the_foes_is_never_rewritten_and_the_copy_is_a_foe() {
    for copies in [true, false] {
        let (mut campaign, _, mut random) = in_the_lab();
        let turncoat = Pick { side: Side::Foes, ..pick(&campaign, "Huntress", 1) };
        campaign.lab.lineup.as_mut().unwrap().set(turncoat);
        let heroes =
            |campaign: &Campaign| campaign.side(Side::Heroes).map(|(_, sheet)| sheet.clone()).collect::<Vec<_>>();
        let before = heroes(&campaign);
        double_the_foes_hp(&mut campaign, copies, &mut random);
        assert_eq!((heroes(&campaign), pick(&campaign, "Huntress (balanced)", 1).side), (before, Side::Foes));
    }
}
