//! Nothing that the players get holds a foe's numbers, unused moves, refusals, or what their conditions do.

use proptest::prelude::*;
use serde_json::json;

use super::players::Table;
use super::saga::{self, fighter, sheet_of};
use crate::campaign::{Campaign, PostFormat};
use crate::dice::Random;
use crate::exchange::envelope;
use crate::exchange::fight_link::PlayersLink;
use crate::exchange::fight_post::PostExtent;
use crate::exchange::handover::PlayerOutlook;
use crate::exchange::post::Post;
use crate::fight::tests::seeded;
use crate::fight::{
    Actor, AidAction, Allowance, Audience, Fight, FighterAction, Pending, PendingKind, Side, TableAction,
};
use crate::rules::aids::Condition;
use crate::schema::{Action, Record, json};

/// Each is in the GM's fight. No other figure in it has as many digits.
const SECRETS: [&str; 12] = [
    "9876",
    "4321",
    "7777",
    "5555",
    "6543",
    "8642",
    "Doomsday",
    "Vampire",
    "Lurker",
    "Backstab",
    "A plot",
    "by the GM",
];

/// Every foe has marked pools, a move that they cannot pay for and a condition that never shows. One more lies hidden.
fn table(seed: u64) -> Table {
    let mut campaign = saga::campaign();
    let foes: Vec<_> = campaign.side(Side::Foes).map(|(id, _)| id.clone()).collect();
    for id in &foes {
        let sheet = campaign.sheets.get_mut(id).unwrap();
        let mut moves = sheet.get("weapons").unwrap().as_array().unwrap().clone();
        moves.insert(0, json!({"name": "Doomsday", "cost": 7777, "power": 99}));
        let marks = json!({"max_hp": 98_765, "hp": 90, "max_mp": 4321, "weapons": moves, "notes": "A plot",
            "conditions": [{"name": "Vampire"}]});
        *sheet = sheet.0.clone().merged(&Record::from(&marks)).into();
    }
    let moves = json!([{"name": "Backstab", "inflicts": "poisoned"}]);
    let lurker = json!({"name": "Lurker", "max_hp": 900, "weapons": moves});
    let lurker = campaign.add_sheet((&lurker).into(), &mut Random::seeded(0)).unwrap();
    let mut lineup = campaign.lab_lineup();
    lineup.picks.iter_mut().find(|pick| pick.source == lurker).unwrap().hidden = true;
    campaign.lab.lineup = Some(lineup);
    let mut table = Table::at(saga::in_a_fight(campaign, seed));
    let allowance = Allowance { health: seed & 1 == 0, dice: seed & 2 == 0 };
    std::sync::Arc::make_mut(table.gm.fights.get_mut(&table.id).unwrap()).allowance = allowance;
    table
}

/// Something that a GM might do, with a secret in it. One that is refused changes nothing.
fn step(fight: &mut Fight, random: &mut Random) {
    let foes = fight.scene.standing(&fight.system, Side::Foes);
    let foe = foes[random.below(foes.len() as u32) as usize];
    let sheet = fight.scene.fighters[foe.0].combatant.sheet.clone();
    let making =
        |user, pick: i32, target| Pending::new(Actor::Fighter(user), Action::default().with("weapon", pick), &[target]);
    let mage = fighter(fight, "Mage");
    let lurker = fighter(fight, "Lurker");
    let ward =
        Condition { turns: Some(55), ..Record::from(&json!({"name": "Warded", "stats": {"speed": 5555}})).into() };
    let _refused = match random.below(12) {
        0 => fight.act(TableAction::On(foe, FighterAction::Overrule(sheet.with("speed", 6543))), "A plot", random),
        1 => fight.act(TableAction::Aid(foe, AidAction::AddCondition(ward)), "A plot", random),
        2 => fight.act(TableAction::On(foe, FighterAction::Heal(3)), "A plot", random),
        3 => fight.attack(making(foe, 0, mage), random),
        4 => fight.attack(Pending { narration: "At the Lurker!".to_owned(), ..making(mage, 1, lurker) }, random),
        5 => fight.attack(Pending::alone(foe, PendingKind::Roll("d20 + 8642".to_owned(), None)), random),
        _ => fight.play_turn(random),
    };
}

