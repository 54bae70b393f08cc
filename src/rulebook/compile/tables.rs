//! Compiles the looking up of a table's cells.

use super::instruction::Instruction;
use super::scaled::{CompiledValue, Scaled, common_denominator};
use super::{Compiled, Compiler, TooLarge};
use crate::rulebook::formula::{Formula, FormulaTraits, Op, Whose};
use crate::rulebook::number::Number;
use crate::rulebook::operators::{Binary, Unary};
use crate::rulebook::run::evaluate::{Axis, Cell};

impl<'a> Compiler<'a> {
    pub(super) fn cell(&mut self, place: usize, formula: &'a Formula) -> Compiled<CompiledValue> {
        let table = &self.book.tables[place];
        self.spend(table.work())?;
        let row = self.whole(&formula.parts[0])?;
        let column = self.whole(&formula.parts[1])?;
        let row = self.find(place, Axis::Row, row)?;
        let column = self.find(place, Axis::Column, column)?;
        // The cells that it can reach are numbered down each column in turn.
        let (first_row, last_row) = row.numerators();
        let height = last_row - first_row + 1;
        let above = self.binary(Binary::Multiply, column.into(), CompiledValue::fixed(Number::whole(height)))?;
        let index = self.binary(Binary::Add, above, row.into())?.scaled().ok_or(TooLarge)?;
        let cell = |index: i64| {
            let index = index - first_row;
            table.cell((first_row + index % height) as usize, (index / height) as usize, formula.traits)
        };
        let (first, last) = index.numerators();
        self.hold_cells(last - first)?;
        match (first..=last).map(|index| number_in(cell(index))).collect::<Option<Vec<Number>>>() {
            Some(numbers) => self.look_up(index, &numbers),
            None => self.select(index, &mut |compiler, index| compiler.value_in(cell(index))),
        }
    }

    pub(super) fn total(
        &mut self,
        place: usize,
        (field, who): (usize, Whose),
        column: &'a Formula,
    ) -> Compiled<CompiledValue> {
        let table = &self.book.tables[place];
        let column = self.whole(column)?;
        let rows = self.book.rows(place, self.setting.held(field, self.party(who)?)).map_err(|_| TooLarge)?;
        let column = self.find(place, Axis::Column, column)?;
        self.spend(table.work() + rows.len())?;
        self.select(column, &mut |compiler, column| {
            rows.iter().try_fold(CompiledValue::fixed(Number::ZERO), |sum, row| {
                let cell = compiler.value_in(table.cell(*row, column as usize, FormulaTraits::empty()))?;
                compiler.binary(Binary::Add, sum, cell)
            })
        })
    }

    /// The place of a row or a column, as `Rulebook::find` gives it.
    fn find(&mut self, table: usize, axis: Axis, key: Scaled) -> Compiled<Scaled> {
        if let Some(Ok(found)) = key.known().map(|key| self.book.find(table, axis, key.floor())) {
            return Ok(Scaled::fixed(Number::whole(found as i64)));
        }
        let range = (0, self.book.tables[table].length(axis) as i64);
        self.produce(range, |to| Instruction::Find { to, table: table as u16, axis, key: key.operand() })
    }

    fn value_in(&mut self, cell: Cell<'a>) -> Compiled<CompiledValue> {
        match cell {
            Cell::Written(formula) => self.value(formula),
            Cell::Blank(blank) => Ok(CompiledValue::fixed(blank)),
        }
    }

    /// `numbers` has one for each value that `index` can have, from its least.
    pub(super) fn look_up(&mut self, index: Scaled, numbers: &[Number]) -> Compiled<CompiledValue> {
        // A `Run` takes the sign off a cell such as −1, and the percent off one such as 50%.
        self.spend(2)?;
        if numbers.iter().all(|number| *number == numbers[0]) {
            return Ok(CompiledValue::fixed(numbers[0]));
        }
        if let Some(stepped) = stepped(index, numbers) {
            return Ok(stepped.into());
        }
        let fixed: Vec<Scaled> = numbers.iter().map(|number| Scaled::fixed(*number)).collect();
        let over = common_denominator(&fixed).ok_or(TooLarge)?;
        let numerator = |number: &Scaled| Some(number.with_denominator(over)?.plus);
        let values: Box<[i64]> = fixed.iter().map(numerator).collect::<Option<_>>().ok_or(TooLarge)?;
        let range =
            values.iter().fold((values[0], values[0]), |(least, most), value| (least.min(*value), most.max(*value)));
        let index = Scaled { plus: index.plus - index.numerators().0, ..index }.operand();
        let found = self.produce(range, |to| Instruction::LookUp { to, index, values })?;
        Ok(Scaled { over, ..found }.into())
    }
}

/// Numbers that go up or down in even steps, as the words of a field's options mostly do, need no look-up.
fn stepped(index: Scaled, numbers: &[Number]) -> Option<Scaled> {
    let step = numbers[1].plus(numbers[0].negated()).ok()?;
    if !numbers.windows(2).all(|pair| pair[0].plus(step) == Ok(pair[1])) {
        return None;
    }
    index.shifted(Number::whole(-index.numerators().0))?.multiplied(step)?.shifted(numbers[0])
}

/// What a cell holds, if that is a plain number, a tick or a word.
fn number_in(cell: Cell) -> Option<Number> {
    let plain = |formula: &Formula| match formula.op {
        Op::Number(number) => Some(number),
        Op::Word(word) => Some(Number::whole(word as i64)),
        _ => None,
    };
    let signed = |formula: &Formula, inner: &dyn Fn(&Formula) -> Option<Number>| match formula.op {
        Op::Unary(sign @ (Unary::Negate | Unary::Percent)) => sign.apply(inner(&formula.parts[0])?).ok(),
        _ => plain(formula),
    };
    match cell {
        Cell::Written(formula) => signed(formula, &|inner| signed(inner, &plain)),
        Cell::Blank(blank) => Some(blank),
    }
}
