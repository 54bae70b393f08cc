//! A draft cut into rows. It may have any faults. Its names are as the checker resolved them.

use std::ops::Range;

use crate::analysis::WayToLine;
use crate::rulebook::{Definition, Glossary, Mention, Piece, Section, Solo, Thing, key_of, limits, pieces};
use crate::rules::aids::Condition;

use crate::rules::{Matchup, Ruleset};
use crate::schema::sort_by_key;

/// The last row holds all that follows, as a note, so that a flood of blank lines cannot slow the page.
const MOST_ROWS: usize = 1_000 + limits::ROWS;

#[derive(Debug, Default)]
pub(crate) struct Text {
    pub written: String,
    pub rows: Vec<TextRow>,
    pub(super) glossary: Glossary,
}

#[derive(Debug, Default)]
pub(crate) struct TextRow {
    pub bytes: Range<usize>,
    /// Without its note, or the spaces around it.
    pub code: Range<usize>,
    pub section: Option<Section>,
    /// The key of the name in its section's heading, as in `Rule Heal:`.
    pub(super) home: Option<String>,
    pub is_heading: bool,
    /// Its statement started on an earlier row.
    pub(super) continues: bool,
    pub(super) pieces: Vec<(Piece, Range<usize>)>,
    pub(super) names: Vec<Mention>,
    pub(super) defined: Option<Definition>,
}

impl PartialEq for Text {
    fn eq(&self, other: &Text) -> bool {
        self.written == other.written
    }
}

impl TextRow {
    pub(crate) fn key(&self) -> Option<&str> {
        self.defined.as_ref().map(|name| name.key.as_str())
    }

    pub(super) fn is_helper(&self) -> bool {
        self.defined.as_ref().is_some_and(|name| name.is_helper)
    }

    pub(crate) fn is_in_a_table(&self) -> bool {
        !self.is_heading && self.section.is_some_and(Section::has_rows)
    }

    pub(super) fn runs(&self) -> bool {
        self.section.is_some_and(Section::runs)
    }
}

impl Text {
    /// Its lines end as a text box ends them.
    pub(crate) fn new(written: &str) -> Text {
        let written = written.replace("\r\n", "\n").replace('\r', "\n");
        let glossary = Glossary::of(&written, Ruleset::bases());
        let mut defined: Vec<&Definition> =
            glossary.definitions.iter().filter(|name| name.parent.is_none() && name.thing != Thing::Word).collect();
        sort_by_key(&mut defined, |name| name.span.start);
        let mut rows = Vec::new();
        let mut start = 0;
        let mut section = None;
        let mut home = None;
        for line in written.splitn(MOST_ROWS, '\n') {
            let code = if line.contains('\n') { "" } else { line.split('#').next().unwrap_or_default() };
            let first = start + code.len() - code.trim_start().len();
            let bytes = start..start + line.len();
            let code = first..first + code.trim().len();
            let title = written[code.clone()].split_once(':').map(|(title, _)| title);
            let begun = title
                .filter(|title| !title.contains('=') && !written[code.clone()].contains('|'))
                .and_then(Section::titled_and_named);
            let is_heading = begun.is_some() || matches!(title.map(key_of).as_deref(), Some("rulebook" | "based_on"));
            if let Some((begun, name)) = begun {
                (section, home) = (Some(begun), name);
            }
            let pieces = if is_heading { Vec::new() } else { pieces(&written, code.clone()) };
            let begun_above =
                &glossary.statements[..glossary.statements.partition_point(|span| span.start < bytes.start)];
            let continues = begun_above.last().is_some_and(|span| code.start < span.end);
            let mentions =
                &glossary.mentions[glossary.mentions.partition_point(|name| name.span.start < bytes.start)..];
            let names = mentions.iter().take_while(|name| name.span.start <= bytes.end).copied().collect();
            let own = defined.get(defined.partition_point(|name| name.span.start < bytes.start));
            let own = own.filter(|name| bytes.contains(&name.span.start)).map(|name| (*name).clone());
            start = bytes.end + 1;
            rows.push(TextRow {
                bytes,
                code,
                section,
                home: home.clone(),
                is_heading,
                continues,
                pieces,
                names,
                defined: own,
            });
        }
        Text { written, rows, glossary }
    }

    pub(crate) fn of(&self, bytes: &Range<usize>) -> &str {
        self.written.get(bytes.clone()).unwrap_or_default()
    }

    pub(crate) fn row_at(&self, byte: usize) -> usize {
        self.rows.partition_point(|row| row.bytes.start <= byte).saturating_sub(1)
    }

    /// The name that a row defines, or failing that its code.
    pub(crate) fn title(&self, row: &TextRow) -> &str {
        self.of(&row.defined.as_ref().map_or(row.code.clone(), |name| name.span.bytes()))
    }

    /// The row that defines this key. A line that runs comes before a field of the same name.
    pub(crate) fn row_keyed(&self, key: &str) -> Option<&TextRow> {
        let keyed = || self.rows.iter().filter(|row| row.key() == Some(key));
        keyed().find(|row| row.section == Some(Section::Attack)).or_else(|| keyed().next())
    }

    /// The place here of the statement that `other` has at `place`, though its formula may differ.
    pub(crate) fn counterpart(&self, other: &Text, place: usize) -> Option<usize> {
        let row = other.rows.get(place).filter(|row| !row.pieces.is_empty() && !row.is_in_a_table())?;
        let is_alike =
            |own: &TextRow| (own.section, &own.home) == (row.section, &row.home) && self.title(own) == other.title(row);
        self.rows.get(place).filter(|own| is_alike(own)).map(|_| place).or_else(|| self.rows.iter().position(is_alike))
    }

    /// The lines, from 1, that come to a figure when they are played.
    pub(crate) fn lines_that_run(&self, matchup: &Matchup) -> Vec<(usize, WayToLine)> {
        let conditions = &matchup.system.about().game.conditions;
        let rules = matchup.rule_field().map_or(&[][..], |field| field.choices());
        let in_hand = matchup.rule_in_hand();
        let way = |row: &TextRow| {
            let by_the_rule =
                |rule| if row.key() == Some("allowed") { WayToLine::Allowed(rule) } else { WayToLine::Rule(rule) };
            let section = match row.section? {
                _ if row.pieces.is_empty() || row.continues || row.is_helper() => return None,
                Section::Use => return Some(by_the_rule(in_hand)),
                Section::Attack | Section::After => {
                    let named = |key: &String| rules.iter().position(|rule| rule.key == *key);
                    return row.home.as_ref().map_or(Some(0), named).map(by_the_rule);
                }
                Section::Defeat if row.key() != Some("damage_takes") => return Some(WayToLine::Defeat),
                Section::Order => Solo::Order,
                Section::Round => Solo::Round,
                Section::Turn => Solo::Turn,
                Section::TurnEnd => Solo::TurnEnd,
                Section::Dying => Solo::Dying,
                Section::Condition if !matches!(row.key(), Some("lasts" | "outlasts")) => {
                    let is_its = |condition: &Condition| Some(key_of(condition.name())) == row.home;
                    Solo::Condition(conditions.iter().position(is_its)? as u8)
                }
                _ => return None,
            };
            Some(WayToLine::Alone(section))
        };
        self.rows.iter().zip(1..).filter_map(|(row, line)| Some((line, way(row)?))).collect()
    }
}
