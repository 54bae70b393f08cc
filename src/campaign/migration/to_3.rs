//! From version 2 to version 3. Version 2 saved some of version 1's shapes as it found them, so those end here too.

use serde_json::{Value, json};

use super::MigrationContext;
use super::history::{self, OldChange};
use super::walking::{each, items, take};

/// A change had the whole path into the scene's JSON, and could reach into a list. Now a list changes whole.
pub(super) fn shorten_changes(fight: &mut Value, _: MigrationContext) {
    history::replay(fight, &mut |entry, scene| {
        let mut stored = OldChange::all(entry);
        for OldChange { keys, .. } in
            stored.iter_mut().filter(|change| change.keys.first().is_some_and(|key| key == "fighters"))
        {
            keys.remove(0);
            if keys.get(1).is_some_and(|key| key == "combatant") {
                keys.remove(1);
            }
        }
        let mut changes: Vec<OldChange> = Vec::new();
        for change in &stored {
            let mut parents = (1..change.keys.len()).map(|length| &change.keys[..length]);
            match parents.find(|keys| history::value_at(scene, keys).is_array()) {
                Some(list) if changes.iter().any(|other| other.keys == list) => {}
                Some(list) => {
                    let values = history::around(scene, &stored, &|scene| history::value_at(scene, list).clone());
                    changes.push(OldChange { keys: list.to_vec(), values });
                }
                None => changes.push(change.clone()),
            }
        }
        OldChange::store(&changes, entry);
    });
}

/// A fight knew only whose turn it was. Now each fighter has the round of their latest turn.
pub(super) fn note_who_has_acted(fight: &mut Value, _: MigrationContext) {
    history::replay(fight, &mut |entry, scene| {
        let mut changes = OldChange::all(entry);
        if history::around(scene, &changes, &knows_who_has_acted) == [true; 2] {
            return;
        }
        let [before, after] = history::around(scene, &changes, &last_turns);
        changes.retain(|change| change.keys.get(1).is_none_or(|part| part != "last_turn"));
        for (id, &round) in after.iter().enumerate() {
            let earlier = before.get(id).copied().unwrap_or(0);
            if earlier != round {
                let keys = vec![id.to_string(), "last_turn".to_owned()];
                changes.push(OldChange { keys, values: [earlier.into(), round.into()] });
            }
        }
        OldChange::store(&changes, entry);
    });
    let mut rounds = last_turns(&fight["scene"]).into_iter();
    each(fight, "scene/fighters/*", &mut |fighter| {
        if let (Some(round), Some(fighter)) = (rounds.next(), fighter.as_object_mut()) {
            fighter.insert("last_turn".to_owned(), round.into());
        }
    });
}

fn last_turn(fighter: &Value) -> u64 {
    fighter["last_turn"].as_u64().unwrap_or(0)
}

fn knows_who_has_acted(scene: &Value) -> bool {
    scene["turn"].as_u64().is_none_or(|holder| last_turn(&scene["fighters"][holder as usize]) > 0)
}

/// By fighter. Where the scene does not say, whoever has the turn and all above them have had this round's.
fn last_turns(scene: &Value) -> Vec<u64> {
    let mut rounds: Vec<u64> = items(&scene["fighters"]).iter().map(last_turn).collect();
    if !knows_who_has_acted(scene) {
        let above = items(&scene["order"]).iter().take_while(|id| **id != scene["turn"]);
        for id in above.chain([&scene["turn"]]).filter_map(Value::as_u64) {
            if let Some(round) = rounds.get_mut(id as usize) {
                *round = scene["round"].as_u64().unwrap_or(0);
            }
        }
    }
    rounds
}

/// A built-in system's answer could be kept under its question's name.
pub(super) fn key_answers(script: &mut Value, context: MigrationContext) {
    const KEYS: [(&str, &str); 4] = [
        ("Instinctual Counter", "instinct"),
        ("Last Stand", "last_stand"),
        ("Last Chance", "last_chance"),
        ("Dodge or defend", "reaction"),
    ];
    let Some(answers) = script.get_mut("answers").and_then(Value::as_object_mut) else { return };
    for (name, key) in KEYS.into_iter().filter(|_| context.system.base().is_some()) {
        if let Some(answer) = answers.remove(name) {
            answers.entry(key).or_insert(answer);
        }
    }
}

/// The lab could have a set-up with no line-up, which stood for the first eight sheets of each side.
pub(super) fn pick_the_sides(lab: &mut Value, context: MigrationContext) {
    let Some(mut lineup) = take(lab, "unpicked").filter(|lineup| lineup.is_object() && lab["lineup"].is_null()) else {
        return;
    };
    let picks = [("heroes", true), ("foes", false)].into_iter().flat_map(|(side, are_heroes)| {
        let sheets = context.sheets.iter();
        let sheets = sheets.filter(move |(_, sheet)| (sheet.get("player") == Some(&Value::Bool(true))) == are_heroes);
        sheets.take(8).map(move |(id, _)| json!({"source": id, "side": side, "count": 1}))
    });
    lineup["picks"] = picks.collect();
    lab["lineup"] = lineup;
}

/// A modifier moved one stat. Now a condition does.
fn as_conditions(modifiers: &Value) -> impl Iterator<Item = Value> {
    items(modifiers).iter().map(|modifier| {
        let stat = format!("{:.200}", modifier["stat"].as_str().unwrap_or_default());
        let mut condition = json!({"stats": {stat: modifier["amount"].as_i64().unwrap_or(0)}});
        for key in ["name", "turns"].into_iter().filter(|key| !modifier[key].is_null() && modifier[key] != "") {
            condition[key] = modifier[key].clone();
        }
        condition
    })
}

pub(super) fn bear_modifiers_as_conditions(fighter: &mut Value, _: MigrationContext) {
    each(fighter, "combatant", &mut |combatant| {
        let modifiers = take(combatant, "modifiers").filter(|modifiers| !items(modifiers).is_empty());
        if let (Some(modifiers), Some(Value::Object(sheet))) = (modifiers, combatant.get_mut("sheet")) {
            let borne = sheet.entry("conditions").or_insert(Value::Null);
            *borne = items(borne).iter().cloned().chain(as_conditions(&modifiers)).collect();
        }
    });
}

/// Of an attack and each of its aims, or of each of the calculator's slots.
pub(super) fn make_one_offs(data: &mut Value, _: MigrationContext) {
    for path in ["", "aims/*", "slots/*"] {
        each(data, path, &mut |holder| {
            if let Some(modifiers) = take(holder, "modifiers").filter(|modifiers| !items(modifiers).is_empty()) {
                holder["one_offs"] = as_conditions(&modifiers).collect();
            }
        });
    }
}

/// A turn knew only that some free item had been used, after which no standing order used another.
pub(super) fn spend_free_moves(fight: &mut Value, _: MigrationContext) {
    let spent = |has_used: &Value| (*has_used == true).then_some(u64::MAX);
    each(fight, "scene/turn_so_far", &mut |turn| {
        if let Some(all) = take(turn, "used_an_item").as_ref().and_then(spent) {
            turn["free_moves"] = all.into();
        }
    });
    history::replay(fight, &mut |entry, _| {
        let mut changes = OldChange::all(entry);
        for change in changes.iter_mut().filter(|change| change.keys == ["turn_so_far", "used_an_item"]) {
            "free_moves".clone_into(&mut change.keys[1]);
            change.values = change.values.each_ref().map(|has_used| spent(has_used).into());
        }
        OldChange::store(&changes, entry);
    });
}
