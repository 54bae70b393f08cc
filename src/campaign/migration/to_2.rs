//! From version 1 to version 2.

use serde_json::{Value, json};

use super::MigrationContext;
use super::walking::{each, items, take};
use crate::schema::json::encode;
use crate::schema::{Patch, Record};

/// The lab's copy of a sheet was known only by the end of its name.
pub(super) fn mark_balanced_copy(sheet: &mut Value, _: MigrationContext) {
    const SUFFIX: &str = " (balanced)";
    if sheet["name"].as_str().is_some_and(|name| name.ends_with(SUFFIX)) {
        sheet["balanced"] = SUFFIX.into();
    }
}

/// The GM's private notes, and the reasons for corrections, were kept as narration.
pub(super) fn move_note_out_of_narration(entry: &mut Value, _: MigrationContext) {
    let narration = match items(&entry["earlier_versions"]).first() {
        Some(first) if first["narration"] != entry["narration"] => first["narration"].clone(),
        None if items(&entry["strikes"]).is_empty() && !items(&entry["remarks"]).is_empty() => "".into(),
        _ => return,
    };
    if let Some(note) = take(entry, "narration") {
        entry["note"] = note;
        entry["narration"] = narration;
    }
}

/// A side had no way of aiming to choose: everyone kept their last target.
pub(super) fn keep_last_targets(fight: &mut Value, _: MigrationContext) {
    for holder in ["lineup", "scene"] {
        if let Some(holder) = fight.get_mut(holder).and_then(Value::as_object_mut) {
            holder.entry("targeting").or_insert(json!({"heroes": "last", "foes": "last"}));
        }
    }
}

/// The calculator held a whole copy of a sheet that was being tried.
pub(super) fn keep_only_what_was_tried(calculator: &mut Value, context: MigrationContext) {
    each(calculator, "slots/*", &mut |slot| {
        let saved = slot["source"].as_str().and_then(|id| context.sheets.get(id));
        if let Some(saved) = saved.filter(|_| slot["tried"].is_object()) {
            let tried = Record::from(&slot["tried"].take());
            slot["changes"] = encode(&Patch::between(saved, &tried));
        }
    });
}

/// The lab had one way of aiming for both sides, and kept that and their rest outside the line-up.
pub(super) fn move_set_up_into_lineup(lab: &mut Value, _: MigrationContext) {
    let Some(targeting) = take(lab, "targeting") else { return };
    let rested = take(lab, "rested").unwrap_or(false.into());
    let holder = if lab["lineup"].is_object() { "lineup" } else { "unpicked" };
    let mut lineup = Record::from(&lab[holder]);
    lineup.set("targeting", json!({"heroes": targeting, "foes": targeting}));
    lineup.set("rested", rested);
    lab[holder] = lineup.into();
}
