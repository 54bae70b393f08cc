//! The two between whom a draft's figures are worked out.

use super::TextRow;
use crate::campaign::Campaign;
use crate::dice::Role;
use crate::rulebook::{Section, key_of};
use crate::rules::moves::PICK_KEY;
use crate::rules::sheet::{NAME, without_notes};
use crate::rules::{Combatant, Matchup, Ruleset};
use crate::schema::{Field, Kind, Record, SheetId};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct TrialFighters {
    /// The attacker's and the defender's. One that the campaign does not have is a default sheet.
    pub sheets: [SheetId; 2],
    /// What the attacker does, if not their usual action.
    pub action: Option<Record>,
    /// The name of a row of the move list for the attacker to make, whether or not they have it. Empty for none.
    pub lent: String,
}

impl TrialFighters {
    pub(crate) fn in_the_calculator(campaign: &Campaign) -> Self {
        TrialFighters { sheets: Role::BOTH.map(|role| campaign.slot(role).source), ..TrialFighters::default() }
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
        let list = about.move_list();
        if list.row_called(&self.lent).is_some() {
            let row = Record::default().with(&NAME.key, self.lent.as_str());
            list.set_entries(&mut attacker.sheet, vec![(self.lent.as_str().into(), row)]);
            attacker.action.set(PICK_KEY, 0);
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

impl TextRow {
    /// What the field that it defines holds in a matchup. For a sheet's, the attacker's and then the defender's.
    pub(crate) fn values_in(&self, matchup: &Matchup) -> Option<Vec<String>> {
        let (Matchup { system, rules, attacker, defender, .. }, key) =
            (matchup, self.key().filter(|_| !self.runs() && !self.is_in_a_table())?);
        let about = system.about();
        let in_hand = about.move_of(&attacker.sheet, &attacker.action).values;
        let (fields, records): (Vec<&Field>, Vec<&Record>) = match self.section? {
            Section::Sheet | Section::Pools | Section::Kept => (about.fields(), vec![&attacker.sheet, &defender.sheet]),
            Section::Weapon => (about.move_list().parts().iter().collect(), vec![&in_hand]),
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
