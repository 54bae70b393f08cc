//! A library as separate documents, each of which is saved, merged and undone on its own.

use std::sync::Arc;

use super::key::{DocumentKind, Key};
use super::{Calculation, Campaign, Head, LabSetup, Library, Settings, Workshop};
use crate::fight::Fight;
use crate::rules::sheet::{self, NAME, NOTES, PLAYER};
use crate::rules::{Ruleset, SystemId};
use crate::schema::{CampaignId, Sheet, SortedMap, check};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Document {
    Settings(Settings),
    Head(Head, Ruleset),
    Sheet(Sheet),
    Fight(Arc<Fight>),
    Calculation(Box<Calculation>),
    Lab(LabSetup),
    Workshop(Workshop),
}

pub(super) fn is_built_in(system: &Ruleset) -> bool {
    SystemId::ALL.into_iter().any(|built_in| Ruleset::from(built_in) == *system)
}

impl Document {
    /// The default of a document that is stored only once it differs from its default.
    pub(super) fn blank(key: &Key) -> Option<Document> {
        match key {
            Key::Settings => Some(Document::Settings(Settings::default())),
            Key::In(_, DocumentKind::Calculator) => Some(Document::Calculation(Box::default())),
            Key::In(_, DocumentKind::Lab) => Some(Document::Lab(LabSetup::default())),
            Key::In(_, DocumentKind::Workshop) => Some(Document::Workshop(Workshop::default())),
            Key::In(..) => None,
        }
    }

    pub(super) fn unless_blank(self, key: &Key) -> Option<Document> {
        Some(self).filter(|document| Some(document) != Document::blank(key).as_ref())
    }

    /// The system that it is played under, if it says so itself.
    pub(super) fn system(&self) -> Option<&Ruleset> {
        match self {
            Document::Head(_, system) => Some(system),
            Document::Fight(fight) => Some(&fight.system),
            _ => None,
        }
    }

    /// A rulebook's fields can change under a saved value, and then reading holds it to its new range.
    pub(super) fn check(&self, campaigns: &Ruleset) -> Result<(), String> {
        match self {
            Document::Head(head, system) if is_built_in(system) => check(&system.about().switches, &head.rules),
            Document::Sheet(sheet) if is_built_in(campaigns) => campaigns.about().check_sheet(sheet),
            Document::Sheet(sheet) => check([&*NAME, &PLAYER, &NOTES], sheet),
            Document::Fight(fight) => fight.check(),
            _ => Ok(()),
        }
    }

    /// What people call it.
    pub(super) fn title(&self) -> &str {
        match self {
            Document::Settings(_) => "Settings",
            Document::Head(..) => "Name and rule options",
            Document::Sheet(sheet) => sheet::name(sheet),
            Document::Fight(fight) => &fight.name,
            Document::Calculation(_) => "Calculator",
            Document::Lab(_) => "Lab",
            Document::Workshop(_) => "Draft rulebook",
        }
    }
}

impl Campaign {
    pub(super) fn document(&self, part: &DocumentKind) -> Option<Document> {
        match part {
            DocumentKind::Head => Some(Document::Head(self.head.clone(), self.system.clone())),
            DocumentKind::Sheet(id) => self.sheets.get(id).cloned().map(Document::Sheet),
            DocumentKind::Fight(id) => self.fights.get(id).cloned().map(Document::Fight),
            DocumentKind::Calculator => Some(Document::Calculation(self.calculation.clone().into())),
            DocumentKind::Lab => Some(Document::Lab(self.lab.clone())),
            DocumentKind::Workshop => Some(Document::Workshop(self.workshop.clone())),
        }
    }

    pub(super) fn set_document(&mut self, part: &DocumentKind, document: Option<Document>) {
        match (part, document) {
            (_, Some(Document::Head(head, system))) => (self.head, self.system) = (head, system),
            (_, Some(Document::Calculation(calculation))) => self.calculation = *calculation,
            (_, Some(Document::Lab(lab))) => self.lab = lab,
            (_, Some(Document::Workshop(workshop))) => self.workshop = workshop,
            (DocumentKind::Sheet(id), Some(Document::Sheet(sheet))) => self.sheets.extend([(id.clone(), sheet)]),
            (DocumentKind::Fight(id), Some(Document::Fight(fight))) => self.fights.extend([(id.clone(), fight)]),
            (DocumentKind::Sheet(id), _) => drop(self.sheets.remove(id)),
            (DocumentKind::Fight(id), _) => drop(self.fights.remove(id)),
            (DocumentKind::Calculator, _) => self.calculation = Calculation::default(),
            (DocumentKind::Lab, _) => self.lab = LabSetup::default(),
            (DocumentKind::Workshop, _) => self.workshop = Workshop::default(),
            (DocumentKind::Head, _) => {}
        }
    }

