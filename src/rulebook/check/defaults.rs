//! What each field holds, which its default tells.

use super::Checker;
use super::names::{Scope, Visibility};
use super::words::WordSet;
use crate::rulebook::fault::{Fault, Span};
use crate::rulebook::formula::{Formula, FormulaTraits, Op};
use crate::rulebook::label::Label;
use crate::rulebook::program::{BookField, FieldKind, Holder};
use crate::rulebook::syntax::{Body, Expr, Form, Name, ParsedStatement, Section};
use crate::rulebook::table::TableRows;
use crate::schema::limits::{POOL, STAT};

/// A field, and the statement that declares it.
pub(super) type DeclaredField<'a> = (usize, &'a ParsedStatement);

impl<'a> Checker<'a> {
    /// Plain defaults are read first, then the numbers that follow from others, and last the dice, which may name any of
    /// those.
    pub(super) fn defaults(&mut self, mut declared: Vec<DeclaredField<'a>>) {
        crate::schema::sort_by_key(&mut declared, |(_, statement)| statement.section == Section::Pools);
        let formulas: Vec<Option<&Expr>> = declared.iter().map(|declared| self.plain_default(*declared)).collect();
        let mut dice = Vec::new();
        for (&(field, statement), formula) in declared.iter().zip(formulas) {
            self.scope = Scope::new(if self.book.fields[field].holder == Holder::Sheet {
                Visibility::SheetAbove
            } else {
                Visibility::Owner
            });
            match formula {
                Some(expr) if self.holds_dice(field, expr) => {
                    self.dice_fields.push(field);
                    dice.push((field, statement, expr));
                }
                Some(expr) => self.judging(field, statement, |checker| checker.derived(field, expr)),
                None => self.note_statement(statement, None),
            }
            if self.book.fields[field].holder == Holder::Sheet {
                self.book.sheet.push(field);
            }
        }
        for (field, statement, expr) in dice {
            self.book.fields[field].is_steady = self.steady.contains(&field);
            self.judging(field, statement, |checker| FieldKind::Dice(checker.dice_field(field, expr)));
        }
    }

    /// Gives a field the kind that `read` finds, and notes whether that was faulty.
    fn judging(&mut self, field: usize, statement: &ParsedStatement, read: impl FnOnce(&mut Self) -> FieldKind) {
        let faults = self.faults.len();
        self.book.fields[field].kind = read(self);
        self.note_statement(statement, None);
        if self.faults.len() > faults {
            self.faulty.push(field);
        }
    }

