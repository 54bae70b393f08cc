//! A move that the GM is setting up. It is saved with its fight, but is no part of the log.

use serde::{Deserialize, Serialize};

use super::{Actor, Aim, Fight, FighterId, Pending, PendingKind, Usable};
use crate::rules::Declared;
use crate::rules::moves::{PICK_KEY, Targets};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Draft {
    pub attack: Pending,
    /// A tap on a target adds it to the others, instead of replacing them.
    pub several_targets: bool,
    /// Its targets who were down when they were picked. Any other who falls is dropped.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    fallen: Vec<FighterId>,
    #[serde(default)]
    moment: DraftMoment,
}

/// A draft lasts through whatever else the GM does, until a move is made or the turn moves on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct DraftMoment {
    round: u32,
    turn: Option<FighterId>,
    last_attack: Option<u32>,
}

impl Draft {
    pub(crate) fn of(attack: Pending) -> Self {
        Draft { several_targets: attack.aims.len() > 1, attack, fallen: Vec::new(), moment: DraftMoment::default() }
    }

    /// What a tap on a target does.
    pub(crate) fn choose(&mut self, target: FighterId) {
        self.attack.choose(target, self.several_targets);
    }
}

impl Fight {
    /// The move on offer: as the GM left it, less whatever the fight has since taken away.
    pub(crate) fn draft(&self) -> Draft {
        let Some(mut draft) = self.draft.clone().filter(|draft| draft.moment == self.moment()) else {
            return self.draft_of(self.next_attack(None));
        };
        let attacker = draft.attack.attacker().and_then(|id| self.scene.fighter(id).ok());
        let has_it = draft.attack.does == PendingKind::Move || self.usable(&draft.attack).is_some();
        let Some(attacker) = attacker.filter(|attacker| has_it && attacker.is_standing(&self.system)) else {
            return self.draft_of(Pending { narration: draft.attack.narration, ..self.next_attack(None) });
        };
        let about = self.system.about();
        let sheet = &attacker.combatant.sheet;
        draft.attack.action = about.picks_by_place(sheet, &draft.attack.action);
        about.tidy_action(sheet, &mut draft.attack.action);
        draft.attack.aims.retain(|aim| self.stands(aim.target) || draft.fallen.contains(&aim.target));
        draft
    }

    /// Several targets, or an ally, are offered again only for the action that had them.
    pub(crate) fn keep_draft(&mut self, mut draft: Draft) {
        let shown = self.draft().attack;
        let is_the_same_but_for_its_action = shown.action != draft.attack.action
            && (&shown.actor, &shown.does, &shown.aims)
                == (&draft.attack.actor, &draft.attack.does, &draft.attack.aims);
        if let Some(usable) = self.usable(&draft.attack).filter(|_| is_the_same_but_for_its_action) {
            let is_another_move = self.usable(&shown).is_some_and(|before| before.id() != usable.id());
            if is_another_move || shown == self.next_attack(shown.attacker()) {
                draft = self.draft_of(self.on_allowed_targets(self.with_move(&draft.attack, &usable)));
            }
        }
        // Its weapon and skills are kept by their ids, as the lists can change before it is made.
        if let Some(attacker) = draft.attack.attacker().and_then(|id| self.scene.fighter(id).ok()) {
            draft.attack.action = self.system.about().picks_by_id(&attacker.combatant.sheet, &draft.attack.action);
        }
        let fallen = draft.attack.targets().into_iter().filter(|target| !self.stands(*target)).collect();
        self.draft = Some(Draft { moment: self.moment(), fallen, ..draft });
    }

    pub(crate) fn draft_of(&self, attack: Pending) -> Draft {
        let takes_several = self.usable(&attack).is_some_and(|usable| usable.targets().is_several());
        Draft { several_targets: takes_several || attack.aims.len() > 1, ..Draft::of(attack) }
    }

    /// The same fighter's step with another move, on that move's own targets.
    pub(crate) fn with_move(&self, drafted: &Pending, usable: &Usable) -> Pending {
        let mut pending = making(drafted.clone(), usable);
        let targets = self.likeliest_targets(&pending, usable);
        let aim = |target: FighterId| {
            let known = drafted.aims.iter().find(|aim| aim.target == target);
            known.cloned().unwrap_or(Aim { target, ..Aim::default() })
        };
        pending.aims = targets.into_iter().map(aim).collect();
        pending
    }

