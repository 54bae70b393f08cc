//! Formulas as people write them: those that are accepted, those that would be misread, and those that are mended.

use super::super::fault::rewritten;
use super::super::{Amount, Dice, Fault, FieldKind, Mend, mended};
use super::*;
use crate::rulebook::Part;

macro_rules! sample {
    ($name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/rulebooks/", $name, ".txt"))
    };
}

pub(super) fn faults(text: &str) -> Vec<Fault> {
    Rulebook::read(text, &bases()).err().unwrap_or_default()
}

pub(super) fn with_mend(text: &str, mend: &Mend) -> String {
    rewritten(text, [(mend.span, mend.text.as_str())])
}

fn mean(text: &str) -> f64 {
    let book = read(text);
    let setting = Setting::new(&book);
    let endings = odds(&Run::new(&book, &setting, fresh(&book, &setting), true), 1_000_000, false).unwrap();
    endings.into_iter().map(|(ending, chance)| ending.unwrap().damage() as f64 * chance).sum()
}

fn assert_mean(text: &str, expected: f64) {
    assert!((mean(text) - expected).abs() < 1e-6, "{} is not {expected}:\n{text}", mean(text));
}

/// The text with the likely mend of its one fault, and with the literal one.
fn both_mends(text: &str) -> [Option<String>; 2] {
    let [fault] = &faults(text)[..] else { panic!("{text}\n{:?}", faults(text)) };
    [fault.mend.as_ref(), fault.literal.as_deref()].map(|mend| Some(with_mend(text, mend?)))
}

#[test]
fn a_formula_that_would_be_misread_is_a_fault_that_offers_what_was_meant_and_what_it_says() {
    for (lines, written, meant, literal) in [
        ("Damage = @", "1-3", Some("roll(1, 3)"), "1 - 3"),
        ("Damage = 2 + @ * attacker's Might", "1–3", Some("roll(1, 3)"), "1 - 3"),
        ("Damage = @", "-1-3", Some("roll(-1, 3)"), "-1 - 3"),
        ("Roll = if Gritty then 2d20kh else d20\nDamage = @", "Roll is 19-20", Some("Roll >= 19"), "Roll is 19 - 20"),
        ("Damage = @", "d20 is not 1-2", Some("d20 > 2"), "d20 is not 1 - 2"),
        ("Roll = d20\nDamage = @", "Roll = 7-9", Some("(Roll >= 7 and Roll <= 9)"), "Roll = 7 - 9"),
        ("Roll = d6!\nDamage = @", "Roll is 5-6", Some("(Roll >= 5 and Roll <= 6)"), "Roll is 5 - 6"),
        ("Damage = @", "2d6 is 7-9", None, "2d6 is 7 - 9"),
        ("Damage = d100 <= @", "80%", Some("80"), "80 / 100"),
        ("Roll = d% + 5\nChance = 80%\nDamage = @ > Roll", "Chance", Some("Chance * 100"), "Chance * 1"),
        ("Damage = d20 <= @", "attacker's Might%", None, "attacker's Might / 100"),
        ("Damage = @", "max(weapon's Blade)", Some("max(weapon's Blade, weapon's Blade)"), "(weapon's Blade)"),
        ("Damage = @", "MIN(3d6)", Some("3d6kl"), "(3d6)"),
        ("Pool = 3d6\nDamage = @", "max(Pool)", Some("highest(Pool, 1)"), "(Pool)"),
        ("Damage = 2 * @", "1d66", Some("(d6 * 10 + d6)"), "1d(66)"),
        ("Damage = @", "2d66kh", None, "2d(66)kh"),
        ("Damage = @ + 2", "1d10!>8", Some("1d10!"), "1d10! >8"),
        ("Damage = @ * 5", "NOT(Gritty)", Some("(NOT(Gritty))"), "NOT (Gritty)"),
        ("Damage = max(attacker's Might * @, 1)", "1,5", Some("1.5"), "1, 5"),
    ] {
        let spelt = |words: &str| with_fields(&lines.replace('@', words));
        let mends = both_mends(&spelt(written));
        assert_eq!(mends, [meant.map(spelt), Some(spelt(literal))], "{written}");
        assert!(mends.iter().flatten().all(|mended| faults(mended).is_empty()), "{written}");
    }
    assert_mean(both_mends(sample!("d66"))[0].as_ref().unwrap(), 38.5);
    assert!(faults(sample!("explode-on"))[0].message.contains("which faces explode"));
}

#[test]
fn arithmetic_that_only_looks_like_a_misreading_is_left_alone() {
    for formula in [
        "10-3",
        "1 - 3",
        "d6-3",
        "attacker's Might*2-3",
        "1-50%",
        "1-2*attacker's Might",
        "d100% <= 80%",
        "d100 <= 80% * 50",
        "d100 / 100 <= 80%",
        "max(3)",
        "sum(2d6)",
        "d10! > 8",
        "roll(1,6) + max(1,5)",
        "d660",
    ] {
        assert_eq!(faults(&with_fields(&format!("Damage = {formula}"))), [], "{formula}");
    }
}

