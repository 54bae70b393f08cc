//! Whole games at the table: moves, replies, conditions, the dying, and the story that is told of them.

use std::sync::Arc;

use serde_json::{Value, json};

use super::tests::{any_step, in_full, item_on, need, squad, type_dice};
use super::*;
use crate::campaign::Campaign;
use crate::dice::Need;
use crate::rules::aids::Condition;
use crate::rules::{Footing, Initiative};
use crate::schema::Sheet;

const SAGA: &str = include_str!("../../tests/move-cases/saga.txt");
const HEROIC: &str = include_str!("../../tests/move-cases/heroic.txt");

/// Every die shows its lowest face, but for a d100 or a d20, which shows the next of these.
fn dice(faces: &[i32]) -> Random {
    let faces = std::sync::Mutex::new(Vec::from_iter(faces.iter().rev().copied()));
    let face = move |low, high| if high >= 20 { faces.lock().unwrap().pop().unwrap_or(low) } else { low };
    Random::loaded(Arc::new(face))
}

fn sheet(name: &str, is_a_hero: bool, moves: &[&str], values: &Value) -> Value {
    let moves: Vec<Value> = moves.iter().map(|name| json!({"name": name})).collect();
    let mut sheet = json!({"name": name, "player": is_a_hero, "weapons": moves});
    sheet.as_object_mut().unwrap().extend(values.as_object().unwrap().clone());
    sheet
}

pub(super) fn started(text: &str, sheets: &[Value]) -> Fight {
    let mut fight = Fight { system: Ruleset::from_text(text).unwrap(), ..Fight::default() };
    let squads: Vec<_> = sheets.iter().map(|sheet| squad(sheet, 1)).collect();
    fight.start(&Default::default(), &squads, &mut dice(&[])).unwrap();
    fight
}

/// They go in this order.
fn saga() -> Fight {
    let potions = json!([{"name": "Elixir", "amount": "2d6", "quantity": 2}]);
    let sheets = [
        sheet(
            "Mina",
            true,
            &["Bonk", "Cure", "Raise", "Blizzard", "Potion"],
            &json!({"speed": 40, "mind": 18, "items": potions}),
        ),
        sheet("Kite", true, &["Venom", "War cry"], &json!({"speed": 30, "hp": 20})),
        sheet("Lich", false, &["Dark wave", "Slash"], &json!({"speed": 20, "max_hp": 600})),
        sheet("Wolf", false, &["Slash"], &json!({"max_mp": 0})),
    ];
    started(SAGA, &sheets)
}

fn heroic() -> Fight {
    let sheets = [
        sheet("Wren", true, &["Bow", "Fireball", "Rouse", "Hold"], &json!({"max_slots": 3})),
        sheet("Bram", true, &["Sword"], &json!({})),
        sheet("Orc", false, &["Sword"], &json!({})),
        sheet("Imp", false, &["Spark"], &json!({})),
    ];
    started(HEROIC, &sheets)
}

fn id(fight: &Fight, name: &str) -> FighterId {
    FighterId(fight.scene.fighters.iter().position(|fighter| fighter.name() == name).unwrap())
}

fn fighter<'a>(fight: &'a Fight, name: &str) -> &'a Fighter {
    &fight.scene.fighters[id(fight, name).0]
}

pub(super) fn holder(fight: &Fight) -> &str {
    fight.scene.fighters[fight.scene.holder(&fight.system).unwrap().0].name()
}

/// What a tap on a move's button sets up.
fn picked(fight: &Fight, user: &str, name: &str) -> Pending {
    let usables = fighter(fight, user).usables(fight.system.about());
    let usable = usables.iter().find(|usable| usable.name() == name).unwrap();
    fight.with_move(&fight.next_attack(Some(id(fight, user))), usable)
}

fn aimed(fight: &Fight, user: &str, name: &str, target: &str) -> Pending {
    let mut pending = picked(fight, user, name);
    pending.choose(id(fight, target), false);
    pending
}

