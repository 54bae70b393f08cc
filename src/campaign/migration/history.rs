//! A fight's log played over as JSON, for the steps that must know how the scene stood at each entry.

use serde_json::{Map, Value, json};

use super::MigrationContext;
use super::walking::{each, items, take};
use crate::rules::Ruleset;
use crate::schema::json::decode;
use crate::schema::{SortedSet, sort_by_key};

/// The parts of a fighter that are stored inside its combatant, though a change names them as the fighter's own.
const IN_COMBATANT: [&str; 3] = ["sheet", "action", "modifiers"];
/// Left out of a stored fighter while they are empty, though a change goes down to one of their values.
const MAPS: [&str; 3] = ["arrival", "healed", "used"];

/// Some keys, and the value under them before and after. Null is no value.
#[derive(Clone, PartialEq)]
pub(super) struct OldChange {
    pub keys: Vec<String>,
    pub values: [Value; 2],
}

impl OldChange {
    pub(super) fn all(entry: &Value) -> Vec<OldChange> {
        let read = |change: &Value| OldChange {
            keys: items(&change[0]).iter().filter_map(|key| key.as_str().map(str::to_owned)).collect(),
            values: [change[1].clone(), change[2].clone()],
        };
        items(&entry["changes"]).iter().map(read).collect()
    }

    pub(super) fn store(changes: &[OldChange], entry: &mut Value) {
        let written = |change: &OldChange| json!([change.keys, change.values[0], change.values[1]]);
        each(entry, "changes", &mut |stored| *stored = changes.iter().map(written).collect());
    }

    /// The fighter whom it changes.
    pub(super) fn fighter(&self) -> Option<usize> {
        self.keys.first()?.parse().ok()
    }
}

/// Where a change's keys lead in a scene's JSON.
fn path<'a>(scene: &Value, keys: &'a [String]) -> Vec<&'a str> {
    let mut path: Vec<&str> = keys.iter().map(String::as_str).collect();
    if let Some(id) = path.first().and_then(|key| key.parse::<usize>().ok()) {
        let has_combatant = scene["fighters"][id]["combatant"].is_object();
        if has_combatant && path.get(1).is_some_and(|part| IN_COMBATANT.contains(part)) {
            path.insert(1, "combatant");
        }
        path.insert(0, "fighters");
    }
    path
}

pub(super) fn value_at<'a>(scene: &'a Value, keys: &[String]) -> &'a Value {
    path(scene, keys).into_iter().fold(scene, |parent, key| match key.parse::<usize>() {
        Ok(index) if parent.is_array() => &parent[index],
        _ => &parent[key],
    })
}

/// Does what it can, since a log may have gaps. Null takes a value out of a map, and ends a list.
fn put(parent: &mut Value, path: &[&str], value: &Value) {
    let Some((key, rest)) = path.split_first() else { return parent.clone_from(value) };
    let removes = rest.is_empty() && value.is_null();
    if parent.is_null() && !value.is_null() {
        *parent = Map::new().into();
    }
    match (parent, key.parse::<usize>()) {
        (Value::Object(fields), _) if removes => drop(fields.remove(*key)),
        (Value::Object(fields), _) => put(fields.entry(*key).or_insert(Value::Null), rest, value),
        (Value::Array(items), Ok(index)) if removes => items.truncate(index),
        (Value::Array(items), Ok(index)) if index == items.len() && rest.is_empty() => items.push(value.clone()),
        (Value::Array(items), Ok(index)) if index < items.len() => put(&mut items[index], rest, value),
        _ => {}
    }
}

fn redo(scene: &mut Value, changes: &[OldChange]) {
    for change in changes.iter().filter(|change| !change.keys.is_empty()) {
        put(scene, &path(scene, &change.keys), &change.values[1]);
    }
}

fn undo(scene: &mut Value, changes: &[OldChange]) {
    for change in changes.iter().rev().filter(|change| !change.keys.is_empty()) {
        put(scene, &path(scene, &change.keys), &change.values[0]);
    }
}

