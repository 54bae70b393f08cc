//! Several ways to play, each tried on the same random numbers. The runs go in stages, and between two, those that are
//! behind drop out.

use std::ops::Range;
use std::rc::Rc;

use super::Workers;

use crate::analysis::{Battle, ERRORS_IN_A_MARGIN, FirstMove, Rollouts, RunResults};
use crate::fight::Side;
use crate::schema::sort_by;

/// One task has about this many fights at most, so that progress shows and a stop is prompt.
const FIGHTS_IN_A_TASK: usize = 20_000;
/// A task that stops short with fewer fights than this is of a battle too slow to go on with.
const FEWEST_FIGHTS: usize = 500;
/// Chances are shown to a tenth of a point.
const STEPS_SHOWN: f64 = 1_000.0;

/// How much more often one way to play wins than another, on the runs that both had.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Gap {
    pub mean: f64,
    /// The half-width of its 95% interval, rounded up to what is shown.
    pub margin: f64,
    pub runs: u32,
}

impl Gap {
    pub(super) fn between(ours: &RunResults, theirs: &RunResults) -> Gap {
        let pairs = || ours.won.iter().zip(&theirs.won);
        let only_ours = pairs().filter(|(ours, theirs)| ours > theirs).count() as f64;
        let only_theirs = pairs().filter(|(ours, theirs)| ours < theirs).count() as f64;
        let runs = ours.runs().min(theirs.runs());
        let lead = only_ours - only_theirs;
        // One more run is counted for each, since two that have seldom differed may yet.
        let padded = f64::from(runs) + 2.0;
        let error = (only_ours + only_theirs + 2.0 - lead * lead / padded).sqrt() / padded;
        let margin = (ERRORS_IN_A_MARGIN * error * STEPS_SHOWN).ceil() / STEPS_SHOWN;
        Gap { mean: lead / f64::from(runs.max(1)), margin, runs }
    }

    /// Whether the first is ahead by more than the margin, as both are shown.
    pub(crate) fn is_clear(self) -> bool {
        (self.mean * STEPS_SHOWN).round() > (self.margin * STEPS_SHOWN).round()
    }

    /// The second's lead over the first.
    pub(crate) fn reversed(self) -> Gap {
        Gap { mean: -self.mean, ..self }
    }

    pub(super) fn least(self) -> f64 {
        self.mean - self.margin
    }

    pub(super) fn most(self) -> f64 {
        self.mean + self.margin
    }
}

pub(super) struct Contender {
    battle: Rc<Battle>,
    pub first: FirstMove,
    pub results: RunResults,
    /// Why the rules stopped it. It is then out.
    pub fault: Option<String>,
    pub is_out: bool,
}

pub(super) struct Race {
    side: Side,
    seed: u32,
    planned_runs: u32,
    pub contenders: Vec<Contender>,
    /// Some battle was too slow to get its runs.
    pub is_cut_short: bool,
    pub fights_played: u64,
}

/// Some runs of the contenders at these places, who share a battle.
type Heat = (Vec<usize>, Range<u32>);

impl Race {
    /// `planned_runs` is about how many fights each battle will have.
    pub(super) fn new(side: Side, seed: u32, planned_runs: u32) -> Self {
        Race { side, seed, planned_runs, contenders: Vec::new(), is_cut_short: false, fights_played: 0 }
    }

    /// Adds a contender for each first move.
    pub(super) fn enter(&mut self, battle: Battle, first_moves: Vec<FirstMove>) {
        let battle = Rc::new(battle);
        for first in first_moves {
            let results = RunResults::default();
            self.contenders.push(Contender { battle: battle.clone(), first, results, fault: None, is_out: false });
        }
    }

    pub(super) fn enter_battle(&mut self, battle: Battle) {
        self.enter(battle, vec![FirstMove::Nothing]);
    }

    /// The places of those still in.
    pub(super) fn running(&self) -> Vec<usize> {
        (0..self.contenders.len()).filter(|place| !self.contenders[*place].is_out).collect()
    }

