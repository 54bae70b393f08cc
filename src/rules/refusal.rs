use crate::dice::OverBudget;

/// Why an action was not played. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("{0} is down, and cannot attack.")]
    AttackerDown(String),
    #[error("{0} is already down.")]
    DefenderDown(String),
    #[error("This system has nothing for an item to refill.")]
    NoItems,
    #[error("{0} has no weapon number {1}.")]
    NoSuchWeapon(String, i32),
    #[error("At most {0} skills can be declared at once.")]
    TooManySkills(usize),
    /// A reason of the system's own, as a sentence.
    #[error("{0}")]
    Forbidden(String),
    /// The rules are at fault and not the action.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl Refusal {
    /// Automatic play passes over a refused action, but not over a stop.
    #[cold]
    pub(crate) fn unless_stopped(&self) -> Result<(), Stop> {
        if let Refusal::Stopped(stop) = self { Err(stop.clone()) } else { Ok(()) }
    }
}

/// Why the rules could not be followed to their end.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Stop {
    /// A sentence that names the rule, such as one that divides by 0.
    #[error("{0}")]
    Fault(String),
    /// Only enumeration meets this, and gives way to sampling.
    #[error("That is past the budget for exact work.")]
    OverBudget,
    /// Whoever runs the rule has stopped it part-way, as the tracker does to wait for a typed die. Nothing is wrong.
    #[error("That rule was not run to its end.")]
    Interrupted,
}

impl From<OverBudget> for Stop {
    fn from(_: OverBudget) -> Self {
        Stop::OverBudget
    }
}

impl From<OverBudget> for Refusal {
    fn from(_: OverBudget) -> Self {
        Stop::OverBudget.into()
    }
}
