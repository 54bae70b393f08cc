use serde::{Deserialize, Serialize};

use crate::analysis::MOST_ROUNDS;
use crate::combat::Combat;
use crate::fight::{Fight, Scene, Start};
use crate::rules::Ruleset;

/// A fight to simulate: everyone plays their usual action and their standing orders, aimed as the scene says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Battle {
    pub system: Ruleset,
    pub scene: Scene,
    /// How its order of turns is settled, or `None` to go on from the scene's order and turn.
    pub start: Option<Start>,
}

impl Battle {
    pub(in crate::analysis) fn combat(&self) -> Combat {
        let mut combat = self.scene.combat(&self.system, None);
        // Its rounds are counted from this one.
        let position = &mut combat.position;
        let earlier = position.round.saturating_sub(1);
        position.round -= earlier;
        for fighter in &mut position.fighters {
            fighter.last_turn = fighter.last_turn.saturating_sub(earlier);
        }
        combat.earlier_rounds = earlier;
        combat.last_round = MOST_ROUNDS as u32;
        combat
    }

    /// The rest of a running fight.
    pub(crate) fn rest_of(fight: &Fight) -> Self {
        Battle { system: fight.system.clone(), scene: fight.scene.clone(), start: None }
    }
}
