//! What has just happened, on the felt above the button that makes the next thing happen.

use std::sync::Arc;

use super::{FightHandle, log, pending};
use crate::browser::page;
use crate::campaign::Campaign;
use crate::dice::Random;
use crate::fight::{Audience, FightFault};
use crate::schema::FightId;
use crate::ui::attack::felt;
use crate::ui::prelude::*;
use crate::ui::sharing;

/// The log has the rest.
const MOST_EARLIER: usize = 7;

/// The latest entry, with its dice.
pub(super) fn latest(handle: FightHandle, shows_working: RwSignal<bool>) -> AnyView {
    let entry = memo(move || handle.get().log.last().cloned().unwrap_or_default());
    let rows = memo(move || entry.read().told(Audience::Gm));
    let retype = move |index: usize, face| {
        let counts: Vec<usize> = entry.get_untracked().strikes.iter().map(|strike| strike.report.faces.len()).collect();
        if handle.try_step(reopen) {
            pending::amend(handle, |pending| pending.retype(&counts, index, face));
        }
    };
    // On a phone, picking a target can have scrolled the felt away.
    let turn_taken = memo(move || {
        let fight = handle.get();
        (fight.scene.turn, fight.log.done().iter().rfind(|entry| entry.declared.is_some()).map(|entry| entry.id))
    });
    Effect::new(move |before: Option<()>| {
        // A memo follows nothing until it has been read.
        turn_taken.with(|_| ());
        if before.is_some() {
            page::return_to_soon(".turn");
        }
    });
    let how = when(
        move || rows.read().iter().any(log::has_working),
        move || {
            let how = Button::new("Working", move || shows_working.update(|shown| *shown ^= true));
            how.pressed(move || shows_working.get()).view()
        },
    );
    let mend = when(
        move || entry.read().declared.is_some(),
        move || Button::new("Correct", move || handle.step(reopen)).named("Correct or overrule it").view(),
    );
    let actions = vec![button("Post this", move || sharing::open_latest_post(handle.id())), how, mend];
    let steps = live(move || match shows_working.get() {
        true => block("stack tight", rows.read().iter().map(log::working_of).collect()),
        false => nothing(),
    });
    let felt = felt(rows, Arc::new(move || entry.read().id), Some(Arc::new(retype)));
    block("latest stack tight", vec![felt, block("row quiet", actions), steps])
}

fn reopen(campaign: &mut Campaign, id: &FightId, _: &mut Random) -> Result<(), FightFault> {
    campaign.correct_last_attack(id)
}

/// One tap plays many foes, and the felt can show only the last of them. This goes below the turn's buttons, or it would
/// move them.
pub(super) fn earlier_foes(handle: FightHandle) -> AnyView {
    live(move || {
        let fight = handle.get();
        let earlier = fight.foes_attacks_in_a_row().split_last().map_or(&[][..], |(_, earlier)| earlier);
        // While the GM plays them by hand, a growing list would move the button.
        let skipped = if fight.foe_has_the_turn() { earlier.len() } else { earlier.len().saturating_sub(MOST_EARLIER) };
        let rows = fight.tell(&earlier[skipped..], Audience::Gm);
        bullets("earlier", rows.iter().map(|told| told.story.join(" ")).collect())
    })
}

/// It goes last, so that it never comes under a finger that has just played them.
pub(super) fn undo_the_foes(handle: FightHandle) -> AnyView {
    let count = memo(move || handle.get().foes_attacks_in_a_row().len());
    let undo = move || {
        handle.step(|campaign, id, _| (0..count.get_untracked()).try_for_each(|_| campaign.undo(id).map(drop)));
    };
    when(
        move || count.get() > 1,
        move || {
            let undo = Button::labelled(move || format!("Undo the foes' {} moves", count.get()), undo);
            block("row quiet", vec![undo.view()])
        },
    )
}
