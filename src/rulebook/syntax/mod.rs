//! From text to a syntax tree. Nothing here knows what a name stands for.

mod dice;
mod foreign;
mod formulas;
mod input;
mod layout;
mod name;
mod phrases;
mod pieces;
mod rows;
mod sections;
mod slips;
mod statements;
mod text;
mod tokens;
mod tree;
mod written_names;

pub(super) use foreign::foreign_dice;
pub(super) use formulas::{formula_at, lone_formula};
pub(super) use name::Name;
pub(crate) use name::key_of;
pub(crate) use pieces::{Piece, pieces};
pub(super) use rows::NumberRun;
pub(super) use sections::Heading;
#[cfg(test)]
pub(crate) use sections::NAMED_TITLES;
pub(crate) use sections::{Section, TITLES};
pub(crate) use text::Passage;
pub(super) use text::{Outline, outline};
pub(super) use tree::{
    Assignment, Body, Clause, Expr, Form, ParsedChange, ParsedStatement, Path, Phrase, Sign, owner_named, role_named,
};
pub(super) use written_names::{WrittenName, written_names, written_names_at};
