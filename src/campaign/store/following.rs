//! Taking in what is on the shelf. Changes made both here and there are merged, and what cannot be is set aside.

use super::format::{Envelope, LogPage, Read};
use super::other_rules::{follow_rules, under_the_present_rules};
use super::removals::Removals;
use super::shelf::is_a_journal;
use super::{DocumentVersion, MARK, Shelf, Store, StoredRulebook, UnreadDocument, fingerprint};
use crate::campaign::Library;
use crate::campaign::key::{Key, StoredName};
use crate::schema::{SortedSet, with_last};

impl Store {
    /// Takes in what another tab stored under these names.
    pub(in crate::campaign) fn follow(&mut self, names: &SortedSet<String>, library: &mut Library) {
        // Word of a change's documents comes one by one, and they are taken in all at once.
        if self.shelf.refresh() || self.was_cleared() || names.iter().any(|name| is_a_journal(name)) {
            self.catch_up(library);
        }
        self.take_in_all(names, library);
    }

    pub(in crate::campaign) fn catch_up(&mut self, library: &mut Library) {
        self.shelf.refresh();
        let mut names = SortedSet::from_iter(self.shelf.names());
        if self.was_cleared() {
            let gone: Vec<Key> = self.stored.keys().filter(|key| !names.contains(&key.to_string())).cloned().collect();
            gone.iter().for_each(|key| self.remember(key, None));
            self.note_together(gone);
        }
        self.mark = self.shelf.read(MARK);
        names.extend(self.stored.keys().map(Key::to_string));
        names.extend(self.unread.iter().map(|unread| unread.name.clone()));
        self.take_in_all(&names, library);
    }

    pub(super) fn was_cleared(&self) -> bool {
        self.mark.is_some() && self.shelf.read(MARK) != self.mark
    }

    /// Whether the shelf holds something other than this tab last saw there.
    pub(super) fn is_out_of_date(&self, key: &Key) -> bool {
        let name = key.to_string();
        let seen = self.stored.get(key).map(|version| version.fingerprint);
        self.shelf.read(&name).as_deref().map(fingerprint) != seen.or_else(|| self.unread_text(&name).map(fingerprint))
    }

    fn take_in_all(&mut self, names: &SortedSet<String>, library: &mut Library) {
        if !self.shelf.is_readable() {
            return;
        }
        let mut keys = SortedSet::new();
        let mut retried = SortedSet::new();
        for name in names {
            if self.unread_text(name).is_some() && self.shelf.read(name).is_none() {
                self.unread.retain(|unread| unread.name != *name);
            }
            match StoredName::parse(name) {
                StoredName::Document(key) => keys.extend([key]),
                // Saving puts back a page that a stalled tab took from under its fight.
                StoredName::Page(fight) => {
                    self.unsaved.insert(fight.clone());
                    keys.insert(fight);
                }
                StoredName::Rulebook(_) => {
                    self.unsaved.extend(self.users_of(name));
                    retried.extend(self.unread_beside(name).iter().filter_map(|name| StoredName::parse(name).key()));
                }
                StoredName::Unknown => {
                    self.read_or_keep::<()>(name, |_| {
                        Err("It is of a kind that this version does not know.".to_owned())
                    });
                }
                StoredName::AnotherApps => {}
            }
        }
        keys.extend(retried.iter().cloned());
        let keys = with_last(keys, |key| key.is_head() && self.shelf.read(&key.to_string()).is_none());
        let removals = self.removals();
        for key in keys {
            let has_gaps = self.stored.get(&key).is_some_and(|version| version.has_gaps);
            if has_gaps || retried.contains(&key) || self.is_out_of_date(&key) {
                self.take_in(&key, &removals, library);
            }
        }
        self.revive_missed(&removals, library);
    }

