//! A pending step as it is played from its scripts, up to the first die or choice that is someone's to give.

use super::{Actor, Aim, Deed, FightFault, FighterId, Pending, PendingKind, Scene};
use crate::combat::{Combat, Effect, Event, Meeting, MoveRule, Position, Roster, SectionRule, Who};
use crate::dice::{Random, Recorder, Typists, Umpire};
use crate::rules::aids::ReadyAmount;
use crate::rules::{
    Combatant, Declared, Fraction, Line, Matchup, Names, Pair, Resolution, Ruleset, Stop, Vitals, sheet,
};

/// How far one of a step's rules has got: on one target, in one reply, or for its user alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RuleProgress {
    pub attacker: Option<FighterId>,
    pub defender: FighterId,
    /// What its odds go by, if it is a move's rule.
    pub matchup: Option<Matchup>,
    /// The attacker paid against an earlier target.
    pub paid: bool,
    /// It is an item's amount or a roll, which the GM may overrule as they may damage.
    pub has_an_amount: bool,
    pub resolution: Resolution,
}

pub(super) struct UnderWay<'a> {
    system: &'a Ruleset,
    pending: &'a mut Pending,
    random: &'a mut Random,
    /// The fight as the rules so far have left it, and the position that it has been brought up to.
    scene: Scene,
    position: Position,
    /// The user and the targets of the move or the reply that is being made.
    user: Who,
    targets: Vec<Who>,
    is_reply: bool,
    pub awaits_an_amount: bool,
    pub played: Result<Vec<RuleProgress>, FightFault>,
}

impl<'a> UnderWay<'a> {
    pub(super) fn new(
        system: &'a Ruleset,
        scene: &Scene,
        combat: &Combat,
        pending: &'a mut Pending,
        random: &'a mut Random,
    ) -> Self {
        UnderWay {
            system,
            user: pending.attacker().map_or(scene.fighters.len(), |id| id.0),
            pending,
            random,
            scene: scene.clone(),
            position: combat.position.clone(),
            targets: Vec::new(),
            is_reply: false,
            awaits_an_amount: false,
            played: Ok(Vec::new()),
        }
    }

    pub(super) fn hear(&mut self, combat: &Combat, who: Who, event: Event) {
        match event {
            Event::Makes { choice, targets, is_reply } => {
                self.user = choice.user;
                self.targets = targets.to_vec();
                self.is_reply = is_reply;
                let rule = combat.move_at(choice.user, choice.place).rule;
                self.awaits_an_amount = matches!(rule, MoveRule::Effect(Effect::Shift { .. }, _));
            }
            Event::Struck => {
                for who in [self.user, who] {
                    if let Some(fighter) = self.scene.fighters.get_mut(who) {
                        fighter.take_in_state(combat, &self.position, who);
                    }
                }
                self.position.clone_from(&combat.position);
            }
            _ => {}
        }
    }

    fn id_of(&self, who: Who) -> Option<FighterId> {
        (who < self.scene.fighters.len()).then_some(FighterId(who))
    }

    fn types_dice(&self, who: Who) -> bool {
        self.scene.fighters.get(who).is_some_and(|fighter| fighter.types_dice)
    }

    fn count(&self) -> usize {
        self.played.as_ref().map_or(0, Vec::len)
    }

    /// Runs a move's rule on one target. If that comes to an end, it gives the two fighters and what it did.
    pub(super) fn strike(&mut self, roster: &Roster, meeting: Meeting, pair: &mut Pair) -> Option<([Who; 2], &Deed)> {
        let target = *self.targets.get(meeting.nth)?;
        match (self.progress_on(roster, meeting, target, pair), &mut self.played) {
            (Ok(progress), Ok(played)) => played.push(progress),
            (Err(fault), played) => *played = Err(fault),
            (_, Err(_)) => {}
        }
        let resolution = &self.played.as_ref().ok()?.last()?.resolution;
        resolution.after.is_ok().then_some(([self.user, target], &resolution.deed))
    }

    fn progress_on(
        &mut self,
        roster: &Roster,
        meeting: Meeting,
        target: Who,
        pair: &mut Pair,
    ) -> Result<RuleProgress, FightFault> {
        let mut matchup = match self.pending.aims.get(meeting.nth).filter(|_| !self.is_reply) {
            Some(aim) => self.scene.between_two(self.system, self.pending, aim)?,
            None => self.reply(roster, meeting, target)?,
        };
        let paid = meeting.nth > 0;
        let typists = Typists { attacker: self.types_dice(self.user), defender: self.types_dice(target) };
        let nth = self.count();
        let resolution =
            Declared::new(&matchup, paid)?.play(pair, self.pending.script_mut(nth), typists, self.random)?;
        let attacker = self.id_of(self.user);
        let defender = FighterId(target);
        if resolution.after.is_err() {
            matchup.around.others = self.scene.others(self.system, [attacker, Some(defender)]);
        }
        Ok(RuleProgress { attacker, defender, matchup: Some(matchup), paid, has_an_amount: false, resolution })
    }

