//! A side's best play: its usual actions, its moves' order and standing orders, and its aim, improved one tweak at a time.
//!
//! Tweaks race against the best play so far. The few that come through must then prove themselves on other dice, one
//! after another, or luck would be adopted.

use super::Workers;
use super::race::{Gap, Race};
use super::tweaks::{Tweak, TweakLister, differences};
use crate::analysis::{RunResults, Scenario};
use crate::fight::Side;
use crate::rules::About;
use crate::schema::Sheet;

const TWEAKS_IN_A_RACE: usize = 80;
/// The runs that a tweak has had by the end of each stage, and how many may go on from there.
const STAGES: [(u32, usize); 3] = [(400, 20), (1_600, 8), (4_000, 4)];
const PROOF_RUNS: u32 = 8_000;
const PLANNED_RUNS: u32 = 4_000;
/// No race begins after this many fights.
const MOST_FIGHTS: u64 = 400_000;

/// These are all in the side's chance to win, of which 0.01 is a point.
const LEAST_GAIN: f64 = 0.01;
/// A tweak that is surely this much worse is not tried again after others.
const HOPELESS: f64 = -0.02;
/// The luck of the dice may cost this much in a proof. No saving is worth more.
const MOST_CHANCE_LOST: f64 = 0.002;
/// What all of a side's HP is worth. It guides a side that always wins, or never does.
const WORTH_OF_HP: f64 = 0.1;
/// What each of `RunResults::supplies_used` and `pools_used` costs.
const COST_OF_SUPPLIES: f64 = 0.05;
const COST_OF_POOLS: f64 = 0.02;
/// A rise in cost below this is the luck of the dice.
const NO_COST: f64 = 0.001;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tactics {
    pub side: Side,
    /// The fight with this side playing its best, and the other as usual.
    pub scenario: Scenario,
    tweaks: Vec<Tweak>,
    /// The side's chance, on dice that the search chose by, and so a little high.
    pub chance: f64,
    pub runs: u32,
    /// The search ran out of tweaks to try, and not out of time.
    pub is_settled: bool,
    /// About how many fights it has still to play.
    pub fights_left: u64,
}

/// How much better one play is than another, all things counted.
struct Gain {
    chance: Gap,
    total: f64,
}

impl Gain {
    fn of(new: &RunResults, old: &RunResults) -> Gain {
        let rise = |sum: fn(&RunResults) -> f64| new.per_run(sum(new)) - old.per_run(sum(old));
        let cost = rise(|results| COST_OF_SUPPLIES * results.supplies_used + COST_OF_POOLS * results.pools_used);
        // HP is no reason to use more up: a potion that is kept can give the same HP when it is needed.
        let hp = rise(|results| results.hp_left);
        let hp = if cost > NO_COST { hp.min(0.0) } else { hp };
        let harm = -rise(|results| results.enemy_hp_left);
        let chance = Gap::between(new, old);
        Gain { chance, total: chance.mean + WORTH_OF_HP * (hp + harm) - cost }
    }

    fn most(&self) -> f64 {
        self.total + self.chance.margin
    }

    fn is_proven(&self) -> bool {
        self.total > LEAST_GAIN.max(self.chance.margin) && self.chance.mean >= -MOST_CHANCE_LOST
    }
}

struct TacticsSearch<'a, W> {
    workers: &'a W,
    seed: u32,
    best: Tactics,
    /// How the best play does on the dice of the proofs.
    proven: RunResults,
    hopeless: Vec<Tweak>,
    fights_played: u64,
    is_cut_short: bool,
}

/// `report` hears the best play so far, at the start and after each step.
pub(crate) async fn best_play(
    usual: &Scenario,
    side: Side,
    seed: u32,
    workers: &impl Workers,
    report: &dyn Fn(&Tactics),
) -> Result<Tactics, String> {
    let lister = TweakLister::new(usual, side, workers).await;
    let mut waiting = lister.list(usual);
    let best = Tactics {
        side,
        scenario: usual.clone(),
        tweaks: Vec::new(),
        chance: 0.0,
        runs: 0,
        is_settled: false,
        fights_left: 0,
    };
    let proven = RunResults::default();
    let mut search =
        TacticsSearch { workers, seed, best, proven, hopeless: Vec::new(), fights_played: 0, is_cut_short: false };
    search.proven = search.prove(usual).await?;
    loop {
        let goes_on = !waiting.is_empty() && search.fights_played < MOST_FIGHTS && !search.is_cut_short;
        search.best.chance = search.proven.chance();
        search.best.runs = search.proven.runs();
        search.best.is_settled = waiting.is_empty() && !search.is_cut_short;
        search.best.fights_left = if goes_on { search.fights_left(waiting.len()) } else { 0 };
        report(&search.best);
        if !goes_on {
            return Ok(search.best);
        }
        let tweaks: Vec<Tweak> = waiting.drain(..waiting.len().min(TWEAKS_IN_A_RACE)).collect();
        if search.improve(&tweaks).await? {
            // What did not help before may help now. Those that have had no race yet stay ahead of it.
            let mut again = lister.list(&search.best.scenario);
            waiting.retain(|tweak| again.contains(tweak));
            again.retain(|tweak| !waiting.contains(tweak) && !search.hopeless.contains(tweak));
            waiting.extend(again);
        }
    }
}

