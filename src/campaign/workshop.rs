//! A campaign's rulebook while it is being written, and as it once was.

use serde::{Deserialize, Serialize};

use super::Campaign;
use crate::rulebook::{Renamed, key_of};
use crate::rules::{Conversion, History, Rename, Ruleset, SystemId, holder_of};
use crate::schema::{Merge, Record};

const RENAMES_KEPT: usize = 1_000;
/// It has no notes that teach, because a rulebook's notes are shown to the players as rules.
const BLANK_HOUSE_RULE: &str = "\nAttack:\n";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Workshop {
    /// Text that is not yet in play.
    pub draft: Option<String>,
    pub earlier: Vec<RulebookVersion>,
    /// The renames that lead from the rules in play to the draft, in the order that they were made.
    #[serde(rename = "renames", skip_serializing_if = "Vec::is_empty")]
    pub(super) renamed: Vec<Rename>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct RulebookVersion {
    /// Empty where there was no rulebook.
    pub text: String,
    /// When it was replaced, in milliseconds since 1970.
    pub until: u64,
    #[serde(skip_serializing_if = "Record::is_empty")]
    renames: Record,
}

impl RulebookVersion {
    pub(super) fn of(system: &Ruleset, until: u64) -> RulebookVersion {
        RulebookVersion {
            text: system.text().unwrap_or_default().to_owned(),
            until,
            renames: History::of(system).into(),
        }
    }

    pub(super) fn history(&self) -> History {
        History::recorded(self.renames.clone(), &self.text)
    }
}

impl Workshop {
    /// A draft's renames mean nothing beside another draft.
    pub(super) fn merged(merge: &mut Merge, versions: [&Workshop; 3]) -> Workshop {
        let (draft, renamed) = merge.whole(versions.map(|version| (&version.draft, &version.renamed)));
        Workshop {
            draft: draft.clone(),
            renamed: renamed.clone(),
            earlier: merge.whole(versions.map(|version| &version.earlier)).clone(),
        }
    }

    fn note(&mut self, renames: Vec<Rename>) {
        if self.draft.is_some() {
            self.renamed.extend(renames);
            self.renamed.drain(..self.renamed.len().saturating_sub(RENAMES_KEPT));
        }
    }

    /// For when other rules come into play under a draft. `renames` lead from those to the ones that it was begun on.
    pub(super) fn start_from(&mut self, renames: &[Rename]) {
        let made = std::mem::take(&mut self.renamed);
        self.note([Rename::in_turn(renames), made].concat());
    }
}

impl Campaign {
    /// The text in the workshop. Until it is edited, that is the rulebook in play, or a house rule that changes nothing.
    pub(crate) fn draft(&self) -> String {
        self.workshop.draft.clone().unwrap_or_else(|| self.unedited_draft())
    }

    pub(crate) fn set_draft(&mut self, text: String) {
        let is_unedited = text == self.unedited_draft();
        if is_unedited || self.workshop.draft.is_none() {
            self.discard_draft();
        }
        self.workshop.draft = Some(text).filter(|_| !is_unedited);
    }

    pub(crate) fn discard_draft(&mut self) {
        self.workshop.draft = None;
        self.workshop.renamed.clear();
    }

    /// Takes the text that a rename gave, and notes that the campaign's values are to follow.
    pub(crate) fn rename_in_draft(&mut self, Renamed { text, things, old, new }: Renamed) {
        self.set_draft(text);
        let rename = |within: String| Rename::new(&within, &key_of(&old), &key_of(&new));
        self.workshop.note(things.iter().filter_map(holder_of).map(rename).collect());
    }

    /// Makes a rulebook that was sent the draft, with the renames by which it differs from the one in play.
    pub(crate) fn open_as_draft(&mut self, system: &Ruleset) {
        let renames = Conversion::between(self.about(), system.about()).renames;
        self.discard_draft();
        self.set_draft(system.text().unwrap_or_default().to_owned());
        self.workshop.note(Rename::in_turn(&renames));
    }

    fn unedited_draft(&self) -> String {
        self.system.text().map_or_else(|| format!("Based on: {}\n{BLANK_HOUSE_RULE}", self.about().name), str::to_owned)
    }

    /// The rules of the earlier version that has this text.
    pub(crate) fn rules_of(&self, text: &str) -> Ruleset {
        let version = self.workshop.earlier.iter().find(|version| version.text == text);
        self.rules_of_version(
            &version.cloned().unwrap_or(RulebookVersion { text: text.to_owned(), ..RulebookVersion::default() }),
        )
    }

    /// One with no text is the system that the campaign started with.
    pub(super) fn rules_of_version(&self, version: &RulebookVersion) -> Ruleset {
        if !version.text.is_empty() {
            return version.history().given_to(&Ruleset::once_played(&version.text));
        }
        let started_with = SystemId::from_key(self.id.split('.').next().unwrap_or_default()).ok();
        started_with.or(self.system.base()).unwrap_or_default().into()
    }
}
