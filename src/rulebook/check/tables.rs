//! Reads each `Table NAME:`: how its rows are found, and what each column holds.

use super::Checker;
use super::names::Scope;
use super::words::truth;
use crate::rulebook::fault::{Fault, Span};
use crate::rulebook::formula::{Formula, FormulaTraits, Op};
use crate::rulebook::limits;
use crate::rulebook::number::Number;
use crate::rulebook::program::NONE;
use crate::rulebook::syntax::{Expr, Form, Heading, NumberRun, Piece, Section, formula_at, key_of, pieces};
use crate::rulebook::table::{Table, TableColumn, TableRows};

/// What a cell looks like, before its column is known to hold ticks, numbers or words.
enum CellShape {
    Blank,
    Tick(bool),
    Formula(Result<Expr, Fault>),
    Word,
}

impl Checker<'_> {
    pub(super) fn tables(&mut self) {
        self.scope = Scope::default();
        for heading in self.headings.iter().filter(|heading| heading.section == Section::Table) {
            let Some(name) = &heading.name else { continue };
            self.note_table(name);
            let mut table = Table {
                label: self.label_of(name),
                rows: TableRows::Named(Vec::new()),
                columns: Vec::new(),
                has_its_first_column: false,
                blank: self.blank(heading),
            };
            match self.rows_of(heading) {
                Some((titles, rows)) => self.fill(&mut table, titles, &rows),
                None => self.faulty_tables.push(self.book.tables.len()),
            }
            self.book.tables.push(table);
        }
    }

    fn blank(&mut self, heading: &Heading) -> Number {
        let Some(written) = heading.blank else { return Number::ZERO };
        let figure = Span { start: written.start + "blank".len(), ..written };
        let is_worded = written.until_start_of(figure).of(self.text).eq_ignore_ascii_case("blank");
        let number = is_worded.then(|| formula_at(self.text, figure).ok()).flatten().and_then(|expr| match expr.form {
            Form::Unary(sign) => sign.apply(expr.parts[0].as_number()?).ok(),
            _ => expr.as_number(),
        });
        number.unwrap_or_else(|| {
            self.fault(written, "after the comma, say what a blank number is, as in “Table Chart, blank 1:”.");
            Number::ZERO
        })
    }

    /// A table's headings and its rows, with the faults in its shape reported. `None` if it has no rows.
    pub(super) fn rows_of<'h>(&mut self, heading: &'h Heading) -> Option<(&'h [Span], Vec<&'h [Span]>)> {
        let Some((titles, rows @ [_, ..])) = heading.rows.split_first() else {
            let message = "a table needs a row of headings and then its rows, with “|” between the cells.";
            self.fault(heading.span, message);
            return None;
        };
        if let Some(extra) = titles.get(limits::COLUMNS) {
            self.fault(*extra, "a table has 40 columns at most.");
            return None;
        }
        for (place, title) in titles.iter().enumerate().skip(1) {
            let key = key_of(title.of(self.text));
            if title.is_empty() {
                self.fault(*title, "this column needs a heading.");
            } else if titles[..place].iter().any(|other| key_of(other.of(self.text)) == key) {
                self.fault(*title, format!("there is already a column “{}”.", title.of(self.text)));
            }
        }
        if let Some(fault) = self.lost_corner(titles, rows) {
            self.faults.push(fault);
            return None;
        }
        let mut sound = Vec::new();
        for row in rows {
            match self.misshapen(row, titles.len()) {
                Some(fault) => self.faults.push(fault),
                None => sound.push(&row[..]),
            }
        }
        (!sound.is_empty()).then_some((titles, sound))
    }

    /// The fault for headings that are one short of every row, as they are once a blank first cell is lost.
    fn lost_corner(&self, titles: &[Span], rows: &[Vec<Span>]) -> Option<Fault> {
        let is_a_row =
            |title: &Span| rows.iter().any(|row| key_of(row[0].of(self.text)) == key_of(title.of(self.text)));
        if titles.is_empty() || titles[0].is_empty() || rows.iter().map(Vec::len).max()? != titles.len() + 1 {
            return None;
        }
        let is_lost = is_a_row(&titles[0]) || (rows.len() > 1 && rows.iter().all(|row| row.len() > titles.len()));
        let between =
            if titles.len() > 1 && !titles[0].until(titles[1]).of(self.text).contains('|') { "\t" } else { " | " };
        let message =
            "the row of headings is one short. The first column, which names the rows, needs a place in it too.";
        is_lost.then(|| Fault::new(titles[0], message).mend_at(Span::at(titles[0].start), &format!("Name{between}")))
    }

    fn misshapen(&self, row: &[Span], columns: usize) -> Option<Fault> {
        let first = row[0];
        let last = row[row.len() - 1];
        let written = first.of(self.text);
        if row.len() == 1 && written.contains('=') {
            return Some(Fault::new(first, "this is not a row of the table. Put a heading such as “Sheet:” above it."));
        }
        if row.len() == 1 && columns > 1 && written.contains("  ") {
            let cells: Vec<&str> = written.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).collect();
            let message = "this row is one cell, as spaces do not part cells. Put “|” between them.";
            return Some(Fault::new(first, message).mend(&cells.join(" | ")));
        }
        let extra = row.get(columns..)?.iter().find(|cell| !cell.is_empty())?;
        let message = format!(
            "this row has {} cells, and the table has {columns} headings. Take out a cell, or add a heading.",
            row.len()
        );
        Some(Fault::new(extra.to(last), message))
    }

    fn fill(&mut self, table: &mut Table, titles: &[Span], rows: &[&[Span]]) {
        let names: Vec<Span> = rows.iter().map(|row| row[0]).collect();
        table.rows = self.first_column(&names);
        for (place, title) in titles.iter().enumerate().skip(1) {
            let cells: Vec<Span> = rows.iter().map(|row| row.get(place).copied().unwrap_or_default()).collect();
            let column = self.column(*title, &cells, table.blank);
            table.columns.push(column);
        }
        if let (TableRows::Named(words), false) = (&table.rows, titles[0].is_empty()) {
            let cells = words.iter().map(|word| Formula::leaf(Op::Word(*word), FormulaTraits::empty())).collect();
            table.has_its_first_column = true;
            table.columns.push(TableColumn {
                word: self.word_in_a_cell(titles[0]),
                cells,
                blank: Number::ZERO,
                traits: FormulaTraits::WORD,
            });
        }
    }

    pub(super) fn word_in_a_cell(&mut self, cell: Span) -> usize {
        let word = self.add_word(&self.label_at(cell));
        self.note_cell(cell);
        word
    }

    fn first_column(&mut self, cells: &[Span]) -> TableRows {
        let stretches: Vec<Option<NumberRun>> = cells.iter().map(|cell| NumberRun::read(cell.of(self.text))).collect();
        if stretches.iter().flatten().count() * 2 <= cells.len()
            && (stretches[0].is_none() || stretches.iter().flatten().count() * 2 < cells.len())
        {
            return TableRows::Named(self.names_of_rows(cells));
        }
        let mut lows = Vec::new();
        let mut before = None;
        for (cell, stretch) in cells.iter().zip(stretches) {
            let fault = match stretch {
                Some(stretch) => self.out_of_step(*cell, stretch, before),
                None => Some(Fault::new(
                    *cell,
                    "the other rows are found by number, so this one needs a whole number or a range, such as “7”, “1-3” or “10+”.",
                )),
            };
            self.faults.extend(fault);
            lows.push(stretch.map_or(0, |stretch| stretch.low));
            before = stretch.filter(|stretch| stretch.high.is_none_or(|high| high >= stretch.low));
        }
        TableRows::Numbered(lows)
    }

    /// The fault for a row's numbers, if they do not carry on from those `before`.
    fn out_of_step(&self, cell: Span, NumberRun { low, high }: NumberRun, before: Option<NumberRun>) -> Option<Fault> {
        if high == Some(0) && low > 0 && cell.of(self.text).ends_with("00") {
            return Some(Fault::new(cell, "on a d100, write “00” as “100”.").mend(&format!("{low}-100")));
        }
        if let Some(high) = high.filter(|high| *high < low) {
            return Some(
                Fault::new(cell, "a range goes from its lower number to its higher.").mend(&format!("{high} to {low}")),
            );
        }
        let Some(next) = before?.high.map(|high| high + 1) else {
            return Some(Fault::new(
                cell,
                "the row above already takes every higher number, so “+” belongs only on the last row.",
            ));
        };
        let message = match low - next {
            0 => return None,
            1 => format!("there is a gap: no row has {next}."),
            2.. => format!("there is a gap: no row has {next} to {}.", low - 1),
            _ if low < before?.low => return Some(Fault::new(cell, "rows go from the lowest number to the highest.")),
            _ => format!("the row above has {low} too. A number belongs to one row."),
        };
        let fault = Fault::new(cell, message);
        Some(match high {
            None => fault.mend(&format!("{next}+")),
            Some(high) if high == next => fault.mend(&next.to_string()),
            Some(high) if high > next && next >= 0 => fault.mend(&format!("{next}-{high}")),
            Some(high) if high > next => fault.mend(&format!("{next} to {high}")),
            Some(_) => fault,
        })
    }

    /// Each row's word.
    pub(super) fn names_of_rows(&mut self, cells: &[Span]) -> Vec<usize> {
        let mut words = Vec::new();
        for cell in cells {
            let written = cell.of(self.text);
            let word = if cell.is_empty() { NONE } else { self.word_in_a_cell(*cell) };
            if cell.is_empty() {
                self.fault(*cell, "this row needs a name.");
            } else if written.chars().count() > crate::schema::limits::NAME {
                self.fault(*cell, "a name has 200 characters at most.");
            } else if words.contains(&word) {
                self.fault(*cell, format!("there is already a row “{written}”."));
            }
            words.push(word);
        }
        words
    }

    /// The formula in a cell, which may start with a plus as a bonus does.
    pub(super) fn formula_in(&self, cell: Span) -> Result<Expr, Fault> {
        if let Some(NumberRun { low, high: Some(high) }) = NumberRun::read(cell.of(self.text))
            && low < high
        {
            let message = format!(
                "only a table's first column has ranges. For a roll from {low} to {high}, write “roll({low}, {high})”."
            );
            return Err(Fault::new(cell, message).mend(&format!("roll({low}, {high})")));
        }
        formula_at(self.text, Span { start: cell.start + usize::from(cell.of(self.text).starts_with('+')), ..cell })
    }

    fn cell(&self, span: Span) -> CellShape {
        if span.is_empty() {
            return CellShape::Blank;
        }
        let read = self.formula_in(span);
        match &read {
            Ok(expr) if let Some(yes) = self.truth(expr) => return CellShape::Tick(yes),
            Ok(expr) if !self.names_something(expr) => return CellShape::Formula(read),
            _ => {}
        }
        let written = span.of(self.text);
        let starts_with_dice = pieces(self.text, span.bytes()).first().is_some_and(|(piece, _)| *piece == Piece::Dice);
        let is_a_word = written.starts_with(char::is_alphabetic)
            && !starts_with_dice
            && !written.contains(['+', '*', '=', '<', '>']);
        if is_a_word { CellShape::Word } else { CellShape::Formula(read) }
    }

    fn column(&mut self, title: Span, spans: &[Span], blank: Number) -> TableColumn {
        let cells: Vec<CellShape> = spans.iter().map(|span| self.cell(*span)).collect();
        let count = |fits: fn(&CellShape) -> bool| cells.iter().filter(|cell| fits(cell)).count();
        let words = count(|cell| matches!(cell, CellShape::Word));
        let ticks = count(|cell| matches!(cell, CellShape::Tick(_)));
        let numbers = count(|cell| matches!(cell, CellShape::Formula(_)));
        let (mut traits, blank) = match () {
            () if words > ticks + numbers => (FormulaTraits::WORD, Number::ZERO),
            () if numbers > 0 => (FormulaTraits::PERCENT, blank),
            () if ticks > 0 => (FormulaTraits::TEST, Number::ZERO),
            // An empty column may be read as ticks or as words.
            () if blank == Number::ZERO => (FormulaTraits::TEST | FormulaTraits::WORD, blank),
            () => (FormulaTraits::empty(), blank),
        };
        let holds_words = traits == FormulaTraits::WORD;
        let holds_ticks = traits == FormulaTraits::TEST;
        let unfilled =
            || if holds_words { Formula::leaf(Op::Word(NONE), FormulaTraits::empty()) } else { Formula::number(blank) };
        let word = self.word_in_a_cell(title);
        let mut formulas = Vec::with_capacity(cells.len());
        for (span, cell) in spans.iter().zip(cells) {
            let formula = match cell {
                CellShape::Blank => Ok(unfilled()),
                CellShape::Word if holds_words => {
                    Ok(Formula::leaf(Op::Word(self.word_in_a_cell(*span)), FormulaTraits::empty()))
                }
                CellShape::Tick(yes) if !holds_words => Ok(truth(yes)),
                CellShape::Formula(read) if !holds_words && !is_a_dash(span.of(self.text)) => read.map(|expr| {
                    let formula = expr.as_number().map_or_else(|| self.whole_formula(&expr), Formula::number);
                    traits = (traits & (formula.traits | !FormulaTraits::PERCENT))
                        | (formula.traits & (FormulaTraits::ROLLS | FormulaTraits::BY_LUCK));
                    formula
                }),
                _ => Err(self.misfit(
                    *span,
                    title,
                    if holds_words {
                        "words"
                    } else if holds_ticks {
                        "yes or no"
                    } else {
                        "numbers"
                    },
                )),
            };
            formulas.push(formula.unwrap_or_else(|fault| {
                self.faults.push(fault);
                unfilled()
            }));
        }
        TableColumn { word, cells: formulas, blank, traits }
    }

    /// The fault for a cell that is not what its column holds.
    pub(super) fn misfit(&self, cell: Span, title: Span, holds: &str) -> Fault {
        let written = cell.of(self.text);
        let fault = Fault::new(
            cell,
            format!("the column “{}” holds {holds}, and “{written}” does not fit there.", title.of(self.text)),
        );
        match written.to_lowercase().as_str() {
            "x" | "y" | "✓" | "✔" if holds == "yes or no" => fault.suggest(Some("yes")),
            other if is_a_dash(other) || matches!(other, "none" | "n/a" | "no") => {
                Fault { message: format!("{} For nothing, leave the cell blank.", fault.message), ..fault }.mend("")
            }
            _ => fault,
        }
    }
}

fn is_a_dash(written: &str) -> bool {
    matches!(written, "-" | "–" | "—" | "−")
}
