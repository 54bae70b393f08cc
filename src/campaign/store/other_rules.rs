//! A tab that has not yet heard of new rules goes on writing under the old. So each document says which rulebook it was
//! written under, and every version is brought under the present one before any are merged.

use serde_json::Value;

use super::{DocumentVersion, Shelf, Store};
use crate::campaign::document::Document;
use crate::campaign::key::Key;
use crate::campaign::{Library, Translator};

use crate::rules::Ruleset;
use crate::schema::{Merge, json};

/// In an envelope: the checksum of the campaign's rulebook.
const UNDER: &str = "under";

pub(super) fn mark_rules(envelope: &mut Value, system: Option<&Ruleset>) {
    if let Some(checksum) = system.and_then(Ruleset::checksum) {
        envelope[UNDER] = checksum.into();
    }
}

impl Store {
    pub(super) fn note_rules(&mut self, key: &Key, version: &DocumentVersion) {
        if let Document::Head(_, system) = &version.document
            && !self.rules_seen.iter().any(|(head, seen)| head == key && seen == system)
        {
            self.rules_seen.push((key.clone(), system.clone()));
        }
    }

    /// The rules that a stored document is under. Unless it names others that this tab knows, they are its head's.
    pub(super) fn rules_under(&self, key: &Key, document: &Document) -> Option<Ruleset> {
        if key.is_head() {
            return document.system().cloned();
        }
        let head = key.head()?;
        let present = self.stored.get(&head)?.document.system()?;
        let mut others = self.rules_seen.iter().filter(|(of, seen)| *of == head && seen != present).peekable();
        let named = others.peek().and_then(|_| json::parse(&self.shelf.read(&key.to_string())?).ok()?[UNDER].as_u64());
        let other = others.find(|(_, seen)| named.is_some() && seen.checksum().map(u64::from) == named);
        Some(other.map_or(present, |(_, seen)| seen).clone())
    }
}

/// Where another tab has changed a campaign's rules, all that this tab holds of it follows them. If both have, this
/// gives the head whose rules give way.
pub(super) fn follow_rules(
    key: &Key,
    [base, theirs]: [Option<&DocumentVersion>; 2],
    ours_is_stronger: bool,
    library: &mut Library,
    translator: &dyn Translator,
) -> Option<Document> {
    let [base, theirs] = [&base?.document, &theirs?.document];
    let ours = library.document(key).filter(|_| key.is_head())?;
    let (weaker, stronger) = if ours_is_stronger { (theirs, &ours) } else { (&ours, theirs) };
    let mut merge = Merge::default();
    let system = merge.whole([base.system()?, weaker.system()?, stronger.system()?]);
    translator.convert(library.campaign_mut(key.campaign()?)?, system);
    merge.clashed.then(|| weaker.clone())
}

/// A head that has only just come or gone keeps its own rules, as `follow_rules` has not weighed them.
pub(super) fn under_the_present_rules(
    key: &Key,
    versions: [Option<&DocumentVersion>; 2],
    library: &Library,
    translator: &dyn Translator,
) -> [Option<Document>; 2] {
    let is_converted = !key.is_head() || versions.iter().all(Option::is_some);
    let campaign = key.campaign().and_then(|id| library.campaign(id)).filter(|_| is_converted);
    versions.map(|version| {
        let DocumentVersion { document, under, .. } = version?;
        Some(match (key, under, campaign) {
            (Key::In(_, part), Some(from), Some(campaign)) => {
                document.clone().converted(part, from, &campaign.system, translator)
            }
            _ => document.clone(),
        })
    })
}
