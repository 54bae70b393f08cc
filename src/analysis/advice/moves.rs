//! Which move gives a side its best chance of winning a running fight.
//!
//! Every move is played out on the same random numbers, in stages. After each, a move that is clearly behind drops out.

use std::ops::Range;

use crate::analysis::simulation::Rollouts;
use crate::analysis::{Battle, ERRORS_IN_A_MARGIN, Ranking};
use crate::dice::{Need, Role};
use crate::fight::{Aim, Fight, Pending, Side};

/// The runs that a move has had by the end of each stage. The last gives a chance to within a point.
const STAGES: [u32; 6] = [300, 1_000, 2_000, 4_000, 7_000, 10_000];
/// The standard errors that put a move out. They are more than a margin's, to allow for looking at every stage.
const CLEARLY: f64 = 2.5;
const MOST_ACTIONS: usize = 12;
/// Fewer actions are tried where there are many targets.
const MOST_MOVES: usize = 48;

/// An attack by whoever has the turn, perhaps part-way through, or `None` for a pass.
pub(crate) type TurnChoice = Option<Pending>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Advice {
    battle: Battle,
    /// Whose choice it is.
    pub side: Side,
    /// Whether every action was tried.
    pub is_whole: bool,
    candidates: Vec<Candidate>,
    stage: usize,
}

#[derive(Clone, Debug, PartialEq)]
struct Candidate {
    played: TurnChoice,
    /// Whether the side won each run. Two moves' runs at one place had the same random numbers.
    wins: Vec<bool>,
    is_out: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WeighedChoice {
    pub played: TurnChoice,
    pub runs: u32,
    pub chance: f64,
    /// How far it is behind the best move on the runs that both had, and the 95% margin of that.
    pub behind: f64,
    pub margin: f64,
}

impl WeighedChoice {
    pub(crate) fn is_too_close_to_call(&self) -> bool {
        self.behind <= self.margin
    }
}

impl Candidate {
    fn won(&self) -> usize {
        self.wins.iter().filter(|won| **won).count()
    }

    /// The mean of its shortfall from `best`, run by run, and the standard error of that.
    fn behind(&self, best: &Candidate) -> (f64, f64) {
        let (mut sum, mut unlike) = (0.0, 0.0);
        for (ours, theirs) in self.wins.iter().zip(&best.wins) {
            sum += f64::from(*theirs) - f64::from(*ours);
            unlike += f64::from(ours != theirs);
        }
        let runs = self.wins.len().max(1) as f64;
        let mean = sum / runs;
        (mean, ((unlike / runs - mean * mean).max(0.0) / runs).sqrt())
    }
}

impl Advice {
    /// On what whoever has the turn should do. `ranking` is of their attacks on any one enemy.
    pub(crate) fn on_the_turn(fight: &Fight, drafted: &Pending, ranking: &Ranking) -> Option<Advice> {
        let actor = drafted.attacker().filter(|id| fight.scene.turn == Some(*id))?;
        let targets = fight.possible_targets(Some(actor), false);
        let actions = ranking.shortlist((MOST_MOVES / targets.len().max(1)).clamp(2, MOST_ACTIONS));
        let mut moves = Vec::new();
        for action in &actions {
            for &target in &targets {
                let aims = vec![Aim { target, ..Aim::default() }];
                moves.push(Some(Pending { action: action.clone(), aims, ..drafted.clone() }));
            }
        }
        moves.push(None);
        let is_whole = ranking.is_whole && actions.len() == ranking.attacks.len();
        Some(Advice { is_whole, ..Advice::among(fight, fight.scene.fighter(actor).ok()?.side, moves) })
    }

