//! Who wins a duel, and how soon.

use serde::{Deserialize, Serialize};

use super::exact::{Chain, ExactFight, Stage, TAKES_NO_TURNS};
use super::simulation::{RunBudget, Simulation, mean_rounds};
use super::{MOST_LABOUR, MOST_ROUNDS, or_estimate};
use crate::combat::{Combat, Entrant, Outcome, Side, Start};
use crate::dice::{Paths, share};
use crate::rules::{Combatant, Matchup, Refusal, Stop};

const WORK_BUDGET: u64 = 40_000_000;
const MOST_JOINT_POSITIONS: usize = 30_000;
const MOST_POSITIONS_APART: usize = 200_000;
const SAMPLES: u32 = 20_000;
/// Once the chance that both still stand is below this, no figure can change by anything that shows.
const NEGLIGIBLE: f64 = 1e-13;

/// A matchup's attacker, who is the first, and its defender, taking turns. Its one-offs count in its own attack alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Duel {
    pub matchup: Matchup,
    pub rounds: usize,
    /// Each chooses their action anew every turn, so that even a sneak repeats, and passes if it is refused.
    pub anew: bool,
    /// It opens as a fight would with the first as its hero, first strike and all. With `None`, the first goes first.
    #[serde(default)]
    pub start: Option<Start>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct DuelOdds {
    /// How many duels were simulated, or `None` if the odds are exact.
    pub runs: Option<u32>,
    pub first: f64,
    pub second: f64,
    /// Nobody wins: the rounds run out, or both fall at once.
    pub unfinished: f64,
    /// The chance that it is won in round 1, 2, 3…
    pub lengths: Vec<f64>,
}

impl From<Matchup> for Duel {
    fn from(matchup: Matchup) -> Self {
        Duel { matchup, rounds: MOST_ROUNDS, anew: false, start: None }
    }
}

impl DuelOdds {
    /// `wins` holds the first's and the second's chance of winning in each round.
    fn new(wins: &[[f64; 2]], unfinished: f64, runs: Option<u32>) -> Self {
        let [first, second] = [0, 1].map(|fighter| wins.iter().map(|round| round[fighter]).sum::<f64>());
        debug_assert!((first + second + unfinished - 1.0).abs() < 1e-9, "{first} + {second} + {unfinished} is not 1");
        DuelOdds {
            runs,
            first: share(first, second + unfinished),
            second: share(second, first + unfinished),
            unfinished: share(unfinished, first + second),
            lengths: wins.iter().map(|[first, second]| (first + second).min(1.0)).collect(),
        }
    }

    /// The mean length in rounds of the duels that are won.
    pub(crate) fn mean_rounds(&self) -> Option<f64> {
        mean_rounds(&self.lengths)
    }
}

impl Duel {
    pub(crate) fn odds(&self) -> Result<DuelOdds, Refusal> {
        or_estimate(self.exact(false, WORK_BUDGET), || self.sample())
    }

    fn combat(&self) -> Result<Combat, Refusal> {
        let Matchup { system, rules, attacker, defender, .. } = &self.matchup;
        if let Some(fallen) = [attacker, defender].iter().find(|fighter| system.is_down(rules, &fighter.sheet)) {
            return Err(Refusal::DefenderDown(fallen.name().to_owned()));
        }
        system.declare(rules, [attacker, defender])?;
        system.declare(rules, [defender, attacker])?;
        Ok(Combat::new(system, rules, duellists(&self.matchup, self.anew)))
    }

    /// Following the two `jointly` is always right, and costs hundreds of times more than following them apart, which
    /// is done wherever it can be unless that is asked for.
    pub(super) fn exact(&self, jointly: bool, budget: u64) -> Result<DuelOdds, Refusal> {
        let fight = &mut ExactFight::new(self.combat()?, |combat, _| combat.is_between_rounds());
        let paths = &mut Paths::with_budget(budget);
        let leads = self.start.map_or(Ok([1.0, 0.0]), |start| fight.leads(start, paths))?;
        let follow = if jointly || are_entangled(&fight.combat) { Duel::follow_jointly } else { Duel::follow_apart };
        Ok(follow(self, fight, leads, paths)?)
    }

