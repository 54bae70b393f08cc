//! A table or the move list as rows and columns. It is read from the text and written back into it, aligned.

use std::ops::Range;

use super::fault::{LineStarts, Span};
use super::limits;
use super::syntax::{Heading, Outline, Section, key_of, outline};

/// A longer cell runs past its column, so that one long formula does not pad every row.
const WIDEST_COLUMN: usize = 32;

/// Row 0 has the headings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CellAt {
    pub row: usize,
    pub column: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct TableGrid {
    /// "Chart", or "Move list".
    pub title: String,
    pub is_move_list: bool,
    /// The place of its heading among the lines of the text that it was read from.
    pub line: usize,
    /// The first has the headings.
    pub rows: Vec<WrittenRow>,
    /// From the end of its heading's line to the end of its last row.
    bytes: Range<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct WrittenRow {
    /// Blank ones at its end may be left off.
    pub cells: Vec<String>,
    /// Its place among the lines of that text.
    pub line: usize,
    /// Where each cell started there.
    starts: Vec<usize>,
    /// With its `#`.
    note: String,
    /// The notes, blank lines and rows of dashes between it and the row before.
    above: Vec<String>,
}

impl TableGrid {
    /// A text's tables and its move list, in the order of the text, which may have faults.
    pub(crate) fn all_in(text: &str) -> Vec<TableGrid> {
        let line_starts = LineStarts::of(text);
        outline(text, &line_starts)
            .map_or_else(|_| Vec::new(), |outline| TableGrid::all_of(text, &line_starts, &outline))
    }

    pub(super) fn all_of(text: &str, line_starts: &LineStarts, outline: &Outline) -> Vec<TableGrid> {
        let without_its_break =
            |line: Span| Span { end: line.start + line.of(text).trim_end_matches(['\r', '\n']).len(), ..line };
        let lines: Vec<Span> = line_starts.spans(text.len()).map(without_its_break).collect();
        let tables = outline.headings.iter().filter(|heading| heading.section.has_rows());
        tables.map(|heading| TableGrid::under(heading, text, &lines)).collect()
    }

    fn under(heading: &Heading, text: &str, lines: &[Span]) -> TableGrid {
        let line_of = |span: Span| lines.partition_point(|line| line.start <= span.start) - 1;
        let top = line_of(heading.span);
        let mut previous = top;
        let mut rows = Vec::new();
        for cells in &heading.rows {
            let Some(line) = cells.first().map(|first| line_of(*first)).filter(|line| *line > top) else { continue };
            let written = lines[line].of(text);
            rows.push(WrittenRow {
                cells: cells.iter().map(|cell| cell.of(text).to_owned()).collect(),
                line,
                starts: cells.iter().map(|cell| cell.start).collect(),
                note: written.find('#').map_or("", |start| written[start..].trim_end()).to_owned(),
                above: lines[previous + 1..line].iter().map(|between| between.of(text).to_owned()).collect(),
            });
            previous = line;
        }
        TableGrid {
            title: heading.name.as_ref().map_or(&*heading.title, |name| name.span.of(text)).to_owned(),
            is_move_list: heading.section == Section::MoveList,
            line: top,
            rows,
            bytes: lines[top].end..lines[previous].end,
        }
    }

    pub(crate) fn columns(&self) -> usize {
        self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)
    }

    pub(crate) fn cell(&self, at: CellAt) -> &str {
        self.rows.get(at.row).and_then(|row| row.cells.get(at.column)).map_or("", String::as_str)
    }

    pub(crate) fn heading(&self, column: usize) -> &str {
        self.cell(CellAt { row: 0, column })
    }

    pub(crate) fn name(&self, row: usize) -> &str {
        self.cell(CellAt { row, column: self.column_of_names() })
    }

    pub(crate) fn column_of_names(&self) -> usize {
        self.column_headed("Name").filter(|_| self.is_move_list).unwrap_or(0)
    }

    pub(crate) fn column_headed(&self, heading: &str) -> Option<usize> {
        self.rows.first()?.cells.iter().position(|own| key_of(own) == key_of(heading))
    }

    /// Where a cell that is not blank starts, in the text that the grid was read from.
    pub(crate) fn start_of(&self, at: CellAt) -> Option<usize> {
        self.rows.get(at.row)?.starts.get(at.column).copied().filter(|_| !self.cell(at).is_empty())
    }

    /// The cell that a byte is in, given the place of its line. `text` is the one that the grid was read from.
    pub(crate) fn cell_at(&self, text: &str, line: usize, byte: usize) -> Option<CellAt> {
        let row = self.rows.iter().position(|row| row.line == line)?;
        let rest = text.get(self.rows[row].starts[0]..)?;
        let code = rest.split(['#', '\n']).next()?;
        let between = if code.contains('|') { '|' } else { '\t' };
        let before = code.get(..byte.saturating_sub(self.rows[row].starts[0])).unwrap_or(code);
        Some(CellAt { row, column: before.matches(between).count() })
    }

    /// It grows to hold the cell.
    pub(crate) fn set(&mut self, at: CellAt, value: &str) {
        if self.rows.len() <= at.row {
            self.rows.resize(at.row + 1, WrittenRow::default());
        }
        let cells = &mut self.rows[at.row].cells;
        if cells.len() <= at.column {
            cells.resize(at.column + 1, String::new());
        }
        value.clone_into(&mut cells[at.column]);
    }

    pub(crate) fn insert_row(&mut self, place: usize, cells: Vec<String>) {
        self.rows.insert(place.min(self.rows.len()), WrittenRow { cells, ..WrittenRow::default() });
    }

    /// Puts a copy below a row, with a number after its name.
    pub(crate) fn copy_row(&mut self, row: usize) {
        let name = self.free_name(self.name(row));
        self.insert_row(row + 1, self.rows[row].cells.clone());
        self.set(CellAt { row: row + 1, column: self.column_of_names() }, &name);
    }

    /// The name, or if a row has it, the name with the first number that none has. A range stays as it is.
    pub(crate) fn free_name(&self, name: &str) -> String {
        let is_taken = |name: &str| (1..self.rows.len()).any(|row| key_of(self.name(row)) == key_of(name));
        if !is_taken(name) || !name.starts_with(char::is_alphabetic) {
            return name.to_owned();
        }
        let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end();
        (2..).map(|number| format!("{stem} {number}")).find(|name| !is_taken(name)).unwrap_or_default()
    }

    /// The notes above it stay.
    pub(crate) fn remove_row(&mut self, row: usize) {
        self.rows[row].cells.clear();
        self.rows[row].note.clear();
    }

    /// The notes above them stay where they are, as those often head a group of rows.
    pub(crate) fn swap_rows(&mut self, one: usize, other: usize) {
        let Ok([one, other]) = self.rows.get_disjoint_mut([one, other]) else { return };
        std::mem::swap(&mut one.cells, &mut other.cells);
        std::mem::swap(&mut one.note, &mut other.note);
    }

    pub(crate) fn remove_column(&mut self, column: usize) {
        for row in self.rows.iter_mut().filter(|row| column < row.cells.len()) {
            row.cells.remove(column);
        }
    }

    pub(crate) fn swap_columns(&mut self, one: usize, other: usize) {
        let columns = self.columns().max(one.max(other) + 1);
        for row in &mut self.rows {
            row.cells.resize(columns, String::new());
            row.cells.swap(one, other);
        }
    }

    /// How many letters the widest cell of each column takes.
    pub(crate) fn widths(&self) -> Vec<usize> {
        let widest = |column: usize| {
            self.rows.iter().filter_map(|row| row.cells.get(column)).map(|cell| shown_width(cell)).max()
        };
        (0..self.columns()).map(|column| widest(column).unwrap_or(0).min(WIDEST_COLUMN)).collect()
    }

    /// The whole of `text`, which it was read from, with its rows as they are now.
    pub(crate) fn written_into(&self, text: &str) -> String {
        let with =
            |widths: &[usize]| [&text[..self.bytes.start], &self.written(widths), &text[self.bytes.end..]].concat();
        let aligned = with(&self.widths());
        // The padding must not be what takes a rulebook past its limit.
        if aligned.chars().count() > limits::CHARACTERS { with(&[]) } else { aligned }
    }

    /// Each line comes after a line break.
    fn written(&self, widths: &[usize]) -> String {
        // A bar that starts every row is read as a border, so a blank first column needs one more.
        let needs_a_border = self.rows.iter().all(|row| row.cells.first().is_none_or(String::is_empty));
        let mut written = String::new();
        for row in &self.rows {
            for line in &row.above {
                written.push('\n');
                written += &if is_dashes(line) && !widths.is_empty() { dashes(widths) } else { line.clone() };
            }
            let line = row.written(widths, needs_a_border);
            if !line.is_empty() {
                written.push('\n');
                written += &line;
            }
        }
        written
    }
}

