//! Names that are written in boxes, such as an item's `2 + Faith` or a move's `not target's Poisoned`.

use super::Conversion;
use super::named::{CONDITION_NAMES, MOVE_NAMES, NamedThing, SHEET, TABLE_NAMES, TABLE_WORDS, WORDS, holder_of};
use crate::rulebook::{Holder, Referent, Thing, key_of, renamed_in_formula, respelt};
use crate::rules::About;
use crate::rules::aids::item::pool_named;
use crate::rules::aids::{CONDITIONS, rewrite_references};
use crate::rules::moves::RULE_KEY;
use crate::rules::sheet::NAME;
use crate::schema::{Field, Kind, Record, Refers, limits};

/// How the member of `old` with this key is written in `new`, if that differs.
///
/// A field that goes while another takes its name is written "Former Faith" until it returns. What names it then
/// stops with that cause, where it would have gone on with the wrong number.
fn respelling(old: &NamedThing, new: &NamedThing, key: &str) -> Option<String> {
    let Some(member) = old.keyed(key) else {
        let returned = new.keyed(key.strip_prefix("former_")?)?;
        return old.with_id(&returned.id).is_none().then(|| returned.label.to_owned());
    };
    match new.with_id(&member.id) {
        Some(heir) => (heir.key != key).then(|| heir.label.to_owned()),
        None => new.keyed(key).map(|_| format!("Former {}", member.label)),
    }
}

impl<'a> Conversion<'a> {
    /// What the old keys of a path lead to, in both versions.
    pub(super) fn at(&self, path: &str) -> Option<(&NamedThing<'a>, &NamedThing<'a>)> {
        let mut steps = path.split('/');
        let first = steps.next()?;
        let root = self.before.iter().zip(&self.after).find(|(root, _)| root.key == first)?;
        steps.try_fold(root, |(old, new), key| {
            let member = old.keyed(key)?;
            Some((member, new.with_id(&member.id)?))
        })
    }

    /// How a name that is kept at this path is written now, if that differs.
    pub(super) fn new_name(&self, path: &str, name: &str) -> Option<String> {
        let (old, new) = self.at(path)?;
        respelling(old, new, &key_of(name))
    }

    /// A word is the same wherever it is defined, so any of its definitions tells what has become of it.
    fn new_word(&self, word: &str) -> Option<String> {
        let rules = holder_of(&Thing::Option { holder: Holder::Weapon, field: RULE_KEY.to_owned() })?;
        let lists = [CONDITION_NAMES, TABLE_WORDS, MOVE_NAMES].map(|list| format!("{WORDS}/{list}"));
        lists.iter().chain([&rules]).find_map(|path| self.new_name(path, word))
    }

    /// How a table's title, a row's name and a column's heading are each written now, where that differs. A title that
    /// is no table's stands for the move list, if there is one, whose columns are a move's fields.
    pub(crate) fn new_cell_names(&self, [table, row, column]: [&str; 3]) -> [Option<String>; 3] {
        let tables = format!("{WORDS}/{TABLE_NAMES}");
        let is_a_table = self.at(&tables).is_some_and(|(old, _)| old.keyed(&key_of(table)).is_some());
        let column = if is_a_table || self.old.move_list().rows.is_empty() {
            self.new_word(column)
        } else {
            holder_of(&Thing::Field(Holder::Weapon)).and_then(|fields| self.new_name(&fields, column))
        };
        [self.new_name(&tables, table), self.new_word(row), column]
    }

    /// A formula of the old rules, with each name as the new ones have it.
    pub(super) fn formula(&self, refers: Refers, text: &str) -> String {
        let on_the_sheet = |key: &str| self.new_name(SHEET, key);
        let referents =
            self.old.game.wording.as_ref().and_then(|book| book.referents(text, refers == Refers::StandingOrder));
        let Some(referents) = referents else { return renamed_in_formula(text, &on_the_sheet) };
        let new_name = |Referent { thing, span }: &Referent| {
            let name = span.of(text);
            let path = holder_of(thing)?;
            let is_listed = || self.at(&path).is_some_and(|(old, _)| old.keyed(&key_of(name)).is_some());
            let is_any_word = *thing == Thing::Word || (thing.is_a_word() && !is_listed());
            if is_any_word { self.new_word(name) } else { self.new_name(&path, name) }
        };
        respelt(text, &referents, &new_name)
    }

    /// A record of these old fields, in which whatever names something of the rulebook's has its new name.
    pub(super) fn respelled(&self, fields: Vec<&Field>, record: &Record) -> Record {
        let label = |key: &str| self.new_name(SHEET, key);
        let condition = |name: &str| self.new_name(&format!("{WORDS}/{CONDITION_NAMES}"), name);
        let respell = |refers: Refers, text: &str| {
            let key = key_of(text);
            let written = match refers {
                Refers::StandingOrder => return Some(self.formula(refers, text)),
                Refers::Formula => self.formula(refers, text),
                Refers::Condition => condition(text).or_else(|| label(&self.old.counter_called(text)?.key))?,
                Refers::Pool | Refers::Stat if text == key => key_of(&label(&key)?),
                Refers::Pool | Refers::Stat => label(&key)?,
            };
            (written.chars().count() <= limits::NAME).then_some(written)
        };
        let mut record = record.clone();
        fields.iter().for_each(|list| self.name_the_pools_meant(list, &mut record));
        if fields.contains(&&*CONDITIONS) {
            rename_entries(&CONDITIONS, &mut record, &condition);
        }
        rewrite_references(fields, &mut record, &respell);
        record
    }

    /// A blank means the first pool on offer, so it is filled in when another comes to be the first.
    fn name_the_pools_meant(&self, list: &Field, record: &mut Record) {
        let Kind::List { fields, .. } = &list.kind else { return };
        for field in fields.iter().filter(|field| field.refers == Some(Refers::Pool)) {
            let is_blank = |entry: &Record| (field.applies)(entry) && field.text(entry).trim().is_empty();
            let mut entries = list.entries(record);
            if !entries.iter().any(is_blank) {
                continue;
            }
            let first =
                |about: &About| Some(about.pools().nth(pool_named(about, field, &Record::default())?)?.0.key.clone());
            let meant = first(self.old).unwrap_or_default();
            if self.sheet_key(&meant) != first(self.new) {
                entries.iter_mut().filter(|entry| is_blank(entry)).for_each(|entry| entry.set(&field.key, &*meant));
                record.set(&list.key, entries);
            }
        }
    }
}

/// Each entry stays the one that it was. A record in which no name changes is not written to.
pub(super) fn rename_entries(list: &Field, record: &mut Record, new_name: &dyn Fn(&str) -> Option<String>) {
    let mut entries = list.identified(record);
    let before = entries.clone();
    for (_, entry) in &mut entries {
        if let Some(name) = new_name(entry.name()) {
            entry.set(&NAME.key, name);
        }
    }
    if entries != before {
        list.set_entries(record, entries);
    }
}
