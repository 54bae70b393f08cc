//! One row, read against the sheet that it updates. A value with no column stays as it is, and so does one whose cell
//! says what an export of the sheet would.

mod lists;
mod picks;
mod remarks;
mod values;

use serde_json::Value;

pub(super) use remarks::Remarks;

use super::cell::cell_text;
use super::column::Column;
use super::grid::{Flaw, GridRow, tidied};
use super::guard::unguarded;
use super::header::Header;
use super::number::date_fault;
use super::parse;
use super::roster::ImportedRoster;
use crate::rules::sheet::{NAME, NOTES};
use crate::rules::{About, aids};
use crate::schema::{Field, Kind, Record, Sheet, limits};

/// What a formula shows when it fails, which a CSV file saves as text.
const FORMULA_ERRORS: [&str; 9] =
    ["#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!", "#ERROR!"];

#[derive(Default)]
pub(crate) struct RowReading {
    /// What the row makes of the sheet. It is of no use if there are problems.
    pub sheet: Sheet,
    /// On any cell that could have been read another way.
    pub notes: Vec<String>,
    pub problems: Vec<String>,
    /// An empty cell stands where the sheet has a value.
    pub has_telling_blank: bool,
}

/// What a cell says to do with its value.
enum CellEdit {
    Nothing,
    Clear,
    Text(String),
}

struct RowReader<'a> {
    roster: &'a ImportedRoster<'a>,
    about: &'a About,
    header: &'a Header,
    row: &'a GridRow,
    old: Option<&'a Record>,
    reading: RowReading,
}

/// The row as a change to `old`, or as a new sheet.
pub(super) fn read_row(roster: &ImportedRoster, row: &GridRow, old: Option<&Sheet>) -> RowReading {
    let reading = RowReading { sheet: old.cloned().unwrap_or_default(), ..RowReading::default() };
    let old = old.map(|sheet| &sheet.0);
    let mut reader = RowReader { roster, about: roster.about, header: &roster.header, row, old, reading };
    match (roster.header.headings.len()..row.cells.len()).find(|&index| !row.cells[index].is_empty()) {
        Some(index) => reader.refuse(
            index,
            "this is past the last heading. Put quotation marks round any text that holds the separator",
        ),
        None => reader.read(),
    }
    reader.reading
}

