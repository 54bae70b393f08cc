//! Which move, or which answer, gives a side its best chance of winning a running fight.

use super::options::UNARMED_PICK;

use super::race::{Gap, Race};
use super::{OpenMoves, TurnQuestion, Workers};
use crate::analysis::{Battle, FirstMove};
use crate::dice::{Need, Role};
use crate::fight::{Fight, Pending, PendingKind, Side};

use crate::rules::moves::PICK_KEY;

/// How many moves may go into each stage, and the runs that they have had by its end. The last gives a chance to within
/// a point.
const STAGES: [(usize, u32); 5] = [(usize::MAX, 300), (24, 1_000), (12, 2_500), (8, 5_000), (5, 10_000)];
const PLANNED_RUNS: u32 = 100_000;
const SEED: u32 = 2;
/// A move drops out once it is this many margins behind. That is more than one, to allow for looking at every stage.
const MARGINS_BEHIND: f64 = 1.3;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Advice {
    /// Whose choice it is.
    pub side: Side,
    /// Whether every action was tried on every target.
    pub is_whole: bool,
    /// The best first.
    pub moves: Vec<RatedMove>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RatedMove {
    pub first: FirstMove,
    /// Its place among those that were tried. Of two answers, the yes is 0.
    pub place: usize,
    pub chance: f64,
    /// How far the best is ahead of it.
    pub behind: Gap,
}

/// On what the maker of a drafted move should do. `report` hears the advice after each stage.
pub(crate) async fn best_move(
    fight: &Fight,
    drafted: &Pending,
    workers: &impl Workers,
    report: &dyn Fn(Advice),
) -> Result<(), String> {
    let user = drafted.attacker().ok_or("A trap has no moves to choose among.")?;
    let side = fight.scene.fighter(user).map_err(|fault| fault.to_string())?.side;
    let battle = Battle::rest_of(fight);
    let question = TurnQuestion { battle: battle.clone(), drafted: drafted.clone() };
    let OpenMoves { moves, is_whole } = workers.open_moves(question).await?;
    let mut first_moves: Vec<_> = moves.into_iter().map(|pending| FirstMove::Made(pending.into())).collect();
    first_moves.push(if fight.scene.turn == Some(user) { FirstMove::Pass } else { FirstMove::Nothing });
    rate(battle, side, first_moves, workers, &|moves| report(Advice { side, is_whole, moves })).await
}

/// On the question that the move under way waits for, whoever makes that move and whoever is asked.
pub(crate) async fn best_answer(fight: &Fight, workers: &impl Workers, report: &dyn Fn(Advice)) -> Result<(), String> {
    const NO_QUESTION: &str = "No move is waiting for an answer.";

    let progress = fight.progress().map_err(|fault| fault.to_string())?;
    let waiting = progress.last().ok_or(NO_QUESTION)?;
    let Err(Need::Answer(question)) = &waiting.resolution.after else { return Err(NO_QUESTION.to_owned()) };
    let mut battle = Battle::rest_of(fight);
    let pending = battle.under_way.take().ok_or(NO_QUESTION)?;
    let asked = if question.owner == Role::Attacker { waiting.attacker } else { Some(waiting.defender) };
    let side = asked.map_or(Side::Foes, |id| fight.scene.fighters[id.0].side);
    let answering = |answer| {
        let mut pending = pending.clone();
        pending.script_mut(progress.len() - 1).answers.insert(question.key.clone(), answer);
        FirstMove::Made(pending.into())
    };
    let answers = [true, false].map(answering).into();
    rate(battle, side, answers, workers, &|moves| report(Advice { side, is_whole: true, moves })).await
}

async fn rate(
    battle: Battle,
    side: Side,
    first_moves: Vec<FirstMove>,
    workers: &impl Workers,
    report: &dyn Fn(Vec<RatedMove>),
) -> Result<(), String> {
    let mut race = Race::new(side, SEED, PLANNED_RUNS);
    race.enter(battle, first_moves);
    for (stage, (most, runs)) in STAGES.into_iter().enumerate() {
        if stage > 0 {
            drop_those_behind(&mut race, most);
        }
        workers.expect(fights_from(stage, race.running().len()));
        race.play_to(runs, workers).await;
        if let Some(fault) = race.contenders.iter().find_map(|contender| contender.fault.clone()) {
            return Err(fault);
        }
        report(rated(&race));
    }
    Ok(())
}

/// The most fights that so many moves can have in this stage and the later ones.
fn fights_from(stage: usize, moves: usize) -> u64 {
    let had = |stage: usize| stage.checked_sub(1).map_or(0, |last| STAGES[last].1);
    let fights = |stage: usize| moves.min(STAGES[stage].0) as u64 * u64::from(STAGES[stage].1 - had(stage));
    (stage..STAGES.len()).map(fights).sum()
}

/// The first of those that have won most.
fn leader(race: &Race, among: impl DoubleEndedIterator<Item = usize>) -> Option<usize> {
    let chance = |place: &usize| race.contenders[*place].results.chance();
    among.rev().max_by(|one, other| chance(one).total_cmp(&chance(other)))
}

fn gap(race: &Race, ahead: usize, behind: usize) -> Gap {
    Gap::between(&race.contenders[ahead].results, &race.contenders[behind].results)
}

fn drop_those_behind(race: &mut Race, most: usize) {
    let running = race.running();
    // Two answers are both followed to the end, which costs little.
    let Some(best) = leader(race, running.iter().copied()).filter(|_| race.contenders.len() > 2) else { return };
    let gaps = running.iter().map(|place| (*place, gap(race, best, *place)));
    let close = gaps.filter(|(_, gap)| gap.mean <= MARGINS_BEHIND * gap.margin);
    let merits = close.map(|(place, gap)| (place, -gap.mean)).collect();
    race.keep_the_best(merits, most);
}

fn is_unarmed(first: &FirstMove) -> bool {
    let FirstMove::Made(pending) = first else { return false };
    pending.does == PendingKind::Move && pending.action.get(PICK_KEY) == Some(&UNARMED_PICK.into())
}

fn rated(race: &Race) -> Vec<RatedMove> {
    let Some(mut best) = leader(race, race.running().into_iter()) else { return Vec::new() };
    // Bare hands are advised only where they are shown to be better than all else.
    let is_armed = |place: &usize| !is_unarmed(&race.contenders[*place].first);
    let mut shown: Vec<usize> = (0..race.contenders.len()).collect();
    let best_armed = leader(race, race.running().into_iter().filter(is_armed));
    if let Some(armed) = best_armed.filter(|armed| !gap(race, best, *armed).is_clear()) {
        best = armed;
        shown.retain(is_armed);
    }
    shown.retain(|place| *place != best);
    let best_chance = race.contenders[best].results.chance();
    let mut moves: Vec<RatedMove> = Vec::new();
    for place in [best].into_iter().chain(shown) {
        // A move that went out early is judged by its gap, which the luck of its fewer runs moves less.
        let gap = gap(race, best, place);
        let behind = Gap { mean: gap.mean.max(0.0), ..gap };
        let first = race.contenders[place].first.clone();
        let rated = RatedMove { first, place, chance: (best_chance - behind.mean).max(0.0), behind };
        moves.insert(moves.partition_point(|other| other.behind.mean <= behind.mean), rated);
    }
    moves
}
