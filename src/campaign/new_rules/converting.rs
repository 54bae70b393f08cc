//! Bringing all that a campaign holds under another version of its rules.

use std::sync::Arc;

use serde_json::Value;

use crate::analysis::TableCell;
use crate::campaign::{Campaign, Head};
use crate::fight::{Fight, Phase};
use crate::rules::{Conversion, Ruleset};
use crate::schema::Record;

/// As `Campaign::convert_to`. Rules that cannot be read say nothing of their fields, so then nothing is done.
pub(in crate::campaign) fn convert(campaign: &mut Campaign, system: &Ruleset) {
    let can_be_read = campaign.system.fault().is_none() && system.fault().is_none();
    if campaign.system != *system && can_be_read {
        campaign.convert_to(system);
    }
}

impl Campaign {
    /// Each document must be converted with no help from the others, as `Document::converted` has only the one.
    pub(super) fn convert_to(&mut self, system: &Ruleset) {
        let old = self.system.clone();
        let conversion = Conversion::between(old.about(), system.about());
        let Campaign { head, sheets, calculation, fights, lab, workshop, system: _, id: _, visiting: _ } = self;
        let Head { rules, aids, given, taken, name: _, spent_by: _, restored_from: _, set_aside: _ } = head;
        *rules = conversion.switches(rules);
        aids.convert(&conversion);
        given.iter_mut().for_each(|given| given.convert(&conversion));
        taken.iter_mut().for_each(|taken| taken.convert(&conversion));

        for sheet in sheets.values_mut() {
            *sheet = conversion.sheet(sheet);
        }
        calculation.convert(&conversion);
        for fight in fights.values_mut() {
            convert_fight(fight, &conversion, system);
        }
        convert_questions(&mut lab.asked, &conversion);
        workshop.start_from(&Conversion::between(system.about(), old.about()).renames);
        self.system = system.clone();
    }
}

/// One that has started keeps its rules, but the sheets to which it carried wounds are the campaign's.
fn convert_fight(fight: &mut Arc<Fight>, conversion: &Conversion, system: &Ruleset) {
    if fight.scene.phase == Phase::Prepared {
        Arc::make_mut(fight).system = system.clone();
    } else if fight.log.entries.iter().any(|entry| !entry.carried.is_empty()) {
        let entries = Arc::make_mut(fight).log.entries.iter_mut().filter(|entry| !entry.carried.is_empty());
        for carried in entries.flat_map(|entry| &mut Arc::make_mut(entry).carried) {
            carried.before = conversion.sheet(&carried.before);
            carried.after = conversion.sheet(&carried.after);
        }
    }
}

/// The lab's questions name a stat as `might` under "stat", and as `stat/might` anywhere else. They name a swept cell
/// as the rulebook writes it.
fn convert_questions(asked: &mut Record, conversion: &Conversion) {
    let cell = TableCell::KEYS.map(|key| asked.get(key).and_then(Value::as_str).unwrap_or_default());
    for (key, name) in TableCell::KEYS.into_iter().zip(conversion.new_cell_names(cell)) {
        if let Some(name) = name {
            asked.set(key, name);
        }
    }
    for (question, answer) in asked.clone().iter() {
        let prefix = if question == "stat" { "" } else { "stat/" };
        if let Some(key) = answer.as_str().and_then(|answer| answer.strip_prefix(prefix)) {
            asked.set(question, conversion.sheet_key(key).map(|key| format!("{prefix}{key}")));
        }
    }
}