pub(super) fn story(fight: &Fight, audience: Audience) -> Vec<String> {
    fight.log.last().unwrap().told(audience).iter().map(|told| told.story.join(" ")).collect()
}

/// Makes a move on its own targets, and gives its story.
fn make(fight: &mut Fight, user: &str, name: &str, faces: &[i32]) -> String {
    fight.attack(picked(fight, user, name), &mut dice(faces)).unwrap();
    story(fight, Audience::Gm).swap_remove(0)
}

pub(super) fn act(fight: &mut Fight, action: TableAction) {
    fight.act(action, "", &mut dice(&[])).unwrap();
}

pub(super) fn on(fight: &mut Fight, name: &str, action: FighterAction) {
    act(fight, TableAction::On(id(fight, name), action));
}

#[test]
fn a_move_brings_its_own_targets_and_the_main_button_names_both() {
    let fight = saga();
    let words = ["Bonk", "Cure", "Blizzard", "Potion", "Elixir", "Raise"];
    let words = words.map(|name| fight.move_in_words(&picked(&fight, "Mina", name)));
    assert_eq!(words, ["Bonk on Lich", "Cure on Kite", "Blizzard on both", "Potion", "Elixir on Kite", "Raise"]);
}

#[test]
fn each_move_is_offered_with_its_cost_its_uses_and_why_it_cannot_be_made() {
    let mut fight = saga();
    let offers = |fight: &Fight| fight.offers(&fight.next_attack(Some(id(fight, "Mina"))));
    let prices: Vec<String> = offers(&fight).into_iter().map(|offer| offer.price).collect();
    assert_eq!(prices, ["", "5 MP", "12 MP", "9 MP", "1 left", "2 left"]);
    for name in ["Blizzard", "Blizzard", "Potion"] {
        make(&mut fight, "Mina", name, &[]);
    }
    let hindered: Vec<_> = offers(&fight).into_iter().map(|offer| offer.hindrance.unwrap_or_default()).collect();
    assert_eq!([&hindered[0], &hindered[1], &hindered[4]], ["", "MP 2 < Cost 5.", "There is none left."]);
    assert_eq!(offers(&fight)[1].price, "5 MP");
    let refusal = fight.attack(picked(&fight, "Mina", "Cure"), &mut dice(&[])).unwrap_err();
    assert_eq!(refusal.to_string(), "Mina cannot use Cure. MP 2 < Cost 5.");
    assert_eq!(fight.move_in_words(&fight.next_attack(Some(id(&fight, "Mina")))), "Bonk on Lich");
}

#[test]
fn one_who_has_only_one_attack_is_offered_no_list() {
    let fight = saga();
    assert_eq!(fight.offers(&fight.next_attack(Some(id(&fight, "Wolf")))), []);
}

#[test]
fn a_headline_says_what_changed_and_a_poisons_harm_has_a_row_of_its_own() {
    let mut fight = saga();
    assert_eq!(make(&mut fight, "Mina", "Cure", &[]), "Mina casts Cure: Kite +28.");
    make(&mut fight, "Kite", "Venom", &[1]);
    let told = ["Kite hits Lich with Venom for 5 damage. Lich is poisoned.", "Lich takes 30 damage from Poisoned."];
    assert_eq!([story(&fight, Audience::Gm), story(&fight, Audience::Players)], [told; 2]);
    assert_eq!(make(&mut fight, "Lich", "Dark wave", &[1, 100]), "Lich's Dark wave hits Mina for 4, and misses Kite.");
    let players = format!("{:?}", fight.told(Audience::Players));
    assert!(!players.contains("MP 20 → 8") && !players.contains("565") && !players.contains("3 turns"), "{players}");
}

#[test]
fn the_working_leaves_out_lines_that_did_nothing() {
    let mut fight = heroic();
    make(&mut fight, "Wren", "Bow", &[15]);
    let results: Vec<_> = fight.log.last().unwrap().strikes[0].report.lines.iter().map(|line| &line.result).collect();
    assert_eq!(results, ["Roll 15", "Hit", "Blow 1", "Damage 1"]);
}

