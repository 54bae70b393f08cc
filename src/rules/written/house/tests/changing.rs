use serde_json::json;

use super::{assert_same_odds, exact_odds, under};
use crate::dice::Random;
use crate::rules::tests::{Cases, any_matchup, matchup};
use crate::rules::written::tests::ruleset;
use crate::rules::{Lore, Ruleset, SystemId};
use crate::schema::{Field, Kind, Switches};

fn opened(system: &Ruleset, draft: &str, rules: &Switches, key: &str) -> (String, String) {
    let (text, line) = system.open_rule(draft, rules, key).unwrap();
    let line = text[line].to_owned();
    (text, line)
}

/// Every way of setting the switches that are ticks or options.
fn every_setting(switches: &[Field]) -> Vec<Switches> {
    switches.iter().fold(vec![Switches::default()], |settings, switch| {
        let values = match &switch.kind {
            Kind::Flag { .. } => vec![json!(false), json!(true)],
            Kind::Choice(choices) => choices.iter().map(|choice| choice.value()).collect(),
            _ => vec![json!(null), json!(1)],
        };
        let each = |rules: &Switches| {
            values.iter().map(|value| rules.clone().with(&switch.key, value.clone())).collect::<Vec<_>>()
        };
        settings.iter().flat_map(each).collect()
    })
}

#[test]
fn a_step_written_out_and_left_unedited_changes_no_odds() {
    for system in SystemId::ALL {
        let mut cases = Cases::default();
        let random = &mut Random::seeded(0);
        for rules in every_setting(&system.about().switches).iter().flat_map(|rules| [rules; 2]) {
            let mut plain = any_matchup(system, false, random.word());
            plain.rules = rules.clone();
            if system == SystemId::D10 {
                plain.attacker.action.set("trap", ());
                if random.below(5) == 0 {
                    plain.defender.sheet = plain.defender.sheet.with("stamina", 0).with("end_stamina", 0);
                }
            }
            let Some(expected) = exact_odds(&plain) else {
                cases.count(None);
                continue;
            };
            let mut all = String::new();
            let steps = system.as_base().steps.iter().rev().map(|step| {
                all = opened(&plain.system, &all, rules, step.name).0;
                opened(&plain.system, "", rules, step.name).0
            });
            for text in steps.collect::<Vec<_>>().into_iter().chain([all]) {
                let odds = exact_odds(&under(&text, &plain));
                if odds.is_none() {
                    println!("SKIP {:?} {text}", expected.damage.len());
                }
                cases.count(odds.map(|odds| assert_same_odds(&odds, &expected, &text)));
            }
        }
        cases.assert_most_were_checked();
    }
}

#[test]
fn a_dodge_becomes_60_percent_by_one_number() {
    let plain = matchup(SystemId::GoldenRule, &json!({}), &json!({"attack": 9}), &json!({"speed": 1}));
    let (text, _) = opened(&plain.system, "", &plain.rules, "hit");
    assert!((exact_odds(&under(&text.replacen("50%", "60%", 1), &plain)).unwrap().hit - 0.4).abs() < 1e-12);
}

#[test]
fn a_step_goes_in_its_place_in_a_draft_with_faults_and_only_once() {
    let system = Ruleset::from(SystemId::Xibalba);
    let rules = Switches::default();
    let draft =
        "Based on: xibalba\r\nAttack:  # Ours.\r\nAllowed = yes  # Always.\r\nLuck = Mihgt\r\nDamage = (\r\nAfter:\r\n";
    let (text, line) = opened(&system, draft, &rules, "hit");
    let added = "# Always.\nMargin = book\nHit = Margin >= 1    # The least margin that hits.";
    assert_eq!((&text, line.as_str()), (&draft.replace("# Always.", added), "Hit = Margin >= 1"));
    assert_eq!(opened(&system, &text, &rules, "hit"), (text.clone(), line));
    assert_eq!(opened(&system, &text, &rules, "damage"), (text.clone(), "Damage = (".to_owned()));
    let (spelt_out, line) = opened(&system, &text, &rules, "margin");
    assert!(line.contains("roll(0, attacker's Luck)") && spelt_out == text.replace("Margin = book", &line));
    let (text, _) = opened(&system, "Based on: Xibalba\nAfter:\nattacker's HP -= 1", &rules, "margin");
    assert!(ruleset(&text).text().unwrap().contains("attacker's HP -= 1\n\nAttack:\nMargin = "));
    for other in ["Based on: D10", "Sheet:\nMax HP = 1"] {
        assert_eq!(system.open_rule(other, &rules, "hit"), None);
    }
}

#[test]
fn a_rulebooks_line_is_found_where_the_draft_has_moved_or_changed_it() {
    let text = "Sheet:\nMax HP = 9\nDamage = 2\nAttack:\nDamage = d6";
    let draft = format!("# New.\n{text} + 1");
    assert_eq!(opened(&ruleset(text), &draft, &Switches::default(), "5"), (draft, "Damage = d6 + 1".to_owned()));
    assert_eq!(ruleset(text).open_rule(text, &Switches::default(), "4"), None);
}

#[test]
fn the_rules_page_offers_every_step_once() {
    for system in SystemId::ALL {
        let lore = system.about().topics().flat_map(|topic| &topic.lore);
        let offered: Vec<_> =
            lore.filter_map(|lore| if let Lore::Step(name) = lore { Some(*name) } else { None }).collect();
        let steps = system.as_base().steps;
        assert!(offered.len() == steps.len() && steps.iter().all(|step| offered.contains(&step.name)), "{offered:?}");
    }
}

#[test]
fn a_step_is_replaced_only_by_a_line_that_is_more_than_the_book() {
    let rules = Ruleset::from_text("Based on: Golden Rule\nAttack:\nDodges = Book\nhit = d6 > 2").unwrap();
    assert_eq!(["Dodges", "Hit", "Damage"].map(|step| rules.replaces_step(step)), [false, true, false]);
}
