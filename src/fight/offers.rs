//! A fighter's moves as the table picks among them: what each costs, whom it is meant for, and why it cannot be made.

use super::{Actor, Aim, Fight, FightFault, Fighter, FighterId, Pending, PendingKind, Presence, Usable};
use crate::combat::{ChosenMove, Combat, Effect, Hindrance, MoveRule, Shortage, Who};
use crate::dice::Random;
use crate::rulebook::HP;
use crate::rules::aids::Item;
use crate::rules::aids::item::pool_label;
use crate::rules::moves::{Takes, Targets};
use crate::rules::{About, Declared, Footing, Refusal, Ruleset};
use crate::schema::so_many;

/// A cost is found by making the move so many times.
const TRIALS: usize = 3;

/// A move as its button shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct MoveOffer {
    pub usable: Usable,
    /// "5 MP · 2 left · free".
    pub price: String,
    /// Why it cannot be made just now, on anyone.
    pub hindrance: Option<String>,
}

impl Fighter {
    /// Their moves, and then their items.
    pub(crate) fn usables(&self, about: &About) -> Vec<Usable> {
        let moves = about.moves(&self.combatant.sheet).into_iter().map(Usable::Move);
        moves.chain(Item::all(about, &self.combatant.sheet).into_iter().map(Usable::Item)).collect()
    }

    pub(super) fn usable(&self, about: &About, pending: &Pending) -> Option<Usable> {
        let sheet = &self.combatant.sheet;
        match &pending.does {
            PendingKind::Move => Some(Usable::Move(about.move_of(sheet, &pending.action))),
            PendingKind::Item(id) => Item::all(about, sheet).into_iter().find(|item| item.id == *id).map(Usable::Item),
            PendingKind::TurnStart | PendingKind::Pass | PendingKind::Roll(..) => None,
        }
    }

    /// Notes a move that they have made, so that it can be offered again.
    pub(super) fn remember(&mut self, system: &Ruleset, pending: &Pending) {
        match self.usable(system.about(), pending) {
            Some(usable) if usable.is_an_attack() => {
                self.last_aid = None;
                self.last_targets = pending.targets();
                self.combatant.action = pending.action.clone();
                system.repeat(&mut self.combatant.action);
            }
            Some(usable) => self.last_aid = Some((usable.id(), pending.targets())),
            None => {}
        }
    }
}

fn forbidden(why: String) -> FightFault {
    Refusal::Forbidden(why).into()
}

impl Fight {
    /// The move that a step makes, if it is a fighter's.
    pub(crate) fn usable(&self, pending: &Pending) -> Option<Usable> {
        self.scene.fighter(pending.attacker()?).ok()?.usable(self.system.about(), pending)
    }

    /// How many attacks whoever has the turn has in it.
    pub(crate) fn attacks_this_turn(&self) -> Option<u8> {
        let holder = self.scene.turn?;
        if self.system.about().game.sets_attacks {
            return Some(self.scene.combat(&self.system, None).position.fighters[holder.0].attacks_per_turn);
        }
        Some(self.scene.fighter(holder).ok()?.combatant.attacks_per_turn())
    }

    /// All that the maker of a drafted move could make in its place, and that move too.
    pub(crate) fn offers(&self, drafted: &Pending) -> Vec<MoveOffer> {
        let Some((id, Ok(fighter))) = drafted.attacker().map(|id| (id, self.scene.fighter(id))) else {
            return Vec::new();
        };
        let mut usables = fighter.usables(self.system.about());
        usables.extend(self.usable(drafted).filter(|chosen| !usables.contains(chosen)));
        if usables.len() == 1 && !matches!(&usables[0], Usable::Move(made) if made.uses.is_some()) {
            return Vec::new();
        }
        let mut combat = self.scene.combat(&self.system, None);
        let offer = |usable: Usable| MoveOffer {
            price: self.price(fighter, &usable, &self.with_move(drafted, &usable)),
            hindrance: self.hindrance(&mut combat, id.0, &usable),
            usable,
        };
        usables.into_iter().map(offer).collect()
    }

