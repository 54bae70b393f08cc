use std::io::Cursor;

use calamine::{Data, DataRef, Reader, Style, Xlsx, XlsxError};

use super::{DAMAGED, MOST_TEXT, ReadBudget, empty_grid, shown, spread};
use crate::exchange::spreadsheet::grid::{Flaw, Grid};

/// Reads cell by cell, because one cell in a far corner would make a whole range enormous.
pub(super) fn worksheets(bytes: &[u8]) -> Result<Vec<Grid>, &'static str> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(|_| DAMAGED)?;
    let mut grids = Vec::new();
    let mut room = ReadBudget(MOST_TEXT);
    for worksheet in workbook.sheets_metadata().to_vec() {
        let mut cells = match workbook.worksheet_cells_reader(&worksheet.name) {
            Ok(cells) => cells,
            // A chart sheet has no cells to read.
            Err(XlsxError::NotAWorksheet(_)) => continue,
            Err(_) => return Err(DAMAGED),
        };
        let mut grid = empty_grid(&worksheet);
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(|_| DAMAGED)? {
            let (row, column) = cell.get_position();
            let value = Data::from(cell.get_value().clone());
            let (text, flaw) = shown(&value, cells.styles().get(style).is_some_and(is_percentage));
            room.take(0, text.len())?;
            if !grid.put(row as usize + 1, column as usize, &text, flaw) {
                break;
            }
        }
        drop(cells);
        // calamine gives a cell's style or its formula, but not both in one pass.
        let mut cells = workbook.worksheet_cells_reader(&worksheet.name).map_err(|_| DAMAGED)?;
        while grid.refusal.is_none()
            && let Some(cell) = cells.next_cell_with_formula_metadata().map_err(|_| DAMAGED)?
        {
            if cell.formula.is_some() && cell.value == DataRef::Empty {
                grid.put(cell.pos.0 as usize + 1, cell.pos.1 as usize, "", Some(Flaw::NoResult));
            }
        }
        drop(cells);
        for merged in workbook.merge_cells_by_sheet_name(&worksheet.name).map_err(|_| DAMAGED)? {
            spread(&mut grid, merged, &mut room)?;
        }
        room.take(grid.rows.iter().map(|row| row.cells.len()).sum(), 0)?;
        grids.push(grid);
    }
    Ok(grids)
}

/// A `%` in a number format multiplies by 100, unless it is quoted or escaped, or follows the `_` that makes a space.
fn is_percentage(style: &Style) -> bool {
    let Some(format) = &style.number_format else { return false };
    format.format_code.replace("\\%", "").replace("_%", "").split('"').step_by(2).any(|unquoted| unquoted.contains('%'))
}
