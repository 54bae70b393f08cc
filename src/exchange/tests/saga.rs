//! A whole game, with a move list, conditions and uses, through posts, links, backups and hand-overs.

use serde_json::Value;

use super::fight_links::Device;
use super::players::Table;
use crate::campaign::{Campaign, PostFormat, PostedWorking};
use crate::dice::Random;
use crate::exchange::backup;
use crate::exchange::fight_post::PostExtent;
use crate::exchange::link::Shared;
use crate::exchange::post::Post;
use crate::exchange::published::{Publication, Published};
use crate::fight::{Actor, AidAction, Audience, Fight, FighterId, Pending, Side, TableAction};
use crate::rules::Ruleset;
use crate::rules::aids::Condition;
use crate::schema::{Action, FightId, Sheet, SheetId, json};

const RULEBOOK: &str = include_str!("../../../tests/move-cases/saga.txt");
const FORECASTS: &str = include_str!("../../../tests/move-cases/forecasts.jsonl");
/// A host's address, and a line to go with the link.
const BESIDE_A_LINK: usize = 100;

/// A Knight, a Mage, a Priest and a Thief, and a Lich with three servants.
pub(super) fn campaign() -> Campaign {
    under(RULEBOOK)
}

fn under(rulebook: &str) -> Campaign {
    let random = &mut Random::seeded(5);
    let mut campaign = Campaign::new(Ruleset::keeping(rulebook), "Saga", random);
    assert_eq!(campaign.system.fault(), None);
    let mut cases = FORECASTS.lines().map(|line| json::parse(line).unwrap());
    let roster: Value = cases.find(|case| case["name"] == "saga 1").unwrap();
    for (side, are_heroes) in [("heroes", true), ("foes", false)] {
        for sheet in roster[side].as_array().unwrap() {
            campaign.add_sheet(Sheet::from(sheet).with("player", are_heroes), random).unwrap();
        }
    }
    campaign
}

pub(super) fn in_a_fight(mut campaign: Campaign, seed: u64) -> (Campaign, FightId) {
    let random = &mut Random::seeded(seed);
    let id = campaign.prepare_fight(Some(campaign.lab_lineup()), 0, random);
    campaign.start_fight(&id, random).unwrap();
    (campaign, id)
}

pub(super) fn sheet_of(campaign: &Campaign, name: &str) -> SheetId {
    campaign.sheets.iter().find(|(_, sheet)| sheet.name() == name).unwrap().0.clone()
}

pub(super) fn fighter(fight: &Fight, name: &str) -> FighterId {
    fight.scene.in_order().find(|(_, fighter)| fighter.name() == name).unwrap().0
}

/// The fight at the end of each of its rounds, played automatically.
fn rounds(seed: u64) -> Vec<Fight> {
    let (campaign, id) = in_a_fight(campaign(), seed);
    let mut fight = Fight::clone(&campaign.fights[&id]);
    let random = &mut Random::seeded(seed);
    let mut rounds = Vec::new();
    while fight.scene.outcome(&fight.system).is_none() {
        let round = fight.scene.round;
        while fight.scene.round == round && fight.scene.outcome(&fight.system).is_none() {
            fight.play_turn(random).unwrap();
        }
        rounds.push(fight.clone());
    }
    rounds
}

fn post(fight: &Fight, extent: PostExtent, audience: Audience) -> Post {
    Post::fight(fight, extent, audience).with_working(PostedWorking::default())
}

#[test]
fn every_round_of_the_saga_roster_is_one_discord_message() {
    let rounds: Vec<Fight> = (0..3).flat_map(rounds).collect();
    assert!(rounds.len() > 15);
    for fight in &rounds {
        for audience in [Audience::Readers, Audience::Players] {
            let messages = post(fight, PostExtent::LastRound, audience).messages(PostFormat::Discord);
            let [message] = &messages[..] else { panic!("{messages:?}") };
            assert!(message.text.contains("\nFoes: ") && !message.text.contains("||"), "{}", message.text);
        }
    }
}

#[test]
fn the_working_is_an_option_and_in_full_it_needs_no_spoiler_tag() {
    let fight = &rounds(0)[0];
    let text = |working| {
        Post::fight(fight, PostExtent::LastRound, Audience::Readers).with_working(working).text(PostFormat::BbCode)
    };
    let has = |working, words| text(working).contains(words);
    let choices = [PostedWorking::LeftOut, PostedWorking::InSpoilers, PostedWorking::InFull];
    assert_eq!(choices.map(|working| has(working, "Ratio")), [false, true, true]);
    assert_eq!(choices.map(|working| has(working, "[spoiler]")), [false, true, false]);
}

#[test]
fn leaving_out_the_foes_numbers_leaves_the_story_whole() {
    let story = |fight: &Fight, audience| {
        let text = post(fight, PostExtent::Everything, audience).text(PostFormat::Plain);
        text.split("\nFoes: ").next().unwrap().to_owned()
    };
    let fights: Vec<Fight> = (0..3).filter_map(|seed| rounds(seed).pop()).collect();
    for fight in &fights {
        assert_eq!(story(fight, Audience::Players), story(fight, Audience::Readers));
    }
    let all: String = fights.iter().map(|fight| story(fight, Audience::Players)).collect();
    for words in ["Lich is poisoned.", "Lich takes 21 damage from Poisoned.", "Dark wave hits", "Priest casts Cure: "] {
        assert!(all.contains(words), "{words}: {all}");
    }
}

