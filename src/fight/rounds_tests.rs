//! Whose turn it is, whatever the GM does.

use std::collections::BTreeSet;

use proptest::prelude::*;
use serde_json::{Value, json};

use super::tests::{any_step, any_system, sample_in_a_fight, seeded, squad};
use super::*;
use crate::dice::{Need, Role};
use crate::fight::tests::changing;
use crate::rules::SystemId;
use crate::rules::tests::perilous;

fn started(system: Ruleset, start: Start, sheets: &[Value]) -> Fight {
    let mut fight = Fight { system, lineup: Lineup { start, ..Lineup::default() }, ..Fight::default() };
    let squads: Vec<_> = sheets.iter().map(|sheet| squad(sheet, 1)).collect();
    fight.start(&Default::default(), &squads, &mut Random::seeded(1)).unwrap();
    fight
}

/// Heroes A, B and C against X. Every attack hits, and fells.
fn four() -> Fight {
    let sheet = |name| json!({"name": name, "player": name != "X", "max_hp": 5, "kinetic": 9, "finesse": 1});
    let mut fight = started(SystemId::Xibalba.into(), Start::Heroes, &["A", "B", "C", "X"].map(sheet));
    fight.act(changing(FighterId(0), "finesse", 5, Some(1)), "", &mut Random::seeded(0)).unwrap();
    fight
}

fn act(fight: &mut Fight, action: TableAction) {
    fight.act(action, "", &mut Random::seeded(fight.log.cursor.into())).unwrap();
}

fn on(fight: &mut Fight, id: usize, action: FighterAction) {
    act(fight, TableAction::On(FighterId(id), action));
}

fn attack(fight: &mut Fight) {
    fight.attack(fight.next_attack(None), &mut Random::seeded(0)).unwrap();
}

/// Passes so many turns, and gives whose they were and in which round: "A1 B1".
fn passing(fight: &mut Fight, turns: usize) -> String {
    let pass = |_| {
        let turn = format!("{}{}", fight.scene.fighters[fight.scene.turn.unwrap().0].name(), fight.scene.round);
        act(fight, TableAction::Pass);
        turn
    };
    (0..turns).map(pass).collect::<Vec<_>>().join(" ")
}

#[test]
fn moving_the_acting_fighter_or_anyone_past_them_skips_and_doubles_nobody() {
    let mut fight = four();
    (0..3).for_each(|_| act(&mut fight, TableAction::Move { id: FighterId(0), earlier: false }));
    assert_eq!(passing(&mut fight, 6), "B1 C1 X1 A1 B2 C2");
    (0..3).for_each(|_| act(&mut fight, TableAction::Move { id: FighterId(0), earlier: true }));
    act(&mut fight, TableAction::Move { id: FighterId(2), earlier: false });
    assert_eq!(passing(&mut fight, 3), "X2 A2 A3");
}

#[test]
fn the_turn_that_decides_a_fight_is_over_when_it_is_reopened() {
    for reopen in [TableAction::On(FighterId(3), FighterAction::Heal(1)), TableAction::Join(squad(&json!({}), 1))] {
        let mut fight = four();
        attack(&mut fight);
        assert_eq!((fight.scene.turn, fight.scene.fighters[0].combatant.conditions().len()), (None, 1));
        act(&mut fight, reopen);
        assert_eq!(passing(&mut fight, 2), "B1 C1");
    }
}

#[test]
fn one_who_joins_behind_the_turn_acts_in_that_round_but_not_one_who_was_down_as_their_turn_came() {
    let mut fight = four();
    on(&mut fight, 1, FighterAction::Damage(5));
    assert_eq!(passing(&mut fight, 2), "A1 C1");
    on(&mut fight, 1, FighterAction::Heal(1));
    act(&mut fight, TableAction::Join(squad(&json!({"name": "D", "player": true}), 1)));
    assert_eq!(passing(&mut fight, 4), "X1 D1 A2 B2");
}

#[test]
fn a_boss_has_its_attacks_in_one_turn_and_a_pass_gives_up_the_rest() {
    let boss = json!({"name": "X", "attacks_per_turn": 3});
    let mut fight = started(SystemId::Xibalba.into(), Start::Foes, &[json!({"name": "A", "player": true}), boss]);
    fight.act(changing(FighterId(1), "finesse", 0, Some(2)), "", &mut Random::seeded(0)).unwrap();
    fight.play_foes(&mut Random::seeded(0)).unwrap();
    assert_eq!((fight.foes_attacks_in_a_row().len(), fight.scene.fighters[1].combatant.conditions().len()), (3, 1));
    assert_eq!(passing(&mut fight, 1), "A1");
    attack(&mut fight);
    assert_eq!(passing(&mut fight, 2), "X2 A2");
}

