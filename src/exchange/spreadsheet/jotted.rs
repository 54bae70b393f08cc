//! A whole list jotted down in one cell: `Axe (berserker); Fire sword (swords, physical 4, fire 1)`.

use serde_json::Value;

use super::dice;
use super::heading::{folded, is_called};
use super::parse::{self, name_and_amount};
use crate::rules::sheet::NAME;
use crate::schema::typed::plain;
use crate::schema::{Field, Kind, Record, limits};

/// Each entry, with only the values that the cell gives.
pub(super) fn entries(list: &Field, text: &str) -> Result<Vec<Record>, String> {
    let value = if parse::is_json(text) {
        parse::from_json(text)?
    } else {
        parse::items(text).into_iter().map(|item| entry(list, item)).collect::<Result<Value, _>>()?
    };
    Ok(list.entries(&Record::default().with(&list.key, parse::checked(list, value)?)))
}

fn entry(list: &Field, item: &str) -> Result<Record, String> {
    let fields = list.parts();
    let (name, details) = name_and_details(item).filter(|_| list.row_called(item).is_none()).unwrap_or((item, ""));
    let mut entry = Record::default().with(&NAME.key, parse::unquoted(name.trim()));
    let mut typed_amounts = Vec::new();
    for detail in parse::items(details) {
        let unfilled: Vec<&Field> =
            fields.iter().filter(|part| **part != *NAME && entry.get(&part.key).is_none()).collect();
        match labelled(&unfilled, detail).or_else(|| unlabelled(&unfilled, detail)) {
            Some((part, text)) => entry.set(&part.key, parse::value(part, text, &entry)?),
            None => typed_amounts.push(detail),
        }
    }
    match (fields.iter().find(|field| matches!(field.kind, Kind::Amounts { .. })), typed_amounts.first()) {
        (_, None) => Ok(entry),
        (Some(field), _) => Ok(entry.with(&field.key, parse::amounts(field, typed_amounts)?)),
        (None, Some(detail)) => {
            let as_dice = fields.iter().find(|part| may_stand_by_a_name(part) && dice::holds_dice(detail));
            let fault = as_dice.and_then(|part| parse::value(part, detail, &entry).err());
            Err(fault.unwrap_or_else(|| format!("“{detail:.40}” means nothing in “{name:.40}”")))
        }
    }
}

/// Parts an entry at its last brackets, which may hold brackets of their own: `Tusk (7 (2d6))`.
fn name_and_details(item: &str) -> Option<(&str, &str)> {
    let mut depth = 0;
    item.strip_suffix(')')?.rsplit_once(|letter| {
        match letter {
            ')' => depth += 1,
            '(' => depth -= 1,
            _ => {}
        }
        depth < 0
    })
}