impl RowReader<'_> {
    /// Pools wait for their maximums, and the usual action for the weapons that it names.
    fn read(&mut self) {
        let about = self.about;
        let header = self.header;
        self.hold_pools();
        let is_list = |field: &Field| matches!(field.kind, Kind::List { .. });
        let wholes = header.columns().filter(|(_, column)| matches!(column, Column::Whole(field) if !is_list(field)));
        let (pools, plain): (Vec<_>, Vec<_>) =
            wholes.partition(|(_, column)| matches!(column.field().kind, Kind::Pool { .. }));
        for (index, column) in plain.into_iter().chain(pools) {
            self.read_whole(index, column.field());
        }
        self.hold_pools();
        for list in about.fields().into_iter().filter(|field| is_list(field)) {
            self.read_list(list);
        }
        for (index, column) in header.columns() {
            if let Column::Member(group, member) = column {
                self.read_member(index, group, member);
            }
        }
        self.keep_in_notes();
        about.tidy_sheet(&mut self.reading.sheet);
        self.note_flaws();
        if self.old.is_none() {
            self.note_defaults();
        }
    }

    /// A pool at or over its maximum is full, and stays so when the maximum moves.
    fn hold_pools(&mut self) {
        let sheet = &mut self.reading.sheet;
        for (pool, _) in self.about.pools() {
            if let Some(left) = pool.given(sheet) {
                pool.set_number(sheet, left);
            }
        }
    }

    /// `old` is the record that held the field before this row, if there was one.
    fn says(&mut self, index: usize, field: &Field, old: Option<&Record>) -> CellEdit {
        let raw = self.row.cell(index);
        let heading = &self.header.headings[index];
        let text = unguarded(raw);
        let is_as_exported = |(record, sheet): (&Record, &Record)| tidied(&cell_text(field, record, sheet)) == text;
        let is_plain = !heading.holds_fractions && heading.amount_type.is_none() && self.row.flaw(index).is_none();
        if is_plain && old.zip(self.old).is_some_and(is_as_exported) {
            return CellEdit::Nothing;
        }
        if let Some(fault) = self.flaw(index, field) {
            self.refuse(index, &fault);
            return CellEdit::Nothing;
        }
        if !parse::is_blank(field, raw) {
            return CellEdit::Text(text);
        }
        if matches!(field.kind, Kind::Number { .. } | Kind::Derived { .. } | Kind::Dice { .. }) && !raw.is_empty() {
            self.note(index, &format!("“{raw}” is read as an empty cell"));
        }
        self.reading.has_telling_blank |= old.is_some_and(|record| !field.is_default(record));
        if self.roster.blanks_clear() { CellEdit::Clear } else { CellEdit::Nothing }
    }

    /// Why a cell cannot be taken at its word.
    fn flaw(&self, index: usize, field: &Field) -> Option<String> {
        let text = self.row.cell(index);
        let is_sheet_name = self.header.headings[index].is_whole(&NAME);
        match FORMULA_ERRORS.contains(&text).then_some(Flaw::Error).or(self.row.flaw(index))? {
            Flaw::Error => Some(format!("“{text:.40}” is a formula's error. Mend the formula, or type the value")),
            Flaw::NoResult => Some(
                "this formula was saved without its result. Open the file in a spreadsheet and save it again"
                    .to_owned(),
            ),
            Flaw::Date if matches!(field.kind, Kind::Text { limit: limits::NOTE }) => None,
            Flaw::Date => Some(date_fault(text)),
            Flaw::MergedAcross => Some("this is merged with the cell to its left. Unmerge them".to_owned()),
            Flaw::MergedDown => {
                is_sheet_name.then(|| "this is merged with the name above. Give each character one row".to_owned())
            }
        }
    }

    /// Stores what was read from a cell, or else refuses the row.
    fn store(&mut self, index: usize, field: &Field, value: Result<Value, String>, record: &mut Record) {
        match value {
            Ok(value) => record.set(&field.key, value),
            Err(fault) => self.refuse(index, &fault),
        }
    }

    /// Gives each chosen column a line in the notes, such as "Level: 5", in place of any that an earlier import gave.
    fn keep_in_notes(&mut self) {
        for (index, heading) in self.header.headings.iter().enumerate() {
            if !self.roster.keeps_in_notes(index) || self.row.cell(index).is_empty() {
                continue;
            }
            let start = format!("{}: ", heading.text.replace('\n', " "));
            let line = format!("{start}{}", unguarded(self.row.cell(index)).replace('\n', " "));
            let mut sheet = self.reading.sheet.clone();
            let mut lines: Vec<&str> = NOTES.text(&sheet).lines().collect();
            match lines.iter().position(|other| other.starts_with(&start)) {
                Some(place) => lines[place] = &line,
                None => lines.push(&line),
            }
            let notes = parse::checked(&NOTES, lines.join("\n").into());
            self.store(index, &NOTES, notes, &mut sheet);
            self.reading.sheet = sheet;
        }
    }

    /// An item or a condition that will not work is still imported, so that it can be mended on its sheet.
    fn note_flaws(&mut self) {
        let known = self.old.map(|old| aids::flaws(self.about, old)).unwrap_or_default();
        for flaw in aids::flaws(self.about, &self.reading.sheet).into_iter().filter(|flaw| !known.contains(flaw)) {
            self.reading.notes.push(format!("{}, {flaw}", self.roster.title(self.row)));
        }
    }

    /// Defaults that are more likely a slip than a wish.
    fn note_defaults(&mut self) {
        let sheet = &self.reading.sheet;
        let max_hp = &self.about.max_hp;
        let row = self.roster.title(self.row);
        let lacks_hp = max_hp.given(sheet).is_none() && matches!(max_hp.kind, Kind::Number { .. });
        let hp = max_hp.number(sheet);
        let column = self.header.index_of(max_hp);
        let is_only_a_name = sheet.iter().count() == 1 && self.header.known() > 1;
        match column {
            // A row that is refused already may have its problem in this very cell.
            _ if !self.reading.problems.is_empty() => {}
            // A default of 1 is only the least that the field can hold, and nobody's idea of a fighter.
            Some(index) if lacks_hp && hp == 1 => {
                self.refuse(index, &format!("a new sheet needs its {}. Type a number", max_hp.label));
            }
            _ if is_only_a_name => {
                let note = format!("{row} has only a name, so as a new sheet all its values are defaults.");
                self.reading.notes.push(note);
            }
            _ if lacks_hp && (hp == 1 || column.is_some()) => {
                self.reading.notes.push(format!("{row} gives no HP, so as a new sheet it has {hp}."));
            }
            _ => {}
        }
    }

    fn located(&self, index: usize, words: &str) -> String {
        format!("{}: {words}.", self.place(index))
    }

    fn place(&self, index: usize) -> String {
        let column = if self.header.is_of_stat_blocks { "" } else { "column " };
        format!("{}, {column}{}", self.roster.title(self.row), self.header.title(index))
    }

    fn note(&mut self, index: usize, words: &str) {
        self.reading.notes.push(self.located(index, words));
    }

    fn refuse(&mut self, index: usize, words: &str) {
        self.reading.problems.push(self.located(index, words));
    }
}
