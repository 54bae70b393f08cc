//! A calculator that its author has published: their rules and some fighters, under a title and a note.

use serde::{Deserialize, Serialize};

use super::excerpt::Excerpt;
use crate::campaign::{Campaign, GmOffer};
use crate::dice::Role;
use crate::schema::{Record, SheetId, json, limits};

/// What the author has typed and ticked.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Publication {
    pub title: String,
    pub note: String,
    pub fighters: Vec<SheetId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Published {
    pub title: String,
    pub note: String,
    pub excerpt: Excerpt,
}

impl Publication {
    /// As the author left it. At first it has the rules' name, and only the two fighters in the calculator.
    pub(crate) fn of(campaign: &Campaign) -> Self {
        let kept = campaign.given().map(|given| given.publication).filter(|kept| !kept.is_empty());
        kept.and_then(|kept| json::decode(kept.into()).ok()).unwrap_or_else(|| Publication {
            title: campaign.about().name.clone(),
            note: String::new(),
            fighters: Role::BOTH.map(|role| campaign.slot(role).source).into(),
        })
    }

    pub(crate) fn keep_in(&self, given: &mut GmOffer) {
        given.publication = Record::from(&json::encode(self));
    }
}

impl Published {
    pub(crate) fn of(campaign: &Campaign) -> Self {
        let Publication { title, note, fighters } = Publication::of(campaign);
        let title = if title.trim().is_empty() { &campaign.about().name } else { title.trim() };
        Published {
            title: title.to_owned(),
            note: note.trim().to_owned(),
            excerpt: Excerpt::calculator(campaign, &fighters),
        }
    }

    pub(super) fn check(&self) -> Result<(), String> {
        if self.title.chars().count() > limits::NAME || self.note.chars().count() > limits::NOTE {
            return Err("Its title or its note is too long.".to_owned());
        }
        self.excerpt.check()
    }
}
