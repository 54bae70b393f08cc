use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Campaign;
use crate::rules::SystemId;
use crate::schema::{CampaignId, FightId};

const DAY: u64 = 24 * 60 * 60 * 1000;
/// Safari clears a site after seven days away, so the reminder comes before that.
const BACKUP_DUE: u64 = 5 * DAY;

/// All that one browser holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Library {
    pub settings: Settings,
    pub campaigns: Vec<Arc<Campaign>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    /// The id of the campaign that a new tab opens.
    pub campaign: CampaignId,
    pub theme: Theme,
    pub post_format: PostFormat,
    /// Posts leave out the foes' numbers.
    pub discreet_posts: bool,
    pub posted_working: PostedWorking,
    pub forecast_hidden: bool,
    /// When the first change that no backup holds was made, in milliseconds since 1970.
    pub unbacked_since: Option<u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Theme {
    #[default]
    Device,
    Light,
    Dark,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum PostFormat {
    #[default]
    Plain,
    BbCode,
    Discord,
    Reddit,
}

/// What a fight's post does with the working.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PostedWorking {
    #[default]
    LeftOut,
    InSpoilers,
    InFull,
}

impl Settings {
    pub(crate) fn backup_is_overdue(&self, now: u64) -> bool {
        self.unbacked_since.is_some_and(|since| now.saturating_sub(since) > BACKUP_DUE)
    }
}

impl Library {
    pub(crate) fn campaign(&self, id: &CampaignId) -> Option<&Arc<Campaign>> {
        self.campaigns.iter().find(|campaign| campaign.id == *id)
    }

    pub(crate) fn campaign_mut(&mut self, id: &CampaignId) -> Option<&mut Campaign> {
        self.campaigns.iter_mut().find(|campaign| campaign.id == *id).map(Arc::make_mut)
    }

    /// Adds a campaign, or replaces the one with its id.
    pub(crate) fn put(&mut self, campaign: Campaign) {
        self.remove(&campaign.id);
        let rank = |campaign: &Campaign| {
            let built_in = SystemId::ALL.iter().position(|system| system.about().key == campaign.about().key);
            (built_in.unwrap_or(usize::MAX), campaign.id.clone())
        };
        let place = self.campaigns.partition_point(|other| rank(other) < rank(&campaign));
        self.campaigns.insert(place, Arc::new(campaign));
    }

    pub(crate) fn remove(&mut self, id: &CampaignId) {
        self.campaigns.retain(|campaign| campaign.id != *id);
    }

    /// The campaign that a tab shows when it wants this one.
    pub(crate) fn campaign_or_first(&self, id: &CampaignId) -> Option<&Arc<Campaign>> {
        let wanted = self.campaign(id).filter(|campaign| !campaign.is_set_aside());
        wanted.or_else(|| self.campaigns.iter().find(|campaign| campaign.is_in_use()))
    }

    /// Adds a campaign that came by a link in place of any other such, unless it is held already.
    pub(crate) fn visit(&mut self, campaign: Campaign) {
        self.campaigns.retain(|other| !other.visiting || other.id == campaign.id);
        if self.campaign(&campaign.id).is_none() {
            self.put(campaign);
        }
    }

    /// All that is to be saved.
    pub(crate) fn without_visits(&self) -> Library {
        let campaigns = self.campaigns.iter().filter(|campaign| !campaign.visiting).cloned().collect();
        Library { settings: self.settings.clone(), campaigns }
    }

    /// Keeps each campaign from a link in which more than dice have changed since `before`.
    pub(super) fn keep_visits_worked_in(&mut self, before: &Library) {
        for campaign in self.campaigns.iter_mut().filter(|campaign| campaign.visiting) {
            let is_worked_in = before.campaign(&campaign.id).is_some_and(|old| {
                !old.has_the_work_of(campaign)
                    || old.lab != campaign.lab
                    || old.calculation.is_set_up_unlike(&campaign.calculation)
            });
            if is_worked_in {
                Arc::make_mut(campaign).visiting = false;
            }
        }
    }

    /// A library is never empty: with nothing else, it holds a sample of each system.
    pub(crate) fn stock_if_empty(&mut self) {
        if !self.campaigns.iter().any(|campaign| campaign.is_in_use()) {
            SystemId::ALL.into_iter().for_each(|system| self.put(Campaign::sample(system)));
        }
    }

    /// The campaign that holds a fight, the `preferred` one first.
    pub(crate) fn holder_of(&self, fight: &FightId, preferred: &CampaignId) -> Option<&Arc<Campaign>> {
        let mut campaigns = self.campaign(preferred).into_iter().chain(&self.campaigns);
        campaigns.find(|campaign| !campaign.is_set_aside() && campaign.fights.contains_key(fight))
    }
}
