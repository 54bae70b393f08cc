//! A player's moves: weighed up on their page, and sent to the GM.

use super::players::Table;
use super::saga::{self, fighter, sheet_of};
use super::spoil;
use crate::campaign::Campaign;
use crate::dice::Random;
use crate::exchange::handover::{News, PlayerOutlook, SentMove};
use crate::exchange::link::Shared;
use crate::fight::tests::sample_in_a_fight;
use crate::fight::{Fight, FighterAction, Pending, TableAction};
use crate::rules::SystemId;
use crate::schema::json;

/// A table under the saga's rules at this hero's turn, and their player's copy.
fn at_the_turn_of(hero: &str) -> (Table, Campaign) {
    let mut table = Table::at(saga::in_a_fight(saga::campaign(), 0));
    pass_to(&mut table, hero);
    let mut copy = table.invite();
    copy.play_as(&sheet_of(&copy, hero));
    (table, copy)
}

fn pass_to(table: &mut Table, hero: &str) {
    while !table.fight().has_turn(fighter(table.fight(), hero)) {
        table.act(TableAction::Pass);
    }
}

fn outlook(copy: &Campaign) -> PlayerOutlook {
    PlayerOutlook::of(copy, &copy.taken().unwrap().plays)
}

/// With no `target`, it takes its own.
fn pick(outlook: &PlayerOutlook, name: &str, target: Option<&str>) -> Pending {
    let fight = &outlook.fight;
    let usables = fight.scene.fighters[outlook.hero.0].usables(fight.system.about());
    let mut pending = fight.with_move(&fight.draft().attack, usables.iter().find(|it| it.name() == name).unwrap());
    if let Some(target) = target {
        pending.choose(fighter(fight, target), false);
    }
    pending
}

fn send(copy: &Campaign, pending: Option<&Pending>) -> SentMove {
    let sent = SentMove::of(&News::held_by(copy).unwrap(), &outlook(copy), pending, " For the light! ").unwrap();
    let Ok(Shared::Move(sent)) = Shared::read(&Shared::Move(sent.into()).write().unwrap()) else { panic!() };
    *sent
}

fn send_move(copy: &Campaign, name: &str, target: Option<&str>) -> SentMove {
    send(copy, Some(&pick(&outlook(copy), name, target)))
}

fn take(table: &mut Table, sent: &SentMove) -> Result<(), String> {
    sent.take_into(&mut table.gm, &mut table.random)
}

/// The name of the last move, and of its targets.
fn last_move(fight: &Fight) -> Vec<String> {
    let (_, name, targets) = fight.log.last().unwrap().moves().swap_remove(0);
    [name].into_iter().chain(targets.iter().map(|id| fight.scene.fighters[id.0].name())).map(String::from).collect()
}

#[test]
fn the_gm_takes_a_players_move_with_its_narration_and_the_player_then_sees_its_cost() {
    let (mut table, mut copy) = at_the_turn_of("Priest");
    copy.narrate("For the light!".to_owned());
    let sent = send_move(&copy, "Cure", Some("Thief"));
    assert_eq!(sent.words, "Priest: Cure on Thief");
    table.news().take_into(&mut copy);
    assert!(!sent.is_overtaken(table.fight()) && !copy.taken().unwrap().narration.is_empty());

    take(&mut table, &sent).unwrap();
    assert_eq!(last_move(table.fight()), ["Cure", "Thief"]);
    assert_eq!(table.fight().log.last().unwrap().narration, "For the light!");
    table.news().take_into(&mut copy);
    assert_eq!(copy.sheets[&sheet_of(&copy, "Priest")].get("mp"), Some(&35.into()));
    assert!(sent.is_overtaken(table.fight()) && copy.taken().unwrap().narration.is_empty());
}

#[test]
fn a_move_or_a_pass_that_is_sent_early_waits_for_its_turn() {
    let (mut table, copy) = at_the_turn_of("Priest");
    let smite = send_move(&copy, "Smite", Some("Lich"));
    let pass = send(&copy, None);
    table.act(TableAction::Pass);
    pass_to(&mut table, "Thief");
    let before = table.gm.clone();
    for sent in [&smite, &pass] {
        assert_eq!(take(&mut table, sent).unwrap_err(), "It is Thief's turn. Open this link again on Priest's.");
    }
    assert_eq!(table.gm, before);
    pass_to(&mut table, "Priest");
    take(&mut table, &pass).unwrap();
    assert!(smite.is_overtaken(table.fight()));
}

