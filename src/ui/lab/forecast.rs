use super::moves_made;
use super::running::{controls, no_verdict, noted, trials};
use crate::analysis::{Query, Scenario, Tally};
use crate::exchange::spreadsheet::TextTable;
use crate::fight::{Audience, Side, Squad};
use crate::rules::moves::RULE_KEY;
use crate::rules::sheet;
use crate::schema::so_many;
use crate::ui::assumptions::{assumptions, chance_with_caveat};
use crate::ui::fight::told_list;
use crate::ui::figures::{decimal, grouped, interval, percent, sampled};
use crate::ui::prelude::*;
use crate::ui::questions::{Answer, Study};
use crate::ui::rounds;
use crate::ui::simulating::run_trials;

/// Enough for any fight that someone would read, and few enough to play without a pause.
const SAMPLE_ENTRIES: u32 = 300;

pub(super) fn forecast(scenario: Memo<Scenario>) -> AnyView {
    let (study, tallies) = run_trials(move || trials(vec![scenario.get()], app().campaign.read().lab.planned_runs()));
    let tally = memo(move || tallies.read().first().cloned().unwrap_or_default());
    let sentence = live(move || if tally.read().runs == 0 { no_verdict(study) } else { verdict(&tally.read()) });
    let has_figures = move || !tally.read().stalemate && (tally.read().runs > 0 || study.is_running());
    let charts = when(has_figures, move || charts(scenario, tally, study));
    let sample = button("Read a sample fight", move || sample_dialog(scenario.get_untracked()));
    block(
        "stack",
        vec![
            // The verdict grows as its figures arrive, and must not push Stop from under a finger.
            controls(study),
            sentence,
            when(move || study.fault.read().is_none(), move || exact_duel(scenario)),
            hint(text(move || assumptions(&scenario.read()))),
            charts,
            row(vec![sample]),
        ],
    )
}

fn charts(scenario: Memo<Scenario>, tally: Memo<Tally>, study: Study) -> AnyView {
    let noted = move |table| {
        let tally = tally.read();
        let subject =
            format!("The heroes win {} of {} simulated fights.", chance_with_caveat(&tally), grouped(tally.runs));
        noted(table, subject, &scenario.read(), study)
    };
    let lengths = move || (tally.read().length_chances(), sampled(&tally.read()));
    let falls = live(move || falls_chart(&scenario.read(), &tally.read()));
    let specials = live(move || specials_chart(&tally.read()));
    block(
        "figures",
        vec![
            figure("Chance to fall", falls, move || noted(falls_table(&scenario.read(), &tally.read()))),
            figure("Rounds", live(move || rounds::chart(&lengths())), move || noted(rounds::as_table(&lengths()))),
            figure("Times each rule comes up in a fight", specials, move || noted(specials_table(&tally.read()))),
            when(
                move || moves_made::has_any(&scenario.read(), &tally.read()),
                move || {
                    let chart = live(move || moves_made::chart(&scenario.read(), &tally.read()));
                    figure("Times each move is made in a fight", chart, move || {
                        noted(moves_made::as_table(&scenario.read(), &tally.read()))
                    })
                },
            ),
        ],
    )
}

fn verdict(tally: &Tally) -> AnyView {
    if tally.stalemate {
        return block(
            "stack tight",
            vec![
                line("verdict", "A stalemate: neither side can do damage."),
                line("", "Wins 0%, losses 0%, unfinished 100%."),
            ],
        );
    }
    let chance = |count: u32| percent(tally.per_run(count), sampled(tally));
    let mut detail = format!(
        "That is from {} simulated fights, so the true chance is very likely {}. The foes win {}.",
        grouped(tally.runs),
        interval(tally),
        chance(tally.wins[1])
    );
    if tally.draws > 0 {
        detail += &format!(" In {} both sides fall at once.", chance(tally.draws));
    }
    if tally.unfinished() > tally.draws {
        detail += &format!(" {} are unfinished after 200 rounds.", chance(tally.unfinished() - tally.draws));
    }
    if let Some(rounds) = tally.mean_rounds() {
        detail += &format!(" A fight lasts {} on average.", so_many(&decimal(rounds), "rounds"));
    }
    block(
        "stack tight",
        vec![
            line("verdict large", format!("The heroes win {}", chance_with_caveat(tally))),
            meter(tally.win_rate()),
            line("", detail),
        ],
    )
}

/// With one fighter a side, the duel can also be worked out without sampling.
fn exact_duel(scenario: Memo<Scenario>) -> AnyView {
    let answer = Answer::to(move || {
        let scenario = scenario.read();
        let alone = |side| match scenario.standing(side).collect::<Vec<_>>()[..] {
            [squad] if squad.pick.count == 1 => Some(squad),
            _ => None,
        };
        Some(Query::duel(scenario.duel(alone(Side::Heroes)?, alone(Side::Foes)?)))
    });
    live(move || {
        answer.get().filter(|duel| duel.runs.is_none() && !answer.study.is_running()).map_or_else(nothing, |duel| {
            let [first, second, unfinished] =
                [duel.first, duel.second, duel.unfinished].map(|chance| percent(chance, None));
            line(
                "duel",
                format!(
                    "Worked out exactly, as a duel: {first} to win, {second} to lose, {unfinished} that nobody wins."
                ),
            )
        })
    })
}

