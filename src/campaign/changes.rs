//! An edit to a library as what it changed, which can be taken back whatever has happened since.

use std::sync::Arc;

use super::document::Document;
use super::key::{DocumentKind, Key};

use super::{Campaign, Library, Translator};
use crate::fight::{Fight, FightWithoutRules, Phase};
use crate::rules::Ruleset;
use crate::schema::{CampaignId, Merge, SortedMap, with_last};

#[derive(Clone, Debug, Default)]
pub(super) struct Changes {
    /// Each that changed, before and after. The settings are this device's, and are never undone.
    documents: SortedMap<Key, [Option<Document>; 2]>,
    /// Their campaigns before and after, which say what rules the documents were under and what used them.
    campaigns: SortedMap<CampaignId, [Option<Arc<Campaign>>; 2]>,
}

impl Changes {
    pub(super) fn between(before: &Library, after: &Library) -> Self {
        let mut changes = Changes::default();
        for key in after.keys_unlike(before) {
            let Some(id) = key.campaign() else { continue };
            changes.campaigns.insert(id.clone(), [before, after].map(|library| library.campaign(id).cloned()));
            changes.documents.insert(key.clone(), [before.document(&key), after.document(&key)]);
        }
        changes
    }

    pub(super) fn is_empty(&self) -> bool {
        self.documents.is_empty()
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = &Key> {
        self.documents.keys()
    }

    /// Whether nothing else has touched the documents of `later` since these changes did.
    pub(super) fn leads_to(&self, later: &Changes) -> bool {
        later
            .documents
            .iter()
            .all(|(key, [before, _])| self.documents.get(key).is_none_or(|[_, after]| after == before))
    }

    /// Adds the changes that came next.
    pub(super) fn extend(&mut self, later: Changes) {
        for (key, [before, after]) in later.documents {
            self.documents.get_or_insert_with(key, || [before, None])[1] = after;
        }
        for (id, [before, after]) in later.campaigns {
            self.campaigns.get_or_insert_with(id, || [before, None])[1] = after;
        }
        self.documents.retain(|_, [before, after]| before != after);
    }

    /// Puts back each value that still is as these changes left it. Says whether that was all of them.
    pub(super) fn take_back(&self, library: &mut Library, translator: &dyn Translator) -> bool {
        let mut whole = self.take_back_rules(library, translator);
        for (key, [before, _]) in with_last(&self.documents, |(key, [before, _])| key.is_head() && before.is_none()) {
            if key.head().is_some_and(|head| library.document(&head).is_none()) {
                whole &= before.is_none();
                continue;
            }
            if before.is_none() && self.has_been_picked_since(key, library) {
                whole = false;
                continue;
            }
            let [before, after] = self.under_the_present_rules(key, library, translator);
            let (document, clashed) = library.merged(key, [after, before, library.document(key)]);
            library.set_document(key, document);
            whole &= !clashed;
        }
        for id in self.campaigns.keys() {
            if let Some(campaign) = library.campaign_mut(id) {
                campaign.mirror_saving_throws();
            }
        }
        whole
    }

    /// The rules go back first and take the whole campaign with them, so that later edits follow their fields.
    fn take_back_rules(&self, library: &mut Library, translator: &dyn Translator) -> bool {
        let mut merge = Merge::default();
        for (id, versions) in &self.campaigns {
            if let ([Some(before), Some(after)], Some(now)) = (versions, library.campaign_mut(id)) {
                let system = merge.whole([&after.system, &before.system, &now.system]).clone();
                translator.convert(now, &system);
            }
        }
        !merge.clashed
    }

    /// A document before and after.
    fn under_the_present_rules(
        &self,
        key: &Key,
        library: &Library,
        translator: &dyn Translator,
    ) -> [Option<Document>; 2] {
        let mut documents = self.documents[key].clone();
        if let Key::In(id, part) = key
            && let (Some([Some(before), Some(after)]), Some(now)) = (self.campaigns.get(id), library.campaign(id))
        {
            for (document, then) in documents.iter_mut().zip([before, after]) {
                *document =
                    document.take().map(|document| document.converted(part, &then.system, &now.system, translator));
            }
        }
        documents
    }

    /// Whether it is a sheet that a prepared fight has come to need since these changes.
    fn has_been_picked_since(&self, key: &Key, library: &Library) -> bool {
        let Key::In(id, DocumentKind::Sheet(sheet)) = key else { return false };
        let (Some([_, Some(then)]), Some(now)) = (self.campaigns.get(id), library.campaign(id)) else { return false };
        let picks_it = |fight: &Arc<Fight>| fight.lineup.picks.iter().any(|pick| pick.source == *sheet);
        let prepared = now.fights.iter().filter(|(_, fight)| fight.scene.phase == Phase::Prepared);
        prepared.filter(|(_, fight)| picks_it(fight)).any(|(id, _)| !then.fights.get(id).is_some_and(picks_it))
    }
}

impl Library {
    /// A document with the changes of both a weaker and a stronger version, and whether any had to give way.
    /// A document that one changed outlives its deletion by the other.
    pub(super) fn merged(&self, key: &Key, versions: [Option<Document>; 3]) -> (Option<Document>, bool) {
        let versions = versions.map(|version| version.or_else(|| Document::blank(key)));
        let mut merge = Merge::default();
        let whole = merge.whole(versions.each_ref()).clone();
        if !merge.clashed {
            return (whole.and_then(|document| document.unless_blank(key)), false);
        }
        let [Some(base), Some(weaker), Some(stronger)] = &versions else {
            let [_, weaker, stronger] = versions;
            return (stronger.or(weaker), true);
        };
        let mut merge = Merge::default();
        let is_valid = |document: &Document| self.system_of(key).and_then(|system| document.check(&system)).is_ok();
        match by_parts(self.system_of(key).ok(), &mut merge, [base, weaker, stronger]).filter(is_valid) {
            Some(document) => (document.unless_blank(key), merge.clashed),
            None => (whole, true),
        }
    }
}

fn by_parts(system: Option<Ruleset>, merge: &mut Merge, versions: [&Document; 3]) -> Option<Document> {
    use Document::{Calculation, Head, Lab, Settings, Sheet, Workshop};
    Some(match versions {
        [Settings(base), Settings(weaker), Settings(stronger)] => Settings(merge.fields([base, weaker, stronger])),
        [Head(base, first), Head(weaker, second), Head(stronger, third)] => {
            Head(merge.fields([base, weaker, stronger]), merge.whole([first, second, third]).clone())
        }
        [Sheet(base), Sheet(weaker), Sheet(stronger)] => Sheet(system?.about().merged(merge, [base, weaker, stronger])),
        [Lab(base), Lab(weaker), Lab(stronger)] => Lab(merge.fields([base, weaker, stronger])),
        [Calculation(base), Calculation(weaker), Calculation(stronger)] => {
            Calculation(super::Calculation::merged(merge, [base, weaker, stronger]).into())
        }
        [Workshop(base), Workshop(weaker), Workshop(stronger)] => {
            Workshop(super::Workshop::merged(merge, [base, weaker, stronger]))
        }
        [Document::Fight(base), Document::Fight(weaker), Document::Fight(stronger)] => {
            Document::Fight(Arc::new(merged_fight(merge, [base, weaker, stronger])))
        }
        _ => return None,
    })
}

/// The play of a fight is one story, which cannot be told from two. Its name, its sides and the like merge.
fn merged_fight(merge: &mut Merge, versions: [&Fight; 3]) -> Fight {
    let system = merge.whole(versions.map(|fight| &fight.system)).clone();
    let mut rests = versions.map(|fight| FightWithoutRules::of(fight.clone()));
    let plays = rests.each_mut().map(|FightWithoutRules(fight)| {
        let scene = std::mem::take(&mut fight.scene);
        let log = std::mem::take(&mut fight.log);
        (scene, log, fight.pending.take(), fight.kept_summary.take())
    });
    let (scene, log, pending, kept_summary) = merge.whole(plays);
    Fight { scene, log, pending, kept_summary, ..merge.fields(rests.each_ref()).under(system) }
}
