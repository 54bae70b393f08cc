//! All that a system has names for, as a tree: its fields, the fields inside those, their options, and its words.

use std::mem::discriminant;

use rustc_hash::FxHashMap;

use crate::rulebook::{BookWording, Holder, Label, Thing};
use crate::rules::About;
use crate::rules::ruleset::history::{History, path};
use crate::schema::{ChoiceValue, Field, Kind};

/// The roots, which are the first steps of paths.
pub(super) const SHEET: &str = "sheet";
const SWITCHES: &str = "switches";
pub(super) const WORDS: &str = "words";

/// The lists under `WORDS`. No value is stored under their members, but sheets name them.
pub(super) const TABLE_NAMES: &str = "tables";
pub(super) const TABLE_WORDS: &str = "cells";
pub(super) const CONDITION_NAMES: &str = "conditions";
pub(super) const MOVE_NAMES: &str = "moves";

pub(super) type Roots<'a> = [NamedThing<'a>; 3];

/// The keys that lead to a thing, if sheets can hold or name it.
pub(crate) fn holder_of(thing: &Thing) -> Option<String> {
    let (root, member) = match thing {
        Thing::Field(Holder::Sheet) | Thing::Pool | Thing::Counter => return Some(SHEET.to_owned()),
        Thing::Field(Holder::Switches) => return Some(SWITCHES.to_owned()),
        Thing::Option { holder, field } => return Some(path(&holder_of(&Thing::Field(*holder))?, field)),
        Thing::Field(Holder::Attack) | Thing::Line | Thing::Rule => return None,
        Thing::Field(Holder::Weapon) => (SHEET, "weapons"),
        Thing::Field(Holder::Action) => (SHEET, "usual"),
        Thing::Field(Holder::Orders) | Thing::Choice => (SHEET, "orders"),
        Thing::Table => (WORDS, TABLE_NAMES),
        Thing::Word => (WORDS, TABLE_WORDS),
        Thing::Condition => (WORDS, CONDITION_NAMES),
        Thing::Move => (WORDS, MOVE_NAMES),
    };
    Some(path(root, member))
}

#[derive(Clone)]
pub(super) struct NamedThing<'a> {
    pub key: &'a str,
    pub label: &'a str,
    /// What it is in every version of its rulebook. Only its siblings need differ from it.
    pub id: String,
    /// A word and a root have none.
    pub field: Option<&'a Field>,
    /// It is a pool, a counter or a kept number.
    is_state: bool,
    pub members: Vec<NamedThing<'a>>,
    /// Each member's place, by its key. A table can give a field thousands of options.
    places: FxHashMap<&'a str, usize>,
}

impl<'a> NamedThing<'a> {
    fn new(key: &'a str, label: &'a str, id: String, field: Option<&'a Field>, members: Vec<NamedThing<'a>>) -> Self {
        let places = members.iter().enumerate().rev().map(|(place, member)| (member.key, place)).collect();
        NamedThing { key, label, id, field, is_state: false, members, places }
    }

    fn of_word(key: &'a str, label: &'a str, within: &str, history: &History) -> Self {
        NamedThing::new(key, label, history.id(within, key), None, Vec::new())
    }

    /// A sheet's fields, the switches, and the rulebook's words.
    pub(super) fn roots(about: &'a About, history: &History) -> Roots<'a> {
        let group = |key: &'a str, members| NamedThing::new(key, "", key.to_owned(), None, members);
        let of_fields = |key, fields: Vec<&'a Field>| {
            group(key, fields.into_iter().map(|field| NamedThing::of_field(field, key, history)).collect())
        };
        let of_words = |key, labels: fn(&'a dyn BookWording) -> Vec<&'a Label>| {
            let labels = about.game.wording.as_deref().map(labels).unwrap_or_default();
            let within = path(WORDS, key);
            group(
                key,
                labels
                    .into_iter()
                    .map(|label| NamedThing::of_word(&label.key, &label.text, &within, history))
                    .collect(),
            )
        };
        let lists = vec![
            of_words(TABLE_NAMES, |book| book.table_names()),
            of_words(TABLE_WORDS, |book| book.words_in_tables()),
            of_words(CONDITION_NAMES, |book| book.condition_names()),
            of_words(MOVE_NAMES, |book| book.move_names()),
        ];
        let mut sheet = of_fields(SHEET, about.fields());
        for member in &mut sheet.members {
            member.is_state = about.state.iter().any(|state| state.key == member.key);
        }
        [sheet, of_fields(SWITCHES, about.switches.iter().collect()), group(WORDS, lists)]
    }

    fn of_field(field: &'a Field, within: &str, history: &History) -> Self {
        let id = history.id(within, &field.key);
        let inside = path(within, &id);
        let option =
            |ChoiceValue { key, label, .. }: &'a ChoiceValue| NamedThing::of_word(key, label, &inside, history);
        let members = match &field.kind {
            Kind::Group(fields) | Kind::List { fields, .. } => {
                fields.iter().map(|member| NamedThing::of_field(member, &inside, history)).collect()
            }
            _ => field.choices().iter().map(option).collect(),
        };
        NamedThing::new(&field.key, &field.label, id, Some(field), members)
    }

    pub(super) fn keyed(&self, key: &str) -> Option<&NamedThing<'a>> {
        self.places.get(key).map(|place| &self.members[*place])
    }

    pub(super) fn with_id(&self, id: &str) -> Option<&NamedThing<'a>> {
        self.keyed(id).filter(|member| member.id == id).or_else(|| self.members.iter().find(|member| member.id == id))
    }

    pub(super) fn fields(&self) -> impl Iterator<Item = (&NamedThing<'a>, &'a Field)> {
        self.members.iter().filter_map(|member| Some((member, member.field?)))
    }

    /// The key of its maximum, if it is a pool.
    pub(super) fn maximum(&self) -> Option<&'a str> {
        if let Kind::Pool { max } = &self.field?.kind { Some(&max.key) } else { None }
    }

    pub(super) fn has_as_maximum(&self, member: &NamedThing) -> bool {
        member.field.is_some() && self.members.iter().any(|pool| pool.maximum() == Some(member.key))
    }

    /// Whether the one could hold the other's values.
    pub(super) fn is_like(&self, other: &NamedThing) -> bool {
        let is_a_number = |kind: &Kind| matches!(kind, Kind::Number { .. } | Kind::Derived { .. });
        match self.field.zip(other.field) {
            _ if self.is_state != other.is_state => false,
            Some((one, other)) if is_a_number(&one.kind) => is_a_number(&other.kind),
            Some((one, other)) => discriminant(&one.kind) == discriminant(&other.kind),
            None => self.field.is_none() && other.field.is_none(),
        }
    }

    /// For two systems that share no history, where one name must be taken for one thing.
    pub(super) fn take_ids_of_namesakes(&mut self, other: &NamedThing) {
        for member in &mut self.members {
            let is_free = |twin: &&NamedThing| !self.places.contains_key(twin.key);
            if let Some(twin) = other.keyed(member.key).or_else(|| other.with_id(&member.id).filter(is_free)) {
                member.id.clone_from(&twin.id);
                member.take_ids_of_namesakes(twin);
            } else if other.with_id(&member.id).is_some() {
                member.id.push('#');
            }
        }
    }
}