/// What `look` sees before and after some changes. The scene is left as it was before them.
pub(super) fn around<T>(scene: &mut Value, changes: &[OldChange], look: &dyn Fn(&Value) -> T) -> [T; 2] {
    undo(scene, changes);
    let before = look(scene);
    redo(scene, changes);
    let after = look(scene);
    undo(scene, changes);
    [before, after]
}

/// Visits each entry, and each other version of it, oldest first, with the scene as it stood before that entry.
pub(super) fn replay(fight: &mut Value, visit: &mut dyn FnMut(&mut Value, &mut Value)) {
    let mut scene = fight["scene"].clone();
    let Some(log) = fight.get_mut("log") else { return };
    for entry in done(log).rev() {
        undo(&mut scene, &OldChange::all(entry));
    }
    let mut corrections = take(log, "undone_corrections");
    each(log, "entries/*", &mut |entry| {
        let changes = OldChange::all(entry);
        let number = entry["number"].clone();
        let others = corrections.iter_mut().filter_map(Value::as_array_mut).flatten();
        for version in others.filter(|other| other["number"] == number).chain([entry]) {
            each(version, "earlier_versions/*", &mut |earlier| visit(earlier, &mut scene));
            visit(version, &mut scene);
        }
        redo(&mut scene, &changes);
    });
    if let Some(corrections) = corrections {
        log["undone_corrections"] = corrections;
    }
}

fn done(log: &Value) -> impl DoubleEndedIterator<Item = &Value> {
    items(&log["entries"]).iter().filter(|entry| entry["number"].as_u64() <= log["cursor"].as_u64())
}

/// Rewrites the log's changes as they would be had every fighter always been as `edit` makes them.
pub(super) fn edit_fighters(fight: &mut Value, context: MigrationContext, edit: &dyn Fn(&mut Value, MigrationContext)) {
    let rules_around = |entry: &Value| decode::<[Ruleset; 2]>(entry.get("rulesets")?.clone()).ok();
    let mut system = done(&fight["log"]).find_map(rules_around).map_or(context.system.clone(), |[first, _]| first);
    replay(fight, &mut |entry, scene| {
        let systems = rules_around(entry).unwrap_or_else(|| [system.clone(), system.clone()]);
        let stored = OldChange::all(entry);
        let mut changes = stored.clone();
        for id in stored.iter().filter_map(OldChange::fighter).collect::<SortedSet<_>>() {
            let as_stored = around(scene, &stored, &|scene| scene["fighters"][id].clone());
            let mut edited = as_stored.clone();
            for (fighter, system) in edited.iter_mut().zip(&systems) {
                edit(fighter, MigrationContext { system, ..context });
            }
            let edited = between_fighters(id, edited);
            if edited != between_fighters(id, as_stored) {
                changes.retain(|change| change.fighter() != Some(id));
                changes.extend(edited);
                sort_by_key(&mut changes, OldChange::fighter);
            }
        }
        if changes != stored {
            OldChange::store(&changes, entry);
        }
        [_, system] = systems;
    });
}

fn between_fighters(id: usize, fighters: [Value; 2]) -> Vec<OldChange> {
    let keys = vec![id.to_string()];
    if !fighters.iter().all(Value::is_object) {
        return vec![OldChange { keys, values: fighters }];
    }
    let [before, after] = fighters.map(by_part);
    between(keys, &before, &after)
}

/// A fighter under the keys by which changes name its parts.
fn by_part(mut fighter: Value) -> Value {
    if let Some(Value::Object(combatant)) = take(&mut fighter, "combatant") {
        combatant.into_iter().for_each(|(part, value)| fighter[part] = value);
    }
    for part in MAPS {
        if fighter[part].is_null() {
            fighter[part] = Map::new().into();
        }
    }
    fighter
}

fn between(keys: Vec<String>, before: &Value, after: &Value) -> Vec<OldChange> {
    let (Value::Object(old), Value::Object(new)) = (before, after) else {
        return vec![OldChange { keys, values: [before.clone(), after.clone()] }];
    };
    let fields = old.keys().chain(new.keys().filter(|key| !old.contains_key(*key)));
    let changed = fields.filter(|key| before[key] != after[key]);
    changed
        .flat_map(|key| between([&keys[..], std::slice::from_ref(key)].concat(), &before[key], &after[key]))
        .collect()
}
