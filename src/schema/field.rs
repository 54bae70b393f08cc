use serde_json::Value;

use super::{Choice, Choices, Record, limits};

/// One named value of a sheet, an action or a set of switches.
///
/// Reading never fails: a missing value gives the default and a number is held to its range, so the rules cannot
/// overflow on data that was never checked. `check` is what refuses bad values.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Field {
    pub key: &'static str,
    pub label: &'static str,
    pub hint: &'static str,
    /// Other headings that a spreadsheet may give it.
    pub aliases: &'static [&'static str],
    pub kind: Kind,
    /// Whether it matters, given the rest of its record. Forms hide it otherwise.
    pub applies: fn(&Record) -> bool,
}

#[derive(Clone, Copy, Debug)]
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
    /// A pool's maximum, which follows a formula unless it is typed in.
    Derived {
        min: i32,
        formula: fn(&Record) -> i32,
    },
    /// What is left of a pool: full unless it is typed in.
    Pool {
        max: &'static Field,
    },
    Flag {
        default: bool,
    },
    Text {
        limit: usize,
    },
    Choice(&'static [Choice]),
    /// Numbers by name. The names are those of `among`, or free where that is empty.
    Amounts {
        min: i32,
        item: &'static str,
        among: &'static [Field],
        first: &'static str,
    },
    List {
        item: &'static str,
        fields: &'static [Field],
    },
    Group(&'static [Field]),
    /// The position of one entry in a list on the sheet, or -1 for `none`.
    Pick {
        list: &'static Field,
        none: &'static str,
    },
    /// The names of some entries in a list on the sheet.
    Picks {
        list: &'static Field,
        eligible: fn(&Record) -> bool,
    },
}

impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

/// Type and skill names match whatever their letter case.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    a.trim().chars().flat_map(char::to_lowercase).eq(b.trim().chars().flat_map(char::to_lowercase))
}

impl Field {
    pub(crate) const fn new(key: &'static str, label: &'static str, kind: Kind) -> Self {
        Field { key, label, hint: "", aliases: &[], kind, applies: |_| true }
    }

    pub(crate) const fn stat(key: &'static str, label: &'static str, default: i32) -> Self {
        Self::new(key, label, Kind::Number { min: 0, max: limits::STAT, default })
    }

    pub(crate) const fn flag(key: &'static str, label: &'static str, default: bool) -> Self {
        Self::new(key, label, Kind::Flag { default })
    }

    pub(crate) const fn name(key: &'static str, label: &'static str) -> Self {
        Self::new(key, label, Kind::Text { limit: limits::NAME })
    }

    pub(crate) const fn one_of<C: Choices>(key: &'static str, label: &'static str) -> Self {
        Self::new(key, label, Kind::Choice(C::CHOICES))
    }

    pub(crate) const fn hint(self, hint: &'static str) -> Self {
        Field { hint, ..self }
    }

