//! What storage and Undo need for anything but a built-in system in today's format.
//!
//! That is the rulebook language and every migration, which the first screen loads without. So they are handed a
//! `Translator`, and the page has only `BuiltInOnly` until a later part of it has come.

use serde_json::Value;

use super::document::Document;
use super::key::DocumentKind;
use super::migration::{self, OldDocument};
use super::{Campaign, new_rules};
use crate::rules::Ruleset;
use crate::schema::json;

const NOT_LOADED: &str = "The part of Reckoner that reads it has not loaded. Reload the page.";

pub(crate) trait Translator: Sync {
    /// Whether it reads rulebooks and older formats.
    fn is_full(&self) -> bool;

    fn rulebook(&self, stored: Value) -> Result<Ruleset, String>;

    /// A document's data as it is written today.
    fn upgraded(&self, older: OldDocument) -> Result<Value, String>;

    /// Brings a campaign under another version of its rules.
    fn convert(&self, campaign: &mut Campaign, system: &Ruleset);
}

pub(crate) struct FullTranslator;

pub(crate) struct BuiltInOnly;

impl Translator for FullTranslator {
    fn is_full(&self) -> bool {
        true
    }

    fn rulebook(&self, stored: Value) -> Result<Ruleset, String> {
        json::decode(stored)
    }

    fn upgraded(&self, older: OldDocument) -> Result<Value, String> {
        Ok(migration::document(older))
    }

    fn convert(&self, campaign: &mut Campaign, system: &Ruleset) {
        new_rules::convert(campaign, system);
    }
}

impl Translator for BuiltInOnly {
    fn is_full(&self) -> bool {
        false
    }

    fn rulebook(&self, _: Value) -> Result<Ruleset, String> {
        Err(NOT_LOADED.to_owned())
    }

    fn upgraded(&self, _: OldDocument) -> Result<Value, String> {
        Err(NOT_LOADED.to_owned())
    }

    /// A built-in system has only the one version.
    fn convert(&self, _: &mut Campaign, _: &Ruleset) {}
}

impl Document {
    /// A version of a campaign's part that was written under the rules `from`, as it would be under `to`.
    pub(super) fn converted(
        self,
        part: &DocumentKind,
        from: &Ruleset,
        to: &Ruleset,
        translator: &dyn Translator,
    ) -> Document {
        if from == to {
            return self;
        }
        let mut alone = Campaign { system: from.clone(), ..Campaign::default() };
        alone.set_document(part, Some(self.clone()));
        translator.convert(&mut alone, to);
        alone.document(part).unwrap_or(self)
    }
}
