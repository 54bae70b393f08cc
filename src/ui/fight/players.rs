use std::sync::Arc;

use super::fighter_row::fighter_row;
use super::{FightHandle, log, stay_awake};
use crate::fight::{Audience, LogRow, Status};
use crate::schema::FightId;
use crate::ui::attack::felt;
use crate::ui::prelude::*;

/// The fight as the players may see it. In a second window it follows the first, on into the next fight.
pub(in crate::ui) fn player_view(id: &FightId) -> AnyView {
    let handle = FightHandle::find(id);
    stay_awake();
    let before = StoredValue::new(app().now());
    Effect::new(following(move || {
        let campaign = app().campaign.get();
        let next = campaign.fight_to_watch(&handle.id(), &before.get_value()).cloned();
        before.set_value(campaign);
        if let Some(next) = next {
            app().redirect(Route::Players(next));
        }
    }));
    let board = move || {
        let status = memo(move || handle.get().status(Audience::Players));
        let here = Route::Players(handle.id()).hash();
        let window = view! { <a class="button" href=here target="_blank">"Open in a second window"</a> };
        let controls = vec![window.into_any(), leave_button(Route::Fight(handle.id()))];
        players_board(status, memo(move || handle.get().told(Audience::Players)), controls)
    };
    let waiting = || {
        let words = line("empty", "This fight was deleted, or is on another device.");
        screen("stack", "No such fight", vec![leave_button(Route::Fights)], vec![words])
    };
    block("contents", vec![when(move || handle.exists(), board), when(move || !handle.exists(), waiting)])
}

/// It asks first, because the players are looking at this screen, and may be holding it.
fn leave_button(route: Route) -> AnyView {
    button("Leave the player view", move || {
        let route = route.clone();
        app().open_dialog("For the GM only", move || {
            let route = route.clone();
            let stay = Button::new("Stay here", || app().close_dialog()).primary().view();
            let leave = button("Show the GM's view", move || app().go(route.clone()));
            block("stack", vec![line("", "The GM's view shows every number and note."), row(vec![stay, leave])])
        });
    })
}

pub(in crate::ui) fn players_board(
    status: Memo<Status>,
    telling: Memo<Vec<LogRow>>,
    controls: Vec<AnyView>,
) -> AnyView {
    let title = view! { {text(move || status.read().name.clone())}" "<small>{text(move || status.read().stage.clone())}</small> };
    let order = live(move || block("fighters", status.read().rows.iter().map(fighter_row).collect()));
    let log = card("", "Log", vec![latest(telling), log::for_the_players(telling)]);
    screen("players", title, controls, vec![card("", "Order", vec![order]), log])
}

/// The latest step that the players know of, with those of its dice that they may see, and what followed it.
fn latest(telling: Memo<Vec<LogRow>>) -> AnyView {
    let start = memo(move || telling.read().iter().rposition(|told| !told.is_a_sequel).unwrap_or(0));
    let rows = memo(move || telling.read().iter().skip(start.get()).cloned().collect::<Vec<_>>());
    when(move || !rows.read().is_empty(), move || felt(rows, Arc::new(move || start.get() as u32), None))
}
