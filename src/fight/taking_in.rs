//! Bringing a running fight up to date with its campaign.

use super::{Deed, Entry, FightFault, Fighter, FighterId, Scene};
use crate::rules::aids::Condition;
use crate::rules::{Conversion, Ruleset};
use crate::schema::{Sheet, SheetId, SortedMap, Switches, differences, json};

/// A campaign as it now stands.
#[derive(Clone, Debug)]
pub(crate) struct CampaignEdits {
    pub system: Ruleset,
    pub rules: Switches,
    pub sheets: SortedMap<SheetId, Sheet>,
    pub conditions: Vec<Condition>,
}

impl CampaignEdits {
    /// Each change is logged with its figures.
    pub(super) fn take_into(self, played: &Ruleset, scene: &mut Scene, entry: &mut Entry) -> Result<(), FightFault> {
        let about = self.system.about();
        if self.system != *played {
            let conversion = Conversion::between(played.about(), about);
            scene.rules = conversion.switches(&scene.rules);
            scene.fighters.iter_mut().for_each(|fighter| fighter.carry_over(&conversion));
            entry.deeds.push(Deed::public(format!("The fight goes on under the present rules of {}.", about.name)));
            entry.rulesets = Some([played, &self.system].map(json::encode));
        }
        let switched = differences(&about.switches, &scene.rules, &self.rules);
        if !switched.is_empty() {
            entry.deeds.push(Deed::public("The rule options change.").worked(switched));
        }
        scene.rules = self.rules;
        for (id, fighter) in scene.fighters.iter_mut().enumerate() {
            let Some(sheet) = self.sheets.get(&fighter.source) else { continue };
            let changed = fighter.bring_up_to_date(about, sheet, &self.conditions);
            if !changed.is_empty() {
                entry.deeds.push(Deed::aside(fighter.party(FighterId(id)), "is brought up to date").worked(changed));
            }
        }
        if entry.deeds.is_empty() {
            return Err(FightFault::NothingTo("update: the fight already has the campaign's sheets and rules"));
        }
        Ok(())
    }
}

impl Fighter {
    /// Brings the fighter under another version of the rulebook.
    pub(crate) fn carry_over(&mut self, conversion: &Conversion) {
        self.combatant = conversion.combatant(&self.combatant);
        self.arrival = conversion.sheet(&self.arrival);
        self.copied = self.copied.as_ref().map(|copied| conversion.sheet(copied));
        let healed = self.healed.iter().filter_map(|(pool, gain)| Some((conversion.sheet_key(pool)?, *gain)));
        self.healed = healed.collect();
    }
}
