//! Each side's best play, and what it is worth.

use std::sync::Arc;

use futures::future::{join, join_all};

use super::adopting::adopt;
use super::running::{RUNS_EACH, controls, how_estimated, no_verdict, noted, seed};
use crate::analysis::{Query, Scenario, Tactics, Tally, Usefulness, best_play};
use crate::exchange::spreadsheet::TextTable;
use crate::fight::{BySide, Side};
use crate::ui::assumptions::{assumptions, chance_with_caveat};
use crate::ui::figures::{decimal, interval, method, percent, undecided, win_rate};
use crate::ui::prelude::*;
use crate::ui::questions::Study;

const PLAYS: [&str; 4] =
    ["Both play as usual", "Heroes play their best", "Foes play their best", "Both play their best"];
/// Of each side, for the options that are never or always best.
const MOST_SHEETS: usize = 8;

/// All that the study has found so far.
#[derive(Clone, Copy)]
struct Findings {
    tactics: RwSignal<BySide<Option<Arc<Tactics>>>>,
    /// For each of `PLAYS`, once the search has ended.
    tallies: RwSignal<Vec<Tally>>,
    options: RwSignal<Option<Usefulness>>,
}

pub(super) fn tactics(scenario: Memo<Scenario>) -> AnyView {
    let seed = memo(seed);
    let findings =
        Findings { tactics: RwSignal::default(), tallies: RwSignal::default(), options: RwSignal::default() };
    let study = Study::new(move |study| {
        findings.tactics.set(BySide::default());
        findings.tallies.set(Vec::new());
        findings.options.set(None);
        Box::pin(search(study, scenario.get(), seed.get(), findings))
    });
    let played = move || PLAYS.into_iter().zip(findings.tallies.get()).filter(|(_, tally)| tally.runs > 0);
    let chart = live(move || {
        let bar = |(label, tally): (&str, Tally)| Bar {
            label: label.to_owned(),
            value: tally.win_rate(),
            marked: label == PLAYS[0],
            readout: chance_with_caveat(&tally),
        };
        ranked_bars(played().map(bar).collect())
    });
    let table = move || {
        let cells =
            |(play, tally): (&str, Tally)| vec![play.to_owned(), win_rate(&tally), interval(&tally), undecided(&tally)];
        let table =
            TextTable::new(&["Play", "Heroes win", "Likely range", "Nobody wins"], played().map(cells).collect());
        let changes = Side::BOTH.into_iter().flat_map(|side| findings.changes(side, &scenario.read()));
        let changes: String = changes.map(|line| format!(" {line}.")).collect();
        noted(table, format!("The best play that a search found.{changes}"), &scenario.read(), study)
    };
    let verdicts = live(move || {
        let usual = scenario.get_untracked();
        let mut parts: Vec<_> = Side::BOTH.into_iter().filter_map(|side| best(findings, &usual, side, study)).collect();
        parts.extend(both(findings, &usual, study));
        if parts.is_empty() { no_verdict(study) } else { block("stack", parts) }
    });
    let options = live(move || findings.options.read().as_ref().map_or_else(nothing, options));
    let key = move || {
        format!(
            "It tries each usual action, aim, order of moves and standing order, which says when a move is made. What is \
             used up counts as a cost. \
             Options that the GM grants stay as they are. {} {}",
            assumptions(&scenario.read()),
            how_estimated("row", &findings.tallies.read())
        )
    };
    let chances = figure("The heroes' chance", chart, table);
    block("stack", vec![controls(study), chances, verdicts, options, hint(text(key))])
}

async fn search(study: Study, usual: Scenario, seed: u32, findings: Findings) -> Result<(), String> {
    let report = |so_far: &Tactics| {
        findings.tactics.try_update(|tactics| {
            tactics[so_far.side] = Some(Arc::new(so_far.clone()));
            let searching: u64 = Side::BOTH.iter().filter_map(|side| Some(tactics[*side].as_ref()?.fights_left)).sum();
            study.expect(searching + PLAYS.len() as u64 * u64::from(RUNS_EACH));
        });
    };
    // The forecasts are on dice that the search has not seen.
    let best_for = |side| best_play(&usual, side, seed.wrapping_add(1), &study, &report);
    let (heroes, foes) = join(best_for(Side::Heroes), best_for(Side::Foes)).await;
    let heroes = heroes?;
    let foes = foes?;
    let battles = [&usual, &heroes.scenario, &foes.scenario, &heroes.against(&foes)].map(Scenario::battle);
    let report = |so_far: &[Result<Tally, String>]| {
        findings.tallies.try_set(so_far.iter().map(|tally| tally.clone().unwrap_or_default()).collect());
    };
    study.simulate_all(&battles, seed, RUNS_EACH, &report).await.into_iter().try_for_each(|tally| tally.map(drop))?;
    if Usefulness::applies_to(usual.system.about()) {
        findings.options.try_set(Some(usefulness(study, &usual).await));
    }
    Ok(())
}

