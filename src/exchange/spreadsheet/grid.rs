//! A file's cells as text, within the limits, before any of them is given a meaning.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::schema::limits;

/// The sheets, and room for titles and notes around them.
const MOST_ROWS: usize = limits::SHEETS + 100;
pub(super) const MOST_COLUMNS: usize = 1_024;

/// One way to read a file: a worksheet, or its text with one separator.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Grid {
    /// The worksheet's name.
    pub(super) name: Option<String>,
    pub(super) is_hidden: bool,
    /// The rows that hold anything, in order.
    pub(super) rows: Vec<GridRow>,
    /// Why reading stopped short, if it did.
    pub(super) refusal: Option<String>,
    /// The first of a text's grids has the text itself, if that is short enough to be searched for stat blocks.
    pub(super) text: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct GridRow {
    /// As the spreadsheet counts, from 1.
    pub number: usize,
    pub cells: Vec<String>,
    /// By column.
    pub flaws: Vec<(usize, Flaw)>,
}

/// Why a workbook's cell may not hold what it seems to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Flaw {
    Date,
    Error,
    /// A formula that was saved without its result.
    NoResult,
    /// It is merged with the cell to its left, and has no text.
    MergedAcross,
    /// It is merged with the cell above, and has that cell's text.
    MergedDown,
}

impl GridRow {
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub(super) fn flaw(&self, column: usize) -> Option<Flaw> {
        self.flaws.iter().find(|(flawed, _)| *flawed == column).map(|(_, flaw)| *flaw)
    }

    pub(super) fn set(&mut self, column: usize, text: &str) {
        self.cells.resize(self.cells.len().max(column + 1), String::new());
        self.cells[column] = tidied(text);
    }
}

/// Text as a cell holds it. A no-break space, as a web page has, would keep a weapon's skill from matching its name.
pub(super) fn tidied(text: &str) -> String {
    without_colour_codes(text).trim().replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ")
}

/// Text that was copied from a terminal, or from a chat's coloured code block, has these around its words.
pub(super) fn without_colour_codes(text: &str) -> Cow<'_, str> {
    if text.contains('\u{1b}') { anstream::adapter::strip_str(text).to_string().into() } else { text.into() }
}

impl Grid {
    /// Adds a cell, unless it is empty and sound. Returns false once the grid is past a limit.
    pub(super) fn put(&mut self, number: usize, column: usize, text: &str, flaw: Option<Flaw>) -> bool {
        if text.trim().is_empty() && flaw.is_none() {
            return true;
        }
        let place = self.rows.partition_point(|row| row.number < number);
        if self.rows.get(place).is_none_or(|row| row.number != number) {
            self.rows.insert(place, GridRow { number, ..GridRow::default() });
        }
        if self.rows.len() > MOST_ROWS {
            self.refusal = Some(too_many_rows());
        } else if column >= MOST_COLUMNS {
            self.refusal = Some(format!("Row {number} is past the limit of {MOST_COLUMNS} columns."));
        } else {
            self.rows[place].set(column, text);
            self.rows[place].flaws.extend(flaw.map(|flaw| (column, flaw)));
        }
        self.refusal.is_none()
    }
}

pub(super) fn too_many_rows() -> String {
    format!("That file has more rows than the limit of {} sheets.", limits::SHEETS)
}