#[test]
fn the_players_see_the_name_of_a_foes_condition_once_the_story_has_told_it() {
    let mut table = Table::at(in_a_fight(campaign(), 0));
    let lich = fighter(table.fight(), "Lich");
    let poisoned = table.gm.about().game.conditions[0].clone();
    table.act(TableAction::Aid(lich, AidAction::AddCondition(poisoned)));
    let rows = table.fight().status(Audience::Players).rows;
    assert_eq!(rows.into_iter().find(|row| row.name == "Lich").unwrap().badges, ["Poisoned"]);
}

#[test]
fn the_fight_that_the_players_are_sent_fits_one_discord_message_in_every_round() {
    let mut table = Table::at(in_a_fight(campaign(), 1));
    for fight in rounds(1) {
        table.gm.fights.insert(table.id.clone(), fight.into());
        let length = table.news_link().len();
        assert!(length + BESIDE_A_LINK <= 2_000, "{length}");
    }
}

/// With a kept number that each blow adds to, a Thief who has drunk the potion, and a poisoned Knight.
fn lived_in() -> (Campaign, FightId) {
    let rulebook =
        RULEBOOK.replace("Use:\n", "Kept:\nXP = 0\n\nUse:\n").replace("Rule Heal:", "user's XP += 1\n\nRule Heal:");
    let mut table = Table::at(in_a_fight(under(&rulebook), 2));
    for _ in 0..8 {
        table.gm.play(&table.id, |fight| fight.play_turn(&mut table.random)).unwrap();
    }
    let thief = fighter(table.fight(), "Thief");
    let knight = fighter(table.fight(), "Knight");
    let drink = Pending::new(Actor::Fighter(thief), Action::default().with("weapon", 0), &[thief]);
    table.gm.play(&table.id, |fight| fight.attack(drink, &mut table.random)).unwrap();
    let poisoned = table.gm.about().game.conditions[0].clone();
    table.act(TableAction::Aid(knight, AidAction::AddCondition(poisoned)));
    (table.gm, table.id)
}

/// The Thief's moves, the uses left of the potion and the XP, and the Knight's conditions.
fn what_lasts(campaign: &Campaign, [thief, knight]: [&Sheet; 2]) -> (Vec<String>, i32, Value, bool) {
    let moves = campaign.about().moves(thief);
    let is_poisoned = Condition::all(knight).iter().any(|borne| borne.is_named("Poisoned"));
    let names = moves.iter().map(|made| made.name.clone()).collect();
    (names, moves[0].uses_left, thief.get("xp").cloned().into(), is_poisoned)
}

fn in_the_fight(campaign: &Campaign, id: &FightId) -> (Vec<String>, i32, Value, bool) {
    let fight = &campaign.fights[id];
    what_lasts(campaign, ["Thief", "Knight"].map(|name| &fight.scene.fighters[fighter(fight, name).0].combatant.sheet))
}

fn on_the_sheets(campaign: &Campaign) -> (Vec<String>, i32, Value, bool) {
    what_lasts(campaign, ["Thief", "Knight"].map(|name| &campaign.sheets[&sheet_of(campaign, name)]))
}

#[test]
fn moves_uses_conditions_and_kept_numbers_survive_a_backup_a_fights_links_and_a_players_page() {
    let (campaign, id) = lived_in();
    let expected = (["Potion", "Venom", "Slash"].map(String::from).to_vec(), 0, 1.into(), true);
    assert_eq!(in_the_fight(&campaign, &id), expected);

    let restored = backup::read(backup::write(&[campaign.clone().into()]).as_bytes()).unwrap().campaigns.remove(0);
    assert_eq!(*restored, campaign);

    let mut gm = Device::at(campaign.clone(), id.clone());
    for link in [gm.file(), gm.send().text] {
        let mut other = gm.stranger(3);
        other.take(&link);
        other.assert_agrees_with(&gm);
    }

    let mut table = Table::at((campaign, id));
    assert_eq!(on_the_sheets(&table.invite()), expected);
}

#[test]
fn carried_uses_and_kept_numbers_survive_a_hand_over_and_the_links_of_a_sheet_the_lab_and_a_calculator() {
    let mut table = Table::at(lived_in());
    table.act(TableAction::Finish);
    table.gm.carry_wounds(&table.id, &mut table.random).unwrap();
    let expected = on_the_sheets(&table.gm);
    assert_eq!((expected.1, &expected.2), (0, &1.into()));
    assert_eq!(on_the_sheets(&table.invite()), expected);

    let thief = sheet_of(&table.gm, "Thief");
    let publication = Publication { fighters: vec![thief.clone()], ..Default::default() };
    table.gm.edit_given(&mut table.random, &|given| publication.keep_in(given));
    let calculator = Shared::Calculator(Published::of(&table.gm).into());
    for shared in [Shared::sheet(&table.gm, &thief), Shared::lab(&table.gm), calculator] {
        let excerpt = match Shared::read(&shared.write().unwrap()).unwrap() {
            Shared::Sheet(excerpt) | Shared::Lab(excerpt) => excerpt,
            Shared::Calculator(published) => published.excerpt,
            other => panic!("{other:?}"),
        };
        let visit = excerpt.visiting_campaign("");
        assert_eq!(what_lasts(&visit, [&visit.sheets[&thief]; 2]), expected);
    }
}

#[test]
fn two_sides_play_a_whole_saga_fight_by_links_of_turns() {
    let (campaign, id) = in_a_fight(campaign(), 4);
    let mut sender = Device::at(campaign, id);
    let mut taker = sender.invite(2);
    while Side::BOTH.iter().all(|side| !sender.fight().scene.standing(&sender.fight().system, *side).is_empty()) {
        sender.turns(1);
        let link = sender.send();
        assert!(link.needs.is_some() && link.text.len() + BESIDE_A_LINK <= 2_000, "{link:?}");
        taker.take(&link.text);
        taker.assert_agrees_with(&sender);
        std::mem::swap(&mut sender, &mut taker);
    }
}
