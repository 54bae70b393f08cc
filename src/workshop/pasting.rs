//! Cells that were copied from a spreadsheet, and where they land.

use std::ops::Range;

use super::Text;
use crate::rulebook::{CellAt, Section, TableGrid, key_of, limits};

/// The headings that only a move list has a use for.
const OF_EVERY_MOVE: [&str; 7] = ["rule", "targets", "up_to", "takes", "uses", "when", "everyone"];

/// Rows of equal length, none of them blank.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pasted(pub(super) Vec<Vec<String>>);

/// A cell's text on one line, unless it has a sign that would break its row.
pub(crate) fn tidied_cell(typed: &str) -> Result<String, String> {
    let cell = typed.split_whitespace().collect::<Vec<_>>().join(" ");
    match cell.chars().find(|letter| matches!(letter, '|' | '#')) {
        Some('|') => Err(format!("A cell cannot hold “{cell:.40}”, as “|” parts one cell from the next.")),
        Some(_) => Err(format!("A cell cannot hold “{cell:.40}”, as “#” starts a note.")),
        None => Ok(cell),
    }
}

impl Pasted {
    /// Cells are parted by tabs, or where there are none, by bars.
    pub(crate) fn read(copied: &str) -> Result<Pasted, String> {
        let mut rows = Vec::new();
        let between = if copied.contains('\t') { b'\t' } else { b'|' };
        let mut unread = copied;
        while !unread.is_empty() {
            let (cells, rest) = first_row(unread, between);
            unread = rest;
            let mut cells = cells.iter().map(|cell| tidied_cell(cell)).collect::<Result<Vec<_>, _>>()?;
            while cells.pop_if(|last| last.is_empty()).is_some() {}
            if rows.len() > limits::ROWS || cells.len() > limits::COLUMNS {
                return Err("That is too much to paste: a table has 2,000 rows and 40 columns at most.".to_owned());
            }
            rows.push(cells);
        }
        let is_one_column = rows.iter().all(|cells| cells.len() <= 1);
        // A blank in a column of values keeps the rest level with their rows.
        rows.retain(|cells| is_one_column || !cells.is_empty());
        while rows.pop_if(|last| last.is_empty()).is_some() {}
        let columns = rows.iter().map(Vec::len).max().ok_or("There are no cells in what was pasted.")?;
        rows.iter_mut().for_each(|cells| cells.resize(columns, String::new()));
        Ok(Pasted(rows))
    }

    /// Whether it is more than one cell's worth.
    pub(crate) fn is_several(copied: &str) -> bool {
        copied.trim_end().contains(['\t', '\n', '|'])
    }
}

/// The cells of the first row, and the text after it.
fn first_row(copied: &str, between: u8) -> (Vec<String>, &str) {
    let (line, rest) = copied.split_once('\n').unwrap_or((copied, ""));
    let quoted = line.contains('"').then(|| quoted_row(copied, between)).flatten();
    quoted.unwrap_or_else(|| (line.split(char::from(between)).map(String::from).collect(), rest))
}

/// As `first_row`, where a spreadsheet has put quotes around each cell that has a line break, a tab or a quote in it.
/// `None` if the quotes are someone's own, as in `"Big" sword`: the reader would drop those, or swallow other cells.
fn quoted_row(copied: &str, between: u8) -> Option<(Vec<String>, &str)> {
    let mut format = csv::ReaderBuilder::new();
    format.delimiter(between).terminator(csv::Terminator::Any(b'\n')).has_headers(false);
    let mut reader = format.from_reader(copied.as_bytes());
    let mut record = csv::StringRecord::new();
    reader.read_record(&mut record).ok()?;
    let (row, rest) = copied.split_at_checked(reader.position().byte() as usize)?;
    let is_as_written = |cell: &str| {
        let in_quotes = format!("\"{}\"", cell.trim_end_matches('\r').replace('"', "\"\""));
        row.contains(&in_quotes) || (row.contains(cell) && !cell.contains([char::from(between), '\n']))
    };
    record.iter().all(is_as_written).then(|| (record.iter().map(String::from).collect(), rest))
}

impl TableGrid {
    /// A whole table pasted at the corner takes this one's place, and rows that bring its headings go by their names.
    /// Any other cells are written over those from `at` on, as in a spreadsheet.
    pub(crate) fn paste(&mut self, at: CellAt, pasted: &Pasted) {
        let is_a_table = pasted.0.len() > 1 && pasted.0[0].len() > 1;
        if is_a_table && at == CellAt::default() {
            (0..self.rows.len()).for_each(|row| self.remove_row(row));
        } else if is_a_table && self.has_the_headings_of(pasted) {
            return self.merge(pasted);
        }
        for (cells, row) in pasted.0.iter().zip(at.row..) {
            for (cell, column) in cells.iter().zip(at.column..) {
                self.set(CellAt { row, column }, cell);
            }
        }
    }

    fn has_the_headings_of(&self, pasted: &Pasted) -> bool {
        let Some((corner, others)) = pasted.0[0].split_first() else { return false };
        let shares_one = others.iter().any(|other| !other.is_empty() && self.column_headed(other).is_some());
        let shares_the_corner = key_of(corner) == key_of(self.heading(0));
        let has_them = if self.is_move_list {
            shares_the_corner || shares_one
        } else {
            shares_the_corner && (shares_one || !corner.is_empty())
        };
        has_them && pasted.0.len() > 1
    }

