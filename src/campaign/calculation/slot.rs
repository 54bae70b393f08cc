//! The calculator's two fighters.

use serde::{Deserialize, Serialize};

use super::{Trial, TrialSubject};
use crate::campaign::Campaign;
use crate::dice::{Random, Role};
use crate::fight::Side;
use crate::rules::aids::Condition;
use crate::rules::sheet::{self, PLAYER};
use crate::rules::{Combatant, Conversion};
use crate::schema::{Action, Record, Sheet, SheetId};

/// A fighter in the calculator. It follows its sheet in all but the values that are tried here.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Slot {
    pub source: SheetId,
    /// The values tried on that sheet.
    #[serde(skip_serializing_if = "Trial::is_empty")]
    pub changes: Trial,
    /// The whole of someone who has no sheet.
    pub tried: Option<Sheet>,
    /// `None` is the sheet's usual action.
    pub action: Option<Action>,
    /// The sheet's lists as they were when the action picked from them, so that a pick can follow its entry.
    #[serde(skip_serializing_if = "Record::is_empty")]
    pub picked_from: Record,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub one_offs: Vec<Condition>,
}

impl Slot {
    pub(crate) fn of(source: &SheetId) -> Self {
        Slot { source: source.clone(), ..Slot::default() }
    }

    /// Whether it holds values that no sheet has.
    pub(crate) fn is_unsaved(&self) -> bool {
        self.tried.is_some() || !self.changes.is_empty()
    }

    pub(in crate::campaign) fn convert(&mut self, conversion: &Conversion) {
        self.changes.convert(&|part| conversion.sheet(&part.into()).0);
        self.tried = self.tried.as_ref().map(|sheet| conversion.sheet(sheet));
        self.picked_from = conversion.sheet(&self.picked_from.clone().into()).0;
        self.action = self.action.as_ref().map(|action| conversion.action(action));
        let one_offs = std::mem::take(&mut self.one_offs);
        self.one_offs = conversion.combatant(&Combatant { one_offs, ..Combatant::default() }).one_offs;
    }
}

impl Campaign {
    /// A slot, or where it has nobody, the first hero as attacker and the first foe as defender.
    pub(crate) fn slot(&self, role: Role) -> Slot {
        let slot = &self.calculation.slots[role as usize];
        if slot.tried.is_some() || self.sheets.contains_key(&slot.source) {
            return slot.clone();
        }
        match self.side(Side::BOTH[role as usize]).next() {
            Some((id, _)) => Slot::of(id),
            None => Slot { tried: Some(self.about().blank_sheet(role.title())), ..Slot::default() },
        }
    }

    pub(crate) fn newcomer(&self, role: Role) -> Slot {
        let sheet = self.about().blank_sheet("Newcomer").with(&PLAYER.key, role == Role::Attacker);
        Slot { tried: Some(sheet), ..Slot::default() }
    }

    /// A slot that needs no campaign, as a link carries it.
    pub(crate) fn detached_slot(&self, role: Role) -> Slot {
        let Combatant { sheet, action, one_offs, .. } = self.combatant(role);
        let action = self.slot(role).action.map(|_| action);
        Slot { tried: Some(sheet::without_notes(&sheet)), action, one_offs, ..Slot::default() }
    }

    pub(crate) fn combatant(&self, role: Role) -> Combatant {
        let slot = self.slot(role);
        let saved = slot.tried.or_else(|| self.sheets.get(&slot.source).cloned()).unwrap_or_default();
        let mut sheet = Sheet(slot.changes.on(self.about(), &saved));
        self.follow_conditions(&mut sheet);
        let mut action = match slot.action {
            Some(mut chosen) => {
                self.about().follow_picks(&slot.picked_from, &sheet, &mut chosen);
                chosen
            }
            None => self.about().usual_action(&sheet),
        };
        self.about().tidy_action(&sheet, &mut action);
        Combatant { sheet, action, one_offs: slot.one_offs }
    }

    pub(crate) fn edit_slot(&mut self, role: Role, edit: impl FnOnce(&mut Slot)) {
        let mut slot = self.slot(role);
        edit(&mut slot);
        self.calculation.slots[role as usize] = slot;
    }

    pub(crate) fn choose_action(&mut self, role: Role, action: Action) {
        let sheet = self.combatant(role).sheet;
        let mut picked_from = Record::default();
        for (_, list) in self.about().picks() {
            picked_from.set(&list.key, sheet.get(&list.key).cloned());
        }
        self.edit_slot(role, |slot| (slot.action, slot.picked_from) = (Some(action), picked_from));
    }

