//! The tables of a draft. One is known by its place among them, which outlasts a rename or an edit above it.

use super::Text;
use crate::rulebook::{CellAt, TableGap, TableGrid, key_of};
use crate::schema::sort_by_key;

impl Text {
    pub(crate) fn tables(&self) -> &[TableGrid] {
        &self.glossary.tables
    }

    /// A copy to edit.
    pub(crate) fn grid(&self, table: usize) -> Option<TableGrid> {
        self.tables().get(table).cloned()
    }

    /// The table that a line is in, or is the heading of.
    pub(crate) fn table_at(&self, line: usize) -> Option<usize> {
        let heading = self.rows.get(..=line)?.iter().rposition(|row| row.is_heading)?;
        self.tables().iter().position(|grid| grid.line == heading)
    }

    pub(crate) fn move_list(&self) -> Option<usize> {
        self.tables().iter().position(|grid| grid.is_move_list)
    }

    /// The table and the cell that a byte is in.
    pub(crate) fn cell_at(&self, byte: usize) -> Option<(usize, CellAt)> {
        let line = self.row_at(byte);
        let table = self.table_at(line)?;
        Some((table, self.tables()[table].cell_at(&self.written, line, byte)?))
    }

    /// The line and the name of each row of the move list. Those nearest to the line `near` come first.
    pub(crate) fn moves_from(&self, near: usize) -> Vec<(usize, String)> {
        let Some(grid) = self.move_list().map(|table| &self.tables()[table]) else { return Vec::new() };
        let mut moves: Vec<_> =
            (1..grid.rows.len()).map(|row| (grid.rows[row].line, move_name(grid.name(row)))).collect();
        sort_by_key(&mut moves, |(line, _)| line.abs_diff(near));
        moves
    }

    /// The move list and the place in it of the row that a line is, if it is one. The headings are row 0.
    fn row_of_moves(&self, line: usize) -> Option<(&TableGrid, usize)> {
        let grid = &self.tables()[self.move_list()?];
        Some((grid, grid.rows.binary_search_by_key(&line, |row| row.line).ok()?))
    }

    pub(crate) fn move_on(&self, line: usize) -> Option<String> {
        self.row_of_moves(line).filter(|(_, row)| *row > 0).map(|(grid, row)| move_name(grid.name(row)))
    }

    pub(crate) fn heads_the_moves(&self, line: usize) -> bool {
        self.row_of_moves(line).is_some_and(|(_, row)| row == 0)
    }

    /// The rows and columns that formulas can ask for and that are missing, each with its table.
    pub(crate) fn gaps(&self) -> impl Iterator<Item = (usize, &TableGap)> {
        let table_of = |gap: &TableGap| {
            self.tables().iter().position(|grid| !grid.is_move_list && key_of(&grid.title) == gap.table)
        };
        self.glossary.gaps.iter().filter_map(move |gap| Some((table_of(gap)?, gap)))
    }

    /// The whole text with a blank row or column for a gap, and the cell that names it.
    pub(crate) fn with_gap_filled(&self, table: usize, gap: &TableGap) -> (String, CellAt) {
        let mut grid = self.grid(table).unwrap_or_default();
        let at = if gap.is_a_column {
            CellAt { row: 0, column: grid.columns() }
        } else {
            CellAt { row: grid.rows.len(), column: 0 }
        };
        grid.set(at, &gap.word);
        (grid.written_into(&self.written), at)
    }

    /// The whole text with one table aligned.
    pub(crate) fn aligned(&self, table: usize) -> String {
        self.tables().get(table).map_or_else(|| self.written.clone(), |grid| grid.written_into(&self.written))
    }

    /// Where a byte is in another text that differs only in its tables' spaces and bars.
    pub(crate) fn same_place_in(&self, aligned: &str, byte: usize) -> usize {
        let line = self.row_at(byte);
        let before = self.of(&(self.rows[line].bytes.start..byte));
        let start: usize = aligned.split('\n').take(line).map(|line| line.len() + 1).sum();
        let there = aligned.get(start..).and_then(|rest| rest.split('\n').next()).unwrap_or_default();
        let is_ink = |letter: &char| *letter != ' ';
        let inked =
            there.char_indices().filter(|(_, letter)| is_ink(letter)).take(before.chars().filter(is_ink).count());
        let end = inked.last().map_or(0, |(place, letter)| place + letter.len_utf8());
        let gap = before.ends_with(' ') && there[end..].starts_with(' ');
        (start + end + usize::from(gap)).min(aligned.len())
    }
}

/// As a sheet has it.
fn move_name(cell: &str) -> String {
    cell.split_whitespace().collect::<Vec<_>>().join(" ").replace('_', " ")
}
