use super::FightHandle;
use crate::browser::page;
use crate::exchange::spreadsheet::TextTable;
use crate::fight::{Deed, Outcome, Side, Summary};
use crate::ui::figures::{counted, grouped};
use crate::ui::prelude::*;
use crate::ui::sharing::download_log;
use crate::ui::sheets::{level_up_link, rest_button};

pub(super) fn summary(handle: FightHandle) -> AnyView {
    let app = app();
    let summary = memo(move || handle.get().summary());
    let verdict = move || {
        let fight = handle.get();
        let outcome =
            fight.scene.outcome(&fight.system).map_or("The fight was called off.".to_owned(), Outcome::sentence);
        format!(
            "{outcome} {}, {}.",
            counted(fight.scene.round as usize, "round"),
            counted(summary.read().attacks, "attack")
        )
    };
    let can_carry =
        move || !handle.get().scene.wounds_carried && !app.campaign.read().characters(&handle.get()).is_empty();
    let carry = when(can_carry, move || {
        Button::new("Carry wounds to the sheets", move || {
            handle.step(|campaign, id, random| campaign.carry_wounds(id, random))
        })
        .primary()
        .view()
    });
    let carried = live(move || {
        let fight = handle.get();
        let carrying = fight.log.done().iter().rfind(|entry| !entry.carried.is_empty());
        bullets("facts", carrying.iter().flat_map(|entry| &entry.deeds).map(Deed::story).collect())
    });
    let label = move || {
        let waiting = app.campaign.read().waiting_fight().map(|(_, fight)| format!(": {}", fight.name));
        format!("Next fight{}{}", waiting.unwrap_or_default(), if can_carry() { ", without the wounds" } else { "" })
    };
    let go_on = move || {
        let next = app.edit(|campaign| campaign.next_fight(&handle.id(), page::now(), &mut app.dice()));
        app.go(Route::Fight(next));
    };
    let next = Button::labelled(label, go_on).view();
    let rest = rest_button();
    let keeping = when(
        move || handle.get().kept_summary.is_none(),
        move || {
            let cut = button("Download the log and keep only the summary", move || {
                download_log(&handle.now());
                app.edit_undoably("Only the summary is kept, which saves storage.", |campaign| {
                    campaign.cut_fight(&handle.id())
                });
            });
            block("row no-print", vec![button("Download the log", move || download_log(&handle.now())), cut])
        },
    );
    let gap = when(
        move || handle.get().kept_summary.is_none() && handle.get().log.missing() > 0,
        || {
            hint(
                "Some of the log never reached this device, so the totals are short. A link of the whole fight fills it.",
            )
        },
    );
    let chart = figure("HP over the fight", live(move || hp_chart(&summary.read())), move || hp_table(&summary.read()));
    let scores = live(move || table("Damage", score_table(&summary.read())));
    card(
        "turn",
        "Summary",
        vec![
            line("verdict", text(verdict)),
            block("row no-print", vec![carry, next, rest, level_up_link()]),
            carried,
            chart,
            scores,
            gap,
            keeping,
        ],
    )
}

fn hp_chart(summary: &Summary) -> AnyView {
    let ticks: Vec<_> = summary.hp.iter().map(|moment| format!("round {}", moment.round)).collect();
    let series = Side::BOTH.map(|side| ChartSeries {
        name: side.title(),
        values: summary.hp.iter().map(|moment| moment.hp[side as usize].into()).collect(),
    });
    let top = series.iter().flat_map(|series| &series.values).fold(1.0, |top, hp| hp.max(top));
    line_chart(&ticks, &series, top, &|hp| grouped(hp as i64))
}

fn hp_table(summary: &Summary) -> TextTable {
    let rows = summary.hp.iter().map(|moment| {
        let [heroes, foes] = moment.hp;
        vec![moment.entry.to_string(), moment.round.to_string(), heroes.to_string(), foes.to_string()]
    });
    TextTable::new(&["Log entry", "Round", "Heroes' HP", "Foes' HP"], rows.collect())
}

fn score_table(summary: &Summary) -> TextTable {
    let rows = summary.scores.iter().map(|score| {
        vec![score.name.clone(), score.side.name().to_owned(), grouped(score.dealt), grouped(score.taken)]
    });
    TextTable::new(&["Fighter", "Side", "Dealt by attacks", "Taken from attacks"], rows.collect())
}
