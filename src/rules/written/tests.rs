use serde_json::{Value, json};

use crate::analysis::{Analyst, Batch, Battle, Duel, OddsQuestion, Tally};
use crate::dice::{Need, Random, Script, Typists};
use crate::fight::tests::squad;
use crate::fight::{Actor, Fight, Fighter, FighterId, Lineup, Outcome, Pending, Scene, Side, Start, TableAction};
use crate::rules::aids::Condition;
use crate::rules::{Combatant, Lore, Matchup, Resolution, Ruleset};
use crate::schema::{Action, Sheet, json};

const SORCERY: &str = include_str!("../../../tests/rulebook-cases/sorcery.txt");
const D20: &str = include_str!("../../../tests/rulebook-cases/d20.txt");

pub(super) fn ruleset(text: &str) -> Ruleset {
    Ruleset::from_text(text).unwrap_or_else(|faults| panic!("{}", faults[0]))
}

pub(super) fn matchup(text: &str, attacker: &Value, defender: &Value) -> Matchup {
    let [attacker, defender] = [attacker, defender].map(|sheet| Combatant::new(sheet.into()));
    Matchup { system: ruleset(text), attacker, defender, ..Matchup::default() }
}

pub(super) fn play(matchup: &Matchup, script: &mut Script) -> Result<Resolution, String> {
    matchup.play(script, Typists::default(), false, &mut Random::seeded(1)).map_err(|refusal| refusal.to_string())
}

pub(super) fn started(text: &str, start: Start, sheets: &[Value]) -> Fight {
    let mut fight = Fight { system: ruleset(text), lineup: Lineup { start, ..Lineup::default() }, ..Fight::default() };
    let squads: Vec<_> = sheets.iter().map(|sheet| squad(sheet, 1)).collect();
    fight.start(&Default::default(), &squads, &mut Random::seeded(1)).unwrap();
    fight
}

pub(super) fn simulate(
    Matchup { system, attacker, defender, .. }: &Matchup,
    planned_runs: u32,
    runs: u32,
) -> Result<Tally, String> {
    let fighter = |combatant: &Combatant, side| Fighter { combatant: combatant.clone(), side, ..Fighter::default() };
    let scene =
        Scene { fighters: vec![fighter(attacker, Side::Heroes), fighter(defender, Side::Foes)], ..Scene::default() };
    let battle = Battle { system: system.clone(), scene, start: Some(Start::Heroes), under_way: None };
    Analyst::default()
        .simulate(&Batch { battle, seed: 3, planned_runs, runs: 0..runs, most_ms: None })
        .map_err(|refusal| refusal.to_string())
}

pub(super) fn attack(fight: &mut Fight, targets: &[usize]) -> Result<(), String> {
    let targets: Vec<FighterId> = targets.iter().copied().map(FighterId).collect();
    let pending = Pending::new(Actor::Fighter(fight.scene.turn.unwrap()), Action::default(), &targets);
    fight.attack(pending, &mut Random::seeded(2)).map_err(|fault| fault.to_string())
}

pub(super) fn state(fight: &Fight, key: &str) -> Vec<i32> {
    let field = fight.system.about().state.iter().find(|field| field.key == key).unwrap();
    fight.scene.fighters.iter().map(|fighter| field.number(&fighter.combatant.sheet)).collect()
}

#[test]
fn a_rulebook_describes_its_sheets_actions_state_and_orders() {
    let system = ruleset(SORCERY);
    let about = system.about();
    let keys =
        |fields: &[crate::schema::Field]| fields.iter().map(|field| field.key.as_str()).collect::<Vec<_>>().join(" ");
    assert_eq!(about.name, "Mana and venom");
    assert_eq!(keys(&about.sections[0].fields), "max_hp mind guard thorns element weakness max_mana");
    assert_eq!((keys(&about.stats), keys(&about.state)), ("mind guard thorns".into(), "hp mana poison stunned".into()));
    assert_eq!((keys(&about.attack), about.specials[0].1.as_str()), ("weapon spell".into(), "Ward"));
    let sheet = Sheet::from(&json!({"mind": 5, "poison": 2, "orders": {"ward": "ask"}}));
    assert_eq!((about.check_sheet(&sheet), about.state[1].number(&sheet)), (Ok(()), 10));
    assert_eq!(system.badges(&Default::default(), &Combatant::new(sheet)), ["Poison 2"]);
    assert!(about.check_sheet(&Sheet::from(&json!({"orders": {"ward": 3}}))).is_err());
}

#[test]
fn the_rules_page_has_every_line_and_switch() {
    let system = ruleset(D20);
    let titles: Vec<&str> = system.about().lore.iter().map(|topic| topic.title.as_str()).collect();
    assert_eq!(titles, ["Sheet", "Weapon", "Action", "Switches", "Order", "Attack"]);
    assert!(
        matches!(&system.about().lore[3].lore[..], [Lore::Switch(switch)] if switch.hint.starts_with("A critical"))
    );
    assert!(
        matches!(&system.about().lore[5].lore[0], Lore::Line { statement, .. } if statement.ends_with("2d20kl1 else d20"))
    );
}

