//! What the GM does with conditions and dice formulas.

use super::{Cause, Entry, FightFault, FighterAction, FighterId, Scene};
use crate::dice::Random;
use crate::rules::aids::{Condition, RolledAmount};
use crate::rules::{Refusal, Ruleset};
use crate::schema::limits;

/// Each is done to one fighter.
#[derive(Clone, Debug)]
pub(crate) enum AidAction {
    AddCondition(Condition),
    RemoveCondition(Condition),
    /// Damage or healing whose amount is a formula.
    Roll {
        formula: String,
        action: fn(i32) -> FighterAction,
    },
}

impl AidAction {
    pub(super) fn apply(
        &self,
        id: FighterId,
        system: &Ruleset,
        scene: &mut Scene,
        entry: &mut Entry,
        dice: &Random,
    ) -> Result<(), FightFault> {
        scene.fighter(id)?;
        let who = id.0;
        match self {
            AidAction::AddCondition(condition) => scene.play(system, entry, dice, |combat, referee| {
                condition.check(system.about()).map_err(Refusal::Forbidden)?;
                let held = combat.roster.held_condition(condition, who);
                referee.chronicle.begin(who, Cause::Unsaid);
                let has_room = combat.give(who, held, referee);
                referee.chronicle.tell_any_fall(combat, who);
                if has_room { Ok(()) } else { Err(FightFault::TooManyConditions) }
            }),
            AidAction::RemoveCondition(condition) => scene.play(system, entry, dice, |combat, referee| {
                let held = combat.roster.held_condition(condition, who);
                referee.chronicle.begin(who, Cause::Unsaid);
                let bore_it = combat.remove(who, held, referee);
                referee.chronicle.tell_any_fall(combat, who);
                if bore_it { Ok(()) } else { Err(FightFault::NothingTo("remove")) }
            }),
            AidAction::Roll { formula, action } => {
                let RolledAmount { value, working, .. } = scene.play(system, entry, dice, |combat, referee| {
                    Ok(referee.rolled(&combat.roster, &combat.position.fighters[who], formula)?)
                })?;
                let mut deeds = action(value.clamp(0, limits::POOL.into()) as i32).apply(system, scene, id)?;
                if let Some(deed) = deeds.first_mut() {
                    deed.working = format!("{working}; {}", deed.working).trim_end_matches("; ").to_owned();
                }
                entry.deeds.extend(deeds);
                Ok(())
            }
        }
    }
}
