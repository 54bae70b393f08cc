//! The sheet of whoever acts, at a glance.

use std::sync::Arc;

use super::{FightHandle, roller};
use crate::fight::{Audience, FighterId};
use crate::rules::sheet::NOTES;
use crate::schema::Field;
use crate::ui::prelude::*;
use crate::ui::sheets::numbers;

pub(super) fn acting(handle: FightHandle, actor: Memo<Option<FighterId>>) -> AnyView {
    let fighter = memo(move || actor.get().map(|id| handle.fighter(id)).unwrap_or_default());
    // A fight's copy of a sheet has no notes, so these are the campaign's.
    let notes = move || {
        let campaign = app().campaign.read();
        let sheet = campaign.sheets.get(&fighter.read().source).filter(|_| !handle.get().received);
        sheet.map(|sheet| NOTES.text(sheet).to_owned()).unwrap_or_default()
    };
    let roll = move |field: &Field| {
        if let Some(id) = actor.get_untracked() {
            roller::open(handle.id(), id, Some(field.clone()));
        }
    };
    let body = move || {
        let states = live(move || {
            badges(&handle.now().row(actor.get().unwrap_or_default(), &fighter.read(), Audience::Gm).badges)
        });
        let stats = numbers(Arc::new(move || fighter.read().combatant.clone()), Some(Arc::new(roll)));
        let name = text(move || fighter.read().name().to_owned());
        let title = view! { <span>{name}</span>" "<small>"Tap a number to roll it"</small> };
        card("paper actor no-print", title, vec![states, line("notes", text(notes)), stats])
    };
    when(move || actor.read().is_some(), body)
}
