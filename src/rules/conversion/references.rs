//! Names that are written in boxes, such as an item's `2 + Faith`.

use super::Conversion;
use super::named::Named;
use crate::rulebook::{key_of, renamed_in_formula};
use crate::rules::About;
use crate::rules::aids::item::pool_named;
use crate::rules::aids::rewrite_references;
use crate::schema::{Field, Kind, Record, Refers, limits};

/// A name that is no longer right, by its key, and how it is written now.
pub(super) struct Respelling {
    from: String,
    label: String,
}

/// A field that goes while another takes its name is written "Former Faith" until it returns. What names it then
/// stops with that cause, where it would have gone on with the wrong number.
pub(super) fn respellings(old: &Named, new: &Named) -> Vec<Respelling> {
    let former = |member: &Named| format!("Former {}", member.label);
    let mut respellings = Vec::new();
    for member in &old.members {
        let label = match new.with_id(&member.id) {
            Some(heir) if heir.key != member.key => heir.label.to_owned(),
            None if new.keyed(member.key).is_some() => former(member),
            _ => continue,
        };
        respellings.push(Respelling { from: member.key.to_owned(), label });
    }
    for member in new.members.iter().filter(|member| old.with_id(&member.id).is_none()) {
        let from = key_of(&former(member));
        if old.keyed(&from).is_none() {
            respellings.push(Respelling { from, label: member.label.to_owned() });
        }
    }
    respellings
}

impl Conversion<'_> {
    /// A record of these old fields, in which whatever names a sheet's field has that field's new name.
    pub(super) fn respelled(&self, fields: Vec<&Field>, record: &Record) -> Record {
        let label = |key: &str| Some(self.respellings.iter().find(|respelling| respelling.from == key)?.label.clone());
        let respell = |refers: Refers, text: &str| {
            let key = key_of(text);
            let written = match refers {
                Refers::Formula | Refers::StandingOrder => renamed_in_formula(text, &label),
                Refers::Condition => self.old.counter_called(text).and_then(|counter| label(&counter.key))?,
                Refers::Pool | Refers::Stat if text == key => key_of(&label(&key)?),
                Refers::Pool | Refers::Stat => label(&key)?,
            };
            (written.chars().count() <= limits::NAME).then_some(written)
        };
        let mut record = record.clone();
        fields.iter().for_each(|list| self.name_the_pools_meant(list, &mut record));
        if !self.respellings.is_empty() {
            rewrite_references(fields, &mut record, &respell);
        }
        record
    }

    /// A blank means the first pool on offer, so it is filled in when another comes to be the first.
    fn name_the_pools_meant(&self, list: &Field, record: &mut Record) {
        let Kind::List { fields, .. } = &list.kind else { return };
        for field in fields.iter().filter(|field| field.refers == Some(Refers::Pool)) {
            let is_blank = |entry: &Record| (field.applies)(entry) && field.text(entry).trim().is_empty();
            let mut entries = list.entries(record);
            if !entries.iter().any(is_blank) {
                continue;
            }
            let first =
                |about: &About| Some(about.pools().nth(pool_named(about, field, &Record::default())?)?.0.key.clone());
            let meant = first(self.old).unwrap_or_default();
            if self.sheet_key(&meant) != first(self.new) {
                entries.iter_mut().filter(|entry| is_blank(entry)).for_each(|entry| entry.set(&field.key, &*meant));
                record.set(&list.key, entries);
            }
        }
    }
}
