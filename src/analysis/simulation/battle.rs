use serde::{Deserialize, Serialize};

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
    /// The rest of a running fight.
    pub(crate) fn rest_of(fight: &Fight) -> Self {
        Battle { system: fight.system.clone(), scene: fight.scene.clone(), start: None }
    }
}
