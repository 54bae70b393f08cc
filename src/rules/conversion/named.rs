//! All that a system has names for, as a tree: its fields, the fields inside those, and their options.

use std::mem::discriminant;

use super::history::{History, path};
use crate::rules::About;
use crate::schema::{Choice, Field, Kind};

/// The two roots, which are the first steps of paths.
pub(crate) const SHEET: &str = "sheet";
pub(crate) const SWITCHES: &str = "switches";

#[derive(Clone)]
pub(super) struct Named<'a> {
    pub key: &'a str,
    pub label: &'a str,
    /// What it is in every version of its rulebook. Only its siblings need differ from it.
    pub id: String,
    /// An option and a root have none.
    pub field: Option<&'a Field>,
    pub members: Vec<Named<'a>>,
}

impl<'a> Named<'a> {
    /// A sheet's fields, and the switches.
    pub(super) fn roots(about: &'a About, history: &History) -> [Named<'a>; 2] {
        [(SHEET, about.fields()), (SWITCHES, about.switches.iter().collect())].map(|(key, fields)| Named {
            key,
            label: "",
            id: key.to_owned(),
            field: None,
            members: fields.into_iter().map(|field| Named::of_field(field, key, history)).collect(),
        })
    }

    fn of_field(field: &'a Field, within: &str, history: &History) -> Self {
        let id = history.id(within, &field.key);
        let inside = path(within, &id);
        let option = |Choice { key, label, .. }: &'a Choice| Named {
            key,
            label,
            id: history.id(&inside, key),
            field: None,
            members: Vec::new(),
        };
        let members = match &field.kind {
            Kind::Group(fields) | Kind::List { fields, .. } => {
                fields.iter().map(|member| Named::of_field(member, &inside, history)).collect()
            }
            _ => field.choices().iter().map(option).collect(),
        };
        Named { key: &field.key, label: &field.label, id, field: Some(field), members }
    }

    pub(super) fn keyed(&self, key: &str) -> Option<&Named<'a>> {
        self.members.iter().find(|member| member.key == key)
    }

    pub(super) fn with_id(&self, id: &str) -> Option<&Named<'a>> {
        self.members.iter().find(|member| member.id == id)
    }

    pub(super) fn fields(&self) -> impl Iterator<Item = (&Named<'a>, &'a Field)> {
        self.members.iter().filter_map(|member| Some((member, member.field?)))
    }

    /// The key of its maximum, if it is a pool.
    pub(super) fn maximum(&self) -> Option<&'a str> {
        if let Kind::Pool { max } = &self.field?.kind { Some(&max.key) } else { None }
    }

    pub(super) fn has_as_maximum(&self, member: &Named) -> bool {
        self.members.iter().any(|pool| pool.maximum() == Some(member.key))
    }

    /// Whether the one could hold the other's values.
    pub(super) fn is_like(&self, other: &Named) -> bool {
        let is_a_number = |kind: &Kind| matches!(kind, Kind::Number { .. } | Kind::Derived { .. });
        match self.field.zip(other.field) {
            Some((one, other)) if is_a_number(&one.kind) => is_a_number(&other.kind),
            Some((one, other)) => discriminant(&one.kind) == discriminant(&other.kind),
            None => self.field.is_none() && other.field.is_none(),
        }
    }

    /// For two systems that share no history, where one name must be taken for one thing.
    pub(super) fn take_ids_of_namesakes(&mut self, other: &Named) {
        let keys: Vec<&str> = self.members.iter().map(|member| member.key).collect();
        for member in &mut self.members {
            let is_free = |twin: &&Named| !keys.contains(&twin.key);
            if let Some(twin) = other.keyed(member.key).or(other.with_id(&member.id).filter(is_free)) {
                member.id.clone_from(&twin.id);
                member.take_ids_of_namesakes(twin);
            } else if other.with_id(&member.id).is_some() {
                member.id.push('#');
            }
        }
    }
}
