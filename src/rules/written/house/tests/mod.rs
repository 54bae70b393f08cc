mod campaigns;
mod changing;

use serde_json::{Value, json};

use crate::analysis::{AttackOdds, Duel, OddsQuestion};
use crate::dice::{Face, Need, Random, Script, Typists};
use crate::fight::{FighterId, Start};
use crate::rules::aids::Condition;
use crate::rules::tests::{Cases, any_matchup};
use crate::rules::written::tests::{attack, matchup, play, ruleset, simulate, started, state};
use crate::rules::{Combatant, Line, Matchup, Resolution, SystemId};

/// Every step is `book`, and `extra` goes above them.
fn by_the_book(system: SystemId, extra: &str) -> String {
    let steps: String = system.as_base().steps.iter().map(|step| format!("{} = book\n", step.name)).collect();
    format!("Based on: {}\nAttack:\n{extra}\n{steps}", system.about().name)
}

fn under(text: &str, plain: &Matchup) -> Matchup {
    Matchup { system: ruleset(text), ..plain.clone() }
}

/// `None` if the attack is refused, or its odds are past the budget.
fn exact_odds(matchup: &Matchup) -> Option<AttackOdds> {
    OddsQuestion::from(matchup.clone()).answer().ok().filter(|odds| odds.runs.is_none())
}

fn assert_same_odds(got: &AttackOdds, expected: &AttackOdds, what: &str) {
    let figures = |odds: &AttackOdds| -> Vec<f64> {
        let damage = odds.damage.iter().flat_map(|&(amount, chance)| [amount as f64, chance]);
        [odds.hit, odds.stays_down].into_iter().chain(damage).collect()
    };
    let got = figures(got);
    let expected = figures(expected);
    let alike = got.len() == expected.len() && got.iter().zip(&expected).all(|(one, other)| (one - other).abs() < 1e-9);
    assert!(alike, "{what}\ngives {got:?}\nand not {expected:?}");
}

fn typed(matchup: &Matchup, faces: &[i32]) -> Resolution {
    let mut script = Script::default();
    let mut faces = faces.iter();
    let everyone = Typists { attacker: true, defender: true };
    loop {
        let played = matchup.play(&mut script, everyone, false, &mut Random::seeded(0)).unwrap();
        let Err(Need::Die(face)) = played.after else {
            assert_eq!(faces.len(), 0, "dice were left over");
            return played;
        };
        script.faces.push(Face { value: *faces.next().unwrap(), ..face });
    }
}

#[test]
fn where_every_step_is_the_book_the_same_dice_give_the_same_attack() {
    let mut seen = String::new();
    Cases::in_each_system(600, |system, seed| {
        let mut plain = any_matchup(system, seed % 4 == 0, seed);
        plain.attacker.action.set("trap", (seed % 10 == 0).then_some(3));
        // The second makes D10's defender pay for each counter as it is taken.
        let extra = if system == SystemId::D10 && seed % 2 == 1 { "defender's End Stamina += 0" } else { "" };
        let [expected, got] = [&plain, &under(&by_the_book(system, extra), &plain)].map(|matchup| {
            matchup.play(&mut Script::default(), Typists::default(), seed % 7 == 0, &mut Random::seeded(seed))
        });
        assert_eq!(got.as_ref().err(), expected.as_ref().err());
        let mut got = got.ok()?;
        let expected = expected.ok()?;
        if system == SystemId::Xibalba {
            // Its margin and its hit are told apart.
            got.report.lines.splice(..2, expected.report.lines[..1].iter().cloned());
        }
        assert_eq!(got, expected, "{system:?}, seed {seed}");
        seen.extend(got.report.lines.iter().map(Line::text));
        Some(())
    });
    for rule in ["Instinctual Counter", "Reflex Counter", "Last Stand", "skills", "is exhausted", "Trap", "Streak"] {
        assert!(seen.contains(rule), "no case had {rule}");
    }
}

#[test]
fn where_every_step_is_the_book_odds_duels_and_simulations_are_the_same() {
    Cases::in_each_system(8, |system, seed| {
        let mut plain = any_matchup(system, false, seed);
        plain.rules.set("damage_dice", ());
        let ruled = under(&by_the_book(system, ""), &plain);
        assert_same_odds(&exact_odds(&ruled)?, &exact_odds(&plain)?, "the book");
        let [got, expected] = [&ruled, &plain].map(|matchup| simulate(matchup, 1, 20).unwrap());
        assert_eq!(
            (got.wins, got.hp_left, &got.specials[..expected.specials.len()]),
            (expected.wins, expected.hp_left, &expected.specials[..])
        );
        if system != SystemId::D10 {
            let [got, expected] = [ruled, plain].map(|matchup| Duel { rounds: 9, ..matchup.into() }.odds().unwrap());
            assert!(
                got.runs.is_none() && (got.first - expected.first).abs() + (got.second - expected.second).abs() < 1e-9
            );
        }
        Some(())
    });
}

