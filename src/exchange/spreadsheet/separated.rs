//! CSV, TSV and pasted cells.

use super::grid::{Grid, MOST_COLUMNS, without_colour_codes};
use super::stat_blocks;

/// The text as each separator that it holds would divide it.
pub(crate) fn text_grids(text: &str) -> Vec<Grid> {
    // A code can hold a semicolon, so they go before the text is divided.
    let text = &*without_colour_codes(text);
    let separators = b",;\t|".iter().filter(|&&separator| separator == b',' || text.as_bytes().contains(&separator));
    let mut grids: Vec<Grid> = separators.map(|&separator| separated(text, separator)).collect();
    if text.len() <= stat_blocks::LONGEST {
        grids[0].text = text.to_owned();
    }
    grids
}

fn separated(text: &str, separator: u8) -> Grid {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let mut grid = Grid::default();
    let mut record = csv::StringRecord::new();
    let mut row = 0;
    let mut start = 0;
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
        if record.len() == 1 && fences_a_code_block(&record[0]) {
            continue;
        }
        if !record.iter().enumerate().all(|(column, cell)| grid.put(row, column, cell, None)) {
            break;
        }
        // Empty cells at the end say how wide the row is, which tells a title or a footnote from a row of data.
        if let Some(last) = grid.rows.last_mut().filter(|last| last.number == row) {
            last.cells.resize(record.len().min(MOST_COLUMNS), String::new());
        }
    }
    grid
}

/// Cells that are copied from a forum post often bring these lines along.
fn fences_a_code_block(line: &str) -> bool {
    let line = line.trim();
    let language = line.strip_prefix("```");
    language.is_some_and(|name| name.chars().all(char::is_alphabetic))
        || ["[code]", "[/code]"].iter().any(|tag| line.eq_ignore_ascii_case(tag))
}
