//! Items and conditions at the table.

use serde_json::{Value, json};

use super::tests::{in_full, item_on, squad, type_dice};
use super::*;
use crate::campaign::Campaign;
use crate::rules::SystemId;
use crate::rules::aids::{Condition, ITEMS};
use crate::schema::{Record, Sheet, json::encode};

fn started(system: impl Into<Ruleset>, sheets: &[Value]) -> Fight {
    let mut fight = Fight { system: system.into(), ..Fight::default() };
    let squads: Vec<_> = sheets.iter().map(|sheet| squad(sheet, 1)).collect();
    fight.start(&Default::default(), &squads, &mut Random::seeded(1)).unwrap();
    fight
}

/// A Cleric with these items, a Knight at 10 of 100 HP, and an Ogre.
fn party(items: &Value) -> Fight {
    let cleric = json!({"name": "Cleric", "player": true, "wis": 14, "sta": 1, "max_hp": 100, "items": items});
    let knight = json!({"name": "Knight", "player": true, "max_hp": 100, "hp": 10});
    started(SystemId::D10, &[cleric, knight, json!({"name": "Ogre", "max_hp": 50})])
}

fn act(fight: &mut Fight, action: TableAction) -> Result<String, String> {
    fight.act(action, "", &mut Random::seeded(fight.log.cursor.into())).map_err(|fault| fault.to_string())?;
    Ok(latest(fight, Audience::Gm))
}

fn latest(fight: &Fight, audience: Audience) -> String {
    in_full(fight.log.last().unwrap(), audience).join(" ")
}

fn use_item(fight: &mut Fight, user: usize, item: &str, targets: &[usize]) -> Result<String, String> {
    let targets: Vec<_> = targets.iter().copied().map(FighterId).collect();
    let random = &mut Random::seeded(fight.log.cursor.into());
    fight.attack(item_on(FighterId(user), item, &targets), random).map_err(|fault| fault.to_string())?;
    Ok(latest(fight, Audience::Gm))
}

pub(super) fn giving(id: usize, condition: &Value) -> TableAction {
    TableAction::Aid(FighterId(id), AidAction::AddCondition(Record::from(condition).into()))
}

fn turn(fight: &Fight) -> &str {
    fight.scene.fighters[fight.scene.turn.unwrap().0].name()
}

fn hp(fight: &Fight, id: usize) -> i32 {
    fight.scene.fighters[id].hp(&fight.system)
}

fn badges(fight: &Fight, id: usize) -> Vec<String> {
    fight.scene.fighters[id].combatant.conditions().iter().map(|held| held.badge(fight.system.about())).collect()
}

#[test]
fn an_ability_is_paid_for_logged_with_its_working_takes_the_turn_and_is_undone_whole() {
    let mut fight = party(&json!([{"name": "Mend", "amount": "2d10 + Wisdom", "cost": 20}]));
    act(&mut fight, TableAction::TypeDice(Side::Heroes, true)).unwrap();
    let before = fight.scene.clone();
    use_item(&mut fight, 0, "Mend", &[1]).unwrap();
    type_dice(&mut fight, &[7, 0]);
    assert_eq!(
        latest(&fight, Audience::Gm),
        "Cleric uses Mend: Knight +31. (Cleric: Stamina 30 → 10; Knight: HP 10 → 41)"
    );
    let report = &fight.log.last().unwrap().strikes[0].report;
    assert_eq!((report.faces.len(), report.lines[0].text().as_str()), (2, "Amount: 2d10 [7, 10] + Wisdom 14 = 31"));
    assert_eq!(turn(&fight), "Knight");
    let refusal = use_item(&mut fight, 0, "Mend", &[1]).unwrap_err();
    assert_eq!(refusal, "Cleric cannot use Mend. It costs 20 Stamina, and they have 10.");
    fight.undo().unwrap();
    assert_eq!(fight.scene, before);
}

#[test]
fn what_is_wrong_with_an_item_is_named_and_nothing_is_spent() {
    let mut fight = party(&json!([
        {"name": "Typo", "amount": "d6 + Wisdon"},
        {"name": "Zero", "amount": "6 / (HP - 100)"},
        {"name": "Blank"},
        {"name": "Gone", "amount": "1", "quantity": 0},
        {"name": "Deep breath", "effect": "refill", "pool": "End Stamina", "amount": "5"},
        {"name": "Antidote", "effect": "cure", "condition": "Poisoned"},
    ]));
    let before = fight.clone();
    for (item, words) in [
        ("Typo", "there is no “Wisdon”. Did you mean “Wisdom”?"),
        ("Zero", "“6 / (HP - 100)” divides by 0."),
        ("Blank", "Its amount is missing"),
        ("Gone", "There is none left."),
        ("Deep breath", "there is no pool “End Stamina” for it."),
        ("Antidote", "Knight does not have Poisoned."),
    ] {
        let refusal = use_item(&mut fight, 0, item, &[1]).unwrap_err();
        assert!(refusal.contains(words), "{refusal}");
    }
    assert_eq!(fight, before);
}

