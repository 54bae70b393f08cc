//! Typing the initiatives that were rolled at the table.

use std::sync::Arc;

use super::FightHandle;
use crate::fight::{FighterId, TableAction};
use crate::rules::Initiative;
use crate::schema::limits;
use crate::schema::typed::Signs;
use crate::ui::prelude::*;

/// Nothing, where the rules have no initiative.
pub(super) fn opener(handle: FightHandle) -> AnyView {
    let about = handle.now().system.about().clone();
    if !about.has_initiative && !about.game.sorts_each_round {
        return nothing();
    }
    let open = Button::new("Type initiative", move || {
        let id = handle.id();
        app().open_dialog("Initiative", move || boxes(FightHandle::new(&id)));
    });
    block("row quiet no-print", vec![open.enabled(move || handle.get().pending.is_none()).view()])
}

fn boxes(handle: FightHandle) -> AnyView {
    let fight = handle.now();
    let mut typed = Vec::<(FighterId, RwSignal<Option<i32>>)>::new();
    let mut inputs = Vec::new();
    for (id, fighter) in fight.scene.in_order().filter(|(_, fighter)| fighter.is_standing(&fight.system)) {
        let value = RwSignal::new(None);
        let input = NumberInput::new(fighter.name(), (-limits::STAT, limits::STAT), value.into());
        let input = match fighter.initiative.and_then(|rolled| i32::try_from(rolled.floor()).ok()) {
            Some(rolled) => input.or_following(Arc::new(move || rolled)),
            None => input.or_blank("none"),
        };
        inputs.push(input.signs(Signs::Literal).without_steps().view());
        typed.push((id, value));
    }
    let given = memo(move || {
        let given =
            |(id, value): &(FighterId, RwSignal<Option<i32>>)| Some((*id, Initiative::new(value.get()?.into(), 1)));
        typed.iter().filter_map(given).collect::<Vec<_>>()
    });
    let sort = Button::new("Set the order", move || {
        if handle.try_act(TableAction::SetInitiatives(given.get_untracked()), "") {
            app().close_dialog();
        }
    });
    let sort = sort.primary().submits().enabled(move || !given.read().is_empty());
    form(
        "stack",
        vec![hint("Those in grey are as the app rolled them."), block("initiatives", inputs), row(vec![sort.view()])],
    )
}