    /// On the question that the attack of whoever has the turn waits for. The first move is the yes.
    pub(crate) fn on_the_question(fight: &Fight) -> Option<Advice> {
        let pending = fight.pending.as_ref().filter(|pending| !pending.held)?;
        let actor = pending.attacker().filter(|id| fight.scene.turn == Some(*id))?;
        let progress = fight.progress().ok()?;
        let Err(Need::Answer(question)) = &progress.last()?.resolution.after else { return None };
        let asked = progress.len() - 1;
        let target = pending.aims.get(asked)?.target;
        let owner = if question.owner == Role::Attacker { actor } else { target };
        let answering = |answer| {
            let mut pending = pending.clone();
            pending.aims[asked].script.answers.insert(question.key.clone(), answer);
            Some(pending)
        };
        Some(Advice::among(fight, fight.scene.fighter(owner).ok()?.side, [true, false].map(answering).into()))
    }

    fn among(fight: &Fight, side: Side, moves: Vec<TurnChoice>) -> Advice {
        let candidates =
            moves.into_iter().map(|played| Candidate { played, wins: Vec::new(), is_out: false }).collect();
        Advice { battle: Battle::rest_of(fight), side, is_whole: true, candidates, stage: 0 }
    }

    pub(crate) fn moves(&self) -> impl Iterator<Item = &TurnChoice> {
        self.candidates.iter().map(|candidate| &candidate.played)
    }

    pub(crate) fn progress(&self) -> f64 {
        self.stage as f64 / STAGES.len() as f64
    }

    fn stage_runs(&self) -> Option<Range<u32>> {
        Some(self.stage.checked_sub(1).map_or(0, |last| STAGES[last])..*STAGES.get(self.stage)?)
    }

    /// The next stage in so many `parts`, or none once it has finished.
    pub(crate) fn next_stage(&self, parts: u32) -> Vec<Rollouts> {
        let Some(runs) = self.stage_runs() else { return Vec::new() };
        let moves: Vec<TurnChoice> = self
            .candidates
            .iter()
            .filter(|candidate| !candidate.is_out)
            .map(|candidate| candidate.played.clone())
            .collect();
        let cut = |part: u32| runs.start + runs.len() as u32 * part / parts;
        let part = |part| Rollouts {
            battle: self.battle.clone(),
            side: self.side,
            moves: moves.clone(),
            runs: cut(part)..cut(part + 1),
        };
        (0..parts).map(part).collect()
    }

    /// Takes the answers to `next_stage`, in order. Fights too slow to get through their stage get no more.
    pub(crate) fn record(&mut self, answers: &[Vec<String>]) {
        for answer in answers {
            for (candidate, wins) in self.candidates.iter_mut().filter(|candidate| !candidate.is_out).zip(answer) {
                candidate.wins.extend(Rollouts::wins_in(wins));
            }
        }
        let Some(best) = self.best().cloned() else { return };
        let is_short = self.stage_runs().is_some_and(|runs| best.wins.len() < runs.end as usize);
        self.stage = if is_short { STAGES.len() } else { self.stage + 1 };
        // Two answers are both followed to the end, which costs little.
        if self.candidates.len() > 2 {
            for candidate in &mut self.candidates {
                let (behind, error) = candidate.behind(&best);
                candidate.is_out |= behind > CLEARLY * error;
            }
        }
    }

    fn best(&self) -> Option<&Candidate> {
        self.candidates.iter().rev().filter(|candidate| !candidate.is_out).max_by_key(|candidate| candidate.won())
    }

    /// The best first.
    pub(crate) fn prospects(&self) -> Vec<WeighedChoice> {
        let Some(best) = self.best().filter(|best| !best.wins.is_empty()) else { return Vec::new() };
        let mut prospects: Vec<WeighedChoice> = Vec::new();
        for candidate in &self.candidates {
            // A move that went out early is judged by its difference, which the luck of its fewer runs moves less.
            let (behind, error) = candidate.behind(best);
            let behind = behind.max(0.0);
            let chance = (best.won() as f64 / best.wins.len() as f64 - behind).max(0.0);
            let (played, runs) = (candidate.played.clone(), candidate.wins.len() as u32);
            let place = prospects.partition_point(|other| other.behind <= behind);
            prospects.insert(place, WeighedChoice { played, runs, chance, behind, margin: ERRORS_IN_A_MARGIN * error });
        }
        prospects
    }
}