    /// One who strikes again repeats the action that was declared, and one who strikes back plays their usual one.
    fn reply(&self, roster: &Roster, meeting: Meeting, target: Who) -> Result<Matchup, FightFault> {
        let user = self.id_of(self.user);
        let action = if user == self.pending.attacker() {
            self.pending.action.clone()
        } else {
            roster.character(meeting.attacker).action(meeting.made, meeting.manner)
        };
        let reply = Pending::new(user.map_or_else(|| self.pending.actor.clone(), Actor::Fighter), action, &[]);
        let aim = Aim { target: FighterId(target), ..Aim::default() };
        let mut matchup = self.scene.between_two(self.system, &reply, &aim)?;
        matchup.around.is_reply = true;
        Ok(matchup)
    }

    /// Runs a rule that has only one fighter's dice. It is interrupted if it waits, or if an earlier rule does.
    fn alone<T>(
        &mut self,
        who: Who,
        has_an_amount: bool,
        rule: &mut dyn FnMut(&mut Recorder) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        if self.waits() {
            return Err(Stop::Interrupted);
        }
        let id = FighterId(who);
        let name = self.scene.fighter(id).map_or("", |fighter| sheet::name(&fighter.combatant.sheet));
        let is_typed = self.types_dice(who);
        let nth = self.count();
        let script = self.pending.script_mut(nth);
        let mut recorder = Recorder::new(script, Typists { attacker: is_typed, defender: is_typed }, self.random);
        let value = rule(&mut recorder);
        let word = |step: &dyn std::any::Any| step.downcast_ref().cloned().or_else(|| self.system.word_alone(step));
        let names = Names { attacker: name, defender: name };
        let (resolution, faces) = Resolution::recorded(recorder, names, Default::default(), &word);
        script.faces = faces;
        if let Ok(played) = &mut self.played {
            played.push(RuleProgress {
                attacker: Some(id),
                defender: id,
                matchup: None,
                paid: false,
                has_an_amount,
                resolution,
            });
        }
        if self.waits() { Err(Stop::Interrupted) } else { value }
    }

    fn waits(&self) -> bool {
        self.played.as_ref().map_or(true, |played| played.last().is_some_and(|last| last.resolution.after.is_err()))
    }

    pub(super) fn section(&mut self, who: Who, rule: SectionRule) -> Result<Fraction, Stop> {
        self.alone(who, false, &mut |recorder| rule(recorder))
    }

    /// What a condition of the campaign's adds to its bearer's HP, or takes.
    pub(super) fn tick(&mut self, who: Who, amount: &ReadyAmount, vitals: &Vitals) -> Result<i64, Stop> {
        self.alone(who, false, &mut |recorder| with_its_line("Amount", amount, vitals, recorder))
    }

    /// Takes back the rule that has just run if it had no dice, and gives its working. There is nothing to retype in it.
    pub(super) fn drop_if_diceless(&mut self) -> Option<Vec<Line>> {
        let is_diceless =
            |last: &mut RuleProgress| last.resolution.after.is_ok() && last.resolution.report.faces.is_empty();
        Some(self.played.as_mut().ok()?.pop_if(is_diceless)?.resolution.report.lines)
    }

    /// What a formula comes to for this fighter, and whether the GM has said so.
    pub(super) fn amount(&mut self, user: &Combatant, vitals: &Vitals, formula: &str) -> Result<(i64, bool), Stop> {
        self.awaits_an_amount = false;
        let (label, amount) = match self.pending.does {
            PendingKind::Roll(..) => ("Roll", ReadyAmount::in_play(self.system, &self.scene.rules, user, formula)?),
            _ => ("Amount", ReadyAmount::new(self.system.about(), user, formula)?),
        };
        self.alone(self.user, true, &mut |recorder| {
            let value = with_its_line(label, &amount, vitals, recorder)?;
            Ok((recorder.damage(value), recorder.damage_by_rule.is_some()))
        })
    }
}

fn with_its_line(label: &str, amount: &ReadyAmount, vitals: &Vitals, recorder: &mut Recorder) -> Result<i64, Stop> {
    let (value, working) = amount.follow(vitals, recorder)?;
    if recorder.need.is_none() {
        recorder.steps.push(Box::new(Line::new(label, working)));
    }
    Ok(value)
}
