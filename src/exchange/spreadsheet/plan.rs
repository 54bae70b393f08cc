//! What importing a file would do to a campaign as it stands. The preview shows this, and the import does no more.

use super::changes::{changes, is_unchanged, values};
use super::column::ID_SEPARATOR;
use super::grid::GridRow;
use super::matching::{Claim, MOST_TRIED, Match, Matcher, match_name};
use super::roster::ImportedRoster;
use super::row::{Remarks, read_row};
use super::{Answers, Grid, ImportSetting, Target, TextTable};
use crate::campaign::Campaign;
use crate::dice::Random;
use crate::rules::About;
use crate::rules::sheet::{self, NAME, PLAYER};
use crate::schema::{Patch, Sheet, SheetId, SortedMap, SortedSet, limits};

/// How many questions, columns or missing sheets are put before a person at once.
const MOST_LISTED: usize = 20;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ImportPlan {
    steps: Vec<PlannedSheet>,
    /// How many rows say nothing new.
    pub unchanged: usize,
    /// The rows that could be more than one sheet, answered or not. Further ones wait for these.
    pub doubts: Vec<RowDoubt>,
    pub unanswered: usize,
    /// The settings that would make a difference to this file.
    pub offers: Vec<OfferedSetting>,
    /// The worksheets that could be read, the one that was read first.
    pub worksheets: Vec<String>,
    /// How the file was read, where there was a choice, and what was ignored.
    pub notes: Vec<String>,
    /// Each names its row and column. That row is left out.
    pub problems: Vec<String>,
}

/// A sheet to add or to update.
#[derive(Clone, Debug, PartialEq)]
struct PlannedSheet {
    title: String,
    old: Option<(SheetId, Sheet)>,
    new: Sheet,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct RowDoubt {
    pub row: usize,
    pub label: String,
    /// What can be done with the row, each with its label.
    pub targets: Vec<(Target, String)>,
    pub answer: Option<Target>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct OfferedSetting {
    pub setting: ImportSetting,
    pub label: String,
    pub is_on: bool,
}

impl ImportPlan {
    /// An error refuses the whole file.
    pub(crate) fn new(grids: &[Grid], campaign: &Campaign, answers: &Answers) -> Result<ImportPlan, String> {
        let roster = ImportedRoster::new(campaign.about(), grids, answers)?;
        Ok(Planner::new(&roster, campaign, answers).plan())
    }

    pub(crate) fn added(&self) -> usize {
        self.steps.iter().filter(|step| step.old.is_none()).count()
    }

    pub(crate) fn updated(&self) -> usize {
        self.steps.len() - self.added()
    }

    /// The first `most` steps: a new sheet's values, or what changes on an old one.
    pub(crate) fn preview(&self, about: &About, most: usize) -> TextTable {
        let row = |step: &PlannedSheet| {
            let lines = match &step.old {
                Some((_, old)) => changes(about, old, &step.new),
                None => {
                    let side = if PLAYER.is_on(&step.new) { "A new hero" } else { "A new foe" };
                    [vec![side.to_owned()], values(about, &step.new)].concat()
                }
            };
            vec![step.title.clone(), lines.join("\n")]
        };
        TextTable::new(&["Sheet", "What changes"], self.steps.iter().take(most).map(row).collect())
    }

    /// Makes every change or none. Only the values that the preview names are written.
    pub(crate) fn apply(&self, campaign: &mut Campaign, random: &mut Random) -> Result<(), String> {
        if self.unanswered > 0 {
            return Err("Some rows could be more than one sheet. Say which each is.".to_owned());
        }
        let room = limits::SHEETS.saturating_sub(campaign.sheets.len());
        if self.added() > room {
            let most = limits::SHEETS;
            let added = self.added();
            return Err(format!(
                "A campaign holds at most {most} sheets. This one has room for {room} more, not {added}."
            ));
        }
        let mut imported = campaign.clone();
        for step in &self.steps {
            let Some((id, old)) = &step.old else {
                imported.add_sheet(step.new.clone(), random)?;
                continue;
            };
            let mut sheet = imported.sheets.get(id).ok_or_else(|| format!("{} has been deleted.", step.title))?.clone();
            Patch::between(old, &step.new).apply(&mut sheet);
            imported.put_sheet(id, sheet);
        }
        *campaign = imported;
        Ok(())
    }
}

struct Planner<'a> {
    roster: &'a ImportedRoster<'a>,
    campaign: &'a Campaign,
    answers: &'a Answers,
    sheets: Vec<(&'a SheetId, &'a Sheet)>,
    /// Each sheet's, as `match_name` gives it.
    names: Vec<String>,
    /// The sheets that a row stands for, or may.
    in_file: SortedSet<usize>,
    /// The sheets that an answer has given to a row.
    answered: SortedSet<usize>,
    has_telling_blank: bool,
    remarks: Remarks,
    plan: ImportPlan,
}

impl<'a> Planner<'a> {
    fn new(roster: &'a ImportedRoster, campaign: &'a Campaign, answers: &'a Answers) -> Self {
        let sheets: Vec<_> = campaign.sheets.iter().collect();
        Planner {
            roster,
            campaign,
            answers,
            names: sheets.iter().map(|(_, sheet)| match_name(NAME.text(sheet))).collect(),
            sheets,
            in_file: SortedSet::new(),
            answered: SortedSet::new(),
            has_telling_blank: false,
            remarks: Remarks::starting_with(roster.notes()),
            plan: ImportPlan { worksheets: roster.worksheets.clone(), ..ImportPlan::default() },
        }
    }

