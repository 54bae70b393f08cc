//! A built-in system as a house rule sees it. The language knows no system but through this.

use super::program::Holder;
use super::syntax::key_of;

#[derive(Clone, Debug)]
pub(crate) struct Base {
    pub name: String,
    pub key: String,
    /// The numbers on its sheets, Max HP among them.
    pub numbers: Vec<BaseNumber>,
    /// What a house rule can read and change besides HP: two at most.
    pub state: Vec<BaseState>,
    /// The keys of its other fields, which a house rule can neither read nor reuse.
    pub taken: Vec<(Holder, String)>,
    /// Its weapons' own fields, which a move list can fill in.
    pub weapon: Vec<crate::schema::Field>,
    /// In the order of play. `Hit` and `Damage` are among them.
    pub steps: &'static [BaseStep],
    pub readable: &'static [Readable],
    /// Whether its attack can revise a sheet's numbers as it goes.
    pub boosts_numbers: bool,
}

impl Base {
    pub(super) fn is_named(&self, name: &str) -> bool {
        let plain = |name: &str| key_of(name).replace('-', "_");
        [&self.name, &self.key].iter().any(|own| plain(own) == plain(name))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct BaseNumber {
    pub label: String,
    pub key: String,
    pub min: i32,
    pub max: i32,
    /// The least that modifiers can make it.
    pub floor: i32,
    pub is_maximum: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct BaseState {
    pub label: String,
    pub key: String,
    /// The key of the number that is its maximum, or `None` for a counter.
    pub maximum: Option<String>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct BaseStep {
    pub name: &'static str,
    pub is_test: bool,
}

impl BaseStep {
    pub(crate) const fn number(name: &'static str) -> Self {
        BaseStep { name, is_test: false }
    }

    pub(crate) const fn test(name: &'static str) -> Self {
        BaseStep { name, is_test: true }
    }
}

/// Something about the attack that a house rule can read by a bare name.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Readable {
    pub name: &'static str,
    pub is_test: bool,
    /// It is known only on or below the line for this step or a later one.
    pub from_step: Option<usize>,
}

impl Readable {
    pub(crate) const fn number(name: &'static str) -> Self {
        Readable { name, is_test: false, from_step: None }
    }

    pub(crate) const fn test(name: &'static str) -> Self {
        Readable { name, is_test: true, from_step: None }
    }
}
