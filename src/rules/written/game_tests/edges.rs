//! Rules at the edge of what the language allows, and stops that generated games do not meet. A forecast plays them
//! compiled, and the tracker line by line.

use serde_json::json;

use super::duel;

const GAME: &str = "Sheet:\nMax HP = 1000\nMight = 2\nPools:\nMana = 3\n";

/// The HP that the foe loses in one round, on which the two ways of playing must agree.
fn harm(text: &str, dice: &[[i32; 3]]) -> i64 {
    let skirmish = duel(text, &json!({"max_hp": 1000}), &json!({"max_hp": 1000}));
    let fought = skirmish.simulate(1, dice).unwrap();
    assert_eq!(skirmish.track(1, dice).as_ref(), Ok(&fought), "{text}");
    1000 - fought.fighters[1]["state"]["hp"].as_i64().unwrap()
}

#[track_caller]
fn assert_forecast_stops(text: &str, words: &str) {
    let stop = duel(text, &json!({}), &json!({})).simulate(1, &[]).unwrap_err();
    assert!(stop.contains(words), "{stop}");
}

#[track_caller]
fn assert_both_stop(text: &str, words: &str) {
    assert_forecast_stops(text, words);
    let stop = duel(text, &json!({}), &json!({})).track(1, &[]).unwrap_err();
    assert!(stop.contains(words), "{stop}");
}

#[test]
fn a_die_that_explodes_twenty_times_counts_all_twenty_one_rolls() {
    let sixes = [[1, 6, 6]; 2 * 21];
    assert_eq!(harm(&format!("{GAME}Attack:\nDamage = min(d6!, 125)"), &sixes), 125);
    assert_eq!(harm(&format!("{GAME}Attack:\nDamage = 7 * (count(d6!, 6, 6) > 20)"), &sixes), 7);
}

#[test]
fn a_value_stops_the_move_only_once_it_is_past_the_limit_on_numbers() {
    let text = |value: &str| format!("{GAME}Attack:\nHuge = {value}\nDamage = min(Huge, 5)");
    assert_eq!(harm(&text("user's Mana * 3 * 10 ^ 17 + 10 ^ 17"), &[]), 5);
    for value in ["user's Mana * 4 * 10 ^ 17", "user's Mana * 3 * 10 ^ 17 + 2 * 10 ^ 17"] {
        assert_both_stop(&text(value), "Line 7 (Huge) comes to a number too large to hold");
    }
}

#[test]
fn a_fraction_too_fine_to_hold_is_rounded_though_its_divisor_is_a_pool() {
    // The exact value is just under 1.905 × 10⁻¹⁸, and the nearest with 18 decimal places is 2 × 10⁻¹⁸.
    let lines = "Tiny = (user's Mana + 1) / 7 / (target's Mana * 10 ^ 17 + 1)\nDamage = Tiny * 10 ^ 17 * 1000";
    assert_eq!(harm(&format!("{GAME}Attack:\n{lines}"), &[]), 200);
}

#[test]
fn a_house_rules_step_is_rounded_down_before_later_lines_read_it() {
    let text = "Based on: Xibalba\nAttack:\nMargin = 5 / 2\nHit = yes\nDamage = Margin * 10";
    assert_eq!(harm(text, &[]), 20);
}

#[test]
fn a_total_of_no_rows_still_counts_towards_the_limit_on_work() {
    let rows: String = (0..128).map(|row| format!("Gem {row} | 1\n")).collect();
    let text = |times: u32| {
        format!(
            "Table Gems:\nName | Worth\n{rows}Sheet:\nMax HP = 1000\nWorn = some of Gems\nAttack:\n\
             Damage = 1 + repeat(1000, repeat({times}, Gems(user's Worn, Worth)))"
        )
    };
    assert_eq!(harm(&text(10), &[]), 1);
    assert_both_stop(&text(20), "goes past the limit of 100,000 dice and operations");
}

#[test]
fn a_stop_in_allowed_or_in_down_names_that_line() {
    let allowed = format!("{GAME}Attack:\nAllowed = 1 / (user's Mana - 3) > 0\nDamage = 1");
    assert_forecast_stops(&allowed, "Line 7 (Allowed) divides by 0.");
    let down = format!("{GAME}Attack:\nDamage = 1\nDefeat:\nDown = 1 / (HP - 999) < 0");
    assert_forecast_stops(&down, "Line 9 (Down) divides by 0.");
}

#[test]
fn a_stop_in_finding_who_stands_names_the_line_of_defeat_and_the_line_that_counts() {
    let lines = "user's Mana = 0\nDamage = allies(1)\nuser's Mana = 3\nDefeat:\nDown = HP / Mana < 1";
    assert_both_stop(&format!("{GAME}Attack:\n{lines}"), "Line 11 (Down), which line 8 (Damage) uses, divides by 0.");
}

const CURSED: &str = "Condition Cursed:\nMight += 1 / (Might - 2)\n";

#[test]
fn a_stop_in_a_conditions_change_names_the_condition_and_the_line_that_reads_the_number() {
    let text = format!("{GAME}{CURSED}Attack:\nuser gets Cursed\nDamage = user's Might");
    assert_both_stop(&text, "Line 7 (Cursed), which line 10 (Damage) uses, divides by 0.");
}

#[test]
fn a_stop_in_working_out_the_attacks_per_turn_names_the_condition() {
    let sheet = "Sheet:\nMax HP = 9\nMight = 2\nAttacks per turn = Might\n";
    assert_forecast_stops(
        &format!("{sheet}{CURSED}Attack:\ntarget gets Cursed\nDamage = 1"),
        "Line 6 (Cursed) divides by 0.",
    );
}
