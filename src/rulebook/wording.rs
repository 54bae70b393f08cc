//! A rulebook's words and tables, and what a sheet's formulas name, so that those can follow a rename.

use std::fmt::Debug;

use super::fault::{Span, rewritten};
use super::formula::Op;
use super::glossary::Thing;
use super::label::Label;
use super::program::{NONE, Rulebook};
use super::spelling::spelt;
use super::table::TableRows;

/// A name in a formula, without its owners.
pub(crate) struct Referent {
    pub span: Span,
    /// One that stands for nothing is taken to be a sheet's field that has gone.
    pub thing: Thing,
}

/// The rest of the app holds a rulebook only as this, which keeps the language out of the page's first file.
pub(crate) trait BookWording: Send + Sync {
    fn table_names(&self) -> Vec<&Label>;

    /// Each once, in the order of the text. Those that name conditions are left out.
    fn words_in_tables(&self) -> Vec<&Label>;

    fn condition_names(&self) -> Vec<&Label>;

    fn move_names(&self) -> Vec<&Label>;

    /// In the order of a dice field's formula or a `When`. `None` if it is too faulty to be read.
    fn referents(&self, formula: &str, is_a_when: bool) -> Option<Vec<Referent>>;
}

impl BookWording for Rulebook {
    fn table_names(&self) -> Vec<&Label> {
        self.tables.iter().map(|table| &table.label).collect()
    }

    fn words_in_tables(&self) -> Vec<&Label> {
        let mut is_in_a_table = vec![false; self.words.len()];
        for table in &self.tables {
            let rows = if let TableRows::Named(rows) = &table.rows { &rows[..] } else { &[] };
            let cells = table.columns.iter().flat_map(|column| &column.cells);
            let in_cells = cells.filter_map(|cell| if let Op::Word(word) = cell.op { Some(word) } else { None });
            for word in rows.iter().copied().chain(table.columns.iter().map(|column| column.word)).chain(in_cells) {
                is_in_a_table[word] = word != NONE;
            }
        }
        for condition in &self.conditions {
            is_in_a_table[condition.word] = false;
        }
        self.words.iter().zip(is_in_a_table).filter(|(_, is_in_one)| *is_in_one).map(|(word, _)| word).collect()
    }

    fn condition_names(&self) -> Vec<&Label> {
        self.conditions.iter().map(|condition| &condition.label).collect()
    }

    fn move_names(&self) -> Vec<&Label> {
        self.move_names.iter().collect()
    }

    fn referents(&self, formula: &str, is_a_when: bool) -> Option<Vec<Referent>> {
        self.referents_in(formula, is_a_when)
    }
}

/// A formula with each name for which `new_name` has another. All change at once, so two can trade places.
pub(crate) fn respelt(formula: &str, referents: &[Referent], new_name: &dyn Fn(&Referent) -> Option<String>) -> String {
    let changes: Vec<(Span, String)> =
        referents.iter().filter_map(|name| Some((name.span, spelt(&new_name(name)?)))).collect();
    rewritten(formula, changes.iter().map(|(span, name)| (*span, name.as_str())))
}

/// As a bound on the trait, `Debug` would bring that of a whole rulebook into the download.
impl Debug for dyn BookWording {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("BookWording")
    }
}
