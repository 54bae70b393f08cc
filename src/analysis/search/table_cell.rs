//! One cell of a rulebook's table or move list, given other values.

use super::Scenario;
use crate::rulebook::{CellAt, TableGrid, key_of};
use crate::rules::{About, Ruleset, sheet};
use crate::schema::{Field, Kind, Record, Sheet, same_name};

/// How an empty cell is shown, and typed.
const BLANK: &str = "blank";
const MOST_VALUES: usize = 21;
/// On each side of a number.
const STEPS: i64 = 4;
/// Numbers are kept in hundredths, so that a chart's 0.5 steps without rounding.
const ONE: i64 = 100;

/// A table's title, a row's name and a column's heading.
pub(crate) type CellNames = [String; 3];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TableCell {
    text: String,
    grid: TableGrid,
    at: CellAt,
    /// What it holds. A move's blank number is its field's default.
    pub value: String,
}

impl TableCell {
    /// The lab's settings that hold the swept cell's names.
    pub(crate) const KEYS: [&str; 3] = ["table", "row", "column"];

    /// The titles of the tables that have a cell to change, the move list first.
    pub(crate) fn tables(text: &str) -> Vec<String> {
        grids(text).into_iter().map(|grid| grid.title).collect()
    }

    /// Where a name is not found, it takes the first table, the first row, or that row's first number.
    pub(crate) fn named(text: &str, about: &About, [table, row, column]: &CellNames) -> Option<TableCell> {
        let mut grids = grids(text);
        let place = grids.iter().position(|grid| same_name(&grid.title, table)).unwrap_or(0);
        let grid = (place < grids.len()).then(|| grids.swap_remove(place))?;
        let row = (1..grid.rows.len()).find(|place| same_name(grid.name(*place), row)).unwrap_or(1);
        let has_a_number =
            |&column: &usize| grid.cell(CellAt { row, column }).contains(|letter: char| letter.is_ascii_digit());
        let column = columns(&grid)
            .find(|place| same_name(grid.heading(*place), column))
            .or_else(|| columns(&grid).find(has_a_number))
            .or_else(|| columns(&grid).next())?;
        let mut cell = TableCell { text: text.to_owned(), grid, at: CellAt { row, column }, value: String::new() };
        cell.value = match (cell.grid.cell(cell.at), cell.field(about).map(|field| &field.kind)) {
            ("", Some(Kind::Number { default, .. })) => default.to_string(),
            ("", _) => BLANK.to_owned(),
            (written, _) => written.to_owned(),
        };
        Some(cell)
    }

    pub(crate) fn names(&self) -> CellNames {
        [&self.grid.title, self.grid.name(self.at.row), self.grid.heading(self.at.column)].map(str::to_owned)
    }

    pub(crate) fn rows(&self) -> Vec<String> {
        (1..self.grid.rows.len()).map(|row| self.grid.name(row).to_owned()).collect()
    }

    pub(crate) fn columns(&self) -> Vec<String> {
        columns(&self.grid).map(|column| self.grid.heading(column).to_owned()).collect()
    }

    /// "Move list, Flame, Power".
    pub(crate) fn title(&self) -> String {
        self.names().join(", ")
    }

