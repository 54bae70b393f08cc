//! The sections that declare fields, pools and counters.

use super::Checker;
use super::names::{Scope, Sight};
use crate::rulebook::HP;
use crate::rulebook::base::Base;
use crate::rulebook::fault::Fault;
use crate::rulebook::formula::Traits;
use crate::rulebook::limits;
use crate::rulebook::program::{Field, FieldKind, Holder, Label, StateField};
use crate::rulebook::syntax::{Body, Expr, Name, Section, Statement, foreign_dice, key_of};
use crate::schema::limits::{POOL, STAT};

const MAX_HP: &str = "max_hp";

impl Label {
    fn of(text: &str) -> Self {
        Label { text: text.to_owned(), key: key_of(text) }
    }
}

impl Field {
    fn new(holder: Holder, label: Label, kind: FieldKind) -> Self {
        let (hint, range) = (String::new(), (-STAT, STAT));
        Field {
            holder,
            label,
            hint,
            line: 0,
            kind,
            range,
            floor: -STAT,
            is_maximum: false,
            is_the_bases: false,
            is_the_apps: false,
            is_steady: false,
            words: Default::default(),
            moved_by: 0,
        }
    }

    fn into_maximum(self, least: i32) -> Self {
        Field { range: (least, POOL), is_maximum: true, ..self }
    }
}

pub(super) fn holder(section: Section) -> Option<Holder> {
    match section {
        Section::Sheet | Section::Pools => Some(Holder::Sheet),
        Section::Weapon => Some(Holder::Weapon),
        Section::Action => Some(Holder::Action),
        Section::Switches => Some(Holder::Switches),
        _ => None,
    }
}

