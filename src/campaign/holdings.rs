//! The one list of what a campaign holds. Restores, hand-overs, links and the backup reminder each go through it, and
//! match on every kind, so the compiler asks them all about a new one.

use std::sync::Arc;

use strum::{EnumDiscriminants, VariantArray};

use super::workshop::RulebookVersion;
use super::{Calculation, Campaign, GmOffer, Head, LabSetup, Library, TakenCampaign, Workshop};
use crate::fight::Fight;
use crate::rules::aids::{CONDITIONS, Condition};
use crate::rules::{Rename, Ruleset};
use crate::schema::{EntryId, FightId, Record, Sheet, SheetId, Switches, limits, same_name};

/// Something of a campaign's that is kept, sent or lost as one.
#[derive(Clone, Debug, PartialEq, Eq, EnumDiscriminants)]
#[strum_discriminants(name(HoldingKind), derive(VariantArray))]
pub(crate) enum Holding {
    Name(String),
    Rules(Ruleset),
    RuleOptions(Switches),
    /// One that the table has added or edited, or with no record, a starting one that it has removed.
    Condition(EntryId, Option<Record>),
    /// With the log entry that spent that hero's saving throw.
    Sheet(SheetId, Sheet, Option<u32>),
    Fight(FightId, Arc<Fight>),
    /// With the renames that were made in it.
    Draft(String, Vec<Rename>),
    EarlierRulebook(RulebookVersion),
    Given(Box<GmOffer>),
    Taken(Box<TakenCampaign>),
    /// Only while something is being tried in it.
    Calculator(Box<Calculation>),
    Lab(LabSetup),
}

impl Holding {
    /// Whether it is worth a backup, and two versions of it are worth keeping both. The rest is soon set up again.
    pub(crate) fn is_work(&self) -> bool {
        use Holding::*;
        match self {
            Name(_) | Rules(_) | RuleOptions(_) | Condition(..) | Sheet(..) | Fight(..) => true,
            Draft(..) | EarlierRulebook(_) | Given(_) | Taken(_) => true,
            Calculator(_) | Lab(_) => false,
        }
    }

    /// Its version among what another campaign holds.
    pub(crate) fn version_in<'a>(&self, others: &'a [Holding]) -> Option<&'a Holding> {
        others.iter().find(|other| self.is_version_of(other))
    }

    fn is_version_of(&self, other: &Holding) -> bool {
        use Holding::*;
        match self {
            Condition(id, record) => {
                matches!(other, Condition(other, theirs) if id == other || are_namesakes(record, theirs))
            }
            Sheet(id, ..) => matches!(other, Sheet(other, ..) if id == other),
            Fight(id, _) => matches!(other, Fight(other, _) if id == other),
            EarlierRulebook(version) => matches!(other, EarlierRulebook(other) if version.text == other.text),
            Name(_) | Rules(_) | RuleOptions(_) | Draft(..) | Given(_) | Taken(_) | Calculator(_) | Lab(_) => {
                HoldingKind::from(self) == HoldingKind::from(other)
            }
        }
    }
}

fn are_namesakes(one: &Option<Record>, other: &Option<Record>) -> bool {
    one.as_ref().zip(other.as_ref()).is_some_and(|(one, other)| same_name(one.name(), other.name()))
}

impl Campaign {
    /// Everything that differs from a new campaign. The ignored fields only identify the campaign.
    pub(crate) fn holdings(&self) -> Vec<Holding> {
        let Campaign { id: _, visiting: _, system, head, sheets, fights, calculation, lab, workshop } = self;
        let Head { restored_from: _, set_aside: _, name, rules, aids, spent_by, given, taken } = head;
        let Workshop { draft, renamed, earlier } = workshop;
        let mut all =
            vec![Holding::Name(name.clone()), Holding::Rules(system.clone()), Holding::RuleOptions(rules.clone())];
        if !aids.are_unedited() {
            all.extend(self.edited_conditions());
        }
        for (id, sheet) in sheets {
            all.push(Holding::Sheet(id.clone(), sheet.clone(), spent_by.get(id).copied()));
        }
        for (id, fight) in fights {
            all.push(Holding::Fight(id.clone(), fight.clone()));
        }
        all.extend(earlier.iter().cloned().map(Holding::EarlierRulebook));
        let others = [
            draft.clone().map(|draft| Holding::Draft(draft, renamed.clone())),
            given.clone().map(Holding::Given),
            taken.clone().map(Holding::Taken),
            calculation.holds_a_trial().then(|| Holding::Calculator(calculation.clone().into())),
            (*lab != LabSetup::default()).then(|| Holding::Lab(lab.clone())),
        ];
        all.extend(others.into_iter().flatten());
        all
    }

