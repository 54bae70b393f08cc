//! Turns that are out of the ordinary, at the table and in a forecast, which skips whatever it takes to be empty.

use serde_json::{Value, json};

use super::duel;
use crate::analysis::{Analyst, AttacksNeeded, Batch, Battle};
use crate::dice::Random;
use crate::fight::{AidAction, Fight, FightFault, FighterId, Start, TableAction};
use crate::rules::aids::Condition;
use crate::rules::written::tests::{attack, matchup, started, state};
use crate::schema::{Record, limits};

const GAME: &str = "Sheet:\nMax HP = 10\nCounters:\nProne\nAttack:\nDamage = 1\n";

/// The hero has the turn, and two attacks.
fn at_the_table(text: &str) -> Fight {
    let hero = json!({"name": "Ann", "player": true, "attacks_per_turn": 2});
    started(text, Start::Heroes, &[hero, json!({"name": "Orc"})])
}

fn act(fight: &mut Fight, action: TableAction) -> Result<(), FightFault> {
    fight.act(action, "", &mut Random::seeded(0))
}

fn aid_the_hero(fight: &mut Fight, aid: fn(Condition) -> AidAction, condition: &Value) -> Result<(), FightFault> {
    act(fight, TableAction::Aid(FighterId(0), aid(Record::from(condition).into())))
}

#[test]
fn a_condition_starts_at_once_only_if_it_is_new_and_its_bearer_has_yet_to_act() {
    let poisoned = json!({"name": "Poisoned", "hp_lost": "3"});
    let mut fight = at_the_table(GAME);
    for _ in 0..2 {
        aid_the_hero(&mut fight, AidAction::AddCondition, &poisoned).unwrap();
        assert_eq!(state(&fight, "hp"), [7, 10]);
    }
    let mut fight = at_the_table(GAME);
    attack(&mut fight, &[1]).unwrap();
    aid_the_hero(&mut fight, AidAction::AddCondition, &poisoned).unwrap();
    assert_eq!(state(&fight, "hp"), [10, 9]);
}

#[test]
fn one_who_has_the_most_conditions_can_get_one_of_them_again_but_no_other() {
    let mut fight = at_the_table(GAME);
    let mut mark =
        |nth: usize| aid_the_hero(&mut fight, AidAction::AddCondition, &json!({"name": format!("Mark {nth}")}));
    (0..limits::LIST).try_for_each(&mut mark).unwrap();
    assert_eq!([limits::LIST, 0].map(mark), [Err(FightFault::TooManyConditions), Ok(())]);
}

#[test]
fn a_counter_that_stands_in_for_a_condition_can_be_removed_only_while_it_is_above_zero() {
    let prone = json!({"name": "Prone"});
    let mut fight = at_the_table(GAME);
    aid_the_hero(&mut fight, AidAction::AddCondition, &prone).unwrap();
    assert_eq!(state(&fight, "prone"), [1, 0]);
    aid_the_hero(&mut fight, AidAction::RemoveCondition, &prone).unwrap();
    assert_eq!(state(&fight, "prone"), [0, 0]);
    assert_eq!(aid_the_hero(&mut fight, AidAction::RemoveCondition, &prone), Err(FightFault::NothingTo("remove")));
}

#[test]
fn no_initiative_is_rolled_when_one_side_starts() {
    let text = format!("{GAME}Order:\nInitiative = d20");
    let sheets = [json!({"name": "Ann", "player": true}), json!({"name": "Orc"})];
    let deeds = |text: &str| started(text, Start::Foes, &sheets).log.last().unwrap().deeds.clone();
    assert_eq!(deeds(&text), deeds(GAME));
}

#[test]
fn one_who_stands_with_no_hp_can_use_an_item_that_costs_nothing() {
    let potion = json!({"name": "Potion", "amount": "4", "order": "self-half"});
    let skirmish = duel(&format!("{GAME}Defeat:\nDown = Prone > 0"), &json!({"hp": 0, "items": [potion]}), &json!({}));
    for fought in [skirmish.simulate(1, &[]), skirmish.track(1, &[])] {
        assert_eq!(fought.unwrap().moves[0], (0, "Potion".to_owned(), vec![0]));
    }
}

#[test]
fn one_whose_usual_move_is_for_allies_does_not_strike_back() {
    let healer = json!({"weapons": [{"name": "Jab"}, {"name": "Pat", "targets": "ally"}], "usual": {"weapon": 1}});
    let skirmish = duel(&format!("{GAME}After:\nif user's Hero then target strikes back"), &json!({}), &healer);
    for fought in [skirmish.simulate(1, &[]), skirmish.track(1, &[])] {
        assert_eq!(fought.unwrap().fighters[0]["state"]["hp"], 9);
    }
}

#[test]
fn the_attacks_needed_are_counted_on_a_defender_who_does_not_strike_back() {
    let text = format!("{GAME}After:\ntarget strikes back");
    let needed = AttacksNeeded::of(&matchup(&text, &json!({"hp": 1}), &json!({"hp": 3}))).unwrap();
    assert_eq!(needed.down_by, [0.0, 0.0, 1.0]);
}

#[test]
fn one_who_has_no_attacks_in_a_turn_makes_no_move_even_if_it_is_free_or_takes_all() {
    let text = "Sheet:\nMax HP = 3\nPace = 1\nAttacks per turn = Pace\nAttack:\nDamage = 1";
    for takes in [json!(0), json!("all")] {
        let skirmish = duel(text, &json!({"pace": 0, "weapons": [{"name": "Jab", "takes": takes}]}), &json!({}));
        let forecast = skirmish.forecast(1, 1).unwrap();
        assert!(forecast.moves[0].iter().all(|(_, times)| *times == 0.0), "{forecast:?}");
        let tracked = skirmish.track(9, &[]).unwrap();
        assert_eq!(tracked.moves.iter().map(|(user, ..)| *user).collect::<Vec<_>>(), [1, 1, 1]);
    }
}

#[test]
fn a_forecast_goes_on_with_a_delayed_turn_and_does_not_start_it_afresh() {
    let jab = json!({"name": "Jab", "uses": "9 per turn"});
    let hero = json!({"name": "Ann", "player": true, "hp": 2, "attacks_per_turn": 2, "weapons": [jab]});
    let mut fight = started(GAME, Start::Heroes, &[hero, json!({"name": "Orc"})]);
    attack(&mut fight, &[1]).unwrap();
    act(&mut fight, TableAction::Delay).unwrap();
    let batch = Batch::whole(Battle::rest_of(&fight), 1, 1);
    // She has one attack left, and falls to the orc's second blow before her next turn.
    assert_eq!(Analyst::default().simulate(&batch).unwrap().hp_left, [0, 8]);
}
