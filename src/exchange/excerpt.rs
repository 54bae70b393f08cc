//! The part of a campaign that a link to a calculation, a calculator, a sheet or the lab needs.

use serde::{Deserialize, Serialize};

use super::envelope;

use super::sheets::check_sheets;
use crate::campaign::{Calculation, Campaign, Holding, LabSetup, RulebookVersion, Slot};
use crate::dice::{Random, Role, Script};
use crate::fight::Squad;
use crate::rules::aids::unlink;
use crate::rules::sheet::without_notes;
use crate::rules::{Ruleset, SystemId};
use crate::schema::{Record, Sheet, SheetId, Switches, check, limits};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Excerpt {
    pub system: Ruleset,
    pub rules: Switches,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sheets: Vec<(SheetId, Sheet)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    calculation: Option<Calculation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lab: Option<LabSetup>,
    /// The versions of the rules that the lab compares.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    earlier: Vec<RulebookVersion>,
    /// What an earlier version with no rulebook played.
    #[serde(skip_serializing_if = "Option::is_none")]
    started_with: Option<SystemId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sent_back: Option<SentBack>,
}

/// What a link to a sheet says besides, when it comes from a player's copy of a campaign.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SentBack {
    /// The tag of the player's copy.
    pub(super) by: String,
    /// The hand-over that the player last took, and the sheet as that had it. One that they made was not in it.
    pub(super) edition: u64,
    pub(super) base: Option<Sheet>,
    /// When it was sent, by the player's clock.
    pub(super) sent: u64,
    /// The conditions of the player's own making that the sheet needs.
    #[serde(skip_serializing_if = "Record::is_empty")]
    pub(super) aids: Record,
}

impl Excerpt {
    /// What every kind of excerpt needs.
    fn of(campaign: &Campaign) -> Self {
        let mut excerpt = Excerpt::default();
        for holding in campaign.holdings() {
            match holding {
                Holding::Rules(system) => excerpt.system = system,
                Holding::RuleOptions(rules) => excerpt.rules = rules,
                // The link's `Origin` has these.
                Holding::Name(_) | Holding::Given(_) | Holding::Taken(_) => {}
                // Each sheet carries its own copy of the conditions that it needs.
                Holding::Condition(..) => {}
                // The constructor of each kind of excerpt adds those of these that it shows.
                Holding::Sheet(..) | Holding::Calculator(_) | Holding::Lab(_) | Holding::EarlierRulebook(_) => {}
                Holding::Fight(..) | Holding::Draft(..) => {}
            }
        }
        excerpt
    }

    pub(super) fn calculation(campaign: &Campaign) -> Self {
        let mut slots = Role::BOTH.map(|role| campaign.detached_slot(role));
        for sheet in slots.iter_mut().flat_map(|slot| &mut slot.tried) {
            *sheet = standing_alone(campaign, sheet);
        }
        let script = campaign.rolled().map(|(script, _)| script);
        let calculation = Calculation { slots, script, ..campaign.calculation.clone() };
        Excerpt { calculation: Some(calculation), ..Excerpt::of(campaign) }
    }

    pub(super) fn sheet(campaign: &Campaign, id: &SheetId) -> Self {
        let Some(mut sheet) = campaign.sheets.get(id).cloned() else { return Excerpt::of(campaign) };
        let sent_back = SentBack::of(campaign, id, &mut sheet);
        let sheet = if sent_back.is_some() { sheet } else { standing_alone(campaign, &sheet) };
        Excerpt { sheets: vec![(id.clone(), sheet)], sent_back, ..Excerpt::of(campaign) }
    }

    pub(super) fn lab(campaign: &Campaign) -> Self {
        let lineup = campaign.lab_lineup();
        let as_sent =
            |squad: &Squad| (squad.pick.source.clone(), standing_alone(campaign, &without_notes(&squad.sheet)));
        let sheets = campaign.squads(&lineup).iter().map(as_sent).collect();
        let lab = LabSetup { lineup: Some(lineup), ..campaign.lab.for_a_link() };
        Excerpt { sheets, lab: Some(lab), ..Excerpt::of(campaign) }
    }

