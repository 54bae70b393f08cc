//! Who makes which move, in what manner, and on whom.

use super::{KindId, Who};

/// With which of a character's actions a move is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Manner {
    Usual,
    /// That of their first attack, with its one-offs.
    Opening,
    /// With every field at its default.
    Plain,
}

/// A move that someone is about to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ChosenMove {
    pub user: Who,
    /// Among their character's moves.
    pub place: usize,
    pub manner: Manner,
}

/// One kind's move on another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Meeting {
    pub attacker: KindId,
    /// The move's place among their character's.
    pub made: usize,
    pub manner: Manner,
    /// A small number that stands for those three.
    pub row: usize,
    pub defender: KindId,
    pub is_on_oneself: bool,
    /// The defender's place among the move's targets.
    pub nth: usize,
}

impl Manner {
    pub(super) const COUNT: usize = 3;

    #[inline(always)]
    pub(crate) fn of(is_opening: bool) -> Manner {
        if is_opening { Manner::Opening } else { Manner::Usual }
    }
}

impl Meeting {
    /// Two small numbers that are the same wherever the attack is.
    #[inline(always)]
    pub(crate) fn place(&self) -> [usize; 2] {
        [self.row, Meeting::column(self.defender, self.is_on_oneself)]
    }

    #[inline(always)]
    pub(super) fn column(defender: KindId, is_on_oneself: bool) -> usize {
        if is_on_oneself { 0 } else { defender + 1 }
    }
}
