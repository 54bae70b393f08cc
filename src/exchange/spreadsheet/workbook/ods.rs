use std::io::Cursor;

use calamine::{Data, Dimensions, Ods, Reader};
use quick_xml::events::{BytesStart, Event};

use super::{DAMAGED, MOST_CELLS, MOST_TEXT, ReadBudget, TOO_LARGE, empty_grid, shown, spread};
use crate::exchange::spreadsheet::grid::{Flaw, Grid};

/// What calamine does not say about a worksheet's cells.
#[derive(Default)]
struct CellMarks {
    percentages: Vec<Dimensions>,
    without_results: Vec<Dimensions>,
    merged: Vec<Dimensions>,
}

pub(super) fn worksheets(bytes: &[u8], content: &[u8]) -> Result<Vec<Grid>, &'static str> {
    let marks = survey(content)?;
    let mut workbook = Ods::new(Cursor::new(bytes)).map_err(|_| DAMAGED)?;
    let mut grids = Vec::new();
    let mut room = ReadBudget(MOST_TEXT);
    for (worksheet, marks) in workbook.sheets_metadata().to_vec().into_iter().zip(marks) {
        let range = workbook.worksheet_range(&worksheet.name).map_err(|_| DAMAGED)?;
        let (top, left) = range.start().unwrap_or_default();
        let values = range
            .used_cells()
            .map(|(row, column, value)| ((top + row as u32, left + column as u32), shown(value, false)));
        let percentages = places(&marks.percentages)
            .map(|place| (place, shown(range.get_value(place).unwrap_or(&Data::Empty), true)));
        let without_results =
            places(&marks.without_results).map(|place| (place, (String::new(), Some(Flaw::NoResult))));
        let mut grid = empty_grid(&worksheet);
        for ((row, column), (text, flaw)) in values.chain(percentages).chain(without_results) {
            if !grid.put(row as usize + 1, column as usize, &text, flaw) {
                break;
            }
        }
        for merged in marks.merged {
            spread(&mut grid, merged, &mut room)?;
        }
        grids.push(grid);
    }
    Ok(grids)
}

fn places(areas: &[Dimensions]) -> impl Iterator<Item = (u32, u32)> {
    areas.iter().flat_map(|&Dimensions { start, end }| {
        (start.0..=end.0).flat_map(move |row| (start.1..=end.1).map(move |column| (row, column)))
    })
}

impl CellMarks {
    /// `corner` is the cell's row and column, and `copies` how many rows and columns it is repeated over.
    fn note(&mut self, cell: &BytesStart, corner: (u64, u64), copies: (u64, u64)) {
        let held = |number: u64| u32::try_from(number).unwrap_or(u32::MAX);
        let area = |(rows, columns): (u64, u64)| Dimensions {
            start: (held(corner.0), held(corner.1)),
            end: (held(corner.0 + rows - 1), held(corner.1 + columns - 1)),
        };
        match attribute(cell, "value-type").as_deref() {
            Some("percentage") => self.percentages.push(area(copies)),
            None if attribute(cell, "formula").is_some() => self.without_results.push(area(copies)),
            _ => {}
        }
        let span = (count(cell, "number-rows-spanned"), count(cell, "number-columns-spanned"));
        if span != (1, 1) {
            self.merged.push(area(span));
        }
    }
}

/// Each worksheet's marks. It also measures the file, which can say "this cell, a million times": calamine would
/// build them all.
fn survey(content: &[u8]) -> Result<Vec<CellMarks>, &'static str> {
    let mut reader = quick_xml::Reader::from_reader(content);
    reader.config_mut().expand_empty_elements = true;
    let mut marks: Vec<CellMarks> = Vec::new();
    let mut rows = 0u64;
    let mut row_copies = 0;
    let mut columns = 0u64;
    let mut copies = 1;
    let mut widest = 0;
    let mut area = 0;
    let mut earlier_area = 0u64;
    let mut text = 0u64;
    let mut awaits_result = false;
    loop {
        let start = reader.buffer_position();
        let mut length = 0;
        match reader.read_event().map_err(|_| DAMAGED)? {
            Event::Eof => return Ok(marks),
            Event::Start(tag) => match tag.local_name().as_ref() {
                "table" => {
                    earlier_area += area;
                    (area, rows, row_copies, widest) = (0, 0, 0, 0);
                    marks.push(CellMarks::default());
                }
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
                    awaits_result = false;
                    if used {
                        widest = columns.max(widest);
                        area = widest.saturating_mul(rows).min(MOST_CELLS + 1);
                        length = tag.len() as u64 / 8;
                    }
                    if let Some(marks) = marks.last_mut().filter(|_| copies > 0) {
                        let before = marks.without_results.len();
                        marks.note(&tag, (rows - row_copies, columns - repeats), (row_copies, repeats));
                        awaits_result = marks.without_results.len() > before;
                    }
                }
                // A formula whose result is empty text has no type either, but it has a paragraph.
                "p" if std::mem::take(&mut awaits_result) => {
                    if let Some(marks) = marks.last_mut() {
                        marks.without_results.pop();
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

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let found = tag.attributes().flatten().find(|attribute| attribute.key.local_name().as_ref() == name)?;
    Some(found.value.into_owned())
}

fn count(tag: &BytesStart, name: &str) -> u64 {
    attribute(tag, name).and_then(|number| number.parse().ok()).unwrap_or(1).clamp(1, u32::MAX.into())
}