    /// Reads a default that is no formula, or else gives the formula.
    fn plain_default(&mut self, (field, statement): DeclaredField<'a>) -> Option<&'a Expr> {
        let faults = self.faults.len();
        self.scope = Scope::default();
        let kind = match &statement.body {
            Body::Options(_, options) => self.options(options),
            Body::Field(_, expr) if let Some(yes) = self.truth(expr) => FieldKind::Tick(yes),
            Body::Field(_, expr) if let Some(number) = expr.as_number().filter(|number| number.is_whole()) => {
                self.number(field, number.floor(), expr.span)
            }
            Body::Field(_, expr) if let Some(kind) = self.rows_offered(field, expr) => kind,
            Body::Field(_, expr) => return Some(expr),
            _ => FieldKind::Number(0),
        };
        if self.is_one_number(field) && !matches!(kind, FieldKind::Number(_)) {
            let label = &self.book.fields[field].label.text;
            self.fault(
                statement.span,
                format!("“{label}” is a number, so its default is one too, or a formula with no dice."),
            );
        }
        if self.faults.len() > faults || statement.is_faulty() {
            self.faulty.push(field);
        }
        self.set_kind(field, kind);
        None
    }

    pub(super) fn set_kind(&mut self, field: usize, kind: FieldKind) {
        if let FieldKind::Options(options) | FieldKind::SomeOf(options) = &kind {
            self.book.fields[field].words = options.iter().map(|option| self.add_word(option) as i64).collect();
        }
        self.book.fields[field].kind = kind;
    }

    /// Whether the app or the base needs it to be a number.
    fn is_one_number(&self, field: usize) -> bool {
        let BookField { is_maximum, is_the_bases, is_the_apps, .. } = self.book.fields[field];
        is_maximum || is_the_bases || is_the_apps
    }

    fn options(&mut self, options: &[Name]) -> FieldKind {
        let mut labels = Vec::new();
        let mut seen = WordSet::default();
        for option in options {
            let label = self.label_of(option);
            let word = self.add_word(&label);
            if seen.has(word) {
                self.fault(option.span, format!("“{}” is in this list twice.", label.text));
            }
            seen.insert(word);
            labels.push(label);
        }
        FieldKind::Options(labels)
    }

    fn number(&mut self, field: usize, number: i64, span: Span) -> FieldKind {
        if number.abs() > STAT.into() && !self.is_one_number(field) {
            self.widen(field);
        }
        let BookField { range: (least, most), label, .. } = &self.book.fields[field];
        let held = number.clamp((*least).into(), (*most).into());
        if number != held {
            let message = format!("“{}” is a whole number from {least} to {most}.", label.text);
            self.faults.push(Fault::new(span, message).mend(&held.to_string()));
        }
        FieldKind::Number(held as i32)
    }

    fn widen(&mut self, field: usize) {
        self.wide.push(field);
        if !self.is_one_number(field) {
            self.book.fields[field].range = (-POOL, POOL);
            self.book.fields[field].floor = -POOL;
        }
    }

    /// `one of Chart` or `some of Gear`, unless a field has those words for its name.
    fn rows_offered(&mut self, field: usize, expr: &Expr) -> Option<FieldKind> {
        let name = &expr.as_a_bare_name()?.name;
        let (is_several, key) = match name.key.split_once("_of_")? {
            ("one", key) => (false, key),
            ("some", key) => (true, key),
            _ => return None,
        };
        if self.is_a_name(&name.key) {
            return None;
        }
        let span = name.span.after_first_word(self.text).after_first_word(self.text);
        let written = span.of(self.text);
        let table = self.table_keyed(key);
        self.note_source(name, span, table);
        let words: Vec<usize> = match table.map(|table| &self.book.tables[table].rows) {
            Some(TableRows::Named(words)) => words.clone(),
            Some(TableRows::Numbered(_)) => {
                self.fault(span, format!("“{written}” finds its rows by number, so give this field a number."));
                Vec::new()
            }
            None if key == "conditions" => {
                let conditions = self.book.conditions.iter().map(|condition| condition.word);
                (!is_several).then_some(crate::rulebook::program::NONE).into_iter().chain(conditions).collect()
            }
            None => {
                let labels: Vec<&str> =
                    self.book.tables.iter().map(|table| &*table.label.text).chain(["Conditions"]).collect();
                let meant = self.nearest(written, &labels);
                let advice = if meant.is_some() {
                    String::new()
                } else {
                    format!(" Give it a section, “Table {written}:”.")
                };
                self.faults.push(
                    Fault::new(span, format!("there is no table “{written}”.{advice}")).suggest_for(written, meant),
                );
                Vec::new()
            }
        };
        if words.is_empty() && (table.is_some() || key != "conditions") {
            self.faulty.push(field);
            return Some(FieldKind::Number(0));
        }
        let options: Vec<Label> = words.into_iter().map(|word| self.book.words[word].clone()).collect();
        Some(if is_several { FieldKind::SomeOf(options) } else { FieldKind::Options(options) })
    }

    /// Whether a formula has a name in it, or calls anything that is not built in.
    pub(super) fn names_something(&self, expr: &Expr) -> bool {
        expr.any(&|part| match &part.form {
            Form::Name(path) => self.truth_named(path).is_none(),
            Form::Call(path) => self.built_in_call(path).is_none(),
            _ => false,
        })
    }

    /// Whether a field with this formula is worked out afresh at each use.
    fn holds_dice(&mut self, field: usize, expr: &Expr) -> bool {
        if self.is_one_number(field) {
            return false;
        }
        if self.book.fields[field].holder != Holder::Sheet || !self.names_something(expr) {
            return true;
        }
        // Only checking it tells a row's name from a counter's. It is checked again once its kind is known.
        let outer = std::mem::replace(&mut self.scope, Scope::new(Visibility::Owner));
        let notes = self.notes.take();
        let faults = self.faults.len();
        let misreadings = self.misreadings.len();
        let formula = self.formula(expr);
        self.faults.truncate(faults);
        self.misreadings.truncate(misreadings);
        (self.scope, self.notes) = (outer, notes);
        let mut reads_state = false;
        formula.visit(&mut |part| reads_state |= matches!(part.op, Op::State(..) | Op::Bears(..)));
        reads_state || formula.has(FormulaTraits::ROLLS)
    }

    fn derived(&mut self, field: usize, expr: &Expr) -> FieldKind {
        let formula = self.formula(expr);
        if formula.has(FormulaTraits::ROLLS) {
            let label = &self.book.fields[field].label.text;
            self.fault(expr.span, format!("“{label}” is one fixed number, so it has no dice."));
        }
        if self.follows_a_wide_field(&formula) {
            self.widen(field);
        }
        let hint = &mut self.book.fields[field].hint;
        *hint = format!("{}{}{hint}", expr.span.of(self.text), if hint.is_empty() { "" } else { ". " });
        FieldKind::Derived(formula)
    }

    fn follows_a_wide_field(&self, formula: &Formula) -> bool {
        let mut follows = false;
        formula.visit(&mut |part| follows |= matches!(part.op, Op::Field(field, _) if self.wide.contains(&field)));
        follows
    }
}
