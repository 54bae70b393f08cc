use serde::{Deserialize, Serialize};

use super::assault::{Assault, Footing};
use super::battle::{Onset, Warrior};
use super::entrant::Entrant;
use super::siege::Siege;
use super::simulation::Arena;
use super::tally::mean_rounds;
use super::{Battle, MOST_ROUNDS};
use crate::dice::{Distribution, OverBudget, Paths, share};
use crate::fight::{Side, Targeting};
use crate::rules::{Matchup, Refusal, System, Vitals, with_system};

const WORK_BUDGET: u64 = 40_000_000;
const MOST_JOINT_STATES: usize = 30_000;
const SAMPLES: u32 = 20_000;
/// Once the chance that both still stand is below this, no figure can change by anything that shows.
const NEGLIGIBLE: f64 = 1e-13;

/// Two fighters taking turns, the matchup's attacker first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Duel {
    pub matchup: Matchup,
    pub rounds: usize,
    /// Each chooses their action anew every turn, so that even a sneak repeats.
    pub anew: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct DuelOdds {
    /// How many duels were simulated, or `None` if the odds are exact.
    pub runs: Option<u32>,
    pub first: f64,
    pub second: f64,
    pub unfinished: f64,
    /// The chance that it ends in round 1, 2, 3…
    pub lengths: Vec<f64>,
}

impl From<Matchup> for Duel {
    fn from(matchup: Matchup) -> Self {
        Duel { matchup, rounds: MOST_ROUNDS, anew: false }
    }
}

impl DuelOdds {
    /// `wins` holds the first's and the second's chance of winning in each round.
    fn exact(wins: &[[f64; 2]], unfinished: f64) -> Self {
        let [first, second] = [0, 1].map(|fighter| wins.iter().map(|round| round[fighter]).sum::<f64>());
        DuelOdds {
            runs: None,
            first: share(first, second + unfinished),
            second: share(second, first + unfinished),
            unfinished: share(unfinished, first + second),
            lengths: wins.iter().map(|[first, second]| first + second).collect(),
        }
    }

    /// The mean length in rounds of the duels that end.
    pub(crate) fn mean_rounds(&self) -> Option<f64> {
        mean_rounds(&self.lengths)
    }
}

impl Duel {
    pub(crate) fn odds(&self) -> Result<DuelOdds, Refusal> {
        with_system!(self.matchup.system, S => match self.exact::<S>(S::DEFENCE_USES_CONDITION, WORK_BUDGET)? {
            Ok(odds) => Ok(odds),
            Err(OverBudget) => self.simulate::<S>(),
        })
    }

    pub(super) fn within(&self, budget: u64) -> Option<DuelOdds> {
        with_system!(self.matchup.system, S => self.exact::<S>(S::DEFENCE_USES_CONDITION, budget).ok()?.ok())
    }

    /// Following the two `jointly` is always right, and costs hundreds of times more than following each alone.
    pub(super) fn exact<S: System>(&self, jointly: bool, budget: u64) -> Result<Result<DuelOdds, OverBudget>, Refusal> {
        let Matchup { rules, attacker, defender, .. } = &self.matchup;
        if let Some(fallen) = [attacker, defender].iter().find(|fighter| S::about().is_down(&fighter.sheet)) {
            return Err(Refusal::DefenderDown(fallen.name().to_owned()));
        }
        let [first, second] = [attacker, defender]
            .map(Entrant::<S>::new)
            .map(|entrant| if self.anew { entrant.never_varying() } else { entrant });
        let assaults = [Assault::new(&first, &second, rules)?, Assault::new(&second, &first, rules)?];
        let (entrants, mut paths) = ([first, second], Paths::with_budget(budget));
        Ok(if jointly {
            self.follow_jointly(assaults, &entrants, &mut paths)
        } else {
            self.follow_alone(assaults, &entrants, &mut paths)
        })
    }

    fn follow_alone<S: System>(
        &self,
        [by_first, by_second]: [Assault<S>; 2],
        [first, second]: &[Entrant<S>; 2],
        paths: &mut Paths,
    ) -> Result<DuelOdds, OverBudget> {
        let (mut on_second, mut on_first) = (Siege::new(by_first, first, second), Siege::new(by_second, second, first));
        let mut wins = Vec::new();
        while wins.len() < self.rounds && on_first.standing() * on_second.standing() > NEGLIGIBLE {
            let first_wins = on_second.step(paths, &|own, _| S::begin_turn(&first.fighter, own))? * on_first.standing();
            let second_wins =
                on_first.step(paths, &|own, _| S::begin_turn(&second.fighter, own))? * on_second.standing();
            wins.push([first_wins, second_wins]);
        }
        Ok(DuelOdds::exact(&wins, on_first.standing() * on_second.standing()))
    }

    fn follow_jointly<S: System>(
        &self,
        mut assaults: [Assault<S>; 2],
        entrants: &[Entrant<S>; 2],
        paths: &mut Paths,
    ) -> Result<DuelOdds, OverBudget> {
        // Each state is whoever acts next, then the other, each with the attack that they make next.
        let mut standing = Distribution::certain(((entrants[0].vitals, 0), (entrants[1].vitals, 0)));
        let mut wins = Vec::new();
        while wins.len() < self.rounds && standing.total() > NEGLIGIBLE {
            let mut round = [0.0; 2];
            for (assault, won) in assaults.iter_mut().zip(&mut round) {
                let mut after = Distribution::default();
                for (((mut actor, next), (target, target_next)), before) in standing.iter() {
                    if !S::begin_turn(&assault.fighter, &mut actor.condition) {
                        after.add(((target, target_next), (actor, next)), before);
                        continue;
                    }
                    assault.attack(
                        Footing { condition: actor.condition, next },
                        target,
                        paths,
                        |footing, target, chance| {
                            let actor = Vitals { hp: actor.hp, condition: footing.condition };
                            match target.hp {
                                0 => *won += before * chance,
                                _ => after.add(((target, target_next), (actor, footing.next)), before * chance),
                            }
                        },
                    )?;
                    if after.len() > MOST_JOINT_STATES {
                        return Err(OverBudget);
                    }
                }
                standing = after;
            }
            wins.push(round);
        }
        Ok(DuelOdds::exact(&wins, standing.total()))
    }

    /// The duel as a fight with one a side.
    pub(super) fn battle(&self) -> Battle {
        let Matchup { system, rules, attacker, defender } = self.matchup.clone();
        let warriors = vec![
            Warrior { combatant: attacker, side: Side::Heroes },
            Warrior { combatant: defender, side: Side::Foes },
        ];
        Battle { system, rules, warriors, onset: Onset::InOrder, targeting: Targeting::First }
    }

    fn simulate<S: System>(&self) -> Result<DuelOdds, Refusal> {
        let tally = Arena::<S>::new(&self.battle(), SAMPLES)?.run(0, 0..SAMPLES);

        Ok(DuelOdds {
            runs: Some(tally.runs).filter(|_| !tally.stalemate),
            first: tally.per_run(tally.wins[0]),
            second: tally.per_run(tally.wins[1]),
            unfinished: tally.per_run(tally.unfinished()),
            lengths: tally.length_chances(),
        })
    }
}
