//! A campaign whose names keep changing is the same as one that had the last of them from the start.

use proptest::prelude::*;
use serde_json::{Value, json};
use strum::VariantArray;

use super::author::{Author, Names, RULEBOOK};
use super::table::*;
use crate::analysis::{Analyst, Batch, OddsQuestion};
use crate::campaign::HoldingKind;
use crate::campaign::tests::Browser;
use crate::campaign::{Campaign, Library};
use crate::dice::{Random, Role};
use crate::exchange::backup;
use crate::fight::tests::seeded;
use crate::fight::{Pick, Side, TableAction};
use crate::rulebook::key_of;
use crate::rules::aids::flaws;
use crate::rules::{About, Rest};
use crate::schema::{Action, Field, FightId, Record, Sheet};

const SHEETS: &str = r#"[
{"name": "Ana", "player": true, "max_hp": 200, "hp": 90, "$Might$": 3, "$Grace$": 4, "$Luck$": 7, "$Fame$": 8,
 "$Folk$": "$Elf$", "$Blessed$": true, "max_$Mana$": 30, "$Mana$": 21,
 "weapons": [{"name": "Dirk"}, {"name": "Axe", "$Edge$": 3, "$Weight$": 1, "$Blade$": "2d3"}],
 "usual": {"weapon": 1, "$Stance$": "$Wild$", "$Effort$": 2}, "orders": {"$Ducks$": false},
 "items": [{"name": "Mend", "amount": "d4 + <Grace> + Max <Mana> / 10", "cost": 2, "cost_pool": "$Mana$", "quantity": 2,
            "order": "ally-half"},
           {"name": "Gasp", "effect": "refill", "amount": "<Might>", "pool": "<Breath>", "free": true, "order": "always"}],
 "conditions": [{"name": "Lame", "stats": {"$Grace$": -1, "$Might$": 2}, "outlasts": true}]},
{"name": "Cy", "player": true, "$Might$": 2, "$Guard$": 6, "$Fame$": 5, "$Breath$": 4},
{"name": "Troll", "max_hp": 300, "$Might$": 5, "$Grace$": 3, "$Folk$": "$Orc$", "orders": {"$Parries$": false},
 "items": [{"name": "Hex", "effect": "inflict", "condition": "Cursed", "quantity": 1, "order": "always"}],
 "conditions": [{"name": "Knitting", "hp_gained": "<Might> - <Grace>"}]},
{"name": "Rat", "$Grace$": 5, "$Luck$": 2}]"#;
const CONDITIONS: &str = r#"{"conditions": [{"name": "Cursed", "stats": {"$Might$": -1}, "hp_lost": "<Guard> + <Breath> / 4", "turns": 9}]}"#;

fn key(names: &Names, first: &str) -> String {
    key_of(names.label(first).unwrap())
}