    fn price(&self, fighter: &Fighter, usable: &Usable, pending: &Pending) -> String {
        let about = self.system.about();
        let takes = usable.terms().takes;
        let (costs, left) = match usable {
            Usable::Move(made) => (self.costs(pending).unwrap_or_default(), made.uses.map(|_| made.uses_left)),
            Usable::Item(item) => {
                let cost = (item.cost > 0).then(|| so_many(&item.cost, pool_label(about, item.cost_pool)));
                (Vec::from_iter(cost), fighter.left_of(item))
            }
        };
        let has_several_attacks = fighter.combatant.attacks_per_turn() > 1;
        let takes = match takes {
            Takes::ONE => None,
            Takes::FREE => Some("free".to_owned()),
            Takes::All => has_several_attacks.then(|| "whole turn".to_owned()),
            Takes::Attacks(count) => Some(format!("{count} attacks")),
        };
        let words: Vec<String> =
            costs.into_iter().chain(left.map(|left| format!("{left} left"))).chain(takes).collect();
        words.join(" · ")
    }

    /// What a move takes from its user's pools, when they are full.
    fn costs(&self, pending: &Pending) -> Option<Vec<String>> {
        let about = self.system.about();
        let aim =
            pending.aims.first().cloned().or_else(|| Some(Aim { target: pending.attacker()?, ..Aim::default() }))?;
        let mut matchup = self.scene.between_two(&self.system, pending, &aim).ok()?;
        for (pool, _) in about.pools() {
            matchup.attacker.sheet.set(&pool.key, ());
        }
        let declared = Declared::new(&matchup, false).ok()?;
        let dice = &mut Random::seeded(0);
        let endings: Vec<_> = (0..TRIALS).map_while(|_| declared.run(dice).ok()).collect();
        let cost = |pool: usize| {
            let place = about.place_of_pool(pool);
            let losses = endings.iter().map(|end| declared.vitals[0].numbers[place] - end.vitals[0].numbers[place]);
            let least = losses.clone().min()?;
            let most = losses.max()?;
            let label = pool_label(about, pool);
            match least == most {
                true if most > 0 => Some(so_many(&most, label)),
                false if most > 0 && place != HP => {
                    Some(format!("about {}", so_many(&((least.max(0) + most + 1) / 2), label)))
                }
                _ => None,
            }
        };
        Some((0..about.pools().count()).filter_map(cost).collect())
    }

    /// A sentence that follows "They cannot use it."
    pub(super) fn hindrance(&self, combat: &mut Combat, user: Who, usable: &Usable) -> Option<String> {
        let choice = ChosenMove { user, place: usable.place(combat, user)?, manner: combat.manner_of(user) };
        let about = self.system.about();
        if let Usable::Item(item) = usable
            && let Err(flaw) = item.check(about)
        {
            return Some(flaw);
        }
        Some(match (combat.hindrance(choice, None).unwrap_or_default()?, usable) {
            (Hindrance::Refused(why), _) => why,
            (Hindrance::Lack(Shortage::CannotPay), Usable::Item(item)) => {
                let left = combat.position.fighters[user].vitals.numbers[about.place_of_pool(item.cost_pool)];
                format!("It costs {}, and they have {left}.", so_many(&item.cost, pool_label(about, item.cost_pool)))
            }
            (Hindrance::Lack(_), _) => "There is none left.".to_owned(),
            (Hindrance::NoRoom, _) => no_room(combat.move_at(user, choice.place).takes).to_owned(),
        })
    }

