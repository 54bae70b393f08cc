//! What the GM can do to one fighter.

use super::{Cover, Fault, Fighter, Presence, Remark};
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
    pub(super) fn apply(self, system: &Ruleset, fighter: &mut Fighter) -> Result<Remark, Fault> {
        let before = fighter.combatant.sheet.clone();
        let predicate = match self {
            FighterAction::Damage(amount) => {
                shift_hp(system, fighter, -amount);
                format!("takes {amount} damage{}", if fighter.hp(system) == 0 { ", and is down" } else { "" })
            }
            FighterAction::Heal(amount) => {
                shift_hp(system, fighter, amount);
                if fighter.hp(system) > system.about().hp().number(&before) { "is healed" } else { "is no different" }
                    .to_owned()
            }
            FighterAction::UseItem(amount) => {
                let pool = system.about().item_refills.as_ref().ok_or(Refusal::NoItems)?;
                if let Some(why) = system.why_no_refill(&system.about().vitals(&before)) {
                    return Err(Refusal::Forbidden(format!("{} {why}.", fighter.name())).into());
                }
                pool.set_number(&mut fighter.combatant.sheet, pool.number(&before).saturating_add(amount));
                "uses an item".to_owned()
            }
            FighterAction::Overrule(sheet) => {
                fighter.overrule(system.about(), sheet);
                "is changed by the GM".to_owned()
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
                return Ok(Remark { cover: Cover::Hidden, ..Remark::about(fighter, predicate) });
            }
            FighterAction::ChangeSides => {
                fighter.side = fighter.side.other();
                format!("goes over to the {}", fighter.side.name())
            }
        };
        fighter.count_healing(system.about(), &before);
        let detail = system.about().differences(&before, &fighter.combatant.sheet);
        Ok(Remark::about(fighter, &predicate).detailed(detail))
    }
}

fn shift_hp(system: &Ruleset, fighter: &mut Fighter, amount: i32) {
    let hp = fighter.hp(system).saturating_add(amount);
    system.about().hp().set_number(&mut fighter.combatant.sheet, hp);
}
