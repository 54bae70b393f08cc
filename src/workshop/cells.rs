//! What a cell of a grid can hold, and what else must change with it.

use super::{Editing, TapEdit, Text};
use crate::rulebook::{CellAt, Renamed, Section, TableGrid, Thing, is_a_name, key_of};
use crate::rules::moves::{RULE_KEY, TAKES, USES, USES_LEFT, WHEN};
use crate::rules::{About, Ruleset};
use crate::schema::{Field, Kind, Record, Sheet};

const EVERYONE: &str = "Everyone";
/// A default that comes to 0, and lets its field hold dice, fractions and formulas.
const ANY_DICE: &str = "0d6";
const MOST_OFFERS: usize = 40;

impl TableGrid {
    /// Values that fit a cell, to be tapped. `about` has the moves' fields.
    pub(crate) fn offers(&self, at: CellAt, about: &About) -> Vec<String> {
        let fields = about.move_list().parts();
        let mut offers = if at.column == self.column_of_names() {
            Vec::new()
        } else if !self.is_move_list {
            self.words_in(at.column).filter(|_| at.row > 0).map(str::to_owned).collect()
        } else if at.row == 0 {
            let labels = fields.iter().filter(|field| **field != *USES_LEFT).map(|field| field.label.as_str());
            labels.chain([EVERYONE]).filter(|label| self.column_headed(label).is_none()).map(str::to_owned).collect()
        } else {
            let key = key_of(self.heading(at.column));
            match fields.iter().find(|field| key_of(&field.label) == key) {
                Some(field) => values_of(field),
                None if key == key_of(EVERYONE) => vec!["yes".to_owned()],
                None => Vec::new(),
            }
        };
        offers.truncate(MOST_OFFERS);
        offers
    }

    fn cells_in(&self, column: usize) -> impl Iterator<Item = &str> {
        (1..self.rows.len()).map(move |row| self.cell(CellAt { row, column })).filter(|cell| !cell.is_empty())
    }

    /// Each once.
    fn words_in(&self, column: usize) -> impl Iterator<Item = &str> {
        let mut seen = Vec::new();
        self.cells_in(column).filter(move |cell| {
            let is_new = cell.starts_with(char::is_alphabetic) && !seen.contains(&key_of(cell));
            seen.extend(is_new.then(|| key_of(cell)));
            is_new
        })
    }
}

fn values_of(field: &Field) -> Vec<String> {
    let values: &[&str] = match &field.kind {
        Kind::Flag { .. } => &["yes", "no"],
        _ if !field.is_standard => &[],
        _ if *field == *TAKES => &["1", "0", "all"],
        _ if *field == *USES => &["1", "1 per fight", "3 per rest", "1 per turn"],
        _ if *field == *WHEN => &["target's HP < target's Max HP / 2", "Round is 1", "yes", "no"],
        _ => &[],
    };
    let options = field.choices().iter().map(|choice| choice.label.as_str());
    options.chain(values.iter().copied()).map(str::to_owned).collect()
}

impl Editing {
    /// Typing over a heading or a row's name renames it wherever it is used, if that can be done.
    pub(crate) fn renamed_by_typing(&self, grid: &TableGrid, at: CellAt, typed: &str) -> Option<Renamed> {
        let is_offered = grid.offers(at, self.system.about()).iter().any(|offer| key_of(offer) == key_of(typed));
        if is_offered || (at.row > 0 && at.column != grid.column_of_names()) {
            return None;
        }
        let start = grid.start_of(at)?;
        let renaming =
            self.text.renaming_at(start).filter(|renaming| key_of(&renaming.name) == key_of(grid.cell(at)))?;
        // One of two rows with one name is being given its own.
        let namesakes = (1..grid.rows.len()).filter(|row| key_of(grid.name(*row)) == key_of(grid.cell(at)));
        if at.row > 0 && namesakes.count() > 1 {
            return None;
        }
        renaming.renamed(&self.text, typed).ok()
    }

    /// The headings of the move list that are no field yet, and the text with a line for each under `Move:`.
    pub(crate) fn missing_fields(&self) -> Option<(Vec<String>, String)> {
        self.faults.first()?;
        let text = &self.text;
        let grid = text.grid(text.move_list()?)?;
        let is_missing = |column: &usize| {
            let start = grid.start_of(CellAt { row: 0, column: *column });
            let is_faulty =
                self.faults.iter().any(|fault| fault.place.is_some_and(|place| Some(place.span.start) == start));
            is_faulty && is_a_name(grid.heading(*column)) && grid.column_headed(grid.heading(*column)) == Some(*column)
        };
        let mut headings = Vec::new();
        let mut lines = Vec::new();
        for column in (1..grid.columns()).filter(is_missing) {
            let Some(default) = text.default_for(&grid, column) else { continue };
            headings.push(grid.heading(column).to_owned());
            lines.push(format!("{} = {default}", grid.heading(column)));
        }
        (!lines.is_empty()).then(|| (headings, text.with_lines(Section::Weapon, lines)))
    }

