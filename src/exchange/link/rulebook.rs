//! A rulebook on its own, with the rule options that its sender plays it with.

use super::{Link, Shared};
use crate::campaign::Campaign;
use crate::dice::Random;
use crate::exchange::origin::Origin;
use crate::rules::Ruleset;
use crate::schema::{Switches, json};

/// A post or a file is only text, so its rule options go in a last note.
const OPTIONS_NOTE: &str = "\n# Its sender's rule options: ";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SentRulebook {
    pub system: Ruleset,
    /// `None` where they are those that a new campaign would have.
    pub rules: Option<Switches>,
}

impl SentRulebook {
    pub(crate) fn draft_of(campaign: &Campaign) -> Self {
        let system = campaign.draft_rules();
        // A draft with faults has no fields to convert them to, and its receiver may yet mend it.
        let rules = match system.fault() {
            Some(_) => campaign.head.rules.clone(),
            None => campaign.conversion_to(&system).switches(&campaign.head.rules),
        };
        let is_usual = rules == Campaign::sample(system.clone()).head.rules;
        SentRulebook { system, rules: Some(rules).filter(|_| !is_usual) }
    }

    pub(crate) fn from_text(text: &str) -> Self {
        let noted = text.trim_end().rsplit_once(OPTIONS_NOTE);
        match noted.and_then(|(text, rules)| Some((text, json::parse(rules).and_then(json::decode).ok()?))) {
            Some((text, rules)) => SentRulebook { system: Ruleset::keeping(text), rules: Some(rules) },
            None => SentRulebook { system: Ruleset::keeping(text), rules: None },
        }
    }

    pub(crate) fn text(&self) -> String {
        let text = self.system.text().unwrap_or_default();
        self.rules
            .as_ref()
            .map_or_else(|| text.to_owned(), |rules| format!("{text}{OPTIONS_NOTE}{}", json::encode(rules)))
    }

    pub(crate) fn link(&self) -> Link {
        Link {
            from: Origin { rules: self.rules.clone(), ..Origin::default() },
            shared: Shared::Rulebook(self.system.clone()),
        }
    }

    /// A new campaign that plays it, with any sample sheets.
    pub(crate) fn campaign(&self, random: &mut Random) -> Campaign {
        let mut campaign = Campaign::sample(self.system.clone()).with_new_id(random);
        campaign.head.name.clone_from(&self.system.about().name);
        if let Some(rules) = &self.rules {
            campaign.head.rules = rules.clone();
        }
        campaign
    }
}
