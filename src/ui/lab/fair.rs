//! Make it fair.

use super::applying::changes_to_sides;
use super::asked;
use super::better_aim::better_aim;
use super::running::{RUNS_EACH, controls, no_verdict, noted, seed};
use crate::analysis::{Adjustment, FairAttempt, FairSearch, Lever, Probe, Scenario, Tally};
use crate::campaign::FAIR_FOE;
use crate::exchange::spreadsheet::TextTable;
use crate::ui::assumptions::assumptions;
use crate::ui::figures::{grouped, method, percent};
use crate::ui::prelude::*;
use crate::ui::questions::Study;

const PERCENTAGES: (i32, i32) = (1, 99);

/// A search as far as it has got, with what it is of.
#[derive(Clone)]
struct Balancing {
    scenario: Scenario,
    adjustment: Adjustment,
    search: FairSearch,
}

impl Balancing {
    fn describe(&self, setting: i32) -> String {
        self.adjustment.describe(&self.scenario, setting)
    }
}

fn lever() -> Lever {
    let key = asked::word("lever").get();
    let chosen = Lever::offered(&app().about()).into_iter().find(|(_, other, _)| *other == key);
    chosen.map_or(Lever::Hp, |(lever, ..)| lever)
}

fn wanted() -> Bind<i32> {
    asked::whole("wanted", PERCENTAGES, 50)
}

pub(super) fn fair(scenario: Memo<Scenario>) -> AnyView {
    let adjustment = memo(move || lever().on(&scenario.read(), &asked::word(FAIR_FOE).get()));
    let levers = || Lever::offered(&app().about()).into_iter().map(|(_, key, label)| (key, label)).collect();
    let foes = move || {
        let unchosen = adjustment.read().is_none().then(|| (String::new(), "Choose one".to_owned()));
        let foes = lever().subjects(&scenario.read()).into_iter().map(|(whose, name)| (whose.key(), name));
        unchosen.into_iter().chain(foes).collect()
    };
    let foe = Bind::new(
        move || adjustment.get().map(|adjustment| adjustment.whose.key()).unwrap_or_default(),
        |key| asked::word(FAIR_FOE).set(key),
    );
    let options = vec![
        select("Change the foes by", levers, asked::word("lever")),
        select("Which foe", foes, foe),
        number("Heroes should win, %", PERCENTAGES, wanted()),
    ];
    block(
        "stack",
        vec![
            block("fields roomy fair-options", options),
            when(move || adjustment.read().is_none(), || line("empty", "Choose the foe whose number may change.")),
            when(move || adjustment.read().is_some(), move || study(scenario, adjustment)),
        ],
    )
}

fn study(scenario: Memo<Scenario>, adjustment: Memo<Option<Adjustment>>) -> AnyView {
    let wanted = memo(|| wanted().get());
    let seed = memo(seed);
    let so_far = RwSignal::new(None);
    let study = Study::new(move |study| {
        so_far.set(None);
        let Some(adjustment) = adjustment.get() else { return Box::pin(async { Ok(()) }) };
        let scenario = scenario.get();
        let search = FairSearch::new(&scenario, &adjustment, f64::from(wanted.get()) / 100.0, RUNS_EACH);
        Box::pin(run(study, so_far, Balancing { scenario, adjustment, search }, seed.get()))
    });
    let verdict =
        live(move || so_far.get().and_then(|so_far| verdict(&so_far, study)).unwrap_or_else(|| no_verdict(study)));
    let caution = live(move || {
        let caution = adjustment.get().and_then(|adjustment| adjustment.caution(&scenario.read()));
        bullets("warnings", caution.into_iter().collect())
    });
    let table = move || {
        let mut rows = Vec::new();
        if let Some(so_far) = so_far.get() {
            let cells = |tried: &FairAttempt| {
                vec![so_far.describe(tried.setting), won(tried), undecided(tried), grouped(tried.runs)]
            };
            rows.extend(so_far.search.tried.iter().map(cells));
        }
        let table = TextTable::new(&["Tried", "Heroes win, of fights with a winner", "Nobody wins", "Fights"], rows);
        noted(table, format!("A search for {}%.", wanted.get()), &scenario.read(), study)
    };
    let chart = live(move || so_far.get().map_or_else(nothing, |so_far| chart(&so_far)));
    let key = hint(text(move || assumptions(&scenario.read())));
    block("stack", vec![controls(study), verdict, caution, figure("The heroes' chance", chart, table), key])
}

