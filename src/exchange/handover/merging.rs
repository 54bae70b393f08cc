//! A later hand-over merged into a player's copy. Where both changed one value, the player's stands.

use super::subjects::{MergeSubject, with_namesakes_paired};
use super::{Handover, conditions, last_taken};
use crate::campaign::{Campaign, TakenCampaign};
use crate::exchange::envelope;
use crate::exchange::origin::Origin;
use crate::rules::aids::CONDITIONS;
use crate::rules::sheet::{NOTES, without_notes};
use crate::rules::{About, Ruleset};
use crate::schema::{Kind, Merge, Sheet, SheetId, SortedSet, json, limits};

pub(super) fn digest(system: &Ruleset) -> String {
    envelope::digest(json::encode(system))
}

/// The campaign as it would be under another version of its rules.
pub(super) fn under(system: &Ruleset, now: u64, mut campaign: Campaign) -> Campaign {
    campaign.play_by(system.clone(), now);
    campaign
}

impl Handover {
    pub(super) fn merged_into(
        &self,
        from: &Origin,
        held: &Campaign,
        gives_up: &dyn Fn(&MergeSubject) -> bool,
    ) -> Result<Campaign, String> {
        if let Some(why) = self.system.fault().filter(|_| held.system.fault().is_none()) {
            return Err(format!("Your copy stays as it is, since this one's rules cannot be played. {why}"));
        }
        let taken = held.taken().cloned().unwrap_or_default();
        let has_own_rulebook = digest(&held.system) != taken.system && !gives_up(&MergeSubject::Rules);
        let system = if has_own_rulebook { &held.system } else { &self.system };
        let versions = [held.clone(), self.as_campaign(from), last_taken(held), self.seen_by_the_gm(&taken)];
        let [mut own, mut given, mut last, mut seen] = versions.map(|version| under(system, self.edition, version));

        if gives_up(&MergeSubject::Rules) {
            (own.head.name, own.head.rules) = (given.head.name.clone(), given.head.rules.clone());
        } else {
            own.head.name = Merge::default().whole([&last, &given, &own].map(|version| version.head.name.clone()));
            own.head.rules = Merge::default().fields([&last, &given, &own].map(|version| &version.head.rules));
        }
        for (id, sheet) in given.sheets.iter_mut() {
            keep_notes(sheet, last.sheets.get(id));
        }
        let as_given = given.clone();
        let aids = conditions::merged([&last, &given, &own].map(Campaign::aids), gives_up)?;
        let is_the_gms = CONDITIONS.identified(&aids) == CONDITIONS.identified(&given.aids());
        let aids = if is_the_gms { given.head.aids.record() } else { aids };
        // Every version's sheets follow the merged conditions, so that no edit of one looks like an edit of a sheet.
        seen.head.aids = given.head.aids.clone();
        for version in [&mut own, &mut given, &mut last, &mut seen] {
            version.set_aids(aids.clone());
        }
        let ids: SortedSet<SheetId> = last.sheets.keys().chain(given.sheets.keys()).cloned().collect();
        for id in ids {
            let known = last.sheets.get(&id);
            let mut base = seen.sheets.get(&id).or(known).cloned();
            if let Some(sheet) = &mut base {
                keep_notes(sheet, known);
            }
            let theirs = given.sheets.get(&id);
            let ours = own.sheets.get(&id);
            let merged = match gives_up(&MergeSubject::Sheet(id.clone())) {
                true => theirs.map(|theirs| with_own_notes(base.as_ref(), theirs, ours)),
                false => with_own_edits(system.about(), [base.as_ref(), theirs, ours]),
            };
            match merged {
                Some(sheet) if ours == Some(&sheet) => {}
                Some(sheet) => own.put_sheet(&id, sheet),
                None => drop(own.sheets.remove(&id)),
            }
        }
        if own.sheets.len() > limits::SHEETS.max(held.sheets.len()) {
            return Err(format!("“{}” would be past the limit of {} sheets.", held.name(), limits::SHEETS));
        }
        own.set_taken(self.as_taken(from, &as_given, &taken));
        Ok(self.with_its_fight(own))
    }

    /// The sheets that this player has sent, and the GM has taken in, since the player's last hand-over was made.
    fn seen_by_the_gm(&self, taken: &TakenCampaign) -> Campaign {
        let since = self.returned.iter().filter(|returned| returned.by == taken.copy && returned.at > taken.edition);
        let sheets = since.map(|returned| (returned.id.clone(), returned.sheet.clone())).collect();
        Campaign { system: self.system.clone(), sheets, ..Campaign::default() }
    }
}

/// Notes that were left out have not been deleted.
fn keep_notes(sheet: &mut Sheet, known: Option<&Sheet>) {
    if let Some(known) = known.filter(|_| sheet.get(&NOTES.key).is_none()) {
        sheet.set(&NOTES.key, known.get(&NOTES.key).cloned());
    }
}

/// To delete a sheet is an edit, and one that was edited outlives the GM's leaving it out.
fn with_own_edits(about: &About, [base, theirs, ours]: [Option<&Sheet>; 3]) -> Option<Sheet> {
    match (base, theirs, ours) {
        (Some(base), Some(theirs), Some(ours)) => Some(merged_sheet(about, [base, theirs, ours])),
        (Some(base), None, Some(ours)) if about.differences(base, ours).is_empty() => None,
        (None, theirs, None) => theirs.cloned(),
        (.., ours) => ours.cloned(),
    }
}

/// To give up one's edits of a sheet is not to give up one's notes on it.
fn with_own_notes(base: Option<&Sheet>, theirs: &Sheet, ours: Option<&Sheet>) -> Sheet {
    let Some(ours) = ours else { return theirs.clone() };
    theirs.clone().with(&NOTES.key, joined_notes([base.unwrap_or(&without_notes(ours)), theirs, ours]))
}

/// A player's notes join any of the GM's that the player has not seen, and never replace them.
pub(super) fn joined_notes(versions: [&Sheet; 3]) -> Option<String> {
    let [seen, gms, players] = versions.map(|sheet| NOTES.text(sheet));
    let notes = if !seen.is_empty() && gms.contains(seen) {
        gms.replacen(seen, players, 1)
    } else if players == seen || gms.contains(players) {
        gms.to_owned()
    } else {
        format!("{gms}\n\n{players}").trim().to_owned()
    };
    Some(notes).filter(|notes| !notes.is_empty())
}

/// A sheet with the changes of both the GM and the player, unless together they are past a limit.
pub(super) fn merged_sheet(about: &About, versions: [&Sheet; 3]) -> Sheet {
    let lists = about.fields().into_iter().filter(|field| matches!(field.kind, Kind::List { .. }));
    let paired =
        lists.fold(versions.map(|sheet| sheet.0.clone()), |records, list| with_namesakes_paired(list, records));
    let merged = about.merged(&mut Merge::default(), paired.map(Sheet).each_ref());
    if about.check_sheet(&merged).is_ok() { merged } else { versions[2].clone() }
}
