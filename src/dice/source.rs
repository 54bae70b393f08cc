use super::{Die, Mark, Paths, Question};

/// Where a rule gets its dice and choices.
///
/// Only `roll` is needed. The other draws promise that the rule uses less than the full faces, which lets
/// enumeration visit fewer paths.
pub(crate) trait Source {
    fn roll(&mut self, die: Die) -> i32;

    /// Two dice of which only the difference affects the outcome.
    #[inline(always)]
    fn contest(&mut self, first: Die, second: Die) -> (i32, i32) {
        (self.roll(first), self.roll(second))
    }

    /// A die of which only one thing affects the outcome: whether it shows `threshold` or more.
    #[inline(always)]
    fn check(&mut self, die: Die, _threshold: i32) -> i32 {
        self.roll(die)
    }

    /// The sum of `count` like dice.
    fn pool(&mut self, die: Die, count: i32) -> i32 {
        (0..count).map(|_| self.roll(die)).sum()
    }

    /// The sum of `count` like dice, if someone has given only that. Otherwise the rule goes on to roll them.
    fn given_total(&mut self, _die: Die, _count: i32) -> Option<i32> {
        None
    }

    /// The owner's answer, or `None` where nobody is there to ask.
    fn ask(&mut self, _question: &Question) -> Option<bool> {
        None
    }

    /// Marks a die for whoever watches: with `back` 0, the last one rolled.
    fn mark(&mut self, _back: usize, _mark: Mark) {}

    /// Reports dice and operations that have no small bound, so that slow work can be cut short.
    fn labour(&mut self, _work: u32) {}

    /// The enumeration, if this stage's dice are all left to it. A rule can then work out their distribution itself.
    fn paths(&mut self, _stage: &str) -> Option<&mut Paths> {
        None
    }
}
