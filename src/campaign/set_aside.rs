//! A version that lost a clash between tabs. It is kept as a campaign that holds nothing else, so it is saved, backed up
//! and restored as any campaign is.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::document::Document;
use super::key::{DocumentKind, Key, StoredName};
use super::store::fingerprint;
use super::{Campaign, FullTranslator, Head, Library, copy_of, random_tag};
use crate::dice::Random;
use crate::fight::Fight;
use crate::rules::sheet::{self, NAME};
use crate::schema::CampaignId;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SetAside {
    /// The name in storage of the document that it is a version of.
    of: String,
    pub(super) title: String,
}

impl Campaign {
    fn set_aside_from(&self) -> Option<Key> {
        StoredName::parse(&self.head.set_aside.as_ref()?.of).key()
    }
}

impl Library {
    /// Where storage is full, a version's head can be saved, and backed up by another tab, without the version.
    pub(crate) fn set_aside(&self) -> impl Iterator<Item = &Arc<Campaign>> {
        self.campaigns.iter().filter(|campaign| match campaign.set_aside_from() {
            Some(Key::In(_, part)) => campaign.document(&part).is_some(),
            _ => campaign.is_set_aside(),
        })
    }

    /// Its id follows from its contents, so two tabs that see one clash set aside one version.
    pub(super) fn put_aside(&mut self, key: &Key, document: Document) {
        let Key::In(id, part) = key else { return };
        let Some(origin) = self.campaign(id).filter(|origin| origin.is_in_use()) else { return };
        let tag = format!("{:x}", fingerprint(&format!("{key}{}", document.contents())));
        let title = format!("{}, set aside from {}", document.title(), origin.name());
        let mut aside = Campaign { system: origin.system.clone(), head: origin.head.clone(), ..Campaign::default() };
        aside.set_document(part, Some(document));
        aside.head.set_aside = Some(SetAside { of: key.to_string(), title });
        self.put(aside.tagged(&tag));
    }

    /// Puts a sheet or a fight back as a copy beside the version that stood, and anything else in that version's place.
    /// If its campaign has gone, it becomes one.
    pub(crate) fn put_back(&mut self, id: &CampaignId, random: &mut Random) -> Result<(), String> {
        let aside = self.campaign(id).cloned().ok_or("That version is no longer here.")?;
        let key = aside.set_aside_from();
        let freed = Campaign { head: Head { set_aside: None, ..aside.head.clone() }, ..Campaign::clone(&aside) };
        let home = key.as_ref().and_then(Key::campaign).and_then(|id| self.campaign_mut(id));
        let (Some(Key::In(_, part)), Some(home)) = (&key, home) else {
            self.put(freed);
            return Ok(());
        };
        let system = if *part == DocumentKind::Head { &aside.system } else { &home.system };
        match freed.document(part).map(|document| document.converted(part, &aside.system, system, &FullTranslator)) {
            Some(Document::Sheet(sheet)) => {
                let name = copy_of(sheet::name(&sheet));
                home.add_sheet(sheet.with(&NAME.key, name), random)?;
            }
            Some(Document::Fight(fight)) => {
                let copy = Fight { name: copy_of(&fight.name), ..Fight::clone(&fight) };
                home.set_document(&DocumentKind::Fight(random_tag(random).into()), Some(Document::Fight(copy.into())));
                home.mirror_saving_throws();
            }
            Some(Document::Head(head, system)) => {
                *home = Campaign { system: system.clone(), ..home.under(&system) };
                home.set_aids(head.aids.record());
                // These go with sheets and with links, which are not being put back.
                let Head { spent_by, given, taken, .. } = home.head.clone();
                home.head = Head { spent_by, given: given.or(head.given), taken: taken.or(head.taken), ..head };
            }
            Some(set_up) => home.set_document(part, Some(set_up)),
            None => return Err("That version is damaged: it holds nothing.".to_owned()),
        }
        self.remove(id);
        Ok(())
    }
}
