//! What each line of a rulebook comes to between two fighters.

mod moves;

use serde::{Deserialize, Serialize};

pub(crate) use self::moves::MoveOdds;
use crate::dice::{Distribution, Paths, Random, Script, ScriptThenSource, Unit, Watch, WatchedValue, share};
use crate::rulebook::Solo;
use crate::rules::moves::RULE_KEY;
use crate::rules::sheet::NAME;
use crate::rules::{Declared, Matchup, Refusal, Stop};
use crate::schema::{Field, Record, sort_by};

/// Exact work for one line, and for them all. The lines that it does not reach are sampled.
const LINE_BUDGET: u64 = 150_000;
const WHOLE_BUDGET: u64 = 1_000_000;
const SAMPLES: u32 = 10_000;
const MOST_LABOUR: u64 = 3_000_000;
const MOST_BARS: usize = 30;
/// The last bar takes in the rarest values, or exploding dice would leave a chart all tail.
const TAIL: f64 = 0.002;

/// What must be played to come to a line. A rule is known by its place among the choices of a move's `Rule`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum WayToLine {
    /// A section about one fighter, for the attacker.
    Alone(Solo),
    /// The attacker's move, and then `Defeat:` for its target.
    Defeat,
    /// Only whether a move with this rule is allowed.
    Allowed(usize),
    /// A move with this rule.
    Rule(usize),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct LinesQuestion {
    pub matchup: Matchup,
    /// Lines of the text, from 1.
    pub lines: Vec<(usize, WayToLine)>,
    /// Names of the move list's rows.
    pub moves: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct LinesAnswer {
    pub lines: Vec<LineOdds>,
    pub moves: Vec<MoveOdds>,
}

/// A line's values on the occasions when it is worked out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct LineOdds {
    pub line: usize,
    /// The name of the move that was made.
    pub made: String,
    pub unit: Unit,
    /// How many values were sampled, or `None` if the odds are exact.
    pub runs: Option<u32>,
    /// The chance that it is worked out at all.
    pub reached: f64,
    /// For a test, the chance of yes.
    pub mean: f64,
    /// The least value, the greatest, and their chance, in rising order.
    pub bars: Vec<[f64; 3]>,
    /// If its value is a word, each with its chance, the likeliest first.
    pub words: Vec<(String, f64)>,
}

impl Matchup {
    /// A move's field `Rule`, if the rulebook has more than one.
    pub(crate) fn rule_field(&self) -> Option<&Field> {
        self.system.about().move_list().parts().iter().find(|field| field.key == RULE_KEY && field.is_standard)
    }

    /// The place of the rule of the attacker's move.
    pub(crate) fn rule_in_hand(&self) -> usize {
        let made = self.system.about().move_of(&self.attacker.sheet, &self.attacker.action);
        self.rule_field().map_or(0, |field| field.chosen_index(&made.values))
    }

    /// With a move that has this rule: the attacker's own, or the list's first, or else one with every default.
    fn by_the_rule(&self, rule: usize) -> Matchup {
        let Some(field) = self.rule_field().filter(|_| rule != self.rule_in_hand()) else { return self.clone() };
        let Some(choice) = field.choices().get(rule) else { return self.clone() };
        let listed = self.system.about().move_list().rows.iter().find(|row| field.chosen_index(&row.values) == rule);
        let plain = || Record::default().with(&NAME.key, choice.label.as_str()).with(RULE_KEY, choice.value());
        self.clone().making(listed.map_or_else(plain, |row| row.values.clone()))
    }
}

impl LinesQuestion {
    /// A line at or below one that stops the attack is left out, and so is a rule whose move cannot be declared.
    pub(crate) fn answer(&self) -> Result<LinesAnswer, Refusal> {
        let in_hand = self.matchup.rule_in_hand();
        let rule_of = |way: WayToLine| match way {
            WayToLine::Allowed(rule) | WayToLine::Rule(rule) => rule,
            WayToLine::Alone(_) | WayToLine::Defeat => in_hand,
        };
        let mut paths = Paths::with_budget(WHOLE_BUDGET);
        let mut found = Vec::new();
        let mut left = self.lines.clone();
        while let Some(&(_, first)) = left.first() {
            let rule = rule_of(first);
            let lines: Vec<_> = left.extract_if(.., |(_, way)| rule_of(*way) == rule).collect();
            let matchup = self.matchup.by_the_rule(rule).with_a_wound_to_heal();
            if let Ok(declared) = Declared::new(&matchup, false) {
                found.extend(watch(&declared, &lines, &mut paths));
            }
        }
        sort_by(&mut found, |one, other| one.line.cmp(&other.line));
        Ok(LinesAnswer {
            lines: found,
            moves: self.moves.iter().map(|name| MoveOdds::of(&self.matchup, name)).collect(),
        })
    }
}

/// Plays with these dice as far as a line.
type PlayTo<'a> = &'a dyn Fn(WayToLine, &mut ScriptThenSource) -> Result<(), Stop>;

