//! Numbers and names as people type them.

use serde_json::Value;

use super::{Field, Record};

/// The text with full-width and Arabic digits, full-width punctuation and every kind of minus as their ASCII twins.
pub(crate) fn plain(text: &str) -> String {
    let twin = |letter: char| {
        let shifted = |first: char, to: char| char::from(to as u8 + (letter as u32 - first as u32) as u8);
        match letter {
            '！'..='～' => shifted('！', '!'),
            '٠'..='٩' => shifted('٠', '0'),
            '۰'..='۹' => shifted('۰', '0'),
            '−' | '‐'..='—' => '-',
            '、' | '،' => ',',
            '\u{3000}' | '\u{a0}' => ' ',
            _ => letter,
        }
    };
    text.chars().map(twin).collect()
}

/// What a leading `+` or `-` means in a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Signs {
    /// It is the number's own sign, as in an amount to add or take away.
    Literal,
    /// It changes the number that was there, but for a `-` in a box that can hold a negative number.
    Change,
    /// As `Change`, stopping at the ends of the range, as healing stops at full HP.
    ChangeWithin,
}

/// A whole number that was typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entered {
    pub value: i32,
    /// The step that led to it, if it was typed as a change.
    pub change: Option<i64>,
}

/// Why a box's text gives no value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Unread {
    /// It could be the start of something right, so there is no need to complain yet.
    Unfinished(String),
    Wrong(String),
}

impl Unread {
    pub(crate) fn words(&self) -> &str {
        let (Unread::Unfinished(words) | Unread::Wrong(words)) = self;
        words
    }
}

fn wanted((min, max): (i32, i32)) -> String {
    format!("Type a whole number from {min} to {max}.")
}

/// Reads the text of a box that held `before` when the typing began.
pub(crate) fn number(text: &str, range: (i32, i32), signs: Signs, before: Option<i32>) -> Result<Entered, Unread> {
    let text = plain(text);
    let (min, max) = range;
    let text = text.trim();
    let (sign, digits) = text.split_at(usize::from(text.starts_with(['+', '-'])));
    if digits.is_empty() {
        return Err(Unread::Unfinished(wanted(range)));
    }
    let wrong = || Unread::Wrong(wanted(range));
    let digits = digits.trim_start();
    let size: u32 = digits.parse().ok().filter(|_| !digits.starts_with('+')).ok_or_else(wrong)?;
    let typed = if sign == "-" { -i64::from(size) } else { i64::from(size) };
    let within = |value: i64| i32::try_from(value).ok().filter(|value| (min..=max).contains(value));
    if signs == Signs::Literal || sign.is_empty() || (sign == "-" && min < 0) {
        return within(typed).map(|value| Entered { value, change: None }).ok_or_else(wrong);
    }
    let Some(before) = before else {
        return Err(Unread::Wrong(format!("There is no number here to change. {}", wanted(range))));
    };
    let sum = i64::from(before) + typed;
    let value = within(if signs == Signs::ChangeWithin { sum.min(max.into()).max(min.into()) } else { sum });
    let value = value.ok_or_else(|| Unread::Wrong(format!("That would make {sum}. {}", wanted(range))))?;
    Ok(Entered { value, change: Some(typed) })
}

/// The sheet with each pool that is over its maximum lowered to it, if any is. Such a pool already reads as its
/// maximum, but keeps its number while the maximum is being typed: on the way to 20, that is 2.
pub(crate) fn with_pools_as_shown<'a>(pools: impl Iterator<Item = &'a Field>, sheet: &Record) -> Option<Record> {
    let is_over = |pool: &&Field| sheet.get(&pool.key).and_then(Value::as_i64) > Some(pool.number(sheet).into());
    let lowered =
        pools.filter(is_over).fold(sheet.clone(), |lowered, pool| lowered.with(&pool.key, pool.number(sheet)));
    (lowered != *sheet).then_some(lowered)
}

