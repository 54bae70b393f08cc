//! `Move list:`, whose cells become the values that a sheet would hold.

use serde_json::Value;

use super::Checker;
use super::names::Scope;
use crate::rulebook::fault::{Fault, Span};
use crate::rulebook::label::Label;
use crate::rulebook::move_terms::{self, Takes, Uses};
use crate::rulebook::program::{FieldKind, Holder};
use crate::rulebook::syntax::{Heading, Section, key_of};
use crate::schema::{self, Kind, Record, Row, json, limits, typed};

/// What a column gives each move.
#[derive(Clone, Copy)]
enum MoveColumn<'a> {
    Name,
    /// One of the rulebook's fields, or `Rule` or `Targets`.
    Field(usize),
    OfTheBase(&'a schema::Field),
    UpTo,
    Takes,
    Uses,
    When,
    Everyone,
}

/// The columns that are neither fields of the rulebook's nor of its base's.
const OURS: [(&str, MoveColumn); 5] = [
    ("Up to", MoveColumn::UpTo),
    ("Takes", MoveColumn::Takes),
    ("Uses", MoveColumn::Uses),
    ("When", MoveColumn::When),
    ("Everyone", MoveColumn::Everyone),
];

/// The move list, as far as it can be read before the fields are.
pub(super) struct MoveListOutline<'a> {
    titles: &'a [Span],
    rows: Vec<&'a [Span]>,
    /// The place of the column of names, and each row's word.
    names: usize,
    pub words: Vec<usize>,
}