#[test]
fn dice_fields_and_items_have_the_same_faults() {
    for (formula, advice) in [("1-6", "roll(1, 6)"), ("d66", "d6 * 10"), ("2W6", "2d6"), ("W6", "d6"), ("1d-2", "1d6")]
    {
        assert!(Dice::read(formula).unwrap_err().message.contains(advice), "{formula}");
        assert!(Amount::read(formula, vec![], vec![]).err().unwrap().message.contains(advice), "{formula}");
    }
    assert_eq!(Dice::read("=SUM(d4, IF(TRUE, 1, 2))").unwrap().text(), "SUM(d4, IF(TRUE, 1, 2))");
}

#[test]
fn a_spreadsheets_functions_have_a_spreadsheets_meaning() {
    for (formula, expected) in [
        ("AND(1 < 2, TRUE) + OR(FALSE, no) * 10 + 100 * NOT(FALSE())", "101"),
        ("SUM(1, 2, 3) * 2", "12"),
        ("IFS(1 > 2, 10, 2 > 1, 20, TRUE, 30)", "20"),
        ("IFS(no, 1, TRUE, 30)", "30"),
        ("IFS(no, 1)", "Line 17 (It) has an “ifs” in which no test is yes."),
        ("INT(-1.5)", "−2"),
        ("TRUNC(-1.5) + TRUNC(2.78, 1)", "1.7"),
        ("SIGN(-3) * 100 + SIGN(0) + SIGN(0.2)", "−99"),
        ("ROUNDDOWN(-1.5, 0) + ROUNDDOWN(1299, -2)", "1199"),
        ("ROUNDUP(-1.1, 0) + ROUNDUP(0.111, 2)", "−1.88"),
        ("ROUND(-2.5, 0) + ROUND(2 / 3, 2) + ROUND(15, -1)", "17.67"),
        ("ROUND(1 / 3, 99) * 0 + ROUND(5, -99)", "0"),
        ("RANDBETWEEN(1.5, 6)", "2"),
        ("SQRT(6.25) + POWER(2, 3)", "10.5"),
        ("SQRT(2)", "1.41421356237"),
        ("SQRT(0.002)", "0.04472135955"),
        ("SQRT(-1)", "Line 17 (It) takes the square root of a number below 0."),
    ] {
        assert_eq!(meaning::value(formula, &[]), expected, "{formula}");
    }
    assert_mean(sample!("excel-logic"), 3.0);
    assert_mean(sample!("rounddown"), 4.0);
    assert!(matches!(
        read("Sheet:\nMax HP = =9\nBold = TRUE\nAttack:\nDamage = 1").fields[2].kind,
        FieldKind::Tick(true)
    ));
}

#[test]
fn an_exploding_pool_counts_its_tens_and_compound_growth_does_not_stop() {
    assert_mean(sample!("exploding-pool"), 5.0 / 3.0);
    let growth = 1.05f64.powi(8) * 0.97f64.powi(8);
    let sums = (1..=6).flat_map(|one| (1..=6).map(move |other| (f64::from(one + other) * growth).floor()));
    assert_mean(sample!("compound-growth"), 0.65 * sums.sum::<f64>() / 36.0);
}

#[test]
fn a_rulebooks_own_name_beats_a_spreadsheets() {
    for (text, expected) in [
        (with_fields("Sum(A, B) = A * B\nSign = 7\nTrue = 3\nDamage = Sum(Sign, True) + SIGN(5)"), 22.0),
        (with_fields("Int(True) = True + 1\nDamage = Int(4.5) * 2"), 11.0),
        ("Sheet:\nMax HP = 9\nAction:\nAim = False | True\nAttack:\nDamage = 2 + (Aim is False)".to_owned(), 3.0),
    ] {
        assert_mean(&text, expected);
    }
    let follows = read("Sheet:\nTrue = 6\nInt = True\nMax HP = 9\nAttack:\nDamage = attacker's Int");
    assert!(matches!(follows.fields[2].kind, FieldKind::Derived(_)));
    assert!(faults(&with_fields("Damage = Sum(1, 2)\nSum(A, B) = A * B"))[0].message.contains("Move that one up"));
}

#[test]
fn no_function_is_mended_into_one_that_means_something_else() {
    for call in ["RAND()", "SIN(1)", "MODE(1, 2)", "MROUND(7, 5)", "CEILING(7, 5)", "MID(1, 2, 3)", "LOG(2)", "EXP(1)"]
    {
        assert_eq!(both_mends(&with_fields(&format!("Damage = {call}"))), [None, None], "{call}");
    }
}