#[test]
fn its_lines_are_marked_among_the_systems_own() {
    let text = "Based on: Xibalba\nAttack:\nMargin = book + 2\nDamage = book * 2\nAfter:\nattacker's HP -= 1";
    let fighters =
        matchup(text, &json!({"name": "A", "max_hp": 5, "kinetic": 3}), &json!({"max_hp": 20, "finesse": 1}));
    let lines = typed(&fighters, &[]).report.lines;
    let lines: Vec<_> =
        lines.iter().map(|line| (line.house_rule, line.result.as_str(), line.rule.0.as_str())).collect();
    let expected = [
        (false, "Margin −1", "Margin"),
        (true, "Margin 1", "3"),
        (false, "Hit", "Hit"),
        (false, "Physical 4", "Damage"),
        (true, "Damage 8", "4"),
        (true, "A's HP 5 → 4", "6"),
    ];
    assert_eq!(lines, expected);
}

#[test]
fn the_systems_numbers_come_with_new_defaults_modifiers_and_this_attacks_boosts() {
    let text = "Based on: D10\nSheet:\nVitality = 2\nMax stamina = 7\nAttack:\nAdvantage = 0\nPower = 0\n\
                Damage = attacker's str\nAfter:\nattacker's HP -= attacker's Strength";
    let skills =
        json!([{"name": "Rage", "boosts": {"str": 4}}, {"name": "Big", "category": "passive", "boosts": {"str": 2}}]);
    let mut fighters = matchup(text, &json!({"skills": skills, "usual": {"skills": ["Rage"]}}), &json!({}));
    fighters.attacker.one_offs = vec![Condition::moving("str", 1)];
    for (check, strength) in [(6, 17), (5, 13)] {
        let [attacker, defender] = fighters.sheets_with(&typed(&fighters, &[check]).after.unwrap());
        assert_eq!(
            [&attacker, &defender].map(|sheet| sheet.get("hp").cloned()),
            [(); 2].map(|()| Some(json!(140 - strength)))
        );
        assert_eq!((attacker.get("stamina"), attacker.get("vit")), (Some(&json!(2)), None));
    }
    let mut luckless =
        matchup("Based on: Xibalba\nAttack:\nHit = yes\nDamage = 9 + attacker's Luck", &json!({}), &json!({}));
    luckless.attacker.one_offs = vec![Condition::moving("luck", -5)];
    assert_eq!(typed(&luckless, &[]).report.damage, 9);
    let blank = ruleset("Based on: Golden Rule\nSheet:\nAttack = 7").about().blank_sheet("New");
    assert_eq!((blank.get("attack"), blank.get("speed")), (None, Some(&json!(10))));
}

#[test]
fn a_line_sees_what_a_counter_cost_and_can_leave_too_little_for_another() {
    let text = "Based on: D10\nAttack:\nAdvantage = book\nLeft = defender's Stamina left\n\
                defender's Stamina left -= attacker's ATK\nHit = book\nPower = 0\nDamage = Left";
    let defender = json!({"ins": 30, "hp": 90, "stamina": 30, "end_stamina": 0});
    for (drain, faces, stamina) in [(2, &[9, 1, 5, 5][..], 13), (20, &[9, 1], 0)] {
        let played = typed(&matchup(text, &json!({"atk": drain, "usual": {"approach": "sneak"}}), &defender), faces);
        assert_eq!((played.report.damage, played.after.unwrap()[1].numbers[1]), (20, stamina));
    }
}

#[test]
fn after_follows_the_last_chance_and_the_gms_figure_and_traps_are_untouched() {
    let text = "Based on: D10\nAttack:\nAllowed = attacker's Will > 5\nAdvantage = 0\nPower = 0\nDamage = 999\nAfter:\n\
                attacker's HP = defender's HP + Damage / 100";
    let mut fighters = matchup(text, &json!({}), &json!({"player": true, "wil": 12}));
    assert_eq!(typed(&fighters, &[5, 5]).after.unwrap()[0].hp(), 19);
    let ruled = play(&fighters, &mut Script { damage: Some(100), ..Script::default() });
    assert_eq!(ruled.unwrap().after.unwrap()[0].hp(), 201);
    fighters.attacker.sheet.set("wil", 5);
    assert_eq!(play(&fighters, &mut Script::default()).unwrap_err(), "Unnamed is not allowed that attack: Will 5 ≤ 5.");
    fighters.attacker.action.set("trap", 2);
    let trapped = typed(&fighters, &[6, 1]);
    assert_eq!(
        (trapped.report.damage, &fighters.sheets_with(&trapped.after.unwrap())[0]),
        (10, &fighters.attacker.sheet)
    );
}

