//! The names of a text and their places, as the checker resolved them. The text may have any faults.

use rustc_hash::FxHashMap;
use std::sync::Arc;

use super::fault::{Fault, Span};
use super::grid::TableGrid;
use super::program::Holder;
use super::syntax::Section;

#[derive(Debug, Default)]
pub(crate) struct Glossary {
    pub definitions: Vec<Definition>,
    /// In the order of the text. A definition is a mention too.
    pub mentions: Vec<Mention>,
    /// Where each statement is, in the order of the text.
    pub statements: Vec<Span>,
    /// The definitions of each two fields with options that a formula compares.
    pub(super) compared: Vec<[usize; 2]>,
    /// A line or a helper holds a word, so that any two options may meet.
    pub(super) words_travel: bool,
    /// Each field that takes its options from elsewhere, as the option that it makes of each of these words.
    pub(super) table_options: Vec<(Thing, Arc<[i64]>)>,
    pub(super) word_places: FxHashMap<String, usize>,
    pub tables: Vec<TableGrid>,
    pub gaps: Vec<TableGap>,
    pub(super) faults: Vec<Fault>,
}

/// A row or a column that a formula can ask a table for, and that it does not have. That is no fault, as an `if` may
/// keep the formula from asking.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TableGap {
    /// The table's key.
    pub table: String,
    pub is_a_column: bool,
    pub word: String,
}

/// What a name is the name of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Thing {
    Field(Holder),
    /// It also gives its name to its maximum.
    Pool,
    /// A counter or a kept number.
    Counter,
    /// One of the options of the field with this key.
    Option {
        holder: Holder,
        field: String,
    },
    Table,
    /// A row's name, a heading or a word in a cell, where it is first written.
    Word,
    Condition,
    Rule,
    /// A row of the move list.
    Move,
    /// A line that asks a fighter, and so names a standing order.
    Choice,
    /// Any other line, a helper or a helper's value. Nothing is stored under its name.
    Line,
}

#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub span: Span,
    pub key: String,
    pub section: Section,
    pub thing: Thing,
    /// It has its job only under this name, as `Max HP` and `Hit` do.
    pub is_fixed: bool,
    pub is_helper: bool,

    /// For an option or a helper's value, the definition of its field or helper.
    pub parent: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Mention {
    /// Without its owners, or the `Max` before a pool. It is empty where a name has yet to follow `'s`.
    pub span: Span,
    /// Its owners, which may be none.
    pub owners: Span,
    pub sense: Sense,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sense {
    /// The definition at this place.
    Own(usize),
    /// Something that the language or the base gives.
    Given,
    Unknown,
}

/// A name that can stand in a formula, with any owners that it needs there.
pub(crate) struct VisibleName {
    pub words: String,
    /// It is a number or some state of a fighter's, or a fact that the base gives.
    pub is_further: bool,
}

impl Thing {
    /// Whether it is a word, and so the same as any other with its key.
    pub(crate) fn is_a_word(&self) -> bool {
        matches!(self, Thing::Option { .. } | Thing::Word | Thing::Condition | Thing::Rule | Thing::Move)
    }
}

impl Glossary {
    /// The options of the field that is defined at this place.
    pub(crate) fn options_of(&self, field: usize) -> impl Iterator<Item = (usize, &Definition)> {
        let is_its = move |own: &Definition| own.parent == Some(field) && matches!(own.thing, Thing::Option { .. });
        self.definitions.iter().enumerate().filter(move |(_, definition)| is_its(definition))
    }
}
