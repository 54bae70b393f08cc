//! Finds a table's cells. Rolling, exact odds, the search for openings and the compiled form all ask here.

use super::Evaluated;
use crate::rulebook::formula::{Formula, FormulaTraits, Whose};
use crate::rulebook::number::Number;
use crate::rulebook::program::{NONE, Rulebook};
use crate::rulebook::run::{Host, Run};
use crate::rulebook::stop::HaltCause;
use crate::rulebook::table::{Table, TableRows};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::rulebook) enum Axis {
    Row,
    Column,
}

#[derive(Clone, Copy)]
pub(in crate::rulebook) enum Cell<'a> {
    Written(&'a Formula),
    /// What `None` finds.
    Blank(Number),
}

impl Table {
    pub(in crate::rulebook) fn length(&self, axis: Axis) -> usize {
        match (axis, &self.rows) {
            (Axis::Column, _) => self.columns.len(),
            (Axis::Row, TableRows::Named(words)) => words.len(),
            (Axis::Row, TableRows::Numbered(lowest)) => lowest.len(),
        }
    }

    /// The work of finding a cell, in operations.
    pub(in crate::rulebook) fn work(&self) -> usize {
        1 + self.length(Axis::Row) / 32
    }

    /// A place past the end is that of `None`. `traits` are those of the formula that asks.
    pub(in crate::rulebook) fn cell(&self, row: usize, column: usize, traits: FormulaTraits) -> Cell<'_> {
        match self.columns.get(column) {
            Some(column) => column.cells.get(row).map_or(Cell::Blank(column.blank), Cell::Written),
            None if traits.intersects(FormulaTraits::TEST | FormulaTraits::WORD) => Cell::Blank(Number::ZERO),
            None => Cell::Blank(self.blank),
        }
    }
}

impl Rulebook {
    /// The place of the row or the column that a word, or a number rounded down, names. That of `None` is past the end.
    pub(in crate::rulebook) fn find(&self, place: usize, axis: Axis, key: i64) -> Result<usize, HaltCause> {
        let table = &self.tables[place];
        let found = match (axis, &table.rows) {
            (Axis::Column, _) => table.columns.iter().position(|column| column.word as i64 == key),
            (Axis::Row, TableRows::Named(words)) => words.iter().position(|word| *word as i64 == key),
            (Axis::Row, TableRows::Numbered(lowest)) => {
                Some(lowest.partition_point(|low| *low <= key).saturating_sub(1))
            }
        };
        match (found, axis) {
            (Some(found), _) => Ok(found),
            (None, _) if key == NONE as i64 => Ok(table.length(axis)),
            (None, Axis::Row) => Err(HaltCause::NoRow { table: place as u16, word: key as i32 }),
            (None, Axis::Column) => Err(HaltCause::NoColumn { table: place as u16, word: key as i32 }),
        }
    }

    pub(in crate::rulebook) fn cell(
        &self,
        table: usize,
        [row, column]: [Number; 2],
        traits: FormulaTraits,
    ) -> Result<Cell<'_>, HaltCause> {
        let row = self.find(table, Axis::Row, row.floor())?;
        let column = self.find(table, Axis::Column, column.floor())?;
        Ok(self.tables[table].cell(row, column, traits))
    }

    /// The places of the rows that some sorted words name, in the table's order.
    pub(in crate::rulebook) fn rows(&self, table: usize, words: &[i64]) -> Result<Vec<usize>, HaltCause> {
        let names = if let TableRows::Named(names) = &self.tables[table].rows { &names[..] } else { &[] };
        let rows: Vec<usize> =
            (0..names.len()).filter(|row| words.binary_search(&(names[*row] as i64)).is_ok()).collect();
        if rows.len() < words.len() {
            words.iter().try_for_each(|word| self.find(table, Axis::Row, *word).map(drop))?;
        }
        Ok(rows)
    }
}

impl<'a> Run<'a> {
    pub(super) fn cell(&mut self, table: usize, formula: &'a Formula, host: &mut dyn Host) -> Evaluated {
        self.spend(self.book.tables[table].work())?;
        let row = self.value(&formula.parts[0], host)?;
        let column = self.value(&formula.parts[1], host)?;
        self.value_of(self.book.cell(table, [row, column], formula.traits)?, host)
    }

    pub(super) fn total(
        &mut self,
        table: usize,
        field: (usize, Whose),
        column: &'a Formula,
        host: &mut dyn Host,
    ) -> Evaluated {
        let column = self.value(column, host)?;
        let mut sum = Number::ZERO;
        for cell in self.held_cells(table, field, column)? {
            sum = sum.plus(self.value_of(cell, host)?)?;
        }
        Ok(sum)
    }

    /// One column's cells in the rows that a `some of` field holds.
    pub(in crate::rulebook) fn held_cells(
        &mut self,
        table: usize,
        (field, who): (usize, Whose),
        column: Number,
    ) -> Result<Vec<Cell<'a>>, HaltCause> {
        let book = self.book;
        let fighter = self.whom(who);
        let rows = book.rows(table, self.setting_of(fighter).held(field, fighter.role()))?;
        let column = book.find(table, Axis::Column, column.floor())?;
        self.spend(book.tables[table].work() + rows.len())?;
        Ok(rows.into_iter().map(|row| book.tables[table].cell(row, column, FormulaTraits::empty())).collect())
    }

    fn value_of(&mut self, cell: Cell<'a>, host: &mut dyn Host) -> Evaluated {
        match cell {
            Cell::Written(formula) => self.value(formula, host),
            Cell::Blank(blank) => Ok(blank),
        }
    }
}