    /// Where the fault on a row is a move's cell that its field cannot hold, a line for the field that lets it.
    pub(crate) fn wider_field(&self, row: Option<usize>) -> Option<TapEdit> {
        let text = &self.text;
        let (table, at) = text.cell_at(self.fault_near(row)?.place?.span.start)?;
        let grid = Some(&text.tables()[table]).filter(|grid| grid.is_move_list && at.row > 0)?;
        let key = key_of(grid.heading(at.column));
        let field = text.rows.iter().find(|row| row.section == Some(Section::Weapon) && row.key() == Some(&key))?;
        let old = text.of(&field.code).split_once('=')?.1.trim();
        let new = match text.default_for(grid, at.column) {
            _ if old.contains('|') => format!("{old} | {}", grid.cell(at)),
            Some(default) if old == "0" => default,
            Some(default) if default == ANY_DICE && old.parse::<i32>().is_ok() => format!("{ANY_DICE} + {old}"),
            _ => return None,
        };
        let tap = TapEdit { bytes: field.code.clone(), written: format!("{} = {new}", text.title(field)) };
        let faults = Ruleset::from_text(&tap.made_in(&text.written)).err().unwrap_or_default();
        (faults.len() < self.faults.len()).then_some(tap)
    }
}

/// A named rule that nothing would ever run.
pub(crate) struct UnusedRule {
    pub warning: String,
    /// The text with the rule given to each move that names it in some other column.
    pub mended: Option<String>,
}

impl Text {
    /// `about` is of the rules that this text gives. A move on one of the `sheets` may have a rule of its own.
    pub(crate) fn unused_rule(&self, about: &About, sheets: &[&Sheet]) -> Option<UnusedRule> {
        let list = about.move_list();
        let rule = list.parts().iter().find(|field| field.key == RULE_KEY && field.is_standard)?;
        let is_used = |place: usize| {
            let uses_it = |values: &Record| rule.chosen_index(values) == place;
            list.rows.iter().any(|row| uses_it(&row.values))
                || sheets.iter().any(|sheet| list.entries(sheet).iter().any(uses_it))
        };
        let name = &rule.choices()[(1..rule.choices().len()).find(|place| !is_used(*place))?].label;
        let warning =
            format!("No move uses “Rule {name}:”. A move is an attack unless it has {name} in a column headed “Rule”.");
        Some(UnusedRule { warning, mended: self.with_the_rule_given(name) })
    }

    fn with_the_rule_given(&self, rule: &str) -> Option<String> {
        let mut grid = self.grid(self.move_list()?)?;
        let names_it = |row: &usize| grid.rows[*row].cells.iter().any(|cell| key_of(cell) == key_of(rule));
        let rows: Vec<usize> = (1..grid.rows.len()).filter(names_it).collect();
        rows.first()?;
        let column = grid.column_headed("Rule").unwrap_or(grid.columns());
        grid.set(CellAt { row: 0, column }, "Rule");
        for row in rows {
            grid.set(CellAt { row, column }, rule);
        }
        Some(grid.written_into(&self.written))
    }

    /// The default that makes a field of the kind that a column's cells are. Prose has none.
    fn default_for(&self, grid: &TableGrid, column: usize) -> Option<String> {
        let all = |fits: &dyn Fn(&str) -> bool| grid.cells_in(column).all(fits);
        let all_among = |names: &[String]| {
            all(&|cell| key_of(cell) == "none" || names.iter().any(|name| key_of(name) == key_of(cell)))
        };
        if all(&|cell| cell.parse::<i32>().is_ok()) {
            return Some("0".to_owned());
        }
        if all(&|cell| matches!(key_of(cell).as_str(), "yes" | "no" | "true" | "false")) {
            return Some("no".to_owned());
        }
        if all_among(&self.names_of(&Thing::Condition)) {
            return Some("one of Conditions".to_owned());
        }
        let mut tables = (0..self.tables().len()).filter(|table| Some(*table) != self.move_list());
        if let Some(table) = tables.find(|table| all_among(&self.names_of_rows(*table))) {
            return Some(format!("one of {}", self.tables()[table].title));
        }
        if all(&is_a_name) {
            let options = grid.words_in(column).filter(|word| key_of(word) != "none");
            return Some(["None"].into_iter().chain(options).collect::<Vec<_>>().join(" | "));
        }
        all(&|cell| cell.contains(|letter: char| letter.is_ascii_digit())).then(|| ANY_DICE.to_owned())
    }

    pub(super) fn names_of(&self, thing: &Thing) -> Vec<String> {
        let definitions = self.glossary.definitions.iter().filter(|name| name.thing == *thing);
        definitions.map(|name| name.span.of(&self.written).to_owned()).collect()
    }

    pub(super) fn names_of_rows(&self, table: usize) -> Vec<String> {
        let grid = self.grid(table).unwrap_or_default();
        (1..grid.rows.len()).map(|row| grid.name(row).to_owned()).collect()
    }
}
