//! A campaign's conditions on their way to a player, and back.

use super::subjects::{MergeSubject, with_namesakes_paired};
use crate::campaign::Campaign;
use crate::rules::aids::{CONDITIONS, Condition, ITEMS, copies};
use crate::schema::{EntryId, Merge, Record, Sheet, SortedSet, limits};

/// The GM's conditions with a player's edits, but for those that the player `gives_up`. Each version is a record of
/// conditions: as the player last took them, as the GM now has them, and as the player does.
pub(super) fn merged(versions: [Record; 3], gives_up: &dyn Fn(&MergeSubject) -> bool) -> Result<Record, String> {
    let [base, theirs, ours] = with_namesakes_paired(&CONDITIONS, versions).map(|aids| CONDITIONS.identified(&aids));
    let mut seen = SortedSet::new();
    let mut entries = Vec::new();
    for (id, _) in theirs.iter().chain(&ours).filter(|(id, _)| seen.insert(id.clone())) {
        let find =
            |list: &[(EntryId, Record)]| list.iter().find(|(other, _)| other == id).map(|(_, found)| found.clone());
        let merged = match [&base, &theirs, &ours].map(|list| find(list)) {
            // One of the player's own making is not the GM's to rule on.
            [None, None, ours] => ours,
            [_, theirs, _] if gives_up(&MergeSubject::Condition(id.clone())) => theirs,
            [Some(base), Some(theirs), Some(ours)] => Some(Merge::default().fields([&base, &theirs, &ours])),
            versions => Merge::default().whole(versions),
        };
        entries.extend(merged.map(|record| (id.clone(), record)));
    }
    if entries.len() > limits::LIST {
        return Err(format!("With the GM's, your copy would be past the limit of {} conditions.", limits::LIST));
    }
    let mut aids = Record::default();
    CONDITIONS.set_entries(&mut aids, entries);
    Ok(aids)
}

/// The conditions of a player's own making that a sheet bears, or that its items give or remove.
pub(super) fn own_on(sheet: &Sheet, own: &Campaign, taken: &Campaign) -> Vec<Condition> {
    let known = own.conditions();
    let mut named = Condition::all(sheet);
    named.extend(ITEMS.entries(sheet).iter().filter_map(|item| copies::named_by(item, &known).cloned()));
    let gms = taken.conditions();
    let is_among = |condition: &Condition, list: &[Condition]| list.iter().any(|other| other.id() == condition.id());
    known.iter().filter(|condition| is_among(condition, &named) && !is_among(condition, &gms)).cloned().collect()
}