    /// A calculator that offers these sheets, and opens on the campaign's own pair where they are among them.
    pub(super) fn calculator(campaign: &Campaign, fighters: &[SheetId]) -> Self {
        let offered = campaign.sheets.iter().filter(|(id, _)| fighters.contains(id));
        let sheets = offered.map(|(id, sheet)| (id.clone(), standing_alone(campaign, &without_notes(sheet)))).collect();
        let slots = Role::BOTH.map(|role| {
            let source = campaign.slot(role).source;
            if fighters.contains(&source) { Slot::of(&source) } else { Slot::default() }
        });
        let calculation = Calculation { slots, ..Calculation::default() };
        Excerpt { sheets, calculation: Some(calculation), ..Excerpt::of(campaign) }
    }

    /// The lab, with the earlier versions of the rules.
    pub(super) fn comparison(campaign: &Campaign) -> Self {
        let earlier = campaign.workshop.earlier.clone();
        let by_the_book = earlier.iter().any(|version| version.text.is_empty());
        let started_with = campaign.rules_of("").base().filter(|_| by_the_book);
        Excerpt { earlier, started_with, ..Excerpt::lab(campaign) }
    }

    /// A campaign of its own, not yet saved. Its id follows from the text of the `link` that held it, however a forum
    /// mangled that, so opening the link again finds the campaign that was kept.
    pub(crate) fn visiting_campaign(&self, link: &str) -> Campaign {
        let mut campaign = Campaign::new(self.system.clone(), "From a link", &mut Random::seeded(0));
        let tag = envelope::digest(envelope::open(link).unwrap_or_default());
        let about = self.started_with.map_or(campaign.about(), |system| system.about());
        campaign.id = format!("{}.{tag}", about.key).into();
        campaign.visiting = true;
        self.put_into(&mut campaign);
        campaign
    }

    /// Writes what the link holds over a campaign, and leaves whatever else has been made there.
    pub(crate) fn put_into(&self, campaign: &mut Campaign) {
        campaign.head.rules = self.rules.clone();
        campaign.sheets.extend(self.sheets.iter().cloned());
        if let Some(calculation) = &self.calculation {
            campaign.calculation = calculation.clone();
        }
        for version in &self.earlier {
            if campaign.workshop.earlier.iter().all(|held| held.text != version.text) {
                campaign.workshop.earlier.push(version.clone());
            }
        }
        if let Some(lab) = &self.lab {
            campaign.lab = lab.clone();
        }
    }

    /// Whether a campaign still shows what the link holds.
    pub(crate) fn is_intact_in(&self, campaign: &Campaign) -> bool {
        let mut intact = campaign.clone();
        self.put_into(&mut intact);
        intact == *campaign
    }

    pub(super) fn check(&self) -> Result<(), String> {
        let about = self.system.about();
        check(&about.switches, &self.rules)?;
        check_sheets(&self.system, &self.sheets)?;
        if self.earlier.len() > limits::LIST {
            return Err("It has more versions of its rules than a campaign keeps.".to_owned());
        }
        self.sent_back.iter().try_for_each(SentBack::check)?;
        let campaign = self.visiting_campaign("");
        let mut tried = campaign.calculation.slots.iter().flat_map(|slot| &slot.tried);
        tried.try_for_each(|sheet| about.check_sheet(sheet))?;
        campaign.calculation.script.iter().try_for_each(Script::check)?;
        Role::BOTH.into_iter().try_for_each(|role| campaign.combatant(role).check(about))
    }
}

/// With its own copy of each condition that it needs, which no condition of the receiver's takes the place of.
fn standing_alone(campaign: &Campaign, sheet: &Sheet) -> Sheet {
    let mut sheet = campaign.self_contained(sheet);
    unlink(&mut sheet);
    sheet
}