/// Reads `Swords`, `Swords 2`, `3 fire` or `fire: 3, ice: 1` as names, each with its amount if it has one.
pub(crate) fn named_amounts(text: &str, range: (i32, i32)) -> Result<Vec<(&str, Option<i32>)>, Unread> {
    let parts: Vec<_> = text.split([',', ';', '，', '、']).filter(|part| !part.trim().is_empty()).collect();
    // A name may hold a comma, so the text is a list only if each part has an amount.
    let is_list = parts.len() > 1 && parts.iter().all(|part| split_amount(part).1.is_some());
    let read = |part| match split_amount(part) {
        ("", _) => Err(Unread::Unfinished("Type a name first.".to_owned())),
        (name, None) => Ok((name, None)),
        (name, Some(amount)) => match number(amount, range, Signs::Literal, None) {
            Ok(amount) => Ok((name, Some(amount.value))),
            Err(_) => Err(Unread::Wrong(format!("“{amount}” is not an amount. {}", wanted(range)))),
        },
    };
    if is_list { parts.into_iter().map(read).collect() } else { Ok(vec![read(text)?]) }
}

/// Takes off a last or first word that was meant as an amount, even one that is not a whole number.
fn split_amount(text: &str) -> (&str, Option<&str>) {
    let is_gap = |letter: char| letter.is_whitespace() || ":=：".contains(letter);
    let is_amount = |word: &str| {
        let word = plain(word);
        word.contains(|letter: char| letter.is_ascii_digit())
            && word.chars().all(|letter| letter.is_ascii_digit() || "+-.,%d".contains(letter))
    };
    let text = text.trim_matches(is_gap);
    let last = text.rsplit_once(|letter| is_gap(letter) || letter == '+').unwrap_or(("", text));
    let first = text.split_once(is_gap).map(|(amount, name)| (name, amount));
    match [Some(last), first].into_iter().flatten().find(|(_, amount)| is_amount(amount)) {
        Some((name, amount)) => (name.trim_matches(is_gap), Some(amount)),
        None => (text, None),
    }
}

