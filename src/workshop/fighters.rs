//! The two between whom a draft's figures are worked out.

use serde_json::Value;

use super::{Text, TextRow};
use crate::campaign::Campaign;
use crate::dice::Role;
use crate::rulebook::{Section, key_of};

use crate::rules::sheet::without_notes;
use crate::rules::{Combatant, Matchup, Ruleset};
use crate::schema::{Field, Kind, Record, SheetId, json};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct TrialFighters {
    /// The attacker's and the defender's. One that the campaign does not have is a default sheet.
    pub sheets: [SheetId; 2],
    /// What the attacker does, if not their usual action.
    pub action: Option<Record>,
    /// The name of a row of the move list for the attacker to make, whether or not they have it. Empty for none.
    pub lent: String,
    pub tried: Tried,
}

/// Values that are tried in the workshop and stored nowhere, so they may be of fields that only the draft has.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tried {
    /// On the attacker's sheet, and on the defender's.
    pub sheets: [Record; 2],
    /// On the attacker's move.
    pub made: Record,
    pub switches: Record,
}

impl Tried {
    /// Adds to some tried `values` whatever differs between a record as it was `shown` and as it has been `edited`.
    pub(crate) fn note(values: &mut Record, shown: &Record, edited: &Record) {
        let changed = shown.iter().chain(edited.iter()).filter(|(key, _)| shown.get(key) != edited.get(key));
        // A null is kept, as it hides the value that is stored.
        let changes = changed.map(|(key, _)| (key, edited.get(key).unwrap_or(&Value::Null)));
        *values = Record::from(&json::object(values.iter().chain(changes).map(|(key, value)| (key, value.clone()))));
    }
}

impl TrialFighters {
    pub(crate) fn in_the_calculator(campaign: &Campaign) -> Self {
        TrialFighters { sheets: Role::BOTH.map(|role| campaign.slot(role).source), ..TrialFighters::default() }
    }

    /// What was tried on another move does not carry over.
    pub(crate) fn lend(&mut self, name: String) {
        self.lent = name;
        self.tried.made = Record::default();
    }

    /// The two, rested, as they would be if `system` were put to use.
    pub(crate) fn matchup(&self, campaign: &Campaign, system: &Ruleset) -> Matchup {
        let about = system.about();
        let conversion = campaign.conversion_to(system);
        let [mut attacker, defender] = Role::BOTH.map(|role| {
            let saved = campaign.sheets.get(&self.sheets[role as usize]);
            let mut sheet =
                saved.map_or_else(|| about.blank_sheet(role.title()), |sheet| conversion.sheet(&without_notes(sheet)));
            about.rest(&mut sheet);
            about.stop_asking(&mut sheet);
            sheet.0 = sheet.0.merged(&self.tried.sheets[role as usize]);
            Combatant::new(sheet)
        });
        if let Some(action) = &self.action {
            attacker.action.0 = action.clone();
            about.tidy_action(&attacker.sheet, &mut attacker.action);
        }
        let mut rules = conversion.switches(&campaign.head.rules);
        rules.0 = rules.0.merged(&self.tried.switches);
        let mut matchup = Matchup { system: system.clone(), rules, attacker, defender, around: Default::default() };
        if about.move_list().row_called(&self.lent).is_some() {
            matchup = matchup.making_the_row(&self.lent);
        }
        if self.tried.made.is_empty() {
            return matchup;
        }
        let made = about.move_of(&matchup.attacker.sheet, &matchup.attacker.action);
        matchup.making(made.values.merged(&self.tried.made))
    }
}

impl Text {
    /// For `Damage takes`, how much the defender has of each pool and counter that it names.
    pub(crate) fn damage_takes(&self, row: &TextRow, matchup: &Matchup) -> Option<Vec<i32>> {
        row.key().filter(|key| *key == "damage_takes" && row.section == Some(Section::Defeat))?;
        let (_, names) = self.of(&row.code).split_once('=')?;
        let amount = |name: &str| {
            let field = matchup.system.about().state.iter().find(|field| key_of(&field.label) == key_of(name))?;
            Some(field.number(&matchup.defender.sheet))
        };
        names.split(',').map(amount).collect()
    }
}

impl TextRow {
    /// What the field that it defines holds in a matchup. For a sheet's, the attacker's and then the defender's.
    pub(crate) fn values_in(&self, matchup: &Matchup) -> Option<Vec<String>> {
        let Matchup { system, rules, attacker, defender, .. } = matchup;
        let key = self.key().filter(|_| !self.runs() && !self.is_in_a_table())?;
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
