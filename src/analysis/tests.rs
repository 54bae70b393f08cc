use serde_json::json;
use strum::VariantArray;

use super::attack::needed;
use super::*;
use crate::campaign::Campaign;
use crate::dice::{Random, Script, Typists};
use crate::fight::tests::{sample_in_a_fight, squad};
use crate::fight::{BySide, Fighter, FighterAction, FighterId, Scene, Side, Start, TableAction, Targeting};
use crate::rules::aids::Condition;
use crate::rules::tests::{Cases, any_matchup, matchup, perilous};
use crate::rules::{Combatant, Matchup, SystemId};
use crate::schema::{Record, Switches};

fn simulate(battle: &Battle, planned_runs: u32, runs: std::ops::Range<u32>) -> Tally {
    Analyst::default().simulate(&Batch { battle: battle.clone(), seed: 7, planned_runs, runs, most_ms: None }).unwrap()
}

/// Within five standard errors, which a fixed seed either always is or never is.
fn agrees(sampled: f64, runs: u32, exact: f64) -> bool {
    (sampled - exact).abs() <= 5.0 * (exact * (1.0 - exact) / f64::from(runs)).sqrt() + 2.0 / f64::from(runs)
}

fn odds(matchup: &Matchup) -> AttackOdds {
    OddsQuestion::from(matchup.clone()).answer().unwrap()
}

fn one_on_one(Matchup { system, rules, attacker, defender, .. }: &Matchup) -> Battle {
    let fighter = |combatant: &Combatant, side| Fighter { combatant: combatant.clone(), side, ..Fighter::default() };
    let fighters = vec![fighter(attacker, Side::Heroes), fighter(defender, Side::Foes)];
    Battle {
        under_way: None,
        system: system.clone(),
        scene: Scene { rules: rules.clone(), fighters, ..Scene::default() },
        start: Some(Start::Heroes),
    }
}

fn all_on_the_first(sample: SystemId) -> Battle {
    Scenario { targeting: BySide::both(Targeting::First), ..Campaign::sample(sample).scenario() }.battle()
}

fn four_against_six() -> Scenario {
    let squads =
        vec![squad(&json!({"player": true, "atk": 3, "def": 1}), 4), squad(&json!({"atk": 2, "max_hp": 200}), 6)];
    Scenario {
        system: SystemId::D10.into(),
        rules: Switches::default(),
        squads,
        start: Start::Heroes,
        targeting: BySide::both(Targeting::First),
        rested: false,
    }
}

#[test]
fn an_attack_that_cannot_hit_says_why() {
    let mut campaign = Campaign::sample(SystemId::Xibalba);
    campaign.swap_slots();
    assert_eq!(
        odds(&campaign.matchup()).harmless.unwrap(),
        "Nupi cannot hit Warrior: its best roll, 3, only ties Warrior's worst."
    );
}

#[test]
fn the_chance_to_drop_is_given_before_and_after_a_last_chance() {
    let odds = odds(&matchup(SystemId::D10, &json!({}), &json!({"atk": 99}), &json!({"player": true, "wil": 11})));
    // Will leads by 1, so the throw fails where the attacker's die is the higher: 45 ways in 100.
    assert!(odds.drop == 1.0 && (odds.stays_down - 0.45).abs() < 1e-12, "{odds:?}");
}

#[test]
fn odds_part_way_through_an_attack_count_what_is_settled() {
    let matchup = matchup(
        SystemId::GoldenRule,
        &json!({}),
        &json!({"attack": 9}),
        &json!({"speed": 1, "usual": {"reaction": "ask"}}),
    );
    let hit = |dodge| {
        let given = Script { answers: [("reaction".to_owned(), dodge)].into(), ..Script::default() };
        OddsQuestion { matchup: matchup.clone(), given, paid: false }.answer().unwrap().hit
    };
    assert_eq!([hit(true), hit(false)], [0.5, 0.9]);
}

#[test]
fn odds_past_the_budget_are_estimated_and_say_so() {
    let giant =
        matchup(SystemId::D10, &json!({"damage_dice": "pool"}), &json!({"str": 9999}), &json!({"max_hp": 1_000_000}));
    let odds = odds(&giant);
    assert!(odds.runs.is_some() && (odds.mean / (9989.0 * 5.5) - 1.0).abs() < 0.001, "{:?}", odds.mean);
    assert_eq!(
        AttacksNeeded::of(&giant).map(|needed| (needed.runs.is_some(), needed.for_chance(0.5).unwrap().0)),
        Ok((true, 19))
    );
}