#[test]
fn a_decimal_comma_among_semicolons_is_never_taken_for_a_separator() {
    let text = sample!("decimal-comma");
    assert_eq!(faults(text)[0].message, "decimals follow a point, as in “1.5”.");
    assert_mean(&mended(text, &[]).0, 12.0);
    assert_mean(&mended(&text.replace("1,5", "2,05"), &[]).0, 16.0);
}

#[test]
fn a_line_goes_on_with_a_sign_and_or_or_then() {
    for attack in [
        "Damage = 10\n  + 4 # More.\n\n  - 2\n  * 3",
        "Damage = 10 +\n  4 -\n  6",
        "Hit = 1 > 2\n  or 2 > 1\n  and Gritty = no\nDamage = 8",
        "Damage = if 2\n  > 1\n  then 8\n  else 0",
        "if yes then\n  attacker's Poison = 8\nDamage = max(\n  attacker's Poison,\n  2\n)",
        "Damage = 9\n- if Gritty = no then 1 else 0",
    ] {
        assert_mean(&with_fields(attack), 8.0);
    }
}

#[test]
fn lines_without_dice_may_stand_above_allowed() {
    let book = read(&with_fields(
        "Base = attacker's Might\nTimes(N) = N * Base\nCost = Times(2)\nAllowed = attacker's Mana >= Cost\n\
         attacker's Mana -= Cost\nDamage = Cost + Allowed",
    ));
    let setting = Setting::new(&book);
    let mut run = Run::new(&book, &setting, fresh(&book, &setting), true);
    assert_eq!(run.holds(Part::Allowed), Ok(true));
    run.attack(&mut WholeSystemHost(&mut Typed::default())).unwrap();
    assert_eq!((run.progress.damage(), run.state()[0][1]), (5, 2));
    let mut again = Run::new(&book, &setting, run.state(), true);
    assert_eq!((again.holds(Part::Allowed), again.reasons(Part::Allowed)), (Ok(false), "Mana 2 < Cost 4".to_owned()));
    for above in ["attacker's Mana -= 1", "Hit = yes", "Roll = weapon's Blade", "Ask = attacker's choice(yes)"] {
        assert_eq!(faults(&with_fields(&format!("{above}\nAllowed = yes\nDamage = 1"))).len(), 1, "{above}");
    }
}

#[test]
fn a_whole_text_is_mended_at_once() {
    let whole = |attack: &str| {
        format!("Sheet:\nMax HP = 30\nStärke = 2\nÄrä = 1\nWeapon:\nDice = 3\nAttack:\nBlow = 4\n{attack}")
    };
    for (text, expected) in [
        (sample!("forum-quote").to_owned(), 5.5),
        (sample!("bullets").to_owned(), 5.5),
        (sample!("bullets").replace("•\t", "- "), 5.5),
        (sample!("bullets").replace("•\t", "> > 1. "), 5.5),
        (sample!("german-dice").to_owned(), 10.0),
        (format!("```text\n{}\n```", whole("Damage = 3")), 3.0),
        (format!("[code]{}[/code]", whole("Damage = 3")), 3.0),
        (whole("\u{1b}[1;31mDamage\u{1b}[0m = 3\u{1b}[m"), 3.0),
        (whole("Damage = 1d-2"), 10.0 / 6.0),
        (whole("Damage = weapon's Dice + W6").replace("Dice = 3", "Dice = W4"), 6.0),
        (whole("Roll = d20\nHit = Roll is 11+\nDamage = 2"), 1.0),
        (whole("Damage = 2 # Flat.\nDamage += d6\nif Blow > 3 then Damage -= 1 + 1"), 3.5),
        (whole("Damage = Blow x 1.5 + Blow x 2 + Blow x1.5 + Blow x attacker's Stärke + Blow x (1)"), 32.0),
        (whole("Dam\u{ad}age = Bl\u{ad}ow").replace("Attack", "At\u{ad}tack"), 4.0),
        (whole("Damage = attacker's Sta\u{308}rke + attacker's A\u{308}ra\u{308}"), 3.0),
        (whole("Hit = Blow==4&&!(Blow != 4);\nDamage: 2**3"), 8.0),
    ] {
        assert!(!faults(&text).is_empty(), "{text}");
        assert_mean(&mended(&text, &[]).0, expected);
    }
}

#[test]
fn what_is_added_to_a_line_further_down_or_to_a_step_is_mended_too() {
    let [later, _] = both_mends(&with_fields("Damage = 4\nHeavy = Damage > 3\nif Heavy then Damage += 2"));
    assert_mean(&later.unwrap(), 6.0);
    let [step, _] = both_mends("Based on: Old Way\nAttack:\nDamage += d6");
    assert_eq!(step.unwrap(), "Based on: Old Way\nAttack:\nDamage = book + d6");
}
