//! What each line of a rulebook comes to between two fighters.

use serde::{Deserialize, Serialize};

use crate::dice::{Distribution, Paths, Random, Script, ScriptThenSource, Unit, Watch, WatchedValue, share};
use crate::rulebook::Solo;
use crate::rules::{Declared, Matchup, Refusal, Sections, Stop};
use crate::schema::sort_by;

/// Exact work for one line, and for them all. The lines that it does not reach are sampled.
const LINE_BUDGET: u64 = 150_000;
const WHOLE_BUDGET: u64 = 1_000_000;
const SAMPLES: u32 = 10_000;
const MOST_LABOUR: u64 = 3_000_000;
const MOST_BARS: usize = 30;
/// The last bar takes in the rarest values, or exploding dice would leave a chart all tail.
const TAIL: f64 = 0.002;

/// What must be played to come to a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum LineContext {
    /// A section about one fighter.
    Alone(Solo),
    Allowed,
    Attack,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct LinesQuestion {
    /// The sections about one fighter are its attacker's.
    pub matchup: Matchup,
    /// Lines of the text, from 1.
    pub lines: Vec<(usize, LineContext)>,
}

/// A line's values on the occasions when it is worked out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct LineOdds {
    pub line: usize,
    pub unit: Unit,
    /// How many values were sampled, or `None` if the odds are exact.
    pub runs: Option<u32>,
    /// The chance that it is worked out at all.
    pub reached: f64,
    /// For a test, the chance of yes.
    pub mean: f64,
    /// The least value, the greatest, and their chance, in rising order.
    pub bars: Vec<[f64; 3]>,
}

/// Plays an occasion with these dice.
type LinePlayer<'a> = &'a dyn Fn(LineContext, &mut ScriptThenSource) -> Result<(), Refusal>;

impl LinesQuestion {
    /// A line at or below one that stops the attack is left out.
    pub(crate) fn answer(&self) -> Result<Vec<LineOdds>, Refusal> {
        let declared = Declared::new(&self.matchup, false)?;
        let stats = self.matchup.system.sections(&self.matchup.rules, &self.matchup.attacker);
        Ok(self.watch(declared.check().is_ok(), &|occasion, dice| play(&declared, stats.as_deref(), occasion, dice)))
    }

    fn watch(&self, allowed: bool, play: LinePlayer) -> Vec<LineOdds> {
        let (mut paths, mut found, mut hard) = (Paths::with_budget(WHOLE_BUDGET), Vec::new(), Vec::new());
        for &(line, occasion) in &self.lines {
            let mut values = Values { line, ..Values::default() };
            let done = match occasion {
                LineContext::Allowed => {
                    values.add(Some(WatchedValue { line, value: allowed.into(), unit: Unit::Test }), 1.0);
                    Ok(())
                }
                LineContext::Attack if !allowed => Ok(()),
                _ => paths.capped(LINE_BUDGET, |paths| values.enumerate(occasion, play, paths)),
            };
            match done {
                Ok(()) => found.push(values.odds(None)),
                Err(Refusal::Stopped(Stop::OverBudget)) => hard.push((line, occasion)),
                Err(_) => {}
            }
        }
        while let Some(&(_, occasion)) = hard.first() {
            let lines = hard.extract_if(.., |(_, its)| *its == occasion);
            found.extend(sample(lines.map(|(line, _)| Values { line, ..Values::default() }).collect(), occasion, play));
        }
        found
    }
}

fn play(
    declared: &Declared,
    sections: Option<&dyn Sections>,
    occasion: LineContext,
    dice: &mut ScriptThenSource,
) -> Result<(), Refusal> {
    let section = match occasion {
        LineContext::Alone(section) => section,
        LineContext::Allowed | LineContext::Attack => return Ok(declared.run(dice).map(drop)?),
    };
    let ran =
        sections.map(|sections| sections.run(section, &mut { declared.vitals[0] }, &mut Default::default(), dice));
    Ok(ran.transpose().map(drop)?)
}

fn sample(mut lines: Vec<Values>, occasion: LineContext, play: LinePlayer) -> Vec<LineOdds> {
    let (script, mut random, mut watch, mut runs) = (Script::default(), Random::seeded(0), Watch::default(), 0);
    while !lines.is_empty() && runs < SAMPLES && random.labour_done() < MOST_LABOUR {
        watch.seen.clear();
        if play(occasion, &mut ScriptThenSource::new(&script, &mut random).watched_by(&mut watch)).is_err() {
            return Vec::new();
        }
        for values in &mut lines {
            values.add(watch.seen.iter().find(|seen| seen.line == values.line).copied(), 1.0);
        }
        runs += 1;
    }
    lines.iter().map(|values| values.odds(Some(runs))).collect()
}

/// One line's values so far, with their weights.
#[derive(Default)]
struct Values {
    line: usize,
    unit: Unit,
    /// By their bits.
    values: Distribution<i64>,
    skipped: f64,
}

impl Values {
    fn add(&mut self, seen: Option<WatchedValue>, weight: f64) {
        match seen {
            Some(WatchedValue { value, unit, .. }) => {
                self.unit = unit;
                self.values.add(value.to_bits() as i64, weight);
            }
            None => self.skipped += weight,
        }
    }

    fn enumerate(&mut self, occasion: LineContext, play: LinePlayer, paths: &mut Paths) -> Result<(), Refusal> {
        let (line, script) = (self.line, Script::default());
        let mut watch = Watch { last: Some(line), seen: Vec::new() };
        let down_to_the_line = |paths: &mut Paths| {
            watch.seen.clear();
            let ending = play(occasion, &mut ScriptThenSource::new(&script, paths).watched_by(&mut watch));
            match watch.seen.iter().find(|seen| seen.line == line) {
                Some(seen) => Ok(Some(*seen)),
                None => ending.map(|()| None),
            }
        };
        paths.each(down_to_the_line, |seen, chance| self.add(seen, chance))
    }

    fn odds(&self, runs: Option<u32>) -> LineOdds {
        let whole: f64 = self.values.iter().map(|(_, weight)| weight).sum();
        let mut values: Vec<_> =
            self.values.iter().map(|(bits, weight)| (f64::from_bits(bits as u64), weight / whole)).collect();
        sort_by(&mut values, |one, other| one.0.total_cmp(&other.0));
        let mean = match self.unit {
            Unit::Test => self.values.chance(|bits| bits != 0),
            _ => values.iter().map(|(value, chance)| value * chance).sum(),
        };
        let (runs, reached) = (runs.map(|_| whole as u32), share(whole, self.skipped));
        LineOdds { line: self.line, unit: self.unit, runs, reached, mean, bars: bars(&values) }
    }
}

/// A bar for each value where there are few, and otherwise for equal runs of them.
fn bars(values: &[(f64, f64)]) -> Vec<[f64; 3]> {
    if values.len() <= MOST_BARS {
        return values.iter().map(|&(value, chance)| [value, value, chance]).collect();
    }
    let (least, mut top, mut above) = (values[0].0, values.len() - 1, 0.0);
    while top > 1 && above + values[top].1 < TAIL {
        above += values[top].1;
        top -= 1;
    }
    let mut width = (values[top].0 - least) / (MOST_BARS - 1) as f64;
    if values.iter().all(|(value, _)| value.fract() == 0.0) {
        width = width.ceil();
    }
    let run_of = |value: f64| ((value.min(values[top].0) - least) / width) as usize;
    let runs = values.chunk_by(|one, next| run_of(one.0) == run_of(next.0));
    runs.map(|run| [run[0].0, run[run.len() - 1].0, run.iter().map(|(_, chance)| chance).sum()]).collect()
}
