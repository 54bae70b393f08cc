//! Links between two releases that word the log differently.

use std::sync::Arc;

use serde_json::Value;

use super::fight_links::Device;
use crate::campaign::Campaign;
use crate::exchange::turns_link::TurnsLink;
use crate::rules::SystemId;
use crate::schema::json;

/// Changes every sentence in some JSON.
fn reword(value: &mut Value) {
    match value {
        Value::String(text) if text.contains(' ') => text.push_str(", in other words"),
        Value::Array(items) => items.iter_mut().for_each(reword),
        Value::Object(fields) => fields.values_mut().for_each(reword),
        _ => {}
    }
}

#[test]
fn a_link_of_turns_is_taken_by_a_release_that_words_those_turns_differently() {
    let mut gm = Device::four_against_six(Campaign::sample(SystemId::D10));
    gm.turns(4);
    let mut held = gm.fight().clone();
    for entry in &mut held.log.entries {
        let mut written = json::encode(entry);
        reword(&mut written["strikes"]);
        *entry = Arc::new(json::decode(written).unwrap());
    }
    assert_ne!(held.log, gm.fight().log);
    gm.turns(2);
    let link = TurnsLink::since(&gm.id, gm.fight(), 1).unwrap();
    assert_eq!(link.work_out(Some(&held)).unwrap().fight.scene, gm.fight().scene);
}