/// The posts, the links as their JSON, and a player's copy and page.
fn all_that_the_players_get(table: &mut Table, copy: &mut Campaign) -> String {
    let fight = table.fight();
    let mut all =
        PostExtent::ALL.map(|extent| Post::fight(fight, extent, Audience::Players).text(PostFormat::Plain)).to_vec();
    all.push(json::encode(&fight.told(Audience::Players)).to_string());
    all.push(json::encode(&PlayersLink::of(fight)).to_string());
    let mut news = envelope::open(&table.news_link()).unwrap();
    // A digest, which can have any digits.
    news["news"]["system"].take();
    all.push(news.to_string());
    table.news().take_into(copy);
    all.push(json::encode(&copy.sheets).to_string());
    all.push(json::encode(&PlayerOutlook::of(copy, &sheet_of(copy, "Mage")).fight.scene).to_string());
    all.join("\n")
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn no_post_link_or_players_page_holds_a_foes_numbers_unused_moves_refusals_or_what_its_conditions_do(seed: u64) {
        let mut table = table(seed);
        let mut copy = table.invite();
        let random = &mut Random::seeded(seed);
        for number in 0..=60 {
            let is_last = number == 60 || table.fight().scene.outcome(&table.gm.system).is_some();
            if is_last {
                let held = json::encode(table.fight()).to_string();
                let missing: Vec<_> = SECRETS.iter().filter(|secret| !held.contains(**secret)).collect();
                prop_assert!(missing.is_empty(), "the GM's fight lacks {missing:?}");
                table.act(TableAction::Finish);
            } else {
                let play = |fight: &mut Fight| {
                    step(fight, random);
                    Ok(())
                };
                table.gm.play(&table.id, play).unwrap();
            }
            let all = all_that_the_players_get(&mut table, &mut copy);
            for secret in SECRETS.into_iter().chain(["not allowed", " on .", "55 turns"]) {
                let around = all.find(secret).map(|at| &all[all.floor_char_boundary(at.saturating_sub(150))..at]);
                prop_assert!(around.is_none(), "“{secret}” after {around:?}");
            }
            if is_last {
                break;
            }
        }
    }
}

/// Each row of the players' log, after its narration.
fn story(fight: &Fight) -> Vec<String> {
    fight.told(Audience::Players).iter().map(|told| told.story.join(" ")).collect()
}

#[test]
fn a_hidden_foes_move_is_told_on_a_row_of_its_own_without_its_name() {
    let mut fight = table(0).fight().clone();
    let before = story(&fight);
    let random = &mut Random::seeded(1);
    let stab = Pending::new(Actor::Fighter(fighter(&fight, "Lurker")), Action::default(), &[fighter(&fight, "Mage")]);
    fight.attack(stab, random).unwrap();
    let after = story(&fight);
    assert_eq!(after[..before.len()], before);
    assert!(after[before.len()].starts_with("Something unseen hits Mage for "), "{after:?}");
}

#[test]
fn with_only_a_hidden_foe_left_the_players_are_not_told_that_they_have_won() {
    let mut table = table(0);
    let stage = |table: &Table| table.fight().status(Audience::Players).stage;
    let lurker = fighter(table.fight(), "Lurker");
    for foe in table.fight().scene.standing(&table.gm.system, Side::Foes).into_iter().filter(|foe| *foe != lurker) {
        table.act(TableAction::On(foe, FighterAction::Damage(999)));
    }
    assert_eq!(stage(&table), "Round 1: no foe in sight is standing");
    table.act(TableAction::On(lurker, FighterAction::Damage(999)));
    assert_eq!(stage(&table), "Round 1: no foe in sight is standing");
    table.act(TableAction::Finish);
    assert_eq!(stage(&table), "Round 1: The heroes win");
}

#[test]
fn a_heros_move_on_someone_hidden_is_not_told_though_it_costs_them_something() {
    let mut fight = table(0).fight().clone();
    let before = story(&fight);
    let mage = fighter(&fight, "Mage");
    let lurker = fighter(&fight, "Lurker");
    let flame = Pending::new(Actor::Fighter(mage), Action::default().with("weapon", 1), &[lurker]);
    fight.attack(flame, &mut Random::seeded(1)).unwrap();
    assert_eq!(fight.scene.fighters[mage.0].combatant.sheet.get("mp"), Some(&30.into()));
    assert_eq!(story(&fight), before);
}
