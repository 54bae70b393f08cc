//! Brings a stored rulebook's text up to today's version of the language. Nothing else knows that there were others.

use serde_json::{Value, json};

use crate::rulebook::{limits, spelt_literally};
use crate::rules::written::bases;

/// Starts each note that tells an author of a change.
pub(super) const RESPELT: &str = "Respelt by Reckoner:";

/// A stored rulebook's text in today's spelling, if that differs.
pub(super) fn upgraded(stored: &Value, text: &str) -> Option<String> {
    if stored["version"] == 1 { from_version_1(text) } else { None }
}

/// A text whose version was not kept.
pub(super) fn as_oldest(text: &str) -> Value {
    json!({"version": 1, "text": text})
}

/// Version 1 accepted some formulas that are now faults, such as `1-3`. Each is spelt so as to do what it did, and a
/// note at the end says so. `None` if the text has none.
fn from_version_1(text: &str) -> Option<String> {
    let (respelt, changes) = spelt_literally(text, bases());
    let mut noted = respelt.trim_end().to_owned() + "\n";
    for (fault, written) in &changes {
        let line = fault.place?.line;
        let literal = &fault.literal.as_ref()?.text;
        let meant = fault.mend.as_ref().map(|mend| format!(" Did you mean “{}”?", mend.text)).unwrap_or_default();
        let note =
            format!("{RESPELT} line {line} had “{written}”, which worked as “{literal}”, and now says so.{meant}");
        let note = format!("\n# {}", note.split_whitespace().collect::<Vec<_>>().join(" "));
        // The notes must not take the text past its limit.
        if noted.chars().count() + note.chars().count() <= limits::CHARACTERS {
            noted += &note;
        }
    }
    (!changes.is_empty()).then_some(if noted.contains(RESPELT) { noted } else { respelt })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Ruleset;
    use crate::schema::json;

    const SAMPLES: [&str; 2] = [
        include_str!("../../../tests/samples/rulebook-v1.json"),
        include_str!("../../../tests/samples/rulebook-v2.json"),
    ];

    fn opened(stored: &Value) -> Ruleset {
        json::decode(stored.clone()).unwrap()
    }

    #[test]
    fn a_stored_rulebook_of_each_version_opens_and_is_saved_as_it_was() {
        for sample in SAMPLES {
            let stored = json::parse(sample).unwrap();
            let system = opened(&stored);
            assert_eq!((system.fault(), json::encode(&system)), (None, stored));
            let anew = Ruleset::from_text(system.text().unwrap()).unwrap();
            assert_eq!(json::encode(&anew)["version"], 2);
        }
    }

    #[test]
    fn a_first_version_is_respelt_to_do_what_it_did_and_tells_its_author() {
        let stored = json::parse(SAMPLES[0]).unwrap();
        let old = stored["text"].as_str().unwrap();
        let system = opened(&stored);
        let changed = system.text().unwrap().lines().zip(old.lines()).filter(|(new, old)| new != old);
        let expected = [
            "Claws = 1 - 3",
            "Omen = d(66)",
            "Critical = Roll is 19 - 20    # Rare.",
            "Hit = Critical or d100 <= 80 / 100 or 1d10! >8",
            "Damage = (weapon's Dice) + attacker's Claws + Omen",
        ];
        assert_eq!(changed.map(|(new, _)| new).collect::<Vec<_>>(), expected);
        let notes: Vec<&str> = system.text().unwrap().lines().filter_map(Ruleset::respelling_in).collect();
        let first = "Respelt by Reckoner: line 5 had “1-3”, which worked as “1 - 3”, and now says so. Did you mean “roll(1, 3)”?";
        assert_eq!((notes.len(), notes[0]), (6, first));
        assert_eq!(Ruleset::once_played(old).text(), system.text());
        assert!(Ruleset::keeping(old).fault().is_some());
    }

    #[test]
    fn what_is_stored_beside_a_text_survives_an_upgrade() {
        let system = opened(&json::parse(SAMPLES[0]).unwrap());
        let noted = opened(&json::encode(&system.with_beside("more", json!([1]))));
        assert_eq!((noted.beside("more"), noted.text()), (&json!([1]), system.text()));
        assert_eq!(noted.with_beside("more", Value::Null), system);
    }

    #[test]
    fn notes_never_take_a_text_past_its_limit() {
        let text = format!("Sheet:\nMax HP = 9\nAttack:\nDamage = 1-3\n#{}", "x".repeat(limits::CHARACTERS - 60));
        assert_eq!(opened(&as_oldest(&text)).fault(), None);
    }
}