    /// The choice that a declared move is, unless the rules refuse it.
    pub(super) fn permitted(
        &self,
        combat: &mut Combat,
        user: Who,
        pending: &Pending,
    ) -> Result<ChosenMove, FightFault> {
        let about = self.system.about();
        let targets = pending.targets();
        if targets.iter().enumerate().any(|(place, target)| targets[..place].contains(target)) {
            return Err(forbidden("A move cannot take one target twice.".to_owned()));
        }
        let usable = match &pending.actor {
            Actor::Absent(sheet) => Some(Usable::Move(about.move_of(sheet, &pending.action))),
            Actor::Fighter(_) => self.usable(pending),
        };
        let usable = usable.ok_or(FightFault::NothingTo("use"))?;
        if let Usable::Move(_) = usable {
            let asked = if about.game.has_allowed { pending.aims.len() } else { 1 };
            for aim in pending.aims.iter().take(asked) {
                Declared::new(&self.matchup(pending, aim)?, false)?.check()?;
            }
        }
        let place = usable.place(combat, user).ok_or(FightFault::NothingTo("use"))?;
        let choice = ChosenMove { user, place, manner: combat.manner_of(user) };
        let Ok(fighter) = self.scene.fighter(FighterId(user)) else { return Ok(choice) };
        let why_not = match &usable {
            Usable::Move(made) => (combat.hindrance(choice, None)? == Some(Hindrance::NoRoom))
                .then(|| no_room(made.terms.takes).to_owned()),
            Usable::Item(_) => match fighter.absence(&self.system) {
                Some(absence) => Some(format!("They are out of the fight: {absence}.")),
                None => self.hindrance(combat, user, &usable),
            },
        };
        if let Some(why) = why_not {
            return Err(forbidden(format!("{} cannot use {:.40}. {why}", fighter.name(), usable.name())));
        }
        if let (Usable::Item(item), MoveRule::Effect(effect, _)) = (&usable, combat.move_at(user, place).rule) {
            targets.iter().try_for_each(|target| self.refuse_a_waste(combat, (item, effect), *target))?;
        }
        Ok(choice)
    }

    /// Refuses to spend an item on one who can get nothing from it by the rules.
    fn refuse_a_waste(
        &self,
        combat: &Combat,
        (item, effect): (&Item, Effect),
        target: FighterId,
    ) -> Result<(), FightFault> {
        let name = self.scene.fighter(target)?.name();
        match effect {
            _ if let Some(why) = combat.why_no_refill(effect, target.0) => Err(forbidden(format!("{name} {why}."))),
            Effect::Remove(held) if !item.targets().is_several() && !combat.bears(target.0, held.id) => {
                Err(forbidden(format!("{name} does not have {:.40}.", item.condition.name())))
            }
            _ => Ok(()),
        }
    }

    /// Those whom a move is meant for, in the order of turns. A trap is meant for the heroes.
    pub(crate) fn meant_for(&self, pending: &Pending) -> Vec<FighterId> {
        let Some((user, usable)) = pending.attacker().zip(self.usable(pending)) else {
            return self.possible_targets(pending.attacker(), false);
        };
        let side = self.scene.fighters[user.0].side;
        match usable.targets() {
            Targets::Enemy | Targets::Enemies => self.scene.standing(&self.system, side.other()),
            Targets::Ally | Targets::Allies => self.scene.standing(&self.system, side),
            Targets::User => vec![user],
            Targets::Fallen => {
                let is_fallen = |fighter: &Fighter| {
                    let is_down = fighter.footing(&self.system) == Footing::Down;
                    is_down && fighter.side == side && fighter.presence == Presence::Present
                };
                self.scene.in_order().filter(|(_, fighter)| is_fallen(fighter)).map(|(id, _)| id).collect()
            }
        }
    }

    /// Everyone else at whom the GM may aim it. A built-in system's attack can do nothing to its user or the fallen.
    pub(crate) fn other_targets(&self, pending: &Pending) -> Vec<FighterId> {
        let is_the_systems = match self.usable(pending) {
            Some(Usable::Move(made)) => self.system.about().is_the_systems_attack(&made),
            Some(Usable::Item(_)) => false,
            None => true,
        };
        let meant = self.meant_for(pending);
        let can_be_taken = |(id, fighter): &(FighterId, &Fighter)| {
            let is_in_reach = !is_the_systems || (Some(*id) != pending.attacker() && fighter.is_standing(&self.system));
            is_in_reach && fighter.presence == Presence::Present && !meant.contains(id)
        };
        self.scene.in_order().filter(can_be_taken).map(|(id, _)| id).collect()
    }
}

fn no_room(takes: Takes) -> &'static str {
    if takes == Takes::FREE { "It has been made this turn." } else { "Too little of the turn is left." }
}