#[test]
fn a_fight_has_its_initiative_turns_later_targets_and_counters() {
    let text = "Based on: D10\nCounters:\nDazed\nOrder:\nInitiative = Agility\nTurn:\nActs = Dazed is 0\nHP = Stamina left\n\
                Attack:\nAdvantage = 0\nPower = 0\nDamage = 1\nAfter:\nif not First target then defender's Dazed = 2";
    let sheets =
        [json!({"player": true, "agi": 2}), json!({"player": true, "agi": 3}), json!({"agi": 4, "stamina": 50})];
    let mut fight = started(text, Start::Initiative, &sheets);
    attack(&mut fight, &[0, 1]).unwrap();
    assert_eq!((state(&fight, "dazed"), state(&fight, "stamina")), (vec![0, 2, 0], vec![300, 300, 47]));
    assert_eq!((state(&fight, "hp")[2], fight.scene.turn), (52, Some(FighterId(0))));
    let dazed: Combatant = fight.scene.fighters[1].combatant.clone();
    assert_eq!(fight.system.badges(&Default::default(), &dazed), ["Dazed 2"]);
    fight.act(crate::fight::TableAction::Finish, "", &mut Random::seeded(0)).unwrap();
    assert_eq!(state(&fight, "dazed"), [0; 3]);
}

#[test]
fn a_stop_at_a_step_or_after_changes_nothing_and_is_the_same_everywhere() {
    let pool = json!({"damage_dice": "pool"});
    for (lines, stop) in [
        ("Advantage = book / 0", "Line 3 (Advantage) divides by 0."),
        ("After:\nShare = Damage / 0", "Line 4 (Share) divides by 0."),
        ("Power = 10 ^ 17", "Line 3 (Power) goes past the limit of 100,000 dice and operations."),
    ] {
        let text = format!("Based on: D10\nAttack:\n{lines}");
        let fighters = Matchup { rules: (&pool).into(), ..matchup(&text, &json!({}), &json!({})) };
        assert_eq!(play(&fighters, &mut Script::default()).unwrap_err(), stop);
        assert_eq!(OddsQuestion::from(fighters.clone()).answer().unwrap_err().to_string(), stop);
    }
    let text = "Based on: Xibalba\nAttack:\nattacker's HP -= 1\nHit = 1 / 0 > 1";
    let stop = "Line 4 (Hit) divides by 0.".to_owned();
    let sheet = |player: bool| json!({"player": player, "max_hp": 9});
    let mut fight = started(text, Start::Heroes, &[sheet(true), sheet(false)]);
    assert_eq!((attack(&mut fight, &[1]), state(&fight, "hp")), (Err(stop.clone()), vec![9, 9]));
    assert_eq!(simulate(&matchup(text, &sheet(true), &sheet(false)), 10_000, 10).unwrap_err(), stop);
}

#[test]
fn steps_at_the_limits_overflow_nothing() {
    Cases::in_each_system(40, |system, seed| {
        let value = |is_test| if is_test { "yes" } else { ["10 ^ 18", "-(10 ^ 18)"][seed as usize % 2] };
        let steps = system.as_base().steps.iter().filter(|step| step.name != "Damage");
        let lines: String = steps.map(|step| format!("{} = {}\n", step.name, value(step.is_test))).collect();
        let mut fighters =
            under(&format!("Based on: {}\nAttack:\n{lines}", system.about().key), &any_matchup(system, true, seed));
        fighters.rules.set("damage_dice", ());
        let damage = play(&fighters, &mut Script::default()).ok()?.report.damage;
        (damage >= 0).then_some(())
    });
}

#[test]
fn tables_of_blows_give_the_duel_that_rolling_each_die_does() {
    let text = "Based on: Golden Rule\nPools:\nGrit = 2\nAttack:\nBefore = defender's HP\n\
                Critical = attacker's Speed > attacker's HP\nBraces = defender's Grit > 0 and defender's choice(Critical)\n\
                if Braces then defender's Grit -= 1, attacker's Streak = 0\nDamage = book / (1 + Braces)\nAfter:\n\
                if Before > 6 then attacker's HP += Multiplier";
    let sheet: Value = json!({"max_hp": 9, "attack": 3, "speed": 5, "weapons": [{"kind": "berserker"}]});
    let duel = Duel::from(matchup(text, &sheet, &sheet));
    let exact = duel.odds().unwrap();
    assert_eq!(exact.runs, None);
    for planned_runs in [1, 1_000_000] {
        let tally = simulate(&duel.matchup, planned_runs, 4_000).unwrap();
        assert!((tally.per_run(tally.wins[0]) - exact.first).abs() < 0.03);
    }
}
