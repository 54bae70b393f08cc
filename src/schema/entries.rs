//! What tells one entry of a list from another, through renames, reorders and removals.
//!
//! An entry's id is its name until another is stored, so a list that a person wrote needs none.

use serde_json::Value;

use super::{EntryId, Field, Record};

/// No field's key has a space.
pub(super) const ID: &str = "entry id";

/// Each entry with an id that no other in the list has, and without that id among its values.
pub(super) fn identified(entries: Vec<Record>) -> Vec<(EntryId, Record)> {
    let stored = |entry: &Record| entry.get(ID).and_then(Value::as_str).map(EntryId::from);
    let reserved: Vec<Option<EntryId>> = entries.iter().map(stored).collect();
    let mut identified: Vec<(EntryId, Record)> = Vec::new();
    for (entry, own) in entries.into_iter().zip(&reserved) {
        let is_free = |id: &EntryId| identified.iter().all(|(other, _)| other != id);
        let id = own.clone().filter(is_free).unwrap_or_else(|| {
            EntryId::after(entry.name(), &|id| is_free(id) && !reserved.iter().flatten().any(|other| other == id))
        });
        identified.push((id, entry.with(ID, ())));
    }
    identified
}

/// The entry as it is stored.
pub(super) fn written((id, entry): (EntryId, Record)) -> Record {
    let differs = *id != *entry.name();
    entry.with(ID, differs.then(|| String::from(id)))
}

impl EntryId {
    /// The name itself if that is free, and otherwise the name with a number.
    pub(crate) fn after(name: &str, is_free: &dyn Fn(&EntryId) -> bool) -> Self {
        let numbered = (2..).map(|number| format!("{name} #{number}").into());
        [name.into()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
    }

    /// For an entry that is made under a stock name, which another tab or the calculator may give to a different one.
    pub(crate) fn random(word: u64) -> Self {
        format!("{:x}", word as u32).into()
    }
}

impl Field {
    /// A list's entries, each with its id. Whatever edits a list reads it here, and writes it with `set_entries`.
    pub(crate) fn identified(&self, record: &Record) -> Vec<(EntryId, Record)> {
        identified(self.entries(record))
    }

    pub(crate) fn set_entries(&self, record: &mut Record, entries: Vec<(EntryId, Record)>) {
        record.set(&self.key, entries.into_iter().map(written).collect::<Vec<_>>());
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn ids(entries: &[Record]) -> Vec<String> {
        identified(entries.to_vec()).into_iter().map(|(id, _)| id.into()).collect()
    }

    fn records(entries: &Value) -> Vec<Record> {
        entries.as_array().unwrap().iter().map(Record::from).collect()
    }

    #[test]
    fn no_two_entries_share_an_id_whatever_is_stored() {
        let entries = json!([
            {"name": "Axe"}, {"name": "Bow", ID: "Axe"}, {"name": "Axe"}, {"name": "Club", ID: "Axe"}, {ID: 7}, {},
        ]);
        assert_eq!(ids(&records(&entries)), ["Axe #2", "Axe", "Axe #3", "Club", "Unnamed", "Unnamed #2"]);
    }

    #[test]
    fn an_id_is_stored_only_while_the_name_does_not_give_it() {
        let renamed = |entry: Record, name: &str| {
            let (id, entry) = identified(vec![entry]).remove(0);
            written((id, entry.with("name", name)))
        };
        let axe = Record::default().with("name", "Axe");
        let hatchet = renamed(axe.clone(), "Hatchet");
        assert_eq!(ids(std::slice::from_ref(&hatchet)), ["Axe"]);
        assert_eq!(renamed(hatchet, "Axe"), axe);
    }

    #[test]
    fn a_namesake_keeps_its_id_when_the_one_before_it_goes() {
        let mut entries = identified(records(&json!([{"name": "Axe"}, {"name": "Axe"}])));
        assert_eq!(ids(&[written(entries.remove(1))]), ["Axe #2"]);
    }
}
