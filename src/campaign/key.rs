//! The names under which a library's documents are stored. docs/internals/storage.md lists them.

use std::fmt;

use crate::schema::{CampaignId, FightId, SheetId};

const PREFIX: &str = "reckoner:";

/// These sort with each campaign's head before its contents.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Key {
    In(CampaignId, Part),
    Settings,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Part {
    Head,
    Sheet(SheetId),
    Fight(FightId),
    Calculator,
    Lab,
    Workshop,
}

/// What a name in storage stands for.
pub(super) enum Named {
    Document(Key),
    /// A page of the log of the fight with this key.
    Page(Key),
    Rulebook(CampaignId),
    Unknown,
    AnotherApps,
}

/// Whether what is stored under this name is a table's own rulebook.
pub(crate) fn is_a_rulebook(name: &str) -> bool {
    matches!(Named::parse(name), Named::Rulebook(_))
}

impl Named {
    pub(super) fn parse(name: &str) -> Named {
        let Some(name) = name.strip_prefix(PREFIX) else { return Named::AnotherApps };
        let (campaign, part) = match name.split(':').collect::<Vec<_>>()[..] {
            ["settings"] => return Named::Document(Key::Settings),
            [campaign, "log", id, _] => return Named::Page(Key::In(campaign.into(), Part::Fight(id.into()))),
            [campaign, "rulebook", _] => return Named::Rulebook(campaign.into()),
            [campaign, "campaign"] => (campaign, Part::Head),
            [campaign, "sheet", id] => (campaign, Part::Sheet(id.into())),
            [campaign, "fight", id] => (campaign, Part::Fight(id.into())),
            [campaign, "calculator"] => (campaign, Part::Calculator),
            [campaign, "lab"] => (campaign, Part::Lab),
            [campaign, "workshop"] => (campaign, Part::Workshop),
            _ => return Named::Unknown,
        };
        Named::Document(Key::In(campaign.into(), part))
    }

    /// The document that it is, or is a page of.
    pub(super) fn key(self) -> Option<Key> {
        match self {
            Named::Document(key) | Named::Page(key) => Some(key),
            Named::Rulebook(_) | Named::Unknown | Named::AnotherApps => None,
        }
    }

    pub(super) fn campaign(self) -> Option<CampaignId> {
        match self {
            Named::Rulebook(campaign) => Some(campaign),
            other => other.key()?.campaign().cloned(),
        }
    }
}

impl Key {
    pub(super) fn campaign(&self) -> Option<&CampaignId> {
        match self {
            Key::In(campaign, _) => Some(campaign),
            Key::Settings => None,
        }
    }

    pub(super) fn is_head(&self) -> bool {
        matches!(self, Key::In(_, Part::Head))
    }

    /// The head of the campaign whose contents it names.
    pub(super) fn head(&self) -> Option<Key> {
        self.campaign().filter(|_| !self.is_head()).map(|campaign| Key::In(campaign.clone(), Part::Head))
    }

    /// The name of a rulebook in the same campaign.
    pub(super) fn rulebook(&self, label: &str) -> String {
        format!("{PREFIX}{}:rulebook:{label}", self.campaign().map_or("", |campaign| campaign))
    }

    /// The name of one page of a fight's log.
    pub(super) fn page(&self, label: &str) -> String {
        format!("{}:{label}", self.to_string().replacen(":fight:", ":log:", 1))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Key::In(campaign, part) = self else { return write!(formatter, "{PREFIX}settings") };
        write!(formatter, "{PREFIX}{campaign}:")?;
        match part {
            Part::Head => formatter.write_str("campaign"),
            Part::Sheet(id) => write!(formatter, "sheet:{id}"),
            Part::Fight(id) => write!(formatter, "fight:{id}"),
            Part::Calculator => formatter.write_str("calculator"),
            Part::Lab => formatter.write_str("lab"),
            Part::Workshop => formatter.write_str("workshop"),
        }
    }
}
