//! Rosters to and from spreadsheets, driven by each system's own description of its sheet.
//!
//! A file becomes `Grid`s of text, which know no system. A `Roster` gives one grid's columns their meanings, and a
//! `ImportPlan` reads each of its rows against the sheet that it updates. Text that is no table may be `StatBlocks`.

mod answers;
mod cell;
mod changes;
mod column;
mod dice;
mod export;
#[cfg(feature = "workbook")]
mod file;
mod grid;
mod guard;
mod header;
mod heading;
mod jotted;
mod matching;
mod number;
mod parse;
mod plan;
mod roster;
mod row;
mod separated;
mod stat_blocks;
mod table;
#[cfg(all(test, feature = "workbook"))]
mod tests;
#[cfg(feature = "workbook")]
mod workbook;

pub(crate) use answers::Answers;
use answers::{ImportSetting, Target};
pub(super) use cell::cell_text;
pub(crate) use changes::changes_in;
pub(super) use changes::{changes, values};
pub(crate) use export::{roster_csv, template_csv};
#[cfg(all(test, feature = "workbook"))]
pub(crate) use file::grids;
#[cfg(feature = "workbook")]
pub(crate) use file::{grids_decoded_by, read};
pub(crate) use grid::Grid;
pub(crate) use plan::ImportPlan;
pub(crate) use separated::text_grids;
pub(crate) use table::TextTable;