#[test]
fn a_free_item_leaves_the_turn_and_an_item_gives_the_exhausted_no_stamina() {
    let mut fight = party(&json!([{"name": "Tonic", "effect": "refill", "amount": "9", "free": true}]));
    let drained = |fight: &Fight, end: i32| {
        let sheet = fight.scene.fighters[1].combatant.sheet.clone().with("stamina", 0).with("end_stamina", end);
        TableAction::On(FighterId(1), FighterAction::Overrule(sheet))
    };
    let exhausting = drained(&fight, 0);
    act(&mut fight, exhausting).unwrap();
    assert!(use_item(&mut fight, 0, "Tonic", &[1]).unwrap_err().contains("items give no stamina"));
    let winding = drained(&fight, 1);
    act(&mut fight, winding).unwrap();
    assert!(use_item(&mut fight, 0, "Tonic", &[1]).unwrap().ends_with("uses Tonic: Knight +9 Stamina."));
    assert_eq!(turn(&fight), "Cleric");
}

#[test]
fn a_condition_ticks_as_each_turn_starts_and_one_given_to_whoever_is_about_to_act_starts_at_once() {
    let mut fight = party(&json!([]));
    act(&mut fight, giving(2, &json!({"name": "Poisoned", "hp_lost": "Max HP / 10", "turns": 2}))).unwrap();
    act(&mut fight, TableAction::Pass).unwrap();
    let told = act(&mut fight, giving(1, &json!({"name": "Stunned", "loses_turn": true, "turns": 1}))).unwrap();
    assert!(told.contains("Knight is stunned, and loses the turn. Knight is no longer stunned."), "{told}");
    assert!(
        told.ends_with("Ogre takes 5 damage from Poisoned. (Ogre: Max HP 50 ÷ 10 = 5; Ogre: HP 50 → 45)"),
        "{told}"
    );
    assert!(latest(&fight, Audience::Players).ends_with("Ogre takes 5 damage from Poisoned."));
    for _ in 0..9 {
        act(&mut fight, TableAction::Pass).unwrap();
    }
    assert_eq!((hp(&fight, 2), badges(&fight, 2)), (40, Vec::new()));
}

#[test]
fn a_condition_given_again_starts_afresh_and_one_that_takes_the_turn_does_not_count_it() {
    let rage = json!({"name": "Rage", "stats": {"Wisdom": 6}, "turns": 2});
    let mut fight = party(&json!([
        {"name": "Roar", "effect": "grant", "condition": "Rage", "targets": "self", "gives": rage},
        {"name": "Mend", "amount": "Wisdom"},
    ]));
    use_item(&mut fight, 0, "Roar", &[0]).unwrap();
    assert_eq!(badges(&fight, 0), ["Rage, 2 turns"]);
    act(&mut fight, giving(0, &rage)).unwrap();
    use_item(&mut fight, 0, "Mend", &[1]).unwrap();
    assert_eq!((hp(&fight, 1), badges(&fight, 0).len(), turn(&fight)), (30, 1, "Knight"));
}

#[test]
fn in_a_rulebook_a_condition_moves_what_follows_from_its_stat_but_no_maximum() {
    let text = "Sheet:\nMight = 2\nLift = Might * 10\nMax HP = Might * 100\nPools:\nMana = 5\nAttack:\nDamage = attacker's Lift";
    let item =
        json!({"name": "Hurl", "effect": "damage", "amount": "Lift + Max HP / 100 + Mana", "cost": 2, "free": true});
    let mut fight = started(Ruleset::from_text(text).unwrap(), &[json!({"player": true, "items": [item]}), json!({})]);
    act(&mut fight, giving(0, &json!({"stats": {"might": 1}}))).unwrap();
    use_item(&mut fight, 0, "Hurl", &[1]).unwrap();
    assert_eq!(hp(&fight, 1), 200 - (30 + 2 + 3));
    fight.attack(fight.next_attack(None), &mut Random::seeded(0)).unwrap();
    assert_eq!(hp(&fight, 1), 165 - 30);
}

