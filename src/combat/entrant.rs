use super::Side;
use crate::rules::aids::Condition;
use crate::rules::{Combatant, Ruleset};
use crate::schema::{Action, Sheet};

/// A fighter on their way into a fight.
pub(crate) struct Entrant {
    /// With the action of their first attack, and how they meet any.
    pub combatant: Combatant,
    pub side: Side,
    /// The action of their later attacks.
    pub later: Action,
    /// For their first attack alone: their own conditions, and their target's.
    pub one_offs: [Vec<Condition>; 2],
    /// Their sheet as the fight began, if its kept numbers may have changed since.
    pub began_with: Option<Sheet>,
    /// They make only the move that their action picks, and pass when they cannot.
    pub repeats_one_move: bool,
}

impl Entrant {
    /// One who plays their usual action, and repeats it by the rules.
    pub(crate) fn usual(system: &Ruleset, sheet: &Sheet, side: Side) -> Self {
        Entrant::repeating(system, Combatant::new(sheet.clone()), side)
    }

    pub(crate) fn repeating(system: &Ruleset, combatant: Combatant, side: Side) -> Self {
        let mut later = combatant.action.clone();
        system.repeat(&mut later);
        Entrant { combatant, side, later, one_offs: Default::default(), began_with: None, repeats_one_move: false }
    }
}