#[test]
fn a_move_on_all_takes_those_whom_the_player_saw_and_who_still_stand() {
    let (mut table, mut copy) = at_the_turn_of("Mage");
    table.act(TableAction::On(fighter(table.fight(), "Lich"), FighterAction::SetHidden(true)));
    table.news().take_into(&mut copy);
    let blizzard = send_move(&copy, "Blizzard", None);
    let flame = send_move(&copy, "Flame", Some("Ember toad"));
    assert_eq!(blizzard.words, "Mage: Blizzard on all 3");
    table.act(TableAction::On(fighter(table.fight(), "Ember toad"), FighterAction::Damage(99)));
    assert_eq!(take(&mut table, &flame).unwrap_err(), "It is aimed at Ember toad, whom it can no longer take.");
    take(&mut table, &blizzard).unwrap();
    let mut made = last_move(table.fight());
    made.sort();
    assert_eq!(made, ["Blizzard", "Frost wolf", "Frost wolf 2"]);
}

#[test]
fn a_move_is_found_by_its_id_and_one_that_the_gm_lacks_is_refused() {
    let (mut table, mut copy) = at_the_turn_of("Mage");
    let moves = serde_json::json!([{"name": "Dark wave"}, {"name": "Bonk"}]);
    copy.sheets.get_mut(&sheet_of(&copy, "Mage")).unwrap().set("weapons", moves);
    assert!(take(&mut table, &send_move(&copy, "Dark wave", None)).unwrap_err().starts_with("Mage has no such move"));
    take(&mut table, &send_move(&copy, "Bonk", Some("Lich"))).unwrap();
    assert_eq!(last_move(table.fight()), ["Bonk", "Lich"]);
}

#[test]
fn a_player_can_raise_the_fallen() {
    let (mut table, mut copy) = at_the_turn_of("Priest");
    table.act(TableAction::On(fighter(table.fight(), "Mage"), FighterAction::Damage(99)));
    table.news().take_into(&mut copy);
    take(&mut table, &send_move(&copy, "Raise", None)).unwrap();
    assert_eq!(last_move(table.fight()), ["Raise", "Mage"]);
}

#[test]
fn an_item_is_sent_as_any_move_is_and_the_page_counts_those_left() {
    let mut table = Table::at(sample_in_a_fight(SystemId::D10));
    pass_to(&mut table, "Bard");
    let mut copy = table.invite();
    copy.play_as(&sheet_of(&copy, "Bard"));
    take(&mut table, &send_move(&copy, "Stamina tonic", Some("Knight"))).unwrap();
    for _ in 0..2 {
        table.news().take_into(&mut copy);
    }
    let outlook = outlook(&copy);
    let offers = outlook.fight.offers(&outlook.fight.draft().attack);
    assert_eq!(offers.last().unwrap().price, "1 left");
}

#[test]
fn a_player_rolls_against_a_foe_whose_sheet_they_have_and_nothing_changes() {
    let (mut table, _) = at_the_turn_of("Mage");
    let toad = sheet_of(&table.gm, "Ember toad");
    table.gm.edit_given(&mut table.random, &|given| given.foes = vec![toad.clone()]);
    let mut copy = table.invite();
    copy.play_as(&sheet_of(&copy, "Mage"));
    let outlook = outlook(&copy);
    let has_sheet = ["Ember toad", "Lich"].map(|name| outlook.has_the_sheet_of(fighter(&outlook.fight, name)));
    assert_eq!(has_sheet, [true, false]);
    let told = outlook.try_out(pick(&outlook, "Flame", Some("Ember toad")), &mut Random::seeded(1)).unwrap();
    assert!(told.len() == 1 && told[0].story[0].contains("Ember toad with Flame"), "{told:?}");
    assert!(!told[0].reports[0].faces.is_empty());
}

#[test]
fn a_damaged_move_or_fight_is_refused_or_can_be_used() {
    let (mut table, copy) = at_the_turn_of("Mage");
    let links = [Shared::Move(send_move(&copy, "Blizzard", None).into()), Shared::News(table.news().into())];
    let random = &mut Random::seeded(1);
    let mut used = 0;
    for mut value in links.iter().map(json::encode).flat_map(|value| vec![value; 150]) {
        spoil(&mut value, random);
        match Shared::read(&crate::exchange::envelope::seal(&value).unwrap()) {
            Ok(Shared::Move(sent)) => drop(sent.take_into(&mut table.gm.clone(), random)),
            Ok(Shared::News(news)) => {
                let mut copy = copy.clone();
                news.take_into(&mut copy);
                let outlook = outlook(&copy);
                let drafted = outlook.fight.draft().attack;
                drop((outlook.fight.offers(&drafted), outlook.try_out(drafted, random)));
            }
            _ => continue,
        }
        used += 1;
    }
    assert!(used > 50, "{used}");
}
