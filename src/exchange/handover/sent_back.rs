//! A player's sheet on its way back. Only what the player changed is written onto the GM's.

use super::merging::{joined_notes, merged_sheet};
use super::review::sheet_changes;
use super::{conditions, last_taken};
use crate::campaign::{Campaign, ReturnedSheet};
use crate::exchange::envelope::is_id;
use crate::exchange::excerpt::{Excerpt, SentBack};
use crate::rules::aids::{CONDITIONS, Condition, copies, unlink};
use crate::rules::sheet::{NOTES, without_notes};
use crate::rules::{About, Conversion};
use crate::schema::{Record, Sheet, SheetId, check, limits};

impl SentBack {
    /// `sheet` is the one with this id, and is given its own copy of each condition that the GM lacks.
    pub(in crate::exchange) fn of(campaign: &Campaign, id: &SheetId, sheet: &mut Sheet) -> Option<Self> {
        let taken = campaign.taken()?;
        let own = conditions::own_on(sheet, campaign, &last_taken(campaign));
        copies::follow(&own, sheet);
        let mut aids = Record::default();
        Condition::store(&own, &mut aids);
        Some(SentBack {
            by: taken.copy.clone(),
            edition: taken.edition,
            base: taken.sheets.get(id).cloned(),
            sent: 0,
            aids,
        })
    }

    pub(in crate::exchange) fn check(&self) -> Result<(), String> {
        check([&*CONDITIONS], &self.aids)?;
        if is_id(&self.by) { Ok(()) } else { Err("It does not say which player's copy it is from.".to_owned()) }
    }
}

impl Excerpt {
    /// Its first sheet, in the terms of a campaign's rules.
    pub(crate) fn sheet_for(&self, campaign: &Campaign) -> Result<(SheetId, Sheet), String> {
        let (id, sheet) = self.sheets.first().ok_or("This link holds no sheet.")?;
        Ok((id.clone(), self.converted(sheet, campaign)))
    }

    /// The same for a campaign that it was not sent back to, where its conditions' ids could mean others.
    pub(crate) fn copy_for(&self, campaign: &Campaign) -> Result<Sheet, String> {
        let (_, mut sheet) = self.sheet_for(campaign)?;
        unlink(&mut sheet);
        Ok(sheet)
    }

    /// Whether the GM has taken this sheet from a link that the same player sent later.
    pub(crate) fn is_older_than(&self, campaign: &Campaign) -> bool {
        let (Some(sent), Some((id, _))) = (&self.sent_back, self.sheets.first()) else { return false };
        let returned = campaign.given().unwrap_or_default().returned;
        returned.iter().any(|returned| returned.id == *id && returned.by == sent.by && returned.sent > sent.sent)
    }

    fn converted(&self, sheet: &Sheet, campaign: &Campaign) -> Sheet {
        if self.system == campaign.system {
            return sheet.clone();
        }
        Conversion::between(self.system.about(), campaign.about()).sheet(sheet)
    }

    /// Adds a player's sheet to the GM's campaign, or updates it there. Returns a line for each change.
    pub(crate) fn take_back_into(&self, campaign: &mut Campaign, now: u64) -> Result<Vec<String>, String> {
        let (Some(sent), Some(mut given)) = (&self.sent_back, campaign.given()) else {
            return Err("This sheet was not sent back to this campaign.".to_owned());
        };
        let (id, sheet) = self.sheet_for(campaign)?;
        let is_earlier = |returned: &ReturnedSheet| returned.id == id && returned.by == sent.by;
        let held = campaign.sheets.get(&id).cloned();
        let mut merged = match &held {
            Some(held) => {
                let seen = given.returned.iter().find(|returned| is_earlier(returned) && returned.at > sent.edition);
                let taken = sent.base.as_ref().map(|base| self.converted(base, campaign));
                let base = seen.map(|returned| returned.sheet.clone()).or(taken).unwrap_or_else(|| without_notes(held));
                with_players_edits(campaign.about(), [&base, held, &sheet])
            }
            None if campaign.sheets.len() >= limits::SHEETS => {
                return Err(format!("A campaign holds at most {} sheets.", limits::SHEETS));
            }
            None => sheet.clone(),
        };
        campaign.about().check_sheet(&merged)?;
        let mut added = Vec::new();
        for condition in Condition::all(&self.converted(&Sheet(sent.aids.clone()), campaign)) {
            // Where the GM has one of its name, or no room, the sheet's own copy serves.
            if !campaign.conditions().iter().any(|kept| kept.is(&condition))
                && campaign.keep_condition(&condition).is_ok()
            {
                added.push(format!("A new condition: “{}”", condition.describe(campaign.about())));
            }
        }
        if held.as_ref() != Some(&merged) {
            campaign.follow_conditions(&mut merged);
        }
        campaign.put_sheet(&id, merged);
        let changes = [sheet_changes(campaign.about(), held.as_ref(), campaign.sheets.get(&id)), added].concat();
        given.returned.retain(|returned| !is_earlier(returned) && campaign.sheets.contains_key(&returned.id));
        given.returned.push(ReturnedSheet { id: id.clone(), by: sent.by.clone(), at: now, sent: sent.sent, sheet });
        campaign.set_given(&given);
        Ok(changes)
    }
}

fn with_players_edits(about: &About, versions: [&Sheet; 3]) -> Sheet {
    merged_sheet(about, versions.map(without_notes).each_ref()).with(&NOTES.key, joined_notes(versions))
}