    fn edited_conditions(&self) -> Vec<Holding> {
        let starting = CONDITIONS.identified(&Campaign { system: self.system.clone(), ..Campaign::default() }.aids());
        let own = CONDITIONS.identified(&self.aids());
        let removed = starting.iter().filter(|(id, _)| own.iter().all(|(other, _)| other != id));
        let edited = own.iter().filter(|entry| !starting.contains(entry));
        let edited = edited.map(|(id, record)| Holding::Condition(id.clone(), Some(record.clone())));
        edited.chain(removed.map(|(id, _)| Holding::Condition(id.clone(), None))).collect()
    }

    /// Takes something of another version of the campaign, which is under the same rules.
    pub(crate) fn add(&mut self, holding: Holding) -> Result<(), String> {
        match holding {
            Holding::Name(name) => self.head.name = name,
            Holding::Rules(system) => self.system = system,
            Holding::RuleOptions(rules) => self.head.rules = rules,
            Holding::Condition(id, Some(record)) => drop(self.keep_condition(&copy_of_condition(id, record))?),
            // To add is never to take away.
            Holding::Condition(_, None) => {}
            Holding::Sheet(..) if self.sheets.len() >= limits::SHEETS => {
                return Err(format!("“{}” would be past the limit of {} sheets.", self.name(), limits::SHEETS));
            }
            Holding::Sheet(id, sheet, spent_by) => {
                self.head.spent_by.extend(spent_by.map(|entry| (id.clone(), entry)));
                self.sheets.insert(id, sheet);
            }
            Holding::Fight(id, fight) => drop(self.fights.insert(id, fight)),
            Holding::Draft(text, renamed) => {
                self.workshop.draft = Some(text);
                self.workshop.renamed = renamed;
            }
            Holding::EarlierRulebook(version) => {
                let place = self.workshop.earlier.partition_point(|other| other.until <= version.until);
                self.workshop.earlier.insert(place, version);
            }
            // A campaign is the GM's or a player's copy, never both.
            Holding::Given(given) => self.head.given = Some(given).filter(|_| self.head.taken.is_none()),
            Holding::Taken(taken) => self.head.taken = Some(taken).filter(|_| self.head.given.is_none()),
            Holding::Calculator(calculation) => self.calculation = *calculation,
            Holding::Lab(lab) => self.lab = lab,
        }
        Ok(())
    }

    /// A copy of it under another version of its rules, which does not count that as putting them to use.
    pub(crate) fn under(&self, system: &Ruleset) -> Campaign {
        let mut campaign = self.clone();
        super::new_rules::convert(&mut campaign, system);
        campaign
    }

    fn work(&self) -> Vec<Holding> {
        let mut holdings = self.holdings();
        holdings.retain(Holding::is_work);
        holdings
    }

    pub(crate) fn has_the_work_of(&self, other: &Campaign) -> bool {
        self.work() == other.work()
    }
}

fn copy_of_condition(id: EntryId, record: Record) -> Condition {
    let mut alone = Record::default();
    CONDITIONS.set_entries(&mut alone, vec![(id, record)]);
    Condition::copies(&alone).swap_remove(0)
}

impl Calculation {
    fn holds_a_trial(&self) -> bool {
        let Calculation { slots, rules, narration, script: _, typists: _, seed: _ } = self;
        slots.iter().any(|slot| slot.is_unsaved()) || !rules.is_empty() || !narration.is_empty()
    }
}

impl Library {
    /// Whether it holds work that a backup of `before` would lack.
    pub(super) fn has_work_since(&self, before: &Library) -> bool {
        let mut kept = self.campaigns.iter().filter(|campaign| !campaign.visiting);
        kept.any(|campaign| match before.campaign(&campaign.id).filter(|old| !old.visiting) {
            Some(old) => !Arc::ptr_eq(old, campaign) && !old.has_the_work_of(campaign),
            None => !campaign.is_untouched_sample(),
        })
    }
}
