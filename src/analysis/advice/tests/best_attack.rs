use super::*;
use crate::analysis::{Cost, OddsQuestion};
use crate::campaign::Campaign;
use crate::rules::SystemId;

fn names(matchup: &Matchup, ranked: &[RankedAttack]) -> Vec<String> {
    let of_a_move =
        |attack: &RankedAttack| matchup.system.about().attack_in_words(&attack.action, &matchup.attacker.sheet);
    ranked.iter().map(|attack| attack.item.clone().unwrap_or_else(|| of_a_move(attack))).collect()
}

fn ranked(matchup: &Matchup) -> Vec<String> {
    names(matchup, &Ranking::of(matchup).unwrap().attacks)
}

#[test]
fn the_knights_attacks_are_all_ranked_with_their_own_odds_and_costs_and_none_is_a_sneak() {
    let mut matchup = Campaign::sample(SystemId::D10).matchup();
    matchup.attacker.sheet.set("items", ());
    let Ranking { attacks, is_whole, .. } = Ranking::of(&matchup).unwrap();
    assert_eq!((attacks.len(), is_whole), (4, true));
    assert!(attacks.is_sorted_by_key(|attack| -attack.level()));
    for (attack, name) in attacks.iter().zip(names(&matchup, &attacks)) {
        let mut question = OddsQuestion::from(matchup.clone());
        question.matchup.attacker.action = attack.action.clone();
        let odds = question.answer().unwrap();
        assert_eq!((attack.mean, attack.hurt, attack.runs), (odds.mean, odds.hurt, None));
        let cost = if name.contains("Mighty blow") { 15 } else { 5 };
        assert_eq!(attack.costs, [Cost { pool: "Stamina".into(), least: cost, most: cost }], "{name}");
        assert!(name.starts_with("Direct"), "{name}");
    }
}

#[test]
fn a_granted_option_is_left_as_the_gm_set_it() {
    let mut matchup = first_matchup(&pair(FOOTING, &json!({})));
    assert_eq!(ranked(&matchup), ["Even"]);
    matchup.attacker.action.set("footing", "better");
    assert_eq!(ranked(&matchup), ["Better"]);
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

#[test]
fn items_are_ranked_among_the_attacks_and_heals_apart_on_the_attackers_own_side() {
    let items = json!([
        {"name": "Bomb", "effect": "damage", "amount": "20 * d4"},
        {"name": "Dud", "effect": "damage", "amount": "99", "quantity": 0},
        {"name": "Elixir", "amount": "99"},
    ]);
    let priest = json!({"player": true, "weapons": moves(&["Cure", "Bonk", "War cry", "Lullaby"]), "items": items});
    let matchup = first_matchup(&scenario(SAGA, &[priest, json!({})]));
    let Ranking { attacks, aids, .. } = Ranking::of(&matchup).unwrap();
    assert_eq!(names(&matchup, &attacks), ["Bomb", "Bonk", "Lullaby"]);
    assert_eq!((attacks[0].mean, attacks[0].stays_down), (50.0, 0.5));
    assert_eq!(names(&matchup, &aids), ["Elixir", "Cure", "War cry"]);
    // Someone with 15 HP of 60 has room for 45. A Cure gives 18 + Magic 10 / 2 + d6.
    assert_eq!(aids.iter().map(|aid| (aid.mean_healing * 10.0).round()).collect::<Vec<_>>(), [450.0, 265.0, 0.0]);
    assert_eq!(aids[2].conditions, [("Enraged".to_owned(), 1.0)]);
}

#[test]
fn unarmed_is_ranked_above_a_weapon_only_where_it_does_more() {
    let text = "Sheet:\nMax HP = 9\nWeapon:\nPower = 2\nAttack:\nDamage = weapon's Power";
    let hero = json!({"weapons": [{"name": "Twig", "power": 1}, {"name": "Club"}], "usual": {"weapon": -1}});
    assert_eq!(ranked(&first_matchup(&scenario(text, &[hero, json!({})]))), ["Club", "Unarmed", "Twig"]);
}

#[test]
fn an_option_that_is_plainly_worse_is_never_best() {
    let matchup = first_matchup(&pair(BOXING, &json!({})));
    let mut options = Usefulness::default();
    options.count(&matchup, &Ranking::of(&matchup).unwrap());
    assert_eq!(options.never_best(), ["Blow: Flail", "Blow: Jab"]);
    assert_eq!(options.always_best(), ["Blow: Swing"]);
}