impl<'a> Checker<'a> {
    pub(super) fn name_the_moves(&mut self) -> Option<MoveListOutline<'a>> {
        let heading: &'a Heading = self.headings.iter().find(|heading| heading.section == Section::MoveList)?;
        let (titles, rows) = self.rows_of(heading)?;
        let is_the_name = |title: &Span| key_of(title.of(self.text)) == "name";
        let names = titles.iter().position(is_the_name).unwrap_or_else(|| {
            if !titles[0].is_empty() {
                self.faults.push(Fault::new(titles[0], "the first heading of this list is “Name”.").mend("Name"));
            }
            0
        });
        let cells: Vec<Span> =
            rows.iter().map(|row| row.get(names).copied().unwrap_or(Span::at(row[0].start))).collect();
        cells.iter().for_each(|cell| self.note_move(*cell));
        self.book.move_names = cells.iter().map(|cell| self.label_at(*cell)).collect();
        let words = self.names_of_rows(&cells);
        Some(MoveListOutline { titles, rows, names, words })
    }

    pub(super) fn move_list(&mut self, MoveListOutline { titles, rows, names, .. }: MoveListOutline) {
        let column = |(place, title): (usize, &Span)| {
            if place == names { Some(MoveColumn::Name) } else { self.column_titled(*title) }
        };
        let columns: Vec<Option<MoveColumn>> = titles.iter().enumerate().map(column).collect();
        for cells in rows {
            let mut row = Row { values: Record::default(), is_everyones: false };
            for ((column, title), cell) in columns.iter().zip(titles).zip(cells) {
                let Some(column) = column.filter(|_| !cell.is_empty()) else { continue };
                match self.cell_of_a_move(column, *title, *cell) {
                    Ok(value) => match column {
                        MoveColumn::Everyone => row.is_everyones = value == true,
                        MoveColumn::Name => row.values.set("name", value),
                        MoveColumn::Field(field) => row.values.set(&self.book.fields[field].label.key, value),
                        MoveColumn::OfTheBase(field) => row.values.set(&field.key, value),
                        _ => row.values.set(&key_of(title.of(self.text)), value),
                    },
                    Err(fault) => self.faults.push(fault),
                }
            }
            self.book.moves.push(row);
        }
    }

    /// `None` after a fault, its own or its field's.
    fn column_titled(&mut self, title: Span) -> Option<MoveColumn<'a>> {
        let written = title.of(self.text);
        let key = key_of(title.of(self.text));
        if let Some(field) = self.field_keyed(Holder::Weapon, &key) {
            self.note_field(title, field);
            return (!self.faulty.contains(&field)).then_some(MoveColumn::Field(field));
        }
        let of_the_base = self.base.map_or(&[][..], |base| &base.weapon);
        let inherited = of_the_base.iter().map(|field| (field.label.as_str(), MoveColumn::OfTheBase(field)));
        let others: Vec<(&str, MoveColumn)> = inherited.chain(OURS).collect();
        let is_named = |(label, column): &&(&str, MoveColumn)| {
            key_of(label) == key || matches!(column, MoveColumn::OfTheBase(field) if field.key == key)
        };
        if let Some((_, column)) = others.iter().find(is_named) {
            return Some(*column);
        }
        let own = self
            .book
            .fields
            .iter()
            .filter(|field| field.holder == Holder::Weapon)
            .map(|field| field.label.text.as_str());
        let labels: Vec<&str> = own.chain(others.iter().map(|(label, _)| *label)).collect();
        let meant = self.nearest(written, &labels);
        let item = self.weapon_word();
        let advice = if meant.is_some() {
            String::new()
        } else {
            format!(" Give it a line under “{}:”.", self.weapon_title())
        };
        if !title.is_empty() {
            self.faults.push(
                Fault::new(title, format!("a {item} has no field “{written}”.{advice}")).suggest_for(written, meant),
            );
        }
        None
    }

    fn cell_of_a_move(&mut self, column: MoveColumn, title: Span, cell: Span) -> Result<Value, Fault> {
        self.scope = Scope::default();
        let written = cell.of(self.text);
        let worded = |advice: String| {
            Fault::new(cell, format!("“{written}” does not fit under “{}”. {advice}.", title.of(self.text)))
        };
        let number_or_text = || written.parse::<i32>().map_or_else(|_| written.into(), Value::from);
        match column {
            MoveColumn::Name => Ok(self.label_at(cell).text.into()),
            MoveColumn::Field(field) => self.value_of(field, title, cell),
            MoveColumn::OfTheBase(field) => self.value_of_the_bases(field, title, cell),
            MoveColumn::UpTo if written.eq_ignore_ascii_case("all") => Ok(Value::Null),
            MoveColumn::UpTo => self.whole_number((1, limits::FIGHTERS as i32), title, cell),
            MoveColumn::Takes => Takes::read(written).map(|_| number_or_text()).map_err(worded),
            MoveColumn::Uses => Uses::read(written).map(|_| number_or_text()).map_err(worded),
            MoveColumn::When => {
                let read = self.formula_in(cell);
                self.scope = Scope::new(super::names::Visibility::TwoFighters);
                if let Ok(expr) = &read {
                    self.when(expr);
                }
                self.note_formula(cell);
                read.map(|_| written.into())
            }
            MoveColumn::Everyone => self.tick(title, cell),
        }
    }

    fn value_of(&mut self, field: usize, title: Span, cell: Span) -> Result<Value, Fault> {
        match &self.book.fields[field].kind {
            FieldKind::Tick(_) => self.tick(title, cell),
            FieldKind::Options(_) => self.option_of(field, cell),
            FieldKind::SomeOf(_) => {
                let mut start = cell.start;
                let item = |written: &str| {
                    let item = Span { start, end: start + written.len() };
                    start = item.end + 1;
                    item.trimmed(self.text)
                };
                let items: Vec<Span> =
                    cell.of(self.text).split(',').map(item).filter(|item| !item.is_empty()).collect();
                items.into_iter().map(|item| self.option_of(field, item)).collect()
            }
            FieldKind::Dice(_) => {
                let expr = self.formula_in(cell)?;
                let dice = self.dice_field(field, &expr);
                self.note_formula(cell);
                Ok(dice.text().into())
            }
            _ => self.whole_number(self.book.fields[field].range, title, cell).map_err(|mut fault| {
                if self.formula_in(cell).is_ok_and(|expr| {
                    expr.as_number().is_none_or(|number| !number.is_whole()) && expr.as_a_bare_name().is_none()
                }) {
                    fault.message += &format!(
                        " For it to hold dice, fractions or formulas, give it a default such as “0d6” under “{}:”.",
                        self.weapon_title()
                    );
                }
                fault
            }),
        }
    }

    fn option_of(&mut self, field: usize, cell: Span) -> Result<Value, Fault> {
        let Label { key, .. } = self.label_at(cell);
        let words = self.words_of(field);
        let own = &self.book.fields[field];
        if self.book.word(&key).is_some_and(|word| words.has(word)) {
            self.note_word(cell, Some(field));
            return Ok(key.into());
        }
        let targets = targets_meant(&key).filter(|_| own.is_the_apps && own.label.key == move_terms::TARGETS.key);
        let is_the_rule = own.is_the_apps && own.label.key == move_terms::RULE_KEY;
        let mut fault = self.not_among(
            &super::words::WordPlace { words, owner: own.label.text.clone(), noun: "option", field: None },
            cell,
        );
        if let Some(targets) = targets {
            return Err(Fault::new(cell, format!("here that is written “{targets}”.")).respell(targets));
        }
        if is_the_rule && fault.mend.is_none() {
            fault.message = format!("there is no rule “{0}”. Give it a section, “Rule {0}:”.", cell.of(self.text));
        }
        Err(fault)
    }

    fn value_of_the_bases(&mut self, field: &schema::Field, title: Span, cell: Span) -> Result<Value, Fault> {
        let written = cell.of(self.text);
        match &field.kind {
            Kind::Choice(choices) => {
                let labels: Vec<&str> = choices.iter().map(|choice| choice.label.as_str()).collect();
                let chosen = choices
                    .iter()
                    .find(|choice| [&choice.key, &choice.label].iter().any(|own| key_of(own) == key_of(written)));
                let fault = || {
                    Fault::new(
                        cell,
                        format!("“{}” has no option “{written}”. Its options are {}.", field.label, labels.join(", ")),
                    )
                };
                chosen.map(schema::ChoiceValue::value).ok_or_else(|| fault().suggest(self.nearest(written, &labels)))
            }
            Kind::Amounts { min, first, .. } => {
                let range = (*min, limits::STAT);
                let amounts = match self.whole_number(range, title, cell) {
                    Ok(amount) => return Ok(Record::default().with(first, amount).into()),
                    Err(_) => typed::named_amounts(written, range).unwrap_or_default(),
                };
                let amounts: Option<Vec<_>> = amounts.into_iter().map(|(name, amount)| Some((name, amount?))).collect();
                let amounts = amounts.filter(|amounts| !amounts.is_empty()).map(json::object);
                amounts.ok_or_else(|| {
                    self.misfit(cell, title, &format!("a number, or amounts such as “{first} 5, fire 2”"))
                })
            }
            _ => Ok(written.into()),
        }
    }

    fn tick(&self, title: Span, cell: Span) -> Result<Value, Fault> {
        let tick = self.formula_in(cell).ok().and_then(|expr| self.truth(&expr));
        tick.map(Value::from).ok_or_else(|| self.misfit(cell, title, "yes or no"))
    }

    fn whole_number(&self, (least, most): (i32, i32), title: Span, cell: Span) -> Result<Value, Fault> {
        let number = self.formula_in(cell).ok().and_then(|expr| expr.as_number()).filter(|number| number.is_whole());
        match number.map(|number| number.floor()) {
            Some(number) if (least.into()..=most.into()).contains(&number) => Ok(number.into()),
            Some(_) => Err(self.misfit(cell, title, &format!("whole numbers from {least} to {most}"))),
            None => Err(self.misfit(cell, title, "whole numbers")),
        }
    }
}

/// Our word for targets as people ordinarily put them, such as "All enemies" or "One ally", given their key.
fn targets_meant(key: &str) -> Option<&'static str> {
    let is_filler =
        |word: &&str| matches!(*word, "a" | "an" | "one" | "1" | "single" | "the" | "whole" | "all" | "every" | "each");
    let is_all = key.split('_').any(|word| matches!(word, "all" | "every" | "each"));
    Some(match key.split('_').filter(|word| !is_filler(word)).collect::<Vec<_>>()[..] {
        ["enemies" | "foes" | "opponents"] => "Enemies",
        ["enemy" | "foe" | "opponent"] => {
            if is_all {
                "Enemies"
            } else {
                "Enemy"
            }
        }
        ["allies" | "friends" | "party"] => "Allies",
        ["ally" | "friend"] => {
            if is_all {
                "Allies"
            } else {
                "Ally"
            }
        }
        ["user" | "caster" | "oneself" | "yourself" | "me"] => "Self",
        ["fallen" | "downed", "ally" | "friend"] if !is_all => "Fallen",
        _ => return None,
    })
}
