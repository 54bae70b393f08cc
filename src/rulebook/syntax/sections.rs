//! The sections that a rulebook can have, and the headings that start them.

use super::name::{Name, key_of};
use crate::rulebook::fault::Span;
use crate::rulebook::letters::is_space;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Section {
    Sheet,
    Weapon,
    Action,
    Switches,
    Pools,
    Counters,
    Kept,
    Table,
    MoveList,
    Condition,
    Order,
    Round,
    Turn,
    TurnEnd,
    Dying,
    Defeat,
    Use,
    /// `Attack:`, or a `Rule NAME:`.
    Attack,
    After,
}

/// The titles that are a whole heading.
pub(crate) const TITLES: [(&str, Section); 19] = [
    ("Sheet", Section::Sheet),
    ("Weapon", Section::Weapon),
    ("Action", Section::Action),
    ("Switches", Section::Switches),
    ("Pools", Section::Pools),
    ("Counters", Section::Counters),
    ("Order", Section::Order),
    ("Turn", Section::Turn),
    ("Attack", Section::Attack),
    ("After", Section::After),
    ("Move", Section::Weapon),
    ("Move list", Section::MoveList),
    ("Weapon list", Section::MoveList),
    ("Use", Section::Use),
    ("Round", Section::Round),
    ("Turn end", Section::TurnEnd),
    ("Defeat", Section::Defeat),
    ("Dying", Section::Dying),
    ("Kept", Section::Kept),
];

/// The titles that a name follows.
pub(crate) const NAMED_TITLES: [(&str, Section); 4] = [
    ("Table", Section::Table),
    ("Condition", Section::Condition),
    ("Rule", Section::Attack),
    ("After", Section::After),
];

impl Section {
    /// The section that these words start, if a colon follows them.
    pub(crate) fn titled(title: &str) -> Option<Section> {
        Section::titled_and_named(title).map(|(section, _)| section)
    }

    /// As `titled`, with the key of any name among the words.
    pub(crate) fn titled_and_named(title: &str) -> Option<(Section, Option<String>)> {
        let heading = Heading::read(title, Span { start: 0, end: title.len() })?;
        Some((heading.section, heading.name.map(|name| name.key)))
    }

    /// Its first title. One that a name follows has no other.
    pub(crate) fn title(self) -> &'static str {
        TITLES.iter().chain(&NAMED_TITLES).find(|(_, section)| *section == self).map_or("", |(title, _)| title)
    }

    /// Whether it holds lines that run.
    pub(crate) fn runs(self) -> bool {
        self.is_about_one_fighter() || matches!(self, Section::Use | Section::Attack | Section::After)
    }

    /// Whether its lines name a fighter's fields with no owner.
    pub(crate) fn is_about_one_fighter(self) -> bool {
        use Section::*;
        matches!(self, Condition | Order | Round | Turn | TurnEnd | Dying | Defeat)
    }

    /// The lines that have a job in it.
    pub(crate) fn own_lines(self) -> &'static [&'static str] {
        match self {
            Section::Order | Section::Round => &["Initiative"],
            Section::Turn => &["Acts"],
            Section::Condition => &["Lasts", "Acts", "Outlasts"],
            Section::Defeat => &["Down", "Dead", "Damage takes"],
            Section::Use => &["Allowed"],
            Section::Attack => &["Allowed", "Hit", "Damage"],
            _ => &[],
        }
    }

    pub(crate) fn has_rows(self) -> bool {
        matches!(self, Section::Table | Section::MoveList)
    }
}

#[derive(Debug)]
pub(in crate::rulebook) struct Heading {
    pub section: Section,
    /// Without its colon.
    pub span: Span,
    /// What follows `Table`, `Condition`, `Rule` or `After`.
    pub name: Option<Name>,
    /// What follows the comma in a table's heading.
    pub blank: Option<Span>,
    /// Ours in our spelling, and then any name: "Rule Heal".
    pub title: String,

    /// For a table, each row's cells, with the headings first. Blank cells at a row's end are left off.
    pub rows: Vec<Vec<Span>>,
}

impl Heading {
    /// `span` is all that stands before the colon.
    pub(super) fn read(text: &str, span: Span) -> Option<Heading> {
        let words = span.trimmed(text);
        let written = words.of(text);
        let titled = |titles: &[(&'static str, Section)], written: &str| {
            let key = key_of(written);
            titles.iter().copied().find(|(title, _)| title.len() == key.len() && key_of(title) == key)
        };
        if let Some((title, section)) = titled(&TITLES, written) {
            return Some(Heading::new(section, title, span));
        }
        let (first, _) = written.split_once(is_space)?;
        let (title, section) = titled(&NAMED_TITLES, first)?;
        let rest = Span { start: words.start + first.len(), ..words };
        let comma = rest.of(text).find(',').filter(|_| section == Section::Table).map(|comma| rest.start + comma);
        let name = Name::new(Span { end: comma.unwrap_or(rest.end), ..rest }.trimmed(text), text);
        let blank = comma.map(|comma| Span { start: comma + 1, ..rest }.trimmed(text));
        let mut heading = Heading { blank, ..Heading::new(section, title, span) };
        match (section, name.key.as_str()) {
            (Section::Attack, "attack") => heading.title = "Attack".to_owned(),
            (Section::After, "attack") => {}
            _ => {
                heading.title = format!("{title} {}", name.label(text));
                heading.name = Some(name);
            }
        }
        Some(heading)
    }

    pub(super) fn new(section: Section, title: &str, span: Span) -> Heading {
        Heading { section, span, name: None, blank: None, title: title.to_owned(), rows: Vec::new() }
    }

    pub(in crate::rulebook) fn key(&self) -> Option<&str> {
        self.name.as_ref().map(|name| name.key.as_str())
    }
}