impl<W: Workers> TacticsSearch<'_, W> {
    /// It supposes that each of these tweaks gets two races.
    fn fights_left(&self, tweaks: usize) -> u64 {
        const FIGHTS_FOR_A_TWEAK: u64 = 3_000;
        let fights = tweaks as u64 * FIGHTS_FOR_A_TWEAK + u64::from(PROOF_RUNS);
        fights.min(MOST_FIGHTS.saturating_sub(self.fights_played).max(MOST_FIGHTS / 4))
    }

    fn note(&mut self, race: &Race) {
        self.fights_played += race.fights_played;
        self.is_cut_short |= race.is_cut_short;
    }

    async fn prove(&mut self, scenario: &Scenario) -> Result<RunResults, String> {
        let mut race = Race::new(self.best.side, !self.seed, PLANNED_RUNS);
        race.enter_battle(scenario.battle());
        race.play_to(PROOF_RUNS, self.workers).await;
        self.note(&race);
        race.results(0).cloned()
    }

    /// Says whether any of these tweaks was adopted.
    async fn improve(&mut self, tweaks: &[Tweak]) -> Result<bool, String> {
        let adopted = self.best.tweaks.len();
        for tweak in self.finalists(tweaks).await? {
            let scenario = tweak.applied(&self.best.scenario, self.best.side);
            // A tweak that stops the rules is no way to play.
            let Ok(results) = self.prove(&scenario).await else { continue };
            if Gain::of(&results, &self.proven).is_proven() {
                self.best.scenario = scenario;
                self.best.tweaks.push(tweak.clone());
                self.proven = results;
            }
        }
        Ok(self.best.tweaks.len() > adopted)
    }

    /// The few tweaks that look better than the best play so far, the best first.
    async fn finalists<'t>(&mut self, tweaks: &'t [Tweak]) -> Result<Vec<&'t Tweak>, String> {
        let Tactics { side, ref scenario, .. } = self.best;
        // Each race has fresh dice, so that a tweak that was unlucky in one has another chance.
        let mut race = Race::new(side, self.seed.wrapping_add(self.best.tweaks.len() as u32), PLANNED_RUNS);
        tweaks.iter().for_each(|tweak| race.enter_battle(tweak.applied(scenario, side).battle()));
        race.enter_battle(scenario.battle());
        let incumbent = tweaks.len();
        let mut finalists = Vec::new();
        for (runs, most) in STAGES {
            race.play_to(runs, self.workers).await;
            let old = race.results(incumbent)?;
            let mut merits = Vec::new();
            for place in race.running().into_iter().filter(|place| *place != incumbent) {
                let new = race.results(place)?;
                let gain = Gain::of(new, old);
                if gain.most() < HOPELESS {
                    self.hopeless.push(tweaks[place].clone());
                } else if gain.most() > LEAST_GAIN && new != old {
                    merits.push((place, gain.total));
                }
            }
            let promising: Vec<usize> =
                merits.iter().filter(|(_, gain)| *gain > LEAST_GAIN / 2.0).map(|(place, _)| *place).collect();
            finalists = race.keep_the_best(merits, most);
            race.contenders[incumbent].is_out = false;
            if finalists.is_empty() {
                break;
            }
            finalists.retain(|place| promising.contains(place));
        }
        self.note(&race);
        Ok(finalists.into_iter().map(|place| &tweaks[place]).collect())
    }
}

impl Tactics {
    /// A sentence, with no full stop, for each thing that it does otherwise than in `usual`.
    pub(crate) fn changes_from(&self, usual: &Scenario) -> Vec<String> {
        let squads = usual.squads.iter().zip(&self.scenario.squads);
        let mut lines: Vec<String> =
            squads.flat_map(|(before, after)| differences(usual.system.about(), &before.sheet, &after.sheet)).collect();
        let [was, is] = [usual, &self.scenario].map(|scenario| scenario.targeting[self.side].label());
        lines.extend((was != is).then(|| format!("The {} change their aim from “{was}” to “{is}”", self.side.name())));
        lines
    }

    /// The fight with the other side, too, playing the best that was found for it.
    pub(crate) fn against(&self, theirs: &Tactics) -> Scenario {
        theirs.tweaks.iter().fold(self.scenario.clone(), |both, tweak| tweak.applied(&both, theirs.side))
    }

    /// Makes in the saved sheet of the squad at this place the changes that it made in theirs.
    pub(crate) fn teach(&self, about: &About, squad: usize, sheet: &mut Sheet) {
        for tweak in &self.tweaks {
            if let Tweak::Sheet(place, tweak) = tweak
                && *place == squad
            {
                tweak.apply(about, sheet);
            }
        }
    }
}
