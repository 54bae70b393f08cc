//! A move or an item, as one thing that a fighter can use.

use serde::{Deserialize, Serialize};

use crate::combat::{Combat, Who};
use crate::rules::aids::Item;
use crate::rules::moves::{MoveTerms, SheetMove, Targets};
use crate::schema::EntryId;

/// An item and a move may share an id.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct MoveId {
    pub id: EntryId,
    pub is_item: bool,
}

/// A weapon, a spell or an item of one fighter's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Usable {
    Move(SheetMove),
    Item(Item),
}

impl Usable {
    pub(crate) fn id(&self) -> MoveId {
        match self {
            Usable::Move(made) => MoveId { id: made.id.clone(), is_item: false },
            Usable::Item(item) => MoveId { id: item.id.clone(), is_item: true },
        }
    }

    pub(crate) fn name(&self) -> &str {
        match self {
            Usable::Move(made) => &made.name,
            Usable::Item(item) => &item.name,
        }
    }

    pub(crate) fn targets(&self) -> Targets {
        match self {
            Usable::Move(made) => made.targets,
            Usable::Item(item) => item.targets(),
        }
    }

    /// The most targets that it is meant to have.
    pub(super) fn up_to(&self) -> usize {
        if self.targets().is_several() { self.terms().up_to.unwrap_or(usize::MAX) } else { 1 }
    }

    pub(super) fn terms(&self) -> &MoveTerms {
        let (Usable::Move(SheetMove { terms, .. }) | Usable::Item(Item { terms, .. })) = self;
        terms
    }

    /// Whether it is a rule's move at enemies, which is what a fighter's remembered action is of.
    pub(crate) fn is_an_attack(&self) -> bool {
        matches!(self, Usable::Move(made) if made.targets.is_hostile())
    }

    pub(super) fn place(&self, combat: &Combat, user: Who) -> Option<usize> {
        let character = combat.roster.character(combat.position.fighters[user].kind);
        match self {
            Usable::Move(made) => character.place_of_pick(made.pick),
            Usable::Item(item) => character.items.iter().position(|other| other.id == item.id),
        }
    }
}
