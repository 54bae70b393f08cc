//! Checks the calls that read a table, and those that add something up over a side.

use super::Checker;
use super::names::Visibility;
use super::words::{CheckedFormula, Sort, Wanted, WordPlace, WordSet};
use crate::rulebook::fault::Fault;
use crate::rulebook::formula::{Formula, FormulaTraits, Op};
use crate::rulebook::program::NONE;
use crate::rulebook::syntax::{Expr, Form, Path, Section};
use crate::rulebook::table::{TableColumn, TableRows};

impl Checker<'_> {
    pub(super) fn table_keyed(&self, key: &str) -> Option<usize> {
        self.book.tables.iter().position(|table| table.label.key == key)
    }

    /// The table that a call reads, if it reads one.
    pub(super) fn table_called(&self, path: &Path) -> Option<usize> {
        self.table_keyed(&path.name.key).filter(|_| path.owners.is_empty() && self.scope.sight != Visibility::Nothing)
    }

    pub(super) fn lookup(&mut self, table: usize, expr: &Expr) -> CheckedFormula {
        if self.faulty_tables.contains(&table) {
            return CheckedFormula::stand_in();
        }
        let label = self.book.tables[table].label.text.clone();
        let (row, column) = match &expr.parts[..] {
            [row] => (row, None),
            [row, column] => (row, Some(column)),
            _ => {
                let message = format!(
                    "a table takes a row and a column, as in “{label}(Row, Column)”, or a row alone for its second column."
                );
                return self.refused(Fault::new(expr.span, message));
            }
        };
        let faults = self.faults.len();
        let (op, mut parts) = self.row(table, row, &label);
        let usual = WordSet::of(self.book.tables[table].beyond_the_first().iter().map(|column| column.word));
        let heading = self.heading(table, column, &usual, expr);
        if self.faults.len() > faults || matches!(&heading.sort, Sort::Open(values) if values.is_empty()) {
            return CheckedFormula::stand_in();
        }
        let columns = WordSet::of(self.book.tables[table].columns.iter().map(|column| column.word));
        self.note_gaps(table, true, &heading.sort, &columns);
        let reached = if let Sort::Word(words) = heading.sort { words } else { usual };
        let Some((traits, sort)) = self.held_in(table, &reached) else {
            let message = format!(
                "this can reach a column of words and a column of numbers in “{label}”. Give each kind a table of its own."
            );
            return self.refused(Fault::new(expr.span, message));
        };
        parts.push(heading.formula);
        match (&op, sort) {
            (Op::Total { .. }, Sort::Word(_)) => {
                self.refused(Fault::new(expr.span, "this would add up several rows' cells, and those hold words."))
            }
            (Op::Total { .. }, _) => CheckedFormula::number(Formula::new(op, parts, traits - FormulaTraits::TEST)),
            (_, sort) => CheckedFormula { formula: Formula::new(op, parts, traits), sort },
        }
    }

    /// How a table is read for this row or these rows, and the part that gives the one row.
    fn row(&mut self, table: usize, row: &Expr, label: &str) -> (Op, Vec<Formula>) {
        let TableRows::Named(words) = &self.book.tables[table].rows else {
            return (Op::Cell(table), vec![self.formula(row)]);
        };
        let place = WordPlace {
            words: WordSet::of(words.iter().copied()).with(NONE),
            owner: label.to_owned(),
            noun: "row",
            field: None,
        };
        if let Form::Name(path) = &row.unbracketed().form
            && let Some((field, who)) = self.set_named(path)
            && self.word_spelt(row).is_none_or(|word| !place.words.has(word))
        {
            return (Op::Total { table, field, who }, Vec::new());
        }
        let row = self.value(row, Wanted::Word(&place));
        self.note_gaps(table, false, &row.sort, &place.words);
        (Op::Cell(table), vec![row.formula])
    }

    /// The column that is asked for, or else the second. The `usual` ones are those beyond the first.
    fn heading(&mut self, table: usize, column: Option<&Expr>, usual: &WordSet, call: &Expr) -> CheckedFormula {
        let table = &self.book.tables[table];
        let owner = table.label.text.clone();
        match (column, table.beyond_the_first().first()) {
            (Some(column), _) => {
                // The first heading is often the name of a field or a line that holds a word, and is seldom what is meant.
                let is_a_holder = matches!(self.sort_named(column), Some(Sort::Word(_) | Sort::Open(_)));
                let words = if is_a_holder {
                    usual.clone()
                } else {
                    WordSet::of(table.columns.iter().map(|column| column.word))
                };
                self.value(column, Wanted::Word(&WordPlace { words, owner, noun: "column", field: None }))
            }
            (None, Some(second)) => CheckedFormula::word(second.word),
            (None, None) => self.refused(Fault::new(
                call.span,
                format!("“{owner}” has only its rows' names. Put “|” between its cells."),
            )),
        }
    }

    /// What the columns with these headings hold, unless some have words and some numbers.
    fn held_in(&self, table: usize, headings: &WordSet) -> Option<(FormulaTraits, Sort)> {
        let reached: Vec<&TableColumn> =
            self.book.tables[table].columns.iter().filter(|column| headings.has(column.word)).collect();
        let is_blank = |column: &&TableColumn| column.traits.contains(FormulaTraits::TEST | FormulaTraits::WORD);
        let filled: Vec<&TableColumn> = reached.iter().copied().filter(|column| !is_blank(column)).collect();
        if filled.is_empty() {
            return Some(if reached.is_empty() {
                (FormulaTraits::empty(), Sort::Number)
            } else {
                (FormulaTraits::TEST, Sort::Open(Vec::new()))
            });
        }
        let any = filled.iter().fold(FormulaTraits::empty(), |any, column| any | column.traits);
        let shared = filled.iter().fold(FormulaTraits::all(), |shared, column| shared & column.traits);
        if !any.contains(FormulaTraits::WORD) {
            return Some((shared | (any & FormulaTraits::INHERITED), Sort::Number));
        }
        let cells = filled.iter().flat_map(|column| &column.cells);
        let words = cells.filter_map(|cell| if let Op::Word(word) = cell.op { Some(word) } else { None });
        shared.contains(FormulaTraits::WORD).then(|| (FormulaTraits::WORD, Sort::Word(WordSet::of(words).with(NONE))))
    }

    /// For `allies(…)` and `enemies(…)`, which of the two it is. A helper or a table of either name beats it.
    pub(super) fn crowd_called(&self, path: &Path) -> Option<bool> {
        let key = path.name.key.as_str();
        let is_ours = || path.owners.is_empty() && !self.has_helper(key) && self.table_keyed(key).is_none();
        (matches!(key, "allies" | "enemies") && is_ours()).then(|| key == "allies")
    }

    pub(super) fn crowd(&mut self, of_allies: bool, path: &Path, expr: &Expr) -> Formula {
        let call = &path.name.key;
        let is_in_a_fight =
            matches!(self.scope.sight, Visibility::OneFighter | Visibility::User | Visibility::TwoFighters);
        if !is_in_a_fight || self.scope.section == Some(Section::Defeat) || self.book.amount.is_some() {
            let message = format!("“{call}” counts those who stand, so it cannot be in “Defeat:” or in a field.");
            return self.refuse(Fault::new(path.span, message));
        }
        let [each] = &expr.parts[..] else {
            let message =
                format!("“{call}” takes 1 value, and adds it up over a side. To count them, write “{call}(1)”.");
            return self.refuse(Fault::new(expr.span, message));
        };
        self.note_crowd(each.span);
        let outer = std::mem::replace(&mut self.scope.in_crowd, true);
        let formula = self.formula(each);
        self.scope.in_crowd = outer;
        self.require_no_dice(
            &formula,
            each.span,
            &format!("what “{call}” adds up has no dice. Roll them in a line above."),
        );

        Formula::new(Op::Crowd { of_allies }, vec![formula], FormulaTraits::empty())
    }
}
