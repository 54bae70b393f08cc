use std::cell::RefCell;
use std::task::{Context, Poll, Waker};

use serde_json::{Value, json};

use super::*;
use crate::analysis::{Analyst, Batch, Cost, OddsQuestion, Scenario};
use crate::campaign::Campaign;
use crate::dice::{Need, Random};
use crate::fight::tests::squad;
use crate::fight::{Aim, BySide, Fight, Lineup, Side, Start, Targeting};
use crate::rules::sheet::attack_in_words;
use crate::rules::{Matchup, Ruleset, SystemId};
use crate::schema::{Action, Switches};

/// A swing is harder to land than a jab and does more.
const BOXING: &str = "Sheet:\nMax HP = 3\nAction:\nBlow = Jab | Swing | Flail\nAttack:
Hit = d6 > (if Blow is Jab then 2 else if Blow is Swing then 3 else 5)\nDamage = if Blow is Swing then 3 else 1";

/// A heave does more, but whoever has no wind left cannot guard.
const WRESTLING: &str = "Sheet:\nMax HP = 12\nPools:\nWind = 4\nAction:\nHeave = no\nAttack:
if Heave then attacker's Wind -= 4\nHit = defender's Wind = 0 or d6 > 4\nDamage = if Heave then 3 else 2";

fn scenario(system: Ruleset, sheets: &[Value]) -> Scenario {
    let squads = sheets.iter().map(|sheet| squad(sheet, 1)).collect();
    let targeting = BySide::both(Targeting::First);
    Scenario { system, rules: Switches::default(), squads, start: Start::Heroes, targeting, rested: false }
}

fn pair(rulebook: &str, foe: &Value) -> Scenario {
    scenario(Ruleset::from_text(rulebook).unwrap(), &[json!({"name": "Hero", "player": true}), foe.clone()])
}

fn first_matchup(scenario: &Scenario) -> Matchup {
    scenario.matchup(&scenario.squads[0], &scenario.squads[1])
}

fn named(matchup: &Matchup, action: &Action) -> String {
    attack_in_words(matchup.system.about(), action, &matchup.attacker.sheet)
}

fn started(scenario: &Scenario) -> Fight {
    let lineup = Lineup { start: scenario.start, targeting: scenario.targeting, ..Lineup::default() };
    let mut fight = Fight { system: scenario.system.clone(), lineup, ..Fight::default() };
    fight.start(&scenario.rules, &scenario.squads, &mut Random::seeded(1)).unwrap();
    fight
}

fn played_out(mut advice: Advice, parts: u32) -> Vec<WeighedChoice> {
    let mut analyst = Analyst::default();
    while let stage @ [_, ..] = &advice.next_stage(parts)[..] {
        advice.record(&stage.iter().map(|part| analyst.roll_out(part).unwrap()).collect::<Vec<_>>());
    }
    advice.prospects()
}

/// Each move as "target: action".
fn advised(fight: &Fight, parts: u32) -> Vec<(String, WeighedChoice)> {
    let drafted = fight.next_attack(None);
    let matchup = fight.matchup(&drafted, &Aim { target: drafted.aims[0].target, ..Aim::default() }).unwrap();
    let advice = Advice::on_the_turn(fight, &drafted, &Ranking::of(&matchup).unwrap()).unwrap();
    let name = |played: &TurnChoice| match played {
        Some(attack) => {
            format!("{}: {}", fight.scene.fighters[attack.aims[0].target.0].name(), named(&matchup, &attack.action))
        }
        None => "Pass".to_owned(),
    };
    played_out(advice, parts).into_iter().map(|prospect| (name(&prospect.played), prospect)).collect()
}

fn searched(usual: &Scenario, side: Side) -> Tactics {
    let analyst = RefCell::new(Analyst::default());
    let play = async |scenario: &Scenario, seed, runs| {
        let batch = Batch { battle: scenario.battle(), seed, planned_runs: runs, runs: 0..runs };
        analyst.borrow_mut().simulate(&batch).map_err(|refusal| refusal.to_string())
    };
    match std::pin::pin!(best_play(usual, side, 1, play)).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(tactics) => tactics.unwrap(),
        Poll::Pending => panic!("nothing here waits"),
    }
}

