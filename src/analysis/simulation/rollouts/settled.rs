//! A move that someone has chosen, with the dice and answers that it already has.

use crate::analysis::Battle;
use crate::combat::{ChosenMove, Combat, Manner, Meeting, Roster, Who};
use crate::dice::{Random, Script, ScriptThenSource};
use crate::fight::{Pending, PendingKind};
use crate::rules::{AnyAttack, Declared, Pair, Refusal, Stop};

pub(super) struct SettledMove<'a> {
    pub choice: ChosenMove,
    pub targets: Vec<Who>,
    pending: &'a Pending,
    /// Its rule on each target. An item has none.
    attacks: Vec<Box<dyn AnyAttack>>,
}

impl<'a> SettledMove<'a> {
    /// Whether the rules allow it has been asked before.
    pub(super) fn new(battle: &Battle, combat: &Combat, pending: &'a Pending) -> Result<Self, Refusal> {
        let Battle { system, scene, .. } = battle;
        let no_move = || Refusal::Forbidden("That is no fighter's move.".to_owned());
        let user = pending.attacker().ok_or_else(no_move)?.0;
        let character = combat.roster.character(combat.position.fighters[user].kind);
        let mut attacks = Vec::new();
        let place = match &pending.does {
            PendingKind::Item(id) => character.items.iter().position(|item| item.id == *id),
            PendingKind::Move => {
                for aim in &pending.aims {
                    let matchup = scene.matchup(system, pending, aim).map_err(|_| no_move())?;
                    attacks.push(Declared::new(&matchup, !attacks.is_empty())?.attack);
                }
                let made = system.about().move_of(&scene.fighters[user].combatant.sheet, &pending.action);
                character.place_of_pick(made.pick)
            }
            _ => None,
        };
        Ok(SettledMove {
            choice: ChosenMove { user, place: place.ok_or_else(no_move)?, manner: Manner::Usual },
            targets: pending.aims.iter().map(|aim| aim.target.0).collect(),
            pending,
            attacks,
        })
    }

    /// Runs its rule on its `nth` target.
    pub(super) fn strike(&self, nth: usize, pair: &mut Pair, dice: &mut Random) -> Result<(), Stop> {
        run(&*self.attacks[nth], nth == 0, &self.pending.aims[nth].script, pair, dice)
    }

    /// Runs its `nth` reply, and says so, unless that is no different from automatic play's.
    pub(super) fn reply(
        &self,
        nth: usize,
        roster: &Roster,
        meeting: Meeting,
        pair: &mut Pair,
        dice: &mut Random,
    ) -> Result<bool, Stop> {
        let [user, target] = pair.occasion.places;
        let script = self.pending.replies.get(nth);
        // One who strikes again repeats the action that they declared.
        let again = self.targets.iter().position(|aimed| user == self.choice.user && *aimed == target);
        match (again, script) {
            (Some(aim), _) => run(&*self.attacks[aim], true, script.unwrap_or(&Script::default()), pair, dice)?,
            (None, Some(script)) => match roster.declare(meeting) {
                Ok(attack) => run(&*attack, true, script, pair, dice)?,
                Err(refusal) => refusal.unless_stopped()?,
            },
            (None, None) => return Ok(false),
        }
        Ok(true)
    }
}

fn run(
    attack: &dyn AnyAttack,
    first_target: bool,
    script: &Script,
    pair: &mut Pair,
    dice: &mut Random,
) -> Result<(), Stop> {
    // With bare dice a rulebook runs compiled, which is many times faster.
    if *script == Script::default() {
        attack.run(first_target, pair, dice).map(drop)
    } else {
        attack.run(first_target, pair, &mut ScriptThenSource::new(script, dice)).map(drop)
    }
}
