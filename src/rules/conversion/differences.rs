//! What a conversion changes, for a person to read before it is made.

use super::named::{CONDITION_NAMES, MOVE_NAMES, NamedThing, Roots, WORDS};
use super::{Conversion, Rename};
use crate::rules::ruleset::history::path;
use crate::rules::sheet;
use crate::schema::{Field, Kind, Record, Refers, Sheet, Switches};

/// How the names of two versions differ. A field that goes or comes stands for all that is inside it.
#[derive(Default)]
pub(crate) struct Differences<'a> {
    /// Each with its labels, before and after. A pool stands for its maximum.
    pub renamed: Vec<(Rename, [&'a str; 2])>,
    /// The labels of fields and options.
    pub removed: Vec<&'a str>,
    /// Those of the conditions, and of the rows of the move list.
    pub removed_conditions: Vec<&'a str>,
    pub removed_moves: Vec<&'a str>,
    pub added: Vec<&'a Field>,
}

impl<'a> Differences<'a> {
    pub(super) fn between(old: &Roots<'a>, new: &Roots<'a>) -> Self {
        let mut differences = Differences::default();
        for (old, new) in old.iter().zip(new) {
            differences.add(old, new, old.key);
        }
        differences
    }

    fn add(&mut self, old: &NamedThing<'a>, new: &NamedThing<'a>, within: &str) {
        for member in &old.members {
            let Some(heir) = new.with_id(&member.id) else {
                match within.strip_prefix(WORDS).map(|list| list.trim_start_matches('/')) {
                    None if member.field.is_none() && self.removed.contains(&member.label) => {}
                    None => self.removed.push(member.label),
                    Some(CONDITION_NAMES) => self.removed_conditions.push(member.label),
                    Some(MOVE_NAMES) => self.removed_moves.push(member.label),
                    Some(_) => {}
                }
                continue;
            };
            if heir.key != member.key && !old.has_as_maximum(member) {
                self.renamed.push((Rename::new(within, member.key, heir.key), [member.label, heir.label]));
            }
            self.add(member, heir, &path(within, member.key));
        }
        self.added.extend(new.fields().filter(|(member, _)| old.with_id(&member.id).is_none()).map(|(_, field)| field));
    }
}

impl<'a> Conversion<'a> {
    pub(crate) fn differences(&self) -> Differences<'a> {
        Differences::between(&self.before, &self.after)
    }

    /// "Might goes from 4 to 1", for each value whose default or formula changes, or that no longer fits its field.
    pub(crate) fn moves_on_sheet(&self, sheet: &Sheet) -> Vec<String> {
        self.moves([&self.before[0], &self.after[0]], [sheet, &self.sheet(sheet)], "")
    }

    pub(crate) fn moves_in_switches(&self, switches: &Switches) -> Vec<String> {
        self.moves([&self.before[1], &self.after[1]], [switches, &self.switches(switches)], "")
    }

    fn moves(&self, [old, new]: [&NamedThing; 2], [before, after]: [&Record; 2], whose: &str) -> Vec<String> {
        let mut found = Vec::new();
        for (heir, field) in new.fields() {
            let Some((member, was)) = old.fields().find(|(member, _)| member.id == heir.id) else { continue };
            let stays = match field.kind {
                Kind::Group(_) => {
                    found.extend(self.moves([member, heir], [&was.group(before), &field.group(after)], whose));
                    continue;
                }
                Kind::List { .. } => {
                    for (before, after) in was.entries(before).iter().zip(&field.entries(after)) {
                        let before = &was.with_row(before);
                        let after = &field.with_row(after);
                        found.extend(self.moves(
                            [member, heir],
                            [before, after],
                            &format!("{:.40}'s ", sheet::name(after)),
                        ));
                    }
                    continue;
                }
                // A full pool changes only with its maximum, and a name only with a rename. Both are reported elsewhere.
                Kind::Pool { .. } if before.get(&was.key).is_none() => true,
                Kind::Dice { .. } => self.formula(Refers::Formula, &was.shown(before)) == field.shown(after),
                _ if field.refers.is_some() || *field == *sheet::NAME => true,
                Kind::SomeOf(_) if matches!(was.kind, Kind::SomeOf(_)) => {
                    was.chosen_places(before).len() == field.chosen_places(after).len()
                }
                Kind::Choice(_) if !was.choices().is_empty() => {
                    member.members[was.chosen_index(before)].id == heir.members[field.chosen_index(after)].id
                }
                _ => was.shown(before) == field.shown(after),
            };
            if !stays {
                found.push(format!("{whose}{} goes from {} to {}", field.label, was.shown(before), field.shown(after)));
            }
        }
        found
    }
}
