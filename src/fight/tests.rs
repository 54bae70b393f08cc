use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::campaign::Campaign;
use crate::dice::Need;
use crate::rules::SystemId;
use crate::rules::aids::Condition;
use crate::rules::sheet::name;
use crate::schema::{Action, FightId, Sheet};

pub(crate) fn squad(sheet: &Value, count: u8) -> Squad {
    let sheet = Sheet::from(sheet);
    Squad { pick: Pick { source: name(&sheet).into(), side: Side::of(&sheet), count, hidden: false }, sheet }
}

fn started(system: SystemId, rules: &Value, start: Start, sheets: &[Value]) -> Fight {
    let mut fight = Fight { system: system.into(), lineup: Lineup { start, ..Lineup::default() }, ..Fight::default() };
    let squads: Vec<_> = sheets.iter().map(|sheet| squad(sheet, 1)).collect();
    fight.start(&rules.into(), &squads, &mut Random::seeded(1)).unwrap();
    fight
}

fn d10(sheets: &[Value]) -> Fight {
    started(SystemId::D10, &json!({}), Start::Heroes, sheets)
}

fn abc() -> Fight {
    let sheets = [("A", true), ("B", true), ("C", false)]
        .map(|(name, player)| json!({"name": name, "player": player, "max_hp": 10}));
    started(SystemId::Xibalba, &json!({}), Start::Heroes, &sheets)
}

fn act(fight: &mut Fight, action: TableAction) {
    fight.act(action, "", &mut Random::seeded(fight.log.cursor.into())).unwrap();
}

fn on(fight: &mut Fight, id: usize, action: FighterAction) {
    act(fight, TableAction::On(FighterId(id), action));
}

fn remove(fight: &mut Fight, id: usize) {
    on(fight, id, FighterAction::SetPresence(Presence::Removed));
}

fn turn(fight: &Fight) -> (&str, u32) {
    (fight.scene.fighters[fight.scene.turn.unwrap().0].name(), fight.scene.round)
}

fn names(fight: &Fight) -> Vec<&str> {
    fight.scene.in_order().map(|(_, fighter)| fighter.name()).collect()
}

fn value(fight: &Fight, id: usize, key: &str) -> Value {
    fight.scene.fighters[id].combatant.sheet.get(key).cloned().into()
}

fn attack(fight: &mut Fight, seed: u64) {
    fight.attack(fight.next_attack(None), &mut Random::seeded(seed)).unwrap();
}

pub(super) fn need(fight: &Fight) -> Option<Need> {
    fight.progress().ok()?.pop()?.resolution.after.err()
}

/// Each row that an entry is told in, with its figures in brackets.
pub(crate) fn in_full(entry: &Entry, audience: Audience) -> Vec<String> {
    let row = |told: LogRow| match told.remarks.join("; ") {
        figures if figures.is_empty() => told.story.join(" "),
        figures => format!("{} ({figures})", told.story.join(" ")),
    };
    entry.told(audience).into_iter().map(row).collect()
}

pub(crate) fn item_on(user: FighterId, item: &str, targets: &[FighterId]) -> Pending {
    Pending { does: PendingKind::Item(item.into()), ..Pending::new(Actor::Fighter(user), Action::default(), targets) }
}

/// Gives these faces to the dice that the step under way asks for, in turn.
pub(super) fn type_dice(fight: &mut Fight, faces: &[i32]) {
    for face in faces {
        let Some(Need::Die(die)) = need(fight) else { panic!("no die waits for {face}") };
        let mut pending = fight.pending.clone().unwrap();
        let script = pending.script_mut(fight.progress().unwrap().len() - 1);
        script.faces.push(die.retyped(&face.to_string()).unwrap());
        fight.attack(pending, &mut Random::seeded(0)).unwrap();
    }
}

/// Gives a fighter a condition that changes one stat.
pub(crate) fn changing(id: FighterId, stat: &str, amount: i32, turns: Option<i32>) -> TableAction {
    TableAction::Aid(id, AidAction::AddCondition(Condition { turns, ..Condition::moving(stat, amount) }))
}

