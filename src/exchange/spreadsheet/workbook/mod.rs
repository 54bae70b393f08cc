//! xlsx and ods files. Both are zip archives, so each is measured before it is unpacked into memory.

mod ods;
mod xlsx;

use std::io::{Cursor, Read};

use calamine::{Data, Dimensions, Sheet, SheetVisible};
use zip::ZipArchive;

use super::grid::{Flaw, Grid, MOST_COLUMNS};

const MOST_UNPACKED: u64 = 50_000_000;
const MOST_CELLS: u64 = 2_000_000;
const MOST_TEXT: u64 = 30_000_000;
const DAMAGED: &str = "That workbook is damaged, or is not an .xlsx or .ods file.";
const TOO_LARGE: &str = "That workbook unpacks to more than the limit of 50 MB or 2,000,000 cells.";

pub(super) fn worksheets(bytes: &[u8]) -> Result<Vec<Grid>, String> {
    // calamine trusts some sizes in a file, and panics on them. In the browser that only ends its worker.
    std::panic::catch_unwind(|| read(bytes)).unwrap_or(Err(DAMAGED)).map_err(String::from)
}

fn read(bytes: &[u8]) -> Result<Vec<Grid>, &'static str> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| DAMAGED)?;
    let mut room = MOST_UNPACKED;
    for index in 0..archive.len() {
        let file = archive.by_index(index).map_err(|_| DAMAGED)?;
        let size = std::io::copy(&mut file.take(room + 1), &mut std::io::sink()).map_err(|_| DAMAGED)?;
        room = room.checked_sub(size).ok_or(TOO_LARGE)?;
    }
    let mut content = Vec::new();
    match archive.by_name("content.xml").map(|mut file| file.read_to_end(&mut content)) {
        Ok(Ok(_)) => ods::worksheets(bytes, &content),
        _ => xlsx::worksheets(bytes),
    }
}

fn empty_grid(worksheet: &Sheet) -> Grid {
    let is_hidden = worksheet.visible != SheetVisible::Visible;
    Grid { name: Some(worksheet.name.clone()), is_hidden, ..Grid::default() }
}

/// What the spreadsheet shows for a value: a percentage is stored as a fraction, and a date as a count of days.
fn shown(value: &Data, is_percentage: bool) -> (String, Option<Flaw>) {
    match value {
        Data::Float(fraction) if is_percentage => (format!("{}%", (fraction * 1e8).round() / 1e6), None),
        Data::DateTime(moment) => {
            let (year, month, day, hour, minute, ..) = moment.to_ymd_hms_milli();
            let is_time = moment.is_duration() || moment.as_f64() < 1.0;
            let text = if is_time { format!("{hour}:{minute:02}") } else { format!("{year}-{month:02}-{day:02}") };
            (text, Some(Flaw::Date))
        }
        Data::DateTimeIso(text) | Data::DurationIso(text) => (text.clone(), Some(Flaw::Date)),
        Data::Error(error) => (error.to_string(), Some(Flaw::Error)),
        value => (value.to_string(), None),
    }
}

/// What is left of the limits on text and cells, counted as text.
struct ReadBudget(u64);

impl ReadBudget {
    fn take(&mut self, cells: usize, text: usize) -> Result<(), &'static str> {
        self.0 = self.0.checked_sub(cells as u64 * (MOST_TEXT / MOST_CELLS) + text as u64).ok_or(TOO_LARGE)?;
        Ok(())
    }
}

/// Gives a merged cell's text to each row that it spans, and marks the cells that it covers.
fn spread(grid: &mut Grid, merged: Dimensions, room: &mut ReadBudget) -> Result<(), &'static str> {
    let [top, bottom] = [merged.start.0, merged.end.0].map(|row| (row as usize).saturating_add(1));
    let left = merged.start.1 as usize;
    let right = (merged.end.1 as usize).min(MOST_COLUMNS - 1);
    let place = grid.rows.partition_point(|row| row.number < top);
    let Some(first) = grid.rows.get(place).filter(|row| row.number == top && !row.cell(left).is_empty()) else {
        return Ok(());
    };
    let text = first.cell(left).to_owned();
    let flaw = first.flaw(left);
    for row in grid.rows[place..].iter_mut().take_while(|row| row.number <= bottom) {
        room.take(1 + right.saturating_sub(left), text.len())?;
        if row.number > top {
            row.set(left, &text);
            row.flaws.push((left, flaw.unwrap_or(Flaw::MergedDown)));
        }
        row.flaws.extend((left + 1..=right).map(|column| (column, Flaw::MergedAcross)));
    }
    Ok(())
}
