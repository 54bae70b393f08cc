use super::{ConditionId, Who};

/// A condition on a fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct HeldCondition {
    pub id: ConditionId,
    /// Turns or rounds, or `None` until it is removed.
    pub left: Option<i32>,
    /// Its count goes down as its giver's turn comes, and not as its bearer's ends.
    pub counts_rounds: bool,
    pub giver: Who,
    /// It came in its bearer's present turn, which does not count.
    pub is_fresh: bool,
}
