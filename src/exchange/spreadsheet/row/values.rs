//! The cells that hold one value, where the heading or the sheet has a say in what they mean.

use serde_json::Value;

use super::{CellEdit, RowReader};
use crate::exchange::spreadsheet::grid::tidied;
use crate::exchange::spreadsheet::number::{before_remark, number, out_of, whole_number};
use crate::exchange::spreadsheet::parse;
use crate::rules::sheet::{NAME, PLAYER};
use crate::schema::typed::plain;
use crate::schema::{Field, Kind, Record, Refers, limits, same_name};

impl RowReader<'_> {
    pub(super) fn read_whole(&mut self, index: usize, field: &Field) {
        let mut sheet = self.reading.sheet.clone();
        match self.says(index, field, self.old) {
            _ if *field == *NAME => self.read_name(index, &mut sheet),
            CellEdit::Nothing => {}
            CellEdit::Clear => sheet.set(&field.key, ()),
            CellEdit::Text(text) if *field == *PLAYER => self.read_side(index, &text, &mut sheet),
            CellEdit::Text(text) => match self.about.pools().find(|(pool, max)| field == *pool || field == *max) {
                Some((pool, max)) => self.read_pool(index, field, (pool, max), &text, &mut sheet),
                None => self.read_value(index, field, &text, &mut sheet),
            },
        }
        self.reading.sheet = sheet;
    }

    /// A dash can be a name. So can nothing at all, but only an export means that.
    fn read_name(&mut self, index: usize, sheet: &mut Record) {
        let name = self.roster.name_in(self.row);
        let may_be_empty = self.header.is_export && self.roster.vouches_for(self.row);
        if name.is_empty() && !may_be_empty && self.row.flaw(index).is_none() {
            self.refuse(
                index,
                if self.header.is_of_stat_blocks { "put one on the line above" } else { "this row has no name" },
            );
        } else if name != tidied(NAME.text(sheet)) {
            self.store(index, &NAME, parse::checked(&NAME, name.into()), sheet);
        }
    }

    fn read_side(&mut self, index: usize, text: &str, sheet: &mut Record) {
        let heading = &self.header.headings[index];
        match parse::flag(&PLAYER, text) {
            None if heading.is_guessed => self.note(index, &format!("“{text:.40}” is not a side, and is ignored")),
            None if heading.says(&PLAYER.key) && !self.header.is_export => {
                sheet.set(&PLAYER.key, true);
                self.note(index, &format!("“{text:.40}” is taken for a player's name, so this is a hero"));
            }
            _ => self.read_value(index, &PLAYER, text, sheet),
        }
    }

    /// `field` is the pool or its maximum. Where the other has no column, the cell may give both, as `12/20`.
    fn read_pool(
        &mut self,
        index: usize,
        field: &Field,
        (pool, max): (&Field, &Field),
        text: &str,
        sheet: &mut Record,
    ) {
        let text = plain(text);
        let other = if field == pool { max } else { pool };
        let other_is_silent = self.header.index_of(other).is_none_or(|other| self.row.cell(other).is_empty());
        let needs_a_maximum = field == pool
            && self.old.is_none()
            && matches!(max.kind, Kind::Number { .. })
            && max.given(sheet).is_none();
        let figure = before_remark(&text).unwrap_or(&text);
        match out_of(&text) {
            Some((left, most)) if other_is_silent && (field == pool || !self.header.has(pool)) => {
                self.read_value(index, max, most, sheet);
                self.read_value(index, pool, left, sheet);
            }
            Some((left, most)) if field == pool && number(most) == Ok(max.number(sheet).into()) => {
                self.read_value(index, pool, left, sheet);
            }
            _ if needs_a_maximum && number(figure).is_ok_and(|left| left > max.number(sheet).into()) => {
                self.read_value(index, max, &text, sheet);
                self.note(index, &format!("this is read as {}, because the row gives no other", max.label));
            }
            _ => self.read_value(index, field, &text, sheet),
        }
    }

    /// Reads a cell into the sheet, a group or a list's entry.
    pub(super) fn read_value(&mut self, index: usize, field: &Field, text: &str, record: &mut Record) {
        let value = match (&field.kind, field.range(record)) {
            (_, Some(range)) => self.number_in(index, field, text, range).map(Value::from),
            (Kind::Amounts { .. }, _) => self.amounts_in(index, field, text, record),
            _ => parse::value(field, text, record),
        };
        if let Ok(Value::String(formula)) = &value
            && (matches!(field.kind, Kind::Dice { .. }) || field.refers == Some(Refers::Formula))
            && !field.is_standard
            && *formula != plain(text)
        {
            self.note(index, &format!("“{text:.40}” is read as “{formula:.40}”"));
        }
        self.store(index, field, value, record);
    }

    fn number_in(&mut self, index: usize, field: &Field, text: &str, range: (i32, i32)) -> Result<i32, String> {
        let heading = &self.header.headings[index];
        let text = plain(text);
        let figure = before_remark(&text).unwrap_or(&text);
        // "50%" of a pool is not 50.
        let is_pool = self.about.pools().any(|(pool, max)| heading.is_whole(pool) || heading.is_whole(max));
        let percent = figure.strip_suffix('%').filter(|percent| !is_pool && !percent.is_empty());
        let scale = if heading.holds_fractions && percent.is_none() { 100.0 } else { 1.0 };
        let read = whole_number(percent.unwrap_or(figure), scale, range).map_err(|fault| match &field.kind {
            Kind::Pool { max } if number(figure).is_ok_and(|left| left > range.1.into()) => {
                format!("{fault}, its {}", max.label)
            }
            _ => fault,
        })?;
        if figure != text && self.header.is_of_stat_blocks {
            // Nearly every number of a bestiary's has some.
            self.reading.notes.push("What is in brackets after a number is left out.".to_owned());
        } else if figure != text || (percent.is_some() && !heading.is_percentage()) {
            self.note(index, &format!("“{text:.40}” is read as {read}"));
        }
        Ok(read)
    }

    /// A cell that names types gives them all. One under "Fire damage", or a bare number, gives one and leaves the rest.
    fn amounts_in(&self, index: usize, field: &Field, text: &str, record: &Record) -> Result<Value, String> {
        let Kind::Amounts { min, first, .. } = &field.kind else { return Ok(Value::Null) };
        let is_bare = number(text).is_ok() && !first.is_empty() && !self.header.is_export;
        let Some(kind) = self.header.headings[index].amount_type.as_deref().or(is_bare.then_some(first)) else {
            return parse::value(field, text, record);
        };
        let amount = whole_number(text, 1.0, (*min, limits::STAT))?;
        parse::checked(field, with_amount(field, record, kind, Some(amount)))
    }

    pub(super) fn clear_value(&self, index: usize, field: &Field, record: &mut Record) {
        let kind = self.header.headings[index].amount_type.as_deref();
        record.set(&field.key, kind.map(|kind| with_amount(field, record, kind, None)));
    }
}

/// The record's amounts with one type set or removed, under the spelling that it already has.
fn with_amount(field: &Field, record: &Record, kind: &str, amount: Option<i32>) -> Value {
    let spelling = field.amounts(record).into_iter().map(|(name, _)| name).find(|name| same_name(name, kind));
    field.group(record).with(spelling.unwrap_or(kind), amount).into()
}
