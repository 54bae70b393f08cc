//! Writing a rulebook: what the editor makes of a text and does to it, and the texts to start from.

mod editing;
mod fighters;
mod ink;
mod renaming;
pub(crate) mod starters;
mod taps;
#[cfg(test)]
mod tests;
mod text;

pub(crate) use editing::Editing;
pub(crate) use fighters::TrialFighters;
pub(crate) use renaming::Renaming;
pub(crate) use taps::TapEdit;
pub(crate) use text::{Text, TextRow};
