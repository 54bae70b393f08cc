//! The labels and values in one line of a stat block, such as `Armor Class 15` or `HP: 7 (2d6), Speed 3`.

use std::cell::RefCell;

use super::lines::starts_with_a_number;
use crate::exchange::spreadsheet::column::Column;
use crate::exchange::spreadsheet::dice::holds_dice;
use crate::exchange::spreadsheet::header::STAND_INS_FOR_NAME;
use crate::exchange::spreadsheet::heading::{ColumnHeading, folded};
use crate::exchange::spreadsheet::{jotted, parse};
use crate::rules::About;
use crate::rules::sheet::{NAME, NOTES};
use crate::schema::{Field, Kind, Record, SortedMap};

const MOST_WORDS_IN_A_LABEL: usize = 4;
const LONGEST_LABEL: usize = 80;

/// What may come between two facts.
const GAPS: [char; 10] = [' ', ',', ';', '|', '\t', '/', '·', '•', '.', '—'];

/// Those that prose seldom has.
const PLAIN_GAPS: [char; 5] = [';', '|', '\t', '·', '•'];

const UNITS: [&str; 4] = ["ft.", "ft", "feet", "m"];

/// One idea, which a rulebook may call by any of these.
const ARMOR_CLASS: [&str; 5] = ["ac", "armorclass", "armourclass", "armor", "armour"];

pub(super) struct StatFact {
    pub heading: ColumnHeading,
    pub value: String,
}

#[derive(Default)]
pub(super) struct FoundFacts {
    pub facts: Vec<StatFact>,
    pub left_out: Vec<String>,
}

/// What labels mean in one system.
pub(super) struct Labels<'a> {
    about: &'a About,
    fields: Vec<&'a Field>,
    /// Stat blocks repeat their labels, and reading one is slow.
    known: RefCell<SortedMap<String, Option<ColumnHeading>>>,
}

pub(super) fn holds_a_number(field: &Field) -> bool {
    matches!(field.kind, Kind::Number { .. } | Kind::Optional { .. } | Kind::Derived { .. } | Kind::Pool { .. })
}

impl StatFact {
    pub(super) fn is_a_name(&self) -> bool {
        self.heading.is_whole(&NAME)
    }
}

impl<'a> Labels<'a> {
    pub(super) fn new(about: &'a About) -> Self {
        Labels { about, fields: about.fields(), known: RefCell::default() }
    }

    /// The heading that a label would be, if that has a meaning. An abbreviation counts as a guess.
    pub(super) fn heading(&self, label: &str) -> Option<ColumnHeading> {
        let label = label.trim();
        if label.len() > LONGEST_LABEL || label.split(' ').count() > MOST_WORDS_IN_A_LABEL || label.contains(". ") {
            return None;
        }
        if let Some(known) = self.known.borrow().get(label) {
            return known.clone();
        }
        let mut heading = ColumnHeading::read(self.about, label);
        if heading.column.is_none() && STAND_INS_FOR_NAME.contains(&&*folded(label)) {
            heading.column = Some(Column::Whole(NAME.clone()));
        } else if heading.column.is_none() {
            heading.column = self.abbreviated(&folded(label)).map(|field| Column::Whole(field.clone()));
            heading.is_guessed = true;
        }
        let heading = heading.column.is_some().then_some(heading);
        self.known.borrow_mut().insert(label.to_owned(), heading.clone());
        heading
    }

    /// The one number that `STR` or `AC` can stand for.
    fn abbreviated(&self, name: &str) -> Option<&Field> {
        let fits = |field: &&&Field| {
            let own = folded(&field.label);
            let is_one_word = !field.label.contains(' ');
            let is_armor_class = ARMOR_CLASS.contains(&name) && ARMOR_CLASS.contains(&own.as_str());
            holds_a_number(field) && (is_armor_class || (is_one_word && name.len() == 3 && own.starts_with(name)))
        };
        let mut fitting = self.fields.iter().filter(fits);
        fitting.next().filter(|_| fitting.next().is_none()).copied()
    }

    /// A label counts only where a fact could start, so that "Melee Weapon Attack: +4" is not an Attack of 4.
    pub(super) fn facts_in(&self, line: &str) -> FoundFacts {
        let mut found = FoundFacts::default();
        let mut rest = line;
        while !rest.is_empty() {
            let after = match self.labelled(rest) {
                Some((heading, start)) => {
                    let (value, after) = self.value_at(&heading, start);
                    found.facts.push(StatFact { heading, value: value.trim().to_owned() });
                    after
                }
                None => {
                    let (piece, after) = rest.split_at(end_of_unknown(rest, !found.facts.is_empty()));
                    found.left_out.push(piece.trim().to_owned());
                    after
                }
            };
            rest = after.trim_start_matches(GAPS);
        }
        if found.facts.is_empty() {
            found.left_out = vec![line.to_owned()];
        }
        found
    }