#[test]
fn a_modifier_moves_what_follows_from_its_number_but_no_maximum() {
    let text = "Sheet:\nMight = 2\nLift = Might * 10\nTyped = Might\nMax HP = Lift\nAttack:\n\
                Damage = attacker's Lift + attacker's Typed + 1000 * attacker's Max HP";
    let mut matchup = matchup(text, &json!({"typed": 7}), &json!({}));
    let modifier = |stat: &str, amount| Condition::moving(stat, amount);
    matchup.attacker.one_offs = vec![modifier("might", 1), modifier("lift", 100), modifier("max_hp", 5)];
    let report = play(&matchup, &mut Script::default()).unwrap().report;
    assert_eq!(report.lines[0].text(), "Damage 20137: Lift 20 + modifier 110 + Typed 7 + 1000 × Max HP 20");
}

#[test]
fn the_defenders_weapon_is_their_usual_one_and_the_unarmed_have_the_defaults() {
    let text = "Sheet:\nMax HP = 9\nWeapon:\nParry = 1.5\nAttack:\nDamage = 10 * weapon's Parry + 100 * defender's weapon's Parry";
    let armed = |usual: i32| json!({"weapons": [{"parry": 2}, {"parry": "1 + 2"}], "usual": {"weapon": usual}});
    let mut matchup = matchup(text, &armed(0), &armed(1));
    matchup.defender.action.set("weapon", 0);
    assert_eq!(play(&matchup, &mut Script::default()).unwrap().report.damage, 320);
    matchup.attacker.action.set("weapon", -1);
    assert_eq!(play(&matchup, &mut Script::default()).unwrap().report.damage, 315);
}

#[test]
fn initiative_orders_both_sides_with_ties_to_the_heroes_and_places_a_newcomer() {
    let text = "Sheet:\nMax HP = 5\nSpeed = 0\nOrder:\nInitiative = Speed / 2\nAttack:\nDamage = 1";
    let sheet = |name: &str, player: bool, speed: i32| json!({"name": name, "player": player, "speed": speed});
    let sheets = [
        sheet("Slow", true, 2),
        sheet("Foe", false, 3),
        sheet("Hero", true, 3),
        sheet("Twin", true, 3),
        sheet("Fast", false, 9),
    ];
    let mut fight = started(text, Start::Initiative, &sheets);
    fight.act(TableAction::Join(squad(&sheet("Late", false, 3), 1)), "", &mut Random::seeded(0)).unwrap();
    let names: Vec<&str> = fight.scene.in_order().map(|(_, fighter)| fighter.name()).collect();
    assert_eq!(names, ["Fast", "Hero", "Twin", "Foe", "Late", "Slow"]);
}

#[test]
fn an_attack_on_several_targets_is_allowed_and_paid_for_once() {
    let text = "Sheet:\nMax HP = 9\nPools:\nMana = 3\nAttack:\nAllowed = attacker's Mana >= 2\n\
                if First target then attacker's Mana -= 2\nDamage = if First target then 5 else 1";
    let mut fight = started(
        text,
        Start::Heroes,
        &[json!({"name": "Mage", "player": true}), json!({"name": "A"}), json!({"name": "B"})],
    );
    attack(&mut fight, &[1, 2]).unwrap();
    assert_eq!((state(&fight, "hp"), state(&fight, "mana")), (vec![9, 4, 8], vec![1, 3, 3]));
    (0..2).for_each(|_| fight.act(TableAction::Pass, "", &mut Random::seeded(0)).unwrap());
    assert_eq!(attack(&mut fight, &[1]), Err("Mage is not allowed that attack: Mana 1 < 2.".into()));
}

#[test]
fn an_ally_can_be_healed_and_two_sides_that_fall_together_leave_no_winner() {
    let text = "Sheet:\nMax HP = 9\nMend = no\nAttack:\nDamage = if attacker's Mend then 0 else 9\nAfter:\n\
                if attacker's Mend then defender's HP += 4\nattacker's HP -= Damage";
    let hero = json!({"name": "Hero", "player": true, "hp": 2});
    let mut fight = started(
        text,
        Start::Heroes,
        &[json!({"name": "Healer", "player": true, "mend": true}), hero.clone(), json!({})],
    );
    attack(&mut fight, &[1]).unwrap();
    assert_eq!(state(&fight, "hp"), [9, 6, 9]);
    let mut fight = started(text, Start::Heroes, &[hero, json!({})]);
    attack(&mut fight, &[1]).unwrap();
    assert_eq!(fight.scene.outcome(&fight.system), Some(Outcome::NobodyStands));
}

