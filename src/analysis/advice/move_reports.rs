//! What each move in a fight is worth: how often it is made, what it does for its cost, and what its side's chance loses
//! without it.

use super::Workers;
use super::race::{Gap, Race};
use super::tweaks::{SheetTweak, Tweak, TweakLister, differences, is_the_only_attack};
use crate::analysis::{MoveEffects, RunResults, Scenario};
use crate::fight::{BySide, MoveId, Side};
use crate::rules::aids::Item;
use crate::rules::aids::item::pool_label;
use crate::rules::moves::Refill;
use crate::rules::{About, sheet};
use crate::schema::{Sheet, sort_by};

const EFFECT_RUNS: u32 = 10_000;
const RUNS: u32 = 20_000;
/// Other standing orders for a move get this many runs, and then the best two get them all.
const GLANCE_RUNS: u32 = 2_000;
const MOVES_AT_A_TIME: usize = 6;

/// In a close fight every move that does much is worth a lot. So one is too strong only if its side surely loses this much
/// of its chance without it, and this many times what it loses without the middle one of its other useful moves.
const GREAT_LOSS: f64 = 0.2;
const TIMES_THE_MIDDLE: f64 = 2.0;
/// A move that surely adds less than this adds nothing to speak of.
const SLIGHT_LOSS: f64 = 0.025;
/// What another standing order must surely add for a move to be worth making by it.
const LEAST_GAIN: f64 = 0.01;
/// A side's chance this near to 0 or 1 hardly moves with any move.
const LOPSIDED: f64 = 0.05;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct MoveReports {
    pub moves: Vec<MoveReport>,
    /// The fights in which the moves were counted.
    pub counted_runs: u32,
    /// Each side's chance with all of its moves, once that is known.
    pub chances: BySide<Option<f64>>,
}

/// One move of one sheet on one side.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MoveReport {
    /// The place of its squad in the scenario.
    pub squad: usize,
    pub fighter: String,
    pub side: Side,
    id: MoveId,
    pub name: String,
    /// How often one such fighter makes it in a fight.
    pub times: f64,
    /// These are its averages for each time that it is made, over all its targets.
    pub harm: f64,
    pub healing: f64,
    pub conditions: f64,
    /// Of each pool that it is paid from, by name.
    pub costs: Vec<(String, f64)>,
    pub is_limited: bool,
    is_an_attack: bool,
    /// Without it they would not fight at all, so that is not tried.
    pub is_only_attack: bool,
    /// What its side's chance loses without it, once that is known. One that is never made has none.
    pub loss: Option<Gap>,
    pub verdict: Option<MoveVerdict>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum MoveVerdict {
    TooStrong,
    /// It adds nothing as it is played, nor by any other standing order that was tried.
    NeverWorthMaking,
    /// Likewise, but it is made, and its side does better without it. `instead` is the move that then takes its place.
    BetterWithout {
        instead: Option<String>,
    },
    /// It adds nothing as it is played, but would add `gain` with this change.
    Misplayed {
        change: String,
        gain: Gap,
    },
}

impl MoveReports {
    /// Whether a side wins so often, or so seldom, that a move cannot be called worthless by its chance.
    pub(crate) fn is_lopsided(&self, side: Side) -> bool {
        self.chances[side].is_some_and(|chance| !(LOPSIDED..1.0 - LOPSIDED).contains(&chance))
    }

    fn places(&self, is_wanted: &dyn Fn(&MoveReport) -> bool) -> Vec<usize> {
        (0..self.moves.len()).filter(|place| is_wanted(&self.moves[*place])).collect()
    }

    fn doubts(&self, report: &MoveReport) -> bool {
        // Of two attacks that do as well as each other, the one that is never made is the spare.
        let is_a_spare = |other: &MoveReport| other.squad == report.squad && other.is_an_attack && other.times == 0.0;
        let does_no_harm = report.loss.is_some_and(|loss| !loss.reversed().is_clear());
        let has_a_spare = report.is_an_attack && does_no_harm && self.moves.iter().any(is_a_spare);
        report.adds_nothing() && !has_a_spare && !self.is_lopsided(report.side)
    }

