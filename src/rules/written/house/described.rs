//! The built-in systems as the language is told of them.

use std::sync::LazyLock;

use crate::rulebook::{Base, BaseNumber, BaseState, HP, Holder};
use crate::rules::hooks::Hooked;
use crate::rules::{About, SystemId, with_built_in};
use crate::schema::{Field, Kind, limits};

static BASES: LazyLock<[Base; 3]> =
    LazyLock::new(|| SystemId::ALL.map(|id| with_built_in!(id, system => base(&system))));

/// In the order of `SystemId::ALL`.
pub(in crate::rules) fn bases() -> &'static [Base] {
    &*BASES
}

impl SystemId {
    /// What a house rule on it can read and replace.
    pub(crate) fn as_base(self) -> &'static Base {
        &BASES[self as usize]
    }
}

fn base<S: Hooked>(system: &S) -> Base {
    Base {
        steps: S::STEPS,
        readable: S::READABLE,
        boosts_numbers: S::BOOSTS_NUMBERS,
        ..fields(system.about(), S::NEVER_NEGATIVE)
    }
}

fn fields(about: &About, never_negative: &[&str]) -> Base {
    let name = about.name.clone();
    let key = about.key.clone();
    let numbers = Vec::new();
    let state = Vec::new();
    let taken = Vec::new();
    let mut base =
        Base { name, key, numbers, state, taken, weapon: Vec::new(), steps: &[], readable: &[], boosts_numbers: false };
    for field in about.sections.iter().flat_map(|section| &section.fields) {
        let label = field.label.clone();
        let key = field.key.clone();
        if let Kind::Number { min, max, .. } | Kind::Derived { min, max, .. } = field.kind {
            let floor = if never_negative.contains(&key.as_str()) { 0 } else { -limits::STAT };
            let is_maximum = about.pools().any(|(_, maximum)| maximum == field);
            base.numbers.push(BaseNumber { label, key, min, max, floor, is_maximum });
        } else {
            base.taken.push((Holder::Sheet, key));
        }
    }
    for field in &about.state[HP + 1..] {
        let label = field.label.clone();
        let key = field.key.clone();
        match &field.kind {
            Kind::Pool { max } => base.state.push(BaseState { label, key, maximum: Some(max.key.clone()) }),
            Kind::Number { .. } => base.state.push(BaseState { label, key, maximum: None }),
            _ => base.taken.push((Holder::Sheet, key)),
        }
    }
    let weapons = about.fields().into_iter().find(|field| field.key == "weapons");
    base.weapon = members(weapons).iter().filter(|field| !field.is_standard && field.key != "name").cloned().collect();
    for (holder, fields) in [
        (Holder::Weapon, members(weapons)),
        (Holder::Action, members(Some(&about.usual))),
        (Holder::Orders, members(about.orders.as_ref())),
        (Holder::Switches, &about.switches[..]),
    ] {
        base.taken.extend(fields.iter().filter(|field| !field.is_standard).map(|field| (holder, field.key.clone())));
    }
    base
}

fn members(field: Option<&Field>) -> &[Field] {
    match field.map(|field| &field.kind) {
        Some(Kind::Group(fields) | Kind::List { fields, .. }) => fields,
        _ => &[],
    }
}
