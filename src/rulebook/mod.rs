//! The language in which a table writes its own combat system or house rule. docs/rulebooks.md describes it.
//!
//! `syntax` reads the text into a tree, and `check` turns the tree into a `Rulebook` with every name resolved. A `Run`
//! plays that for two fighters, whose numbers are in a `Setting`. Where its source enumerates, it has `odds` work out
//! many lines at once. Simulation has `compile` turn it into a flat program instead.

mod amount;
mod base;
mod check;
mod compile;
mod decimal;
mod drafting;
mod fault;
mod formula;
mod glossary;
mod grid;
mod handful;
mod happening;
mod house;
mod label;
mod letters;
pub(crate) mod limits;
mod mending;
pub(crate) mod move_terms;
mod number;
mod occasion;
mod odds;
mod opening;
mod operators;
mod outline;
mod posting;
mod program;
mod reach;
mod renaming;
mod run;
mod setting;
mod spelling;
mod state;
mod stop;
mod stop_words;
mod syntax;
mod table;
#[cfg(test)]
pub(crate) mod tests;
mod trace;
mod watching;
mod wording;

pub(crate) use amount::{Amount, AmountName, FightersAmount};
pub(crate) use base::{Base, BaseNumber, BaseState, BaseStep, Readable};
pub(crate) use compile::{LazyProgram, Machine, Pause, Program, Shortcut};
pub(crate) use drafting::{WrittenOut, counterpart, with_step};
pub(crate) use fault::{Fault, Mend, Span, nearest};
pub(crate) use formula::{Dice, DicelessQuery};
pub(crate) use glossary::{Definition, Glossary, Mention, Sense, TableGap, Thing};
pub(crate) use grid::{CellAt, TableGrid, shown_width};
pub(crate) use happening::{Happening, Lasts};
pub(crate) use house::{Facts, Paused};
pub(crate) use label::Label;
pub(crate) use mending::{mended, spelt_literally};
pub(crate) use number::Number;
pub(crate) use occasion::{CrowdMember, Guard, Guards, Occasion, Solo, UseResults};
pub(crate) use opening::Openings;
pub(crate) use posting::{with_bars_for_tabs, with_tabs_again};
pub(crate) use program::{BookChoice, BookCondition, BookField, FieldKind, Holder, Rule, Rulebook, StateField};
pub(crate) use renaming::{Renamed, renamed_in_formula};

pub(crate) use run::{Host, Part, Run, WholeSystemHost, Working};
pub(crate) use setting::{Order, Setting, Shifts};
pub(crate) use spelling::is_a_name;
pub(crate) use state::{CONDITIONS, HERO, HP, NO_NUMBERS, Numbers, REPLY, ROUND, State, StateEdits, USES_LEFT};
pub(crate) use stop::{Halt, LineStop};
#[cfg(test)]
pub(crate) use syntax::NAMED_TITLES;
pub(crate) use syntax::{Passage, Piece, Section, TITLES, key_of, pieces};
pub(crate) use wording::{BookWording, Referent, respelt};