#[test]
fn any_move_is_offered_again_as_it_was_made() {
    for (name, words) in [("Cure", "Cure on Kite"), ("Elixir", "Elixir on Kite"), ("Blizzard", "Blizzard on both")] {
        let mut fight = saga();
        make(&mut fight, "Mina", name, &[]);
        (0..3).for_each(|_| act(&mut fight, TableAction::Pass));
        assert_eq!(fight.move_in_words(&fight.draft().attack), words);
    }
}

#[test]
fn the_gm_may_aim_any_move_at_anyone() {
    let mut fight = saga();
    on(&mut fight, "Kite", FighterAction::Damage(99));
    let others = fight.other_targets(&picked(&fight, "Mina", "Bonk"));
    assert_eq!(others, ["Mina", "Kite"].map(|name| id(&fight, name)));
    for (name, target, told) in [
        ("Bonk", "Mina", "Mina hits Mina with Bonk for 5 damage."),
        ("Bonk", "Kite", "Mina hits Kite with Bonk for 5 damage."),
        ("Cure", "Lich", "Mina casts Cure on Lich."),
        ("Cure", "Kite", "Mina casts Cure: Kite +28. Kite is up again."),
    ] {
        fight.attack(aimed(&fight, "Mina", name, target), &mut dice(&[])).unwrap();
        assert_eq!(story(&fight, Audience::Gm)[0], told);
    }
}

#[test]
fn what_is_rolled_once_is_asked_once_and_can_be_given_as_its_total() {
    let mut fight = heroic();
    act(&mut fight, TableAction::TypeDice(Side::Heroes, true));
    fight.attack(picked(&fight, "Wren", "Fireball"), &mut dice(&[])).unwrap();
    let total = fight.progress().unwrap()[0].resolution.total.clone().unwrap();
    assert_eq!(total.kind(), "4d6");
    let mut pending = fight.pending.clone().unwrap();
    pending.script_mut(0).faces.push(total.retyped("14").unwrap());
    fight.attack(pending, &mut dice(&[1, 20])).unwrap();
    assert_eq!(story(&fight, Audience::Gm), ["Wren's Fireball hits Orc for 14, Imp for 7."]);
    assert_eq!(fighter(&fight, "Wren").combatant.sheet.get("slots"), Some(&json!(2)));
}

#[test]
fn a_reply_has_its_own_dice_and_is_corrected_and_undone_with_its_move() {
    let text = "Sheet:\nMax HP = 50\nAttack:\nDamage = d6\nif not Reply then target strikes back";
    let mut fight = started(text, &[json!({"name": "A", "player": true}), json!({"name": "B"})]);
    on(&mut fight, "B", FighterAction::SetTypesDice(true));
    let before = fight.scene.clone();
    fight.attack(fight.next_attack(None), &mut dice(&[])).unwrap();
    assert_eq!(fight.progress().unwrap().last().unwrap().attacker, Some(FighterId(1)));
    type_dice(&mut fight, &[4]);
    assert_eq!(story(&fight, Audience::Gm), ["A hits B for 1 damage. B strikes back, and hits A for 4 damage."]);
    let a = FighterId(0);
    let b = FighterId(1);
    assert_eq!(fight.log.last().unwrap().moves(), [(a, "Attack", vec![b]), (b, "Attack", vec![a])]);
    let entry = fight.undo().unwrap();
    assert_eq!(fight.scene, before);
    let mut corrected = entry.attack_with_dice().unwrap();
    corrected.script_mut(1).damage = Some(9);
    fight.attack(corrected, &mut dice(&[])).unwrap();
    assert_eq!([a, b].map(|id| fight.scene.fighters[id.0].hp(&fight.system)), [41, 49]);
}

