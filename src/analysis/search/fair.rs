//! Finding the change to the foes that comes nearest a chosen chance of winning.

use super::{Scenario, SweepSubject};
use crate::analysis::Tally;
use crate::fight::Side;
use crate::rules::About;
use crate::schema::{Field, Record, limits};

/// A result further than this from the chance that was asked for does not count as reaching it.
const NEAR_ENOUGH: f64 = 0.05;
/// Sides that are already this near it are left alone, because the gap is within what the trials can tell.
const ALREADY_THERE: f64 = 0.01;
/// A change is no answer if it leaves more of the fights than this without a winner.
const MOST_UNDECIDED: f64 = 0.5;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Lever {
    /// Every foe's max HP, as a percentage of what it is.
    Hp,
    /// An amount added to this stat of every foe.
    Stat(Field),
    /// How many foes there are.
    Number,
}

impl Lever {
    /// Each lever that a system has, with the key that it is saved as and its label.
    pub(crate) fn offered(about: &About) -> Vec<(Lever, String, String)> {
        let mut levers = vec![
            (Lever::Hp, "hp".to_owned(), "Their HP".to_owned()),
            (Lever::Number, "number".to_owned(), "Their number".to_owned()),
        ];
        for stat in &about.stats {
            levers.push((Lever::Stat(stat.clone()), format!("stat/{}", stat.key), format!("Their {}", stat.label)));
        }
        levers
    }

    /// Why it does less than it seems to, where the foes start wounded.
    pub(crate) fn caution(&self, scenario: &Scenario) -> Option<String> {
        let field = match self {
            Lever::Hp => &scenario.system.about().max_hp,
            Lever::Stat(field) => field,
            Lever::Number => return None,
        };
        scenario.unfilled(&SweepSubject::all(Side::Foes), field)
    }

    fn range(&self, scenario: &Scenario) -> (i32, i32) {
        match self {
            Lever::Hp => (1, 2_000),
            Lever::Stat(field) => {
                let highest = scenario.side(Side::Foes).map(|squad| field.number(&squad.sheet)).max().unwrap_or(0);
                (-highest.max(0), (3 * highest).max(100))
            }
            Lever::Number => {
                let heroes = scenario.fighters(Side::Heroes);
                (1, (20 * heroes).max(2 * scenario.fighters(Side::Foes)).min(limits::FIGHTERS - heroes) as i32)
            }
        }
    }

    /// A setting below its range, for a stat that can be negative. Many rules make no sense there, so it is a last resort.
    fn below_zero(&self, scenario: &Scenario) -> Option<i32> {
        let Lever::Stat(field) = self else { return None };
        let (min, _) = field.range(&Record::default()).filter(|(min, _)| *min < 0)?;
        Some(self.range(scenario).0 + min.max(-100))
    }

    /// The setting that changes nothing.
    fn present(&self, scenario: &Scenario) -> i32 {
        match self {
            Lever::Hp => 100,
            Lever::Stat(_) => 0,
            Lever::Number => scenario.fighters(Side::Foes) as i32,
        }
    }

    pub(crate) fn pulled(&self, scenario: &Scenario, setting: i32) -> Scenario {
        let foes = &SweepSubject::all(Side::Foes);
        match self {
            Lever::Hp => {
                let scale = |hp: i32| ((i64::from(hp) * i64::from(setting) + 50) / 100) as i32;
                scenario.adjusted(foes, &scenario.system.about().max_hp, &scale)
            }
            Lever::Stat(field) => scenario.adjusted(foes, field, &|value| value + setting),
            Lever::Number => with_foes(scenario, setting as usize),
        }
    }

    pub(crate) fn describe(&self, setting: i32) -> String {
        match self {
            Lever::Hp => format!("the foes' max HP at {setting}%"),
            Lever::Stat(field) => format!("the foes' {} {setting:+}", field.label).replace('-', "−"),
            Lever::Number => format!("{setting} {}", if setting == 1 { "foe" } else { "foes" }),
        }
    }
}

