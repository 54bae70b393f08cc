//! The sections that declare fields, pools, counters and kept numbers.

use super::Checker;
use crate::rulebook::HP;
use crate::rulebook::base::Base;
use crate::rulebook::fault::Span;
use crate::rulebook::label::Label;
use crate::rulebook::limits;
use crate::rulebook::move_terms::{self, MOST_ATTACKS};
use crate::rulebook::program::{BookField, FieldKind, Holder, StateField};
use crate::rulebook::syntax::{Body, Name, ParsedStatement, Section, key_of};
use crate::schema::limits::{POOL, STAT};

const MAX_HP: &str = "max_hp";
pub(super) const ATTACKS_PER_TURN: &str = "attacks_per_turn";

impl BookField {
    pub(super) fn new(holder: Holder, label: Label, kind: FieldKind) -> Self {
        let hint = String::new();
        let range = (-STAT, STAT);
        BookField {
            holder,
            label,
            hint,
            line: 0,
            kind,
            range,
            floor: -STAT,
            is_maximum: false,
            is_granted: false,
            is_the_bases: false,
            is_the_apps: false,
            is_steady: false,
            words: Default::default(),
            moved_by: 0,
        }
    }

    fn into_maximum(self, least: i32) -> Self {
        BookField { range: (least, POOL), is_maximum: true, ..self }
    }
}