#[test]
fn the_dying_take_their_turn_with_their_own_die_until_they_are_dead() {
    let mut fight = heroic();
    on(&mut fight, "Bram", FighterAction::Damage(99));
    on(&mut fight, "Bram", FighterAction::SetTypesDice(true));
    for (face, told) in [(5, "Bram is dying: Failures 0 → 1."), (1, "Bram is dying: Failures 1 → 3. Bram is dead.")]
    {
        while fight.scene.awaited(&fight.system).is_none() {
            act(&mut fight, TableAction::Pass);
        }
        assert!(holder(&fight) == "Bram" && fight.status(Audience::Players).rows[1].has_turn);
        act(&mut fight, TableAction::Pass);
        assert!(matches!(need(&fight), Some(Need::Die(die)) if die.kind() == "d20"));
        type_dice(&mut fight, &[face]);
        assert_eq!((story(&fight, Audience::Players), holder(&fight)), (vec![told.to_owned()], "Orc"));
    }
    act(&mut fight, TableAction::Finish);
    assert_eq!(fighter(&fight, "Bram").absence(&fight.system), Some("dead"));
}

#[test]
fn one_who_rises_as_they_lie_dying_has_their_turn() {
    let mut fight = heroic();
    on(&mut fight, "Bram", FighterAction::Damage(99));
    act(&mut fight, TableAction::Pass);
    fight.act(TableAction::Pass, "", &mut dice(&[20])).unwrap();
    assert_eq!(story(&fight, Audience::Gm), ["Bram is dying: +1 HP. Bram is up again."]);
    assert_eq!(fight.scene.turn, Some(id(&fight, "Bram")));
}

#[test]
fn down_and_dead_follow_the_rulebook_whatever_hp_is_left() {
    let text = "Sheet:\nMax HP = 9\nCondition Routed:\nAttack:\nDamage = 1\nDefeat:\nDown = HP is 0 or Routed";
    let mut fight = started(text, &[json!({"name": "A", "player": true}), json!({"name": "B"})]);
    act(&mut fight, TableAction::Aid(FighterId(1), AidAction::AddCondition(Condition::label("Routed"))));
    assert_eq!(story(&fight, Audience::Players), ["B is routed. B is down."]);
    assert_eq!(fight.scene.outcome(&fight.system), Some(Outcome::Won(Side::Heroes)));
    let mut fight = heroic();
    on(&mut fight, "Orc", FighterAction::Damage(99));
    assert_eq!(fighter(&fight, "Orc").footing(&fight.system), Footing::Dead);
}

#[test]
fn each_rounds_order_is_logged_and_saved_and_can_be_typed() {
    let mut fight = saga();
    assert_eq!(story(&fight, Audience::Players)[1], "The order is Mina, Kite, Lich, Wolf.");
    assert_eq!(fighter(&fight, "Lich").initiative, Some(Initiative::new(21, 1)));
    act(&mut fight, TableAction::SetInitiatives(vec![(FighterId(3), Initiative::new(50, 1))]));
    let turns = [(); 5].map(|()| {
        let name = holder(&fight).to_owned();
        act(&mut fight, TableAction::Pass);
        name
    });
    assert_eq!(turns, ["Wolf", "Mina", "Kite", "Lich", "Mina"]);
}

#[test]
fn the_log_says_until_when_someone_delays() {
    let mut fight = saga();
    act(&mut fight, TableAction::Delay);
    assert_eq!(story(&fight, Audience::Players), ["Mina delays until after Kite."]);
}

#[test]
fn a_roll_goes_into_the_log_and_leaves_the_turn_and_a_foes_is_kept_from_the_players() {
    let mut fight = heroic();
    for (name, players) in [("Bram", 1), ("Orc", 0)] {
        let roll = Pending::alone(id(&fight, name), PendingKind::Roll("d20 + Armor".to_owned(), Some(20)));
        fight.attack(roll, &mut dice(&[7])).unwrap();
        assert_eq!(story(&fight, Audience::Gm), [format!("{name} rolls d20 + Armor: 20 against 20, a success.")]);
        assert_eq!((story(&fight, Audience::Players).len(), holder(&fight)), (players, "Wren"));
    }
}

