//! What a name stands for where it is written.

use super::Checker;
use crate::dice::Role;
use crate::rulebook::program::{DAMAGE, HIT, Holder};
use crate::rulebook::syntax::{Body, Name, Path, Section, Sign, Statement, key_of, role_named};

/// Which names a formula can see.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Sight {
    /// In a dice field.
    #[default]
    Nothing,
    /// In a default that follows from the sheet.
    SheetAbove,
    /// In `Order:` and `Turn:`.
    OneFighter,
    /// In `Attack:` and `After:`.
    TwoFighters,
}

#[derive(Default)]
pub(super) struct Scope {
    pub sight: Sight,
    pub section: Option<Section>,
    /// The lines and helpers above, by key.
    pub above: Vec<(String, Meaning)>,
    /// In a helper, the keys of its values.
    pub values: Vec<String>,
    /// The line that is being checked.
    pub defining: Option<Name>,
    pub in_helper: bool,
    pub in_repeat: bool,
    /// The base's step that the line replaces, and the latest step that has had a line.
    pub step: Option<usize>,
    pub latest_step: Option<usize>,
    /// The choice that the line asks.
    pub choice: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Value(usize),
    Line(usize),
    Helper(usize),
    Field(usize, Role),
    State(usize, Role),
    /// Whatever a faulty line meant.
    Faulty,
}

/// Whose a name is.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Owner {
    pub role: Option<Role>,
    pub weapon: bool,
}

impl Scope {
    pub(super) fn new(sight: Sight) -> Self {
        Scope { sight, ..Scope::default() }
    }
}

impl Owner {
    pub(super) fn then(self, word: &str) -> Option<Owner> {
        match role_named(word) {
            Some(role) => (self == Owner::default()).then_some(Owner { role: Some(role), weapon: false }),
            None => (word == "weapon" && !self.weapon).then_some(Owner { weapon: true, ..self }),
        }
    }

    /// The owners that are written with `'s`.
    pub(super) fn of(path: &Path) -> Option<Owner> {
        path.owners.iter().flat_map(|owner| owner.key.split('_')).try_fold(Owner::default(), Owner::then)
    }

    /// Takes a key's first word as one more owner, whose `'s` was left out.
    pub(super) fn peel(self, key: &str) -> Option<(Owner, &str)> {
        let (word, rest) = key.split_once('_')?;
        Some((self.then(word)?, rest))
    }

    pub(super) fn words(self) -> String {
        let role = self.role.map(|role| format!("{}'s ", role.title().to_lowercase())).unwrap_or_default();
        if self.weapon { role + "weapon's " } else { role }
    }
}

impl<'a> Checker<'a> {
    /// The name that a statement defines. A change defines none.
    pub(super) fn defined(&self, statement: &'a Statement) -> Option<&'a Name> {
        let name = match &statement.body {
            Body::Counter(name) | Body::Options(name, _) | Body::Field(name, _) | Body::Helper { name, .. } => {
                return Some(name);
            }
            Body::Faulty(name) => name.as_ref()?,
            Body::Assignments { condition: None, list } => match list.as_slice() {
                [only] if only.sign == Sign::Set && only.target.owners.is_empty() => &only.target.name,
                _ => return None,
            },
            Body::Assignments { .. } => return None,
        };
        let is_change = match statement.section {
            Section::Order | Section::Turn => self.state_keyed(&name.key).is_some(),
            Section::Attack | Section::After => {
                let owned = Owner::default().peel(&name.key).filter(|(owner, _)| !owner.weapon);
                name.key == "hp" || owned.is_some_and(|(_, key)| self.state_keyed(key).is_some())
            }
            _ => false,
        };
        (!is_change).then_some(name)
    }

    /// By its label, or failing that by its key.
    pub(super) fn field_keyed(&self, holder: Holder, key: &str) -> Option<usize> {
        let fields = &self.book.fields;
        let held = || (0..fields.len()).filter(|field| fields[*field].holder == holder);
        held().find(|field| self.spoken[*field] == key).or_else(|| held().find(|field| fields[*field].label.key == key))
    }

    pub(super) fn state_keyed(&self, key: &str) -> Option<usize> {
        let mut state = self.book.state.iter();
        state.position(
            |state| if state.is_the_bases { key_of(&state.label.text) == key } else { state.label.key == key },
        )
    }

    pub(super) fn of_fighter(&self, key: &str, role: Role) -> Option<Meaning> {
        let state = self.state_keyed(key).map(|state| Meaning::State(state, role));
        state.or_else(|| Some(Meaning::Field(self.field_keyed(Holder::Sheet, key)?, role)))
    }

    /// Reports a fault if the name stands for nothing here.
    pub(super) fn resolve(&mut self, path: &Path) -> Meaning {
        self.meaning(path).unwrap_or_else(|| {
            self.faults.push(self.unknown(path));
            Meaning::Faulty
        })
    }

    pub(super) fn meaning(&self, path: &Path) -> Option<Meaning> {
        Some(match self.locate(path)?.1 {
            Meaning::Field(field, _) if self.faulty.contains(&field) => Meaning::Faulty,
            meaning => meaning,
        })
    }

    /// The name's key without any owners whose `'s` was left out, and what that stands for.
    pub(super) fn locate<'p>(&self, path: &'p Path) -> Option<(&'p str, Meaning)> {
        let (mut owner, mut key) = (Owner::of(path)?, path.name.key.as_str());
        loop {
            match self.look_up(owner, key) {
                Some(meaning) => return Some((key, meaning)),
                None if owner == Owner::default() && self.is_a_name(key) => return None,
                None => (owner, key) = owner.peel(key)?,
            }
        }
    }

