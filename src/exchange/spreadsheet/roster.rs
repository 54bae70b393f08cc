//! The part of a file that lists characters: its header, its rows, and what its columns hold.

use super::column::Column;
use super::grid::{Flaw, Grid, GridRow, too_many_rows};
use super::guard::unguarded;
use super::header::Header;
use super::heading::{ColumnHeading, folded};
use super::number::number;
use super::stat_blocks::{self, StatBlocks};
use super::{Answers, ImportSetting, parse};
use crate::rules::About;
use crate::rules::sheet::{NAME, PLAYER};
use crate::schema::{limits, sort_by_key};

pub(super) struct ImportedRoster<'a> {
    pub about: &'a About,
    pub header: Header,
    pub rows: Vec<GridRow>,
    /// The names of the worksheets that have a header, the one that is read first.
    pub worksheets: Vec<String>,
    /// Some stat block has text that is no field.
    pub leaves_text_out: bool,
    answers: &'a Answers,
    notes: Vec<String>,
}

impl<'a> ImportedRoster<'a> {
    pub(super) fn new(about: &'a About, grids: &'a [Grid], answers: &'a Answers) -> Result<Self, String> {
        let mut headed: Vec<_> = grids.iter().filter_map(|grid| Some((grid, Header::find(about, grid)?))).collect();
        sort_by_key(&mut headed, |(grid, header)| {
            let is_chosen = answers.worksheet.is_some() && grid.name == answers.worksheet;
            (!is_chosen, grid.is_hidden, std::cmp::Reverse(header.known()))
        });
        let is_a_table = headed.first().is_some_and(|(_, header)| header.known() > 1);
        let text = grids.first().filter(|_| !is_a_table).map_or("", |grid| &grid.text);
        if let Some(blocks) = StatBlocks::read(about, text, answers) {
            return ImportedRoster::of_stat_blocks(about, blocks, answers);
        }
        let worksheets = headed.iter().filter_map(|(grid, _)| grid.name.clone()).collect();
        let (grid, mut header) = headed.into_iter().next().ok_or_else(|| why_no_header(grids))?;
        if let Some(refusal) = &grid.refusal {
            return Err(refusal.clone());
        }
        let mut notes = header.settle(about, answers)?;
        if let Some(name) = &grid.name {
            // In a workbook a cell past the last heading is only an extra column. In text it means that cells have slid.
            let width = grid.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
            header.headings.resize(width, ColumnHeading::default());
            if grids.iter().filter(|grid| !grid.rows.is_empty()).count() > 1 {
                notes.push(format!(
                    "Only the {}worksheet “{name}” is read.",
                    if grid.is_hidden { "hidden " } else { "" }
                ));
            }
        }
        let mut roster =
            ImportedRoster { about, header, rows: Vec::new(), worksheets, leaves_text_out: false, answers, notes };
        roster.take_rows(grid)?;
        roster.find_the_side_column();
        roster.find_fractions();
        Ok(roster)
    }

    fn of_stat_blocks(about: &'a About, blocks: StatBlocks, answers: &'a Answers) -> Result<Self, String> {
        let StatBlocks { headings, rows, mut notes, leaves_any_out } = blocks;
        if rows.len() > limits::SHEETS {
            return Err(too_many_rows());
        }
        let mut header = Header { headings, is_of_stat_blocks: true, ..Header::default() };
        notes.splice(..0, header.settle(about, answers)?);
        Ok(ImportedRoster {
            about,
            header,
            rows,
            worksheets: Vec::new(),
            leaves_text_out: leaves_any_out,
            answers,
            notes,
        })
    }

    /// "Row 3", or for a stat block, "Goblin (line 3)".
    pub(super) fn title(&self, row: &GridRow) -> String {
        if self.header.is_of_stat_blocks {
            stat_blocks::title(&self.name_in(row), row.number)
        } else {
            format!("Row {}", row.number)
        }
    }

    /// How the file as a whole was read.
    pub(super) fn notes(&self) -> Vec<String> {
        let ignored = self.unknown_columns().into_iter().filter(|&index| !self.keeps_in_notes(index));
        let ignored: Vec<String> = ignored.map(|index| self.header.title(index)).collect();
        let mut notes = self.notes.clone();
        if !ignored.is_empty() {
            let note =
                format!("Ignored, because {} sheets have no such field: {}.", self.about.name, ignored.join(", "));
            notes.insert(0, note);
        }
        notes
    }

    pub(super) fn blanks_clear(&self) -> bool {
        self.header.is_export != self.answers.has_flipped(ImportSetting::BlanksClear)
    }

    pub(super) fn keeps_in_notes(&self, index: usize) -> bool {
        self.answers.has_flipped(ImportSetting::KeepInNotes(index)) && self.header.headings[index].column.is_none()
    }

    pub(super) fn unknown_columns(&self) -> Vec<usize> {
        let is_unknown = |&index: &usize| {
            let heading = &self.header.headings[index];
            heading.column.is_none()
                && !heading.is_id()
                && (!heading.text.is_empty() || self.cells(index).next().is_some())
        };
        (0..self.header.headings.len()).filter(is_unknown).collect()
    }

