//! An attack that the GM is setting up. It is saved with its fight, but is no part of the log.

use serde::{Deserialize, Serialize};

use super::{Fight, FighterId, Pending};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Draft {
    pub attack: Pending,
    /// A tap on a target adds it to the others, instead of replacing them.
    pub several_targets: bool,
    pub allies_too: bool,
    #[serde(default)]
    moment: Moment,
}

/// A draft lasts through whatever else the GM does, until an attack is made or the turn moves on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Moment {
    round: u32,
    turn: Option<FighterId>,
    last_attack: Option<u32>,
}

impl Draft {
    pub(crate) fn of(attack: Pending) -> Self {
        Draft { several_targets: attack.aims.len() > 1, allies_too: false, attack, moment: Moment::default() }
    }

    /// What a tap on a target does.
    pub(crate) fn choose(&mut self, target: FighterId) {
        self.attack.choose(target, self.several_targets);
    }
}

impl Fight {
    /// The attack on offer: as the GM left it, less whatever the fight has since taken away.
    pub(crate) fn draft(&self) -> Draft {
        let Some(mut draft) = self.draft.clone().filter(|draft| draft.moment == self.moment()) else {
            return Draft::of(self.next_attack(None));
        };
        let attacker = draft.attack.attacker().and_then(|id| self.scene.fighter(id).ok());
        let Some(attacker) = attacker.filter(|attacker| attacker.is_standing(&self.system)) else {
            return Draft::of(Pending { narration: draft.attack.narration, ..self.next_attack(None) });
        };
        let (about, sheet) = (self.system.about(), &attacker.combatant.sheet);
        draft.attack.action = about.picks_by_place(sheet, &draft.attack.action);
        about.tidy_action(sheet, &mut draft.attack.action);
        let possible = self.possible_targets(draft.attack.attacker(), draft.allies_too);
        draft.attack.aims.retain(|aim| possible.contains(&aim.target));
        draft
    }

    /// Its weapon and skills are kept by their ids, as the attacker's lists can change before it is made.
    pub(crate) fn keep_draft(&mut self, mut draft: Draft) {
        if let Some(attacker) = draft.attack.attacker().and_then(|id| self.scene.fighter(id).ok()) {
            draft.attack.action = self.system.about().picks_by_id(&attacker.combatant.sheet, &draft.attack.action);
        }
        self.draft = Some(Draft { moment: self.moment(), ..draft });
    }

    fn moment(&self) -> Moment {
        let last_attack = self.log.done().iter().rfind(|entry| !entry.strikes.is_empty());
        Moment { round: self.scene.round, turn: self.scene.turn, last_attack: last_attack.map(|entry| entry.id) }
    }
}
