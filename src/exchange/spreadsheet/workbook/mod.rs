//! xlsx and ods files. Both are zip archives of XML, of which only the cells' values are read.
//!
//! calamine reads them too, but brings a second inflater, fonts and old formats, which are five times this download.

mod archive;
mod number_format;
mod ods;
mod xlsx;
mod xml;

use archive::Archive;

use super::grid::{Flaw, Grid, MOST_COLUMNS};

const MOST_UNPACKED: u64 = 50_000_000;
const MOST_CELLS: u64 = 2_000_000;
const MOST_TEXT: u64 = 30_000_000;

/// Why a workbook is refused.
#[derive(Clone, Copy, Debug, thiserror::Error)]
enum Unreadable {
    #[error("That workbook is damaged, or is not an .xlsx or .ods file.")]
    Damaged,
    #[error("That workbook unpacks to more than the limit of 50 MB or 2,000,000 cells.")]
    TooLarge,
}

pub(super) fn worksheets(bytes: &[u8]) -> Result<Vec<Grid>, String> {
    read(bytes).map_err(|cause| cause.to_string())
}

fn read(bytes: &[u8]) -> Result<Vec<Grid>, Unreadable> {
    let mut archive = Archive::open(bytes)?;
    match archive.take("content.xml")? {
        Some(content) => ods::worksheets(&mut archive, &content),
        None => xlsx::worksheets(&mut archive),
    }
}

/// What the spreadsheet shows in a cell.
struct Shown {
    text: String,
    flaw: Option<Flaw>,
}

impl Shown {
    fn plain(text: String) -> Self {
        Shown { text, flaw: None }
    }

    fn flawed(text: String, flaw: Flaw) -> Self {
        Shown { text, flaw: Some(flaw) }
    }
}

/// A cell's row, from 1, and its column, from 0, as a `Grid` counts them.
#[derive(Clone, Copy)]
struct CellAddress {
    row: usize,
    column: usize,
}

/// A rectangle of cells, by two of its corners.
#[derive(Clone, Copy)]
struct CellRange {
    first: CellAddress,
    last: CellAddress,
}

/// A workbook's grids as they are read. A small file can repeat a long text a million times, so all is counted.
#[derive(Default)]
struct Worksheets {
    grids: Vec<Grid>,
    /// Towards `MOST_TEXT`. A cell counts as its share of that limit.
    used: u64,
}

impl Worksheets {
    fn count(&mut self, cells: usize, text: usize) -> Result<(), Unreadable> {
        self.used = (self.used + cells as u64 * (MOST_TEXT / MOST_CELLS)).saturating_add(text as u64);
        if self.used > MOST_TEXT { Err(Unreadable::TooLarge) } else { Ok(()) }
    }

    /// Does nothing once the grid is past a limit of its own.
    fn put(&mut self, grid: &mut Grid, address: CellAddress, shown: &Shown) -> Result<(), Unreadable> {
        if grid.refusal.is_none() {
            self.count(0, shown.text.len())?;
            grid.put(address.row, address.column, &shown.text, shown.flaw);
        }
        Ok(())
    }

    fn add(&mut self, mut grid: Grid, merged: &[CellRange]) -> Result<(), Unreadable> {
        for &range in merged {
            self.spread(&mut grid, range)?;
        }
        self.count(grid.rows.iter().map(|row| row.cells.len()).sum(), 0)?;
        self.grids.push(grid);
        Ok(())
    }

    /// Gives a merged cell's text to each row that it spans, and marks the cells that it covers.
    fn spread(&mut self, grid: &mut Grid, merged: CellRange) -> Result<(), Unreadable> {
        let CellAddress { row: top, column: left } = merged.first;
        let right = merged.last.column.min(MOST_COLUMNS - 1);
        let place = grid.rows.partition_point(|row| row.number < top);
        let Some(first) = grid.rows.get(place).filter(|row| row.number == top && !row.cell(left).is_empty()) else {
            return Ok(());
        };
        let text = first.cell(left).to_owned();
        let flaw = first.flaw(left).unwrap_or(Flaw::MergedDown);
        for row in grid.rows[place..].iter_mut().take_while(|row| row.number <= merged.last.row) {
            self.count(1 + right.saturating_sub(left), text.len())?;
            if row.number > top {
                row.set(left, &text);
                row.flaws.push((left, flaw));
            }
            row.flaws.extend((left + 1..=right).map(|column| (column, Flaw::MergedAcross)));
        }
        Ok(())
    }
}