    pub(crate) const fn aliases(self, aliases: &'static [&'static str]) -> Self {
        Field { aliases, ..self }
    }

    pub(crate) const fn when(self, applies: fn(&Record) -> bool) -> Self {
        Field { applies, ..self }
    }

    /// The numbers that it may hold in `record`, if it holds one.
    pub(crate) fn range(&self, record: &Record) -> Option<(i32, i32)> {
        match self.kind {
            Kind::Number { min, max, .. } => Some((min, max)),
            Kind::Optional { max, .. } => Some((0, max)),
            Kind::Derived { min, .. } => Some((min, limits::POOL)),
            Kind::Pool { max } => Some((0, max.number(record))),
            Kind::Pick { .. } => Some((-1, limits::LIST as i32 - 1)),
            _ => None,
        }
    }

    /// The number that was typed in, if any was.
    pub(crate) fn given(&self, record: &Record) -> Option<i32> {
        let number = record.get(self.key)?.as_i64()?;
        let (min, max) = self.range(record)?;
        Some(number.clamp(min.into(), max.into()) as i32)
    }

    pub(crate) fn number(&self, record: &Record) -> i32 {
        self.given(record).unwrap_or_else(|| match self.kind {
            Kind::Number { default, .. } => default,
            Kind::Derived { min, formula } => formula(record).clamp(min, limits::POOL),
            Kind::Pool { max } => max.number(record),
            _ => 0,
        })
    }

    /// Stores a number. A full pool is stored as nothing, so that it stays full when its maximum grows.
    pub(crate) fn set_number(&self, record: &mut Record, number: i32) {
        let (min, max) = self.range(record).unwrap_or((number, number));
        let full = matches!(self.kind, Kind::Pool { .. }) && number >= max;
        record.set(self.key, (!full).then_some(number.clamp(min, max)));
    }

    pub(crate) fn is_on(&self, record: &Record) -> bool {
        let default = matches!(self.kind, Kind::Flag { default: true });
        record.get(self.key).and_then(Value::as_bool).unwrap_or(default)
    }

    pub(crate) fn text<'a>(&self, record: &'a Record) -> &'a str {
        record.get(self.key).and_then(Value::as_str).unwrap_or_default()
    }

    pub(crate) fn choices(&self) -> &'static [Choice] {
        if let Kind::Choice(choices) = self.kind { choices } else { &[] }
    }

    pub(crate) fn chosen_index(&self, record: &Record) -> usize {
        let value = record.get(self.key);
        self.choices().iter().position(|choice| value.is_some_and(|value| choice.is(value))).unwrap_or(0)
    }

    pub(crate) fn chosen<C: Choices>(&self, record: &Record) -> C {
        C::VARIANTS[self.chosen_index(record)]
    }

    pub(crate) fn amounts<'a>(&self, record: &'a Record) -> Vec<(&'a str, i32)> {
        let Kind::Amounts { min, .. } = self.kind else { return Vec::new() };
        let entries = record.get(self.key).and_then(Value::as_object).into_iter().flatten();
        let held = |amount: &Value| amount.as_i64().unwrap_or(0).clamp(min.into(), limits::STAT.into()) as i32;
        entries.take(limits::LIST).map(|(name, amount)| (name.as_str(), held(amount))).collect()
    }

    fn items<'a>(&self, record: &'a Record) -> impl Iterator<Item = &'a Value> + use<'a> {
        record.get(self.key).and_then(Value::as_array).into_iter().flatten().take(limits::LIST)
    }

    pub(crate) fn entries(&self, record: &Record) -> Vec<Record> {
        self.items(record).map(Record::from).collect()
    }

    pub(crate) fn names<'a>(&self, record: &'a Record) -> Vec<&'a str> {
        self.items(record).filter_map(Value::as_str).collect()
    }

    pub(crate) fn group(&self, record: &Record) -> Record {
        record.get(self.key).map(Record::from).unwrap_or_default()
    }

    /// Its value with defaults filled in, so that two records which mean the same compare equal.
    pub(crate) fn resolved(&self, record: &Record) -> Value {
        match self.kind {
            Kind::Number { .. } | Kind::Pick { .. } => self.number(record).into(),
            Kind::Optional { .. } | Kind::Derived { .. } => self.given(record).into(),
            Kind::Pool { max } => self.given(record).filter(|left| *left < max.number(record)).into(),
            Kind::Flag { .. } => self.is_on(record).into(),
            Kind::Text { .. } => self.text(record).into(),
            Kind::Choice(choices) => choices[self.chosen_index(record)].value(),
            Kind::Amounts { .. } => self.amounts(record).into_iter().collect(),
            Kind::List { fields, .. } => {
                self.entries(record).iter().map(|entry| Self::resolve(fields, entry)).collect()
            }
            Kind::Group(fields) => Self::resolve(fields, &self.group(record)).into(),
            Kind::Picks { .. } => self.names(record).into(),
        }
    }

    pub(crate) fn resolve<'a>(fields: impl IntoIterator<Item = &'a Field>, record: &Record) -> Record {
        fields.into_iter().fold(Record::default(), |resolved, field| resolved.with(field.key, field.resolved(record)))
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
            Kind::Choice(choices) => choices[self.chosen_index(record)].label.to_owned(),
            Kind::Picks { .. } => self.names(record).join(", "),
            _ => self.number(record).to_string(),
        }
    }
}
