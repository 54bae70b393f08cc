//! From text to a syntax tree. Nothing here knows what a name stands for.

mod dice;
mod foreign;
mod formulas;
mod input;
mod layout;
mod loose;
mod pieces;
mod slips;
mod statements;
mod text;
mod tokens;
mod tree;

pub(super) use foreign::foreign_dice;
pub(super) use formulas::lone_formula;
pub(super) use loose::{Loose, loose_names};
pub(crate) use pieces::{Piece, pieces};
pub(super) use text::{Outline, outline};
pub(crate) use text::{Passage, Section};
pub(crate) use tree::key_of;
pub(super) use tree::{Assignment, Body, Expr, Form, Name, Path, Sign, Statement, role_named};