/// Keeps the foes' mix as nearly as it can, by dealing them out in turn.
fn with_foes(scenario: &Scenario, count: usize) -> Scenario {
    let mut changed = scenario.clone();
    let is_foe = |index: &usize| scenario.squads[*index].pick.side == Side::Foes;
    let foes = || (0..scenario.squads.len()).filter(is_foe);
    let most = foes().map(|index| scenario.squads[index].pick.count).max().unwrap_or(0);
    let deal = (0..most).flat_map(|rank| foes().filter(move |&index| scenario.squads[index].pick.count > rank));
    foes().for_each(|index| changed.squads[index].pick.count = 0);
    deal.cycle().take(count).for_each(|index| changed.squads[index].pick.count += 1);
    changed
}

/// How the fights went at one setting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FairAttempt {
    pub setting: i32,
    /// The heroes' share of the fights that somebody won. A fight that never ends is not one that they lost.
    pub won: f64,
    /// The share of all the fights that nobody won.
    pub undecided: f64,
}

/// A bisection over a lever's settings. Ask `next` what to try, and `record` how it went.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FairSearch {
    pub wanted: f64,
    pub present: i32,
    range: (i32, i32),
    last_resort: Option<i32>,
    /// In order of setting.
    pub tried: Vec<FairAttempt>,
    /// The heroes' and the foes' wins, over all the tries.
    wins: [u32; 2],
}

impl FairSearch {
    pub(crate) fn new(scenario: &Scenario, lever: &Lever, wanted: f64) -> Self {
        let (present, range) = (lever.present(scenario), lever.range(scenario));
        FairSearch { wanted, present, range, last_resort: lever.below_zero(scenario), tried: Vec::new(), wins: [0; 2] }
    }

    pub(crate) fn next(&self) -> Option<i32> {
        let untried = |setting: &i32| self.tried.iter().all(|tried| tried.setting != *setting);
        let straddles = |pair: &&[FairAttempt]| (pair[0].won < self.wanted) != (pair[1].won < self.wanted);
        let middle = self.tried.windows(2).find(straddles).map(|pair| pair[0].setting.midpoint(pair[1].setting));
        let is_there = self.as_they_are().is_some_and(|now| self.miss(now) <= ALREADY_THERE);
        [self.present, self.range.0, self.range.1]
            .into_iter()
            .chain(middle.or(self.last_resort))
            .find(untried)
            .filter(|_| !is_there)
    }

    pub(crate) fn as_they_are(&self) -> Option<FairAttempt> {
        self.tried.iter().copied().find(|tried| tried.setting == self.present)
    }

    pub(crate) fn record(&mut self, setting: i32, tally: &Tally) {
        let [heroes, foes] = tally.wins;
        let won = f64::from(heroes) / f64::from((heroes + foes).max(1));
        let place = self.tried.partition_point(|tried| tried.setting < setting);
        self.tried.insert(place, FairAttempt { setting, won, undecided: tally.per_run(tally.unfinished()) });
        self.wins = [self.wins[0] + heroes, self.wins[1] + foes];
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
        true
    }

    /// Of settings that do equally well, the one that changes least.
    pub(crate) fn best(&self) -> Option<FairAttempt> {
        let change = |tried: &FairAttempt| tried.setting.abs_diff(self.present);
        self.tried
            .iter()
            .copied()
            .min_by(|a, b| self.miss(*a).total_cmp(&self.miss(*b)).then(change(a).cmp(&change(b))))
    }

    fn miss(&self, tried: FairAttempt) -> f64 {
        if tried.undecided > MOST_UNDECIDED { 1.0 } else { (tried.won - self.wanted).abs() }
    }

    pub(crate) fn is_near(&self, tried: FairAttempt) -> bool {
        self.miss(tried) <= NEAR_ENOUGH
    }

    /// A side that won none of the fights at any setting, the foes before the heroes.
    pub(crate) fn never_wins(&self) -> Option<Side> {
        [Side::Foes, Side::Heroes].into_iter().find(|side| self.wins[*side as usize] == 0)
    }

    /// About how many settings the whole search tries.
    pub(crate) fn steps(&self) -> u32 {
        4 + (self.range.1 - self.range.0).max(1).ilog2()
    }
}
