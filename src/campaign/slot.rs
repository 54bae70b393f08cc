//! The calculator's two fighters.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Campaign;
use crate::dice::{Random, Role};
use crate::fight::Side;
use crate::rules::sheet::{self, PLAYER};
use crate::rules::{Combatant, Conversion, Modifier};
use crate::schema::{Action, Field, Kind, Patch, Record, Sheet, SheetId, origins, same_name};

/// A fighter in the calculator. It follows its sheet in all but the values that are tried here.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Slot {
    pub source: SheetId,
    /// The values tried on that sheet.
    #[serde(skip_serializing_if = "Patch::is_empty")]
    pub changes: Patch,
    /// The whole of someone who has no sheet.
    pub tried: Option<Sheet>,
    /// `None` is the sheet's usual action.
    pub action: Option<Action>,
    /// The sheet's lists as they were when the action picked from them, so that a pick can follow its entry.
    #[serde(skip_serializing_if = "Record::is_empty")]
    pub picked_from: Record,
    pub modifiers: Vec<Modifier>,
}

impl Slot {
    pub(crate) fn of(source: &SheetId) -> Self {
        Slot { source: source.clone(), ..Slot::default() }
    }

    /// Whether it holds values that no sheet has.
    pub(crate) fn is_unsaved(&self) -> bool {
        self.tried.is_some() || !self.changes.is_empty()
    }

    pub(super) fn convert(&mut self, conversion: &Conversion) {
        let sides = crate::schema::json::encode(&self.changes);
        let [before, after] = ["before", "after"].map(|side| conversion.sheet(&Sheet::from(&sides[side])));
        self.changes = Patch::between(&before, &after);
        let converted = conversion.combatant(&Combatant {
            sheet: Sheet(self.tried.clone().unwrap_or_default().0.merged(&self.picked_from)),
            action: self.action.clone().unwrap_or_default(),
            modifiers: std::mem::take(&mut self.modifiers),
        });
        self.tried = self.tried.as_ref().map(|sheet| conversion.sheet(sheet));
        self.picked_from = conversion.sheet(&self.picked_from.clone().into()).0;
        self.action = self.action.is_some().then_some(converted.action);
        self.modifiers = converted.modifiers;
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
        let Combatant { sheet, action, modifiers, .. } = self.combatant(role);
        let action = self.slot(role).action.map(|_| action);
        Slot { tried: Some(sheet::without_notes(&sheet)), action, modifiers, ..Slot::default() }
    }

    pub(crate) fn combatant(&self, role: Role) -> Combatant {
        let slot = self.slot(role);
        let mut sheet = slot.tried.or_else(|| self.sheets.get(&slot.source).cloned()).unwrap_or_default();
        slot.changes.apply(&mut sheet);
        let mut action = slot.action.unwrap_or_else(|| self.about().usual_action(&sheet));
        for (pick, list) in self.picks() {
            follow_pick(pick, list, &slot.picked_from, &sheet, &mut action);
        }
        self.about().tidy_action(&sheet, &mut action);
        Combatant { sheet, action, modifiers: slot.modifiers }
    }

    /// Each field of an action that picks from a list on the sheet, with that list.
    fn picks(&self) -> impl Iterator<Item = (&Field, &Field)> {
        self.about().attack.iter().chain(&self.about().defence).filter_map(|field| match &field.kind {
            Kind::Pick { list, .. } | Kind::Picks { list, .. } => Some((field, list)),
            _ => None,
        })
    }

    pub(crate) fn edit_slot(&mut self, role: Role, edit: impl FnOnce(&mut Slot)) {
        let mut slot = self.slot(role);
        edit(&mut slot);
        self.calculation.slots[role as usize] = slot;
    }

    pub(crate) fn choose_action(&mut self, role: Role, action: Action) {
        let (sheet, mut picked_from) = (self.combatant(role).sheet, Record::default());
        for (_, list) in self.picks() {
            picked_from.set(&list.key, sheet.get(&list.key).cloned());
        }
        self.edit_slot(role, |slot| (slot.action, slot.picked_from) = (Some(action), picked_from));
    }

    /// Changes a fighter here only.
    pub(crate) fn try_sheet(&mut self, role: Role, tried: Sheet) {
        // The picks are brought up to date first, so that they have only this one change to follow.
        if self.slot(role).action.is_some() {
            self.choose_action(role, self.combatant(role).action);
        }
        match self.sheets.get(&self.slot(role).source).map(|saved| Patch::between(saved, &tried)) {
            Some(changes) => self.edit_slot(role, |slot| (slot.changes, slot.tried) = (changes, None)),
            None => self.edit_slot(role, |slot| slot.tried = Some(tried)),
        }
    }

    /// Puts another fighter in a slot, which ends any roll. Someone new who was there is kept as a sheet.
    /// Returns a sentence if anything became of work that was in the slot.
    pub(crate) fn fill_slot(&mut self, role: Role, slot: Slot, random: &mut Random) -> Result<Option<String>, String> {
        let (old, name) = (self.slot(role), self.combatant(role).name().to_owned());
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
            let was_work = !old.changes.is_empty() || !old.modifiers.is_empty();
            was_work.then(|| format!("What was tried on {name} has been dropped."))
        };
        self.calculation.slots[role as usize] = slot;
        self.calculation.script = None;
        Ok(news)
    }

    pub(crate) fn swap_slots(&mut self) {
        self.calculation.slots = [self.slot(Role::Defender), self.slot(Role::Attacker)];
        self.calculation.script = None;
    }

    /// Writes the values tried here onto a fighter's sheet as it now stands, or makes a sheet if they have none.
    pub(crate) fn save_slot(&mut self, role: Role, random: &mut Random) -> Result<(), String> {
        let (mut id, sheet) = (self.slot(role).source, self.combatant(role).sheet);
        self.about().check_sheet(&sheet)?;
        if !self.sheets.contains_key(&id) {
            id = self.add_sheet(sheet.clone(), random)?;
        }
        self.put_sheet(&id, sheet);
        self.edit_slot(role, |slot| (slot.source, slot.tried, slot.changes) = (id, None, Patch::default()));
        Ok(())
    }
}

/// Points a pick at the entries that it picked from the list as it `was`, wherever they are on the sheet `now`.
fn follow_pick(pick: &Field, list: &Field, was: &Record, now: &Record, action: &mut Record) {
    let Some(old) = was.get(&list.key).and_then(Value::as_array) else { return };
    let new = now.get(&list.key).and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
    if old == new {
        return;
    }
    let origins = origins(old, new);
    let moved = |from: usize| origins.iter().position(|origin| *origin == Some(from));
    if let Kind::Picks { .. } = pick.kind {
        let renamed = |name: &str| {
            let from = old.iter().position(|entry| same_name(sheet::name(&entry.into()), name))?;
            Some(sheet::name(&Record::from(&new[moved(from)?])).to_owned())
        };
        let names: Vec<String> = pick.names(action).into_iter().filter_map(renamed).collect();
        action.set(&pick.key, Some(names).filter(|names| !names.is_empty()));
    } else if let Ok(from) = usize::try_from(pick.number(action)) {
        action.set(&pick.key, moved(from));
    }
}