#[test]
fn removing_the_last_foe_starts_no_round_and_removing_all_leaves_an_empty_fight() {
    let mut fight = abc();
    (0..2).for_each(|_| act(&mut fight, TableAction::Pass));
    remove(&mut fight, 2);
    assert_eq!((fight.scene.turn, fight.scene.round), (None, 1), "the fight is decided");

    (0..2).for_each(|id| remove(&mut fight, id));
    assert_eq!((names(&fight).len(), fight.scene.outcome(&fight.system)), (0, Some(Outcome::NobodyStands)));
}

#[test]
fn removing_an_earlier_fighter_keeps_the_turn() {
    let mut fight = abc();
    act(&mut fight, TableAction::Pass);
    remove(&mut fight, 0);
    assert_eq!(turn(&fight), ("B", 1));
}

#[test]
fn the_fallen_are_skipped_and_with_everyone_down_the_fight_is_over() {
    let mut fight = abc();
    (0..2).for_each(|_| act(&mut fight, TableAction::Pass));
    on(&mut fight, 0, FighterAction::Damage(50));
    act(&mut fight, TableAction::Pass);
    assert_eq!(turn(&fight), ("B", 2));
    (1..3).for_each(|id| on(&mut fight, id, FighterAction::Damage(50)));
    assert_eq!(fight.scene.outcome(&fight.system), Some(Outcome::NobodyStands));
}

#[test]
fn undo_restores_hp_lost_past_zero_and_healing_stops_at_the_maximum() {
    let mut fight =
        d10(&[json!({"name": "A", "player": true, "max_hp": 80, "hp": 30}), json!({"max_hp": 10, "hp": 8})]);
    on(&mut fight, 0, FighterAction::Damage(50));
    fight.undo().unwrap();
    assert_eq!((fight.scene.fighters[0].hp(&fight.system), turn(&fight)), (30, ("A", 1)));
    on(&mut fight, 1, FighterAction::Heal(5));
    assert_eq!(fight.scene.fighters[1].hp(&fight.system), 10);
}

#[test]
fn copies_are_numbered_and_independent_and_no_label_is_used_twice() {
    let mut fight = abc();
    let nupi = json!({"name": "Nupi", "max_hp": 9});
    act(&mut fight, TableAction::Join(squad(&nupi, 3)));
    on(&mut fight, 4, FighterAction::Damage(4));
    remove(&mut fight, 3);
    act(&mut fight, TableAction::Join(squad(&nupi, 1)));
    assert_eq!(names(&fight)[3..], ["Nupi 2", "Nupi 3", "Nupi 4"]);
    assert_eq!([4, 5, 6].map(|id| fight.scene.fighters[id].hp(&fight.system)), [5, 9, 9]);
}

#[test]
fn a_fight_refuses_its_201st_fighter() {
    let mut fight = abc();
    let crowd = TableAction::Join(squad(&json!({}), 198));
    assert_eq!(fight.act(crowd, "", &mut Random::seeded(0)), Err(FightFault::TooManyFighters));
    assert_eq!(fight, abc());
}

#[test]
fn ranged_fighters_strike_first_unless_surprised() {
    let bow = json!([{"name": "Bow", "kind": "ranged"}]);
    let sheets = [
        json!({"name": "Knight", "player": true}),
        json!({"name": "Archer", "player": true, "weapons": bow}),
        json!({"name": "Orc"}),
    ];
    let order =
        |on: bool, start| names(&started(SystemId::GoldenRule, &json!({"first_strike": on}), start, &sheets)).join(" ");
    assert_eq!(order(true, Start::Foes), "Archer Orc Knight");
    assert_eq!(order(true, Start::HeroesAmbushed), "Orc Knight Archer");
    assert_eq!(order(false, Start::Spotted), "Knight Archer Orc");
}

#[test]
fn an_exhausted_fighter_recovers_but_loses_the_turn_and_gets_nothing_from_an_item() {
    let mut fight = d10(&[json!({"name": "A", "player": true}), json!({"name": "B", "stamina": 0, "end_stamina": 0})]);
    let item = TableAction::On(FighterId(1), FighterAction::UseItem(20));
    assert_eq!(
        fight.act(item, "", &mut Random::seeded(0)),
        Err(Refusal::Forbidden("B is exhausted: food and items give no stamina.".to_owned()).into())
    );
    act(&mut fight, TableAction::Pass);
    assert_eq!((turn(&fight), value(&fight, 1, "end_stamina")), (("A", 2), json!(2)));
    on(&mut fight, 1, FighterAction::UseItem(20));
    assert_eq!([value(&fight, 1, "stamina"), value(&fight, 1, "end_stamina")], [20, 2]);
}

