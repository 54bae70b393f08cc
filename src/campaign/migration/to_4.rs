//! From version 3 to version 4.

use serde_json::{Value, json};

use super::MigrationContext;
use super::walking::{each, items};

/// An action that picked no weapon meant the first. Now it leaves the choice to automatic play.
fn pick_the_first(action: &mut Value) {
    if action.is_null() {
        *action = json!({});
    }
    if action.is_object() && action["weapon"].is_null() {
        action["weapon"] = 0.into();
    }
}

fn is_armed(sheet: &Value) -> bool {
    !items(&sheet["weapons"]).is_empty()
}

pub(super) fn pick_the_usual_weapon(sheet: &mut Value, _: MigrationContext) {
    if is_armed(sheet) {
        pick_the_first(&mut sheet["usual"]);
    }
}

pub(super) fn pick_the_last_weapon(fighter: &mut Value, _: MigrationContext) {
    if is_armed(&fighter["combatant"]["sheet"]) {
        pick_the_first(&mut fighter["combatant"]["action"]);
    }
}

pub(super) fn pick_the_declared_weapons(fight: &mut Value, _: MigrationContext) {
    const ATTACKS: [&str; 4] = ["pending", "draft/attack", "log/*/*/declared", "log/*/*/earlier_versions/*/declared"];
    let fighters = items(&fight["scene"]["fighters"]).iter();
    let armed: Vec<bool> = fighters.map(|fighter| is_armed(&fighter["combatant"]["sheet"])).collect();
    for path in ATTACKS {
        each(fight, path, &mut |attack| {
            let attacker = attack["actor"]["fighter"].as_u64();
            if attacker.is_some_and(|id| armed.get(id as usize) != Some(&false)) {
                pick_the_first(&mut attack["action"]);
            }
        });
    }
}

/// A slot with no action at all follows its sheet, as it did.
pub(super) fn pick_the_tried_weapon(calculator: &mut Value, _: MigrationContext) {
    each(calculator, "slots/*/action", &mut |action| {
        if action.is_object() {
            pick_the_first(action);
        }
    });
}