    /// Each pasted cell goes under its heading, in the row of its name. Both are added if they are new.
    pub(super) fn merge(&mut self, pasted: &Pasted) {
        let mut columns = Vec::new();
        for (place, heading) in pasted.0[0].iter().enumerate() {
            let known = self.column_headed(heading).filter(|column| !heading.is_empty() && !columns.contains(column));
            let column = known.unwrap_or(if place == 0 { self.column_of_names() } else { self.columns() });
            if self.heading(column).is_empty() {
                self.set(CellAt { row: 0, column }, heading);
            }
            columns.push(column);
        }
        let names = columns.iter().position(|column| *column == self.column_of_names());
        let mut unmatched: Vec<_> = (1..self.rows.len()).map(|row| (key_of(self.name(row)), row)).collect();
        for cells in &pasted.0[1..] {
            let key = names.map(|names| key_of(&cells[names]));
            let known = unmatched.iter().position(|(own, _)| Some(own) == key.as_ref());
            let row = known.map_or(self.rows.len(), |known| unmatched.remove(known).1);
            for (cell, &column) in cells.iter().zip(&columns) {
                self.set(CellAt { row, column }, cell);
            }
        }
    }
}

impl Text {
    /// The whole text with a spreadsheet's cells pasted in place of `selected`, as rows of the table that is there, or
    /// else as a new one. `None` if what was copied is ordinary text.
    pub(crate) fn with_cells_pasted(&self, selected: Range<usize>, copied: &str) -> Option<Result<String, String>> {
        let lines: Vec<&str> = copied.lines().filter(|line| !line.trim().is_empty()).collect();
        let is_a_heading = |line: &&str| line.trim().strip_suffix(':').and_then(Section::titled).is_some();
        if !lines.first()?.trim().contains('\t') || lines.iter().any(is_a_heading) {
            return None;
        }
        let rest = Text::new(&[self.written.get(..selected.start)?, self.written.get(selected.end..)?].concat());
        let line = rest.row_at(selected.start);
        let grid = rest.table_at(line).and_then(|table| rest.grid(table));
        let is_a_table = lines.len() > 1 && !lines[0].contains(['=', '#']);
        if grid.is_none() && !is_a_table {
            return None;
        }
        Some(Pasted::read(copied).map(|pasted| {
            // Past a blank line, only a table's own headings show that the rows are meant for it.
            let is_meant = |grid: &TableGrid| {
                !is_a_table
                    || grid.rows.last().is_none_or(|last| line <= last.line + 1)
                    || grid.has_the_headings_of(&pasted)
            };
            match grid.filter(is_meant) {
                Some(grid) => rest.with_rows(grid, line, pasted),
                None => rest.with_a_new_table(line, &pasted),
            }
        }))
    }

    fn with_rows(&self, mut grid: TableGrid, line: usize, pasted: Pasted) -> String {
        if !grid.rows.is_empty() && grid.has_the_headings_of(&pasted) {
            grid.merge(&pasted);
        } else {
            let below = grid.rows.iter().filter(|row| row.line <= line).count().max(grid.rows.len().min(1));
            for (cells, place) in pasted.0.into_iter().zip(below..) {
                grid.insert_row(place, cells);
            }
        }
        grid.written_into(&self.written)
    }

    /// It goes at the end of the section that has this line, so that it cuts none in two. Moves join any move list.
    fn with_a_new_table(&self, line: usize, pasted: &Pasted) -> String {
        let is_of_a_move = |heading: &String| {
            let key = key_of(heading);
            let declares = |row: &super::TextRow| row.section == Some(Section::Weapon) && row.key() == Some(&key);
            OF_EVERY_MOVE.contains(&key.as_str()) || self.rows.iter().any(declares)
        };
        let are_moves = key_of(&pasted.0[0][0]) == "name" && pasted.0[0].iter().any(is_of_a_move);
        if let Some(mut grid) = self.move_list().and_then(|table| self.grid(table)).filter(|_| are_moves) {
            grid.merge(pasted);
            return grid.written_into(&self.written);
        }
        let heading = if are_moves { "Move list:".to_owned() } else { format!("Table {}:", self.free_name("Chart")) };
        let starts_a_section = |place: &usize| self.rows[*place].is_heading && self.rows[*place].section.is_some();
        let next = (line + 1..self.rows.len()).find(starts_a_section).unwrap_or(self.rows.len());
        let end = self.rows[..next].iter().rfind(|row| !row.code.is_empty()).map_or(0, |row| row.bytes.end);
        let rows: Vec<String> = pasted.0.iter().map(|cells| cells.join(" | ")).collect();
        let (above, below) = self.written.split_at(end);
        let gap = if below.starts_with('\n') || below.is_empty() { "" } else { "\n" };
        let text = Text::new(&format!("{above}\n\n{heading}\n{}{gap}{below}", rows.join("\n")));
        text.table_at(text.row_at(end + 2)).map_or_else(|| text.written.clone(), |table| text.aligned(table))
    }

    /// The name, with a number after it if the text defines it already.
    pub(super) fn free_name(&self, name: &str) -> String {
        let is_free = |name: &String| self.glossary.definitions.iter().all(|definition| definition.key != key_of(name));
        let numbered = (2..).map(|number| format!("{name} {number}"));
        [name.to_owned()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
    }
}
