use std::sync::Arc;

use super::fighter_row::gms_row;
use super::{FightHandle, fighter_dialog, forecast, initiative};
use crate::browser::page;
use crate::fight::{FighterId, Phase};
use crate::ui::prelude::*;

pub(super) fn order(handle: FightHandle) -> AnyView {
    let running = handle.now().scene.phase == Phase::Running;
    let ids = move || handle.get().scene.in_order().map(|(id, _)| id.0.to_string()).collect();
    let fighter = move |key: String| {
        let id = FighterId(key.parse().unwrap_or(0));
        // Comparing what a row is made from costs far less than making it.
        let makings = memo(move || (handle.fighter(id), handle.get().has_turn(id), handle.get().scene.rules.clone()));
        let contents = live(move || gms_row(&handle.now(), id, &makings.read().0));
        if !running {
            return contents;
        }
        Button::around(vec![contents], Arc::new(move || fighter_dialog::open(handle.id(), id)))
            .class("fighter-button")
            .view()
    };
    let empty = when(
        move || handle.get().scene.in_order().next().is_none(),
        || hint("Nobody is left. Undo, or let someone join."),
    );
    let turn = memo(move || handle.get().scene.holder(&handle.get().system));
    Effect::new(following(move || turn.with(|_| page::centre_soon(".fighter-button:has(.acting)"))));
    let switches = move || {
        let changed = app().about().changed_switches(&handle.get().scene.rules);
        if changed.is_empty() { String::new() } else { format!("This fight's rule options: {}.", changed.join("; ")) }
    };
    let typing = if running { initiative::opener(handle) } else { nothing() };
    let forecast = if running { forecast::forecast(handle) } else { nothing() };
    let body = vec![block("fighters", vec![each(ids, fighter)]), empty, typing, forecast, hint(text(switches))];
    let invitation = running.then(|| view! { " "<small class="no-print">"Tap anyone to heal or change them"</small> });
    card("order", view! { "Order"{invitation} }, body)
}