#[test]
fn the_knights_attacks_are_all_ranked_with_their_own_odds_and_costs() {
    let matchup = Campaign::sample(SystemId::D10).matchup();
    let Ranking { attacks, is_whole } = Ranking::of(&matchup).unwrap();
    assert_eq!((attacks.len(), is_whole), (12, true));
    assert!(attacks.is_sorted_by_key(|attack| -attack.level()));
    for attack in &attacks {
        let mut question = OddsQuestion::from(matchup.clone());
        question.matchup.attacker.action = attack.action.clone();
        let (odds, name) = (question.answer().unwrap(), named(&matchup, &attack.action));
        assert_eq!((attack.mean, attack.hurt, attack.runs), (odds.mean, odds.hurt, None));
        let prices = [("Direct", 5), ("Sneak", 10), ("Mighty blow", 10)];
        let cost = prices.iter().filter(|(part, _)| name.contains(part)).map(|(_, cost)| cost).sum();
        let costs = Vec::from_iter((cost > 0).then(|| Cost { pool: "Stamina".into(), least: cost, most: cost }));
        assert_eq!(attack.costs, costs, "{name}");
    }
}

#[test]
fn a_ranking_leaves_out_what_is_refused_and_a_free_bonus_and_spends_a_number_up_to_its_limit() {
    let text = "Sheet:\nMax HP = 99\nPools:\nMana = 3\nAction:\nSpent = 0\nBonus = 1\nAttack:
Allowed = Spent <= attacker's Mana\nattacker's Mana -= Spent\nDamage = 2 * Spent + Bonus";
    let ranking = Ranking::of(&first_matchup(&pair(text, &json!({})))).unwrap();
    assert_eq!(ranking.attacks.iter().map(|attack| attack.mean).collect::<Vec<_>>(), [7.0, 5.0, 3.0, 1.0]);
    assert!(ranking.is_whole);
}

#[test]
fn too_many_attacks_are_searched_and_said_not_to_be_all() {
    let ticks: String = "ABCEFGHIJK".chars().map(|letter| format!("Trick {letter} = no\n")).collect();
    let text =
        format!("Sheet:\nMax HP = 99\nAction:\n{ticks}Attack:\nDamage = 9 + Trick A + Trick K + Trick F - Trick B");
    let ranking = Ranking::of(&first_matchup(&pair(&text, &json!({})))).unwrap();
    assert_eq!((ranking.attacks[0].mean, ranking.is_whole), (12.0, false));
}

/// The chance that a boxer who is about to jab wins, when both go on jabbing.
fn jabbing(own: i32, other: i32) -> f64 {
    if own <= 0 || other <= 0 {
        return f64::from(other <= 0);
    }
    let (hit, miss) = (4.0 / 6.0, 2.0 / 6.0);
    // A miss each leaves things as they were.
    (hit * (1.0 - jabbing(other - 1, own)) + miss * hit * jabbing(own - 1, other)) / (1.0 - miss * miss)
}

#[test]
fn advice_agrees_with_a_duel_solved_by_brute_force_however_it_is_shared_out() {
    let fight = started(&pair(BOXING, &json!({"name": "Foe"})));
    let after = |hit: f64, damage: i32| hit * (1.0 - jabbing(3 - damage, 3)) + (1.0 - hit) * (1.0 - jabbing(3, 3));
    let solved = [
        ("Foe: Swing", after(0.5, 3)),
        ("Foe: Jab", after(4.0 / 6.0, 1)),
        ("Foe: Flail", after(1.0 / 6.0, 1)),
        ("Pass", after(0.0, 0)),
    ];
    let advice = advised(&fight, 1);
    assert_eq!(advice.len(), solved.len());
    for ((name, prospect), (expected, chance)) in advice.iter().zip(solved) {
        assert_eq!(name, expected);
        assert!(
            (prospect.behind - (solved[0].1 - chance)).abs() <= 1.5 * prospect.margin,
            "{name}: {prospect:?} for {chance}"
        );
    }
    assert!((advice[0].1.chance - solved[0].1).abs() < 0.015 && advice[0].1.runs == 10_000);
    assert!(!advice[1].1.is_too_close_to_call() && advice[3].1.runs < 10_000);
    assert_eq!(advice, advised(&fight, 3));
}

