//! A sheet's moves under one system.

use serde_json::Value;

use super::About;
use crate::rules::SystemId;
use crate::rules::moves::{
    LIST_KEY, PICK_KEY, PLAIN_LIST, PLAIN_PICK, RULE_KEY, Refill, SheetMove, UNLISTED_USES, USES_LEFT, Uses,
};
use crate::rules::sheet::{self, choice_in_words, offered};
use crate::schema::{Action, EntryId, Field, Kind, Record, Sheet};

impl About {
    /// The action's pick of a move.
    pub(crate) fn move_pick(&self) -> &Field {
        self.attack.iter().find(|field| field.key == PICK_KEY).unwrap_or(&PLAIN_PICK)
    }

    pub(crate) fn move_list(&self) -> &Field {
        if let Kind::Pick { list, .. } = &self.move_pick().kind { list } else { &PLAIN_LIST }
    }

    pub(crate) fn moves(&self, sheet: &Record) -> Vec<SheetMove> {
        self.move_list().moves(sheet)
    }

    pub(crate) fn usual_move(&self, sheet: &Record) -> i32 {
        self.move_list().usual_move(sheet)
    }

    /// The action, with the usual move picked if it picks none.
    pub(crate) fn with_a_move(&self, sheet: &Record, action: &Action) -> Action {
        if action.get(PICK_KEY).is_some() {
            action.clone()
        } else {
            action.clone().with(PICK_KEY, self.usual_move(sheet))
        }
    }

    /// The move that an action makes.
    pub(crate) fn move_of(&self, sheet: &Record, action: &Action) -> SheetMove {
        let pick = self.move_pick().number(&self.with_a_move(sheet, action));
        let listed = self.moves(sheet).into_iter().find(|made| made.pick == pick);
        listed.unwrap_or_else(|| self.move_list().bare_move(sheet::UNARMED, pick))
    }

    /// Whether a move's rule is a built-in system's own.
    pub(crate) fn is_the_systems_attack(&self, made: &SheetMove) -> bool {
        let rule = self.move_list().parts().iter().find(|field| field.key == RULE_KEY && field.is_standard);
        SystemId::from_key(&self.key).is_ok() && rule.is_none_or(|rule| rule.chosen_index(&made.values) == 0)
    }

    /// Gives each limited move on a sheet the uses that `left` says. A move with all of them stores nothing.
    pub(crate) fn set_uses_left(&self, sheet: &mut Sheet, left: &dyn Fn(&SheetMove, Uses) -> i32) {
        let list = self.move_list();
        let mut entries = list.identified(sheet);
        let before = entries.clone();
        let mut unlisted = Record::default();
        for made in self.moves(sheet) {
            let Some(uses) = made.uses else { continue };
            let left = Some(left(&made, uses).max(0)).filter(|left| *left < uses.most);
            match entries.get_mut(made.pick as usize).filter(|_| list.offers(&USES_LEFT)) {
                Some((_, entry)) => entry.set(&USES_LEFT.key, left),
                None => unlisted.set(&made.id, left),
            }
        }
        if entries != before {
            list.set_entries(sheet, entries);
        }
        sheet.set(UNLISTED_USES, if unlisted.is_empty() { Value::Null } else { unlisted.into() });
    }

    /// Gives back the uses that come back at this point.
    pub(crate) fn refill_uses(&self, sheet: &mut Sheet, at: Refill) {
        if self.counts_uses_on(sheet) {
            self.set_uses_left(sheet, &|made, uses| if uses.refill >= at { uses.most } else { made.uses_left });
        }
    }

    /// Whether a sheet stores any move's uses left. If not, all are full, which is far quicker to tell than by reading its moves.
    pub(crate) fn counts_uses_on(&self, sheet: &Record) -> bool {
        let entries = sheet.get(&self.move_list().key).and_then(Value::as_array);
        sheet.get(UNLISTED_USES).is_some()
            || entries.into_iter().flatten().any(|entry| entry.get(&USES_LEFT.key).is_some())
    }

    /// Stores an entry of a list. One that everyone has is listed by this, and keeps its own count of uses from then on.
    pub(crate) fn put_entry(&self, list: &Field, id: &EntryId, entry: Record, sheet: &mut Record) {
        self.edit_list(list, sheet, |entries| match entries.iter_mut().find(|(other, _)| other == id) {
            Some((_, old)) => *old = entry,
            None => entries.push((id.clone(), entry)),
        });
        if let Some(counts) = sheet.get(UNLISTED_USES).filter(|_| list.key == LIST_KEY && list.offers(&USES_LEFT)) {
            let others = Record::from(counts).with(id, ());
            sheet.set(UNLISTED_USES, Some(others).filter(|others| !others.is_empty()));
        }
    }

    /// "Sneak, Physical, Poisoned blade".
    pub(crate) fn attack_in_words(&self, action: &Record, sheet: &Record) -> String {
        let words = |field: &Field| match field.kind {
            Kind::Number { .. } => Some(format!("{} {}", field.label, field.number(action))),
            Kind::Optional { .. } => field.given(action).map(|number| format!("{} {number}", field.label)),
            Kind::Flag { .. } => field.is_on(action).then(|| field.label.clone()),
            Kind::Picks { .. } if field.names(action).is_empty() => None,
            Kind::Pick { .. } if field.label == "Move" && offered(field, sheet).is_empty() => None,
            _ => Some(choice_in_words(field, action, sheet)),
        };
        let words: Vec<String> = self.attack.iter().filter(|field| (field.applies)(action)).filter_map(words).collect();
        if words.is_empty() { "Attack".to_owned() } else { words.join(", ") }
    }
}
