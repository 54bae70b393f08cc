//! Giving a field, an option or a line another name, wherever it is used.

use super::text::{Text, TextRow};
use crate::rulebook::{Definition, Renamed, Section, Sense, Thing, key_of};
use crate::rules::Ruleset;

/// A name that a draft defines. It is found afresh in whichever draft it is used on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Renaming {
    pub name: String,
    pub thing: Thing,
    home: Section,
    /// The key of the name in its section's heading, for a line.
    within: Option<String>,
}

impl Text {
    /// The name that a row defines, unless it means something only under that name.
    pub(crate) fn renaming_of(&self, row: &TextRow) -> Option<Renaming> {
        self.offer(row.defined.as_ref()?)
    }

    /// The option or the table's word that is at this byte, or else the name that its row defines if it is left of the `=`.
    pub(crate) fn renaming_at(&self, byte: usize) -> Option<Renaming> {
        let is_here = |option: &&Definition| (option.span.start..=option.span.end).contains(&byte);
        if let Some(definition) = self.glossary.definitions.iter().find(is_here) {
            return self.offer(definition);
        }
        let row = &self.rows[self.row_at(byte)];
        if row.is_in_a_table() {
            let name = row.names.iter().find(|name| (name.span.start..=name.span.end).contains(&byte))?;
            let Sense::Own(definition) = name.sense else { return None };
            return self.offer(&self.glossary.definitions[definition]);
        }
        self.renaming_of(row).filter(|_| !self.of(&(row.code.start..byte)).contains('='))
    }

    #[cfg(test)]
    pub(crate) fn renamings(&self) -> Vec<Renaming> {
        self.glossary.definitions.iter().filter_map(|definition| self.offer(definition)).collect()
    }

    /// `changed`, with each table that differs from its own here aligned.
    pub(crate) fn still_aligned(&self, changed: String) -> String {
        let cells = |text: &Text, table| {
            text.grid(table).map(|grid| grid.rows.into_iter().map(|row| row.cells).collect::<Vec<_>>())
        };
        let mut changed = Text::new(&changed);
        for table in 0..self.tables().len() {
            if cells(self, table) != cells(&changed, table) {
                changed = Text::new(&changed.aligned(table));
            }
        }
        changed.written
    }

    fn offer(&self, definition: &Definition) -> Option<Renaming> {
        let Definition { span, thing, section, is_fixed, parent, .. } = definition;
        let is_a_helpers_value = parent.is_some() && *thing == Thing::Line;
        let name = span.of(&self.written).to_owned();
        let within =
            self.rows[self.row_at(span.start)].home.clone().filter(|_| matches!(thing, Thing::Line | Thing::Choice));
        (!is_fixed && !is_a_helpers_value).then(|| Renaming { name, thing: thing.clone(), home: *section, within })
    }
}

impl Renaming {
    /// The place of the definition that is this one, if it has this name.
    fn find(&self, text: &Text, name: &str) -> Option<usize> {
        text.glossary.definitions.iter().position(|definition| {
            definition.key == key_of(name)
                && text.offer(definition).is_some_and(|other| {
                    (&other.thing, other.home, &other.within) == (&self.thing, self.home, &self.within)
                })
        })
    }

    /// The draft with the new name, which may already have been typed over the definition. Refuses what is no name,
    /// would leave a fault, or would be taken for another.
    pub(crate) fn renamed(&self, text: &Text, new: &str) -> Result<Renamed, String> {
        let rename = |text: &Text| {
            let definition = self.find(text, &self.name)?;
            Some(text.glossary.renamed(&text.written, Ruleset::bases(), definition, new))
        };
        let typed_over = || {
            let span = text.glossary.definitions[self.find(text, new)?].span;
            let mut before = text.written.clone();
            before.replace_range(span.bytes(), &self.name);
            rename(&Text::new(&before))
        };
        let renamed =
            rename(text).or_else(typed_over).ok_or_else(|| format!("The draft no longer has “{}”.", self.name))??;
        Ok(Renamed { text: text.still_aligned(renamed.text), ..renamed })
    }
}