    fn parts_unlike(&self, other: &Campaign) -> Vec<DocumentKind> {
        fn unlike<Id: Ord + Clone, T: Eq>(one: &SortedMap<Id, T>, other: &SortedMap<Id, T>) -> Vec<Id> {
            if one == other {
                return Vec::new();
            }
            let changed = one.iter().filter(|(id, value)| other.get(id) != Some(value)).map(|(id, _)| id);
            changed.chain(other.keys().filter(|id| !one.contains_key(id))).cloned().collect()
        }
        let mut parts = Vec::new();
        parts.extend(
            (self.id != other.id || self.head != other.head || self.system != other.system)
                .then_some(DocumentKind::Head),
        );
        parts.extend(unlike(&self.sheets, &other.sheets).into_iter().map(DocumentKind::Sheet));
        parts.extend(unlike(&self.fights, &other.fights).into_iter().map(DocumentKind::Fight));
        parts.extend((self.calculation != other.calculation).then_some(DocumentKind::Calculator));
        parts.extend((self.lab != other.lab).then_some(DocumentKind::Lab));
        parts.extend((self.workshop != other.workshop).then_some(DocumentKind::Workshop));
        parts
    }
}

impl Library {
    pub(super) fn document(&self, key: &Key) -> Option<Document> {
        let document = match key {
            Key::Settings => Document::Settings(self.settings.clone()),
            Key::In(id, part) => self.campaign(id)?.document(part)?,
        };
        document.unless_blank(key)
    }

    /// Contents that have no head make a campaign of their own, and a campaign goes only once it is empty.
    pub(super) fn set_document(&mut self, key: &Key, document: Option<Document>) {
        let Key::In(id, part) = key else {
            self.settings =
                if let Some(Document::Settings(settings)) = document { settings } else { Settings::default() };
            return;
        };
        if let (None, Some(document)) = (self.campaign(id), &document) {
            let system = self.system_of(key).ok().or_else(|| document.system().cloned()).unwrap_or_default();
            let head = Head { name: "Recovered campaign".to_owned(), ..Head::default() };
            self.put(Campaign { id: id.clone(), system, head, ..Campaign::default() });
        }
        let Some(campaign) = self.campaign_mut(id) else { return };
        let is_empty = campaign.sheets.is_empty() && campaign.fights.is_empty() && campaign.workshop.draft.is_none();
        if key.is_head() && document.is_none() && is_empty {
            self.remove(id);
        } else {
            campaign.set_document(part, document);
        }
    }

    /// The system that a document is checked against. A campaign that is not held yet has it in its id.
    pub(super) fn system_of(&self, key: &Key) -> Result<Ruleset, String> {
        let Some(id) = key.campaign() else { return Ok(Ruleset::default()) };
        match self.campaign(id) {
            Some(campaign) => Ok(campaign.system.clone()),
            None => SystemId::from_key(id.split('.').next().unwrap_or_default()).map(Ruleset::from),
        }
    }

    /// The documents in which two libraries differ. A campaign that both share is passed over without a look inside.
    pub(super) fn keys_unlike(&self, other: &Library) -> Vec<Key> {
        let none = Arc::default();
        let mut keys = Vec::new();
        let mut compare = |id: &CampaignId, one: &Arc<Campaign>, other: &Arc<Campaign>| {
            if !Arc::ptr_eq(one, other) {
                keys.extend(one.parts_unlike(other).into_iter().map(|part| Key::In(id.clone(), part)));
            }
        };
        for campaign in &self.campaigns {
            compare(&campaign.id, campaign, other.campaign(&campaign.id).unwrap_or(&none));
        }
        for gone in other.campaigns.iter().filter(|campaign| self.campaign(&campaign.id).is_none()) {
            compare(&gone.id, gone, &none);
        }
        keys.extend((self.settings != other.settings).then_some(Key::Settings));
        keys
    }
}