#[test]
fn an_attack_on_several_targets_is_paid_for_once_and_a_sneak_repeats_as_direct() {
    let mut fight =
        d10(&[json!({"player": true, "usual": {"approach": "sneak"}}), json!({"name": "X"}), json!({"name": "Y"})]);
    let pending =
        Pending::new(Actor::Fighter(FighterId(0)), fight.next_attack(None).action, &[FighterId(1), FighterId(2)]);
    fight.attack(pending, &mut Random::seeded(3)).unwrap();
    assert_eq!((fight.log.last().unwrap().strikes.len(), value(&fight, 0, "stamina")), (2, json!(290)));
    let repeat = fight.next_attack(Some(FighterId(0)));
    assert_eq!((repeat.action.get("approach"), repeat.aims.len()), (None, 2));
}

#[test]
fn a_pass_ends_a_streak_and_a_condition_lasts_its_bearers_turns() {
    let mut fight =
        started(SystemId::GoldenRule, &json!({}), Start::Heroes, &[json!({"player": true, "streak": 2}), json!({})]);
    act(&mut fight, changing(FighterId(0), "speed", -1, Some(2)));
    (0..2).for_each(|_| act(&mut fight, TableAction::Pass));
    assert_eq!((value(&fight, 0, "streak"), fight.scene.fighters[0].combatant.conditions().len()), (Value::Null, 1));
    act(&mut fight, TableAction::Pass);
    assert!(fight.scene.fighters[0].combatant.conditions().is_empty());
}

#[test]
fn the_foes_turns_pause_at_a_players_choice_and_then_go_on() {
    let hero = json!({"name": "Hero", "player": true, "max_hp": 9000, "hp": 2000, "orders": {"last_stand": "ask"}});
    let mut fight =
        started(SystemId::D10, &json!({}), Start::Foes, &[hero, json!({"name": "X"}), json!({"name": "Y"})]);
    let random = &mut Random::seeded(5);
    fight.play_foes(random).unwrap();
    for foe in ["X", "Y"] {
        assert!(
            matches!((turn(&fight).0 == foe, need(&fight)), (true, Some(Need::Answer(question))) if question.name == "Last Stand")
        );
        let mut pending = fight.pending.clone().unwrap();
        pending.aims[0].script.answers.insert("last_stand".to_owned(), true);
        fight.attack(pending, random).unwrap();
    }
    assert_eq!((turn(&fight), &fight.pending, value(&fight, 0, "stamina")), (("Hero", 1), &None, json!(292)));
}

#[test]
fn a_correction_keeps_the_dice_and_logs_the_gms_ruling() {
    let mut fight = d10(&[json!({"player": true, "atk": 50}), json!({"max_hp": 5000})]);
    attack(&mut fight, 9);
    let first = fight.undo().unwrap();
    fight.reopen(&first).unwrap();
    let mut pending = Pending { held: false, ..fight.pending.clone().unwrap() };
    pending.one_offs.push(Condition::moving("atk", 2));
    fight.attack(pending.clone(), &mut Random::seeded(77)).unwrap();
    let before = &first.strikes[0].report;
    let after = fight.log.last().unwrap().strikes[0].report.clone();
    assert_eq!((&after.faces, after.damage), (&before.faces, before.damage + 10));
    fight.undo().unwrap();
    pending.aims[0].script.damage = Some(7);
    fight.attack(pending, &mut Random::seeded(78)).unwrap();
    let ruling = fight.log.last().unwrap().strikes[0].report.lines.last().unwrap().working.clone();
    assert_eq!(
        (value(&fight, 1, "hp"), ruling),
        (json!(4993), format!("the damage is 7, where the rules gave {}", after.damage))
    );
}

