//! Finding the change to the foes that comes nearest a chosen chance of winning.

use super::{Adjustment, Scenario};
use crate::analysis::Tally;
use crate::fight::Side;

/// A result further than this from the chance that was asked for does not count as reaching it.
const NEAR_ENOUGH: f64 = 0.05;
/// A result this near it ends the search, because the gap is within what the trials can tell.
const THERE: f64 = 0.01;
/// A change is no answer if it leaves more of the fights than this without a winner.
const MOST_UNDECIDED: f64 = 0.5;
/// Most settings are far off, and a glance at this many fights shows on which side.
const GLANCE_RUNS: u32 = 1_000;
/// About how many settings a search plays in full.
const FULL_TRIES: u32 = 3;

/// A setting to play, and how many times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Probe {
    pub setting: i32,
    pub runs: u32,
}

/// How the fights went at one setting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FairAttempt {
    pub setting: i32,
    /// The heroes' share of the fights that somebody won. A fight that never ends is not one that they lost.
    pub won: f64,
    /// The share of all the fights that nobody won.
    pub undecided: f64,
    pub runs: u32,
    /// The heroes' and the foes'.
    wins: [u32; 2],
    /// It has been played in full, and not only glanced at.
    is_firm: bool,
}

/// A bisection over a lever's settings, by glances at first. Ask `next` what to play, and `record` how it went.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FairSearch {
    pub wanted: f64,
    pub present: i32,
    full_runs: u32,
    range: (i32, i32),
    last_resort: Option<i32>,
    /// In order of setting.
    pub tried: Vec<FairAttempt>,
}

impl FairSearch {
    /// Its answer, and the sides as they are, will each have been played `full_runs` times.
    pub(crate) fn new(scenario: &Scenario, adjustment: &Adjustment, wanted: f64, full_runs: u32) -> Self {
        FairSearch {
            wanted,
            present: adjustment.present(scenario),
            full_runs,
            range: adjustment.range(scenario),
            last_resort: adjustment.below_zero(scenario),
            tried: Vec::new(),
        }
    }

    pub(crate) fn next(&self) -> Option<Probe> {
        let glance = |setting| Probe { setting, runs: self.glance_runs() };
        let in_full = |setting| Probe { setting, runs: self.full_runs };
        let firm_up = |tried: FairAttempt| (!tried.is_firm).then(|| in_full(tried.setting));
        let Some(now) = self.as_they_are() else { return Some(glance(self.present)) };
        if self.has_arrived() || (self.is_near(now) && !now.is_firm) {
            return firm_up(now);
        }
        let straddles = |pair: &&[FairAttempt]| (pair[0].won < self.wanted) != (pair[1].won < self.wanted);
        let middle = self.tried.windows(2).find(straddles).map(|pair| pair[0].setting.midpoint(pair[1].setting));
        let mut settings = [self.range.0, self.range.1].into_iter().chain(middle.or(self.last_resort));
        let untried = settings.find(|setting| self.at(*setting).is_none());
        // Glances share their dice and so their error. Once a full try has shown one up, more of them would only creep.
        let is_past_glances = self.tried.iter().any(|tried| tried.is_firm && tried.setting != self.present);
        match untried {
            Some(setting) if is_past_glances => Some(in_full(setting)),
            Some(setting) => Some(glance(setting)),
            None => firm_up(self.best()?).or_else(|| firm_up(now)),
        }
    }

    fn glance_runs(&self) -> u32 {
        GLANCE_RUNS.min(self.full_runs)
    }

    fn has_arrived(&self) -> bool {
        self.tried.iter().any(|tried| tried.is_firm && self.miss(*tried) <= THERE)
    }

    fn at(&self, setting: i32) -> Option<FairAttempt> {
        self.tried.iter().copied().find(|tried| tried.setting == setting)
    }

    pub(crate) fn as_they_are(&self) -> Option<FairAttempt> {
        self.at(self.present)
    }

    /// A tally that is still growing counts too, unless more fights than that are already known.
    pub(crate) fn record(&mut self, setting: i32, tally: &Tally) {
        let is_firm = tally.runs >= self.full_runs || tally.stalemate;
        if !is_firm && tally.runs <= self.at(setting).map_or(0, |known| known.runs) {
            return;
        }
        let Tally { runs, wins, .. } = *tally;
        let won = f64::from(wins[0]) / f64::from((wins[0] + wins[1]).max(1));
        let undecided = tally.per_run(tally.unfinished());
        self.tried.retain(|tried| tried.setting != setting);
        let place = self.tried.partition_point(|tried| tried.setting < setting);
        self.tried.insert(place, FairAttempt { setting, won, undecided, runs, wins, is_firm });
    }

    /// The rules stop at this setting, as a rulebook that divides by a stat does at 0. If it is an end of the range, the
    /// search goes on with that end drawn in.
    pub(crate) fn draw_in(&mut self, setting: i32) -> bool {
        let nearer = self.present + (setting - self.present) * 3 / 4;
        match self.range {
            _ if setting == self.present => return false,
            _ if Some(setting) == self.last_resort => self.last_resort = None,
            (low, _) if setting == low => self.range.0 = nearer,
            (_, high) if setting == high => self.range.1 = nearer,
            _ => return false,
        }
        self.tried.retain(|tried| tried.setting != setting);
        true
    }

    /// Of settings that do equally well, the one that changes least.
    pub(crate) fn best(&self) -> Option<FairAttempt> {
        let change = |tried: &FairAttempt| tried.setting.abs_diff(self.present);
        let has_arrived = self.has_arrived();
        let candidates = self.tried.iter().copied().filter(|tried| tried.is_firm || !has_arrived);
        candidates.min_by(|a, b| self.miss(*a).total_cmp(&self.miss(*b)).then(change(a).cmp(&change(b))))
    }

    fn miss(&self, tried: FairAttempt) -> f64 {
        if tried.undecided > MOST_UNDECIDED { 1.0 } else { (tried.won - self.wanted).abs() }
    }

    pub(crate) fn is_near(&self, tried: FairAttempt) -> bool {
        self.miss(tried) <= NEAR_ENOUGH
    }

    /// A side that won none of the fights at any setting, the foes before the heroes.
    pub(crate) fn never_wins(&self) -> Option<Side> {
        let never_won = |side: &Side| self.tried.iter().all(|tried| tried.wins[*side as usize] == 0);
        [Side::Foes, Side::Heroes].into_iter().find(never_won)
    }

    /// About how many fights are still to be played.
    pub(crate) fn runs_left(&self) -> u64 {
        let settings = 4 + (self.range.1 - self.range.0).max(1).ilog2();
        let glances = settings.saturating_sub(self.tried.len() as u32);
        let firm = self.tried.iter().filter(|tried| tried.is_firm).count() as u32;
        (glances * self.glance_runs() + FULL_TRIES.saturating_sub(firm).max(1) * self.full_runs).into()
    }
}
