//! Rosters to and from spreadsheets, driven by each system's own description of its sheet.

mod cell;
mod column;
mod export;
#[cfg(feature = "workbook")]
mod grid;
#[cfg(feature = "workbook")]
mod header;
#[cfg(feature = "workbook")]
mod import;
#[cfg(feature = "workbook")]
mod parse;
mod roster;
#[cfg(feature = "workbook")]
mod row;
#[cfg(all(test, feature = "workbook"))]
mod tests;
#[cfg(feature = "workbook")]
mod workbook;

pub(super) use cell::cell_text;
pub(crate) use export::Table;
#[cfg(feature = "workbook")]
pub(crate) use import::read;
pub(crate) use roster::Roster;
