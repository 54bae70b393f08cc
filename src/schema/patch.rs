//! An edit as what it changed, so that it can be written onto data that has moved on since.

use serde::{Deserialize, Serialize};

use super::{Merge, Record};

/// The fields that an edit changed, before and after.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Patch {
    before: Record,
    after: Record,
}

impl Patch {
    pub(crate) fn between(before: &Record, after: &Record) -> Self {
        let mut patch = Patch::default();
        for (key, _) in before.iter().chain(after.iter()) {
            if before.get(key) != after.get(key) {
                patch.before.set(key, before.get(key).cloned());
                patch.after.set(key, after.get(key).cloned());
            }
        }
        patch
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.before.is_empty() && self.after.is_empty()
    }

    /// Writes what the edit changed, down to one value of one list entry, and leaves the rest as it now stands.
    pub(crate) fn apply(&self, record: &mut Record) {
        if !self.is_empty() {
            *record = Merge::where_removals_stand().fields([&self.before, &*record, &self.after]);
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn applied(before: &Value, after: &Value, now: &Value) -> Value {
        let mut now = Record::from(now);
        Patch::between(&before.into(), &after.into()).apply(&mut now);
        now.into()
    }

    #[test]
    fn an_edit_leaves_the_fields_that_it_did_not_change() {
        let before = json!({"str": 14, "agi": 9, "hp": 3});
        let after = json!({"str": 14, "agi": 12});
        let now = json!({"str": 18, "agi": 9, "hp": 3, "notes": "New"});
        assert_eq!(applied(&before, &after, &now), json!({"str": 18, "agi": 12, "notes": "New"}));
    }

    #[test]
    fn an_edit_follows_its_list_entry_when_others_come_and_go() {
        let before = json!({"skills": [{"name": "A"}, {"name": "B", "cost": 1}]});
        let after = json!({"skills": [{"name": "A"}, {"name": "B", "cost": 2}, {"name": "D"}]});
        let now = json!({"skills": [{"name": "B", "cost": 1, "check": 4}, {"name": "C"}]});
        let merged = json!({"skills": [{"name": "B", "cost": 2, "check": 4}, {"name": "C"}, {"name": "D"}]});
        assert_eq!(applied(&before, &after, &now), merged);
    }
}
