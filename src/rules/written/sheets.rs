//! Works out a sheet's numbers: those that are typed in, those that follow from them, and what modifiers make of both.

use crate::rulebook::NO_NUMBERS;
use std::sync::{Arc, Mutex, PoisonError};

use crate::dice::Role;
use crate::rulebook::{FieldKind, Rulebook, Run, Setting, Stop};

use crate::schema::{Field, Kind, Record};

pub(super) struct Sheets {
    book: Arc<Rulebook>,
    /// By the rulebook's field, one that reads what is typed in. It follows no formula of the rulebook's.
    typed: Vec<Option<Field>>,
    /// A form asks about one sheet once for each of its fields.
    last: Mutex<Option<(Record, Arc<Numbers>)>>,
}

#[derive(Clone)]
pub(super) struct Numbers {
    /// By the rulebook's field. A tick is 1 or 0, and an option is its number, from 1.
    pub values: Vec<i32>,
    /// The sheet, with each of the base's numbers that the rulebook has a new default for written in.
    pub filled: Record,
    /// Why a field that follows from others has no value. It then reads as near 0 as it may.
    pub stop: Option<Stop>,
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

    pub(super) fn plain(&self, sheet: &Record) -> Arc<Numbers> {
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, numbers)) = last.as_ref().filter(|(known, _)| known == sheet) {
            return numbers.clone();
        }
        last.insert((sheet.clone(), Arc::new(self.work_out(sheet, &[], None)))).1.clone()
    }

    /// Fields that follow from a modified number follow it, but every maximum stays as it is in `plain`.
    pub(super) fn modified(&self, sheet: &Record, modifiers: &[(&Field, i32)], plain: &Numbers) -> Numbers {
        let numbers = self.work_out(sheet, modifiers, Some(plain));
        Numbers { stop: plain.stop.clone().or(numbers.stop), ..numbers }
    }

    fn work_out(&self, sheet: &Record, modifiers: &[(&Field, i32)], plain: Option<&Numbers>) -> Numbers {
        let (book, blank) = (&*self.book, Setting::new(&self.book));
        let mut run = Run::new(book, &blank, [NO_NUMBERS; 2], true);
        let mut numbers = Numbers { values: vec![0; book.fields.len()], filled: sheet.clone(), stop: None };
        let inherited =
            || (0..book.fields.len()).filter(|place| book.fields[*place].is_the_bases && book.fields[*place].line == 0);
        // The base's own numbers may follow from one that has just been given a new default.
        let own = book.sheet_in_order().iter().flat_map(|&place| {
            let revised = book.fields[place].is_the_bases.then(inherited);
            [place].into_iter().chain(revised.into_iter().flatten())
        });
        for place in inherited().chain(own) {
            let (field, Some(typed)) = (&book.fields[place], &self.typed[place]) else { continue };
            let mut number = match (&field.kind, plain) {
                (_, Some(plain)) if field.is_maximum => plain.values[place],
                (FieldKind::Derived(_), _) if typed.given(sheet).is_none() => {
                    let derived =
                        run.derived(place).map_err(|halt| numbers.stop.get_or_insert(book.stop_on_a_sheet(halt)));
                    derived.ok().flatten().unwrap_or(field.range.0.max(0))
                }
                _ => value(typed, &numbers.filled),
            };
            if field.is_the_bases && (field.line > 0 || (field.is_maximum && plain.is_some())) {
                numbers.filled.set(&typed.key, number);
            }
            if !field.is_maximum && typed.range(sheet).is_some() {
                let change = modifiers.iter().find(|(stat, _)| *stat == typed).map_or(0, |(_, change)| *change);
                number = number.saturating_add(change).clamp(field.floor, field.range.1);
            }
            numbers.values[place] = number;
            run.set_number(Role::Attacker, place, number.into());
        }
        numbers
    }
}
