//! An attack that the GM is setting up. It is saved with its fight, but is no part of the log.

use serde::{Deserialize, Serialize};

use super::{Actor, Fight, FighterId, Pending};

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
            return self.draft_of(self.next_attack(None));
        };
        let attacker = draft.attack.attacker().and_then(|id| self.scene.fighter(id).ok());
        let Some(attacker) = attacker.filter(|attacker| attacker.is_standing(&self.system)) else {
            return self.draft_of(Pending { narration: draft.attack.narration, ..self.next_attack(None) });
        };
        let (about, sheet) = (self.system.about(), &attacker.combatant.sheet);
        draft.attack.action = about.picks_by_place(sheet, &draft.attack.action);
        about.tidy_action(sheet, &mut draft.attack.action);
        let possible = self.possible_targets(draft.attack.attacker(), draft.allies_too);
        draft.attack.aims.retain(|aim| possible.contains(&aim.target));
        draft
    }

    /// Several targets, or an ally, are offered again only for the action that had them.
    pub(crate) fn keep_draft(&mut self, mut draft: Draft) {
        let offered = self.draft_of(self.next_attack(draft.attack.attacker()));
        let has_changed_action = draft.attack.action != offered.attack.action && self.draft().attack == offered.attack;
        if let Some(id) =
            draft.attack.attacker().filter(|_| has_changed_action && (offered.several_targets || offered.allies_too))
        {
            let enemy = self.likeliest_target(id);
            draft.attack.aims = Pending::new(Actor::Fighter(id), Default::default(), enemy.as_slice()).aims;
            (draft.several_targets, draft.allies_too) = (false, false);
        }
        // Its weapon and skills are kept by their ids, as the lists can change before it is made.
        if let Some(attacker) = draft.attack.attacker().and_then(|id| self.scene.fighter(id).ok()) {
            draft.attack.action = self.system.about().picks_by_id(&attacker.combatant.sheet, &draft.attack.action);
        }
        self.draft = Some(Draft { moment: self.moment(), ..draft });
    }

    /// What a fighter, or whoever has the turn, would do again: their last action, on their last targets that stand. One
    /// that was for allies who have since fallen gives way to their usual attack.
    pub(crate) fn next_attack(&self, attacker: Option<FighterId>) -> Pending {
        let id = attacker.or(self.scene.turn).unwrap_or_default();
        let fighter = self.scene.fighter(id).cloned().unwrap_or_default();
        let standing = self.possible_targets(Some(id), true);
        let targets: Vec<_> = fighter.last_targets.iter().copied().filter(|target| standing.contains(target)).collect();
        if !targets.is_empty() {
            return Pending::new(Actor::Fighter(id), fighter.combatant.action, &targets);
        }
        let was_for_allies = fighter.last_targets.iter().any(|target| self.are_allies(id, *target));
        let action = if was_for_allies { fighter.usual_action(&self.system) } else { fighter.combatant.action };
        Pending::new(Actor::Fighter(id), action, self.likeliest_target(id).as_slice())
    }

    /// The enemy in view whom their side's targeting would pick, where that takes no die.
    fn likeliest_target(&self, id: FighterId) -> Option<FighterId> {
        let fighter = self.scene.fighter(id).ok()?;
        let mut enemies = self.possible_targets(Some(id), false);
        enemies.retain(|enemy| !self.scene.fighters[enemy.0].hidden);
        let hp = |enemy: FighterId| self.scene.fighters[enemy.0].hp(&self.system);
        self.scene.targeting[fighter.side].pick(&enemies, fighter.last_targets.first().copied(), hp, |_| 1)
    }

    fn are_allies(&self, one: FighterId, other: FighterId) -> bool {
        let side = |id| self.scene.fighter(id).map(|fighter| fighter.side);
        side(one) == side(other)
    }

    fn draft_of(&self, attack: Pending) -> Draft {
        let allies_too =
            attack.attacker().is_some_and(|id| attack.aims.iter().any(|aim| self.are_allies(id, aim.target)));
        Draft { allies_too, ..Draft::of(attack) }
    }

    fn moment(&self) -> Moment {
        let last_attack = self.log.done().iter().rfind(|entry| !entry.strikes.is_empty());
        Moment { round: self.scene.round, turn: self.scene.turn, last_attack: last_attack.map(|entry| entry.id) }
    }
}