fn with_every_part_filled(rulebook: &str, names: &Names) -> Campaign {
    let random = &mut Random::seeded(2);
    let mut campaign = campaign_of(rulebook, names.filled_in(SHEETS).as_array().unwrap());
    campaign.set_aids(Record::from(&names.filled_in(CONDITIONS)));
    campaign.head.rules.0 = Record::from(&names.filled_in(r#"{"$Grit$": 1, "$Gore$": 2}"#));
    campaign.lab.asked = Record::from(&names.filled_in(r#"{"stat": "$Might$", "lever": "stat/$Grace$"}"#));
    campaign.prepare_fight(Some(campaign.lab_lineup()), 9, random);
    campaign.try_sheet(Role::Attacker, campaign.combatant(Role::Attacker).sheet.with(&key(names, "Might"), 9));
    campaign.choose_action(Role::Attacker, Action::from(&names.filled_in(r#"{"$Stance$": "$Wild$", "$Effort$": 1}"#)));
    campaign
}

fn play(campaign: &mut Campaign, id: &FightId, seed: u64) {
    let random = &mut Random::seeded(seed);
    for _ in 0..4 {
        campaign.play(id, |fight| fight.play_turn(random)).unwrap();
    }
}

/// With nothing new to take in, it is refused.
fn take_in(campaign: &mut Campaign, id: &FightId) {
    campaign.take_in_edits(id, &mut Random::seeded(1)).ok();
    assert_eq!(campaign.fights[id].system, campaign.system);
}

/// Two fights: one takes in the new rules as it goes, and the other keeps those that it started with.
fn fight(gm: &mut Campaign, author: &mut Author) {
    let finished = start_fight(gm);
    let random = &mut Random::seeded(7);
    let running = gm.prepare_fight(Some(gm.lab_lineup()), 1, random);
    gm.start_fight(&running, random).unwrap();
    for (round, id) in [&finished, &running, &finished, &running].into_iter().enumerate() {
        play(gm, id, round as u64);
        author.revise(gm);
        if *id == running {
            take_in(gm, id);
        } else {
            gm.join(id, Pick { source: id_of(gm, "Rat"), side: Side::Foes, count: 1, hidden: false }, random).unwrap();
        }
    }
    act(gm, &finished, TableAction::Finish);
    gm.carry_wounds(&finished, random).unwrap();
    author.revise(gm);
    gm.step_back(&finished).unwrap();
    gm.step_forward(&finished).unwrap();
}

fn share(gm: &mut Campaign, author: &mut Author) -> Campaign {
    let mut player = players_copy(gm);
    let names = author.in_play.clone();
    set(&mut player, "Cy", &key(&names, "Grace"), 6);
    set(&mut player, "Ana", &key(&names, "Folk"), key(&names, "Orc"));
    let own = names.filled_in(r#"{"name": "Di", "$Might$": 9, "items": [{"name": "Salve", "amount": "<Grace>"}]}"#);
    player.add_sheet(Sheet::from(&own), &mut Random::seeded(9)).unwrap();
    author.revise(gm);
    set(gm, "Cy", &key(&author.in_play, "Might"), 4);
    send_back(&player, "Cy", gm, 2);
    author.revise(gm);
    share_again(gm, &mut player, 3);
    player
}

/// A sheet is deleted, and comes back from a backup that was made under other names.
fn back_up_and_restore(gm: &mut Campaign, author: &mut Author) {
    let file = backup::write(&[gm.clone().into()]);
    gm.sheets.remove(&id_of(gm, "Troll"));
    author.revise(gm);
    let mut library = Library::default();
    library.put(gm.clone());
    let backup = backup::read(file.as_bytes()).unwrap();
    let mut choices = backup.suggestions(&library);
    choices[0].fate = backup::RestoreAction::Add;
    let library = backup.restored_into(&library, &choices, &mut Random::seeded(1)).unwrap();
    *gm = Campaign::clone(library.campaign(&gm.id).unwrap());
}

/// A revision is undone and redone around an edit, and the campaign is then read from storage.
fn undo_and_reload(gm: &mut Campaign, author: &mut Author) {
    let browser = Browser::holding(vec![gm.clone()]);
    let mut tab = browser.open();
    let before = author.in_play.clone();
    let step = tab.undoably(|tab| {
        tab.edit(|campaign, _| {
            campaign.head.name = "Revised".to_owned();
            author.revise(campaign);
        });
    });
    tab.edit(|campaign, _| set(campaign, "Rat", &key(&author.in_play, "Might"), 6));
    tab.reverse(step);
    assert_eq!(tab.now().system, gm.system);
    tab.edit(|campaign, _| set(campaign, "Rat", &key(&before, "Grace"), 7));
    tab.reverse(step);
    *gm = Campaign::clone(&browser.stored().campaigns[0]);
}

fn assert_every_part_is_filled(campaigns: [&Campaign; 2]) {
    let held: Vec<HoldingKind> = campaigns.into_iter().flat_map(Campaign::holdings).map(HoldingKind::from).collect();
    for kind in HoldingKind::VARIANTS {
        assert!(held.contains(kind), "{kind:?}");
    }
}

/// Gives the GM's campaign and a player's.
fn journey(rulebook: &str, author: &mut Author) -> [Campaign; 2] {
    let mut gm = with_every_part_filled(rulebook, &author.in_play);
    let mut player = share(&mut gm, author);
    fight(&mut gm, author);
    gm.rest_by(Rest::FULL);
    back_up_and_restore(&mut gm, author);
    undo_and_reload(&mut gm, author);
    let last = gm.draft();
    gm.set_draft(format!("{last}\n# To do."));
    author.edit_the_draft(&mut gm);
    restore(&mut gm, rulebook);
    restore(&mut gm, &last);
    author.put_to_use(&mut gm);
    gm.set_draft(format!("{}\n# More to do.", gm.draft()));
    assert_every_part_is_filled([&gm, &player]);

    share_again(&gm, &mut player, 4);
    let running = gm.fights.iter().find(|(_, fight)| fight.created == 1).unwrap().0.clone();
    take_in(&mut gm, &running);
    play(&mut gm, &running, 9);
    [gm, player]
}

fn values(about: &About, sheet: &Sheet) -> Value {
    assert_eq!(flaws(about, sheet), [""; 0]);
    Field::resolve(about.fields(), sheet).into()
}

fn figures(campaign: &Campaign) -> Vec<(&'static str, Value)> {
    let about = campaign.about();
    let odds = OddsQuestion { matchup: campaign.matchup(), ..OddsQuestion::default() }.answer().unwrap();
    let batch = Batch::whole(campaign.scenario().battle(), 7, 3);
    let mut figures = vec![
        ("conditions", values(about, &Sheet(campaign.aids()))),
        ("rule options", Field::resolve(&about.switches, &campaign.head.rules).into()),
        ("lab", campaign.lab.asked.clone().into()),
        ("calculator", values(about, &campaign.combatant(Role::Attacker).sheet)),
        ("odds", json!(odds)),
        ("forecast", json!(Analyst::default().simulate(&batch).unwrap())),
    ];
    figures.extend(campaign.sheets.values().map(|sheet| ("sheet", values(about, sheet))));
    for fight in campaign.fights.values() {
        let strikes = fight.log.done().iter().flat_map(|entry| &entry.strikes);
        figures.push(("damage dealt", strikes.map(|strike| strike.report.damage).collect()));
        if fight.created == 1 {
            let fighters = fight.scene.fighters.iter();
            figures.extend(fighters.map(|fighter| ("fighter", values(about, &fighter.combatant.sheet))));
        }
    }
    figures
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_campaign_whose_names_keep_changing_is_the_same_as_one_that_always_had_the_last(seed in any::<u64>().no_shrink()) {
        let mut author = Author::seeded(seed);
        let changed = journey(RULEBOOK, &mut author);
        let last = changed[0].system.text().unwrap();
        let steady = journey(last, &mut Author::content_with(author.in_play));
        for (changed, steady) in changed.iter().zip(&steady) {
            let [changed, steady] = [changed, steady].map(figures);
            prop_assert_eq!(changed.len(), steady.len());
            for (changed, steady) in changed.iter().zip(&steady) {
                prop_assert_eq!(changed, steady, "under\n{}", last);
            }
        }
    }
}
