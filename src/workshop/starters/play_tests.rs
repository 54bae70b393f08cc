//! How the starters, the whole games and the built-in samples play.

use super::samples::{is_a_sample, remove_samples};
use super::{GAMES, STARTERS, Starter};
use crate::analysis::{Analyst, Batch, OddsQuestion, Scenario, Tally};
use crate::campaign::{Campaign, LabSetup};
use crate::dice::Random;
use crate::fight::{Phase, Side, Squad};
use crate::rules::SystemId;
use crate::rules::aids::{self, Item};
use crate::rules::moves::{PICK_KEY, RULE_KEY};
use crate::rules::sheet::{NAME, NOTES};
use crate::schema::{Field, Record};

fn campaign(starter: &Starter) -> Campaign {
    starter.campaign(&mut Random::seeded(0)).unwrap_or_else(|fault| panic!("{}: {fault}", starter.name()))
}

fn everyone(starter: &Starter) -> Scenario {
    campaign(starter).scenario_of_everyone()
}

fn boss_fight(game: &Starter) -> Scenario {
    let campaign = campaign(game);
    campaign.scenario_of(&campaign.waiting_fight().unwrap().1.lineup)
}

fn simulate(scenario: &Scenario, runs: u32) -> Tally {
    Analyst::default().simulate(&Batch::whole(scenario.battle(), 1, runs)).unwrap()
}

/// Each fighter's moves and items by name, with how often they make each in a fight.
fn moves_made(scenario: &Scenario) -> Vec<(&Squad, String, f64)> {
    let tally = simulate(scenario, 500);
    let fighters = scenario.squads.iter().flat_map(|squad| std::iter::repeat_n(squad, squad.pick.count.into()));
    let mut made = Vec::new();
    for (squad, moves) in fighters.zip(&tally.moves) {
        made.extend(moves.iter().map(|(name, count)| (squad, name.clone(), tally.per_run(*count))));
    }
    made
}

#[test]
fn every_line_but_a_tables_rows_is_short_enough_for_a_phone() {
    for section in Starter::all().flat_map(|starter| starter.text.split("\n\n")) {
        let is_a_table = section.starts_with("Table ") || section.starts_with("Move list:");
        for line in section.lines().filter(|line| !is_a_table || line.starts_with('#')) {
            assert!(line.chars().count() <= 48, "{line}");
        }
    }
}

#[test]
fn sample_fighters_hold_only_values_that_their_rulebook_reads() {
    fn assert_read(record: &Record, read: &Record) {
        for (key, value) in record.iter() {
            if value.is_object() {
                assert_read(&value.into(), &read.get(key).unwrap().into());
                continue;
            }
            let Some(entries) = value.as_array() else {
                assert_eq!(read.get(key), Some(value), "{key} in {record:?}");
                continue;
            };
            for (place, entry) in entries.iter().enumerate() {
                assert_read(&entry.into(), &(&read.get(key).unwrap()[place]).into());
            }
        }
    }
    for scenario in Starter::all().map(everyone) {
        let about = scenario.system.about();
        for squad in &scenario.squads {
            assert_eq!(about.check_sheet(&squad.sheet), Ok(()));
            assert_read(&squad.sheet, &Field::resolve(about.fields(), &squad.sheet));
        }
    }
}

#[test]
fn every_sample_fighter_has_exact_odds_and_can_hurt_every_enemy() {
    for scenario in Starter::all().map(everyone) {
        for attacker in &scenario.squads {
            for defender in scenario.squads.iter().filter(|other| other.pick.side != attacker.pick.side) {
                let odds = OddsQuestion::from(scenario.matchup(attacker, defender)).answer().unwrap();
                assert_eq!(odds.runs, None, "{attacker:?} against {defender:?}");
                assert!(odds.hurt > 0.1, "{attacker:?} against {defender:?}: {}", odds.hurt);
            }
        }
    }
}

#[test]
fn every_starter_opens_on_a_close_duel_with_exact_odds() {
    for scenario in STARTERS.iter().map(everyone) {
        let [hero, foe] = Side::BOTH.map(|side| scenario.side(side).next().unwrap());
        let odds = scenario.duel(hero, foe).odds().unwrap();
        assert_eq!(odds.runs, None, "{:?}", scenario.system);
        assert!((0.3..=0.7).contains(&odds.first), "the first hero of {:?} wins {}", scenario.system, odds.first);
    }
}