    /// Changes a fighter here only.
    pub(crate) fn try_sheet(&mut self, role: Role, mut tried: Sheet) {
        let shown = self.combatant(role);
        // An action that came by a link does not yet say which entries it picked.
        if self.slot(role).action.is_some() {
            self.choose_action(role, shown.action);
        }
        // A form brings a pool down to a lowered maximum. That is no wound, and must not outlast the trying of it.
        for (pool, _) in self.about().pools() {
            if pool.number(&tried) == pool.number(&shown.sheet) {
                tried.set(&pool.key, shown.sheet.get(&pool.key).cloned());
            }
        }
        if self.sheets.contains_key(&self.slot(role).source) {
            self.try_values(TrialSubject::Sheet(role), &tried);
        } else {
            self.edit_slot(role, |slot| slot.tried = Some(tried));
        }
    }

    /// Puts another fighter in a slot, which ends any roll. Someone new who was there is kept as a sheet.
    /// Returns a sentence if anything became of work that was in the slot.
    pub(crate) fn fill_slot(&mut self, role: Role, slot: Slot, random: &mut Random) -> Result<Option<String>, String> {
        let old = self.slot(role);
        let name = self.combatant(role).name().to_owned();
        let is_blank = |sheet: &Sheet| {
            Role::BOTH.iter().any(|&role| {
                *sheet == self.about().blank_sheet(role.title()) || Some(sheet) == self.newcomer(role).tried.as_ref()
            })
        };
        let news = if old.tried.as_ref().is_some_and(|sheet| !is_blank(sheet)) {
            self.save_slot(role, random)?;
            Some(format!("{name} was kept among the sheets."))
        } else if old.tried.is_none() && old.source == slot.source {
            return Ok(None);
        } else {
            let was_work = self.count_tried(TrialSubject::Sheet(role)) > 0 || !old.one_offs.is_empty();
            was_work.then(|| format!("What was tried on {name} has been dropped."))
        };
        self.calculation.slots[role as usize] = slot;
        self.calculation.script = None;
        Ok(news)
    }

    /// The slots to fill so that a sheet attacks someone else. If it is defending too, a rival takes its place.
    pub(crate) fn slots_for_an_attack_by(&self, id: &SheetId) -> Vec<(Role, Slot)> {
        let mut slots = vec![(Role::Attacker, Slot::of(id))];
        if self.slot(Role::Defender).source == *id {
            let own_side = self.sheets.get(id).map(Side::of);
            let others = || self.sheets.iter().filter(|(other, _)| *other != id);
            let rival = others().find(|(_, sheet)| Some(Side::of(sheet)) != own_side).or_else(|| others().next());
            slots.push((Role::Defender, rival.map_or_else(|| self.newcomer(Role::Defender), |(id, _)| Slot::of(id))));
        }
        slots
    }

    /// Has a sheet that is defending against someone else change places with them, each with what is tried on them.
    pub(crate) fn turn_the_tables_for(&mut self, id: &SheetId) {
        if self.slot(Role::Defender).source == *id && self.slot(Role::Attacker).source != *id {
            self.swap_slots();
        }
    }

    pub(crate) fn swap_slots(&mut self) {
        self.calculation.slots = [self.slot(Role::Defender), self.slot(Role::Attacker)];
        self.calculation.script = None;
    }

    /// Makes a sheet for a fighter who has none. Otherwise saves each tried value that no newer one stands against.
    pub(crate) fn save_slot(&mut self, role: Role, random: &mut Random) -> Result<(), String> {
        if self.sheets.contains_key(&self.slot(role).source) {
            let tried =
                self.tried_values(TrialSubject::Sheet(role)).into_iter().filter(|value| value.overtaken.is_none());
            return self.save_tried(TrialSubject::Sheet(role), &tried.map(|value| value.place).collect::<Vec<_>>());
        }
        let sheet = self.combatant(role).sheet;
        self.about().check_sheet(&sheet)?;
        let id = self.add_sheet(sheet.clone(), random)?;
        self.put_sheet(&id, sheet);
        self.edit_slot(role, |slot| (slot.source, slot.tried) = (id, None));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::SystemId;

    fn after_an_attack_by(name: &str, mut campaign: Campaign) -> [String; 2] {
        let id = campaign.sheets.iter().find(|(_, sheet)| sheet.name() == name).unwrap().0.clone();
        campaign.turn_the_tables_for(&id);
        for (role, slot) in campaign.slots_for_an_attack_by(&id) {
            campaign.fill_slot(role, slot, &mut Random::seeded(1)).unwrap();
        }
        Role::BOTH.map(|role| campaign.combatant(role).name().to_owned())
    }

    #[test]
    fn a_sheet_that_is_used_in_the_calculator_never_attacks_itself() {
        let mut campaign = Campaign::sample(SystemId::Xibalba);
        assert_eq!(after_an_attack_by("Nupi", campaign.clone()), ["Nupi", "Warrior"]);
        campaign.calculation.slots[0] = campaign.slot(Role::Defender);
        assert_eq!(after_an_attack_by("Nupi", campaign.clone()), ["Nupi", "Warrior"]);
        campaign.sheets.retain(|_, sheet| sheet.name() == "Nupi");
        assert_eq!(after_an_attack_by("Nupi", campaign), ["Nupi", "Newcomer"]);
    }
}
