//! Edges of the built-in rules that no case in tests/cases reaches.

use serde_json::{Value, json};

use super::tests::{matchup, worded};
use super::{Combatant, Declared, Ruleset, SystemId};
use crate::analysis::{AttacksNeeded, OddsQuestion};
use crate::dice::Random;
use crate::schema::{Action, Switches};

fn d10_working(rules: &Value, attacker: &Value, defender: &Value, faces: &[i32]) -> String {
    worded(&matchup(SystemId::D10, rules, attacker, defender), faces).join("\n")
}

#[test]
fn recovery_fills_end_stamina_first_and_passes_on_the_rest() {
    let sheet = json!({"stamina": 0, "end_stamina": 97, "recovery": 5});
    let mut tired = Combatant::new((&sheet).into());
    let system = Ruleset::from(SystemId::D10);
    let mut vitals = system.about().vitals(&tired.sheet);
    system.stats(&Switches::default(), &tired).start_turn(&mut vitals, &mut Random::seeded(0)).unwrap();
    system.about().store_vitals(&vitals, &mut tired.sheet);
    assert_eq!(["end_stamina", "stamina"].map(|key| tired.sheet.get(key).cloned()), [None, Some(json!(2))]);
}

#[test]
fn a_lost_advantage_is_a_counter_or_a_miss_by_the_rules() {
    let none = json!({});
    assert!(!d10_working(&none, &none, &none, &[5, 5, 6, 4, 9]).contains("Reflex Counter"));
    let missed = d10_working(&json!({"lost_advantage": "miss"}), &none, &none, &[2, 5]);
    assert!(missed.contains("misses") && !missed.contains("GM"), "{missed}");
}

#[test]
fn last_chance_needs_both_its_conditions_and_its_order() {
    let falls = |player: bool, order: bool| {
        let defender =
            json!({"player": player, "hp": 1, "wil": 15, "orders": {"last_chance": order, "last_stand": false}});
        d10_working(&json!({}), &json!({"atk": 9}), &defender, &[5, 5, 5, 5, 5, 5]).contains("Last Chance")
    };
    assert_eq!([falls(true, true), falls(false, true), falls(true, false)], [true, false, false]);
}

#[test]
fn eight_skills_can_be_declared_and_nine_cannot() {
    let declaring = |count: usize| {
        let names: Vec<String> = (0..count).map(|skill| format!("Skill {skill}")).collect();
        let skills: Vec<Value> = names.iter().map(|name| json!({"name": name, "category": "active"})).collect();
        let mut matchup = matchup(SystemId::D10, &json!({}), &json!({"skills": skills}), &json!({}));
        matchup.attacker.action = Action::default().with("skills", names);
        OddsQuestion::from(matchup).answer().is_ok()
    };
    assert_eq!([declaring(8), declaring(9)], [true, false]);
}

#[test]
fn a_trap_has_no_approach_or_form() {
    let system = Ruleset::from(SystemId::D10);
    let trap = Action::default().with("trap", 3);
    assert_eq!(system.about().attack_in_words(&trap, &trap), "Trap damage 3");
    assert_eq!(system.about().attack_in_words(&Action::default(), &trap), "Direct, Physical");
}

#[test]
fn the_attacks_needed_are_refused_only_for_one_who_cannot_attack_now() {
    let needed =
        |attacker| AttacksNeeded::of(&matchup(SystemId::D10, &json!({}), &attacker, &json!({"hp": 1}))).is_ok();
    assert_eq!([needed(json!({})), needed(json!({"stamina": 0, "end_stamina": 0}))], [true, false]);
}

#[test]
fn the_best_reaction_compares_chances_on_unlike_dice_and_defends_on_a_tie() {
    // A dodge by Accuracy works below 50 + Speed, and defending with the edge works half the time.
    let dodges = |speed: i32| {
        let defender = json!({"speed": speed, "defense": 9});
        let fighters =
            matchup(SystemId::GoldenRule, &json!({"accurate_dodge": true}), &json!({"attack": 1}), &defender);
        worded(&fighters, &[1]).concat().to_lowercase().contains("dodge")
    };
    assert_eq!([dodges(0), dodges(1), dodges(2)], [false, false, true]);
}

#[test]
fn a_berserkers_doubling_is_counted_from_the_second_hit() {
    let doubles = |streak: i32| {
        let attacker = json!({"attack": 1, "streak": streak, "weapons": [{"kind": "berserker"}]});
        let fighters = matchup(SystemId::GoldenRule, &json!({"berserker": true}), &attacker, &json!({}));
        let declared = Declared::new(&fighters, false).unwrap();
        let random = &mut Random::seeded(1);
        let blows = std::iter::repeat_with(|| declared.run(random).unwrap().blow);
        !blows.take(20).find(|blow| blow.hit).unwrap().specials.is_empty()
    };
    assert_eq!([doubles(0), doubles(1)], [false, true]);
}

#[test]
fn average_luck_is_half_rounded_up_for_certain() {
    let rules = json!({"luck": "average"});
    let attacker = json!({"luck": 3, "kinetic": 1});
    let odds =
        OddsQuestion::from(matchup(SystemId::Xibalba, &rules, &attacker, &json!({"finesse": 9}))).answer().unwrap();
    assert!(odds.harmless.as_ref().is_some_and(|why| why.contains("its best roll, 2,")), "{odds:?}");
}
