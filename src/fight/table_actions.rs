//! All that happens at a table other than an attack.

use super::{
    AidAction, CampaignEdits, Cover, Deed, Entry, Fight, FightFault, FighterAction, FighterId, Outcome, Pending, Phase,
    Scene, Side, Squad, Targeting,
};
use crate::dice::Random;
use crate::rules::{Initiative, Ruleset};

#[derive(Clone, Debug)]
pub(crate) enum TableAction {
    /// Only the narration that every action can have.
    Narrate,
    Pass,
    /// Has whoever has the turn wait until after the next who is yet to act.
    Delay,
    /// Changes how a side's automatic turns are aimed.
    Aim(Side, Targeting),
    /// Gives some fighters these initiatives, and sorts everyone by theirs.
    SetInitiatives(Vec<(FighterId, Initiative)>),
    /// Whether a whole side's dice are typed.
    TypeDice(Side, bool),
    Join(Squad),
    TakeIn(CampaignEdits),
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
    pub(crate) fn act(&mut self, action: TableAction, words: &str, random: &mut Random) -> Result<(), FightFault> {
        if self.scene.phase != Phase::Running {
            return Err(FightFault::NotRunning);
        }
        if let (TableAction::Pass, None, Some(pass)) = (&action, &self.pending, self.scene.pass_with_dice(&self.system))
        {
            return self.attack(Pending { narration: words.to_owned(), ..pass }, random);
        }
        let system = &self.system.clone();
        let dice = &random.clone();
        self.record(random, |scene, entry| {
            let is_note = matches!(action, TableAction::On(..) | TableAction::Aid(..));
            words.trim().clone_into(if is_note { &mut entry.note } else { &mut entry.narration });
            action.apply(system, scene, entry, dice)?;
            scene.find_footings(system);
            Ok(())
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
    ) -> Result<(), FightFault> {
        match self {
            TableAction::Narrate if entry.narration.is_empty() => return Err(FightFault::NothingTo("log")),
            TableAction::Narrate => {}
            TableAction::Pass => {
                entry.deeds.push(match scene.turn {
                    Some(id) => Deed::about(scene.party(id)?, "passes"),
                    None if scene.outcome(system).is_none() => Deed::public("Time passes."),
                    None => return Err(FightFault::NothingTo("pass")),
                });
                scene.play(system, entry, dice, |combat, referee| Ok(combat.pass(referee)?))?;
            }
            TableAction::Delay => {
                let next = scene.next_to_wait_for(system).ok_or(FightFault::NobodyToWaitFor)?;
                scene.delay(system, entry, dice, next)?;
            }
            TableAction::Aim(side, targeting) => {
                scene.targeting[side] = targeting;
                let text = format!("The {} now aim at: {}.", side.name(), targeting.label().to_lowercase());
                entry.deeds.push(Deed::public(text).under(Cover::Hidden));
            }
            TableAction::SetInitiatives(initiatives) => scene.set_initiatives(system, entry, &initiatives)?,
            TableAction::TypeDice(side, typed) => {
                let on_side = scene.fighters.iter_mut().filter(|fighter| fighter.side == side);
                on_side.for_each(|fighter| fighter.types_dice = typed);
                let text = format!("The {}' dice are now {}.", side.name(), if typed { "typed" } else { "rolled" });
                entry.deeds.push(Deed::public(text).under(Cover::Hidden));
            }
            TableAction::Join(squad) => {
                for id in scene.enlist(system, &squad)? {
                    entry.deeds.push(Deed::about(scene.party(id)?, &format!("joins the {}", squad.pick.side.name())));
                    scene.place_newcomer(system, id, entry, dice)?;
                }
            }
            TableAction::TakeIn(edits) => edits.take_into(system, scene, entry)?,
            TableAction::Finish => {
                let outcome = scene.outcome(system).map(Outcome::sentence).unwrap_or_default();
                entry.deeds.push(Deed::public(format!("The fight ends. {outcome}").trim_end()));
                scene.phase = Phase::Finished;
                scene.play(system, entry, dice, |combat, _| {
                    (0..combat.position.fighters.len()).for_each(|who| combat.leave(who));
                    Ok(())
                })?;
            }
            TableAction::Move { id, earlier } => {
                let other = neighbour(scene, id, earlier).ok_or(FightFault::NothingTo("move past"))?;
                if scene.turn == Some(id) && !earlier && scene.yet_to_act(system).any(|(waiting, _)| waiting == other) {
                    return scene.delay(system, entry, dice, other);
                }
                for listed in scene.order.iter_mut().filter(|listed| [id, other].contains(listed)) {
                    *listed = if *listed == id { other } else { id };
                }
                let predicate = if earlier { "moves up the order" } else { "moves down the order" };
                entry.deeds.push(Deed::about(scene.party(id)?, predicate));
            }
            TableAction::Aid(id, action) => action.apply(id, system, scene, entry, dice)?,
            TableAction::On(id, action) => {
                if matches!(action, FighterAction::SetHidden(false)) {
                    scene.introduce(id)?;
                }

                entry.deeds.extend(action.apply(system, scene, id)?);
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
