//! What a rule needs at the table besides dice: someone to hear its working, and the GM's say.

use std::any::Any;

use super::{Die, Mark, Paths, Question, Random, Role, Source, Watch};

/// Hears a rule's steps. A rule that is handed only this cannot roll. The defaults hear nothing, and cost nothing.
pub(crate) trait Listener {
    /// Whether anyone reads the steps, so that a rule can spare itself the wording.
    fn listens(&self) -> bool {
        false
    }

    /// A step is of its own rule's type, and only that rule's system can word it.
    fn hear(&mut self, _step: Box<dyn Any>) {}

    #[inline(always)]
    fn note(&mut self, step: impl Any)
    where
        Self: Sized,
    {
        if self.listens() {
            self.hear(Box::new(step));
        }
    }

    /// Whether the special rules that come up are being counted. If not, a rule need not tell them apart.
    fn counts_specials(&self) -> bool {
        false
    }

    /// Where a rulebook reports what its lines come to, if anyone is watching.
    fn watch(&mut self) -> Option<&mut Watch> {
        None
    }
}

/// All that a rule is played with.
pub(crate) trait Umpire: Source + Listener {
    /// Lets the GM overrule a pass or a fail.
    fn verdict(&mut self, _owner: Role, _subject: &str, by_rule: bool) -> bool {
        by_rule
    }

    /// Lets the GM overrule the damage.
    fn damage(&mut self, by_rule: i64) -> i64 {
        by_rule
    }

    /// The generator, if nobody listens, overrules or answers. A rulebook can then run in its compiled form.
    #[inline(always)]
    fn unattended(&mut self) -> Option<&mut Random> {
        None
    }
}

/// Any umpire as one type, so that a rule is compiled once for all those whose speed does not matter.
pub(crate) struct AnyUmpire<'a>(pub &'a mut dyn Umpire);

impl Source for AnyUmpire<'_> {
    fn roll(&mut self, die: Die) -> i32 {
        self.0.roll(die)
    }

    fn contest(&mut self, first: Die, second: Die) -> (i32, i32) {
        self.0.contest(first, second)
    }

    fn check(&mut self, die: Die, threshold: i32) -> i32 {
        self.0.check(die, threshold)
    }

    fn pool(&mut self, die: Die, count: i32) -> i32 {
        self.0.pool(die, count)
    }

    fn given_total(&mut self, die: Die, count: i32) -> Option<i32> {
        self.0.given_total(die, count)
    }

    fn ask(&mut self, question: &Question) -> Option<bool> {
        self.0.ask(question)
    }

    fn mark(&mut self, back: usize, mark: Mark) {
        self.0.mark(back, mark);
    }

    fn labour(&mut self, work: u32) {
        self.0.labour(work);
    }

    fn paths(&mut self, stage: &str) -> Option<&mut Paths> {
        self.0.paths(stage)
    }
}

impl Listener for AnyUmpire<'_> {
    fn listens(&self) -> bool {
        self.0.listens()
    }

    fn hear(&mut self, step: Box<dyn Any>) {
        self.0.hear(step);
    }

    fn counts_specials(&self) -> bool {
        self.0.counts_specials()
    }

    fn watch(&mut self) -> Option<&mut Watch> {
        self.0.watch()
    }
}

impl Umpire for AnyUmpire<'_> {
    fn verdict(&mut self, owner: Role, subject: &str, by_rule: bool) -> bool {
        self.0.verdict(owner, subject, by_rule)
    }

    fn damage(&mut self, by_rule: i64) -> i64 {
        self.0.damage(by_rule)
    }
}