    pub(super) fn results(&self, place: usize) -> Result<&RunResults, String> {
        let Contender { results, fault, .. } = &self.contenders[place];
        fault.clone().map_or(Ok(results), Err)
    }

    /// Leaves in only the best of these, and gives their places, the best first. Each comes with its merit.
    pub(super) fn keep_the_best(&mut self, mut merits: Vec<(usize, f64)>, most: usize) -> Vec<usize> {
        sort_by(&mut merits, |one, other| other.1.total_cmp(&one.1));
        let kept: Vec<usize> = merits.iter().take(most).map(|(place, _)| *place).collect();
        for (place, contender) in self.contenders.iter_mut().enumerate() {
            contender.is_out = !kept.contains(&place);
        }
        kept
    }

    /// Plays on until each that is still in has had so many runs.
    pub(super) async fn play_to(&mut self, runs: u32, workers: &impl Workers) {
        let mut heats = if self.is_cut_short { Vec::new() } else { self.heats(runs, workers.count()) };
        let mut played: Vec<(usize, u32, RunResults)> = Vec::new();
        while !heats.is_empty() {
            let tasks: Vec<Rollouts> = heats.iter().map(|heat| self.task(heat)).collect();
            let answers = workers.roll_out(&tasks).await;
            for ((places, runs), answer) in std::mem::take(&mut heats).into_iter().zip(answers) {
                let all = answer.unwrap_or_else(|fault| self.put_out(&places, &fault));
                let Some(count) = all.first().map(RunResults::runs) else { continue };
                let fights = count as usize * places.len();
                self.fights_played += fights as u64;
                played.extend(places.iter().zip(all).map(|(place, results)| (*place, runs.start, results)));
                let rest = runs.start + count..runs.end;
                if !rest.is_empty() && fights < FEWEST_FIGHTS {
                    self.is_cut_short = true;
                } else if !rest.is_empty() {
                    heats.push((places, rest));
                }
            }
        }
        sort_by(&mut played, |one, other| one.1.cmp(&other.1));
        for (place, first_run, results) in played {
            // Runs after a gap would be compared with others' that had different dice.
            let so_far = &mut self.contenders[place].results;
            if so_far.runs() == first_run {
                so_far.append(&results);
            }
        }
    }

    fn put_out(&mut self, places: &[usize], fault: &str) -> Vec<RunResults> {
        for &place in places {
            self.contenders[place].fault = Some(fault.to_owned());
            self.contenders[place].is_out = true;
        }
        Vec::new()
    }

    /// Each task prepares its battle anew, so a battle's runs are split only as far as keeps the workers busy.
    fn heats(&self, runs: u32, workers: usize) -> Vec<Heat> {
        let running = self.running();
        let battle = |place: &usize| &self.contenders[*place].battle;
        let groups: Vec<&[usize]> = running.chunk_by(|one, other| Rc::ptr_eq(battle(one), battle(other))).collect();
        let mut heats = Vec::new();
        for places in &groups {
            let left = self.contenders[places[0]].results.runs()..runs;
            let parts = workers.div_ceil(groups.len());
            let parts = (left.len() * places.len()).div_ceil(FIGHTS_IN_A_TASK).max(1).next_multiple_of(parts);
            let cut = |part: usize| left.start + (left.len() * part / parts) as u32;
            heats.extend((0..parts).map(|part| (places.to_vec(), cut(part)..cut(part + 1))));
        }
        heats.retain(|(_, runs)| !runs.is_empty());
        heats
    }

    fn task(&self, (places, runs): &Heat) -> Rollouts {
        Rollouts {
            battle: Battle::clone(&self.contenders[places[0]].battle),
            first_moves: places.iter().map(|place| self.contenders[*place].first.clone()).collect(),
            side: self.side,
            seed: self.seed,
            planned_runs: self.planned_runs,
            runs: runs.clone(),
        }
    }
}