/// Text as a search compares it: without letter case, accents or apostrophes. `decompose` parts each accent from its
/// letter. That takes Unicode's tables, which the browser has already.
pub(crate) fn search_key(text: &str, decompose: fn(&str) -> String) -> String {
    let text = text.trim().replace(['\'', '`', '´', '‘', '’', 'ʼ', 'ʻ', '′'], "");
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut key = String::new();
    for letter in decompose(&text).to_lowercase().chars() {
        match letter {
            '\u{300}'..='\u{36f}' => {}
            // Unicode counts these as letters of their own.
            'æ' => key.push_str("ae"),
            'œ' => key.push_str("oe"),
            'ß' => key.push_str("ss"),
            'đ' => key.push('d'),
            'ı' => key.push('i'),
            'ł' => key.push('l'),
            'ø' => key.push('o'),
            _ => key.push(letter),
        }
    }
    key
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::schema::Kind;

    const STAT: (i32, i32) = (0, 9_999);
    const SIGNED: (i32, i32) = (-9_999, 9_999);

    fn value(text: &str, range: (i32, i32), signs: Signs, before: i32) -> Result<i32, String> {
        number(text, range, signs, Some(before)).map(|read| read.value).map_err(|unread| unread.words().to_owned())
    }

    #[test]
    fn a_sign_changes_a_stat() {
        let read = ["+2", "-2", "−2", "–2", " + 2 ", "＋２", "2"].map(|text| value(text, STAT, Signs::Change, 14));
        assert_eq!(read, [16, 12, 12, 12, 16, 16, 2].map(Ok));
    }

    #[test]
    fn a_minus_is_the_numbers_own_where_it_can_be_negative() {
        assert_eq!(["-2", "+2"].map(|text| value(text, SIGNED, Signs::Change, 10)), [Ok(-2), Ok(12)]);
        assert_eq!(["-2", "+2"].map(|text| value(text, SIGNED, Signs::Literal, 10)), [Ok(-2), Ok(2)]);
    }

    #[test]
    fn a_change_past_the_range_stops_there_in_a_pool_and_is_refused_in_a_stat() {
        assert_eq!(["+5", "-50"].map(|text| value(text, (0, 10), Signs::ChangeWithin, 8)), [Ok(10), Ok(0)]);
        let refusal = "That would make -1. Type a whole number from 0 to 9999.";
        assert_eq!(value("-15", STAT, Signs::Change, 14), Err(refusal.to_owned()));
    }

    #[test]
    fn a_change_to_an_empty_box_is_refused() {
        let unread = number("+2", STAT, Signs::Change, None).unwrap_err();
        assert!(unread.words().starts_with("There is no number here to change."));
    }

    #[test]
    fn an_amount_is_used_whole_or_refused() {
        let wrong = Err(Unread::Wrong("Type a whole number from 1 to 200.".to_owned()));
        for text in ["7.5", "7,5", "-4", "2d10+5", "0", "201", "1 2", "++2", "1e2", "99999999999999999999", "abc"] {
            assert_eq!(number(text, (1, 200), Signs::Literal, Some(5)), wrong, "{text}");
        }
    }

    #[test]
    fn nothing_or_a_lone_sign_is_unfinished() {
        for text in ["", " ", "+", "−"] {
            assert!(matches!(number(text, STAT, Signs::Change, Some(5)), Err(Unread::Unfinished(_))), "{text}");
        }
    }

    #[test]
    fn full_width_and_arabic_digits_are_digits() {
        assert_eq!(["１２０", "١٢٠", "۱۲۰"].map(|text| value(text, STAT, Signs::Change, 0)), [120; 3].map(Ok));
    }

    #[test]
    fn a_pool_stays_as_it_was_shown_when_its_maximum_is_lowered_and_raised_again() {
        let max = Field::stat("max_hp", "Max HP", 20);
        let hp = Field::new("hp", "HP", Kind::Pool { max });
        let wounded = Record::default().with("hp", 15);
        assert_eq!(with_pools_as_shown([&hp].into_iter(), &wounded), None);
        let lowered = with_pools_as_shown([&hp].into_iter(), &wounded.with("max_hp", 5)).unwrap();
        assert_eq!(hp.number(&lowered.with("max_hp", 20)), 5);
    }

    #[test]
    fn a_name_may_come_with_its_amount() {
        for text in ["fire 3", " fire: 3", "fire=3", "fire +3", "fire+3", "3 fire", "fire　３"] {
            assert_eq!(named_amounts(text, SIGNED), Ok(vec![("fire", Some(3))]), "{text}");
        }
        assert_eq!(named_amounts("Two swords -2", SIGNED), Ok(vec![("Two swords", Some(-2))]));
        assert_eq!(named_amounts("Swords 2, Bows 1", STAT), Ok(vec![("Swords", Some(2)), ("Bows", Some(1))]));
    }

    #[test]
    fn a_name_keeps_its_own_commas_and_digits() {
        for name in ["Swords", "Bows, long", "AK-47", "2nd sight", "C++"] {
            assert_eq!(named_amounts(name, STAT), Ok(vec![(name, None)]));
        }
    }

    #[test]
    fn a_bad_amount_never_becomes_part_of_a_name() {
        for text in ["fire 2.5", "fire 2,5", "fire 1d6", "fire -1", "fire 10000", "ice 1, fire 50%", "3", ""] {
            assert!(named_amounts(text, STAT).is_err(), "{text}");
        }
    }

    #[test]
    fn a_search_ignores_case_accents_and_apostrophes() {
        let key = |text| search_key(text, |text| text.replace('á', "a\u{301}").replace('Ñ', "N\u{303}"));
        let names = ["Tláloc", "Ñandu", "Ixchel’s heron", "Ixchel's", "Bjørn"];
        assert_eq!(names.map(key), ["tlaloc", "nandu", "ixchels heron", "ixchels", "bjorn"]);
    }

    proptest! {
        #[test]
        fn whatever_is_typed_gives_a_number_in_range_or_a_refusal(text in "[-+−＋ ]{0,2}[0-9０-９.a🐉]{0,11}", before in -5..50) {
            for signs in [Signs::Literal, Signs::Change, Signs::ChangeWithin] {
                if let Ok(read) = number(&text, (-5, 50), signs, Some(before)) {
                    prop_assert!((-5..=50).contains(&read.value));
                }
            }
        }
    }
}
