//! Numbers as people write them in cells.

use crate::schema::typed::plain;

fn is_in_thousands(text: &str, is_mark: impl Fn(char) -> bool + Copy) -> bool {
    let mut groups = text.split(is_mark);
    text.contains(is_mark)
        && groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'))
        && groups.all(|group| group.len() == 3)
}

/// `1,200`, `1 200`, `0,5`, `12.0`, `+3`.
pub(super) fn number(text: &str) -> Result<f64, String> {
    let figure = plain(text.trim());
    let sign = if figure.starts_with('-') { -1.0 } else { 1.0 };
    let figure = figure.strip_prefix(['-', '+']).unwrap_or(&figure).trim_start();
    let (whole, fraction) = match figure.rfind([',', '.']).map(|place| figure.split_at(place)) {
        _ if is_in_thousands(figure, |mark| mark == ',') => (figure, ""),
        Some((whole, _)) if is_in_thousands(figure, |mark| mark == '.') && !whole.contains('.') => {
            return Err(format!("“{text}” could be thousands or a decimal. Write it without the full stop"));
        }
        _ if is_in_thousands(figure, |mark| mark == '.') => (figure, ""),
        Some((whole, rest)) => (whole, rest),
        None => (figure, ""),
    };
    let is_mark = |mark: char| mark.is_whitespace() || ",.'’".contains(mark);
    let whole = if is_in_thousands(whole, is_mark) { whole.replace(is_mark, "") } else { whole.to_owned() };
    let parsed = format!("{whole}{}", fraction.replace(',', ".")).parse::<f64>().ok();
    match parsed.filter(|number| number.is_finite() && !whole.starts_with(['-', '+'])) {
        Some(number) => Ok(sign * number),
        None if looks_like_a_date(figure) => Err(date_fault(text)),
        None => Err(format!("“{text:.40}” is not a number")),
    }
}

/// `20-Dec`, `12/20/2026` or `2026-12-20`.
pub(super) fn looks_like_a_date(text: &str) -> bool {
    const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    let parts: Vec<&str> = text.split(['-', '/', '.']).collect();
    let numbers = parts.iter().filter(|part| part.parse::<u32>().is_ok()).count();
    let months = parts.iter().filter(|part| MONTHS.contains(&part.to_lowercase().as_str())).count();
    numbers + months == parts.len() && matches!((numbers, months), (3, 0) | (1 | 2, 1))
}

pub(super) fn date_fault(text: &str) -> String {
    format!(
        "the spreadsheet has made this a date or a time ({text:.40}), as it does with 12/20. \
         Format the column as text, and type it again"
    )
}

pub(super) fn whole_number(text: &str, scale: f64, (min, max): (i32, i32)) -> Result<i32, String> {
    let exact = number(text)? * scale;
    let fits = (exact - exact.round()).abs() < 1e-6 && (f64::from(min)..=f64::from(max)).contains(&exact.round());
    if fits {
        Ok(exact.round() as i32)
    } else {
        Err(format!("“{text:.40}” is not a whole number from {min} to {max}"))
    }
}

/// The two numbers of `12/20`.
pub(super) fn out_of(text: &str) -> Option<(&str, &str)> {
    text.split_once('/')
        .filter(|(left, most)| number(left).is_ok() && !most.contains('/'))
        .map(|(left, most)| (left.trim(), most.trim()))
}

/// The 52 of `52 (8d10+8)`, or the 14 of `14 (+2)`. In `12 (20)` either number could be meant.
pub(super) fn before_remark(text: &str) -> Option<&str> {
    let (figure, remark) = text.strip_suffix(')')?.split_once('(')?;
    let is_a_rival = remark.trim().chars().all(|letter| letter.is_ascii_digit());
    (!figure.is_empty() && !is_a_rival).then_some(figure.trim())
}
