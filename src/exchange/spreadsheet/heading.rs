//! What one heading means. A system's own names come before every other spelling, so that a rulebook's field can be
//! called Side, Health or Type.

use super::column::{Column, ID_HEADING};
use super::guard::unguarded;
use crate::rules::About;
use crate::rules::sheet::{NAME, NOTES, PLAYER};
use crate::schema::typed::plain;
use crate::schema::{Field, Kind, limits};

#[derive(Clone, Debug, Default)]
pub(super) struct ColumnHeading {
    pub text: String,
    pub column: Option<Column>,
    /// The type that a heading such as "Fire damage" gives to its column's numbers.
    pub amount_type: Option<String>,
    /// In its column, 0.1 is 10%.
    pub holds_fractions: bool,
    /// It is a weapon's field by its bare name, or a side by its column's words.
    pub is_guessed: bool,
}

/// Letter case, spaces and punctuation do not matter in a heading or a keyword.
pub(super) fn folded(text: &str) -> String {
    plain(text).chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Text as a rulebook makes a key of it.
pub(super) fn as_key(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join("_").to_lowercase()
}

fn is_named(field: &Field, name: &str) -> bool {
    folded(&field.key) == name || folded(&field.label) == name
}

fn names(field: &Field) -> impl Iterator<Item = String> {
    let item = if let Kind::List { item, .. } = &field.kind { Some(&item[..]) } else { None };
    [field.key.as_str(), &field.label].into_iter().chain(item).chain(field.aliases.iter().copied()).map(folded)
}

/// `name` is folded.
pub(super) fn is_called(field: &Field, name: &str) -> bool {
    names(field).any(|other| other == name)
}

impl ColumnHeading {
    pub(super) fn read(about: &About, text: &str) -> ColumnHeading {
        let text = unguarded(text);
        let fields = about.fields();
        let mut heading = ColumnHeading { text: text.clone(), ..ColumnHeading::default() };
        let name = folded(&text[..text.floor_char_boundary(limits::NAME)]);
        if name.is_empty() || heading.is_id() {
            return heading;
        }
        let is_shared = |field: &&Field| [&*NAME, &PLAYER, &NOTES].contains(field);
        let (shared, own): (Vec<&Field>, Vec<&Field>) = fields.iter().copied().partition(is_shared);
        let key = as_key(&text);
        heading.column = exported(&fields, &text.to_lowercase())
            .or_else(|| whole(&fields, |field| field.key == key))
            .or_else(|| whole(&own, |field| is_named(field, &name)))
            .or_else(|| whole(&own, |field| is_called(field, &name) || is_called_current(field, &name)))
            .or_else(|| own.iter().find_map(|field| part(field, &name)));
        if heading.column.is_none() {
            heading.column = weapon_part(about, &name);
            heading.is_guessed = heading.column.is_some();
        }
        heading.column = heading
            .column
            .or_else(|| whole(&shared, |field| is_called(field, &name)))
            .or_else(|| first_amounts(&own, &name));
        if heading.column.is_none()
            && let Some((kind, rest)) = typed(&text)
        {
            heading.column = first_amounts(&own, &folded(rest));
            heading.amount_type = heading.column.as_ref().map(|_| kind.to_lowercase());
        }
        heading
    }

    pub(super) fn is_id(&self) -> bool {
        self.text.eq_ignore_ascii_case(ID_HEADING)
    }

    pub(super) fn is_whole(&self, field: &Field) -> bool {
        self.column.as_ref().is_some_and(|column| column.is_whole(field))
    }

    /// Whether its text is this word, which is folded.
    pub(super) fn says(&self, word: &str) -> bool {
        folded(&self.text) == word
    }

    /// Whether it says that its pool's column is what is left.
    pub(super) fn is_current(&self) -> bool {
        self.column.as_ref().is_some_and(|column| is_called_current(column.field(), &folded(&self.text)))
    }

    pub(super) fn is_percentage(&self) -> bool {
        self.text.contains(['%', '％'])
            || self.column.as_ref().is_some_and(|column| column.field().label.ends_with('%'))
    }
}

/// The column that an export gives this very heading.
fn exported(fields: &[&Field], text: &str) -> Option<Column> {
    let place =
        text.split(' ').nth(1).and_then(|digits| digits.parse::<u16>().ok()).map_or(0, usize::from).saturating_sub(1);
    fields.iter().flat_map(|field| Column::of(field, place..place + 1)).find(|column| column.heading() == text)
}

fn whole(fields: &[&Field], is_meant: impl Fn(&Field) -> bool) -> Option<Column> {
    let field = fields.iter().find(|field| !matches!(field.kind, Kind::Group(_)) && is_meant(field))?;
    Some(Column::Whole((*field).clone()))
}

/// "Current HP" or "HP left", which can only mean what is left of a pool.
fn is_called_current(pool: &Field, name: &str) -> bool {
    let bare = name
        .strip_prefix("current")
        .or_else(|| ["current", "left", "now", "remaining"].iter().find_map(|end| name.strip_suffix(end)));
    matches!(pool.kind, Kind::Pool { .. }) && bare.is_some_and(|bare| is_called(pool, bare))
}

/// "Usual approach" or "Approach"; "Weapon 2 kind", "Weapon kind" or "Weapon 2".
fn part(field: &Field, name: &str) -> Option<Column> {
    let called = |parts: &[Field], name: &str| parts.iter().find(|part| is_called(part, name)).cloned();
    match &field.kind {
        Kind::Group(members) => {
            let prefixed = names(field).find_map(|prefix| called(members, name.strip_prefix(&prefix)?));
            Some(Column::Member(field.clone(), prefixed.or_else(|| called(members, name))?))
        }
        Kind::List { fields: parts, .. } => names(field).find_map(|prefix| {
            let rest = name.strip_prefix(&prefix)?;
            let part_name = rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
            let digits = &rest[..rest.len() - part_name.len()];
            let place = if digits.is_empty() { 0 } else { digits.parse::<usize>().ok()?.checked_sub(1)? };
            let own = parts.iter().find(|part| is_named(part, part_name)).cloned();
            let part = own.or_else(|| called(parts, if part_name.is_empty() { &NAME.key } else { part_name }))?;
            Some(Column::Entry(field.clone(), place, part))
        }),
        _ => None,
    }
}

/// A field that only weapons have is the first weapon's.
fn weapon_part(about: &About, name: &str) -> Option<Column> {
    about.attack.iter().find_map(|field| {
        let Kind::Pick { list, .. } = &field.kind else { return None };
        Column::of(list, 0..1)
            .into_iter()
            .find(|column| *column.field() != *NAME && !column.field().is_standard && is_named(column.field(), name))
    })
}

/// "Resistance" is the first armor piece's.
fn first_amounts(fields: &[&Field], name: &str) -> Option<Column> {
    fields.iter().flat_map(|field| Column::of(field, 0..1)).find(|column| {
        let takes_any_type = matches!(&column.field().kind, Kind::Amounts { among, .. } if among.is_empty());
        matches!(column, Column::Entry(..)) && takes_any_type && is_called(column.field(), name)
    })
}

/// "Fire damage" as its two words, unless the first is a figure worked out from the damage.
fn typed(heading: &str) -> Option<(&str, &str)> {
    let figures = ["max", "min", "total", "average", "avg", "mean", "base", "bonus", "extra"];
    heading.split_once([' ', '_']).filter(|(kind, _)| !figures.contains(&folded(kind).as_str()))
}
