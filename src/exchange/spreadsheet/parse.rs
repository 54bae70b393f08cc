//! A cell's text as a field's value.

use serde_json::{Map, Value};

use super::dice::{self, holds_dice};
use super::heading::{as_key, folded, is_called};
use super::number::whole_number;
use crate::rules::sheet::{self, PLAYER};
use crate::schema::{ChoiceValue, Field, Kind, Record, Refers, check, json, limits, same_name};

/// A table can have 2,000 rows, which no message should list.
const MOST_NAMED: usize = 20;

/// What people type for "nothing here". Where the cell holds a name or an option, a word could be that.
pub(super) fn is_blank(field: &Field, text: &str) -> bool {
    let holds_a_name = matches!(field.kind, Kind::Text { .. } | Kind::Pick { .. } | Kind::Picks { .. });
    let is_the_word = ["n/a", "na", "none"].iter().any(|word| text.eq_ignore_ascii_case(word));
    ["", "-", "–", "—"].contains(&text) || (is_the_word && !holds_a_name && option(field, text).is_none())
}

/// Whether a word for a side is one for the heroes'.
pub(super) fn side(text: &str) -> Option<bool> {
    match folded(text).as_str() {
        "hero" | "heroes" | "player" | "players" | "playercharacter" | "pc" | "pcs" | "party" => Some(true),
        "foe" | "foes" | "enemy" | "enemies" | "monster" | "monsters" | "npc" | "npcs" | "gm" | "dm" | "boss"
        | "miniboss" | "minion" | "villain" => Some(false),
        _ => None,
    }
}

pub(super) fn flag(field: &Field, text: &str) -> Option<bool> {
    match folded(text).as_str() {
        "true" | "yes" | "y" | "1" | "x" | "on" => Some(true),
        "false" | "no" | "n" | "0" | "off" => Some(false),
        _ => side(text).filter(|_| *field == *PLAYER).or(["✓", "✔"].contains(&text).then_some(true)),
    }
}

/// The choice that has this key or label.
pub(super) fn option<'a>(field: &'a Field, text: &str) -> Option<&'a ChoiceValue> {
    let choices = field.choices();
    let key = as_key(text);
    let word = folded(text);
    let exact = choices.iter().find(|choice| choice.key == key);
    exact.or_else(|| choices.iter().find(|choice| folded(&choice.key) == word || folded(&choice.label) == word))
}

/// A value that the field can hold in `record`. `text` is trimmed and not empty.
pub(super) fn value(field: &Field, text: &str, record: &Record) -> Result<Value, String> {
    let value = match field.kind {
        Kind::Text { .. } if field.refers == Some(Refers::Formula) => dice::formula(&text.replace('\n', " "))?.into(),
        Kind::Text { limit: limits::NAME } => text.replace('\n', " ").into(),
        Kind::Text { .. } => text.into(),
        Kind::Dice { .. } if field.is_standard => {
            field
                .check_formula(text)
                .map_err(|fault| format!("“{text:.40}” is no value for {}. {fault}", field.label))?;
            text.to_lowercase().into()
        }
        Kind::Dice { .. } => {
            let formula = dice::formula(text)?;
            field.check_formula(&formula).map_err(|fault| format!("“{text:.40}” cannot be read as dice: {fault}"))?;
            formula.into()
        }
        Kind::Flag { .. } => {
            let expected = if *field == *PLAYER { "hero, foe, yes or no" } else { "yes or no" };
            flag(field, text).ok_or_else(|| format!("“{text:.40}” is not {expected}"))?.into()
        }
        Kind::Choice(_) => {
            let choice = option(field, text).or_else(|| option(field, &flag(field, text)?.to_string()));
            choice.ok_or_else(|| no_option(field, text))?.value()
        }
        Kind::SomeOf(_) | Kind::Amounts { .. } if is_json(text) => from_json(text)?,
        Kind::SomeOf(_) => some_of(field, text)?,
        Kind::Amounts { .. } => amounts(field, items(text))?,
        _ => whole_number(text, 1.0, field.range(record).unwrap_or_default())?.into(),
    };
    checked(field, value)
}

fn no_option(field: &Field, text: &str) -> String {
    let mut keys: Vec<&str> = field.choices().iter().take(MOST_NAMED).map(|choice| choice.key.as_str()).collect();
    keys.extend((field.choices().len() > MOST_NAMED).then_some("…"));
    format!("“{text:.40}” is not one of: {}", keys.join(", "))
}