#[test]
fn the_attacks_needed_carry_a_streak_forward() {
    let berserker = json!({"attack": 10, "speed": 1, "weapons": [{"kind": "berserker"}]});
    let needed = AttacksNeeded::of(&matchup(
        SystemId::GoldenRule,
        &json!({"berserker": true}),
        &berserker,
        &json!({"max_hp": 70}),
    ))
    .unwrap();
    // 10, 20 and 40 make 70, and each lands nine times in ten.
    assert!(
        needed.runs.is_none() && needed.down_by[1] == 0.0 && (needed.down_by[2] - 0.729).abs() < 1e-12,
        "{needed:?}"
    );
}

#[test]
fn the_attacks_needed_are_exact_for_two_default_d10_sheets() {
    let needed = AttacksNeeded::of(&matchup(SystemId::D10, &json!({}), &json!({}), &json!({}))).unwrap();
    assert!(needed.runs.is_none() && needed.for_chance(0.99).is_some(), "{needed:?}");
}

#[test]
fn a_full_size_d10_duel_is_simulated_and_says_so() {
    let duel = Duel::from(matchup(SystemId::D10, &json!({}), &json!({}), &json!({}))).odds().unwrap();
    assert!(duel.runs.is_some() && (0.5..0.56).contains(&duel.first), "{}", duel.first);
}

#[test]
fn tables_and_plain_dice_both_give_the_baselines_win_rate() {
    let battle = four_against_six().battle();
    let [tabled, plain] = [1_000_000, 1].map(|planned| simulate(&battle, planned, 0..20_000));
    assert_ne!(tabled, plain, "the two paths use their random words differently");
    assert!(agrees(tabled.win_rate(), 20_000, 0.557) && agrees(plain.win_rate(), 20_000, 0.557));
    for (tabled_count, plain_count) in tabled.specials.iter().zip(&plain.specials) {
        assert!(
            tabled_count.abs_diff(*plain_count) <= plain_count / 25 + 50,
            "{:?} {:?}",
            tabled.specials,
            plain.specials
        );
    }
}

/// tests/e2e/lab.spec.js expects the same count from the browser, on one worker and on several.
#[test]
fn a_seed_gives_one_result_however_the_runs_are_shared_out() {
    let battle = all_on_the_first(SystemId::D10);
    let mut merged = simulate(&battle, 100_000, 900..1_000);
    [0..1, 1..900].into_iter().for_each(|runs| merged.merge(&simulate(&battle, 100_000, runs)));
    assert_eq!(merged, simulate(&battle, 100_000, 0..1_000));
    let tally = Analyst::default().simulate(&Batch::whole(battle, 1, 100_000)).unwrap();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/d10-seed-1-lengths.json");
        std::fs::write(file, json!(tally.lengths).to_string() + "\n").unwrap();
    }
    let recorded: Vec<u32> = serde_json::from_str(include_str!("../../tests/samples/d10-seed-1-lengths.json")).unwrap();
    assert_eq!(tally.lengths, recorded);
}

#[test]
fn each_sample_fight_is_a_close_one_where_both_sides_gang_up() {
    let chances = SystemId::ALL.map(|system| simulate(&all_on_the_first(system), 10_000, 0..10_000).win_rate());
    assert!(chances.iter().all(|chance| (0.42..0.62).contains(chance)), "{chances:?}");
}

#[test]
fn a_forecast_goes_on_from_where_a_fight_stands() {
    let (campaign, id) = sample_in_a_fight(SystemId::D10);
    let mut fight = crate::fight::Fight::clone(&campaign.fights[&id]);
    for foe in fight.scene.standing(&fight.system, Side::Foes).into_iter().skip(1) {
        fight.act(TableAction::On(foe, FighterAction::Damage(9_999)), "", &mut Random::seeded(0)).unwrap();
    }
    assert!(simulate(&Battle::rest_of(&fight), 1_000, 0..1_000).win_rate() > 0.99);
}

