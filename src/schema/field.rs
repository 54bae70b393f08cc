use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde_json::Value;

use super::rows::Rows;
use super::{ChoiceValue, Choices, Record, Row, limits};

/// One named value of a sheet, an action or a set of switches. Copies are cheap.
///
/// Reading never fails: a missing value gives the default and a number is held to its range, so the rules cannot
/// overflow on data that was never checked. `check` is what refuses bad values.
#[derive(Clone, Debug)]
pub(crate) struct Field(Arc<FieldDefinition>);

#[derive(Clone, Debug)]
pub(crate) struct FieldDefinition {
    pub key: String,
    pub label: String,
    pub hint: String,
    /// Other headings that a spreadsheet may give it.
    pub aliases: &'static [&'static str],
    pub kind: Kind,
    pub refers: Option<Refers>,
    /// Whether it matters, given the rest of its record. Forms hide it otherwise.
    pub applies: fn(&Record) -> bool,
    /// It is one of the fields that a move has in every system.
    pub is_standard: bool,
    /// It is an option that the GM grants, such as a sneak or good footing, so advice leaves it as it is set.
    pub is_granted: bool,
    /// For a list, the entries that a sheet can have by their names alone.
    pub rows: Arc<Rows>,
    /// For a formula that may name things, in place of its kind's own check.
    checker: Option<TextChecker>,
}

/// What the text in a field names, so that it can follow a rename.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refers {
    /// Any of its sheet's numbers and pools, in a formula.
    Formula,
    /// Whatever a rule can read, in a test.
    StandingOrder,
    /// A pool, by its key or its label.
    Pool,
    /// A stat, likewise. In `Amounts`, each name is one.
    Stat,
    /// One of the campaign's conditions.
    Condition,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Number {
        min: i32,
        max: i32,
        default: i32,
    },
    /// A number that may be left out; `blank` says what that means.
    Optional {
        max: i32,
        blank: &'static str,
    },
    /// A number that follows a formula unless it is typed in.
    Derived {
        min: i32,
        max: i32,
        formula: FieldFormula,
    },
    /// What is left of a pool: full unless it is typed in.
    Pool {
        max: Field,
    },
    Flag {
        default: bool,
    },
    Text {
        limit: usize,
    },
    /// A formula that is worked out at each use, such as `2d6 + 1`. `check` says what is wrong with one.
    Dice {
        default: String,
        check: fn(&str) -> Result<(), String>,
    },
    Choice(Vec<ChoiceValue>),
    /// Any of a fixed few, as a list of their keys. None is the default.
    SomeOf(Vec<ChoiceValue>),
    /// Numbers by name. The names are those of `among`, or free where that is empty.
    Amounts {
        min: i32,
        item: &'static str,
        among: Vec<Field>,
        first: &'static str,
    },
    /// Entries with fields of their own, and each with an `EntryId`.
    List {
        item: &'static str,
        fields: Vec<Field>,
    },
    Group(Vec<Field>),
    /// The position of one entry in a list on the sheet, or -1 for `none`. With no value it leaves the choice open.
    Pick {
        list: Field,
        none: &'static str,
    },
    /// The names of some entries in a list on the sheet.
    Picks {
        list: Field,
        eligible: fn(&Record) -> bool,
    },
}

/// How a number follows from the rest of its record.
#[derive(Clone)]
pub(crate) struct FieldFormula(Arc<dyn Fn(&Record) -> i32 + Send + Sync>);

impl FieldFormula {
    pub(crate) fn new(formula: impl Fn(&Record) -> i32 + Send + Sync + 'static) -> Self {
        FieldFormula(Arc::new(formula))
    }
}

impl fmt::Debug for FieldFormula {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Formula")
    }
}

type TextCheck = dyn Fn(&str) -> Result<(), String> + Send + Sync;

#[derive(Clone)]
struct TextChecker(Arc<TextCheck>);