#[test]
fn with_nobody_able_to_act_time_passes_until_the_gm_helps() {
    let spent = |player| json!({"name": "A", "player": player, "stamina": 0, "end_stamina": 0, "recovery": 0});
    let mut fight = started(SystemId::D10.into(), Start::Heroes, &[spent(true), spent(false)]);
    assert_eq!((fight.scene.turn, fight.scene.round), (None, 2));
    act(&mut fight, TableAction::Pass);
    assert_eq!((fight.scene.turn, fight.scene.round), (None, 4));
    let rested = fight.scene.fighters[1].combatant.sheet.clone().with("stamina", 9);
    on(&mut fight, 1, FighterAction::Overrule(rested));
    assert_eq!(fight.scene.turn, Some(FighterId(1)));
}

#[test]
fn initiative_orders_both_sides_together_and_places_a_newcomer() {
    let sheet = |name, player, speed| json!({"name": name, "player": player, "speed": speed, "max_hp": 9});
    let sheets = [sheet("A", true, 10), sheet("B", true, 40), sheet("X", false, 30)];
    let mut fight = started(perilous(), Start::Initiative, &sheets);
    act(&mut fight, TableAction::Join(squad(&sheet("Y", false, 20), 1)));
    assert_eq!(fight.scene.in_order().map(|(_, fighter)| fighter.name()).collect::<String>(), "BXYA");
}

#[test]
fn an_attacker_is_asked_their_question_and_their_move_goes_on_though_they_fall() {
    let hero = json!({"name": "A", "player": true, "max_hp": 1, "orders": {"press_on": "ask"}});
    let thorny = |name| json!({"name": name, "max_hp": 50, "thorns": 1});
    let mut fight = started(perilous(), Start::Heroes, &[hero, thorny("X"), thorny("Y")]);
    let mut pending = Pending::new(Actor::Fighter(FighterId(0)), Default::default(), &[FighterId(1), FighterId(2)]);
    fight.attack(pending, &mut Random::seeded(0)).unwrap();
    let need = fight.progress().unwrap().remove(0).resolution.after.unwrap_err();
    assert!(matches!(need, Need::Answer(question) if question.owner == Role::Attacker));
    for aim in 0..2 {
        pending = fight.pending.clone().unwrap();
        pending.aims[aim].script.faces[0].value = 5;
        pending.aims[aim].script.answers.insert("press_on".to_owned(), true);
        fight.attack(pending, &mut Random::seeded(0)).unwrap();
    }
    let hp: Vec<_> = fight.scene.fighters.iter().map(|fighter| fighter.hp(&fight.system)).collect();
    assert_eq!(hp, [0, 47, 47]);
    assert_eq!(fight.scene.outcome(&fight.system), Some(Outcome::Won(Side::Foes)));
}

#[test]
fn a_turn_that_is_begun_again_after_an_undo_has_the_same_dice() {
    let sheet = |player| json!({"player": player, "max_hp": 900});
    let mut fight = started(perilous(), Start::Heroes, &[sheet(true), sheet(false)]);
    for seed in 0..8 {
        act(&mut fight, TableAction::Pass);
        let scene = fight.scene.clone();
        let deeds = fight.undo().unwrap().deeds.clone();
        fight.act(TableAction::Pass, "", &mut Random::seeded(100 + seed)).unwrap();
        assert_eq!((&fight.scene, &fight.log.last().unwrap().deeds), (&scene, &deeds));
        assert!(deeds.last().unwrap().working.starts_with("Stir"), "{deeds:?}");
    }
}

#[test]
fn a_hidden_fighters_turn_and_toss_are_not_shown_to_the_players() {
    let archer = |name, player| json!({"name": name, "player": player, "weapons": [{"kind": "ranged"}]});
    let mut squads = [archer("A", true), json!({"name": "X"}), archer("H", false)].map(|sheet| squad(&sheet, 1));
    squads[2].pick.hidden = true;
    let mut fight = Fight { system: SystemId::GoldenRule.into(), ..Fight::default() };
    fight.start(&(&json!({"first_strike": true})).into(), &squads, &mut Random::seeded(1)).unwrap();
    let tosses = |audience| fight.log.last().unwrap().told(audience)[0].story.len() - 1;
    assert_eq!([tosses(Audience::Gm), tosses(Audience::Players)], [1, 0]);
    while fight.scene.turn != Some(FighterId(2)) {
        act(&mut fight, TableAction::Pass);
    }
    let seen = fight.status(Audience::Players);
    act(&mut fight, TableAction::Pass);
    assert!(seen.rows.iter().any(|row| row.has_turn) && seen == fight.status(Audience::Players));
}