#[test]
fn automatic_turns_follow_standing_orders_once_a_turn_and_only_while_they_hold() {
    let mut fight = party(&json!([
        {"name": "Dart", "effect": "damage", "amount": "1", "free": true, "order": "always"},
        {"name": "Potion", "amount": "20", "quantity": 5, "order": "ally-third"},
    ]));
    let play = |fight: &mut Fight| {
        fight.play_turn(&mut Random::seeded(0)).unwrap();
        (usize::from(fight.log.last().unwrap().moves()[0].1 == "Attack"), hp(fight, 1))
    };
    for healed in [30, 50] {
        assert_eq!((play(&mut fight), turn(&fight)), ((0, healed - 20), "Cleric"));
        assert_eq!((play(&mut fight), turn(&fight)), ((0, healed), "Knight"));
        act(&mut fight, TableAction::Pass).unwrap();
        act(&mut fight, TableAction::Pass).unwrap();
    }
    assert_eq!((play(&mut fight), hp(&fight, 2), turn(&fight)), ((0, 50), 47, "Cleric"));
    assert_eq!(play(&mut fight), (1, 50));
    fight.undo().unwrap();
    assert_eq!((play(&mut fight), fight.scene.fighters[0].used_of("Potion")), ((1, 50), 2));
}

#[test]
fn the_players_are_told_nothing_of_a_hidden_fighters_items_and_conditions() {
    let mut fight = party(&json!([{"name": "Mend", "amount": "3", "targets": "several"}]));
    act(&mut fight, TableAction::On(FighterId(0), FighterAction::SetHidden(true))).unwrap();
    act(&mut fight, giving(0, &json!({"name": "Poisoned", "hp_lost": "d4"}))).unwrap();
    assert_eq!(latest(&fight, Audience::Readers), "");
    use_item(&mut fight, 0, "Mend", &[0, 1]).unwrap();
    assert_eq!(latest(&fight, Audience::Readers), "Something unseen acts: Knight +3. (Knight: HP 10 → 13)");
}

#[test]
fn healing_the_unhurt_is_not_told_as_healing() {
    let mut fight = party(&json!([]));
    act(&mut fight, TableAction::On(FighterId(1), FighterAction::Heal(1_000))).unwrap();
    assert!(latest(&fight, Audience::Readers).starts_with("Knight regains 90 HP."));
    act(&mut fight, TableAction::On(FighterId(1), FighterAction::Heal(5))).unwrap();
    assert_eq!(latest(&fight, Audience::Readers), "Knight is no different.");
}

#[test]
fn the_damage_box_takes_a_formula_in_the_victims_numbers() {
    let mut fight = party(&json!([]));
    let halving = AidAction::Roll { formula: "HP / 2 + 0d6".to_owned(), action: FighterAction::Damage };
    let told = act(&mut fight, TableAction::Aid(FighterId(2), halving)).unwrap();
    assert!(
        told.starts_with("Ogre takes 25 damage. (Ogre: HP 50 ÷ 2 + 0d6") && told.ends_with("= 25; Ogre: HP 50 → 25)"),
        "{told}"
    );
}

#[test]
fn quantities_and_conditions_that_outlast_a_fight_carry_to_the_sheet_whatever_was_taken_in() {
    let random = &mut Random::seeded(3);
    let mut campaign = Campaign::new(SystemId::Xibalba, "Test", random);
    let flask = json!({"name": "Flask", "effect": "grant", "condition": "regenerating", "quantity": 3, "free": true});
    let hero = json!({"name": "Hero", "player": true, "max_hp": 20, "items": [flask]});
    let [hero, foe] = [hero, json!({})].map(|sheet| campaign.add_sheet(Sheet::from(&sheet), random).unwrap());
    let pick = |source: &_, side| Pick { source: Clone::clone(source), side, count: 1, hidden: false };
    let picks = vec![pick(&hero, Side::Heroes), pick(&foe, Side::Foes)];
    let id = campaign.prepare_fight(Some(Lineup { picks, ..Lineup::default() }), 0, random);
    campaign.start_fight(&id, random).unwrap();
    let curse = json!({"name": "Cursed", "stats": {"luck": -1}, "outlasts": true});
    campaign.play(&id, |fight| fight.attack(item_on(FighterId(0), "Flask", &[FighterId(0)]), random)).unwrap();
    campaign.play(&id, |fight| fight.act(giving(0, &curse), "", random)).unwrap();
    assert_eq!(badges(&campaign.fights[&id], 0), ["Regenerating, 3 turns", "Cursed"]);
    campaign.sheets.get_mut(&hero).unwrap().set("items", vec![Record::from(&flask).with("quantity", 5)]);
    campaign.take_in_edits(&id, random).unwrap();
    campaign.play(&id, |fight| fight.act(TableAction::Finish, "", random)).unwrap();
    campaign.carry_wounds(&id, random).unwrap();
    campaign.rest();
    let sheet = &campaign.sheets[&hero];
    assert_eq!(ITEMS.entries(sheet), [Record::from(&flask).with("quantity", 4)]);
    assert_eq!(encode(&Vec::from_iter(Condition::all(sheet).iter().map(Condition::record))), json!([curse]));
}