impl Checker<'_> {
    /// Declares them all, and only then reads their defaults, so that a fault can say where a name is.
    pub(super) fn fields(&mut self) {
        self.book.words.push(Label::of("None"));
        self.book.damage_takes = vec![HP];
        let hp = StateField {
            label: Label::of("HP"),
            note: String::new(),
            maximum: None,
            range: (0, STAT),
            kept: None,
            is_the_bases: false,
        };
        self.book.state.push(StateField { is_the_bases: self.base.is_some(), ..hp });
        if let Some(base) = self.base {
            self.inherit(base);
        }
        self.book.first_target = self.add(Field::new(Holder::Attack, Label::of("First target"), FieldKind::Tick(true)));
        let (mut declared, inherited_state) = (Vec::new(), self.book.state.len());
        for statement in self.statements.iter().filter(|statement| !statement.section.runs()) {
            let Some(name) = self.defined(statement) else { continue };
            let field = holder(statement.section).map(|holder| self.declare(holder, name, statement));
            self.note_declaration(name, field, statement);
            declared.extend(field.map(|field| (field, statement)));
            if matches!(statement.section, Section::Pools | Section::Counters) {
                let label = Label { text: self.label(name), key: name.key.clone() };
                let note = statement.note.clone();
                self.book.state.push(StateField {
                    label,
                    note,
                    maximum: field,
                    range: (0, STAT),
                    kept: None,
                    is_the_bases: false,
                });
                if self.book.state.len() - inherited_state == limits::STATE + 1 {
                    self.fault(name.span, "a rulebook has 12 pools and counters at most, besides HP.");
                }
            }
            if field == Some(self.book.first_target + limits::FIELDS + 1) {
                self.fault(name.span, "a rulebook has 100 fields at most.");
            }
        }
        self.book.state[HP].maximum = self.field_keyed(Holder::Sheet, MAX_HP);
        for pools in [false, true] {
            for (field, statement) in declared.iter().filter(|(_, line)| (line.section == Section::Pools) == pools) {
                self.read_default(*field, statement);
            }
        }
    }

    fn add(&mut self, field: Field) -> usize {
        let is_spelt_as_stored = !field.is_the_bases;
        self.spoken.push(if is_spelt_as_stored { field.label.key.clone() } else { key_of(&field.label.text) });
        self.book.fields.push(field);
        self.book.fields.len() - 1
    }

    fn inherit(&mut self, base: &Base) {
        for number in &base.numbers {
            let label = Label { text: number.label.replace('%', "").trim().to_owned(), key: number.key.clone() };
            let (range, is_maximum) = ((number.min, number.max), number.is_maximum);
            self.add(Field {
                range,
                floor: number.floor,
                is_maximum,
                is_the_bases: true,
                ..Field::new(Holder::Sheet, label, FieldKind::Given)
            });
        }
        self.book.readable = self.book.fields.len();
        for readable in base.readable {
            let kind = if readable.is_test { FieldKind::Tick(false) } else { FieldKind::Given };
            self.add(Field::new(Holder::Attack, Label::of(readable.name), kind));
        }
        for state in &base.state {
            let label = Label { text: state.label.clone(), key: state.key.clone() };
            let maximum = base.numbers.iter().position(|number| Some(&number.key) == state.maximum.as_ref());
            self.book.state.push(StateField {
                label,
                note: String::new(),
                maximum,
                range: (0, STAT),
                kept: None,
                is_the_bases: true,
            });
        }
        self.book.steps = vec![None; base.steps.len()];
        self.book.hit_step = base.steps.iter().position(|step| step.name == "Hit").unwrap_or_default();
        self.book.has_boosts = base.boosts_numbers;
    }

    fn declare(&mut self, holder: Holder, name: &Name, statement: &Statement) -> usize {
        let inherited =
            self.field_keyed(Holder::Sheet, &name.key).filter(|field| self.book.fields[*field].is_the_bases);
        let blank = |text, key| Field::new(holder, Label { text, key }, FieldKind::Number(0));
        let field = match (statement.section, inherited) {
            (Section::Sheet, Some(field)) => field,
            (Section::Sheet, _) if name.key == MAX_HP => {
                self.add(blank("Max HP".into(), MAX_HP.into()).into_maximum(1))
            }
            (Section::Pools, _) => {
                self.add(blank(format!("Max {}", self.label(name)), format!("max_{}", name.key)).into_maximum(0))
            }
            _ => self.add(blank(self.label(name), name.key.clone())),
        };
        self.book.fields[field].line = self.line_starts.line(statement.span);
        self.book.fields[field].hint.clone_from(&statement.note);
        field
    }

    fn read_default(&mut self, field: usize, statement: &Statement) {
        let faults = self.faults.len();
        let is_on_sheet = self.book.fields[field].holder == Holder::Sheet;
        self.scope = Scope::new(if is_on_sheet { Sight::SheetAbove } else { Sight::Nothing });
        let kind = match &statement.body {
            Body::Options(_, options) => self.options(options),
            Body::Field(_, expr) => self.default(field, expr),
            _ => FieldKind::Number(0),
        };
        self.note_statement(statement, None);
        let Field { is_maximum, is_the_bases, label, .. } = &self.book.fields[field];
        if (*is_maximum || *is_the_bases) && !matches!(kind, FieldKind::Number(_) | FieldKind::Derived(_)) {
            let message =
                format!("“{}” is a number, so its default is one too, or a formula with no dice.", label.text);
            self.fault(statement.span, message);
        }
        if self.faults.len() > faults || statement.is_faulty() {
            self.faulty.push(field);
        }
        if let FieldKind::Options(options) = &kind {
            let mut word = |option: &Label| {
                self.book.word(&option.key).unwrap_or_else(|| {
                    self.book.words.push(option.clone());
                    self.book.words.len() - 1
                }) as i64
            };
            let words = options.iter().map(&mut word).collect();
            self.book.fields[field].words = words;
        }
        self.book.fields[field].kind = kind;
        if is_on_sheet {
            self.book.sheet.push(field);
        }
    }

    fn options(&mut self, options: &[Name]) -> FieldKind {
        let mut labels: Vec<Label> = Vec::new();
        for option in options {
            if labels.iter().any(|label| label.key == option.key) {
                self.fault(option.span, format!("“{}” is in this list twice.", self.label(option)));
            }
            labels.push(Label { text: self.label(option), key: option.key.clone() });
        }
        FieldKind::Options(labels)
    }

    fn default(&mut self, field: usize, expr: &Expr) -> FieldKind {
        let Field { holder, range: (least, most), is_maximum, is_the_bases, .. } = self.book.fields[field];
        if let Some(yes) = self.truth(expr) {
            return FieldKind::Tick(yes);
        }
        if let Some(number) = expr.as_number().filter(|number| number.is_whole()) {
            let held = number.floor().clamp(least.into(), most.into()) as i32;
            if number != held.into() {
                let message =
                    format!("“{}” is a whole number from {least} to {most}.", self.book.fields[field].label.text);
                self.faults.push(Fault::new(expr.span, message).mend(&held.to_string()));
            }
            return FieldKind::Number(held);
        }
        if self.first_name(expr).is_none() && !is_maximum && !is_the_bases {
            return FieldKind::Dice(self.dice_field(expr));
        }
        if let Some(fault) = self.first_name(expr).and_then(|name| foreign_dice(self.text, name.span))
            && holder != Holder::Sheet
        {
            self.faults.push(fault);
            return FieldKind::Number(0);
        }
        if holder != Holder::Sheet {
            let message = "only a sheet's field can follow from other fields. This one's default is a number, yes or no, \
                           dice, or options such as “Light | Heavy”.";
            self.fault(expr.span, message);
            return FieldKind::Number(0);
        }
        let formula = self.formula(expr);
        if formula.has(Traits::ROLLS) && (is_maximum || is_the_bases) {
            self.fault(
                expr.span,
                format!("“{}” is one fixed number, so it has no dice.", self.book.fields[field].label.text),
            );
        } else if formula.has(Traits::ROLLS) {
            let message = "a field is either dice with no names, or follows from other fields with no dice. Add the two \
                           together in a line of “Attack:”.";
            self.fault(expr.span, message);
        }
        let hint = &mut self.book.fields[field].hint;
        *hint = format!("{}{}{hint}", expr.span.of(self.text), if hint.is_empty() { "" } else { ". " });
        FieldKind::Derived(formula)
    }
}
