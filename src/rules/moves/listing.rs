//! How a sheet's moves stand to the rulebook's move list, and what can be added to them.

use super::{LIST_KEY, USES_LEFT};
use crate::rulebook::nearest;

use crate::rules::sheet::NAME;
use crate::schema::{EntryId, Field, Record, same_name};

/// What a sheet's entry has to do with the rows of its list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Listing {
    /// The list has no rows.
    Free,
    /// It has its row's values, but for the fields with these labels.
    Follows { except: Vec<String> },
    /// No row has its name: that is misspelt, the row has gone, or the move is the sheet's own.
    Unlisted { has_values: bool, likely: Option<String> },
}

impl Listing {
    pub(crate) fn is_unlisted(&self) -> bool {
        matches!(self, Listing::Unlisted { .. })
    }

    /// Whether it is more likely a slip than a wish.
    pub(crate) fn is_a_slip(&self) -> bool {
        matches!(self, Listing::Unlisted { has_values: false, .. })
    }

    /// Empty where there is nothing to say.
    pub(crate) fn sentence(&self, item: &str) -> String {
        match self {
            Listing::Free => String::new(),
            Listing::Follows { except } if except.is_empty() => format!("As in the {item} list."),
            Listing::Follows { except } => format!("As in the {item} list, but for {}.", except.join(", ")),
            Listing::Unlisted { has_values: true, .. } => {
                format!("Not in the {item} list. It keeps the values that it has here.")
            }
            Listing::Unlisted { likely: Some(name), .. } => format!("Not in the {item} list. Is it “{name}”?"),
            Listing::Unlisted { .. } => format!("Not in the {item} list, so all its values are defaults."),
        }
    }
}

/// Whether a field says what a move is, rather than what it is called or how it has been used.
fn defines(part: &Field) -> bool {
    *part != *NAME && !(part.is_standard && *part == *USES_LEFT)
}

impl Field {
    /// For a list: how one of a sheet's entries, as it is stored, stands to the rows.
    pub(crate) fn listing(&self, entry: &Record) -> Listing {
        if self.rows.is_empty() {
            return Listing::Free;
        }
        let mut typed = self.parts().iter().filter(|part| defines(part) && entry.get(&part.key).is_some());
        if self.row_called(entry.name()).is_some() {
            return Listing::Follows { except: typed.map(|part| part.label.clone()).collect() };
        }
        let names: Vec<&str> = self.rows.iter().map(|row| row.values.name()).collect();
        Listing::Unlisted {
            has_values: typed.next().is_some(),
            likely: nearest(entry.name(), &names).map(String::from),
        }
    }

    /// For a list: an entry's place and stored values. A move that everyone has without listing it has no place.
    pub(crate) fn stored_entry(&self, sheet: &Record, id: &EntryId) -> Option<(Option<usize>, Record)> {
        let place = self.in_play(sheet).iter().position(|(other, _)| other == id)?;
        if let Some((_, stored)) = self.identified(sheet).into_iter().nth(place) {
            return Some((Some(place), stored));
        }
        let made = self.moves(sheet).swap_remove(place);
        let left =
            made.uses.filter(|uses| made.uses_left < uses.most && self.offers(&USES_LEFT)).map(|_| made.uses_left);
        Some((None, Record::default().with(&NAME.key, made.name).with(&USES_LEFT.key, left)))
    }

    /// For a list: the entry with nothing typed in that its row could give.
    pub(crate) fn as_listed(&self, entry: &Record) -> Record {
        self.parts().iter().filter(|part| defines(part)).fold(entry.clone(), |entry, part| entry.with(&part.key, ()))
    }

    /// For a list: the entries that could be added to a sheet. Those are the rows, and then the entries of the `others`
    /// that are more than a row, each with its first owner's name.
    pub(crate) fn on_offer<'a>(
        &self,
        sheet: &Record,
        others: &mut dyn Iterator<Item = &'a Record>,
    ) -> Vec<(Record, Option<&'a str>)> {
        let held = self.in_play(sheet);
        let is_new = |name: &str| held.iter().all(|(_, entry)| !same_name(entry.name(), name));
        let rows = self.rows.iter().map(|row| row.values.name()).filter(|name| is_new(name));
        let mut offered: Vec<_> = rows.map(|name| (Record::default().with(&NAME.key, name), None)).collect();
        let mut seen = rustc_hash::FxHashSet::default();
        for other in others {
            for (_, entry) in self.identified(other) {
                let is_its_own = self.rows.is_empty() || self.as_listed(&entry) != entry;
                let entry = if self.offers(&USES_LEFT) { entry.with(&USES_LEFT.key, ()) } else { entry };
                if is_its_own && is_new(entry.name()) && seen.insert(serde_json::Value::from(entry.clone()).to_string())
                {
                    offered.push((entry, Some(other.name())));
                }
            }
        }
        offered
    }

    /// For a list: a sheet's entries with one more. Where moves have no fields but ours, the
    /// plain attack that a sheet had by having none is listed first, so that a first potion does not take its place.
    pub(crate) fn with_entry(&self, sheet: &Record, added: (EntryId, Record)) -> Vec<(EntryId, Record)> {
        let mut entries = self.identified(sheet);
        let is_plain = self.key == LIST_KEY && self.rows.is_empty() && !self.has_own_parts();
        if let ([], [attack], true) = (&entries[..], &self.moves(sheet)[..], is_plain)
            && !same_name(&attack.name, added.1.name())
        {
            entries.push((attack.id.clone(), attack.values.clone()));
        }
        entries.push(added);
        entries
    }

    /// For a list: whether its entries have any field of their system's own.
    pub(crate) fn has_own_parts(&self) -> bool {
        self.parts().iter().any(|part| !part.is_standard && *part != *NAME)
    }
}