/// `Sword, Mail`, `Sword and Mail` or `Sword + Mail`. A choice whose own name has such a mark is tried first.
fn some_of(field: &Field, text: &str) -> Result<Value, String> {
    let place_of = |name: &str| {
        let choice = option(field, &unquoted(name.trim())).ok_or_else(|| no_option(field, name.trim()))?;
        Ok::<_, String>(field.choices().iter().position(|other| other == choice).unwrap_or_default())
    };
    let mut places = Vec::new();
    for item in if place_of(text).is_ok() { vec![text] } else { items(text) } {
        let item = item.strip_prefix("and ").filter(|_| place_of(item).is_err()).unwrap_or(item);
        match place_of(item) {
            Ok(place) => places.push(place),
            Err(_) => {
                for name in item.split(" and ").flat_map(|part| part.split(['+', '&', '/', '|'])) {
                    places.push(place_of(name)?);
                }
            }
        }
    }
    Ok(field.keys_at(&places))
}

pub(super) fn checked(field: &Field, value: Value) -> Result<Value, String> {
    match check([field], &Record::default().with(&field.key, value.clone())) {
        Ok(()) => Ok(value),
        Err(fault) => Err(fault.trim_end_matches('.').to_owned()),
    }
}

pub(super) fn is_json(text: &str) -> bool {
    text.starts_with(['{', '['])
}

pub(super) fn from_json(text: &str) -> Result<Value, String> {
    json::parse(text).map_err(|fault| format!("it starts like JSON, but is not: {fault}"))
}

/// The place of the entry that `text` picks on `sheet`, by name or as `#2`, or -1 for none.
pub(super) fn pick(field: &Field, text: &str, sheet: &Record) -> Option<i32> {
    let Kind::Pick { none, .. } = &field.kind else { return None };
    let names = sheet::offered(field, sheet);
    let numbered =
        text.strip_prefix('#').and_then(|digits| digits.parse::<usize>().ok()).filter(|number| *number <= names.len());
    let number = numbered.or_else(|| names.iter().position(|name| same_name(name, text)).map(|index| index + 1));
    number.or(same_name(text, none).then_some(0)).map(|number| number as i32 - 1)
}

/// Splits at the commas, semicolons and line ends that are outside double quotes and brackets.
pub(super) fn items(text: &str) -> Vec<&str> {
    let mut quoted = false;
    let mut depth = 0;
    let parts = text.split(|letter| {
        match letter {
            '"' => quoted = !quoted,
            '(' if !quoted => depth += 1,
            ')' if !quoted => depth -= 1,
            _ => {}
        }
        !quoted && depth <= 0 && ",;\n，；、".contains(letter)
    });
    parts.map(str::trim).filter(|part| !part.is_empty()).take(limits::LIST + 1).collect()
}

pub(super) fn unquoted(name: &str) -> String {
    name.strip_prefix('"')
        .and_then(|name| name.strip_suffix('"'))
        .map_or_else(|| name.to_owned(), |name| name.replace("\"\"", "\""))
}

/// `fire 2`, `fire: 2` or `2 fire` as a name and the number's text.
pub(super) fn name_and_amount(item: &str) -> (&str, &str) {
    let numeric = |letter: char| letter.is_numeric() || "+-−.＋－".contains(letter);
    match (item.trim_end_matches(numeric), item.trim_start_matches(numeric)) {
        (name, _) if name.len() < item.len() => {
            let is_gap = |letter: char| letter.is_whitespace() || ":=：".contains(letter);
            (name.trim_end_matches(is_gap), &item[name.len()..])
        }
        (_, name) => (name.trim(), &item[..item.len() - name.len()]),
    }
}

pub(super) fn amounts(field: &Field, items: Vec<&str>) -> Result<Value, String> {
    let Kind::Amounts { min, among, first, .. } = &field.kind else { return Ok(Value::Null) };
    let mut amounts = Map::new();
    for item in items {
        let (name, amount) = name_and_amount(item);
        // A bare number is of the usual type, such as physical damage.
        let name = if name.is_empty() { first } else { name };
        // Dice would otherwise be an amount of a type called "1d".
        if name.is_empty() || amount.is_empty() || (!name.starts_with('"') && holds_dice(item)) {
            return Err(format!("“{item:.40}” is not a name and a number, such as “swords 2”"));
        }
        let known = among.iter().find(|known| is_called(known, &folded(name)));
        let name = known.map_or_else(|| unquoted(name), |known| known.key.clone());
        if amounts.insert(name, whole_number(amount, 1.0, (*min, limits::STAT))?.into()).is_some() {
            return Err(format!("“{item:.40}” repeats a name"));
        }
    }
    Ok(amounts.into())
}