#[test]
fn every_starters_fight_is_close_and_lasts_a_handful_of_rounds() {
    for scenario in STARTERS.iter().map(everyone) {
        let tally = simulate(&scenario, 2_000);
        let wins = tally.win_rate();
        let rounds = tally.mean_rounds().unwrap();
        assert!((0.4..=0.6).contains(&wins), "the heroes of {:?} win {wins}", scenario.system);
        assert!((3.0..=7.0).contains(&rounds), "{:?} takes {rounds} rounds", scenario.system);
    }
}

#[test]
fn every_boss_fight_is_close_and_over_in_an_evening() {
    for game in &GAMES {
        let tally = simulate(&boss_fight(game), 2_000);
        let wins = tally.win_rate();
        let rounds = tally.mean_rounds().unwrap();
        assert!((0.4..=0.6).contains(&wins), "the heroes of {} win {wins}", game.name());
        assert!((4.0..=8.0).contains(&rounds), "{} takes {rounds} rounds", game.name());
        assert_eq!(tally.unfinished(), tally.draws, "{}", game.name());
    }
}

#[test]
fn a_boss_fight_has_the_whole_party_and_all_its_foes_and_the_lab_opens_on_it() {
    for game in &GAMES {
        let scenario = boss_fight(game);
        let foes: Vec<_> = scenario.side(Side::Foes).map(|squad| (squad.sheet.name(), squad.pick.count)).collect();
        assert_eq!(foes, game.boss_fight.unwrap().foes);
        assert_eq!(scenario.fighters(Side::Heroes), 4);
        assert_eq!(campaign(game).scenario(), scenario);
    }
}

#[test]
fn every_boss_fight_plays_to_its_end_at_the_table() {
    for scenario in GAMES.iter().map(boss_fight) {
        let fight = scenario.sample_fight(1, 0, 1_000).unwrap();
        assert!(fight.scene.outcome(&fight.system).is_some(), "{:?}", scenario.system);
    }
}

#[test]
fn the_move_on_offer_in_a_boss_fight_is_never_one_that_the_rules_refuse() {
    for game in &GAMES {
        let random = &mut Random::seeded(1);
        let mut fight = boss_fight(game).sample_fight(1, 0, 0).unwrap();
        while fight.scene.outcome(&fight.system).is_none() {
            let heroes = fight.scene.standing(&fight.system, Side::Heroes);
            if fight.scene.turn.is_some_and(|id| heroes.contains(&id)) {
                fight.attack(fight.draft().attack, random).unwrap_or_else(|fault| panic!("{}: {fault}", game.name()));
            } else {
                fight.play_turn(random).unwrap();
            }
        }
    }
}

#[test]
fn automatic_play_makes_every_move_of_every_sample_fighter() {
    let mut scenarios: Vec<_> = STARTERS.iter().map(everyone).collect();
    for game in &GAMES {
        let boss_fight = boss_fight(game);
        // Those of the bestiary who are not in the boss fight meet the party four at a time.
        for absent in everyone(game).side(Side::Foes) {
            if boss_fight.squads.iter().all(|squad| squad.sheet != absent.sheet) {
                let mut pack = absent.clone();
                pack.pick.count = 4;
                let squads = boss_fight.side(Side::Heroes).cloned().chain([pack]).collect();
                scenarios.push(Scenario { squads, ..boss_fight.clone() });
            }
        }
        scenarios.push(boss_fight);
    }
    let made: Vec<_> = scenarios.iter().flat_map(moves_made).collect();
    for sheet in Starter::all().flat_map(Starter::sheets) {
        let own: Vec<_> = made.iter().filter(|(squad, ..)| squad.sheet == sheet).collect();
        assert!(!own.is_empty(), "{} is in no fight", sheet.name());
        for (_, name, _) in &own {
            let is_made = own.iter().any(|(_, other, times)| other == name && *times >= 0.2);
            assert!(is_made, "{} seldom makes {name}", sheet.name());
        }
    }
}

#[test]
fn every_row_of_a_move_list_is_on_a_sheet_and_no_sheet_has_a_flaw() {
    for scenario in Starter::all().map(everyone) {
        let about = scenario.system.about();
        let known: Vec<_> = scenario.squads.iter().flat_map(|squad| about.moves(&squad.sheet)).collect();
        for row in about.move_list().rows.iter() {
            assert!(known.iter().any(|known| known.name == row.values.name()), "{}", row.values.name());
        }
        for squad in &scenario.squads {
            assert_eq!(aids::flaws(about, &squad.sheet), [""; 0]);
            for (_, entry) in about.move_list().identified(&squad.sheet) {
                assert!(!about.move_list().listing(&entry).is_unlisted(), "{entry:?}");
            }
        }
    }
}

