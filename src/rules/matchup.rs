use serde::{Deserialize, Serialize};

use super::{Combatant, Ruleset};
use crate::schema::{Sheet, Switches};

/// One fighter's attack on another under a table's switches.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Matchup {
    pub system: Ruleset,
    pub rules: Switches,
    pub attacker: Combatant,
    pub defender: Combatant,
    #[serde(default, skip_serializing_if = "Surroundings::is_nothing")]
    pub around: Surroundings,
}

/// The fight in which a matchup is. In one, each sheet's `player` says which side it is on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Surroundings {
    /// 0 outside a fight.
    pub round: u32,
    pub is_reply: bool,
    /// Everyone else who stands, if the rules read them.
    pub others: Vec<Sheet>,
}

impl Surroundings {
    fn is_nothing(&self) -> bool {
        self.round == 0
    }
}
