use std::sync::Arc;

use crate::campaign::Campaign;
use crate::dice::{Script, Typists};
use crate::rules::Report;
use crate::schema::limits;
use crate::ui::attack::{Waiting, after_the_dice, focus_prompt, prompt, result, tray, working};
use crate::ui::later::with_later;
use crate::ui::prelude::*;

/// The tray, its buttons, and the result.
pub(super) fn roll() -> AnyView {
    let app = app();
    let throws = RwSignal::new(0);
    let rolled =
        memo(move || app.campaign.read().rolled().and_then(|(script, resolution)| Some((script, resolution.ok()?))));
    let report = memo(move || rolled.get().map(|(_, resolution)| resolution.report));
    let waiting = memo(move || {
        let (given, resolution) = rolled.get()?;
        let matchup = Some((app.campaign.read().matchup(), false));
        resolution.after.is_err().then_some(Waiting { given, resolution, matchup, step: 0 })
    });
    let go_on = move |script: Script, typists: Typists| {
        app.toast.set(None);
        app.attempt(|campaign| campaign.roll(script, typists, &mut app.dice()));
        if let Some(report) = report.get_untracked() {
            app.announce(&format!("{} {}", report.headline, report.aftermath));
        }
    };
    let settle = move |script| go_on(script, app.now().calculation.typists);
    let start = move |typists| {
        throws.update(|throws| *throws += 1);
        go_on(Script::default(), typists);
    };
    let retype = move |index: usize, face| {
        if let Some((mut script, _)) = rolled.get_untracked() {
            script.retype(index, face);
            settle(script);
        }
    };
    let type_dice = move || {
        start(Typists { attacker: true, defender: true });
        focus_prompt();
    };
    let is_done = move || rolled.read().as_ref().is_some_and(|(_, resolution)| resolution.after.is_ok());
    let actions = when(is_done, move || {
        let stands = move || {
            rolled
                .read()
                .as_ref()
                .is_some_and(|(_, resolution)| resolution.after.as_ref().is_ok_and(|[_, defender]| defender.stands()))
        };
        let is_a_blow = move || report.read().as_ref().is_some_and(|report| report.healing.is_none());
        let again = Button::labelled(
            move || format!("{} it and roll again", if is_a_blow() { "Deal" } else { "Apply" }),
            move || {
                app.edit(Campaign::apply_roll);
                start(app.now().calculation.typists);
            },
        );
        let apply = move || {
            let aftermath = report.get_untracked().unwrap_or_default().aftermath;
            app.edit_undoably(
                &format!("{aftermath}, here in the calculator. No sheet has changed."),
                Campaign::apply_roll,
            );
        };
        row(vec![
            Button::labelled(move || if is_a_blow() { "Deal the damage" } else { "Apply it" }.to_owned(), apply).view(),
            again.enabled(stands).view(),
            button("Copy post", || with_later(|later| (later.post_calculation)())),
        ])
    });
    let narration = when(is_done, move || {
        let words = app.bind(
            |campaign| campaign.calculation.narration.clone(),
            |campaign, words| campaign.calculation.narration = words,
        );
        text_area("Narration", limits::NOTE, words)
    });
    let buttons = vec![
        Button::new("Roll", move || start(Typists::default())).class("button primary big").shortcut("Alt+R").view(),
        button("Type dice", type_dice),
        button("Share", || with_later(|later| (later.link_calculation)())),
    ];
    let felt = tray(report, Arc::new(move || throws.get()), Some(Arc::new(retype)));
    let settled = |part: fn(&Report) -> AnyView| {
        let view = move || live(move || report.read().as_ref().map_or_else(nothing, part));
        after_the_dice(report, Arc::new(move || throws.get()), Arc::new(view))
    };
    block(
        "stack",
        vec![
            block("row lead", buttons),
            felt,
            prompt(waiting, Arc::new(settle)),
            settled(result),
            actions,
            settled(|report| working(&report.lines)),
            narration,
        ],
    )
}
