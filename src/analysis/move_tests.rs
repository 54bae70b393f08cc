//! Odds, duels and fights in a row, where fighters have more to do than attack.

use serde_json::{Value, json};

use super::{Analyst, Batch, Duel, OddsQuestion, Ranking, Scenario, Series};
use crate::combat::{BySide, Side, Start, Targeting};
use crate::fight::{Pick, Squad};
use crate::rules::{Combatant, Matchup, Rest, Ruleset};

const SAGA: &str = include_str!("../../tests/move-cases/saga.txt");

fn matchup(text: &str, attacker: Value, defender: Value) -> Matchup {
    let [attacker, defender] = [attacker, defender].map(|sheet| Combatant::new((&sheet).into()));
    Matchup { system: Ruleset::from_text(text).unwrap(), attacker, defender, ..Matchup::default() }
}

fn scenario(text: &str, squads: Vec<Squad>) -> Scenario {
    let system = Ruleset::from_text(text).unwrap();
    let targeting = BySide::both(Targeting::First);
    Scenario { system, rules: Default::default(), squads, start: Start::Heroes, targeting, rested: false }
}

fn with_move(name: &str) -> Value {
    json!({"weapons": [{"name": name}]})
}

#[test]
fn a_heals_odds_are_of_the_hp_that_it_gives() {
    // 18 + Magic 10 / 2 + d6, on one who lacks 26.
    let odds = OddsQuestion::from(matchup(SAGA, with_move("Cure"), json!({"hp": 34}))).answer().unwrap();
    assert_eq!(
        odds.healing.iter().map(|(amount, chance)| (*amount, (chance * 6.0).round())).collect::<Vec<_>>(),
        [(24, 1.0), (25, 1.0), (26, 4.0)]
    );
    assert_eq!((odds.hurt, odds.harmless), (0.0, None));
}

#[test]
fn the_fallen_can_be_raised_and_a_potion_heals_its_user() {
    let raise = OddsQuestion::from(matchup(SAGA, with_move("Raise"), json!({"hp": 0}))).answer().unwrap();
    let drinker = json!({"hp": 1, "weapons": [{"name": "Potion"}]});
    let potion = OddsQuestion::from(matchup(SAGA, drinker, json!({}))).answer().unwrap();
    assert!((raise.mean_healing() - 13.5).abs() < 1e-9 && (potion.mean_healing() - 28.5).abs() < 1e-9);
}

#[test]
fn a_moves_odds_give_the_chance_of_its_condition_and_refuse_what_cannot_be_paid_for() {
    let odds = OddsQuestion::from(matchup(SAGA, with_move("Lullaby"), json!({}))).answer().unwrap();
    assert!(matches!(&odds.conditions[..], [(name, chance)] if name == "Asleep" && (chance - 0.6).abs() < 1e-9));
    let spent = json!({"mp": 4, "weapons": [{"name": "Lullaby"}]});
    let refusal = OddsQuestion::from(matchup(SAGA, spent, json!({}))).answer().unwrap_err().to_string();
    assert!(refusal.contains("Lullaby") && refusal.contains("MP 4"), "{refusal}");
}

#[test]
fn an_exact_duel_of_a_whole_game_agrees_with_its_simulation() {
    let text = "Sheet:\nMax HP = 7\nPools:\nMP = 2\nCounters:\nFailures\nMove:\nCost = 0\n\
                Move list:\nName | Rule | Targets | Cost | Uses | When\nCut\nTrip | Trip | | | 1 per fight | Round is 2\nCure | Heal | Self | 1\n\
                Condition Prone:\nLasts = 1 round\nCondition Bleeding:\nLasts = 2 turns\nHP -= 1\n\
                Round:\nInitiative = d2\nUse:\nAllowed = user's MP >= move's Cost\nuser's MP -= move's Cost\n\
                Attack:\nHit = target's Prone or d4 > 1\nDamage = d3\nif Damage is 3 then target gets Bleeding\n\
                After:\nif not Hit then target strikes back\nRule Trip:\ntarget gets Prone for 2 rounds\nRule Heal:\ntarget's HP += 3\n\
                Defeat:\nDown = HP <= 1\nDead = HP is 0";
    let duel = Duel::from(matchup(
        text,
        json!({"weapons": [{"name": "Cut"}, {"name": "Trip"}]}),
        json!({"weapons": [{"name": "Cut"}, {"name": "Cure"}]}),
    ));
    let exact = duel.exact(false, 40_000_000).unwrap();
    let sampled = duel.sample().unwrap();
    assert!((0.05..0.95).contains(&exact.first), "{exact:?}");
    assert!((exact.first - sampled.first).abs() < 0.012, "{} against {}", exact.first, sampled.first);
    assert!((exact.mean_rounds().unwrap() - sampled.mean_rounds().unwrap()).abs() < 0.05);
}