#[test]
fn like_targets_are_too_close_to_call_and_a_dangerous_frail_one_is_picked() {
    let text = "Sheet:\nMax HP = 8\nMight = 1\nAttack:\nDamage = attacker's Might * d2";
    let hero = json!({"name": "Hero", "player": true, "might": 3});
    let advice_against = |foes: [Value; 2]| {
        let sheets: Vec<_> = [hero.clone()].into_iter().chain(foes).collect();
        advised(&started(&scenario(Ruleset::from_text(text).unwrap(), &sheets)), 1)
    };
    let alike = advice_against(["A", "B"].map(|name| json!({"name": name, "max_hp": 3, "might": 4})));
    assert!(alike[1].1.is_too_close_to_call() && !alike[2].1.is_too_close_to_call(), "{alike:?}");
    let unlike = advice_against([json!({"name": "Wall"}), json!({"name": "Witch", "max_hp": 3, "might": 4})]);
    assert!(unlike[0].0 == "Witch: Attack" && !unlike[1].1.is_too_close_to_call(), "{unlike:?}");
}

#[test]
fn the_attack_that_does_most_loses_where_exhaustion_decides_the_fight() {
    let usual = pair(WRESTLING, &json!({"name": "Foe"}));
    let matchup = first_matchup(&usual);
    assert_eq!(named(&matchup, &Ranking::of(&matchup).unwrap().attacks[0].action), "Heave");
    let advice = advised(&started(&usual), 1);
    assert_eq!(advice.iter().map(|(name, _)| name).collect::<Vec<_>>(), ["Foe: Attack", "Pass", "Foe: Heave"]);

    let heaving = pair(WRESTLING, &json!({"name": "Foe", "usual": {"heave": true}}));
    assert_eq!(searched(&heaving, Side::Foes).changes_from(&heaving), ["Foe's Heave: on → off"]);
    assert_eq!(searched(&usual, Side::Foes).scenario, usual);
}

#[test]
fn an_open_question_is_judged_for_the_side_that_is_asked_with_the_dice_that_have_fallen() {
    let text =
        "Sheet:\nMax HP = 5\nAttack:\nRoll = d6 + 4\nDuck = defender's choice(no)\nDamage = if Duck then 0 else Roll";
    let mut fight = started(&pair(text, &json!({"name": "Foe", "orders": {"duck": "ask"}})));
    fight.attack(fight.next_attack(None), &mut Random::seeded(1)).unwrap();
    assert!(matches!(fight.progress().unwrap()[0].resolution.after, Err(Need::Answer(_))));
    let advice = Advice::on_the_question(&fight).unwrap();
    let (side, yes) = (advice.side, advice.moves().next().cloned().unwrap());
    let prospects = played_out(advice, 2);
    assert_eq!((side, &prospects[0].played), (Side::Foes, &yes));
    assert_eq!([prospects[0].chance, prospects[1].chance], [1.0, 0.0]);
}

#[test]
fn the_best_play_is_written_to_the_sheets_and_a_plainly_worse_option_is_never_best() {
    let (random, mut options) = (&mut Random::seeded(1), Usefulness::default());
    let mut campaign = Campaign::new(Ruleset::from_text(BOXING).unwrap(), "Ring", random);
    for sheet in [json!({"name": "Hero", "player": true, "hp": 2}), json!({"name": "Foe"})] {
        campaign.add_sheet((&sheet).into(), random).unwrap();
    }
    let usual = campaign.scenario();
    let tactics = searched(&usual, Side::Heroes);
    assert_eq!((tactics.changes_from(&usual), tactics.is_settled), (vec!["Hero's Blow: Jab → Swing".to_owned()], true));
    let id = usual.squads[0].pick.source.clone();
    campaign.put_sheet(&id, campaign.sheets[&id].clone().with("notes", "Since"));
    campaign.adopt_tactics(&usual, &tactics);
    let kept = ["usual", "hp", "notes"].map(|key| campaign.sheets[&id].get(key).cloned().unwrap());
    assert_eq!(kept, [json!({"blow": "swing"}), json!(2), json!("Since")]);

    let matchup = first_matchup(&usual);
    options.count(&matchup, &Ranking::of(&matchup).unwrap());
    assert_eq!(
        (options.never_best(), options.always_best()),
        (["Blow: Flail", "Blow: Jab"].map(String::from).into(), vec!["Blow: Swing".to_owned()])
    );
}