/// `cost 3`, `3 cost`, `dice: 2d6 + 1`, or the name of a tick: the field, and the text of its value.
fn labelled<'f, 't>(parts: &[&'f Field], detail: &'t str) -> Option<(&'f Field, &'t str)> {
    let splits = detail.rmatch_indices([' ', ':']).map(|(place, _)| (&detail[..place], detail[place + 1..].trim()));
    [(detail, "yes"), name_and_amount(detail)].into_iter().chain(splits).find_map(|(label, text)| {
        let takes_it = |part: &Field| match part.kind {
            Kind::Flag { .. } => true,
            Kind::Number { .. } | Kind::Dice { .. } | Kind::Choice(_) | Kind::SomeOf(_) => label != detail,
            _ => part.is_standard && label != detail,
        };
        let part = parts.iter().find(|part| !text.is_empty() && takes_it(part) && is_called(part, &folded(label)))?;
        Some((*part, text))
    })
}

/// An option, some dice, or else a word for the first field that holds words.
fn unlabelled<'f, 't>(parts: &[&'f Field], detail: &'t str) -> Option<(&'f Field, &'t str)> {
    let fits = |part: &&&Field| match part.kind {
        Kind::Choice(_) => parse::option(part, detail).is_some(),
        // A bare number could be anything, but `3 per rest` is only uses.
        Kind::Dice { .. } if part.is_standard && !detail.contains(" per ") => false,
        Kind::Dice { .. } => parse::value(part, detail, &Record::default()).is_ok(),
        _ => false,
    };
    let is_a_word = name_and_amount(detail).1.is_empty() && !dice::holds_dice(detail);
    let holds_words =
        |part: &&&Field| is_a_word && !part.is_standard && matches!(part.kind, Kind::Choice(_) | Kind::Text { .. });
    parts.iter().find(fits).or_else(|| parts.iter().find(holds_words)).map(|part| (*part, detail))
}

/// A list whose entries have their amounts or dice outside brackets, as `Hide 2`, `Rage: Str +3` or `2d6 Claws`,
/// rewritten with them inside.
pub(super) fn with_brackets(list: &Field, text: &str) -> Option<String> {
    let Kind::List { fields, .. } = &list.kind else { return None };
    let part = fields.iter().find(|part| may_stand_by_a_name(part)).filter(|_| !parse::is_json(text))?;
    let bracketed = |item: &str| {
        let words: Vec<&str> = item.split([' ', ':']).filter(|word| !word.is_empty()).collect();
        let (name, details) = match part.kind {
            _ if item.contains('"') || list.row_called(item).is_some() || words.len() > limits::NAME => None,
            Kind::Dice { .. } => dice_by_a_name(part, &words),
            _ if item.contains('(') => None,
            _ => amount_by_a_name(part, &words),
        }?;
        let name = if name.is_empty() { list.label.trim_end_matches('s').to_owned() } else { name.join(" ") };
        Some(format!("{name} ({details})"))
    };
    let items = parse::items(text);
    let rewritten = items.iter().map(|item| bracketed(item).unwrap_or_else(|| (*item).to_owned()));
    items.iter().any(|item| bracketed(item).is_some()).then(|| rewritten.collect::<Vec<_>>().join("; "))
}

/// Whether people write this part of an entry beside its name, with no brackets.
pub(super) fn may_stand_by_a_name(part: &Field) -> bool {
    !part.is_standard && matches!(part.kind, Kind::Amounts { .. } | Kind::Dice { .. })
}

/// The words of an entry's name, and what belongs in its brackets.
type NameAndBrackets<'a> = (&'a [&'a str], String);

fn amount_by_a_name<'a>(part: &Field, words: &'a [&'a str]) -> Option<NameAndBrackets<'a>> {
    let Kind::Amounts { first, among, .. } = &part.kind else { return None };
    // Where any name will do, "Sword +1" is more likely a name than an amount.
    let is_amount = |word: &str| {
        let word = plain(word);
        word.parse::<i32>().is_ok() && !(among.is_empty() && word.starts_with('+'))
    };
    let is_known = |word: &str| among.iter().any(|known| is_called(known, &folded(word)));
    let (name, amount, kind) = match words {
        [name @ .., kind, amount] if is_known(kind) && is_amount(amount) => (name, amount, *kind),
        [name @ .., amount] if among.is_empty() && is_amount(amount) => (name, amount, &first[..]),
        [name @ .., amount, kind] if (among.is_empty() || is_known(kind)) && is_amount(amount) => (name, amount, *kind),
        _ => return None,
    };
    Some((name, format!("{kind} {amount}")))
}

/// Dice that cannot be read are put in brackets all the same, so that the row is refused and they make no name.
fn dice_by_a_name<'a>(part: &Field, words: &'a [&'a str]) -> Option<NameAndBrackets<'a>> {
    let rolls = |word: &&str| dice::holds_dice(&dice::formula(word).unwrap_or_else(|_| (*word).to_owned()));
    let first = words.iter().take_while(|word| !word.starts_with('(')).position(rolls);
    let has_brackets = words.iter().any(|word| word.starts_with('('));
    match first {
        Some(0) if !has_brackets => {
            // The name starts at the first word, even one such as "Fire", that could be a type of damage.
            let is_a_word = |word: &&str| word.chars().any(char::is_alphabetic) && !rolls(word);
            let (dice, name) = words.split_at(words.iter().position(is_a_word).unwrap_or(words.len()));
            Some((name, dice.join(" ")))
        }
        Some(first) if !has_brackets => Some((&words[..first], words[first..].join(" "))),
        _ => {
            // A stat block's "Tusk 7 (2d6) piercing". With nothing after it, "Claw 2 (d6)" may be a second claw.
            let average = words.iter().position(|word| word.starts_with('('))?.checked_sub(1)?;
            let details = words[average..].join(" ");
            let is_dice = !details.ends_with(')') && parse::value(part, &details, &Record::default()).is_ok();
            is_dice.then_some((&words[..average], details))
        }
    }
}
