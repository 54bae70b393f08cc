//! Works out a sheet's numbers: those that are typed in, those that follow from them, and what conditions make of both.

use std::sync::{Arc, Mutex, PoisonError};

use crate::dice::Role;
use crate::rulebook::{FieldKind, Halt, Holder, NO_NUMBERS, Rulebook, Run, Setting};
use crate::schema::{Field, Kind, Record};

pub(super) struct Sheets {
    book: Arc<Rulebook>,
    /// For each of the rulebook's fields, a form field that reads only the typed value, without the rulebook's formula.
    typed: Vec<Option<Field>>,
    /// A form asks about one sheet once for each of its fields.
    last: Mutex<Option<(Record, Arc<SheetNumbers>)>>,
}

#[derive(Clone)]
pub(super) struct SheetNumbers {
    /// By the rulebook's field. A tick is 1 or 0, and an option is its number, from 1.
    pub values: Vec<i32>,
    /// The sheet, with each of the base's numbers that the rulebook has a new default for written in.
    pub filled: Record,
    /// Why a field that follows from others has no value. It then reads as near 0 as it may.
    pub halt: Option<Halt>,
}

/// What a field that holds a number, a tick or an option holds, as the language numbers it.
pub(super) fn value(field: &Field, record: &Record) -> i32 {
    match field.kind {
        Kind::Flag { .. } => field.is_on(record).into(),
        Kind::Choice(_) => field.chosen_index(record) as i32 + 1,
        _ => field.number(record),
    }
}

impl Sheets {
    pub(super) fn new(book: Arc<Rulebook>, typed: Vec<Option<Field>>) -> Self {
        Sheets { book, typed, last: Mutex::default() }
    }

    pub(super) fn plain(&self, sheet: &Record) -> Arc<SheetNumbers> {
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, numbers)) = last.as_ref().filter(|(known, _)| known == sheet) {
            return numbers.clone();
        }
        last.insert((sheet.clone(), Arc::new(self.work_out(sheet, &[], None)))).1.clone()
    }

    /// `amounts` says how far each field is moved. Those that follow from a moved one follow it, but every maximum
    /// stays as it is in `plain`.
    pub(super) fn moved(&self, sheet: &Record, amounts: &[i64], plain: &SheetNumbers) -> SheetNumbers {
        let numbers = self.work_out(sheet, amounts, Some(plain));
        SheetNumbers { halt: plain.halt.or(numbers.halt), ..numbers }
    }

    /// How far some of the rulebook's conditions move each field.
    pub(super) fn shifts(&self, sheet: &Record, conditions: i32, plain: &SheetNumbers) -> Result<Vec<i64>, Halt> {
        let setting = self.setting(sheet, &plain.values);
        Run::new(&self.book, &setting, [NO_NUMBERS; 2], true).shifts(conditions)
    }

    /// A setting whose attacker has these numbers, and this sheet's `some of` fields.
    pub(super) fn setting(&self, sheet: &Record, values: &[i32]) -> Setting {
        let mut setting = Setting::new(&self.book);
        for (place, (field, typed)) in self.book.fields.iter().zip(&self.typed).enumerate() {
            match (&field.kind, typed, values.get(place)) {
                _ if field.holder != Holder::Sheet => {}
                (FieldKind::SomeOf(_), Some(typed), _) => {
                    setting.set_held(&self.book, place, &typed.chosen_places(sheet))
                }
                (_, _, Some(value)) => setting.set(place, Role::Attacker, *value),
                _ => {}
            }
        }
        setting
    }

    fn work_out(&self, sheet: &Record, amounts: &[i64], plain: Option<&SheetNumbers>) -> SheetNumbers {
        let book = &*self.book;
        let blank = self.setting(sheet, &[]);
        let mut run = Run::new(book, &blank, [NO_NUMBERS; 2], true);
        let mut numbers = SheetNumbers { values: vec![0; book.fields.len()], filled: sheet.clone(), halt: None };
        let unwritten = || {
            let fields = book.fields.iter().enumerate();
            fields.filter(|(_, field)| field.holder == Holder::Sheet && field.line == 0).map(|(place, _)| place)
        };
        // The base's own numbers may follow from one that has just been given a new default.
        let own = book.sheet_in_order().iter().flat_map(|&place| {
            let revised = book.fields[place].is_the_bases.then(unwritten);
            [place].into_iter().chain(revised.into_iter().flatten())
        });
        for place in unwritten().chain(own) {
            let (field, Some(typed)) = (&book.fields[place], &self.typed[place]) else { continue };
            let mut number = match (&field.kind, plain) {
                (_, Some(plain)) if field.is_maximum => plain.values[place],
                (FieldKind::Derived(_), _) if typed.given(sheet).is_none() => {
                    let derived = run.derived(place).map_err(|halt| numbers.halt.get_or_insert(halt));
                    derived.ok().flatten().unwrap_or(field.range.0.max(0))
                }
                _ => value(typed, &numbers.filled),
            };
            if field.is_the_bases && (field.line > 0 || (field.is_maximum && plain.is_some())) {
                numbers.filled.set(&typed.key, number);
            }
            if !field.is_maximum && typed.range(sheet).is_some() {
                let moved = amounts.get(place).map_or(0, |amount| *amount).saturating_add(number.into());
                number = moved.clamp(field.floor.into(), field.range.1.into()) as i32;
            }
            numbers.values[place] = number;
            run.set_number(Role::Attacker, place, number.into());
        }
        numbers
    }
}
