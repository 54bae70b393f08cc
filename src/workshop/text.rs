//! A draft cut into rows. It may have any faults. Its names are as the checker resolved them.

use std::ops::Range;

use crate::analysis::Occasion;
use crate::rulebook::{Definition, Glossary, Mention, Piece, Section, key_of, pieces};
use crate::rules::Ruleset;

/// The last row holds all that follows, as a note, so that a flood of blank lines cannot slow the page.
const MOST_ROWS: usize = 1_000;

#[derive(Debug, Default)]
pub(crate) struct Text {
    pub written: String,
    pub rows: Vec<Row>,
    pub(super) glossary: Glossary,
}

#[derive(Debug, Default)]
pub(crate) struct Row {
    pub bytes: Range<usize>,
    /// Without its note, or the spaces around it.
    pub code: Range<usize>,
    pub section: Option<Section>,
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

impl Row {
    pub(crate) fn key(&self) -> Option<&str> {
        self.defined.as_ref().map(|name| name.key.as_str())
    }

    pub(super) fn is_helper(&self) -> bool {
        self.defined.as_ref().is_some_and(|name| name.is_helper)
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
        let (mut rows, mut start, mut section) = (Vec::new(), 0, None);
        for line in written.splitn(MOST_ROWS, '\n') {
            let code = if line.contains('\n') { "" } else { line.split('#').next().unwrap_or_default() };
            let first = start + code.len() - code.trim_start().len();
            let (bytes, code) = (start..start + line.len(), first..first + code.trim().len());
            let title = written[code.clone()].split_once(':').map(|(title, _)| key_of(title));
            let begun = title.as_deref().and_then(Section::titled);
            section = begun.or(section);
            let is_heading = begun.is_some() || matches!(title.as_deref(), Some("rulebook" | "based_on"));
            let pieces = if is_heading { Vec::new() } else { pieces(&written, code.clone()) };
            let continues = glossary.statements.iter().any(|span| span.start < bytes.start && code.start < span.end);
            let is_here = |name: &&Mention| (bytes.start..=bytes.end).contains(&name.span.start);
            let names = glossary.mentions.iter().filter(is_here).copied().collect();
            let defined =
                glossary.definitions.iter().find(|name| name.parent.is_none() && bytes.contains(&name.span.start));
            start = bytes.end + 1;
            rows.push(Row { bytes, code, section, is_heading, continues, pieces, names, defined: defined.cloned() });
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
    pub(crate) fn title(&self, row: &Row) -> &str {
        self.of(&row.defined.as_ref().map_or(row.code.clone(), |name| name.span.bytes()))
    }

    /// The row that defines this key. A line that runs comes before a field of the same name.
    pub(crate) fn row_keyed(&self, key: &str) -> Option<&Row> {
        let keyed = || self.rows.iter().filter(|row| row.key() == Some(key));
        keyed().find(|row| row.section == Some(Section::Attack)).or_else(|| keyed().next())
    }

    /// The place here of the statement that `other` has at `place`, though its formula may differ.
    pub(crate) fn counterpart(&self, other: &Text, place: usize) -> Option<usize> {
        let row = other.rows.get(place).filter(|row| !row.pieces.is_empty())?;
        let is_alike = |own: &Row| own.section == row.section && self.title(own) == other.title(row);
        self.rows.get(place).filter(|own| is_alike(own)).map(|_| place).or_else(|| self.rows.iter().position(is_alike))
    }

    /// The lines, from 1, that come to a value when they are played.
    pub(crate) fn lines_that_run(&self) -> Vec<(usize, Occasion)> {
        let occasion = |row: &Row| match row.section? {
            _ if row.pieces.is_empty() || row.continues || row.is_helper() => None,
            Section::Order => Some(Occasion::Order),
            Section::Turn => Some(Occasion::Turn),
            Section::Attack if row.key() == Some("allowed") => Some(Occasion::Allowed),
            Section::Attack | Section::After => Some(Occasion::Attack),
            _ => None,
        };
        self.rows.iter().zip(1..).filter_map(|(row, line)| Some((line, occasion(row)?))).collect()
    }
}