    /// Whom a move would take if nobody said. It stays on an enemy who is already its only target.
    fn likeliest_targets(&self, pending: &Pending, usable: &Usable) -> Vec<FighterId> {
        let Some(user) = pending.attacker() else { return Vec::new() };
        let mut meant = self.meant_for(pending);
        let first = match (usable.targets(), &pending.aims[..]) {
            (Targets::Enemy | Targets::Enemies, [aim]) if meant.contains(&aim.target) => Some(aim.target),
            (Targets::Enemy | Targets::Enemies, _) => self.likeliest_enemy(user),
            _ => self.neediest(&meant),
        };
        if usable.targets().is_hostile() {
            meant.retain(|id| Some(*id) == first || !self.scene.fighters[id.0].hidden);
        }
        if meant.len() > usable.up_to() {
            let start = meant.iter().position(|id| Some(*id) == first).unwrap_or(0);
            meant.rotate_left(start);
            meant.truncate(usable.up_to());
        }
        meant
    }

    /// What a fighter, or whoever has the turn, would do again: their last move, on its targets that still stand. If
    /// that cannot be made, it is the first attack that can.
    pub(crate) fn next_attack(&self, attacker: Option<FighterId>) -> Pending {
        self.on_allowed_targets(self.likeliest_move(attacker))
    }

    /// Drops the targets whom the rule's `Allowed` refuses, such as those behind a guard. If that is all of them, it takes
    /// the first in view who is allowed. With none, it stays as it is, so that the refusal can be read.
    fn on_allowed_targets(&self, pending: Pending) -> Pending {
        if !self.system.about().game.has_allowed || pending.does != PendingKind::Move {
            return pending;
        }
        let is_allowed = |aim: &Aim| {
            let Ok(matchup) = self.matchup(&pending, aim) else { return false };
            Declared::new(&matchup, false).is_ok_and(|declared| declared.check().is_ok())
        };
        let mut aims: Vec<Aim> = pending.aims.iter().filter(|aim| is_allowed(aim)).cloned().collect();
        if aims.is_empty() {
            let in_view = self.meant_for(&pending).into_iter().filter(|id| !self.scene.fighters[id.0].hidden);
            aims.extend(in_view.map(|target| Aim { target, ..Aim::default() }).find(is_allowed));
        }
        if aims.is_empty() { pending } else { Pending { aims, ..pending } }
    }

    fn likeliest_move(&self, attacker: Option<FighterId>) -> Pending {
        let id = attacker.or(self.scene.turn).unwrap_or_default();
        let last = self.last_attack(id);
        let Ok(fighter) = self.scene.fighter(id) else { return last };
        let usables = fighter.usables(self.system.about());
        if usables.len() < 2 {
            return match self.usable(&last).filter(|only| only.targets() != Targets::Enemy) {
                Some(only) if fighter.last_targets.is_empty() => self.with_move(&last, &only),
                _ => last,
            };
        }
        let mut combat = self.scene.combat(&self.system, None);
        let mut is_open = |usable: &Usable| self.hindrance(&mut combat, id.0, usable).is_none();
        if let Some((aid, targets)) = &fighter.last_aid
            && let Some(usable) =
                usables.iter().find(|usable| usable.id() == *aid && usable.targets() != Targets::Fallen)
            && targets.iter().all(|target| self.stands(*target))
            && is_open(usable)
        {
            return making(Pending::new(Actor::Fighter(id), last.action, targets), usable);
        }
        let chosen = self.usable(&last).filter(&mut is_open);
        if chosen.as_ref().is_some_and(|chosen| !fighter.last_targets.is_empty() && !chosen.targets().is_several()) {
            return last;
        }
        let next = chosen.or_else(|| usables.into_iter().find(|usable| usable.is_an_attack() && is_open(usable)));
        next.map_or_else(|| last.clone(), |usable| self.with_move(&last, &usable))
    }

