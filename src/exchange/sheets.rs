//! The sheets that a link carries.

use super::envelope::is_id;
use crate::rules::Ruleset;
use crate::schema::{Sheet, SheetId, limits};

pub(super) fn check_sheets(system: &Ruleset, sheets: &[(SheetId, Sheet)]) -> Result<(), String> {
    if sheets.len() > limits::SHEETS || !sheets.iter().all(|(id, _)| is_id(id)) {
        return Err("Its list of sheets is not one that Reckoner wrote.".to_owned());
    }
    sheets.iter().try_for_each(|(_, sheet)| system.about().check_sheet(sheet))
}
