//! The copies that a sheet holds of its campaign's conditions: those that it bears, and those that its items name.
//!
//! With them a fight, a forecast or a link needs no campaign. Each copy has its original's id, so it can follow that
//! through a rename or an edit. A condition with no such id is a one-off, and follows nothing.

use super::item::{CONDITION, ENCLOSED};
use super::{CONDITIONS, Condition, Effect, ITEMS, Item, item};
use crate::rules::About;
use crate::rules::condition::effects;
use crate::schema::{EntryId, Field, Record};

/// Where a copy keeps its original's id. No field's key has a space.
const COPY_OF: &str = "copy of";

impl Condition {
    /// Each of a campaign's own, ready to be given.
    pub(crate) fn copies(aids: &Record) -> Vec<Condition> {
        let copy = |(id, record): (EntryId, Record)| record.with(COPY_OF, String::from(id)).into();
        CONDITIONS.identified(aids).into_iter().map(copy).collect()
    }

    /// The id of the campaign's condition of which it is a copy.
    pub(crate) fn id(&self) -> Option<EntryId> {
        self.effects.get(COPY_OF)?.as_str().map(EntryId::from)
    }

    /// The same, but following nothing.
    pub(crate) fn one_off(&self) -> Condition {
        Condition { effects: self.effects.clone().with(COPY_OF, ()), ..*self }
    }

    /// Whether one takes the other's place on a fighter, who never bears two of one name or of one original.
    pub(crate) fn is(&self, other: &Condition) -> bool {
        self.is_named(other.name()) || self.id().is_some_and(|id| other.id() == Some(id))
    }

    /// The campaign's condition that this is a copy of: by id, or else by having the same name and effects.
    fn original<'a>(&self, known: &'a [Condition]) -> Option<&'a Condition> {
        let by_id = self.id().and_then(|id| known.iter().find(|original| original.id().as_ref() == Some(&id)));
        by_id.or_else(|| known.iter().find(|original| original.is_named(self.name()) && original.does_the_same(self)))
    }

    fn does_the_same(&self, other: &Condition) -> bool {
        let effects = |condition: &Condition| Field::resolve(effects(), &condition.effects);
        effects(self) == effects(other) && self.turns.is_some() == other.turns.is_some()
    }
}

/// Brings a sheet's copies up to date with the conditions that are `known`.
pub(crate) fn follow(known: &[Condition], sheet: &mut Record) {
    follow_borne(known, sheet);
    replace_enclosed(sheet, &|item| named_by(item, known).cloned());
}

/// Each keeps the turns that it has left, unless it has come to have an end, or to have none.
pub(crate) fn follow_borne(known: &[Condition], sheet: &mut Record) {
    replace_borne(sheet, &|borne| {
        let original = borne.original(known)?;
        let turns = original.turns.map(|turns| borne.turns.unwrap_or(turns));
        Some(Condition { effects: original.effects.clone(), turns, ..*borne })
    });
}

/// "Venom: loses 2 HP a turn" for each condition that a sheet has come to bear or give in another form.
pub(crate) fn changes(about: &About, before: &Record, after: &Record) -> Vec<String> {
    let described = |sheet: &Record| {
        let enclosed = ITEMS.entries(sheet).into_iter().filter(|item| item::EFFECT.chosen::<Effect>(item).gives());
        let copies = Condition::all(sheet).into_iter().chain(enclosed.filter_map(|item| Item::enclosed(&item)));
        copies.map(|copy| copy.describe(about)).collect::<Vec<_>>()
    };
    let mut changes = Vec::new();
    let known = described(before);
    for words in described(after) {
        if !known.contains(&words) && !changes.contains(&words) {
            changes.push(words);
        }
    }
    changes
}

/// Carries an edit of a campaign's conditions to a sheet. The copies of one that is removed stay as it last was.
pub(crate) fn follow_edit([before, after]: [&[Condition]; 2], sheet: &mut Record) {
    let edited = |was: &Condition| match after.iter().find(|now| now.id() == was.id()) {
        Some(now) => (now != was).then(|| now.clone()),
        None => Some(was.clone()),
    };
    replace_borne(sheet, &|borne| {
        let was = borne.original(before)?;
        let now = edited(was)?;
        Some(Condition { turns: if borne.turns == was.turns { now.turns } else { borne.turns }, ..now })
    });
    replace_enclosed(sheet, &|item| edited(named_by(item, before)?));
}

/// Makes each of a sheet's copies a one-off, for a campaign in which its ids could mean other conditions.
pub(crate) fn unlink(sheet: &mut Record) {
    replace_borne(sheet, &|borne| Some(borne.one_off()));
    replace_enclosed(sheet, &|item| Some(Item::enclosed(item)?.one_off()));
}

/// A copy whose values a person has changed is a one-off from then on, or its original's would come back.
pub(crate) fn part_from_original(was: &Record, entry: &mut Record) {
    if entry != was {
        entry.set(COPY_OF, ());
    }
}

/// The one of a campaign's conditions that an item gives or removes. With no copy, the item has only a name to go by.
pub(crate) fn named_by<'a>(item: &Record, known: &'a [Condition]) -> Option<&'a Condition> {
    match Item::enclosed(item) {
        Some(copy) => copy.original(known),
        None => known.iter().find(|original| original.is_named(CONDITION.text(item))),
    }
}

/// Has an item give or remove this condition.
pub(crate) fn enclose(condition: &Condition, item: &mut Record) {
    item.set(&CONDITION.key, condition.name());
    item.set(ENCLOSED, condition.record());
}

type Replacement<'a, T> = &'a dyn Fn(&T) -> Option<Condition>;

fn replace_borne(sheet: &mut Record, replacement: Replacement<Condition>) {
    edit_each(&CONDITIONS, sheet, &|record| {
        if let Some(condition) = replacement(&record.clone().into()) {
            *record = condition.record();
        }
    });
}

fn replace_enclosed(sheet: &mut Record, replacement: Replacement<Record>) {
    edit_each(&ITEMS, sheet, &|item| {
        if let Some(condition) = replacement(item) {
            enclose(&condition, item);
        }
    });
}

/// A sheet on which nothing changes is not written to.
fn edit_each(list: &Field, sheet: &mut Record, edit: &dyn Fn(&mut Record)) {
    let before = list.identified(sheet);
    let mut after = before.clone();
    after.iter_mut().for_each(|(_, entry)| edit(entry));
    if after != before {
        list.set_entries(sheet, after);
    }
}