    /// The label that a text starts with, and the text from its value on.
    fn labelled<'t>(&self, text: &'t str) -> Option<(ColumnHeading, &'t str)> {
        self.before_a_colon(text).or_else(|| self.before_a_number(text)).or_else(|| self.before_words(text))
    }

    fn before_a_colon<'t>(&self, text: &'t str) -> Option<(ColumnHeading, &'t str)> {
        let end = start_of(text).find([':', '=', '\t', '|'])?;
        let heading = self.heading(&text[..end])?;
        let value = text[end + 1..].trim_start();
        let fits = !holds_a_number(heading.column.as_ref()?.field()) || starts_with_a_number(value);
        (fits && !value.is_empty()).then_some((heading, value))
    }

    fn before_a_number<'t>(&self, text: &'t str) -> Option<(ColumnHeading, &'t str)> {
        let (label, value) = text.split_at(first_number(text)?);
        let heading = self.heading(label)?;
        let field = heading.column.as_ref()?.field();
        let takes_amounts = jotted::may_stand_by_a_name(field) || field.parts().iter().any(jotted::may_stand_by_a_name);
        (takes_amounts || holds_a_number(field)).then_some((heading, value))
    }

    /// `Element Fire` or `Skills Stealth 6`. Only a plural starts a list, so that `Armor Class 15` is no armor piece.
    fn before_words<'t>(&self, text: &'t str) -> Option<(ColumnHeading, &'t str)> {
        self.fields.iter().find_map(|field| {
            let (label, value) = text.split_at_checked(field.label.len())?;
            let value = value.strip_prefix(' ').filter(|_| label.eq_ignore_ascii_case(&field.label))?;
            let fits = match field.kind {
                Kind::Choice(_) => parse::option(field, &value[..end_at(value, &[',', ';', '|'])]).is_some(),
                Kind::SomeOf(_) => {
                    parse::value(field, &value[..end_at(value, &[',', ';', '|'])], &Record::default()).is_ok()
                }
                Kind::List { .. } | Kind::Amounts { .. } => label.ends_with(['s', 'S']),
                _ => false,
            };
            Some((self.heading(label).filter(|_| fits)?, value))
        })
    }

    /// Parts a text after the value that it starts with.
    fn value_at<'t>(&self, heading: &ColumnHeading, text: &'t str) -> (&'t str, &'t str) {
        let Some(field) = heading.column.as_ref().map(Column::field) else { return (text, "") };
        if holds_a_number(field) {
            return figure(text);
        }
        if *field == *NOTES {
            return (text, "");
        }
        let holds_one = matches!(field.kind, Kind::Choice(_) | Kind::Flag { .. } | Kind::Dice { .. });
        let text_of_value = if holds_one { &text[..end_at(text, &[',', ';', '|', '\t'])] } else { text };
        let starts_a_fact = |&(place, gap): &(usize, char)| {
            let rest = text[place..].trim_start_matches(GAPS);
            let next = if gap == ' ' { self.before_a_colon(rest) } else { self.labelled(rest) };
            next.is_some_and(|(next, _)| matches!(next.column, Some(Column::Whole(_))))
        };
        let mut gaps = outside_brackets(text_of_value).filter(|(_, letter)| GAPS.contains(letter));
        text.split_at(gaps.find(starts_a_fact).map_or(text_of_value.len(), |(place, _)| place))
    }
}

/// As much of a text as a label could take.
fn start_of(text: &str) -> &str {
    &text[..text.floor_char_boundary(LONGEST_LABEL)]
}

/// Where a number or some dice begin, after the start.
fn first_number(text: &str) -> Option<usize> {
    let starts = start_of(text).char_indices().skip(1).map(|(place, _)| place);
    let is_dice = |place: usize| {
        text[..place].ends_with(' ') && holds_dice(start_of(&text[place..]).split(' ').next().unwrap_or_default())
    };
    starts
        .into_iter()
        .find(|&place| (!text[place..].starts_with(' ') && starts_with_a_number(&text[place..])) || is_dice(place))
}

fn outside_brackets(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut depth = 0;
    text.char_indices().filter(move |(_, letter)| {
        depth += i32::from(*letter == '(') - i32::from(*letter == ')');
        depth <= 0
    })
}

fn end_at(text: &str, gaps: &[char]) -> usize {
    outside_brackets(text).find(|(_, letter)| gaps.contains(letter)).map_or(text.len(), |(place, _)| place)
}

/// Parts a text after its first number and all that belongs to it, as in `12 / 20`, `1,200`, `7 (2d6)` and `30 ft.`
fn figure(text: &str) -> (&str, &str) {
    let is_the_end = |&(place, letter): &(usize, char)| {
        let before = &text[..place];
        let after = &text[place + letter.len_utf8()..];
        match letter {
            ' ' => {
                !(after.starts_with(['(', '/', '%']) || after.starts_with(char::is_numeric) || before.ends_with('/'))
            }
            ',' | '.' => !after.starts_with(char::is_numeric),
            '/' => !after.trim_start().starts_with(char::is_numeric),
            _ => GAPS.contains(&letter),
        }
    };
    let (figure, rest) = text.split_at(outside_brackets(text).find(is_the_end).map_or(text.len(), |(place, _)| place));
    let after_unit = UNITS.iter().filter_map(|unit| rest.trim_start().strip_prefix(unit));
    (figure, after_unit.into_iter().find(|rest| rest.is_empty() || rest.starts_with(GAPS)).unwrap_or(rest))
}

/// How much to pass over where no known label starts: a short label with its number, or else all that may be prose.
fn end_of_unknown(text: &str, is_among_facts: bool) -> usize {
    let is_short = |label: &str| label.trim().split(' ').count() <= 2 && !label.contains(['.', ',', ';', '|', '(']);
    match first_number(text).filter(|&start| is_short(&text[..start])) {
        Some(start) => text.len() - figure(&text[start..]).1.len(),
        None if is_among_facts => end_at(text, &[',', ';', '|', '\t', '·', '•']),
        None => end_at(text, &PLAIN_GAPS),
    }
    .max(text.ceil_char_boundary(1))
}
