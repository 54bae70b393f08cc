//! Using an item or an ability: a tap on it, a tap on its target, and a tap on Use.

use std::sync::Arc;

use super::FightHandle;
use crate::fight::{AidAction, Fighter, FighterId, Presence, TableAction};
use crate::rules::aids::item::pool_label;
use crate::rules::aids::{Effect, Item, Reach};
use crate::schema::limits;
use crate::ui::prelude::*;

/// For the turn's panel: which of their attacks comes next, and the items of whoever is acting.
pub(super) fn turn_aids(handle: FightHandle) -> AnyView {
    let actor = memo(move || handle.get().draft().attack.attacker());
    let count = memo(move || {
        let fight = handle.get();
        let attacks = handle.fighter(actor.get().filter(|id| fight.has_turn(*id))?).combatant.attacks_per_turn();
        (attacks > 1).then(|| {
            format!("Attack {} of {attacks} this turn.", fight.scene.turn_so_far.attacks_made.min(attacks - 1) + 1)
        })
    });
    let count = live(move || count.get().map_or_else(nothing, |count| line("attack-count", count)));
    block("contents", vec![count, live(move || actor.get().map_or_else(nothing, |id| item_buttons(handle, id)))])
}

pub(super) fn item_buttons(handle: FightHandle, id: FighterId) -> AnyView {
    let items = memo(move || {
        let (fight, fighter) = (handle.get(), handle.fighter(id));
        let items = Item::all(fight.system.about(), &fighter.combatant.sheet);
        items.into_iter().map(|item| (fighter.left_of(&item), item)).collect::<Vec<_>>()
    });
    live(move || {
        let one = |(left, item): (Option<i32>, Item)| {
            let label = format!("{}{}", item.name, left.map(|left| format!(" ({left} left)")).unwrap_or_default());
            let open = move || {
                let (fight, item) = (handle.id(), item.clone());
                app().open_dialog(&item.name.clone(), move || usage(FightHandle::new(&fight), id, &item));
            };
            Button::new(&label, open).class("button chip").enabled(move || left != Some(0)).never_held().view()
        };
        match items.get() {
            items if items.is_empty() => nothing(),
            items => block("row items", items.into_iter().map(one).collect()),
        }
    })
}

fn usage(handle: FightHandle, user: FighterId, item: &Item) -> AnyView {
    let (fight, fighter) = (handle.now(), handle.fighter(user));
    let (targets, dice, narration) =
        (RwSignal::new(Vec::new()), RwSignal::new(String::new()), RwSignal::new(String::new()));
    let (id, reach) = (item.id.clone(), item.reach);
    let press = move || {
        let action = AidAction::Use { item: id.clone(), targets: targets.get_untracked(), dice: dice.get_untracked() };
        if handle.try_act(TableAction::Aid(user, action), &narration.get_untracked()) {
            app().close_dialog();
        }
    };
    let mut body = vec![line("", format!("{}: {}.", fighter.name(), item.describe(fight.system.about())))];
    if reach != Reach::User {
        body.push(hint(if reach == Reach::One { "Tap its target." } else { "Tap each of its targets." }));
        body.push(choice_of_targets(handle, &fighter, item, targets));
    }
    body.push(warning_of_waste(handle, user, item, targets));
    let has_target = move || reach == Reach::User || !targets.read().is_empty();
    let has_amount = item.amount.as_ref().is_some_and(|amount| amount.parse::<f64>().is_err());
    let typed = move || text_input("Your own dice, such as 7 3. Leave it empty to roll", limits::NAME, dice.into());
    let is_in_view = has_amount && fighter.types_dice;
    body.extend(is_in_view.then(typed));
    body.push(row(vec![Button::new("Use", press).class("button primary big").enabled(has_target).submits().view()]));
    let may_type = has_amount && !is_in_view;
    body.push(fold(if may_type { "Type the dice, or narrate" } else { "Narrate" }, move || {
        let words = text_area("Narration", limits::NOTE, narration.into());
        block("stack", may_type.then(typed).into_iter().chain([words]).collect())
    }));
    form("stack", body)
}

/// Names those whom it would heal though they lack nothing, since the use would still be spent.
fn warning_of_waste(handle: FightHandle, user: FighterId, item: &Item, chosen: RwSignal<Vec<FighterId>>) -> AnyView {
    let (heals, pool, reach) = (item.effect == Effect::Heal, item.pool, item.reach);
    live(move || {
        let about = app().about();
        let is_full = |fighter: &Fighter| {
            let sheet = &fighter.combatant.sheet;
            heals && about.pools().nth(pool).is_some_and(|(left, most)| left.number(sheet) >= most.number(sheet))
        };
        let targets = if reach == Reach::User { vec![user] } else { chosen.get() };
        let warning = |fighter: Fighter| {
            format!("{} already has full {}, so this would give nothing.", fighter.name(), pool_label(&about, pool))
        };
        bullets("warnings", targets.into_iter().map(|id| handle.fighter(id)).filter(is_full).map(warning).collect())
    })
}

/// The side that it is meant for comes first. Only healing is offered to those who are down.
fn choice_of_targets(handle: FightHandle, user: &Fighter, item: &Item, chosen: RwSignal<Vec<FighterId>>) -> AnyView {
    let (fight, several) = (handle.now(), item.reach == Reach::Several);
    let meant = if item.effect.is_hostile() { user.side.other() } else { user.side };
    let option = |(id, fighter): (FighterId, &Fighter)| {
        let choose = move || {
            let mut targets = if several { chosen.get_untracked() } else { Vec::new() };
            match targets.iter().position(|target| *target == id) {
                Some(place) => drop(targets.remove(place)),
                None => targets.push(id),
            }
            chosen.set(targets);
        };
        let (about, sheet) = (fight.system.about(), &fighter.combatant.sheet);
        let left = about.pools().nth(item.pool).map(|(pool, max)| (pool.number(sheet), max.number(sheet)));
        let (left, most) = left.unwrap_or_default();
        let mut state = format!("{left}/{most} {}", pool_label(about, item.pool));
        if fighter.combatant.conditions().iter().any(|borne| borne.is(&item.condition)) {
            state += &format!(", {}", item.condition.name());
        }
        let words = view! { <b>{fighter.name().to_owned()}</b>" "<small>{state}</small> }.into_any();
        Button::around(vec![words], Arc::new(choose))
            .class("button option")
            .pressed(move || chosen.read().contains(&id))
            .view()
    };
    let on = |side| {
        let can_be_reached = |fighter: &Fighter| match item.effect {
            Effect::Heal => fighter.presence == Presence::Present,
            _ => fighter.is_standing(&fight.system),
        };
        let fighters = fight.scene.in_order().filter(|(_, fighter)| fighter.side == side && can_be_reached(fighter));
        block("options", fighters.map(option).collect())
    };
    block("stack", vec![on(meant), subheading(meant.other().title()), on(meant.other())])
}