#[test]
fn a_forecast_lets_conditions_run_out_as_play_does() {
    // Each hit is certain and deals the attacker's Kinetic, so the hero needs four turns at +10 to win.
    let fighter = |player| json!({"player": player, "max_hp": 40, "kinetic": 0, "finesse": 1});
    let rules = Switches::default().with("physical", "pseudocode");
    for (turns, wins) in [(3, false), (4, true)] {
        let squads = vec![squad(&fighter(true), 1), squad(&fighter(false), 1)];
        let scenario =
            Scenario { system: SystemId::Xibalba.into(), rules: rules.clone(), squads, ..four_against_six() };
        let mut fight = scenario.sample_fight(0, 0, 1).unwrap();
        let random = &mut Random::seeded(0);
        for (stat, amount, turns) in [("finesse", 1, None), ("kinetic", 10, Some(turns))] {
            fight.act(crate::fight::tests::changing(FighterId(0), stat, amount, turns), "", random).unwrap();
        }
        let forecasts = [1, 100_000].map(|planned| simulate(&Battle::rest_of(&fight), planned, 0..5));
        for _ in 0..12 {
            fight.play_turn(random).ok();
        }
        let foes_hp = fight.scene.fighters[1].hp(&fight.system) as u64;
        assert_eq!(foes_hp == 0, wins);
        assert!(forecasts.iter().all(|tally| tally.hp_left[1] == 5 * foes_hp), "{forecasts:?}");
    }
}

#[test]
fn a_stalemate_is_proven_without_fighting() {
    let squads = vec![squad(&json!({"player": true, "def": 99}), 4), squad(&json!({"def": 99}), 6)];
    let tally = simulate(&Scenario { squads, ..four_against_six() }.battle(), 1_000, 0..1_000);
    assert_eq!((tally.stalemate, tally.attacks, tally.unfinished()), (true, 0, 1_000));
}

#[test]
fn a_one_off_modifier_counts_in_the_first_attack_alone() {
    // Only a modifier lets anyone hit, and a hit takes half of the defender's HP.
    let sheet = json!({"max_hp": 10, "kinetic": 4});
    for (role, amount) in [(0, 1), (1, -1)] {
        let mut pair = matchup(SystemId::Xibalba, &json!({}), &sheet, &sheet);
        let modifier = Condition::moving("finesse", amount);
        [&mut pair.attacker, &mut pair.defender][role].one_offs.push(modifier);
        assert_eq!(odds(&pair).damage, [(5, 1.0)]);
        assert_eq!(AttacksNeeded::of(&pair).unwrap().down_by.last(), Some(&0.0));
        assert_eq!(Duel::from(pair.clone()).odds().unwrap().unfinished, 1.0);
        pair.defender.sheet.set("hp", 5);
        assert_eq!(Duel::from(pair).odds().unwrap().lengths, [1.0]);
    }
}

#[test]
fn a_duel_that_opens_as_a_fight_does_gives_the_archer_first_strike() {
    let fighter = |kind| json!({"attack": 9, "speed": 1, "defense": 1, "weapons": [{"kind": kind}]});
    let pair = matchup(SystemId::GoldenRule, &json!({"first_strike": true}), &fighter("melee"), &fighter("ranged"));
    let first = |start| Duel { start, ..pair.clone().into() }.odds().unwrap().first;
    // Nine attacks in ten land, and any fells.
    for (start, chance) in
        [(None, 10.0 / 11.0), (Some(Start::Heroes), 1.0 / 11.0), (Some(Start::FoesAmbushed), 10.0 / 11.0)]
    {
        assert!((first(start) - chance).abs() < 1e-12, "{start:?}");
    }
}

#[test]
fn chances_sum_to_one_and_sampled_play_agrees() {
    const PLAYS: u32 = 1_000;
    Cases::in_each_system(15, |system, seed| {
        let matchup = any_matchup(system, false, seed);
        let odds = OddsQuestion::from(matchup.clone()).answer().ok().filter(|odds| odds.runs.is_none())?;
        let random = &mut Random::seeded(seed);
        let play = |_| matchup.play(&mut Script::default(), Typists::default(), false, random).unwrap().report.damage;
        let played: Vec<i64> = (0..PLAYS).map(play).collect();
        let mut so_far = 0.0;
        for (amount, chance) in &odds.damage {
            so_far += chance;
            let sampled = played.iter().filter(|damage| *damage <= amount).count() as f64 / f64::from(PLAYS);
            assert!(agrees(sampled, PLAYS, so_far.min(1.0)), "up to {amount}: {sampled} against {so_far}");
        }
        assert!((so_far - 1.0).abs() < 1e-9);
        Some(())
    });
}