#[test]
fn a_stun_out_of_turn_ends_the_turn_that_it_interrupts() {
    let stunned = json!({"name": "Stunned", "loses_turn": true, "turns": 1});
    let flash = json!({"name": "Flash", "effect": "inflict", "condition": "Stunned", "gives": stunned});
    let boss = json!({"name": "Boss", "attacks_per_turn": 2});
    let mut fight = started(SystemId::D10, &[json!({"name": "A", "player": true, "items": [flash]}), boss]);
    act(&mut fight, TableAction::Pass).unwrap();
    use_item(&mut fight, 0, "Flash", &[1]).unwrap();
    assert_eq!((turn(&fight), fight.scene.round, badges(&fight, 1).len()), ("A", 2, 0));
}

#[test]
fn a_poison_given_out_of_turn_ticks_as_often_as_it_says() {
    let poisoned = json!({"name": "Poisoned", "hp_lost": "1", "turns": 3});
    let dart = json!({"name": "Dart", "effect": "inflict", "condition": "Poisoned", "gives": poisoned});
    let mut fight = party(&json!([dart]));
    (0..2).for_each(|_| drop(act(&mut fight, TableAction::Pass)));
    use_item(&mut fight, 0, "Dart", &[2]).unwrap();
    (0..15).for_each(|_| drop(act(&mut fight, TableAction::Pass)));
    assert_eq!(hp(&fight, 2), 47);
}

#[test]
fn nothing_starts_once_the_last_foe_has_fled() {
    let mut fight = party(&json!([]));
    (0..2).for_each(|_| drop(act(&mut fight, TableAction::Pass)));
    act(&mut fight, giving(0, &json!({"name": "Poisoned", "hp_lost": "999"}))).unwrap();
    act(&mut fight, TableAction::On(FighterId(2), FighterAction::SetPresence(Presence::Fled))).unwrap();
    assert_eq!((hp(&fight, 0), fight.scene.round), (100, 1));
}

#[test]
fn a_formula_that_stops_does_not_undo_a_stun() {
    let mut fight = party(&json!([]));
    act(&mut fight, giving(1, &json!({"name": "Odd", "hp_lost": "1 / (HP - 10)"}))).unwrap();
    act(&mut fight, giving(1, &json!({"name": "Stunned", "loses_turn": true}))).unwrap();
    let told = act(&mut fight, TableAction::Pass).unwrap();
    assert!(told.contains("divides by 0") && turn(&fight) == "Ogre", "{told}");
}

#[test]
fn a_guard_for_one_round_lasts_until_its_givers_next_turn() {
    let guarded = json!({"name": "Guarded", "stats": {"def": 5}, "turns": 1, "rounds": true});
    let guard = json!({"name": "Guard", "effect": "grant", "condition": "Guarded", "gives": guarded});
    let mut fight = party(&json!([guard]));
    use_item(&mut fight, 0, "Guard", &[1]).unwrap();
    act(&mut fight, TableAction::Pass).unwrap();
    assert_eq!((turn(&fight), badges(&fight, 1)), ("Ogre", vec!["Guarded, 1 round".to_owned()]));
    act(&mut fight, TableAction::Pass).unwrap();
    assert_eq!((turn(&fight), badges(&fight, 1)), ("Cleric", vec![]));
}

/// A hero with two attacks, their ally, and three foes of whom the last is the weakest.
fn skirmish() -> Fight {
    let system = Ruleset::from_text("Sheet:\nMax HP = 50\nAction:\nMove = Blow | Sweep | Mend\nAttack:\nDamage = 1");
    let hero = json!({"name": "A", "player": true, "attacks_per_turn": 2});
    let foes = [json!({"name": "X"}), json!({"name": "Y"}), json!({"name": "Z", "hp": 9})];
    started(system.unwrap(), &[&[hero, json!({"name": "B", "player": true})], &foes[..]].concat())
}

fn offered(fight: &Fight) -> Vec<usize> {
    fight.draft().attack.aims.iter().map(|aim| aim.target.0).collect()
}

#[test]
fn an_ally_or_several_targets_are_offered_again_only_for_the_action_that_had_them() {
    for (chosen, targets) in [("mend", &[1][..]), ("sweep", &[2, 3, 4])] {
        let mut fight = skirmish();
        let ids: Vec<_> = targets.iter().copied().map(FighterId).collect();
        let action = crate::schema::Action::default().with("move", chosen);
        fight.attack(Pending::new(Actor::Fighter(FighterId(0)), action, &ids), &mut Random::seeded(0)).unwrap();
        assert_eq!(offered(&fight), targets);
        let mut draft = fight.draft();
        draft.attack.action.set("move", "blow");
        fight.keep_draft(draft);
        assert_eq!(offered(&fight), [2]);
    }
}

#[test]
fn the_target_on_offer_is_the_one_that_the_side_aims_at() {
    let mut fight = skirmish();
    act(&mut fight, TableAction::Aim(Side::Heroes, Targeting::Weakest)).unwrap();
    assert_eq!(offered(&fight), [4]);
}
