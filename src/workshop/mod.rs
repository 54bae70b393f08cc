//! Writing a rulebook: what the editor makes of a text and does to it, and the texts to start from.

mod cells;
mod editing;
mod fighters;
#[cfg(test)]
mod figure_tests;
#[cfg(test)]
mod grid_tests;
mod ink;
mod pasting;
mod renaming;
pub(crate) mod starters;
mod tables;
mod taps;
#[cfg(test)]
mod tests;
mod text;

pub(crate) use editing::Editing;
pub(crate) use fighters::{TrialFighters, Tried};

pub(crate) use pasting::{Pasted, tidied_cell};
pub(crate) use renaming::Renaming;
pub(crate) use taps::TapEdit;
pub(crate) use text::{Text, TextRow};
