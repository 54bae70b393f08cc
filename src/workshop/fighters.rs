//! The two between whom a draft's figures are worked out.

use super::Row;
use crate::campaign::Campaign;
use crate::dice::Role;
use crate::rulebook::{Section, key_of};
use crate::rules::sheet::without_notes;
use crate::rules::{Combatant, Matchup, Ruleset};
use crate::schema::{Field, Kind, Record, SheetId};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Fighters {
    /// The attacker's and the defender's. One that the campaign does not have is a default sheet.
    pub sheets: [SheetId; 2],
    /// What the attacker does, if not their usual action.
    pub action: Option<Record>,
}

impl Fighters {
    pub(crate) fn in_the_calculator(campaign: &Campaign) -> Self {
        Fighters { sheets: Role::BOTH.map(|role| campaign.slot(role).source), action: None }
    }

    /// The two, rested, as they would be if `system` were put to use.
    pub(crate) fn matchup(&self, campaign: &Campaign, system: &Ruleset) -> Matchup {
        let (about, conversion) = (system.about(), campaign.conversion_to(system));
        let [mut attacker, defender] = Role::BOTH.map(|role| {
            let saved = campaign.sheets.get(&self.sheets[role as usize]);
            let mut sheet =
                saved.map_or_else(|| about.blank_sheet(role.title()), |sheet| conversion.sheet(&without_notes(sheet)));
            about.rest(&mut sheet);
            about.stop_asking(&mut sheet);
            Combatant::new(sheet)
        });
        if let Some(action) = &self.action {
            attacker.action.0 = action.clone();
            about.tidy_action(&attacker.sheet, &mut attacker.action);
        }
        Matchup {
            system: system.clone(),
            rules: conversion.switches(&campaign.head.rules),
            attacker,
            defender,
            around: Default::default(),
        }
    }
}

impl Row {
    /// What the field that it defines holds in a matchup. For a sheet's, the attacker's and then the defender's.
    pub(crate) fn values_in(&self, matchup: &Matchup) -> Option<Vec<String>> {
        let (Matchup { system, rules, attacker, defender, .. }, key) = (matchup, self.key()?);
        let (about, weapon) = (system.about(), in_hand(matchup));
        let (fields, records): (Vec<&Field>, Vec<&Record>) = match self.section? {
            Section::Sheet | Section::Pools => (about.fields(), vec![&attacker.sheet, &defender.sheet]),
            Section::Weapon => weapon.as_ref().map(|(fields, weapon)| (fields.iter().collect(), vec![weapon]))?,
            Section::Action => (about.attack.iter().collect(), vec![&attacker.action]),
            Section::Switches => (about.switches.iter().collect(), vec![rules]),
            _ => return None,
        };
        let field =
            fields.into_iter().find(|field| field.key == key || key_of(&field.label.replace('%', "")) == key)?;
        let shown = |record: &Record| match field.kind {
            Kind::Flag { .. } => if field.is_on(record) { "yes" } else { "no" }.to_owned(),
            _ => field.shown(record),
        };
        Some(records.into_iter().map(shown).collect())
    }
}

/// The fields of a weapon, and the one that the attacker has picked.
fn in_hand(Matchup { system, attacker, .. }: &Matchup) -> Option<(&[Field], Record)> {
    system.about().attack.iter().find_map(|pick| {
        let Kind::Pick { list, .. } = &pick.kind else { return None };
        let Kind::List { fields, .. } = &list.kind else { return None };
        let place = usize::try_from(pick.number(&attacker.action)).ok();
        let weapon = place.and_then(|place| list.entries(&attacker.sheet).into_iter().nth(place));
        Some((fields.as_slice(), weapon.unwrap_or_default()))
    })
}
