//! A file's cells as text, within the limits, before any of them is given a meaning.

use super::workbook;
use crate::exchange::check_file_size;
use crate::schema::limits;

/// The sheets, and room for titles and notes around them.
pub(super) const MOST_ROWS: usize = limits::SHEETS + 100;
pub(super) const MOST_COLUMNS: usize = 1_024;

/// One way to read a file: a worksheet, or its text with one separator.
#[derive(Default)]
pub(super) struct Grid {
    /// The worksheet's name.
    pub name: Option<String>,
    /// The rows that hold anything.
    pub rows: Vec<Row>,
    /// Why reading stopped short, if it did.
    pub refusal: Option<String>,
}

pub(super) struct Row {
    /// As the spreadsheet counts, from 1.
    pub number: usize,
    pub cells: Vec<String>,
}

impl Grid {
    /// Adds a cell that is not empty. Returns false once the grid is past a limit.
    pub(super) fn put(&mut self, row: usize, column: usize, text: &str) -> bool {
        if self.rows.last().is_none_or(|last| last.number != row) {
            self.rows.push(Row { number: row, cells: Vec::new() });
        }
        if self.rows.len() > MOST_ROWS {
            self.refusal = Some(too_many_rows());
        } else if column >= MOST_COLUMNS {
            self.refusal = Some(format!("Row {row} is past the limit of {MOST_COLUMNS} columns."));
        } else if let Some(Row { cells, .. }) = self.rows.last_mut() {
            cells.resize(cells.len().max(column + 1), String::new());
            cells[column] = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        self.refusal.is_none()
    }
}

pub(super) fn too_many_rows() -> String {
    format!("That file has more rows than the limit of {} sheets.", limits::SHEETS)
}

/// Every way to read the file.
pub(super) fn readings(bytes: &[u8]) -> Result<Vec<Grid>, String> {
    check_file_size(bytes.len())?;
    if bytes.starts_with(b"PK\x03\x04") {
        return workbook::worksheets(bytes);
    }
    if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err("That is an old .xls workbook, or one with a password. Save it as .xlsx or CSV, with no password."
            .to_owned());
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed || text.contains('\0') {
        let cause = if malformed {
            "is in an encoding other than UTF-8"
        } else {
            "holds NUL characters, as UTF-16 with no byte-order mark does"
        };
        return Err(format!(
            "That file's text {cause}. In your spreadsheet, use Save As and choose “CSV UTF-8”, or save it as .xlsx."
        ));
    }
    Ok(b",;\t|".iter().map(|&separator| separated(&text, separator)).collect())
}

fn separated(text: &str, separator: u8) -> Grid {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut grid, mut record) = (Grid::default(), csv::StringRecord::new());
    let (mut row, mut start) = (0, 0);
    while reader.read_record(&mut record).unwrap_or(false) {
        // The reader skips empty lines, which a spreadsheet counts as rows.
        let rest = &text[start..];
        let skipped = &rest[..rest.len() - rest.trim_start_matches(['\r', '\n']).len()];
        let ends_last_row = text[..start].ends_with('\r') && skipped.starts_with('\n');
        row += 1 + skipped.matches('\n').count() - usize::from(ends_last_row);
        let end = text.floor_char_boundary(reader.position().byte() as usize);
        // The reader takes all that follows a stray quotation mark as one cell, which would swallow rows unseen.
        if text[start..end].matches('"').count() % 2 == 1 && record.iter().any(|cell| cell.trim_end().contains('\n')) {
            grid.refusal = Some(format!("Row {row} has a quotation mark that is never closed."));
            break;
        }
        start = end;
        let mut cells = record.iter().map(str::trim).enumerate().filter(|(_, cell)| !cell.is_empty());
        if !cells.all(|(column, cell)| grid.put(row, column, cell)) {
            break;
        }
        // Empty cells at the end say how wide the row is, which tells a title or a footnote from a row of data.
        if let Some(last) = grid.rows.last_mut().filter(|last| last.number == row) {
            last.cells.resize(record.len().min(MOST_COLUMNS), String::new());
        }
    }
    grid
}
