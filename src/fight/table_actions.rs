//! All that happens at a table other than an attack.

use super::{
    AidAction, Cover, Edits, Entry, Fault, Fight, FighterAction, FighterId, Outcome, Phase, Remark, Scene, Side, Squad,
    Targeting,
};
use crate::dice::Random;
use crate::rules::Ruleset;

#[derive(Clone, Debug)]
pub(crate) enum TableAction {
    /// Only the narration that every action can have.
    Narrate,
    Pass,
    /// Has whoever has the turn wait until after the next who is yet to act.
    Delay,
    /// Changes how a side's automatic turns are aimed.
    Aim(Side, Targeting),
    Join(Squad),
    TakeIn(Edits),
    Finish,
    /// Swaps a fighter with the next one up the order, or down it. Whoever has the turn delays it by going down.
    Move {
        id: FighterId,
        earlier: bool,
    },
    On(FighterId, FighterAction),
    Aid(FighterId, AidAction),
}

impl Fight {
    /// The `words` of what is done to one fighter are the GM's own note. Any other action's are for everyone.
    pub(crate) fn act(&mut self, action: TableAction, words: &str, random: &mut Random) -> Result<(), Fault> {
        if self.scene.phase != Phase::Running {
            return Err(Fault::NotRunning);
        }
        let (system, dice) = (&self.system.clone(), &random.clone());
        self.record(random, |scene, entry| {
            let is_note = matches!(action, TableAction::On(..) | TableAction::Aid(..))
                && !matches!(action, TableAction::Aid(_, AidAction::Use { .. }));
            words.trim().clone_into(if is_note { &mut entry.note } else { &mut entry.narration });
            action.apply(system, scene, entry, dice)
        })
    }
}

impl TableAction {
    pub(super) fn apply(
        self,
        system: &Ruleset,
        scene: &mut Scene,
        entry: &mut Entry,
        dice: &Random,
    ) -> Result<(), Fault> {
        match self {
            TableAction::Narrate if entry.narration.is_empty() => return Err(Fault::NothingTo("log")),
            TableAction::Narrate => {}
            TableAction::Pass => {
                entry.remarks.push(match scene.turn {
                    Some(id) => Remark::about(scene.fighter(id)?, "passes"),
                    None if scene.outcome(system).is_none() => Remark::public("Time passes."),
                    None => return Err(Fault::NothingTo("pass")),
                });
                scene.play(system, entry, dice, |combat, referee| Ok(combat.pass(referee)?))?;
            }
            TableAction::Delay => {
                let next = scene.yet_to_act(system).next().ok_or(Fault::NobodyToWaitFor)?.0;
                scene.delay(system, entry, dice, next)?;
            }
            TableAction::Aim(side, targeting) => {
                scene.targeting[side] = targeting;
                let text = format!("The {} now aim at: {}.", side.name(), targeting.label().to_lowercase());
                entry.remarks.push(Remark { cover: Cover::Hidden, ..Remark::public(text) });
            }
            TableAction::Join(squad) => {
                for id in scene.enlist(system, &squad)? {
                    entry
                        .remarks
                        .push(Remark::about(scene.fighter(id)?, &format!("joins the {}", squad.pick.side.name())));
                    scene.place_newcomer(system, id, entry, dice)?;
                }
            }
            TableAction::TakeIn(edits) => edits.take_into(system, scene, entry)?,
            TableAction::Finish => {
                let outcome = scene.outcome(system).map(Outcome::sentence).unwrap_or_default();
                entry.remarks.push(Remark::public(format!("The fight ends. {outcome}").trim_end()));
                scene.play(system, entry, dice, |combat, _| {
                    (0..combat.position.fighters.len()).for_each(|who| combat.leave(who));
                    Ok(())
                })?;
                scene.phase = Phase::Finished;
            }
            TableAction::Move { id, earlier } => {
                let other = neighbour(scene, id, earlier).ok_or(Fault::NothingTo("move past"))?;
                if scene.turn == Some(id) && !earlier && scene.yet_to_act(system).any(|(waiting, _)| waiting == other) {
                    return scene.delay(system, entry, dice, other);
                }
                for listed in scene.order.iter_mut().filter(|listed| [id, other].contains(listed)) {
                    *listed = if *listed == id { other } else { id };
                }
                let predicate = if earlier { "moves up the order" } else { "moves down the order" };
                entry.remarks.push(Remark::about(scene.fighter(id)?, predicate));
            }
            TableAction::Aid(id, action) => action.apply(id, system, scene, entry, dice)?,
            TableAction::On(id, action) => {
                if matches!(action, FighterAction::SetHidden(false)) {
                    scene.introduce(id)?;
                }

                entry.remarks.push(action.apply(system, scene.fighter_mut(id)?)?);
            }
        }
        Ok(())
    }
}

fn neighbour(scene: &Scene, id: FighterId, earlier: bool) -> Option<FighterId> {
    let shown: Vec<FighterId> = scene.in_order().map(|(id, _)| id).collect();
    let place = shown.iter().position(|&other| other == id)?;
    shown.get(if earlier { place.checked_sub(1)? } else { place + 1 }).copied()
}
