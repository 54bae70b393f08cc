//! Whose turn it is in a tracked fight. Each standing fighter has one a round, whoever is moved, joins or falls.

use super::bearing::Step;
use super::{Bearers, Entry, Fighter, FighterId, Phase, Remark, Scene, Turn, TurnTaker, Used};
use crate::dice::Random;
use crate::rules::{Line, Ruleset, Stop, Worked};

impl Scene {
    /// Those who stand and have not had this round's turn, in order.
    pub(crate) fn yet_to_act(&self, system: &Ruleset) -> impl Iterator<Item = (FighterId, &Fighter)> {
        self.in_order().filter(move |(_, fighter)| fighter.last_turn < self.round && fighter.is_standing(system))
    }

    /// Who has the next turn among those who `count`, and in which round.
    pub(crate) fn next_to_act(&self, system: &Ruleset, counts: &dyn Fn(&Fighter) -> bool) -> Option<(FighterId, u32)> {
        let this_round = self.yet_to_act(system).map(|(id, fighter)| (id, fighter, self.round));
        let standing = self.in_order().filter(|(_, fighter)| fighter.is_standing(system));
        let next_round = standing.map(|(id, fighter)| (id, fighter, self.round.saturating_add(1)));
        this_round.chain(next_round).find(|(_, fighter, _)| counts(fighter)).map(|(id, _, round)| (id, round))
    }

    /// Ends the turn, whatever is left of it.
    pub(super) fn end_turn(&mut self, system: &Ruleset, entry: &mut Entry) {
        let turn = self.turn_so_far;
        if let Some(mut taker) = self.taker(system, entry) {
            turn.end(&mut taker);
        }
        self.go_on_with(None);
    }

    /// Counts an attack by whoever has the turn.
    pub(super) fn count_attack(&mut self, system: &Ruleset, entry: &mut Entry) {
        let turn = self.turn_so_far;
        let rest = self.taker(system, entry).and_then(|mut taker| turn.after_attack(&mut taker));
        self.go_on_with(rest);
    }

    /// Counts the items that whoever has the turn has just used.
    pub(super) fn count_items(&mut self, system: &Ruleset, entry: &mut Entry, used: Used) {
        let turn = self.turn_so_far;
        let rest = self.taker(system, entry).and_then(|mut taker| turn.after_items(used, &mut taker));
        self.go_on_with(rest);
    }

    /// Gives the turn to the next who can take it, unless someone standing has it. No turn follows the one that decides
    /// the fight, until the GM reopens it.
    pub(super) fn settle_turn(&mut self, system: &Ruleset, entry: &mut Entry) {
        if self.phase != Phase::Running {
            return;
        }
        if self.turn.is_some_and(|id| !self.fighter(id).is_ok_and(|fighter| fighter.is_standing(system))) {
            self.end_turn(system, entry);
            self.begin_next_turn(system, entry);
        }
        // If two laps find nobody who can act, nobody has the turn until the GM's next step.
        for _ in 0..2 * self.order.len() {
            if self.turn.is_some() || self.outcome(system).is_some() {
                break;
            }
            self.begin_next_turn(system, entry);
        }
    }

    fn begin_next_turn(&mut self, system: &Ruleset, entry: &mut Entry) {
        let Some((id, round)) = self.next_to_act(system, &|_| true) else { return };
        (self.turn, self.round, self.fighters[id.0].last_turn) = (Some(id), round, round);
        let Some(mut taker) = self.taker(system, entry) else { return };
        // A rule that stops must not undo the step before it, so the turn goes ahead without its start.
        let turn = Turn::begin(&mut taker).unwrap_or_else(|stop| {
            taker.remark("starts the turn as they were, because its rules stopped", stop.to_string());
            Some(Turn::default())
        });
        self.go_on_with(turn);
    }

    fn go_on_with(&mut self, turn: Option<Turn>) {
        self.turn = self.turn.filter(|_| turn.is_some());
        self.turn_so_far = turn.unwrap_or_default();
    }

    /// A fighter's dice outside an attack. They follow from the fight, so correcting an attack does not roll them again.
    pub(super) fn dice_for(&self, id: FighterId, round: u32) -> Random {
        Random::for_run(self.seed, round << 16 ^ id.0 as u32)
    }

    fn taker<'a>(&'a mut self, system: &'a Ruleset, entry: &'a mut Entry) -> Option<Taker<'a>> {
        let id = self.turn.filter(|id| self.fighter(*id).is_ok())?;
        let dice = self.dice_for(id, self.round);
        let mut step = Step::new(system, self, entry);
        step.dice = dice;
        Some(Taker { step, who: id.0 })
    }
}

/// The fighter who has the turn, in the step that tells of it.
struct Taker<'a> {
    step: Step<'a>,
    who: usize,
}

impl Taker<'_> {
    fn fighter(&self) -> &Fighter {
        &self.step.scene.fighters[self.who]
    }

    fn remark(&mut self, predicate: &str, detail: String) {
        let remark = Remark::about(self.fighter(), predicate).detailed(detail);
        self.step.entry.remarks.push(remark);
    }
}

impl TurnTaker for Taker<'_> {
    fn start_turn(&mut self) -> Result<bool, Stop> {
        let (before, system) = (self.fighter().combatant.sheet.clone(), self.step.system);
        let Scene { rules, fighters, .. } = &mut *self.step.scene;
        let Worked { value: acts, rolled_dice, lines } =
            system.start_turn(rules, &mut fighters[self.who].combatant, &mut self.step.dice)?;
        let is_news = rolled_dice || before != self.fighter().combatant.sheet;
        if !self.stands() {
            self.remark("is down as their turn starts", working(&lines));
        } else if !acts {
            self.remark(system.lost_turn(), working(&lines));
        } else if is_news && !lines.is_empty() {
            self.remark("starts their turn", working(&lines));
        }
        Ok(acts)
    }

    fn start_conditions(&mut self) -> Result<bool, Stop> {
        let conditions = self.step.conditions(self.who);
        self.step.bearers().start_conditions(self.who, &conditions)
    }

    fn stands(&self) -> bool {
        self.fighter().is_standing(self.step.system)
    }

    fn attacks_per_turn(&self) -> u8 {
        self.fighter().combatant.attacks_per_turn()
    }

    fn idle(&mut self) {
        self.step.system.idle(&mut self.step.scene.fighters[self.who].combatant);
    }

    fn wear_off_conditions(&mut self) {
        self.step.bearers().wear_off_conditions(self.who);
    }
}

pub(super) fn working(lines: &[Line]) -> String {
    lines.iter().map(Line::text).collect::<Vec<_>>().join("; ")
}
