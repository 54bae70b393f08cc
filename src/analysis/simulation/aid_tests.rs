//! What duels and fights in a row make of items and conditions.

use serde_json::{Value, json};

use crate::analysis::{Duel, Scenario, Series};
use crate::campaign::Campaign;
use crate::fight::tests::squad;
use crate::rules::{Rest, Ruleset, SystemId};

/// Each attack deals 1 damage, and each fighter has 10 HP.
fn hero_against(mut hero: Value, foe: &Value) -> Scenario {
    let system = Ruleset::from_text("Sheet:\nMax HP = 10\nMight = 1\nAttack:\nDamage = attacker's Might").unwrap();
    (hero["name"], hero["player"]) = ("Hero".into(), true.into());
    Scenario { system, squads: vec![squad(&hero, 1), squad(foe, 1)], ..Campaign::sample(SystemId::D10).scenario() }
}

fn duel(hero: Value) -> Duel {
    let scenario = hero_against(hero, &json!({}));
    scenario.matchup(&scenario.squads[0], &scenario.squads[1]).into()
}

#[test]
fn a_duel_is_exact_too_where_a_condition_or_a_standing_order_has_a_say() {
    let outcome = |hero| duel(hero).odds().map(|odds| (odds.first, odds.runs.is_some(), odds.lengths.len())).unwrap();
    assert_eq!(outcome(json!({"items": [{"amount": "9"}]})), (1.0, false, 10));
    assert_eq!(outcome(json!({"conditions": [{"loses_turn": true, "turns": 1}]})), (0.0, false, 10));
    assert_eq!(outcome(json!({"conditions": [{"stats": {"might": 2}, "turns": 2}]})), (1.0, false, 6));
    let potion = json!({"amount": "5", "quantity": 1, "order": "self-third"});
    assert_eq!(outcome(json!({"hp": 8, "items": [potion]})), (1.0, false, 11));
}

#[test]
fn a_one_off_counts_in_a_duels_first_attack_alone() {
    let mut duel = duel(json!({"conditions": [{"name": "Prone"}]}));
    duel.matchup.attacker.one_offs.push(crate::rules::aids::Condition::moving("might", 3));
    assert_eq!([duel.odds(), duel.sample()].map(|odds| odds.unwrap().lengths.len()), [7, 7]);
}

#[test]
fn quantities_and_lasting_conditions_carry_through_fights_in_a_row() {
    let hp_after = |legs: &[Scenario]| {
        let tallies = Series::new(legs, Rest::NONE, 1, 2).unwrap().tallies().unwrap();
        tallies.iter().map(|tally| tally.hp_left[0] / 2).collect::<Vec<_>>()
    };
    let bomb = json!({"effect": "damage", "amount": "9", "quantity": 1, "order": "always"});
    let bombed = hero_against(json!({"items": [bomb]}), &json!({"max_hp": 4}));
    assert_eq!(hp_after(&[bombed.clone(), bombed]), [10, 7]);

    let curse = json!({"name": "Cursed", "hp_lost": "1", "outlasts": true});
    let hex = json!({"effect": "inflict", "condition": "Cursed", "gives": curse, "order": "always"});
    let legs = [json!({"max_hp": 2, "items": [hex]}), json!({"max_hp": 1})].map(|foe| hero_against(json!({}), &foe));
    assert_eq!(hp_after(&legs), [9, 8]);
}

#[test]
fn an_amount_that_cannot_be_worked_out_stops_the_forecast_with_its_cause() {
    let stop = duel(json!({"conditions": [{"hp_lost": "1 / (Might - 1)"}]})).odds().unwrap_err();
    assert_eq!(stop.to_string(), "“1 / (Might - 1)” divides by 0.");
}
