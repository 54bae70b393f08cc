//! The names under which a library's documents are stored. docs/internals/storage.md lists them.

use std::fmt;

use crate::schema::{CampaignId, FightId, SheetId};

const PREFIX: &str = "reckoner:";

/// These sort with each campaign's head before its contents.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Key {
    In(CampaignId, DocumentKind),
    Settings,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum DocumentKind {
    Head,
    Sheet(SheetId),
    Fight(FightId),
    Calculator,
    Lab,
    Workshop,
}

/// What a name in storage stands for.
pub(super) enum StoredName {
    Document(Key),
    /// A page of the log of the fight with this key.
    Page(Key),
    Rulebook(CampaignId),
    Unknown,
    AnotherApps,
}

/// Whether what is stored under this name is a table's own rulebook.
pub(crate) fn is_a_rulebook(name: &str) -> bool {
    matches!(StoredName::parse(name), StoredName::Rulebook(_))
}

impl StoredName {
    pub(super) fn parse(name: &str) -> StoredName {
        let Some(name) = name.strip_prefix(PREFIX) else { return StoredName::AnotherApps };
        let (campaign, part) = match name.split(':').collect::<Vec<_>>()[..] {
            ["settings"] => return StoredName::Document(Key::Settings),
            [campaign, "log", id, _] => {
                return StoredName::Page(Key::In(campaign.into(), DocumentKind::Fight(id.into())));
            }
            [campaign, "rulebook", _] => return StoredName::Rulebook(campaign.into()),
            [campaign, "campaign"] => (campaign, DocumentKind::Head),
            [campaign, "sheet", id] => (campaign, DocumentKind::Sheet(id.into())),
            [campaign, "fight", id] => (campaign, DocumentKind::Fight(id.into())),
            [campaign, "calculator"] => (campaign, DocumentKind::Calculator),
            [campaign, "lab"] => (campaign, DocumentKind::Lab),
            [campaign, "workshop"] => (campaign, DocumentKind::Workshop),
            _ => return StoredName::Unknown,
        };
        StoredName::Document(Key::In(campaign.into(), part))
    }

    /// The document that it is, or is a page of.
    pub(super) fn key(self) -> Option<Key> {
        match self {
            StoredName::Document(key) | StoredName::Page(key) => Some(key),
            StoredName::Rulebook(_) | StoredName::Unknown | StoredName::AnotherApps => None,
        }
    }

    pub(super) fn campaign(self) -> Option<CampaignId> {
        match self {
            StoredName::Rulebook(campaign) => Some(campaign),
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
        matches!(self, Key::In(_, DocumentKind::Head))
    }

    /// The head of the campaign whose contents it names.
    pub(super) fn head(&self) -> Option<Key> {
        self.campaign().filter(|_| !self.is_head()).map(|campaign| Key::In(campaign.clone(), DocumentKind::Head))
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
            DocumentKind::Head => formatter.write_str("campaign"),
            DocumentKind::Sheet(id) => write!(formatter, "sheet:{id}"),
            DocumentKind::Fight(id) => write!(formatter, "fight:{id}"),
            DocumentKind::Calculator => formatter.write_str("calculator"),
            DocumentKind::Lab => formatter.write_str("lab"),
            DocumentKind::Workshop => formatter.write_str("workshop"),
        }
    }
}
