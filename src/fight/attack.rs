//! An attack in a fight, from its declaration to its log entry.

use super::entry::Strike;
use super::refereeing::TableReferee;
use super::{Actor, Aim, Cover, Entry, Fault, Fight, FighterId, Pending, Phase, Remark, Scene, Side};
use crate::combat::{Choice, Combat, Manner, Position};
use crate::dice::{Random, Typists};
use crate::rules::{Combatant, Matchup, Pair, Resolution, Ruleset};

/// How far an attack has got against one target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Progress {
    pub matchup: Matchup,
    /// The attacker paid against an earlier target.
    pub paid: bool,
    pub resolution: Resolution,
}

/// An attack that is being played from its scripts.
pub(super) struct UnderWay<'a> {
    pending: &'a mut Pending,
    random: &'a mut Random,
    played: Result<Vec<Progress>, Fault>,
}

/// An attack played as far as it can be, with the fight as that leaves it.
struct Played {
    targets: Vec<Progress>,
    before: Position,
    after: Combat,
    remarks: Vec<Remark>,
}

impl Scene {
    pub(crate) fn matchup(&self, system: &Ruleset, pending: &Pending, aim: &Aim) -> Result<Matchup, Fault> {
        let sheet = match &pending.actor {
            Actor::Fighter(id) => self.fighter(*id)?.combatant.sheet.clone(),
            Actor::Absent(sheet) => sheet.clone(),
        };
        let attacker = Combatant { sheet, action: pending.action.clone(), one_offs: pending.one_offs.clone() };
        let sheet = self.fighter(aim.target)?.combatant.sheet.clone();
        let action = aim.defence.clone().unwrap_or_else(|| system.about().usual_action(&sheet));
        let defender = Combatant { sheet, action, one_offs: aim.one_offs.clone() };
        Ok(Matchup {
            system: system.clone(),
            rules: self.rules.clone(),
            attacker,
            defender,
            around: Default::default(),
        })
    }
}

impl UnderWay<'_> {
    /// Plays it against its `nth` target, and says whether that came to an end.
    pub(super) fn play_on(&mut self, scene: &Scene, system: &Ruleset, nth: usize, pair: &mut Pair) -> bool {
        let progress = self.progress_on(scene, system, nth, pair);
        let after = progress.as_ref().ok().and_then(|progress| progress.resolution.after.clone().ok());
        match (&mut self.played, progress) {
            (Ok(played), Ok(progress)) => played.push(progress),
            (played, Err(fault)) => *played = Err(fault),
            (Err(_), _) => {}
        }
        after.map(|after| [*pair.attacker, *pair.defender] = after).is_some()
    }

    fn progress_on(&mut self, scene: &Scene, system: &Ruleset, nth: usize, pair: &Pair) -> Result<Progress, Fault> {
        let mut matchup = scene.matchup(system, self.pending, &self.pending.aims[nth])?;
        [matchup.attacker.sheet, matchup.defender.sheet] = matchup.sheets_with(&pair.copied());
        let types_dice =
            |id: Option<FighterId>| id.and_then(|id| scene.fighter(id).ok()).is_some_and(|fighter| fighter.types_dice);
        let typists = Typists {
            attacker: types_dice(self.pending.attacker()),
            defender: types_dice(Some(self.pending.aims[nth].target)),
        };
        let paid = nth > 0;
        let resolution = matchup.play(&mut self.pending.aims[nth].script, typists, paid, self.random)?;
        Ok(Progress { matchup, paid, resolution })
    }
}

impl Fight {
    /// Who is standing, other than the attacker: their enemies, or with `allies` everyone.
    pub(crate) fn possible_targets(&self, attacker: Option<FighterId>, allies: bool) -> Vec<FighterId> {
        let side = attacker.and_then(|id| self.scene.fighter(id).ok()).map_or(Side::Foes, |fighter| fighter.side);
        let sides = [side.other()].into_iter().chain(allies.then_some(side));
        sides.flat_map(|side| self.scene.standing(&self.system, side)).filter(|id| Some(*id) != attacker).collect()
    }

    /// The attack on one target, as the fight stands.
    pub(crate) fn matchup(&self, pending: &Pending, aim: &Aim) -> Result<Matchup, Fault> {
        self.scene.matchup(&self.system, pending, aim)
    }

