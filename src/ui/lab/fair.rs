use super::asked;
use super::running::{RUNS_EACH, controls, each_is_estimated, no_verdict, noted, seed};
use crate::analysis::{FairAttempt, FairSearch, Lever, Scenario};
use crate::browser::workers;
use crate::exchange::spreadsheet::TextTable;
use crate::rules::sheet;
use crate::ui::assumptions::assumptions;
use crate::ui::figures::percent;
use crate::ui::prelude::*;
use crate::ui::questions::Study;

const PERCENTAGES: (i32, i32) = (1, 99);

/// A search so far, with the lever that it pulls.
type SearchSoFar = RwSignal<Option<(Lever, FairSearch)>>;

pub(super) fn fair(scenario: Memo<Scenario>) -> AnyView {
    let wanted = || asked::whole("wanted", PERCENTAGES, 50);
    let question = memo(move || {
        let key = asked::word("lever").get();
        let lever = Lever::offered(&app().about()).into_iter().find(|(_, other, _)| *other == key);
        (lever.map_or(Lever::Hp, |(lever, ..)| lever), wanted().get(), seed())
    });
    let search = SearchSoFar::new(None);
    let study = Study::new(move |study| {
        let (scenario, (lever, wanted, seed)) = (scenario.get(), question.get());
        let state = FairSearch::new(&scenario, &lever, f64::from(wanted) / 100.0);
        search.set(None);
        study.fault.set(None);
        Box::pin(run(study, search, scenario, (lever, state), seed))
    });
    let levers = || Lever::offered(&app().about()).into_iter().map(|(_, key, label)| (key, label)).collect();
    let options = vec![
        select("Change the foes by", levers, asked::word("lever")),
        number("Heroes should win, %", PERCENTAGES, wanted()),
    ];
    let verdict = live(move || match search.get().filter(|(_, search)| search.next().is_none()) {
        Some((lever, search)) => verdict(&scenario.get_untracked(), &lever, &search),
        None => no_verdict(study),
    });
    let caution = live(move || bullets("warnings", question.get().0.caution(&scenario.read()).into_iter().collect()));
    let table = move || {
        let mut rows = Vec::new();
        if let Some((lever, search)) = search.get() {
            let cells = |tried: &FairAttempt| vec![lever.describe(tried.setting), won(tried), chance(tried.undecided)];
            rows.extend(search.tried.iter().map(cells));
        }
        let table = TextTable::new(&["Tried", "Heroes win, of fights with a winner", "Nobody wins"], rows);
        let asked = format!("A search for {}%. {}", question.get().1, each_is_estimated("try"));
        noted(table, asked, &scenario.read(), study)
    };
    let key = move || format!("{} {}", assumptions(&scenario.read()), each_is_estimated("try"));
    let figure = figure("The heroes' chance", live(move || chart(search)), table);
    block("stack", vec![block("fields roomy", options), controls(study), verdict, caution, figure, hint(text(key))])
}

async fn run(
    study: Study,
    progress: SearchSoFar,
    scenario: Scenario,
    (lever, mut search): (Lever, FairSearch),
    seed: u32,
) -> Result<(), String> {
    while let Some(setting) = search.next() {
        match workers::simulate(&lever.pulled(&scenario, setting).battle(), seed, RUNS_EACH, &|_| {}).await {
            Ok(tally) => search.record(setting, &tally),
            Err(_) if search.draw_in(setting) => {}
            Err(fault) if setting == search.present => return Err(fault),
            Err(fault) => return Err(format!("With {}: {fault}", lever.describe(setting))),
        }
        study.progress.try_set(Some(search.tried.len() as f64 / f64::from(search.steps())));
        progress.try_set(Some((lever.clone(), search.clone())));
    }
    Ok(())
}

fn chart(progress: SearchSoFar) -> AnyView {
    let Some((lever, search)) = progress.get() else { return nothing() };
    let bar = |label, tried: FairAttempt, marked| Bar { label, value: tried.won, marked, readout: outcome(&tried) };
    let now = search.as_they_are().map(|now| bar("As they are".to_owned(), now, true));
    let nearest = search.best().filter(|best| best.setting != search.present);
    let nearest = nearest.map(|best| bar(format!("With {}", lever.describe(best.setting)), best, false));
    ranked_bars(now.into_iter().chain(nearest).collect())
}

fn chance(chance: f64) -> String {
    percent(chance, Some(RUNS_EACH))
}

fn won(tried: &FairAttempt) -> String {
    if tried.undecided < 1.0 { chance(tried.won) } else { "none".to_owned() }
}

fn outcome(tried: &FairAttempt) -> String {
    if tried.undecided < 0.01 {
        return won(tried);
    }
    format!("{} of the fights that have a winner (nobody wins {})", won(tried), chance(tried.undecided))
}

fn verdict(scenario: &Scenario, lever: &Lever, search: &FairSearch) -> AnyView {
    let Some(best) = search.best() else { return nothing() };
    if let Some(side) = search.never_wins() {
        let words = format!(
            "The {} won no fight at any setting, so this cannot make it fair. Try changing something else.",
            side.name()
        );
        return line("verdict", words);
    }
    let change = lever.describe(best.setting);
    let found = format!("{change}, where the heroes win {}.", outcome(&best));
    let none = format!("Nothing here comes within 5 points of {}.", percent(search.wanted, None));
    let words = match (search.is_near(best), best.setting == search.present) {
        (true, true) => return line("verdict", format!("No change is needed: the heroes win {}.", outcome(&best))),
        (false, true) => {
            return line("verdict", format!("{none} The sides as they are come closest. Try changing something else."));
        }
        (true, false) => format!("Nearest: {found}"),
        (false, false) => format!("{none} The closest is {found}"),
    };
    block("stack tight", vec![line("verdict", words), adoption(lever.pulled(scenario, best.setting), change)])
}

/// What would change on the foes' sheets, and the buttons that change it.
fn adoption(fair: Scenario, change: String) -> AnyView {
    let (app, campaign) = (app(), app().now());
    let changed = campaign.changed_foes(&fair).into_iter().map(|(id, sheet)| {
        format!("{}: {}", sheet::name(&sheet), campaign.about().differences(&campaign.sheets[&id], &sheet))
    });
    let changes: Vec<String> = changed.collect();
    let apply = |label, copies| {
        let (fair, done) = (fair.clone(), format!("Applied: {change}."));
        Button::new(label, move || {
            app.attempt_undoably(&done, |campaign| campaign.adopt_foes(&fair, copies, &mut app.dice()));
        })
    };
    if changes.is_empty() {
        return row(vec![
            apply("Apply it", false).primary().view(),
            hint("This changes the sides here, and no sheet."),
        ]);
    }
    let buttons = vec![apply("Apply to copies", true).primary().view(), apply("Apply to their sheets", false).view()];
    block("stack tight", vec![bullets("facts", changes), row(buttons)])
}
