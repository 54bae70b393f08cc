//! The heroes' chance in a fight that is prepared, and in one that is running.

use super::FightHandle;
use crate::analysis::{Battle, Query, Scenario, Tally};

use crate::fight::Side;
use crate::rules::sheet;
use crate::ui::assumptions::{assumptions, chance_with_caveat};
use crate::ui::figures::{aims, method, sampled};
use crate::ui::prelude::*;
use crate::ui::progress::progress_if_slow;
use crate::ui::questions::Study;
use crate::ui::simulating::{Trials, run_trials};

const LIVE_RUNS: u32 = 2_500;
const PREPARED_RUNS: u32 = 10_000;

/// Who wins from here, if everyone plays automatically.
pub(super) fn forecast(handle: FightHandle) -> AnyView {
    let shown =
        app().setting(|settings| !settings.forecast_hidden, |settings, shown| settings.forecast_hidden = !shown);
    let watched = shown.clone();
    let figures = when(
        move || watched.get() && handle.get().scene.outcome(&handle.get().system).is_none(),
        move || live_figures(handle),
    );
    block("forecast no-print", vec![toggle("Forecast", shown), figures])
}

fn live_figures(handle: FightHandle) -> AnyView {
    let (study, tallies) =
        run_trials(move || Trials { battles: vec![Battle::rest_of(&handle.get())], seed: 1, runs: LIVE_RUNS });
    // The last figure stays up while the next is worked out, so the list below does not jump.
    let latest = RwSignal::new(None::<Tally>);
    Effect::new(move || {
        let tally = tallies.read().first().cloned();
        if tally.is_some() || !study.is_running() {
            latest.set(tally);
        }
    });
    let figures = live(move || {
        let by_usual_actions =
            |method: String| format!("If all play automatically{method}. {}", aims(handle.now().scene.targeting));
        let (words, share, how) = match (study.fault.get(), &*latest.read()) {
            (Some(fault), _) => ("No forecast".to_owned(), 0.0, fault),
            (_, Some(tally)) if tally.stalemate => {
                ("Stalemate".to_owned(), 0.0, "Played automatically, neither side can do damage.".to_owned())
            }
            (_, Some(tally)) => (
                format!("Heroes win {}", chance_with_caveat(tally)),
                tally.win_rate(),
                by_usual_actions(format!("; {}", method(sampled(tally)))),
            ),
            (_, None) => (waiting(study), 0.0, by_usual_actions(String::new())),
        };
        let class = if tallies.read().is_empty() && study.is_running() { "contents outdated" } else { "contents" };
        block(class, vec![line("prompt-title", words), meter(share), hint(how)])
    });
    block("contents", vec![figures, progress_if_slow(study)])
}

fn waiting(study: Study) -> String {
    if study.is_running() { "Forecasting…" } else { "No forecast" }.to_owned()
}

/// A prepared fight's forecast, with what it assumes.
pub(super) fn outlook(scenario: Memo<Scenario>) -> AnyView {
    let (study, tallies) = run_trials(move || {
        let scenario = scenario.read();
        let battles = scenario.check().is_ok().then(|| scenario.battle()).into_iter().collect();
        Trials { battles, seed: app().campaign.read().lab.seed, runs: PREPARED_RUNS }
    });
    let words = move || match (scenario.read().check(), study.fault.get(), tallies.read().first()) {
        (Err(fault), ..) => fault.to_string(),
        (_, Some(fault), _) => format!("No forecast. {fault}"),
        (.., Some(tally)) if tally.stalemate => "A stalemate: neither side can do damage.".to_owned(),
        (.., Some(tally)) => format!("The heroes win {}, {}.", chance_with_caveat(tally), method(sampled(tally))),
        (.., None) => waiting(study),
    };
    let assumed =
        when(move || scenario.read().check().is_ok(), move || hint(text(move || assumptions(&scenario.read()))));
    block("stack tight", vec![line("duel", text(words)), progress_if_slow(study), assumed, warnings(scenario, study)])
}

/// Names anyone whose usual action cannot hurt any enemy. It waits for the `forecast`, because if that fails the fault
/// is the worker's or the rules', and no fighter's.
fn warnings(scenario: Memo<Scenario>, forecast: Study) -> AnyView {
    let harmless = RwSignal::new(Vec::new());
    let is_sound = memo(move || (!forecast.is_running()).then(|| forecast.fault.read().is_none()));
    Study::new(move |study| {
        let scenario = scenario.get();
        let is_sound = is_sound.get();
        Box::pin(async move {
            match is_sound {
                Some(true) if scenario.check().is_ok() => harmless.try_set(who_is_harmless(study, &scenario).await),
                Some(_) => harmless.try_set(Vec::new()),
                None => None,
            };
            Ok(())
        })
    });
    live(move || bullets("warnings", harmless.get()))
}

async fn who_is_harmless(study: Study, scenario: &Scenario) -> Vec<String> {
    let mut found = Vec::new();
    'squads: for squad in Side::BOTH.into_iter().flat_map(|side| scenario.standing(side)) {
        let mut reason = String::new();
        for enemy in scenario.standing(squad.pick.side.other()) {
            let odds = study.ask(Query::odds(scenario.matchup(squad, enemy).into())).await;
            match odds.map(|odds| odds.harmless) {
                Ok(None) => continue 'squads,
                Ok(Some(why)) | Err(why) => reason = why,
            }
        }
        let name = sheet::name(&squad.sheet);
        found.push(format!("{name} cannot hurt any enemy with their usual action. For example: {reason}"));
    }
    found
}