    /// Plays each target in turn, up to the first that waits for someone.
    fn play(&self, pending: &mut Pending, random: &mut Random) -> Result<Played, Fault> {
        let targets: Vec<usize> = pending.aims.iter().map(|aim| aim.target.0).collect();
        pending
            .attacker()
            .iter()
            .chain(pending.aims.iter().map(|aim| &aim.target))
            .try_for_each(|id| self.scene.fighter(*id).map(drop))?;
        let (user, mut combat) = match &pending.actor {
            Actor::Fighter(id) if targets.contains(&id.0) => return Err(Fault::NoTarget),
            Actor::Fighter(id) => (id.0, self.scene.combat(&self.system, None)),
            Actor::Absent(sheet) => (self.scene.fighters.len(), self.scene.combat(&self.system, Some(sheet))),
        };
        let before = combat.position.clone();
        let matchup = self.matchup(pending, &pending.aims[0])?;
        let pick = self.system.about().move_of(&matchup.attacker.sheet, &pending.action).pick;
        let mut referee = TableReferee::new(&self.scene, &self.system, random.clone());
        referee.attack = Some(UnderWay { pending, random, played: Ok(Vec::new()) });
        let character = combat.roster.character(combat.position.fighters[user].kind);
        let place = character.place_of_pick(pick).unwrap_or(character.moves.len() - 1);
        combat.make_move(Choice { user, place, manner: Manner::Usual }, &targets, &mut referee)?;
        let targets = referee.attack.map_or(Ok(Vec::new()), |attack| attack.played)?;
        Ok(Played { targets, before, after: combat, remarks: referee.remarks })
    }

    /// The attack under way, target by target. Its rolled dice are already in its scripts, so this rolls none.
    pub(crate) fn progress(&self) -> Result<Vec<Progress>, Fault> {
        let Some(mut pending) = self.pending.clone() else { return Ok(Vec::new()) };
        Ok(self.play(&mut pending, &mut Random::seeded(0))?.targets)
    }

    /// Declares an attack, or carries on the one under way with more settled, and logs it if nothing is left to wait for.
    pub(crate) fn attack(&mut self, pending: Pending, random: &mut Random) -> Result<(), Fault> {
        let automatic = pending.automatic;
        self.advance(pending, random)?;
        match automatic {
            Some(autoplay) if self.pending.is_none() => self.play_foes(autoplay, random),
            _ => Ok(()),
        }
    }

    pub(super) fn advance(&mut self, mut pending: Pending, random: &mut Random) -> Result<(), Fault> {
        if self.scene.phase != Phase::Running {
            return Err(Fault::NotRunning);
        }
        if pending.aims.is_empty() {
            return Err(Fault::NoTarget);
        }
        let played = self.play(&mut pending, random)?;
        if pending.held || played.targets.iter().any(|progress| progress.resolution.after.is_err()) {
            self.pending = Some(pending);
            return Ok(());
        }
        let corrected = self.pending.take().filter(|pending| pending.held).and(self.log.redoable());
        let earlier_versions = corrected.map(|entry| entry.versions()).unwrap_or_default();
        let system = &self.system.clone();
        self.record(random, |scene, entry| {
            scene.take_in(&played.after, &played.before);
            entry.strikes = strikes(scene, &pending, played.targets)?;
            entry.remarks = played.remarks;
            if let Some(id) = pending.attacker() {
                let fighter = scene.fighter_mut(id)?;
                fighter.last_targets = pending.aims.iter().map(|aim| aim.target).collect();
                fighter.combatant.action = pending.action.clone();
                system.repeat(&mut fighter.combatant.action);
            }
            pending.aims.iter_mut().for_each(|aim| aim.script.faces.clear());
            entry.narration = std::mem::take(&mut pending.narration);
            entry.note = std::mem::take(&mut pending.note);
            entry.earlier_versions = earlier_versions;
            entry.declared = Some(Pending { automatic: None, ..pending });
            Ok(())
        })
    }

    /// Holds an attack that was just undone open for correction, with the dice that it had.
    pub(crate) fn reopen(&mut self, entry: &Entry) -> Result<(), Fault> {
        let pending = entry.attack_with_dice().ok_or(Fault::NothingTo("correct"))?;
        self.pending = Some(Pending { held: true, ..pending });
        Ok(())
    }
}

fn strikes(scene: &Scene, pending: &Pending, played: Vec<Progress>) -> Result<Vec<Strike>, Fault> {
    let attacker = pending.attacker();
    let cover = attacker.map_or(Ok(Cover::Foe), |id| scene.fighter(id).map(|fighter| fighter.cover()))?;
    let strike = |(aim, progress): (&Aim, Progress)| {
        let covers = [cover, scene.fighter(aim.target)?.cover()];
        Ok(Strike { attacker, defender: aim.target, covers, report: progress.resolution.report })
    };
    pending.aims.iter().zip(played).map(strike).collect()
}
