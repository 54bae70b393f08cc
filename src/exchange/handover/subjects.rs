//! What a player's edits are weighed by, and which entries are the same one in each version.

use crate::schema::{EntryId, Field, Record, SheetId, same_name};

/// A part of a campaign whose edits a player keeps or gives up together.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum MergeSubject {
    /// With the rulebook and the campaign's name.
    Rules,
    Condition(EntryId),
    Sheet(SheetId),
}

/// A player and a GM who each add an Axe mean the same axe. It goes by the GM's id, and is as the player has it.
pub(super) fn with_namesakes_paired(list: &Field, mut versions: [Record; 3]) -> [Record; 3] {
    let stored = versions.each_ref().map(|record| list.identified(record));
    let [mut base, gms, mut players] = stored.clone();
    let has = |entries: &[(EntryId, Record)], id: &EntryId| entries.iter().any(|(other, _)| other == id);
    for (id, entry) in &gms {
        let is_namesake = |(other, own): &(EntryId, Record)| same_name(own.name(), entry.name()) && !has(&gms, other);
        if !has(&players, id)
            && !has(&base, id)
            && let Some(place) = players.iter().position(is_namesake)
        {
            let old = std::mem::replace(&mut players[place].0, id.clone());
            base.iter_mut().filter(|(other, _)| *other == old).for_each(|(other, _)| other.clone_from(id));
        }
        if has(&players, id) && !has(&base, id) {
            base.push((id.clone(), entry.clone()));
        }
    }
    for (place, entries) in [(0, base), (2, players)] {
        if entries != stored[place] {
            list.set_entries(&mut versions[place], entries);
        }
    }
    versions
}
