//! Whose campaign a link comes from, and which of those held here it belongs with.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::envelope::is_id;
use crate::campaign::{Campaign, Library};
use crate::dice::Random;
use crate::rules::Ruleset;
use crate::schema::{Switches, limits, sort_by_key};

/// All of it is blank where a link does not say.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Origin {
    pub name: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub gm: String,
    /// Blank unless the campaign has been handed over.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub tag: String,
    /// Its rule options, beside a rulebook, which has no place for them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<Switches>,
}

/// The campaigns in which something from a link can be kept, the likeliest first.
pub(crate) struct Homes<'a> {
    /// The link's own campaign, a player's copy of it, or one with the same name and rules.
    pub own: Vec<&'a Arc<Campaign>>,
    /// The rest that play its system.
    pub others: Vec<&'a Arc<Campaign>>,
}

impl Origin {
    /// A player's copy speaks for the GM's campaign.
    pub(crate) fn of(campaign: &Campaign) -> Self {
        match campaign.taken() {
            Some(taken) => {
                Origin { name: taken.name.clone(), gm: taken.gm.clone(), tag: taken.tag.clone(), rules: None }
            }
            None => Origin::as_gm(campaign),
        }
    }

    pub(super) fn as_gm(campaign: &Campaign) -> Self {
        let given = campaign.given().unwrap_or_default();
        Origin { name: campaign.name().to_owned(), gm: given.gm.trim().to_owned(), tag: given.tag, rules: None }
    }

    pub(super) fn check(&self) -> Result<(), String> {
        let names_fit = [&self.name, &self.gm].iter().all(|name| name.chars().count() <= limits::NAME);
        if names_fit && (self.tag.is_empty() || is_id(&self.tag)) {
            return Ok(());
        }
        Err("Its campaign is not named as Reckoner would name one.".to_owned())
    }

    /// "Mira's campaign “The Sunken Keep”".
    pub(crate) fn whose(&self) -> String {
        match (self.gm.as_str(), self.name.as_str()) {
            (_, "") => "someone's campaign".to_owned(),
            ("", name) => format!("the campaign “{name}”"),
            (gm, name) => format!("{gm}'s campaign “{name}”"),
        }
    }

    /// The name of the campaign that a link opens as. It says so, since a link holds only part of a campaign.
    pub(crate) fn visit_name(&self) -> String {
        if self.name.is_empty() { "From a link".to_owned() } else { format!("{:.180}, from a link", self.name) }
    }

    /// A campaign that is not saved and holds only the rules, for the Rules tab and the colours to follow.
    pub(crate) fn visit(&self, system: &Ruleset, rules: &Switches, random: &mut Random) -> Campaign {
        let mut campaign = Campaign::new(system.clone(), &self.visit_name(), random);
        (campaign.head.rules, campaign.visiting) = (rules.clone(), true);
        campaign
    }

    /// A new campaign under these rules, with this one's name unless that is in use.
    pub(crate) fn new_home(
        &self,
        library: &Library,
        system: &Ruleset,
        rules: &Switches,
        random: &mut Random,
    ) -> Campaign {
        let mut campaign = Campaign { visiting: false, ..self.visit(system, rules, random) };
        if !self.name.is_empty() && in_use(library).iter().all(|held| held.name() != self.name) {
            campaign.head.name.clone_from(&self.name);
        }
        campaign
    }

    pub(crate) fn homes<'a>(&self, library: &'a Library, system: &Ruleset, rules: &Switches) -> Homes<'a> {
        let is_tagged = |held: &Campaign| held.gave(&self.tag) || held.took(&self.tag);
        let is_alike = |held: &Campaign| {
            let switches = |rules| system.about().changed_switches(rules);
            (held.name() == self.name || held.name() == self.visit_name())
                && held.system == *system
                && switches(&held.head.rules) == switches(rules)
        };
        let mut homes = in_use(library);
        homes.retain(|held| held.about().key == system.about().key);
        sort_by_key(&mut homes, |held| !is_tagged(held));
        let (own, mut others): (_, Vec<_>) = homes.into_iter().partition(|held| is_tagged(held) || is_alike(held));
        others.retain(|held| is_one_game(&held.system, system));
        Homes { own, others }
    }

    /// The GM's campaign, if it is held here.
    pub(crate) fn original<'a>(&self, library: &'a Library) -> Option<&'a Arc<Campaign>> {
        in_use(library).into_iter().find(|held| held.gave(&self.tag))
    }

    /// A player's copy of the campaign, if one is held here.
    pub(crate) fn copy<'a>(&self, library: &'a Library) -> Option<&'a Arc<Campaign>> {
        in_use(library).into_iter().find(|held| held.took(&self.tag))
    }
}

/// The one that was last worked in comes first.
fn in_use(library: &Library) -> Vec<&Arc<Campaign>> {
    let mut campaigns: Vec<_> = library.campaigns.iter().filter(|campaign| campaign.is_in_use()).collect();
    sort_by_key(&mut campaigns, |campaign| campaign.id != library.settings.campaign);
    campaigns
}

/// One built-in system, whatever the house rules, or two versions of one rulebook.
fn is_one_game(one: &Ruleset, other: &Ruleset) -> bool {
    match (one.base(), other.base()) {
        (None, None) => one.about().name == other.about().name,
        (one, other) => one == other,
    }
}
