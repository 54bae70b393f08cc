//! Giving a name another spelling wherever it stands for the same thing.

use super::base::Base;
use super::fault::{Fault, rewritten};
use super::glossary::{Glossary, Sense, Thing};
use super::program::Holder;
use super::spelling::check_spelling;
use super::syntax::{key_of, written_names};
use super::wording::{Referent, respelt};

/// A text in which one name has been changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Renamed {
    pub text: String,
    /// There are several only for a word, which may be a row, a condition and an option of several fields at once.
    pub things: Vec<Thing>,
    pub old: String,
    pub new: String,
}

impl Glossary {
    /// `text`, whose glossary this is, with a new name for one definition. Refuses a name that would leave a fault or
    /// change what any other name stands for.
    pub(crate) fn renamed(&self, text: &str, bases: &[Base], definition: usize, new: &str) -> Result<Renamed, String> {
        check_spelling(new)?;
        let taken = || format!("The rulebook already uses the name “{new}”.");
        let old = &self.definitions[definition];
        let related = self.related(definition);
        let keyed = |key: &str| -> Vec<usize> {
            related.iter().copied().filter(|other| self.definitions[*other].key == key).collect()
        };
        if key_of(new) != old.key && !keyed(&key_of(new)).is_empty() {
            return Err(taken());
        }
        let alike = keyed(&old.key);
        let places =
            self.mentions.iter().filter(|mention| matches!(mention.sense, Sense::Own(own) if alike.contains(&own)));
        let renamed = rewritten(text, places.map(|mention| (mention.span, new)));
        let after = Glossary::of(&renamed, bases);
        if let Some(fault) = after.fault_not_in(self) {
            // The checker blames the later of two definitions, and would point to the very line being renamed.
            let is_in_use = self.definitions.iter().any(|other| other.parent.is_none() && other.key == key_of(new));
            return Err(if is_in_use { taken() } else { fault.sentence() });
        }
        if after.definitions.get(definition).is_none_or(|now| now.is_fixed || now.thing != old.thing) {
            return Err(format!("“{new}” has a meaning of its own here. Pick another name."));
        }
        if !after.resolves_as(self) {
            return Err(taken());
        }
        let mut things: Vec<Thing> = alike.iter().map(|other| self.definitions[*other].thing.clone()).collect();
        if let Some(word) = self.word_places.get(&old.key).filter(|_| old.thing.is_a_word()) {
            let table_options = self.table_options.iter().filter(|(_, words)| words.contains(&(*word as i64)));
            things.extend(table_options.map(|(option, _)| option.clone()));
        }
        Ok(Renamed { text: renamed, things, old: old.span.of(text).to_owned(), new: new.to_owned() })
    }

    /// The definition alone, or for a word all those that it may meet. Words match by name.
    fn related(&self, definition: usize) -> Vec<usize> {
        let own = &self.definitions[definition];
        let words = || self.definitions.iter().enumerate().filter(|(_, other)| other.thing.is_a_word());
        let is_more_than_an_option = || words().any(|(_, other)| other.key == own.key && other.parent.is_none());
        if own.thing.is_a_word() && (self.words_travel || is_more_than_an_option()) {
            return words().map(|(place, _)| place).collect();
        }
        let Some(field) = own.parent else { return vec![definition] };
        let mut fields = vec![field];
        while let Some(pair) = self.compared.iter().find(|[a, b]| fields.contains(a) != fields.contains(b)) {
            fields.push(pair[usize::from(fields.contains(&pair[0]))]);
        }
        fields.iter().flat_map(|field| self.options_of(*field)).map(|(option, _)| option).collect()
    }

    fn fault_not_in(&self, before: &Glossary) -> Option<&Fault> {
        let line = |fault: &Fault| fault.place.map(|place| place.line);
        let beside = |fault: &Fault, all: &[Fault]| all.iter().filter(|other| line(other) == line(fault)).count();
        self.faults.iter().find(|fault| beside(fault, &self.faults) > beside(fault, &before.faults))
    }

    fn resolves_as(&self, before: &Glossary) -> bool {
        let mut pairs = self.mentions.iter().zip(&before.mentions);
        self.mentions.len() == before.mentions.len()
            && pairs.all(|(now, then)| now.sense == then.sense || then.sense == Sense::Unknown)
    }
}

/// A formula that stands alone, such as an item's `2 + Faith`, with each name for whose key `new_name` has another.
/// All change at once, so two can trade places. The formula may be faulty.
pub(crate) fn renamed_in_formula(formula: &str, new_name: &dyn Fn(&str) -> Option<String>) -> String {
    let names =
        written_names(formula).into_iter().filter(|written| !written.is_called).map(|written| written.path.name);
    let referents: Vec<Referent> =
        names.map(|name| Referent { span: name.span, thing: Thing::Field(Holder::Sheet) }).collect();
    respelt(formula, &referents, &|name| new_name(&key_of(name.span.of(formula))))
}