impl fmt::Debug for TextChecker {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Checker")
    }
}

impl Deref for Field {
    type Target = FieldDefinition;

    fn deref(&self) -> &FieldDefinition {
        &self.0
    }
}

impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

/// A list of copies of these fields.
pub(crate) fn listed(fields: &[&Field]) -> Vec<Field> {
    fields.iter().map(|&field| field.clone()).collect()
}

/// Type and skill names match whatever their letter case.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    a.trim().chars().flat_map(char::to_lowercase).eq(b.trim().chars().flat_map(char::to_lowercase))
}

impl Field {
    pub(crate) fn new(key: &str, label: &str, kind: Kind) -> Self {
        Field(Arc::new(FieldDefinition {
            key: key.to_owned(),
            label: label.to_owned(),
            hint: String::new(),
            aliases: &[],
            kind,
            refers: None,
            applies: |_| true,
            is_standard: false,
            is_granted: false,
            rows: Arc::default(),
            checker: None,
        }))
    }

    pub(crate) fn stat(key: &str, label: &str, default: i32) -> Self {
        Self::new(key, label, Kind::Number { min: 0, max: limits::STAT, default })
    }

    pub(crate) fn flag(key: &str, label: &str, default: bool) -> Self {
        Self::new(key, label, Kind::Flag { default })
    }

    pub(crate) fn name(key: &str, label: &str) -> Self {
        Self::new(key, label, Kind::Text { limit: limits::NAME })
    }

    pub(crate) fn one_of<C: Choices>(key: &str, label: &str) -> Self {
        Self::new(key, label, Kind::Choice(C::VARIANTS.iter().map(|variant| variant.choice()).collect()))
    }

    pub(crate) fn hint(mut self, hint: &str) -> Self {
        Arc::make_mut(&mut self.0).hint = hint.to_owned();
        self
    }

