use super::*;
use crate::rulebook::Part;

fn working(attack: &str, faces: &[i32]) -> Vec<String> {
    play(attack, faces).1.working
}

#[test]
fn a_line_shows_its_values_and_only_the_branch_that_was_taken() {
    let attack = "Roll = if Stance is Calm then 2d20kh1 else d20\nCritical = Roll is 20\n\
                  Hit = Critical or Roll + attacker's Might >= defender's Might + 11\n\
                  Damage = weapon's Blade + (if Critical then weapon's Blade else 0)";
    let hit = [
        "Roll 14: 2d20kh1 [(3), 14], as Stance is Calm",
        "Critical? No: Roll 14 ≠ 20",
        "Hit: Roll 14 + attacker's Might 2 ≥ defender's Might 2 + 11",
        "Damage 5: Blade d8 [5] + (0, as not Critical)",
    ];
    assert_eq!(working(attack, &[3, 14, 5]), hit);
    assert_eq!(
        working(attack, &[3, 2])[2],
        "Miss: not Critical and Roll 3 + attacker's Might 2 < defender's Might 2 + 11"
    );
}

#[test]
fn the_working_keeps_the_brackets_that_matter_and_says_how_it_rounded() {
    let lines = working("Share = 100% - attacker's Might%\nDamage = (1 + d6!) * Share - (2 - -1)", &[6, 2]);
    assert_eq!(
        lines,
        ["Share 98%: 100% − Might 2%", "Damage 5: (1 + d6! [8!]) × Share 98% − (2 − −1); that is 5.82, rounded down"]
    );
    assert_eq!(working("Damage = 1 - 3", &[]), ["Damage 0: 1 − 3; that is −2, which stops at 0"]);
}

#[test]
fn helpers_repeats_and_counts_show_each_die() {
    let attack = "Pool = 3d6\nBlow(Roll) = if Roll >= 4 then 2 else 0\nDamage = repeat(count(Pool, 5, 6), Blow(d6))";
    let expected = [
        "Pool 12: 3d6 [5, 1, 6]",
        "Blow(4) 2: 2, as Roll 4 ≥ 4",
        "Blow(1) 0: 0, as Roll 1 < 4",
        "Damage 2: count(Pool [6, 5, 1], 5, 6) 2 times (Blow(d6 [4]) 2; Blow(d6 [1]) 0)",
    ];
    assert_eq!(working(attack, &[5, 1, 6, 4, 1]), expected);
}

#[test]
fn a_change_is_told_only_if_it_changed_something_or_rolled() {
    let attack = "if First target then attacker's Mana -= 2, defender's Poison -= 1\nif d6 is 6 then defender's Poison = 1\nDamage = 0";
    assert_eq!(working(attack, &[2])[..2], ["Mana 6 → 4: down by 2, as First target", "Poison stays: d6 [2] ≠ 6"]);
}

#[test]
fn a_refusal_gives_the_facts() {
    let book = read(&with_fields("Allowed = Stance is Wild or attacker's Mana > 6\nDamage = 1"));
    let setting = Setting::new(&book);
    let mut run = Run::new(&book, &setting, fresh(&book, &setting), true);
    assert_eq!(
        (run.holds(Part::Allowed), run.reasons(Part::Allowed).as_str()),
        (Ok(false), "Stance is not Wild and Mana 6 ≤ 6")
    );
}
