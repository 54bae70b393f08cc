//! The kinds of link. docs/internals/sharing.md describes them.

mod rulebook;

pub(crate) use rulebook::SentRulebook;
use serde::{Deserialize, Serialize};

use super::envelope::{self, LinkFault};
use super::excerpt::Excerpt;
use super::fight_link::{FightLink, PlayersLink};
use super::handover::{Handover, News, SentMove};
use super::origin::Origin;
use super::published::Published;
use super::turns_link::TurnsLink;
use crate::campaign::{Campaign, migration};
use crate::rules::Ruleset;
use crate::schema::{SheetId, json};

/// The key beside the one that names a link's kind.
const FROM: &str = "from";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    pub from: Origin,
    pub shared: Shared,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Shared {
    Calculation(Excerpt),
    Sheet(Excerpt),
    Lab(Excerpt),
    Fight(Box<FightLink>),
    Turns(Box<TurnsLink>),
    Players(PlayersLink),
    Campaign(Handover),
    News(Box<News>),
    Move(Box<SentMove>),
    Calculator(Box<Published>),
    /// Any text, faults and all.
    Rulebook(Ruleset),
}

impl Link {
    pub(crate) fn of(campaign: &Campaign, shared: Shared) -> Self {
        Link { from: Origin::of(campaign), shared }
    }

    /// Notes when a sheet is sent back, so that the GM can tell which of two links is the later.
    pub(crate) fn sent_at(mut self, now: u64) -> Self {
        if let Shared::Sheet(Excerpt { sent_back: Some(sent_back), .. }) = &mut self.shared {
            sent_back.sent = now;
        }
        self
    }

    /// The campaign for its players, as its `Given` says.
    pub(crate) fn handover(campaign: &Campaign, now: u64) -> Self {
        Link { from: Origin::as_gm(campaign), shared: Shared::Campaign(Handover::of(campaign, now)) }
    }

    /// The text that follows `#/open/`.
    pub(crate) fn write(&self) -> Result<String, LinkFault> {
        let mut value = json::encode(&self.shared);
        if self.from != Origin::default() {
            value[FROM] = json::encode(&self.from);
        }
        envelope::seal(&value)
    }

    pub(crate) fn read(text: &str) -> Result<Self, LinkFault> {
        let mut value = migration::link(envelope::version(text)?, envelope::open(text)?);
        let from = value.as_object_mut().and_then(|keys| keys.remove(FROM));
        let from = from.map_or(Ok(Origin::default()), json::decode).map_err(LinkFault::Invalid)?;
        json::decode(value).and_then(|shared| Link { from, shared }.checked()).map_err(LinkFault::Invalid)
    }

    fn checked(self) -> Result<Self, String> {
        self.from.check()?;
        match &self.shared {
            Shared::Calculation(excerpt) | Shared::Sheet(excerpt) | Shared::Lab(excerpt) => excerpt.check()?,
            Shared::Fight(link) => link.check()?,
            Shared::Turns(link) => link.check()?,
            Shared::Players(link) => link.check()?,
            Shared::Campaign(handover) => handover.check(&self.from)?,
            Shared::News(news) => news.check()?,
            Shared::Move(sent) => sent.check()?,
            Shared::Calculator(published) => published.check()?,
            Shared::Rulebook(_) => {}
        }
        Ok(self)
    }
}

impl Shared {
    pub(crate) fn calculation(campaign: &Campaign) -> Self {
        Shared::Calculation(Excerpt::calculation(campaign))
    }

    pub(crate) fn sheet(campaign: &Campaign, id: &SheetId) -> Self {
        Shared::Sheet(Excerpt::sheet(campaign, id))
    }

    pub(crate) fn lab(campaign: &Campaign) -> Self {
        Shared::Lab(Excerpt::lab(campaign))
    }

    pub(crate) fn comparison(campaign: &Campaign) -> Self {
        Shared::Lab(Excerpt::comparison(campaign))
    }

    /// The latest turns of a fight, its news and a move leave that to the receiver's copy.
    pub(crate) fn system(&self) -> Option<&Ruleset> {
        match self {
            Shared::Calculation(excerpt) | Shared::Sheet(excerpt) | Shared::Lab(excerpt) => Some(&excerpt.system),
            Shared::Fight(link) => Some(&link.fight.system),
            Shared::Turns(link) => link.carried().map(|fight| &fight.system),
            Shared::Players(link) => Some(&link.system),
            Shared::Campaign(handover) => Some(&handover.system),
            Shared::Calculator(published) => Some(&published.excerpt.system),
            Shared::Rulebook(system) => Some(system),
            Shared::News(_) | Shared::Move(_) => None,
        }
    }

    pub(super) fn rulebook(&self) -> Option<&str> {
        self.system()?.text()
    }
}
