//! Carrying sheets, actions and switches from any version of a rulebook to any other, with no value lost.
//!
//! It goes by the renames that the two versions record, and by what each field is. It knows no field by name.

mod differences;
mod moves;
mod named;
mod references;
mod rename;
mod succession;
mod values;

pub(crate) use named::holder_of;
pub(crate) use rename::Rename;
pub(crate) use succession::{RenameDoubt, Succession};

use self::differences::Differences;
use self::named::{NamedThing, Roots};

use super::aids::Condition;
use super::aids::condition::STATS;
use super::{About, Combatant, History};
use crate::schema::{Action, Record, Sheet, Switches};

pub(crate) struct Conversion<'a> {
    pub old: &'a About,
    pub new: &'a About,
    /// They hold all at once.
    pub renames: Vec<Rename>,
    /// All that has a name, in `old` and in `new`.
    before: Roots<'a>,
    after: Roots<'a>,
}

impl<'a> Conversion<'a> {
    /// Between two systems that are not versions of one rulebook, a value goes to the field of the same name.
    pub(crate) fn between(old: &'a About, new: &'a About) -> Self {
        Conversion::supposing(old, new, &History::in_about(new))
    }

    /// As if `new` had this history.
    pub(crate) fn supposing(old: &'a About, new: &'a About, history: &History) -> Self {
        let own = History::in_about(old);
        let mut before = NamedThing::roots(old, &own);
        let after = NamedThing::roots(new, history);
        if !own.is_shared_with(history) {
            before.iter_mut().zip(&after).for_each(|(old, new)| old.take_ids_of_namesakes(new));
        }
        let renames = Differences::between(&before, &after).renamed.into_iter().map(|(rename, _)| rename).collect();
        Conversion { old, new, renames, before, after }
    }

    /// It does for any record that has some of a sheet's fields, such as a campaign's conditions.
    pub(crate) fn sheet(&self, before: &Sheet) -> Sheet {
        let respelled = self.respelled(self.old.fields(), &self.with_moves_renamed(before));
        let mut sheet = Sheet(self.after[0].attach(&self.before[0].detach(&respelled)));
        self.follow_new_rows(before, &mut sheet);
        if let Some(mut usual) = sheet.get(&self.new.usual.key).map(Record::from) {
            self.follow_pick([before, &sheet], &mut usual);
            sheet.set(&self.new.usual.key, usual);
        }
        self.new.tidy_sheet(&mut sheet);
        sheet
    }

    pub(crate) fn switches(&self, switches: &Switches) -> Switches {
        let detached = self.before[1].detach(&self.respelled(self.old.switches.iter().collect(), switches));
        Switches(self.after[1].attach(&detached))
    }

    pub(crate) fn action(&self, action: &Action) -> Action {
        let sheet = Sheet::default().with(&self.old.usual.key, action.clone());
        let detached = self.before[0].detach(&self.respelled(vec![&self.old.usual], &sheet));
        Action(self.new.usual.group(&self.after[0].attach(&detached)))
    }

    pub(crate) fn combatant(&self, combatant: &Combatant) -> Combatant {
        let mut converted = combatant.clone();
        converted.sheet = self.sheet(&combatant.sheet);
        converted.action = self.action(&combatant.action);
        self.follow_pick([&combatant.sheet, &converted.sheet], &mut converted.action);
        self.new.tidy_action(&converted.sheet, &mut converted.action);
        converted.one_offs = combatant.one_offs.iter().flat_map(|one_off| self.one_off(one_off)).collect();
        converted
    }

    /// One for each of its changes to a stat that is still there.
    fn one_off(&self, one_off: &Condition) -> Vec<Condition> {
        let moved = |(stat, amount)| Some(Condition::moving(&self.new.stat(&self.sheet_key(stat)?)?.key, amount));
        STATS.amounts(&one_off.effects).into_iter().filter_map(moved).collect()
    }

    /// The new key of one of a sheet's fields, unless it is gone.
    pub(crate) fn sheet_key(&self, key: &str) -> Option<String> {
        Some(self.after[0].with_id(&self.before[0].keyed(key)?.id)?.key.to_owned())
    }
}