    /// Whether it is a fighter's one attack that costs nothing. What is lost without that is their turns.
    fn is_a_mainstay(&self, report: &MoveReport) -> bool {
        let free_attacks = self.places(&|other| other.squad == report.squad && other.is_a_free_attack());
        report.is_a_free_attack() && free_attacks.len() == 1
    }

    fn is_too_strong(&self, report: &MoveReport) -> bool {
        // Free attacks fill most turns, so a spell would seldom stand out beside them.
        let is_a_peer = |other: &&MoveReport| {
            other.side == report.side && *other != report && (report.is_a_free_attack() || !other.is_a_free_attack())
        };
        let losses = self.moves.iter().filter(is_a_peer).filter_map(|other| Some(other.loss?.mean));
        let mut useful: Vec<f64> = losses.filter(|loss| *loss >= SLIGHT_LOSS).collect();
        sort_by(&mut useful, f64::total_cmp);
        let middle = useful.get(useful.len() / 2).copied().unwrap_or_default();
        let stands_out = |loss: Gap| loss.least() >= GREAT_LOSS.max(TIMES_THE_MIDDLE * middle);
        report.loss.is_some_and(stands_out) && !self.is_a_mainstay(report)
    }
}

impl MoveReport {
    /// Its harm and healing for each point of the first pool that it is paid from.
    pub(crate) fn for_each_point(&self) -> Option<(f64, &str)> {
        let (pool, cost) = self.costs.first().filter(|_| self.harm + self.healing > 0.0)?;
        Some(((self.harm + self.healing) / cost, pool))
    }

    fn is_a_free_attack(&self) -> bool {
        self.is_an_attack && self.costs.is_empty() && !self.is_limited
    }

    fn is_worth_forgoing(&self) -> bool {
        self.times > 0.0 && !self.is_only_attack
    }

    fn adds_nothing(&self) -> bool {
        let is_slight = |loss: Gap| !loss.is_clear() && loss.most() < SLIGHT_LOSS;
        !self.is_only_attack && (self.times == 0.0 || self.loss.is_some_and(is_slight))
    }

    fn forgone(&self, scenario: &Scenario) -> Scenario {
        Tweak::Sheet(self.squad, SheetTweak::Forgo(self.id.clone())).applied(scenario, self.side)
    }
}

/// `report` hears all that is known so far, after each step.
pub(crate) async fn report_on_moves(
    scenario: &Scenario,
    seed: u32,
    workers: &impl Workers,
    report: &dyn Fn(&MoveReports),
) -> Result<(), String> {
    let mut reports = counted(scenario, &workers.move_effects(scenario.battle(), seed, EFFECT_RUNS).await?);
    report(&reports);
    let expect = |reports: &MoveReports, doubted: usize| {
        let unmeasured = reports.places(&|report| report.is_worth_forgoing() && report.loss.is_none()).len();
        workers.expect((unmeasured + 1 + 3 * doubted) as u64 * u64::from(RUNS));
    };
    for side in Side::BOTH {
        expect(&reports, reports.places(&MoveReport::adds_nothing).len());
        let usual = played(std::slice::from_ref(scenario), side, seed, workers).await.remove(0)?;
        reports.chances[side] = Some(usual.chance());
        for places in
            reports.places(&|report| report.side == side && report.is_worth_forgoing()).chunks(MOVES_AT_A_TIME)
        {
            let without: Vec<Scenario> = places.iter().map(|place| reports.moves[*place].forgone(scenario)).collect();
            for (place, results) in places.iter().zip(played(&without, side, seed, workers).await) {
                reports.moves[*place].loss = Some(Gap::between(&usual, &results?));
            }
            report(&reports);
        }
        for place in reports.places(&|report| report.side == side && reports.is_too_strong(report)) {
            reports.moves[place].verdict = Some(MoveVerdict::TooStrong);
        }
        report(&reports);
    }
    let doubted = reports.places(&|report| reports.doubts(report));
    let mut doubts_left = doubted.len();
    for side in Side::BOTH {
        let places: Vec<usize> = doubted.iter().copied().filter(|place| reports.moves[*place].side == side).collect();
        if places.is_empty() {
            continue;
        }
        let tweaks = TweakLister::new(scenario, side, workers).await.list(scenario);
        for place in places {
            expect(&reports, doubts_left);
            doubts_left -= 1;
            reports.moves[place].verdict =
                second_chance(scenario, &reports.moves[place], &reports, &tweaks, seed, workers).await;
            report(&reports);
        }
    }
    Ok(())
}

