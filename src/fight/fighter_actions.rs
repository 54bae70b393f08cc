//! What the GM can do to one fighter.

use super::chronicle::{by_so_much, facts_between, is_of_footing};
use super::{Cause, Cover, Deed, FightFault, Fighter, FighterId, Presence, Scene};
use crate::rules::{Refusal, Ruleset};
use crate::schema::Sheet;

#[derive(Clone, Debug)]
pub(crate) enum FighterAction {
    Damage(i32),
    Heal(i32),
    UseItem(i32),
    /// The GM's new version of the fighter's sheet: any stat, state, weapon or standing order.
    Overrule(Sheet),
    SetPresence(Presence),
    SetHidden(bool),
    SetTypesDice(bool),
    ChangeSides,
}

impl FighterAction {
    pub(super) fn apply(self, system: &Ruleset, scene: &mut Scene, id: FighterId) -> Result<Vec<Deed>, FightFault> {
        let about = system.about();
        let fighter = scene.fighter_mut(id)?;
        let before = fighter.combatant.sheet.clone();
        let shape = fighter.shape(system);
        let hp_change = self.hp_change();
        let said = self.change(system, fighter, id)?;
        fighter.count_healing(about, &before);
        scene.find_footings(system);
        let fighter = scene.fighter(id)?;
        let party = scene.party(id)?;
        let mut facts = facts_between(&party, about, &shape, &fighter.shape(system));
        match hp_change {
            Some(change) => facts = by_so_much(facts, &party, change),
            None => facts.retain(|fact| is_of_footing(&fact.what)),
        }
        let said = said.map(|said| said.worked(about.differences(&before, &fighter.combatant.sheet)));
        let befell = (!facts.is_empty()).then(|| Deed { facts, ..Deed::of(party, Cause::Unsaid) });
        Ok(said.into_iter().chain(befell).collect())
    }

    fn hp_change(&self) -> Option<i32> {
        match *self {
            FighterAction::Damage(amount) => Some(-amount),
            FighterAction::Heal(amount) => Some(amount),
            _ => None,
        }
    }

    /// Gives the log's sentence, or `None` for damage and healing, which are told by their amounts.
    fn change(self, system: &Ruleset, fighter: &mut Fighter, id: FighterId) -> Result<Option<Deed>, FightFault> {
        let about = system.about();
        let predicate = match self {
            FighterAction::Damage(amount) => {
                let mut vitals = about.vitals(&fighter.combatant.sheet);
                about.game.wound(&mut vitals, amount);
                about.store_vitals(&vitals, &mut fighter.combatant.sheet);
                return Ok(None);
            }
            FighterAction::Heal(amount) => {
                let hp = fighter.hp(system).saturating_add(amount);
                about.hp().set_number(&mut fighter.combatant.sheet, hp);
                return Ok(None);
            }
            FighterAction::UseItem(amount) => {
                let pool = about.item_refills.as_ref().ok_or(Refusal::NoItems)?;
                if let Some(why) = system.why_no_refill(&about.vitals(&fighter.combatant.sheet)) {
                    return Err(Refusal::Forbidden(format!("{} {why}.", fighter.name())).into());
                }
                let left = pool.number(&fighter.combatant.sheet);
                pool.set_number(&mut fighter.combatant.sheet, left.saturating_add(amount));
                "uses an item".to_owned()
            }
            FighterAction::Overrule(sheet) => {
                fighter.overrule(about, sheet);
                return Ok(Some(Deed::aside(fighter.party(id), "is changed by the GM")));
            }
            FighterAction::SetPresence(presence) => {
                fighter.presence = presence;
                fighter.clear_counters(system);
                match presence {
                    Presence::Present => "returns to the fight",
                    Presence::Fled => "flees",
                    Presence::Surrendered => "surrenders",
                    Presence::Removed => "is removed from the fight",
                }
                .to_owned()
            }
            FighterAction::SetHidden(hidden) => {
                fighter.hidden = hidden;
                if hidden { "is hidden from the players" } else { "is revealed" }.to_owned()
            }
            FighterAction::SetTypesDice(typed) => {
                fighter.types_dice = typed;
                let predicate = if typed { "now has their dice typed" } else { "now has their dice rolled" };
                return Ok(Some(Deed::about(fighter.party(id), predicate).under(Cover::Hidden)));
            }
            FighterAction::ChangeSides => {
                fighter.side = fighter.side.other();
                format!("goes over to the {}", fighter.side.name())
            }
        };
        Ok(Some(Deed::about(fighter.party(id), &predicate)))
    }
}