async fn run(
    study: Study,
    so_far: RwSignal<Option<Balancing>>,
    mut balancing: Balancing,
    seed: u32,
) -> Result<(), String> {
    while let Some(Probe { setting, runs }) = balancing.search.next() {
        study.expect(balancing.search.runs_left());
        let report = |tally: &Tally| {
            let mut growing = balancing.clone();
            growing.search.record(setting, tally);
            so_far.try_set(Some(growing));
        };
        let battle = balancing.adjustment.applied(&balancing.scenario, setting).battle();
        let outcome = study.simulate(&battle, seed, runs, &report).await;
        match outcome {
            Ok(tally) => balancing.search.record(setting, &tally),
            Err(_) if balancing.search.draw_in(setting) => drop(so_far.try_set(Some(balancing.clone()))),
            Err(fault) => {
                so_far.try_set(Some(balancing.clone()));
                let is_changed = setting != balancing.search.present;
                return Err(if is_changed { format!("With {}: {fault}", balancing.describe(setting)) } else { fault });
            }
        }
    }
    Ok(())
}

fn chart(balancing: &Balancing) -> AnyView {
    let search = &balancing.search;
    let bar = |label, tried: FairAttempt, marked| Bar { label, value: tried.won, marked, readout: outcome(&tried) };
    let now = search.as_they_are().map(|now| bar("As they are".to_owned(), now, true));
    let nearest = search.best().filter(|best| best.setting != search.present);
    let nearest = nearest.map(|best| bar(format!("With {}", balancing.describe(best.setting)), best, false));
    ranked_bars(now.into_iter().chain(nearest).collect())
}

fn won(tried: &FairAttempt) -> String {
    if tried.undecided < 1.0 { percent(tried.won, Some(tried.runs)) } else { "none".to_owned() }
}

fn undecided(tried: &FairAttempt) -> String {
    percent(tried.undecided, Some(tried.runs))
}

fn outcome(tried: &FairAttempt) -> String {
    if tried.undecided < 0.01 {
        return won(tried);
    }
    format!("{} of the fights that have a winner (nobody wins {})", won(tried), undecided(tried))
}

/// Only a search that got to its end says that nothing better can be had.
fn verdict(balancing: &Balancing, study: Study) -> Option<AnyView> {
    let search = &balancing.search;
    let best = search.best()?;
    if let Some(side) = search.never_wins().filter(|_| study.is_complete()) {
        let words = format!(
            "The {} won no fight at any setting, so this cannot make it fair. Try changing something else.",
            side.name()
        );
        return Some(line("verdict", words));
    }
    let is_changed = best.setting != search.present;
    let change = if is_changed { balancing.describe(best.setting) } else { "the sides as they are".to_owned() };
    let found = format!("{change}, where the heroes win {}.", outcome(&best));
    let none = format!("Nothing here comes within 5 points of {}.", percent(search.wanted, None));
    let words = match (search.is_near(best), is_changed) {
        _ if !study.is_complete() => format!("Best so far: {found}"),
        (true, false) => format!("No change is needed: the heroes win {}.", outcome(&best)),
        (false, false) => format!("{none} The sides as they are come closest. Try changing something else."),
        (true, true) => format!("Nearest: {found}"),
        (false, true) => format!("{none} The closest is {found}"),
    };
    let mut parts = vec![line("verdict", words), hint(format!("That is {}.", method(Some(best.runs))))];
    let balanced = || balancing.adjustment.applied(&balancing.scenario, best.setting);
    if is_changed && !study.is_running() {
        parts.push(changes_to_sides(balanced(), change));
    }
    if study.is_complete() {
        parts.push(untrack(|| better_aim(balanced())));
    }
    Some(block("stack tight", parts))
}
