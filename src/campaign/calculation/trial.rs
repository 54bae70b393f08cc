//! Values that are tried in the calculator, on a sheet or on the rule options, and what each was before.

use serde::{Deserialize, Serialize};

use super::sift::{ValuePath, differing_places, overlap, sift};
use crate::campaign::Campaign;
use crate::dice::Role;
use crate::rules::About;
use crate::schema::{Field, Patch, Record, Switches};

/// What values are tried on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TrialSubject {
    /// A fighter's sheet. Someone who has none has nothing to differ from.
    Sheet(Role),
    Rules,
}

/// Each part has only the fields that hold a tried value.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Trial {
    /// As they were saved at the last edit here.
    before: Record,
    after: Record,
    /// As they were saved when each value was first tried, if that is not `before`.
    #[serde(skip_serializing_if = "Option::is_none")]
    first: Option<Record>,
}

/// One value that differs from what is saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TriedValue {
    pub place: ValuePath,
    /// What is saved, with this value in it.
    pub alone: Record,
    /// If the saved value has changed since this was tried: what is saved, with that change taken back.
    pub overtaken: Option<Record>,
}

impl Trial {
    pub(crate) fn is_empty(&self) -> bool {
        self.before.is_empty() && self.after.is_empty()
    }

    pub(in crate::campaign) fn convert(&mut self, convert: &dyn Fn(Record) -> Record) {
        for part in [&mut self.before, &mut self.after].into_iter().chain(&mut self.first) {
            *part = convert(part.clone());
        }
    }

    pub(in crate::campaign) fn on(&self, about: &About, saved: &Record) -> Record {
        written(about, [&self.before, &self.after], saved)
    }

    /// `saved`, with the fields that hold a tried value as they first were.
    fn as_first_tried(&self, saved: &Record) -> Record {
        let first = self.first.as_ref().unwrap_or(&self.before);
        let keys = self.before.iter().chain(self.after.iter()).map(|(key, _)| key);
        keys.fold(saved.clone(), |record, key| record.with(key, first.get(key).cloned()))
    }
}

/// `saved`, with the changes from `before` to `after`.
fn written(about: &About, [before, after]: [&Record; 2], saved: &Record) -> Record {
    let mut record = saved.clone();
    about.apply(&Patch::between(before, after), &mut record);
    record
}

/// A trial, with what it is tried on.
struct TrialInContext<'a> {
    about: &'a About,
    fields: Vec<&'a Field>,
    saved: &'a Record,
    trial: Trial,
}

impl TrialInContext<'_> {
    fn shown(&self) -> Record {
        self.trial.on(self.about, self.saved)
    }

    fn places(&self) -> Vec<ValuePath> {
        differing_places(&self.fields, self.saved, &self.shown())
    }

    /// What is saved, with `other`'s values in these places.
    fn taking(&self, other: &Record, places: &[ValuePath]) -> Record {
        sift(&self.fields, self.saved, other, &mut |place| places.iter().any(|wanted| overlap(wanted, place)))
    }

    /// As `taking`, with the usual action still picking what it picked.
    fn saving(&self, other: &Record, places: &[ValuePath]) -> Record {
        written(self.about, [self.saved, &self.taking(other, places)], self.saved)
    }

    /// The trial that shows `edited`. A value that was being tried already remembers what it first was.
    fn edited(&self, edited: &Record) -> Trial {
        let after = sift(&self.fields, self.saved, edited, &mut |_| true);
        let first = self.taking(&self.trial.as_first_tried(self.saved), &self.places());
        let tried_part = |record: &Record| {
            let tried = self.fields.iter().filter(|field| self.saved.get(&field.key) != after.get(&field.key));
            tried.fold(Record::default(), |part, field| part.with(&field.key, record.get(&field.key).cloned()))
        };
        let before = tried_part(self.saved);
        Trial { first: Some(tried_part(&first)).filter(|first| *first != before), after: tried_part(&after), before }
    }
}

impl Campaign {
    fn trying(&self, subject: TrialSubject) -> Option<TrialInContext<'_>> {
        let about = self.about();
        Some(match subject {
            TrialSubject::Sheet(role) => {
                let slot = self.slot(role);
                TrialInContext {
                    about,
                    fields: about.fields(),
                    saved: self.sheets.get(&slot.source)?,
                    trial: slot.changes,
                }
            }
            TrialSubject::Rules => {
                let trial = self.calculation.rules.clone();
                TrialInContext { about, fields: about.switches.iter().collect(), saved: &self.head.rules, trial }
            }
        })
    }

    fn set_trial(&mut self, subject: TrialSubject, trial: Trial) {
        match subject {
            TrialSubject::Sheet(role) => self.edit_slot(role, |slot| (slot.changes, slot.tried) = (trial, None)),
            TrialSubject::Rules => self.calculation.rules = trial,
        }
    }

    /// The rule options that the calculator plays by.
    pub(crate) fn tried_rules(&self) -> Switches {
        Switches(self.calculation.rules.on(self.about(), &self.head.rules))
    }

    /// Has the calculator show `edited`, and changes nothing that is saved.
    pub(crate) fn try_values(&mut self, subject: TrialSubject, edited: &Record) {
        if let Some(trial) = self.trying(subject).map(|trying| trying.edited(edited)) {
            self.set_trial(subject, trial);
        }
    }

    pub(crate) fn drop_trial(&mut self, subject: TrialSubject) {
        self.set_trial(subject, Trial::default());
    }

    pub(crate) fn count_tried(&self, subject: TrialSubject) -> usize {
        self.trying(subject).map_or(0, |trying| trying.places().len())
    }

    /// The subject's fields, and what is saved in them.
    pub(crate) fn saved_values(&self, subject: TrialSubject) -> Option<(Vec<&Field>, &Record)> {
        self.trying(subject).map(|trying| (trying.fields, trying.saved))
    }

    pub(crate) fn tried_values(&self, subject: TrialSubject) -> Vec<TriedValue> {
        let Some(trying) = self.trying(subject) else { return Vec::new() };
        let shown = trying.shown();
        let first = trying.trial.as_first_tried(trying.saved);
        let changed_since = differing_places(&trying.fields, trying.saved, &first);
        let value = |place: ValuePath| {
            let is_overtaken = changed_since.iter().any(|changed| overlap(changed, &place));
            let only = std::slice::from_ref(&place);
            let overtaken = is_overtaken.then(|| trying.saving(&first, only));
            TriedValue { alone: trying.saving(&shown, only), overtaken, place }
        };
        trying.places().into_iter().map(value).collect()
    }

    /// Writes the values that are tried in these places onto what is saved. The rest go on being tried.
    pub(crate) fn save_tried(&mut self, subject: TrialSubject, places: &[ValuePath]) -> Result<(), String> {
        let trying = self.trying(subject).ok_or("That sheet no longer exists.")?;
        let shown = trying.shown();
        let saved = trying.saving(&shown, places);
        match subject {
            TrialSubject::Sheet(role) => {
                let sheet = saved.into();
                self.about().check_sheet(&sheet)?;
                self.put_sheet(&self.slot(role).source, sheet);
            }
            TrialSubject::Rules => self.head.rules = saved.into(),
        }
        self.try_values(subject, &shown);
        Ok(())
    }
}
