use serde::{Deserialize, Serialize};

use crate::analysis::MOST_ROUNDS;
use crate::combat::Combat;
use crate::fight::{Actor, Fight, Fighter, FighterId, Pending, PendingKind, Presence, Scene, Side, Start};
use crate::rules::{Combatant, Ruleset};

/// A fight to simulate: everyone plays their usual action and their standing orders, aimed as the scene says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Battle {
    pub system: Ruleset,
    pub scene: Scene,
    /// How its order of turns is settled, or `None` to go on from the scene's order and turn.
    pub start: Option<Start>,
    /// A move that waits for a die or an answer. It is finished first, with the dice that have fallen.
    #[serde(default)]
    pub under_way: Option<Pending>,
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
        let mut scene = fight.scene.clone();
        let is_a_move = |pending: &&Pending| matches!(pending.does, PendingKind::Move | PendingKind::Item(_));
        // A correction may have left it in a state that the rules refuse.
        let waiting = fight.pending.as_ref().filter(is_a_move).filter(|_| fight.progress().is_ok());
        let mut under_way =
            waiting.map(|pending| Pending { narration: String::new(), note: String::new(), ..pending.clone() });
        if let Some(Pending { actor, .. }) = &mut under_way
            && let Actor::Absent(sheet) = actor
        {
            // A trap's maker is a fighter for this one move, and has no place in the order of turns.
            let combatant = Combatant::new(sheet.clone());
            *actor = Actor::Fighter(FighterId(scene.fighters.len()));
            scene.fighters.push(Fighter {
                combatant,
                side: Side::Foes,
                presence: Presence::Removed,
                ..Fighter::default()
            });
        }
        Battle { system: fight.system.clone(), scene, start: None, under_way }
    }
}
