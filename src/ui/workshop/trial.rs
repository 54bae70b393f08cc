//! The two fighters that the figures are for, and a roll between them under the draft.

use std::sync::Arc;

use super::desk::Desk;
use crate::dice::{Random, Role, Script, Typists};
use crate::fight::Side;
use crate::rules::moves::PICK_KEY;
use crate::rules::sheet;
use crate::schema::Record;
use crate::ui::attack::{result, tray, working};
use crate::ui::forms::fields;
use crate::ui::prelude::*;

/// More dice than this would take too long to draw again at each letter typed.
const MOST_DICE_DRAWN: usize = 40;

pub(super) fn pickers(desk: Desk) -> AnyView {
    let swap = Button::icon(Icon::SWAP, "Swap", move || {
        desk.fighters.update(|fighters| {
            fighters.sheets.reverse();
            fighters.action = None;
        });
    });
    block("versus", vec![picker(desk, Role::Attacker), swap.never_held().view(), picker(desk, Role::Defender)])
}

fn picker(desk: Desk, role: Role) -> AnyView {
    let options = move || {
        let campaign = app().campaign.read();
        let sheets = Side::BOTH.into_iter().flat_map(|side| campaign.side(side));
        let sheets = sheets.map(|(id, sheet)| (id.to_string(), sheet::name(sheet).to_owned()));
        [(String::new(), "A default sheet".to_owned())].into_iter().chain(sheets).collect()
    };
    let choose = move |id: String| {
        desk.fighters.update(|fighters| {
            fighters.sheets[role as usize] = id.into();
            fighters.action.take_if(|_| role == Role::Attacker);
        });
    };
    select(role.title(), options, Bind::new(move || desk.fighters.read().sheets[role as usize].to_string(), choose))
}

pub(super) fn trial(desk: Desk) -> AnyView {
    // The dice stay as they fell while the text changes, so an edit shows in the working.
    let seed = RwSignal::new(None::<u32>);
    let rolled = memo(move || {
        let dice = &mut Random::seeded(seed.get()?.into());
        let played = desk.matchup.read().play(&mut Script::default(), Typists::default(), false, dice);
        Some(played.map(|resolution| resolution.report).map_err(|refusal| refusal.to_string()))
    });
    let report = memo(move || rolled.get()?.ok().filter(|report| report.faces.len() <= MOST_DICE_DRAWN));
    let dice =
        when(move || report.read().is_some(), move || tray(report, Arc::new(move || seed.get().unwrap_or(0)), None));
    let outcome = live(move || match &*rolled.read() {
        Some(Ok(report)) => block("stack", vec![result(report), working(&report.lines)]),
        Some(Err(refusal)) => line("fault", refusal.clone()),
        None => nothing(),
    });
    let roll = Button::new("Trial roll", move || seed.set(Some(app().dice().word() as u32))).repeats();
    card("", "Try an attack", vec![lent_move(desk), action(desk), roll.view(), dice, outcome])
}

/// A new row is on nobody's sheet yet, and its rule has no figures until someone makes it.
fn lent_move(desk: Desk) -> AnyView {
    let rows = memo(move || {
        let editing = desk.editing.read();
        editing.system.about().move_list().rows.iter().map(|row| row.values.name().to_owned()).collect::<Vec<_>>()
    });
    let options = move || {
        let named = rows.get().into_iter().map(|name| (name.clone(), name));
        [(String::new(), "The attacker's own".to_owned())].into_iter().chain(named).collect()
    };
    when(
        move || !rows.read().is_empty(),
        move || {
            let lend = move |name: String| desk.fighters.update(|fighters| fighters.lent = name);
            select("From the move list", options, Bind::new(move || desk.fighters.read().lent.clone(), lend))
        },
    )
}

/// What the attacker picks, among whatever the draft offers.
fn action(desk: Desk) -> AnyView {
    let chosen = Bind::new(
        move || desk.matchup.read().attacker.action.0.clone(),
        move |action: Record| desk.fighters.update(|fighters| fighters.action = Some(action)),
    );
    let sheet = Bind::new(move || desk.matchup.read().attacker.sheet.0.clone(), drop);
    let system = memo(move || desk.matchup.read().system.clone());
    let is_lent = memo(move || system.read().about().move_list().row_called(&desk.fighters.read().lent).is_some());
    live(move || {
        let mut picked = system.read().about().attack.clone();
        picked.retain(|field| field.key != PICK_KEY || !is_lent.get());
        untrack(|| fields(&picked, &chosen, &sheet))
    })
}