    fn plan(mut self) -> ImportPlan {
        for (row, found) in self.roster.rows.iter().zip(self.matches()) {
            match found {
                Match::Sheet(place) => self.take(row, Some(place)),
                Match::New => self.take(row, None),
                Match::Among(places) => self.ask(row, &places),
            }
        }
        let notes = self.missing_sheets().into_iter().chain(self.remarks.notes()).collect();
        ImportPlan { offers: self.offers(), notes, problems: self.remarks.problems(), ..self.plan }
    }

    fn matches(&self) -> Vec<Match> {
        let places: SortedMap<&str, usize> =
            self.sheets.iter().enumerate().map(|(place, (id, _))| (&id[..], place)).collect();
        let claim = |row: &GridRow| {
            let name = match_name(&self.roster.name_in(row));
            let (campaign_id, sheet_id) = self.roster.id_in(row).rsplit_once(ID_SEPARATOR).unwrap_or_default();
            let is_ours = campaign_id == &*self.campaign.id;
            let place = places.get(sheet_id).copied();
            // A copy of a campaign has the same sheet ids, but so does another sample.
            let sheet = place.filter(|&place| is_ours || self.names[place] == name);
            Claim { name, sheet, is_of_deleted: is_ours && !sheet_id.is_empty() && place.is_none() }
        };
        let claims: Vec<Claim> = self.roster.rows.iter().map(claim).collect();
        let fits = |row: usize, place: usize| {
            let old = self.sheets[place].1;
            let reading = read_row(self.roster, &self.roster.rows[row], Some(old));
            reading.problems.is_empty() && is_unchanged(self.roster.about, old, &reading.sheet)
        };
        Matcher::new(&claims, &self.names, &fits).matches(self.answers.has_flipped(ImportSetting::NamesakesInOrder))
    }

    /// Reads a row against the sheet at `place`, or as a new one.
    fn take(&mut self, row: &GridRow, place: Option<usize>) {
        self.in_file.extend(place);
        let old = place.map(|place| self.sheets[place]);
        let reading = read_row(self.roster, row, old.map(|(_, sheet)| sheet));
        self.has_telling_blank |= reading.has_telling_blank;
        let Some(new) = self.remarks.hear(reading) else { return };
        if old.is_some_and(|(_, old)| is_unchanged(self.roster.about, old, &new)) {
            self.plan.unchanged += 1;
            return;
        }
        let title = place.map_or_else(|| sheet::name(&new).to_owned(), |place| self.title(place));
        self.plan.steps.push(PlannedSheet { title, old: old.map(|(id, sheet)| (id.clone(), sheet.clone())), new });
    }

