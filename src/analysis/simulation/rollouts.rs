//! The rest of a running fight after each of several moves, on the same random numbers.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::dealer::AnyDealer;
use super::{Battle, Simulation};
use crate::analysis::{MOST_LABOUR, TurnChoice};
use crate::combat::{AmountId, ChosenMove, Manner, Meeting, Participant, Referee, Roster, SectionRule, Who};
use crate::dice::{Random, ScriptThenSource};
use crate::fight::{Aim, Outcome, Side};
use crate::rulebook::{REPLY, Solo};
use crate::rules::{AnyAttack, Declared, Fraction, Matchup, Pair, Refusal, Stop};

const MOVE_SEED: u32 = 1;
const FIGHT_SEED: u32 = 2;
/// Playing stops short after about this many turns.
const MOST_TURNS: usize = 30_000_000;

/// Its answer has a text for each move, with a letter for each run that says whether `side` won.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Rollouts {
    pub battle: Battle,
    pub side: Side,
    pub moves: Vec<TurnChoice>,
    pub runs: Range<u32>,
}

impl Rollouts {
    /// About as many as advice plays in all.
    pub(in crate::analysis) const PLANNED_RUNS: u32 = 200_000;

    /// For each move, its attack on each target.
    fn matchups(&self) -> Vec<Vec<(&Aim, Matchup)>> {
        let Battle { system, scene, .. } = &self.battle;
        let mut all = Vec::new();
        for played in &self.moves {
            let aims = played.iter().flat_map(|pending| pending.aims.iter().map(move |aim| (pending, aim)));
            all.push(
                aims.filter_map(|(pending, aim)| Some((aim, scene.matchup(system, pending, aim).ok()?))).collect(),
            );
        }
        all
    }

    pub(crate) fn wins_in(answer: &str) -> impl Iterator<Item = bool> {
        answer.chars().map(|letter| letter == 'w')
    }
}

impl Simulation {
    pub(in crate::analysis) fn roll_out(&mut self, rollouts: &Rollouts) -> Result<Vec<String>, Refusal> {
        let matchups = rollouts.matchups();
        let moves = matchups.iter().map(|aims| Chosen::all(aims)).collect::<Result<Vec<_>, _>>()?;
        let (mut answers, mut turns) = (vec![String::new(); moves.len()], 0);
        // Only the last move's dice are there to be counted once a run is over.
        let most_labour = MOST_LABOUR / moves.len().max(1) as u64;
        self.repeat(FIGHT_SEED, rollouts.runs.clone(), most_labour, &mut |simulation, number| {
            for (attacks, answer) in moves.iter().zip(&mut answers) {
                // The move has dice of its own, so that however many it rolls, the fight after it starts on the same.
                simulation.restart(Random::for_run(MOVE_SEED, number));
                simulation.make(attacks)?;
                *simulation.dealer.dice() = Random::for_run(FIGHT_SEED, number);
                simulation.fight()?;
                let position = &simulation.combat.position;
                answer.push(if position.outcome() == Some(Outcome::Won(rollouts.side)) { 'w' } else { '.' });
                turns += position.round as usize * position.fighters.len();
            }
            Ok(turns <= MOST_TURNS)
        })?;
        Ok(answers)
    }

    /// Has whoever has the turn make these attacks as one move. With none, or if it is refused, they pass.
    fn make(&mut self, attacks: &[Chosen]) -> Result<(), Stop> {
        let Some(acting) = self.combat.position.acting else { return Ok(()) };
        let targets: Vec<Who> = attacks.iter().map(|attack| attack.aim.target.0).collect();
        let referee = &mut Choosing { attacks, dealer: &mut *self.dealer };
        let character = self.combat.roster.character(self.combat.position.fighters[acting.who].kind);
        match attacks.first().and_then(|attack| character.place_of_pick(attack.pick)) {
            Some(place) => self
                .combat
                .make_move(ChosenMove { user: acting.who, place, manner: Manner::Usual }, &targets, referee)
                .map(drop),
            None => self.combat.pass(referee),
        }
    }
}

/// An attack on one target, with whatever is already settled about it.
struct Chosen<'a> {
    aim: &'a Aim,
    pick: i32,
    attack: Box<dyn AnyAttack>,
}

impl<'a> Chosen<'a> {
    /// Those that the rules refuse are left out.
    fn all(aims: &[(&'a Aim, Matchup)]) -> Result<Vec<Self>, Stop> {
        let mut attacks = Vec::new();
        for (aim, matchup) in aims {
            match Declared::new(matchup, !attacks.is_empty()).and_then(|declared| declared.check().map(|()| declared)) {
                Ok(declared) => attacks.push(Chosen { aim, pick: declared.made.pick, attack: declared.attack }),
                Err(refusal) => refusal.unless_stopped()?,
            }
        }
        Ok(attacks)
    }
}

/// The dealer, but for the attacks of one move.
struct Choosing<'a> {
    attacks: &'a [Chosen<'a>],
    dealer: &'a mut dyn AnyDealer,
}

impl Referee for Choosing<'_> {
    fn attack(&mut self, roster: &Roster, &meeting: &Meeting, pair: &mut Pair) -> Result<bool, Stop> {
        if pair.attacker.numbers[REPLY] != 0 {
            return self.dealer.attack(roster, &meeting, pair);
        }
        let Chosen { aim, attack, .. } = &self.attacks[meeting.nth];
        attack.run(meeting.nth == 0, pair, &mut ScriptThenSource::new(&aim.script, self.dealer.dice())).map(|_| true)
    }

    fn roll(&mut self, sides: i32) -> i32 {
        self.dealer.roll(sides)
    }

    fn attend(&mut self, who: Who, section: Solo, rule: SectionRule) -> Result<Fraction, Stop> {
        self.dealer.attend(who, section, rule)
    }

    fn start_turn(&mut self, roster: &Roster, who: Who, fighter: &mut Participant) -> Result<bool, Stop> {
        self.dealer.start_turn(roster, who, fighter)
    }

    fn amount(&mut self, roster: &Roster, fighter: &Participant, amount: AmountId) -> Result<i64, Stop> {
        self.dealer.amount(roster, fighter, amount)
    }
}
