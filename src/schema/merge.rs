//! Two versions that grew from one, made one again. Every patch, Undo and clash between tabs comes down to this.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::json::{decode, encode, object};
use super::{EntryId, Record, entries};

/// Keeps what either version changed from their `base`. Where both changed one value, the `stronger` stands.
#[derive(Default)]
pub(crate) struct Merge {
    /// Something that one version changed had to give way.
    pub clashed: bool,
    /// A list entry that the weaker removed stays away, even if the stronger changed it.
    removals_stand: bool,
}

impl Merge {
    pub(super) fn where_removals_stand() -> Self {
        Merge { removals_stand: true, ..Merge::default() }
    }

    /// For what makes sense only whole, such as a roll.
    pub(crate) fn whole<T: PartialEq>(&mut self, [base, weaker, stronger]: [T; 3]) -> T {
        if stronger == base {
            return weaker;
        }
        self.clashed |= weaker != base && weaker != stronger;
        stronger
    }

    /// Down to one value of one list entry.
    pub(crate) fn fields<T: Clone + PartialEq + Serialize + DeserializeOwned>(&mut self, versions: [&T; 3]) -> T {
        let [base, weaker, stronger] = versions.map(encode);
        decode(self.values([&base, &weaker, &stronger])).unwrap_or_else(|_| self.whole(versions).clone())
    }

    /// Null is no value.
    fn values(&mut self, versions: [&Value; 3]) -> Value {
        let [base, weaker, stronger] = versions;
        let all = |is: fn(&Value) -> bool| versions.iter().all(|value| value.is_null() || is(value));
        let both_changed = base != weaker && base != stronger && weaker != stronger;
        if both_changed && all(Value::is_object) {
            let keys = [weaker, stronger].into_iter().filter_map(Value::as_object).flat_map(Map::keys);
            let values = keys.map(|key| (key.clone(), self.values(versions.map(|version| &version[key]))));
            object(values.filter(|(_, value)| !value.is_null()))
        } else if both_changed && all(Value::is_array) {
            Value::Array(self.lists(versions.map(|list| list.as_array().map_or(&[][..], Vec::as_slice))))
        } else {
            self.whole(versions).clone()
        }
    }

    fn lists(&mut self, versions: [&[Value]; 3]) -> Vec<Value> {
        let are_entries = versions.iter().copied().flatten().any(is_entry);
        let [base, weaker, stronger] = versions.map(|list| identified(list, are_entries));
        let place_in = |list: &[ListMember], id: &EntryId| list.iter().position(|(other, _)| other == id);
        // The list keeps the weaker's order.
        self.clashed |= !stronger.iter().filter_map(|(id, _)| place_in(&base, id)).is_sorted();
        let mut list = Vec::new();
        for (id, value) in &weaker {
            let was = place_in(&base, id).map(|place| &base[place].1);
            match (was, place_in(&stronger, id)) {
                (_, Some(place)) => {
                    list.push((id.clone(), self.values([was.unwrap_or(&Value::Null), value, &stronger[place].1])));
                }
                (Some(was), None) => self.clashed |= value != was,
                (None, None) => list.push((id.clone(), value.clone())),
            }
        }
        // What only the stronger has goes after what it follows there, and after what the weaker added in that place.
        let mut next = 0;
        for (id, value) in &stronger {
            if let Some(place) = place_in(&list, id) {
                next = place + 1;
                continue;
            }
            let was = place_in(&base, id).map(|place| &base[place].1);
            let is_revived = was.is_some_and(|was| was != value);
            self.clashed |= is_revived;
            if was.is_none() || (is_revived && !self.removals_stand) {
                next += list[next..].iter().take_while(|(id, _)| place_in(&base, id).is_none()).count();
                list.insert(next, (id.clone(), value.clone()));
                next += 1;
            }
        }
        let stored =
            |(id, value): ListMember| if are_entries { entries::written((id, (&value).into())).into() } else { value };
        list.into_iter().map(stored).collect()
    }
}

/// One of a list's values, with what tells it from the others in any version of the list.
type ListMember = (EntryId, Value);

fn is_entry(value: &Value) -> bool {
    value["name"].is_string() || value[entries::ID].is_string()
}

/// Entries have ids. In any other list, a line-up's pick goes by its sheet and side, and a plain value by itself.
fn identified(list: &[Value], are_entries: bool) -> Vec<ListMember> {
    if are_entries {
        let entries = entries::identified(list.iter().map(Record::from).collect());
        return entries.into_iter().map(|(id, entry)| (id, entry.into())).collect();
    }
    let mut members: Vec<ListMember> = Vec::new();
    for value in list {
        let name = match &value["source"] {
            Value::String(source) => format!("{source} {}", value["side"]),
            // Like the nameless among entries, these have only their order.
            _ if value.is_object() => Record::default().name().to_owned(),
            _ => value.to_string(),
        };
        let id = EntryId::after(&name, &|id| members.iter().all(|(other, _)| other != id));
        members.push((id, value.clone()));
    }
    members
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn merged(versions: [Value; 3]) -> (Value, bool) {
        let mut merge = Merge::default();
        (merge.fields(versions.each_ref()), merge.clashed)
    }

    #[test]
    fn changes_to_different_values_both_stand_and_do_not_clash() {
        let versions = [json!({"a": 1, "b": 1}), json!({"a": 2, "b": 1}), json!({"a": 1, "c": 3})];
        assert_eq!(merged(versions), (json!({"a": 2, "c": 3}), false));
    }

    #[test]
    fn the_stronger_of_two_changes_to_one_value_stands() {
        let versions = [json!({"a": 1}), json!({"a": 2, "b": 2}), json!({"a": 3})];
        assert_eq!(merged(versions), (json!({"a": 3, "b": 2}), true));
    }

    #[test]
    fn an_entry_is_followed_through_a_rename_and_a_reorder_and_is_not_mistaken_for_one_in_its_place() {
        let base = json!([{"name": "Axe"}, {"name": "Bow"}]);
        let changed = json!([{"name": "Axe", "cost": 1}, {"name": "Bow"}]);
        let moved = json!([{"name": "Bow"}, {"name": "Hatchet", "entry id": "Axe"}]);
        let both = json!([{"name": "Bow"}, {"name": "Hatchet", "entry id": "Axe", "cost": 1}]);
        assert_eq!(merged([base.clone(), moved, changed.clone()]), (both, false));
        let replaced = json!([{"name": "Club"}, {"name": "Bow"}]);
        assert_eq!(merged([base, changed, replaced.clone()]), (replaced, true));
    }

    #[test]
    fn an_entry_that_one_removed_and_the_other_changed_is_a_clash() {
        let base = json!([{"name": "A"}]);
        let changed = json!([{"name": "A", "cost": 1}]);
        assert_eq!(merged([base.clone(), json!([]), changed.clone()]), (changed.clone(), true));
        assert_eq!(merged([base, changed, json!([])]), (json!([]), true));
    }
}
