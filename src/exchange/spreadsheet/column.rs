use crate::rules::About;
use crate::rules::aids::CONDITIONS;
use crate::rules::moves::LIST_KEY;
use crate::schema::{Field, Kind, Record};

/// The heading of the column that says which sheet a row came from. No field's key has a space, so it is no field's.
pub(super) const ID_HEADING: &str = "reckoner id";

/// Comes between the campaign's id and the sheet's, which alone is not enough: every sample has the same ones.
pub(super) const ID_SEPARATOR: char = '/';

/// The place on a sheet that one column holds.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Column {
    Whole(Field),
    /// A field of a group, such as the usual action.
    Member(Field, Field),
    /// A field of one entry in a list, such as the second weapon.
    Entry(Field, usize, Field),
}

impl Column {
    /// Every column that these sheets need, with room for at least one entry of each list that most sheets use.
    pub(super) fn all(about: &About, sheets: &[&Record]) -> Vec<Column> {
        let columns = |field: &Field| {
            if !field.rows.is_empty() {
                return vec![Column::Whole(field.clone())];
            }
            let entries: Vec<Vec<Record>> = sheets.iter().map(|sheet| field.entries(sheet)).collect();
            let most = entries.iter().map(Vec::len).max().unwrap_or(0);
            let mut columns = Column::of(field, 0..most.max(usize::from(!is_rare(field))));
            columns.retain(|column| match column {
                Column::Entry(.., part) if part.is_standard => {
                    entries.iter().flatten().any(|entry| !part.is_default(entry))
                }
                Column::Member(group, pick) if let Kind::Pick { list, .. } = &pick.kind => {
                    !is_rare(list)
                        || sheets
                            .iter()
                            .any(|sheet| !list.entries(sheet).is_empty() || !pick.is_default(&group.group(sheet)))
                }
                _ => true,
            });
            columns
        };
        about.fields().into_iter().flat_map(columns).collect()
    }

    /// A field's columns. For a list, they are those of the entries at `places`.
    pub(super) fn of(field: &Field, places: std::ops::Range<usize>) -> Vec<Column> {
        match &field.kind {
            Kind::Group(members) => {
                members.iter().map(|member| Column::Member(field.clone(), member.clone())).collect()
            }
            Kind::List { fields, .. } => places
                .flat_map(|place| fields.iter().map(move |part| Column::Entry(field.clone(), place, part.clone())))
                .collect(),
            _ => vec![Column::Whole(field.clone())],
        }
    }

    pub(super) fn heading(&self) -> String {
        match self {
            Column::Whole(field) => word_for(field).to_owned(),
            Column::Member(group, member) => format!("{} {}", group.key, member.key),
            Column::Entry(list, place, part) => {
                format!("{} {} {}", word_for(list).trim_end_matches('s'), place + 1, part.key)
            }
        }
    }

    /// The field of the sheet that it is, or is part of.
    pub(super) fn top(&self) -> &Field {
        let (Column::Whole(field) | Column::Member(field, _) | Column::Entry(field, ..)) = self;
        field
    }

    /// The field that its cells hold.
    pub(super) fn field(&self) -> &Field {
        let (Column::Whole(field) | Column::Member(_, field) | Column::Entry(.., field)) = self;
        field
    }

    pub(super) fn is_whole(&self, field: &Field) -> bool {
        matches!(self, Column::Whole(own) if own == field)
    }

    /// The record of a sheet that holds that field.
    pub(super) fn record(&self, sheet: &Record) -> Option<Record> {
        match self {
            Column::Whole(_) => Some(sheet.clone()),
            Column::Member(group, _) => Some(group.group(sheet)),
            Column::Entry(list, place, _) => list.entries(sheet).into_iter().nth(*place),
        }
    }
}

/// A list that few sheets use: their conditions, or moves that have no field of their system's own.
pub(super) fn is_rare(list: &Field) -> bool {
    *list == *CONDITIONS || (list.key == LIST_KEY && list.rows.is_empty() && !list.has_own_parts())
}

/// Moves are stored as weapons, whatever their rulebook calls them.
pub(super) fn word_for(field: &Field) -> &str {
    if field.item() == "move" { "moves" } else { &field.key }
}
