//! The prepared fights, one after another.

use super::asked;
use super::running::{controls, no_verdict, seed, with_notes};
use crate::analysis::{Scenario, Series, Tally};
use crate::exchange::spreadsheet::TextTable;
use crate::fight::Side;
use crate::rules::Rest;
use crate::schema::FightId;
use crate::ui::assumptions::{USUAL_PLAY, rules, whole_sides};
use crate::ui::figures::{counted, decimal, method, percent, undecided, win_rate};
use crate::ui::prelude::*;
use crate::ui::questions::Study;

pub(super) const RUNS: u32 = 10_000;

/// A fight's name and set-up.
type NamedFight = (String, Scenario);

pub(super) fn series(_: Memo<Scenario>) -> AnyView {
    let prepared = memo(|| app().campaign.read().prepared_in_order());
    let legs = memo(|| app().campaign.read().series());
    let rests = || Rest::CHOICES.map(|rest| (rest.0.to_string(), rest.label())).into();
    let none =
        "This forecasts your prepared fights, and there are none. Prepare some on the Fight screen, then come back.";
    let body = move || {
        let study = when(move || !legs.read().is_empty(), move || study(legs));
        let none = when(
            move || legs.read().is_empty(),
            || line("empty", "Tick a fight that has a hero, and a foe who stands."),
        );
        let options = block("fields", vec![select("Between fights", rests, asked::word("rest"))]);
        block("stack", vec![block("stack tight", vec![each(move || prepared.get(), tick)]), options, study, none])
    };
    block(
        "stack",
        vec![
            when(move || prepared.read().is_empty(), move || line("empty", none)),
            when(move || !prepared.read().is_empty(), body),
            row(vec![link("All fights", "button", &Route::Fights)]),
        ],
    )
}

fn tick(id: FightId) -> AnyView {
    let read = id.clone();
    let written = id.clone();
    let counted = app().bind(
        move |campaign| !campaign.lab.skipped.contains(&read),
        move |campaign, counted| campaign.count_in_the_series(&written, counted),
    );
    let label = memo(move || {
        let campaign = app().campaign.read();
        let Some(fight) = campaign.fights.get(&id) else { return String::new() };
        let scenario = campaign.scenario_of(&fight.lineup);
        match scenario.check_in_a_series() {
            Ok(()) => format!("{}: {}", fight.name, whole_sides(&scenario)),
            Err(fault) => format!("{} cannot be counted. {fault}", fight.name),
        }
    });
    live(move || toggle(&label.get(), counted.clone()))
}

pub(super) fn rest() -> Rest {
    let key = asked::word("rest").get();
    Rest::CHOICES.into_iter().find(|rest| rest.0.to_string() == key).unwrap_or(Rest::NONE)
}

fn study(legs: Memo<Vec<NamedFight>>) -> AnyView {
    let series = memo(move || {
        let scenarios: Vec<_> = legs.get().into_iter().map(|(_, scenario)| scenario).collect();
        Series::new(&scenarios, rest(), seed(), RUNS)
    });
    let tallies = RwSignal::new(Vec::<Tally>::new());
    let study = Study::new(move |study| {
        let series = series.get();
        tallies.set(Vec::new());
        Box::pin(async move {
            let Some(series) = series else { return Ok(()) };
            let played = study.play_series(&series, &|so_far| drop(tallies.try_set(so_far.to_vec()))).await;
            // The runs before a stop are not a fair sample.
            tallies.try_set(played.clone().unwrap_or_default());
            played.map(drop)
        })
    });
    let verdict = live(move || {
        let tallies = tallies.read();
        let Some((first, last)) = tallies.first().zip(tallies.last()) else { return no_verdict(study) };
        let all = if tallies.len() == 1 {
            "the fight".to_owned()
        } else {
            format!("{} in a row", counted(tallies.len(), "fight"))
        };
        let chance = first.per_run(last.wins[0]);
        let runs = Some(first.runs);
        let words = format!("The heroes win {all}: {}", percent(chance, runs));
        block(
            "stack tight",
            vec![line("verdict large", words), meter(chance), line("", format!("That is {}.", method(runs)))],
        )
    });
    let chart = live(move || {
        let tallies = tallies.read();
        let bar = |((name, _), tally): (NamedFight, &Tally)| {
            let value = tallies[0].per_run(tally.wins[0]);
            Bar { label: format!("After {name}"), value, marked: false, readout: percent(value, Some(tallies[0].runs)) }
        };
        ranked_bars(legs.get().into_iter().zip(tallies.iter()).map(bar).collect())
    });
    let notes = move || {
        let legs = legs.read();
        let mut notes = vec![assumed(&legs)];
        notes.extend(legs.iter().map(|(name, scenario)| format!("{name}: {}.", whole_sides(scenario))));
        notes.extend(legs.first().map(|(_, scenario)| format!("{} Dice seed {}.", rules(scenario), seed())));
        notes.extend(tallies.read().first().map(|first| format!("It is {}.", method(Some(first.runs)))));
        notes
    };
    let table = move || with_notes(as_table(&legs.read(), &tallies.read()), notes(), study);
    let key = hint(text(move || assumed(&legs.read())));
    block(
        "stack",
        vec![controls(study), verdict, figure("The chance that they have won every fight so far", chart, table), key],
    )
}

fn assumed(legs: &[NamedFight]) -> String {
    let mut words = format!(
        "The heroes start as their sheets stand, and carry their wounds, items and lasting conditions from fight to fight. Between fights: {}. Each \
         fight starts and is aimed as it was prepared. {USUAL_PLAY}",
        rest().label().to_lowercase()
    );
    for (name, _) in legs.iter().filter(|(_, scenario)| scenario.rested) {
        words += &format!(" {name} is set to start everyone rested.");
    }
    words
}

fn as_table(legs: &[NamedFight], tallies: &[Tally]) -> TextTable {
    let cells = |((name, scenario), tally): (&NamedFight, &Tally)| {
        let so_far = percent(tallies[0].per_run(tally.wins[0]), Some(tallies[0].runs));
        let hp: u64 = tally.hp_left.iter().take(scenario.fighters(Side::Heroes)).sum();
        let hp = if tally.runs > 0 { decimal(tally.per_run(hp)) } else { String::new() };
        vec![name.clone(), so_far, win_rate(tally), undecided(tally), hp]
    };
    let head = ["Fight", "All won so far", "Won, if they get there", "Nobody wins", "Heroes' average HP left"];
    TextTable::new(&head, legs.iter().zip(tallies).map(cells).collect())
}
