//! What the GM does with items, conditions and dice formulas.

use super::refereeing::TableReferee;
use super::{Entry, Fault, FighterAction, FighterId, Scene};
use crate::combat::{Choice, Combat, Effect, Lack, Manner, Move, Rule, Who};
use crate::dice::Random;
use crate::rules::aids::item::pool_label;
use crate::rules::aids::{Condition, Item, Reach, Rolled};
use crate::rules::{Refusal, Ruleset};
use crate::schema::{EntryId, limits};

/// Each is one fighter's, or is done to them.
#[derive(Clone, Debug)]
pub(crate) enum AidAction {
    /// `dice` are faces that were typed, or nothing to have them rolled.
    Use {
        item: EntryId,
        targets: Vec<FighterId>,
        dice: String,
    },
    AddCondition(Condition),
    RemoveCondition(Condition),
    /// Damage or healing whose amount is a formula.
    Roll {
        formula: String,
        action: fn(i32) -> FighterAction,
    },
}

fn forbidden(why: String) -> Fault {
    Refusal::Forbidden(why).into()
}

impl AidAction {
    pub(super) fn apply(
        &self,
        id: FighterId,
        system: &Ruleset,
        scene: &mut Scene,
        entry: &mut Entry,
        dice: &Random,
    ) -> Result<(), Fault> {
        scene.fighter(id)?;
        let who = id.0;
        match self {
            AidAction::Use { item, targets, dice: typed } => scene.play(system, entry, dice, |combat, referee| {
                referee.typed.clone_from(typed);
                use_by_hand(combat, referee, who, item, targets)
            }),
            AidAction::AddCondition(condition) => scene.play(system, entry, dice, |combat, referee| {
                condition.check(system.about()).map_err(forbidden)?;
                let borne = combat.roster.borne(condition, who);
                if combat.give(who, borne, referee)? { Ok(()) } else { Err(Fault::TooManyConditions) }
            }),
            AidAction::RemoveCondition(condition) => scene.play(system, entry, dice, |combat, referee| {
                let borne = combat.roster.borne(condition, who);
                if combat.remove(who, borne, referee) { Ok(()) } else { Err(Fault::NothingTo("remove")) }
            }),
            AidAction::Roll { formula, action } => {
                let Rolled { value, working, .. } = scene.play(system, entry, dice, |combat, referee| {
                    Ok(referee.rolled(&combat.roster, &combat.position.fighters[who], formula)?)
                })?;
                let remark =
                    action(value.clamp(0, limits::POOL.into()) as i32).apply(system, scene.fighter_mut(id)?)?;
                let detail = format!("{working}; {}", remark.detail).trim_end_matches("; ").to_owned();
                entry.remarks.push(remark.detailed(detail));
                Ok(())
            }
        }
    }
}

fn use_by_hand(
    combat: &mut Combat,
    referee: &mut TableReferee,
    user: Who,
    id: &EntryId,
    chosen: &[FighterId],
) -> Result<(), Fault> {
    let (about, fighter) = (referee.system.about(), &referee.scene.fighters[user]);
    let character = combat.roster.character(combat.position.fighters[user].kind);
    let place = character.items.iter().position(|item| item.id == *id).ok_or(Fault::NothingTo("use"))?;
    let (item, made) = (&character.items[place], character.moves[place]);
    let refuse = |why: &str| Err(forbidden(format!("{} cannot use {:.40}. {why}", fighter.name(), item.name)));
    if let Some(absence) = fighter.absence(referee.system) {
        return refuse(&format!("They are out of the fight: {absence}."));
    }
    if let Err(flaw) = item.check(about) {
        return refuse(&flaw);
    }
    match combat.lack(user, &made) {
        Some(Lack::NoneLeft) => return refuse("There is none left."),
        Some(Lack::CannotPay) => {
            let left = combat.position.fighters[user].vitals.numbers[about.place_of_pool(item.cost_pool)];
            return refuse(&format!(
                "It costs {} {}, and they have {left}.",
                item.cost,
                pool_label(about, item.cost_pool)
            ));
        }
        None => {}
    }
    let alone = [FighterId(user)];
    let targets =
        affected(combat, referee.scene, (item, &made), if item.reach == Reach::User { &alone } else { chosen })?;
    combat.make_move(Choice { user, place, manner: Manner::Usual }, &targets, referee)?;
    Ok(())
}

/// Refuses to spend an item on one who can get nothing from it by the rules.
fn affected(
    combat: &Combat,
    scene: &Scene,
    (item, made): (&Item, &Move),
    chosen: &[FighterId],
) -> Result<Vec<Who>, Fault> {
    let mut targets = Vec::new();
    for &id in chosen {
        let name = scene.fighter(id)?.name();
        match made.rule {
            Rule::Effect(effect, _) if let Some(why) = combat.why_no_refill(effect, id.0) => {
                return Err(forbidden(format!("{name} {why}.")));
            }
            Rule::Effect(Effect::Remove(borne), _) if item.reach != Reach::Several && !combat.bears(id.0, borne.id) => {
                return Err(forbidden(format!("{name} does not have {:.40}.", item.condition.name())));
            }
            _ if targets.contains(&id.0) => {}
            _ => targets.push(id.0),
        }
    }
    if targets.is_empty() { Err(Fault::NoTarget) } else { Ok(targets) }
}
