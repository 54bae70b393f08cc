//! What an entry changed, as values before and after. Undo puts the old values back, whatever step changed them.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Fighter, FighterId, Scene};
use crate::rules::Combatant;
use crate::schema::json;

/// Some keys, and the value under them before and after. Null is no value.
///
/// The keys are a fighter's id if it is a fighter's, then one from `scene_parts` or `fighter_parts`, then any field's.
/// They are saved, so they never change, whatever becomes of the structs. An id alone is a fighter who joined.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SceneChange(Vec<String>, Value, Value);

impl SceneChange {
    /// The flag's new value, if this change is to that flag on that fighter's sheet.
    pub(crate) fn flag(&self, fighter: FighterId, key: &str) -> Option<bool> {
        (self.keys() == [&fighter.0.to_string(), "sheet", key]).then_some(self.2 == true)
    }

    pub(crate) fn is_of_the_switches(&self) -> bool {
        self.0.first().is_some_and(|key| key == "rules")
    }

    fn keys(&self) -> Vec<&str> {
        self.0.iter().map(String::as_str).collect()
    }
}

/// Something that a step can change.
trait ScenePart {
    fn value(&self) -> Value;

    fn set(&mut self, value: Value) -> Option<()>;
}

impl<T: Serialize + DeserializeOwned + Default> ScenePart for T {
    fn value(&self) -> Value {
        json::encode(self)
    }

    fn set(&mut self, value: Value) -> Option<()> {
        *self = if value.is_null() { T::default() } else { json::decode(value).ok()? };
        Some(())
    }
}

type SceneParts<'a> = Vec<(&'static str, &'a mut dyn ScenePart)>;

/// Every field is named here and in `fighter_parts`, so a new one cannot be left out of undo.
fn scene_parts(scene: &mut Scene) -> SceneParts<'_> {
    let Scene { phase, rules, fighters: _, order, round, turn, turn_so_far, targeting, seed, wounds_carried } = scene;
    vec![
        ("phase", phase),
        ("rules", rules),
        ("order", order),
        ("round", round),
        ("turn", turn),
        ("turn_so_far", turn_so_far),
        ("targeting", targeting),
        ("seed", seed),
        ("wounds_carried", wounds_carried),
    ]
}

fn fighter_parts(fighter: &mut Fighter) -> SceneParts<'_> {
    let Fighter {
        combatant: Combatant { sheet, action, one_offs: _ },
        source,
        in_person,
        arrival,
        healed,
        used,
        came_with,
        copied,
        side,
        presence,
        hidden,
        unseen_as,
        types_dice,
        last_targets,
        last_aid,
        footing,
        last_turn,
        initiative,
        delayed,
    } = fighter;
    vec![
        ("sheet", sheet),
        ("action", action),
        ("source", source),
        ("in_person", in_person),
        ("arrival", arrival),
        ("healed", healed),
        ("used", used),
        ("came_with", came_with),
        ("copied", copied),
        ("side", side),
        ("presence", presence),
        ("hidden", hidden),
        ("unseen_as", unseen_as),
        ("types_dice", types_dice),
        ("last_targets", last_targets),
        ("last_aid", last_aid),
        ("footing", footing),
        ("last_turn", last_turn),
        ("initiative", initiative),
        ("delayed", delayed),
    ]
}

/// Fighters are only ever added.
pub(super) fn between(before: &Scene, after: &Scene) -> Vec<SceneChange> {
    let mut before = before.clone();
    let mut after = after.clone();
    let mut changes = Vec::new();
    compare_parts(&[], scene_parts(&mut before), scene_parts(&mut after), &mut changes);
    for (id, new) in after.fighters.iter_mut().enumerate() {
        match before.fighters.get_mut(id) {
            Some(old) if old == new => {}
            Some(old) => compare_parts(&[id.to_string()], fighter_parts(old), fighter_parts(new), &mut changes),
            None => changes.push(SceneChange(vec![id.to_string()], Value::Null, new.value())),
        }
    }
    changes
}

fn compare_parts(owner: &[String], before: SceneParts, after: SceneParts, changes: &mut Vec<SceneChange>) {
    for ((key, old), (_, new)) in before.into_iter().zip(after) {
        compare([owner, &[key.to_owned()]].concat(), &old.value(), &new.value(), changes);
    }
}

fn compare(keys: Vec<String>, before: &Value, after: &Value, changes: &mut Vec<SceneChange>) {
    let (Value::Object(old), Value::Object(new)) = (before, after) else {
        changes.extend((before != after).then(|| SceneChange(keys, before.clone(), after.clone())));
        return;
    };
    let fields = old.keys().chain(new.keys().filter(|key| !old.contains_key(*key)));
    for key in fields.filter(|key| before[key] != after[key]) {
        compare([keys.as_slice(), std::slice::from_ref(key)].concat(), &before[key], &after[key], changes);
    }
}

pub(super) fn revert(scene: &Scene, changes: &[SceneChange]) -> Option<Scene> {
    let mut scene = scene.clone();
    changes.iter().rev().try_for_each(|change| set(&mut scene, &change.keys(), &change.1))?;
    Some(scene)
}

pub(super) fn replay(scene: &Scene, changes: &[SceneChange]) -> Option<Scene> {
    let mut scene = scene.clone();
    changes.iter().try_for_each(|change| set(&mut scene, &change.keys(), &change.2))?;
    Some(scene)
}

fn set(scene: &mut Scene, keys: &[&str], value: &Value) -> Option<()> {
    let (first, rest) = keys.split_first()?;
    let Ok(id) = first.parse::<usize>() else { return set_part(scene_parts(scene), keys, value) };
    if !rest.is_empty() {
        return set_part(fighter_parts(scene.fighters.get_mut(id)?), rest, value);
    }
    scene.fighters.truncate(id);
    if !value.is_null() {
        scene.fighters.push(json::decode(value.clone()).ok()?);
    }
    Some(())
}

fn set_part(parts: SceneParts, keys: &[&str], value: &Value) -> Option<()> {
    let (key, within) = keys.split_first()?;
    let (_, part) = parts.into_iter().find(|(name, _)| name == key)?;
    if within.is_empty() {
        return part.set(value.clone());
    }
    let mut whole = part.value();
    put(&mut whole, within, value)?;
    part.set(whole)
}

fn put(parent: &mut Value, keys: &[&str], value: &Value) -> Option<()> {
    match (parent, keys) {
        (Value::Object(map), [key]) if value.is_null() => {
            map.remove(*key);
        }
        (Value::Object(map), [key]) => {
            map.insert((*key).to_owned(), value.clone());
        }
        (Value::Object(map), [key, rest @ ..]) => put(map.get_mut(*key)?, rest, value)?,
        _ => return None,
    }
    Some(())
}