/// Holds a duel followed jointly to the same one sampled and simulated, and the attacks needed to theirs sampled.
fn assert_all_agree(duel: &Duel) -> Option<DuelOdds> {
    let exact = duel.exact(true, 5_000_000).ok()?;
    assert!((exact.lengths.iter().sum::<f64>() + exact.unfinished - 1.0).abs() < 1e-9);
    let battle = Battle { start: duel.start, ..one_on_one(&duel.matchup) };
    let tally = simulate(&battle, 100_000, 0..4_000);
    let sampled = duel.sample().unwrap();
    let first_round = |lengths: &[f64]| lengths.first().copied().unwrap_or(0.0);
    for (exact, simulated, sampled) in [
        (exact.first, tally.win_rate(), sampled.first),
        (exact.second, tally.per_run(tally.wins[1]), sampled.second),
        (first_round(&exact.lengths), first_round(&tally.length_chances()), first_round(&sampled.lengths)),
    ] {
        assert!(agrees(simulated, 4_000, exact) && agrees(sampled, 20_000, exact), "{exact}, {simulated}, {sampled}");
    }
    assert!(!tally.stalemate || exact.unfinished == 1.0);
    if let Ok(needed) = needed::exactly(&duel.matchup, 5_000_000) {
        let sampled = needed::sample(&duel.matchup).unwrap();
        assert!(sampled.down_by.iter().zip(&needed.down_by).all(|(sampled, exact)| agrees(*sampled, 10_000, *exact)));
    }
    Some(exact)
}

fn any_short_duel(system: SystemId, seed: u64) -> Duel {
    let mut duel = Duel { start: Some(Start::VARIANTS[seed as usize % 7]), ..any_matchup(system, false, seed).into() };
    for (fighter, attacks) in [(&mut duel.matchup.attacker, 1), (&mut duel.matchup.defender, 1 + seed % 2)] {
        fighter.sheet = fighter.sheet.clone().with("hp", 12).with("attacks_per_turn", attacks);
        fighter.one_offs.clear();
        // Otherwise one whose moves all run out or wait would pass for 200 rounds.
        let last_resort = Record::default().with("name", "Fists");
        let moves = system.about().move_list().entries(&fighter.sheet);
        fighter.sheet.set("weapons", [moves, vec![last_resort]].concat());
    }
    duel
}

#[test]
fn exact_duels_agree_with_each_other_with_sampling_and_with_simulation() {
    Cases::in_each_system(14, |system, seed| {
        let duel = any_short_duel(system, seed);
        let joint = assert_all_agree(&duel)?;
        let odds = duel.odds().unwrap();
        assert!((odds.first - joint.first).abs() < 1e-9 && (odds.second - joint.second).abs() < 1e-9);
        Some(())
    });
}

#[test]
fn they_agree_too_where_turns_roll_and_wound_and_an_attacker_can_fall() {
    let mut cases = Cases::default();
    for seed in 0..14 {
        let mut duel = any_short_duel(SystemId::GoldenRule, seed);
        (duel.matchup.system, duel.matchup.rules) = (perilous(), Switches::default());
        for fighter in [&mut duel.matchup.attacker, &mut duel.matchup.defender] {
            *fighter = Combatant::new((&json!({"max_hp": 8, "might": 1 + seed % 3, "thorns": seed % 2})).into());
        }
        duel.start = [Start::Heroes, Start::Initiative, Start::Coin].get(seed as usize % 4).copied();
        cases.count(assert_all_agree(&duel).map(drop));
    }
    cases.assert_most_were_checked();
}

#[test]
fn nothing_overflows_at_the_limits() {
    Cases::in_each_system(15, |system, seed| {
        let matchup = any_matchup(system, true, seed);
        let odds = OddsQuestion::from(matchup.clone()).answer().ok()?;
        assert!(odds.mean.is_finite() && odds.damage.iter().all(|(amount, _)| *amount >= 0));
        assert!(simulate(&one_on_one(&matchup), 3, 0..3).runs > 0);
        Some(())
    });
}

#[test]
fn a_battle_that_is_encoded_once_gives_the_task_of_each_batch() {
    let battle = one_on_one(&any_matchup(SystemId::GoldenRule, false, 0));
    let text = EncodedBattle::of(&battle).task(7, 100, 20..30, 50);
    let batch = Batch { battle, seed: 7, planned_runs: 100, runs: 20..30, most_ms: Some(50) };
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&text).unwrap(),
        crate::schema::json::encode(&Task::Simulate(batch))
    );
}
