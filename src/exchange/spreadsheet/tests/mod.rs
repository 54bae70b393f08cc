mod cells;
mod edits;
mod exports;
mod files;
mod move_list;
mod moves;
mod properties;
mod rulebooks;
mod stat_blocks;
mod updates;
mod workbooks;

use serde_json::Value;

use super::guard::unguarded;
use super::{Answers, ImportPlan, grids, roster_csv};
use crate::campaign::Campaign;
use crate::dice::Random;
use crate::import_sheets;
use crate::rules::SystemId;
use crate::rules::sheet::NAME;
use crate::schema::{Field, Sheet};

const XLSX: &[u8] = include_bytes!("../../../../tests/samples/roster.xlsx");
const ODS: &[u8] = include_bytes!("../../../../tests/samples/roster.ods");

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// A system's sample, in which whoever has a weapon and picks none picks the first.
fn picking_their_first_weapons(system: SystemId) -> Campaign {
    let (mut campaign, about) = (Campaign::sample(system), system.about());
    for sheet in campaign.sheets.values_mut().filter(|sheet| !about.move_list().entries(sheet).is_empty()) {
        let usual = about.usual_action(sheet);
        sheet.set(&about.usual.key, usual.clone().with("weapon", about.move_pick().number(&usual)));
    }
    campaign
}

fn sheets(system: &str, file: impl AsRef<[u8]>) -> Value {
    import_sheets(system, file.as_ref()).unwrap().sheets
}

/// One field of each of the file's sheets.
fn column(system: &str, file: impl AsRef<[u8]>, key: &str) -> Value {
    sheets(system, file).as_array().unwrap().iter().map(|sheet| sheet[key].clone()).collect()
}

fn refusal(file: impl AsRef<[u8]>) -> String {
    import_sheets("golden-rule", file.as_ref()).unwrap_err()
}

fn answered(campaign: &Campaign, file: impl AsRef<[u8]>, answers: &Answers) -> ImportPlan {
    ImportPlan::new(&grids(file.as_ref()).unwrap(), campaign, answers).unwrap()
}

fn plan(campaign: &Campaign, file: impl AsRef<[u8]>) -> ImportPlan {
    answered(campaign, file, &Answers::default())
}

fn applied(campaign: &Campaign, plan: &ImportPlan) -> Campaign {
    let mut campaign = campaign.clone();
    plan.apply(&mut campaign, &mut Random::seeded(1)).unwrap();
    campaign
}

fn imported(campaign: &Campaign, file: impl AsRef<[u8]>) -> Campaign {
    let plan = plan(campaign, file);
    assert_eq!(plan.problems, [""; 0]);
    applied(campaign, &plan)
}

/// The preview's lines, each after its sheet's title.
fn preview(campaign: &Campaign, plan: &ImportPlan) -> Vec<String> {
    let rows = plan.preview(campaign.about(), usize::MAX).rows;
    rows.iter().flat_map(|row| row[1].lines().map(|line| format!("{} | {line}", row[0]))).collect()
}

fn changes(campaign: &Campaign, file: impl AsRef<[u8]>) -> Vec<String> {
    let plan = plan(campaign, file);
    assert_eq!((&plan.problems, plan.unanswered), (&Vec::new(), 0));
    preview(campaign, &plan)
}

/// A sheet's values, with the defaults filled in.
fn resolved(campaign: &Campaign, sheet: &Sheet) -> Value {
    Field::resolve(campaign.about().fields(), sheet).into()
}

fn named(campaign: &Campaign, name: &str) -> Value {
    resolved(campaign, campaign.sheets.values().find(|sheet| NAME.text(sheet) == name).unwrap())
}

/// A CSV file, open in a spreadsheet. The first row is the headings.
#[derive(Clone, Debug)]
struct Cells(Vec<Vec<String>>);

impl Cells {
    fn of(file: impl AsRef<[u8]>) -> Self {
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(file.as_ref());
        Cells(reader.records().map(|record| record.unwrap().iter().map(String::from).collect()).collect())
    }

    fn exported(campaign: &Campaign) -> Self {
        Cells::of(roster_csv(campaign))
    }

    fn index(&self, heading: &str) -> usize {
        self.0[0].iter().position(|other| other == heading).unwrap()
    }

    fn row(&self, name: &str) -> usize {
        self.0.iter().position(|row| unguarded(&row[self.index("name")]) == name).unwrap()
    }

    /// Types into a character's cells whose headings are, or start with, these words.
    fn with(mut self, name: &str, words: &str, text: &str) -> Self {
        let row = self.row(name);
        for index in self.indices(words) {
            self.0[row][index] = text.to_owned();
        }
        self
    }

    fn indices(&self, words: &str) -> Vec<usize> {
        let is_meant = |index: &usize| format!("{} ", self.0[0][*index]).starts_with(&format!("{words} "));
        (0..self.0[0].len()).filter(is_meant).collect()
    }

    fn without(mut self, heading: &str) -> Self {
        let index = self.index(heading);
        for row in &mut self.0 {
            row.remove(index);
        }
        self
    }

    fn saved(&self) -> String {
        super::table::csv(self.0.iter().cloned())
    }
}
