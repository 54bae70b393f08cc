use std::sync::Arc;

use futures::future::join_all;

use super::running::{RUNS_EACH, controls, each_is_estimated, no_verdict, noted, seed};
use crate::analysis::{Query, Scenario, Tactics, Tally, Usefulness, best_play};
use crate::browser::workers;
use crate::exchange::spreadsheet::TextTable;
use crate::fight::Side;
use crate::ui::assumptions::{assumptions, chance_with_caveat};
use crate::ui::figures::{decimal, interval, percent, undecided, win_rate};
use crate::ui::prelude::*;
use crate::ui::questions::Study;

const PLAYS: [&str; 4] =
    ["Both play as usual", "Heroes play their best", "Foes play their best", "Both play their best"];
/// Of each side, for the options that are never or always best.
const MOST_SHEETS: usize = 8;

struct Findings {
    usual: Scenario,
    /// The heroes' and the foes'.
    tactics: [Tactics; 2],
    /// For each of `PLAYS`.
    tallies: Vec<Tally>,
    options: Usefulness,
}

pub(super) fn tactics(scenario: Memo<Scenario>) -> AnyView {
    let (findings, seed) = (RwSignal::new(None::<Arc<Findings>>), memo(seed));
    let study = Study::new(move |study| {
        let (usual, seed) = (scenario.get(), seed.get());
        findings.set(None);
        study.fault.set(None);
        Box::pin(async move {
            findings.try_set(Some(Arc::new(search(study, usual, seed).await?)));
            Ok(())
        })
    });
    let tallies = move || findings.get().map(|findings| findings.tallies.clone()).unwrap_or_default();
    let chart = live(move || {
        let bar = |(label, tally): (&str, Tally)| Bar {
            label: label.to_owned(),
            value: tally.win_rate(),
            marked: label == PLAYS[0],
            readout: chance_with_caveat(&tally),
        };
        ranked_bars(PLAYS.into_iter().zip(tallies()).map(bar).collect())
    });
    let table = move || {
        let cells =
            |(play, tally): (&str, Tally)| vec![play.to_owned(), win_rate(&tally), interval(&tally), undecided(&tally)];
        let rows = PLAYS.into_iter().zip(tallies()).map(cells).collect();
        let mut asked = vec!["The best play that a search found.".to_owned()];
        if let Some(findings) = findings.get() {
            asked.extend(
                findings
                    .tactics
                    .iter()
                    .flat_map(|tactics| tactics.changes_from(&findings.usual))
                    .map(|line| line + "."),
            );
        }
        noted(
            TextTable::new(&["Play", "Heroes win", "Likely range", "Nobody wins"], rows),
            asked.join(" "),
            &scenario.read(),
            study,
        )
    };
    let verdicts = live(move || match findings.get() {
        Some(findings) => {
            block("stack", vec![best(&findings, Side::Heroes), best(&findings, Side::Foes), options(&findings.options)])
        }
        None => no_verdict(study),
    });
    let key = move || format!("{} {}", assumptions(&scenario.read()), each_is_estimated("row"));
    block("stack", vec![controls(study), figure("The heroes' chance", chart, table), verdicts, hint(text(key))])
}

async fn search(study: Study, usual: Scenario, seed: u32) -> Result<Findings, String> {
    // How long a search takes is not known beforehand, so each simulation moves the bar part of the way that is left.
    let play = async |scenario: &Scenario, seed, runs| {
        study.progress.try_update(|done| *done = done.map(|done| done + (1.0 - done) / 80.0));
        workers::simulate(&scenario.battle(), seed, runs, &|_| {}).await
    };
    // The forecasts are on dice that the search has not seen.
    let heroes = best_play(&usual, Side::Heroes, seed.wrapping_add(1), &play).await?;
    let foes = best_play(&usual, Side::Foes, seed.wrapping_add(1), &play).await?;
    let mut tallies = Vec::new();
    for scenario in [&usual, &heroes.scenario, &foes.scenario, &heroes.against(&foes)] {
        tallies.push(play(scenario, seed, RUNS_EACH).await?);
    }
    let options = usefulness(&usual).await;
    Ok(Findings { usual, tactics: [heroes, foes], tallies, options })
}

async fn usefulness(scenario: &Scenario) -> Usefulness {
    let sheets = |side| scenario.standing(side).take(MOST_SHEETS);
    let mut matchups = Vec::new();
    for attacker in Side::BOTH.into_iter().flat_map(sheets) {
        matchups.extend(sheets(attacker.pick.side.other()).map(|defender| scenario.matchup(attacker, defender)));
    }
    let rankings = join_all(matchups.iter().map(|matchup| workers::ask(Query::ranking(matchup.clone())))).await;
    let mut options = Usefulness::default();
    for (matchup, ranking) in matchups.iter().zip(rankings) {
        // One who can make no attack on this enemy has no best one.
        if let Ok(ranking) = ranking {
            options.count(matchup, &ranking);
        }
    }
    options
}

fn best(findings: &Arc<Findings>, side: Side) -> AnyView {
    let (place, title) = (side as usize, subheading(&format!("The {}' best play", side.name())));
    let changes = findings.tactics[place].changes_from(&findings.usual);
    let unsettled =
        if findings.tactics[place].is_settled { "" } else { " The search stopped before it had tried everything." };
    if changes.is_empty() {
        return block(
            "stack tight",
            vec![title, line("", format!("No change did better than their usual play.{unsettled}"))],
        );
    }
    let [was, is] = [0, place + 1].map(|play| findings.tallies[play].per_run(findings.tallies[play].wins[place]));
    let [from, to] = [was, is].map(|chance| percent(chance, Some(RUNS_EACH)));
    let worth = match (is - was) * 100.0 {
        gain @ 1.0.. => format!("It is worth {} points: they win {to}, up from {from}.", decimal(gain)),
        _ => format!("They win {to}, against {from} as usual. What it gains them is in the HP that the fight leaves."),
    };
    let findings = findings.clone();
    let adopt = button(&format!("Make it the {}' usual play", side.name()), move || {
        let done = format!("The {} now play that way: their sheets, and their aim in the lab, have it.", side.name());
        app().edit_undoably(&done, |campaign| campaign.adopt_tactics(&findings.usual, &findings.tactics[place]));
    });
    block("stack tight", vec![title, line("", worth + unsettled), bullets("facts", changes), row(vec![adopt])])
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
