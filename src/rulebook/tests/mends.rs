//! Properties of every mend that is offered.

use super::super::{Fault, Mend, mended, spelt_literally};
use super::generate::{Writer, mutated, one_of};
use super::properties::{agree, random_state, seeds, seen};
use super::spellings::{faults, with_mend};
use super::*;
use crate::dice::Random;

/// Our spelling, and one from elsewhere that means the same.
const FOREIGN: [(&str, &str); 24] = [
    (" <> ", " != "),
    (" is ", " == "),
    (" >= ", " => "),
    (" <= ", " =< "),
    (" and ", "&&"),
    (" or ", "||"),
    ("not (", "!("),
    (" * ", " x "),
    (" * ", " · "),
    (" - ", " — "),
    (", 2)", "; 2)"),
    ("2d3", "2W3"),
    (" d4", " W4"),
    ("Might", "Mi\u{ad}ght"),
    ("Poison", "Poi\u{2060}son"),
    ("Damage =", "Damage:"),
    ("After:", "After"),
    ("Attack:\n", "Attack: "),
    ("\n", "\n> "),
    ("\n", "\n•\t"),
    ("\nDamage", "\n- Damage"),
    ("\nA0", "\n1. A0"),
    ("Sheet:", "```\nSheet:"),
    (" >= 2\n", " is 2+\n"),
];

/// What would be misread, and arithmetic of the same value that would not.
const MISREAD: [(&str, &str); 7] = [
    ("1-3", "1 + -3"),
    ("(d3 is 1-2)", "(d3 is -1)"),
    ("(d3 > 150%)", "(d3 > 1.5)"),
    ("max(2d2)", "2d2"),
    ("(d2!>2)", "(d2! > 2)"),
    ("(NOT(Gritty) * 2)", "(not (Gritty * 2))"),
    ("min(7 * 1,5)", "5"),
];

fn assert_same_odds(one: &str, other: &str, seed: u64) -> bool {
    let state = random_state(&mut Random::seeded(seed));
    let [one_seen, other_seen] = [one, other].map(|text| {
        let book = read(text);
        let setting = Setting::new(&book);
        odds(&Run::new(&book, &setting, state, true), 100_000, false).map(|endings| seen(&endings, state))
    });
    let (Some(one_seen), Some(other_seen)) = (one_seen, other_seen) else { return false };
    assert!(agree(&one_seen, &other_seen), "seed {seed}:\n{one}\nis not\n{other}");
    true
}

#[test]
fn mends_that_only_respell_keep_the_meaning() {
    let mut compared = 0;
    for seed in seeds(300) {
        let text = Writer::rulebook(seed);
        let random = &mut Random::seeded(seed);
        let mut foreign = text.clone();
        for _ in 0..3 {
            let (ours, theirs) = one_of(random, &FOREIGN);
            foreign = foreign.replace(ours, theirs);
        }
        let (mended, mends) = mended(&foreign, &bases());
        assert_eq!(faults(&mended), [], "seed {seed}:\n{foreign}\nbecame\n{mended}");
        compared += u64::from(mends > 0 && assert_same_odds(&mended, &text, seed));
    }
    assert!(compared > seeds(300).end * 3 / 4, "only {compared} were compared");
}

#[test]
fn a_literal_mend_says_what_the_formula_did() {
    let mut compared = 0;
    for seed in seeds(200) {
        let text = Writer::rulebook(seed);
        let random = &mut Random::seeded(seed);
        let (misread, plain) = one_of(random, &MISREAD);
        let with = |term: &str| {
            text.replace("Damage = ", &format!("Damage = 9 + {term} + "))
                .replace("attacker's Might", &format!("({term})"))
        };
        let (literal, mends) = spelt_literally(&with(misread), &bases());
        assert!(!mends.is_empty(), "seed {seed}:\n{literal}");
        compared += u64::from(assert_same_odds(&literal, &with(plain), seed));
    }
    assert!(compared > seeds(200).end * 3 / 4, "only {compared} were compared");
}

/// How many faults like this one the text has on its line, counting those that mending them brings to light.
fn like_it(text: &str, fault: &Fault, mend_of: fn(&Fault) -> Option<&Mend>) -> usize {
    let mut text = text.to_owned();
    for count in 0..50 {
        let is_alike = |other: &Fault| {
            other.message == fault.message && other.place.map(|place| place.line) == fault.place.map(|place| place.line)
        };
        let Some(alike) = faults(&text).into_iter().find(is_alike) else { return count };
        let Some(mend) = mend_of(&alike) else { return count + 1 };
        text = with_mend(&text, mend);
    }
    usize::MAX
}

#[test]
fn every_mend_that_is_offered_removes_its_fault() {
    let mut mends = 0;
    for seed in seeds(1_500) {
        let random = &mut Random::seeded(seed);
        let (ours, theirs) = one_of(random, &FOREIGN);
        let text = Writer::rulebook(seed).replacen(ours, theirs, 1).replacen("50%", one_of(random, &MISREAD).0, 1);
        let text = mutated(&text, random);
        for fault in faults(&text) {
            for mend_of in
                [|fault| fault.mend.as_ref(), |fault| fault.literal.as_deref()] as [fn(&Fault) -> Option<&_>; 2]
            {
                let Some(mend) = mend_of(&fault) else { continue };
                let mended = with_mend(&text, mend);
                let before = like_it(&text, &fault, mend_of);
                let after = like_it(&mended, &fault, mend_of);
                assert!(after < before, "seed {seed}: {fault}\n{text}\nbecame\n{mended}");
                mends += 1;
            }
        }
    }
    assert!(mends > seeds(1_500).end, "only {mends} mends were offered");
}