async fn played(
    scenarios: &[Scenario],
    side: Side,
    seed: u32,
    workers: &impl Workers,
) -> Vec<Result<RunResults, String>> {
    let mut race = Race::new(side, seed, RUNS);
    scenarios.iter().for_each(|scenario| race.enter_battle(scenario.battle()));
    race.play_to(RUNS, workers).await;
    (0..scenarios.len()).map(|place| race.results(place).cloned()).collect()
}

/// Tries a move that adds nothing by its other standing orders, since it may only be made at the wrong times.
async fn second_chance(
    scenario: &Scenario,
    report: &MoveReport,
    reports: &MoveReports,
    tweaks: &[Tweak],
    seed: u32,
    workers: &impl Workers,
) -> Option<MoveVerdict> {
    let MoveReport { squad, side, .. } = *report;
    let uses_it = |tweak: &&Tweak| matches!(tweak, Tweak::Sheet(place, tweak) if *place == squad && tweak.makes_use_of(&report.id));
    let others: Vec<Scenario> = tweaks.iter().filter(uses_it).map(|tweak| tweak.applied(scenario, side)).collect();
    let mut race = Race::new(side, seed, RUNS);
    others.iter().for_each(|other| race.enter_battle(other.battle()));
    race.enter_battle(report.forgone(scenario).battle());
    let without = others.len();
    let mut best = None;
    for runs in [GLANCE_RUNS, RUNS] {
        race.play_to(runs, workers).await;
        let baseline = race.results(without).ok()?.clone();
        let gain = |race: &Race, place: usize| Gap::between(&race.contenders[place].results, &baseline);
        let hopeful = race.running().into_iter().filter(|place| gain(&race, *place).most() > LEAST_GAIN);
        let merits = hopeful.filter(|place| *place != without).map(|place| (place, gain(&race, place).mean)).collect();
        best = race.keep_the_best(merits, 2).first().map(|place| (*place, gain(&race, *place)));
        race.contenders[without].is_out = best.is_none();
    }
    match best {
        Some((place, gain)) if gain.least() >= LEAST_GAIN => {
            let [before, after] = [scenario, &others[place]].map(|scenario| &scenario.squads[squad].sheet);
            Some(MoveVerdict::Misplayed {
                change: differences(scenario.system.about(), before, after).join(", and "),
                gain,
            })
        }
        Some((_, gain)) if gain.most() >= SLIGHT_LOSS => None,
        _ if race.is_cut_short => None,
        _ if report.loss.is_some_and(|loss| loss.reversed().is_clear()) => {
            Some(MoveVerdict::BetterWithout { instead: stand_in(scenario, report, reports, seed, workers).await })
        }
        _ => Some(MoveVerdict::NeverWorthMaking),
    }
}