    /// Whether these words are a name, though not one that can stand here.
    pub(super) fn is_a_name(&self, key: &str) -> bool {
        self.of_fighter(key, Role::Attacker).is_some() || self.definition(key, true).is_some()
    }

    pub(super) fn look_up(&self, owner: Owner, key: &str) -> Option<Meaning> {
        let own =
            |holder| self.field_keyed(holder, key).map(|field| Meaning::Field(field, owner.role.unwrap_or_default()));
        let above = || {
            let value = self.scope.values.iter().position(|value| value == key).map(Meaning::Value);
            value.or_else(|| self.scope.above.iter().rev().find(|(line, _)| line == key).map(|(_, meaning)| *meaning))
        };
        match (self.scope.sight, owner.role, owner.weapon) {
            (Sight::SheetAbove, None, false) => own(Holder::Sheet).filter(|meaning| self.is_settled(*meaning)),
            (Sight::OneFighter, None, false) => {
                above().or_else(|| self.of_fighter(key, Role::Attacker).xor(own(Holder::Switches)))
            }
            (Sight::OneFighter, None, true) | (Sight::TwoFighters, _, true) => own(Holder::Weapon),
            (Sight::TwoFighters, Some(role), false) => self.of_fighter(key, role),
            (Sight::TwoFighters, None, false) => above()
                .or_else(|| own(Holder::Action).or_else(|| own(Holder::Switches)))
                .or_else(|| own(Holder::Attack).filter(|meaning| self.awaited_step(*meaning).is_none()))
                .or_else(|| self.outcome(key)),
            _ => None,
        }
    }

    /// Whether a sheet's field has its value by the time that the one being checked needs it.
    fn is_settled(&self, meaning: Meaning) -> bool {
        matches!(meaning, Meaning::Field(field, _) if self.book.fields[field].line == 0 || self.book.sheet.contains(&field))
    }

    /// The step before whose line one of the base's readable names is not yet known.
    pub(super) fn awaited_step(&self, meaning: Meaning) -> Option<usize> {
        let Meaning::Field(field, _) = meaning else { return None };
        let step = self.base?.readable.get(field - self.book.readable)?.from_step?;
        (self.scope.latest_step < Some(step) && self.scope.section != Some(Section::After)).then_some(step)
    }

    fn outcome(&self, key: &str) -> Option<Meaning> {
        let line = [("hit", HIT), ("damage", DAMAGE)].into_iter().find(|(name, _)| *name == key)?.1;
        (self.scope.section == Some(Section::After)).then_some(Meaning::Line(line))
    }

    /// The line or helper of this name: one that runs `alongside` the line being checked, or one that does not.
    pub(super) fn definition(&self, key: &str, alongside: bool) -> Option<&'a Statement> {
        let together = |section| if section == Section::After { Section::Attack } else { section };
        self.statements.iter().find(|statement| {
            statement.section.runs()
                && (Some(together(statement.section)) == self.scope.section.map(together)) == alongside
                && self.defined(statement).is_some_and(|name| name.key == key)
        })
    }
}