#[test]
fn the_foes_choose_their_moves_as_a_forecast_does_and_say_why_they_pass() {
    let sheets = [
        sheet("A", true, &["Bonk"], &json!({})),
        sheet("Priest", false, &["Smite", "Cure"], &json!({"speed": 30, "hp": 9, "max_mp": 5})),
    ];
    let mut fight = started(SAGA, &sheets);
    fight.play_foes(&mut dice(&[])).unwrap();
    assert_eq!(story(&fight, Audience::Players), ["Priest casts Cure: Priest +24."]);
    act(&mut fight, TableAction::Pass);
    fight.play_foes(&mut dice(&[])).unwrap();
    assert_eq!(story(&fight, Audience::Gm), ["Priest cannot use Smite. MP 0 < Cost 5. Priest passes."]);
    assert_eq!(story(&fight, Audience::Players), ["Priest passes."]);
}

#[test]
fn a_free_move_is_made_once_a_turn_and_uses_per_turn_come_back() {
    let bear = sheet("Bear", true, &["Beak", "Claws", "Quick word"], &json!({"level": 5, "max_slots": 9}));
    let mut fight = started(HEROIC, &[bear, sheet("Orc", false, &["Sword"], &json!({}))]);
    for name in ["Quick word", "Beak"] {
        make(&mut fight, "Bear", name, &[]);
        assert!(fight.attack(picked(&fight, "Bear", name), &mut dice(&[])).is_err(), "{name} was made twice");
    }
    assert_eq!(
        (fight.attacks_this_turn(), fight.move_in_words(&fight.draft().attack).as_str()),
        (Some(2), "Claws on Orc")
    );
    make(&mut fight, "Bear", "Claws", &[]);
    act(&mut fight, TableAction::Pass);
    assert!(fight.offers(&fight.draft().attack).iter().all(|offer| offer.hindrance.is_none()));
}

#[test]
fn uses_kept_numbers_and_conditions_that_outlast_carry_to_the_sheet_with_their_figures() {
    let text = "Sheet:\nMax HP = 50\nKept:\nXP = 0\nCondition Cursed:\nOutlasts = yes\nCondition Warm:\n\
                Attack:\nDamage = 1\nuser's XP += 5\nuser gets Cursed\nuser gets Warm";
    let random = &mut Random::seeded(3);
    let mut campaign = Campaign::new(Ruleset::from_text(text).unwrap(), "Test", random);
    let moves = ["3", "3 per rest", "3 per fight"].map(|uses| json!({"name": uses, "uses": uses}));
    let items = json!([{"name": "Potion", "amount": "1", "quantity": 3}]);
    let hero = json!({"name": "A", "player": true, "xp": 10, "weapons": moves, "items": items});
    let [hero, foe] = [hero, json!({})].map(|sheet| campaign.add_sheet(Sheet::from(&sheet), random).unwrap());
    let pick = |source: &_, side| Pick { source: Clone::clone(source), side, count: 1, hidden: false };
    let picks = vec![pick(&hero, Side::Heroes), pick(&foe, Side::Foes)];
    let id = campaign.prepare_fight(Some(Lineup { picks, ..Lineup::default() }), 0, random);
    campaign.start_fight(&id, random).unwrap();
    let play = |fight: &mut Fight| {
        ["3", "3 per rest", "3 per fight"].iter().for_each(|name| drop(make(fight, "A", name, &[])));
        fight.attack(item_on(FighterId(0), "Potion", &[FighterId(0)]), &mut dice(&[]))
    };
    campaign.play(&id, play).unwrap();
    campaign.sheets.get_mut(&hero).unwrap().set("xp", 100);
    campaign.sheets.get_mut(&hero).unwrap().set("max_hp", 60);
    campaign.take_in_edits(&id, random).unwrap();
    campaign.play(&id, |fight| fight.act(TableAction::Finish, "", random)).unwrap();
    campaign.carry_wounds(&id, random).unwrap();
    let left = |campaign: &Campaign| {
        campaign.about().moves(&campaign.sheets[&hero]).iter().map(|made| made.uses_left).collect::<Vec<_>>()
    };
    assert_eq!(left(&campaign), [2, 2, 3]);
    let told = in_full(campaign.fights[&id].log.last().unwrap(), Audience::Gm).join(" ");
    for figures in ["XP 100 → 115", "Potion: Quantity 3 → 2", "3 per rest: Uses left all → 2", "Cursed added"] {
        assert!(told.contains(figures) && !told.contains("Warm"), "{figures} in {told}");
    }
    campaign.rest();
    assert_eq!(left(&campaign), [2, 3, 3]);
}

