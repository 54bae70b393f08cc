//! What has just happened, under the turn's controls.

use std::sync::Arc;

use super::{FightHandle, pending};
use crate::ui::attack::{result, tray, working};
use crate::ui::prelude::*;

/// The log has the rest.
const MOST_EARLIER: usize = 7;

/// The latest attack's dice and working, while it is the latest entry.
pub(super) fn latest(handle: FightHandle) -> AnyView {
    let entry = memo(move || handle.get().log.last().cloned().unwrap_or_default());
    let report = memo(move || entry.read().strikes.last().map(|strike| strike.report.clone()));
    let correct = move || handle.step(|campaign, id, _| campaign.correct_last_attack(id));
    let retype = move |index: usize, face| {
        if correct() {
            pending::amend(handle, |pending| {
                if let Some(aim) = pending.aims.last_mut() {
                    aim.script.retype(index, face);
                }
            });
        }
    };
    let results = live(move || {
        let entry = entry.read();
        block("contents", entry.strikes.iter().map(|strike| result(&strike.report)).collect())
    });
    let steps = live(move || report.read().as_ref().map_or_else(nothing, |report| working(&report.lines)));
    let actions = when(
        move || report.read().is_some(),
        move || row(vec![button("Correct or overrule it", move || _ = correct()), undo_the_foes(handle)]),
    );
    let felt = tray(report, Arc::new(move || entry.read().id), Some(Arc::new(retype)));
    block("stack", vec![felt, earlier_foes(handle), results, actions, steps])
}

/// One tap plays many foes, and the tray can show only the last of them.
fn earlier_foes(handle: FightHandle) -> AnyView {
    live(move || {
        let fight = handle.get();
        let earlier = fight.foes_attacks_in_a_row().split_last().map_or(&[][..], |(_, earlier)| earlier);
        let shown = &earlier[earlier.len().saturating_sub(MOST_EARLIER)..];
        bullets(
            "facts earlier",
            shown.iter().flat_map(|entry| &entry.strikes).map(|strike| strike.report.headline.clone()).collect(),
        )
    })
}

fn undo_the_foes(handle: FightHandle) -> AnyView {
    let count = memo(move || handle.get().foes_attacks_in_a_row().len());
    let undo = move || {
        handle.step(|campaign, id, _| (0..count.get_untracked()).try_for_each(|_| campaign.undo(id).map(drop)));
    };
    when(
        move || count.get() > 1,
        move || Button::labelled(move || format!("Undo the foes' {} attacks", count.get()), undo).view(),
    )
}