    /// The field of a move that its column gives.
    fn field<'a>(&self, about: &'a About) -> Option<&'a Field> {
        let key = key_of(self.grid.heading(self.at.column));
        about.move_list().parts().iter().find(|field| self.grid.is_move_list && key_of(&field.label) == key)
    }

    fn column(&self) -> impl Iterator<Item = &str> {
        (1..self.grid.rows.len()).map(|row| self.grid.cell(CellAt { row, ..self.at }))
    }

    /// Each value that is `typed`, or with none, some that suit the cell, with the rules that it gives. Its own is among
    /// them. The list is parted by commas, or by semicolons if it has any.
    pub(crate) fn variants(&self, typed: &str) -> Result<Vec<(String, Ruleset)>, String> {
        let between = if typed.contains(';') { ';' } else { ',' };
        let typed: Vec<_> = typed.split(between).map(str::trim).filter(|value| !value.is_empty()).collect();
        if typed.len() > MOST_VALUES {
            return Err(format!("A sweep tries {MOST_VALUES} values at most."));
        }
        let mut values =
            if typed.is_empty() { self.suggestions() } else { typed.iter().map(ToString::to_string).collect() };
        if !values.contains(&self.value) {
            values.insert(0, self.value.clone());
        }
        let mut variants: Vec<(String, Ruleset)> = Vec::new();
        for value in values {
            if variants.len() > MOST_VALUES || variants.iter().any(|(known, _)| *known == value) {
                continue;
            }
            match self.rules_with(&value) {
                Ok(rules) => variants.push((value, rules)),
                // A suggestion may be outside the range of its field.
                Err(_) if typed.is_empty() => {}
                Err(fault) => return Err(fault),
            }
        }
        Ok(variants)
    }

    /// Its number or its dice lower and higher, or else what the rest of its column holds.
    fn suggestions(&self) -> Vec<String> {
        let steps = -STEPS..=STEPS;
        let unit = if self.value.ends_with('%') { "%" } else { "" };
        if let Some(number) = hundredths(self.value.trim_end_matches('%')) {
            let column = || self.column().filter_map(hundredths);
            let step = match number.abs() / ONE {
                0..=3 if column().any(|other| other % ONE != 0) => ONE / 4,
                0..20 => ONE,
                20..50 => 2 * ONE,
                50..200 => 5 * ONE,
                whole => 10_i64.pow(whole.ilog10() - 1) * ONE,
            };
            let goes_below_zero = column().any(|other| other < 0);
            let numbers = steps.map(|nth| number + nth * step).filter(|other| *other >= 0 || goes_below_zero);
            let write = |other| if other == number { self.value.clone() } else { written(other) + unit };
            return numbers.map(write).collect();
        }
        if let Some((dice, bonus)) = dice_and_bonus(&self.value) {
            let write = |change| match bonus + change {
                _ if change == 0 => self.value.clone(),
                0 => dice.to_owned(),
                bonus => format!("{dice}{bonus:+}"),
            };
            return steps.map(write).collect();
        }
        self.column().map(|value| if value.is_empty() { BLANK } else { value }.to_owned()).collect()
    }

    /// The whole rulebook with this value in the cell.
    pub(crate) fn text_with(&self, value: &str) -> String {
        let mut grid = self.grid.clone();
        grid.set(self.at, if value == BLANK { "" } else { value });
        grid.written_into(&self.text)
    }

    pub(crate) fn rules_with(&self, value: &str) -> Result<Ruleset, String> {
        if value.contains(['|', '#', '\t']) {
            return Err(format!("“{value}” cannot be tried: a cell holds no “|”, “#” or tab."));
        }
        Ruleset::from_text(&self.text_with(value)).map_err(|faults| format!("“{value}” cannot be tried. {}", faults[0]))
    }

    /// Whether it may matter to this character. Any formula may read a table, but a move's row is only for those who have it.
    pub(crate) fn reaches(&self, about: &About, sheet: &Sheet) -> bool {
        !self.grid.is_move_list || about.move_list().in_play(sheet).iter().any(|(_, made)| self.is_of(made))
    }

    fn is_of(&self, made: &Record) -> bool {
        key_of(made.name()) == key_of(self.grid.name(self.at.row))
    }

    /// Why it does less in this fight than it seems to.
    pub(crate) fn cautions(&self, scenario: &Scenario) -> Vec<String> {
        let about = scenario.system.about();
        let [_, name, column] = self.names();
        if !scenario.squads.iter().any(|squad| self.reaches(about, &squad.sheet)) {
            return vec![format!("Nobody in this fight has {name}.")];
        }
        let Some(field) = self.field(about) else { return Vec::new() };
        let has_their_own = |sheet: &&Sheet| {
            about.move_list().entries(sheet).iter().any(|made| self.is_of(made) && made.get(&field.key).is_some())
        };
        let sheets = scenario.squads.iter().map(|squad| &squad.sheet).filter(has_their_own);
        sheets
            .map(|sheet| format!("{}'s {name} has its own {column}, so this does not change it.", sheet::name(sheet)))
            .collect()
    }
}

fn grids(text: &str) -> Vec<TableGrid> {
    let mut grids = TableGrid::all_in(text);
    grids.retain(|grid| grid.rows.len() > 1 && grid.columns() > 1);
    if let Some(place) = grids.iter().position(|grid| grid.is_move_list) {
        grids[..=place].rotate_right(1);
    }
    grids
}

/// All but the one that names the rows.
fn columns(grid: &TableGrid) -> impl Iterator<Item = usize> {
    (0..grid.columns()).filter(|column| *column != grid.column_of_names())
}

fn hundredths(written: &str) -> Option<i64> {
    let (whole, fraction) = written.split_once('.').unwrap_or((written, ""));
    let is_a_number = !written.is_empty() && written.len() < 12 && fraction.len() <= 2;
    format!("{whole}{fraction:0<2}").replace('−', "-").parse().ok().filter(|_| is_a_number)
}

fn written(hundredths: i64) -> String {
    let sign = if hundredths < 0 { "-" } else { "" };
    let digits = format!("{sign}{}.{:02}", hundredths.abs() / ONE, hundredths.abs() % ONE);
    digits.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// "2d6 + 1" is "2d6" and 1.
fn dice_and_bonus(written: &str) -> Option<(&str, i64)> {
    let (dice, bonus) = written.split_at(written.find(['+', '-']).unwrap_or(written.len()));
    let (count, sides) = dice.trim_end().split_once('d')?;
    let are_dice = (count.is_empty() || count.parse::<u32>().is_ok()) && sides.parse::<u32>().is_ok();
    let bonus: i32 = if bonus.is_empty() { 0 } else { bonus.replace(' ', "").parse().ok()? };
    are_dice.then_some((dice.trim_end(), bonus.into()))
}
