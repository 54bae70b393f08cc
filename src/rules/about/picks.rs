//! What an action picks from the lists on a sheet, followed through any change to them.
//!
//! An action is stored, and read by the rules, with a weapon's place and with skills' names. Those hold for one version
//! of a sheet only. So to cross to another, each pick is given its entries' ids, and is then pointed at them again.

use serde_json::Value;

use super::About;
use crate::schema::{Action, EntryId, Field, Kind, Merge, Patch, Record, Sheet, same_name};

/// Where an action keeps the ids of what a field picks. No field's key has a space.
fn ids_key(pick: &Field) -> String {
    format!("{} id", pick.key)
}

impl About {
    /// Each field of an action that picks from a list on the sheet, with that list.
    pub(crate) fn picks(&self) -> impl Iterator<Item = (&Field, &Field)> {
        self.attack.iter().chain(&self.defence).filter_map(|field| match &field.kind {
            Kind::Pick { list, .. } | Kind::Picks { list, .. } => Some((field, list)),
            _ => None,
        })
    }

    /// The action, with the ids of the entries that it picks on this sheet.
    pub(crate) fn picks_by_id(&self, sheet: &Record, action: &Record) -> Action {
        let mut with_ids = action.clone();
        for (pick, list) in self.picks() {
            with_ids.set(&ids_key(pick), picked_ids(pick, &list.in_play(sheet), action));
        }
        Action(with_ids)
    }

    /// Undoes `picks_by_id`, on any version of the sheet. What is no longer on it is no longer picked.
    pub(crate) fn picks_by_place(&self, sheet: &Record, with_ids: &Record) -> Action {
        let mut action = with_ids.clone();
        for (pick, list) in self.picks() {
            if let Some(ids) = with_ids.get(&ids_key(pick)) {
                point_at(ids, pick, &list.in_play(sheet), &mut action);
                action.set(&ids_key(pick), ());
            }
        }
        Action(action)
    }

    /// Has an action that was chosen on a sheet as it `was` pick the same entries on the sheet as it is `now`.
    pub(crate) fn follow_picks(&self, was: &Record, now: &Record, action: &mut Record) {
        *action = self.picks_by_place(now, &self.picks_by_id(was, action)).0;
    }

    /// As `picks_by_id`, for a sheet's usual action.
    pub(crate) fn by_id(&self, sheet: &Record) -> Sheet {
        self.with_usual(sheet, self.picks_by_id(sheet, &self.usual.group(sheet)))
    }

    /// Undoes `by_id`, whatever has been done to the sheet's lists since.
    pub(crate) fn by_place(&self, sheet: &Record) -> Sheet {
        self.with_usual(sheet, self.picks_by_place(sheet, &self.usual.group(sheet)))
    }

    fn with_usual(&self, sheet: &Record, usual: Action) -> Sheet {
        if usual.0 == self.usual.group(sheet) {
            return Sheet(sheet.clone());
        }
        Sheet(sheet.clone()).with(&self.usual.key, Some(usual).filter(|usual| !usual.is_empty()))
    }

    /// As `by_id`, for a sheet that grew from `base`. To pick no weapon only because there was none, or
    /// because the usual one is gone, is nobody's choice, and so is no change.
    fn by_id_since(&self, base: &Record, sheet: &Record) -> Sheet {
        let before = self.picks_by_id(base, &self.usual.group(base));
        let mut usual = self.picks_by_id(sheet, &self.usual.group(sheet));
        for (pick, list) in self.picks().filter(|(pick, _)| matches!(pick.kind, Kind::Pick { .. })) {
            let was = before.get(&ids_key(pick));
            let is_there = |id: &str| list.in_play(sheet).iter().any(|(other, _)| **other == *id);
            let is_gone = was.is_none_or(|was| was.as_str().is_some_and(|id| !is_there(id)));
            if is_gone && pick.given(&usual).is_none() {
                usual.set(&ids_key(pick), was.cloned());
            }
        }
        self.with_usual(sheet, usual)
    }

    /// Edits one of a sheet's lists. Its usual action goes on picking what it picked.
    pub(crate) fn edit_list(&self, list: &Field, sheet: &mut Record, edit: impl FnOnce(&mut Vec<(EntryId, Record)>)) {
        let mut entries = list.identified(sheet);
        edit(&mut entries);
        let mut edited = self.by_id(sheet);
        list.set_entries(&mut edited, entries);
        *sheet = self.by_place(&edited).0;
    }

    /// As `Merge::fields`, for sheets.
    pub(crate) fn merged(&self, merge: &mut Merge, versions: [&Sheet; 3]) -> Sheet {
        let with_ids = versions.map(|version| self.by_id_since(versions[0], version));
        self.by_place(&merge.fields::<Sheet>(with_ids.each_ref()))
    }

    /// An edit of a sheet, for `apply`.
    pub(crate) fn patch(&self, before: &Record, after: &Record) -> Patch {
        Patch::between(&self.by_id(before), &self.by_id_since(before, after))
    }

    /// Writes an edit onto a sheet that may have moved on since.
    pub(crate) fn apply(&self, patch: &Patch, sheet: &mut Record) {
        if !patch.is_empty() {
            let mut edited = self.by_id(sheet);
            patch.apply(&mut edited);
            *sheet = self.by_place(&edited).0;
        }
    }
}

/// For a `Pick`, one id, `false` where it picks none, or `true` where it is left open. For `Picks`, a list of them.
fn picked_ids(pick: &Field, entries: &[(EntryId, Record)], action: &Record) -> Option<Value> {
    if entries.is_empty() {
        return None;
    }
    if let Kind::Picks { .. } = pick.kind {
        let id_of = |name| entries.iter().find(|(_, entry)| same_name(entry.name(), name)).map_or(name, |(id, _)| id);
        let ids: Vec<&str> = pick.names(action).into_iter().map(id_of).collect();
        return (!ids.is_empty()).then(|| ids.into());
    }
    match pick.given(action).map(usize::try_from) {
        Some(Ok(place)) => entries.get(place).map(|(id, _)| Value::from(&**id)),
        Some(Err(_)) => Some(false.into()),
        None => Some(true.into()),
    }
}

/// Leaves a pick that already points at these ids as it was written.
fn point_at(ids: &Value, pick: &Field, entries: &[(EntryId, Record)], action: &mut Record) {
    let place_of = |id: &Value| entries.iter().position(|(other, _)| id.as_str() == Some(other));
    if let Value::Array(ids) = ids {
        let names: Vec<&str> = ids.iter().filter_map(place_of).map(|place| entries[place].1.name()).collect();
        let picked = pick.names(action);
        let is_right = picked.len() == names.len() && picked.iter().zip(&names).all(|(old, new)| same_name(old, new));
        if !is_right {
            action.set(&pick.key, Some(names).filter(|names| !names.is_empty()));
        }
        return;
    }
    let place = if *ids == false { Some(-1) } else { place_of(ids).map(|place| place as i32) };
    if place != pick.given(action) {
        action.set(&pick.key, place);
    }
}
