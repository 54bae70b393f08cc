use serde::{Deserialize, Serialize};

use crate::campaign::Campaign;
use crate::dice::Random;
use crate::rules::sheet;
use crate::schema::Record;

/// What a spreadsheet holds, before anything is changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Roster {
    /// The rows that have no problem.
    pub sheets: Vec<Record>,
    /// The fields that the file has a column for. An update leaves the others alone.
    pub keys: Vec<String>,
    /// How the file was read, where there was a choice, and what was ignored.
    pub notes: Vec<String>,
    /// Each names its row and column.
    pub problems: Vec<String>,
}

impl Roster {
    /// For each row, the id of the sheet that it updates: the first of the same name that no earlier row took.
    pub(crate) fn matches(&self, campaign: &Campaign) -> Vec<Option<String>> {
        let folded = |sheet| sheet::name(sheet).trim().to_lowercase();
        let mut unclaimed: Vec<_> = campaign.sheets.iter().map(|(id, sheet)| (folded(sheet), id)).collect();
        let claim = |row| {
            let name = folded(row);
            Some(unclaimed.remove(unclaimed.iter().position(|(other, _)| *other == name)?).1.clone())
        };
        self.sheets.iter().map(claim).collect()
    }

    pub(crate) fn updated(&self, sheet: &Record, row: &Record) -> Record {
        self.keys.iter().fold(sheet.clone(), |sheet, key| sheet.with(key, row.get(key).cloned()))
    }

    /// The campaign with the rows added or updated.
    pub(crate) fn applied_to(&self, campaign: &Campaign, random: &mut Random) -> Result<Campaign, String> {
        let mut updated = campaign.clone();
        for (row, id) in self.sheets.iter().zip(self.matches(campaign)) {
            match id {
                Some(id) => updated.put_sheet(&id, self.updated(&campaign.sheets[&id], row)),
                None => _ = updated.add_sheet(row.clone(), random)?,
            }
        }
        Ok(updated)
    }
}
