//! Dice as rosters and stat blocks give them, which a formula would take for something else, or refuse.

use super::number::{date_fault, looks_like_a_date};
use crate::schema::typed::plain;

/// Words that follow dice and do not change them. Any other could, as in `2d6 twice`, so it is never dropped.
const DAMAGE_WORDS: &str = "acid arcane b bashing bleed blunt bludgeoning cold crushing cutting damage dmg electric \
    electricity energy fire force frost holy ice impact lightning magic magical necrotic p physical piercing poison \
    psychic radiant s shadow shock slashing sonic thunder";

/// The formula that a cell's writer meant. It is the text itself where that is not one of the forms known here.
pub(super) fn formula(text: &str) -> Result<String, String> {
    let text = plain(text);
    if looks_like_a_date(&text) {
        return Err(date_fault(&text));
    }
    let terms = text.split(" plus ").map(|term| {
        let term = without_damage_words(term);
        let term = without_criticals(without_average(&term))?;
        Ok(range(term).unwrap_or_else(|| term.to_owned()))
    });
    Ok(terms.collect::<Result<Vec<_>, String>>()?.join(" + "))
}

/// `1d6`, `2d6+1`, `fire d8` or `roll(2, 8)`.
pub(super) fn holds_dice(text: &str) -> bool {
    let text = text.to_lowercase();
    let is_dice = |word: &str| {
        word.split_once('d').is_some_and(|(count, sides)| {
            count.chars().all(|letter| letter.is_ascii_digit())
                && (sides.starts_with(|letter: char| letter.is_ascii_digit()) || sides == "%")
        })
    };
    text.contains("roll(") || text.split([' ', '+', '-', '*', '/', '(', ')']).any(is_dice)
}

fn whole(text: &str) -> Option<u32> {
    text.trim().parse().ok().filter(|_| !text.contains('+'))
}

/// `1d4+1 piercing`. After a sign such a word is the name of a stat, as in `d6 + Fire`.
fn without_damage_words(text: &str) -> String {
    let mut kept: Vec<&str> = Vec::new();
    for word in text.split(' ') {
        let ends_a_value =
            |last: &&str| last.ends_with(|letter: char| letter.is_ascii_digit() || ")!".contains(letter));
        let is_damage = |name: &str| DAMAGE_WORDS.split(' ').any(|known| known.eq_ignore_ascii_case(name));
        let bare = word.strip_prefix('(').and_then(|word| word.strip_suffix(')')).unwrap_or(word);
        if !(kept.last().is_some_and(ends_a_value) && bare.split('/').all(is_damage)) {
            kept.push(word);
        }
    }
    kept.join(" ")
}

/// The dice of `7 (2d6)` or `2d6 (7)`.
fn without_average(text: &str) -> &str {
    let is_figure = |part: &str| part.trim().parse::<f64>().is_ok() && !part.contains(['+', '-']);
    match text.strip_suffix(')').and_then(|text| text.split_once(" (")) {
        Some((average, dice)) if is_figure(average) && holds_dice(dice) => dice.trim(),
        Some((dice, average)) if is_figure(average) && holds_dice(dice) => dice.trim(),
        _ => text,
    }
}

/// The dice of `1d8+3/19-20` or `1d12/x3`. Any other stroke that may not mean "divided by" is refused.
fn without_criticals(text: &str) -> Result<&str, String> {
    let Some((dice, rest)) = text.split_once('/') else { return Ok(text) };
    let is_critical = |part: &str| {
        let multiplier = part.trim().strip_prefix(['x', 'X', '×']).and_then(whole);
        multiplier.is_some() || ends(part).is_some_and(|(_, high)| high == 20)
    };
    if rest.split('/').all(is_critical) && (holds_dice(dice) || ends(dice).is_some()) {
        return Ok(dice.trim());
    }
    let is_a_value = |part: &str| holds_dice(part) || ends(part).is_some();
    let divisor = rest.split([' ', '+', '/']).find(|word| !word.is_empty()).unwrap_or_default();
    let could_be_a_choice = is_a_value(divisor) || (whole(dice).is_some() && whole(rest).is_some());
    let could_be_a_critical = holds_dice(dice) && matches!(whole(divisor), Some(18..=20));
    if !divisor.starts_with('(') && (could_be_a_choice || could_be_a_critical) {
        return Err(format!(
            "“{text:.40}” could be two values or a division. Give one value, or to divide, put brackets round what \
             follows the “/”"
        ));
    }
    Ok(text)
}

/// The two ends of `1-6`, `1 to 6` or `1~6`.
fn ends(text: &str) -> Option<(u32, u32)> {
    let (low, high) = ["-", " to ", "~"].iter().find_map(|mark| text.split_once(mark))?;
    Some((whole(low)?, whole(high)?)).filter(|(low, high)| low < high)
}

/// `1-6` or `2-8 + 1` as a roll.
fn range(text: &str) -> Option<String> {
    let (first, bonus) = text.split_at(text.find('+').unwrap_or(text.len()));
    Some(match ends(first)? {
        (1, high) => format!("d{high}{bonus}"),
        (low, high) => format!("roll({low}, {high}){bonus}"),
    })
}