    /// Each attacks one who never strikes back, and whoever would finish sooner wins. `leads` is each one's chance of
    /// going first.
    fn follow_apart(&self, fight: &mut ExactFight, leads: [f64; 2], paths: &mut Paths) -> Result<DuelOdds, Stop> {
        let mut chains = [0, 1].map(|actor| {
            let fighters = &mut fight.combat.position.fighters;
            (fighters[actor].last_turn, fighters[1 - actor].last_turn) = (0, TAKES_NO_TURNS);
            Chain::new(vec![(fight.packed(), 1.0)], MOST_POSITIONS_APART)
        });
        let mut wins = Vec::new();
        let mut still_trying = [1.0; 2];
        while wins.len() < self.rounds && still_trying[0] * still_trying[1] > NEGLIGIBLE {
            let before = still_trying;
            let mut finishes = [0.0; 2];
            for (actor, chain) in chains.iter_mut().enumerate() {
                chain.go_to_a_pause(fight, usize::MAX, paths)?;
                finishes[actor] = chain.take(Stage::Decided(Outcome::Won(Side::BOTH[actor])));
                still_trying[actor] = chain.total();
            }
            let unbeaten = |actor: usize| leads[actor] * before[1 - actor] + leads[1 - actor] * still_trying[1 - actor];
            wins.push([0, 1].map(|actor| finishes[actor] * unbeaten(actor)));
        }
        Ok(DuelOdds::new(&wins, still_trying[0] * still_trying[1], None))
    }

    fn follow_jointly(&self, fight: &mut ExactFight, leads: [f64; 2], paths: &mut Paths) -> Result<DuelOdds, Stop> {
        let starts = (0..2).filter(|leader| leads[*leader] > 0.0).map(|leader| {
            fight.combat.position.order = vec![leader, 1 - leader];
            (fight.packed(), leads[leader])
        });
        let mut chain = Chain::new(starts.collect(), MOST_JOINT_POSITIONS);
        let mut wins = Vec::new();
        let mut draws = 0.0;
        while wins.len() < self.rounds && chain.total() > NEGLIGIBLE {
            chain.go_to_a_pause(fight, usize::MAX, paths)?;
            draws += chain.take(Stage::Decided(Outcome::NobodyStands));
            wins.push(Side::BOTH.map(|side| chain.take(Stage::Decided(Outcome::Won(side)))));
        }
        Ok(DuelOdds::new(&wins, chain.total() + draws, None))
    }

    pub(super) fn sample(&self) -> Result<DuelOdds, Refusal> {
        let mut combat = self.combat()?;
        combat.last_round = self.rounds.try_into().unwrap_or(u32::MAX);
        let mut simulation = Simulation::new(combat, self.start)?;
        simulation.plan_fights(SAMPLES)?;
        let tally = simulation.tally(0, 0..SAMPLES, RunBudget::of(MOST_LABOUR))?;
        let [first, second] = tally.wins.map(|wins| tally.per_run(wins));
        let unfinished = tally.per_run(tally.unfinished());
        Ok(DuelOdds { runs: Some(tally.runs), first, second, unfinished, lengths: tally.length_chances() })
    }
}

/// A matchup's attacker as the hero, and its defender as the foe. Each chooses their action `anew` every turn, or else
/// repeats it by the rules.
pub(super) fn duellists(matchup: &Matchup, anew: bool) -> [Entrant; 2] {
    let Matchup { system, attacker, defender, .. } = matchup;
    let mut entrants = [(attacker, Side::Heroes), (defender, Side::Foes)].map(|(combatant, side)| {
        let entrant = Entrant::repeating(system, Combatant { one_offs: Vec::new(), ..combatant.clone() }, side);
        if anew {
            let action = system.about().with_a_move(&combatant.sheet, &combatant.action);
            Entrant {
                combatant: Combatant { action: action.clone(), ..entrant.combatant },
                later: action,
                repeats_one_move: true,
                ..entrant
            }
        } else {
            entrant
        }
    });
    entrants[0].one_offs = [attacker.one_offs.clone(), defender.one_offs.clone()];
    entrants
}

/// Whether what one duellist does can depend on what the other has done to them, or on how long they have lasted.
fn are_entangled(Combat { roster, position, .. }: &Combat) -> bool {
    let about = roster.system.about();
    about.defence_uses_state
        || about.turn_uses_own_hp
        || !roster.game().is_plain()
        || roster.names_state()
        || position.fighters.iter().any(|fighter| roster.character(fighter.kind).has_orders())
        || position.conditions.iter().flatten().any(|held| roster.changes_the_odds(*held))
}