proptest! {
    #![proptest_config(seeded(60))]

    /// It watches who holds the turn after each entry, and reads nothing of how the scene keeps count.
    #[test]
    fn under_any_gms_actions_each_standing_fighter_has_one_turn_a_round(
        system in any_system(),
        seeds in prop::collection::vec(any::<u64>(), 40..70),
    ) {
        let (campaign, id) = sample_in_a_fight(system);
        let sheets: Vec<_> = campaign.sheets.values().cloned().collect();
        let mut fight = Fight::clone(&campaign.fights[&id]);
        seeds.into_iter().for_each(|seed| any_step(&mut fight, &sheets, seed));
        while fight.undo().is_ok() {}
        let holder = |scene: &Scene| scene.turn.map(|id| (id.0, scene.round));
        let mut had = BTreeSet::from_iter(holder(&fight.scene));
        let mut before = fight.scene.clone();
        let mut were_out = BTreeSet::new();
while let Ok(entry) = fight.redo() { let scene = &fight.scene;
for scene in [&before, scene] {
    let out = scene.fighters.iter().enumerate().filter(|(_, fighter)| !fighter.is_standing(&fight.system));
    were_out.extend(out.map(|(id, _)| (id, scene.round)));
}
if entry.deeds.iter().any(|deed| deed.story().contains(" delays until ")) {
    had.remove(&holder(&before).unwrap());
}
            let was_taken = entry.strikes.iter().any(|strike| strike.attacker == before.turn)
                || entry.deeds.iter().any(|deed| deed.story().ends_with("passes."));
            if let Some(turn) = holder(scene).filter(|_| was_taken || holder(scene) != holder(&before)) {
                prop_assert!(had.insert(turn), "{turn:?} came twice");
            }
            let mut standing = scene.in_order().filter(|(_, fighter)| fighter.is_standing(&fight.system));
            let all_had_theirs = standing.all(|(id, _)| [&had, &were_out].iter().any(|turns| turns.contains(&(id.0, before.round))));
            prop_assert!(scene.round == before.round || (scene.round == before.round + 1 && all_had_theirs));
            prop_assert!(scene.turn.is_some() || scene.outcome(&fight.system).is_some());
            before = scene.clone();
        }
        prop_assert!(had.len() > 1, "no turn was taken");
    }
}

#[test]
fn a_delay_keeps_the_turn_for_later_in_the_round_and_is_undone_whole() {
    let mut fight = four();
    let before = fight.scene.clone();
    act(&mut fight, TableAction::Delay);
    assert_eq!(fight.scene.fighters[0].combatant.conditions().len(), 1, "their turn has not ended");
    fight.undo().unwrap();
    assert_eq!(fight.scene, before);
    act(&mut fight, TableAction::Delay);
    assert_eq!(passing(&mut fight, 3), "B1 A1 C1");
    let refusal = fight.act(TableAction::Delay, "", &mut Random::seeded(0));
    assert_eq!(refusal, Err(FightFault::NobodyToWaitFor));
    assert_eq!(passing(&mut fight, 3), "X1 B2 A2");
}

#[test]
fn a_delayed_turn_keeps_its_streak_and_does_not_start_twice() {
    let poison = json!([{"name": "Poisoned", "hp_lost": "1"}]);
    let hero = json!({"name": "A", "player": true, "max_hp": 9, "streak": 2, "conditions": poison});
    let mut fight = started(SystemId::GoldenRule.into(), Start::Heroes, &[hero, json!({"name": "X"})]);
    fight.scene.fighters[0].combatant.sheet.set("streak", 2);
    act(&mut fight, TableAction::Delay);
    act(&mut fight, TableAction::Pass);
    let sheet = &fight.scene.fighters[0].combatant.sheet;
    assert_eq!((fight.scene.turn, fight.scene.round), (Some(FighterId(0)), 1));
    assert_eq!([sheet.get("hp"), sheet.get("streak")], [Some(&json!(8)), Some(&json!(2))]);
}

#[test]
fn a_rulebooks_condition_that_is_marked_as_a_turn_opens_starts_with_that_turn() {
    let text = "Sheet:\nMax HP = 9\nMight = 1\nCondition Strong:\nMight += 1\nCondition Burning:\nHP -= 2\n\
        Condition Asleep:\nActs = no\nAttack:\nDamage = 1";
    let after_marking = |name: &str| {
        let sheets = [json!({"name": "A", "player": true}), json!({"name": "X"})];
        let mut fight = started(Ruleset::from_text(text).unwrap(), Start::Heroes, &sheets);
        act(&mut fight, super::aid_tests::giving(0, &json!({"name": name})));
        let hp = fight.scene.combat(&fight.system, None).position.fighters[0].vitals.hp();
        (hp, passing(&mut fight, 1))
    };
    assert_eq!(after_marking("Strong"), (9, "A1".to_owned()));
    assert_eq!(after_marking("Burning"), (7, "A1".to_owned()));
    assert_eq!(after_marking("Asleep"), (9, "X1".to_owned()));
}
