//! xlsx and ods files. Both are zip archives, so each is measured before it is unpacked into memory.

use std::io::{Cursor, Read};

use calamine::{Data, Ods, Reader, Xlsx};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::grid::Grid;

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
        Ok(Ok(_)) => check_ods_extent(&content).and_then(|()| ods(bytes)),
        _ => xlsx(bytes),
    }
}

/// Reads cell by cell, because one cell in a far corner would make a whole range enormous.
fn xlsx(bytes: &[u8]) -> Result<Vec<Grid>, &'static str> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(|_| DAMAGED)?;
    let (mut grids, mut cost) = (Vec::new(), 0);
    for name in workbook.sheet_names() {
        // A chart sheet has no cells to read.
        let Ok(mut cells) = workbook.worksheet_cells_reader(&name) else { continue };
        let mut grid = Grid { name: Some(name.clone()), ..Grid::default() };
        while let Some(cell) = cells.next_cell().map_err(|_| DAMAGED)? {
            let ((row, column), text) = (cell.get_position(), Data::from(cell.get_value().clone()).to_string());
            if !text.trim().is_empty() && !grid.put(row as usize + 1, column as usize, text.trim()) {
                break;
            }
            cost += text.len() as u64;
            if cost > MOST_TEXT {
                return Err(TOO_LARGE);
            }
        }
        cost += grid.rows.iter().map(|row| row.cells.len() as u64 * MOST_TEXT / MOST_CELLS).sum::<u64>();
        grids.push(grid);
    }
    Ok(grids)
}

fn ods(bytes: &[u8]) -> Result<Vec<Grid>, &'static str> {
    let worksheets = Ods::new(Cursor::new(bytes)).map_err(|_| DAMAGED)?.worksheets();
    let grids = worksheets.into_iter().map(|(name, range)| {
        let mut grid = Grid { name: Some(name), ..Grid::default() };
        let (top, left) = range.start().unwrap_or_default();
        let cells = range.used_cells().map(|(row, column, cell)| (row, column, cell.to_string()));
        let mut cells = cells.filter(|(.., text)| !text.trim().is_empty());
        cells.all(|(row, column, text)| grid.put(top as usize + row + 1, left as usize + column, text.trim()));
        grid
    });
    Ok(grids.collect())
}

/// An ods file can say "this cell, a million times", and calamine would build them all.
fn check_ods_extent(content: &[u8]) -> Result<(), &'static str> {
    let mut reader = quick_xml::Reader::from_reader(content);
    reader.config_mut().expand_empty_elements = true;
    let (mut rows, mut row_copies, mut columns, mut copies) = (0u64, 1, 0u64, 1);
    let (mut widest, mut area, mut earlier_area, mut text) = (0, 0, 0u64, 0u64);
    loop {
        let start = reader.buffer_position();
        let mut length = 0;
        match reader.read_event().map_err(|_| DAMAGED)? {
            Event::Eof => return Ok(()),
            Event::Start(tag) => match tag.local_name().as_ref() {
                "table" => (earlier_area, area, rows, widest) = (earlier_area + area, 0, 0, 0),
                "table-row" => {
                    row_copies = count(&tag, "number-rows-repeated");
                    (rows, columns, copies) = (rows + row_copies, 0, 0);
                }
                "table-cell" | "covered-table-cell" => {
                    let repeats = count(&tag, "number-columns-repeated");
                    columns += repeats;
                    let holds = |name: &str| name.ends_with("value") || name == "value-type" || name == "formula";
                    let used = tag.attributes().flatten().any(|attribute| holds(attribute.key.local_name().as_ref()));
                    copies = if used { repeats.saturating_mul(row_copies) } else { 0 };
                    if used {
                        widest = columns.max(widest);
                        area = widest.saturating_mul(rows).min(MOST_CELLS + 1);
                        length = tag.len() as u64 / 8;
                    }
                }
                "s" => length = count(&tag, "c"),
                _ => {}
            },
            Event::Text(_) => length = reader.buffer_position() - start,
            _ => {}
        }
        text = text.saturating_add(length.saturating_mul(copies));
        if earlier_area + area > MOST_CELLS || text > MOST_TEXT {
            return Err(TOO_LARGE);
        }
    }
}

fn count(tag: &BytesStart, name: &str) -> u64 {
    let attribute = tag.attributes().flatten().find(|attribute| attribute.key.local_name().as_ref() == name);
    let number = attribute.and_then(|attribute| attribute.value.parse::<u64>().ok());
    number.unwrap_or(1).min(u32::MAX.into())
}