#[test]
fn no_sample_weapon_is_worse_than_bare_hands_against_any_enemy() {
    const BARE_HANDS: i32 = -1;
    let built_in = SystemId::ALL.map(|system| Campaign::sample(system).scenario_of_everyone());
    for scenario in Starter::all().map(everyone).chain(built_in) {
        for attacker in &scenario.squads {
            let mut weapons = scenario.system.about().moves(&attacker.sheet);
            // A feint or a spell with a rule of its own does what no fist can.
            weapons.retain(|made| made.values.get(RULE_KEY).is_none_or(|rule| rule == "attack"));
            for defender in scenario.squads.iter().filter(|other| other.pick.side != attacker.pick.side) {
                let mean = |pick: i32| {
                    let mut matchup = scenario.matchup(attacker, defender);
                    matchup.attacker.action.set(PICK_KEY, pick);
                    OddsQuestion::from(matchup).answer().unwrap().mean
                };
                let bare = mean(BARE_HANDS);
                for weapon in &weapons {
                    let armed = mean(weapon.pick);
                    let names = [attacker.sheet.name(), &weapon.name, defender.sheet.name()];
                    assert!(armed >= bare, "{names:?}: {armed} against {bare}");
                }
            }
        }
    }
}

#[test]
fn every_option_of_a_starters_action_is_the_gms_to_grant() {
    let mut options = Vec::new();
    for scenario in Starter::all().map(everyone) {
        let own = scenario.system.about().attack.iter().filter(|field| field.key != PICK_KEY);
        options.extend(own.map(|field| (field.key.clone(), field.is_granted)));
    }
    assert_eq!(options, ["footing", "edge", "ground"].map(|key| (key.to_owned(), true)));
}

#[test]
fn in_each_built_in_sample_automatic_play_heals_and_makes_a_move_at_several() {
    for system in SystemId::ALL {
        let scenario = Campaign::sample(system).scenario();
        let mut is_healing = false;
        let mut is_at_several = false;
        for (squad, name, _) in moves_made(&scenario).into_iter().filter(|(.., times)| *times >= 0.2) {
            for item in Item::all(system.about(), &squad.sheet).iter().filter(|item| item.name == name) {
                is_healing |= item.effect == aids::Effect::Heal;
                is_at_several |= item.targets().is_several();
            }
            let moves = system.about().moves(&squad.sheet);
            is_at_several |= moves.iter().any(|made| made.name == name && made.targets.is_several());
        }
        assert!(is_healing && is_at_several, "{system:?}");
    }
}

#[test]
fn removing_the_samples_leaves_a_starters_campaign_with_only_its_rulebook() {
    for starter in Starter::all() {
        let mut campaign = campaign(starter);
        remove_samples(&mut campaign);
        assert!(campaign.sheets.is_empty() && campaign.fights.is_empty(), "{}", starter.name());
        assert_eq!(campaign.lab, LabSetup::default());
    }
}

#[test]
fn removing_the_samples_keeps_the_sheets_and_fights_that_the_table_has_made_its_own() {
    let random = &mut Random::seeded(1);
    let mut campaign = campaign(&GAMES[0]);
    let played = campaign.waiting_fight().unwrap().0.clone();
    campaign.start_fight(&played, random).unwrap();
    let with_the_party = campaign.prepare_fight(None, 1, random);
    let mut sheets = campaign.sheets.values_mut();
    sheets.next().unwrap().set(&NAME.key, "Mine");
    sheets.next().unwrap().set(&NOTES.key, "Played by Ines.");
    sheets.next().unwrap().set("hp", 1);
    drop(sheets);
    remove_samples(&mut campaign);
    assert_eq!(campaign.sheets.values().map(|sheet| sheet.name()).collect::<Vec<_>>(), ["Mine", "Pim Kitestring"]);
    assert!(!campaign.sheets.values().any(is_a_sample));
    assert_eq!([&played, &with_the_party].map(|id| campaign.fights[id].scene.phase), [Phase::Running, Phase::Prepared]);
}