    pub(super) fn name_in(&self, row: &GridRow) -> String {
        self.header.index_of(&NAME).map(|index| unguarded(row.cell(index)).replace('\n', " ")).unwrap_or_default()
    }

    pub(super) fn id_in<'r>(&self, row: &'r GridRow) -> &'r str {
        self.header.id_index().map_or("", |index| row.cell(index))
    }

    /// A column's cells that are not empty.
    fn cells(&self, index: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().map(move |row| row.cell(index)).filter(|text| !text.is_empty())
    }

    /// Leaves out a repeated header, a subheading, a footnote and a closing total.
    fn take_rows(&mut self, grid: &Grid) -> Result<(), String> {
        let head = &grid.rows[self.header.place];
        for row in grid.rows[self.header.place + 1..].iter().filter(|row| !head.cells.starts_with(&row.cells)) {
            if self.holds_a_character(row) {
                self.rows.push(row.clone());
            } else {
                self.notes.push(format!("Row {} holds no character's numbers, and is skipped.", row.number));
            }
        }
        while let Some(row) = self.rows.last()
            && let Some(label) = self.total_in(row)
        {
            self.notes.push(format!("Row {}, “{label}”, is taken for a summary, and is skipped.", row.number));
            self.rows.pop();
        }
        match self.rows.len() {
            0 => Err("That file has a header, but no rows under it.".to_owned()),
            count if count > limits::SHEETS => Err(too_many_rows()),
            _ => Ok(()),
        }
    }

    fn holds_a_character(&self, row: &GridRow) -> bool {
        let is_filled = |&index: &usize| !row.cell(index).is_empty() || row.flaw(index) == Some(Flaw::NoResult);
        let filled: Vec<usize> = (0..row.cells.len()).filter(is_filled).collect();
        let is_prose = row.cells.len() == 1 || row.cell(0).starts_with('#') || row.cell(0).contains(": ");
        let is_remark = filled.len() == 1 && self.header.known() > 2 && is_prose;
        let is_read = |&index: &usize| self.header.headings.get(index).is_none_or(|heading| heading.column.is_some());
        !is_remark && filled.iter().any(is_read)
    }

    /// Whether the row has an id or a side, and so is a character whatever its name.
    pub(super) fn vouches_for(&self, row: &GridRow) -> bool {
        let side = self.header.index_of(&PLAYER).and_then(|index| parse::flag(&PLAYER, row.cell(index)));
        side.is_some() || !self.id_in(row).is_empty()
    }

    /// The word of a closing total, under the names or in the first column.
    fn total_in(&self, row: &GridRow) -> Option<String> {
        let label = Some(self.name_in(row)).filter(|name| !name.is_empty()).unwrap_or_else(|| row.cell(0).to_owned());
        let is_total = ["total", "totals", "grandtotal", "sum", "average", "mean"].contains(&&*folded(&label));
        (is_total && !self.vouches_for(row)).then_some(label)
    }

    /// With no column for the side, takes one whose cells are mostly such as "PC" and "Monster".
    fn find_the_side_column(&mut self) {
        let holds_sides = |&index: &usize| {
            let sides: Vec<bool> = self.cells(index).filter_map(parse::side).collect();
            let others = self.cells(index).count() - sides.len();
            let could_say_so =
                ["type", "kind", "role", "team"].iter().any(|word| self.header.headings[index].says(word));
            sides.len() > others || (could_say_so && sides.contains(&true))
        };
        if !self.header.has(&PLAYER)
            && let Some(index) = self.unknown_columns().into_iter().find(holds_sides)
        {
            self.header.headings[index].column = Some(Column::Whole(PLAYER.clone()));
            self.header.headings[index].is_guessed = true;
            self.notes.push(format!("Column {} is read as the side.", self.header.title(index)));
        }
    }

    /// Marks the percent columns whose plain numbers lie within 0 to 1 and include a fraction.
    fn find_fractions(&mut self) {
        for index in 0..self.header.headings.len() {
            let heading = &self.header.headings[index];
            if !heading.is_percentage() || heading.column.is_none() {
                continue;
            }
            let numbers: Vec<f64> = self.cells(index).filter_map(|text| number(text).ok()).collect();
            if numbers.iter().all(|number| (0.0..=1.0).contains(number))
                && numbers.iter().any(|number| number.fract() != 0.0)
            {
                self.header.headings[index].holds_fractions = true;
                let title = self.header.title(index);
                self.notes.push(format!("Column {title} holds fractions, which are read as percentages: 0.1 is 10%."));
            }
        }
    }
}

fn why_no_header(grids: &[Grid]) -> String {
    match grids.iter().find_map(|grid| grid.refusal.clone()) {
        Some(refusal) => refusal,
        None if grids.iter().all(|grid| grid.rows.is_empty()) => "That file is empty.".to_owned(),
        None => "No header row was found. The first row should name the columns, with one called “Name”. \
                 Or give each character's name on a line, and under it lines such as “HP 7”."
            .to_owned(),
    }
}