#[test]
fn a_stop_changes_nothing_and_odds_duels_and_simulation_give_the_same_words() {
    for (formula, cause) in
        [("6 / (d2 - defender's Guard)", "divides by 0"), ("repeat(200 * d2, repeat(999, d2))", "goes past the limit")]
    {
        let text =
            format!("Sheet:\nMax HP = 9\nGuard = 1\nAttack:\nattacker's HP -= 1\nDamage = repeat(40, {formula})");
        let matchup = matchup(&text, &json!({}), &json!({}));
        let stop = play(&matchup, &mut Script::default()).unwrap_err();
        assert!(stop.starts_with(&format!("Line 6 (Damage) {cause}")), "{stop}");
        let mut fight = started(&text, Start::Heroes, &[json!({"player": true}), json!({})]);
        assert_eq!((attack(&mut fight, &[1]), state(&fight, "hp")), (Err(stop.clone()), vec![9, 9]));
        assert_eq!(OddsQuestion::from(matchup.clone()).answer().unwrap_err().to_string(), stop);
        assert_eq!(Duel::from(matchup.clone()).odds().unwrap_err().to_string(), stop);
        assert_eq!(simulate(&matchup, 10_000, 10).unwrap_err(), stop);
    }
}

#[test]
fn a_sheet_that_cannot_be_worked_out_stops_attacks_and_simulation_with_its_line() {
    let matchup = matchup(
        "Sheet:\nMax HP = 9\nWits = 0\nShare = 6 / Wits\nAttack:\nDamage = 1",
        &json!({"name": "Oaf"}),
        &json!({"wits": 1}),
    );
    let stop = "Oaf's sheet cannot be worked out. Line 4 (Share) divides by 0.";
    assert_eq!(play(&matchup, &mut Script::default()).unwrap_err(), stop);
    assert_eq!(simulate(&matchup, 10, 10).unwrap_err(), stop);
}

#[test]
fn the_gms_rulings_reach_the_lines_below_and_the_odds() {
    let text = "Sheet:\nMax HP = 99\nAttack:\nHit = d6 > 6\nDamage = 20d6\nAfter:\nattacker's HP -= Damage";
    let matchup = matchup(text, &json!({}), &json!({}));
    let mut script = Script { verdicts: [("attacker:Hit".to_owned(), true)].into(), ..Script::default() };
    let odds = OddsQuestion { given: script.clone(), ..matchup.clone().into() }.answer().unwrap();
    assert!(odds.runs.is_none() && (odds.mean - 70.0).abs() < 1e-9);
    script.damage = Some(4);
    let after = play(&matchup, &mut script).unwrap().after.unwrap();
    assert_eq!(after.map(|vitals| vitals.hp()), [95, 95]);
}

#[test]
fn an_attack_waits_for_a_choice_and_has_exact_odds_meanwhile() {
    let text = "Sheet:\nMax HP = 99\nAttack:\nRoll = 2d6\nWard = defender's choice(no)\nDamage = if Ward then 0 else Roll + 12d6";
    let matchup = matchup(text, &json!({}), &json!({"orders": {"ward": "ask"}}));
    let mut script = Script::default();
    let Err(Need::Answer(question)) = play(&matchup, &mut script).unwrap().after else { panic!() };
    let rolled: i32 = script.faces.iter().map(|face| face.value).sum();
    for (answer, mean) in [(true, 0.0), (false, f64::from(rolled + 42))] {
        script.answers.insert(question.key.clone(), answer);
        let odds = OddsQuestion { given: script.clone(), ..matchup.clone().into() }.answer().unwrap();
        assert!(odds.runs.is_none() && (odds.mean - mean).abs() < 1e-9);
    }
}

#[test]
fn simulation_agrees_with_the_exact_duel_with_tables_and_without() {
    let sheet = |spell: &str| json!({"max_hp": 6, "thorns": 1, "usual": {"spell": spell}});
    let duel = Duel::from(matchup(SORCERY, &sheet("venom"), &sheet("drain")));
    let exact = duel.odds().unwrap();
    assert_eq!(exact.runs, None);
    for planned_runs in [1, 1_000_000] {
        let tally = simulate(&duel.matchup, planned_runs, 4_000).unwrap();
        assert!((tally.per_run(tally.wins[0]) - exact.first).abs() < 0.03);
    }
}

#[test]
fn a_stored_rulebook_comes_back_equal_and_one_that_cannot_be_played_is_kept_with_the_reason() {
    let read = |stored: &Value| json::decode::<Ruleset>(stored.clone()).unwrap();
    let stored = json::encode(&ruleset(D20));
    assert_eq!((&stored["text"], read(&stored), read(&stored).fault()), (&json!(D20), ruleset(D20), None));
    for (stored, reason) in [
        (json!({"version": 1, "text": "Rulebook: Ours\nAttack:\nDamage = Mihgt"}), "Line 3"),
        (json!({"version": 1, "text": format!("Rulebook: Ours\n{}", "é".repeat(150_000))}), "100,000 characters"),
        (json!({"version": 99, "text": "Rulebook: Ours", "more": [1]}), "newer"),
        (json!({"version": "?", "text": "Rulebook: Ours"}), "damaged"),
    ] {
        let system = read(&stored);
        assert_eq!((json::encode(&system), system.about().name.as_str()), (stored, "Ours"));
        assert!(system.fault().unwrap().contains(reason), "{:?}", system.fault());
        let matchup = Matchup { system: system.clone(), ..Matchup::default() };
        assert_eq!(play(&matchup, &mut Script::default()).unwrap_err(), system.fault().unwrap());
        assert_eq!(OddsQuestion::from(matchup).answer().unwrap_err().to_string(), system.fault().unwrap());
    }
}
