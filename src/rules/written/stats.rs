//! Reads fighters, actions and switches into the values that a rulebook's formulas see.

use super::about::ORDERS;
use super::forms::Forms;
use super::running::{Opposed, Stats};
use super::sheets::value;
use crate::dice::Role;
use crate::rulebook::{Dice, FieldKind, Holder, Order, Setting};
use crate::rules::sheet::{self, USUAL_KEY};
use crate::rules::{Combatant, Refusal, Stop};
use crate::schema::{Field, Record, Sheet};

impl Forms {
    /// The sheet as a house rule's base should read it, with the new defaults of its numbers written in.
    pub(crate) fn filled(&self, sheet: &Record) -> Sheet {
        Sheet(self.sheets.plain(sheet).filled.clone())
    }

    pub(crate) fn stats(&self, rules: &Record, combatant: &Combatant) -> Stats {
        self.stats_and_sheet(rules, combatant).0
    }

    /// The sheet is as `filled` gives it, but with the numbers that follow from a moved one moved too.
    pub(crate) fn stats_and_sheet(&self, rules: &Record, combatant: &Combatant) -> (Stats, Sheet) {
        let (name, sheet) = (combatant.name().to_owned(), &combatant.sheet);
        let plain = self.sheets.plain(sheet);
        let changes = combatant.changes_to(self.sheet_fields());
        let modified = (!changes.is_empty()).then(|| self.sheets.modified(sheet, &changes, &plain));
        let numbers = modified.as_ref().unwrap_or(&plain);
        let mut setting = Setting::new(&self.book);
        for (place, _) in self.book.fields.iter().enumerate().filter(|(_, field)| field.holder == Holder::Sheet) {
            setting.set(place, Role::Attacker, numbers.values[place]);
            setting.note_modifier(place, numbers.values[place] - plain.values[place]);
        }
        let orders = sheet.get(ORDERS).map(Record::from).unwrap_or_default();
        let order = |field: &Field| [Order::ByTheTest, Order::Never, Order::Ask][field.chosen_index(&orders)];
        setting.orders = self.orders.iter().map(order).collect();
        let weapons = self.weapons.as_ref().map(|(list, _)| list.entries(sheet)).unwrap_or_default();
        let usual = sheet.get(USUAL_KEY).map(Record::from).unwrap_or_default();
        let in_hand = self.picked(&usual, &weapons, &name).unwrap_or_default().cloned().unwrap_or_default();
        let held = [(Holder::Sheet, &**sheet), (Holder::Weapon, &in_hand), (Holder::Switches, rules)];
        let read = match &numbers.stop {
            Some(stop) => Err(Stop::Fault(format!("{name}'s sheet cannot be worked out. {stop}"))),
            None => held.into_iter().try_for_each(|(holder, record)| self.read(holder, record, &mut setting)),
        };
        (Stats::new(&self.book, name, read.map(|()| setting), weapons), Sheet(numbers.filled.clone()))
    }

    fn sheet_fields(&self) -> impl Iterator<Item = &Field> {
        let on_sheet = self.fields.iter().zip(&self.book.fields).filter(|(_, field)| field.holder == Holder::Sheet);
        on_sheet.filter_map(|(field, _)| field.as_ref())
    }

    pub(crate) fn oppose(&self, attacker: &Stats, action: &Record, defender: &Stats) -> Result<Opposed, Refusal> {
        let (mut setting, theirs) = (attacker.alone()?.clone(), defender.alone()?);
        let weapon = self.picked(action, &attacker.weapons, &attacker.name)?;
        self.read(Holder::Weapon, weapon.unwrap_or(&Record::default()), &mut setting)?;
        self.read(Holder::Action, action, &mut setting)?;
        setting.oppose(&self.book, theirs);
        Ok(Opposed::new(&self.book, setting, weapon.map(|weapon| sheet::name(weapon).to_owned())))
    }

    fn picked<'a>(&self, action: &Record, weapons: &'a [Record], owner: &str) -> Result<Option<&'a Record>, Refusal> {
        self.weapons.as_ref().map_or(Ok(None), |(_, pick)| sheet::picked(pick, action, weapons, owner))
    }

    /// Gives the attacker one record's values. A sheet's numbers are not read here, because `Sheets` works them out.
    fn read(&self, holder: Holder, record: &Record, setting: &mut Setting) -> Result<(), Stop> {
        for (place, field) in self.own(holder) {
            match &self.book.fields[place].kind {
                FieldKind::Dice(default) if record.get(&field.key).is_none() => {
                    setting.set_dice(place, default.clone())
                }
                FieldKind::Dice(_) => {
                    let text = field.dice(record);
                    let faulty = |fault: crate::rulebook::Fault| {
                        Stop::Fault(format!("{} cannot be “{text:.40}”: {}", field.label, fault.message))
                    };
                    setting.set_dice(place, Dice::read(&text).map_err(faulty)?);
                }
                _ if holder == Holder::Sheet => {}
                _ => setting.set(place, Role::Attacker, value(field, record)),
            }
        }
        Ok(())
    }
}
