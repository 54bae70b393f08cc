//! What a rule leaves for the fight to do.

use crate::dice::Role;

/// A change that is not a number's. A condition is known by its place in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Happening {
    Gets { owner: Role, condition: u8, lasts: Option<Lasts> },
    Loses { owner: Role, condition: u8 },
    StrikesBack,
    StrikesAgain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Lasts {
    pub count: i32,
    pub in_rounds: bool,
}

impl Happening {
    /// The fighter whose conditions it changes, if it changes any.
    #[inline(always)]
    pub(super) fn owner(self) -> Role {
        match self {
            Happening::Gets { owner, .. } | Happening::Loses { owner, .. } => owner,
            Happening::StrikesBack | Happening::StrikesAgain => Role::Attacker,
        }
    }

    /// Its owner's conditions after it, or `None` if it is the loss of one that they do not bear.
    #[inline(always)]
    pub(super) fn leaves(self, conditions: i32) -> Option<i32> {
        match self {
            Happening::Gets { condition, .. } => Some(conditions | 1 << condition),
            Happening::Loses { condition, .. } => {
                (conditions >> condition & 1 == 1).then_some(conditions & !(1 << condition))
            }
            Happening::StrikesBack | Happening::StrikesAgain => Some(conditions),
        }
    }
}
