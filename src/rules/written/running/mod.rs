//! Runs a rulebook on fighters: compiled where nobody attends, and otherwise line by line.

mod opposed;
mod question;
mod solo;

pub(crate) use opposed::{Opposed, RuleEffects};
pub(crate) use solo::WrittenStats;

use crate::rulebook::{Numbers, Occasion, Rulebook, Run, Setting};
use crate::rules::Pair;

impl Pair<'_> {
    /// All that a compiled rule works on.
    #[inline(always)]
    pub(super) fn parts(&mut self) -> ([&mut Numbers; 2], &mut Occasion) {
        ([&mut self.attacker.numbers, &mut self.defender.numbers], self.occasion)
    }

    /// A run by lines, on the two as they stand.
    fn run<'a>(&'a self, book: &'a Rulebook, setting: &'a Setting, first_target: bool) -> Run<'a> {
        Run::new(book, setting, [self.attacker.numbers, self.defender.numbers], first_target).on(self.occasion)
    }
}
