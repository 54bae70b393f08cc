//! A rulebook's tables, with their cells read.

use super::formula::{Formula, FormulaTraits};
use super::label::Label;
use super::number::Number;

#[derive(Clone, Debug)]
pub(super) struct Table {
    pub label: Label,
    pub rows: TableRows,
    /// Those after the first, and last of all the first too, if it has a heading and names the rows.
    pub columns: Vec<TableColumn>,
    pub has_its_first_column: bool,
    /// What a blank number is.
    pub blank: Number,
}

#[derive(Clone, Debug)]
pub(super) enum TableRows {
    /// Each one's word.
    Named(Vec<usize>),
    /// The lowest number of each. They ascend, and each row runs up to the next.
    Numbered(Vec<i64>),
}

#[derive(Clone, Debug)]
pub(super) struct TableColumn {
    /// Its heading.
    pub word: usize,
    /// One for each row, with the blanks filled in. None has a name in it.
    pub cells: Vec<Formula>,
    pub blank: Number,
    /// `TEST` for ticks, `WORD` for words, and `ROLLS` if any cell has dice.
    pub traits: FormulaTraits,
}

impl Table {
    pub(super) fn beyond_the_first(&self) -> &[TableColumn] {
        &self.columns[..self.columns.len() - usize::from(self.has_its_first_column)]
    }
}