    pub(crate) fn aliases(mut self, aliases: &'static [&'static str]) -> Self {
        Arc::make_mut(&mut self.0).aliases = aliases;
        self
    }

    pub(crate) fn referring_to(mut self, refers: Refers) -> Self {
        Arc::make_mut(&mut self.0).refers = Some(refers);
        self
    }

    pub(crate) fn when(mut self, applies: fn(&Record) -> bool) -> Self {
        Arc::make_mut(&mut self.0).applies = applies;
        self
    }

    pub(crate) fn standard(mut self) -> Self {
        Arc::make_mut(&mut self.0).is_standard = true;
        self
    }

    pub(crate) fn granted(mut self) -> Self {
        Arc::make_mut(&mut self.0).is_granted = true;
        self
    }

    pub(crate) fn with_rows(mut self, rows: Vec<Row>) -> Self {
        Arc::make_mut(&mut self.0).rows = Arc::new(rows.into());
        self
    }

    /// `check` says what is wrong with a formula that is typed into it.
    pub(crate) fn checked_by(mut self, check: Arc<TextCheck>) -> Self {
        Arc::make_mut(&mut self.0).checker = Some(TextChecker(check));
        self
    }

    /// Says what is wrong with a formula for it, with no full stop.
    pub(crate) fn check_formula(&self, text: &str) -> Result<(), String> {
        let verdict = match (&self.checker, &self.kind) {
            (Some(TextChecker(check)), _) => check(text),
            (None, Kind::Dice { check, .. }) => check(text),
            _ => Ok(()),
        };
        verdict.map_err(|fault| fault.trim_end_matches('.').to_owned())
    }

    /// The same field, holding something else.
    pub(crate) fn of_kind(mut self, kind: Kind) -> Self {
        Arc::make_mut(&mut self.0).kind = kind;
        self
    }

    /// The numbers that it may hold in `record`, if it holds one.
    pub(crate) fn range(&self, record: &Record) -> Option<(i32, i32)> {
        match self.kind {
            Kind::Number { min, max, .. } | Kind::Derived { min, max, .. } => Some((min, max)),
            Kind::Optional { max, .. } => Some((0, max)),

            Kind::Pool { ref max } => Some((0, max.number(record))),
            Kind::Pick { ref list, .. } => Some((-1, (limits::LIST + list.rows.len()) as i32 - 1)),
            _ => None,
        }
    }

    /// The number that was typed in, if any was.
    pub(crate) fn given(&self, record: &Record) -> Option<i32> {
        let number = record.get(&self.key)?.as_i64()?;
        let (min, max) = self.range(record)?;
        Some(number.clamp(min.into(), max.into()) as i32)
    }

    pub(crate) fn number(&self, record: &Record) -> i32 {
        self.given(record).unwrap_or_else(|| match self.kind {
            Kind::Number { default, .. } => default,
            Kind::Derived { min, max, ref formula } => formula.0(record).clamp(min, max),
            Kind::Pool { ref max } => max.number(record),
            _ => 0,
        })
    }

    /// Stores a number. A full pool is stored as nothing, so that it stays full when its maximum grows.
    pub(crate) fn set_number(&self, record: &mut Record, number: i32) {
        let (min, max) = self.range(record).unwrap_or((number, number));
        let full = matches!(self.kind, Kind::Pool { .. }) && number >= max;
        record.set(&self.key, (!full).then_some(number.clamp(min, max)));
    }

    pub(crate) fn is_on(&self, record: &Record) -> bool {
        let default = matches!(self.kind, Kind::Flag { default: true });
        record.get(&self.key).and_then(Value::as_bool).unwrap_or(default)
    }

    pub(crate) fn text<'a>(&self, record: &'a Record) -> &'a str {
        record.get(&self.key).and_then(Value::as_str).unwrap_or_default()
    }

    /// The text of a dice field's formula.
    pub(crate) fn dice(&self, record: &Record) -> String {
        match (record.get(&self.key), &self.kind) {
            (Some(Value::String(formula)), _) => formula.clone(),
            (Some(Value::Number(number)), _) => number.to_string(),
            (_, Kind::Dice { default, .. }) => default.clone(),
            _ => String::new(),
        }
    }

    pub(crate) fn choices(&self) -> &[ChoiceValue] {
        if let Kind::Choice(choices) | Kind::SomeOf(choices) = &self.kind { choices } else { &[] }
    }

    /// What one entry of a list is called, such as "weapon".
    pub(crate) fn item(&self) -> &'static str {
        if let Kind::List { item, .. } = self.kind { item } else { "" }
    }

    /// The fields of a group, or of each entry in a list.
    pub(crate) fn parts(&self) -> &[Field] {
        if let Kind::Group(fields) | Kind::List { fields, .. } = &self.kind { fields } else { &[] }
    }

    pub(crate) fn chosen_index(&self, record: &Record) -> usize {
        let value = record.get(&self.key);
        self.choices().iter().position(|choice| value.is_some_and(|value| choice.is(value))).unwrap_or(0)
    }

    /// The places of the choices that a `SomeOf` holds, in the order of the choices.
    pub(crate) fn chosen_places(&self, record: &Record) -> Vec<usize> {
        let keys = self.names(record);
        let choices = self.choices();
        (0..choices.len()).filter(|&place| keys.contains(&choices[place].key.as_str())).collect()
    }

    pub(crate) fn chosen_labels(&self, record: &Record) -> Vec<&str> {
        self.chosen_places(record).into_iter().map(|place| self.choices()[place].label.as_str()).collect()
    }

    /// What a `SomeOf` stores for the choices at these places.
    pub(crate) fn keys_at(&self, places: &[usize]) -> Value {
        let held = self.choices().iter().enumerate().filter(|(place, _)| places.contains(place));
        held.map(|(_, choice)| choice.key.as_str()).collect()
    }

    pub(crate) fn chosen<C: Choices>(&self, record: &Record) -> C {
        C::VARIANTS[self.chosen_index(record)]
    }

    pub(crate) fn amounts<'a>(&self, record: &'a Record) -> Vec<(&'a str, i32)> {
        let Kind::Amounts { min, .. } = self.kind else { return Vec::new() };
        let entries = record.get(&self.key).and_then(Value::as_object).into_iter().flatten();
        let held = |amount: &Value| amount.as_i64().unwrap_or(0).clamp(min.into(), limits::STAT.into()) as i32;
        entries.take(limits::LIST).map(|(name, amount)| (name.as_str(), held(amount))).collect()
    }

    fn items<'a>(&self, record: &'a Record) -> impl Iterator<Item = &'a Value> + use<'a> {
        record.get(&self.key).and_then(Value::as_array).into_iter().flatten().take(limits::LIST)
    }

    pub(crate) fn entries(&self, record: &Record) -> Vec<Record> {
        self.items(record).map(Record::from).collect()
    }

    pub(crate) fn names<'a>(&self, record: &'a Record) -> Vec<&'a str> {
        self.items(record).filter_map(Value::as_str).collect()
    }

    pub(crate) fn group(&self, record: &Record) -> Record {
        record.get(&self.key).map(Record::from).unwrap_or_default()
    }

    /// Its value with defaults filled in, so that two records which mean the same compare equal.
    pub(crate) fn resolved(&self, record: &Record) -> Value {
        match self.kind {
            Kind::Number { .. } => self.number(record).into(),
            Kind::Optional { .. } | Kind::Derived { .. } | Kind::Pick { .. } => self.given(record).into(),
            Kind::Pool { ref max } => self.given(record).filter(|left| *left < max.number(record)).into(),
            Kind::Flag { .. } => self.is_on(record).into(),
            Kind::Text { .. } => self.text(record).into(),
            Kind::Dice { .. } => self.dice(record).into(),
            Kind::Choice(ref choices) => choices[self.chosen_index(record)].value(),
            Kind::SomeOf(_) => self.keys_at(&self.chosen_places(record)),
            Kind::Amounts { .. } => super::json::object(self.amounts(record)),
            Kind::List { ref fields, .. } => {
                // Few moves use the fields that all of them have.
                let resolve = |entry: Record| {
                    Self::resolve(fields.iter().filter(|part| !part.is_standard || !part.is_default(&entry)), &entry)
                };
                self.entries(record).iter().map(|entry| resolve(self.with_row(entry))).collect()
            }
            Kind::Group(ref fields) => Self::resolve(fields, &self.group(record)).into(),
            Kind::Picks { .. } => self.names(record).into(),
        }
    }

    pub(crate) fn resolve<'a>(fields: impl IntoIterator<Item = &'a Field>, record: &Record) -> Record {
        fields.into_iter().fold(Record::default(), |resolved, field| resolved.with(&field.key, field.resolved(record)))
    }

    pub(crate) fn is_default(&self, record: &Record) -> bool {
        self.resolved(record) == self.resolved(&Record::default())
    }

    /// Its value in words, for a field that holds one thing.
    pub(crate) fn shown(&self, record: &Record) -> String {
        match self.kind {
            Kind::Optional { blank, .. } if self.given(record).is_none() => blank.to_owned(),
            Kind::Flag { .. } => if self.is_on(record) { "on" } else { "off" }.to_owned(),
            Kind::Text { .. } => self.text(record).to_owned(),
            Kind::Dice { .. } => self.dice(record),
            Kind::Choice(ref choices) => choices[self.chosen_index(record)].label.to_owned(),
            Kind::SomeOf(_) => match self.chosen_labels(record) {
                labels if labels.is_empty() => "none".to_owned(),
                labels => labels.join(", "),
            },
            Kind::Picks { .. } => self.names(record).join(", "),
            _ => self.number(record).to_string(),
        }
    }
}
