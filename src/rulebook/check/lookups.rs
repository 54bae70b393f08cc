//! Checks the calls that read a table, and those that add something up over a side.

use super::Checker;
use super::names::Sight;
use super::words::{Place, Sort, Value, Wanted, Words};
use crate::rulebook::fault::Fault;
use crate::rulebook::formula::{Formula, Op, Traits};
use crate::rulebook::program::NONE;
use crate::rulebook::syntax::{Expr, Form, Path, Section};
use crate::rulebook::table::{Column, Rows};

impl Checker<'_> {
    pub(super) fn table_keyed(&self, key: &str) -> Option<usize> {
        self.book.tables.iter().position(|table| table.label.key == key)
    }

    /// The table that a call reads, if it reads one.
    pub(super) fn table_called(&self, path: &Path) -> Option<usize> {
        self.table_keyed(&path.name.key).filter(|_| path.owners.is_empty() && self.scope.sight != Sight::Nothing)
    }

    pub(super) fn lookup(&mut self, table: usize, expr: &Expr) -> Value {
        if self.faulty_tables.contains(&table) {
            return Value::stand_in();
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
        let usual = Words::of(self.book.tables[table].beyond_the_first().iter().map(|column| column.word));
        let heading = self.heading(table, column, &usual, expr);
        if self.faults.len() > faults || matches!(&heading.sort, Sort::Open(values) if values.is_empty()) {
            return Value::stand_in();
        }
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
            (Op::Total { .. }, _) => Value::number(Formula::new(op, parts, traits - Traits::TEST)),
            (_, sort) => Value { formula: Formula::new(op, parts, traits), sort },
        }
    }

    /// How a table is read for this row or these rows, and the part that gives the one row.
    fn row(&mut self, table: usize, row: &Expr, label: &str) -> (Op, Vec<Formula>) {
        let Rows::Named(words) = &self.book.tables[table].rows else {
            return (Op::Cell(table), vec![self.formula(row)]);
        };
        let place = Place {
            words: Words::of(words.iter().copied()).with(NONE),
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
        (Op::Cell(table), vec![self.value(row, Wanted::Word(&place)).formula])
    }

    /// The column that is asked for, or else the second. The `usual` ones are those beyond the first.
    fn heading(&mut self, table: usize, column: Option<&Expr>, usual: &Words, call: &Expr) -> Value {
        let table = &self.book.tables[table];
        let owner = table.label.text.clone();
        match (column, table.beyond_the_first().first()) {
            (Some(column), _) => {
                // The first heading is often the name of a field or a line that holds a word, and is seldom what is meant.
                let is_a_holder = matches!(self.sort_named(column), Some(Sort::Word(_) | Sort::Open(_)));
                let words =
                    if is_a_holder { usual.clone() } else { Words::of(table.columns.iter().map(|column| column.word)) };
                self.value(column, Wanted::Word(&Place { words, owner, noun: "column", field: None }))
            }
            (None, Some(second)) => Value::word(second.word),
            (None, None) => self.refused(Fault::new(
                call.span,
                format!("“{owner}” has only its rows' names. Put “|” between its cells."),
            )),
        }
    }

    /// What the columns with these headings hold, unless some have words and some numbers.
    fn held_in(&self, table: usize, headings: &Words) -> Option<(Traits, Sort)> {
        let reached: Vec<&Column> =
            self.book.tables[table].columns.iter().filter(|column| headings.has(column.word)).collect();
        let is_blank = |column: &&Column| column.traits.contains(Traits::TEST | Traits::WORD);
        let filled: Vec<&Column> = reached.iter().copied().filter(|column| !is_blank(column)).collect();
        if filled.is_empty() {
            return Some(if reached.is_empty() {
                (Traits::empty(), Sort::Number)
            } else {
                (Traits::TEST, Sort::Open(Vec::new()))
            });
        }
        let any = filled.iter().fold(Traits::empty(), |any, column| any | column.traits);
        let shared = filled.iter().fold(Traits::all(), |shared, column| shared & column.traits);
        if !any.contains(Traits::WORD) {
            return Some((shared | (any & Traits::INHERITED), Sort::Number));
        }
        let cells = filled.iter().flat_map(|column| &column.cells);
        let words = cells.filter_map(|cell| if let Op::Word(word) = cell.op { Some(word) } else { None });
        shared.contains(Traits::WORD).then(|| (Traits::WORD, Sort::Word(Words::of(words).with(NONE))))
    }

    /// For `allies(…)` and `enemies(…)`, which of the two it is. A helper or a table of either name beats it.
    pub(super) fn crowd_called(&self, path: &Path) -> Option<bool> {
        let key = path.name.key.as_str();
        let is_ours = || path.owners.is_empty() && !self.has_helper(key) && self.table_keyed(key).is_none();
        (matches!(key, "allies" | "enemies") && is_ours()).then(|| key == "allies")
    }

    pub(super) fn crowd(&mut self, of_allies: bool, path: &Path, expr: &Expr) -> Formula {
        let call = &path.name.key;
        let is_in_a_fight = matches!(self.scope.sight, Sight::OneFighter | Sight::User | Sight::TwoFighters);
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

        Formula::new(Op::Crowd { of_allies }, vec![formula], Traits::empty())
    }
}