#[test]
fn a_duel_with_a_bare_label_is_exact_and_one_past_the_budget_is_simulated() {
    let prone = json!({"max_hp": 8, "conditions": [{"name": "Prone", "turns": 1}]});
    let text = "Sheet:\nMax HP = 8\nCondition Prone:\nAttack:\nDamage = d4 + target's Prone";
    assert_eq!(Duel::from(matchup(text, json!({}), prone)).odds().unwrap().runs, None);
    let boss =
        |names: [&str; 2]| json!({"max_hp": 900, "max_mp": 90, "weapons": names.map(|name| json!({"name": name}))});
    assert!(
        Duel::from(matchup(SAGA, boss(["Venom", "Slash"]), boss(["Cure", "Flame"]))).odds().unwrap().runs.is_some()
    );
}

#[test]
fn in_a_row_uses_come_back_when_they_say_and_kept_numbers_stay() {
    let text = "Sheet:\nMax HP = 1\nKept:\nWins = 0\nMove:\nPower = 1\nAttack:\nDamage = move's Power * (1 + user's Wins)\nAfter:\nuser's Wins += target's HP is 0";
    let wins = |uses: &str, rest: Rest| {
        let squad = |id: &str, side, sheet: Value| Squad {
            pick: Pick { source: id.into(), side, count: 1, hidden: false },
            sheet: (&sheet).into(),
        };
        let fight = |foe_hp: i32| {
            scenario(
                text,
                vec![
                    squad(
                        "hero",
                        Side::Heroes,
                        json!({"player": true, "weapons": [{"name": "Bomb", "uses": uses, "power": 5}]}),
                    ),
                    squad("foe", Side::Foes, json!({"max_hp": foe_hp})),
                ],
            )
        };
        Series::new(&[fight(5), fight(10)], rest, 1, 1).unwrap().tallies().unwrap()[1].wins[0]
    };
    let tried = [("1 per fight", Rest::NONE), ("1 per rest", Rest::NONE), ("1 per rest", Rest(25)), ("1", Rest::FULL)];
    assert_eq!(tried.map(|(uses, rest)| wins(uses, rest)), [1, 0, 1, 0]);
}

#[test]
fn every_move_is_ranked_where_the_usual_one_is_not_the_first() {
    let mage = json!({"weapons": [{"name": "Flame", "takes": 0}, {"name": "Bonk"}]});
    let ranking = Ranking::of(&matchup(SAGA, mage, json!({}))).unwrap();
    assert_eq!(ranking.attacks[0].action.get("weapon"), Some(&json!(0)));
}

#[test]
fn a_batch_stops_short_where_choosing_is_what_makes_it_slow() {
    let text = "Sheet:\nMax HP = 40\nAttack:\nAllowed = enemies(HP) > target's HP / 2\nDamage = 1";
    let sheet = json!({"weapons": [{"name": "Sweep", "targets": "enemies"}]});
    let squad = |side| Squad { pick: Pick { side, count: 100, ..Pick::default() }, sheet: (&sheet).into() };
    let battle = scenario(text, Side::BOTH.map(squad).into()).battle();
    let tally = Analyst::default()
        .simulate(&Batch { battle, seed: 1, planned_runs: 1, runs: 0..1_000, most_ms: None })
        .unwrap();
    assert!(tally.runs < 100, "{}", tally.runs);
}