fn watch(declared: &Declared, lines: &[(usize, WayToLine)], paths: &mut Paths) -> Vec<LineOdds> {
    let Matchup { system, rules, .. } = declared.matchup;
    let is_allowed = declared.check().is_ok();
    let sections = declared.parties.each_ref().map(|one| system.sections(rules, one));
    let play = |way: WayToLine, dice: &mut ScriptThenSource| {
        let (whose, section, mut vitals) = match way {
            WayToLine::Allowed(_) | WayToLine::Rule(_) => return declared.run(dice).map(drop),
            WayToLine::Alone(section) => (0, section, declared.vitals[0]),
            WayToLine::Defeat if is_allowed => (1, Solo::Down, declared.run(dice)?.vitals[declared.target]),
            WayToLine::Defeat => (1, Solo::Down, declared.vitals[declared.target]),
        };
        let Some(sections) = &sections[whose] else { return Ok(()) };
        sections.run(section, &mut vitals, &mut Default::default(), dice).map(drop)
    };
    let mut found = Vec::new();
    let mut hard = Vec::new();
    for &(line, way) in lines {
        let mut values = LineValues { line, ..LineValues::default() };
        let done = match way {
            WayToLine::Allowed(_) => {
                values.add(
                    Some(&WatchedValue { line, value: is_allowed.into(), unit: Unit::Test, word: String::new() }),
                    1.0,
                );
                Ok(())
            }
            WayToLine::Rule(_) if !is_allowed => Ok(()),
            _ => paths.capped(LINE_BUDGET, |paths| values.enumerate(way, &play, paths)),
        };
        match done {
            Ok(()) => found.push(values.odds(None)),
            Err(Stop::OverBudget) => hard.push((line, way)),
            Err(_) => {}
        }
    }
    while let Some(&(_, way)) = hard.first() {
        let lines = hard.extract_if(.., |(_, its)| *its == way);
        found.extend(sample(lines.map(|(line, _)| LineValues { line, ..LineValues::default() }).collect(), way, &play));
    }
    found.into_iter().map(|odds| LineOdds { made: declared.made.name.clone(), ..odds }).collect()
}

fn sample(mut lines: Vec<LineValues>, way: WayToLine, play: PlayTo) -> Vec<LineOdds> {
    let script = Script::default();
    let mut random = Random::seeded(0);
    let mut watch = Watch::default();
    let mut runs = 0;
    while !lines.is_empty() && runs < SAMPLES && random.labour_done() < MOST_LABOUR {
        watch.seen.clear();
        if play(way, &mut ScriptThenSource::new(&script, &mut random).watched_by(&mut watch)).is_err() {
            return Vec::new();
        }
        for values in &mut lines {
            values.add(watch.seen.iter().find(|seen| seen.line == values.line), 1.0);
        }
        runs += 1;
    }
    lines.iter().map(|values| values.odds(Some(runs))).collect()
}

/// One line's values so far, with their weights.
#[derive(Default)]
struct LineValues {
    line: usize,
    unit: Unit,
    /// By their bits.
    values: Distribution<i64>,
    words: Vec<(String, f64)>,
    skipped: f64,
}

impl LineValues {
    fn add(&mut self, seen: Option<&WatchedValue>, weight: f64) {
        let Some(WatchedValue { value, unit, word, .. }) = seen else {
            self.skipped += weight;
            return;
        };
        self.unit = *unit;
        self.values.add(value.to_bits() as i64, weight);
        match self.words.iter_mut().find(|(known, _)| known == word) {
            Some((_, sum)) => *sum += weight,
            None if *unit == Unit::Word => self.words.push((word.clone(), weight)),
            None => {}
        }
    }

    fn enumerate(&mut self, way: WayToLine, play: PlayTo, paths: &mut Paths) -> Result<(), Stop> {
        let line = self.line;
        let script = Script::default();
        let mut watch = Watch { last: Some(line), seen: Vec::new() };
        let down_to_the_line = |paths: &mut Paths| {
            watch.seen.clear();
            let ending = play(way, &mut ScriptThenSource::new(&script, paths).watched_by(&mut watch));
            match watch.seen.iter().find(|seen| seen.line == line) {
                Some(seen) => Ok(Some(seen.clone())),
                None => ending.map(|()| None),
            }
        };
        paths.each(down_to_the_line, |seen, chance| self.add(seen.as_ref(), chance))
    }

    fn odds(&self, runs: Option<u32>) -> LineOdds {
        let whole: f64 = self.values.iter().map(|(_, weight)| weight).sum();
        let mut values: Vec<_> =
            self.values.iter().map(|(bits, weight)| (f64::from_bits(bits as u64), weight / whole)).collect();
        sort_by(&mut values, |one, other| one.0.total_cmp(&other.0));
        let mut words: Vec<_> = self.words.iter().map(|(word, weight)| (word.clone(), weight / whole)).collect();
        sort_by(&mut words, |one, other| other.1.total_cmp(&one.1));
        let mean = match self.unit {
            Unit::Test => self.values.chance(|bits| bits != 0),
            _ => values.iter().map(|(value, chance)| value * chance).sum(),
        };
        LineOdds {
            line: self.line,
            made: String::new(),
            unit: self.unit,
            runs: runs.map(|_| whole as u32),
            reached: share(whole, self.skipped),
            mean,
            bars: bars(&values),
            words,
        }
    }
}

/// A bar for each value where there are few, and otherwise for equal runs of them.
fn bars(values: &[(f64, f64)]) -> Vec<[f64; 3]> {
    if values.len() <= MOST_BARS {
        return values.iter().map(|&(value, chance)| [value, value, chance]).collect();
    }
    let least = values[0].0;
    let mut top = values.len() - 1;
    let mut above = 0.0;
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
