use super::reference::TOPICS;
use super::{Example, STARTERS, Starter};
use crate::analysis::OddsQuestion;
use crate::rulebook::{NAMED_TITLES, Section, TITLES};
use crate::rules::{Matchup, Ruleset};

fn assert_no_fault(text: &str) {
    if let Err(faults) = Ruleset::from_text(text) {
        panic!("{}\nin\n{text}", faults[0]);
    }
}

fn examples() -> impl Iterator<Item = &'static Example> {
    TOPICS.iter().flat_map(|topic| topic.examples)
}

fn added(example: &'static str, draft: &str) -> String {
    Example { purpose: "", text: example }.added_to(draft).0
}

#[test]
fn every_example_fits_every_starter_and_is_added_only_once() {
    for draft in Starter::all().map(|starter| starter.text) {
        let mut with_all = draft.to_owned();
        for example in examples() {
            let (text, last) = example.added_to(draft);
            assert_no_fault(&text);
            assert_eq!(example.added_to(&text), (text.clone(), last));
            with_all = example.added_to(&with_all).0;
        }
        assert_no_fault(&with_all);
    }
}

#[test]
fn every_example_plays_and_points_at_its_last_line() {
    for example in examples() {
        let (text, last) = example.added_to(&format!("# Règles\n{}", STARTERS[0].text));
        assert_eq!(Some(&text[last]), example.text.lines().last());
        let matchup = Matchup { system: Ruleset::from_text(&text).unwrap(), ..Matchup::default() };
        assert_eq!(OddsQuestion::from(matchup).answer().unwrap().runs, None, "{text}");
    }
}

#[test]
fn every_example_fits_a_draft_that_has_taken_its_names() {
    for example in examples() {
        let starts = example.text.lines().filter_map(|line| line.split([' ', '(']).next());
        let mut names: Vec<_> = starts.filter(|word| word.starts_with(char::is_uppercase)).collect();
        names.retain(|word| !word.ends_with(':') && !["HP", "Allowed", "Acts", "Initiative"].contains(word));
        names.sort_unstable();
        names.dedup();
        let taken: String = names.iter().map(|name| format!("{name} = One | Other\n")).collect();
        let draft = format!("Sheet:\nMax HP = 9\n{taken}Action:\n{taken}Attack:\nDamage = 1");
        assert_no_fault(&example.added_to(&draft).0);
    }
}

#[test]
fn every_term_in_the_reference_is_the_languages() {
    for (written, _) in TOPICS
        .iter()
        .filter(|topic| topic.title != "House rules" && topic.sample.is_empty())
        .flat_map(|topic| topic.terms)
    {
        let fields = "Sheet:\nMax HP = 9\nMight = 1\nWeapon:\nDice = d6\nAction:\nRoll = 1\nMight = 1\nAttack:";
        assert_no_fault(&match written.split(' ').next().unwrap() {
            "Damage" => format!("{fields}\n{written}"),
            "Hit" | "Allowed" | "#" => format!("{fields}\n{written}\nDamage = 1"),
            _ if written.contains("+=") || written.contains("-=") => format!("{fields}\nDamage = 1\nAfter:\n{written}"),
            _ => format!("{fields}\nDamage = {written}"),
        });
    }
}

#[test]
fn an_example_goes_above_hit_and_its_note_and_brings_the_sections_that_it_needs() {
    let draft = "Sheet:\nMax HP = 9\n\nATTACK :\nRoll = if yes then 1\nelse 2\n# Why\nHit = Roll > (\n";
    assert_eq!(
        added("Weapon:\nFlame = d4\nAttack:\nBurn = weapon's Flame\nAfter:\nattacker's HP += 1", draft),
        "Sheet:\nMax HP = 9\n\nWeapon:\nFlame = d4\n\nATTACK :\nRoll = if yes then 1\nelse 2\nBurn = weapon's Flame\n\
         # Why\nHit = Roll > (\n\nAfter:\nattacker's HP += 1\n"
    );
    assert_eq!(added("Attack:\nBest = 2d20kh", ""), "Attack:\nBest = 2d20kh\n");
}

#[test]
fn an_example_shares_a_number_field_and_numbers_a_name_that_is_taken() {
    assert_eq!(
        added("Sheet:\nWit = 2\nAttack:\nRoll = attacker's Wit\nGood = Roll > 1", "Sheet:\nwit=5\nAttack:\nRoll = d6"),
        "Sheet:\nwit=5\nAttack:\nRoll = d6\nRoll 2 = attacker's Wit\nGood = Roll 2 > 1"
    );
}

#[test]
fn a_line_that_an_example_replaces_is_kept_as_a_note() {
    assert_eq!(
        added("Order:\nInitiative = d10", "Order:\nInitiative = if Quick then 2\nelse 1\nAttack:"),
        "Order:\n# Was: Initiative = if Quick then 2\n# Was: else 1\nInitiative = d10\nAttack:"
    );
}

#[test]
fn the_references_samples_make_one_game_in_which_its_terms_stand_and_no_section_is_missing() {
    let game: String = TOPICS.iter().map(|topic| format!("{}\n", topic.sample)).collect();
    for (written, _) in TOPICS.iter().filter(|topic| !topic.sample.is_empty()).flat_map(|topic| topic.terms) {
        let is_a_change = written.starts_with("target ") || written.starts_with("user ");
        assert_no_fault(&format!("{game}Attack:\nDamage = 1\n{}{written}", if is_a_change { "" } else { "Term = " }));
    }
    let texts = examples().map(|example| example.text).chain([game.as_str()]);
    let shown: Vec<Section> =
        texts.flat_map(str::lines).filter_map(|line| Section::titled(line.strip_suffix(':')?)).collect();
    for (title, section) in TITLES.iter().chain(&NAMED_TITLES) {
        assert!(shown.contains(section), "{title}");
    }
}