impl StateField {
    pub(super) fn new(label: Label, maximum: Option<usize>, is_the_bases: bool) -> Self {
        StateField { label, note: String::new(), maximum, range: (0, STAT), kept: None, is_the_bases }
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
    /// Declares them all, and only then reads their defaults, so that a fault can say where a name is. `moves` are the
    /// words of the move list's names.
    pub(super) fn fields(&mut self, moves: &[usize]) {
        self.book.damage_takes = vec![HP];
        self.book.state.push(StateField::new(Label::of("HP"), None, self.base.is_some()));
        if let Some(base) = self.base {
            self.inherit(base);
        }
        self.book.first_target =
            self.add(BookField::new(Holder::Attack, Label::of("First target"), FieldKind::Tick(true)));
        let mut declared = Vec::new();
        let inherited_state = self.book.state.len();
        for statement in self.statements.iter().filter(|statement| !statement.section.runs()) {
            let Some(name) = self.defined(statement) else { continue };
            let field = holder(statement.section).map(|holder| self.declare(holder, name, statement));
            self.note_declaration(name, field, statement);
            declared.extend(field.map(|field| (field, statement)));
            if matches!(statement.section, Section::Pools | Section::Counters | Section::Kept) {
                self.declare_state(name, field, statement);
                if self.book.state.len() - inherited_state == limits::STATE + 1 {
                    self.fault(name.span, "a rulebook has 32 pools, counters and kept numbers at most, besides HP.");
                }
            }
            if field == Some(self.book.first_target + limits::FIELDS + 1) {
                self.fault(name.span, "a rulebook has 100 fields at most.");
            }
        }
        self.book.state[HP].maximum = self.field_keyed(Holder::Sheet, MAX_HP);
        self.add_the_apps(moves);
        self.defaults(declared);
    }

    fn declare_state(&mut self, name: &Name, maximum: Option<usize>, statement: &ParsedStatement) {
        let mut state =
            StateField { note: statement.note.clone(), ..StateField::new(self.label_of(name), maximum, false) };
        match &statement.body {
            Body::Counter(_, Some((span, range))) => state.range = self.range_of_a_counter(*range, *span),
            Body::Field(_, expr) if statement.section == Section::Kept => {
                let start = expr
                    .as_number()
                    .filter(|start| start.is_whole())
                    .and_then(|start| i32::try_from(start.floor()).ok());
                state.kept = start.filter(|start| (0..=POOL).contains(start));
                state.range = (0, POOL);
                if state.kept.is_none() {
                    self.fault(expr.span, "a kept number starts at a whole number from 0 to 1,000,000.");
                }
            }
            Body::Options(..) if statement.section == Section::Kept => {
                self.fault(statement.span, "a kept number starts at a whole number, as in “XP = 0”.");
            }
            _ => {}
        }
        self.book.state.push(state);
    }

    fn range_of_a_counter(&mut self, [low, high]: [i64; 2], span: Span) -> (i32, i32) {
        if low > 0 || high < 0 {
            self.fault(span, "a counter starts at 0, so its range goes from 0 or less to 0 or more, as in “-6 to 6”.");
        } else if low < (-POOL).into() || high > POOL.into() {
            self.fault(span, "a counter's range stays within ±1,000,000.");
        } else {
            return (low as i32, high as i32);
        }
        (0, STAT)
    }

    /// Adds the fields that every system has and that formulas can read, but for those whose names the text has taken.
    fn add_the_apps(&mut self, moves: &[usize]) {
        if self.book.attacks_per_turn.is_none() {
            let field = self.add_attacks_per_turn();
            self.book.sheet.push(field);
        }
        let targets = move_terms::TARGETS.choices().iter().map(|choice| Label::of(&choice.label)).collect();
        let rules = self.book.rules.iter().map(|rule| rule.label.clone()).collect();
        for (name, kind) in
            [("Name", FieldKind::Name), ("Rule", FieldKind::Options(rules)), ("Targets", FieldKind::Options(targets))]
        {
            let label = Label::of(name);
            if self.field_keyed(Holder::Weapon, &label.key).is_none() {
                let words = moves.iter().map(|word| *word as i64).collect();
                let field = self.add(BookField {
                    is_the_apps: true,
                    words,
                    ..BookField::new(Holder::Weapon, label, FieldKind::Given)
                });
                self.set_kind(field, kind);
            }
        }
    }

    fn add_attacks_per_turn(&mut self) -> usize {
        let plain = BookField::new(Holder::Sheet, Label::of("Attacks per turn"), FieldKind::Number(1));
        let field = self.add(BookField { range: (0, MOST_ATTACKS.into()), floor: 0, is_the_apps: true, ..plain });
        *self.book.attacks_per_turn.insert(field)
    }

    fn add(&mut self, field: BookField) -> usize {
        let is_spelt_as_stored = !field.is_the_bases;
        let label_keys = if is_spelt_as_stored { field.label.key.clone() } else { key_of(&field.label.text) };
        self.book.label_keys.push(label_keys);
        self.book.fields.push(field);
        self.book.fields.len() - 1
    }

    fn inherit(&mut self, base: &Base) {
        for number in &base.numbers {
            let label = Label { text: number.label.replace('%', "").trim().to_owned(), key: number.key.clone() };
            let range = (number.min, number.max);
            let is_maximum = number.is_maximum;
            self.add(BookField {
                range,
                floor: number.floor,
                is_maximum,
                is_the_bases: true,
                ..BookField::new(Holder::Sheet, label, FieldKind::Given)
            });
        }
        self.book.readable = self.book.fields.len();
        for readable in base.readable {
            let kind = if readable.is_test { FieldKind::Tick(false) } else { FieldKind::Given };
            self.add(BookField::new(Holder::Attack, Label::of(readable.name), kind));
        }
        for state in &base.state {
            let label = Label { text: state.label.clone(), key: state.key.clone() };
            let maximum = base.numbers.iter().position(|number| Some(&number.key) == state.maximum.as_ref());
            self.book.state.push(StateField::new(label, maximum, true));
        }
        self.book.steps = vec![None; base.steps.len()];
        self.book.hit_step = base.steps.iter().position(|step| step.name == "Hit").unwrap_or_default();
        self.book.has_boosts = base.boosts_numbers;
    }

    fn declare(&mut self, holder: Holder, name: &Name, statement: &ParsedStatement) -> usize {
        let inherited =
            self.field_keyed(Holder::Sheet, &name.key).filter(|field| self.book.fields[*field].is_the_bases);
        let blank = |text, key| BookField::new(holder, Label { text, key }, FieldKind::Number(0));
        let field = match (statement.section, inherited) {
            (Section::Sheet, Some(field)) => field,
            (Section::Sheet, _) if name.key == MAX_HP => {
                self.add(blank("Max HP".into(), MAX_HP.into()).into_maximum(1))
            }
            (Section::Sheet, _) if name.key == ATTACKS_PER_TURN => self.add_attacks_per_turn(),
            (Section::Pools, _) => {
                self.add(blank(format!("Max {}", self.label(name)), format!("max_{}", name.key)).into_maximum(0))
            }
            _ => self.add(blank(self.label(name), name.key.clone())),
        };
        self.book.fields[field].line = self.line_starts.line(statement.span);
        self.book.fields[field].hint.clone_from(&statement.note);
        self.book.fields[field].is_granted = statement.is_granted;
        field
    }
}