/// What becomes of one fighter who takes part.
struct FighterFate {
    label: String,
    side: Side,
    falls: f64,
    /// Among the falls.
    dies: f64,
    hp_left: f64,
}

fn fates(scenario: &Scenario, tally: &Tally) -> Vec<FighterFate> {
    let mut counts = tally.falls.iter().zip(&tally.deaths).zip(&tally.hp_left);
    let mut fates = Vec::new();
    for squad @ Squad { pick, sheet } in &scenario.squads {
        for (number, ((falls, deaths), hp)) in (1..=pick.count).zip(&mut counts) {
            let name = sheet::name(sheet);
            let label = if pick.count == 1 { name.to_owned() } else { format!("{name} {number}") };
            if !scenario.starts_down(squad) {
                let falls = tally.per_run(*falls);
                let dies = tally.per_run(*deaths);
                let hp_left = tally.per_run(*hp);
                fates.push(FighterFate { label, side: pick.side, falls, dies, hp_left });
            }
        }
    }
    fates
}

fn falls_chart(scenario: &Scenario, tally: &Tally) -> AnyView {
    let chance = |chance| percent(chance, sampled(tally));
    let bar = |FighterFate { label, side, falls, dies, hp_left }| {
        let dead = if dies > 0.0 { format!(" ({} dead)", chance(dies)) } else { String::new() };
        Bar {
            label,
            value: falls,
            marked: side == Side::Foes,
            readout: format!("{}{dead} · {} HP left", chance(falls), decimal(hp_left)),
        }
    };
    ranked_bars(fates(scenario, tally).into_iter().map(bar).collect())
}

/// It tells the dead from the down only under rules that do.
fn falls_table(scenario: &Scenario, tally: &Tally) -> TextTable {
    let columns = if scenario.system.about().game.has_defeat { 5 } else { 4 };
    let row = |FighterFate { label, side, falls, dies, hp_left }| {
        let [falls, dies] = [falls, dies].map(|chance| percent(chance, sampled(tally)));
        [label, side.name().to_owned(), falls, decimal(hp_left), dies][..columns].to_vec()
    };
    TextTable::new(
        &["Fighter", "Side", "Falls", "Average HP left", "Dies"][..columns],
        fates(scenario, tally).into_iter().map(row).collect(),
    )
}

fn specials(tally: &Tally) -> Vec<(String, f64)> {
    let about = app().about();
    let counts = about.specials.iter().zip(&tally.specials).map(|((_, name), count)| (name.as_str(), *count));
    // Under a rulebook with rules of its own, a heal or a hex counts too.
    let all = if about.move_list().parts().iter().any(|field| field.key == RULE_KEY && field.is_standard) {
        "All moves, once for each target"
    } else {
        "All attacks"
    };
    [(all, tally.attacks)]
        .into_iter()
        .chain(counts)
        .map(|(name, count)| (name.to_owned(), tally.per_run(count)))
        .collect()
}

fn specials_chart(tally: &Tally) -> AnyView {
    let attacks = tally.per_run(tally.attacks).max(1.0);
    ranked_bars(
        specials(tally)
            .into_iter()
            .map(|(name, count)| Bar { label: name, value: count / attacks, marked: false, readout: decimal(count) })
            .collect(),
    )
}

fn specials_table(tally: &Tally) -> TextTable {
    TextTable::new(
        &["Rule", "Times per fight"],
        specials(tally).into_iter().map(|(name, count)| vec![name, decimal(count)]).collect(),
    )
}

fn sample_dialog(scenario: Scenario) {
    app().open_dialog("A sample fight", move || {
        let scenario = scenario.clone();
        let sample = RwSignal::new(1);
        let seed = app().now().lab.seed;
        let log = live(move || match scenario.sample_fight(seed, sample.get() as u32, SAMPLE_ENTRIES) {
            Ok(fight) => {
                let cut = if fight.scene.outcome(&fight.system).is_none() { ", and still going" } else { "" };
                let entries = fight.log.done().iter().flat_map(|entry| entry.told(Audience::Gm)).collect();
                block("stack", vec![line("verdict", format!("{}{cut}.", fight.stage())), told_list(entries)])
            }
            Err(refusal) => fault(&refusal.to_string()),
        });
        let next = button("Another", move || sample.update(|sample| *sample = *sample % 1_000_000 + 1));
        block("stack", vec![block("row bottom", vec![number("Sample", (1, 1_000_000), sample.into()), next]), log])
    });
}
