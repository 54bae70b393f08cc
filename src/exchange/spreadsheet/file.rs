//! A file's bytes, of whichever format.

use super::roster::ImportedRoster;
use super::row::{Remarks, read_row};
use super::{Answers, Grid, text_grids, workbook};
use crate::exchange::{check_file_size, decoding};
use crate::rules::Ruleset;
use crate::schema::Sheet;

/// Every way to read the file.
pub(crate) fn grids(bytes: &[u8]) -> Result<Vec<Grid>, String> {
    grids_decoded_by(|bytes| Ok(decoding::decode(bytes)), bytes)
}

/// Does what `decoding::decode` does.
type Decode = fn(&[u8]) -> Result<String, String>;

/// As `grids`, for a browser, which has a decoder of its own.
pub(crate) fn grids_decoded_by(decode: Decode, bytes: &[u8]) -> Result<Vec<Grid>, String> {
    check_file_size(bytes.len())?;
    if bytes.starts_with(b"PK\x03\x04") {
        return workbook::worksheets(bytes);
    }
    if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err("That is an old .xls workbook, or one with a password. Save it as .xlsx or CSV, with no password."
            .to_owned());
    }
    let text = decoding::text_of(decode(bytes)?, bytes).map_err(|cause| {
        format!(
            "That file's text {cause}. In your spreadsheet, use Save As and choose “CSV UTF-8”, or save it as .xlsx."
        )
    })?;
    Ok(text_grids(&text))
}

/// A file's rows, each read as a new sheet.
pub(crate) struct NewSheets {
    pub sheets: Vec<Sheet>,
    /// How the file was read, where there was a choice, and what was ignored.
    pub notes: Vec<String>,
    /// Each names its row and column.
    pub problems: Vec<String>,
}

/// Reads a file with no campaign to read it against. An error refuses the whole file; a problem refuses its row.
pub(crate) fn read(system: &Ruleset, bytes: &[u8]) -> Result<NewSheets, String> {
    let grids = grids(bytes)?;
    let answers = Answers::default();
    let roster = ImportedRoster::new(system.about(), &grids, &answers)?;
    let mut remarks = Remarks::starting_with(roster.notes());
    let sheets = roster.rows.iter().filter_map(|row| remarks.hear(read_row(&roster, row, None))).collect();
    Ok(NewSheets { sheets, notes: remarks.notes(), problems: remarks.problems() })
}