impl WrittenRow {
    fn written(&self, widths: &[usize], has_a_border: bool) -> String {
        let Some(last) = self.cells.iter().rposition(|cell| !cell.is_empty()) else { return self.note.clone() };
        let mut line = if has_a_border { "| " } else { "" }.to_owned();
        for (column, cell) in self.cells[..last].iter().enumerate() {
            line += cell;
            line += &" ".repeat(widths.get(column).map_or(0, |widest| widest.saturating_sub(shown_width(cell))));
            line += " | ";
        }
        line += &self.cells[last];
        // With a colon and no bar, it might be read as a section's heading.
        if last == 0 && line.contains(':') {
            line += " |";
        }
        if !self.note.is_empty() {
            line += "  ";
            line += &self.note;
        }
        line
    }
}

fn is_dashes(line: &str) -> bool {
    line.contains('-') && line.chars().all(|letter| "-|:+ ".contains(letter))
}

fn dashes(widths: &[usize]) -> String {
    widths.iter().map(|width| "-".repeat(*width)).collect::<Vec<_>>().join("-|-")
}

/// How many letters of a fixed-width face it takes. East Asian letters and emoji take two, and so does a tab.
pub(crate) fn shown_width(text: &str) -> usize {
    let is_wide =
        |letter: char| matches!(letter, '\t' | '\u{2e80}'..='\u{d7ff}' | '\u{ff00}'..='\u{ff60}' | '\u{1f300}'..);
    text.chars().map(|letter| 1 + usize::from(is_wide(letter))).sum()
}
