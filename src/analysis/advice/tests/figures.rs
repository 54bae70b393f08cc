//! The figures that advice stands beside.

use super::*;
use crate::Encounter;
use crate::analysis::{Duel, OddsQuestion};

#[test]
fn a_caster_who_runs_out_of_mana_fights_on_with_a_free_attack() {
    let text = "Sheet:\nMax HP = 10\nPools:\nMana = 1\nMove:\nPower = 2\nCost = 0\nUse:
Allowed = user's Mana >= move's Cost\nuser's Mana -= move's Cost\nAttack:\nDamage = move's Power";
    let weapons = json!([{"name": "Bolt", "power": 6, "cost": 1}, {"name": "Staff"}]);
    let wizard = json!({"name": "Wizard", "player": true, "weapons": weapons, "usual": {"weapon": 0}});
    let by_moves = scenario(text, &[wizard, json!({"name": "Foe"})]);
    let text = "Sheet:\nMax HP = 10\nPools:\nMana = 1\nAction:\nSpell = no\nAttack:
Allowed = attacker's Mana >= Spell\nattacker's Mana -= Spell\nDamage = if Spell then 6 else 2";
    let by_an_option = scenario(text, &[json!({"player": true, "usual": {"spell": true}}), json!({})]);
    for fight in [by_moves, by_an_option] {
        assert_eq!(Duel::from(first_matchup(&fight)).odds().unwrap().lengths, [0.0, 0.0, 1.0]);
        assert_eq!(forecast(fight.battle(), 10).lengths, [0, 0, 10]);
    }
}

#[test]
fn a_duels_exact_odds_count_the_turns_that_a_stunned_fighter_loses() {
    let text = "Sheet:\nMax HP = 1\nAttack:\nHit = d2 is 2\nDamage = 1";
    let stunned = |turns: Option<i32>| json!({"conditions": [{"name": "Stunned", "loses_turn": true, "turns": turns}]});
    let first_wins = |first: Value, second: Value| {
        let duel = Encounter::with_rulebook(text, &json!({}), (&first, &json!({})), (&second, &json!({}))).unwrap();
        (duel.duel_odds(200).unwrap()[0] * 6_000.0).round()
    };
    // Whoever strikes first wins two times in three.
    assert_eq!(first_wins(json!({}), json!({})), 4_000.0);
    assert_eq!(first_wins(stunned(Some(1)), json!({})), 2_000.0);
    assert_eq!(first_wins(json!({}), stunned(Some(1))), 5_000.0);
    assert_eq!(first_wins(stunned(None), json!({})), 0.0);
}

#[test]
fn sampled_odds_give_a_stop_that_comes_once_in_a_million_attacks() {
    let odds = |divisor: &str| {
        let text = format!(
            "Sheet:\nMax HP = 20\nAttack:\nRoll = 10d10!kh5\nLucky = count(8d6, 6, 6)\nDamage = Roll / ({divisor})"
        );
        OddsQuestion::from(first_matchup(&pair(&text, &json!({})))).answer()
    };
    let stop = odds("8 - Lucky").unwrap_err().to_string();
    assert!(stop.contains("by 0"), "{stop}");
    assert!(odds("9 - Lucky").unwrap().runs.is_some());
}
