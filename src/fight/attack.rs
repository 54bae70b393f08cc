//! A move in a fight, or anything else that can wait for a die, from its declaration to its log entry.

use super::entry::Strike;
use super::refereeing::TableReferee;
use super::under_way::UnderWay;
use super::{
    Actor, Aim, Cover, Deed, Entry, Fight, FightFault, FighterId, Pending, PendingKind, Phase, RuleProgress, Scene,
    Side,
};
use crate::combat::{Combat, Position};
use crate::dice::Random;
use crate::rules::moves::ON_ONESELF;
use crate::rules::sheet::PLAYER;
use crate::rules::{Combatant, Matchup, Ruleset, Stop, Surroundings};
use crate::schema::Sheet;

/// A step played as far as it can be, with the fight as that leaves it.
struct PlayedStep {
    progress: Vec<RuleProgress>,
    before: Position,
    after: Combat,
    deeds: Vec<Deed>,
}

impl Scene {
    /// A move on one target, with the fight around them.
    pub(crate) fn matchup(&self, system: &Ruleset, pending: &Pending, aim: &Aim) -> Result<Matchup, FightFault> {
        let mut matchup = self.between_two(system, pending, aim)?;
        matchup.around.others = self.others(system, [pending.attacker(), Some(aim.target)]);
        Ok(matchup)
    }

    /// As `matchup`, without the others.
    pub(super) fn between_two(&self, system: &Ruleset, pending: &Pending, aim: &Aim) -> Result<Matchup, FightFault> {
        let sheet = match &pending.actor {
            Actor::Fighter(id) => self.sheet_on_its_side(*id)?,
            Actor::Absent(sheet) => sheet.clone(),
        };
        let action = pending.action.clone().with(ON_ONESELF, (pending.attacker() == Some(aim.target)).then_some(true));
        let attacker = Combatant { sheet, action, one_offs: pending.one_offs.clone() };
        let sheet = self.sheet_on_its_side(aim.target)?;
        let action = aim.defence.clone().unwrap_or_else(|| system.about().usual_action(&sheet));
        let defender = Combatant { sheet, action, one_offs: aim.one_offs.clone() };
        // Odds are kept by their matchup, so one that named the round for no reason would be worked out anew in each.
        let round = if system.about().game.reads_the_round { self.round.max(1) } else { 1 };
        let around = Surroundings { round, ..Surroundings::default() };
        Ok(Matchup { system: system.clone(), rules: self.rules.clone(), attacker, defender, around })
    }

    /// Everyone else who stands, if the rules read them.
    pub(super) fn others(&self, system: &Ruleset, pair: [Option<FighterId>; 2]) -> Vec<Sheet> {
        if !system.about().game.reads_the_crowd {
            return Vec::new();
        }
        let others = self.in_order().filter(|(id, fighter)| !pair.contains(&Some(*id)) && fighter.is_standing(system));
        others.filter_map(|(id, _)| self.sheet_on_its_side(id).ok()).collect()
    }

    fn sheet_on_its_side(&self, id: FighterId) -> Result<Sheet, FightFault> {
        let fighter = self.fighter(id)?;
        let sheet = fighter.combatant.sheet.clone();
        let is_a_hero = fighter.side == Side::Heroes;
        Ok(if PLAYER.is_on(&sheet) == is_a_hero { sheet } else { sheet.with(&PLAYER.key, is_a_hero) })
    }
}

impl Fight {
    /// Who is standing, other than the attacker: their enemies, or with `allies` everyone.
    pub(crate) fn possible_targets(&self, attacker: Option<FighterId>, allies: bool) -> Vec<FighterId> {
        let side = attacker.and_then(|id| self.scene.fighter(id).ok()).map_or(Side::Foes, |fighter| fighter.side);
        let sides = [side.other()].into_iter().chain(allies.then_some(side));
        sides.flat_map(|side| self.scene.standing(&self.system, side)).filter(|id| Some(*id) != attacker).collect()
    }

    /// The move on one target, as the fight stands.
    pub(crate) fn matchup(&self, pending: &Pending, aim: &Aim) -> Result<Matchup, FightFault> {
        self.scene.matchup(&self.system, pending, aim)
    }

