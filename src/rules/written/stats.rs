//! Reads fighters, actions and switches into the values that a rulebook's formulas see.

use std::rc::Rc;
use std::sync::Arc;

use super::about::ORDERS;
use super::forms::Forms;
use super::running::{Opposed, WrittenStats};
use super::sheets::{SheetNumbers, Sheets, value};
use crate::dice::Role;
use crate::rulebook::{Fault, FieldKind, Halt, Holder, Order, Setting, Shifts};
use crate::rules::condition::Condition;
use crate::rules::moves::{ON_ONESELF, PICK_KEY, PLAIN_LIST, RULE_KEY, SheetMove};
use crate::rules::sheet::UNARMED;
use crate::rules::{Combatant, Refusal, Stop};
use crate::schema::{Action, Field, Record, Sheet};

/// A sheet with the changes of the conditions that a GM has made in a form, but none of the rulebook's.
struct ModifiedSheet {
    sheets: Arc<Sheets>,
    sheet: Record,
    plain: Arc<SheetNumbers>,
    /// By the rulebook's field.
    modifiers: Vec<i64>,
}

impl ModifiedSheet {
    /// Its numbers under some of the rulebook's conditions too.
    fn under(&self, conditions: i32) -> Result<Arc<SheetNumbers>, Halt> {
        let mut amounts = self.modifiers.clone();
        if conditions != 0 {
            for (amount, shift) in amounts.iter_mut().zip(self.sheets.shifts(&self.sheet, conditions, &self.plain)?) {
                *amount = amount.saturating_add(shift);
            }
        }
        let is_plain = amounts.iter().all(|amount| *amount == 0);
        let numbers =
            if is_plain { self.plain.clone() } else { Arc::new(self.sheets.moved(&self.sheet, &amounts, &self.plain)) };
        numbers.halt.map_or(Ok(numbers), Err)
    }
}

impl Forms {
    /// The sheet as a house rule's base should read it, with the new defaults of its numbers written in.
    pub(crate) fn filled(&self, sheet: &Record) -> Sheet {
        Sheet(self.sheets.plain(sheet).filled.clone())
    }

    pub(crate) fn stats(self: &Arc<Self>, rules: &Record, combatant: &Combatant) -> WrittenStats {
        let (_, modified) = self.modified(combatant);
        self.stats_under(rules, combatant, modified, 0)
    }

    /// Also gives the fighter as a house rule's base should read them. The base knows nothing of the rulebook's rows or
    /// conditions, so what those give is written in.
    pub(crate) fn stats_and_base(self: &Arc<Self>, rules: &Record, combatant: &Combatant) -> (WrittenStats, Combatant) {
        let (mut for_the_base, modified) = self.modified(combatant);
        let borne = combatant
            .conditions()
            .iter()
            .filter_map(|borne| self.condition_place(borne))
            .fold(0, |bits, place| bits | 1 << place);
        let borne = borne & self.book.moving_the_base() as i32;
        let numbers = modified.under(borne).unwrap_or_else(|_| modified.plain.clone());
        let shifts = self.sheets.shifts(&modified.sheet, borne, &modified.plain).unwrap_or_default();
        for (field, shift) in
            self.book.fields.iter().zip(shifts).filter(|(field, shift)| field.is_the_bases && *shift != 0)
        {
            let shift = shift.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
            for_the_base.one_offs.push(Condition::moving(&field.label.key, shift));
        }
        for_the_base.sheet = Sheet(numbers.filled.clone());
        let list = self.list_of_moves();
        if !list.rows.is_empty() {
            list.set_entries(&mut for_the_base.sheet, list.in_play(&combatant.sheet));
        }
        (self.stats_under(rules, combatant, modified, borne), for_the_base)
    }

    /// Also gives the fighter without the rulebook's conditions, whose records have no say in what they do.
    fn modified(&self, combatant: &Combatant) -> (Combatant, ModifiedSheet) {
        let mut combatant = combatant.clone();
        if !self.book.conditions.is_empty() {
            let mut conditions = combatant.conditions();
            conditions.retain(|borne| self.condition_place(borne).is_none());
            combatant.set_conditions(&conditions);
        }
        let modifier = |(field, typed): (&crate::rulebook::BookField, &Option<Field>)| match typed {
            Some(typed) if field.holder == Holder::Sheet => combatant.change_to(typed).into(),
            _ => 0,
        };
        let modifiers = self.book.fields.iter().zip(&self.fields).map(modifier).collect();
        let sheet = combatant.sheet.0.clone();
        (combatant, ModifiedSheet { sheets: self.sheets.clone(), plain: self.sheets.plain(&sheet), sheet, modifiers })
    }

    fn condition_place(&self, borne: &Condition) -> Option<usize> {
        self.book.conditions.iter().position(|condition| borne.is_named(&condition.label.text))
    }