async fn usefulness(study: Study, scenario: &Scenario) -> Usefulness {
    let sheets = |side| scenario.standing(side).take(MOST_SHEETS);
    let mut matchups = Vec::new();
    for attacker in Side::BOTH.into_iter().flat_map(sheets) {
        matchups.extend(sheets(attacker.pick.side.other()).map(|defender| scenario.matchup(attacker, defender)));
    }
    let rankings = join_all(matchups.iter().map(|matchup| study.ask(Query::ranking(matchup.clone())))).await;
    let mut options = Usefulness::default();
    for (matchup, ranking) in matchups.iter().zip(rankings) {
        // One who can make no attack on this enemy has no best one.
        if let Ok(ranking) = ranking {
            options.count(matchup, &ranking);
        }
    }
    options
}

impl Findings {
    fn changes(self, side: Side, usual: &Scenario) -> Vec<String> {
        self.tactics.read()[side].as_ref().map(|tactics| tactics.changes_from(usual)).unwrap_or_default()
    }

    /// A side's chance under one of `PLAYS`, if that has had all its runs.
    fn chance(self, play: usize, side: Side) -> Option<f64> {
        let tallies = self.tallies.read();
        let tally = tallies.get(play).filter(|tally| tally.runs == RUNS_EACH || tally.stalemate)?;
        Some(tally.per_run(tally.wins[side as usize]))
    }
}

fn best(findings: Findings, usual: &Scenario, side: Side, study: Study) -> Option<AnyView> {
    let tactics = findings.tactics.read()[side].clone()?;
    let changes = findings.changes(side, usual);
    let chances = findings.chance(0, side).zip(findings.chance(1 + side as usize, side));
    let shown = |chance| percent(chance, Some(RUNS_EACH));
    let mut words = match chances {
        None if changes.is_empty() => "So far, no change has done better than their usual play.".to_owned(),
        None => {
            let runs = Some(tactics.runs);
            format!("With the best changes so far they win {}, {}.", percent(tactics.chance, runs), method(runs))
        }
        Some(_) if changes.is_empty() => "No change did better than their usual play.".to_owned(),
        Some((was, is)) if is - was >= 0.01 => {
            format!(
                "It is worth {} points: they win {}, up from {}.",
                decimal((is - was) * 100.0),
                shown(is),
                shown(was)
            )
        }
        Some((was, is)) => format!(
            "They win {}, against {} as usual. What it gains them is in what the fight leaves: HP, pools and items.",
            shown(is),
            shown(was)
        ),
    };
    if !tactics.is_settled && !study.is_running() {
        words += " The search stopped before it had tried everything.";
    }
    let mut parts = vec![subheading(&format!("The {}' best play", side.name())), line("", words)];
    if !changes.is_empty() {
        parts.push(bullets("facts", changes.into_iter().map(|change| change + ".").collect()));
        let label = format!("Make it the {}' usual play", side.name());
        parts.extend((!study.is_running()).then(|| adopt(label, usual.clone(), vec![tactics])));
    }
    Some(block("stack tight", parts))
}

/// Adopting one side's play starts a new search for the other's, so the two that were found together go together.
fn both(findings: Findings, usual: &Scenario, study: Study) -> Option<AnyView> {
    let chance = findings.chance(3, Side::Heroes).filter(|_| !study.is_running())?;
    if Side::BOTH.into_iter().any(|side| findings.changes(side, usual).is_empty()) {
        return None;
    }
    let BySide { heroes, foes } = findings.tactics.get();
    let parts = vec![
        subheading("Both at their best"),
        line("", format!("With both sets of changes, the heroes win {}.", percent(chance, Some(RUNS_EACH)))),
        adopt("Make it both sides' usual play".to_owned(), usual.clone(), vec![heroes?, foes?]),
    ];
    Some(block("stack tight", parts))
}

fn options(options: &Usefulness) -> AnyView {
    let list = |title, options: Vec<String>| {
        let body = if options.is_empty() { line("", "None.") } else { bullets("facts", options) };
        block("stack tight", vec![subheading(title), body])
    };
    let lists = vec![list("Never best", options.never_best()), list("Always best", options.always_best())];
    let key = "These two lists go by one attack's average damage, for each sheet against each enemy, up to eight of a \
               side. An option that is never best there may still save a pool, or do something other than damage.";
    block("stack tight", vec![block("halves", lists), hint(key)])
}
