//! From version 3 to version 4, for a fight's log.

use serde_json::{Value, json};

use super::MigrationContext;
use super::walking::{each, items, take};

/// An entry had a sentence for each target of its attack, and then remarks. Each is now a deed, in the words that it had.
pub(super) fn tell_by_deeds(entry: &mut Value, _: MigrationContext) {
    let Some(remarks) = take(entry, "remarks") else { return };
    let remarks = items(&remarks);
    let mut deeds: Vec<Value> = items(&entry["strikes"]).iter().map(deed_of_a_strike).collect();
    let follows_an_attack = !deeds.is_empty();
    let is_an_item = take(entry, "user").is_some();
    for (place, remark) in remarks.iter().enumerate() {
        let text = remark["text"].as_str().unwrap_or_default();
        let is_a_refusal = place == 0 && remarks.get(1).is_some_and(|next| ends_with(next, " passes."));
        let is_aside = is_a_refusal || ASIDES.iter().any(|ending| ends_with(remark, ending));
        let cause = if is_aside { json!({"aside": text}) } else { json!({"said": text}) };
        let mut deed = json!({"who": {"cover": remark["cover"]}, "cause": cause, "working": remark["detail"]});
        if follows_an_attack || (place > 0 && !is_an_item && SEQUELS.iter().any(|words| text.contains(words))) {
            deed["later"] = entry["round"].clone();
        }
        deeds.push(deed);
    }
    entry["deeds"] = deeds.into();
}

const ASIDES: [&str; 3] = [" is changed by the GM.", " is brought up to date.", ", which stopped."];
const SEQUELS: [&str; 4] = [" from a condition", " by a condition", " their turn", " the turn"];

fn ends_with(remark: &Value, ending: &str) -> bool {
    remark["text"].as_str().is_some_and(|text| text.ends_with(ending))
}

fn deed_of_a_strike(strike: &Value) -> Value {
    let report = &strike["report"];
    let party =
        |role: &str, place: usize| json!({"id": strike[role], "name": report[role], "cover": strike["covers"][place]});
    let has_missed = report["headline"].as_str().is_some_and(|headline| headline.contains(" misses "));
    let what = if has_missed && report["damage"] == 0 { json!("missed") } else { json!({"hit": report["damage"]}) };
    let fact = json!({"who": party("defender", 1), "what": what});
    json!({"who": party("attacker", 0), "cause": {"said": report["headline"]}, "facts": [fact]})
}

/// One of the foes' automatic turns could carry a way of aiming, which the scene has had since version 2.
pub(super) fn forget_the_automatic_aim(attack: &mut Value, _: MigrationContext) {
    if take(attack, "automatic").is_some_and(|automatic| automatic.is_object()) {
        attack["automatic"] = true.into();
    }
}

/// The players' log had no story apart from its reports and its remarks.
pub(super) fn tell_the_story_apart(link: &mut Value, _: MigrationContext) {
    each(link, "log/*", &mut |told| {
        let Some(remarks) = take(told, "remarks") else { return };
        let headlines = items(&told["reports"]).iter().map(|report| report["headline"].clone());
        told["story"] = headlines.chain(items(&remarks).iter().cloned()).collect();
        told["remarks"] = json!([]);
    });
}