    /// The setting's numbers allow for the `borne` conditions. Formulas allow for the rest as they read them.
    fn stats_under(
        self: &Arc<Self>,
        rules: &Record,
        combatant: &Combatant,
        modified: ModifiedSheet,
        borne: i32,
    ) -> WrittenStats {
        let name = combatant.name().to_owned();
        let list = self.list_of_moves();
        let moves = list.moves(&combatant.sheet);
        let usual = list.usual_move(&combatant.sheet);
        let alone = self.sheet_setting(modified, borne).map_err(|halt| {
            Stop::Fault(format!("{name}'s sheet cannot be worked out. {}", self.book.stop_on_a_sheet(halt)))
        });
        let alone = alone.and_then(|mut setting| {
            let orders = combatant.sheet.get(ORDERS).map(Record::from).unwrap_or_default();
            let order = |field: &Field| [Order::ByTheTest, Order::Never, Order::Ask][field.chosen_index(&orders)];
            setting.orders = self.orders.iter().map(order).collect();
            self.read(Holder::Sheet, &combatant.sheet, &mut setting)?;
            self.read(Holder::Switches, rules, &mut setting)?;
            let in_hand = moves.iter().find(|made| made.pick == usual);
            self.read_move(in_hand.unwrap_or(&list.bare_move(UNARMED, usual)), &mut setting)?;
            Ok(Rc::new(setting))
        });
        WrittenStats::new(self, name, alone, moves, usual)
    }

    fn sheet_setting(&self, modified: ModifiedSheet, borne: i32) -> Result<Setting, Halt> {
        let mut setting = self.sheets.setting(&modified.sheet, &modified.under(borne)?.values);
        for (place, (value, plain)) in modified.under(0)?.values.iter().zip(&modified.plain.values).enumerate() {
            setting.note_modifier(place, value - plain);
        }
        if self.book.moving_conditions() != 0 {
            let work_out = move |conditions| Ok(modified.under(conditions)?.values.clone());
            setting.set_shifts(Shifts::new(&self.book, borne, Box::new(work_out)));
        }
        Ok(setting)
    }

    fn list_of_moves(&self) -> &Field {
        self.weapons.as_ref().map_or(&PLAIN_LIST, |(list, _)| list)
    }

    pub(crate) fn oppose(
        &self,
        attacker: &WrittenStats,
        action: &Action,
        defender: &WrittenStats,
    ) -> Result<Opposed, Refusal> {
        let (mut setting, made) = self.acting(attacker, action)?;
        setting.oppose(&self.book, defender.alone()?);
        Ok(Opposed::new(&self.book, setting, made))
    }

    /// A fighter with an action, and the name of its move if that is one of theirs.
    pub(super) fn acting(&self, stats: &WrittenStats, action: &Action) -> Result<(Setting, Option<String>), Refusal> {
        let mut setting = Setting::clone(stats.alone()?);
        let pick = self.pick(stats, action);
        let made = stats.moves.iter().find(|made| made.pick == pick);
        match made {
            _ if pick == stats.usual && (made.is_some() || pick < 0) => {}
            Some(made) => self.read_move(made, &mut setting)?,
            None if pick < 0 => self.read_move(&self.list_of_moves().bare_move(UNARMED, pick), &mut setting)?,
            None => return Err(Refusal::NoSuchWeapon(stats.name.clone(), pick + 1)),
        }
        self.read(Holder::Action, action, &mut setting)?;
        setting.is_on_oneself = action.get(ON_ONESELF).is_some();
        let is_named = |name: &&String| *name != "Attack";
        Ok((setting, made.map(|made| &made.name).filter(is_named).cloned()))
    }

    /// The move that an action picks, or else the usual one.
    fn pick(&self, stats: &WrittenStats, action: &Action) -> i32 {
        let pick = self.weapons.as_ref().filter(|_| action.get(PICK_KEY).is_some());
        pick.map_or(stats.usual, |(_, pick)| pick.number(action))
    }

    pub(super) fn read_move(&self, made: &SheetMove, setting: &mut Setting) -> Result<(), Stop> {
        let chosen = |key: &str| {
            let field = self.list_of_moves().parts().iter().find(|field| field.key == key && field.is_standard)?;
            Some(&field.choices().get(field.chosen_index(&made.values))?.key)
        };
        setting.rule = self.book.rules.iter().position(|rule| Some(&rule.label.key) == chosen(RULE_KEY)).unwrap_or(0);
        setting.set_uses(made.uses.map(|uses| uses.most));
        for (place, field) in self.book.fields.iter().enumerate().filter(|(_, field)| field.is_the_apps) {
            match &field.kind {
                FieldKind::Name => setting.set_name(&self.book, place, &made.name),
                FieldKind::Options(options) => {
                    let option = options.iter().position(|option| Some(&option.key) == chosen(&field.label.key));
                    setting.set(place, Role::Attacker, option.unwrap_or(0) as i32 + 1);
                }
                _ => {}
            }
        }
        self.read(Holder::Weapon, &made.values, setting)
    }

    /// Gives the attacker one record's values. Of a sheet only the dice are read here, because `Sheets` works out the rest.
    fn read(&self, holder: Holder, record: &Record, setting: &mut Setting) -> Result<(), Stop> {
        for (place, field) in self.own(holder) {
            match &self.book.fields[place].kind {
                FieldKind::Dice(default) if record.get(&field.key).is_none() => {
                    setting.set_dice(place, default.clone())
                }
                FieldKind::Dice(_) => {
                    let text = field.dice(record);
                    let faulty = |fault: Fault| {
                        Stop::Fault(format!("{} cannot be “{text:.40}”: {}", field.label, fault.message))
                    };
                    setting.set_dice(place, self.book.read_dice(place, &text).map_err(faulty)?);
                }
                _ if holder == Holder::Sheet => {}
                FieldKind::SomeOf(_) => setting.set_held(&self.book, place, &field.chosen_places(record)),
                _ => setting.set(place, Role::Attacker, value(field, record)),
            }
        }
        Ok(())
    }
}