/// Takes one step of any kind, picked by `seed`. A step that is refused changes nothing.
pub(crate) fn any_step(fight: &mut Fight, sheets: &[Sheet], seed: u64) {
    let random = &mut Random::seeded(seed);
    let mut pick = |count: usize| random.below(count as u32) as usize;
    let id = FighterId(pick(fight.scene.fighters.len()));
    let other = FighterId(pick(fight.scene.fighters.len()));
    let sheet = sheets[pick(sheets.len())].clone();
    let amount = pick(300) as i32;
    let kind = pick(24);
    let stat = fight.system.about().stats[0].key.to_owned();
    let on = |action| TableAction::On(id, action);
    let action = match kind {
        _ if fight.pending.is_some() => {
            let mut pending = fight.pending.clone().unwrap();
            let script = pending.script_mut(fight.progress().unwrap().len() - 1);
            match need(fight) {
                Some(Need::Die(face)) => script.faces.push(face),
                Some(Need::Answer(question)) => script.answers.extend([(question.key, kind % 2 == 0)]),
                None => {}
            }
            return fight.attack(pending, random).unwrap();
        }
        0 => TableAction::Pass,
        1 => TableAction::Join(squad(&sheet.into(), 2)),
        2 => TableAction::Move { id, earlier: amount % 2 == 0 },
        3 => on(FighterAction::Damage(amount)),
        4 => on(FighterAction::Heal(amount)),
        5 => on(FighterAction::UseItem(amount)),
        6 => changing(id, &stat, amount - 150, Some(2)),
        7 => TableAction::Aid(
            id,
            AidAction::RemoveCondition(fight.scene.fighters[id.0].combatant.conditions().pop().unwrap_or_default()),
        ),
        8 => on(FighterAction::Overrule(sheet.with("orders", json!({"last_stand": "ask", "last_chance": "ask"})))),
        9 => {
            on(FighterAction::SetPresence([Presence::Present, Presence::Fled, Presence::Removed][amount as usize % 3]))
        }
        10 => on(FighterAction::SetHidden(amount % 2 == 0)),
        11 => on(FighterAction::SetTypesDice(amount % 2 == 0)),
        12 => on(FighterAction::ChangeSides),
        13 => TableAction::Narrate,
        14 => return drop(fight.play_foes(random)),
        15 => return drop(fight.attack(Pending::new(Actor::Fighter(id), Action::default(), &[other]), random)),
        _ => return drop(fight.attack(fight.next_attack(None), random)),
    };
    fight.act(action, "a note", random).ok();
}

/// The sample campaign, with its heroes and foes in a running fight.
pub(crate) fn sample_in_a_fight(system: SystemId) -> (Campaign, FightId) {
    let mut campaign = Campaign::sample(system);
    let random = &mut Random::seeded(0);
    let id = campaign.prepare_fight(Some(campaign.lab_lineup()), 0, random);
    campaign.start_fight(&id, random).unwrap();
    (campaign, id)
}

/// The same cases on every run, so that a failure is never a matter of luck.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub(crate) fn any_system() -> impl Strategy<Value = SystemId> {
    prop::sample::select(SystemId::ALL.to_vec())
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_steps_undone_give_back_the_start_and_redone_the_end(
        system in any_system(),
        seeds in prop::collection::vec(any::<u64>(), 1..60),
    ) {
        let (campaign, id) = sample_in_a_fight(system);
        let start = &campaign.fights[&id];
        let sheets = campaign.sheets.values().cloned().collect::<Vec<_>>();
        let mut fight = Fight::clone(start);
        seeds.into_iter().for_each(|seed| any_step(&mut fight, &sheets, seed));
        let end = fight.scene.clone();
        while fight.undo().is_ok() {}
        prop_assert_eq!((&fight.scene, fight.log.cursor), (&start.scene, 1));
        while fight.redo().is_ok() {}
        prop_assert_eq!(fight.scene, end);
    }
}

#[test]
fn each_fighter_has_other_dice_in_each_round() {
    let fight = abc();
    let combat = fight.scene.combat(&fight.system, None);
    let referee = refereeing::TableReferee::new(&fight.scene, &fight.system, None, &combat, Random::seeded(0));
    let words = [(0, 1), (1, 1), (0, 2), (1, 2)].map(|(id, round)| referee.dice_for(id, round).word());
    assert_eq!(std::collections::HashSet::from(words).len(), 4);
}
