//! A fight from its preparation to its summary.

mod acting;
mod advice;
mod choosing;
mod conditions;
mod draft;
mod events;
mod fighter_dialog;
mod fighter_row;
mod forecast;
mod handle;
mod initiative;
mod latest;
mod list;
mod log;
mod order;
mod pending;
mod players;
mod prepare;
mod roller;
mod summary;
mod turn;

pub(super) use choosing::{Chooser, Knowledge};
pub(super) use draft::choices as action_choices;
pub(super) use fighter_row::fighter_row;
pub(super) use handle::FightHandle;
pub(super) use list::{fights, new_fight};
pub(super) use log::{for_the_players, told_list, working_of};
pub(super) use players::{player_view, players_board};
pub(super) use roller::{formula_for, roller, usual_dice};

use super::prelude::*;
use super::sharing;
use crate::browser::wake_lock;
use crate::fight::Phase;
use crate::schema::FightId;

pub(super) fn fight(id: &FightId) -> AnyView {
    let app = app();
    if id.is_empty() {
        let campaign = app.now();
        let running = campaign.fights.iter().filter(|(_, fight)| fight.scene.phase == Phase::Running);
        return match running.max_by_key(|(_, fight)| fight.created) {
            Some((id, _)) => {
                app.redirect(Route::Fight(id.clone()));
                nothing()
            }
            None => fights(),
        };
    }
    let handle = FightHandle::find(id);
    let phase = memo(move || handle.exists().then(|| handle.get().scene.phase));
    live(move || match phase.get() {
        Some(Phase::Prepared) => untrack(|| prepare::prepare(handle)),
        Some(phase) => untrack(|| table(handle, phase)),
        None => missing(),
    })
}

fn missing() -> AnyView {
    screen(
        "stack",
        "No such fight",
        Vec::new(),
        vec![
            line("empty", "This fight was deleted, or is on another device."),
            row(vec![link("All fights", "button", &Route::Fights)]),
        ],
    )
}

/// Keeps the screen on while the calling view is shown.
fn stay_awake() {
    Effect::new(|| {
        wake_lock::keep_awake(true);
        on_cleanup(|| wake_lock::keep_awake(false));
    });
}

fn table(handle: FightHandle, phase: Phase) -> AnyView {
    let undo = Button::icon(Icon::UNDO, "Undo", move || handle.undo()).shortcut("Control+Z");
    let redo = Button::icon(Icon::REDO, "Redo", move || handle.redo()).shortcut("Control+Y Control+Shift+Z");
    let can_redo = move || {
        let fight = handle.get();
        fight.pending.is_none() && (fight.log.redoable().is_some() || fight.log.has_correction_to_redo())
    };
    let controls = vec![
        undo.enabled(move || handle.get().log.undoable().is_some() || handle.get().pending.is_some()).view(),
        redo.enabled(can_redo).view(),
        button("Share", move || sharing::open_fight_sharing(handle.id())),
        link("Player view", "button", &Route::Players(handle.id())),
        link("All fights", "button", &Route::Fights),
    ];
    let [centre, acting] = if phase == Phase::Running {
        stay_awake();
        turn::turn(handle)
    } else {
        [block("column", vec![summary::summary(handle)]), nothing()]
    };
    let title =
        view! { {text(move || handle.get().name.clone())}" "<small>{text(move || handle.get().stage())}</small> };
    screen(
        "table",
        title,
        controls,
        vec![centre, order::order(handle), block("column", vec![acting, log::log(handle)])],
    )
}
