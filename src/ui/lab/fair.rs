use super::{RUNS_EACH, assumptions, controls};
use crate::analysis::{FairSearch, Lever, Scenario};
use crate::browser::workers;
use crate::exchange::spreadsheet::Table;
use crate::ui::figures::{method, percent};
use crate::ui::prelude::*;
use crate::ui::questions::Study;

pub(super) fn fair(scenario: Memo<Scenario>) -> AnyView {
    let (lever, wanted, search) =
        (RwSignal::new(Lever::Hp), RwSignal::new(50), RwSignal::new(None::<(Lever, FairSearch)>));
    let seed = memo(|| app().campaign.read().lab.seed);
    let study = Study::new(move |study| {
        let (scenario, lever, seed) = (scenario.get(), lever.get(), seed.get());
        let mut state = FairSearch::new(&scenario, lever, f64::from(wanted.get()) / 100.0);
        search.set(None);
        Box::pin(async move {
            while let Some(setting) = state.next() {
                let tally =
                    workers::simulate(&lever.pulled(&scenario, setting).battle(), seed, RUNS_EACH, &|_| {}).await?;
                state.record(setting, tally.win_rate());
                study.progress.try_set(Some(state.tried.len() as f64 / f64::from(state.steps())));
                search.try_set(Some((lever, state.clone())));
            }
            Ok(())
        })
    });
    let stats = app().about().stats.iter().map(|field| (Lever::Stat(field), format!("Their {}", field.label)));
    let levers = [(Lever::Hp, "Their HP".to_owned()), (Lever::Number, "Their number".to_owned())]
        .into_iter()
        .chain(stats)
        .collect();
    let options =
        vec![select_among("Change the foes by", levers, lever.into()), number("Heroes win, %", (1, 99), wanted.into())];
    let chance = |chance| percent(chance, Some(RUNS_EACH));
    let verdict = live(move || {
        let found = search.get().filter(|(_, search)| search.next().is_none());
        let Some(((setting, best), (lever, search))) = found.as_ref().and_then(|(_, search)| search.best()).zip(found)
        else {
            return line("verdict waiting", if study.is_running() { "Searching…" } else { "No answer yet." });
        };
        let found = format!("{}, where the heroes win {}.", lever.describe(setting), chance(best));
        let words = match search.is_near(best) {
            true => format!("Nearest: {found}"),
            false => format!(
                "Nothing here comes within 5 points of {}. The closest is {found}",
                percent(search.wanted, None)
            ),
        };
        let apply = Button::new("Apply it", move || {
            let fair = lever.pulled(&scenario.get_untracked(), setting);
            app().edit_undoably(&format!("Applied: {}.", lever.describe(setting)), |campaign| {
                campaign.adopt_foes(&fair)
            });
        });
        let effect =
            if lever == Lever::Number { "This changes the sides here." } else { "This changes the foes' sheets." };
        block("stack tight", vec![line("verdict", words), row(vec![apply.primary().view(), hint(effect)])])
    });
    let tried = move || {
        search.get().into_iter().flat_map(|(lever, search)| {
            search.tried.into_iter().map(move |(setting, won)| (lever.describe(setting), won))
        })
    };
    let chart = live(move || {
        ranked_bars(tried().map(|(label, value)| Bar { label, value, marked: false, readout: chance(value) }).collect())
    });
    let table =
        move || Table::new(&["Tried", "Heroes win"], tried().map(|(label, won)| vec![label, chance(won)]).collect());
    let key = move || format!("{} Each try is {}.", assumptions(&scenario.read()), method(Some(RUNS_EACH)));
    block(
        "stack",
        vec![
            block("fields roomy", options),
            verdict,
            controls(study),
            figure("What was tried", chart, table),
            hint(text(key)),
        ],
    )
}