/// The move of the same fighter's that is made most in place of this one, if any makes up half of its turns.
async fn stand_in(
    scenario: &Scenario,
    report: &MoveReport,
    reports: &MoveReports,
    seed: u32,
    workers: &impl Workers,
) -> Option<String> {
    let without = report.forgone(scenario);
    let effects = workers.move_effects(without.battle(), seed, GLANCE_RUNS).await.ok()?;
    let rise = |now: &MoveReport| {
        let before = reports.moves.iter().find(|before| before.squad == now.squad && before.id == now.id);
        now.times - before.map_or(0.0, |before| before.times)
    };
    let theirs = counted(&without, &effects).moves.into_iter().filter(|now| now.squad == report.squad);
    let most = theirs.max_by(|one, other| rise(one).total_cmp(&rise(other)))?;
    (rise(&most) >= report.times / 2.0).then_some(most.name)
}

/// A report for each move of each squad, with the counts of all its copies together.
fn counted(scenario: &Scenario, effects: &[MoveEffects]) -> MoveReports {
    let about = scenario.system.about();
    let counted_runs = effects.first().map_or(0, |effects| effects.runs);
    let mut moves = Vec::new();
    let mut first_fighter = 0;
    for (place, squad) in scenario.squads.iter().enumerate() {
        let fighters = first_fighter..first_fighter + usize::from(squad.pick.count);
        first_fighter = fighters.end;
        let theirs: Vec<&MoveEffects> = effects.iter().filter(|effects| fighters.contains(&effects.fighter)).collect();
        let sheet_moves = about.moves(&squad.sheet);
        for first in theirs.iter().take_while(|effects| effects.fighter == fighters.start) {
            let copies = || theirs.iter().filter(|effects| effects.id == first.id);
            let sum = |count: &dyn Fn(&MoveEffects) -> u64| copies().map(|effects| count(effects)).sum::<u64>() as f64;
            let made = sum(&|effects| effects.made);
            let listed = sheet_moves.iter().find(|listed| !first.id.is_item && listed.id == first.id.id);
            // Fighting unarmed is on no sheet, and one who starts down and stays so has no chance to make anything.
            let is_unarmed = listed.is_none() && !first.id.is_item;
            if made == 0.0 && (is_unarmed || scenario.starts_down(squad)) {
                continue;
            }
            let each_time = |count: &dyn Fn(&MoveEffects) -> u64| sum(count) / made.max(1.0);
            // HP that is only sometimes lost, as to a counter-attack, is no price.
            let first_pool = usize::from(each_time(&|effects| effects.hurt_its_user) < 1.0);
            let cost = |pool: usize| (pool_label(about, pool).to_owned(), each_time(&|effects| effects.paid[pool]));
            moves.push(MoveReport {
                squad: place,
                fighter: sheet::name(&squad.sheet).to_owned(),
                side: squad.pick.side,
                id: first.id.clone(),
                name: first.name.clone(),
                times: made / f64::from(counted_runs.max(1)) / fighters.len() as f64,
                harm: each_time(&|effects| effects.harm),
                healing: each_time(&|effects| effects.healing),
                conditions: each_time(&|effects| effects.conditions),
                costs: (first_pool..first.paid.len()).map(cost).filter(|(_, cost)| *cost > 0.0).collect(),
                is_limited: listed.map_or_else(
                    || is_counted(about, &squad.sheet, &first.id),
                    |made| made.uses.is_some_and(|uses| uses.refill != Refill::Turn),
                ),
                is_only_attack: is_unarmed
                    || listed.is_some_and(|listed| sheet_moves.len() == 1 || is_the_only_attack(listed, &sheet_moves)),
                is_an_attack: listed.is_some_and(|listed| listed.targets.is_hostile()),
                loss: None,
                verdict: None,
            });
        }
    }
    MoveReports { moves, counted_runs, chances: BySide::default() }
}

/// Whether it is an item of which there are only so many.
fn is_counted(about: &About, sheet: &Sheet, made: &MoveId) -> bool {
    Item::all(about, sheet).iter().any(|item| made.is_item && item.id == made.id && item.quantity.is_some())
}