    /// Plays each target and reply in turn, up to the first that waits for someone. Reading the scene is most of the
    /// work, so a caller that has `read` it already hands that over.
    fn play(&self, pending: &mut Pending, read: Option<Combat>, random: &mut Random) -> Result<PlayedStep, FightFault> {
        let Fight { scene, system, .. } = self;
        let declared = pending.clone();
        let targets = declared.targets();
        declared.attacker().iter().chain(&targets).try_for_each(|id| scene.fighter(*id).map(drop))?;
        let absent = if let Actor::Absent(sheet) = &declared.actor { Some(sheet) } else { None };
        let user = declared.attacker().map_or(scene.fighters.len(), |id| id.0);
        let mut combat = read.unwrap_or_else(|| scene.combat(system, absent));
        let before = combat.position.clone();
        let mut referee = TableReferee::new(scene, system, absent, &combat, random.apart(!scene.seed, self.log.cursor));
        let mut under_way = UnderWay::new(system, scene, &combat, pending, random);
        let ran = match &declared.does {
            PendingKind::Move | PendingKind::Item(_) => {
                let choice = self.permitted(&mut combat, user, &declared)?;
                let targets: Vec<_> = targets.iter().map(|id| id.0).collect();
                referee.under_way = Some(under_way);
                combat.make_move(choice, &targets, &mut referee).map(drop)
            }
            PendingKind::TurnStart if scene.awaited(system) == Some(FighterId(user)) => {
                referee.under_way = Some(under_way);
                combat.step(&mut referee)
            }
            PendingKind::Pass if scene.turn == Some(FighterId(user)) => {
                if let Some(reason) = declared.automatic.then(|| self.reason_to_pass(FighterId(user))).flatten() {
                    referee.chronicle.add(reason);
                }
                referee.chronicle.add(Deed::about(scene.party(FighterId(user))?, "passes"));
                referee.under_way = Some(under_way);
                combat.pass(&mut referee)
            }
            PendingKind::TurnStart | PendingKind::Pass => {
                return Err(FightFault::NothingTo("roll: it is not their turn"));
            }
            PendingKind::Roll(formula, against) => {
                let roller = scene.fighter(FighterId(user))?;
                let vitals = combat.position.fighters[user].vitals;
                let amount = under_way.amount(&roller.combatant, &vitals, formula);
                referee.under_way = Some(under_way);
                amount.map(|(total, _)| {
                    referee.chronicle.add(Deed::aside(roller.party(FighterId(user)), &rolls(formula, total, *against)));
                })
            }
        };
        if ran != Err(Stop::Interrupted) {
            ran?;
        }
        let progress = referee.under_way.map_or(Ok(Vec::new()), |under_way| under_way.played)?;
        let mut deeds = referee.chronicle.finish(&combat);
        // With no roll for the dying to lead it, the step is all that the turn begins with.
        if declared.does == PendingKind::TurnStart && deeds.iter().all(|deed| deed.later.is_some()) {
            deeds.iter_mut().for_each(|deed| deed.later = None);
        }
        Ok(PlayedStep { progress, before, after: combat, deeds })
    }

    /// The step under way, rule by rule. Its rolled dice are already in its scripts, so this rolls none.
    pub(crate) fn progress(&self) -> Result<Vec<RuleProgress>, FightFault> {
        let Some(mut pending) = self.pending.clone() else { return Ok(Vec::new()) };
        Ok(self.play(&mut pending, None, &mut Random::seeded(0))?.progress)
    }

    /// Declares a move, or carries on the one under way with more settled, and logs it if nothing is left to wait for.
    pub(crate) fn attack(&mut self, pending: Pending, random: &mut Random) -> Result<(), FightFault> {
        let is_automatic = pending.automatic;
        self.advance(pending, None, random)?;
        if is_automatic && self.pending.is_none() { self.play_foes(random) } else { Ok(()) }
    }

    pub(super) fn advance(
        &mut self,
        mut pending: Pending,
        read: Option<Combat>,
        random: &mut Random,
    ) -> Result<(), FightFault> {
        if self.scene.phase != Phase::Running {
            return Err(FightFault::NotRunning);
        }
        if pending.aims.is_empty() {
            return Err(FightFault::NoTarget);
        }
        let played = self.play(&mut pending, read, random)?;
        if pending.held || played.progress.iter().any(|progress| progress.resolution.after.is_err()) {
            self.pending = Some(pending);
            return Ok(());
        }
        let corrected = self.pending.take().filter(|pending| pending.held).and(self.log.redoable());
        let earlier_versions = corrected.map(|entry| entry.versions()).unwrap_or_default();
        let system = &self.system.clone();
        self.record(random, |scene, entry| {
            pending.replies.truncate(played.progress.len().saturating_sub(pending.aims.len()));
            entry.strikes = played.progress.into_iter().map(|progress| strike(scene, progress)).collect();
            entry.deeds = played.deeds;
            scene.take_in(&played.after, &played.before);
            if let Some(id) = pending.attacker() {
                scene.fighter_mut(id)?.remember(system, &pending);
            }
            for nth in 0..pending.scripts().count() {
                pending.script_mut(nth).faces.clear();
            }
            entry.narration = std::mem::take(&mut pending.narration);
            entry.note = std::mem::take(&mut pending.note);
            entry.earlier_versions = earlier_versions;
            entry.declared = Some(Pending { automatic: false, ..pending });
            Ok(())
        })
    }

    /// Holds a move that was just undone open for correction, with the dice that it had.
    pub(crate) fn reopen(&mut self, entry: &Entry) -> Result<(), FightFault> {
        let pending = entry.attack_with_dice().ok_or(FightFault::NothingTo("correct"))?;
        self.pending = Some(Pending { held: true, ..pending });
        Ok(())
    }
}

/// "rolls d20 + Stealth: 17 against 15, a success".
fn rolls(formula: &str, total: i64, against: Option<i32>) -> String {
    let verdict = against
        .map(|number| format!(" against {number}, a {}", if total >= number.into() { "success" } else { "failure" }));
    format!("rolls {}: {total}{}", formula.trim(), verdict.unwrap_or_default())
}

fn strike(scene: &Scene, RuleProgress { attacker, defender, resolution, .. }: RuleProgress) -> Strike {
    let cover = |id: Option<FighterId>| id.and_then(|id| scene.fighter(id).ok()).map_or(Cover::Foe, |one| one.cover());
    Strike { attacker, defender, covers: [attacker, Some(defender)].map(cover), report: resolution.report }
}