    fn take_in(&mut self, key: &Key, removals: &Removals, library: &mut Library) {
        // Another tab has kept the campaign that this one is only visiting.
        library.campaigns.retain(|campaign| !campaign.visiting || Some(&campaign.id) != key.campaign());
        let theirs = self.read_version(key, library);
        if self.unread_text(&key.to_string()).is_some() {
            return self.remember(key, None);
        }
        let (base, ours_is_stronger) = self.parting(key, theirs.as_ref(), removals);
        let translator = self.shelf.translator();
        let overruled = follow_rules(key, [base, theirs.as_ref()], ours_is_stronger, library, translator);
        let ours = library.document(key);
        let [base, stored] = under_the_present_rules(key, [base, theirs.as_ref()], library, translator);
        let is_in_both = ours.is_some() && stored.is_some();
        let (weaker, stronger) = if ours_is_stronger { (stored, ours) } else { (ours, stored) };
        let (merged, clashed) = library.merged(key, [base, weaker.clone(), stronger]);
        library.set_document(key, merged);
        if let Some(weaker) = overruled.or(weaker.filter(|_| clashed && is_in_both)) {
            library.put_aside(key, weaker);
        }
        self.remember(key, theirs);
        self.unsaved.insert(key.clone());
    }

    /// The last version that both this tab's and `theirs` grew from, and whether this tab's stands in a clash. It does
    /// only where `theirs` was written over a higher revision that its writer had not seen.
    fn parting(
        &self,
        key: &Key,
        theirs: Option<&DocumentVersion>,
        removals: &Removals,
    ) -> (Option<&DocumentVersion>, bool) {
        let Some(known) = self.stored.get(key) else { return (None, false) };
        let Some(theirs) = theirs else {
            return ((!self.missed(removals, key, &known.stamp)).then_some(known), false);
        };
        let is_ancestor =
            |old: &&DocumentVersion| old.fingerprint == theirs.fingerprint || theirs.stamp.follows(&old.stamp);
        let base = self.versions(key).find(is_ancestor);
        (base, known.stamp.revision > theirs.stamp.revision)
    }

    fn read_version(&mut self, key: &Key, library: &Library) -> Option<DocumentVersion> {
        let name = key.to_string();
        let (envelope, fingerprint) =
            self.read_or_keep(&name, |text| Ok((Envelope::open(text)?, fingerprint(text))))?;
        let named = envelope.rulebook(key);
        let rulebook = named.clone().and_then(|name| Some(StoredRulebook { system: self.read_rulebook(&name)?, name }));
        let names = envelope.pages(key).unwrap_or_default();
        let mut pages = Vec::new();
        for name in &names {
            let seen = self.versions(key).flat_map(|version| &version.pages).find(|page| page.name == *name).cloned();
            // A page that cannot be read leaves a gap in the log, and the fight goes on.
            pages.extend(seen.or_else(|| self.read_page(name)));
        }
        let written = rulebook.as_ref().map(|rulebook| rulebook.system.clone());
        let translator = self.shelf.translator();
        let Read { document, stamp } = self.read_or_keep(&name, |_| match (named, &written) {
            (Some(_), None) => Err("Its rulebook is missing, or cannot be read.".to_owned()),
            _ => envelope.into_document(key, library, written, &pages, translator),
        })?;
        let under = self.rules_under(key, &document);
        Some(DocumentVersion {
            document,
            stamp,
            fingerprint,
            has_gaps: pages.len() < names.len(),
            pages,
            rulebook,
            under,
        })
    }

    pub(super) fn read_page(&mut self, name: &str) -> Option<LogPage> {
        self.read_or_keep(name, |text| LogPage::read(name, text))
    }

    /// Reads what is stored under a name, or else keeps it as unread.
    pub(super) fn read_or_keep<T>(&mut self, name: &str, read: impl FnOnce(&str) -> Result<T, String>) -> Option<T> {
        self.unread.retain(|unread| unread.name != name);
        let text = self.shelf.read(name)?;
        match read(&text) {
            Ok(read) => Some(read),
            Err(why) => {
                self.unread.push(UnreadDocument { name: name.to_owned(), text, why });
                None
            }
        }
    }
}
