//! A stat block's lines without their markup, and with each label beside its value.

use crate::exchange::spreadsheet::grid::tidied;
use crate::exchange::spreadsheet::parse::items;
use crate::schema::typed::plain;

/// What a forum's post wraps its words in.
const TAGS: [&str; 16] =
    ["b", "i", "u", "size", "color", "font", "center", "quote", "code", "spoiler", "list", "hr", "h1", "h2", "h3", "*"];

pub(super) struct StatLine {
    /// From 1.
    pub number: usize,
    pub text: String,
    /// It is the first line, is marked as a heading, or follows an empty line or a rule.
    pub starts_a_paragraph: bool,
    is_a_bullet: bool,
}

/// The lines that say anything.
pub(super) fn lines(text: &str) -> Vec<StatLine> {
    let mut lines = Vec::new();
    let mut follows_a_gap = true;
    for (place, written) in text.replace("\r\n", "\n").split(['\n', '\r']).enumerate() {
        let untagged = without_tags(&tidied(&written.replace("[*]", "- ")));
        let unquoted = untagged.trim_start_matches(['>', ' ', '\u{feff}']);
        let after_bullet = ["- ", "* ", "•", "– "].iter().find_map(|bullet| unquoted.strip_prefix(bullet));
        let text = without_marks(after_bullet.unwrap_or(unquoted));
        if unquoted.starts_with("```") || !text.contains(char::is_alphanumeric) {
            follows_a_gap = true;
            continue;
        }
        let starts_a_paragraph = follows_a_gap || unquoted.starts_with('#');
        lines.push(StatLine { number: place + 1, text, starts_a_paragraph, is_a_bullet: after_bullet.is_some() });
        follows_a_gap = false;
    }
    lines
}

fn without_tags(text: &str) -> String {
    let mut parts = text.split('[');
    let mut kept = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let is_a_tag = |(tag, _): &(&str, &str)| {
            let name = tag.trim_start_matches('/').split('=').next().unwrap_or_default();
            TAGS.iter().any(|known| known.eq_ignore_ascii_case(name))
        };
        match part.split_once(']').filter(is_a_tag) {
            Some((_, rest)) => kept += rest,
            None => kept.extend(["[", part]),
        }
    }
    kept
}

/// Without Markdown's emphasis, and with one space between words. A lone `*` may be multiplying.
fn without_marks(text: &str) -> String {
    let text = text.replace("**", "").replace("__", "").replace('：', ":");
    let words = text.split(' ').map(|word| if word == "*" { word } else { word.trim_matches(['*', '_', '`']) });
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    words.join(" ").trim_matches(['#', '|', ' ', '\t']).to_owned()
}

/// Whether it starts as `7`, `+2` or `− 1` does.
pub(super) fn starts_with_a_number(text: &str) -> bool {
    let start = plain(&text[..text.floor_char_boundary(12)]);
    start.trim_start_matches(['+', '-', ' ']).starts_with(|letter: char| letter.is_ascii_digit())
}

/// Brings up the values that stand under their labels: a row of them, one alone, or a list of bullets.
pub(super) fn with_values_beside_labels(lines: Vec<StatLine>, is_a_label: &dyn Fn(&str) -> bool) -> Vec<StatLine> {
    let mut joined = Vec::new();
    let mut lines = lines.into_iter().peekable();
    while let Some(mut line) = lines.next() {
        let label = line.text.trim_end_matches(':').to_owned();
        if let Some(pairs) = lines.peek().and_then(|next| paired(&label, &next.text, is_a_label)) {
            line.text = pairs;
            lines.next();
        } else if !line.is_a_bullet && lines.peek().is_some_and(|next| next.is_a_bullet) && is_a_label(&label) {
            let bullets = std::iter::from_fn(|| lines.next_if(|next| next.is_a_bullet));
            line.text = format!("{label}: {}", bullets.map(|bullet| bullet.text).collect::<Vec<_>>().join("; "));
        }
        joined.push(line);
    }
    joined
}

/// `STR DEX` over `8 (-1) 14 (+2)` as `STR: 8 (-1); DEX: 14 (+2)`.
fn paired(labels: &str, values: &str, is_a_label: &dyn Fn(&str) -> bool) -> Option<String> {
    if labels.contains(char::is_numeric) || labels.contains(':') || !starts_with_a_number(values) {
        return None;
    }
    let is_an_abbreviation = labels.len() <= 3 && labels.chars().all(char::is_uppercase);
    if is_an_abbreviation || is_a_label(labels) {
        return Some(format!("{labels}: {values}"));
    }
    let labels = cells(labels);
    let values = cells(values);
    let is_a_row = labels.len() > 1 && labels.len() == values.len();
    let pairs = labels.iter().zip(&values).map(|(label, value)| format!("{label}: {value}"));
    (is_a_row && values.iter().all(|value| starts_with_a_number(value))).then(|| pairs.collect::<Vec<_>>().join("; "))
}

/// A row's cells. Where only spaces part them, what is in brackets belongs to the word before it.
fn cells(row: &str) -> Vec<String> {
    let parted = if row.contains(['|', '\t']) { row.replace(['|', '\t'], ";") } else { row.replace(' ', ";") };
    items(&parted.replace(";(", " (")).into_iter().map(String::from).collect()
}