#[test]
fn odds_in_a_fight_know_the_round_and_who_else_stands() {
    let text = "Sheet:\nMax HP = 99\nAttack:\nDamage = Round * 10 + allies(1)";
    let mut fight = started(text, &["A", "B", "X"].map(|name| json!({"name": name, "player": name != "X"})));
    (0..3).for_each(|_| act(&mut fight, TableAction::Pass));
    let attack = fight.next_attack(None);
    let odds = crate::analysis::OddsQuestion::from(fight.matchup(&attack, &attack.aims[0]).unwrap()).answer().unwrap();
    fight.attack(attack, &mut dice(&[])).unwrap();
    assert_eq!((odds.mean, fighter(&fight, "X").hp(&fight.system)), (22.0, 77));
}

#[test]
fn any_steps_of_a_whole_game_are_saved_and_undone_whole() {
    for (seed, start) in (0..6).flat_map(|seed| [(seed, saga()), (seed, heroic())]) {
        let sheets: Vec<Sheet> = start.scene.fighters.iter().map(|fighter| fighter.combatant.sheet.clone()).collect();
        let mut fight = start.clone();
        let random = &mut Random::seeded(seed);
        for _ in 0..40 {
            let drafted = fight.draft().attack;
            let offers = fight.offers(&drafted);
            match offers.get(random.below(12) as usize).filter(|_| fight.pending.is_none()) {
                Some(offer) => drop(fight.attack(fight.with_move(&drafted, &offer.usable), random)),
                None => any_step(&mut fight, &sheets, random.word()),
            }
        }
        let mut read: Fight = json::decode(json::encode(&fight)).unwrap();
        assert_eq!(read, fight);
        while read.undo().is_ok() {}
        assert_eq!(read.scene, start.scene);
        while read.redo().is_ok() {}
        assert_eq!(read.scene, fight.scene);
    }
}

#[test]
fn an_items_damage_and_the_gms_come_off_what_the_rulebook_says_damage_takes() {
    let text = "Sheet:\nMax HP = 20\nPools:\nShield = 5\nAttack:\nDamage = 1\nDefeat:\nDamage takes = Shield, HP";
    let bomb = json!([{"id": "bomb", "name": "Bomb", "effect": "damage", "amount": "7"}]);
    let mut fight = started(text, &[json!({"name": "A", "player": true, "items": bomb}), json!({"name": "B"})]);
    let left =
        |fight: &Fight, name| fight.system.about().vitals(&fighter(fight, name).combatant.sheet).numbers[..2].to_vec();
    make(&mut fight, "A", "Bomb", &[]);
    assert_eq!(left(&fight, "B"), [18, 0]);
    on(&mut fight, "A", FighterAction::Damage(3));
    assert_eq!(left(&fight, "A"), [20, 2]);
    assert_eq!(in_full(fight.log.last().unwrap(), Audience::Gm), ["A takes 3 damage. (A: Shield 5 → 2)"]);
    on(&mut fight, "B", FighterAction::Overrule(Sheet::from(&json!({"name": "B"}))));
    on(&mut fight, "B", FighterAction::Damage(3));
    assert_eq!(in_full(fight.log.last().unwrap(), Audience::Players), ["B takes 3 damage."]);
    on(&mut fight, "A", FighterAction::Damage(99));
    assert_eq!(left(&fight, "A"), [0, 0]);
}