    fn ask(&mut self, row: &GridRow, places: &[usize]) {
        self.in_file.extend(places.iter().copied());
        let mut tried = places.iter().take(MOST_TRIED).map(|&place| Some(self.sheets[place].1)).chain([None]);
        if tried.all(|old| !read_row(self.roster, row, old).problems.is_empty()) {
            // The row is refused whichever sheet it means, so there is no need to ask which.
            return self.take(row, places.first().copied());
        }
        let places: Vec<usize> = places.iter().copied().filter(|place| !self.answered.contains(place)).collect();
        let mut answer = self.answers.targets.get(&row.number).cloned();
        match &answer {
            Some(Target::Sheet(id)) => match places.iter().find(|&&place| self.sheets[place].0 == id) {
                Some(&place) => {
                    self.answered.insert(place);
                    self.take(row, Some(place));
                }
                None => answer = None,
            },
            Some(Target::New) => self.take(row, None),
            Some(Target::LeftOut) | None => {}
        }
        self.plan.unanswered += usize::from(answer.is_none());
        if self.plan.unanswered <= MOST_LISTED {
            let update = |&place: &usize| {
                let (id, sheet) = self.sheets[place];
                (
                    Target::Sheet(id.clone()),
                    format!("Update {}, at {}", self.title(place), self.roster.about.hp_text(sheet)),
                )
            };
            let others =
                [(Target::New, "Add a new sheet".to_owned()), (Target::LeftOut, "Leave this row out".to_owned())];
            let targets = places.iter().map(update).chain(others).collect();
            let mut label = self.roster.title(row);
            if !self.roster.header.is_of_stat_blocks {
                label += &format!(", “{:.40}”", self.roster.name_in(row));
            }
            self.plan.doubts.push(RowDoubt { row: row.number, label, targets, answer });
        }
    }

    /// "Knight", or "Goblin (2 of 3)" among namesakes.
    fn title(&self, place: usize) -> String {
        let namesakes = |names: &[String]| names.iter().filter(|name| **name == self.names[place]).count();
        let name = sheet::name(self.sheets[place].1);
        match namesakes(&self.names) {
            1 => name.to_owned(),
            count => format!("{name} ({} of {count})", namesakes(&self.names[..=place])),
        }
    }

    /// In a file without ids, a sheet that has no row may be one that was renamed.
    fn missing_sheets(&self) -> Option<String> {
        let missing: Vec<usize> = (0..self.sheets.len()).filter(|place| !self.in_file.contains(place)).collect();
        let seems_to_list_all =
            self.roster.header.is_export || (self.plan.added() > 0 && self.in_file.len() >= missing.len());
        if missing.is_empty() || !seems_to_list_all || self.roster.header.is_of_stat_blocks {
            return None;
        }
        let titles: Vec<String> = missing.iter().take(MOST_LISTED).map(|&place| self.title(place)).collect();
        let more = if missing.len() > MOST_LISTED {
            format!(" and {} more", missing.len() - MOST_LISTED)
        } else {
            String::new()
        };
        Some(format!("Not in the file, and left as they are: {}{more}.", titles.join(", ")))
    }

    fn offers(&self) -> Vec<OfferedSetting> {
        let header = &self.roster.header;
        let mut offers = Vec::new();
        let mut offer = |setting, would_matter: bool, label: String| {
            let is_flipped = self.answers.has_flipped(setting);
            let is_on = if setting == ImportSetting::BlanksClear { self.roster.blanks_clear() } else { is_flipped };
            if would_matter || is_flipped {
                offers.push(OfferedSetting { setting, label, is_on });
            }
        };
        offer(
            ImportSetting::BlanksClear,
            self.has_telling_blank && !header.is_of_stat_blocks,
            "An empty cell clears the sheet's value".to_owned(),
        );
        for &index in &header.bare_pools {
            let label = format!("“{:.40}” is what is left, not the maximum", header.headings[index].text);
            offer(ImportSetting::WhatIsLeft(index), !self.in_file.is_empty(), label);
        }
        offer(
            ImportSetting::NamesakesInOrder,
            self.plan.doubts.len() > 1,
            "Pair rows with sheets of the same name in order".to_owned(),
        );
        offer(ImportSetting::KeepLeftOut, self.roster.leaves_text_out, "Keep what is left out in the notes".to_owned());
        for index in self.roster.unknown_columns().into_iter().take(MOST_LISTED) {
            let label = format!("Keep column {} in the notes", header.title(index));
            offer(ImportSetting::KeepInNotes(index), !header.headings[index].text.is_empty(), label);
        }
        offers
    }
}