    /// Their last attack, on those of its targets who still stand. If it was on allies who have all fallen, their usual
    /// attack.
    fn last_attack(&self, id: FighterId) -> Pending {
        let fighter = self.scene.fighter(id).cloned().unwrap_or_default();
        let standing = self.possible_targets(Some(id), true);
        let targets: Vec<_> = fighter.last_targets.iter().copied().filter(|target| standing.contains(target)).collect();
        if !targets.is_empty() {
            return Pending::new(Actor::Fighter(id), fighter.combatant.action, &targets);
        }
        let is_an_ally = |other: &FighterId| self.scene.fighter(*other).is_ok_and(|other| other.side == fighter.side);
        let was_for_allies = fighter.last_targets.iter().any(is_an_ally);
        let action = if was_for_allies { fighter.usual_action(&self.system) } else { fighter.combatant.action };
        Pending::new(Actor::Fighter(id), action, self.likeliest_enemy(id).as_slice())
    }

    /// The enemy in view whom their side's targeting would pick, where that takes no die.
    fn likeliest_enemy(&self, id: FighterId) -> Option<FighterId> {
        let fighter = self.scene.fighter(id).ok()?;
        let mut enemies = self.possible_targets(Some(id), false);
        enemies.retain(|enemy| !self.scene.fighters[enemy.0].hidden);
        let hp = |enemy: FighterId| self.scene.fighters[enemy.0].hp(&self.system);
        self.scene.targeting[fighter.side].pick(&enemies, fighter.last_targets.first().copied(), hp, |_| 1)
    }

    /// The first of those with the least share of their HP.
    fn neediest(&self, among: &[FighterId]) -> Option<FighterId> {
        let share = |id: &FighterId| {
            let fighter = &self.scene.fighters[id.0];
            let most = self.system.about().max_hp.number(&fighter.combatant.sheet);
            f64::from(fighter.hp(&self.system)) / f64::from(most.max(1))
        };
        among.iter().copied().min_by(|one, other| share(one).total_cmp(&share(other)))
    }

    fn stands(&self, id: FighterId) -> bool {
        self.scene.fighter(id).is_ok_and(|fighter| fighter.is_standing(&self.system))
    }

    /// "Cure on Kite", "Blizzard on all 3", or for one who has only the one weapon, "Attack Ogre".
    pub(crate) fn move_in_words(&self, pending: &Pending) -> String {
        let about = self.system.about();
        let name_of = |id: FighterId| self.scene.fighter(id).map_or("", |fighter| fighter.name());
        let targets = pending.targets();
        let meant = self.meant_for(pending);
        let takes_all = targets.len() == meant.len() && targets.iter().all(|target| meant.contains(target));
        let whom = match targets[..] {
            [] => String::new(),
            [only] => name_of(only).to_owned(),
            [_, _] if takes_all => "both".to_owned(),
            _ if takes_all => format!("all {}", targets.len()),
            _ => format!("{} targets", targets.len()),
        };
        let Some((user, usable)) = pending.attacker().zip(self.usable(pending)) else {
            return format!("Attack {whom}");
        };
        let name = usable.name();
        let is_a_weapon = usable.is_an_attack() && about.move_list().item() == "weapon";
        let words = match usable.targets() {
            _ if is_a_weapon && about.moves(&self.scene.fighters[user.0].combatant.sheet).len() > 1 => {
                format!("Attack {whom} with {name}").replace("  ", " ")
            }
            _ if is_a_weapon || name == "Attack" => format!("Attack {whom}"),
            _ if targets.is_empty() => name.to_owned(),
            Targets::User if targets == [user] => name.to_owned(),
            _ => format!("{name} on {whom}"),
        };
        words.trim_end().to_owned()
    }

    fn moment(&self) -> DraftMoment {
        let last_attack = self.log.done().iter().rfind(|entry| entry.actor().is_some());
        DraftMoment { round: self.scene.round, turn: self.scene.turn, last_attack: last_attack.map(|entry| entry.id) }
    }
}

/// A step that makes this move, with the targets that it had.
fn making(pending: Pending, usable: &Usable) -> Pending {
    match usable {
        Usable::Move(made) => {
            Pending { does: PendingKind::Move, action: pending.action.clone().with(PICK_KEY, made.pick), ..pending }
        }
        Usable::Item(item) => Pending { does: PendingKind::Item(item.id.clone()), ..pending },
    }
}
